"""The first half of a turn: every monster with its forecast, and the way to a Rest."""

from discord import ButtonStyle

from cogs.classic.scene import Scene, Tap
from cogs.classic.uses import use_menus
from cogs.kit.screen import Block, Button, Line, Row, Screen, lines
from renderers.classic import forecasts
from renderers.classic.names import LETTERS
from renderers.classic.pictures import hand_picture
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.forecast import Target
from thunderstone.engine.classic.state import Ending, Phase


def hall_panel(scene: Scene) -> Screen:
    view, turn, own = scene.view, scene.turn, scene.own
    choosing, alone = turn.phase is Phase.CHOOSING, len(view.seats) == 1
    recap = scene.recap(max(1, len(view.seats) - 1) if choosing else 0)
    committed = (
        ""
        if choosing or not own.band.committed
        else scene.cards_line("classic.panel.in_the_fight", own.band.committed)
    )
    return [
        lines(scene.heading(f"classic.panel.{turn.phase}"), scene.goal(), recap),
        # With company, the table post has just shown the hall.
        *([scene.hall_picture()] if alone else []),
        hand_picture(view, scene.words),
        lines(scene.party_line(), scene.cards_line("classic.panel.hand", own.hand), committed),
        *(_target(scene, target) for target in turn.targets),
        *use_menus(scene),
        *(_instead_of_fighting(scene) if choosing else _ways_out(scene)),
        scene.turn_footer(),
    ]


def _target(scene: Scene, target: Target) -> Block:
    words, will_draw = scene.words, scene.turn.entry_draws > 0
    text = lines(
        forecasts.monster_line(words, scene.view, target.position),
        forecasts.prospect(words, scene.view, scene.own.band, target, will_draw=will_draw),
    )
    if target.best is None or not target.best.battle.won:
        return text
    label = words(
        f"classic.button.{'draw_and_fight' if will_draw else 'fight'}", letter=LETTERS[target.position]
    )
    style = ButtonStyle.success if target.if_defeated in (None, Ending.VICTORY) else ButtonStyle.danger
    button = scene.action_button(label, do.Fight(target.position), style)
    return Line(lines(text, forecasts.ending_ahead(words, target.if_defeated)), button)


def _instead_of_fighting(scene: Scene) -> Screen:
    words, draws = scene.words, scene.turn.entry_draws
    ending = scene.turn.targets[0].if_escaped
    text = lines(
        forecasts.escape(words, scene.view, "classic.forecast.rest", 0, gold=scene.own.gold),
        forecasts.ending_ahead(words, ending),
        words("classic.panel.draws_are_final") if draws else "",
    )
    rest = scene.action_button(
        words("classic.button.rest"), do.Rest(), ButtonStyle.danger if ending else ButtonStyle.primary
    )
    enter = scene.action_button(
        words(f"classic.button.{'enter_and_draw' if draws else 'enter'}", count=draws), do.Enter()
    )
    return [text, Row([rest, enter, _party_button(scene)])]


def _ways_out(scene: Scene) -> Screen:
    words, view = scene.words, scene.view
    ending = scene.turn.targets[0].if_escaped
    texts = [
        forecasts.escape(words, view, "classic.forecast.retreat", 0),
        forecasts.ending_ahead(words, ending),
    ]
    style = ButtonStyle.danger if ending else ButtonStyle.secondary
    buttons = [scene.action_button(words("classic.button.retreat"), do.Retreat(), style)]
    losses = [
        (target, target.best) for target in scene.turn.targets if target.best and not target.best.battle.won
    ]
    if losses:
        target, loss = min(
            losses, key=lambda each: (view.escape_cost(each[0].monster), each[1].battle.diseases)
        )
        line = forecasts.escape(words, view, "classic.forecast.lose", target.position, gold=loss.gold)
        texts.append(words.facts([line, words("classic.forecast.diseases", count=loss.battle.diseases)]))
        label = words("classic.button.lose", letter=LETTERS[target.position])
        buttons.append(scene.action_button(label, do.Fight(target.position)))
    return [lines(*texts), Row([*buttons, _party_button(scene)])]


def _party_button(scene: Scene) -> Button:
    nothing_to_fight = not any(target.best for target in scene.turn.targets)
    return Button(scene.words("classic.button.party"), scene.for_now(Tap.PARTY), disabled=nothing_to_fight)
