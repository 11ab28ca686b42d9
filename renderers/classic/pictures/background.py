"""The stone wall behind each of Thunderstone's pictures."""

import random
from collections.abc import Iterable, Iterator, Sequence

from PIL import Image, ImageChops, ImageDraw

from renderers.kit.drawing.canvas import MARGIN, WIDTH, Canvas
from renderers.kit.drawing.colour import PANEL, Colour
from renderers.kit.drawing.sprite import Group, Placed, Raster, Sprite, px
from renderers.kit.drawing.texture import gradient, spotlight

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


def on_wall(height: float, parts: Iterable[Placed], fire: Colour, hearth: float) -> Canvas:
    return Canvas(height, Wall(WIDTH, height, fire, hearth), tuple(parts))


def side_by_side(tiles: Sequence[Group], columns: int, gap: float) -> Iterator[Group]:
    """Lay tiles of one size in rows. Their parts stay apart, so that each is cached alone."""
    for first in range(0, len(tiles), columns):
        placed = enumerate(tiles[first : first + columns])
        parts = (part for column, tile in placed for part in tile.unpacked(column * (tile.width + gap), 0))
        yield Group(WIDTH - 2 * MARGIN, tiles[first].height, tuple(parts))


def stacked_height(heights: Sequence[float], gap: float) -> float:
    """That of `stacked` bands, without laying them out."""
    return sum(heights) + gap * (len(heights) - 1) + 2 * MARGIN


def stacked(bands: Sequence[Group], fire: Colour, gap: float = 3) -> Canvas:
    """Make a picture of full-width bands, from the top down."""
    parts, y = [], float(MARGIN)
    for band in bands:
        parts += band.unpacked(MARGIN, y)
        y += band.height + gap
    return on_wall(y - gap + MARGIN, parts, fire, hearth=y)
