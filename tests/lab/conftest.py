import json
import shutil

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from thunderstone import paths


@pytest.fixture
def thunderstone(tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("THUNDERSTONE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "160")
    return lambda line, *more: CliRunner().invoke(app, [*line.split(), *map(str, more)])


@pytest.fixture
def figures(thunderstone):
    def run(line, *more):
        result = thunderstone(line, *more, "--json", *([] if "--jobs" in line else ["--jobs", 1]))
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


@pytest.fixture
def cards(tmp_path):
    """A copy of the shipped cards, to edit."""
    return shutil.copytree(paths.DATA / "classic", tmp_path / "cards")
