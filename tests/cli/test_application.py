"""What the host has set in the Developer Portal: the Add App link, and Activities."""

import re

import pytest

from cogs.kit.access import PERMISSIONS
from tests.loopback.process import BotProcess, until

COMMANDS, BOTH = ["applications.commands"], ["applications.commands", "bot"]
AUTHORIZE = "https://discord.com/oauth2/authorize?client_id=1"
ADMINISTRATOR, ATTACH_FILES, VIEW_CHANNEL = 1 << 3, 1 << 15, 1 << 10


def default_link(scopes, permissions=0, context="0"):
    params = {"scopes": scopes, "permissions": str(permissions)}
    return {"integration_types_config": {context: {"oauth2_install_params": params}}}


def custom_link(url):
    return default_link(COMMANDS) | {"custom_install_url": url}


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        (default_link(COMMANDS), "FAIL .*without the bot.*scope bot.*View Channels, Send Messages"),
        ({"install_params": {"scopes": COMMANDS, "permissions": "0"}}, "FAIL .*without the bot"),
        (
            default_link(BOTH, PERMISSIONS.value - ATTACH_FILES - VIEW_CHANNEL),
            r"FAIL .*does not ask for View Channels, Attach Files\. ",
        ),
        (default_link(COMMANDS, context="1"), "FAIL .*tick Guild Install"),
        (default_link(BOTH, PERMISSIONS.value), "ok .*adds the bot"),
        (default_link(BOTH, ADMINISTRATOR), "ok .*adds the bot"),
        (custom_link(f"{AUTHORIZE}&scope=applications.commands"), "FAIL .*without.*Custom URL"),
        (custom_link(f"{AUTHORIZE}&scope=bot"), "FAIL .*does not ask for.*Custom URL"),
        (
            custom_link(f"{AUTHORIZE}&scope=applications.commands+bot&permissions={ADMINISTRATOR}"),
            "ok .*adds the bot",
        ),
        (custom_link("https://eights.example/add"), "ok .*opens https://eights.example/add"),
    ],
)
async def test_check_says_what_the_add_app_link_installs(discord, host, settings, told):
    discord.install_settings = settings
    ran = await host("check")
    (line,) = re.findall(r"^\w+ +Install .*", ran.out, re.MULTILINE)
    assert re.match(told, line)
    assert ran.status == told.startswith("FAIL")
    assert re.search(r"Invite .*scope=bot\+applications.commands", ran.out.splitlines()[-1])


@pytest.mark.parametrize(
    ("kinds", "told"),
    [("0", "User app +Off.*tick User Install"), ("01", "ok   User app .*integration_type=1")],
)
async def test_user_installs_are_checked_and_offered_only_once_turned_on(
    discord, host, closed_port, kinds, told
):
    discord.install_settings = {"integration_types_config": {kind: {} for kind in kinds}}
    await host("run", "--sync-commands", discord_gateway_url=f"ws://127.0.0.1:{closed_port}")
    (eights,) = (command for command in discord.commands if command["name"] == "eights")
    assert eights["integration_types"] == [*map(int, kinds)]
    assert re.search(told, (await host("check")).out)


async def test_the_commands_are_sent_and_the_entry_point_of_an_activity_is_kept(
    discord, host, closed_port, tmp_path
):
    launch = {"id": "7", "name": "launch", "description": "Play", "type": 4, "handler": 2}
    launch["name_localizations"] = {"de": "starten"}
    discord.commands += [launch, {"id": "8", "name": "outdated", "type": 1}]

    def held():
        return {command["name"]: command for command in discord.commands}

    async with BotProcess(discord, tmp_path):
        await until(lambda: "eights" in held())
    assert launch.items() <= held()["launch"].items()
    assert "outdated" not in held()
    assert "ok   Commands" in (await host("check")).out

    discord.commands[:] = [launch]
    await host("run", "--sync-commands", discord_gateway_url=f"ws://127.0.0.1:{closed_port}")
    assert {"eights", "launch"} <= held().keys()
