"""The enemies, side by side, each under what it is about to do."""

from collections.abc import Iterator

from renderers.abyss.log_text import hp_lost_by
from renderers.abyss.names import enemy_letter, name, term
from renderers.abyss.pictures import icons
from renderers.abyss.pictures.background import DEEP
from renderers.abyss.pictures.emblems import emblem_of
from renderers.abyss.pictures.figures import Figure, figure_lines, figures_of, final_figures, status_figures
from renderers.abyss.pictures.panels import GAP, MIST, RIM, SLATE, health_bar, share_of_width
from renderers.i18n import Words
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.backings import Backing, tag
from renderers.kit.drawing.canvas import INNER_WIDTH
from renderers.kit.drawing.colour import GOLD, INK, TEXT
from renderers.kit.drawing.emblems import Emblem
from renderers.kit.drawing.shapes import Layer
from renderers.kit.drawing.sprite import Group, Placed, Sprite, overlaid, row
from renderers.kit.lettering.fonts import Face
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss import limits
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.catalogue.effects import Apply
from thunderstone.engine.abyss.enums import Status, Target
from thunderstone.engine.abyss.view.types import EnemyView, FightView

_ART_STEP = 8  # few sizes, so that the art is usually cached
_SMALLEST_ART = 16
_NAME_AND_BAR = 35
_WIDEST = 340
_THREAT = "#ff8c70"


def enemy_row(typesetter: Typesetter, book: Book, fight: FightView, height: float) -> Group:
    """Lay the enemies out in `height`. Their art gives way to long intents and many statuses."""
    enemies, several = fight.enemies, len(fight.enemies) > 1
    width = min(share_of_width(len(enemies)), _WIDEST)
    intents = [_intent(typesetter, book, fight, enemy, width) for enemy in enemies]
    statuses = [
        figure_lines(typesetter, _traits(typesetter.words, book, fight, each), width - 4, 2)
        for each in enemies
    ]
    top = max(intent.height for intent in intents) + 3
    feet = height - max(13, *(lines.height for lines in statuses)) - _NAME_AND_BAR - 3
    size = max(_SMALLEST_ART, (feet - top) // _ART_STEP * _ART_STEP)
    parts: list[Placed] = []
    for index, (enemy, intent, lines) in enumerate(zip(enemies, intents, statuses, strict=True)):
        x = INNER_WIDTH / 2 + (index - (len(enemies) - 1) / 2) * (width + GAP)
        parts.append(emblem_of("enemy", enemy.enemy).art(size).centred(x, (top + feet) / 2))
        if enemy.targeted and several:
            parts += _target_marks(typesetter, x, top + 1, feet - 1, min(width - 8, size + 40))
        bar = health_bar(typesetter, enemy.hp, enemy.max_hp, min(width - 8, 170), enemy.block)
        letter = enemy_letter(enemy.number) if several else ""
        parts += [
            intent.centred(x, intent.height / 2),
            _nameplate(typesetter, enemy, letter, width).centred(x, feet + 9),
            bar.centred(x, feet + 27),
            lines.centred(x, feet + _NAME_AND_BAR + 4 + lines.height / 2),
        ]
    return Group(INNER_WIDTH, height, tuple(parts))


def _traits(words: Words, book: Book, fight: FightView, enemy: EnemyView) -> list[Figure]:
    """What End turn would do to it, and its statuses. A passive's sentence is too long, so it is flagged."""
    falls = []
    if not enemy.acts:
        dies = fight.end_turn is not None and enemy.number in fight.end_turn.kills
        emblem, key = (common_icons.SKULL, "dies_first") if dies else (icons.ONCE, "never_acts")
        falls.append(Figure(emblem, word=words(f"abyss.picture.{key}")))
    elif fight.end_turn:
        lost, sources = hp_lost_by(words, book, fight.end_turn.wounds, enemy.number)
        if lost:
            note = words("abyss.picture.aside", text=sources)
            falls.append(Figure(icons.ONCE, str(lost), words("abyss.picture.will_take"), note=note))
    if enemy.boss and len(fight.enemies) > 1 and enemy.acts:
        falls.append(Figure(common_icons.SKULL, word=words("abyss.picture.kill_to_win")))
    passive = Figure(icons.LASTING, word=words("abyss.picture.passive"))
    passives = [passive] if book.catalogue.enemies[enemy.enemy].triggers else []
    return [*falls, *status_figures(words, enemy.statuses), *passives]


def _intent_figures(words: Words, book: Book, fight: FightView, enemy: EnemyView) -> list[Figure]:
    """Its move, with each status marked as the hero's or its own."""
    reaches = {
        figure: effect.to
        for effect in enemy.intent.effects
        if isinstance(effect, Apply)
        for figure in figures_of(words, book, [effect])
    }
    figures = [
        figure._replace(reach=reaches.get(figure, figure.reach))
        for figure in final_figures(words, book, enemy.intent)
    ]
    block = term(words, "block")
    figures = [
        each._replace(word=block, reach=Target.SELF) if each.emblem == icons.BLOCK else each
        for each in figures
    ]
    if len(fight.enemies) == 1:  # or there is no room
        note = words("abyss.picture.aside", text=words("abyss.fight.this_fight"))
        figures = [each._replace(note=note) if each.emblem == icons.CURSE else each for each in figures]
    counted = _counted_statuses(fight, enemy)
    if enemy.intent.hits and counted and len(fight.enemies) < limits.ENEMIES:
        note = words("abyss.picture.counted", count=len(counted), status=term(words, counted[0]))
        figures[0] = figures[0]._replace(note=note)
    return figures


def _counted_statuses(fight: FightView, enemy: EnemyView) -> list[Status]:
    """Those that change this enemy's hits, with any that an enemy to its left gives the hero first."""
    given = (
        effect.status
        for earlier in fight.enemies[: fight.enemies.index(enemy)]
        for effect in earlier.intent.effects
        if earlier.acts and isinstance(effect, Apply) and effect.to is Target.TARGET
    )
    on_hero = {*dict(fight.statuses), *given}
    return [
        *(status for status in (Status.ARMOR, Status.VULNERABLE) if status in on_hero),
        *(status for status, _ in enemy.statuses if status in (Status.STRENGTH, Status.WEAK)),
    ]


def _intent(typesetter: Typesetter, book: Book, fight: FightView, enemy: EnemyView, room: float) -> Group:
    figures = _intent_figures(typesetter.words, book, fight, enemy)
    content: Sprite = (
        figure_lines(typesetter, figures, room - 12, most=2, size=19)
        if figures
        else typesetter.label(typesetter.words("abyss.picture.waits"), 12, MIST)
    )
    caption = typesetter.label(typesetter.words("abyss.picture.next_move"), 11, MIST)
    if len(fight.enemies) < limits.ENEMIES and figures and caption.width + content.width + 17 <= room:
        content = row([caption, content], gap=5)
    fill, edge = ("#3a1418", _THREAT) if enemy.intent.hits and enemy.acts else (SLATE, RIM)
    return overlaid(Backing(content.width + 12, max(24, content.height + 6), fill, DEEP, edge, 6), content)


def _nameplate(typesetter: Typesetter, enemy: EnemyView, letter: str, room: float) -> Group:
    parts: list[Sprite] = []
    if letter:
        fill = GOLD if enemy.targeted else MIST
        parts.append(tag(typesetter.number(letter, 12, INK), fill, INK, height=14, padding=3.5))
    room -= sum(part.width + 3 for part in parts)
    called = name(typesetter.words, "enemy", enemy.enemy)
    grand = enemy.boss and not letter
    face, size = (Face.TITLE, 15) if grand else (Face.BODY, 14)
    parts.append(
        typesetter.label(called, size, GOLD if enemy.boss else TEXT, room=room, face=face, outlined=True)
    )
    return row(parts, gap=3)


def _target_marks(
    typesetter: Typesetter, x: float, top: float, bottom: float, width: float
) -> Iterator[Placed]:
    left, right, arm = x - width / 2, x + width / 2, 12
    corners = ((left, top), (right - arm, top), (right - arm, bottom - arm), (left, bottom - arm))
    for quarter, corner in enumerate(corners):
        bracket = Layer(path="M0 0 L100 0 L100 22 L22 22 L22 100 L0 100", turn=90 * quarter)
        yield Emblem((bracket,), GOLD).icon(arm).at(*corner)
    if bottom - top < _SMALLEST_ART:
        return
    word = typesetter.label(typesetter.words("abyss.picture.target"), 11, INK, face=Face.BOLD)
    label = tag(word, GOLD, INK, padding=5)
    yield label.centred(x, bottom - 6)
