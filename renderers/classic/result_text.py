"""How a game ended, and why, in words."""

from collections.abc import Sequence

from renderers.classic.names import name
from renderers.i18n import Words, signed
from renderers.tables.places import places
from thunderstone.engine.classic.catalogue.scenario import Mode
from thunderstone.engine.classic.state import Ending
from thunderstone.engine.classic.view.seat_view import View


def explanation(words: Words, view: View, players: Sequence[str]) -> str:
    """The rule that decided the game, and the Ward that its last player faced."""
    scenario, seat, config = view.scenario, view.seats[view.active], view.scenario.config
    escaped = view.ending is Ending.BEARER_ESCAPED
    facts = {
        "player": players[view.active],
        "card": name(words, view.bearer),
        "net": signed(seat.net),
        "needed": scenario.net_to_win,
    }
    if config.points_variant:
        keys = ["escaped" if escaped else "slain", "top_score_wins"]
    elif escaped:
        keys = ["escaped", "all_lose"]
    elif view.ending is Ending.VILLAGE_RUINED:
        keys = ["slain", "team_ruined" if config.mode is Mode.COOP else "ruined"]
    elif config.mode is Mode.COMPETITIVE:
        keys = ["slain", "" if view.active in view.leaders else "slayer_wins"]
    else:
        keys = ["slain", "enough"]
    first, *others = (words(f"classic.result.{key}", **facts) for key in keys if key)
    is_among_rivals = config.mode is Mode.COMPETITIVE
    if seat.ward.benchmark is None or (escaped and is_among_rivals):
        return words.sentences([first, *others])
    key = f"classic.result.ward_{'leader' if is_among_rivals else 'par'}"
    return words.sentences([first, *others, words(key, count=seat.ward.behind, amount=seat.ward.amount)])


def ranking(words: Words, view: View, players: Sequence[str]) -> list[str]:
    """Every score, worked out. Equal scores share a place."""
    mode, lost = view.scenario.config.mode, view.casualty_points
    team = view.seats[0].net
    total = words("classic.score.sum", score=signed(team), vp=team + lost, lost=lost)
    if mode is Mode.SOLO:
        return [total]
    ranked = sorted(zip(players, view.seats, strict=True), key=lambda pair: -pair[1].vp)
    lines = []
    for place, (player, seat) in zip(places([seat.vp for _, seat in ranked]), ranked, strict=True):
        key = "share" if mode is Mode.COOP else "score"
        row = words(f"classic.result.{key}", place=place, player=player, vp=seat.vp, net=signed(seat.net))
        has_own_ward = mode is Mode.COMPETITIVE and seat.ward.benchmark is not None
        lines.append(
            words.facts([row, words("classic.fact.ward", amount=seat.ward.amount) if has_own_ward else ""])
        )
    return [*lines, total if mode is Mode.COOP else words("classic.result.escapes", count=lost)]
