"""What playing a card in the hand would do now, in all: for its button, its tile and its line of text."""

import re
from collections.abc import Iterable, Iterator

from renderers.abyss.entry_text import entry_line
from renderers.abyss.names import card_list, card_name, enemy_letter, name, term
from renderers.abyss.rules_text import card_text, cost_text, effects_text
from renderers.i18n import Words, signed
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import BUFFS, CardId, Fate, Resource, Target
from thunderstone.engine.abyss.view.types import FightView, HandCard, View

_SENTENCE = re.compile(r"\S.*?[.。]")


def cost_mark(book: Book, card: CardId) -> str:
    cost = cost_text(book, card)
    return cost and f"⚡{cost}"


def damage_figure(fight: FightView, held: HandCard) -> str:
    """The card's whole damage: "9", "4×2", or "A7 B5" where enemies take different amounts. Or empty."""
    damage, hits = held.forecast.damage, held.numbers.hits
    unsure = "?" if "damage" in held.forecast.uncertain else ""
    if not damage:
        return (unsure or "0") if any(map(_hurts_enemies, held.numbers.effects)) else ""
    if _reaches_others(fight, held) and not hits_all_alike(fight, held):
        return " ".join(f"{enemy_letter(number)}{count}" for number, count in damage.items()) + unsure
    total = max(damage.values())
    if len(hits) > 1 and len(set(hits)) == 1 and sum(hits) == total:
        return f"{hits[0]}×{len(hits)}{unsure}"
    return f"{total}{unsure}"


def hits_all_alike(fight: FightView, held: HandCard) -> bool:
    damage = held.forecast.damage
    return len(damage) >= len(fight.enemies) > 1 and len(set(damage.values())) == 1


def _reaches_others(fight: FightView, held: HandCard) -> bool:
    return any(enemy.number in held.forecast.damage for enemy in fight.enemies if not enemy.targeted)


def _hurts_enemies(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Hit | fx.Damage | fx.LoseHp) and effect.to is not Target.SELF


def total_effects(view: View, held: HandCard) -> list[fx.Effect]:
    """All but the damage, with Block, draws, energy and the hero's resource each added up."""
    forecast, own = held.forecast, held.numbers.effects
    counted = (fx.Block, fx.Draw, fx.Gain, *([fx.Activate] if forecast.damage else []))
    totals: list[fx.Effect] = [fx.Block(amount=forecast.block)] if forecast.block else []
    # The draws keep their place, which matters beside a discard.
    draws_at = next((index for index, each in enumerate(own) if isinstance(each, fx.Draw)), len(own))
    before, after = (
        [each for each in part if not (isinstance(each, counted) or _hurts_enemies(each))]
        for part in (own[:draws_at], own[draws_at:])
    )
    totals += [*before, *([fx.Draw(amount=forecast.drawn)] if forecast.drawn else []), *after]
    totals += [fx.Gain(Resource.ENERGY, amount=forecast.energy)] if forecast.energy else []
    # A Breakdown refills Sanity, which would look like a gain.
    if forecast.resource and view.mechanic.value in set(Resource) and not forecast.breakdown:
        totals.append(fx.Gain(Resource(view.mechanic), amount=forecast.resource))
    return totals


def hp_cost_marks(words: Words, held: HandCard) -> list[str]:
    if held.forecast.fate is Fate.SLAIN:
        return ["💀"]
    return [words("abyss.hand.hp_cost", hp=each) for each in _marks("", held, "hp_lost")]


def button_numbers(words: Words, fight: FightView, held: HandCard) -> list[str]:
    """A card's damage and its Block."""
    damage = damage_figure(fight, held)
    damage = words("abyss.hand.to_all", damage=damage) if hits_all_alike(fight, held) else damage
    return [*([f"⚔️{damage}"] if damage else []), *_marks("🛡️", held, "block")]


def _marks(icon: str, held: HandCard, field: str) -> list[str]:
    amount = getattr(held.forecast, field)
    return [f"{icon}{amount}{'?' if field in held.forecast.uncertain else ''}"] if amount else []


def printed_costs(words: Words, book: Book, card: CardId) -> list[str]:
    rite = book.cards[card].rite
    return [cost_mark(book, card), *([words("abyss.hand.hp_cost", hp=rite)] if rite else [])]


def printed_numbers(words: Words, book: Book, card: CardId) -> list[str]:
    """Its costs and numbers by the printed rules, which unlike `button_numbers` never change."""
    printed, numbers = book.cards[card], printed_costs(words, book, card)
    for effect in printed.effects:
        match effect:
            case fx.Hit(amount=amount, to=Target.ALL):
                numbers.append(f"⚔️A{amount} B{amount}")
            case fx.Hit(amount=amount, times=times, per=per):
                numbers.append(f"⚔️{10 if per else amount}" + (f"×{times}" if times > 1 else ""))
            case fx.Block(amount=amount, per=per):
                numbers.append(f"🛡️{10 if per else amount}")
            case fx.Activate():
                numbers.append("⚔️10")
    return list(filter(None, numbers))


def button_effect(words: Words, view: View, held: HandCard) -> str:
    """The one word that a button adds to its numbers. What the hero's rule adds to every card is left out."""
    if held.forecast.breakdown:
        return words("abyss.log.cause.breakdown")
    if held.forecast.kills:
        return words("abyss.hand.kills")
    printed = [type(each) for each in view.book.cards[held.card].effects]
    own = [
        each
        for each in total_effects(view, held)
        if type(each) in printed and not (isinstance(each, fx.Gain) and each.amount < 0)
    ]
    return main_effect(words, sorted(own, key=lambda each: printed.index(type(each))))


def main_effect(words: Words, effects: Iterable[fx.Effect]) -> str:
    """The first effect that is neither damage nor Block, in a word or two for a button."""
    for effect in effects:
        match effect:
            case fx.Apply(status=thing, amount=amount) | fx.Gain(resource=thing, amount=amount):
                plus = "+" if amount > 0 and (thing in BUFFS or isinstance(effect, fx.Gain)) else ""
                return f"{term(words, thing).title()} {plus}{signed(amount)}"
            case fx.Draw(amount=amount):
                return f"{term(words, 'draw')} {amount}"
            case fx.Heal(amount=amount):
                return f"{words('abyss.picture.heal')} {amount}"
            case fx.Summon() | fx.Deploy():
                return term(words, "minion" if isinstance(effect, fx.Summon) else "device")
    return ""


def outcome_text(words: Words, view: View, fight: FightView, held: HandCard) -> str:
    """What it would do now, as sentences."""
    forecast = held.forecast
    if _reaches_others(fight, held):
        shares = (
            words("abyss.hand.share", count=count, letter=enemy_letter(number))
            for number, count in forecast.damage.items()
        )
        damage = words("abyss.hand.damage_each", shares=words.listing(shares))
    else:
        figure = damage_figure(fight, held)
        damage = figure and words("abyss.hand.damage", damage=figure)
    others = [each for each in total_effects(view, held) if not isinstance(each, fx.LoseHp)]  # in `hp_lost`
    return words.sentences(
        [
            words("abyss.hand.hp_lost", count=forecast.hp_lost) if forecast.hp_lost else "",
            damage,
            effects_text(words, view.book, others),
            "" if forecast.certain else words("abyss.hand.uncertain"),
        ]
    )


def printed_and_now(words: Words, book: Book, card: CardId, now: str) -> str:
    """A card's printed rule, and what it does now if that is anything else."""
    printed = card_text(words, book, card)
    is_new = any(sentence not in printed for sentence in _SENTENCE.findall(now))
    return words.sentences([printed, words("abyss.hand.now", text=now) if is_new else ""])


def hand_line(words: Words, view: View, fight: FightView, held: HandCard, copies: int) -> str:
    text = printed_and_now(words, view.book, held.card, outcome_text(words, view, fight, held))
    facts = cost_mark(view.book, held.card), name(words, "kind", view.book.cards[held.card].kind)
    return entry_line(words, card_name(words, held.card, copies), text, *facts)


def untold_rules(words: Words, book: Book, card: CardId) -> str:
    """The part of a card's rules that its tile's figures leave unclear, such as what makes a number grow."""
    printed = book.cards[card]
    if printed.triggers:
        return card_text(words, book, card)
    unclear = [
        effect
        for effect in printed.effects
        if effect.when
        or getattr(effect, "per", None)
        or isinstance(effect, fx.Attach | fx.Activate | fx.AddCard)
    ]
    return effects_text(words, book, unclear)


def warnings(words: Words, view: View, fight: FightView) -> Iterator[str]:
    """What a tap would bring that no button shows. Cards that would do the same share a line."""
    already_forced = fight.end_turn is not None and fight.end_turn.forced_play
    if already_forced:
        yield words("abyss.warning.corruption_full")
    cards_by_text: dict[str, list[CardId]] = {}
    for held in {held.card: held for held in fight.hand if held.illegal is None}.values():
        for text in _side_effects(words, view.book, held, already_forced):
            cards_by_text.setdefault(text, []).append(held.card)
    for text, cards in cards_by_text.items():
        yield words("abyss.warning.line", cards=card_list(words, cards), text=text)


def _side_effects(words: Words, book: Book, held: HandCard, already_forced: bool) -> Iterator[str]:
    forecast = held.forecast
    if forecast.replaced_minions:
        minions = (
            words("abyss.warning.minion", name=ally_name(words, each.card, "minion"), hp=each.hp)
            for each in forecast.replaced_minions
        )
        yield words("abyss.warning.replaces_minion", allies=words.listing(minions))
    if forecast.replaced_devices:
        devices = (ally_name(words, each.card, "device") for each in forecast.replaced_devices)
        yield words("abyss.warning.replaces_device", allies=words.listing(devices))
    if forecast.breakdown:
        yield words("abyss.warning.breakdown", count=book.mechanics.breakdown_hp)
    if forecast.forced_play and forecast.resource > 0 and not already_forced:
        yield words("abyss.warning.fills_corruption")


def ally_name(words: Words, card: CardId | None, keyword: str) -> str:
    """A Minion or a Device is named after the card that brought it, if one did."""
    return card_name(words, card) if card else name(words, "keyword", keyword)
