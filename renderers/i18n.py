"""Every word that a player sees, from the tables under data/locales/."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from babel import Locale

from renderers import house_rules
from thunderstone import paths
from thunderstone.content import read_toml
from thunderstone.model.house_rules import HouseRules

DEFAULT_LANGUAGE = "en"
# The Chinese ones are named as Discord names its locales.
LANGUAGES = (DEFAULT_LANGUAGE, "zh-TW", "zh-CN")

# Wordings for exactly 0 and 1, such as "sold out", which a language may have whatever its grammar.
_EXACT_FORMS = {0: "zero", 1: "one"}
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]()\-:.]")
# Line breaks, controls and the marks that reverse the text after them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Words:
    """One language's templates, by dotted key."""

    def __init__(self, language: str, templates: Mapping[str, str]) -> None:
        self.language = language
        self.locale = Locale.parse(language, sep="-")
        self.templates = templates

    def __call__(self, key: str, /, **facts: object) -> str:
        """Fill in a template. Where the key holds plural forms, `count` picks one."""
        if key not in self.templates:
            key = self._plural_key(key, facts.get("count"))
        return self.templates[key].format_map(facts)

    def _plural_key(self, key: str, count: object) -> str:
        """The key of the form for this very number, or else for its CLDR plural category, or else `other`."""
        if isinstance(count, int) and count >= 0:
            for form in (_EXACT_FORMS.get(count), self.locale.plural_form(count)):
                if f"{key}.{form}" in self.templates:
                    return f"{key}.{form}"
        return f"{key}.other"

    def __contains__(self, key: str) -> bool:
        return key in self.templates or f"{key}.other" in self.templates

    def about(self, game: str | None) -> "Words":
        """This language for one game: its `<game>.instead.<key>` templates replace the shared ones."""
        words = words_for(self.language)  # other house rules may have come into force since
        return _reworded(words, game) if game else words

    def under(self, prefix: str) -> list[str]:
        """The names of the tables below a key, in their file's order."""
        below = (key.removeprefix(f"{prefix}.") for key in self.templates if key.startswith(f"{prefix}."))
        return list(dict.fromkeys(key.partition(".")[0] for key in below))

    def listing(self, items: Iterable[str]) -> str:
        return self("join.list").join(items)

    def facts(self, items: Iterable[str]) -> str:
        """Join short facts on one line, leaving out empty ones."""
        return self("join.facts").join(filter(None, items))

    def sentences(self, items: Iterable[str]) -> str:
        return self("join.sentences").join(filter(None, items))


def words_for(language: str | None = None) -> Words:
    """The words of a language, or else of the default one, with the names of the house rules in force."""
    words, rules = _load(language if language in LANGUAGES else DEFAULT_LANGUAGE), house_rules.in_force()
    return _renamed(words, rules) if rules and rules.names else words


@cache
def _load(language: str) -> Words:
    files = sorted((paths.DATA / "locales" / language).glob("*.toml"))
    return Words(language, dict(entry for file in files for entry in flatten(read_toml(file))))


@lru_cache(maxsize=house_rules.CACHED)
def _renamed(words: Words, rules: HouseRules) -> Words:
    own = {
        key: text.replace("{", "{{").replace("}", "}}")
        for language, key, text in rules.names
        if language == words.language
    }
    return Words(words.language, {**words.templates, **own})


@lru_cache(maxsize=house_rules.CACHED)
def _reworded(words: Words, game: str) -> Words:
    prefix = f"{game}.instead."
    own = {key.removeprefix(prefix): text for key, text in words.templates.items() if key.startswith(prefix)}
    return Words(words.language, {**words.templates, **own}) if own else words


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def one_line(text: str) -> str:
    """Strip a user's text of anything that could break or reorder the line around it."""
    return " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", text)).split())


def literal(text: str) -> str:
    """Escape a user's text for a message, so that it cannot format, link or mention."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text)).replace("@", "@\u200b")


def grouped(things: Iterable[str], name: Callable[[str], str]) -> list[str]:
    """Name each thing once, with its number if there are several: "Militia ×2"."""
    return [name(thing) + (f" ×{count}" if count > 1 else "") for thing, count in Counter(things).items()]


def signed(number: int) -> str:
    """Write a number with a true minus sign, which a phone never wraps away from its digits."""
    return str(number).replace("-", "−")


def signed_change(number: int) -> str:
    return signed(number) if number < 0 else f"+{number}"
