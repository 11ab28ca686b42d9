"""A short soak. `scripts/soak.py` is the long one."""

from tests.loopback.soak import soak


async def test_kills_lose_no_move_double_none_and_lose_no_notice(tmp_path):
    audit, _ = await soak(tmp_path, kills=4, tables=6, seed="ci")
    assert audit.problems == []
    assert audit.moves > 0
    assert audit.notices >= 5
