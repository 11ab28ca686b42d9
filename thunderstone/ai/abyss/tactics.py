"""Searches one turn of a fight, by the real rules, in a world whose draw order is made up.

Cards are tried in one sensible order, so that only the choice of cards is searched. A card that is drawn
on the way is never looked at: the plan stops there, and the turn is searched again.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from thunderstone.ai.abyss.appraisal import Appraisal
from thunderstone.ai.abyss.outlook import health, outlook, urgency
from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss import cards, heroes, sampling, turns
from thunderstone.engine.abyss.play import FightOver, Play
from thunderstone.engine.abyss.state import Fight, State
from thunderstone.engine.abyss.terms import CardId, Fate, Kind
from thunderstone.engine.chance import KEY_BYTES

_MOST_TRIES = 60  # cards played in one search
_LOYALTY = 1.2  # changing the target costs a click
_UNSEEN_CARD = 1.0  # points, for the wider choice
_UNSEEN_PLAY = 7.0  # points, if there is energy for it
_WON, _LOST = 1.0, -1000.0


def plan_turn(appraisal: Appraisal, known: State) -> list[do.Action]:
    fight = known.fight
    assert fight is not None
    if fight.pending:
        return [do.Choose(_least_missed(appraisal, fight))]
    if len(fight.enemies) > 1:
        best = max(
            fight.enemies,
            key=lambda enemy: urgency(appraisal, enemy) * (_LOYALTY if enemy.number == fight.target else 1),
        )
        if best.number != fight.target:
            return [do.Aim(best.number)]
    hand = [card for card in fight.hand if appraisal.book.cards[card].kind is not Kind.CURSE]
    hand.sort(key=lambda card: appraisal.cards[card].place)
    search = _Search(appraisal, known)
    search.visit(Play(appraisal.book, sampling.world(known, bytes(KEY_BYTES))), hand, _Line())
    return [do.PlayCard(card) for card in search.best] or [do.EndTurn()]


def _least_missed(appraisal: Appraisal, fight: Fight) -> CardId:
    return min(fight.hand, key=lambda card: appraisal.cards[card].surplus)


class _Line(NamedTuple):
    plan: tuple[CardId, ...] = ()  # up to the first surprise
    surprised: bool = False
    unseen: int = 0  # cards that came into the hand
    passed_up: float = inf  # the lowest cost of a card that was left out, though it does no harm


class _Search:
    def __init__(self, appraisal: Appraisal, known: State) -> None:
        self.appraisal = appraisal
        self.deck = appraisal.deck_output(known.deck, known.powers)
        self.tries = 0
        self.best: tuple[CardId, ...] = ()
        self.score = -inf

    def visit(self, play: Play, options: Sequence[CardId], line: _Line) -> None:
        """`play` is used up."""
        fight, printed, passed_up = play.fight, play.book.cards, line.passed_up
        for index, card in enumerate(options):
            if card in options[:index] or card not in fight.hand or cards.bar_to_playing(play, card):
                continue
            if self.tries >= _MOST_TRIES and self.score > -inf:
                return
            later = options[index + 1 :]
            self._try(play, card, later, line._replace(passed_up=passed_up))
            if not self.appraisal.cards[card].optional:
                cost = printed[card].cost
                passed_up = min(passed_up, cost)
                if not cost or cost + sum([printed[each].cost for each in later]) <= fight.energy:
                    break  # it can be played beside any of the rest
        if fight.energy < passed_up or (line.unseen and fight.energy):
            self._stop(play, line)

    def _try(self, before: Play, card: CardId, later: Sequence[CardId], line: _Line) -> None:
        self.tries += 1
        play = Play(before.book, before.state.clone())
        old, new = before.fight, play.fight
        plan = line.plan if line.surprised else (*line.plan, card)
        try:
            cards.play_card(play, card)
            gained, asked = len(new.hand) - len(old.hand) + 1, new.pending is not None
            while new.pending:
                cards.choose(play, _least_missed(self.appraisal, new))
        except FightOver as over:
            self._note(plan, self._ended(play, over.fate) + _WON / len(plan))
            return
        surprised = (
            line.surprised
            or asked
            or gained != 0
            or len(new.enemies) != len(old.enemies)
            or play.state.chance.counters != before.state.chance.counters
        )
        self.visit(play, later, _Line(plan, surprised, line.unseen + max(0, gained), line.passed_up))

    def _stop(self, play: Play, line: _Line) -> None:
        head_start = line.unseen * _UNSEEN_CARD + min(line.unseen, play.fight.energy) * _UNSEEN_PLAY
        try:
            turns.finish_round(play)
        except FightOver as over:
            self._note(line.plan, self._ended(play, over.fate) + (over.fate is not Fate.WON) * head_start)
        else:
            heroes.keep_block(play)
            self._note(line.plan, outlook(self.appraisal, play, self.deck, head_start))

    def _ended(self, play: Play, fate: Fate) -> float:
        return health(play) + _WON if fate is Fate.WON else _LOST

    def _note(self, plan: tuple[CardId, ...], score: float) -> None:
        if score > self.score:
            self.best, self.score = plan, score
