"""Everything that a turn seldom needs, one tap from its panel."""

from cogs.classic.screens import ways_out
from cogs.classic.screens.context import ClassicVerb, ScreenContext
from cogs.classic.screens.reference import look_up_menu, rules_button, things_in_sight
from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines, small
from renderers.classic import status_text
from renderers.classic.names import name
from thunderstone.engine.classic.actions import Train


def more_page(context: ScreenContext) -> Screen:
    words, view, table = context.words, context.view, context.table_view.table
    score, ward = status_text.score_explained(words, view)
    gold = status_text.gold_explained(words, view)
    skip = Button(words("shell.button.skip_guide"), Control(table.id, Verb.SKIP_GUIDE))
    return [
        lines(
            context.heading("classic.page.more"),
            *([score, small(ward), small(gold)] if view.own else []),
        ),
        *(Row([each]) for each in _rare_moves(context)),
        look_up_menu(words, table.id, things_in_sight(view)),
        Row([*context.page_buttons(), context.log_button()]),
        Row(
            [
                rules_button(words, table.id),
                Button(words("classic.button.table"), Control(table.id, Verb.TABLE)),
                *context.sum_buttons(),
            ]
        ),
        Row([context.back_button(), *([skip] if table.lessons is not None and view.turn else [])]),
    ]


def _rare_moves(context: ScreenContext) -> list[Button]:
    words, turn = context.words, context.view.turn
    if turn is None:
        return []
    buttons = ways_out.rare_buttons(context) if turn.targets else []
    if any(target.best for target in turn.targets):
        buttons.insert(0, Button(words("classic.button.party"), context.for_now(ClassicVerb.PARTY)))
    return buttons + [
        context.action_button(words("classic.button.train", hero=name(words, action.hero)), action)
        for action in turn.legal
        if isinstance(action, Train)
    ]
