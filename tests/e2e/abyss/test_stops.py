"""Between fights."""

import pytest
from discord import ComponentType

from tests.e2e.abyss.staging import RULES, at_stop, editing, state
from tests.e2e.staging import nothing_changes, options_of
from thunderstone.engine.abyss.enums import Phase

WARES = {"cards": ("buckshot", "elder_ward", "forbidden_page"), "relics": ("stone_charm",)}
CURSED = ("strike",) * 4 + ("defend",) * 3 + ("mad_whisper",)


def offers(shown):
    return [menu["options"] for menu in shown.all(ComponentType.select)]


@pytest.mark.parametrize(
    ("phase", "stop"),
    [(Phase.REWARD, {"cards": WARES["cards"]}), (Phase.SHOP, WARES), (Phase.EVENT, {"event": "confessor"})],
)
async def test_looking_and_restarting_leave_the_same_offers(world, phase, stop):
    me, shown = await at_stop(world, phase, **stop)
    with nothing_changes(world):
        menu = await me.tap(shown, "More")
        for page in ("Deck", "Map", "Log"):
            assert "Back" in (await me.tap(menu, page)).labels
        assert "Back" in (await me.tap(shown, "Inspect")).labels
        await world.restart()
        assert offers(await me.tap(menu, "Back")) == offers(shown) != []


async def test_the_shop_offers_only_what_can_be_bought_and_says_what_is_left(world):
    me, shop = await at_stop(world, Phase.SHOP, gold=75, deck=CURSED, **WARES)
    assert "Remove a card · 💰75, leaves 0" in options_of(shop, "Buy")
    assert [label for label in options_of(shop, "Buy") if "Stone Charm" in label] == []
    with nothing_changes(world):
        deck = await me.choose(shop, "Buy", "Remove a card")
    assert options_of(deck, "Pick the card") == ["Defend ×3 · ⚡1", "Strike ×4 · ⚡1"]
    shop = await me.choose(deck, "Pick the card", "Strike")
    assert (state(world).gold, state(world).deck.count("strike")) == (0, 3)
    assert "Each shop does that once." in shop.text
    assert "nothing that you can buy" in shop.text
    assert shop.menu("Buy") is None
    assert "Then comes the boss" in (await me.tap(shop, "Leave the shop")).text


async def test_the_shop_says_what_the_free_sleep_after_it_heals(world):
    me, shop = await at_stop(world, Phase.SHOP, hp=10, pictures=True, **WARES)
    heals = state(world).body.max_hp * 30 // 100
    assert f"Next: a free Rest (sleep for +{heals} HP" in shop.text
    assert (await me.tap(shop, "Leave the shop")).button(f"Sleep: +{heals} HP")


@pytest.mark.parametrize(
    ("phase", "stop", "explained"),
    [
        (Phase.REWARD, {"cards": ("expose", "boat_hook", "elder_ward")}, "Vulnerable Bleed"),
        (Phase.SHOP, {"cards": ("heavy_blow",), "relics": ("diving_helm",)}, "Weak Armor"),
        (Phase.RELIC, {"relics": ("pallid_mask",)}, "Focus Strength Frail Curse"),
        (Phase.REWARD, {"cards": ("dynamite",)}, "Burn Exhaust"),
        (Phase.EVENT, {"event": "tide_pool_shrine"}, "Frail Curse"),
    ],
)
async def test_an_offer_explains_its_keywords_under_the_picture(world, phase, stop, explained):
    _, shown = await at_stop(world, phase, gold=500, pictures=True, **stop)
    assert [each for each in explained.split() if f"**{each}**: " not in shown.text] == []
    assert "**Corruption**" not in shown.text, "it is only part of a Curse's name"


async def test_a_keyword_in_the_deck_can_be_looked_up(world):
    me, shown = await at_stop(world, Phase.REWARD, deck=[*CURSED, "heavy_blow"], cards=WARES["cards"])
    deck = await me.tap(shown, "Deck")
    entry = await me.choose(deck, "Look up", "Weak")
    assert "25% less" in entry.text
    assert entry.id != deck.id


async def test_an_upgraded_card_is_not_offered_again_and_nor_is_an_empty_menu(world):
    me, rest = await at_stop(world, Phase.REST, deck=["strike", *["strike+"] * 5, "mad_whisper"])
    [option] = rest.menu("Upgrade")["options"]
    assert (option["label"], option["description"]) == ("Strike · ⚡1", "Deal 6→9 damage.")
    with editing(world) as staged:
        staged.deck, staged.body.hp = staged.deck[1:], staged.body.max_hp
    rest = await me.command("abyss play")
    assert rest.menu("Upgrade") is None
    assert "No card in your deck qualifies" in rest.text
    assert (await me.tap(rest, "Walk on")).menu("Choose your way to floor 5")


async def test_every_card_of_a_full_deck_can_be_picked(world):
    deck = list(RULES.catalogue.cards)[:40]
    me, rest = await at_stop(world, Phase.REST, deck=deck, talents=["purge"])
    assert [len(options) for options in offers(rest)] == [25, 15, 25, 15]
    last = rest.menu("Purge a card (2/2)")["options"][-1]
    await me.choose(rest, "Purge a card (2/2)", last["label"])
    assert set(deck) - set(state(world).deck) == {last["value"].removeprefix("RemoveCard.")}


async def test_an_event_states_its_outcomes_in_one_menu_and_then_asks_for_the_card(world):
    me, event = await at_stop(world, Phase.EVENT, gold=0, deck=CURSED, event="confessor")
    assert "Remove any card, even a Curse." in event.text
    assert options_of(event, "Choose") == ["Do penance", "Leave"]
    assert "**Give alms** · That costs" in event.text
    deck = await me.choose(event, "Choose", "Do penance")
    assert "remove “Mad Whisper”" in (await me.choose(deck, "Pick the card", "Mad Whisper")).text
    assert "mad_whisper" not in state(world).deck


async def test_a_power_is_switched_in_the_menu(world):
    me, reward = await at_stop(world, Phase.REWARD, cards=WARES["cards"])
    assert (
        "**Elder Ward** is a Power: always on, never drawn. Every fight then gives you 1 less ⚡ on turn 1."
        in reward.text
    )
    route = await me.choose(reward, "Take a card", "Elder Ward")
    assert "Powers on: Elder Ward · 1 less ⚡ on turn 1" in route.text
    route = await me.choose(await me.tap(route, "More"), "Switch a Power", "Switch off Elder Ward")
    assert route.text.endswith("Powers on: none")


async def test_what_an_event_gave_and_a_relic_took_is_told_even_above_the_shop(world):
    me, _ = await at_stop(world, Phase.EVENT, gold=999, pictures=True, event="tide_pool_shrine")
    with editing(world) as staged:
        staged.path, staged.relics = (0, 1, 1, 1, 1), ("ash_urn",)
    shop = await me.choose(await me.command("abyss play"), "Choose", "Pry")
    assert "get the relic " in shop.text
    assert "get the Curse “Mark of Corruption”" in shop.text
    assert "remove “Mark of Corruption” (Ash Urn)" in shop.text
