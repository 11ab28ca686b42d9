"""The first half of a turn: the hall and the hand in one picture, a button for each sure win, and Rest."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace

from discord import ButtonStyle

from cogs.classic.screens import ways_out
from cogs.classic.screens.card_uses import use_menus
from cogs.classic.screens.context import ONE_LINE, ClassicVerb, ScreenContext
from cogs.classic.screens.guide import as_advised, guidance
from cogs.kit.limits import clip
from cogs.kit.phone_fit import BUTTON_ROW, LABEL_LENGTH, MENU, first_that_fits, text_height
from cogs.kit.screen import Block, Button, Choice, Menu, Row, Screen, lines, small
from renderers.classic import catch_up, forecast_text, status_text
from renderers.classic.names import LETTERS, card_list, name, short_name
from renderers.classic.pictures import fight_picture
from renderers.classic.pictures.hall import fight_height
from renderers.classic.preview_text import escaping
from renderers.classic.threats import Verdict, verdicts
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.state import Phase
from thunderstone.engine.classic.view.preview import Escapes


def fight_panel(context: ScreenContext) -> Screen:
    view, words, turn = context.view, context.words, context.turn
    wins = {position: verdict for position, verdict in enumerate(verdicts(view)) if verdict.is_win}
    guide, advised = guidance(context)
    heading, score = context.heading(f"classic.panel.{turn.phase}"), context.score_line()
    warnings, menus = list(_warnings(context, wins)), use_menus(context)
    below = [
        *(Row([as_advised(context, each, advised)]) for each in ways_out.main_buttons(context)),
        context.turn_footer(),
    ]

    def room(*more: Block) -> float:
        return context.room_beside(
            [heading, score, *warnings, *guide, *menus, *below, *more], fight_height(view)
        )

    if guide and room(*_fights(context, wins, 0, advised)) < 0:
        guide.pop()  # its reason
    # The chief news comes before all else. What is left goes to the fights, then to the other news.
    chief = _chief_news(context)
    fights = _fights(context, wins, room(chief, context.ward_line(brief=True)), advised)
    ward = first_that_fits(room(*fights, chief), [context.ward_line(brief=True)])
    left = room(*fights, *ward)
    news = first_that_fits(left, [chief]) if guide else _news(context, left, chief)
    ward = first_that_fits(room(*fights, *news), [context.ward_line()], ward)
    too_low = first_that_fits(room(*fights, *news, *ward), [small(status_text.score_too_low(words, view))])
    picture = fight_picture(view, words, context.newcomers)
    # Without its picture the panel may be taller, so it has room for whatever news was left out.
    left_out = [] if guide else [each for each in _news(context, sys.maxsize, chief) if each not in news]
    return [
        lines(heading, *news, score, *ward, *too_low),
        replace(picture, text=lines(*left_out, picture.text)),
        lines(*warnings, *guide),
        *menus,
        *fights,
        *below,
    ]


def _chief_news(context: ScreenContext) -> str:
    """One line: what the last tap drew or did, that the Bearer has come, or why the score fell."""
    if context.turn.phase is not Phase.CHOOSING:
        return lines(*context.recap_within(ONE_LINE, 0))
    if context.view.bearer_position in context.newcomers:
        return small(context.words("classic.catch_up.bearer"))
    return small(catch_up.escapes(context.words, context.view, context.others_did))


def _news(context: ScreenContext, height: float, chief: str) -> list[str]:
    """As much as fits of what happened since the viewer's last turn, and at least the `chief`."""
    choosing = context.turn.phase is Phase.CHOOSING
    own_was_played = context.last_own_turn in context.table_view.stand_ins
    turns_back = max(1, len(context.view.seats) - 1) + own_was_played if choosing else 0
    recap = context.recap_within(height, turns_back)
    if chief and len(recap) < len(context.recap_within(sys.maxsize, turns_back)):
        recap = [chief]
    piles = catch_up.piles_running_out(context.words, context.view, context.others_did) if choosing else ""
    return [*recap, *first_that_fits(height - text_height(lines(*recap)), [small(piles)])]


def _warnings(context: ScreenContext, wins: Mapping[int, Verdict]) -> Iterator[str]:
    """What must be said beside the buttons, because they cannot say it."""
    words, view, turn = context.words, context.view, context.turn
    if turn.phase is Phase.CHOOSING:
        yield small(context.plan_news())
        if cures := [card for card in context.own.played if view.scenario.cards[card].cures]:
            yield small(words("classic.panel.played_itself", cards=card_list(words, cures)))
    yield small(status_text.marks(words, view.seats[context.own.seat]))
    letters: dict[Escapes, list[str]] = {}
    for position in wins if view.scenario.hall_advances or view.bearer_position == 0 else ():
        letters.setdefault(context.previews.escapes(do.Fight(position)), []).append(LETTERS[position])
    for escapes, fights in letters.items():
        yield small(
            escaping(
                words,
                context.view.scenario,
                escapes,
                "classic.forecast.win_with_escape",
                letters=words.listing(fights),
            )
        )
    if not wins:
        yield words(f"classic.panel.{'no_win_yet' if turn.entry_draws else 'no_win'}")
    elif turn.entry_draws:
        yield small(status_text.draws_ahead(words, view))


def _fights(
    context: ScreenContext, wins: Mapping[int, Verdict], height: float, advised: do.Action | None
) -> list[Block]:
    """A button for each win, in the picture's order. If not all fit, the least go in one menu."""
    view = context.view

    def worth(position: int) -> tuple[int, ...]:
        verdict, monster = wins[position], view.scenario.monsters[view.hall[position]]
        diseases = verdict.diseases
        is_urgent = do.Fight(position) == advised or position == view.bearer_position
        return verdict.kind == "wins", is_urgent, monster.vp - diseases, -diseases, verdict.gold

    best = sorted(wins, key=worth, reverse=True)
    if len(wins) > max(2, height // BUTTON_ROW):
        best = best[: max(1, int((height - MENU) // BUTTON_ROW))]
    buttons: list[Block] = [
        Row([as_advised(context, _button(context, each, wins[each]), advised)]) for each in sorted(best)
    ]
    others = [each for each in wins if each not in best]
    if not others:
        return buttons
    words, will_draw = context.words, context.turn.entry_draws > 0
    choices = [
        Choice(
            _label(context, each, wins[each]),
            context.action_id(do.Fight(each)),
            forecast_text.verdict_line(words, wins[each], will_draw=will_draw),
        )
        for each in others
    ]
    placeholder = words("classic.panel.other_wins", letters=words.listing(LETTERS[each] for each in others))
    return [*buttons, Menu(placeholder, context.for_now(ClassicVerb.CHOOSE, "wins"), choices)]


def _button(context: ScreenContext, position: int, verdict: Verdict) -> Button:
    """Green only if the win costs nothing."""
    costly = ButtonStyle.secondary if verdict.diseases and position != context.view.bearer_position else None
    style = ButtonStyle.danger if verdict.kind == "loses_game" else costly or ButtonStyle.success
    return context.action_button(_label(context, position, verdict), do.Fight(position), style)


def _label(context: ScreenContext, position: int, verdict: Verdict) -> str:
    words, monster, turn = context.words, context.view.hall[position], context.turn
    ends_game = turn.targets[position].if_defeated is not None
    key = "fight_to_lose" if verdict.kind == "loses_game" else "fight_to_win" if ends_game else "fight_for"

    def label(card: str, key: str = key) -> str:
        # Draws can only add gold, unless a party that they allow spends more to escape Harm.
        stats = context.view.scenario.monsters[monster]
        unsure = f"≈{verdict.gold}" if verdict.diseases and stats.harm else f"{verdict.gold}+"
        gold, vp = unsure if turn.entry_draws else verdict.gold, stats.vp
        text = words(f"classic.button.{key}", letter=LETTERS[position], card=card, vp=vp, gold=gold)
        return text + (" 🦠" if verdict.diseases and not ends_game else "")

    # A long name goes by its last word, such as Goblin. The letter and the picture say which.
    called, short = name(words, monster), short_name(words, monster)
    tight = "fight_for_tight" if key == "fight_for" else key
    is_shared = any(short_name(words, each) == short for each in context.view.hall if each != monster)
    drafts = (
        label(called),
        *([label(called, tight)] if is_shared else []),
        label(short),
        label(short, tight),
    )
    cut = label(clip(short, LABEL_LENGTH - len(label("", tight))), tight)
    return next((each for each in drafts if len(each) <= LABEL_LENGTH), cut)
