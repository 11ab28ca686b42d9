"""Between fights: the map, a reward, a choice of relics, a Rest and an event."""

from functools import partial

from discord import ButtonStyle

from cogs.abyss import offers
from cogs.abyss.panel import compose
from cogs.abyss.screen_context import RunVerb, ScreenContext
from cogs.kit.screen import Choice, Menu, Row, Screen, lines
from renderers.abyss import entry_text, status_text
from renderers.abyss.names import choice_name, flavour, name, term
from renderers.abyss.rules_text import effects_text
from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss.catalogue.effects import GainRelic, Upgrade, asks
from thunderstone.engine.abyss.enums import Node
from thunderstone.engine.abyss.view.types import StopView
from thunderstone.engine.game import Refusal
from thunderstone.tables.refusals import Refused

PICK_A_CARD = "pick."  # begins the menu's value for an event's choice that needs a card of the deck


def map_panel(run: ScreenContext) -> Screen:
    words, act_map = run.words, run.view.map
    ahead = act_map.floors[len(act_map.path)]
    is_new = run.best_floors() < len(act_map.floors)
    no_elite_yet = not any(Node.ELITE in floor for floor in act_map.floors[: len(act_map.path)])
    lanes = (
        run.choice(
            words.facts([status_text.node_name(words, ahead[lane]), words(f"abyss.map.lane.{lane}")]),
            do.Go(lane),
            words(f"abyss.map.about.{ahead[lane]}"),
        )
        for lane in act_map.next_lanes
    )
    return compose(
        run,
        [*run.menus(words("abyss.map.menu", floor=len(act_map.path) + 1), lanes), run.footer()],
        in_words=[run.heading(words("abyss.map.title")), *status_text.map_lines(words, run.view), run.hero()],
        explanations=[words("abyss.map.tip") if is_new and run.view.act == 1 and no_elite_yet else ""],
    )


def reward_panel(run: ScreenContext, stop: StopView) -> Screen:
    words = run.words
    reroll = run.choice(
        words("abyss.reward.reroll"), do.Reroll(), words("abyss.reward.rerolls", count=stop.rerolls)
    )
    skip = run.choice(words("abyss.reward.skip"), do.Leave(), words("abyss.reward.why_skip"))
    choices = [*offers.offer_choices(run, stop), *([reroll] if stop.rerolls else []), skip]
    # The hero's rule comes in full where it first bears on a choice of cards, in place of its short note.
    tip, own = (
        run.own_rule_tip() if run.view.floor == 1 == run.view.act else "",
        f"**{term(words, run.view.mechanic)}**",
    )
    return compose(
        run,
        [*run.menus(words("abyss.reward.menu"), choices), run.footer()],
        in_words=[
            run.heading(words("abyss.reward.title")),
            f"💎 {entry_text.relic_line(words, run.book, stop.found)}" if stop.found else "",
            *offers.offer_lines(run, stop),
            run.hero(),
        ],
        warnings=list(offers.offer_warnings(run, stop)),
        explanations=[*(note for note in offers.offer_notes(run, stop) if not (tip and own in note)), tip],
    )


def relic_panel(run: ScreenContext, stop: StopView) -> Screen:
    words = run.words
    controls: Screen
    if len(stop.relics) == 1 and not stop.may_leave:
        take = run.button(words("abyss.button.take"), do.TakeRelic(stop.relics[0].id), ButtonStyle.primary)
        controls = [run.footer(take)]
    else:
        decline = [run.choice(words("abyss.relic.decline"), do.Leave())] if stop.may_leave else []
        choices = [*offers.offer_choices(run, stop), *decline]
        controls = [*run.menus(words("abyss.relic.menu"), choices), run.footer()]
    return compose(
        run,
        controls,
        in_words=[run.heading(words("abyss.relic.title")), *offers.offer_lines(run, stop), run.hero()],
        must_say=[words("abyss.relic.next_act", act=run.view.act + 1) if run.view.node is Node.BOSS else ""],
        explanations=[*offers.offer_notes(run, stop), words("abyss.relic.about")],
    )


def rest_panel(run: ScreenContext, stop: StopView) -> Screen:
    words, view, sleep = run.words, run.view, stop.recover
    assert sleep is not None
    menus: list[Menu] = []
    reasons = []
    for verb, service, action in (
        (RunVerb.UPGRADE, stop.upgrade, do.UpgradeCard),
        (RunVerb.REMOVE, stop.remove, do.RemoveCard),
    ):
        title = words(f"abyss.rest.{verb}")
        if service and service.illegal:
            reasons.append(words("abyss.unavailable", service=title, reason=run.reason(service.illegal)))
        elif service:
            cards = offers.deck_choices(run, service.cards, action, upgrades=verb is RunVerb.UPGRADE)
            menus += run.menus(title, cards, verb)
    # A sleep that tops up the last few HP is seldom the best use of a Rest.
    style = ButtonStyle.primary if view.hp + sleep.heals < view.max_hp else ButtonStyle.secondary
    onward = (
        run.button(words("abyss.button.walk_on"), do.Leave())
        if sleep.illegal
        else run.button(words("abyss.button.sleep", count=sleep.heals), do.Recover(), style)
    )
    about = [words("abyss.rest.unhurt" if sleep.illegal else "abyss.rest.about")]
    if view.node is Node.CAMP:
        about.append(words("abyss.rest.boss_next", boss=name(words, "enemy", view.map.boss)))
        about.append(words("abyss.rest.boss_heals") if view.act < len(run.book.acts) else "")
        about.append(words(f"abyss.rest.{'may_retry' if view.may_retry else 'last_try'}"))
    return compose(
        run,
        [*menus, run.footer(onward)],
        in_words=[run.heading(status_text.node_name(words, Node.REST)), run.hero()],
        must_say=[words.sentences(about)],
        explanations=reasons,
    )


def event_panel(run: ScreenContext, stop: StopView) -> Screen:
    words, event = run.words, stop.event
    assert event is not None
    told, reasons, choices = [], [], []
    for choice in stop.choices:
        label, text = choice_name(words, event, choice.id), effects_text(words, run.book, choice.effects)
        told.append(entry_text.entry_line(words, label, text))
        if choice.illegal:
            reasons.append(words("abyss.unavailable", service=label, reason=run.reason(choice.illegal)))
        elif choice.cards:
            choices.append(Choice(label, PICK_A_CARD + choice.id, text))
        else:
            choices.append(run.choice(label, do.Decide(choice.id), text))
    choices.append(run.choice(words("abyss.event.leave"), do.Leave(), words("abyss.event.leave_about")))
    effects = [each for choice in stop.choices if not choice.illegal for each in choice.effects]
    return compose(
        run,
        [*run.menus(words("abyss.event.menu"), choices), run.footer()],
        in_words=[run.heading(name(words, "event", event)), flavour(words, "tale", event), *told, run.hero()],
        explanations=[
            *offers.notes_on(run, [effects_text(words, run.book, effects)], effects),
            *reasons,
            words("abyss.relic.about") if any(isinstance(each, GainRelic) for each in effects) else "",
        ],
    )


def event_card_page(run: ScreenContext, stop: StopView, choice_id: str) -> Screen:
    """The deck, from which to pick the card for an event's choice."""
    words, choice = run.words, next((each for each in stop.choices if each.id == choice_id), None)
    if not (choice and choice.cards and stop.event):
        raise Refusal(Refused.STALE)
    upgrades = any(isinstance(effect, Upgrade) and asks(effect) for effect in choice.effects)
    cards = offers.deck_choices(run, choice.cards, partial(do.Decide, choice.id), upgrades=upgrades)
    return [
        lines(
            f"### {choice_name(words, stop.event, choice.id)}", effects_text(words, run.book, choice.effects)
        ),
        *run.menus(words("abyss.shop.pick"), cards),
        Row([run.back()]),
    ]
