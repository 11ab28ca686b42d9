"""Effects and statuses as signs with numbers, and with their names wherever there is room."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from renderers.abyss.names import card_name, name, term
from renderers.abyss.pictures import symbols
from renderers.kit import signs
from renderers.kit.colour import TEXT, lighter
from renderers.kit.emblems import Emblem
from renderers.kit.sprite import Group, Sprite, column, flow, row
from renderers.kit.text import Scribe
from renderers.kit.words import Words, signed
from thunderstone.engine.abyss import effects as fx
from thunderstone.engine.abyss.book import Book
from thunderstone.engine.abyss.terms import BUFFS, Kind, Status, Target
from thunderstone.engine.abyss.view import Numbers

_REACH = {Target.ALL: symbols.EVERYONE, Target.RANDOM: symbols.ANYONE}
_LONGEST_SUM = 3  # unequal hits are listed up to this many, and then added up


class Figure(NamedTuple):
    sign: Emblem
    amount: str = ""
    word: str = ""  # a figure without one is a headline, and is set larger
    reach: Emblem | None = None  # whom it affects, if not whom one would expect


def keyword_figure(words: Words, keyword: str, amount: object = "", reach: Emblem | None = None) -> Figure:
    return Figure(symbols.KEYWORDS[keyword], str(amount), term(words, keyword).title(), reach)


def status_figures(words: Words, statuses: Iterable[tuple[Status, int]]) -> list[Figure]:
    return [keyword_figure(words, status, signed(stacks)) for status, stacks in statuses]


def final_figures(words: Words, book: Book, numbers: Numbers) -> list[Figure]:
    """All the hits make one figure, since they may differ from one to the next."""
    blows = [effect for effect in numbers.effects if isinstance(effect, fx.Hit)]
    if not blows or not numbers.hits:
        return figures_of(words, book, numbers.effects)
    others = figures_of(words, book, (effect for effect in numbers.effects if effect not in blows))
    return [Figure(signs.SWORD, _hits(numbers.hits), reach=_REACH.get(blows[0].to)), *others]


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
            yield Figure(signs.SWORD, amount + (f"×{times}" if times > 1 else ""), reach=_REACH.get(to))
        case fx.Damage(to=to):
            yield Figure(symbols.DAMAGE, amount, reach=_REACH.get(to))
        case fx.Block():
            yield Figure(symbols.BLOCK, amount)
        case fx.LoseHp(to=to):
            reach = symbols.ONESELF if to is Target.SELF else _REACH.get(to)
            yield Figure(signs.HEART, f"−{amount}", reach=reach)
        case fx.Heal():
            yield Figure(symbols.HEAL, amount, words("abyss.picture.heal"))
        case fx.Apply(status=status, to=to):
            self_harm = to is Target.SELF and (status in BUFFS) == (effect.amount < 0)
            change = _change(effect) if status in BUFFS else amount
            yield keyword_figure(words, status, change, symbols.ONESELF if self_harm else _REACH.get(to))
        case fx.Gain(resource=resource):
            yield keyword_figure(words, resource, _change(effect))
        case fx.Draw() | fx.Discard() | fx.Exhaust():
            yield keyword_figure(words, type(effect).__name__.lower(), amount)
        case fx.AddCard(card=card):
            sign = symbols.CURSE if book.cards[card].kind is Kind.CURSE else symbols.NEW_CARD
            yield Figure(sign, f"×{amount}" if amount != "1" else "", card_name(words, card))
        case fx.Summon(hp=hp):
            yield Figure(symbols.KEYWORDS["minion"], f"{amount}/{hp}")
        case fx.Activate(what=what):
            yield Figure(symbols.KEYWORDS[what.removesuffix("s")], word=words("abyss.picture.activate"))
        case fx.Spawn(enemy=enemy):
            yield Figure(symbols.SPAWN, word=name(words, "enemy", enemy))
        case fx.Deploy(effects=effects):
            yield keyword_figure(words, "device")
            yield from figures_of(words, book, effects)
        case fx.Attach(trigger=trigger, once=once):
            sign, key = (symbols.ONCE, "later") if once else (symbols.LASTING, "lasting")
            yield Figure(sign, word=words(f"abyss.picture.{key}"))
            yield from figures_of(words, book, trigger.effects)
        case _:
            yield Figure(symbols.MORE)


def _amount(effect: fx.Measured) -> str:
    """An amount that is only read later, when a Device or a lasting effect fires, is not known yet."""
    return "?" if effect.per else signed(effect.amount)


def _change(effect: fx.Measured) -> str:
    return _amount(effect) if effect.amount < 0 else f"+{_amount(effect)}"


def figure_lines(
    scribe: Scribe, figures: Sequence[Figure], room: float, most: int, size: float = 14
) -> Group:
    """In `most` lines: with names if they fit, or else without. If even that is too much, the last go."""
    gap = 4 if room < 100 else 6
    for headline, worded in ((size, True), (size, False), (12, False)):
        lines = flow([_set(scribe, figure, headline, worded) for figure in figures], room, gap)
        if len(lines) <= most and all(line.width <= room for line in lines):
            return column(lines, gap=1.5)
    return figure_lines(scribe, [*figures[:-2], Figure(symbols.MORE)], room, most, size)


def _set(scribe: Scribe, figure: Figure, headline: float, worded: bool) -> Group:
    size = 12 if figure.word else headline
    parts: list[Sprite] = [figure.sign.icon(size - 1)]
    if worded and figure.word:
        parts.append(scribe.label(figure.word, 11, lighter(figure.sign.colour, 0.45)))
    if figure.amount:
        parts.append(scribe.number(figure.amount, size, TEXT))
    if figure.reach:
        parts.append(figure.reach.icon(11))
    return row(parts, gap=2)
