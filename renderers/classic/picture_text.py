"""What each picture shows, as lines of text: for players without pictures, and for alt text.

A `brief` form keeps only the main facts, for where alt text would otherwise be too long.
"""

from collections.abc import Mapping, Sequence

from renderers.classic import status_text
from renderers.classic.forecast_text import escape, monster_line, verdict_line
from renderers.classic.names import LETTERS, card_list, name
from renderers.classic.piles import piles_of
from renderers.classic.rules_text import card_offer, card_text, hero_summary, threat_facts, what_beats
from renderers.classic.threats import bearer_threat, threat_of, verdicts
from renderers.i18n import Words, signed
from thunderstone.engine.classic.catalogue.scenario import Mode, Scenario
from thunderstone.engine.classic.catalogue.schema import HeroId
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.engine.game import Offer


def bearer(words: Words, view: View) -> list[str]:
    facts = threat_facts(words, bearer_threat(view))
    line = words("classic.lobby.bearer", card=name(words, view.bearer), facts=facts)
    return [line, status_text.bearer_timing(words, view)]


def hall(words: Words, view: View, fresh: frozenset[int] = frozenset(), *, brief: bool = False) -> list[str]:
    by_position, lines = dict(enumerate(verdicts(view))), bearer(words, view)
    for position, monster_id in enumerate(view.hall):
        monster = view.scenario.monsters[monster_id]
        reward = words("classic.fact.reward_brief", xp=monster.xp, gold=monster.gold)
        facts = (
            [LETTERS[position], name(words, monster_id)]
            if brief
            else [monster_line(words, view, position), reward]
        )
        lines.append(words.facts([*facts, words("classic.fact.new") if position in fresh else ""]))
        if view.turn and (verdict := by_position.get(position)):
            lines.append(verdict_line(words, verdict, will_draw=view.turn.entry_draws > 0))
    if view.hall and not (by_position or view.ending):
        lines.append(escape(words, view, "classic.page.escapes_next", 0))
    return lines


def players(words: Words, view: View, names: Sequence[str]) -> list[str]:
    is_rival = view.scenario.config.mode is Mode.COMPETITIVE
    lines = []
    for index, (player, seat) in enumerate(zip(names, view.seats, strict=True)):
        facts = [
            words("classic.fact.vp", amount=signed(seat.net if is_rival else seat.vp)),
            words("classic.fact.ward", amount=seat.ward.amount) if is_rival and seat.ward.amount else "",
            status_text.heroes(words, seat),
        ]
        crown = "👑 " if index in status_text.crowned(view) else ""
        lines.append(crown + words("classic.page.player", player=player, facts=words.facts(facts)))
    return lines


def hand(words: Words, view: View, *, brief: bool = False) -> list[str]:
    if view.own is None:
        raise ValueError("an onlooker has no hand to picture")
    scenario, band, seat = view.scenario, view.own.band, view.seats[view.own.seat]
    held = (*band.hand, *band.committed)
    return [
        words("classic.panel.hand", cards=card_list(words, held)),
        *status_text.hero_lines(words, view, seat),
        "-# " + status_text.xp_progress(words, scenario, seat),
        *("-# " + _card_in_hand(words, scenario, card) for card in dict.fromkeys(held) if not brief),
    ]


def _card_in_hand(words: Words, scenario: Scenario, card: str) -> str:
    gold = words("classic.fact.gold", amount=scenario.cards[card].gold)
    return words.facts([name(words, card), card_text(words, scenario, card).rstrip(".。"), gold])


def village(words: Words, view: View, *, brief: bool = False) -> list[str]:
    lines = bearer(words, view)
    for pile in piles_of(view):
        facts = [f"**{name(words, pile.card)}**", words("classic.fact.cost", amount=pile.price)]
        if not (brief and pile.stock):
            facts.append(words("classic.fact.stock", count=pile.stock))
        lines.append(words.facts(facts))
        if pile.stock and not brief:
            warning = words("classic.panel.immune") if pile.bearer_is_immune else ""
            lines.append("-# " + words.sentences([warning, card_offer(words, view.scenario, pile.card)]))
    if view.own:
        seat = view.seats[view.own.seat]
        lines.append(
            words.facts(
                [status_text.heroes(words, seat), status_text.xp_progress(words, view.scenario, seat)]
            )
        )
    return lines


def lobby(
    words: Words, scenario: Scenario, offer: Offer, takers: Mapping[HeroId, str], *, brief: bool = False
) -> list[str]:
    threat = threat_of(scenario, offer.featured)
    facts = words.facts([threat_facts(words, threat), what_beats(words, threat.monster)])
    prices = (
        words("classic.lobby.priced", card=name(words, card), cost=scenario.cards[card].cost)
        for card in offer.on_sale
    )
    lines = [
        words("classic.lobby.bearer", card=name(words, offer.featured), facts=facts),
        words("classic.lobby.village", cards=words.listing(prices)) if offer.on_sale else "",
    ]
    for hero in offer.choices:
        summary = "" if brief else hero_summary(words, scenario, scenario.catalogue.heroes[hero])
        about = words("classic.lobby.taken", player=takers[hero]) if hero in takers else summary
        lines.append("-# " + words.facts([f"**{name(words, hero)}**", about]))
    return lines
