"""The second half of a turn: Villagers, destroying on a Rest, the village, and End turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from discord import ButtonStyle

from cogs.classic.screens.card_uses import use_menus
from cogs.classic.screens.context import ClassicVerb, ScreenContext
from cogs.classic.screens.guide import as_advised, guidance
from cogs.kit import limits
from cogs.kit.phone_fit import SpareRoom
from cogs.kit.screen import Button, Choice, Menu, Row, Screen, lines, menus, small
from renderers.classic import forecast_text
from renderers.classic.names import NUMERALS, name
from renderers.classic.pictures import village_picture
from renderers.classic.pictures.village import village_height
from renderers.classic.piles import FEW_LEFT, Pile, is_immune, piles_of
from renderers.classic.preview_text import escaping, given_up, gold_left
from renderers.classic.rules_text import card_offer, card_text
from renderers.classic.threats import wants_xp
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.catalogue.effects import FreeCard
from thunderstone.engine.classic.catalogue.schema import CardId
from thunderstone.engine.classic.state import Phase


def market_panel(context: ScreenContext) -> Screen:
    words, view = context.words, context.view
    affordable = [pile for pile in piles_of(view) if pile.stock and not pile.too_dear]
    fetches = _fetch_menus(context)
    guide, advised = ([], None) if _loses_by_ending(context) else guidance(context)
    is_pictured = bool(affordable or fetches)
    heading, score = context.heading("classic.panel.shopping", gold=context.own.gold), context.score_line()
    nothing = "" if affordable else words("classic.panel.nothing_affordable")
    notes = lines(*_notes(context, is_pictured=is_pictured), nothing, *guide[:-1])
    controls = [*use_menus(context), *_destroy_menus(context), *fetches, *_buy_menus(context, affordable)]
    wastes_gold = any(pile.price for pile in affordable)
    end_turn = as_advised(context, _end_turn(context, wastes_gold=wastes_gold), advised)
    footer = Row([*context.turn_footer(always_undo=True).buttons, end_turn])
    picture_points = village_height(view) if is_pictured else 0
    spare = SpareRoom(context.room_beside([heading, score, notes, *controls, footer], picture_points))
    # In the order of their claims on what room is left. The guide's last line is its reason.
    recap = spare.take(context.recap_within(spare.pixels, 0))
    reason = spare.take(guide[-1:] if is_pictured or not isinstance(advised, do.EndTurn) else [])
    warns = wastes_gold and not isinstance(advised, do.EndTurn)
    unspent = spare.take([small(words("classic.panel.unspent", gold=context.own.gold)) if warns else ""])
    party, ward = (
        spare.take([_party(context)]),
        spare.take([context.ward_line(brief=True) if is_pictured else ""]),
    )
    return [
        lines(heading, *recap, *party, score, *ward),
        village_picture(view, words) if is_pictured else "",
        lines(notes, *reason),
        *controls,
        *unspent,
        footer,
    ]


def _loses_by_ending(context: ScreenContext) -> bool:
    return bool(context.turn.ending_ahead) and context.own.seat not in context.turn.winners_ahead


def _party(context: ScreenContext) -> str:
    """Who led this turn's fight, and which cards fought and so give no gold."""
    fight = context.last_fight
    if fight is None or fight.turn != context.view.turns_played:
        return ""
    return small(forecast_text.who_fought(context.words, fight))


def _notes(context: ScreenContext, *, is_pictured: bool) -> Iterator[str]:
    """Any discount, and what ending the turn will bring. A picture tells of a new level itself."""
    words, view, turn = context.words, context.view, context.turn
    seat = view.seats[context.own.seat]
    when = "resting" if turn.phase is Phase.RESTING else "at_end_of_turn"
    yield small(
        escaping(
            words, context.view.scenario, context.previews.escapes(do.EndTurn()), f"classic.forecast.{when}"
        )
    )
    if not is_pictured and (hero := seat.trainee) and seat.xp >= view.scenario.xp_to_leave[hero.level]:
        yield small(
            words("classic.panel.level_due", hero=name(words, hero.hero), level=NUMERALS[hero.level + 1])
        )
    cheaper = [
        pile.card
        for pile in piles_of(view)
        if pile.stock and pile.price < view.scenario.cards[pile.card].cost
    ]
    if cheaper and (fight := context.last_fight):
        leader, amount = name(words, fight.leader.hero), turn.so_far.light_discount
        cards = words("classic.panel.or").join(name(words, card) for card in cheaper)
        yield small(words("classic.panel.discount", hero=leader, cards=cards, amount=amount))
    yield forecast_text.ending_ahead(words, view, turn.ending_ahead, turn.winners_ahead)


def _end_turn(context: ScreenContext, *, wastes_gold: bool) -> Button:
    """It invites a tap only once no gold would go to waste.

    Its label is short, to keep it at the right end of its row, where no other screen has a button to repeat.
    """
    style = ButtonStyle.secondary if wastes_gold else ButtonStyle.primary
    if _loses_by_ending(context):
        style = ButtonStyle.danger
    return context.action_button(context.words("classic.button.end"), do.EndTurn(), style)


def _buy_menus(context: ScreenContext, affordable: Sequence[Pile]) -> list[Menu]:
    choices = [_purchase(context, pile) for pile in sorted(affordable, key=lambda pile: -pile.price)]
    placeholder = context.words("classic.panel.buy", gold=context.own.gold)
    return (
        [Menu(placeholder, context.for_now(ClassicVerb.BUY), choices, most=len(choices))] if choices else []
    )


def _destroy_menus(context: ScreenContext) -> list[Menu]:
    """Each copy is a choice of its own, so that two alike can go at once."""
    words, turn, scenario = context.words, context.turn, context.view.scenario
    choices = [
        Choice(
            name(words, card),
            f"{card}.{copy}",
            words.sentences([card_text(words, scenario, card), words("classic.panel.destroy_about")]),
        )
        for card, count in Counter(turn.destroyable).items()
        for copy in range(min(count, turn.destroys_left))
    ][: limits.OPTIONS]
    spared = [card for card in context.own.hand if card not in scenario.destroyable]
    key = (
        "destroy"
        if not spared
        else "destroy_no_trophy"
        if spared[0] in scenario.monsters
        else "destroy_no_disease"
    )
    placeholder = words(f"classic.panel.{key}", count=turn.destroys_left)
    return (
        [Menu(placeholder, context.for_now(ClassicVerb.DESTROY), choices, most=turn.destroys_left)]
        if choices
        else []
    )


def chosen_to_destroy(values: Sequence[str]) -> do.Destroy:
    return do.Destroy(tuple(value.partition(".")[0] for value in values))


def _fetch_menus(context: ScreenContext) -> list[Menu]:
    cards = context.view.scenario.cards
    fetches = [
        (action, action.on)
        for action in context.turn.legal
        if isinstance(action, do.Use) and action.on and isinstance(cards[action.card].ability, FreeCard)
    ]
    if not fetches:
        return []
    fetches.sort(key=lambda fetch: -cards[fetch[1]].cost)
    placeholder = context.words("classic.panel.fetch", card=name(context.words, fetches[0][0].card))
    choices = (_fetch(context, use, on) for use, on in fetches)
    return menus(placeholder, context.for_now(ClassicVerb.FETCH), choices)


def _purchase(context: ScreenContext, pile: Pile) -> Choice:
    preview = context.previews.of(do.Buy((pile.card,)))
    price = context.words("classic.preview.price", amount=pile.price, left=preview.gold)
    return pile_choice(context, pile.card, price, given_up(context.words, preview))


def _fetch(context: ScreenContext, use: do.Use, card: CardId) -> Choice:
    words, preview = context.words, context.previews.of(use)
    choice = pile_choice(context, card, gold_left(words, preview), given_up(words, preview))
    return replace(choice, value=context.action_id(use))


def pile_choice(context: ScreenContext, card: CardId, terms: str, warning: str = "") -> Choice:
    """A card on these terms, with how many the viewer owns. Beneath are any warnings, and what it adds."""
    words, view = context.words, context.view
    stock = view.market[card]
    count = (
        words("classic.fact.stock", count=stock)
        if stock <= FEW_LEFT
        else words("classic.fact.owned", count=view.seats[context.own.seat].cards.count(card))
    )
    immune = words("classic.panel.immune") if is_immune(view.scenario, view.bearer, card) else ""
    about = words.sentences([warning, immune, card_offer(words, view.scenario, card, with_xp=wants_xp(view))])
    if len(about) > limits.OPTION_TEXT:  # the picture has its gold and XP
        about = words.sentences([warning, immune, card_text(words, view.scenario, card, in_this_mode=True)])
    return Choice(words.facts([name(words, card), terms, count]), card, about)
