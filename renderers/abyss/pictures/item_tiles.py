"""Cards, relics and services as tiles, with their rules in full."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from renderers.abyss.names import card_name, name
from renderers.abyss.pictures.card_tiles import costs, face, name_colour
from renderers.abyss.pictures.emblems import card_emblem, emblem_of, emblems, kind_emblem
from renderers.abyss.pictures.panels import GAP, MIST, share_of_width
from renderers.abyss.rules_text import card_text, cost_text, relic_text
from renderers.i18n import Words
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.colour import GOLD, TEXT, Colour
from renderers.kit.drawing.emblems import Emblem
from renderers.kit.drawing.sprite import Group, Sprite, column, faded, row
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.catalogue.schema import Card
from thunderstone.engine.abyss.enums import CardId, Rarity, RelicId

_RELIC = "#d9b45c"
_SERVICE = "#5cb8a8"
_RARITIES = {Rarity.COMMON: (1, MIST), Rarity.UNCOMMON: (2, "#8fd8ff"), Rarity.RARE: (3, GOLD)}
_WIDEST = 184


class Item(NamedTuple):
    """A card, relic or service: what its tile shows, and what alt text says of it."""

    emblem: Emblem
    tint: Colour
    title: str
    text: str
    kind: str = ""
    rarity: Rarity | None = None
    card: Card | None = None
    cost: str = ""
    title_colour: Colour = TEXT
    price: int = 0
    unavailable: bool = False


def card_item(words: Words, book: Book, card_id: CardId) -> Item:
    card = book.cards[card_id]
    return Item(
        card_emblem(book, card_id),
        kind_emblem(card.kind).colour,
        card_name(words, card_id),
        card_text(words, book, card_id),
        name(words, "kind", card.kind),
        None if card.rarity is Rarity.CURSE else card.rarity,
        card,
        cost_text(book, card_id),
        name_colour(card_id),
    )


def relic_item(words: Words, book: Book, relic: RelicId) -> Item:
    title, text = name(words, "relic", relic), relic_text(words, book, relic)
    rarity = book.catalogue.relics[relic].rarity
    return Item(emblem_of("relic", relic), _RELIC, title, text, words("abyss.picture.relic"), rarity)


def service_item(words: Words, service: str, heals: int, to_full: bool) -> Item:
    key = "full_sleep" if service == "sleep" and to_full else service
    title, text = (words(f"abyss.picture.service.{key}.{part}", count=heals) for part in ("title", "text"))
    return Item(emblems()[f"service.{service}"], _SERVICE, title, text)


def tile_rows(
    typesetter: Typesetter, items: Sequence[Item], columns: int, art_height: float
) -> Iterator[Group]:
    """Lay tiles in even rows of at most `columns`, each as tall as its longest text."""
    if not items:
        return
    columns = ceil(len(items) / ceil(len(items) / columns))
    for first in range(0, len(items), columns):
        row_items = items[first : first + columns]
        width = min(share_of_width(len(row_items)), _WIDEST)
        size = 13 if width > 150 else 12 if width > 100 else 11
        texts = [typesetter.paragraph(each.text, size, TEXT, width - 10) for each in row_items]
        titles = [typesetter.wrapped(each.title, 15, each.title_colour, width - 6) for each in row_items]
        heights = (
            art_height,
            max(20, *(each.height + 4 for each in titles)),
            max(each.height for each in texts),
        )
        tiles = (
            _tile(typesetter, *each, width, heights) for each in zip(row_items, titles, texts, strict=True)
        )
        yield row(tiles, GAP)


def _tile(
    typesetter: Typesetter,
    item: Item,
    title: Sprite,
    text: Sprite,
    width: float,
    heights: tuple[float, float, float],
) -> Group:
    art_height, band, text_height = heights
    body = column([kind_line(typesetter, item, width - 8), text], gap=4) if item.kind else text
    height = art_height + band + text_height + (27 if item.kind else 11)
    back = face(item.emblem, item.tint, (width, height), art_height, band)
    parts = [
        (faded(back, 0.5, 0.3) if item.unavailable else back).at(0, 0),
        *(costs(typesetter, item.card, item.cost, art_height) if item.card else ()),
        title.centred(width / 2, art_height + band / 2),
        body.at((width - body.width) / 2, art_height + band + 4),
    ]
    if item.unavailable:
        parts.append(common_icons.LOCK.icon(20, TEXT).centred(width / 2, art_height / 2))
    return Group(width, height, tuple(parts))


def kind_line(typesetter: Typesetter, item: Item, room: float) -> Group:
    """Its kind, and a pip for each step of rarity, which is also named if there is room."""
    pips, colour = _RARITIES[item.rarity] if item.rarity else (0, MIST)
    marks = row([common_icons.PIP.icon(7, colour)] * pips, gap=0.5)
    full = kind_text(typesetter.words, item)
    label = typesetter.label(full if typesetter.fits(full, room - marks.width - 3) else item.kind, 11, colour)
    return row([marks, label] if pips else [label], gap=3)


def kind_text(words: Words, item: Item) -> str:
    if not item.rarity:
        return item.kind
    return words("abyss.fact.kind", rarity=name(words, "rarity", item.rarity), kind=item.kind)
