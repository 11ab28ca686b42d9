"""The stand-in's gateway: shards, sessions, and the replay of missed events on a resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from itertools import count

from aiohttp import WSMsgType, web

from tests.loopback.things import APPLICATION, BOT, guild_json, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
_EVENTS_KEPT = 500


class Session:
    def __init__(self, socket, transport):
        self.id = str(snowflake())
        self.socket, self.transport = socket, transport
        self.events = deque(maxlen=_EVENTS_KEPT)
        self._sequence = count(1)

    async def dispatch(self, name, data):
        number = next(self._sequence)
        event = json.dumps({"op": DISPATCH, "t": name, "s": number, "d": data})
        self.events.append((number, event))
        with suppress(ConnectionError):  # it waits for a resume
            await self.socket.send_str(event)


class Gateway:
    def __init__(self, url, channels):
        self.url = url
        self.shards = 1
        self.sessions = {}  # by shard
        self.identified = self.resumed = 0
        self._channels = channels
        self._changed = asyncio.Condition()

    def shard_of(self, guild_id):
        return ((guild_id or 0) >> 22) % self.shards

    async def session(self, shard=0):
        async with self._changed:
            return await self._changed.wait_for(lambda: self.sessions.get(shard))

    async def serve(self, request):
        socket = web.WebSocketResponse()
        with suppress(ConnectionError):
            await socket.prepare(request)
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(frame.json(), socket, request.transport)
        return socket

    async def _receive(self, message, socket, transport):
        if message["op"] == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif message["op"] == IDENTIFY:
            await self._identify(message["d"], Session(socket, transport))
        elif message["op"] == RESUME:
            await self._resume(message["d"], socket, transport)

    async def _identify(self, request, session):
        self.identified += 1
        shard, shards = request.get("shard", (0, 1))
        assert shards == self.shards
        guilds = {}
        for channel in self._channels.values():
            if channel.guild_id and self.shard_of(channel.guild_id) == shard:
                guilds.setdefault(channel.guild_id, []).append(channel)
        ready = {
            "v": 10,
            "user": BOT.json(),
            "application": APPLICATION,
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shards],
        }
        await session.dispatch("READY", ready)
        for guild_id, channels in guilds.items():
            await session.dispatch("GUILD_CREATE", guild_json(guild_id, channels))
        async with self._changed:
            self.sessions[shard] = session
            self._changed.notify_all()

    async def _resume(self, request, socket, transport):
        session = next((each for each in self.sessions.values() if each.id == request["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumed += 1
        seen = request["seq"]
        while missed := [each for each in session.events if each[0] > seen]:
            seen, event = missed[0]
            await socket.send_str(event)
        session.socket, session.transport = socket, transport
        await session.dispatch("RESUMED", {})
