"""The daily dungeon in words. Nothing here names a card, or tells how long a run took."""

from babel.dates import format_date

from renderers.i18n import Words, literal, signed
from renderers.tables.clock_text import stamp
from renderers.tables.player_text import shortened
from thunderstone.model.daily import Board, DailyRecord, Result, closes_at, date_of, turns_at
from thunderstone.model.table import Table
from thunderstone.tables.daily.standings import DailyView

_NAME_WIDTH = 20


def day_name(words: Words, day: int) -> str:
    """The date in UTC. As a timestamp, one dungeon would have two dates."""
    return str(format_date(date_of(day), locale=words.locale))


def run_name(words: Words, table: Table) -> str:
    """What a list of games calls a solo run."""
    if table.daily_day is None:
        return words(f"{table.game}.title")
    return words(f"daily.name.{table.kind}", date=day_name(words, table.daily_day))


def result_name(words: Words, result: Result) -> str:
    return words("daily.won" if result.won else "daily.lost", score=signed(result.score))


def short_result(words: Words, result: Result) -> str:
    return words(f"daily.short.{'won' if result.won else 'lost'}", score=signed(result.score))


def against_computer(words: Words, result: Result, to_beat: Result) -> str:
    how = "ahead" if result > to_beat else "level" if result == to_beat else "behind"
    return words(f"daily.computer.{how}", result=short_result(words, to_beat))


def standing(words: Words, daily: DailyView) -> list[str]:
    """A finished run's place and streak. Its place overall is left out where its server's says the same."""
    ranks = {
        "server": daily.on_server,
        "overall": None if daily.overall == daily.on_server else daily.overall,
    }
    places = [
        words(f"daily.place.{where}", place=rank.place, among=rank.among)
        for where, rank in ranks.items()
        if rank
    ]
    return [*places, words("daily.streak", count=daily.streak) if daily.streak else ""]


def summary(words: Words, title: str, daily: DailyView, result: Result, squares: str) -> list[str]:
    """A few lines to share, in plain text."""
    return [
        words("daily.share.title", title=title, date=day_name(words, daily.day)),
        words.facts([result_name(words, result), words("daily.streak", count=daily.streak)]),
        squares,
        against_computer(words, result, daily.to_beat),
    ]


def board_lines(words: Words, board: Board) -> list[str]:
    """The leaders, with the computer among them where its result falls. It takes no place."""
    rows = [
        words(
            "daily.board.line",
            place=each.place,
            player=literal(shortened(each.name, _NAME_WIDTH)),
            result=short_result(words, each.result),
        )
        for each in board.leaders
    ]
    if to_beat := board.to_beat:
        ahead = sum(each.result > to_beat for each in board.leaders)
        rows.insert(ahead, words("daily.board.computer", result=short_result(words, to_beat)))
    unlisted = board.finished - len(board.leaders)
    others = words.facts(
        [
            words("daily.board.more", count=unlisted) if unlisted else "",
            words("daily.board.playing", count=board.playing) if board.playing else "",
        ]
    )
    times = {"turns": stamp(turns_at(board.day), "f"), "closes": stamp(closes_at(board.day), "t")}
    return [
        words("daily.heading", date=day_name(words, board.day)),
        *rows,
        others,
        words("daily.board.nobody") if board.is_final and not board.finished else "",
        words("daily.board.final") if board.is_final else words("daily.board.open", **times),
    ]


def record_lines(words: Words, record: DailyRecord) -> list[str]:
    if record.best is None:
        return []
    return [
        words(
            "daily.record.played", played=record.played, won=record.won, best=short_result(words, record.best)
        ),
        words("daily.record.streak", streak=record.streak, longest=record.longest_streak),
    ]
