"""Making and taking back a move. Each is one transaction, committed before anyone is shown it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import groupby

from thunderstone.engine.game import Refusal, Seat
from thunderstone.model.notices import NoticeKind
from thunderstone.model.people import Person
from thunderstone.model.results import FinishedGame
from thunderstone.model.table import Mover, Plan, Status
from thunderstone.storage.queries import history, plans, results
from thunderstone.tables import access, profiles
from thunderstone.tables.clock import turn_clock
from thunderstone.tables.daily import tries
from thunderstone.tables.refusals import Refused
from thunderstone.tables.results import counting
from thunderstone.tables.store import TableStore
from thunderstone.tables.table_edit import TableEdit, change, editing
from thunderstone.tables.views import TableView, read_view

DAMAGED_PLAN = "damaged"


class Moves:
    """What a person does returns what they see afterwards, so that showing it takes no further read."""

    def __init__(self, store: TableStore) -> None:
        self._store = store

    async def play(
        self,
        game_id: int,
        person: Person,
        version: int,
        action: object,
        lesson: Mapping[str, str] | None = None,
    ) -> TableView:
        """Play `action` on the position that `version` names, or raise `Refusal` and change nothing.

        `lesson` is the one that a guided game showed on that position, by its moment.
        """

        async def move(edit: TableEdit) -> Callable[[], TableView]:
            seat = access.require_turn(edit.table, person.user_id, version)
            tries.require_time_left(edit.table, edit.now)
            _note_presence(edit, seat, person)
            table = edit.table if edit.table.pace else replace(edit.table, waiting_since=edit.now)
            if table.is_private:  # it seldom has a next post, which is what clears a trouble elsewhere
                table = replace(table, trouble=None)
            if lesson and table.lessons is not None:
                table = replace(table, lessons={**table.lessons, **lesson})
            edit.table = table
            await _make(edit, action, Mover.PERSON, watched=True)
            return await read_view(self._store, edit.db, edit.table, person.user_id)

        build = await change(self._store, game_id, move)
        return build()

    async def undo(self, game_id: int, person: Person, version: int) -> TableView:
        """Restore the position before the last move, as a new version."""
        async with editing(self._store, game_id) as edit:
            table = edit.table
            access.require_turn(table, person.user_id, version)
            tries.require_time_left(table, edit.now)
            edit.snapshot = await history.take_undo_point(edit.db, game_id, table.turn)
            if edit.snapshot is None:
                raise Refusal(Refused.UNDO_SEALED if table.undo_blocked else Refused.NOTHING_TO_UNDO)
            self._store.state(table, edit.snapshot)  # a damaged one must not replace a sound position
            edit.table = replace(table, version=version + 1)
            await history.add_move(edit.db, table, None, Mover.PERSON, edit.now)
            await edit.save()
            build = await read_view(self._store, edit.db, edit.table, person.user_id)
        return build()

    async def plan(self, game_id: int, person: Person, turn: int, body: str | None) -> TableView:
        """Queue that turn, which must be their next; with None, drop the plan."""
        async with editing(self._store, game_id) as edit:
            seat = access.require_planner(edit.table, person.user_id)
            if turn != edit.table.next_turn_of(seat):
                raise Refusal(Refused.STALE)
            await turn_clock.welcome_back(edit, seat)
            _note_presence(edit, seat, person)
            db = edit.db
            await (
                plans.save(db, game_id, seat, Plan(turn, body)) if body else plans.remove(db, game_id, seat)
            )
            await edit.save()
            build = await read_view(self._store, db, edit.table, person.user_id)
        return build()

    async def stop_lessons(self, game_id: int, person: Person) -> None:
        async with editing(self._store, game_id) as edit:
            access.require_seat(edit.table, person.user_id)
            edit.table = replace(edit.table, lessons=None)

    async def play_for_computer(self, game_id: int, version: int, action: object, *, watched: bool) -> None:
        """Make a computer's or the caretaker's move, unless the table has changed while it thought."""

        async def move(edit: TableEdit) -> None:
            table = edit.table
            if table.plays_itself and table.version == version:
                await _make(edit, action, table.stand_in or Mover.COMPUTER, watched=watched)

        await change(self._store, game_id, move)

    async def follow_plan(self, game_id: int) -> None:
        """Play a planned turn, whole or not at all. A plan that does not fit leaves the turn to its owner."""
        store = self._store
        async with editing(store, game_id) as edit:
            table, db = edit.table, edit.db
            if table.stand_in is not Mover.PLAN or (seat := table.to_act) is None:
                return
            plan, brain = await plans.of(db, game_id, seat), store.loaded_games[table.game].brain
            assert brain is not None
            if plan is None or not brain.can_read_plan(plan.body):
                await plans.save(db, game_id, seat, Plan(table.turn, "", halted=DAMAGED_PLAN))
                await turn_clock.open_turn(edit)
                return
            rules, state = await store.rules(db, table), await store.stored_state(db, table)
            actions: list[object] = []
            try:
                while (rules.to_act(state), rules.turn(state)) == (seat, table.turn):
                    actions.append(brain.follow(rules.view(state, seat), plan.body, actions))
                    state = rules.apply(state, seat, actions[-1]).state
            except Refusal as halt:
                await plans.save(db, game_id, seat, replace(plan, halted=halt.why))
                await turn_clock.open_turn(edit)
                return
            for action in actions:
                await _make(edit, action, Mover.PLAN, watched=False)


async def _make(edit: TableEdit, action: object, mover: Mover, *, watched: bool) -> None:
    """Apply an action, log it, open the next turn or end the game, and save the table."""
    store, db, table, seat = edit.store, edit.db, edit.table, edit.table.to_act
    assert seat is not None
    game, rules = store.game(table), await store.rules(db, table)
    before = await store.stored_snapshot(db, table)
    move = rules.apply(store.state(table, before), seat, action)

    to_act, turn, version = rules.to_act(move.state), rules.turn(move.state), table.version + 1
    same_turn = (to_act, turn) == (seat, table.turn)
    undo_blocked = same_turn and (table.undo_blocked or move.revealed)
    edit.table = replace(table, version=version, turn=turn, to_act=to_act, undo_blocked=undo_blocked)
    edit.snapshot = store.snapshot(table, move.state)
    await history.add_move(db, table, game.dump_action(action), mover, edit.now)
    batches = [(when, list(events)) for when, events in groupby(move.events, key=lambda event: event.turn)]
    # Even when nothing happened, the log has to say that someone stood in.
    for when, events in batches or ([(table.turn, [])] if table.stand_in else []):
        await history.add_events(db, table.id, when, version, mover, game.dump_events(events))
    if same_turn and not move.revealed:
        await history.add_undo_point(db, table.id, version, before)
    else:
        await history.clear_undo_points(db, table.id)
    if outcome := rules.outcome(move.state):
        await edit.close(Status.FINISHED)
        await results.add(db, table.id, outcome)
        await counting.count(store, db, [FinishedGame(edit.table, outcome)])
        if table.in_thread:
            await edit.queue_post(NoticeKind.OVER)
        if not (watched and table.is_private):
            await edit.queue_post(NoticeKind.RESULT)
    elif not same_turn:
        await turn_clock.open_turn(edit, watched=watched)
    await edit.save()
    await profiles.update(store, db, edit.table, move.state)


def _note_presence(edit: TableEdit, seat: Seat, person: Person) -> None:
    """Forgive a player's misses. A private table has no server to take their name from, so it is renewed."""
    occupant = edit.table.occupants[seat].seen(missed=0)
    edit.table = edit.table.with_occupant(
        seat, replace(occupant, person=person) if edit.table.is_private else occupant
    )
