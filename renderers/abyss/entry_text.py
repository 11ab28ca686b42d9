"""What there is to know about a card, keyword, hero, enemy, relic or event, as Markdown."""

from collections import Counter
from collections.abc import Iterable, Iterator

from renderers.abyss.keyword_text import keyword_text, keywords_in, rule_text
from renderers.abyss.names import card_list, card_name, choice_name, flavour, name, term
from renderers.abyss.rules_text import (
    card_text,
    cost_text,
    depth_text,
    effects_text,
    move_text,
    passive_text,
    relic_text,
)
from renderers.i18n import Words
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.catalogue.effects import AddCard, Effect, GainCard
from thunderstone.engine.abyss.enums import (
    CardId,
    EnemyId,
    EventId,
    HeroId,
    Kind,
    Mechanic,
    RelicId,
    upgraded,
)


def entry_line(words: Words, title: str, text: str, *facts: str) -> str:
    return words("abyss.entry.line", head=words.facts([f"**{title}**", *facts]), text=text)


def entry_block(words: Words, title: str, text: str, *facts: str) -> str:
    """A title over its text, for a list of things to compare, whose lines would run together on a phone."""
    return words("abyss.entry.block", head=words.facts([f"**{title}**", *facts]), text=text)


def card_line(words: Words, book: Book, card: CardId, copies: int = 1, price: int = 0) -> str:
    """A card with its cost, kind and rules. A price takes the place of the rarity, which it follows from."""
    printed, cost = book.cards[card], cost_text(book, card)
    facts = [cost and words("abyss.fact.energy", count=cost), name(words, "kind", printed.kind)]
    if price:
        facts.append(words("abyss.fact.gold", count=price))
    elif printed.kind is not Kind.CURSE:
        facts[1] = words("abyss.fact.kind", rarity=name(words, "rarity", printed.rarity), kind=facts[1])
    return entry_block(words, card_name(words, card, copies), card_text(words, book, card), *facts)


def card_lines(words: Words, book: Book, cards: Iterable[CardId]) -> list[str]:
    return [card_line(words, book, card, copies) for card, copies in Counter(cards).items()]


def card_entry(words: Words, book: Book, card: CardId) -> list[str]:
    printed = book.cards[card]
    versions = [card_line(words, book, each) for each in (card, upgraded(card)) if each in book.cards]
    owner = words("abyss.entry.of_hero", hero=name(words, "hero", printed.hero)) if printed.hero else ""
    return [*versions, owner, *kind_notes(words, book, [card]), *keyword_notes(words, book, versions)]


def kind_notes(words: Words, book: Book, cards: Iterable[CardId]) -> Iterator[str]:
    """How Powers and Curses work, if the cards include any."""
    kinds = {book.cards[card].kind for card in cards}
    for kind in (Kind.POWER, Kind.CURSE):
        if kind in kinds:
            yield words(f"abyss.entry.{kind}", most=book.basics.power_budget)


def relic_line(words: Words, book: Book, relic: RelicId, price: int = 0) -> str:
    rarity = name(words, "rarity", book.catalogue.relics[relic].rarity)
    facts = (
        [words("abyss.codex.kind.relic"), words("abyss.fact.gold", count=price)]
        if price
        else [words("abyss.fact.relic", rarity=rarity)]
    )
    return entry_block(words, name(words, "relic", relic), relic_text(words, book, relic), *facts)


def card_note(words: Words, book: Book, card: CardId) -> str:
    cost = cost_text(book, card)
    energy = cost and words("abyss.fact.energy", count=cost)
    return entry_line(words, card_name(words, card), card_text(words, book, card), energy)


def cards_given(effects: Iterable[Effect]) -> list[CardId]:
    """The named cards that these effects add to the deck or to a fight, which are mostly Curses."""
    named = (each.card for each in effects if isinstance(each, GainCard | AddCard))
    return list(dict.fromkeys(filter(None, named)))


def relic_note(words: Words, book: Book, relic: RelicId) -> str:
    return entry_line(words, name(words, "relic", relic), relic_text(words, book, relic))


def depth_line(words: Words, book: Book, depth: int) -> str:
    """The rule that this Depth adds, as small print."""
    rule = book.depths[depth - 1]
    return "-# " + entry_line(words, f"{depth} · {name(words, 'depth', rule)}", depth_text(words, book, rule))


def rule_line(words: Words, book: Book, mechanic: Mechanic) -> str:
    return entry_line(words, term(words, mechanic), rule_text(words, book, mechanic))


def keyword_line(words: Words, book: Book, keyword: str) -> str:
    return entry_line(words, term(words, keyword), keyword_text(words, book, keyword))


def keyword_notes(words: Words, book: Book, texts: Iterable[str], but: str = "") -> list[str]:
    """Each keyword that these texts use, in full, as small print."""
    return [f"-# {keyword_line(words, book, each)}" for each in keywords_in(words, texts) if each != but]


def hero_line(words: Words, book: Book, hero: HeroId) -> str:
    hp = words("abyss.fact.full_hp", count=book.catalogue.heroes[hero].hp)
    return entry_block(words, name(words, "hero", hero), flavour(words, "style", hero), hp)


def hero_entry(words: Words, book: Book, hero: HeroId) -> list[str]:
    printed = book.catalogue.heroes[hero]
    return [
        hero_line(words, book, hero),
        rule_line(words, book, printed.mechanic),
        words("abyss.entry.starting_deck", cards=card_list(words, Counter(printed.deck).elements())),
    ]


def enemy_line(words: Words, book: Book, enemy: EnemyId, *, with_hp: bool = True) -> str:
    printed = book.catalogue.enemies[enemy]
    cycle = " → ".join(move_text(words, book, move) for move in printed.moves)
    passive = passive_text(words, book, enemy)
    text = f"{cycle}\n-# {words('abyss.entry.passive', text=passive)}" if passive else cycle
    hp = words("abyss.fact.full_hp", count=printed.hp) if with_hp else ""
    return entry_block(words, name(words, "enemy", enemy), text, hp)


def event_line(words: Words, book: Book, event: EventId) -> str:
    outcomes = (effects_text(words, book, each) for each in book.catalogue.events[event].choices.values())
    return entry_block(words, name(words, "event", event), " / ".join(outcomes))


def event_entry(words: Words, book: Book, event: EventId) -> list[str]:
    choices = book.catalogue.events[event].choices.items()
    return [
        flavour(words, "tale", event),
        *(
            entry_line(words, choice_name(words, event, each), effects_text(words, book, does))
            for each, does in choices
        ),
    ]
