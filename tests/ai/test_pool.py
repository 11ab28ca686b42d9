import subprocess
import sys

BOT = """
import asyncio, os, time
from thunderstone.ai.pool import Pool

class Brain:
    def searches(self, level):
        return True

    def choose(self, *question):
        print("thinking", flush=True)
        time.sleep(120)

if __name__ == "__main__":
    asyncio.run(Pool().choose(Brain(), None, "expert", b""))
"""


def test_a_worker_does_not_outlive_a_bot_that_is_killed(tmp_path):
    (tmp_path / "doomed.py").write_text(BOT)
    with subprocess.Popen(
        [sys.executable, tmp_path / "doomed.py"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as bot:
        assert bot.stdout.readline() == b"thinking\n"
        bot.kill()
        # The worker shares the pipe, so this returns only once it has gone too.
        assert bot.communicate(timeout=60)[0] == b""
