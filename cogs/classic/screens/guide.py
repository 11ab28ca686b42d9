"""What the guided game adds to a panel: any lesson, the move to make, and why."""

from dataclasses import replace

from discord import ButtonStyle

from cogs.classic import guided_game
from cogs.classic.screens.context import ScreenContext
from cogs.kit.screen import Button, small
from renderers.classic.hint_text import move_text, reason
from thunderstone.engine.classic.actions import Action, Buy, Rest


def guidance(context: ScreenContext) -> tuple[list[str], Action | None]:
    """Its lines, of which the last is the reason, and the move that they advise. Other games have none."""
    if context.table_view.table.lessons is None:
        return [], None
    words, hint = context.words, guided_game.advice(context.view)
    due = guided_game.due_lesson(context.table_view, words)
    move = words("classic.panel.guide", move=move_text(words, context.view, hint.action)[0])
    if not due and not any(isinstance(each, Buy | Rest) for each in context.turn.legal):
        return [move, ""], hint.action  # there is hardly a choice to explain
    return [due[2] if due else "", move, small(reason(words, context.view, hint))], hint.action


def as_advised(context: ScreenContext, button: Button, advised: Action | None) -> Button:
    """Under a guide only the advised move is lit: in blue, as green means any clean win. Red stays red."""
    if advised is None or button.style is ButtonStyle.danger:
        return button
    is_advised = button.control.arg == context.action_id(advised)
    return replace(button, style=ButtonStyle.primary if is_advised else ButtonStyle.secondary)
