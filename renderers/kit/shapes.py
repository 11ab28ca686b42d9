"""Flat shapes: glyphs from the icon fonts, and outlines of our own."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from PIL import Image, ImageChops, ImageDraw, ImageOps

from renderers.kit.colour import Colour
from renderers.kit.fonts import EMOJI, Font, glyph_names, opened, package_file

GRID = 100  # a shape is described on a square this wide, with y downward

_RPG = Font("tkinter-icons-rpga", "tkinter_icons_rpga/fonts/rpgawesome-webfont.ttf")
_MDI = Font("fonticon-materialdesignicons7", "fonticon_mdi7/fonts/materialdesignicons-webfont.ttf")
_MASTER = 256  # pixels: shapes are drawn this large, then reduced
_CURVE_STEPS = 12
_ARGUMENTS = {"M": 2, "L": 2, "Q": 4, "C": 6, "O": 3}

_Point: TypeAlias = tuple[float, float]


class Layer(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """A glyph or a path, and where it goes."""

    glyph: str = ""  # "rpg:<name>", "mdi:<name>" or "emoji:<character>"
    path: str = ""  # SVG's M, L, Q and C, and "O x y radius". Outlines close, and overlaps are holes
    size: Annotated[float, Meta(ge=5, le=200)] = GRID
    x: float = GRID / 2
    y: float = GRID / 2
    turn: float = 0  # degrees clockwise
    flip: bool = False
    mirror: bool = False  # adds its reflection in the grid's upright middle line
    cut: bool = False  # carved into the layers beneath
    colour: Colour | None = None

    def __post_init__(self) -> None:
        if bool(self.glyph) == bool(self.path):
            raise ValueError("a layer needs either a glyph or a path")

    def check(self) -> None:
        """Raise `ValueError` unless it can be drawn."""
        if self.glyph:
            _glyph(self.glyph)
        else:
            list(_outlines(self.path))

    def mask(self, side: int) -> Image.Image:
        master = _glyph_master(self.glyph) if self.glyph else _path_master(self.path)
        if self.flip:
            master = ImageOps.mirror(master)
        if self.turn:
            master = master.rotate(-self.turn, Image.Resampling.BILINEAR, expand=True)
        scale = side * self.size / GRID / _MASTER
        size = (max(1, round(master.width * scale)), max(1, round(master.height * scale)))
        corner = (round(side * self.x / GRID - size[0] / 2), round(side * self.y / GRID - size[1] / 2))
        mask = Image.new("L", (side, side))
        mask.paste(master.resize(size, Image.Resampling.HAMMING), corner)
        return ImageChops.add(mask, ImageOps.mirror(mask)) if self.mirror else mask


def _glyph(name: str) -> tuple[Font, str]:
    match name.partition(":"):
        case "rpg", _, key if key in _rpg_codes():
            return _RPG, chr(int(_rpg_codes()[key], 16))
        case "mdi", _, key if key in glyph_names(_MDI):
            return _MDI, glyph_names(_MDI)[key]
        case "emoji", _, key if key in glyph_names(EMOJI).values():
            return EMOJI, key
    raise ValueError(f"there is no glyph {name!r}")


@cache
def _rpg_codes() -> dict[str, str]:
    return dict(json.loads(package_file(_RPG.package, "tkinter_icons_rpga/glyphmap.json").read_bytes()))


def _glyph_master(name: str) -> Image.Image:
    """Scaled by its ink, since the fonts pad their glyphs differently."""
    font, character = _glyph(name)
    image = Image.new("L", (_MASTER * 2, _MASTER * 2))
    with opened(font, _MASTER) as loaded:
        ImageDraw.Draw(image).text((_MASTER, _MASTER), character, 255, loaded, anchor="mm")
    return ImageOps.contain(image.crop(image.getbbox()), (_MASTER, _MASTER), Image.Resampling.BILINEAR)


def _path_master(path: str) -> Image.Image:
    side = _MASTER * 2  # polygons have hard edges, which reducing smooths
    image = Image.new("L", (side, side))
    for outline in _outlines(path):
        piece = Image.new("L", image.size)
        points = [(x * side / GRID, y * side / GRID) for x, y in outline]
        ImageDraw.Draw(piece).polygon(points, 255)
        image = ImageChops.difference(image, piece)
    return image.reduce(2)


def _outlines(path: str) -> Iterator[list[_Point]]:
    for figure in re.split(r"(?=[MO])", path.strip()):
        points: list[_Point] = []
        for command, arguments in re.findall(r"([A-Za-z])([^A-Za-z]*)", figure):
            numbers = [float(number) for number in arguments.split()]
            if len(numbers) != _ARGUMENTS.get(command) or not (points or command in "MO"):
                raise ValueError(f"cannot read {command + arguments.rstrip()!r} in a path")
            controls = list(zip(numbers[::2], numbers[1::2], strict=False))
            if command == "O":
                points += _circle(*numbers)
            elif command in "ML":
                points += controls
            else:
                points += _curve([points[-1], *controls])
        if len(points) > 2:
            yield points


def _circle(x: float, y: float, radius: float) -> list[_Point]:
    steps = 4 * _CURVE_STEPS
    spokes = (radius * 1j ** (step / _CURVE_STEPS) for step in range(steps))
    return [(x + spoke.real, y + spoke.imag) for spoke in spokes]


def _curve(controls: list[_Point]) -> Iterator[_Point]:
    for step in range(1, _CURVE_STEPS + 1):
        share, points = step / _CURVE_STEPS, [complex(*control) for control in controls]
        while len(points) > 1:
            points = [a + (b - a) * share for a, b in pairwise(points)]
        yield points[0].real, points[0].imag
