"""The lobby: settings, seats and picks. It is the same for everyone, with a private More."""

from collections.abc import Mapping
from enum import StrEnum

from discord import ButtonStyle

from cogs.game_screens import RunScreens, Screens, TableScreens
from cogs.kit.controls import Control, Verb
from cogs.kit.limits import clip
from cogs.kit.screen import Button, Choice, Menu, Row, Screen, lines
from renderers.i18n import LANGUAGES, Words, literal, words_for
from renderers.tables.clock_text import away_notes, house_rules_note, pace_name, practice_note, stamp
from renderers.tables.lobby_text import seats_note
from renderers.tables.player_text import nameplates, player_names
from thunderstone.engine.game import Offer, Option
from thunderstone.model.table import PACES, Occupant, Status, Table
from thunderstone.tables.lobby.joining import unreserved_seats
from thunderstone.tables.store import LoadedGame
from thunderstone.tables.views import LobbyView

DECLINE = "-"  # not a possible id
_NAME_LENGTH = 16


class LobbyVerb(StrEnum):
    JOIN = "join"
    CONFIGURE = "configure"
    COMPUTER = "computer"
    LANGUAGE = "language"
    PACE = "pace"
    START = "start"
    PICK = "pick"
    BEGIN = "begin"
    GUIDE = "guide"
    REPLACE = "replace"
    MORE = "lobby-more"


def title(table: Table, words: Words) -> str:
    return words("lobby.title", title=words(f"{table.game}.title"), game=table.id)


def lobby_screen(table_view: LobbyView, loaded: LoadedGame, screens: Screens, words: Words) -> Screen:
    table, offer = table_view.table, table_view.offer
    if table.status is Status.CANCELLED:
        return [lines(title(table, words), words("lobby.cancelled", command=words(f"{table.game}.command")))]
    may_guide = table.is_private and isinstance(screens, TableScreens)
    offers_guide = may_guide and table_view.newcomer and len(table.occupants) == 1
    guide = Button(words("lobby.button.guide"), Control(table.id, LobbyVerb.GUIDE), ButtonStyle.success)
    settings = _setting_menus(table, loaded, words)
    slots = range(offer.picks_each) if offer else ()
    return [
        lines(title(table, words), _summary(table, loaded, words)),
        *screens.describe_lobby(table_view, words),
        lines(*_seat_lines(table_view, words)),
        words("lobby.offer_guide") if offers_guide else "",
        Row([guide] if offers_guide else []),
        *(menu for setting, menu in settings.items() if is_up_front(table, setting)),
        *(pick_menu(table_view, offer, slot, screens, words) for slot in slots if offer),
        _buttons(table, words, has_more=isinstance(screens, TableScreens)),
    ]


def lobby_more(
    table_view: LobbyView, loaded: LoadedGame, screens: Screens, words: Words, user_id: int
) -> Screen:
    """What to read before play and, for the host, the settings that the lobby leaves out."""
    assert isinstance(screens, TableScreens)
    table = table_view.table
    is_host = user_id == table.host_id
    settings = _setting_menus(table, loaded, words) if is_host else {}
    back = Button(words("shell.button.back"), Control(table.id, Verb.OPEN), ButtonStyle.primary)
    guide = Button(words("lobby.button.guide"), Control(table.id, LobbyVerb.GUIDE))
    guests = Button(words("guests.button"), Control(table.id, Verb.GUESTS))
    return [
        lines(title(table, words), _summary(table, loaded, words), _seats(table, words)),
        *screens.lobby_reference(table_view, words),
        *(menu for setting, menu in settings.items() if not is_up_front(table, setting)),
        Row([guide] if table.is_private else [guests] if is_host else []),
        Row([back] if table.is_private else []),
    ]


def is_up_front(table: Table, setting: str) -> bool:
    """Whether the lobby itself has that setting's menu. A DM's has the hero picks too, so less room."""
    return setting == "difficulty" or (not table.is_private and setting in ("mode", LobbyVerb.COMPUTER))


def replace_control(
    game_id: int,
    options: Mapping[str, Option],
    chosen: Mapping[str, str],
    language: str,
    seed: str | None = None,
) -> Control:
    """Opens a new private lobby in place of that table. Its `arg` has a digit for each option.

    So a game's options, and each one's values, may grow only at the end.
    """
    digits = (option.values.index(chosen.get(name, option.default)) for name, option in options.items())
    return Control(game_id, LobbyVerb.REPLACE, f"{''.join(map(str, digits))}:{language}:{seed or ''}")


def begun_screen(table: Table, words: Words) -> Screen:
    """What a channel's lobby becomes once play has begun."""
    players = words.listing(player_names(words, table))
    play = Button(words("shell.button.play"), Control(table.id, Verb.OPEN), ButtonStyle.primary)
    open_it = Button(words("shell.button.open", game=table.id), Control(table.id, Verb.OPEN))
    state = words(f"lobby.begun.{table.status}", players=players)
    if table.in_thread:  # whose name has the game's number and its players
        line = words.facts([f"<#{table.post_place.channel_id}>", words(f"table.status.{table.status}")])
        return [line, Row([play if table.is_open else open_it])]
    return [lines(title(table, words), state), Row([play if table.is_open else open_it])]


def language_choices(chosen: str | None) -> list[Choice]:
    """Each in its own words, so that it can be found from any other."""
    return [
        Choice(words_for(language)("language.name"), language, selected=language == chosen)
        for language in LANGUAGES
    ]


def _summary(table: Table, loaded: LoadedGame, words: Words) -> str:
    alone = table.takes_picks and len(table.occupants) == 1
    chosen = [
        words(f"{table.game}.option.{name}.{table.options[name]}.name")
        for name, option in loaded.game.options.items()
        if not (alone and option.needs_company)
    ]
    may_have_clocks = table.has_several_people or not (table.is_private or table.takes_picks)
    settings = words.facts([*chosen, pace_name(words, table.pace) if may_have_clocks else ""])
    return lines(settings and f"-# {settings}", practice_note(words, table), house_rules_note(words, table))


def _seats(table: Table, words: Words) -> str:
    def seat(occupant: Occupant, name: str) -> str:
        role = "host" if occupant.person and occupant.person == table.host else "guest"
        return words(f"lobby.seat.{role}", player=name)

    return words.listing(map(seat, table.occupants, player_names(words, table)))


def _seat_lines(table_view: LobbyView, words: Words) -> list[str]:
    """Who is seated and how to join; or, among several people, whose pick is awaited and until when."""
    table, offer = table_view.table, table_view.offer
    if offer is None:
        return [_seats(table, words), seats_note(words, table), words("lobby.how_to_join")]
    if len(table.people) == 1:
        return [f"-# {_seats(table, words)}"] if len(table.occupants) > 1 else []
    awaited: dict[str, list[str]] = {"first": [], "later": []}
    for occupant, plate in zip(table.occupants, nameplates(words, table), strict=True):
        if occupant.person and len(occupant.picks) < offer.picks_each:
            awaited["later" if occupant.picks else "first"].append(literal(clip(plate.display, _NAME_LENGTH)))
    picks = (
        words(f"lobby.picking.{pick}", players=words.listing(who)) for pick, who in awaited.items() if who
    )
    return [
        f"-# {words.facts(picks)}",
        words("lobby.begins", when=stamp(table.deadline)) if table.deadline else "",
        *(f"-# {note}" for note in away_notes(words, table, table_view.now)),
    ]


def _setting_menus(table: Table, loaded: LoadedGame, words: Words) -> dict[str, Menu]:
    """By setting, those that can still be changed."""
    if table.takes_picks and not table.is_private:
        return {}
    menus = {name: _setting_menu(table, name, option, words) for name, option in loaded.game.options.items()}
    menus[LobbyVerb.COMPUTER] = _computer_menu(table, loaded, words)
    if not table.is_private:
        languages = language_choices(table.language)
        menus[LobbyVerb.PACE] = _pace_menu(table, words)
        menus[LobbyVerb.LANGUAGE] = Menu(
            words("language.menu"), Control(table.id, LobbyVerb.LANGUAGE), languages
        )
    return menus


def _computer_menu(table: Table, loaded: LoadedGame, words: Words) -> Menu:
    side = "ally" if table.options.get("mode") == "coop" else "rival"
    has_room = unreserved_seats(loaded.game, table) > 0
    choices = [
        Choice(
            words(f"computer.add_{side}", level=words(f"computer.{level}.name")),
            level,
            words(f"computer.{level}.about"),
        )
        for level in (loaded.brain.levels if loaded.brain and has_room else ())
    ]
    choices += [
        Choice(words("computer.remove", player=plate.display), str(seat))
        for seat, plate in enumerate(nameplates(words, table))
        if table.occupants[seat].computer
    ]
    return Menu(
        words("computer.menu"), Control(table.id, LobbyVerb.COMPUTER, str(len(table.occupants))), choices
    )


def _pace_menu(table: Table, words: Words) -> Menu:
    choices = [
        Choice(words(f"pace.{name}.name"), name, words(f"pace.{name}.about"), seconds == table.pace)
        for name, seconds in PACES.items()
    ]
    return Menu(words("pace.menu"), Control(table.id, LobbyVerb.PACE), choices)


def _setting_menu(table: Table, name: str, option: Option, words: Words) -> Menu:
    """A menu shows only its chosen value, so that is worded to say which setting it is."""
    key = f"{table.game}.option.{name}"
    choices = [
        Choice(
            words(f"{key}.chosen", value=words(f"{key}.{value}.name")),
            value,
            words(f"{key}.{value}.about"),
            value == table.options[name],
        )
        for value in option.values
    ]
    return Menu(words(f"{key}.name"), Control(table.id, LobbyVerb.CONFIGURE, name), choices)


def pick_menu(table_view: LobbyView, offer: Offer, slot: int, screens: Screens, words: Words) -> Menu:
    table = table_view.table
    taken = {pick for each in table.occupants for pick in each.picks}
    choices = [
        Choice(screens.name(words, choice), choice, screens.describe_choice(table_view, words, choice, slot))
        for choice in offer.choices
        if choice not in taken
    ]
    if slot:
        choices.append(
            Choice(words("lobby.decline"), DECLINE, screens.describe_choice(table_view, words, None, slot))
        )
    placeholder = "only" if offer.picks_each == 1 else "later" if slot else "first"
    control = Control(table.id, LobbyVerb.PICK, str(slot))
    if isinstance(screens, RunScreens):
        control = screens.pick_control(table_view) or control
    return Menu(words(f"lobby.pick.{placeholder}"), control, choices)


def _buttons(table: Table, words: Words, *, has_more: bool) -> Row:
    def button(label: str, verb: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(words(f"lobby.button.{label}"), Control(table.id, verb), style)

    leave = button("cancel" if table.is_private else "leave", Verb.LEAVE)
    more = [button("more", LobbyVerb.MORE)] if has_more else []
    if table.takes_picks:
        # More is where Start was, so a double tap does not deal random heroes.
        return Row([*more, button("random" if len(table.people) == 1 else "begin", LobbyVerb.BEGIN), leave])
    join, start = (
        button("join", LobbyVerb.JOIN, ButtonStyle.primary),
        button("start", LobbyVerb.START, ButtonStyle.success),
    )
    return Row([start, join, leave, *more])
