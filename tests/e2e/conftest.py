import logging

import pytest

from bot.demo import internals
from bot.demo.world import simulated_discord
from bot.settings import Settings
from tests.e2e.discord_limits import check_request
from tests.e2e.staging import TICK


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))

    def take(self):
        """A test that expects errors takes them, or it fails."""
        lines, self.lines = self.lines, []
        return "\n".join(lines)


@pytest.fixture
def errors():
    handler = Errors()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)
    assert handler.take() == ""


@pytest.fixture
async def world(tmp_path, errors):
    """The real bot on a simulated Discord. Every test also checks limits, and that no tap hangs."""
    settings = Settings(data_dir=tmp_path / "data", tick_seconds=TICK, search_rollouts=2)
    async with simulated_discord(settings) as world:
        world.unanswerable = 0
        yield world
        assert len(internals.unanswered(world.env)) == world.unanswerable
        assert len(world.env.errors) <= world.unanswerable
        for request in world.env.http_requests:
            check_request(request)
