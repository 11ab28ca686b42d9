"""A whole picture: sprites on a stone wall, saved as WebP."""

import io
import random
import threading
from collections.abc import Iterable

from cachetools import LRUCache, cached
from msgspec import Struct
from PIL import Image, ImageChops, ImageDraw

from renderers.kit.colour import GOLD, INK, PANEL, Colour, darker
from renderers.kit.fonts import Face
from renderers.kit.plates import Plate
from renderers.kit.sprite import Group, Placed, Raster, Sprite, positioned, px, raster_of
from renderers.kit.text import Scribe
from renderers.kit.texture import gradient, spotlight

WIDTH = 380  # points: a phone
MARGIN = 4
INNER_WIDTH = WIDTH - 2 * MARGIN
HEADER_HEIGHT = 26
CACHE_BYTES = 6_000_000
FILE_BYTES = 150_000

_BRICK = (30, 13)


class Wall(Sprite, frozen=True):
    """Dark at the top, and lit by a fire at the height `hearth`."""

    fire: Colour
    hearth: float

    def paint(self) -> Raster:
        size = (px(self.width), px(self.height))
        image = gradient(size, "#16121f", PANEL)
        glow = spotlight(size, (size[0] // 2, px(self.hearth)), (size[0], px(150)))
        image.paste(self.fire, mask=glow)
        return Raster(ImageChops.multiply(image, self._bricks().convert("RGB")))

    def _bricks(self) -> Image.Image:
        chance = random.Random(0)
        shades = Image.new("L", (px(self.width), px(self.height)), 130)
        pen = ImageDraw.Draw(shades)
        long, tall = map(px, _BRICK)
        for course, y in enumerate(range(0, shades.height, tall)):
            for x in range(-(course % 2) * long // 2, shades.width, long):
                pen.rectangle((x, y, x + long - 4, y + tall - 4), chance.randrange(200, 256))
        return shades


class Scene(Struct, frozen=True, cache_hash=True):
    wall: Wall
    parts: tuple[Placed, ...]


def scene(height: float, parts: Iterable[Placed], fire: Colour, hearth: float) -> Scene:
    return Scene(Wall(WIDTH, height, fire, hearth), tuple(parts))


def header(scribe: Scribe, title: str, facts: Sprite) -> Group:
    """A title bar, with `facts` at its right end."""
    middle = HEADER_HEIGHT / 2
    name = scribe.label(title, 17, GOLD, room=WIDTH - facts.width - 24, face=Face.TITLE)
    parts = (
        Plate(WIDTH, HEADER_HEIGHT, PANEL, INK, corner=0).at(0, 0),
        Plate(WIDTH, 1, GOLD, darker(GOLD, 0.5), corner=0).at(0, HEADER_HEIGHT - 1),
        name.starting(8, middle),
        facts.ending(WIDTH - 8, middle),
    )
    return Group(WIDTH, HEADER_HEIGHT, parts)


def composed(picture: Scene) -> Image.Image:
    image = raster_of(picture.wall).image.copy()
    for layer, left, top in map(positioned, picture.parts):
        image.paste(layer, (left, top), layer)
    return image


# Encoding is most of the cost, and many taps and viewers leave a picture as it was.
FILES: LRUCache[object, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)


@cached(FILES, lock=threading.Lock())
def webp(picture: Scene) -> bytes:
    image = composed(picture)
    # The quickest method saves a third of the time. Only the busiest pictures need the tighter one.
    quick = _encoded(image, method=0)
    return quick if len(quick) <= FILE_BYTES else _encoded(image, method=2)


def _encoded(image: Image.Image, method: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=50, method=method)
    return file.getvalue()
