"""Making and taking back a move. Each is one transaction, committed before anyone is shown it."""

from dataclasses import replace
from itertools import groupby

from thunderstone.engine.game import Refusal, Seat
from thunderstone.storage import games, history
from thunderstone.storage.database import Connection
from thunderstone.storage.records import NoticeKind, Person, Status, Table
from thunderstone.tables.denials import Denied, require_turn
from thunderstone.tables.venue import Venue


class Moves:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def play(self, game_id: int, person: Person, version: int, action: object) -> None:
        """Play `action` on the position that `version` names, or raise `Refusal` and change nothing."""
        venue = self._venue
        async with venue.database.transaction() as db:
            table = await venue.table(db, game_id)
            seat = require_turn(table, person.user_id, version)
            game, rules = venue.game(table), await venue.rules(db, table)
            before = (await games.secrets(db, game_id)).snapshot
            assert before is not None
            move = rules.apply(venue.state(table, before), seat, action)

            to_act, turn = rules.to_act(move.state), rules.turn(move.state)
            same_turn = (to_act, turn) == (seat, table.turn)
            after = replace(
                table,
                status=Status.FINISHED if to_act is None else Status.RUNNING,
                version=version + 1,
                turn=turn,
                to_act=to_act,
                sealed=same_turn and (table.sealed or move.revealed),
                updated_at=venue.now(),
            )
            await games.update(db, after, venue.snapshot(table, move.state))
            await history.add_move(
                db, game_id, after.version, table.turn, seat, game.dump_action(action), venue.now()
            )
            for event_turn, events in groupby(move.events, key=lambda event: event.turn):
                await history.add_events(
                    db, game_id, event_turn, after.version, game.dump_events(list(events))
                )
            if same_turn and not move.revealed:
                await history.add_undo_point(db, game_id, after.version, before)
            else:
                await history.clear_undo_points(db, game_id)
            # A lone player's panel is already at the next turn; a post would only push it out of sight.
            if to_act != seat:
                await venue.announce(db, after, NoticeKind.RESULT if to_act is None else NoticeKind.TURN)
            await _follow_rename(db, table, seat, person)

    async def undo(self, game_id: int, person: Person, version: int) -> None:
        """Restore the position before the last move, as a new version."""
        venue = self._venue
        async with venue.database.transaction() as db:
            table = await venue.table(db, game_id)
            seat = require_turn(table, person.user_id, version)
            before = await history.take_undo_point(db, game_id, table.turn)
            if before is None:
                raise Refusal(Denied.UNDO_SEALED if table.sealed else Denied.NOTHING_TO_UNDO)
            await games.update(db, replace(table, version=version + 1, updated_at=venue.now()), before)
            await history.add_move(db, game_id, version + 1, table.turn, seat, None, venue.now())


async def _follow_rename(db: Connection, table: Table, seat: Seat, person: Person) -> None:
    """Names reach the bot only with interactions."""
    if table.sitters[seat].person != person:
        sitters = list(table.sitters)
        sitters[seat] = replace(sitters[seat], person=person)
        await games.save_seats(db, replace(table, sitters=tuple(sitters)))
