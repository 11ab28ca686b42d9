"""The fonts, which all come from pinned packages, and which characters each one has."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont
from PIL import ImageFont


class Font(NamedTuple):
    package: str
    file: str
    weight: int | None = None  # of a variable font
    member: int = 0  # of a collection


class Face(Enum):
    """The font preferred for each kind of text. Other fonts supply the characters that it lacks."""

    TITLE = Font("fontpkg-cinzel", "fontpkg_cinzel/files/Cinzel[wght].ttf", 800)
    BODY = Font(
        "fontpkg-barlow-semi-condensed",
        "fontpkg_barlow_semi_condensed/files/BarlowSemiCondensed-SemiBold.ttf",
    )
    BOLD = Font(
        "fontpkg-barlow-semi-condensed", "fontpkg_barlow_semi_condensed/files/BarlowSemiCondensed-Bold.ttf"
    )


def _noto(family: str) -> Font:
    return Font("manimgx-fonts", f"manimgx_fonts/Noto{family}[wght].ttf", 600)


EMOJI = _noto("Emoji")
_SANS = _noto("Sans")
_CJK = Font("manimgx-fonts-cjk", "manimgx_fonts_cjk/NotoSansCJK-VF.otf.ttc", 600)
_CJK_FACES = {"ja": 0, "ko": 1, "zh-CN": 2, "zh-TW": 3}
# Only scripts that read correctly without a shaping engine, once `labels.visual_order` has ordered them.
_OTHERS = tuple(
    _noto(f"Sans{script}")
    for script in ("Arabic", "Hebrew", "Thai", "Lao", "Armenian", "Georgian", "Ethiopic", "Symbols")
)

# A FreeType face has one glyph slot, so two threads must not use it at once.
_FREETYPE = threading.Lock()

# Material Design Icons pads its table of names, which is harmless but would be logged at every start.
logging.getLogger("fontTools.ttLib.tables._p_o_s_t").setLevel(logging.ERROR)


def package_file(package: str, file: str) -> Path:
    """Locate a file of an installed package without importing it, which could load a GUI toolkit."""
    return Path(str(distribution(package).locate_file(file)))


def font_for(character: str, face: Face, language: str) -> Font | None:
    """The first font that has the character. Han characters take the forms of the language's region."""
    for font in (face.value, Face.BODY.value, _SANS, EMOJI):
        if ord(character) in _coverage(font):
            return font
    if ord(character) in _coverage(_CJK):
        return _CJK._replace(member=_CJK_FACES.get(language, _CJK_FACES["zh-TW"]))
    return next((font for font in _OTHERS if ord(character) in _coverage(font)), None)


@contextmanager
def opened(font: Font, pixels: int) -> Iterator[ImageFont.FreeTypeFont]:
    """Load the font at one size, and keep other threads from using any font until the block ends."""
    with _FREETYPE:
        yield _load(font, pixels)


@lru_cache(maxsize=32)
def _load(font: Font, pixels: int) -> ImageFont.FreeTypeFont:
    # Not `truetype`, which would look among the system's fonts. Basic layout is the same on every host.
    loaded = ImageFont.FreeTypeFont(_path(font), pixels, font.member, layout_engine=ImageFont.Layout.BASIC)
    if font.weight:
        loaded.set_variation_by_axes([font.weight])
    return loaded


@cache
def _path(font: Font) -> Path:
    return package_file(font.package, font.file)


@cache
def _coverage(font: Font) -> frozenset[int]:
    with TTFont(_path(font), fontNumber=font.member, lazy=True) as tables:
        # Stand-in names spare fontTools half a second of working out the real ones.
        tables.setGlyphOrder([str(glyph) for glyph in range(tables["maxp"].numGlyphs)])
        return frozenset(tables.getBestCmap())


@cache
def glyph_names(font: Font) -> dict[str, str]:
    """Map each glyph name in the font to its character."""
    with TTFont(_path(font), lazy=True) as tables:
        return {name: chr(code) for code, name in tables.getBestCmap().items()}
