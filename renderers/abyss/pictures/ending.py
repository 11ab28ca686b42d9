"""How a run ended, or how it stands when a boss has won and a retry is on offer."""

from collections import Counter

from renderers.abyss.names import name
from renderers.abyss.pictures import icons
from renderers.abyss.pictures.emblems import card_emblem, emblem_of
from renderers.abyss.pictures.panels import (
    GAP,
    MIST,
    PEARL,
    RIM,
    amount,
    heading,
    panel,
    share_of_width,
    stacked,
)
from renderers.abyss.status_text import how_it_ended
from renderers.i18n import Words
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.canvas import INNER_WIDTH, Canvas
from renderers.kit.drawing.colour import GOLD, WARNING, darker
from renderers.kit.drawing.emblems import Emblem
from renderers.kit.drawing.sprite import Group, Sprite, column, faded, flow, overlaid, row
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss.enums import Fate, Phase, base_of
from thunderstone.engine.abyss.view.types import Ending, View


def ending_canvas(view: View, ending: Ending, words: Words) -> Canvas:
    typesetter, won = Typesetter(words), ending.fate is Fate.WON
    title, how = ending_text(view, ending, words)
    totals = totals_of(view, words)
    width = share_of_width(len(totals))
    summary = typesetter.paragraph(how, 13, PEARL, INNER_WIDTH - 20)
    bands = [
        overlaid(
            Group(INNER_WIDTH, 38, ()), heading(typesetter, title, 30, INNER_WIDTH, GOLD if won else WARNING)
        ),
        _winner_and_loser(view, ending),
        overlaid(panel(INNER_WIDTH, summary.height + 12, darker(GOLD, 0.3) if won else RIM), summary),
        _floor_pips(typesetter, view),
        row((_total(typesetter, *each, width) for each in totals), GAP),
        _deck_and_relics(typesetter, view),
    ]
    return stacked(bands, view.act)


def ending_text(view: View, ending: Ending, words: Words) -> tuple[str, str]:
    """A title, and what happened."""
    how = how_it_ended(words, view, ending)
    if view.depth:
        how = words.facts([words("abyss.depth.name", depth=view.depth), how])
    if view.phase is Phase.FALLEN:
        return words("abyss.picture.title.fallen"), how
    return words(f"abyss.picture.title.{'won' if ending.fate is Fate.WON else 'lost'}"), how


def totals_of(view: View, words: Words) -> list[tuple[Emblem, int, str]]:
    totals = (
        (common_icons.DOWNWARD, view.cleared, "floors"),
        (icons.ONCE, view.turns, "turns"),
        (common_icons.DECK, len(view.deck), "cards"),
        (icons.RETRY, view.retries, "retries"),
        (icons.ECHO, view.echoes, "echoes"),
    )
    shown = totals[:-2] if view.phase is Phase.FALLEN else totals  # the last two are not settled yet
    return [(emblem, count, words(f"abyss.picture.tally.{key}")) for emblem, count, key in shown]


def _winner_and_loser(view: View, ending: Ending) -> Group:
    """The winner drawn large, beside the loser, who is grey and marked with a skull."""
    hero = emblem_of("hero", view.hero)
    if ending.fate is Fate.WON:
        return row([hero.art(104), _loser(emblem_of("enemy", view.map.boss))], gap=24)
    size = 104 if len(ending.foes) < 3 else 80
    return row([_loser(hero), *(emblem_of("enemy", foe).art(size) for foe in ending.foes)], gap=14)


def _loser(emblem: Emblem) -> Group:
    parts = (faded(emblem.art(64), 0.7, 0.1).at(0, 36), common_icons.SKULL.icon(22).centred(56, 90))
    return Group(64, 104, parts)


def _floor_pips(typesetter: Typesetter, view: View) -> Group:
    """A pip for each floor of each act, filled if it was cleared."""
    floors, width = len(view.map.floors), share_of_width(len(view.book.acts))
    acts = []
    for index, act in enumerate(view.book.acts):
        cleared = view.cleared - index * floors
        pips = row(
            (
                common_icons.PIP.icon(11) if floor < cleared else icons.NO_PIP.icon(11)
                for floor in range(floors)
            ),
            3,
        )
        label = typesetter.label(
            name(typesetter.words, "act", act), 12, PEARL if cleared >= 0 else MIST, room=width - 8
        )
        acts.append(overlaid(panel(width, 38), column([label, pips], gap=4)))
    return row(acts, GAP)


def _total(typesetter: Typesetter, emblem: Emblem, count: int, caption: str, width: float) -> Group:
    lines = [amount(typesetter, emblem, count, 18), typesetter.label(caption, 11, MIST, room=width - 6)]
    return overlaid(panel(width, 42), column(lines, gap=2))


def _deck_and_relics(typesetter: Typesetter, view: View) -> Group:
    """The deck, each card once and the most numerous first, and under it the relics."""
    room = INNER_WIDTH - 56

    def captioned(key: str, content: Sprite) -> Group:
        return row([typesetter.label(typesetter.words(f"abyss.picture.{key}"), 11, MIST), content], gap=6)

    cards = (
        card_emblem(view.book, card).icon(20) for card, _ in Counter(map(base_of, view.deck)).most_common()
    )
    lines = [captioned("cards", column(flow(cards, room, gap=4), gap=5, flush=True))]
    if view.relics:
        gap = min(
            3, (room - 20 * len(view.relics)) / max(1, len(view.relics) - 1)
        )  # they overlap if they must
        lines.append(
            captioned("relics", row((emblem_of("relic", each).icon(20) for each in view.relics), gap))
        )
    shown = column(lines, gap=5, flush=True)
    return overlaid(panel(INNER_WIDTH, shown.height + 12), shown)
