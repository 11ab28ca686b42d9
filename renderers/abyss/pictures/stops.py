"""The stops between fights: a reward, a choice of relics, the shop, a Rest and an event."""

from collections.abc import Iterator

from renderers.abyss.names import choice_name, flavour, name
from renderers.abyss.pictures.emblems import emblem_of, node_emblem
from renderers.abyss.pictures.item_tiles import Item, card_item, relic_item, service_item, tile_rows
from renderers.abyss.pictures.panels import (
    MIST,
    PEARL,
    RIM,
    amount,
    entry,
    hero_strip,
    panel,
    place_bar,
    stacked,
)
from renderers.abyss.pictures.shop_items import shop_bands
from renderers.abyss.rules_text import effects_text
from renderers.i18n import Words
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.canvas import INNER_WIDTH, Canvas
from renderers.kit.drawing.colour import GOLD, TEXT, darker
from renderers.kit.drawing.emblems import Emblem
from renderers.kit.drawing.sprite import Group, overlaid, row
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.abyss.enums import EventId, Node, Phase
from thunderstone.engine.abyss.events import GoldChanged
from thunderstone.engine.abyss.view.types import EventChoice, StopView, View


def stop_canvas(view: View, stop: StopView, words: Words) -> Canvas:
    typesetter = Typesetter(words)
    offers, services = offers_of(view, stop, words), services_of(view, stop, words)
    if view.phase is Phase.SHOP:
        return stacked(shop_bands(typesetter, view, offers, services), view.act)
    if stop.event:
        body = [
            _tale(typesetter, stop.event),
            *(_choice(typesetter, view, stop.event, each) for each in stop.choices),
        ]
    elif view.phase is Phase.REST:
        body = [_centred_art(node_emblem(Node.REST), 64), *tile_rows(typesetter, services, 3, 56)]
    else:
        body = [
            *_already_won(typesetter, view, stop),
            *tile_rows(typesetter, offers, 4, 72 if len(offers) <= 3 else 52),
        ]
    return stacked(
        [place_bar(typesetter, view, stop_title(view, stop, words)), *body, hero_strip(typesetter, view)],
        view.act,
    )


def stop_title(view: View, stop: StopView, words: Words) -> str:
    if stop.event:
        return name(words, "event", stop.event)
    beat_boss = view.phase is Phase.REWARD and view.node is Node.BOSS
    return words(f"abyss.picture.title.{'boss_reward' if beat_boss else view.phase}")


def offers_of(view: View, stop: StopView, words: Words) -> list[Item]:
    return [
        item(words, view.book, offer.id)._replace(price=offer.price, unavailable=offer.illegal is not None)
        for item, offers in ((card_item, stop.cards), (relic_item, stop.relics))
        for offer in offers
    ]


def services_of(view: View, stop: StopView, words: Words) -> list[Item]:
    healing, removal = ("tonic", "remove") if view.phase is Phase.SHOP else ("sleep", "purge")
    return [
        service_item(
            words,
            key,
            max(1, service.heals) if service.price else service.heals,
            view.hp + service.heals == view.max_hp,
        )._replace(
            price=0 if service.illegal and service.price <= view.gold else service.price,  # gold is no help
            unavailable=service.illegal is not None,
        )
        for key, service in ((healing, stop.recover), ("upgrade", stop.upgrade), (removal, stop.remove))
        if service
    ]


def gold_won_text(view: View, stop: StopView, words: Words) -> str:
    """The fight's gold, with any that a relic added. Empty after a later tap, which hides the relic's."""
    gained = sum(event.amount for event in view.recent if isinstance(event, GoldChanged))
    return words("abyss.picture.gold_won", gold=max(gained, stop.gold)) if stop.gold and gained else ""


def _already_won(typesetter: Typesetter, view: View, stop: StopView) -> Iterator[Group]:
    """What has been collected already."""
    if won := gold_won_text(view, stop, typesetter.words):
        yield overlaid(Group(INNER_WIDTH, 22, ()), amount(typesetter, common_icons.COIN, won, 20, GOLD))
    if stop.found:
        relic = relic_item(typesetter.words, view.book, stop.found)
        title = typesetter.words("abyss.picture.found", name=relic.title)
        yield entry(typesetter, relic.emblem.art(32), title, relic.text, darker(GOLD, 0.3))


def _centred_art(emblem: Emblem, size: float) -> Group:
    return overlaid(Group(INNER_WIDTH, size + 8, ()), emblem.art(size))


def _tale(typesetter: Typesetter, event: EventId) -> Group:
    width = INNER_WIDTH - 110
    tale = typesetter.paragraph(flavour(typesetter.words, "tale", event), 13, PEARL, width - 20)
    return row([emblem_of("event", event).art(88), overlaid(panel(width, tale.height + 16), tale)], gap=12)


def choice_texts(view: View, event: EventId, choice: EventChoice, words: Words) -> tuple[str, str]:
    return choice_name(words, event, choice.id), effects_text(words, view.book, choice.effects)


def _choice(typesetter: Typesetter, view: View, event: EventId, choice: EventChoice) -> Group:
    emblem = common_icons.LOCK.icon(16, TEXT) if choice.illegal else common_icons.PIP.icon(12)
    edge = darker(RIM, 0.4) if choice.illegal else darker(GOLD, 0.3)
    return entry(
        typesetter,
        emblem,
        *choice_texts(view, event, choice, typesetter.words),
        edge,
        MIST if choice.illegal else GOLD,
    )
