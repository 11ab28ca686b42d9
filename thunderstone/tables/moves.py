"""Making and taking back a move. Each is one transaction, committed before anyone is shown it."""

from dataclasses import replace
from itertools import groupby

from thunderstone.engine.game import Refusal, Seat
from thunderstone.storage import games, history, people, plans
from thunderstone.storage.database import Connection
from thunderstone.storage.records import Mover, NoticeKind, Person, Plan, Status, Table
from thunderstone.tables import turns
from thunderstone.tables.denials import Denied, require_seat, require_status, require_turn
from thunderstone.tables.venue import Venue


class Moves:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def play(self, game_id: int, person: Person, version: int, action: object) -> None:
        """Play `action` on the position that `version` names, or raise `Refusal` and change nothing."""
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            seat = require_turn(table, person.user_id, version)
            table = await _note_presence(db, table, seat, person)
            table = replace(table, waiting_since=self._venue.now())
            if table.is_private:  # it seldom has a next post, which is what clears a trouble elsewhere
                table = replace(table, trouble=None)
            await self._commit(db, table, action, Mover.PERSON, watched=True)

    async def play_for_computer(self, game_id: int, version: int, action: object, *, watched: bool) -> None:
        """Does nothing if the table has changed while the computer thought."""
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            if table.plays_itself and table.version == version:
                await self._commit(db, table, action, table.stand_in or Mover.COMPUTER, watched=watched)

    async def plan(self, game_id: int, person: Person, turn: int, body: str | None) -> None:
        """Queue that turn, which must be their next; with None, drop the plan."""
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            seat = require_planner(table, person.user_id)
            if turn != table.next_turn_of(seat):
                raise Refusal(Denied.STALE)
            await _note_presence(db, table, seat, person)
            await (
                plans.save(db, game_id, seat, Plan(turn, body)) if body else plans.remove(db, game_id, seat)
            )

    async def follow_plan(self, game_id: int) -> None:
        """The whole turn or none of it. A plan that does not fit leaves the turn to its owner."""
        venue = self._venue
        async with venue.database.transaction() as db:
            table = await venue.table(db, game_id)
            if table.stand_in is not Mover.PLAN or (seat := table.to_act) is None:
                return
            plan, brain = await plans.of(db, game_id, seat), venue.editions[table.game].brain
            assert plan is not None
            assert brain is not None
            rules, state = await venue.rules(db, table), await venue.stored_state(db, table)
            actions: list[object] = []
            try:
                while (rules.to_act(state), rules.turn(state)) == (seat, table.turn):
                    actions.append(brain.follow(rules.view(state, seat), plan.body, actions))
                    state = rules.apply(state, seat, actions[-1]).state
            except Refusal as halt:
                await plans.save(db, game_id, seat, replace(plan, halted=halt.why))
                await games.update(db, await turns.open_turn(venue, db, table))
                return
            for action in actions:
                table = await self._commit(db, table, action, Mover.PLAN, watched=False)

    async def _commit(
        self, db: Connection, table: Table, action: object, mover: Mover, *, watched: bool
    ) -> Table:
        venue, seat = self._venue, table.to_act
        game, rules = venue.game(table), await venue.rules(db, table)
        before = (await games.secrets(db, table.id)).snapshot
        assert before is not None
        assert seat is not None
        move = rules.apply(venue.state(table, before), seat, action)

        to_act, turn = rules.to_act(move.state), rules.turn(move.state)
        same_turn = (to_act, turn) == (seat, table.turn)
        sealed = same_turn and (table.sealed or move.revealed)
        after = replace(
            table, version=table.version + 1, turn=turn, to_act=to_act, sealed=sealed, updated_at=venue.now()
        )
        await history.add_move(db, table, game.dump_action(action), mover, venue.now())
        batches = [
            (when, list(events)) for when, events in groupby(move.events, key=lambda event: event.turn)
        ]
        # Even when nothing happened, the log has to say that someone stood in.
        for when, events in batches or ([(table.turn, [])] if table.stand_in else []):
            await history.add_events(db, table.id, when, after.version, mover, game.dump_events(events))
        if same_turn and not move.revealed:
            await history.add_undo_point(db, table.id, after.version, before)
        else:
            await history.clear_undo_points(db, table.id)
        if outcome := rules.outcome(move.state):
            after = await turns.close(db, after, Status.FINISHED)
            await people.add_results(db, table.id, outcome)
            if not (watched and table.is_private):
                await venue.announce(db, after, NoticeKind.RESULT)
        elif not same_turn:
            after = await turns.open_turn(venue, db, after, watched=watched)
        await games.update(db, after, venue.snapshot(table, move.state))
        await venue.credit(db, after, move.state)
        return after

    async def undo(self, game_id: int, person: Person, version: int) -> None:
        """Restore the position before the last move, as a new version."""
        venue = self._venue
        async with venue.database.transaction() as db:
            table = await venue.table(db, game_id)
            require_turn(table, person.user_id, version)
            before = await history.take_undo_point(db, game_id, table.turn)
            if before is None:
                raise Refusal(Denied.UNDO_SEALED if table.sealed else Denied.NOTHING_TO_UNDO)
            await games.update(db, replace(table, version=version + 1, updated_at=venue.now()), before)
            await history.add_move(db, table, None, Mover.PERSON, venue.now())


def require_planner(table: Table, user_id: int) -> Seat:
    seat = require_seat(table, user_id)
    require_status(table, Status.RUNNING)
    if not table.has_company:
        raise Refusal(Denied.NOBODY_TO_WAIT_FOR)
    if seat == table.to_act:
        raise Refusal(Denied.TURN_HAS_COME)
    return seat


async def _note_presence(db: Connection, table: Table, seat: Seat, person: Person) -> Table:
    """Their misses are forgiven. Names reach the bot only with interactions, so theirs is renewed too."""
    present = replace(table.sitters[seat].seen(missed=0), person=person)
    if present != table.sitters[seat]:
        table = table.with_sitter(seat, present)
        await games.save_seats(db, table)
    return table
