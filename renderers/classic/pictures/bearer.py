"""The banner that keeps the Bearer in sight: what it takes to defeat, and when it comes."""

from renderers.classic.names import name
from renderers.classic.pictures import icons
from renderers.classic.pictures.emblems import card_look
from renderers.classic.pictures.facts import traits_of
from renderers.classic.pictures.fitting import trait_chips
from renderers.classic.pictures.monsters import bearer_backing
from renderers.classic.rules_text import toughness_sum
from renderers.classic.status_text import bearer_timing
from renderers.classic.threats import Threat, bearer_threat
from renderers.kit.drawing.canvas import INNER_WIDTH
from renderers.kit.drawing.colour import lighter
from renderers.kit.drawing.sprite import Group
from renderers.kit.lettering.fonts import Face
from renderers.kit.lettering.labels import Typesetter
from thunderstone.engine.classic.catalogue.scenario import Scenario
from thunderstone.engine.classic.view.seat_view import View

BANNER_HEIGHT = 35
_TEXT_X = 38
_RIGHT = INNER_WIDTH - 5


def bearer_now(typesetter: Typesetter, view: View) -> Group:
    when = bearer_timing(typesetter.words, view, "picture.bearer")
    return bearer_banner(typesetter, view.scenario, bearer_threat(view), when)


def bearer_banner(typesetter: Typesetter, scenario: Scenario, bearer: Threat, note: str) -> Group:
    words, ink = typesetter.words, lighter(icons.STONE_LIGHT, 0.5)
    title = typesetter.label(
        words("picture.bearer.title", name=name(words, bearer.id)), 13, room=200, face=Face.BOLD
    )
    toughness = typesetter.label(toughness_sum(words, bearer), 13, room=200)
    chips = trait_chips(
        typesetter, traits_of(bearer, with_armour=False), _RIGHT - _TEXT_X - toughness.width - 20
    )
    art = card_look(scenario, bearer.id).emblem.art(29).centred(19, BANNER_HEIGHT / 2)
    parts = (
        Group(
            INNER_WIDTH, BANNER_HEIGHT, (bearer_backing((INNER_WIDTH, BANNER_HEIGHT), 19).at(0, 0), art)
        ).at(0, 0),
        title.starting(_TEXT_X, 10),
        typesetter.label(note, 13, ink, room=_RIGHT - _TEXT_X - title.width - 6).ending(_RIGHT, 10),
        icons.STATS["hp"].icon(12).starting(_TEXT_X, 25),
        toughness.starting(_TEXT_X + 14, 25),
        chips.ending(_RIGHT + 1, 25),
    )
    return Group(INNER_WIDTH, BANNER_HEIGHT, parts)
