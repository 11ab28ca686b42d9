"""The shop, as a price list in the order of its menu. What cannot be bought is dimmed."""

from collections.abc import Sequence

from renderers.abyss.pictures.item_tiles import Item, kind_line
from renderers.abyss.pictures.panels import (
    GAP,
    MIST,
    TITLE_HEIGHT,
    amount,
    cost_orb,
    heading,
    panel,
    share_of_width,
)
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.canvas import INNER_WIDTH
from renderers.kit.drawing.colour import GOLD, TEXT, darker
from renderers.kit.drawing.sprite import Group, Sprite, column, faded, overlaid, row
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss.view.types import View

_ROW_HEIGHT = 40
_NAME_X, _TEXT_X, _PRICE_X = 46, 152, INNER_WIDTH - 42


def shop_bands(
    typesetter: Typesetter, view: View, offers: Sequence[Item], services: Sequence[Item]
) -> list[Group]:
    width = share_of_width(len(services))
    return [
        _title(typesetter, view),
        *(_offer(typesetter, each) for each in offers),
        row((_service(typesetter, each, width) for each in services), GAP),
    ]


def _title(typesetter: Typesetter, view: View) -> Group:
    hp = amount(typesetter, common_icons.HEART, f"{view.hp}/{view.max_hp}", 15)
    facts = row([hp, amount(typesetter, common_icons.COIN, view.gold, 18, GOLD)], gap=12)
    title = heading(
        typesetter, typesetter.words("abyss.picture.title.shop"), 17, INNER_WIDTH - facts.width - 18
    )
    middle = TITLE_HEIGHT / 2
    return Group(
        INNER_WIDTH, TITLE_HEIGHT, (title.starting(4, middle), facts.ending(INNER_WIDTH - 4, middle))
    )


def _offer(typesetter: Typesetter, item: Item) -> Group:
    name_room, text_room = _TEXT_X - _NAME_X - 4, _PRICE_X - _TEXT_X - 4
    title = typesetter.label(item.title, 14, MIST if item.unavailable else item.title_colour, room=name_room)
    name = column([title, kind_line(typesetter, item, name_room)], gap=3, flush=True)
    text = typesetter.paragraph(item.text, 12, MIST if item.unavailable else TEXT, text_room, flush=True)
    height = max(_ROW_HEIGHT, text.height + 4)
    parts = [
        _dimmed(item, panel(INNER_WIDTH, height, darker(item.tint, 0.1))).at(0, 0),
        _dimmed(item, item.emblem.art(32)).centred(25, height / 2),
        *([cost_orb(typesetter, item.cost, 16).at(1, 1)] if item.cost else []),
        name.starting(_NAME_X, height / 2),
        text.starting(_TEXT_X, height / 2),
        _price(typesetter, item).ending(INNER_WIDTH - 4, height / 2),
    ]
    return Group(INNER_WIDTH, height, tuple(parts))


def _service(typesetter: Typesetter, item: Item, width: float) -> Group:
    title = typesetter.label(item.title, 13, MIST if item.unavailable else TEXT, room=width - 48)
    parts = [title, *([_price(typesetter, item)] if item.price else [])]
    return overlaid(_dimmed(item, panel(width, 26, darker(item.tint, 0.1))), row(parts, gap=4))


def _price(typesetter: Typesetter, item: Item) -> Group:
    if item.unavailable:
        return amount(typesetter, common_icons.LOCK, item.price, 13, MIST)
    return amount(typesetter, common_icons.COIN, item.price, 13, GOLD)


def _dimmed(item: Item, sprite: Sprite) -> Sprite:
    return faded(sprite, 0.5, 0.3) if item.unavailable else sprite
