"""What each notice says. Its first button needs no `arg`, since delivery marks the message there."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from discord import ButtonStyle

from cogs.game_screens import Screens, TableScreens
from cogs.kit.controls import NO_GAME, Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines, with_note
from renderers import house_rules
from renderers.i18n import Words, literal, words_for
from renderers.tables.clock_text import practice_note, stamp, table_notes
from renderers.tables.lobby_text import lobby_summary
from renderers.tables.player_text import player_names, seat_changes
from renderers.tables.standings_text import rating_note
from thunderstone.engine.game import AnyGame
from thunderstone.model.notices import NoticeKind, TurnPost
from thunderstone.model.table import Table
from thunderstone.tables.lobby.lobbies import LOBBY_DAYS
from thunderstone.tables.messages.outbox import Nudge, Post
from thunderstone.tables.views import GameView

_SEAT_CHANGES_IN_A_POST = 4
_GAMES_IN_A_NUDGE = 4  # with "My games", one row of buttons

# The label and verb of a notice's button, where it does more than open the game.
_WAYS_ON = {
    NoticeKind.BEGUN: ("table.button.table", Verb.TABLE),
    NoticeKind.PICK: ("lobby.button.pick", Verb.OPEN),
    NoticeKind.ASLEEP: ("table.button.wake", Verb.WAKE),
    NoticeKind.OFFER: ("table.button.accept", Verb.ACCEPT),
    NoticeKind.VOTE: ("table.button.table", Verb.TABLE),
    NoticeKind.INVITED: ("open_tables.join", Verb.SIT),
    NoticeKind.OPENED: ("open_tables.join", Verb.SIT),
    NoticeKind.CANCELLED: ("table.button.table", Verb.TABLE),
}
_NEEDING_NO_TAP = (NoticeKind.BEGUN, NoticeKind.CANCELLED)


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def _words_of(table: Table) -> Words:
    """Put the table's house rules in force, and return the words of its posts."""
    house_rules.use(table.house_rules)
    return words_for(table.language)


class GamePosts:
    """The posts that show a position."""

    def __init__(self, screens: Mapping[str, Screens], now: Callable[[], int]) -> None:
        self._screens = screens
        self._now = now

    def turn(self, table_view: GameView[Any], mentioned: Collection[int]) -> Screen:
        table, words = table_view.table, _words_of(table_view.table)
        assert table.actor is not None
        screen = self._of(table).post(
            table_view, words, _addressees(table, [table.actor.user_id], mentioned, words)
        )
        return with_note(screen, lines(*table_notes(words, table, self._now())))

    def result(self, table_view: GameView[Any], mentioned: Collection[int], result_hash: str) -> Screen:
        table, words = table_view.table, _words_of(table_view.table)
        proof = words("table.result_hash", hash=result_hash) if result_hash else ""
        screen = with_note(
            self._of(table).post(table_view, words, ""),
            lines(rating_note(words, table, table_view.rating_changes), practice_note(words, table), proof),
        )
        return [*screen, words.listing(map(mention, mentioned))]

    def past(self, table_view: GameView[Any], post: TurnPost) -> Screen:
        """What a turn's post shrinks to once the turn has passed: the turns that it reported."""
        table, words = table_view.table, _words_of(table_view.table)
        first = max(min(post.previous_turn or 0, post.turn - 1), post.turn - len(table.occupants))
        recap = self._of(table).recap(table_view, words, range(first, post.turn))
        play = Button(words("shell.button.play"), Control(table.id, Verb.OPEN))
        return [lines(words("notice.past", game=table.id), recap), Row([play])]

    def _of(self, table: Table) -> TableScreens:
        screens = self._screens[table.game]
        assert isinstance(screens, TableScreens)
        return screens


def table_post(post: Post, words: Words) -> Screen:
    """A post that needs no position."""
    table, kind = post.table, post.notice.kind
    text = words(
        f"notice.{kind}",
        mentions=_addressees(table, post.recipients, post.mentioned, words) or words("notice.a_friend"),
        game=table.id,
        players=words.listing(player_names(words, table)),
        needed=table.votes_needed,
        pace=words("notice.by", when=stamp(table.deadline)) if table.deadline else "",
        days=LOBBY_DAYS,
        channel=f"<#{table.place.channel_id}>",
        fingerprint=table.fingerprint,
    )
    details = []
    if kind is NoticeKind.BEGUN:
        details = [practice_note(words, table)]
    elif kind is NoticeKind.SEATS:
        changes = seat_changes(words, table, range(post.notice.turn, table.turn + 1))
        details = [sentence for _, sentence in changes[-_SEAT_CHANGES_IN_A_POST:]]
    elif kind is NoticeKind.CANCELLED:
        details = [words.listing(map(mention, post.mentioned))]
    return [lines(text, *details), Row([_way_on(kind, table, words)])]


def nudge_screen(nudge: Nudge, words: Words, *, in_dm: bool) -> Screen:
    """One message for all that a nudge covers.

    A channel is told only how many games wait on other servers.
    """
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
            players=words.listing(player_names(words, table)),
            deadline=words("nudge.deadline", when=stamp(table.deadline)) if table.deadline else "",
        )
        for kind, table in listed
    ]
    buttons = [_way_on(kind, table, words, numbered=len(games) > 1) for kind, table in listed]
    if more := len(games) - len(listed):
        texts.append(words("nudge.more", count=more))
        buttons.append(Button(words("games.button"), Control(NO_GAME, Verb.GAMES, nudge.table.game)))
    if in_dm and nudge.table.trouble and not nudge.preferences.dm_reminders:
        texts.append(words("nudge.by_dm", channel=f"<#{nudge.table.place.channel_id}>"))
    addressee = "" if in_dm else mention(nudge.user_id)
    return [f"{addressee} {texts[0]}".strip() if len(texts) == 1 else lines(addressee, *texts), Row(buttons)]


def alert_screen(game: AnyGame, table: Table, words: Words) -> Screen:
    stop = Button(words("alerts.button.stop"), Control(NO_GAME, Verb.ALERTS, str(table.place.guild_id)))
    text = lines(words("alerts.opened"), lobby_summary(words, game, table))
    return [text, Row([_way_on(NoticeKind.OPENED, table, words), stop])]


def _addressees(table: Table, recipients: Collection[int], mentioned: Collection[int], words: Words) -> str:
    """Those whom a post is for. Any who may not be mentioned now are only named."""
    names = {person.user_id: literal(table.name_of(person)) for person in table.people}
    return words.listing(
        filter(None, (mention(user) if user in mentioned else names.get(user) for user in recipients))
    )


def _way_on(kind: NoticeKind, table: Table, words: Words, *, numbered: bool = True) -> Button:
    plain = "shell.button.open" if numbered or not table.actor else "shell.button.play"
    label, verb = _WAYS_ON.get(kind, (plain, Verb.OPEN))
    style = ButtonStyle.secondary if kind in _NEEDING_NO_TAP else ButtonStyle.primary
    return Button(words(label, game=table.id), Control(table.id, verb), style)
