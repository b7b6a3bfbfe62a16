"""`/rules` and `/help`."""

import discord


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
    assert "Each hand: 7 cards." in told
    assert "### Action rules" in (await ann.slash("rules", rules=" Action")).text
    assert "Choose classic, action" in (await ann.slash("rules", rules="poker")).text


async def test_help_shows_two_described_pictures_and_starts_a_game(club):
    ann = club.member("Ann")
    shown = await ann.slash("help")
    assert shown.private
    following, naming = (gallery["items"][0]["description"] for gallery in shown.parts(12))
    assert "9 of spades does not go" in following
    assert "names diamonds" in naming
    assert len(shown.stored.attachments) == 2
    await ann.tap("Play a computer")
    assert ann.hand.cards


async def test_help_tells_its_examples_to_a_words_only_reader(club):
    ann = club.member("Ann")
    await ann.slash("preferences")
    await ann.tap("Use words only")
    shown = await ann.slash("help")
    assert not shown.parts(12)
    assert "9 of spades does not go" in shown.text
    assert "blue" not in shown.text


async def test_help_tells_its_examples_where_pictures_may_not_be_sent(club):
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=no_files)
    shown = await club.member("Ann").slash("help")
    assert not shown.parts(12)
    assert "names diamonds" in shown.text
