import os

import pytest


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    """A developer's own token or data folder must never reach a test."""
    for name in list(os.environ):
        if name.startswith(("THUNDERSTONE_", "DISCORD_")):
            monkeypatch.delenv(name)
