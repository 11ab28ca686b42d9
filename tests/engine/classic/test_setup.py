"""Dealing a game. Each test holds for any seed, or looks across many."""

from collections import Counter
from itertools import islice

import pytest

from tests.engine.classic import printed
from tests.engine.classic.printed import DIFFICULTIES, DUNGEONS, MONSTERS, SERIES, VILLAGE
from tests.engine.classic.story import GAME, RULES, new_game, options
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic.actions import EndTurn, Rest

every_table = pytest.mark.parametrize("players", range(1, 6))


def dungeon_of(state):
    """In the order that it is met."""
    return state.hall + state.deck[::-1]


def offer(players, seed=0):
    return RULES.offer(options(), players, key_from_seed(str(seed)))


def shelves_of(state):
    shelves = Counter()
    for card, stock in state.market.items():
        shelves[VILLAGE[card].shelf] += stock
    return shelves


def test_the_lobby_defaults_to_a_short_normal_game():
    assert (GAME.options["difficulty"].default, GAME.options["length"].default) == ("normal", "short")
    assert list(GAME.options["difficulty"].values) == list(DIFFICULTIES)
    assert list(GAME.seats) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(("length", "players"), DUNGEONS)
@pytest.mark.parametrize("seed", range(3))
def test_the_dungeon_is_four_stacks_and_a_bearer(length, players, seed):
    row, state = DUNGEONS[length, players], new_game(players, seed, length=length)
    dungeon = dungeon_of(state)
    assert len(dungeon) == row.size
    assert all(count <= MONSTERS[name].copies for name, count in Counter(dungeon).items())

    dungeon.remove(state.bearer)
    tiers = (MONSTERS[name].tier for name in dungeon)
    roamers = (0, *row.roamers, 0)
    for (first, second, third), roaming in zip(printed.STACKS[row.per_level], roamers, strict=True):
        stack = Counter(level_1=first, level_2=second, level_3=third, roamer=roaming)
        assert Counter(islice(tiers, stack.total())) == stack
    assert list(tiers) == []


def test_pools_and_stacks_are_shuffled():
    dungeons = [dungeon_of(new_game(seed=seed)) for seed in range(200)]
    assert {name for dungeon in dungeons for name in dungeon} == set(MONSTERS)
    top_of_third_stack = sum(map(sum, printed.STACKS[DUNGEONS["short", 1].per_level][:2]))
    assert len({MONSTERS[dungeon[top_of_third_stack]].tier for dungeon in dungeons}) > 1


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(("length", "players"), [("short", 1), ("full", 1), ("short", 2)])
def test_the_bearer_may_be_any_of_the_bottom_cards(difficulty, length, players):
    row = DIFFICULTIES[difficulty]
    window = row.short_solo_window if (length, players) == ("short", 1) else row.window
    games = (new_game(players, seed, difficulty=difficulty, length=length) for seed in range(15 * window))
    assert {state.deck.index(state.bearer) for state in games} == set(range(window))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_hall_is_dealt_full(difficulty):
    view = RULES.view(new_game(difficulty=difficulty), None)
    assert len(view.hall) == DIFFICULTIES[difficulty].hall
    assert view.deck_size == DUNGEONS["short", 1].size - len(view.hall)
    assert (view.round, view.turns_played, view.casualties, view.outcome) == (1, 0, (), None)


def test_the_bearer_shown_before_the_picks_is_the_one_dealt():
    shown = [offer(2, seed).featured for seed in range(30)]
    assert shown == [RULES.view(new_game(2, seed), None).bearer for seed in range(30)]
    assert set(shown) == set(printed.BEARERS)


@every_table
def test_the_offer(players):
    offers = [offer(players, seed) for seed in range(40)]
    assert {(len(each.choices), len(set(each.choices)), each.picks_each) for each in offers} == {
        (printed.HEROES_OFFERED[players], printed.HEROES_OFFERED[players], printed.HEROES_EACH[players])
    }
    assert {hero for each in offers for hero in each.choices} == set(SERIES)


@every_table
def test_picks_not_made_are_dealt_from_the_offer(players):
    choices = offer(players).choices
    state = new_game(picks=((),) * (players - 1) + ((choices[0],),))
    heroes = [resident.hero for player in state.players for resident in player.heroes]
    assert state.players[-1].heroes[0].hero == choices[0]
    assert {len(player.heroes) for player in state.players} == {printed.HEROES_EACH[players]}
    assert len(set(heroes)) == len(heroes)
    assert set(heroes) <= set(choices)


def test_xp_comes_from_the_main_hero_and_from_going_without_a_second():
    state = new_game(picks=(("dwarf", "elf"), ("amazon", "frontier"), ("fain", None), (), ()))
    assert [len(player.heroes) for player in state.players[:3]] == [2, 2, 1]
    assert [player.xp for player in state.players[:3]] == [
        SERIES["dwarf"][1],
        SERIES["amazon"][1],
        SERIES["fain"][1] + printed.LONE_HERO_XP,
    ]


def test_two_players_get_no_xp_for_having_one_hero():
    for player in new_game(2).players:
        assert player.xp == SERIES[player.heroes[0].hero][1]


@pytest.mark.parametrize(
    "picks",
    [
        pytest.param((("elf",), ("elf",), (), (), ()), id="taken twice"),
        pytest.param((("gandalf",),), id="unknown"),
        pytest.param((("elf", "dwarf"),), id="too many"),
        pytest.param(((None,),), id="none at all"),
        pytest.param(((None, "elf"), (), (), (), ()), id="main hero declined"),
    ],
)
def test_impossible_picks_are_rejected(picks):
    with pytest.raises(ValueError, match="hero"):
        new_game(picks=picks)


def test_a_hero_that_was_not_offered_cannot_be_picked():
    absent = next(hero for hero in SERIES if hero not in offer(2).choices)
    with pytest.raises(ValueError, match=absent):
        new_game(picks=((absent,), ()))


@every_table
@pytest.mark.parametrize("seed", range(3))
def test_the_market(players, seed):
    state = new_game(players, seed)
    shelves = shelves_of(state)
    assert len(shelves) == (6 if players == 2 else 8)
    assert shelves == {shelf: 8 if shelf == "special" else printed.SHELF_SIZE[players] for shelf in shelves}
    assert all(stock <= VILLAGE[card].copies for card, stock in state.market.items())
    assert state.restock == state.market
    assert state.restock is not state.market


def test_two_players_lose_only_optional_shelves():
    every_shelf = {card.shelf for card in VILLAGE.values()}
    dropped = {shelf for seed in range(40) for shelf in every_shelf - set(shelves_of(new_game(2, seed)))}
    assert dropped == printed.OPTIONAL_SHELVES


def test_any_card_may_be_short_of_copies():
    markets = [new_game(seed=seed).market for seed in range(40)]
    short = {card for market in markets for card, stock in market.items() if stock < VILLAGE[card].copies}
    assert short == set(VILLAGE) - {"antidote"}


def test_any_seat_may_go_first():
    assert {RULES.to_act(new_game(5, seed)) for seed in range(80)} == set(range(5))


def test_each_deck_is_shuffled_apart():
    assert len({tuple(player.hand + player.draw) for player in new_game(5).players}) == 5


@every_table
@pytest.mark.parametrize("mode", ["competitive", "coop"])
def test_seats_take_turns_in_order_with_no_head_start(players, mode):
    state, bonuses, seats = new_game(players, mode=mode), [], []
    for _ in range(2 * players):
        seat = RULES.to_act(state)
        state = RULES.apply(state, seat, Rest()).state
        own = RULES.view(state, seat).own
        bonuses.append(own.gold - printed.gold(*own.hand))
        seats.append(seat)
        state = RULES.apply(state, seat, EndTurn()).state
    assert bonuses == [0] * 2 * players
    assert seats == [(seats[0] + turn) % players for turn in range(2 * players)]


def test_a_hero_left_to_chance_may_be_any_of_them():
    assert {new_game(seed=seed).player.heroes[0].hero for seed in range(150)} == set(SERIES)
