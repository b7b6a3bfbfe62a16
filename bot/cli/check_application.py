"""The part of `crazy-eights check` that reads what the host set in the Developer Portal."""

import discord
from yarl import URL

from bot.cli.environment import PORTAL
from bot.cli.findings import Findings
from cogs.kit.access import INVITE_PERMISSIONS, PERMISSIONS


def check_application(findings: Findings, application: discord.AppInfo) -> None:
    if application.interactions_endpoint_url:
        findings.wrong(
            "Application",
            f"Discord sends taps to another address. At {PORTAL}, under General Information, "
            "clear Interactions Endpoint URL.",
        )
    if application.bot_require_code_grant:
        findings.wrong(
            "Application",
            f"The invite link will not work. At {PORTAL}, under Bot, "
            "turn off Requires OAuth2 Code Grant.",
        )
    if application.user_integration_config and not application.guild_integration_config:
        findings.wrong(
            "Install",
            f"No server can add the bot. At {PORTAL}, under Installation, tick Guild Install.",
        )
    else:
        _check_install_link(findings, application)
    if application.user_integration_config:
        link = f"https://discord.com/oauth2/authorize?client_id={application.id}&integration_type=1&scope=applications.commands"
        findings.fine("User app", f"People can add it to their account, to play in DMs: {link}")
    else:
        findings.fine(
            "User app",
            f"Off. To allow play in DMs between friends, tick User Install at {PORTAL}, under "
            "Installation, and restart the bot.",
        )


def _check_install_link(findings: Findings, application: discord.AppInfo) -> None:
    """Check the link behind the Add App button in the bot's profile, if there is one."""
    config = application.guild_integration_config
    defaults = (config and config.oauth2_install_params) or application.install_params
    if custom := application.custom_install_url:
        query = URL(custom).query
        if "scope" not in query:
            findings.fine("Install", f"Add App opens {custom}, which cannot be checked.")
            return
        bits = query.get("permissions", "")
        asked = discord.Permissions(int(bits) if bits.isdecimal() else 0)
        scopes, cure = query["scope"].split(), "make the link below the Custom URL"
    elif defaults:
        asked, scopes = defaults.permissions, defaults.scopes
        cure = f"give Guild Install the scope bot and the permissions {_named(INVITE_PERMISSIONS)}"
    else:
        return

    if "bot" not in scopes:
        fault = "adds the commands without the bot, so there are no threads or tournaments"
    elif not asked.administrator and (missing := PERMISSIONS & ~asked):
        fault = f"does not ask for {_named(missing)}"
    else:
        findings.fine("Install", "Add App adds the bot with the permissions that it needs.")
        return
    findings.wrong("Install", f"Add App {fault}. At {PORTAL}, under Installation, {cure}.")


def _named(permissions: discord.Permissions) -> str:
    names = (name.replace("read_messages", "view_channels") for name, on in permissions if on)
    return ", ".join(name.replace("_", " ").title() for name in names)
