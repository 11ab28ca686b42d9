"""What each notice says. Its first button needs no `arg`, since delivery marks the message there."""

from discord import ButtonStyle

from cogs.kit.controls import NO_GAME, Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines, with_note
from cogs.screens import Screens, TableScreens
from renderers.kit.clock import stamp, table_notes
from renderers.kit.players import player_names
from renderers.kit.words import Words, literal
from thunderstone.storage.records import NoticeKind, Table
from thunderstone.tables import seats
from thunderstone.tables.outbox import Nudge, Post
from thunderstone.tables.sights import LobbySight, Sight

_GAMES_IN_A_NUDGE = 4  # with "My games", one row of buttons

# The label and verb of a notice's button, where it does more than open the game.
_WAYS_ON = {
    NoticeKind.PICK: ("lobby.button.pick", Verb.OPEN),
    NoticeKind.ASLEEP: ("table.button.wake", Verb.OPEN),
    NoticeKind.OFFER: ("table.button.accept", Verb.ACCEPT),
    NoticeKind.VOTE: ("table.button.table", Verb.TABLE),
    NoticeKind.CANCELLED: ("table.button.table", Verb.TABLE),
}


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def game_post(post: Post, sight: Sight, screens: Screens, words: Words, now: int) -> Screen:
    """Whose turn it is, or the result."""
    assert not isinstance(sight, LobbySight)
    assert isinstance(screens, TableScreens)
    table = sight.table
    if post.notice.kind is NoticeKind.RESULT:
        return [*screens.post(sight, words, ""), words.listing(map(mention, post.mentioned))]
    first = words("table.fingerprint", fingerprint=table.fingerprint) if table.told is None else ""
    screen = screens.post(sight, words, _addressees(post, words))
    return with_note(screen, lines(*table_notes(words, table, now), first))


def table_post(post: Post, words: Words) -> Screen:
    """One that needs no position."""
    table, kind = post.table, post.notice.kind
    text = words(
        f"notice.{kind}",
        mentions=_addressees(post, words) or words("notice.a_friend"),
        game=table.id,
        players=words.listing(player_names(words, table)),
        needed=seats.votes_needed(table),
        pace=words("notice.by", when=stamp(table.deadline)) if table.deadline else "",
    )
    is_for_the_away = kind is NoticeKind.ASLEEP and table.deadline
    back = Button(words("hours.away.back"), Control(NO_GAME, Verb.HOURS, "away-until"))
    return [text, Row([_way_on(kind, table, words), *([back] if is_for_the_away else [])])]


def nudge_screen(nudge: Nudge, words: Words, *, in_dm: bool) -> Screen:
    """A channel is told nothing of games on other servers but their number."""
    games = {
        table.id: (notice.kind, table)
        for notice, table in sorted(nudge.covers, key=lambda each: each[0].due_at)
    }
    games = {nudge.table.id: games[nudge.table.id]} | games
    here = [each for each in games.values() if in_dm or each[1].place.guild_id == nudge.table.place.guild_id]
    listed = here[:_GAMES_IN_A_NUDGE]
    texts = [
        words(
            f"nudge.{kind}",
            game=table.id,
            deadline=words("nudge.deadline", when=stamp(table.deadline)) if table.deadline else "",
        )
        for kind, table in listed
    ]
    buttons = [_way_on(kind, table, words, numbered=len(games) > 1) for kind, table in listed]
    if more := len(games) - len(listed):
        texts.append(words("nudge.more", count=more))
        buttons.append(Button(words("games.button"), Control(NO_GAME, Verb.GAMES, nudge.table.game)))
    addressee = "" if in_dm else mention(nudge.user_id)
    return [f"{addressee} {texts[0]}".strip() if len(texts) == 1 else lines(addressee, *texts), Row(buttons)]


def _addressees(post: Post, words: Words) -> str:
    """Those who may not be mentioned now are only named."""
    names = {person.user_id: literal(person.name) for person in post.table.people}
    called = (mention(user) if user in post.mentioned else names.get(user) for user in post.called)
    return words.listing(filter(None, called))


def _way_on(kind: NoticeKind, table: Table, words: Words, *, numbered: bool = True) -> Button:
    plain = "shell.button.open" if numbered or not table.actor else "shell.button.play"
    label, verb = _WAYS_ON.get(kind, (plain, Verb.OPEN))
    return Button(words(label, game=table.id), Control(table.id, verb), ButtonStyle.primary)
