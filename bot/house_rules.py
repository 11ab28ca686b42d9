"""Reads the operator's folder of house rules, which is laid out as `data/` is and holds only what differs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
from rapidfuzz import process

from renderers.i18n import DEFAULT_LANGUAGE, LANGUAGES, flatten, one_line
from renderers.kit.drawing.emblems import EMBLEMS_FILE, load_emblems
from thunderstone import paths
from thunderstone.content import ContentError, card_files, load_catalogue, read_toml
from thunderstone.engine.game import AnyGame
from thunderstone.model.house_rules import HouseRules
from thunderstone.tables.store import LoadedGame

MAX_STORED_BYTES = 64_000  # of one game's names and emblems, which each table keeps
MAX_NAME_LENGTH = 24
MAX_SENTENCE_LENGTH = 120
# A file is a copy if it sets most of what the shipped one does, and repeats this many of its values.
REPEATS_IN_A_COPY = 5

_SENTENCES = ("house_rules", "style", "tale")  # the tables of a names file that hold no names
_MARKUP = re.compile(r"[\\*_~`|<>@#\[\]]|://")
_EDITORS_COPY = re.compile(r"^[.#]|(~|\.bak|\.orig|\.swp)$")


def with_house_rules(games: Sequence[LoadedGame], folder: Path) -> list[LoadedGame]:
    """The games as this folder changes them. One that it leaves alone is as it was. Raises `ContentError`."""
    try:
        if not folder.is_dir():
            raise ContentError(f"{folder}: is not a folder, but THUNDERSTONE_HOUSE_RULES names it")
        known = _known_files([each.game for each in games])
        _refuse_copies(folder, known)
        _refuse_stray_files(folder, known)
        return [_changed(each, folder) for each in games]
    except OSError as error:
        raise ContentError(f"{error.filename or folder}: {error.strerror}") from None


def differences(loaded: LoadedGame) -> list[str]:
    """What house rules change in a game, for its operator: `cards.dagger`, say, and `2 names`."""
    if loaded.house_rules is None:
        return []
    new, old = (msgspec.json.decode(each.catalogue) for each in (loaded, loaded.standard))
    entries = [
        f"{section}.{entry}"
        for section in new
        for entry in new[section] | old[section]
        if new[section].get(entry) != old[section].get(entry)
    ]
    names, emblems = {key for _, key, _ in loaded.house_rules.names}, loaded.house_rules.emblems
    counts = (("name", len(names)), ("emblem", len(emblems)))
    return [*entries, *(f"{count} {kind}{'s' * (count > 1)}" for kind, count in counts if count)]


def _changed(loaded: LoadedGame, folder: Path) -> LoadedGame:
    game = loaded.game
    catalogue = load_catalogue(game, paths.DATA / game.id, changes=folder / game.id)
    things = _ids_in(catalogue) | _ids_in(loaded.catalogue)
    rules = HouseRules(tuple(_names(game, folder, things)), tuple(_emblems(game, folder, things)))
    if catalogue == loaded.catalogue and rules == HouseRules():
        return loaded
    if len(msgspec.json.encode(rules)) > MAX_STORED_BYTES:
        raise ContentError(
            f"{folder}: its names and emblems for {game.id} are over {MAX_STORED_BYTES:,} bytes"
        )
    return replace(loaded, catalogue=catalogue, house_rules=rules, shipped_catalogue=loaded.catalogue)


def _names_file(game: AnyGame, language: str) -> Path:
    return Path("locales", language, f"{game.id}-names.toml")


def _known_files(games: Sequence[AnyGame]) -> set[Path]:
    known = {Path(game.id, name) for game in games for name in (*card_files(game), EMBLEMS_FILE)}
    return known | {_names_file(game, language) for game in games for language in LANGUAGES}


def _refuse_copies(folder: Path, known: set[Path]) -> None:
    """Refuse a whole file that was copied and edited. It would put its release's numbers among today's."""
    for place in sorted(known):
        if (folder / place).exists() and (paths.DATA / place).exists():
            own, shipped = (dict(flatten(read_toml(each / place))) for each in (folder, paths.DATA))
            shared = own.keys() & shipped.keys()
            repeats = sum(own[key] == shipped[key] for key in shared)
            if len(shared) > len(shipped) / 2 and repeats >= REPEATS_IN_A_COPY:
                raise ContentError(
                    f"{folder / place}: is a copy of a whole file, which would mix one release's cards with "
                    "another's. Start from an empty folder, and write in it only the values that you changed"
                )


def _refuse_stray_files(folder: Path, known: set[Path]) -> None:
    """Refuse a misspelt or misplaced file, which would otherwise be ignored in silence."""
    for depth in ("*", "*/*", "*/*/*"):
        for path in folder.glob(depth):
            place = path.relative_to(folder)
            is_ignored = any(map(_EDITORS_COPY.search, place.parts)) or ".toml" not in path.name.lower()
            if not is_ignored and place not in known:
                nearest = process.extractOne(place.as_posix(), sorted(each.as_posix() for each in known))
                raise ContentError(f"{path}: is not a file that house rules can have, as {nearest[0]} is")


def _ids_in(catalogue: bytes) -> set[str]:
    """The keys of every table in a catalogue, at any depth."""
    return {part for key, _ in flatten(msgspec.json.decode(catalogue)) for part in key.split(".")}


def _names(game: AnyGame, folder: Path, things: set[str]) -> Iterator[tuple[str, str, str]]:
    """The names that differ. Something new that has no name in a language takes one from another."""
    shipped = {each: dict(flatten(read_toml(paths.DATA / _names_file(game, each)))) for each in LANGUAGES}
    own: dict[str, dict[str, str]] = {}
    for language in LANGUAGES:
        path = folder / _names_file(game, language)
        own[language] = {}
        for key, text in flatten(read_toml(path) if path.exists() else {}):
            if problem := _wrong_key(game, key, shipped[language], things) or _wrong_text(key, text):
                raise ContentError(f"{path}: {key}: {problem}")
            own[language][key] = one_line(text)
    for language in LANGUAGES:
        # The last to have one wins: the other Chinese, then English.
        lenders = sorted(LANGUAGES, key=lambda other: (other[:2] == language[:2], other == DEFAULT_LANGUAGE))
        lent = {key: text for other in lenders for key, text in own[other].items()}
        for key, text in (lent | shipped[language] | own[language]).items():
            if text != shipped[language].get(key):
                yield language, key, text


def _wrong_key(game: AnyGame, key: str, shipped: dict[str, str], things: set[str]) -> str | None:
    if key in shipped or key == f"{game.id}.house_rules":
        return None
    table, _, thing = key.rpartition(".")
    # A table may end in an id of its own, as those of an event's choices do.
    tables = {_without_id(each.rpartition(".")[0], things) for each in shipped}
    if _without_id(table, things) not in tables:
        return f"belongs in a table such as [{next(iter(shipped)).rpartition('.')[0]}]"
    return None if thing in things else f"nothing in the cards has the id {thing}"


def _without_id(table: str, things: set[str]) -> str:
    parent, _, last = table.rpartition(".")
    return f"{parent}.*" if parent.endswith(".choice") and last in things else table


def _wrong_text(key: str, text: object) -> str | None:
    longest = MAX_SENTENCE_LENGTH if key.split(".")[1] in _SENTENCES else MAX_NAME_LENGTH
    if not isinstance(text, str) or not 0 < len(one_line(text)) <= longest:
        return f"must be text of 1 to {longest} characters"
    if _MARKUP.search(text):
        return "must have no link, and none of \\ * _ ~ ` | < > @ # [ ]"
    return None


def _emblems(game: AnyGame, folder: Path, things: set[str]) -> Iterator[tuple[str, str]]:
    path, original = folder / game.id / EMBLEMS_FILE, paths.DATA / game.id / EMBLEMS_FILE
    if not path.exists():
        return
    shipped = load_emblems(original)
    sections = sorted({key.partition(".")[0] for key in shipped})
    for key, emblem in load_emblems(path, changing=original).items():
        section, _, thing = key.partition(".")
        if section not in sections:
            raise ContentError(f"{path}: [{section}]: is not one of {', '.join(sections)}")
        if key not in shipped and thing not in things:
            raise ContentError(f"{path}: [{key}]: nothing in the cards has the id {thing}")
        if emblem != shipped.get(key):
            yield f"{game.id}.{key}", msgspec.json.encode(emblem).decode()
