"""The shipped data: the fixed cards, the budget, and that every piece of it does something."""

from collections import Counter

import pytest
from msgspec import structs

from tests.engine.abyss.printed import ENEMIES, SAMPLES, SHIPPED, block, boost, gain, hit, inflict, on
from tests.engine.abyss.story import Story, statuses
from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss import events
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.enums import Counter as Count
from thunderstone.engine.abyss.enums import Kind, Mechanic, Phase, Stat, Tag, Target
from thunderstone.engine.abyss.game import AbyssRules
from thunderstone.engine.abyss.state import Device, Minion

CATALOGUE, CARDS = SHIPPED.catalogue, SHIPPED.book.cards
RULES = AbyssRules(structs.replace(CATALOGUE, enemies=CATALOGUE.enemies | {"dummy": ENEMIES["dummy"]}))
_COLLAPSE = fx.Modifier(Stat.HIT, double=True, tag=Tag.SPELL, when=fx.Below(Count.SANITY, 10))


def sample_cards(up):
    """As the design document prints them: kind, cost, rarity, hero, and what they do."""
    return {
        "strike": ("attack", 1, "common", None, hit((6, 9)[up])),
        "heavy_blow": ("attack", 2, "uncommon", None, hit((8, 11)[up]), inflict("weak", 1)),
        "touch_of_the_abyss": (
            "attack",
            1,
            "uncommon",
            "occultist",
            hit((3, 5)[up]),
            inflict("poison", (2, 3)[up]),
        ),
        "final_combo": ("attack", "X", "rare", "rogue", hit(0, per=fx.Per(Count.X, (3, 4)[up]))),
        "defend": ("skill", 1, "common", None, block((5, 8)[up])),
        "block_master": (
            *("skill", 2, "uncommon", "soldier"),
            *(block((10, 14)[up]), fx.Attach(on("turn_start", fx.Draw(amount=1)), once=True)),
        ),
        "restore_sanity": (
            "skill",
            1,
            "uncommon",
            "occultist",
            gain("sanity", (3, 5)[up]),
            fx.Draw(amount=1),
        ),
        "abyss_armor": (
            *("skill", 3, "rare", "abyss_walker"),
            *(block((15, 20)[up]), fx.Attach(on("turn_start", block((3, 4)[up])))),
        ),
        "insight_aura": ("power", 1 - up, "uncommon", "investigator", on("turn_start", gain("insight", 1))),
        "combo_master": (
            *("power", 2 - up, "uncommon", "rogue"),
            on("card_played", gain("combo", 1), when=fx.CardIs(Kind.ATTACK)),
        ),
        "abyssal_awakening": (
            "power",
            3 - up,
            "rare",
            "abyss_walker",
            on("turn_end", fx.Damage(Target.ALL, amount=3)),
        ),
        "sanity_collapse": ("power", 2 - up, "rare", "occultist", _COLLAPSE),
    }


@pytest.mark.parametrize("up", [0, 1])
def test_the_twelve_samples_have_their_printed_numbers(up):
    shipped = {
        name: (
            card.kind,
            "X" if card.x else card.cost,
            card.rarity,
            card.hero,
            *card.effects,
            *card.triggers,
            *card.modifiers,
        )
        for name in SAMPLES
        for card in [CARDS[name + "+" * up]]
    }
    assert shipped == sample_cards(up)
    assert not any(CARDS[name + "+" * up].exhausts or CARDS[name + "+" * up].rite for name in SAMPLES)


def test_the_other_fixed_facts():
    named = ("stab", "block", "insight", "sanity_aura", "mad_whisper", "mark_of_corruption", "abyssal_gaze")
    assert [CARDS[name].kind for name in named] == ["attack", "skill", "skill", "power", *["curse"] * 3]
    assert (CARDS["insight"].rarity, CATALOGUE.basics.prices.removal) == ("common", 75)


def test_the_content_budget():
    rarities = Counter((card.hero, card.rarity) for card in CATALOGUE.cards.values())
    assert [rarities[None, each] for each in ("common", "uncommon", "rare", "curse")] == [8, 5, 3, 3]
    assert sorted(hero.mechanic for hero in CATALOGUE.heroes.values()) == sorted(Mechanic)
    for hero in CATALOGUE.heroes:
        own = [card for card in CATALOGUE.cards.values() if card.hero == hero]
        assert [rarities[hero, each] for each in ("common", "uncommon", "rare")] == [6, 5, 3]
        assert sum(card.kind is Kind.POWER for card in own) in (2, 3)
        assert sum(any(map(fx.asks, card.effects)) for card in own) <= 2
    assert Counter(relic.rarity for relic in CATALOGUE.relics.values()) == {"common": 16, "rare": 8}
    assert (len(CATALOGUE.cards), len(CATALOGUE.events), len(CATALOGUE.acts)) == (131, 12, 3)
    for act in CATALOGUE.acts.values():
        assert list(map(len, (act.easy, act.standard, act.elites, act.bosses))) == [2, 4, 2, 2]
        assert len({enemy for encounter in act.easy + act.standard for enemy in encounter}) == 5
    assert sum(talent.cost for talent in CATALOGUE.talents.values()) == 300


def test_no_two_cards_are_alike_every_upgrade_changes_something_and_no_card_loops_for_free():
    assert len({structs.replace(card, hero=None) for card in CARDS.values()}) == len(CARDS)
    for name, card in CARDS.items():
        assert (card.tag is Tag.SPELL) == (card.hero == "occultist" and card.kind is Kind.ATTACK), name
        refund = sum(
            each.amount for each in card.effects if isinstance(each, fx.Gain) and each.resource == "energy"
        )
        if refund >= card.cost and any(isinstance(each, fx.Draw) for each in card.effects):
            assert card.exhausts or card.rite, name


def busy_fight(hero, *hand, cards=(), relics=()):
    """A scene in which nearly every counter is above zero and nearly every condition can be met."""
    story = Story(hero or "soldier", RULES, cards=cards)
    story.facing(
        "dummy", "wall_rat", hand=[*hand, "strike", "mad_whisper"], draw=["mad_whisper"] + ["defend"] * 9
    )
    story.state.relics, story.state.resource = relics, {"insight": 2, "combo": 4}.get(story.view.mechanic, 8)
    story.body.hp, story.body.block, story.body.statuses = 20, 4, statuses(armor=1)
    story.foe.statuses, story.fight.energy = statuses(poison=1, burn=1, bleed=1), 8
    story.fight.minions = (Minion(1, 1, 1, None),)
    story.fight.devices = (Device(None, (boost("focus", 1),)),)
    return story


def answer(story):
    while story.fight and story.fight.pending:
        story.do(do.Choose(story.fight.hand[0]))
    return story


@pytest.mark.parametrize("hero", [None, *CATALOGUE.heroes])
def test_every_attack_and_skill_does_what_it_shows_at_both_grades(hero):
    for name, card in CARDS.items():
        if card.hero == hero and card.effects:
            story = busy_fight(hero, name)
            shown = story.view.fight.hand[0].numbers
            fight = answer(story.play(name)).fight
            assert (fight.exhausted if card.exhausts else fight.discard)[-1] == name
            hits = [e.lost for e in story.logged(events.Hurt) if (e.who, e.harm) == ("dummy", "hit")]
            assert (tuple(hits), bool(hits)) == (shown.hits, card.kind is Kind.ATTACK), name
            assert story.body.block == 4 + shown.block, name
            assert len(story.log) > 1 or fight.lasting or len(fight.devices) > 1, name
            assert story.end().view.turns == 1


def workout(hero, **passives):
    """Three turns of discarding, exhausting, bleeding and killing, as events and the numbers left."""
    hand = ("stab", "blood_lash", "eldritch_spark", "turret", "steady_nerves")
    story = busy_fight(hero, *hand, **passives)
    story.fight.enemies[1].hp = 99
    story.play("stab", "blood_lash", "eldritch_spark", "turret")
    answer(story.play("steady_nerves")).end()
    story.fight.enemies[1].statuses, story.body.hp = statuses(poison=99), 60
    return story.end(2).log, story.view.resource


@pytest.mark.parametrize("name", [name for name, card in CARDS.items() if card.kind is Kind.POWER])
def test_every_power_changes_a_fight(name):
    hero = CARDS[name].hero

    def seen(cards):
        return Story(hero or "soldier", RULES, cards=cards).state.recent[len(cards) :], workout(
            hero, cards=cards
        )

    assert seen([name]) != seen([])


def tour(story):
    """Every kind of node, with something to heal at each."""
    offers = []
    for node in ("fight", "elite", "treasure", "rest", "camp"):
        story.body.hp = 20
        offers.append(
            story.at(node).win().view.stop if node in ("fight", "elite") else story.at(node).view.stop
        )
    return story.do(do.Leave(), do.Leave()).log, offers


@pytest.mark.parametrize("name", CATALOGUE.relics)
def test_every_relic_changes_a_run(name):
    def seen(relics):
        """All other relics are out of the way, so that what is found is the same."""
        rules = AbyssRules(structs.replace(RULES.catalogue, relics={name: relics}))
        story = Story("soldier", rules).at("treasure")
        story.state.phase, story.state.stop = Phase.RELIC, structs.replace(story.state.stop, relics=(name,))
        story.do(do.TakeRelic(name))
        return tour(story), workout(None, relics=(name,) * bool(relics.triggers or relics.modifiers))

    relic = CATALOGUE.relics[name]
    assert seen(relic) != seen(structs.replace(relic, triggers=(), modifiers=()))


@pytest.mark.parametrize("name", CATALOGUE.talents)
def test_every_talent_changes_a_run(name):
    def seen(*perks):
        story = Story("soldier", RULES, perks)
        return story.state.recent, tour(story)

    assert seen(name) != seen()


@pytest.mark.parametrize("name", CATALOGUE.events)
def test_every_choice_of_every_event_does_all_that_it_states(name):
    told = {
        fx.Gold: events.GoldChanged,
        fx.MaxHp: events.MaxHpChanged,
        fx.Heal: events.Healed,
        fx.LoseHp: events.Hurt,
        fx.GainCard: events.GotCard,
        fx.GainRelic: events.GotRelic,
        fx.Upgrade: events.Upgraded,
        fx.Remove: events.Removed,
    }
    for index in range(len(CATALOGUE.events[name].choices)):
        story = Story("soldier", RULES, cards=["mad_whisper"]).at_event(name)
        story.state.gold, story.body.hp, story.log = 300, 40, []
        choice = story.view.stop.choices[index]
        story.do(do.Decide(choice.id, choice.cards[0] if choice.cards else None))
        assert {told[type(effect)] for effect in choice.effects} <= set(map(type, story.log))


@pytest.mark.parametrize("name", CATALOGUE.enemies)
def test_every_enemy_is_in_an_act_and_makes_each_move_as_shown(name):
    acts = CATALOGUE.acts.values()
    assert any(name in each for act in acts for each in (*act.easy, *act.standard, *act.elites, act.bosses))
    story = Story("engineer", RULES).facing(name)
    story.body.hp = story.body.max_hp = 999
    for _ in CATALOGUE.enemies[name].moves:
        shown, story.log = story.view.fight, []
        before = story.body.hp
        assert before - story.end().body.hp == shown.end_turn.hp_lost
        hits = [event.lost for event in story.logged(events.Hurt) if event.harm == "hit"]
        assert hits == [amount for enemy in shown.enemies for amount in enemy.intent.hits]
        assert len(story.log) > 3
    assert story.foe.step == 0
