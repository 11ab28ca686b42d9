"""Between fights: the map, rewards, the shop, a Rest and events."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from discord import ButtonStyle

from cogs.abyss.scene import Scene, Tap
from cogs.kit.screen import Choice, Menu, Row, Screen, lines
from renderers.abyss import entries, standing
from renderers.abyss.cards import card_text, cost_text, effects_text, relic_text
from renderers.abyss.names import card_name, choice_name, flavour, name
from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss.effects import Effect, GainCard, Upgrade
from thunderstone.engine.abyss.terms import CardId, Kind, Node, upgraded
from thunderstone.engine.abyss.view import Service, StopView, Ware

_ORDINALS = ("first", "second", "third")  # of an event's choices, for the verbs of their menus


def map_panel(scene: Scene) -> Screen:
    words, route = scene.words, scene.view.map
    ahead = route.floors[len(route.path)]
    lanes = (
        scene.choice(
            words.facts([standing.node_name(words, ahead[lane]), words(f"abyss.map.lane.{lane}")]),
            do.Go(lane),
            words(f"abyss.map.about.{ahead[lane]}"),
        )
        for lane in route.next_lanes
    )
    return [
        *scene.top(words("abyss.map.title")),
        lines(*standing.map_lines(words, scene.view)),
        scene.hero(),
        *scene.menus(words("abyss.map.menu", floor=len(route.path) + 1), lanes),
        scene.footer(),
    ]


def reward_panel(scene: Scene, stop: StopView) -> Screen:
    words = scene.words
    reroll = scene.choice(
        words("abyss.reward.reroll"), do.Reroll(), words("abyss.reward.rerolls", count=stop.rerolls)
    )
    skip = scene.choice(words("abyss.reward.skip"), do.Leave(), words("abyss.reward.why_skip"))
    choices = [*_ware_choices(scene, stop), *([reroll] if stop.rerolls else []), skip]
    return [
        *scene.top(words("abyss.reward.title")),
        f"💎 {entries.relic_line(words, scene.book, stop.found)}" if stop.found else "",
        _wares(scene, stop),
        scene.hero(),
        *scene.menus(words("abyss.reward.menu"), choices),
        scene.footer(),
    ]


def relic_panel(scene: Scene, stop: StopView) -> Screen:
    words = scene.words
    shown = [*scene.top(words("abyss.relic.title")), _wares(scene, stop), scene.hero()]
    if len(stop.relics) == 1 and not stop.may_leave:
        take = scene.button(words("abyss.button.take"), do.TakeRelic(stop.relics[0].id), ButtonStyle.primary)
        return [*shown, scene.footer(take)]
    decline = [scene.choice(words("abyss.relic.decline"), do.Leave())] if stop.may_leave else []
    choices = [*_ware_choices(scene, stop), *decline]
    return [*shown, *scene.menus(words("abyss.relic.menu"), choices), scene.footer()]


def shop_panel(scene: Scene, stop: StopView) -> Screen:
    words, tonic = scene.words, stop.recover
    assert tonic is not None
    label = words("abyss.shop.tonic", count=tonic.heals, price=tonic.price)
    about = words("abyss.shop.tonic_about", price=scene.book.basics.prices.tonic)
    choices = [*_ware_choices(scene, stop), scene.choice(label, do.Recover(), about, tonic.bar)]
    return [
        *scene.top(words("abyss.shop.title", boss=name(words, "enemy", scene.view.map.boss))),
        _wares(scene, stop),
        scene.hero(),
        *scene.menus(words("abyss.shop.menu"), choices),
        *_services(scene, stop, "shop"),
        Row([scene.button(words("abyss.button.leave_shop"), do.Leave(), ButtonStyle.primary)]),
        scene.footer(),
    ]


def rest_panel(scene: Scene, stop: StopView) -> Screen:
    words, view, sleep = scene.words, scene.view, stop.recover
    assert sleep is not None
    onward = (
        scene.button(words("abyss.button.walk_on"), do.Leave())
        if sleep.bar
        else scene.button(words("abyss.button.sleep", count=sleep.heals), do.Recover(), ButtonStyle.primary)
    )
    about = [
        words("abyss.rest.unhurt" if sleep.bar else "abyss.rest.about"),
        words("abyss.rest.boss_next", boss=name(words, "enemy", view.map.boss))
        if view.node is Node.CAMP
        else "",
    ]
    return [
        *scene.top(standing.node_name(words, Node.REST)),
        lines(words.sentences(about), scene.hero()),
        *_services(scene, stop, "rest"),
        scene.footer(onward),
    ]


def event_panel(scene: Scene, stop: StopView) -> Screen:
    words, event = scene.words, stop.event
    assert event is not None
    told, plain, pickers = [], [], []
    for ordinal, choice in zip(_ORDINALS, stop.choices, strict=False):
        label, text = (
            choice_name(words, event, choice.id),
            effects_text(words, scene.book, choice.effects),
        )
        lock = words("abyss.locked", label=scene.reason(choice.bar)) if choice.bar else ""
        told.append(entries.entry_line(words, label, words.sentences([text, lock])))
        if choice.cards and not choice.bar:
            upgrades = any(isinstance(effect, Upgrade) for effect in choice.effects)
            cards = _deck_choices(scene, choice.cards, partial(do.Decide, choice.id), upgrades=upgrades)
            pickers += scene.menus(words("abyss.event.pick", choice=label), cards, f"{Tap.CHOOSE}-{ordinal}")
        else:
            plain.append(scene.choice(label, do.Decide(choice.id), text, choice.bar))
    plain.append(scene.choice(words("abyss.event.leave"), do.Leave(), words("abyss.event.leave_about")))
    placeholder = " / ".join(choice.label for choice in plain) if pickers else words("abyss.event.menu")
    return [
        *scene.top(name(words, "event", event)),
        flavour(words, "tale", event),
        lines(*told, *_card_notes(scene, (each for choice in stop.choices for each in choice.effects))),
        scene.hero(),
        *pickers,
        *scene.menus(placeholder, plain),
        scene.footer(),
    ]


def _card_notes(scene: Scene, effects: Iterable[Effect]) -> list[str]:
    """What the cards that these effects give would do, which is mostly Curses."""
    gained = (each.card for each in effects if isinstance(each, GainCard) and each.card)
    return [f"-# {line}" for line in entries.card_lines(scene.words, scene.book, gained)]


def _wares(scene: Scene, stop: StopView) -> str:
    words, book = scene.words, scene.book
    triggers = (each for relic in stop.relics for each in book.catalogue.relics[relic.id].triggers)
    return lines(
        *(entries.card_line(words, book, each.id, price=each.price) for each in stop.cards),
        *(entries.relic_line(words, book, each.id, price=each.price) for each in stop.relics),
        *_card_notes(scene, (effect for trigger in triggers for effect in trigger.effects)),
        *entries.kind_notes(words, book, (each.id for each in stop.cards)),
    )


def _ware_choices(scene: Scene, stop: StopView) -> Iterator[Choice]:
    words, book = scene.words, scene.book
    for ware in stop.cards:
        label = words.facts([_card_label(scene, ware.id), _price(scene, ware)])
        yield scene.choice(label, do.TakeCard(ware.id), card_text(words, book, ware.id), ware.bar)
    for ware in stop.relics:
        label = words.facts([name(words, "relic", ware.id), _price(scene, ware)])
        yield scene.choice(label, do.TakeRelic(ware.id), relic_text(words, book, ware.id), ware.bar)


def _price(scene: Scene, ware: Ware) -> str:
    return scene.words("abyss.fact.gold", count=ware.price) if ware.price else ""


def _services(scene: Scene, stop: StopView, where: str) -> list[str | Menu]:
    """A menu of the deck for each, or else the reason why not."""

    def service(offer: Service, verb: Tap, action: Callable[[CardId], do.Action]) -> list[str | Menu]:
        title = scene.words(f"abyss.{where}.{verb}", price=offer.price)
        if offer.bar:
            return [scene.words("abyss.barred_service", service=title, reason=scene.reason(offer.bar))]
        cards = _deck_choices(scene, offer.cards, action, upgrades=verb is Tap.UPGRADE)
        return [*scene.menus(title, cards, verb)]

    return [
        *(service(stop.upgrade, Tap.UPGRADE, do.UpgradeCard) if stop.upgrade else ()),
        *(service(stop.remove, Tap.REMOVE, do.RemoveCard) if stop.remove else ()),
    ]


def _deck_choices(
    scene: Scene, cards: Iterable[CardId], action: Callable[[CardId], do.Action], *, upgrades: bool
) -> Iterator[Choice]:
    words, book, copies = scene.words, scene.book, Counter(scene.view.deck)
    for card in cards:
        becomes = upgraded(card) if upgrades else card
        label = _card_label(scene, card, copies[card])
        if cost_text(book, becomes) != cost_text(book, card):
            label += f" → {cost_text(book, becomes)}"
        text = card_text(words, book, becomes)
        yield scene.choice(label, action(card), f"→ {text}" if upgrades else text)


def _card_label(scene: Scene, card: CardId, copies: int = 1) -> str:
    cursed = scene.book.cards[card].kind is Kind.CURSE
    cost = name(scene.words, "kind", Kind.CURSE) if cursed else f"⚡{cost_text(scene.book, card)}"
    return scene.words.facts([card_name(scene.words, card, copies), cost])
