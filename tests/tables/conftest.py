import pytest

from tests.tables.club import Club
from thunderstone.storage.database import Database


@pytest.fixture
async def club(tmp_path):
    database = await Database.open(tmp_path)
    yield Club(database)
    await database.close()
