import pytest

from tests.e2e.over_days.days import text_channel


@pytest.fixture
async def world(world):
    world.channel = text_channel(world, "text-only")
    await world.env.settle()
    return world
