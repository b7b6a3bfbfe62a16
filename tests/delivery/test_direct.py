"""Whatever comes back on a connection, a call ends, and leaves nothing for the next one."""

import asyncio
import gzip
import json
import re
import ssl
from contextlib import asynccontextmanager, suppress

import aiohttp
import pytest

from bot.delivery.calls import direct
from bot.delivery.calls.direct import Direct

HEAD = b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\n"
WHOLE = HEAD + b'Content-Length: 10\r\n\r\n{"id":"7"}'
HALF = WHOLE[:-4]
PAUSE = b"<pause>"
GOES_BAD = HEAD + b"Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n" + PAUSE + b"zz\r\n"
ZIPPED = gzip.compress(b'{"id":"7"}')
CHUNKED = b"Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n"


@asynccontextmanager
async def server_that_writes(*answers, hangs_up=False, tls=None, **trust):
    """Yield a function that makes a call, and each request's connection, head and body."""
    arrived = []

    async def serve(reader, writer):
        with suppress(asyncio.IncompleteReadError, OSError):
            while not (arrived and hangs_up and arrived[0][0] is writer):
                head = await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(int(re.search(rb"Length: (\d+)", head)[1]))
                arrived.append((writer, head, body))
                first, _, rest = answers[len(arrived) - 1].partition(PAUSE)
                writer.write(first)
                if rest:
                    await asyncio.sleep(0.1)
                    writer.write(rest)
        writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls)
    base = f"http{'s' * bool(tls)}://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v10"
    async with server, aiohttp.TCPConnector(**trust) as pool:
        sender = Direct(base)

        async def send():
            return (await sender.send(pool, "PATCH", "/a%20b?wait=1", {"name": "Łucja"})).read()

        yield send, arrived


@pytest.mark.parametrize(
    "answer",
    [
        WHOLE,
        WHOLE.replace(b"json", b"json; charset=utf-8"),
        HEAD + CHUNKED % (len(ZIPPED), ZIPPED),
        b"HTTP/1.1 103 Early Hints\r\n\r\n" + WHOLE,
    ],
)
async def test_calls_are_answered_one_after_another_on_one_connection(answer):
    async with server_that_writes(answer, answer) as (send, arrived):
        assert [await send(), await send()] == [{"id": "7"}] * 2
    assert arrived[0] == arrived[1]
    _, head, body = arrived[0]
    assert head.startswith(b"PATCH /api/v10/a%20b?wait=1 HTTP/1.1\r\nHost: 127.0.0.1:")
    assert json.loads(body) == {"name": "Łucja"}


@pytest.mark.parametrize("answer", [b"", HEAD, HALF, b"Hello\r\n\r\n"])
async def test_a_broken_answer_is_a_lost_connection(answer):
    async with server_that_writes(answer, WHOLE, hangs_up=True) as (send, _):
        with pytest.raises(aiohttp.ClientError):
            await send()
        assert await send() == {"id": "7"}


@pytest.mark.parametrize("answer", [b"", HEAD, HALF, GOES_BAD])
async def test_an_answer_that_never_ends_is_given_up(monkeypatch, answer):
    async with server_that_writes(answer, WHOLE) as (send, _):
        monkeypatch.setattr(direct, "GIVE_UP_AFTER", 0.3)
        with pytest.raises(TimeoutError):
            await send()
        monkeypatch.undo()
        assert await send() == {"id": "7"}


async def test_the_answer_to_a_cancelled_call_does_not_reach_the_next():
    async with server_that_writes(b"", WHOLE) as (send, arrived):
        first = asyncio.create_task(send())
        while not arrived:  # noqa: ASYNC110
            await asyncio.sleep(0)
        first.cancel()
        await asyncio.wait([first])
        assert await send() == {"id": "7"}
    assert arrived[0][0] is not arrived[1][0]


async def test_a_certificate_is_checked(certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, certificate.with_name("key.pem"))
    trusted = ssl.create_default_context(cafile=certificate)
    async with server_that_writes(WHOLE, tls=tls, ssl=trusted) as (send, _):
        assert await send() == {"id": "7"}
    async with server_that_writes(WHOLE, tls=tls) as (send, arrived):
        with pytest.raises(aiohttp.ClientConnectorCertificateError):
            await send()
    assert not arrived
