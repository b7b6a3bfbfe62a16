"""A small Discord on 127.0.0.1, with REST and a gateway, for a real bot process to connect to."""

import asyncio
import json
import socket
import struct
import time
from dataclasses import dataclass

from aiohttp import web

from tests.loopback import shapes
from tests.loopback.channels import (
    DM,
    GROUP_DM,
    SUBMISSION,
    TAP,
    TYPING,
    Channel,
    Interaction,
    Refusal,
    snowflake,
)
from tests.loopback.conditions import Conditions, TooFast
from tests.loopback.gateway import Gateway
from tests.loopback.rest import Rest

TOKEN = "loopback.token.for-tests-only"
_API = "/api/v10"


@dataclass(frozen=True, slots=True)
class Call:
    at: float
    name: str  # Of the method of `Rest` that serves it.
    channel_id: int | None
    status: int | str  # Or "reset".
    injected: bool
    size: int  # Of the request's body.


@dataclass(frozen=True, slots=True)
class Request:
    """A REST call as it was sent, whether or not anything serves it."""

    method: str
    path: str  # After the API's version.
    query: dict
    content_type: str
    body: object


class LoopbackDiscord:
    """`async with LoopbackDiscord() as discord`, then start a bot with `discord.environment`.

    Keywords are those of `Conditions`. `commands` and `emojis` hold what the bot has uploaded,
    and `calls` every REST call. Set `requests` to a list, and it collects each `Request`.
    """

    def __init__(self, **conditions):
        self.conditions = Conditions(**conditions)
        self.guilds = {}  # Their channels, by id.
        self.channels = {}
        self.interactions = {}  # By token.
        self.install_settings = {}  # Fields of the application, as set in the Developer Portal.
        self.dms = {}  # The channels that the bot has opened, by the id of their person.
        self.roles_given = set()  # The ids of a server, a person and a role.
        self.commands = []
        self.emojis = []
        self.calls = []
        self.requests = None
        self.gateway = Gateway(TOKEN, self.guilds)

    async def __aenter__(self):
        app = web.Application(client_max_size=10 << 20)
        app.router.add_get("/", self.gateway.serve)
        for method, path, serve in Rest(self).routes():
            app.router.add_route(method, _API + path, self._endpoint(serve))
        app.router.add_route("*", _API + "/{rest:.*}", self._endpoint(_not_served))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}{_API}"
        self.gateway.url = f"ws://127.0.0.1:{port}/"
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        await self._runner.cleanup()

    @property
    def environment(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": self.api_url,
            "DISCORD_GATEWAY_URL": self.gateway.url,
        }

    def add_guild(self):
        """Add a server, before the bot connects. Servers fall to the shards in turn."""
        guild_id = ((1 << 37) + len(self.guilds)) << 22
        self.guilds[guild_id] = []
        return guild_id

    def add_channel(self, guild_id=None):
        """Add a channel to a server, or to a new one."""
        channel = Channel(guild_id or self.add_guild())
        self.guilds[channel.guild_id].append(channel)
        self.channels[channel.id] = channel
        return channel

    def add_without_bot(self, installer, kind=GROUP_DM):
        """Add a DM, a group DM or, for `TEXT`, a channel of a server that the bot is not in."""
        guild_id = None if kind in (DM, GROUP_DM) else snowflake()
        channel = Channel(guild_id, type=kind, has_bot=False, installer=installer)
        self.channels[channel.id] = channel
        return channel

    def add_dm_with_bot(self):
        channel = Channel(None, type=DM)
        self.channels[channel.id] = channel
        return channel

    def age_tokens(self, seconds):
        for interaction in self.interactions.values():
            interaction.sent_at -= seconds

    def add_emoji(self, name):
        self.emojis.append({"id": str(snowflake()), "name": name})
        return self.emojis[-1]

    def slash(self, user, channel, command, **options):
        assert channel.installer in (None, user), "only the installer has the commands"
        return self._send(Interaction(user, channel, shapes.command(channel, command, options)))

    def use_menu(self, user, channel, name, person):
        """Choose an entry under Apps, on a person's menu."""
        return self._send(Interaction(user, channel, shapes.user_command(channel, name, person)))

    def type_in(self, user, channel, command, option, typed):
        """Ask for an option's autocomplete."""
        data = shapes.command(channel, command, {option: typed}, focused=option)
        return self._send(Interaction(user, channel, data, type=TYPING))

    def tap(self, user, message, custom_id, picked=None):
        """Tap a button, or pick a value in a select."""
        assert message.viewer in (None, user), "nobody can tap another's ephemeral message"
        data = {"custom_id": custom_id, "component_type": 2}
        if picked is not None:
            kind = message.selects.get(custom_id, {}).get("type", 3)
            data |= {"component_type": kind, "values": [picked]}
        return self._send(Interaction(user, message.channel, data, message, TAP))

    def submit(self, tap, **entries):
        """Fill in the form that a tap opened: text for an input, and a list for a select."""
        fields = []
        for field in tap.form["components"]:
            kind, name = field["component"]["type"], field["component"]["custom_id"]
            entry = {"value": entries[name]} if kind == 4 else {"values": entries.get(name, [])}
            fields.append({"type": 18, "component": {"type": kind, "custom_id": name, **entry}})
        data = {"custom_id": tap.form["custom_id"], "components": fields}
        return self._send(Interaction(tap.user, tap.channel, data, tap.tapped, SUBMISSION))

    def _send(self, interaction):
        self.interactions[interaction.token] = interaction
        event = shapes.interaction(interaction)
        self.gateway.dispatch(interaction.channel.guild_id, "INTERACTION_CREATE", event)
        return interaction

    def _endpoint(self, serve):
        async def handle(request):
            conditions = self.conditions
            try:
                body = await _body(request)
            except ConnectionError:
                return web.Response(status=400)  # The bot died as it sent this.
            if self.requests is not None:
                path, query = request.path.removeprefix(_API), dict(request.query)
                self.requests.append(
                    Request(request.method, path, query, request.content_type, body)
                )
            if delay := conditions.one_way():
                await asyncio.sleep(delay)
            fault, after = conditions.fault()
            channel_id = int(request.match_info.get("channel", 0)) or None
            route = serve.__name__, channel_id or request.match_info.get("token")
            if route in conditions.stalled:
                conditions.stalled.remove(route)
                await asyncio.Event().wait()
            if not fault or after:
                status, answer, headers = self._outcome(serve, request, body, route)
            if fault == 429:
                slow_down = TooFast(conditions.chance.uniform(0.05, 0.5), "shared")
                status, answer, headers = 429, slow_down.body, slow_down.headers
            elif fault:
                status, answer, headers = fault, {"code": 0, "message": "Server error"}, {}
            size = request.content_length or 0
            call = Call(time.monotonic(), serve.__name__, channel_id, status, bool(fault), size)
            self.calls.append(call)
            if delay := conditions.one_way():
                await asyncio.sleep(delay)
            return _reset(request) if fault == "reset" else _response(status, answer, headers)

        return handle

    def _outcome(self, serve, request, body, route):
        headers = {}
        try:
            if limit := self.conditions.limited.get(route):
                raise limit
            if "token" not in request.match_info:
                if request.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise Refusal(401, 0, "401: Unauthorized")
                headers = self.conditions.count(route[1])
            elif "app" in request.match_info:
                headers = self.conditions.count_by_token(request.match_info["token"])
            if route in self.conditions.quotas:
                headers = self.conditions.count_quota(route)
            answer = serve(body, **request.match_info)
        except Refusal as refusal:
            return refusal.status, refusal.body, headers
        except TooFast as refusal:
            return 429, refusal.body, refusal.headers
        if serve.__name__ == "answer" and "with_response" not in request.query:
            answer = None
        return 204 if answer is None else 200, answer, headers


def _not_served(body, rest):
    raise Refusal(404, 0, "404: Not Found")


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return json.loads(await request.read() or "null")


def _response(status, answer, headers):
    # discord.py takes a 429 without `Via` for a ban, and reads JSON only under this exact type.
    headers = {**headers, "Via": "1.1 loopback"}
    if answer is None:
        return web.Response(status=status, headers=headers)
    headers["Content-Type"] = "application/json"
    return web.Response(status=status, headers=headers, body=json.dumps(answer).encode())


def _reset(request):
    if (transport := request.transport) and not transport.is_closing():
        no_linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, no_linger
        )
        transport.abort()
    return web.Response()
