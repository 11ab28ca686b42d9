"""Cards and relics on offer, and cards of the deck, as a menu's choices and as text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from cogs.abyss.screen_context import ScreenContext
from cogs.kit.screen import Choice
from renderers.abyss import entry_text, keyword_text, status_text
from renderers.abyss.names import card_name, name
from renderers.abyss.rules_text import card_text, cost_text, relic_text, upgrade_text
from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss.catalogue.effects import Effect
from thunderstone.engine.abyss.enums import CardId, Kind, upgraded
from thunderstone.engine.abyss.view.types import OfferedItem, StopView


def offer_choices(run: ScreenContext, stop: StopView) -> Iterator[Choice]:
    """Only what can be taken."""
    words, book = run.words, run.book
    for card in _available(stop.cards):
        is_power = book.cards[card.id].kind is Kind.POWER
        state = words(f"abyss.offer.{'off' if card.starts_off else 'always_on'}") if is_power else ""
        label = words.facts([_card_label(run, card.id), state, price_text(run, card.price)])
        yield run.choice(label, do.TakeCard(card.id), card_text(words, book, card.id))
    for relic in _available(stop.relics):
        label = words.facts([name(words, "relic", relic.id), price_text(run, relic.price)])
        yield run.choice(label, do.TakeRelic(relic.id), relic_text(words, book, relic.id))


def price_text(run: ScreenContext, price: int) -> str:
    return run.words("abyss.offer.price", price=price, left=run.view.gold - price) if price else ""


def offer_lines(run: ScreenContext, stop: StopView) -> list[str]:
    words, book = run.words, run.book
    return [
        *(entry_text.card_line(words, book, each.id, price=each.price) for each in stop.cards),
        *(entry_text.relic_line(words, book, each.id, price=each.price) for each in stop.relics),
    ]


def offer_warnings(run: ScreenContext, stop: StopView) -> Iterator[str]:
    """What a Power on offer would really cost or do, and why a free card cannot be taken."""
    words = run.words
    for card in _available(stop.cards):
        if card.starts_off:
            most = run.book.basics.power_budget
            yield words("abyss.offer.starts_off", card=card_name(words, card.id), most=most)
    reasons = (run.reason(card.illegal) for card in stop.cards if card.illegal and not card.price)
    yield from ("-# " + words("abyss.locked", label=reason) for reason in dict.fromkeys(reasons))


def offer_notes(run: ScreenContext, stop: StopView) -> list[str]:
    """Small print for what can be taken: its keywords, any Curse that it brings, and a Power's cost."""
    words, book = run.words, run.book
    cards, relics = _available(stop.cards), _available(stop.relics)
    texts = [
        *(card_text(words, book, card.id) for card in cards),
        *(relic_text(words, book, relic.id) for relic in relics),
        relic_text(words, book, stop.found) if stop.found else "",
    ]
    costly = [card for card in cards if card.opening_energy not in ((), run.view.opening_energy)]
    energies = [
        words(
            "abyss.offer.opening_energy",
            card=card_name(words, card.id),
            energy=status_text.energy_taken(words, run.view.opening_energy, card.opening_energy),
        )
        for card in costly
    ]
    others = [card.id for card in cards if card not in costly]
    return [*energies, *notes_on(run, texts, offered_effects(run, cards, relics), others)]


def offered_effects(
    run: ScreenContext, cards: Iterable[OfferedItem], relics: Iterable[OfferedItem]
) -> list[Effect]:
    triggers = (each for relic in relics for each in run.book.catalogue.relics[relic.id].triggers)
    sources = [*(run.book.cards[card.id].effects for card in cards), *(each.effects for each in triggers)]
    return [effect for effects in sources for effect in effects]


def notes_on(
    run: ScreenContext, texts: Iterable[str], effects: Iterable[Effect], cards: Iterable[CardId] = ()
) -> list[str]:
    """Small print for the keywords in these texts, and for the cards that these effects give."""
    words, book, given = run.words, run.book, entry_text.cards_given(effects)
    texts = [*texts, *(card_text(words, book, card) for card in given)]
    return [
        *(f"-# {entry_text.card_note(words, book, card)}" for card in given),
        *keyword_text.short_notes(words, book, texts, [*cards, *given]),
    ]


def deck_choices(
    run: ScreenContext, cards: Iterable[CardId], action: Callable[[CardId], do.Action], *, upgrades: bool
) -> Iterator[Choice]:
    """A choice for each of these cards of the deck. An upgrade shows the card before and after."""
    words, book, copies = run.words, run.book, Counter(run.view.deck)
    for card in cards:
        label = _card_label(run, card, copies[card])
        if upgrades and cost_text(book, upgraded(card)) != cost_text(book, card):
            label += f"→{cost_text(book, upgraded(card))}"
        yield run.choice(label, action(card), (upgrade_text if upgrades else card_text)(words, book, card))


def _available(items: Iterable[OfferedItem]) -> list[OfferedItem]:
    return [item for item in items if item.illegal is None]


def _card_label(run: ScreenContext, card: CardId, copies: int = 1) -> str:
    cursed = run.book.cards[card].kind is Kind.CURSE
    cost = name(run.words, "kind", Kind.CURSE) if cursed else f"⚡{cost_text(run.book, card)}"
    return run.words.facts([card_name(run.words, card, copies), cost])
