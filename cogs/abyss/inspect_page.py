"""Inspect: everything on the screen in full, with its keywords, under a few tabs."""

from collections.abc import Callable

from discord import ButtonStyle

from cogs.abyss import offers
from cogs.abyss.fight import hand_lines, warnings
from cogs.abyss.pages import paged
from cogs.abyss.screen_context import RunVerb, ScreenContext
from cogs.abyss.shop import service_lines
from cogs.kit.screen import Button, Row, Screen, lines, small
from renderers.abyss import entry_text, status_text
from renderers.abyss.hand_text import printed_and_now
from renderers.abyss.keyword_text import soft_cap_text
from renderers.abyss.names import card_list, card_name, name
from renderers.abyss.rules_text import lasting_text, power_text, talent_text
from renderers.i18n import grouped
from thunderstone.engine.abyss.enums import Phase
from thunderstone.engine.abyss.view.types import ActivePower


def inspect_page(run: ScreenContext, wanted: str) -> Screen:
    """`wanted` is a tab's name, and after a full stop a page's number. Any other gives the first tab."""
    view = run.view
    tabs = ["hand", "enemies", "you", "piles"] if view.fight else ["you"] if view.ending else ["here", "you"]
    tab, _, page = wanted.partition(".")
    tab = tab if tab in tabs else tabs[0]
    buttons = [
        Button(
            run.words(f"abyss.inspect.tab.{each}"),
            run.control(RunVerb.INSPECT, each),
            ButtonStyle.success if each == tab else ButtonStyle.secondary,
            disabled=each == tab,
        )
        for each in tabs
    ]
    told = _TABS[tab](run)
    rules = [each for each in told if each != run.words("abyss.inspect.final")]  # which names four in passing
    has_own_rule = tab in ("hand", "you")
    notes = entry_text.keyword_notes(run.words, run.book, rules, view.mechanic if has_own_rule else "")
    told += _section(run, "keywords", [*notes, _own_rule(run)] if tab == "hand" else notes)
    return paged(run, "", told, page, (RunVerb.INSPECT, f"{tab}."), Row(buttons if len(tabs) > 1 else []))


def _own_rule(run: ScreenContext) -> str:
    words, mechanic = run.words, run.view.mechanic
    return small(
        words.sentences([entry_text.rule_line(words, run.book, mechanic), soft_cap_text(words, mechanic)])
    )


def _hand(run: ScreenContext) -> list[str]:
    fight = run.view.fight
    assert fight is not None
    legend = {
        "icons": True,
        "final": True,
        "several": any(len(set(held.forecast.damage.values())) > 1 for held in fight.hand),
    }
    notes = (run.words(f"abyss.inspect.{key}") for key, applies in legend.items() if applies)
    return [*warnings(run, fight), *hand_lines(run, fight), *notes]


def _enemies(run: ScreenContext) -> list[str]:
    words, view, fight = run.words, run.view, run.view.fight
    assert fight is not None
    kinds = dict.fromkeys(each.enemy for each in fight.enemies)
    cycles = [entry_text.enemy_line(words, run.book, enemy, with_hp=False) for enemy in kinds]
    moves = (move for enemy in kinds for move in run.book.catalogue.enemies[enemy].moves)
    given = entry_text.cards_given(effect for move in moves for effect in move)
    return [
        *status_text.enemy_lines(words, view, fight),
        *_section(run, "cycles", cycles),
        *entry_text.card_lines(words, run.book, given),
    ]


def _you(run: ScreenContext) -> list[str]:
    words, view, book, fight = run.words, run.view, run.book, run.view.fight
    if fight:
        at_work = [
            *status_text.ally_lines(words, view, fight),
            *(_power(run, each) for each in fight.powers),
            *grouped((lasting_text(words, book, each) for each in fight.lasting), str),
        ]
    else:
        at_work = entry_text.card_lines(words, book, (power.card for power in view.powers if power.on))
    talents = [
        entry_text.entry_block(words, name(words, "talent", each), talent_text(words, book, each))
        for each in view.talents
    ]
    depths = [entry_text.depth_line(words, book, depth) for depth in range(1, view.depth + 1)]
    return [
        run.hero(),
        _own_rule(run),
        *_section(run, "at_work", at_work),
        *_section(run, "relics", [entry_text.relic_line(words, book, relic) for relic in view.relics]),
        *_section(run, "depth", depths),
        *_section(run, "talents", talents),
    ]


def _power(run: ScreenContext, power: ActivePower) -> str:
    words = run.words
    text = printed_and_now(words, run.book, power.card, power_text(words, run.book, power))
    return entry_text.entry_block(words, card_name(words, power.card), text)


def _piles(run: ScreenContext) -> list[str]:
    words, fight = run.words, run.view.fight
    assert fight is not None
    piles = {"draw": fight.draw, "discard": fight.discard, "exhausted": fight.exhausted}
    return [
        words(f"abyss.inspect.{pile}", count=len(cards), cards=card_list(words, cards))
        for pile, cards in piles.items()
    ]


def _here(run: ScreenContext) -> list[str]:
    """What this stop offers, or else what each kind of floor holds."""
    words, view, book, stop = run.words, run.view, run.book, run.view.stop
    if stop is None or view.phase is Phase.REST:
        return [
            entry_text.entry_block(
                words, status_text.node_name(words, node), words(f"abyss.map.about.{node}")
            )
            for node in dict.fromkeys(node for floor in view.map.floors for node in floor)
        ]
    effects = [
        *offers.offered_effects(run, stop.cards, stop.relics),
        *(e for each in stop.choices for e in each.effects),
    ]
    given = entry_text.cards_given(effects)
    return [
        *offers.offer_warnings(run, stop),
        *(entry_text.event_entry(words, book, stop.event) if stop.event else ()),
        *([entry_text.relic_line(words, book, stop.found)] if stop.found else ()),
        *offers.offer_lines(run, stop),
        *service_lines(run, stop),
        *entry_text.card_lines(words, book, given),
        *entry_text.kind_notes(words, book, [*(card.id for card in stop.cards), *given]),
    ]


_TABS: dict[str, Callable[[ScreenContext], list[str]]] = {
    "hand": _hand,
    "enemies": _enemies,
    "you": _you,
    "piles": _piles,
    "here": _here,
}


def _section(run: ScreenContext, title: str, told: list[str]) -> list[str]:
    """Its title is joined to its first entry, so that no page ends on it."""
    return [lines(run.words(f"abyss.section.{title}"), told[0]), *told[1:]] if told else []
