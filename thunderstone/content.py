"""Turns a folder of TOML files into a game's checked catalogue."""

import tomllib
import typing
from pathlib import Path
from typing import Any

import msgspec

from thunderstone.engine.game import ID, ID_RULE, AnyGame, CatalogueError

MAX_FILE_BYTES = 1_000_000


class ContentError(Exception):
    """A data file is wrong. The message names the file, the entry and the field."""


def load_catalogue(game: AnyGame, folder: Path) -> bytes:
    """Read one `<section>.toml` for each field of the game's catalogue, and check them together."""
    sections = {
        field.name: _read_section(folder / f"{field.name}.toml", field.type)
        for field in msgspec.structs.fields(game.catalogue_type)
    }
    catalogue = msgspec.json.encode(game.catalogue_type(**sections))
    try:
        game.rules(catalogue)
    except CatalogueError as error:
        raise _fault(folder / f"{error.section}.toml", error.entry, error.field, error.problem) from None
    return catalogue


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ContentError(f"{path}: is larger than {MAX_FILE_BYTES:,} bytes")
        return tomllib.loads(decode_text(path.read_bytes()))
    except OSError as error:
        raise ContentError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise ContentError(f"{path}: is not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise ContentError(f"{path}: {error}") from None


def decode_text(raw: bytes) -> str:
    """Decode a file as editors save it: UTF-8 with or without a mark, or Windows' UTF-16."""
    return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")


def _read_section(path: Path, shape: Any) -> object:
    table = read_toml(path)
    if typing.get_origin(shape) is not dict:
        return _convert(path, "", table, shape)
    # One entry at a time, because msgspec leaves dictionary keys out of its errors.
    entry_shape = typing.get_args(shape)[1]
    for entry in table:
        if not ID.fullmatch(entry):
            raise _fault(path, entry, "", ID_RULE)
    return {entry: _convert(path, entry, fields, entry_shape) for entry, fields in table.items()}


def _convert(path: Path, entry: str, fields: object, shape: Any) -> object:
    try:
        return msgspec.convert(fields, shape)
    except msgspec.ValidationError as error:
        problem, _, field = str(error).partition(" - at `$")
        raise _fault(path, entry, field.strip(".`"), problem) from None


def _fault(path: Path, entry: str, field: str, problem: str) -> ContentError:
    place = " ".join(filter(None, [entry and f"[{entry}]", field]))
    return ContentError(": ".join(filter(None, [str(path), place, problem])))
