"""Turns what was typed into a command's options into an action."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from string import ascii_lowercase

from cogs.classic.scene import Scene
from cogs.kit.typed import Names, fold, resolve, without_details
from renderers.classic.names import LETTERS, names_of
from renderers.kit.words import LANGUAGES, words_for
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.catalogue import CardId
from thunderstone.engine.classic.checks import Illegal
from thunderstone.engine.classic.effects import FreeCard, Patrol, SendBack
from thunderstone.engine.classic.forecast import Forecast
from thunderstone.engine.classic.scenario import Scenario
from thunderstone.engine.game import Refusal

_SEPARATORS = re.compile(r"[,;+&、和]|\band\b", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>[1-9][0-9]?)\s*[x×*張张]?\s*(?P<name>\D.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)\s*[x×*]\s*(?P<count>[1-9][0-9]?)", re.IGNORECASE)


class Untargeted(StrEnum):
    NOT_IN_HALL = auto()
    TWINS = auto()
    NEEDS_A_MONSTER = auto()


def everything(scenario: Scenario) -> Names:
    return names_of((*scenario.cards, *scenario.catalogue.heroes))


def read_attack(scene: Scene, target: str, leader: str | None, cards: str | None) -> do.Fight:
    position = _position(scene, target)
    if not scene.turn.targets or (leader is None and cards is None):
        return do.Fight(position)
    band = scene.own.band
    leaders = list(band.heroes)
    if leader is not None:
        hero = _thing(scene, leader, (each.hero for each in leaders))
        leaders = [each for each in leaders if each.hero == hero]
        if not leaders:
            raise Refusal(Illegal.NOT_YOUR_HERO, hero=hero)
    if cards is None:
        return do.Fight(position, scene.view.forecast(position, None, leader=leaders[0]).party)
    # Naming a card that commits itself is no mistake.
    chosen = Counter(_cards(scene, cards, (*band.hand, *band.committed))) - Counter(band.committed)
    parties = [do.Party(each.hero, scene.view.scenario.in_order(chosen.elements())) for each in leaders]
    return do.Fight(position, _best_of(scene, position, parties).party)


def _best_of(scene: Scene, position: int, parties: Sequence[do.Party]) -> Forecast:
    allowed, refusals = [], []
    for party in parties:
        try:
            allowed.append(scene.view.forecast(position, party))
        except Refusal as refusal:
            refusals.append(refusal)
    if not allowed:
        raise refusals[0]
    return min(allowed, key=lambda each: (not each.battle.won, each.battle.diseases, -each.gold))


def read_use(scene: Scene, typed_card: str, on: str | None) -> do.Action:
    own, scenario = scene.own, scene.view.scenario
    card = _thing(scene, typed_card, (*own.hand, *own.played, *(each.hero for each in own.band.heroes)))
    if card in scenario.catalogue.heroes:
        return do.Train(card)
    ability = scenario.cards[card].ability
    if isinstance(ability, SendBack):
        if on is None:
            raise Refusal(Untargeted.NEEDS_A_MONSTER, card=card)
        return do.Banish(card, _position(scene, on))
    if on is None:
        return do.Use(card)
    if isinstance(ability, Patrol) and scene.turn.discard_draws:
        return do.Discard(_thing(scene, on, own.hand))
    likely = scene.view.market if isinstance(ability, FreeCard) else (*own.hand, *own.played)
    return do.Use(card, _thing(scene, on, likely))


def read_buy(scene: Scene, cards: str) -> do.Buy:
    return do.Buy(tuple(_cards(scene, cards, scene.view.market)))


def _thing(scene: Scene, text: str, likely: Iterable[str]) -> str:
    return resolve(text, names_of(likely), everything(scene.view.scenario))


def _position(scene: Scene, text: str) -> int:
    letter = fold(without_details(text))
    if len(letter) == 1 and letter in ascii_lowercase:
        return ascii_lowercase.index(letter)
    hall = scene.view.hall
    monster = _thing(scene, text, hall)
    positions = [position for position, each in enumerate(hall) if each == monster]
    if not positions:
        raise Refusal(Untargeted.NOT_IN_HALL, card=monster)
    if len(positions) > 1:
        letters = scene.words.listing(LETTERS[position] for position in positions)
        raise Refusal(Untargeted.TWINS, card=monster, letters=letters)
    return positions[0]


def _cards(scene: Scene, text: str, likely: Iterable[CardId]) -> list[CardId]:
    """Reads "2 Dagger, Torch", "dagger ×2 + torch", "dagger dagger torch" and "none"."""
    if any(fold(text) == fold(words_for(language)("join.nothing")) for language in LANGUAGES):
        return []
    scopes = names_of(likely), names_of(scene.view.scenario.cards)
    whole_names = {fold(name) for called in scopes[-1].values() for name in called}
    cards: list[CardId] = []
    for part in filter(
        None, map(str.strip, _SEPARATORS.split(unicodedata.normalize("NFKC", without_details(text))))
    ):
        count = 1
        if counted := _COUNT_FIRST.fullmatch(part) or _COUNT_LAST.fullmatch(part):
            part, count = counted["name"], int(counted["count"])
        # Spaces divide a list only where each word is a whole name, so "town guard" is never two cards.
        elif all(fold(word) in whole_names for word in part.split()) and fold(part) not in whole_names:
            cards += [resolve(word, *scopes) for word in part.split()]
            continue
        cards += [resolve(part, *scopes)] * count
    return cards
