"""A global 429, over real HTTP, since simcord stands in for the code that sleeps on it."""

import discord
import pytest

from bot.delivery.calls.errors import ErrorKind, Undelivered, call
from bot.delivery.calls.limits import raising_long_waits
from bot.delivery.calls.throttle import Throttle
from tests.loopback.conditions import TooFast
from tests.loopback.process import until
from tests.loopback.server import TOKEN, LoopbackDiscord


@pytest.fixture
async def server():
    async with LoopbackDiscord() as server:
        yield server


@pytest.fixture
async def channels(server, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", server.api_url)
    intents = discord.Intents.none()
    async with discord.Client(intents=intents, http_trace=raising_long_waits()) as client:
        await client.login(TOKEN)
        yield [client.get_partial_messageable(server.add_channel().id) for _ in range(2)]


async def test_giving_up_during_a_short_limit_does_not_stop_all_later_calls(server, channels):
    first, second = channels
    server.conditions.limited["post", first.id] = TooFast(1, "global")
    with pytest.raises(Undelivered):
        await call(first.send("Hello"), patience=0.5)
    await until(lambda: server.calls[-1].status == 429, 5)
    server.conditions.limited.clear()
    assert (await call(second.send("Hello"))).content == "Hello"


async def test_no_channel_is_called_during_a_long_limit(server, channels):
    throttle = Throttle(45)
    server.conditions.limited["post", channels[0].id] = TooFast(600, "global")
    for channel in channels:
        with pytest.raises(Undelivered) as raised:
            async with throttle.calling("POST", channel.id):
                await call(channel.send("Hello"))
        assert raised.value.kind is ErrorKind.RATE_LIMITED
    assert [it.status for it in server.calls if it.channel_id] == [429]
