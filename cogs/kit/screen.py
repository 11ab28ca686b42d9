"""A message as plain data: blocks from top to bottom."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from discord import ButtonStyle

from cogs.kit import limits
from cogs.kit.controls import Control
from renderers.kit.picture import Picture


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    control: Control
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    buttons: Sequence[Button]


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    value: str
    description: str = ""
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    control: Control
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1


@dataclass(frozen=True, slots=True)
class PeopleMenu:
    """Picks one of the server's members."""

    placeholder: str
    control: Control


@dataclass(frozen=True, slots=True)
class Attachment:
    filename: str
    body: bytes


Block: TypeAlias = str | Row | Menu | PeopleMenu | Picture | Attachment
# Empty text and menus with nothing in them are left out when it is sent.
Screen: TypeAlias = list[Block]


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def small(text: str) -> str:
    return "-# " + text if text else ""


def with_note(screen: Screen, *note: Block) -> Screen:
    """Insert a note just above the controls: on a phone, the top of a long message is out of sight."""
    controls = next(
        (index for index, block in enumerate(screen) if isinstance(block, Row | Menu | PeopleMenu)),
        len(screen),
    )
    return [*screen[:controls], *note, *screen[controls:]]


def asking(question: str, yes: Button, back: Button) -> Screen:
    """A question with two answers. The way back is last, where a repeated tap on the screen before lands."""
    return [question, Row([yes]), Row([back])]


def has_pictures(screen: Screen) -> bool:
    return any(isinstance(block, Picture) for block in screen)


def without_pictures(screen: Screen, why: str = "") -> Screen:
    """Put each picture's text in its place, and add `why` if there were any."""
    if not has_pictures(screen):
        return screen
    return [*(block.text if isinstance(block, Picture) else block for block in screen), why]


def without_files(screen: Screen, why: str) -> Screen:
    return [*(block for block in without_pictures(screen) if not isinstance(block, Attachment)), why]


def menus(placeholder: str, control: Control, choices: Iterable[Choice]) -> list[Menu]:
    """As many menus as it takes to reach every choice. Each gets its number as its control's `arg`."""
    every = list(choices)
    pages = [every[start : start + limits.OPTIONS] for start in range(0, len(every), limits.OPTIONS)]
    return [
        Menu(
            placeholder if len(pages) == 1 else f"{placeholder} ({number}/{len(pages)})",
            Control(control.game_id, control.verb, str(number), control.version),
            page,
        )
        for number, page in enumerate(pages, start=1)
    ]
