"""Planning the next turn. The draft travels in its controls' ids, and counts only once it is saved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle
from msgspec import structs

from cogs.classic.screens.context import ClassicVerb, ScreenContext
from cogs.classic.screens.market_panel import pile_choice
from cogs.game_screens import ChosenPlan
from cogs.kit.controls import Control
from cogs.kit.screen import Button, Choice, Menu, Row, Screen, small
from renderers.classic.forecast_text import verdict_line
from renderers.classic.names import LETTERS, card_list, name
from renderers.classic.pictures import fight_picture
from renderers.classic.threats import verdicts
from renderers.i18n import Words
from thunderstone.engine.classic.actions import Fight
from thunderstone.engine.classic.plans import ANY_MONSTER, Intent, next_action
from thunderstone.engine.classic.view.preview import as_if_own_turn
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.engine.game import Refusal
from thunderstone.tables.access import require_planner
from thunderstone.tables.refusals import Refused

_NO_MONSTER = "-"
_REST, _ASK, _DROP = "rest", "ask", "drop"


@dataclass(frozen=True, slots=True)
class _Draft:
    turn: int
    first: str = ANY_MONSTER
    second: str = _NO_MONSTER
    buys: tuple[str, ...] = ()
    destroys: tuple[str, ...] = ()

    @property
    def intent(self) -> Intent:
        fights = tuple(each for each in (self.first, self.second) if each != _NO_MONSTER)
        return Intent(fights, buys=self.buys, destroys=self.destroys)


def open_plan(context: ScreenContext) -> Screen:
    draft = _Draft(_next_turn(context))
    if saved := context.saved_plan:
        first, second, *_ = *saved.fights, _NO_MONSTER, _NO_MONSTER
        draft = _Draft(draft.turn, first, second, saved.buys, saved.destroys)
    return _screen(context, draft)


def edit_plan(context: ScreenContext, arg: str, values: Sequence[str]) -> Screen | ChosenPlan:
    if not arg:
        return open_plan(context)
    part, draft = _unpack(context, arg)
    if draft.turn != _next_turn(context):
        raise Refusal(Refused.STALE)
    match part:
        case "first":
            second = _NO_MONSTER if values[0] in (ANY_MONSTER, _NO_MONSTER) else draft.second
            return _screen(context, replace(draft, first=values[0], second=second))
        case "second":
            return _screen(context, replace(draft, second=values[0]))
        case "buys":
            return _screen(context, replace(draft, buys=tuple(values)))
        case "destroys":
            return _screen(context, replace(draft, destroys=context.view.scenario.in_order(values)))
    return ChosenPlan(
        draft.turn, None if part == _DROP else structs.replace(draft.intent, rests=part == _REST).dump()
    )


def _next_turn(context: ScreenContext) -> int:
    table = context.table_view.table
    person = table.occupants[context.own.seat].person
    assert person is not None
    return table.next_turn_of(require_planner(table, person.user_id))


def _screen(context: ScreenContext, draft: _Draft) -> Screen:
    words, view = context.words, context.view

    def control(part: str) -> Control:
        return Control(context.game_id, ClassicVerb.PLAN, _pack(context, part, draft), needs_epoch=True)

    ahead = as_if_own_turn(view)
    assert ahead.turn is not None
    prospects = [verdict_line(words, each, will_draw=ahead.turn.entry_draws > 0) for each in verdicts(ahead)]
    outlook, gold = _as_things_stand(words, ahead, draft)
    piles = [
        replace(_purchase(context, card, gold), selected=card in draft.buys)
        for card, stock in view.market.items()
        if stock or card in draft.buys
    ]
    drop = [Button(words("classic.plan.button.drop"), control(_DROP))] if context.saved_plan else []
    fights = draft.intent.fights
    has_second = draft.first not in (ANY_MONSTER, _NO_MONSTER) or draft.second != _NO_MONSTER
    saves = [
        Button(
            words(f"classic.plan.button.{_REST if fights else 'only_rest'}"),
            control(_REST),
            ButtonStyle.success,
        )
    ]
    saves += (
        [Button(words(f"classic.plan.button.{_ASK}"), control(_ASK), ButtonStyle.success)] if fights else []
    )
    return [
        context.heading("classic.plan.heading"),
        fight_picture(ahead, words),
        words("classic.plan.bearer") if view.bearer_position is not None else small(outlook),
        Menu(
            words("classic.plan.menu.first"),
            control("first"),
            list(_monsters(context, "first", draft.first, prospects)),
        ),
        Menu(
            words("classic.plan.menu.second"),
            control("second"),
            list(_monsters(context, "second", draft.second, prospects)) if has_second else [],
        ),
        _destroy_menu(context, control("destroys"), draft),
        Menu(words("classic.plan.menu.buys", gold=gold), control("buys"), piles, least=0, most=len(piles)),
        *(Row([each]) for each in saves),
        Row([context.back_button(), *drop]),
    ]


def _purchase(context: ScreenContext, card: str, gold: int) -> Choice:
    words, cost = context.words, context.view.scenario.cards[card].cost
    warning = words("classic.plan.too_dear") if cost > gold else ""
    return pile_choice(context, card, words("classic.fact.cost", amount=cost), warning)


def _as_things_stand(words: Words, ahead: View, draft: _Draft) -> tuple[str, int]:
    """What the draft would do if the hall stayed as it is, and the gold that it would shop with."""
    assert ahead.turn is not None
    opening = next_action(
        structs.replace(ahead, bearer_position=None), structs.replace(draft.intent, rests=True), ()
    )
    if not isinstance(opening, Fight):
        return words(f"classic.plan.now.{'no_win' if draft.intent.fights else 'rest'}"), ahead.turn.rest_gold
    verdict, card = verdicts(ahead)[opening.position], name(words, ahead.hall[opening.position])
    return words(f"classic.plan.now.{'diseased' if verdict.diseases else 'fight'}", card=card), verdict.gold


def _destroy_menu(context: ScreenContext, control: Control, draft: _Draft) -> Menu:
    """Empty, and so left out, where a Rest destroys nothing."""
    words, scenario = context.words, context.view.scenario
    most = scenario.basics.rest_destroys
    held = {
        card: context.own.hand.count(card)
        for card in context.own.hand
        if most and card in scenario.destroyable
    }
    choices = [
        Choice(card_list(words, [card] * min(count, most)), card, selected=card in draft.destroys)
        for card, count in held.items()
    ]
    return Menu(words("classic.plan.menu.destroys"), control, choices, least=0, most=most)


def _monsters(context: ScreenContext, part: str, chosen: str, prospects: Sequence[str]) -> Iterator[Choice]:
    words, view = context.words, context.view

    def choice(what: str, value: str, about: str = "") -> Choice:
        return Choice(words(f"classic.plan.choice.{part}", what=what), value, about, value == chosen)

    yield choice(words("classic.plan.any"), ANY_MONSTER)
    for monster in dict.fromkeys(each for each in view.hall if each != view.bearer):
        place = view.hall.index(monster)
        about = words.facts([LETTERS[place], prospects[place]])
        yield choice(name(words, monster), monster, about)
    if chosen not in (ANY_MONSTER, _NO_MONSTER, *view.hall):
        yield choice(name(words, chosen), chosen, words("classic.plan.left_the_hall"))
    yield Choice(words(f"classic.plan.choice.no_{part}"), _NO_MONSTER, selected=chosen == _NO_MONSTER)


def _pack(context: ScreenContext, part: str, draft: _Draft) -> str:
    """Write a draft for a control's id. Monsters and cards go by their places in the catalogue, to fit."""
    monsters, cards = _numbered(context)
    buys, destroys = (sum(1 << cards.index(card) for card in each) for each in (draft.buys, draft.destroys))
    fights = f"{monsters.index(draft.first)}.{monsters.index(draft.second)}"
    return f"{part}.{draft.turn}.{fights}.{buys:x}" + (f".{destroys:x}" if destroys else "")


def _unpack(context: ScreenContext, arg: str) -> tuple[str, _Draft]:
    monsters, cards = _numbered(context)
    part, turn, first, second, *sets = arg.split(".")
    chosen = (tuple(card for place, card in enumerate(cards) if int(each, 16) >> place & 1) for each in sets)
    return part, _Draft(int(turn), monsters[int(first)], monsters[int(second)], *chosen)


def _numbered(context: ScreenContext) -> tuple[list[str], list[str]]:
    catalogue = context.view.scenario.catalogue
    return [ANY_MONSTER, _NO_MONSTER, *catalogue.monsters], list(catalogue.cards)
