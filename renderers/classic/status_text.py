"""Where the game stands, in words."""

from collections.abc import Sequence

from renderers.classic.names import LETTERS, NUMERALS, hero_name, name
from renderers.classic.rules_text import hero_facts
from renderers.classic.threats import seat_in_focus
from renderers.i18n import Words, signed, signed_change
from thunderstone.engine.classic.actions import EndTurn
from thunderstone.engine.classic.catalogue.scenario import Mode, Scenario
from thunderstone.engine.classic.view.preview import Previews
from thunderstone.engine.classic.view.seat_view import SeatView, View
from thunderstone.engine.game import Seat


def crowned(view: View) -> tuple[Seat, ...]:
    """The rivals who lead. Nobody does while all are level."""
    leaders = view.leaders if view.scenario.config.mode is Mode.COMPETITIVE else ()
    return leaders if len(leaders) < len(view.seats) else ()


def score_line(words: Words, view: View, players: Sequence[str], *, whole_table: bool = False) -> str:
    """The viewer's score, with Par or with their best rival's. An onlooker gets the active player's."""
    focus, mode = seat_in_focus(view), view.scenario.config.mode
    score = signed(view.seats[focus].net)
    if mode is not Mode.COMPETITIVE:
        par = words("classic.score.par", par=view.par) if view.par else ""
        return words.facts([words(f"classic.score.{mode}", score=score), par])
    if not (leaders := crowned(view)):
        return words("classic.score.level", score=score)
    ranked = sorted(range(len(players)), key=lambda each: (-view.seats[each].net, each != focus))
    rival = next(each for each in ranked if each != focus)
    shown = [each for each in ranked if whole_table or each in (focus, rival)]

    def standing(each: Seat) -> str:
        return "leader" if each in leaders else "player" if each == focus or shown == ranked else "next"

    return words.facts(
        words(
            f"classic.score.{standing(each)}",
            player=words("classic.score.you") if view.own and each == focus else players[each],
            score=signed(view.seats[each].net),
        )
        for each in shown
    )


def score_too_low(words: Words, view: View) -> str:
    """A warning while the viewer's score is below zero, where that would lose the game."""
    is_low = view.seats[seat_in_focus(view)].net < 0 and not view.scenario.config.points_variant
    return words("classic.score.too_low", needed=view.scenario.net_to_win) if is_low else ""


def ward_line(words: Words, view: View, *, brief: bool = False) -> str:
    """Why the Bearer has a Ward against the viewer. Empty while trailing has given it none."""
    ward = view.seats[seat_in_focus(view)].ward
    if ward.benchmark is None or not ward.amount:
        return ""
    trailed = "leader" if view.scenario.config.mode is Mode.COMPETITIVE else "par"
    return words(f"classic.score.ward.{'brief' if brief else trailed}", count=ward.behind, amount=ward.amount)


def score_explained(words: Words, view: View) -> list[str]:
    """Where the viewer's score and Ward come from, and what the Ward will be next round."""
    focus, mode = seat_in_focus(view), view.scenario.config.mode
    seat, lost = view.seats[focus], view.casualty_points
    score = words("classic.score.sum", score=signed(seat.net), vp=seat.net + lost, lost=lost)
    if seat.ward.benchmark is None:
        return [score, words("classic.score.fixed_ward", amount=seat.ward.amount) if seat.ward.amount else ""]
    behind = words(
        f"classic.score.behind_{'leader' if mode is Mode.COMPETITIVE else 'par'}",
        count=seat.ward.behind,
        benchmark=signed(seat.ward.benchmark),
    )
    next_par = view.scenario.par(view.round + 1)
    ward = words(
        "classic.score.ward_explained",
        amount=seat.ward.amount,
        behind=behind,
        step=view.scenario.points_per_ward,
        outlook=words(
            f"classic.score.next_{'par' if next_par else 'ward'}", par=next_par, next=view.next_ward(focus)
        ),
    )
    return [score, ward]


def gold_explained(words: Words, view: View) -> str:
    """Where the gold on the buttons comes from, before the viewer's fight or Rest."""
    if view.own is None or view.turn is None or not view.turn.targets:
        return ""
    scenario, bonus = view.scenario, view.turn.bonus_gold
    parts = [
        words("classic.score.gold", hand=scenario.gold_of(view.own.hand)),
        words("classic.score.rest_gold", amount=scenario.basics.rest_gold)
        if scenario.basics.rest_gold
        else "",
        words("classic.score.bonus_gold", amount=signed_change(bonus)) if bonus else "",
    ]
    return words.sentences(parts)


def bearer_timing(words: Words, view: View, table: str = "classic.bearer") -> str:
    """How soon the Bearer can appear or escape, as that locale table words it."""
    if view.ending:
        return ""
    if view.bearer_position is None:
        fewest, most = view.monsters_before_bearer, view.deck_size - 1
        return words(f"{table}.hidden", count=most, range=f"{fewest}–{most}" if fewest < most else most)
    turns = turns_to_escape(view)
    key = "next_turn" if turns == 2 else "marching" if view.scenario.bearer_marches else "waiting"
    count = turns - 1 if turns > 2 else turns  # "in 2 turns" is the one after next
    return words(f"{table}.{key}", letter=LETTERS[view.bearer_position], count=count)


def turns_to_escape(view: View) -> int:
    """The fewest turns, this one included, in which the Bearer can get out of the hall."""
    assert view.bearer_position is not None
    if view.turn is None or EndTurn() not in view.turn.legal:
        return view.bearer_position + 1
    position = Previews(view).bearer_position_after(EndTurn())
    return 1 if position is None else position + 2


def xp_progress(words: Words, scenario: Scenario, seat: SeatView) -> str:
    """How far the next level is, or that it comes as the turn ends."""
    if seat.trainee is None:
        return words("classic.fact.top_level")
    needed, level = scenario.xp_to_leave[seat.trainee.level], NUMERALS[seat.trainee.level + 1]
    key = "level_due" if seat.xp >= needed else "xp"
    if seat.heroes[1:]:
        return words(
            f"classic.fact.{key}_of",
            xp=seat.xp,
            needed=needed,
            hero=name(words, seat.trainee.hero),
            level=level,
        )
    return words(f"classic.fact.{key}", xp=seat.xp, needed=needed, level=level)


def draws_ahead(words: Words, view: View) -> str:
    """That a fight draws first, with the hero or card that is the cause, if there is only one."""
    assert view.own is not None
    assert view.turn is not None
    scenario = view.scenario
    causes = [each.hero for each in view.own.band.heroes if scenario.hero(each).draw][:1]
    causes += scenario.self_committing.intersection(view.own.hand)
    key = "draws_for_several" if causes[1:] else "draws_are_final"
    return words(f"classic.panel.{key}", who=name(words, causes[0]), count=view.turn.entry_draws)


def marks(words: Words, seat: SeatView) -> str:
    """What other players have done to this one's next turn."""
    amounts = {"robbed": seat.robbed, "snuffed": seat.snuffed, "fed": seat.fed}
    return words.facts(
        words(f"classic.fact.{mark}", amount=amount) for mark, amount in amounts.items() if amount
    )


def hero_lines(words: Words, view: View, seat: SeatView) -> list[str]:
    """Each of a player's heroes, with its numbers."""
    return [
        "-# " + words.facts([hero_name(words, each), hero_facts(words, view.scenario.hero(each))])
        for each in seat.heroes
    ]


def heroes(words: Words, seat: SeatView) -> str:
    return words.listing(hero_name(words, resident) for resident in seat.heroes)
