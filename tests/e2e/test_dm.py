"""A solo run in a direct message."""

from bot.demo.phone import Phone
from tests.e2e.staging import at_turn, game, nothing_changes, options_of, sql, state


async def test_one_message_is_lobby_hero_pick_and_game(world):
    me = world.in_dm("Commuter")
    lobby = await me.command("new")
    assert not lobby.ephemeral
    assert lobby.menu("Mode") is None
    assert len(options_of(lobby, "Pick your hero")) == 10
    lobby = await me.choose(lobby, "Difficulty", "Easy")
    panel = await me.choose(lobby, "Pick your hero", "Dwarf")
    assert "Dwarf I" in panel.everything
    assert len(panel.stored.attachments) == 1
    panel = await me.tap(await me.tap(panel, "Rest"), "End turn")
    assert "**Last turn:** Rested." in panel.text
    assert [each.id for each in me.messages()] == [lobby.id]
    assert (state(world).config.mode, state(world).config.difficulty) == ("solo", "easy")


async def test_a_command_posts_a_new_panel_and_deletes_the_old(world):
    [me], old = await at_turn(world, dm=True)
    for command in ("rest", "rest", "village", "end"):
        new = await me.command(command)
        assert new.id != old.id
        assert [each.id for each in me.messages()] == [new.id]
        old = new


async def test_a_panel_that_is_already_gone_does_no_harm(world):
    [me], _ = await at_turn(world, dm=True)
    world.env.inject_error("DELETE", "/channels/*/messages/*", status=404, code=10008)
    assert "gold to spend" in (await me.command("rest")).text


async def test_a_second_new_offers_to_continue(world):
    [me], _ = await at_turn(world, dm=True)
    with nothing_changes(world):
        question = await me.command("new")
        assert question.labels == ["Continue", "Abandon and start anew"]
        assert "Your turn · round 1" in (await me.tap(question, "Continue")).text
    assert len(me.messages()) == 1


async def test_a_second_new_can_replace_the_first_with_the_options_asked_for(world):
    [me], old_panel = await at_turn(world, dm=True)
    seed = "雷:" * 32
    question = await me.command("new", difficulty="legendary", length="full", seed=seed)
    await me.tap(question, "Abandon")
    lobby = await me.tap(question, "Abandon")
    assert "game 2" in lobby.text
    assert "Legendary · Full" in lobby.text
    assert [(row["status"], row["seed"]) for row in sql(world, "SELECT * FROM games")] == [
        ("cancelled", None),
        ("lobby", seed),
    ]
    await me.command("hand", game="1")
    assert lobby.id in [each.id for each in me.messages()]
    assert old_panel.id not in [each.id for each in me.messages()]


async def test_leave_asks_before_abandoning_a_run(world):
    [me], _ = await at_turn(world, dm=True)
    with nothing_changes(world):
        question = await me.command("leave")
    assert "was closed" in (await me.tap(question, "Abandon")).text
    assert (game(world)["status"], game(world)["to_act"]) == ("cancelled", None)


async def test_a_run_can_be_played_from_a_server_without_showing_it_there(world):
    [me], panel = await at_turn(world, dm=True)
    elsewhere = Phone(world.env, world.guild.add_member(me.actor), world.channel, me.name)
    assert (await elsewhere.command("rest", game="1")).ephemeral
    assert "gold to spend" in (await me.tap(panel, "Rest")).text


async def test_a_rematch_keeps_the_result(world):
    [me], panel = await at_turn(world, dm=True, hall=["night_sovereign"])
    market = await me.tap(panel, "Rest")
    result = await me.tap(market, "End turn")
    lobby = await me.tap(result, "Rematch")
    assert [each.id for each in me.messages()] == [result.id, lobby.id]
    assert "Your turn · round 1" in (await me.tap(lobby, "Random hero")).text
