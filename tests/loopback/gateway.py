"""The loopback Discord's gateway: sessions by shard, which can be dropped and resumed."""

import asyncio
import json
import secrets
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.loopback import shapes

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8


class _Session:
    def __init__(self, shard, count):
        self.id = secrets.token_hex(16)
        self.shard, self.count = shard, count
        self.sequence = 0
        self.sent = deque(maxlen=2000)  # For replay on a resume.
        self.outbox = None  # None while nobody is connected.
        self.transport = None

    def serves(self, guild_id):
        """Shard 0 gets what happens outside servers."""
        return ((guild_id or 0) >> 22) % self.count == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.outbox:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, token, guilds):
        self.url = None
        self.identifies = 0
        self.resumes = 0
        self._token = token
        self._guilds = guilds
        self._sessions = {}  # By shard.

    def connected(self, guild_id=None):
        """Whether a bot is listening to this server, or to any."""
        listening = (it for it in self._sessions.values() if it.outbox)
        return any(guild_id is None or it.serves(guild_id) for it in listening)

    def dispatch(self, guild_id, event, data):
        for session in self._sessions.values():
            if session.serves(guild_id):
                session.dispatch(event, data)

    def drop(self, *, resumable=True):
        """Cut every connection without a word."""
        for session in self._sessions.values():
            if session.outbox:
                session.transport.abort()
                session.outbox = None
        if not resumable:
            self._sessions.clear()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        outbox, session = asyncio.Queue(), None
        outbox.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        pump = asyncio.create_task(_pump(outbox, socket))
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                said = json.loads(frame.data)
                if said["op"] == HEARTBEAT:
                    outbox.put_nowait(json.dumps({"op": ACK}))
                elif said["op"] == REQUEST_MEMBERS:
                    session.dispatch("GUILD_MEMBERS_CHUNK", shapes.members_chunk(said["d"]))
                elif said["op"] in (IDENTIFY, RESUME):
                    if said["d"]["token"] != self._token:
                        await socket.close(code=4004)
                        break
                    begin = self._identify if said["op"] == IDENTIFY else self._resume
                    if session := begin(said["d"], outbox):
                        session.transport = request.transport
        finally:
            pump.cancel()
            if session and session.outbox is outbox:
                session.outbox = None
        return socket

    def _identify(self, data, outbox):
        self.identifies += 1
        shard, count = data.get("shard", (0, 1))
        session = self._sessions[shard] = _Session(shard, count)
        session.outbox = outbox
        guilds = [guild_id for guild_id in self._guilds if session.serves(guild_id)]
        ready = {
            "v": 10,
            "user": shapes.user(shapes.BOT),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
            "application": {"id": str(shapes.APPLICATION_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild_id in guilds:
            session.dispatch("GUILD_CREATE", shapes.guild(guild_id, self._guilds[guild_id]))
        return session

    def _resume(self, data, outbox):
        session = next((it for it in self._sessions.values() if it.id == data["session_id"]), None)
        if session is None or session.sequence - (data["seq"] or 0) > len(session.sent):
            outbox.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
            return None
        self.resumes += 1
        session.outbox = outbox
        for sequence, frame in session.sent:
            if sequence > (data["seq"] or 0):
                outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
        return session


async def _pump(outbox, socket):
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await outbox.get())
