"""`crazy-eights check --channel`: has Discord take the bot's largest screens, and a thread."""

from collections.abc import Awaitable
from typing import TypeVar

import discord

from bot.cli import connection
from bot.cli.findings import Findings
from bot.cli.samples import samples
from bot.delivery.calls import payloads
from bot.delivery.calls.errors import ErrorKind, Undelivered
from bot.screens.kit.components import Emoji, Screen
from bot.screens.kit.words import Words
from bot.screens.pictures.names import EMOJIS
from bot.settings import Settings

T = TypeVar("T")

_ID_ADVICE = "With Developer Mode on, choose Copy Channel ID in the menu of a server's channel."
_CURES = {
    ErrorKind.CHANNEL_GONE: _ID_ADVICE,
    ErrorKind.NO_PERMISSION: "Let the bot see this channel, with the permissions that the invite "
    "link asks for.",
    ErrorKind.AUTOMOD: "Exempt the bot from the server's AutoMod rules.",
    ErrorKind.TEMPORARY: "Try again in a few minutes.",
}


class _Refused(Exception):
    """Says what Discord would not do, in its own words, and the cure."""


async def check_channel(
    findings: Findings, client: discord.Client, settings: Settings, channel_id: int
) -> None:
    """Unlike the bot, it sends nothing more plainly after a refusal. Raises `Failure`."""
    async with connection.in_time(settings):
        try:
            channel = await _trying("show this channel", client.fetch_channel(channel_id))
        except _Refused as refusal:
            findings.wrong("Channel", str(refusal))
            return
        uploaded = await client.fetch_application_emojis()
    if not isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.Thread):
        findings.wrong("Channel", f"No table can be opened there. {_ID_ADVICE}")
        return
    emojis = {EMOJIS[it.name]: Emoji(it.name, it.id) for it in uploaded if it.name in EMOJIS}
    cards = "pictures" if len(emojis) == len(EMOJIS) else "words, since emojis are missing"
    findings.fine("Channel", f"Trying #{channel.name}, with cards as {cards}.")

    screens = await samples(Words("en", emojis), client.application_id or 1)
    if not screens["Result"].attachments:
        findings.wrong("Picture", "The result's picture could not be drawn. Install the bot again.")
    for name, screen in screens.items():
        await _report(findings, settings, name, _show(channel, screen))
    if isinstance(channel, discord.TextChannel):
        await _report(findings, settings, "Thread", _show_in_thread(channel, screens["Table"]))
    else:
        findings.pending("Thread", "Not tried, since only a text channel can have threads.")


async def _report(
    findings: Findings, settings: Settings, subject: str, trial: Awaitable[str]
) -> None:
    async with connection.in_time(settings):
        try:
            findings.fine(subject, await trial)
        except _Refused as refusal:
            findings.wrong(subject, str(refusal))


async def _show(channel: discord.abc.Messageable, screen: Screen) -> str:
    message = await _trying("post it", channel.send(**payloads.new(screen)))
    try:
        await _trying("edit it", message.edit(**payloads.edit(screen)))
    finally:
        await _trying("delete it", message.delete())
    return f"Posted{' with its picture' if screen.attachments else ''}, edited and deleted."


async def _show_in_thread(channel: discord.TextChannel, screen: Screen) -> str:
    opening = channel.create_thread(
        name="Crazy Eights check", type=discord.ChannelType.public_thread
    )
    thread = await _trying("open one", opening)
    try:
        await _show(thread, screen)
    finally:
        # Deleting it would need Manage Threads, which the bot does not ask for.
        await _trying("close it", thread.edit(archived=True))
    return "Opened, played in and closed. You can delete it."


async def _trying(what: str, call: Awaitable[T]) -> T:
    try:
        return await call
    except discord.HTTPException as error:
        cure = _CURES.get(Undelivered.of(error).kind, "Please report this line.")
        said = " ".join(error.text.split())[:300]
        raise _Refused(
            f"Discord would not {what}: {said} (status {error.status}, code {error.code}). {cure}"
        ) from None
