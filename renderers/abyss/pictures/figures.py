"""Effects and statuses as icons with numbers, and with their names wherever there is room."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from renderers.abyss.names import card_name, name, term
from renderers.abyss.pictures import icons
from renderers.i18n import Words, signed
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.colour import TEXT, lighter
from renderers.kit.drawing.emblems import Emblem
from renderers.kit.drawing.sprite import Group, Sprite, column, flow, row
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss import limits
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import BUFFS, Kind, Moment, Status, Target
from thunderstone.engine.abyss.view.types import Numbers

_LONGEST_SUM = 3  # unequal hits are listed up to this many, and then added up


class Figure(NamedTuple):
    emblem: Emblem
    amount: str = ""
    word: str = ""  # a figure without one is a headline, and is set larger
    reach: Target | None = None  # whom it affects, if not whom one would expect
    note: str = ""  # an aside after the amount, which is the first thing to go
    opens: bool = False  # it says when, or by whom, the figures after it happen


class _Detail(Enum):
    """From the roomiest to the tightest."""

    FULL = auto()
    NO_NOTES = auto()
    WORDS = auto()  # what has a name loses its icon
    NAMES = auto()  # and the reach is only an icon
    ICONS = auto()


def keyword_figure(words: Words, keyword: str, amount: object = "", reach: Target | None = None) -> Figure:
    return Figure(icons.KEYWORDS[keyword], str(amount), term(words, keyword).title(), reach)


def status_figures(words: Words, statuses: Iterable[tuple[Status, int]]) -> list[Figure]:
    return [keyword_figure(words, status, signed(stacks)) for status, stacks in statuses]


def final_figures(words: Words, book: Book, numbers: Numbers) -> list[Figure]:
    """All the hits make one figure, since they may differ from one to the next."""
    blows = [effect for effect in numbers.effects if isinstance(effect, fx.Hit)]
    if not blows or not numbers.hits:
        return figures_of(words, book, numbers.effects)
    others = figures_of(words, book, (effect for effect in numbers.effects if effect not in blows))
    return [Figure(common_icons.SWORD, _hits(numbers.hits), reach=_spread(blows[0].to)), *others]


def _hits(hits: Sequence[int]) -> str:
    if len(hits) > 1 and len(set(hits)) == 1:
        return f"{hits[0]}×{len(hits)}"
    return "+".join(map(str, hits)) if len(hits) <= _LONGEST_SUM else str(sum(hits))


def figures_of(words: Words, book: Book, effects: Iterable[fx.Effect]) -> list[Figure]:
    return [figure for effect in effects for figure in _figures(words, book, effect)]


def _figures(words: Words, book: Book, effect: fx.Effect) -> Iterator[Figure]:
    amount = _amount(effect) if isinstance(effect, fx.Measured) else ""
    match effect:
        case fx.Hit(times=times, to=to):
            yield Figure(common_icons.SWORD, amount + (f"×{times}" if times > 1 else ""), reach=_spread(to))
        case fx.Damage(to=to):
            yield Figure(icons.DAMAGE, amount, reach=_spread(to))
        case fx.Block():
            yield Figure(icons.BLOCK, amount)
        case fx.LoseHp(to=to):
            reach = Target.SELF if to is Target.SELF else _spread(to)
            yield Figure(common_icons.HEART, f"−{amount}", reach=reach)
        case fx.Heal():
            yield Figure(icons.HEAL, amount, words("abyss.picture.heal"))
        case fx.Apply(status=status, to=to):
            self_harm = to is Target.SELF and (status in BUFFS) == (effect.amount < 0)
            change = _change(effect) if status in BUFFS else amount
            yield keyword_figure(words, status, change, Target.SELF if self_harm else _spread(to))
        case fx.Gain(resource=resource):
            whole = -effect.amount >= getattr(book.mechanics, f"{resource}_most", limits.ENERGY)
            yield keyword_figure(
                words, resource, words("abyss.picture.lose_all") if whole else _change(effect)
            )
        case fx.Draw() | fx.Discard() | fx.Exhaust():
            yield keyword_figure(words, type(effect).__name__.lower(), amount)
        case fx.AddCard(card=card):
            emblem = icons.CURSE if book.cards[card].kind is Kind.CURSE else icons.NEW_CARD
            called = card_name(words, card)
            word = words("abyss.picture.curse", card=called) if emblem == icons.CURSE else called
            yield Figure(emblem, f"×{amount}" if amount != "1" else "", word)
        case fx.Summon(hp=hp):
            yield keyword_figure(words, "minion")._replace(opens=True)
            yield from (Figure(common_icons.SWORD, amount), Figure(common_icons.HEART, str(hp)))
        case fx.Activate(what=what):
            yield Figure(icons.KEYWORDS[what.removesuffix("s")], word=words("abyss.picture.activate"))
        case fx.Spawn(enemy=enemy):
            yield Figure(icons.SPAWN, word=words("abyss.picture.summons", enemy=name(words, "enemy", enemy)))
        case fx.Deploy(effects=effects):
            yield keyword_figure(words, "device")._replace(opens=True)
            yield from figures_of(words, book, effects)
        case fx.Attach(trigger=trigger, once=once):
            yield Figure(
                icons.ONCE if once else icons.LASTING, word=_timing(words, trigger, once), opens=True
            )
            yield from figures_of(words, book, trigger.effects)
        case _:
            yield Figure(icons.MORE)


def _timing(words: Words, trigger: fx.Trigger, once: bool) -> str:
    if once:
        return words(f"abyss.picture.{'next_turn' if trigger.on is Moment.TURN_START else 'later'}")
    if trigger.on is Moment.CARD_PLAYED and isinstance(trigger.when, fx.CardIs) and trigger.when.kind:
        return words("abyss.picture.each_card", kind=name(words, "kind", trigger.when.kind))
    each_turn = trigger.on in (Moment.TURN_START, Moment.TURN_END)
    return words(f"abyss.picture.{'each_turn' if each_turn else 'lasting'}")


def _amount(effect: fx.Measured) -> str:
    """An amount that is only read later, when a Device or a lasting effect fires, is not known yet."""
    return "?" if effect.per else signed(effect.amount)


def _change(effect: fx.Measured) -> str:
    return _amount(effect) if effect.amount < 0 else f"+{_amount(effect)}"


def _spread(to: Target) -> Target | None:
    return to if to in (Target.ALL, Target.RANDOM) else None


def figure_lines(
    typesetter: Typesetter,
    figures: Sequence[Figure],
    room: float,
    most: int,
    size: float = 14,
    spare: int = 0,
) -> Group:
    """In `most` lines: with words if they fit, or else without. If even that is too much, the last go.

    `spare` lines more are used only to keep the words. With any, an opening begins a line.
    """
    gap = 4 if room < 100 else 6
    for headline, detail in ((headline, detail) for detail in _Detail for headline in (size, 13)):
        parts = _split_at_openings(figures) if spare and detail is not _Detail.ICONS else [figures]
        lines = [
            line for part in parts for line in flow(_phrases(typesetter, part, headline, detail), room, gap)
        ]
        allowed = most + spare if detail is _Detail.NAMES else most
        if len(lines) <= allowed and all(line.width <= room for line in lines):
            return column(lines, gap=1.5)
    return figure_lines(typesetter, [*figures[:-2], Figure(icons.MORE)], room, most, size, spare)


def _split_at_openings(figures: Sequence[Figure]) -> list[Sequence[Figure]]:
    starts = [index for index, figure in enumerate(figures) if figure.opens or not index]
    return [figures[start:end] for start, end in pairwise([*starts, len(figures)])]


def _phrases(
    typesetter: Typesetter, figures: Sequence[Figure], headline: float, detail: _Detail
) -> Iterator[Group]:
    """What must not be split between lines. An opening with no word stays with what it opens."""
    parts: list[Sprite] = []
    for figure in figures:
        size = 12 if figure.word else headline
        if not figure.word or detail in (_Detail.FULL, _Detail.NO_NOTES, _Detail.ICONS):
            parts.append(figure.emblem.icon(size - 1))
        if figure.word and detail is not _Detail.ICONS:
            parts.append(typesetter.label(figure.word, 11, lighter(figure.emblem.colour, 0.45)))
        if figure.amount:
            parts.append(typesetter.number(figure.amount, size, TEXT))
        if figure.note and detail is _Detail.FULL:
            parts.append(typesetter.label(figure.note))
        if figure.reach and detail in (_Detail.FULL, _Detail.NO_NOTES, _Detail.WORDS):
            if detail is _Detail.WORDS:
                yield row(parts, gap=2)
                parts = []
            parts.append(typesetter.label(typesetter.words(f"abyss.picture.reach.{figure.reach}")))
        elif figure.reach:
            parts.append(icons.REACHES[figure.reach].icon(11))
        if not (figure.opens and detail is _Detail.ICONS):
            yield row(parts, gap=2)
            parts = []
