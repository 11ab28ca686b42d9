"""From a lobby to its first turn."""

from dataclasses import replace

from thunderstone.storage import games, people
from thunderstone.storage.database import Connection
from thunderstone.storage.records import Status, Table
from thunderstone.tables.exports import fingerprint
from thunderstone.tables.seating import following_the_sun
from thunderstone.tables.turns import open_turn
from thunderstone.tables.venue import Venue


async def deal(venue: Venue, db: Connection, table: Table) -> None:
    """Picks that are still open are dealt at random."""
    rules, career = await venue.rules(db, table), venue.game(table).career
    key = (await games.secrets(db, table.id)).key
    table = replace(table, sitters=following_the_sun(table.sitters, venue.now()))
    if career:
        table = replace(table, perks=career.perks(await people.profile(db, table.game, table.host_id)))
    state = rules.new(table.setup, key)
    table = replace(
        table,
        status=Status.RUNNING,
        to_act=rules.to_act(state),
        fingerprint=fingerprint(key, table.setup, table.catalogue),
    )
    table = await open_turn(venue, db, table, watched=table.is_private)
    await venue.save(db, table, venue.snapshot(table, state))
    await venue.credit(db, table, state)
