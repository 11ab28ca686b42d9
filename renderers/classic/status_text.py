"""Where the game stands, in words."""

from collections.abc import Sequence

from renderers.classic.names import LETTERS, NUMERALS, hero_name
from renderers.classic.rules_text import hero_facts
from renderers.classic.threats import seat_in_focus
from renderers.i18n import Words, signed
from thunderstone.engine.classic.actions import EndTurn
from thunderstone.engine.classic.catalogue.scenario import Mode, Scenario
from thunderstone.engine.classic.view.preview import Previews
from thunderstone.engine.classic.view.seat_view import SeatView, View
from thunderstone.engine.game import Seat


def crowned(view: View) -> tuple[Seat, ...]:
    """The rivals who lead. Nobody does while all are level."""
    leaders = view.leaders if view.scenario.config.mode is Mode.COMPETITIVE else ()
    return leaders if len(leaders) < len(view.seats) else ()


def score_line(words: Words, view: View, players: Sequence[str]) -> str:
    """One line: the viewer's score, and their best rival's or Par. An onlooker gets the active player's."""
    focus, mode = seat_in_focus(view), view.scenario.config.mode
    seat = view.seats[focus]

    def standing(each: Seat) -> str:
        return "leader" if each in crowned(view) else "player" if each == focus else "next"

    if mode is Mode.COMPETITIVE and not crowned(view):
        scores = [words("classic.score.level", score=signed(seat.net))]
    elif mode is Mode.COMPETITIVE:
        rival = max(
            (each for each in range(len(players)) if each != focus), key=lambda each: view.seats[each].net
        )
        scores = [
            words(
                f"classic.score.{standing(each)}",
                player=words("classic.score.you") if view.own and each == focus else players[each],
                score=signed(view.seats[each].net),
            )
            for each in sorted((focus, rival), key=lambda each: -view.seats[each].net)
        ]
    else:
        par = words("classic.score.par", par=view.par) if view.par else ""
        scores = [words(f"classic.score.{mode}", score=signed(seat.net)), par]
    return words.facts(scores)


def ward_line(words: Words, view: View, *, brief: bool = False) -> str:
    """Why the Bearer has a Ward against the viewer. Empty while trailing has given it none."""
    ward = view.seats[seat_in_focus(view)].ward
    if ward.benchmark is None or not ward.amount:
        return ""
    trailed = "leader" if view.scenario.config.mode is Mode.COMPETITIVE else "par"
    return words(
        f"classic.score.ward.{'brief' if brief else trailed}", behind=ward.behind, amount=ward.amount
    )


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
    ward = words(
        "classic.score.ward_explained",
        amount=seat.ward.amount,
        behind=behind,
        step=view.scenario.points_per_ward,
        next=view.next_ward(focus),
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
        words("classic.score.bonus_gold", amount=f"{bonus:+}".replace("-", "−")) if bonus else "",
    ]
    return words.sentences(parts)


def bearer_timing(words: Words, view: View, table: str = "classic.bearer") -> str:
    """How soon the Bearer can appear or escape, as that locale table words it."""
    if view.ending:
        return ""
    if view.bearer_position is None:
        if view.monsters_before_bearer:
            return words(f"{table}.hidden", count=view.monsters_before_bearer)
        return words(f"{table}.near", count=view.deck_size)
    turns = turns_to_escape(view)
    key = "next_turn" if turns == 2 else "marching" if view.scenario.bearer_marches else "waiting"
    return words(f"{table}.{key}", letter=LETTERS[view.bearer_position], count=turns)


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
    if seat.xp >= needed:
        return words("classic.fact.level_due", level=level)
    return words("classic.fact.xp", xp=seat.xp, needed=needed, level=level)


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
