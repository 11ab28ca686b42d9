"""Small pieces that say as much as their room allows."""

from collections.abc import Iterable, Mapping
from itertools import product

from renderers.classic.pictures import icons
from renderers.classic.pictures.facts import Gist, Trait
from renderers.kit.drawing.backings import tag
from renderers.kit.drawing.colour import MUTED, lighter
from renderers.kit.drawing.sprite import Group, Sprite, row
from renderers.kit.lettering.labels import SMALLEST, Typesetter

NOTHING = Group(0, 0, ())


def fullest(room: float, drafts: Iterable[Sprite]) -> Sprite:
    """The first of the drafts that fits, or else nothing."""
    return next((draft for draft in drafts if draft.width <= room), NOTHING)


def stats_in_words(typesetter: Typesetter, stats: Mapping[str, object], size: float) -> Group:
    """Each stat's icon, name and amount, so that the icons are learnt where there is room."""

    def stat_label(stat: str, amount: object) -> Group:
        icon, name = icons.STATS[stat], typesetter.words(f"picture.stat.{stat}")
        label = typesetter.label(f"{name} {amount}", size, lighter(icon.colour, 0.45))
        return row([icon.icon(size - 2), label], gap=2)

    return row((stat_label(*each) for each in stats.items()), gap=5)


def stats_in_icons(typesetter: Typesetter, stats: Mapping[str, object], size: float) -> Group:
    return row((icons.figure(typesetter, stat, str(amount), size) for stat, amount in stats.items()), gap=4)


def first_stat_in_words(typesetter: Typesetter, stats: Mapping[str, object], size: float) -> Group:
    """The first stat by name and without its icon, and the others as icons."""
    first, *others = stats
    text = f"{typesetter.words(f'picture.stat.{first}')} {stats[first]}"
    label = typesetter.label(text, size, lighter(icons.STATS[first].colour, 0.45))
    return row([label, *(icons.figure(typesetter, each, str(stats[each]), size) for each in others)], gap=3)


def effect_line(typesetter: Typesetter, gist: Gist, room: float) -> Sprite:
    """What a card does, on one line. A condition matters more than the names of its stats."""
    stats = {stat: f"+{amount}" for stat, amount in gist.stats.items()}

    def drafts() -> Iterable[Sprite]:
        if not stats:
            yield typesetter.label(gist.detail, 12, MUTED)
            yield typesetter.label(gist.note, 12, MUTED, room=room)
            return
        figures = (
            stats_in_words(typesetter, stats, 12),
            first_stat_in_words(typesetter, stats, 12),
            stats_in_icons(typesetter, stats, 13),
        )
        for note in filter(None, (gist.detail, gist.note)):
            yield from (row([each, typesetter.label(note, 11, MUTED)], gap=3) for each in figures)
        yield from figures

    return fullest(room, drafts())


def trait_chips(typesetter: Typesetter, traits: list[Trait], room: float) -> Sprite:
    """Traits in words. Those that do not fit, from the last, shrink to an icon and a number."""

    def chip(trait: Trait, size: int, *, in_words: bool) -> Sprite:
        icon = icons.TRAITS[trait.key]
        if in_words:
            content: Sprite = typesetter.label(trait.text(typesetter.words), size, lighter(icon.colour, 0.5))
        else:
            content = row([icon.icon(11), typesetter.label(str(trait.amount or ""), size)], gap=0.5)
        return tag(content, "#2c1014", "#8a5c48", height=15, padding=2.5 if size > SMALLEST else 1)

    def drafts() -> Iterable[Sprite]:
        for worded, size in product(range(len(traits), -1, -1), (12, SMALLEST)):
            chips = (chip(trait, size, in_words=index < worded) for index, trait in enumerate(traits))
            yield row(chips, gap=2 if size > SMALLEST else 0.5)

    return fullest(room, drafts())
