"""`/eights-settings`."""

from dataclasses import replace

import discord

from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.screens.settings.server_settings import InSettings
from bot.tables.state.setup import Setup
from bot.tables.state.snapshots import write_rules
from storage import servers
from tests.storage.scenes import save_rule_set

OURS = replace(PRESETS[Preset.PARTY], jokers=True)


def chosen(seen):
    return [it["label"] for menu in seen.parts(3) for it in menu["options"] if it["default"]]


async def stored(club, query):
    return await club.bot.services.database.read(query, club.guild.id)


async def save_ours(club):
    database = club.bot.services.database
    await database.write(save_rule_set, club.guild.id, "Ours: v2", write_rules(OURS))


async def test_new_tables_start_with_the_servers_defaults(club):
    await save_ours(club)
    ann = club.member("Ann", manage_guild=True)
    assert (await ann.slash("eights-settings")).private
    await ann.pick("Default rules", "Ours: v2")
    await ann.pick("Turn time", "5 minutes a turn")
    await ann.pick("Announcements", "Announce every turn")
    shown = await ann.pick("Language", "English")
    assert chosen(shown) == [
        "Ours: v2",
        "5 minutes a turn",
        "Announce every turn",
        "Computers make remarks",
        "English",
    ]
    await club.lobby(club.member("Ben"))
    assert (club.state.setup, club.state.language) == (
        Setup(OURS, 300, commentary=True, rule_set="Ours: v2"),
        "en",
    )
    await ann.pick("Language", "The server's language")
    assert (await stored(club, servers.settings)).language is None


async def test_a_set_is_deleted_only_once_confirmed_and_does_not_stay_the_default(club):
    await save_ours(club)
    ann = club.member("Ann", manage_guild=True)
    await ann.slash("eights-settings")
    await ann.pick("Default rules", "Ours: v2")
    await ann.pick("Delete a rule set", "Ours: v2")
    assert "1 of 10" in (await ann.tap("Keep")).text
    assert "start with Classic" in (await ann.pick("Delete a rule set", "Ours: v2")).text
    assert chosen(await ann.tap("Delete"))[0] == "Classic rules"
    await club.lobby(ann)
    assert club.state.setup == Setup(PRESETS[Preset.CLASSIC])
    assert await stored(club, servers.rule_sets) == []


async def test_the_command_and_every_tap_need_manage_server(club):
    command = club.bot.tree.get_command("eights-settings")
    assert command.default_permissions == discord.Permissions(manage_guild=True)
    await save_ours(club)
    ben = club.member("Ben", manage_messages=True)
    (listed,) = (it for it in await club.bot.tree.fetch_commands() if it.name == command.name)
    club.guild.set_command_permissions(listed.id, {ben.actor: True})
    assert "need **Manage Server**" in (await ben.slash("eights-settings")).text
    values = {
        InSettings.HOME: [],
        InSettings.ASK_ZONE: [],
        InSettings.ZONE: [],
        InSettings.RULES: ["party"],
        InSettings.TURN_TIME: ["30"],
        InSettings.COMMENTARY: ["1"],
        InSettings.REMARKS: ["1"],
        InSettings.LANGUAGE: ["en"],
        InSettings.CHANNELS: [],
        InSettings.TABLE_CHANNELS: [str(club.channel.id)],
        InSettings.SEASON_CHANNEL: [str(club.channel.id)],
        InSettings.ASK_DELETE: ["Ours: v2"],
        InSettings.DELETE: ["Ours: v2"],
    }
    for action in InSettings:
        answer = await ben.send_id(ben.last, action.id(), values=values[action])
        assert "need **Manage Server**" in answer.text
    assert await stored(club, servers.settings) == servers.ServerSettings()
    assert len(await stored(club, servers.rule_sets)) == 1


async def test_a_choice_that_is_on_no_list_changes_nothing(club):
    ann = club.member("Ann", manage_guild=True)
    panel = await ann.slash("eights-settings")
    for action, value in [
        (InSettings.LANGUAGE, "xx"),
        (InSettings.TURN_TIME, "1"),
        (InSettings.RULES, "saved:gone"),
    ]:
        assert (await ann.send_id(panel, action.id(), values=[value])).id != panel.id
    assert await stored(club, servers.settings) == servers.ServerSettings()
