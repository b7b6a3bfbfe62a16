"""`/rules` and `/help`."""

import re
from io import BytesIO
from unittest.mock import AsyncMock

import discord
import pytest
from PIL import Image

from bot import app
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.screens.help import card_roles
from bot.screens.kit.words import Words
from cogs import tournaments
from cogs.kit import sync
from tests.scenes import file_of


async def every_page(reader, shown):
    """Return the words of a guide's first page, and of those that its buttons lead to."""
    pages = [shown.text]
    for topic in ("Cards", "Finishing", "More"):
        if topic in shown.labels:
            pages.append((await reader.tap(topic, shown)).text)
    await reader.tap("Playing", shown)
    return "\n".join(pages)


async def guide(reader, **options):
    return await every_page(reader, await reader.slash("help", **options))


async def learn(reader, game):
    return await every_page(reader, await reader.pick("Learn another game", game))


async def test_help_is_in_short_pages_that_keep_to_the_game_asked_for(club):
    ann = club.member("Ann")
    assert "Cards" not in (await ann.slash("help")).labels  # Its one wild is on the first page.
    first = await ann.slash("help", rules="crates")
    for topic in ("Cards", "Finishing", "More", "Playing"):
        page = await ann.tap(topic)
        assert page.id == first.id
        assert page.text.startswith("### How to play Crates")
        assert len(page.text) < 650
        assert len(page.stored.attachments) == (topic == "Playing")


async def test_rules_are_the_named_ones_else_the_tables_else_the_servers(club):
    ann = club.member("Ann", manage_guild=True)
    told = await ann.slash("rules")
    assert told.private
    assert "### Classic rules" in told.text
    await ann.slash("eights-settings")
    await ann.pick("Default rules", "Family rules")
    assert "### Family rules" in (await ann.slash("rules")).text
    await club.start(ann, club.member("Ben"), rules="party")
    told = (await ann.slash("rules")).text
    assert "### Party rules" in told
    assert "Each player gets 7 cards." in told
    assert "### Action rules" in (await ann.slash("rules", rules=" Action")).text
    assert "Choose from the list" in (await ann.slash("rules", rules="poker")).text


async def test_help_shows_described_pictures_and_starts_a_game(club):
    ann = club.member("Ann")
    shown = await ann.slash("help")
    assert shown.private
    following, naming = (gallery["items"][0]["description"] for gallery in shown.parts(12))
    assert "**Eights are wild:**" in shown.text
    assert "but not the 9 of spades" in following
    assert "changes the suit to diamonds" in naming
    assert len(shown.stored.attachments) == 2
    await ann.tap("Play a computer")
    assert ann.hand.cards


async def test_help_names_every_command_for_players_that_no_button_leads_to(club):
    named = {*re.findall(r"</([\w-]+)", await guide(club.member("Ann")))}
    commands = club.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
    unnamed = {it.name for it in commands} - named
    for_staff = "eights-home", "eights-settings", "eights-moderate"
    assert unnamed == {"help", "daily", "history", *for_staff}


async def test_help_tells_its_examples_to_a_words_only_reader(club):
    ann = club.member("Ann")
    await ann.slash("preferences")
    await ann.tap("Use words only")
    shown = await ann.slash("help")
    assert not shown.parts(12)
    assert "but not the 9 of spades" in shown.text
    assert "blue" not in shown.text


async def test_help_tells_its_examples_where_pictures_may_not_be_sent(club):
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=no_files)
    shown = await club.member("Ann").slash("help")
    assert not shown.parts(12)
    assert "changes the suit to diamonds" in shown.text


async def test_help_and_rules_have_a_picture_of_the_chosen_games_cards(club):
    ann = club.member("Ann")
    for command in ("help", "rules"):
        shown = await ann.slash(command, rules="mau mau")
        (picture,) = (gallery["items"][0] for gallery in shown.parts(12))
        assert picture["description"] == "Jacks are wild, eights skip, pick up 2 on sevens."
        assert "Mau-Mau" in shown.text.splitlines()[0]
        assert "Eights are wild" not in shown.text
        assert Image.open(BytesIO(file_of(club, shown)[1])).width == 800
    assert "Tap **Mau!**" in shown.text
    assert "Tap **Mau!**" in (await ann.tap("Finishing")).text


async def test_help_teaches_another_game_in_place_and_starts_that_one(club):
    ann = club.member("Ann")
    first = await ann.slash("help")
    shown = await ann.pick("Learn another game", "Switch")
    assert shown.id == first.id
    assert "You may play a run" in (await ann.tap("Cards")).text
    await ann.tap("Play a computer")
    (table,) = await club.bot.services.tables.in_community(club.guild.id)
    assert table.match.rules.preset is Preset.SWITCH


async def test_help_teaches_the_tables_house_rules(club):
    ann = club.member("Ann")
    await club.lobby(ann)
    await club.set_options(ann, {"wild": "J"})
    taught = await guide(ann)
    assert "**Jacks are wild:**" in taught
    assert len(ann.last.parts(12)) == 1
    await ann.tap("Play a computer")
    tables = await club.bot.services.tables.in_community(club.guild.id)
    assert [table.match.rules.wild for table in tables if table.match] == ["J"]


def test_the_picture_groups_single_cards_and_gives_each_role_its_caption():
    tiles = card_roles.tiles(Words(), PRESETS[Preset.SWITCH])
    assert [(it.caption, " ".join(it.cards)) for it in tiles] == [
        ("Wild", "AH AS AD AC"),
        ("Skip", "8H 8S 8D 8C"),
        ("Reverse", "KH KS KD KC"),
        ("Play again", "QH QS QD QC"),
        ("Pick up 2", "2H 2S 2D 2C"),
        ("Pick up 5", "JC JS"),
        ("Cancels", "JD JH"),
    ]


async def test_help_says_exactly_what_answers_a_pick_up_or_a_skip(club):
    ann = club.member("Ann")
    assert "with another of the same rank" in await guide(ann, rules="last-card")
    assert "Answer a skip" in await learn(ann, "Prší")
    switch = await learn(ann, "Switch")
    assert "with any other" in switch
    assert "cancel a pick-up against you" in switch


async def test_help_leads_to_the_other_ways_to_play(club):
    named = re.findall(r"</([a-z ]+):", await guide(club.member("Ann")))
    assert {"eights challenge", "eights games", "seasons", "tournament create"} <= {*named}
    assert {*named} <= {command.qualified_name for command in club.bot.tree.walk_commands()}


async def test_help_names_no_command_of_an_add_on_that_was_removed(club, monkeypatch):
    kept = [it for it in app.ADD_ONS if it is not tournaments.plug_in]
    monkeypatch.setattr(app, "ADD_ONS", kept)
    every = await sync.payload(club.bot.tree)  # The tests translate the commands only once.
    rest = [it for it in every if it["name"] != "tournament"]
    monkeypatch.setattr(sync, "payload", AsyncMock(return_value=rest))
    await club.restart()
    shown = await guide(club.member("Ann"))
    assert "/tournament" not in shown
    assert {"eights challenge", "eights games", "seasons"} <= {*re.findall(r"</([a-z ]+):", shown)}


async def test_every_command_in_help_can_be_tapped_also_after_a_restart(club):
    await club.restart()
    shown = await guide(club.member("Ann"))
    leaves = [it for it in club.bot.tree.walk_commands() if not hasattr(it, "commands")]
    ids = {it.name: it.id for it in await club.bot.tree.fetch_commands()}
    valid = {f"</{it.qualified_name}:{ids[it.qualified_name.split()[0]]}>" for it in leaves}
    mentions = {*re.findall(r"</.+?>", shown)}
    assert "`/" not in shown
    assert len(mentions) > 8
    assert mentions <= valid


async def test_help_and_the_lobby_say_how_a_match_is_won_and_what_one_cannot_finish_on(club):
    ann = club.member("Ann")
    await club.lobby(ann, rules="pesten", length="100 points")
    await ann.slash("help")
    for shown in (club.public()[0], await ann.tap("Finishing")):
        assert "you score the cards you still hold. **Lowest total wins.**" in shown.text
        assert "someone reaches 100 points" in shown.text
        assert "Your last card cannot be a wild or an action card." in shown.text


@pytest.mark.parametrize(
    ("game", "lessons"),
    [
        ("Swap Eights", ["always with the next player", "goes under the top card"]),
        ("Mayhem", ["You choose whom to swap with", "Catch!", "you choose the next suit"]),
        (
            "Crates",
            ["own colour", "after next", "come back to you", "add one to it", "two teams", "−50"],
        ),
    ],
)
async def test_help_teaches_each_party_game_from_its_options(club, game, lessons):
    ann = club.member("Ann")
    await ann.slash("help")
    told = await learn(ann, game)
    assert [lesson for lesson in lessons if lesson not in told] == []


@pytest.mark.parametrize(
    ("typed", "game"),
    [("Creights", "Crates"), ("rockaway", "Action rules"), ("UNO!", "Mayhem")],
)
async def test_another_name_or_a_commercial_games_leads_to_our_game(club, typed, game):
    assert f"### {game}" in (await club.member("Ann").slash("rules", rules=typed)).text
