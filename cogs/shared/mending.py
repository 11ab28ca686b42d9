"""`table`: what a player can do about the game itself. It works even if the position is damaged."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Attachment, Button, PeopleMenu, Row, Screen, asking, lines
from cogs.shared import hours
from cogs.shared.call import Call
from cogs.shared.lobby_screen import title
from renderers.kit.clock import pace_name, table_notes
from renderers.kit.players import player_names
from renderers.kit.words import Words, literal
from thunderstone.engine.game import Refusal
from thunderstone.storage.records import Person, Status, Table
from thunderstone.tables import seats
from thunderstone.tables.denials import Denied

_WITHDRAW = "no"


async def show(call: Call, game_id: int, note: str = "") -> None:
    call.game_id, table = game_id, await call.services.sights.table(game_id)
    await call.show(table, _screen(call, table, note))


async def ask_to_resign(call: Call, table: Table) -> None:
    await _ask(call, table, "resign", Control(table.id, Verb.RESIGN))


async def resign(call: Call, table: Table) -> None:
    await call.services.seats.resign(table.id, call.person)
    await call.show_present(table.id, call.words("table.resigned"))


async def offer(call: Call, table: Table, holder_id: int, values: Sequence[str]) -> None:
    """A button withdraws the offer, and a menu makes it."""
    friend_id = int(values[0]) if values else None
    if friend_id is not None and call.picked_a_bot:
        raise Refusal(Denied.NOT_A_PERSON)
    await call.services.seats.offer(table.id, call.person, holder_id, friend_id)
    await show(call, table.id)


async def accept(call: Call, table: Table) -> None:
    await call.services.seats.accept(table.id, call.person)
    await call.show_present(table.id, call.words("table.accepted"))
    await hours.ask_once(call)


async def ask_to_unseat(call: Call, table: Table, absent_id: int) -> None:
    await _ask(call, table, "unseat", Control(table.id, Verb.UNSEAT, str(absent_id)))


async def unseat(call: Call, table: Table, absent_id: int) -> None:
    await call.services.seats.unseat_absent(table.id, call.person, absent_id)
    await call.show_present(table.id)


async def vote(call: Call, table: Table, arg: str) -> None:
    await call.services.seats.vote(table.id, call.person, to_end=arg != _WITHDRAW)
    await show(call, table.id)


async def ask_to_vote(call: Call, table: Table) -> None:
    await _ask(call, table, "vote", Control(table.id, Verb.VOTE))


async def move(call: Call, table: Table) -> None:
    await call.services.seats.move(table.id, call.person, call.place)
    await show(call, table.id, call.words("table.moved"))


async def export(call: Call, table: Table) -> None:
    if not call.reply.may_attach:
        raise Refusal(Denied.CANNOT_ATTACH)
    record = await call.services.exports.record(table.id, call.person.user_id)
    name = f"{call.words(f'{table.game}.command')}-{table.id}.json"
    about = call.words("table.export.running" if table.is_open else "table.export.ended", file=name)
    await call.reply.aside([about, Attachment(name, record)])


async def _ask(call: Call, table: Table, question: str, yes: Control) -> None:
    words = call.words
    back = Button(words("shell.button.back"), Control(table.id, Verb.TABLE), ButtonStyle.primary)
    sure = Button(words(f"table.yes.{question}"), yes, ButtonStyle.danger)
    text = words(f"table.ask.{question}", game=table.id, needed=seats.votes_needed(table))
    await call.show(table, asking(text, sure, back))


def _screen(call: Call, table: Table, note: str) -> Screen:
    words, now = call.words, call.services.sights.now()
    facts = [words(f"table.status.{table.status}"), pace_name(words, table.pace) if table.has_company else ""]
    about = lines(
        title(table, words),
        words.facts(facts),
        words("table.players", players=words.listing(player_names(words, table))),
        *table_notes(words, table, now),
        words("table.fingerprint", fingerprint=table.fingerprint) if table.fingerprint else "",
        note,
    )
    seat = table.seat_of(call.person.user_id)
    looking = [
        Button(words("shell.button.open", game=table.id), Control(table.id, Verb.OPEN), ButtonStyle.primary)
    ]
    if table.fingerprint:
        looking.append(_button(words, table, "export", Verb.EXPORT))
    if seat is not None and table.status is Status.FINISHED:
        looking.append(Button(words("shell.button.rematch"), Control(table.id, Verb.REMATCH)))
    if seat is None or table.status is not Status.RUNNING:
        return [about, Row(looking)]
    absent = [
        each.person
        for other, each in enumerate(table.sitters)
        if each.person and other != seat and seats.is_absent(table, other, now)
    ]
    return [
        about,
        Row(looking),
        *(block for person in absent for block in _absent_seat(words, table, person, now)),
        *([] if table.is_private else _offer(words, table, call.person, "table.hand_over", now)),
        Row(_ways_out(call, table, seat)),
    ]


def _absent_seat(words: Words, table: Table, person: Person, now: int) -> Screen:
    unseat = _button(words, table, "unseat", Verb.ASK_TO_UNSEAT, str(person.user_id))
    return [
        words("table.absent", player=literal(person.name)),
        *_offer(words, table, person, "table.fill", now),
        Row([unseat]),
    ]


def _offer(words: Words, table: Table, holder: Person, placeholder: str, now: int) -> Screen:
    control, seat = Control(table.id, Verb.OFFER, str(holder.user_id)), table.seat_of(holder.user_id)
    assert seat is not None
    if friend := seats.open_offers(table, now).get(seat):
        return [
            words("table.offered", friend=f"<@{friend}>"),
            Row([Button(words("table.button.withdraw"), control)]),
        ]
    return [PeopleMenu(words(placeholder), control)]


def _ways_out(call: Call, table: Table, seat: int) -> list[Button]:
    words = call.words
    elsewhere = not (table.is_private or call.place.is_dm or call.place == table.place)
    buttons = [_button(words, table, "move", Verb.MOVE)] if elsewhere else []
    if not table.has_company:
        return [*buttons, Button(words("lobby.button.abandon"), Control(table.id, Verb.LEAVE))]
    # Those who have since left no longer count, so a vote already cast may now be enough.
    if table.sitters[seat].would_end and seats.votes(table) < seats.votes_needed(table):
        buttons.append(_button(words, table, "unvote", Verb.VOTE, _WITHDRAW))
    else:
        buttons.append(_button(words, table, "vote", Verb.ASK_TO_VOTE))
    return [*buttons, _button(words, table, "resign", Verb.LEAVE)]


def _button(words: Words, table: Table, label: str, verb: Verb, arg: str = "") -> Button:
    return Button(words(f"table.button.{label}"), Control(table.id, verb, arg))
