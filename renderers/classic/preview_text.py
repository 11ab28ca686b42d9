"""What an option would leave and give up, in words."""

from renderers.classic.names import card_list, loss
from renderers.i18n import Words
from thunderstone.engine.classic.catalogue.scenario import Scenario
from thunderstone.engine.classic.view.preview import Escapes, Preview


def gold_left(words: Words, preview: Preview) -> str:
    """A short fact, such as "leaves 8 gold". Before a draw it is the least to expect."""
    return words(f"classic.preview.{'gold_at_least' if preview.draws else 'gold'}", amount=preview.gold)


def given_up(words: Words, preview: Preview) -> str:
    """A sentence naming what can be done now and not afterwards. Empty if there is nothing."""
    lost = [words("classic.preview.offer", count=preview.forgone_draws)] if preview.forgone_draws else []
    lost += (
        [words("classic.preview.uses", cards=card_list(words, preview.forgone))] if preview.forgone else []
    )
    lost += [words("classic.preview.destroying")] if preview.forgoes_destroying else []
    return words("classic.preview.gives_up", things=words("classic.preview.and").join(lost)) if lost else ""


def escaping(words: Words, scenario: Scenario, escapes: Escapes, key: str, **facts: object) -> str:
    """The sentence `key`, filled in with who escapes and at what cost. Empty if nobody does."""
    cost = loss(words, scenario, escapes.cost)
    return words(key, card=card_list(words, escapes.monsters), cost=cost, **facts) if escapes.monsters else ""
