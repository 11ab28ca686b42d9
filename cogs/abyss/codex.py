"""The codex: sections to browse, and an entry for each thing. An entry's id is `<kind>/<thing>`."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from cogs.abyss.links import BESIDE, Link, link
from cogs.abyss.paging import page_of
from cogs.kit import limits
from cogs.kit.parsing.fuzzy_match import Names, fold, resolve, without_details
from cogs.kit.phone_fit import room_beside
from cogs.kit.screen import Button, Choice, Menu, Row, Screen, lines
from renderers.abyss import entry_text
from renderers.abyss.keyword_text import keywords_in
from renderers.abyss.names import name
from renderers.abyss.pictures import card_picture, enemy_picture, relic_picture
from renderers.i18n import LANGUAGES, Words, words_for
from renderers.kit.picture import Picture
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import KEYWORDS, Kind, base_of
from thunderstone.engine.abyss.profile import Profile

SEPARATOR = "/"
_NEUTRAL, _CURSES = "neutral", "curses"

_LINES: dict[str, Callable[[Words, Book, str], str]] = {
    "card": entry_text.card_line,
    "keyword": entry_text.keyword_line,
    "hero": entry_text.hero_line,
    "enemy": entry_text.enemy_line,
    "relic": entry_text.relic_line,
    "event": entry_text.event_line,
}
_FULL_ENTRIES = {
    "card": entry_text.card_entry,
    "hero": entry_text.hero_entry,
    "event": entry_text.event_entry,
}
_PICTURES: dict[str, Callable[[Book, str, Words], Picture]] = {
    "card": card_picture,
    "enemy": enemy_picture,
    "relic": relic_picture,
}


def entry_name(words: Words, entry: str) -> str:
    return name(words, *entry.split(SEPARATOR))


def keyword_menu(words: Words, texts: Iterable[str]) -> Menu:
    """A menu that opens the entry of any keyword in these texts, in a new message."""
    entries = _ids("keyword", keywords_in(words, texts))
    choices = [Choice(entry_name(words, entry), entry) for entry in entries]
    return Menu(words("abyss.codex.look_up"), link(Link.ENTRY, BESIDE), choices)


class Codex:
    """What one player may read. Enemies, relics and events appear once met."""

    def __init__(self, book: Book, profile: Profile, words: Words) -> None:
        self._book, self._words = book, words
        catalogue, met = book.catalogue, profile.met
        self._to_meet: dict[str, Collection[str]] = {
            "enemy": catalogue.enemies,
            "relic": catalogue.relics,
            "event": catalogue.events,
        }
        known = {"enemy": met.enemies, "relic": met.relics, "event": met.events}
        self._sections = {
            "hero": _ids("hero", catalogue.heroes),
            "keyword": _ids("keyword", KEYWORDS),
            **{section: [] for section in (*catalogue.heroes, _NEUTRAL, _CURSES)},
            **{
                kind: _ids(kind, (each for each in every if each in known[kind]))
                for kind, every in self._to_meet.items()
            },
        }
        for card_id, card in catalogue.cards.items():
            section = card.hero or (_CURSES if card.kind is Kind.CURSE else _NEUTRAL)
            self._sections[section] += _ids("card", [card_id])

    def names(self) -> Names:
        every = (entry for section in self._sections.values() for entry in section)
        return {entry: [entry_name(words_for(each), entry) for each in LANGUAGES] for entry in every}

    def label(self, entry: str) -> str:
        kind = entry.partition(SEPARATOR)[0]
        return self._words.facts([entry_name(self._words, entry), self._words(f"abyss.codex.kind.{kind}")])

    def front(self) -> Screen:
        words = self._words
        return [
            words("abyss.codex.front"),
            self._section_menu(),
            Row([Button(words("abyss.button.help"), link(Link.HELP))]),
        ]

    def section(self, section: str, wanted: str = "") -> Screen:
        if section not in self._sections:
            return self.front()
        words, held = self._words, self._sections[section]
        told = [self._line(entry) for entry in held]
        heading = f"### {self._section_name(section)}"
        note = words("abyss.codex.once_met") if len(held) < len(self._to_meet.get(section, ())) else ""
        browse = self._section_menu()
        room = room_beside([heading, note, Row([Button("", browse.control)]), browse, browse])
        page = page_of(told, room, wanted, partial(link, Link.SECTION, section))
        choices = [Choice(entry_name(words, entry), entry) for entry in held[page.entries]]
        return [
            lines(heading, *told[page.entries], note),
            Row(page.buttons),
            Menu(words("abyss.codex.open"), link(Link.ENTRY), choices),
            browse,
        ]

    def look_up(self, typed: str) -> Screen:
        """An entry, by its id or name. A card and a keyword may share a name, and then both are shown."""
        names, text = self.names(), base_of(without_details(typed))
        namesakes = [entry for entry, called in names.items() if fold(text) in map(fold, called)]
        found = [typed] if typed in names else namesakes or [resolve(text, names, forgive_typos=True)]
        return [*(block for entry in found for block in self._entry(entry)), self._section_menu()]

    def _entry(self, entry: str) -> Screen:
        words, book = self._words, self._book
        kind, thing = entry.split(SEPARATOR)
        told = _FULL_ENTRIES[kind](words, book, thing) if kind in _FULL_ENTRIES else [self._line(entry)]
        notes = entry_text.keyword_notes(words, book, told) if kind in ("enemy", "relic") else []
        picture = [_PICTURES[kind](book, thing, words)] if kind in _PICTURES else []
        return [f"### {self.label(entry)}", *picture, lines(*told, *notes)]

    def _line(self, entry: str) -> str:
        kind, thing = entry.split(SEPARATOR)
        return _LINES[kind](self._words, self._book, thing)

    def _section_name(self, section: str) -> str:
        words = self._words
        if section in self._book.catalogue.heroes:
            return words("abyss.codex.cards_of", hero=name(words, "hero", section))
        total = len(self._to_meet.get(section, ()))
        return words(f"abyss.codex.section.{section}", met=len(self._sections[section]), total=total)

    def _section_menu(self) -> Menu:
        """Where heroes are too many for a menu, the last ones' cards are found only by name."""
        heroes = [each for each in self._sections if each in self._book.catalogue.heroes]
        left_out = heroes[limits.OPTIONS - (len(self._sections) - len(heroes)) :]
        choices = [Choice(self._section_name(each), each) for each in self._sections if each not in left_out]
        return Menu(self._words("abyss.codex.browse"), link(Link.SECTION), choices)


def _ids(kind: str, things: Iterable[str]) -> list[str]:
    return [f"{kind}{SEPARATOR}{thing}" for thing in things]
