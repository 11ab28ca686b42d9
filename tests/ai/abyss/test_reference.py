"""The reference player, on small made-up cards and enemies, so that tuning cannot change the answers."""

import msgspec
import pytest

from thunderstone.ai.abyss import points
from thunderstone.ai.abyss.gold_values import Build
from thunderstone.ai.abyss.policies import POLICY_NAMES, choose, make_policy
from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss import sampling
from thunderstone.engine.abyss.enums import Mechanic, Node, Phase
from thunderstone.engine.abyss.game import Abyss
from thunderstone.engine.abyss.state import Fight, Fighter, Stop
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.game import Setup
from thunderstone.lab.trials import cards_of

CARDS = cards_of(Abyss())
SHIPPED = Abyss().rules(CARDS)


def card(kind, cost, *effects, **more):
    return {"kind": kind, "rarity": "common", "cost": cost, "effects": effects, **more}


def hit(amount, **more):
    return {"does": "hit", "amount": amount, **more}


def block(amount):
    return {"does": "block", "amount": amount}


def ward(cost, amount):
    return card("power", cost, triggers=[{"on": "turn_end", "effects": [block(amount)]}])


def made_up_rules():
    data = msgspec.json.decode(CARDS)
    data["cards"] |= {
        "tap": card("attack", 1, hit(2, up=3)),
        "smash": card("attack", 1, hit(14, up=24)),
        "haymaker": card("attack", 3, hit(12, up=13)),
        "sweep": card("attack", 1, hit(4, up=5, times=2, to="all")),
        "mark": card("skill", 0, {"does": "status", "status": "vulnerable", "amount": 1, "up": 2}),
        "peek": card("skill", 0, {"does": "draw", "amount": 1, "up": 2}, exhausts=True),
        "swap": card(
            "skill",
            0,
            block(9),
            {"does": "draw", "amount": 1},
            {"does": "exhaust", "amount": 1, "pick": "curses"},
        ),
        "lash": card("attack", 1, hit(4, times=3), tag="abyssal"),
        "venom": card("skill", 1, {"does": "status", "status": "poison", "amount": 6}),
        "ember": card("skill", 1, {"does": "status", "status": "burn", "amount": 11}),
        "reap": card("attack", 1, hit(10, per={"counter": "poison", "on_target": True})),
        "stoke": card("attack", 1, hit(10, per={"counter": "burn", "on_target": True})),
        "poor_ward": ward(3, 10) | {"cost_up": 2},
        "fair_ward": ward(3, 11) | {"cost_up": 2},
        "fine_ward": ward(3, 12) | {"cost_up": 2},
    }
    data["enemies"] |= {
        "brute": {"hp": 200, "moves": [[hit(10)]]},
        "idler": {"hp": 200, "moves": [[block(1)]]},
    }
    data["events"]["toll"] = {
        "choices": {
            "cheap": [{"does": "gold", "amount": -5}, {"does": "upgrade", "pick": "chosen"}],
            "dear": [{"does": "lose_hp", "amount": 40}, {"does": "gold", "amount": 5}],
        }
    }
    return Abyss().rules(msgspec.json.encode(data))


RULES = made_up_rules()


def start(rules=RULES, hero="investigator", seed="test"):
    return rules.new(Setup({}, ((hero,),)), key_from_seed(seed))


def fight(hand, *enemies, energy=3, hp=50, draw=("strike", "defend") * 3):
    state = start()
    foes = [Fighter(left, 200, enemy=name, number=number) for number, (name, left) in enumerate(enemies, 1)]
    state.fight = Fight(foes, list(draw), list(hand), round=1, energy=energy, numbered=len(foes))
    state.body.hp = hp
    return state


def stop(phase, share=1.0, gold=0, extra=(), **offers):
    state = start()
    state.fight, state.phase, state.stop, state.gold = None, phase, Stop(**offers), gold
    state.body.max_hp, state.body.hp = 100, round(100 * share)
    state.floors, state.path = ((Node.EASY,), (Node.FIGHT, Node.ELITE, Node.FIGHT), (Node.BOSS,)), (0,)
    state.deck += extra
    return state


def choice(state):
    return choose(RULES.view(state, 0))


def play_turn(state):
    made, turn = [], state.turns
    while state.turns == turn:
        made.append(choice(state))
        state = RULES.apply(state, 0, made[-1]).state
    return made, state


@pytest.mark.parametrize("policy", POLICY_NAMES)
@pytest.mark.parametrize("hero", SHIPPED.catalogue.heroes)
def test_every_action_of_every_plan_is_legal_to_the_end(hero, policy):
    state, player = start(SHIPPED, hero), make_policy(policy, bytes(32))
    while state.phase is not Phase.OVER:
        for action in player(SHIPPED.book, sampling.known(state)):
            state = SHIPPED.apply(state, 0, action).state
    assert state.cleared > 0 or policy == "random"


def test_a_view_is_enough_to_finish_a_run():
    state = start(SHIPPED, "soldier")
    while state.phase is not Phase.OVER:
        state = SHIPPED.apply(state, 0, choose(SHIPPED.view(state, 0))).state
    assert state.cleared >= 6


def test_it_finds_the_kill_that_needs_the_right_order():
    made, state = play_turn(fight(["defend", "strike", "strike", "mark"], ("brute", 18), energy=2))
    assert made == [do.PlayCard("mark"), do.PlayCard("strike"), do.PlayCard("strike")]
    assert (state.phase, state.body.hp) == (Phase.REWARD, 50)


def test_it_blocks_to_live_and_not_against_nothing():
    hand = ["smash", "smash", "defend", "defend"]
    assert play_turn(fight(hand, ("brute", 200), energy=2, hp=5))[0] == [do.PlayCard("defend")] * 2
    assert play_turn(fight(hand, ("idler", 200), energy=2))[0] == [do.PlayCard("smash")] * 2


def test_two_small_cards_can_beat_one_large_one():
    made, _ = play_turn(fight(["haymaker", "smash", "strike"], ("idler", 200)))
    assert sorted(each.card for each in made) == ["smash", "strike"]


def test_it_aims_at_the_enemy_that_it_can_stop():
    made, state = play_turn(fight(["strike"], ("idler", 200), ("brute", 6)))
    assert (made, state.body.hp) == ([do.Aim(2), do.PlayCard("strike")], 50)


def test_a_plan_stops_at_a_draw_and_does_not_depend_on_what_is_drawn():
    plans = [
        make_policy("reference", bytes(32))(
            RULES.book, sampling.known(fight(["peek", "strike"], ("brute", 14), energy=1, draw=draw))
        )
        for draw in (["tap", "smash"], ["smash", "tap"])
    ]
    assert plans == [[do.PlayCard("peek")]] * 2


def test_the_yardsticks():
    yardstick = points.Yardstick(RULES.book, Mechanic.DEVICE)
    worth = {name: yardstick.of_card(printed) for name, printed in RULES.book.cards.items()}
    assert [worth[name] for name in ("strike", "defend", "mark", "peek", "sweep")] == [
        6,
        5 * 1.6,
        4.5,
        2.5 - 0.5,
        8 * 1.15,
    ]
    assert worth["heavy_blow"] == 8 + 5
    assert worth["block_master"] == 10 * 1.6 + 2.5


def test_it_takes_a_good_card_and_skips_poor_ones():
    assert choice(stop(Phase.REWARD, cards=("tap", "smash", "haymaker"))) == do.TakeCard("smash")
    assert choice(stop(Phase.REWARD, cards=("tap", "haymaker"))) == do.Leave()


@pytest.mark.parametrize(
    ("held", "taken"), [("venom", "reap"), ("ember", "stoke"), ("reap", "venom"), ("stoke", "ember")]
)
def test_it_takes_the_card_that_goes_with_its_deck(held, taken):
    offered = ("reap", "stoke") if held in ("venom", "ember") else ("venom", "ember")
    assert choice(stop(Phase.REWARD, extra=(held,) * 3, cards=offered)) == do.TakeCard(taken)


@pytest.mark.parametrize(("hero", "taken"), [("abyss_walker", "lash"), ("soldier", "smash")])
def test_it_takes_the_card_that_its_heros_rule_strengthens(hero, taken):
    state = stop(Phase.REWARD, extra=("dark_tendril",) * 4, cards=("smash", "lash"))
    state.hero = hero
    assert choice(state) == do.TakeCard(taken)


def test_it_keeps_to_a_build():
    known = stop(Phase.REWARD, cards=("smash", "tap"))
    assert make_policy("reference", b"", Build(shunned=("smash",)))(RULES.book, known) == [do.Leave()]


def test_a_plan_stops_where_a_card_swaps_the_hand_for_as_many():
    known = sampling.known(
        fight(["swap", "mad_whisper", "strike"], ("brute", 200), draw=["strike", "defend"])
    )
    assert make_policy("reference", b"")(RULES.book, known) == [do.PlayCard("swap")]


def test_it_takes_elites_only_above_60_percent():
    assert choice(stop(Phase.MAP, 0.61)) == do.Go(1)
    assert choice(stop(Phase.MAP, 0.60)) != do.Go(1)


def test_it_heals_below_half_and_otherwise_upgrades_what_gains_most():
    assert choice(stop(Phase.REST, 0.49, extra=("smash",))) == do.Recover()
    assert choice(stop(Phase.REST, 0.50, extra=("smash",))) == do.UpgradeCard("smash")


def test_it_buys_a_bargain_and_leaves_a_shop_that_it_cannot_afford():
    assert choice(stop(Phase.SHOP, gold=50, cards=("tap", "smash"))) == do.TakeCard("smash")
    assert choice(stop(Phase.SHOP, gold=3, cards=("tap", "smash"))) == do.Leave()


def test_it_weighs_an_events_prices():
    assert choice(stop(Phase.EVENT, gold=5, extra=("smash",), event="toll")) == do.Decide("cheap", "smash")
    assert choice(stop(Phase.EVENT, gold=0, event="toll")) == do.Leave()


def test_it_switches_on_the_best_powers_that_fit():
    state = stop(Phase.MAP, extra=("poor_ward", "fair_ward", "fine_ward"))
    state.powers = ("poor_ward", "fair_ward")
    while isinstance(action := choice(state), do.Switch):
        state = RULES.apply(state, 0, action).state
    assert state.powers == ("fair_ward", "fine_ward")
