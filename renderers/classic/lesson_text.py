"""The guided game's lessons. Each is worded from the position, so it is true of whatever was dealt."""

from collections.abc import Iterable, Iterator

from renderers.classic.names import LETTERS, name
from renderers.classic.piles import is_immune
from renderers.classic.rules_text import what_beats
from renderers.classic.threats import bearer_threat, verdicts
from renderers.i18n import Words
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.catalogue.schema import Kind
from thunderstone.engine.classic.state import Phase
from thunderstone.engine.classic.turn.legality import MARKET_OPEN
from thunderstone.engine.classic.view.seat_view import View

_Lesson = tuple[str, dict[str, object]]  # its id, and the facts of its text


def lessons(words: Words, view: View, advised: do.Action) -> dict[str, str]:
    """The texts of those that matter now, by id, the most pressing first."""
    assert view.turn is not None
    found = (
        _in_the_village(words, view) if view.turn.phase in MARKET_OPEN else _in_the_hall(words, view, advised)
    )
    texts: dict[str, str] = {}
    for lesson, facts in found:
        texts.setdefault(lesson, words(f"classic.lesson.{lesson}", **facts))
    return texts


def _in_the_hall(words: Words, view: View, advised: do.Action) -> Iterator[_Lesson]:
    assert view.own is not None
    fares, scenario = list(enumerate(verdicts(view))), view.scenario
    owned = view.seats[view.own.seat].cards

    def monster(position: int) -> dict[str, object]:
        return {"card": name(words, view.hall[position]), "letter": LETTERS[position]}

    yield "fight", {}
    if view.bearer_position is not None:
        yield "bearer", monster(view.bearer_position)
    yield from _ward(view)
    if isinstance(advised, do.Rest):
        yield _escapes(words, view)
    if isinstance(advised, do.Fight) and (harm := scenario.monsters[view.hall[advised.position]].harm):
        yield "harm", monster(advised.position) | {"harm": harm}
    yield from _trophies(words, view, view.own.hand)
    if any(verdict.kind == "level" for _, verdict in fares):
        yield "levels", {}
    if view.turn and view.turn.entry_draws:
        yield "draws", {"count": view.turn.entry_draws}
    for position, verdict in fares:
        if verdict.diseases:
            yield "disease", monster(position)
    for position, stats in enumerate(scenario.monsters[each] for each in view.hall):
        if stats.heroes > 1:
            yield "party", monster(position) | {"size": stats.heroes}
        if stats.immune and any(is_immune(scenario, view.hall[position], card) for card in owned):
            yield "immune", monster(position) | {"kind": words(f"classic.lesson.immune_to.{stats.immune}")}
        if stats.harm:
            yield "harm", monster(position) | {"harm": stats.harm}
        if stats.armour:
            yield "armour", monster(position)
    yield _escapes(words, view)


def _in_the_village(words: Words, view: View) -> Iterator[_Lesson]:
    assert view.own is not None
    assert view.turn is not None
    scenario, bearer = view.scenario, bearer_threat(view)
    if view.turn.phase is Phase.RESTING:
        yield _escapes(words, view)
    yield "gold", {}
    if view.turn.destroyable:
        yield "destroy", {"count": scenario.basics.rest_destroys}
    for card in view.own.gained:
        if (monster := scenario.monsters.get(card)) and monster.harm:
            yield "harm", {"card": name(words, card), "harm": monster.harm}
    for card in (*view.own.gained, *view.own.played, *view.own.hand):
        if scenario.cards[card].light:
            yield "light", {"card": name(words, card)}
    seat = view.seats[view.own.seat]
    if seat.trainee and seat.xp >= scenario.xp_to_leave[seat.trainee.level]:
        yield "levels", {}
    if view.bearer_position is None:
        advice = what_beats(words, bearer.monster)
        yield "goal", {"card": name(words, view.bearer), "needed": scenario.net_to_win, "advice": advice}
    owned = view.seats[view.own.seat].cards
    yield from _trophies(words, view, view.own.gained)
    for card in owned:
        if scenario.cards[card].kind is Kind.FOOD:
            yield "force", {"card": name(words, card), "force": scenario.basics.force_per_attack}
    for card in owned:
        if card in scenario.basics.hero_cards:
            yield "hero_card", {"card": name(words, card)}
    yield "look_up", {}


def _trophies(words: Words, view: View, cards: Iterable[str]) -> Iterator[_Lesson]:
    for card in cards:
        if card in view.scenario.monsters and (attack := view.scenario.cards[card].attack):
            yield "trophies", {"card": name(words, card), "attack": attack}


def _escapes(words: Words, view: View) -> _Lesson:
    cost = words("classic.lesson.escape_cost", count=view.escape_cost(view.hall[0]))
    bonus = view.scenario.basics.rest_gold + view.scenario.difficulty.gold
    return "escapes", {"card": name(words, view.hall[0]), "cost": cost, "bonus": bonus}


def _ward(view: View) -> Iterator[_Lesson]:
    if view.par is not None and (view.par or view.seats[0].ward.amount):
        yield "ward", {"par": view.par}
