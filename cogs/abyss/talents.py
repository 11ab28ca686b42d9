"""The talent tree."""

from discord import ButtonStyle

from cogs.abyss.links import Link, link
from cogs.kit import limits
from cogs.kit.screen import Button, Choice, Menu, Row, Screen, lines
from renderers.abyss.entry_text import entry_block
from renderers.abyss.names import name
from renderers.abyss.rules_text import talent_text
from renderers.i18n import Words
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import TalentId
from thunderstone.engine.abyss.profile import Profile, why_not_unlock


def talents_screen(words: Words, book: Book, profile: Profile, near: str = "") -> Screen:
    """One branch of the tree: that of the talent `near`, or else the first. The menus cover every branch."""
    talents, most = book.catalogue.talents, book.basics.active_talents
    branches: dict[str, list[TalentId]] = {}
    for talent_id, talent in talents.items():
        branches.setdefault(talent.branch, []).append(talent_id)
    shown = talents[near].branch if near in talents else next(iter(branches), "")
    tabs = [
        Button(
            name(words, "branch", branch),
            link(Link.TALENTS, ids[0]),
            ButtonStyle.success if branch == shown else ButtonStyle.secondary,
            disabled=branch == shown,
        )
        for branch, ids in branches.items()
    ]
    owned = [
        Choice(name(words, "talent", each), each, talent_text(words, book, each), each in profile.active)
        for each in talents
        if each in profile.unlocked
    ]
    about = words(
        "abyss.talents.about", floor=book.basics.floor_echoes, boss=book.basics.boss_echoes, most=most
    )
    return [
        lines(words("abyss.talents.heading"), about),
        *(Row(tabs[first : first + limits.ROW]) for first in range(0, len(tabs), limits.ROW)),
        lines(*(_line(words, book, profile, each) for each in branches.get(shown, ()))),
        words("abyss.talents.echoes", count=profile.echoes),
        _unlock_menu(words, book, profile),
        Menu(words("abyss.talents.activate", most=most), link(Link.ACTIVATE), owned, least=0, most=most),
    ]


def _line(words: Words, book: Book, profile: Profile, talent: TalentId) -> str:
    mark = "✅" if talent in profile.active else "⬜" if talent in profile.unlocked else "🔒"
    cost = "" if talent in profile.unlocked else _cost(words, book, talent)
    return f"{mark} " + entry_block(
        words, name(words, "talent", talent), talent_text(words, book, talent), cost
    )


def _unlock_menu(words: Words, book: Book, profile: Profile) -> Menu:
    """The next talent of each branch, if the player can afford it."""
    choices = [
        Choice(
            words.facts([name(words, "talent", talent), _cost(words, book, talent)]),
            talent,
            talent_text(words, book, talent),
        )
        for talent in book.catalogue.talents
        if why_not_unlock(book.catalogue, profile, talent) is None
    ]
    return Menu(words("abyss.talents.unlock"), link(Link.UNLOCK), choices)


def _cost(words: Words, book: Book, talent: TalentId) -> str:
    return words("abyss.talents.cost", count=book.catalogue.talents[talent].cost)
