"""A picture is a tree of sprites: plain values, laid out in points, that can paint themselves.

Equal sprites paint equal pixels, so a sprite is its own cache key and nothing is ever invalidated.
"""

import threading
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from cachetools import LRUCache, cached
from msgspec import Struct
from PIL import Image, ImageEnhance

SCALE = 2.4  # pixels in a point: a phone shows a picture about 300 px wide, at three pixels to each
# Bytes of pixels. The gaps that they leave in the heap cost about as much again.
LASTING_CACHE_BYTES = 48_000_000
PASSING_CACHE_BYTES = 20_000_000
_ENTRY_BYTES = 2_000  # an allowance for each key and its bookkeeping


def px(points: float) -> int:
    return round(points * SCALE)


class Raster(NamedTuple):
    """A sprite's pixels, offset to make room for a glow or an outline. Shared, so never changed."""

    image: Image.Image
    left: int = 0
    top: int = 0


class Sprite(Struct, frozen=True, cache_hash=True):
    width: float
    height: float
    # False for a kind that is quick to paint and takes many forms.
    is_lasting: ClassVar[bool] = True

    def paint(self) -> Raster:
        raise NotImplementedError

    def at(self, x: float, y: float) -> "Placed":
        """Place the sprite by its top left corner."""
        return Placed(self, x, y)

    def centred(self, x: float, y: float) -> "Placed":
        return Placed(self, x - self.width / 2, y - self.height / 2)

    def starting(self, x: float, y: float) -> "Placed":
        """Place the sprite by the middle of its left edge."""
        return Placed(self, x, y - self.height / 2)

    def ending(self, x: float, y: float) -> "Placed":
        """Place the sprite by the middle of its right edge."""
        return Placed(self, x - self.width, y - self.height / 2)


class Placed(NamedTuple):
    sprite: Sprite
    x: float
    y: float


def _bytes_of(raster: Raster) -> int:
    return raster.image.width * raster.image.height * 4 + _ENTRY_BYTES


# Apart, so that the many sprites that are soon out of date cannot push out those that every game needs.
_LASTING: LRUCache[object, Raster] = LRUCache(LASTING_CACHE_BYTES, getsizeof=_bytes_of)
_PASSING: LRUCache[object, Raster] = LRUCache(PASSING_CACHE_BYTES, getsizeof=_bytes_of)
RASTERS = (_LASTING, _PASSING)


def _painted(sprite: Sprite) -> Raster:
    image, left, top = raster = sprite.paint()
    if image.mode != "RGBA":
        return raster
    ink = image.getbbox() or (0, 0, 1, 1)
    return Raster(image.crop(ink).convert("RGBa"), left + ink[0], top + ink[1])


_lasting_raster = cached(_LASTING, lock=threading.Lock())(_painted)
_passing_raster = cached(_PASSING, lock=threading.Lock())(_painted)


def raster_of(sprite: Sprite) -> Raster:
    """A sprite's pixels. Any alpha is premultiplied ("RGBa"), which pastes three times as fast."""
    return _lasting_raster(sprite) if sprite.is_lasting else _passing_raster(sprite)


def positioned(part: Placed) -> Raster:
    """A part's pixels, with their offset from the corner of whatever holds it."""
    image, left, top = raster_of(part.sprite)
    return Raster(image, left + px(part.x), top + px(part.y))


class Group(Sprite, frozen=True):
    """A sprite made of other sprites, painted from back to front and cached as one."""

    parts: tuple[Placed, ...]
    is_lasting = False

    def unpacked(self, x: float, y: float) -> list[Placed]:
        """Place the parts one by one, so that each is cached alone. For a group that seldom recurs."""
        return [sprite.at(x + dx, y + dy) for sprite, dx, dy in self.parts]

    def paint(self) -> Raster:
        layers = [positioned(part) for part in self.parts]
        left = min((layer.left for layer in layers), default=0)
        top = min((layer.top for layer in layers), default=0)
        right = max((layer.left + layer.image.width for layer in layers), default=1)
        bottom = max((layer.top + layer.image.height for layer in layers), default=1)
        image = Image.new("RGBa", (right - left, bottom - top))
        for layer in layers:
            image.paste(layer.image, (layer.left - left, layer.top - top), layer.image)
        return Raster(image, left, top)


class Faded(Sprite, frozen=True):
    original: Sprite
    brightness: float
    saturation: float

    def paint(self) -> Raster:
        image, left, top = raster_of(self.original)
        image = ImageEnhance.Color(image.convert("RGBA")).enhance(self.saturation)
        return Raster(ImageEnhance.Brightness(image).enhance(self.brightness), left, top)


def faded(sprite: Sprite, brightness: float, saturation: float) -> Sprite:
    return Faded(sprite.width, sprite.height, sprite, brightness, saturation)


def row(sprites: Iterable[Sprite], gap: float) -> Group:
    """Lay sprites side by side, with their middles level."""
    members = list(sprites)
    height = max((sprite.height for sprite in members), default=0)
    parts, x = [], 0.0
    for sprite in members:
        parts.append(sprite.starting(x, height / 2))
        x += sprite.width + gap
    return Group(max(0, x - gap), height, tuple(parts))


def column(sprites: Iterable[Sprite], gap: float, *, flush: bool = False) -> Group:
    """Lay sprites one under another, centred or else flush left."""
    members = list(sprites)
    width = max((sprite.width for sprite in members), default=0)
    parts, y = [], 0.0
    for sprite in members:
        parts.append(sprite.at(0 if flush else (width - sprite.width) / 2, y))
        y += sprite.height + gap
    return Group(width, max(0, y - gap), tuple(parts))


def flow(sprites: Iterable[Sprite], room: float, gap: float) -> list[Group]:
    """Lay sprites in as many rows as it takes to keep each within `room`."""
    lines: list[list[Sprite]] = []
    for sprite in sprites:
        if not lines or sum(each.width + gap for each in lines[-1]) + sprite.width > room:
            lines.append([])
        lines[-1].append(sprite)
    return [row(line, gap) for line in lines]


def overlaid(back: Sprite, front: Sprite, drop: float = 0) -> Group:
    """Centre `front` on `back`, lowered by `drop` points."""
    middle = front.centred(back.width / 2, back.height / 2 + drop)
    return Group(back.width, back.height, (back.at(0, 0), middle))
