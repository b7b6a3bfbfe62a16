"""`crazy-eights check`: test each thing that the bot needs, and name the cure for what fails."""

import tempfile
from collections.abc import Iterable, Mapping

import discord
import typer

from bot.app import create_bot
from bot.cli import connection
from bot.cli.check_application import check_application
from bot.cli.check_backups import check_backups
from bot.cli.check_channel import check_channel
from bot.cli.environment import overridden, token_of
from bot.cli.failures import Failure
from bot.cli.findings import Findings
from bot.cli.logs import start_logging
from bot.delivery.calls.limits import LONGEST_REST, raising_long_waits
from bot.screens.pictures.names import EMOJIS
from bot.settings import Settings
from cogs.kit.sync import ENTRY_POINT, payload
from storage.errors import StorageError
from storage.upkeep.inspection import inspect

# Discord adds fields to the commands that it is sent, and drops those at their default.
_COMPARED = ("name", "description", "required", "autocomplete", "value")


async def check(settings: Settings, channel_id: int | None = None) -> int:
    """Stores nothing, and opens no gateway connection, so it is safe beside a running bot."""
    start_logging(settings.model_copy(update={"log_level": "ERROR"}))
    connection.prepare_library(settings)
    findings = Findings()
    hidden = "".join(f" {name} in the environment overrides .env." for name in overridden())
    findings.fine("Settings", f"All are valid.{hidden}")
    has_run = await _check_database(findings, settings)
    if has_run:
        await check_backups(findings, settings)
    async with discord.Client(
        intents=discord.Intents.none(),
        proxy=settings.proxy,
        http_trace=raising_long_waits(),
        max_ratelimit_timeout=LONGEST_REST,
    ) as client:
        subject = "Token"
        try:
            async with connection.in_time(settings):
                await client.login(token_of(settings))
                findings.fine(subject, f"Discord knows the bot as {client.user}.")
                if client.application:
                    check_application(findings, client.application)
                subject = "Commands"
                await _check_commands(findings, client, settings, has_run)
                subject = "Emojis"
                await _check_emojis(findings, client, has_run)
            if channel_id:
                subject = "Channel"
                await check_channel(findings, client, settings, channel_id)
        except Failure as failure:
            findings.wrong(subject, str(failure), failure.status)
        if client.application_id:
            typer.echo(f"Invite the bot to a server: {connection.invite_link(client)}")
    return findings.status


async def _check_database(findings: Findings, settings: Settings) -> bool:
    """Return whether the bot is known to have run on it."""
    try:
        report = await inspect(settings.database_url)
    except StorageError as error:
        findings.wrong("Database", str(error))
        return False
    if report.current:
        held = f"Tables open: {report.tables:,}. Matches stored: {report.matches:,}."
        findings.fine("Database", f"{report.location}. {held}")
    elif report.revision:
        findings.pending("Database", f"{report.location} will be upgraded at the next start.")
    else:
        findings.pending("Database", f"{report.location} will be set up at the first start.")
    return report.current


async def _check_commands(
    findings: Findings, client: discord.Client, settings: Settings, has_run: bool
) -> None:
    ours = _by_name(await _our_commands(settings))
    held = await client.http.get_global_commands(client.application_id or 0)
    theirs = _by_name(command for command in held if command.get("type") != ENTRY_POINT)
    differing = sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))
    if not differing:
        findings.fine("Commands", f"Discord has all {len(ours)}.")
    elif has_run:
        findings.wrong(
            "Commands",
            f"Discord's differ from this release's: /{', /'.join(differing)}. "
            "Start the bot once with `crazy-eights run --sync-commands`.",
        )
    else:
        findings.pending("Commands", "They will be sent to Discord at the next start.")


async def _our_commands(settings: Settings) -> list[dict[str, object]]:
    """Wire up a bot on a scratch database, since only its cogs and add-ons know their commands."""
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(settings.model_copy(update={"database_url": f"sqlite:///{folder}/db"}))
        async with bot:
            await bot.wire_up()
            return await payload(bot.tree)


def _by_name(commands: Iterable[Mapping[str, object]]) -> dict[str, object]:
    return {str(command["name"]): _outline(command) for command in commands}


def _outline(part: Mapping[str, object]) -> object:
    inner = part.get("options") or part.get("choices")
    parts = [_outline(each) for each in inner] if isinstance(inner, list) else []
    return [part.get(field) or None for field in _COMPARED], parts


async def _check_emojis(findings: Findings, client: discord.Client, has_run: bool) -> None:
    missing = EMOJIS.keys() - {emoji.name for emoji in await client.fetch_application_emojis()}
    if not missing:
        findings.fine("Emojis", f"Discord has all {len(EMOJIS)}.")
    elif has_run:
        findings.wrong(
            "Emojis",
            f"Missing: {len(missing)} of {len(EMOJIS)}, so some cards show as words. The bot "
            "uploads them as it starts: wait a few minutes, then restart it and read its log.",
        )
    else:
        findings.pending("Emojis", "They will be uploaded at the next start.")
