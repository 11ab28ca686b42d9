"""Each ending names the rule that decided it. The Night Sovereign is worth 8 VP."""

import pytest

from tests.e2e.staging import BEARER, MIGHTY, at_turn, editing, game, nothing_changes, public

SLAYER = {"hall": [BEARER, "nixie"], "heroes": [("dwarf", 3)], "hand": MIGHTY}
EIGHT_POINTS = ["azure_dragon", "azure_dragon"]


async def slay(world, players, casualties=(), rival_trophies=(), **options):
    phones, _ = await at_turn(world, players, dm=players == 1, options=options, **SLAYER)
    with editing(world) as staged:
        staged.casualties = list(casualties)
        staged.players[-1].trophies = list(rival_trophies)
    return phones[0], await phones[0].command("hand")


async def test_alone_a_net_score_of_zero_wins(world):
    me, panel = await slay(world, 1, EIGHT_POINTS)
    assert "Fight A: Night Sovereign and win 🏆" in panel.labels
    result = await me.tap(panel, "Fight A")
    assert "You win" in result.text
    assert "A win needs a score of 0 or more" in result.text
    assert "**Score 0** = 8 VP won − 8 for escapes" in result.text


@pytest.mark.parametrize("mode", ["competitive", "coop"])
async def test_with_company_a_net_score_of_zero_asks_first_and_then_loses(world, mode):
    me, panel = await slay(world, 2, EIGHT_POINTS, mode=mode)
    with nothing_changes(world):
        question = await me.tap(panel, "Fight A")
    assert "too low a score" in question.text
    await me.tap(question, "Do it anyway")
    result = public(world)[-1]
    assert "score is 0, and a win needs 1 or more." in result.text
    assert len(result.stored.ping_user_ids) == 2


async def test_the_slayer_beats_a_higher_score_and_the_ranking_shows_both(world):
    me, panel = await slay(world, 2, ["white_dragon"], ["fire_dragon"] * 2, difficulty="easy")
    await me.tap(panel, "Fight A")
    result = public(world)[-1].text
    assert "Player 1 wins" in result
    assert "Only its slayer wins" in result
    assert "Escapes took 2 off every score" in result
    assert result.index("#1 Player 2: **12**") < result.index("#2 Player 1: **6**")


async def test_a_team_adds_its_points(world):
    me, panel = await slay(world, 2, EIGHT_POINTS, ["grey_ooze"], mode="coop")
    result = await me.tap(panel, "Fight A")
    assert "The team wins" in result.text
    assert "**Score 1** = 9 VP won − 8" in result.text


async def test_the_stone_escaping_loses_even_while_you_lead(world):
    me, panel = await slay(world, 1, (), ["fire_dragon"] * 5)
    market = await me.tap(await me.tap(panel, "Rest"), "Do it anyway")
    result = await me.tap(market, "End turn")
    assert "escaped with the Thunderstone. Its escape loses the game, whatever the scores." in result.text
    assert "**Score 27** = 35 VP won − 8" in result.text
    assert (game(world)["status"], game(world)["to_act"]) == ("finished", None)


async def test_a_finished_game_can_be_looked_at_but_not_played(world):
    me, panel = await slay(world, 2)
    await me.tap(panel, "Fight A")
    with nothing_changes(world):
        assert "This game is over" in (await me.tap(panel, "Rest")).text
        assert "no game here" in (await me.command("rest")).text
        for page in ("hand", "hall", "village", "log"):
            assert "game 1" in (await me.command(page)).text
