"""A network on which Discord is reached only through a proxy, and only over TLS."""

import asyncio
import base64
import ssl
from contextlib import suppress
from functools import partial

import pytest
from yarl import URL

from bot.screens.pictures.names import EMOJIS
from tests.loopback.channels import User
from tests.loopback.process import BotProcess, until

ADA = User("Ada", 1001)


async def pour(reader, writer):
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
    writer.close()


@pytest.fixture
async def network(discord, certificate, closed_port):
    """The settings. Discord's addresses are a closed port, for which the proxy itself answers."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, certificate.with_name("key.pem"))

    async def tunnel(reader, writer):
        request = await reader.readuntil(b"\r\n\r\n")
        if base64.b64encode(b"ann:hunter2") not in request:
            writer.write(b"HTTP/1.1 407 Who are you\r\n\r\n")
        elif not request.startswith(b"CONNECT 127.0.0.1:%d " % closed_port):
            writer.write(b"HTTP/1.1 403 Not there\r\n\r\n")
        else:
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            with suppress(OSError):
                await writer.start_tls(tls)
                back, onward = await asyncio.open_connection("127.0.0.1", URL(discord.api_url).port)
                await asyncio.gather(pour(reader, onward), pour(back, writer))
        writer.close()

    proxy = await asyncio.start_server(tunnel, "127.0.0.1", 0)
    discord.gateway.url = f"wss://127.0.0.1:{closed_port}/"
    yield {
        "https_proxy": f"http://ann:hunter2@127.0.0.1:{proxy.sockets[0].getsockname()[1]}",
        "discord_api_url": f"https://127.0.0.1:{closed_port}/api/v10",
        "discord_gateway_url": discord.gateway.url,
    }
    proxy.close()


async def test_a_game_is_played_through_the_proxy(discord, network, certificate, tmp_path):
    channel = discord.add_channel()
    for name in EMOJIS:
        discord.add_emoji(name)

    def showing(label):
        return next((it for it in channel.seen_by(ADA) if it.button(label)), None)

    settings = network | {"ssl_cert_file": certificate, "computer_pause_seconds": 0}
    async with BotProcess(discord, tmp_path, **settings) as bot:
        await until(lambda: "Ready as" in bot.log and discord.commands)
        discord.gateway.drop()
        await until(lambda: discord.gateway.resumes)
        await discord.slash(ADA, channel, "eights play").wait(30)
        for label in ("Start", "Draw"):
            message = await until(partial(showing, label))
            await discord.tap(ADA, message, message.button(label)).wait(30)
        assert await bot.stop() == 0
    assert "hunter2" not in bot.log


async def test_each_fault_on_the_way_to_discord_is_named_with_its_cure(host, network, closed_port):
    proxy = URL(network["https_proxy"])
    for change, told in (
        ({}, "lacks the root certificate for it. Install the package ca-certificates"),
        ({"https_proxy": proxy.with_password("wrong")}, "407. Give its user and password"),
        ({"https_proxy": proxy.with_port(closed_port)}, "Cannot reach the proxy"),
        ({"discord_api_url": f"https://127.0.0.1:{proxy.port}"}, "403. Have it allow"),
        ({"https_proxy": proxy.with_scheme("socks5")}, "HTTPS_PROXY was not used"),
        ({"https_proxy": ""}, "If this network needs a proxy, set HTTPS_PROXY"),
    ):
        ran, checked = [await host(it, **network | change) for it in ("run", "check")]
        assert (ran.status, checked.status, ran.err.count("\n")) == (1, 1, 1), ran.err
        assert told in ran.err
        assert told in checked.out
        assert "hunter2" not in ran.err + checked.out
