"""The buttons for not winning a fight: Rest, drawing first, Retreat and losing on purpose.

Each is on the panel when it is likely to be wanted, and otherwise behind More.
"""

from collections.abc import Iterator
from contextlib import suppress

from discord import ButtonStyle

from cogs.classic.screens.context import ClassicVerb, ScreenContext
from cogs.kit.phone_fit import LABEL_LENGTH
from cogs.kit.screen import Button
from renderers.classic.names import LETTERS, loss
from renderers.classic.threats import verdicts
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.state import Phase
from thunderstone.engine.classic.view.forecast import Forecast, Target
from thunderstone.engine.game import Refusal


def main_buttons(context: ScreenContext) -> list[Button]:
    """Those for the panel. Drawing comes last, and what then stands in its place asks before it acts."""
    if context.turn.phase is Phase.CHOOSING:
        return [_rest(context), *([_enter(context)] if _draws_may_win(context) else [])]
    return [_retreat(context), *([] if _has_a_win(context) else _lose(context))]


def rare_buttons(context: ScreenContext) -> list[Button]:
    if context.turn.phase is Phase.CHOOSING:
        return [] if _draws_may_win(context) else [_enter(context)]
    return _lose(context) if _has_a_win(context) else []


def _has_a_win(context: ScreenContext) -> bool:
    return any(verdict.is_win for verdict in verdicts(context.view))


def _draws_may_win(context: ScreenContext) -> bool:
    """Whether entering draws cards, and some monster lacks only a stronger hand."""
    fares = verdicts(context.view) if context.turn.entry_draws else []
    is_guided = context.table_view.table.lessons is not None  # the guide may advise it for other reasons
    return any(is_guided or verdict.kind in ("short", "too_few") for verdict in fares)


def _cost(context: ScreenContext, action: do.Action) -> str:
    return loss(context.words, context.view.scenario, context.previews.escapes(action).cost, "classic.button")


def _style(context: ScreenContext) -> ButtonStyle:
    """Never inviting, since a monster escapes; and red if that loses the game."""
    front = context.turn.targets[0]
    loses_game = front.if_escaped and context.own.seat not in front.winners_if_escaped
    return ButtonStyle.danger if loses_game else ButtonStyle.secondary


def _rest(context: ScreenContext) -> Button:
    def worded(key: str) -> str:
        return context.words(
            f"classic.button.{key}", gold=context.turn.rest_gold, cost=_cost(context, do.Rest())
        )

    label = worded("rest_ends" if context.turn.targets[0].if_escaped else "rest")
    if len(label) > LABEL_LENGTH:
        label = worded("rest_brief")
    return context.action_button(label, do.Rest(), _style(context))


def _enter(context: ScreenContext) -> Button:
    draws = context.turn.entry_draws
    label = context.words(f"classic.button.{'enter_and_draw' if draws else 'enter'}", count=draws)
    return context.action_button(label, do.Enter())


def _retreat(context: ScreenContext) -> Button:
    key = "retreat_ends" if context.turn.targets[0].if_escaped else "retreat"
    label = context.words(f"classic.button.{key}", cost=_cost(context, do.Retreat()))
    if _has_a_win(context):
        return Button(label, context.for_now(ClassicVerb.RETREAT), _style(context))
    return context.action_button(label, do.Retreat(), _style(context))


def _lose(context: ScreenContext) -> list[Button]:
    """The cheapest fight to lose, if there is one. Unlike a Retreat, it leads on to the shopping."""

    def cost(target: Target, lost: Forecast) -> tuple[int, ...]:
        points = context.previews.escapes(do.Fight(target.position, lost.party)).cost
        return bool(target.if_escaped), points, lost.battle.diseases, -lost.gold

    losses = list(_losses(context))
    if not losses:
        return []
    target, lost = min(losses, key=lambda each: cost(*each))
    fight, letter = do.Fight(target.position, lost.party), LETTERS[target.position]
    label = context.words("classic.button.lose", letter=letter, gold=lost.gold, cost=_cost(context, fight))
    return [context.action_button(label, fight)]


def _losses(context: ScreenContext) -> Iterator[tuple[Target, Forecast]]:
    """The fights that can be lost: even one that could be won, by sending a hero in alone."""
    unaided = [do.Party(each.hero) for each in context.own.band.heroes]
    for target in context.turn.targets:
        for party in [target.best.party, *unaided] if target.best else []:
            with suppress(Refusal):
                if not (forecast := context.view.forecast(target.position, party)).battle.won:
                    yield target, forecast
