"""Depths: their rules, and how a profile unlocks them."""

import shutil

import pytest
from msgspec import structs

from tests.engine.abyss.printed import GAME, PRINTED, SHIPPED, boost, on
from tests.engine.abyss.story import Story, rules_with
from thunderstone import paths
from thunderstone.content import load_catalogue
from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss import events
from thunderstone.engine.abyss.catalogue.effects import Modifier
from thunderstone.engine.abyss.catalogue.schema import Depth
from thunderstone.engine.abyss.enums import Fate, Phase, Stat, Status
from thunderstone.engine.abyss.game import AbyssRules
from thunderstone.engine.abyss.profile import (
    choose_depth,
    depth_perk,
    dump_profile,
    load_profile,
    unlocked_depth,
)
from thunderstone.engine.abyss.refusals import Unavailable
from thunderstone.engine.game import CatalogueError, Refusal

CAREER = GAME.career
RULES = rules_with(
    depths={
        "feeble": Depth((on("fight_start", boost("weak", 1)),)),
        "sore": Depth(modifiers=(Modifier(Stat.BOSS_HEAL_PERCENT, -50),)),
        "final": Depth(modifiers=(Modifier(Stat.RETRIES, -1),)),
    }
)


def at_depth(depth, rules=RULES):
    return Story("soldier", rules, (depth_perk("soldier", depth),))


def after(profile, depth, fate):
    return CAREER.paid(profile, structs.replace(at_depth(depth).state, fate=fate))


def unlocked(profile, hero="soldier"):
    return unlocked_depth(RULES.catalogue, load_profile(profile), hero)


def test_each_depth_keeps_the_rules_before_it():
    assert (at_depth(0).body.statuses, at_depth(2).body.statuses) == ({}, {Status.WEAK: 1})


def test_a_boss_can_heal_only_in_part():
    story = at_depth(2).at_boss()
    story.body.hp = 10
    assert story.win().body.hp == 10 + 62 // 2


def test_a_boss_can_be_final_and_the_view_says_so_beforehand():
    assert not at_depth(3).view.may_retry
    assert at_depth(3).at_boss().die().view.phase is Phase.OVER
    story = at_depth(2)
    assert story.view.may_retry
    assert story.at_boss().view.may_retry
    assert not story.die().do(do.Retry()).view.may_retry


def test_only_a_win_unlocks_the_next_depth_for_that_hero_and_none_is_lost():
    assert unlocked(after(b"", 0, Fate.SLAIN)) == 0
    won = after(after(b"", 0, Fate.WON), 1, Fate.WON)
    assert (unlocked(won), unlocked(won, "rogue")) == (2, 0)
    assert unlocked(after(after(won, 2, Fate.SLAIN), 0, Fate.WON)) == 2
    last = after(won, 3, Fate.WON)
    assert (unlocked(last), load_profile(last).records["soldier"].deepest_win) == (3, 3)


def test_a_win_from_release_1_unlocks_depth_1():
    stored = b'{"auto_end":false,"records":{"soldier":{"runs":2,"wins":1,"deepest":21},"rogue":{"runs":1}}}'
    assert (unlocked(stored), unlocked(stored, "rogue")) == (1, 0)
    assert [each.deepest_win for each in load_profile(stored).records.values()] == [0, None]


def test_a_chosen_depth_is_that_heros_alone_and_a_locked_one_is_refused():
    profile = load_profile(after(b"", 0, Fate.WON))
    perks = CAREER.perks(dump_profile(choose_depth(RULES.catalogue, profile, "soldier", 1)))
    assert [Story(hero, RULES, perks).view.depth for hero in ("soldier", "rogue")] == [1, 0]
    for hero, depth in (("soldier", 2), ("soldier", -1), ("rogue", 1), ("nobody", 0)):
        with pytest.raises(Refusal) as raised:
            choose_depth(RULES.catalogue, profile, hero, depth)
        assert raised.value.why is Unavailable.DEPTH_LOCKED


def test_a_folder_of_cards_from_before_depths_plays_without_them(tmp_path):
    shutil.copytree(paths.DATA / "abyss", tmp_path / "old", ignore=shutil.ignore_patterns("depths.toml"))
    assert at_depth(1, GAME.rules(load_catalogue(GAME, tmp_path / "old"))).view.depth == 0


def test_a_depth_is_one_rule():
    with pytest.raises(CatalogueError, match="one trigger or one modifier"):
        AbyssRules(structs.replace(PRINTED, depths={"empty": Depth()}))


@pytest.mark.parametrize("depth", range(1, 11))
def test_every_shipped_depth_changes_a_run(depth):
    def seen(depth):
        story = at_depth(depth, SHIPPED)
        story.body.hp = story.body.max_hp = 999
        story.facing("wall_rat", "wall_rat").foe.hp = 1
        story.fight.hand = ["strike"]
        offered = story.play("strike").at("elite").end(7).win().view.stop.cards
        story.at("event").at_boss().body.hp = 10
        may_retry, hp = story.view.may_retry, story.win().body.hp
        log = [event for event in story.log if not isinstance(event, events.Entered)]
        return log, offered, may_retry, hp

    assert seen(depth) != seen(depth - 1)
