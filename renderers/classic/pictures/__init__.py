"""The pictures of Thunderstone: the dungeon hall, a hand and the village market.

Each function returns at once. The layout and the pixels wait for `Picture.draw`.
"""

from collections.abc import Mapping, Sequence

from renderers.classic.names import name
from renderers.classic.pictures.descriptions import describe_hall, describe_hand, describe_village
from renderers.classic.pictures.hall import hall_scene
from renderers.classic.pictures.hand import hand_scene
from renderers.classic.pictures.village import village_scene
from renderers.kit.colour import INK
from renderers.kit.picture import Nameplate, Picture
from renderers.kit.scene import header, scene, webp
from renderers.kit.sprite import row
from renderers.kit.text import Scribe
from renderers.kit.words import Words
from thunderstone.engine.classic.catalogue import HeroId
from thunderstone.engine.classic.scenario import Scenario
from thunderstone.engine.classic.view import View
from thunderstone.engine.game import Event, Offer

__all__ = ["card_picture", "hall_picture", "hand_picture", "lobby_picture", "result_picture", "village_picture"]


def hall_picture(view: View, players: Sequence[Nameplate], words: Words) -> Picture:
    """Public facts only, so it is the same for every viewer. `players` is in seat order."""
    seated = tuple(players)
    alt = describe_hall(view, seated, words)
    return Picture("hall.webp", alt, lambda: webp(hall_scene(view, seated, words)))


def hand_picture(view: View, words: Words) -> Picture:
    own = view.own
    if own is None:
        raise ValueError("an onlooker has no hand to picture")
    return Picture("hand.webp", describe_hand(view, own, words), lambda: webp(hand_scene(view, own, words)))


def village_picture(view: View, words: Words) -> Picture:
    return Picture("village.webp", describe_village(view, words), lambda: webp(village_scene(view, words)))


def lobby_picture(
    scenario: Scenario, offer: Offer, taken: Mapping[HeroId, Nameplate], words: Words
) -> Picture:
    return _titled("lobby.webp", name(words, offer.featured), words)


def card_picture(scenario: Scenario, thing: str, words: Words) -> Picture:
    return _titled("card.webp", name(words, thing), words)


def result_picture(
    view: View, players: Sequence[Nameplate], events: Sequence[Event], words: Words
) -> Picture:
    return _titled("result.webp", name(words, view.bearer), words)


def _titled(filename: str, title: str, words: Words) -> Picture:
    bar = header(Scribe(words), title, row([], gap=0))
    return Picture(filename, title, lambda: webp(scene(bar.height, [bar.at(0, 0)], INK, 0)))
