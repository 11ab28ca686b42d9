import subprocess
import sys

from thunderstone import paths

SCRIPT = """
import logging, sqlite3, sys, warnings
from bot.logs import set_up_logging

token, interaction = sys.argv[1:]
set_up_logging("debug", token)
ours = logging.getLogger("cogs.any")
ours.debug("Game 7: %s", {"Authorization": f"Bot {token}", "token": interaction})
logging.getLogger("discord.http").warning("POST %s was limited", f"/interactions/12/{interaction}/callback")
logging.getLogger("aiosqlite").setLevel(logging.DEBUG)
logging.getLogger("aiosqlite").debug("executing with a hand")
warnings.warn(token)
try:
    raise OSError(f"url='/api/v10/webhooks/42/{interaction}/messages/@original'")
except OSError as error:
    ours.exception("Game 8 failed")
    raise RuntimeError(token) from error
"""


def test_no_secret_reaches_the_log_even_at_debug_level_or_in_a_crash():
    secrets = ["first.second.third", "aW50ZXJhY3Rpb246MTI_x-y"]
    command = [sys.executable, "-c", SCRIPT, *secrets]
    log = subprocess.run(command, capture_output=True, text=True, cwd=paths.ROOT).stderr
    for secret in [*secrets, "a hand"]:
        assert secret not in log
    for kept in ("Game 7", "/12/[hidden]/callback", "/42/[hidden]/messages", "RuntimeError: [hidden]"):
        assert kept in log
