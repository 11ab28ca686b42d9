"""A fight's screen, and the question before an End turn that may be a slip."""

from collections import Counter
from collections.abc import Iterator

from discord import ButtonStyle

from cogs.abyss.hand import grid_of, hand_rows
from cogs.abyss.panel import compose
from cogs.abyss.screen_context import FLOORS_TO_LEARN, RunVerb, ScreenContext
from cogs.kit.screen import Button, Row, Screen, lines
from renderers.abyss import entry_text, hand_text, keyword_text, status_text
from renderers.abyss.names import card_name, enemy_letter, name, term
from renderers.abyss.rules_text import card_text, move_text, passive_text, power_text
from thunderstone.engine.abyss import events, limits
from thunderstone.engine.abyss.actions import Aim, Choose, EndTurn
from thunderstone.engine.abyss.enums import Mechanic, Moment, Node
from thunderstone.engine.abyss.refusals import Unavailable
from thunderstone.engine.abyss.view.types import Choice, FightView

_SELF_EVIDENT = (Unavailable.UNPLAYABLE, Unavailable.CHOOSE_FIRST, Unavailable.NO_ENERGY)


def fight_panel(run: ScreenContext, fight: FightView) -> Screen:
    words, view, grid = run.words, run.view, grid_of(run, fight)
    controls: Screen = (
        _choice_controls(run, fight.choice)
        if fight.choice
        else [_target_row(run, fight), *hand_rows(run, fight, grid), run.footer(_end_button(run, fight))]
    )
    title = words("abyss.fight.title", node=status_text.node_name(words, view.node), turn=fight.round)
    tips, just_begun = list(_tips(run, fight)), fight.round == 1 and not fight.cards_played
    notes = [note for note in _notes(run, fight) if note not in tips]
    return compose(
        run,
        controls,
        in_words=[
            run.heading(title),
            *status_text.enemy_lines(words, view, fight),
            status_text.hero_line(words, view),
            *status_text.ally_lines(words, view, fight),
            *(f"-# {line}" for line in hand_lines(run, fight)),
        ],
        warnings=list(warnings(run, fight)),
        # As a fight opens, its rules matter more than a recap of relics at their usual work.
        explanations=[*tips, *(notes if just_begun else ())],
        extras=() if just_begun else notes,
        hand_order=[cell.card for row in grid for cell in row if cell.slot is not None],
    )


def hand_lines(run: ScreenContext, fight: FightView) -> Iterator[str]:
    copies = Counter(held.card for held in fight.hand)
    for card, held in {held.card: held for held in fight.hand}.items():
        yield hand_text.hand_line(run.words, run.view, fight, held, copies[card])


def ask_before_ending(run: ScreenContext, fight: FightView) -> Screen:
    words = run.words
    assert fight.end_turn is not None
    question = words("abyss.fight.ask_end." + ("fatal" if _dies_needlessly(fight) else "unplayed"))
    yes = run.button(words("abyss.button.end_anyway"), EndTurn(), ButtonStyle.danger)
    told = [
        status_text.hero_line(words, run.view),
        status_text.forecast_text(words, fight.end_turn),
        question,
    ]
    return [lines(*told), Row([yes, run.back()])]


def warnings(run: ScreenContext, fight: FightView) -> Iterator[str]:
    words = run.words
    yield from hand_text.warnings(words, run.view, fight)
    reasons = (held.illegal for held in fight.hand if held.illegal and held.illegal.why not in _SELF_EVIDENT)
    for reason in dict.fromkeys(map(run.reason, reasons)):
        yield "-# " + words("abyss.locked", label=reason)
    if fight.round >= limits.ENRAGE_ROUND:
        yield words("abyss.fight.enraged", count=limits.ENRAGE_STRENGTH, last=limits.LAST_ROUND)


def _tips(run: ScreenContext, fight: FightView) -> Iterator[str]:
    """What to know as a fight opens. The hero's keyword follows the first card, to spread the reading."""
    words, view = run.words, run.view
    if fight.round <= len(view.opening_energy) and not fight.cards_played:
        taken = run.book.basics.energy - view.opening_energy[fight.round - 1]
        yield words("abyss.fight.powers_cost", count=taken) if taken else ""
    if fight.round > 1:
        return
    is_new = run.best_floors() < FLOORS_TO_LEARN
    if is_new and not view.turns and not fight.cards_played:
        yield words("abyss.fight.first_turn")
    # Every hero but the Soldier has their keyword on the screen from the start.
    elif not view.turns and run.own_rule_tip() and view.mechanic is not Mechanic.ARMOR:
        yield from keyword_text.short_notes(words, run.book, [term(words, view.mechanic)])
    if is_new and len(fight.enemies) > 1 and view.act == 1:
        yield words("abyss.fight.aiming")
    if view.node is Node.BOSS and not view.may_retry:
        yield words("abyss.fight.last_try")


def _notes(run: ScreenContext, fight: FightView) -> list[str]:
    """Small print, the most pressing first: the enemies' side, and then the hand."""
    words, book = run.words, run.book
    threats = [
        *(move_text(words, book, enemy.intent.effects) for enemy in fight.enemies),
        *(term(words, event.status) for event in run.view.recent if isinstance(event, events.Applied)),
    ]
    new_hand = [card_text(words, book, held.card) for held in fight.hand if not fight.cards_played]
    passives = [
        "-# " + entry_text.entry_line(words, name(words, "enemy", each.enemy), passive)
        for each in fight.enemies
        if (passive := passive_text(words, book, each.enemy))
    ]
    notes = [
        *(passives if fight.round == 1 else ()),  # later they have been read, and take what room is left
        *_rule_notes(run, fight),
        *_keyword_notes(run, threats),
        *passives,
        *_card_notes(run, fight),
        *_keyword_notes(run, new_hand),
        *(
            "-# " + entry_text.entry_line(words, card_name(words, power.card), power_text(words, book, power))
            for power in fight.powers
            if any(trigger.on is Moment.TURN_END for trigger in power.triggers)
        ),
    ]
    return list(dict.fromkeys(notes))


def _rule_notes(run: ScreenContext, fight: FightView) -> Iterator[str]:
    """The rules in play that the picture has no room for."""
    words, book = run.words, run.book
    given = entry_text.cards_given(effect for enemy in fight.enemies for effect in enemy.intent.effects)
    fighters = [fight.statuses, *(enemy.statuses for enemy in fight.enemies)]
    rules = {
        **{
            term(words, status): keyword_text.soft_cap_text(words, status)
            for statuses in fighters
            for status, points in statuses
            if points > limits.SOFT_CAPS.get(status, points)
        },
        **{
            words.facts([card_name(words, card), words("abyss.fight.this_fight")]): card_text(
                words, book, card
            )
            for card in given
        },
    }
    return ("-# " + entry_text.entry_line(words, title, text) for title, text in rules.items() if text)


def _card_notes(run: ScreenContext, fight: FightView) -> Iterator[str]:
    """What the tiles leave unclear. The hero's starting cards need it in the first fight only."""
    familiar = run.book.catalogue.heroes[run.view.hero].deck if run.view.cleared else ()
    too_dear = [
        held.card for held in fight.hand if held.illegal and held.illegal.why is Unavailable.NO_ENERGY
    ]
    for card in sorted({held.card for held in fight.hand} - {*familiar, *too_dear}):
        if text := hand_text.untold_rules(run.words, run.book, card):
            yield "-# " + entry_text.entry_line(run.words, card_name(run.words, card), text)


def _keyword_notes(run: ScreenContext, texts: list[str]) -> list[str]:
    """The texts' keywords, until the player has cleared an act. The hero's own, in the first fight only."""
    words, view = run.words, run.view
    if run.best_floors() >= len(view.map.floors):
        return []
    own = f"**{term(words, view.mechanic)}**"
    return [
        note
        for note in keyword_text.short_notes(words, run.book, texts)
        if own not in note or not view.cleared
    ]


def _choice_controls(run: ScreenContext, choice: Choice) -> Screen:
    words = run.words
    key = "abyss.fight.choose." + ("exhaust" if choice.exhausts else "discard")
    prompt = words(key, card=card_name(words, choice.card), count=choice.left)
    cards = (
        run.choice(card_name(words, card), Choose(card), card_text(words, run.book, card))
        for card in choice.cards
    )
    return [*run.menus(prompt, cards), run.footer()]


def _target_row(run: ScreenContext, fight: FightView) -> Row:
    buttons = [
        run.button(
            run.words(
                f"abyss.button.{'aimed' if each.targeted else 'aim'}", letter=enemy_letter(each.number)
            ),
            Aim(each.number),
            disabled=each.targeted,
        )
        for each in fight.enemies
    ]
    return Row(buttons if len(buttons) > 1 else [])


def _end_button(run: ScreenContext, fight: FightView) -> Button:
    """It stands out only once there is nothing else to do."""
    assert fight.end_turn is not None, "only a pending choice has none, and it has no End turn"
    label = status_text.forecast_text(run.words, fight.end_turn, "button")
    style = ButtonStyle.secondary if _can_play(fight) else ButtonStyle.primary
    # An End turn with no card played is most often the last one, tapped twice.
    played = any(isinstance(event, events.Played) and not event.forced for event in run.this_turn())
    if not played or _dies_needlessly(fight):
        return Button(label, run.for_now(RunVerb.ASK_END), style)
    return run.button(label, EndTurn(), style)


def _can_play(fight: FightView) -> bool:
    return any(held.illegal is None for held in fight.hand)


def _dies_needlessly(fight: FightView) -> bool:
    """Whether ending the turn is fatal while a card can still be played."""
    return _can_play(fight) and fight.end_turn is not None and status_text.is_fatal(fight.end_turn)
