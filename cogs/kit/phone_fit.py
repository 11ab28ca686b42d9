"""Estimates how much of a phone's screen a message takes, so that small print can give way to the decision.

The sizes are those of the browser demo at 390 px, in which the tests of heights check the result.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from cogs.kit.screen import Button, Menu, Row, Screen
from renderers.kit.drawing.canvas import WIDTH as PICTURE_POINTS

CHAT_HEIGHT = 650
CHAT_WIDTH = 302  # beside the avatar
BUTTON_GAP = 8
LABEL_LENGTH = 34  # about as many letters as a phone shows of a button
_AROUND_A_MESSAGE = 86  # the author's line, the command used, and the note that it is private
_BELOW_A_PICTURE = 8
BUTTON_ROW, _WRAPPED_ROW, MENU = 38, 40, 46
_BUTTON_PADDING, _BUTTON_FONT = 24, 14.3
# A line's Markdown prefix, with its font size and height.
_LINE_STYLES: tuple[tuple[str, float, float], ...] = (
    ("-# ", 14, 19.25),
    ("### ", 17, 32),
    ("## ", 21, 26),
    ("", 16, 22),
)
# The widths of Noto Sans's letters, in ems, apart from those near 0.61.
_EMS = {
    0.27: " .,:;·’!ijlJ()",
    0.37: "Ifrt-/“”",
    0.5: "?cksvxyzFL",
    0.57: "aeESTYZ0123456789+−×",
    0.68: "ABCR✓",
    0.77: "DGHNOQUw…",
    0.93: "mMW%",
    1.0: "—→",
}
_MARKS = re.compile(r"[*~`\ufe0f]")
# A line may break between Chinese characters, but not before a closing mark or after an opening one.
_WORD = re.compile(r"[「（]*(?:[^\s\u2e80-\uffef]+|.)[，。；：、）」！…]*\s*")


def text_width(text: str, font_size: float) -> float:
    return sum(map(_ems, text)) * font_size


@lru_cache(maxsize=4096)
def _ems(character: str) -> float:
    if character == "\ufe0f":
        return 0
    if unicodedata.category(character) == "So" and character != "✓":  # emoji
        return 1.25
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    listed = (ems for ems, characters in _EMS.items() if character in characters)
    return next(listed, 0.61)


@lru_cache(maxsize=2048)
def button_width(label: str) -> float:
    return text_width(label, _BUTTON_FONT) + _BUTTON_PADDING


def text_height(text: str) -> float:
    return sum(map(_line_height, text.splitlines()))


@lru_cache(maxsize=2048)
def _line_height(line: str) -> float:
    prefix, font_size, height = next(style for style in _LINE_STYLES if line.startswith(style[0]))
    font_size = font_size * (1.03 if "**" in line else 1)
    # Chinese fonts differ, so leave a character to spare.
    width = CHAT_WIDTH - (font_size if re.search("[\u2e80-\u9fff]", line) else 0)
    count, used = 1, 0.0
    for word in _WORD.findall(_MARKS.sub("", line.removeprefix(prefix))):
        if used and used + text_width(word.rstrip(), font_size) > width:
            count, used = count + 1, 0
        used += text_width(word, font_size)
    return count * height


def _row_height(buttons: Iterable[Button]) -> float:
    height, used = BUTTON_ROW, 0.0
    for width in (button_width(button.label) for button in buttons):
        if used and used + width > CHAT_WIDTH:
            height, used = height + _WRAPPED_ROW, 0
        used += width + BUTTON_GAP
    return height if used else 0


def room_beside(blocks: Screen, picture_points: float = 0) -> float:
    """The pixels left for more text, in a message with these blocks and a picture of that height."""
    used = picture_points and picture_points * CHAT_WIDTH / PICTURE_POINTS + _BELOW_A_PICTURE
    for block in blocks:
        match block:
            case str():
                used += text_height(block)
            case Row(buttons):
                used += _row_height(buttons)
            case Menu(choices=[_, *_]):
                used += MENU
    return CHAT_HEIGHT - _AROUND_A_MESSAGE - used


def first_that_fits(pixels: float, *drafts: Sequence[str]) -> Sequence[str]:
    """The first of the drafts whose lines are no taller than that, or else nothing."""
    return next((draft for draft in drafts if sum(map(text_height, draft)) <= pixels), ())


class SpareRoom:
    """Hands out what room a screen has left, to the texts that ask first."""

    def __init__(self, pixels: float) -> None:
        self.pixels = pixels
        self.left_out: list[str] = []

    def take(self, texts: Iterable[str]) -> list[str]:
        """Those of the texts that still fit. The others are kept in `left_out`."""
        taken: list[str] = []
        for text in filter(None, texts):
            fits = (height := text_height(text)) <= self.pixels
            self.pixels -= height if fits else 0
            (taken if fits else self.left_out).append(text)
        return taken
