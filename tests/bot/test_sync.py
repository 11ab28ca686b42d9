from copy import deepcopy

import discord
import pytest

from bot.sync import same_commands, sync_commands

COMMANDS = "/applications/*/commands"
OPTION = {"type": 4, "name": "turn", "description": "Which", "min_value": 0}
# As discord.py sends a command, and as Discord gives it back.
SENT = {
    "type": 1,
    "name": "log",
    "description": "Look",
    "name_localizations": {},
    "description_localizations": {"zh-TW": "看"},
    "options": [OPTION | {"required": False}],
    "default_member_permissions": 32,
    "dm_permission": True,
    "nsfw": False,
    "contexts": [0, 1],
    "integration_types": None,
}
HELD = SENT | {
    "id": "1",
    "application_id": "2",
    "version": "3",
    "name_localizations": None,
    "options": [OPTION | {"name_localizations": None, "description_localizations": None}],
    "default_member_permissions": "32",
    "contexts": [1, 0],
    "integration_types": [0, 1],
}


def test_what_discord_adds_or_leaves_out_is_no_difference():
    assert same_commands([SENT], [HELD])
    assert not same_commands([SENT], [HELD, HELD | {"name": "old"}])


@pytest.mark.parametrize(
    "change",
    [
        {"description_localizations": None},
        {"default_member_permissions": None},
        {"contexts": [0]},
        {"nsfw": True},
        {"options": [OPTION | {"min_value": None}]},
        {"options": [OPTION | {"required": True}]},
        {"options": [OPTION | {"choices": [{"name": "First", "value": 0}]}]},
    ],
)
def test_any_other_change_is_a_difference(change):
    assert not same_commands([SENT], [HELD | change])


async def test_commands_are_sent_only_when_they_differ_and_old_ones_will_do(world):
    def sent():
        return sum(each.method == "PUT" for each in world.env.http_requests)

    await world.restart()
    assert sent() == 1
    held = world.env.backend.commands[None]
    current = deepcopy(held)
    held["thunderstone", 1]["options"].pop()
    world.env.inject_error("PUT", COMMANDS, status=503)
    await world.restart()
    assert (await world.member("Ann").command("new")).button("Join")
    await sync_commands(world.env.bot)
    assert (sent(), world.env.backend.commands[None]) == (3, current)

    world.env.backend.commands.clear()
    world.env.inject_error("PUT", COMMANDS, status=503)
    with pytest.raises(discord.HTTPException):
        await sync_commands(world.env.bot)
