"""A turn by buttons. Sevin I has Attack 2 and Force 5, and each starter card gives 1 Gold."""

from discord import ButtonStyle, ComponentType

from cogs.kit.phone_fit import BUTTON_GAP, CHAT_WIDTH, button_width
from renderers.i18n import LANGUAGES, words_for
from tests.e2e.over_days.days import text_channel
from tests.e2e.staging import (
    BEARER,
    HALL,
    arrange,
    at_turn,
    begin,
    behind_more,
    editing,
    game,
    nothing_changes,
    options_of,
    public,
    state,
)


async def test_a_plain_turn_takes_four_interactions_and_makes_one_post(world):
    me, rival = await begin(world)
    arrange(world)
    posts = len(public(world))

    panel = await me.tap(me.latest(public=True), "Play")
    market = await me.tap(panel, "Fight B")
    assert "4 gold to spend" in market.text  # three unused cards, and the Orc's 1
    bought = await me.choose(market, "Buy", "Spear", "Dagger")
    after = await me.tap(bought, "End turn")

    assert panel.ephemeral
    assert {market.id, bought.id, after.id} == {panel.id}
    gold = 5 + state(world).players[0].hand.count("spear")  # a Spear gives 2, and each other card here 1
    assert f"Your next hand gives {gold} gold" in after.text
    [post] = public(world)[posts:]
    assert post.stored.ping_user_ids == [rival.actor.id]
    assert "**Player 1:** Defeated Bloodskull Orc: +2 VP. Bought Spear, Dagger." in post.text
    assert post.labels[0] == "Play"
    assert len(post.stored.attachments) == 1
    assert "Defeated Bloodskull Orc" in (await rival.tap(post, "Play")).text


async def test_a_ten_tap_turn_makes_one_post_and_edits_no_older_one(world):
    (me, _), panel = await at_turn(world)
    before = [post.stored.components for post in public(world)][:-1]  # the last will shrink, once it is past
    for label in (
        "More",
        "Hall",
        "Your cards",
        "Back",
        "Rest",
        "Undo",
        "Hint",
        "Back",
        "Fight A",
        "End turn",
    ):
        panel = await me.tap(panel, label)
    assert [post.stored.components for post in public(world)][:-2] == before


async def test_only_a_sure_win_has_a_button_and_without_pictures_the_text_says_why(world):
    world.channel = text_channel(world, "text-only")
    hall = ["grey_ooze", "quillik_goblin", "nixie", "griffin", "doom_outrider", "white_dragon"]
    _, panel = await at_turn(world, hall=hall, hand=["dagger", "dagger", "disease", "banish"])
    assert panel.labels == [
        "Fight A: Grey Ooze +1 VP, 4 gold",
        "Rest: 4 gold, A escapes, all −1 VP",
        "More",
        "Hint",
    ]
    for said in (
        "**A · Grey Ooze** · HP 3 · 1 VP · Level 1 · +1 XP, +1 gold\n",
        "✅ Your hero wins, using Dagger · 4 gold to spend",
        "**B · Quillik Goblin** · HP 4 · 3 VP · Dark 1 · Level 1",
        "❌ 1 damage short\n**C · Nixie** · HP 3 · 2 VP · Dark 2",  # its own, and 1 for depth
        "🔒 Needs hero level II",
        "❌ Needs a party of 2",
        "❌ 7 damage short",
        "**The Bearer: Night Sovereign**",
        "It comes after 10–",  # 20 cards, and it is among the last 10
        "**Hand:** Disease, Dagger ×2, Banish",
        "Sevin I · Attack 2, Force 5",
    ):
        assert said in panel.text


async def test_one_picture_has_the_hall_and_the_hand_and_the_text_repeats_neither(world):
    _, panel = await at_turn(world, dm=True)
    [picture] = panel.stored.attachments
    for thing in ("Grey Ooze", "Torch", "Night Sovereign"):
        assert (thing in picture["description"], thing in panel.text) == (True, False)


async def test_no_costly_button_is_lit(world):
    _, panel = await at_turn(world, hall=["grey_ooze", "rot_sludge"])
    lit = [
        each["label"]
        for each in panel.all(ComponentType.button)
        if each["style"] != ButtonStyle.secondary.value
    ]
    assert panel.button("Fight B")["label"].endswith("🦠")
    assert lit == [panel.button("Fight A")["label"]]


async def test_of_six_wins_the_least_share_a_menu(world):
    hall = ["nixie", "grey_ooze", "bloodskull_orc", "green_slime", "grudgebeast", "quillik_goblin"]
    (me, _), panel = await at_turn(world, hall=hall, hand=["fireball"] * 5)
    assert [label[6] for label in panel.labels if label.startswith("Fight")] == list("AEF")
    assert "Defeated Green Slime" in (await me.choose(panel, "Other wins: B, C, D", "Fight D")).text


async def test_only_the_log_tells_of_an_ordinary_monsters_arrival(world):
    [me], panel = await at_turn(world, dm=True)
    panel = await me.tap(await me.tap(panel, "Fight A"), "End turn")
    assert ("Defeated Grey Ooze" in panel.text, "entered the hall" in panel.text) == (True, False)
    assert "Thorn Sprite entered the hall" in (await behind_more(me, panel, "Log")).text


async def test_a_page_links_to_the_others_only(world):
    (me, _), panel = await at_turn(world)
    assert (await behind_more(me, panel, "Village")).labels == ["Back", "Hall", "Your cards", "Log"]


async def test_the_market_offers_only_what_can_be_afforded_and_warns_of_the_bearers_immunity(world):
    (me, _), panel = await at_turn(world, hand=["militia"] * 5, spear=0, warhammer=2)
    market = await me.tap(panel, "Rest")
    offers = {each["label"].partition(" · ")[0]: each for each in market.menu("Buy")["options"]}
    assert {"Spear", "Arcane Energy"}.isdisjoint(offers)  # sold out, and costing 6
    assert offers["Lantern"]["label"] == "Lantern · costs 3, leaves 2 · you own none"
    assert offers["Warhammer"]["label"].endswith("2 in stock")
    assert offers["Fireball"]["description"].startswith("🚫 The Bearer is immune. Magic +3.")
    assert "immune" not in offers["Warhammer"]["description"]


async def test_with_nothing_to_buy_only_end_turn_is_left_and_it_is_lit(world):
    (me, _), panel = await at_turn(world, hand=["disease"], rations=0)
    market = await me.tap(panel, "Rest")
    assert (market.all(ComponentType.select), market.stored.attachments) == ([], [])
    assert market.button("End turn")["style"] == ButtonStyle.primary.value


async def test_a_pick_that_costs_too_much_buys_nothing(world):
    (me, _), panel = await at_turn(world)
    market = await me.tap(panel, "Rest")
    with nothing_changes(world):
        answer = await me.choose(market, "Buy", "Spear", "Lantern")
    assert "That costs 6 gold (Spear, Lantern), and you have 5" in answer.text
    assert answer.menu("Buy")


async def test_the_party_can_be_changed_and_its_sum_is_shown(world):
    heroes = [("sevin", 1), ("dwarf", 1)]
    (me, *_), panel = await at_turn(world, 3, heroes=heroes, hand=["warhammer", "torch", "torch", "dagger"])
    party = await me.choose(await behind_more(me, panel, "Party"), "Whom", "C")
    party = await me.choose(party, "Who leads", "Sevin")
    party = await me.choose(party, "No cards", "Warhammer", "Torch")
    assert (
        "−1 for Dark that your Light does not cover\n**= 1 damage against HP 3**" in party.text
    )  # Force 5 cannot lift the Warhammer
    party = await me.choose(party, "Who leads", "Dwarf")
    assert "+3 Attack from weapons" in party.text
    assert "You lose" in (await me.choose(party, "No cards")).text
    party = await me.choose(party, "No cards", "Warhammer", "Torch", "Torch")
    assert "Defeated Nixie" in (await me.tap(party, "Fight C")).text
    assert state(world).player.hand == ["dagger"]


async def test_a_party_that_may_not_fight_says_why(world):
    (me, _), panel = await at_turn(world, hand=["trainer", "spear", "spear", "torch"])
    party = await me.choose(await behind_more(me, panel, "Party"), "Whom", "D")
    assert party.button("Fight D")
    party = await me.choose(party, "No cards", "Spear")
    assert "Griffin is level 2, out of this party’s reach" in party.text
    assert party.labels == ["Back"]


async def test_a_sure_win_is_one_tap_even_where_entering_draws(world):
    (me, _), panel = await at_turn(world, heroes=[("amazon", 2)], draw=["fireball"] * 9)
    assert "Amazon draws 1 first, so no Undo" in panel.text
    assert "Draw 1, then choose (no Rest)" in panel.labels
    market = await me.tap(panel, "Fight A: Grey Ooze +1 VP, 5+ gold")
    assert "6 gold to spend" in market.text  # the Fireball that was drawn gives no Gold, so it fights instead
    assert "Undo" not in market.labels
    assert "cards were drawn" in (await me.command("undo")).text


async def test_inside_retreat_stands_beside_the_cheapest_loss(world):
    hall = ["white_dragon", "bloodskull_orc", "grey_ooze"]
    (me, rival), panel = await at_turn(world, hall=hall, hand=["militia"] * 5)
    inside = await behind_more(me, panel, "Retreat, or")
    assert inside.labels[:2] == ["Retreat: no shopping (all −5 VP)", "Lose to C: 5 gold (all −1 VP) 🦠"]
    await me.tap(inside, "Retreat")
    assert "Retreated. White Dragon escaped (−5 VP for all)." in public(world)[-1].text
    assert public(world)[-1].stored.ping_user_ids == [rival.actor.id]


async def test_a_lost_fight_asks_once(world):
    (me, _), panel = await at_turn(world, hand=["militia"] * 5)
    inside = await behind_more(me, panel, "Retreat, or")
    with nothing_changes(world):
        question = await me.tap(inside, "Lose to A")
        assert "Grey Ooze would escape, −1 VP" in question.text
        assert "+1 Disease" in question.text
        assert (await me.tap(question, "Back")).text == inside.text
    assert "Lost to Grey Ooze. Caught a Disease." in (await me.tap(question, "Do it anyway")).text


async def test_resting_with_the_bearer_at_a_asks_first(world):
    (me, _), panel = await at_turn(world, hall=[BEARER, *HALL[:5]])
    with nothing_changes(world):
        question = await me.tap(panel, "Rest")
    assert "The Bearer would escape" in question.text
    market = await me.tap(question, "Do it anyway")
    assert "Undo" in market.labels
    await me.tap(market, "End turn")
    assert game(world)["status"] == "finished"


async def test_alone_a_win_that_lets_the_bearer_march_out_asks_first(world):
    [me], panel = await at_turn(world, dm=True, hall=[BEARER, "grey_ooze", "grey_ooze"])
    assert panel.labels[:2] == ["Fight B: Grey Ooze and lose ☠️", "Fight C: Grey Ooze and lose ☠️"]
    with nothing_changes(world):
        assert "The Bearer would escape" in (await me.tap(panel, "Fight B")).text


async def test_villagers_and_the_discard_share_one_menu_that_comes_and_goes(world):
    hand = ["town_guard", "trainer", "pawnbroker", "disease", "militia"]
    (me, _), panel = await at_turn(world, hand=hand, draw=["torch"] * 9)
    assert panel.menu("Use") is None
    market = await me.choose(await me.tap(panel, "Rest"), "Use", "Use Town Guard")
    market = await me.choose(market, "Discard a card to draw 3", "Discard Disease")
    market = await me.choose(market, "Use", "Trainer: discard Militia")
    market = await me.choose(market, "Use", "Use Pawnbroker")
    assert market.menu("Use") is None
    assert "10 gold to spend" in market.text  # five Torches, each with 1 extra
    assert "XP 2/" in market.everything


async def test_a_pawnbroker_sells_an_item_after_a_fight(world):
    (me, _), panel = await at_turn(world, hand=["pawnbroker", "dagger", "militia"])
    market = await me.tap(panel, "Fight A")
    assert options_of(market, "Use") == ["Pawnbroker: destroy Dagger · leaves 4 gold"]
    assert "4 gold to spend" in (await me.choose(market, "Use", "Pawnbroker")).text


async def test_the_barkeep_has_a_menu_of_its_own(world):
    (me, _), panel = await at_turn(world, hand=["barkeep", "militia"])
    market = await me.tap(panel, "Rest")
    assert not any("Fireball" in offer for offer in options_of(market, "Barkeep"))
    market = await me.choose(market, "Barkeep", "Polearm")
    assert "1 gold to spend" in market.text
    assert market.menu("Barkeep") is None
    assert state(world).turn.gained == ["polearm"]


async def test_banish_changes_the_forecasts(world):
    (me, _), panel = await at_turn(world, hand=["banish", "dagger"])
    panel = await me.choose(panel, "Use", "Banish: send back A")
    assert "F · Grey Ooze" in panel.everything
    assert "Rest: 1 gold, A escapes, all −2 VP" in panel.labels


async def test_the_hero_who_trains_next_is_named_behind_more(world):
    (me, *_), panel = await at_turn(world, 3, heroes=[("sevin", 1), ("elf", 1)])
    panel = await behind_more(me, panel, "Level up Elf next")
    assert "Level up Sevin next" in (await me.tap(panel, "More")).labels


async def test_off_turn_the_panel_shows_the_hand_and_the_draw_pile_is_sorted(world):
    _, waiting = await begin(world)
    arrange(world)
    with editing(world) as staged:
        staged.players[1].hand = ["spear", "militia"]
        staged.players[1].draw = ["fireball", "militia", "torch"]
    panel = await waiting.tap(waiting.latest(public=True), "Play")
    assert "Player 1’s turn" in panel.text
    assert "Hand: Militia, Spear" in panel.everything
    cards = await behind_more(waiting, panel, "Your cards")
    assert "**Draw pile (3):** Militia, Torch, Fireball" in cards.text


async def test_an_old_post_opens_the_present_position(world):
    (me, rival), panel = await at_turn(world)
    old = me.latest(public=True)
    await me.tap(await me.tap(panel, "Fight A"), "End turn")
    assert "Your turn" in (await rival.tap(old, "Play")).text
    assert "Grey Ooze" not in (await behind_more(rival, old, "Hall")).everything


async def test_the_log_pages_back_to_the_first_turn(world):
    [me], panel = await at_turn(world, dm=True)
    for _ in range(10):
        panel = await me.tap(await me.tap(panel, "Rest"), "End turn")
    log = await me.command("log")
    assert "**10. Player 1:** Rested." in log.text
    assert "Later" not in log.labels
    log = await me.tap(log, "Earlier")
    assert "**1. Player 1:** Rested. Grey Ooze escaped (−1 VP). Thorn Sprite entered the hall." in log.text
    assert "Earlier" not in log.labels
    assert "**10. Player 1:**" in (await me.tap(log, "Later")).text


async def test_a_repeated_tap_lands_on_nothing_that_ends_a_turn(world):
    def last_row(shown):
        return [each["label"] for each in shown.all(ComponentType.action_row)[-1]["components"]]

    [me], panel = await at_turn(world, dm=True)
    market = await me.tap(panel, "Fight A")
    assert len(market.all(ComponentType.button)) == 4  # so no button is where Fight and Rest were
    assert last_row(market) == ["More", "Hint", "Undo", "End turn"]
    assert "End turn now, and you lose your 5 gold." in market.text
    for words in map(words_for, LANGUAGES):  # a row that wrapped would put End turn under Back and Do it
        keys = ("classic.button.more", "classic.button.hint", "shell.button.undo", "classic.button.end")
        widths = [button_width(words(key)) + BUTTON_GAP for key in keys]
        assert sum(widths) - BUTTON_GAP <= CHAT_WIDTH
        back, do_it = button_width(words("shell.button.back")), button_width(words("classic.button.do_it"))
        assert back + BUTTON_GAP + do_it < sum(widths[:3])
    assert last_row(await me.tap(market, "More")) == ["Back"]
    assert last_row(await me.tap(market, "Hint")) == ["Back", "Do it"]
    assert last_row(await me.tap(market, "End turn")) == ["More", "Hint"]


async def test_the_retreat_button_asks_while_a_win_is_sure(world):
    (me, _), panel = await at_turn(world, hall=["white_dragon", "grey_ooze"])
    inside = await behind_more(me, panel, "Retreat, or")
    assert not inside.button("Lose")
    assert "Lose to B: 5 gold (all −1 VP) 🦠" in (await me.tap(inside, "More")).labels
    with nothing_changes(world):
        question = await me.tap(inside, "Retreat")
    assert "Player 2’s turn" in (await me.tap(question, "Do it anyway")).text


async def test_alone_in_a_channel_is_a_solo_game_that_posts_only_its_start(world):
    [me], panel = await at_turn(world, 1)
    posts = len(public(world))
    panel = await me.tap(await me.tap(panel, "Fight A"), "End turn")
    assert "Your turn · game 1 · round 2" in panel.text
    assert state(world).config.mode == "solo"
    assert len(public(world)) == posts
