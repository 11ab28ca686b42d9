"""Making and taking back a move. Each is one transaction, committed before anyone is shown it."""

from dataclasses import replace
from itertools import groupby

from thunderstone.engine.game import Refusal, Seat
from thunderstone.storage import games, history, people
from thunderstone.storage.database import Connection
from thunderstone.storage.records import NoticeKind, Person, Status, Table
from thunderstone.tables.denials import Denied, require_turn
from thunderstone.tables.venue import Venue


class Moves:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def play(self, game_id: int, person: Person, version: int, action: object) -> None:
        """Play `action` on the position that `version` names, or raise `Refusal` and change nothing."""
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            seat = require_turn(table, person.user_id, version)
            await self._commit(db, table, seat, action, watched=True)
            await _follow_rename(db, table, seat, person)

    async def play_for_computer(self, game_id: int, version: int, action: object, *, watched: bool) -> None:
        """Does nothing if the table has changed while the computer thought."""
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            if table.version == version and table.to_act is not None and table.computer_to_act:
                await self._commit(db, table, table.to_act, action, watched=watched)

    async def _commit(
        self, db: Connection, table: Table, seat: Seat, action: object, *, watched: bool
    ) -> None:
        venue = self._venue
        game, rules = venue.game(table), await venue.rules(db, table)
        before = (await games.secrets(db, table.id)).snapshot
        assert before is not None
        move = rules.apply(venue.state(table, before), seat, action)

        to_act, turn = rules.to_act(move.state), rules.turn(move.state)
        same_turn = (to_act, turn) == (seat, table.turn)
        after = replace(
            table,
            status=Status.FINISHED if to_act is None else Status.RUNNING,
            version=table.version + 1,
            turn=turn,
            to_act=to_act,
            sealed=same_turn and (table.sealed or move.revealed),
            updated_at=venue.now(),
        )
        await games.update(db, after, venue.snapshot(table, move.state))
        await history.add_move(
            db, table.id, after.version, table.turn, seat, game.dump_action(action), venue.now()
        )
        for event_turn, events in groupby(move.events, key=lambda event: event.turn):
            await history.add_events(db, table.id, event_turn, after.version, game.dump_events(list(events)))
        if same_turn and not move.revealed:
            await history.add_undo_point(db, table.id, after.version, before)
        else:
            await history.clear_undo_points(db, table.id)
        if outcome := rules.outcome(move.state):
            await people.add_results(db, table.id, outcome)
        if not same_turn and _needs_a_post(after, watched):
            await venue.announce(db, after, NoticeKind.RESULT if to_act is None else NoticeKind.TURN)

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


def _needs_a_post(table: Table, watched: bool) -> bool:
    """A lone person's panel is already at the next turn; a post would only push it out of sight."""
    if table.computer_to_act:
        return False
    result_for_a_channel = table.status is Status.FINISHED and not table.place.is_dm
    return not watched or len(table.people) > 1 or result_for_a_channel


async def _follow_rename(db: Connection, table: Table, seat: Seat, person: Person) -> None:
    """Names reach the bot only with interactions."""
    if table.sitters[seat].person != person:
        sitters = list(table.sitters)
        sitters[seat] = replace(sitters[seat], person=person)
        await games.save_seats(db, replace(table, sitters=tuple(sitters)))
