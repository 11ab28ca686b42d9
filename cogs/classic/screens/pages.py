"""Screens for looking: the hall, the village, one's own cards, the log, and the wait for a turn."""

from operator import itemgetter

from discord import ButtonStyle

from cogs.classic.screens.context import ClassicVerb, ScreenContext
from cogs.classic.screens.reference import look_up_menu
from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines, small
from renderers.classic import forecast_text, log_text
from renderers.classic.pictures import hand_picture, village_picture
from renderers.tables.player_text import player_in_turn, seat_changes
from thunderstone.engine.classic.view.preview import hand_gold
from thunderstone.engine.game import Refusal
from thunderstone.tables.refusals import Refused
from thunderstone.tables.views import TURNS_IN_VIEW

_RECAP_HEIGHT = 150


def hall_page(context: ScreenContext) -> Screen:
    left = context.words("classic.page.dungeon_left", count=context.view.deck_size)
    return [
        lines(context.heading("classic.page.hall"), context.score_line()),
        context.hall_picture(),
        small(left),
        context.page_footer(ClassicVerb.HALL),
    ]


def village_page(context: ScreenContext) -> Screen:
    words, view = context.words, context.view
    return [
        context.heading("classic.page.village"),
        village_picture(view, words),
        look_up_menu(words, context.game_id, view.market),
        context.page_footer(ClassicVerb.VILLAGE),
    ]


def deck_page(context: ScreenContext) -> Screen:
    own = context.own
    piles = [
        context.cards_line("classic.page.played", own.played) if own.played else "",
        context.cards_line("classic.page.gained", own.gained) if own.gained else "",
        context.cards_line("classic.page.draw", own.draw),
        context.cards_line("classic.page.discard", own.discard),
    ]
    return [
        context.heading("classic.page.deck"),
        hand_picture(context.view, context.words),
        lines(*piles),
        context.page_footer(ClassicVerb.DECK),
    ]


def log_page(context: ScreenContext) -> Screen:
    words, turns = context.words, context.table_view.turns
    played = [
        (
            told.turn,
            words(
                "classic.story.numbered", number=told.turn + 1, player=context.teller(told), events=told.text
            ),
        )
        for told in log_text.tell(words, context.view, context.table_view.events)
    ]
    entries = [
        line
        for _, line in sorted(
            [*seat_changes(words, context.table_view.table, turns), *played], key=itemgetter(0)
        )
    ]

    def turn_to(label: str, last_turn: int, *, disabled: bool) -> Button:
        return Button(
            words(f"shell.button.{label}"),
            Control(context.game_id, Verb.LOG, str(last_turn)),
            disabled=disabled,
        )

    earlier = turn_to("earlier", max(0, turns.start - 1), disabled=turns.start == 0)
    later = turn_to("later", turns[-1] + TURNS_IN_VIEW, disabled=turns[-1] >= context.view.turns_played)
    paging = [] if earlier.disabled and later.disabled else [earlier, later]
    return [
        context.heading("classic.story.heading"),
        lines(*entries) or words("classic.story.empty"),
        Row([*paging, *(context.sum_buttons() if later.disabled else [])]),
        context.page_footer(Verb.LOG),
    ]


def sum_page(context: ScreenContext) -> Screen:
    words, fight = context.words, context.last_fight
    if fight is None:
        raise Refusal(Refused.STALE)
    heading = context.heading(
        "classic.sum.heading", player=player_in_turn(words, context.table_view.table, fight.seat, fight.turn)
    )
    return [
        lines(heading, *forecast_text.past_fight(words, context.view.scenario, fight)),
        context.page_footer(ClassicVerb.SUM),
    ]


def waiting_page(context: ScreenContext) -> Screen:
    """Someone else's turn. A player sees their next hand, and an onlooker the hall."""
    words, view = context.words, context.view
    doing = "thinking" if context.table_view.table.computer_to_act else "waiting"
    heading = context.heading(f"classic.panel.{doing}", player=context.players[view.active])
    refresh = context.open_button("refresh")
    if view.own is None:
        return [
            lines(heading, words("classic.panel.watching"), *context.recap_within(_RECAP_HEIGHT, 1)),
            context.hall_picture(),
            Row([context.more_button(), refresh]),
        ]
    recap = context.recap_within(_RECAP_HEIGHT, (view.active - view.own.seat) % len(view.seats))
    label = words(f"classic.plan.button.{'change' if context.saved_plan else 'open'}")
    plan = Button(label, Control(context.game_id, ClassicVerb.PLAN), ButtonStyle.primary)
    may_plan = context.table_view.table.has_several_people
    return [
        lines(heading, *recap, context.score_line(), words("classic.panel.next_hand", gold=hand_gold(view))),
        hand_picture(view, words),
        context.plan_news(),
        Row([context.more_button(), refresh, *([plan] if may_plan else [])]),
    ]
