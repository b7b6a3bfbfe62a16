"""The bot's quicker way through tokens must do what discord.py's own does."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import AsyncWebhookAdapter

from bot.delivery.calls import payloads
from bot.delivery.calls.errors import ErrorKind, Undelivered, call, raising_long_rate_limits
from bot.delivery.calls.webhooks import Webhooks
from bot.screens.kit.components import button, notice, plain_text, row

HAND = {"content": 'Łucja 🃏 "8♠"\n'}
PATH = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"

both = pytest.mark.parametrize("adapter", [AsyncWebhookAdapter, Webhooks])


def answer(status, body=None, **headers):
    """As Discord does, with no character set in its type."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers["Content-Type"] = "application/json"
    return web.Response(status=status, body=web.json_response(body).body, headers=headers)


@pytest.fixture
def waits(monkeypatch):
    """The seconds that were slept, which pass at once."""
    seconds, sleep = [], asyncio.sleep

    async def note(delay):
        seconds.extend([delay] * bool(delay))
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", note)
    return seconds


@asynccontextmanager
async def discord_that_gives(monkeypatch, adapter, *answers):
    """Yield a function that edits a message, and the requests that have arrived."""
    arrived = []

    async def serve(request):
        arrived.append((request.raw_path, request.content_type, await request.json()))
        return answers[len(arrived) - 1]

    traces = [raising_long_rate_limits()]
    async with RawTestServer(serve) as server, aiohttp.ClientSession(trace_configs=traces) as http:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{server.port}")
        route = Route("PATCH", PATH, webhook_id=1, webhook_token="a b?")
        sender = adapter()

        def edit(body=HAND):
            return call(sender.request(route, http, payload=body, params={"wait": 1}))

        yield edit, arrived


@both
async def test_a_call_carries_its_body_and_returns_discords(monkeypatch, adapter):
    async with discord_that_gives(monkeypatch, adapter, answer(200, HAND)) as (edit, arrived):
        assert await edit() == HAND
    assert arrived == [("/webhooks/1/a%20b%3F/messages/@original?wait=1", "application/json", HAND)]


@both
@pytest.mark.parametrize(
    ("status", "body", "headers", "kind"),
    [
        (404, {"code": 10008}, {}, ErrorKind.MESSAGE_GONE),
        (401, {"code": 50027}, {}, ErrorKind.DEAD_TOKEN),
        (403, {"code": 50013}, {}, ErrorKind.NO_PERMISSION),
        (429, {"retry_after": 60}, {"Via": "x"}, ErrorKind.RATE_LIMITED),
        (429, {"retry_after": 1, "code": 30046}, {"Via": "x"}, ErrorKind.MESSAGE_TOO_OLD),
        (429, {"retry_after": 1}, {}, ErrorKind.TEMPORARY),
    ],
)
async def test_a_refusal_is_raised_and_not_sent_again(
    monkeypatch, adapter, status, body, headers, kind
):
    refusal = answer(status, body, **headers)
    async with discord_that_gives(monkeypatch, adapter, refusal) as (edit, arrived):
        with pytest.raises(Undelivered) as raised:
            await edit()
    assert (raised.value.kind, len(arrived)) == (kind, 1)
    assert isinstance(raised.value.__context__, discord.NotFound) == (status == 404)


@both
@pytest.mark.parametrize(
    ("status", "body", "seconds"), [(503, {}, 1), (429, {"retry_after": 2.5}, 2.5)]
)
async def test_a_fault_or_a_short_limit_is_waited_out(
    monkeypatch, adapter, waits, status, body, seconds
):
    answers = answer(status, body, Via="x"), answer(200, HAND)
    async with discord_that_gives(monkeypatch, adapter, *answers) as (edit, arrived):
        assert await edit() == HAND
        assert (waits, arrived[1:]) == ([seconds], arrived[:1])


@pytest.mark.parametrize(("adapter", "tries"), [(AsyncWebhookAdapter, 1), (Webhooks, 2)])
async def test_a_redirect_is_followed(monkeypatch, adapter, tries):
    answers = [answer(307, Location="/moved") for _ in range(tries)] + [answer(200, HAND)]
    async with discord_that_gives(monkeypatch, adapter, *answers) as (edit, arrived):
        assert await edit() == HAND
    assert arrived[-1] == ("/moved", "application/json", HAND)


@both
async def test_a_newer_edit_does_not_overtake_a_second_try(monkeypatch, adapter, waits):
    answers = answer(502), answer(200), answer(200)
    async with discord_that_gives(monkeypatch, adapter, *answers) as (edit, arrived):
        await asyncio.gather(edit("old"), edit("new"))
    assert [body for *_, body in arrived] == ["old", "old", "new"]


@both
@pytest.mark.parametrize(("status", "outcome"), [(200, dict), (400, Undelivered)])
async def test_a_token_that_has_used_its_calls_rests_until_it_has_more(
    monkeypatch, adapter, waits, status, outcome
):
    last = answer(status, {}, X_RateLimit_Remaining="0", X_RateLimit_Reset_After="1.5")
    async with discord_that_gives(monkeypatch, adapter, last) as (edit, _):
        (result,) = await asyncio.gather(edit(), return_exceptions=True)
        assert (type(result), waits) == (outcome, [1.5])


@pytest.mark.parametrize("screen", [notice("Hello"), plain_text("Hi", row(button("Go", "go")))])
async def test_an_edits_body_is_the_one_that_discord_py_would_build(screen):
    theirs = handle_message_parameters(**payloads.edit(screen)).payload
    assert payloads.edit_body(screen) | {"tts": False} == theirs
