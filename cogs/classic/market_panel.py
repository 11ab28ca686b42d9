"""The second half of a turn: Villagers, the market and End turn."""

from cogs.classic.scene import Scene, Tap
from cogs.classic.uses import use_menus
from cogs.kit.screen import Choice, Menu, Row, Screen, lines, menus
from renderers.classic import forecasts
from renderers.classic.cards import card_offer
from renderers.classic.names import name
from renderers.classic.pictures import village_picture
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.catalogue import CardId
from thunderstone.engine.classic.effects import FreeCard
from thunderstone.engine.classic.state import Phase


def market_panel(scene: Scene) -> Screen:
    words, view, turn, own = scene.words, scene.view, scene.turn, scene.own
    resting = (
        forecasts.escape(words, view, "classic.forecast.resting", 0) if turn.phase is Phase.RESTING else ""
    )
    return [
        lines(scene.heading("classic.panel.shopping", gold=own.gold), scene.goal(), scene.recap(0)),
        village_picture(view, words),
        lines(
            scene.party_line(),
            scene.cards_line("classic.panel.hand", own.hand),
            resting,
            forecasts.ending_ahead(words, turn.ending_ahead),
        ),
        *use_menus(scene),
        *_fetch_menus(scene),
        _buy_menu(scene) or words("classic.panel.nothing_affordable"),
        Row(scene.sum_buttons(view.turns_played)),
        *scene.turn_footer(),
    ]


def _buy_menu(scene: Scene) -> Menu | None:
    prices, gold = scene.turn.prices, scene.own.gold
    in_stock = [card for card, stock in scene.view.market.items() if stock]
    affordable = sorted((card for card in in_stock if prices[card] <= gold), key=lambda card: -prices[card])
    if not affordable:
        return None
    too_dear = sorted((card for card in in_stock if prices[card] > gold), key=prices.__getitem__)
    choices = [pile(scene, card, card) for card in affordable]
    choices += [pile(scene, card, card, locked=True) for card in too_dear]
    placeholder = scene.words("classic.panel.buy", gold=gold)
    return Menu(placeholder, scene.for_now(Tap.BUY), choices, most=len(affordable))


def _fetch_menus(scene: Scene) -> list[Menu]:
    cards = scene.view.scenario.cards
    fetches = [
        (action, action.on)
        for action in scene.turn.legal
        if isinstance(action, do.Use) and action.on and isinstance(cards[action.card].ability, FreeCard)
    ]
    if not fetches:
        return []
    fetches.sort(key=lambda fetch: -cards[fetch[1]].cost)
    placeholder = scene.words("classic.panel.fetch", card=name(scene.words, fetches[0][0].card))
    return menus(
        placeholder, scene.for_now(Tap.FETCH), (pile(scene, on, scene.token(use)) for use, on in fetches)
    )


def pile(scene: Scene, card: CardId, value: str, *, locked: bool = False) -> Choice:
    words, scenario = scene.words, scene.view.scenario
    label = words.facts(
        [
            name(words, card),
            words(
                "classic.fact.gold",
                amount=scene.view.turn.prices[card] if scene.view.turn else scenario.cards[card].cost,
            ),
            words("classic.fact.stock", count=scene.view.market[card]),
        ]
    )
    about = card_offer(words, scenario, card)
    return Choice(words("classic.panel.locked", label=label) if locked else label, value, about)
