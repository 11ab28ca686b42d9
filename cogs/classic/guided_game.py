"""The guided game: its deal, the move that it advises, and which lesson is due."""

from functools import lru_cache

from cogs.game_screens import GuidedGame
from renderers.classic.lesson_text import lessons
from renderers.i18n import Words
from thunderstone.ai.brain import Hint
from thunderstone.ai.classic.brain import ClassicBrain
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.events import Bought, Destroyed
from thunderstone.engine.classic.game import ClassicRules
from thunderstone.engine.classic.turn.legality import MARKET_OPEN
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.engine.game import Setup
from thunderstone.tables.views import GameView

OPTIONS = {"mode": "competitive", "difficulty": "normal", "length": "short"}
HERO = "sevin"
# The first is a deal whose ideas come up one by one, and in which no advice goes against a lesson.
# The others are for cards with other numbers.
_DEALS = range(2527, 2547)
_TAUGHT = do.Fight | do.Enter | do.Rest | do.Destroy | do.Buy | do.EndTurn


@lru_cache(maxsize=4)
def choose_deal(rules: ClassicRules) -> GuidedGame:
    """The first deal that is won by doing just what the guide says, with moves that it teaches."""
    seeds = [f"first steps {number}" for number in _DEALS]
    return GuidedGame(OPTIONS, next((seed for seed in seeds if _is_won(rules, seed)), seeds[0]), HERO)


def _is_won(rules: ClassicRules, seed: str) -> bool:
    state = rules.new(Setup(OPTIONS, ((HERO,),)), key_from_seed(seed))
    while (outcome := rules.outcome(state)) is None:
        action = advice(rules.view(state, 0)).action
        if not isinstance(action, _TAUGHT) or (isinstance(action, do.Fight) and action.party):
            return False
        state = rules.apply(state, 0, action).state
    return bool(outcome.winners)


def advice(view: View) -> Hint[do.Action]:
    """The hint, as one tap can follow it: a win with the best party, and one purchase at a time."""
    hint = ClassicBrain().hint(view)
    match hint.action:
        case do.Fight(position, party) if view.forecast(position, party).battle.won:
            return Hint(do.Fight(position), hint.why, hint.facts)
        case do.Buy(cards):
            facts = {**hint.facts, "xp": view.scenario.cards[cards[0]].buy_xp}
            return Hint(do.Buy(cards[:1]), hint.why, facts)
    return hint


def due_lesson(table_view: GameView[View], words: Words) -> tuple[str, str, str] | None:
    """The moment, id and text of the lesson to show: the one already given now, or else the first new one.

    A moment is the fight, the shopping, or what follows each purchase, so that lessons come one at a time.
    """
    view, given = table_view.view, table_view.table.lessons
    if given is None or view.turn is None:
        return None
    moment = f"{view.turns_played}.{int(view.turn.phase in MARKET_OPEN)}"
    now = (each for each in table_view.events if each.turn == view.turns_played)
    if steps := sum(isinstance(each, Bought | Destroyed) for each in now):
        moment += f".{steps}"
    texts = lessons(words, view, advice(view).action)
    lesson = given.get(moment) or next((each for each in texts if each not in given.values()), "")
    return (moment, lesson, texts[lesson]) if lesson in texts else None
