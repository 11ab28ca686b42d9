"""What a screen shows before a tap is what the tap does, and the recap says what happened, and why."""

import pytest
from discord import ComponentType

from tests.e2e.abyss.staging import (
    RULES,
    act,
    alt_text,
    at_stop,
    begin,
    editing,
    in_fight,
    read_all,
    state,
    use,
)
from tests.e2e.staging import options_of
from thunderstone.engine.abyss.actions import EndTurn
from thunderstone.engine.abyss.catalogue.effects import Block, Damage
from thunderstone.engine.abyss.enums import Phase, Status
from thunderstone.engine.abyss.state import Device, Minion

CARDS, ENEMIES = RULES.book.cards, RULES.catalogue.enemies
CULTIST_HITS = ENEMIES["dock_cultist"].moves[0][0].amount
TURRET = Device("turret", (Damage(amount=4),))
PUP = Minion(3, 4, 4, "call_spawn")


@pytest.fixture
def fight(world):
    """Stage a fight with pictures on. `change` edits its state further."""

    async def staged(change, hero="soldier", **how):
        me, _ = await in_fight(world, hero=hero, pictures=True, **how)
        with editing(world) as edited:
            change(edited)
        return me, await me.command("abyss play")

    return staged


def having(**fields):
    """An edit that sets fields of the state, or else of its fight."""

    def change(edited):
        for field, value in fields.items():
            setattr(edited.fight if hasattr(edited.fight, field) else edited, field, value)

    return change


def amount(card):
    return CARDS[card].effects[0].amount


async def test_intents_allow_for_an_ally_that_a_turret_kills_first(world, fight):
    larvae = [("void_larva", 4), ("void_larva", 30), ("void_larva", 30)]
    me, shown = await fight(having(devices=(TURRET,)), "engineer", enemies=larvae)
    hit = ENEMIES["void_larva"].moves[0][0].amount + ENEMIES["void_larva"].triggers[0].effects[0].amount
    assert alt_text(shown).count(f"Next: Attacks for {hit}") == 2
    assert "It will not get to" in alt_text(shown)
    assert shown.button(f"End turn: −{2 * hit} HP")
    assert "Void Larva A takes 4 (Turret)" in await read_all(
        me, await me.tap(await me.tap(await act(me, shown, EndTurn()), "More"), "Log")
    )
    assert state(world).body.hp == 50 - 2 * hit


@pytest.mark.parametrize(("status", "lands"), [(Status.ARMOR, 1), (Status.VULNERABLE, 4)])
async def test_a_minion_shows_what_lands(world, fight, status, lands):
    def change(edited):
        edited.fight.minions, edited.fight.enemies[0].statuses = (PUP,), {status: 2}

    me, shown = await fight(change, "summoner")
    assert f"Minion: attack {lands}, HP 4" in alt_text(shown)
    await act(me, shown, EndTurn())
    assert state(world).fight.enemies[0].hp == 32 - lands


async def test_a_power_and_a_card_of_the_walker_show_their_totals(fight):
    powers = ("abyssal_awakening",)
    me, shown = await fight(
        having(resource=6, powers=powers, deck=powers), "abyss_walker", hand=["writhing_mass"]
    )
    assert "deal 6 damage to all enemies" in shown.text
    inspected = await me.tap(shown, "Inspect")
    assert "Gain 2 Corruption." in inspected.text.partition("**Now:**")[2]
    assert "deal 6 damage to all enemies" in await read_all(me, await me.tap(inspected, "You"))  # 3 + 6 // 2


@pytest.mark.parametrize(
    ("hero", "card", "label"),
    [
        ("summoner", "unleash", f"⚔️{amount('unleash') + 6}"),
        ("summoner", "command", f"⚔️6 🛡️{amount('command')}"),
        ("engineer", "overclock", "⚔️8"),
        ("engineer", "demolition", f"⚔️{amount('demolition') + 8}"),
    ],
)
async def test_a_button_counts_the_allies_that_its_card_sets_off(world, fight, hero, card, label):
    allies = having(minions=(PUP, PUP)) if hero == "summoner" else having(devices=(TURRET, TURRET))
    me, shown = await fight(allies, hero, hand=[card])
    assert label in shown.labels[0]
    await me.tap(shown, shown.labels[0])
    assert 32 - state(world).fight.enemies[0].hp == int(label.removeprefix("⚔️").split()[0])


async def test_a_win_that_costs_hp_says_both_in_the_picture_and_on_the_button(fight):
    def change(edited):
        edited.fight.enemies[0].statuses = {Status.BURN: 9}

    _, shown = await fight(change, enemies=[("dock_cultist", 5)])
    assert shown.labels[-1] == f"End: −{CULTIST_HITS} HP, win"
    assert f"End turn: −{CULTIST_HITS} HP, then you win" in alt_text(shown)


@pytest.mark.parametrize(
    ("hero", "card", "change", "warning"),
    [
        (
            "summoner",
            "call_spawn",
            having(minions=(Minion(5, 9, 9, "call_hound"), PUP, PUP)),
            "Call Hound (❤️ 9)",
        ),
        ("engineer", "shield_coil", having(devices=(TURRET,) * 3), "**Shield Coil**: replaces Turret"),
        ("abyss_walker", "shroud", having(resource=9), "**Shroud**: fills Corruption"),
        ("abyss_walker", "strike", having(resource=10), "next turn opens by spending your ⚡"),
        ("occultist", "void_bolt", having(resource=2), "**Void Bolt**: Sanity runs out"),
    ],
)
async def test_a_hidden_price_is_said_before_the_tap(fight, hero, card, change, warning):
    _, shown = await fight(change, hero, hand=[card])
    assert warning in shown.text


async def test_no_card_is_said_to_fill_corruption_that_is_full(fight):
    def change(edited):
        edited.resource, edited.fight.devices = 10, (TURRET,)

    _, shown = await fight(change, "abyss_walker", hand=["defend"], enemies=[("wall_rat", 1)])
    assert shown.button("End turn: you win")
    assert "fills Corruption" not in shown.text


async def test_a_curse_that_an_enemy_is_about_to_give_is_explained(fight):
    def change(edited):
        edited.fight.enemies[0].step = 1

    _, shown = await fight(change, enemies=[("drowned_priest", 99)], hand=["strike"])
    assert "**Mad Whisper · this fight only** — Unplayable" in shown.text


async def test_a_fight_says_where_the_energy_went_and_a_skills_button_what_it_does(fight):
    _, shown = await fight(having(powers=("elder_ward",), energy=2), hand=["lamp_oil", "block"])
    assert "Your Powers take ⚡1 this turn." in shown.text
    assert shown.button(f"Lamp Oil ⚡1 Burn {amount('lamp_oil')}")
    assert shown.button(f"Parry ⚡1 🛡️{amount('block')} Armor +")


async def test_armor_says_where_it_came_from_and_when_it_counts_half(fight):
    def change(edited):
        edited.turns, edited.body.block, edited.body.statuses = 1, 30, {Status.ARMOR: 6}

    me, shown = await fight(change, hand=["strike"], enemies=[("dock_cultist", 6)])
    assert "**Armor** — Beyond 5, every 2 points count as 1." in shown.text
    assert shown.button("Strike ⚡1 ⚔️6 Wins")
    assert "Armor (1 for every 3 unused Block)" in (await act(me, shown, EndTurn())).text


async def test_a_power_beyond_the_budget_says_that_it_starts_off(world):
    me, _ = await at_stop(world, Phase.REWARD, pictures=True, cards=("abyssal_awakening",))
    with editing(world) as staged:
        staged.powers = ("combo_master", "sanity_collapse", "insight_aura")
        staged.deck += staged.powers
    reward = await me.command("abyss play")
    assert "**Abyssal Awakening** starts switched off" in reward.text
    assert options_of(reward, "Take a card")[0].endswith("starts off")
    await me.choose(reward, "Take a card", "Abyssal Awakening")
    assert "abyssal_awakening" not in state(world).powers


async def test_a_card_that_grows_shows_its_final_number_and_why(fight):
    def change(edited):
        edited.body.statuses = {Status.ARMOR: 3}

    _, shown = await fight(change, hand=["shield_bash"])
    assert shown.labels[0] == f"Shield Bash ⚡1 ⚔️{amount('shield_bash') + 3}"
    assert "+1 for each Armor you have" in shown.text


async def test_a_blow_to_all_shows_each_figure_and_twins_have_letters(fight):
    def change(edited):
        edited.turns, edited.fight.round = 1, 2  # past the first turn's tips
        edited.fight.enemies[1].statuses = {Status.ARMOR: 2}

    me, shown = await fight(change, hand=["buckshot"], enemies=[("wall_rat", 30)] * 2)
    full = amount("buckshot")
    assert shown.button(f"Buckshot ⚡1 ⚔️A{full} B{full - 2}")
    assert f"Deal {full} to A, {full - 2} to B." in alt_text(shown)
    assert f"Wall Rat A takes {full}; Wall Rat B takes {full - 2}" in (await me.tap(shown, "Buckshot")).text


async def test_the_recap_names_a_curse_a_device_and_a_minions_wound(fight):
    coil = Device("shield_coil", (Block(amount=3),))
    me, shown = await fight(having(devices=(coil,), minions=(PUP,)), "engineer", hand=["mad_whisper"])
    recap = (await act(me, shown, EndTurn())).text
    assert "get 3 Block (Shield Coil)" in recap
    assert "take 2 (Mad Whisper)" in recap
    assert f"you take {CULTIST_HITS - 3 - 4} (after 3 blocked, a Minion takes 4)" in recap


async def test_the_recap_gives_the_whole_of_a_killing_blow(fight):
    me, shown = await fight(having(), hp=1)
    assert f"you take {CULTIST_HITS}" in (await act(me, shown, EndTurn())).text


async def test_the_recap_shows_an_upgrade_before_and_after(world):
    me, event = await at_stop(world, Phase.EVENT, pictures=True, deck=["strike"] * 5, event="flooded_library")
    assert "upgrade “Strike” (Deal 6→9 damage)" in (await use(me, event, "Decide.browse")).text


async def test_the_recap_says_what_a_relic_from_an_event_does(world):
    me, _ = await at_stop(world, Phase.EVENT, pictures=True, event="tide_pool_shrine")
    with editing(world) as staged:
        staged.relics = tuple(each for each in RULES.catalogue.relics if each != "fog_bell")
    recap = (await use(me, await me.command("abyss play"), "Decide.pry")).text
    assert "**Fog Bell** — At the start of each fight, apply" in recap


async def test_echoes_are_promised_and_reported_truly(world):
    me, shown = await in_fight(world, hp=1)
    assert "5 more for each boss beaten" in (await me.command("abyss talents")).text
    with editing(world) as staged:
        staged.cleared, staged.echo_room = 4, 0
    ending = await act(me, shown, EndTurn())
    assert "No more Echoes: you have earned enough for every talent." in ending.text


async def test_play_shows_the_last_run_to_end_and_games_lists_one_under_way(world):
    me, shown = await in_fight(world, hp=1)
    await act(me, shown, EndTurn())
    await use(me, await me.command("abyss new"), "rogue")
    listed = await me.command("games")
    assert "Abyss" in listed.text
    assert listed.all(ComponentType.button) or listed.all(ComponentType.select)
    await me.tap(await me.command("abyss abandon"), "Abandon")
    last = (await me.command("abyss play")).text
    assert "You turned back" in last
    assert "Rogue" in last


async def test_a_relic_that_fires_once_a_turn_names_the_card_that_sets_it_off(world):
    me, _ = await begin(world)
    with editing(world) as staged:
        staged.relics = ("tide_clock",)
    told = await read_all(me, await me.tap(await me.tap(await me.command("abyss play"), "Inspect"), "You"))
    assert "fourth card" in told
    assert "once a turn" not in told


@pytest.mark.parametrize(("status", "told"), [(Status.POISON, True), (Status.BURN, False)])
async def test_an_enemy_is_said_to_lose_only_what_gets_past_its_block(fight, status, told):
    def change(edited):
        edited.fight.enemies[0].statuses, edited.fight.enemies[0].block = {status: 3}, 9

    me, shown = await fight(change, hand=["strike"], enemies=[("dock_cultist", 30)])
    enemies = (await me.tap(await me.tap(shown, "Inspect"), "Enemies")).text
    assert (f"It loses 3 HP ({status.title()})" in enemies, "It loses" in enemies) == (told, told)


async def test_a_spell_that_breaks_the_mind_does_not_seem_to_restore_it(fight):
    def change(edited):
        edited.resource = 1

    _, shown = await fight(change, "occultist", hand=["void_bolt"], enemies=[("dock_cultist", 99)])
    assert f"−{RULES.book.mechanics.breakdown_hp} HP" in shown.button("Void Bolt")["label"]
    assert "Restore" not in alt_text(shown)


async def test_copies_of_a_card_have_one_label(fight):
    _, shown = await fight(having(), hand=["heavy_blow"] * 3 + ["strike"] * 2, enemies=[("wall_rat", 99)] * 2)
    assert len({label for label in shown.labels if "⚡" in label}) == 2


async def test_a_reward_counts_the_gold_that_a_relic_adds(fight, world):
    def change(edited):
        edited.relics, edited.talents, edited.gold = ("smugglers_purse",), ("second_thoughts",), 0

    me, shown = await fight(change, hand=["strike"], enemies=[("wall_rat", 1)])
    reward = await me.tap(shown, "Strike")
    assert f"+{state(world).gold} gold" in alt_text(reward)
    assert state(world).gold > state(world).stop.gold
    rerolled = await use(me, reward, "Reroll")
    assert f"+{state(world).stop.gold} gold" not in alt_text(rerolled)


async def test_a_cards_line_states_its_cost_in_hp_once_and_its_draw_before_its_discard(world):
    _, shown = await in_fight(world, hero="abyss_walker", hand=("peer_below", "steady_nerves", "strike"))
    assert "**Now:** Lose 1 HP. Draw 1 card." in shown.text
    assert "Choose a card to discard. Draw" not in shown.text
