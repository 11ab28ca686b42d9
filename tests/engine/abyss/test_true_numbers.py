"""Every figure that a fight shows is what the tap then does."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from tests.engine.abyss.printed import SHIPPED, attack, block, boost, enemy, hit, on, power, relic, skill
from tests.engine.abyss.story import Story, against, duel, rules_with, statuses, trying
from thunderstone.engine.abyss import actions as do
from thunderstone.engine.abyss import events
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.context import RunContext
from thunderstone.engine.abyss.enums import Fate, Kind, Moment, Target
from thunderstone.engine.abyss.events import Cause, CauseKind
from thunderstone.engine.abyss.fight import turns
from thunderstone.engine.abyss.profile import depth_perk
from thunderstone.engine.abyss.state import Device, Minion

CATALOGUE, CARDS = SHIPPED.catalogue, SHIPPED.book.cards
TURRET = Device("turret", (fx.Damage(amount=4),))


def random_fight(hero, encounter, random):
    """With more of the hero's cards, Curses and relics than a run would bring together."""
    own = [name for name, card in CATALOGUE.cards.items() if card.hero == hero]
    neutral = [name for name, card in CATALOGUE.cards.items() if card.hero is None]
    cards = random.sample(own, 9) + random.sample(neutral, 4)
    cards = [card + "+" * (f"{card}+" in CARDS and random.random() < 0.5) for card in cards]
    perks = (depth_perk(hero, random.choice([0, len(CATALOGUE.depths)])),)
    state = Story(hero, SHIPPED, perks, str(random.random()), cards).state
    state.relics = tuple(random.sample(list(CATALOGUE.relics), 6))
    state.body.hp, state.body.block, state.body.statuses = random.choice([25, state.body.max_hp]), 0, {}
    state.resource = random.randrange(11) if hero == "abyss_walker" else 0
    turns.start_fight(RunContext(SHIPPED.book, state), encounter)
    for foe in state.fight.enemies:
        foe.hp = max(random.randint(1, foe.hp), min(foe.hp, 12))
    return state


def before_the_next_choice(log):
    """A win's rewards, and a card that Corruption plays, are no part of a forecast."""
    ends = (
        index
        for index, event in enumerate(log)
        if isinstance(event, events.FightEnded) or (isinstance(event, events.Played) and event.forced)
    )
    return log[: next(ends, None)]


def of(log, kind, **fields):
    return [
        each
        for each in log
        if isinstance(each, kind) and all(getattr(each, k) == v for k, v in fields.items())
    ]


def check_forecast(shown, made, seen):
    log = before_the_next_choice(made.events)
    lost = sum(each.lost for each in of(log, events.Hurt, who=None))
    lost -= sum(each.amount for each in of(log, events.Healed, who=None))
    damage = Counter()
    for hurt in of(log, events.Hurt):
        damage[hurt.number] += hurt.lost + hurt.absorbed
    forced, ended = of(made.events, events.Played, forced=True), of(made.events, events.FightEnded)
    happened = {
        "hp_lost": max(0, lost),
        "healed": max(0, -lost),
        "damage": {number: total for number, total in damage.items() if number},
        "kills": tuple(each.number for each in of(log, events.Slew)),
        "fate": ended[0].fate if ended and not forced else None,
        "block": sum(each.amount for each in of(log, events.Blocked, who=None)),
        "drawn": sum(each.count for each in of(log, events.Drew)),
        "breakdown": bool(of(log, events.BrokeDown)),
    }
    for field in happened.keys() & set(shown.__struct_fields__) - shown.uncertain:
        assert getattr(shown, field) == happened[field], field
    if shown.certain:
        wounds = [(each.number, each.lost) for each in of(log, events.Hurt) if each.who and each.lost]
        assert [(each.number, each.lost) for each in shown.wounds] == wounds
    assert shown.forced_play or not forced
    seen.update(taps=1, uncertain=not shown.certain, kills=bool(shown.kills))
    return log


def played_out(state, card, seen):
    """The card and any choices that it asks for, as one move."""
    made = SHIPPED.apply(state, 0, do.PlayCard(card))
    log = list(made.events)
    while made.state.fight and made.state.fight.pending:
        made = SHIPPED.apply(made.state, 0, do.Choose(made.state.fight.hand[-1]))
        log += made.events
        seen.update(choices=1)
    return SimpleNamespace(state=made.state, events=log)


def check_card(state, held, seen):
    made, shown = played_out(state, held.card, seen), held.forecast
    log, before, after = check_forecast(shown, made, seen), state.fight, made.state.fight
    hits = of(log, events.Hurt, harm="hit", number=before.target)
    assert held.numbers.hits == tuple(each.lost + each.absorbed for each in hits)
    if after and shown.certain:
        assert made.state.body.hp == state.body.hp - shown.hp_lost + shown.healed
        assert made.state.body.block == state.body.block + shown.block
        assert made.state.resource == state.resource + shown.resource
        assert after.energy == before.energy - held.cost + shown.energy
        assert held.numbers.block == sum(each.amount for each in of(log, events.Blocked, cause=None))
        assert [each.card for each in shown.replaced_minions] == [
            each.card for each in of(log, events.MinionDied)
        ]
        heals = sum(each.amount for each in held.numbers.effects if isinstance(each, fx.Heal))
        assert heals == sum(each.amount for each in of(log, events.Healed, cause=None))
        deploys = any(isinstance(each, fx.Deploy) for each in CARDS[held.card].effects)
        assert shown.replaced_devices == before.devices[: deploys and len(before.devices) == 3]


def check_amounts(effects, log, cause):
    """Whether it acted; if so, each blow and each gain of Block was the one shown."""
    blows = {each.blow for each in of(log, events.Hurt, cause=cause)}
    gains = {each.amount for each in of(log, events.Blocked, cause=cause)}
    assert blows <= {each.amount for each in effects if isinstance(each, fx.Damage)}
    assert gains <= {each.amount for each in effects if isinstance(each, fx.Block)}
    return bool(blows or gains)


def check_end_turn(state, fight, seen):
    log = check_forecast(fight.end_turn, SHIPPED.apply(state, 0, do.EndTurn()), seen)
    landed = [each.blow for each in of(log, events.Hurt, harm="hit", who=None)]
    shown = [amount for foe in fight.enemies if foe.acts for amount in foe.intent.hits]
    if fight.end_turn.fate is Fate.SLAIN:
        assert landed == shown[: len(landed)]
    else:
        assert landed == shown
        assert [each.number for each in of(log, events.Acted)] == [
            foe.number for foe in fight.enemies if foe.acts
        ]
    bites = [each.blow for each in of(log, events.Hurt, harm="minion")]
    assert bites == [minion.attack for minion in fight.minions][: len(bites)]
    seen.update(intents=len(landed), minions=len(bites))
    for place, device in enumerate(fight.devices):
        seen["devices"] += check_amounts(device.effects, log, Cause(CauseKind.DEVICE, device.card, place))
    for lasting, stored in zip(fight.lasting, state.fight.lasting, strict=True):
        if lasting.certain and lasting.trigger.on in (Moment.TURN_START, Moment.TURN_END):
            check_amounts(lasting.trigger.effects, log, Cause(CauseKind.LASTING, lasting.card, stored.number))
    for active in fight.powers:
        if active.certain and all(
            each.on in (Moment.TURN_START, Moment.TURN_END) for each in active.triggers
        ):
            effects = [effect for trigger in active.triggers for effect in trigger.effects]
            seen["powers"] += check_amounts(effects, log, Cause(CauseKind.POWER, active.card))


def test_every_button_intent_minion_device_and_power_does_what_it_showed():
    seen, random = Counter(), Random(20)
    for hero in CATALOGUE.heroes:
        for act in CATALOGUE.acts.values():
            for encounter in (*random.sample(act.standard, 2), random.choice(act.elites), act.bosses[:1]):
                state = random_fight(hero, encounter, random)
                while state.fight and state.fight.round < 6:
                    fight, legal = SHIPPED.view(state, 0).fight, SHIPPED.legal(state)
                    if not fight.choice:
                        check_end_turn(state, fight, seen)
                    for held in {each.card: each for each in fight.hand if not each.illegal}.values():
                        check_card(state, held, seen)
                    moves = [each for each in legal if isinstance(each, do.PlayCard | do.Choose)]
                    aims = [each for each in legal if isinstance(each, do.Aim) and moves]
                    state = SHIPPED.apply(state, 0, random.choice(moves + aims[:1] or [do.EndTurn()])).state
    assert min(seen[each] for each in ("intents", "minions", "devices", "powers", "kills")) > 50, seen
    assert seen["choices"] > 5, seen
    assert 0 < seen["uncertain"] < seen["taps"] / 20, seen


def test_intents_allow_for_an_enemy_that_a_device_kills_first():
    larva = enemy(31, hit(8), triggers=(on("enemy_died", boost("strength", 2)),))
    story = duel(foes=("larva",) * 3, rules=rules_with(enemies={"larva": larva}))
    story.foe.hp, story.fight.devices = 4, (TURRET,)
    fight = story.view.fight
    assert [(each.acts, each.intent.hits) for each in fight.enemies] == [
        (False, (8,)),
        (True, (10,)),
        (True, (10,)),
    ]
    assert fight.end_turn.hp_lost == story.end().lost == 20


def test_every_blow_is_shown_though_the_first_would_kill():
    story = against(hit(9, times=3))
    story.body.hp = 5
    fight = story.view.fight
    assert (fight.enemies[0].intent.hits, fight.end_turn.fate) == ((9, 9, 9), Fate.SLAIN)
    [hurt] = story.end().logged(events.Hurt)
    assert (hurt.lost, hurt.blow) == (5, 9)


@pytest.mark.parametrize(("stacks", "lands"), [({"armor": 2}, 1), ({"vulnerable": 1}, 4)])
def test_a_minion_shows_what_lands(stacks, lands):
    story = duel("command", hero="summoner")
    story.foe.statuses, story.fight.minions = statuses(**stacks), (Minion(3, 3, 3, "call_spawn"),)
    fight = story.view.fight
    assert (fight.minions[0].attack, fight.hand[0].forecast.damage) == (lands, {1: lands})


def test_a_power_shows_its_amount_with_corruption_and_a_forced_play_is_announced():
    fight = duel(hero="abyss_walker", resource=10, cards=["abyssal_awakening"]).view.fight
    assert (fight.powers[0].triggers[0].effects[0].amount, fight.end_turn.forced_play) == (8, True)


def test_a_win_by_burn_still_shows_the_blow_that_comes_first():
    story = against(hit(17))
    story.foe.hp, story.foe.statuses = 3, statuses(burn=3)
    assert (story.view.fight.end_turn.fate, story.view.fight.end_turn.hp_lost) == (Fate.WON, 17)


def test_a_blow_to_all_shows_each_enemys_figure():
    story = duel("buckshot", foes=("dummy", "dummy"))
    story.fight.enemies[1].statuses = statuses(armor=2)
    assert story.view.fight.hand[0].forecast.damage == {1: 5, 2: 3}


def test_what_a_draw_might_set_off_is_left_out_and_marked():
    rules = rules_with(relics={"salt": relic(on("drawn", block(3), when=fx.CardIs(Kind.CURSE)))})
    for draw, uncertain in ((["defend", "mad_whisper"], {"block"}), (["defend", "strike"], set())):
        story = duel("peek", draw=draw, rules=rules)
        story.state.relics = ("salt",)
        shown = story.view.fight.hand[0].forecast
        assert (shown.block, shown.drawn, shown.uncertain) == (0, 1, uncertain)


def test_a_card_that_asks_for_a_discard_counts_what_follows_the_choice():
    card = skill(block(6), fx.Discard(amount=1, pick=fx.Pick.CHOSEN))
    rules = rules_with(cards={"it": card}, relics={"clock": relic(on("card_played", block(4)))})
    story = duel("it", "strike", "defend", rules=rules)
    story.state.relics = ("clock",)
    assert story.view.fight.hand[0].forecast.block == 6 + 4


def test_a_curse_promises_nothing_of_what_a_played_card_sets_off():
    story = duel("mad_whisper", rules=rules_with(relics={"clock": relic(on("card_played", block(4)))}))
    story.state.relics = ("clock",)
    assert story.view.fight.hand[0].forecast.block == 0


def test_healing_is_shown_as_far_as_it_will_happen():
    story = duel("communion", foes=("shoggoth",), rules=SHIPPED)
    story.body.hp -= 1
    assert story.view.fight.hand[0].numbers.effects[1:] == (fx.Heal(amount=1),)
    story.foe.hp = 1
    assert story.view.fight.hand[0].numbers.effects[1:] == ()


def test_a_toll_that_spares_the_hero_is_logged_as_what_it_took():
    story = Story(rules=SHIPPED, perks=(depth_perk("engineer", 6),))
    story.body.hp = 3
    assert [each.blow for each in of(story.at("event").state.recent, events.Hurt)] == [2]


def test_a_random_target_is_left_out_and_marked():
    [held] = trying(attack(hit(6, to=Target.RANDOM)), foes=("dummy", "rat")).view.fight.hand
    assert (held.forecast.damage, held.numbers.effects[0].amount, held.forecast.certain) == ({}, 6, False)


def test_a_power_on_offer_says_whether_it_will_start_on():
    rules = rules_with(cards={"dear": power(on("turn_end", block(1)), cost=6)})
    for cards, expected in (((), (False, (2, 3, 3))), (("dear",), (True, ()))):
        story = Story(rules=rules, cards=cards).win()
        story.state.stop = type(story.state.stop)(cards=("elder_ward",))
        [item] = story.view.stop.cards
        assert (item.starts_off, item.opening_energy) == expected


def test_an_event_shows_the_healing_that_it_would_give():
    story = Story("soldier", SHIPPED).at_event("lighthouse")
    story.body.hp = story.body.max_hp - 4
    assert story.view.stop.choices[1].effects == (fx.Heal(amount=4),)


def test_the_log_says_what_caused_each_wound_and_who_took_it():
    story = against(hit(9), hand=("mad_whisper",), hero="summoner")
    story.body.block, story.fight.minions, story.fight.devices = (
        2,
        (Minion(3, 3, 3, "call_spawn"),),
        (TURRET,),
    )
    assert [(e.number, e.cause, e.lost, e.by_minion) for e in story.end().logged(events.Hurt)] == [
        (1, Cause(CauseKind.MINION, "call_spawn"), 3, 0),
        (1, Cause(CauseKind.DEVICE, "turret"), 4, 0),
        (0, Cause(CauseKind.CURSE, "mad_whisper"), 2, 0),
        (0, None, 4, 3),
    ]
