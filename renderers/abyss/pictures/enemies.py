"""The enemies, side by side in the open water, each under what it is about to do."""

from collections.abc import Iterator, Sequence

from renderers.abyss.names import ENEMY_LETTERS, name
from renderers.abyss.pictures import symbols
from renderers.abyss.pictures.figures import Figure, figure_lines, final_figures, status_figures
from renderers.abyss.pictures.frame import GAP, MIST, RIM, SLATE, health_bar, share_of_width
from renderers.abyss.pictures.gallery import emblem_of
from renderers.abyss.pictures.sea import DEEP
from renderers.kit.colour import GOLD, INK, TEXT
from renderers.kit.emblems import Emblem
from renderers.kit.fonts import Face
from renderers.kit.plates import Plate, tag
from renderers.kit.scene import INNER_WIDTH
from renderers.kit.shapes import Layer
from renderers.kit.sprite import Group, Placed, Sprite, overlaid, row
from renderers.kit.text import Scribe
from renderers.kit.words import Words
from thunderstone.engine.abyss.book import Book
from thunderstone.engine.abyss.view import EnemyView

# The art gives way to long intents and many statuses, so that the picture keeps its height.
STAGE_HEIGHT = 164
_ART_STEP = 8  # few sizes, so that the art is usually cached
_NAME_AND_BAR = 35
_WIDEST = 250
_THREAT = "#ff8c70"


def stage(scribe: Scribe, book: Book, enemies: Sequence[EnemyView]) -> Group:
    width = min(share_of_width(len(enemies)), _WIDEST)
    intents = [_intent(scribe, book, enemy, width) for enemy in enemies]
    statuses = [figure_lines(scribe, _traits(scribe.words, book, each), width - 4, 3) for each in enemies]
    top = max(intent.height for intent in intents) + 3
    feet = STAGE_HEIGHT - max(13, *(lines.height for lines in statuses)) - _NAME_AND_BAR - 3
    parts: list[Placed] = []
    for index, (enemy, intent, lines) in enumerate(zip(enemies, intents, statuses, strict=True)):
        x = INNER_WIDTH / 2 + (index - (len(enemies) - 1) / 2) * (width + GAP)
        size = (feet - top) // _ART_STEP * _ART_STEP
        parts.append(emblem_of("enemy", enemy.enemy).art(size).centred(x, (top + feet) / 2))
        if enemy.targeted and len(enemies) > 1:
            parts += _reticle(scribe, x, top + 1, feet - 1, min(width - 8, size + 30))
        bar = health_bar(scribe, enemy.hp, enemy.max_hp, min(width - 8, 170), enemy.block)
        parts += [
            intent.centred(x, intent.height / 2),
            _nameplate(scribe, enemy, ENEMY_LETTERS[index] if len(enemies) > 1 else "", width).centred(
                x, feet + 9
            ),
            bar.centred(x, feet + 27),
            lines.centred(x, feet + _NAME_AND_BAR + 4 + lines.height / 2),
        ]
    return Group(INNER_WIDTH, STAGE_HEIGHT, tuple(parts))


def _traits(words: Words, book: Book, enemy: EnemyView) -> list[Figure]:
    """A passive is only flagged: its sentence is too long for a picture."""
    passive = Figure(symbols.LASTING, word=words("abyss.picture.passive"))
    flags = [passive] if book.catalogue.enemies[enemy.enemy].triggers else []
    return [*status_figures(words, enemy.statuses), *flags]


def _intent(scribe: Scribe, book: Book, enemy: EnemyView, room: float) -> Group:
    figures = final_figures(scribe.words, book, enemy.intent)
    content: Sprite = (
        figure_lines(scribe, figures, room - 12, most=2, size=19)
        if figures
        else scribe.label(scribe.words("abyss.picture.waits"), 12, MIST)
    )
    fill, edge = ("#3a1418", _THREAT) if enemy.intent.hits else (SLATE, RIM)
    return overlaid(Plate(content.width + 12, max(24, content.height + 6), fill, DEEP, edge, 6), content)


def _nameplate(scribe: Scribe, enemy: EnemyView, letter: str, room: float) -> Group:
    parts: list[Sprite] = []
    if letter:
        fill = GOLD if enemy.targeted else MIST
        parts.append(tag(scribe.number(letter, 12, INK), fill, INK, height=14, padding=3.5))
    room -= sum(part.width + 3 for part in parts)
    called = name(scribe.words, "enemy", enemy.enemy)
    grand = enemy.boss and not letter
    face, size = (Face.TITLE, 15) if grand else (Face.BODY, 14)
    parts.append(
        scribe.label(called, size, GOLD if enemy.boss else TEXT, room=room, face=face, outlined=True)
    )
    return row(parts, gap=3)


def _reticle(scribe: Scribe, x: float, top: float, bottom: float, width: float) -> Iterator[Placed]:
    left, right, arm = x - width / 2, x + width / 2, 12
    corners = ((left, top), (right - arm, top), (right - arm, bottom - arm), (left, bottom - arm))
    for quarter, corner in enumerate(corners):
        bracket = Layer(path="M0 0 L100 0 L100 22 L22 22 L22 100 L0 100", turn=90 * quarter)
        yield Emblem((bracket,), GOLD).icon(arm).at(*corner)
    word = scribe.label(scribe.words("abyss.picture.target"), 11, INK, face=Face.BOLD)
    label = tag(word, GOLD, INK, padding=5)
    yield label.centred(x, bottom - 6)
