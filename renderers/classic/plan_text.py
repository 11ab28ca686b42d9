"""A plan in words: what it will do, and what came of it."""

from collections.abc import Iterable, Mapping

from renderers.classic.names import card_list, name
from renderers.i18n import Words
from thunderstone.engine.classic.events import Bought, Destroyed, Fetched, Fought
from thunderstone.engine.classic.plans import ANY_MONSTER, Intent
from thunderstone.engine.game import Event


def describe(words: Words, intent: Intent) -> str:
    targets = [
        words("classic.plan.any") if each == ANY_MONSTER else name(words, each) for each in intent.fights
    ]
    fallback = "rests" if intent.rests else "asks"
    opening = (
        words(f"classic.plan.{fallback}", fights=words("classic.plan.or").join(targets))
        if targets
        else words("classic.plan.only_rests")
    )
    buys = (
        words("classic.plan.buys", cards=card_list(words, intent.buys))
        if intent.buys
        else words("classic.plan.no_buys")
    )
    may_rest = intent.rests and intent.destroys
    destroys = words("classic.plan.destroys", cards=card_list(words, intent.destroys)) if may_rest else ""
    return words("classic.plan.saved", plan=words.sentences([opening, destroys, buys]))


def report(words: Words, intent: Intent, events: Iterable[Event], stock: Mapping[str, int]) -> str:
    """What a plan did, from the events of the turn that it played."""
    happened = list(events)
    fought = [name(words, each.monster) for each in happened if isinstance(each, Fought)]
    bought = [card for each in happened if isinstance(each, Bought) for card in each.cards]
    destroyed = [card for each in happened if isinstance(each, Destroyed) for card in each.cards]
    taken = [each.taken for each in happened if isinstance(each, Fetched)]
    missed = [card for card in intent.buys if card not in (*bought, *taken)]
    too_dear, sold_out = (
        [card for card in missed if bool(stock.get(card)) is left] for left in (True, False)
    )
    rested = "rested_instead" if intent.fights else "rested"
    deeds = [
        words("classic.plan.did.fought", card=fought[0]) if fought else words(f"classic.plan.did.{rested}"),
        words("classic.plan.did.diseased")
        if any(isinstance(each, Fought) and each.battle.diseases for each in happened)
        else "",
    ]
    lists = {
        "destroyed": destroyed,
        "took": taken,
        "bought": bought,
        "too_dear": too_dear,
        "sold_out": sold_out,
    }
    deeds += [
        words(f"classic.plan.did.{key}", cards=card_list(words, each)) for key, each in lists.items() if each
    ]
    return words("classic.plan.did.all", deeds=words.sentences(deeds))
