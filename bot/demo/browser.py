"""The simulated Discord as a page on this computer."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import simcord

from bot.demo import internals
from bot.demo.phone import Phone
from bot.demo.world import World


@asynccontextmanager
async def serve(world: World, phones: Sequence[Phone]) -> AsyncIterator["simcord.Preview"]:
    viewers = [phone.actor for phone in phones]
    with internals.trusting_own_pictures():
        async with world.env.preview(phones[0].channel, viewers=viewers, layout="channel") as page:
            yield page
