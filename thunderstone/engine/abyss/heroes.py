"""The heroes' own rules, by the moment at which they act. Their bonuses are in `formulas`."""

from thunderstone.engine.abyss import events, harm, limits, piles
from thunderstone.engine.abyss.catalogue import Card
from thunderstone.engine.abyss.events import Harm
from thunderstone.engine.abyss.play import Play
from thunderstone.engine.abyss.terms import Kind, Mechanic, Resource, Status, Tag


def resource_most(play: Play) -> int | None:
    mechanics = play.book.mechanics
    return {
        Mechanic.INSIGHT: mechanics.insight_most,
        Mechanic.SANITY: mechanics.sanity_most,
        Mechanic.COMBO: mechanics.combo_most,
        Mechanic.CORRUPTION: mechanics.corruption_most,
    }.get(play.mechanic)


def gain(play: Play, resource: Resource, amount: int) -> None:
    """Another hero's resource is lost on this one."""
    if resource is Resource.ENERGY:
        fight = play.fight
        change = max(0, min(fight.energy + amount, limits.ENERGY)) - fight.energy
        fight.energy += change
    else:
        change = _shift(play, amount) if resource.value == play.mechanic.value else 0
    if change:
        play.log(events.Gained, resource, change)
        _check_sanity(play)


def _shift(play: Play, amount: int) -> int:
    old = play.state.resource
    play.state.resource = max(0, min(old + amount, resource_most(play) or 0))
    return play.state.resource - old


def _check_sanity(play: Play) -> None:
    if play.mechanic is Mechanic.SANITY and not play.state.resource:
        mechanics = play.book.mechanics
        play.log(events.BrokeDown)
        harm.lose_hp(play, play.state.body, mechanics.breakdown_hp, Harm.LOSS)
        piles.create(play, mechanics.breakdown_card, "discard")
        play.state.resource = mechanics.breakdown_sanity


def start_fight(play: Play) -> None:
    if play.mechanic is Mechanic.SANITY:
        play.state.resource = play.book.mechanics.sanity_start


def keep_block(play: Play) -> None:
    if play.mechanic is Mechanic.ARMOR:
        body, mechanics = play.state.body, play.book.mechanics
        armor = min(mechanics.armor_most, body.block // mechanics.armor_block)
        harm.apply_status(play, body, Status.ARMOR, armor)


def pay_rite(play: Play, hp: int) -> None:
    state = play.state
    harm.lose_hp(play, state.body, hp, Harm.RITE)
    if play.mechanic is Mechanic.BLOOD_RITE:
        step, paid = play.book.mechanics.rite_step, state.resource
        state.resource += hp
        harm.apply_status(play, state.body, Status.STRENGTH, state.resource // step - paid // step)


def card_drew(play: Play, drawn: int) -> None:
    if play.mechanic is Mechanic.INSIGHT:
        gain(play, Resource.INSIGHT, drawn)


def card_played(play: Play, card: Card) -> None:
    if play.mechanic is Mechanic.SANITY and card.tag is Tag.SPELL:
        gain(play, Resource.SANITY, -play.book.mechanics.sanity_per_spell)
    elif play.mechanic is Mechanic.CORRUPTION and card.tag is Tag.ABYSSAL:
        gain(play, Resource.CORRUPTION, 1)
    elif play.mechanic is Mechanic.COMBO and card.kind is Kind.ATTACK and play.fight.attacks_played > 1:
        gain(play, Resource.COMBO, 1)


def check_insight(play: Play) -> None:
    if play.mechanic is Mechanic.INSIGHT:
        state, fight, mechanics = play.state, play.fight, play.book.mechanics
        while state.resource >= mechanics.insight_spent and fight.insight_uses < mechanics.insight_uses:
            fight.insight_uses += 1
            gain(play, Resource.INSIGHT, -mechanics.insight_spent)
            gain(play, Resource.ENERGY, 1)
            piles.draw(play, 1)


def is_possessed(play: Play) -> bool:
    return play.mechanic is Mechanic.CORRUPTION and play.state.resource == play.book.mechanics.corruption_most


def end_turn(play: Play) -> None:
    state = play.state
    if play.mechanic is Mechanic.COMBO:
        state.resource //= 2
    elif play.mechanic is Mechanic.CORRUPTION and (
        loss := state.resource // play.book.mechanics.corruption_loss_step
    ):
        harm.lose_hp(play, state.body, loss, Harm.CORRUPTION)


def win_fight(play: Play) -> None:
    state = play.state
    if play.mechanic is Mechanic.BLOOD_RITE:
        harm.heal(play, state.body, min(state.resource // 2, play.book.mechanics.rite_heal_most))
    state.resource = state.resource // 2 if play.mechanic is Mechanic.CORRUPTION else 0
