"""A hint in words: the move, and the reason for it."""

from typing import assert_never

from renderers.classic import forecast_text
from renderers.classic.names import LETTERS, card_list, loss, name
from renderers.classic.piles import is_immune, piles_of
from renderers.classic.preview_text import given_up, gold_left
from renderers.classic.rules_text import card_offer
from renderers.classic.threats import verdicts, wants_xp
from renderers.i18n import Words
from renderers.tables.refusal_text import word_facts
from thunderstone.ai.brain import Hint
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.view.preview import Previews
from thunderstone.engine.classic.view.seat_view import View


def advice(words: Words, view: View, hint: Hint[do.Action]) -> list[str]:
    move, *details = move_text(words, view, hint.action)
    if isinstance(hint.action, do.Banish | do.Use | do.Discard | do.Buy | do.Destroy):
        preview = Previews(view).of(hint.action)
        move = words("classic.hint.move.leaving", move=move, left=gold_left(words, preview))
        details.append(given_up(words, preview))
    if isinstance(hint.action, do.Rest) and view.scenario.basics.rest_destroys:
        details.append(words("classic.hint.may_destroy"))
    return [move, reason(words, view, hint), *details]


def reason(words: Words, view: View, hint: Hint[do.Action]) -> str:
    """Why that move, and why in spite of anything that the screen warns of."""
    scenario, why, facts, despite = view.scenario, str(hint.why), word_facts(words, hint.facts, name), ""
    match hint.action:
        case do.Fight(position, party):
            forecast = view.forecast(position, party)
            facts["left"] = forecast.gold
            if why == "best_kill" and forecast.battle.diseases:
                despite = "worth_disease"
            elif why == "best_kill" and (at := view.bearer_position) is not None:
                despite = "bearer_can_wait" if verdicts(view)[at].kind == "short" else ""
        case do.Buy((best, *_)):
            adds = card_offer(words, scenario, best, with_xp=wants_xp(view))
            facts |= {"best": name(words, best), "adds": adds}
            despite = "before_the_bearer" if is_immune(scenario, view.bearer, best) else ""
        case do.Rest():
            facts["cost"] = loss(words, scenario, view.escape_cost(view.hall[0]))
        case do.EndTurn() if why == "nothing_worth_buying":
            if on_offer := [pile.card for pile in piles_of(view) if pile.stock and not pile.too_dear]:
                why, facts["best"] = (
                    "not_even",
                    name(words, max(on_offer, key=lambda card: scenario.cards[card].cost)),
                )
    return words.sentences(
        [words(f"classic.hint.why.{why}", **facts), despite and words(f"classic.hint.{despite}")]
    )


def move_text(words: Words, view: View, action: do.Action) -> list[str]:
    """The move as an order, and for a fight its party and outcome."""

    def say(key: str, **facts: object) -> str:
        return words(f"classic.hint.move.{key}", **facts)

    match action:
        case do.Enter():
            return [say("enter", count=view.turn.entry_draws if view.turn else 0)]
        case do.Retreat():
            return [say("retreat")]
        case do.Rest():
            return [say("rest")]
        case do.EndTurn():
            return [say("end")]
        case do.Fight(position, party):
            assert view.own is not None
            assert view.turn is not None
            forecast = view.forecast(position, party)
            monster = name(words, view.hall[position])
            return [
                say("fight" if forecast.battle.won else "lose", letter=LETTERS[position], card=monster),
                forecast_text.party_line(words, view.own.band, forecast.party),
                forecast_text.outcome(words, forecast, will_draw=view.turn.entry_draws > 0),
            ]
        case do.Banish(card, position):
            monster = name(words, view.hall[position])
            return [say("banish", card=name(words, card), letter=LETTERS[position], on=monster)]
        case do.Use(card, on):
            return [say("use_on" if on else "use", card=name(words, card), on=on and name(words, on))]
        case do.Discard(card):
            return [say("discard", card=name(words, card))]
        case do.Buy(cards):
            is_repeat = view.own is not None and len(cards) == 1 and cards[0] in view.own.gained
            return [say("buy_another" if is_repeat else "buy", cards=card_list(words, cards))]
        case do.Destroy(cards):
            return [say("destroy", cards=card_list(words, cards))]
        case do.Train(hero):
            return [say("train", hero=name(words, hero))]
        case _:
            assert_never(action)
