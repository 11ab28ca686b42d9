from typer.testing import CliRunner

from bot.cli.app import app


def thunderstone(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return result.exit_code, result.output
