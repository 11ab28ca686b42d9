"""A fall before a boss, and the end of a run."""

from discord import ButtonStyle

from cogs.abyss.links import Link, beside, link
from cogs.abyss.panel import compose
from cogs.abyss.screen_context import ScreenContext
from cogs.kit.screen import Button, Row, Screen, lines
from renderers.abyss.names import name
from renderers.abyss.rules_text import depth_text
from renderers.abyss.status_text import how_it_ended
from thunderstone.engine.abyss.actions import GiveUp, Retry
from thunderstone.engine.abyss.enums import Fate
from thunderstone.engine.abyss.profile import Record
from thunderstone.engine.abyss.view.types import Ending


def fallen_panel(run: ScreenContext, ending: Ending) -> Screen:
    words = run.words
    choices = [
        run.choice(words("abyss.fallen.retry"), Retry(), words("abyss.fallen.retry_about")),
        run.choice(words("abyss.fallen.give_up"), GiveUp(), words("abyss.fallen.give_up_about")),
    ]
    return compose(
        run,
        [*run.menus(words("abyss.fallen.menu"), choices), run.footer()],
        in_words=[
            run.heading(words("abyss.fallen.title")),
            how_it_ended(run.words, run.view, ending),
            _totals(run),
        ],
        must_say=[words("abyss.fallen.about")],
    )


def ending_panel(run: ScreenContext, ending: Ending) -> Screen:
    won = ending.fate is Fate.WON
    title = run.words("abyss.ending.won" if won else "abyss.ending.lost")
    return compose(
        run,
        [_what_next(run), run.footer()],
        in_words=[run.heading(title), how_it_ended(run.words, run.view, ending), _totals(run)],
        must_say=[_echoes(run), _next_depth(run) if won else ""],
    )


def abandoned_panel(run: ScreenContext) -> Screen:
    return [
        run.heading(run.words("abyss.ending.abandoned")),
        lines(_totals(run), _echoes(run)),
        _what_next(run),
    ]


def _totals(run: ScreenContext) -> str:
    words, view = run.words, run.view
    return words.facts(
        [
            f"**{name(words, 'hero', view.hero)}**",
            words("abyss.ending.cleared", count=view.cleared),
            words("abyss.ending.turns", count=view.turns),
            words("abyss.ending.retries", count=view.retries),
        ]
    )


def _echoes(run: ScreenContext) -> str:
    key = "echoes_capped" if run.view.echoes_capped else "echoes"
    return run.words(f"abyss.ending.{key}", count=run.view.echoes)


def _next_depth(run: ScreenContext) -> str:
    """The goal that a win leaves. A run from before there were Depths does not know their rules."""
    words, view, depths = run.words, run.view, run.book.depths
    hero = name(words, "hero", view.hero)
    if run.profile.records.get(view.hero, Record()).won_depth > view.depth:
        return ""
    if depths and view.depth == len(depths):
        return words("abyss.depth.all_won", hero=hero)
    rule = f"-# {depth_text(words, run.book, depths[view.depth])}" if depths else ""
    return lines(words("abyss.depth.unlocked", depth=view.depth + 1, hero=hero), rule)


def _what_next(run: ScreenContext) -> Row:
    words = run.words
    again = Button(words("abyss.button.again"), link(Link.NEW), ButtonStyle.primary)
    return Row([again, beside(words, Link.TALENTS), beside(words, Link.RECORDS)])
