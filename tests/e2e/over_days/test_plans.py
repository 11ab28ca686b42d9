import pytest

from tests.e2e.over_days.days import on_turn, pass_turn, pings, staged, wait
from tests.e2e.staging import BEARER, HALL, HAND, at_turn, editing, game, nothing_changes, public, sql, state


async def planner(world, players=2, hand=HAND, **position):
    """The second seat holds the known hand, which beats the Ooze at A and the Orc at B."""
    phones = await staged(world, players, **position)
    with editing(world) as position:
        for player in position.players[1:]:
            player.hand, player.heroes = list(hand), list(position.player.heroes)
            player.draw, player.discard, player.xp = ["militia"] * 20, [], 0
    return phones


async def plan(phone, first=None, second=None, buys=(), save="Save (if I can’t win, Rest"):
    page = await phone.tap(await phone.command("hand"), "Plan next turn")
    page = await phone.choose(page, "Fight", first) if first else page
    page = await phone.choose(page, "Second choice", second) if second else page
    page = await phone.choose(page, "Buy", *buys) if buys else page
    return await phone.tap(page, save)


async def beat(phone, target):
    await phone.command("attack", target=target)
    return await phone.command("end")


async def test_a_plan_takes_four_taps_runs_at_once_and_tells_its_owner_what_it_did(world):
    me, friend = await planner(world)
    saved = await plan(friend, "Fight: Bloodskull Orc", buys=["Dagger", "Flaming Sword"])
    assert "Fight Bloodskull Orc. If you can’t win, Rest" in saved.text
    seen = len(public(world))
    await beat(me, "A")
    assert state(world).players[1].trophies == ["bloodskull_orc"]
    [post] = public(world)[seen:]
    assert post.stored.ping_user_ids == [me.actor.id]
    assert f"{friend.name}’s plan:** Defeated Bloodskull Orc" in post.text
    report = (await friend.command("hand")).text
    assert "It beat Bloodskull Orc. It bought Dagger. Too little gold for Flaming Sword." in report


async def test_a_plan_says_how_near_the_hand_comes_as_the_turn_itself_does(world):
    me, friend = await planner(world)

    def misses(panel):
        return [line for line in panel.text.splitlines() if line.startswith("❌")]

    assert misses(await friend.command("plan")) == misses(await me.command("hand")) != []


async def test_the_second_choice_is_fought_when_the_first_has_gone(world):
    me, friend = await planner(world)
    await plan(friend, "Fight: Bloodskull Orc", "Second choice: Grey Ooze")
    await beat(me, "B")
    assert state(world).players[1].trophies == ["grey_ooze"]


async def test_a_plan_rests_rather_than_lose(world):
    me, friend = await planner(world)
    await plan(friend, "Fight: Fire Dragon")
    await beat(me, "A")
    assert (state(world).players[1].trophies, on_turn(world, [me])) == ([], me)
    assert "too strong, so it Rested" in (await friend.command("hand")).text


@pytest.mark.parametrize(
    ("hall", "first", "why"),
    [
        (HALL, "Fight: Fire Dragon", "is gone or too strong"),
        ((*HALL[:5], BEARER), None, "the Bearer is in the hall"),
    ],
)
async def test_a_plan_that_cannot_run_leaves_the_whole_turn_to_its_owner_and_says_why(
    world, hall, first, why
):
    me, friend = await planner(world, hall=hall)
    await plan(friend, first, buys=["Dagger"], save="Save (if I can’t win, wait")
    seen = len(public(world))
    await beat(me, "A")
    [post] = pings(world, friend, since=seen)
    panel = await friend.tap(post, "Play")
    assert why in panel.text
    assert (panel.button("Rest") is not None, game(world)["deadline"] is not None) == (True, True)
    assert "plan" not in post.text


async def test_if_all_have_plans_a_round_plays_at_once_in_one_post(world):
    me, *friends = await planner(world, 4)
    for friend in friends:
        await plan(friend)
    await world.restart()
    seen, turn = len(public(world)), game(world)["turn"]
    await pass_turn(me)
    [post] = public(world)[seen:]
    assert (game(world)["turn"], post.text.count("’s plan:")) == (turn + 4, 3)
    await pass_turn(me)
    assert on_turn(world, friends) is friends[0], "a plan is for one turn"


async def test_a_plan_is_secret_and_can_be_changed_or_dropped(world):
    me, friend = await planner(world)

    async def others_see():
        return [(await me.command(page)).text for page in ("hand", "log", "table", "games")], len(
            public(world)
        )

    before = await others_see()
    saved = await plan(friend, "Fight: Nixie", buys=["Spear"])
    assert await others_see() == before
    page = await friend.tap(saved, "Change plan")
    assert [each["label"] for each in page.menu("Fight")["options"] if each["default"]] == ["Fight: Nixie"]
    assert "Your plan" not in (await friend.tap(page, "Drop plan")).text
    await pass_turn(me)
    assert on_turn(world, [friend]) is friend


async def test_a_draft_does_nothing_and_one_for_a_past_turn_cannot_be_saved(world):
    me, friend = await planner(world)
    draft = await friend.choose(await friend.command("plan"), "Buy", "Spear")
    await pass_turn(me)
    assert "turn has already come" in (await friend.tap(draft, "Save")).text
    await pass_turn(friend)
    assert "out of date" in (await friend.tap(draft, "Save")).text
    assert sql(world, "SELECT * FROM plans") == []


async def test_only_a_waiting_player_can_plan(world):
    [alone], _ = await at_turn(world, 1)
    with nothing_changes(world):
        assert "there are none at this table" in (await alone.command("plan")).text
        assert "not at this table" in (await world.member("Onlooker").command("plan")).text


async def test_a_stopped_plan_still_meets_its_deadline(world):
    me, friend = await planner(world)
    await plan(friend, "Fight: Fire Dragon", save="Save (if I can’t win, wait")
    await beat(me, "A")
    await wait(world, 25)
    assert f"Caretaker for {friend.name}" in public(world)[-1].text


async def test_catch_up_says_what_others_did_and_which_piles_run_out(world):
    me, friend = await planner(world, dagger=2)
    await me.command("attack", target="B")
    await me.command("buy", card="Dagger")
    await me.command("end")
    news = (await friend.command("hand")).text
    assert "Defeated Bloodskull Orc" in news
    assert "One Dagger is left." in news


async def test_newcomers_are_marked_on_the_hall(world):
    world.channel = world.guild.create_text_channel("pictures")
    me, friend = await planner(world)
    await beat(me, "B")
    pictures = (await friend.command("hand")).stored.attachments
    [hall] = [each["description"] for each in pictures if "fight" in each["filename"]]
    assert hall.lower().count("new") == 1


async def test_of_equal_wins_a_plan_takes_the_one_with_no_disease_and_says_so_beforehand(world):
    _, friend = await planner(world)
    with editing(world) as position:
        position.hall[:2] = ["rot_sludge", "bloodskull_orc"]  # 2 VP each, and the Sludge gives a Disease
        position.hall[2:] = ["doom_champion"] * 4
    page = await friend.command("plan")
    assert "this plan beats Bloodskull Orc." in page.text
    assert "Rot Sludge, with a Disease" in (await friend.choose(page, "Fight", "Fight: Rot Sludge")).text


async def test_a_plan_has_a_barkeep_take_the_dearest_card_on_its_list(world):
    me, friend = await planner(world)
    with editing(world) as position:
        position.players[1].hand = ["barkeep", "dagger", "dagger"]
    await plan(friend, "No fight", buys=["Spear", "Dagger"], save="Save")
    await beat(me, "B")
    assert "It took Spear free. It bought Dagger." in (await friend.command("hand")).text
