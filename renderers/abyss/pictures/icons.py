"""The Abyss's small icons. Each has a shape of its own, so none depends on colour."""

from renderers.kit.drawing import common_icons
from renderers.kit.drawing.colour import GOLD, MUTED, TEXT
from renderers.kit.drawing.emblems import Emblem, glyph
from renderers.kit.drawing.shapes import Layer

_BLOOD = "#ff5c5c"
_ENERGY = "#5ff0d0"

BLOCK = Emblem(common_icons.SHIELD.layers, "#4f9cf0")
ORB = Emblem((Layer(path="O 50 50 49", colour="#1f8c84"), Layer(path="O 50 50 41")), _ENERGY)

KEYWORDS = {
    "strength": glyph("mdi:arm-flex", "#ffb070"),
    "dexterity": glyph("mdi:feather", "#a8e070"),
    "focus": glyph("mdi:star-four-points-circle", "#8fd8ff"),
    "armor": glyph("rpg:knight-helmet", "#c9d4e3"),
    "weak": glyph("mdi:arrow-down-bold", "#d8c8a0"),
    "vulnerable": glyph("mdi:heart-broken", "#ff8cb8"),
    "frail": glyph("rpg:cracked-shield", "#b8a8e8"),
    "poison": glyph("mdi:flask", "#a8e040"),
    "burn": glyph("mdi:fire", "#ff9a3c"),
    "bleed": glyph("mdi:water", _BLOOD),
    "energy": glyph("mdi:lightning-bolt", _ENERGY),
    "insight": glyph("mdi:magnify", "#ffe08c"),
    "sanity": glyph("mdi:brain", "#d0b0ff"),
    "combo": glyph("mdi:chevron-triple-right", "#8ff0b8"),
    "corruption": glyph("rpg:tentacle", "#d880f8"),
    "blood_rite": glyph("rpg:cut-palm", _BLOOD),
    "minion": glyph("mdi:ghost", "#a8e890"),
    "device": glyph("mdi:cog", "#f0b060"),
    "draw": glyph("mdi:cards", "#b8e0f0"),
    "discard": glyph("mdi:tray-arrow-down", MUTED),
    "exhaust": glyph("mdi:weather-windy", MUTED),
}

DAMAGE = common_icons.symmetric("M50 0 L40 30 L12 10 L28 40 L0 52 L28 60 L16 92 L42 72 L50 100", "#ffb050")
HEAL = glyph("mdi:plus-thick", "#80e890")
CURSE = glyph("mdi:skull", "#d0a0f0")
NEW_CARD = glyph("mdi:card-plus", "#b8e0f0")
SPAWN = glyph("mdi:egg", "#f0d8b0")
ONCE = glyph("mdi:timer-sand", GOLD)
LASTING = glyph("mdi:infinity", GOLD)
REACHES = {
    "all": glyph("mdi:account-group", TEXT),
    "random": glyph("mdi:dice-5", TEXT),
    "self": glyph("mdi:account", TEXT),
    "target": glyph("mdi:account", TEXT),  # of an enemy's move
}
MORE = glyph("mdi:dots-horizontal", MUTED)
ECHO = glyph("rpg:spiral-shell", "#a8e8f0")
RETRY = glyph("mdi:restore", MUTED)
NO_PIP = Emblem(common_icons.EMPTY_PIP.layers, "#5c8490")
