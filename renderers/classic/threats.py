"""What a monster asks of the viewer, and how their hand fares against it. Text and pictures both quote it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import structs

from renderers.classic.piles import is_immune
from thunderstone.engine.classic.catalogue.scenario import Scenario
from thunderstone.engine.classic.catalogue.schema import CardId, HeroId, Monster, MonsterId, Tier
from thunderstone.engine.classic.turn.battle import foe_of
from thunderstone.engine.classic.view.forecast import Target
from thunderstone.engine.classic.view.seat_view import View


class Threat(NamedTuple):
    """A monster where it stands."""

    id: MonsterId
    monster: Monster
    ward: int
    dark: int  # the Light that avoids every penalty: for its own darkness, and for its depth

    @property
    def toughness(self) -> int:
        """The damage that defeats it."""
        return self.monster.hp + self.monster.armour + self.ward

    @property
    def is_bearer(self) -> bool:
        return self.monster.tier is Tier.BEARER


class Verdict(NamedTuple):
    """The best that a hand can do against one monster."""

    kind: Literal["wins", "loses_game", "short", "too_few", "level", "too_deep"]
    amount: int = 0  # the damage that is missing, or the party or the level that is needed
    cards: tuple[CardId, ...] = ()  # those that a win spends
    gold: int = 0  # to spend after a win
    diseases: int = 0
    leader: HeroId | None = None  # of a win, where the viewer has two heroes

    @property
    def is_win(self) -> bool:
        return self.kind in ("wins", "loses_game")


def threat_of(
    scenario: Scenario, monster_id: MonsterId, position: int = 0, ward: int | None = None
) -> Threat:
    """`ward` is a player's own. Without it, a Bearer has only the Ward that is the same for all."""
    monster = scenario.monsters[monster_id]
    if ward is None or monster.tier is not Tier.BEARER:
        ward = scenario.fixed_ward(monster)
    return Threat(monster_id, monster, ward, foe_of(monster, position, ward).light)


def seat_in_focus(view: View) -> int:
    """The viewer's seat or, for an onlooker, that of the player whose turn it is."""
    return view.own.seat if view.own else view.active


def wants_xp(view: View) -> bool:
    """False once the viewer's heroes are all at the top level."""
    return view.own is None or view.seats[view.own.seat].trainee is not None


def threat_at(view: View, position: int) -> Threat:
    return _as_met(view, view.hall[position], position)


def bearer_threat(view: View) -> Threat:
    """The Bearer where it stands or, until it comes, as it would be at A."""
    return _as_met(view, view.bearer, view.bearer_position or 0)


def _as_met(view: View, monster: MonsterId, position: int) -> Threat:
    ward = view.seats[seat_in_focus(view)].ward.amount
    return without_idle_traits(threat_of(view.scenario, monster, position, ward), view.scenario, view.market)


def without_idle_traits(threat: Threat, scenario: Scenario, on_sale: Iterable[CardId]) -> Threat:
    """Being a fire dragon matters only where the village sells a weapon against one."""
    if not threat.monster.fire or any(scenario.cards[card].against_fire for card in on_sale):
        return threat
    return threat._replace(monster=structs.replace(threat.monster, fire=False))


def verdicts(view: View) -> list[Verdict]:
    """One for each place in the hall, if the viewer is about to fight. Otherwise none."""
    return [_verdict(view, target) for target in view.turn.targets] if view.turn else []


def _verdict(view: View, target: Target) -> Verdict:
    assert view.own is not None
    if (best := target.best) and best.battle.won:
        loses_game = target.if_defeated is not None and view.own.seat not in target.winners_if_defeated
        # A card that joins by itself is not named against a monster that it does nothing to.
        joined = (
            card for card in view.own.band.committed if not is_immune(view.scenario, target.monster, card)
        )
        cards = (*joined, *best.party.cards)
        leader = best.party.leader if view.own.band.heroes[1:] else None
        return Verdict(
            "loses_game" if loses_game else "wins", 0, cards, best.gold, best.battle.diseases, leader
        )
    if target.too_deep:
        return Verdict("too_deep")
    if not target.within_level:
        return Verdict("level", view.scenario.monsters[target.monster].level)
    if target.closest.heroes < target.closest.heroes_needed:
        return Verdict("too_few", target.closest.heroes_needed)
    return Verdict("short", target.closest.shortfall)
