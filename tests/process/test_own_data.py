"""A person's taps on their own data, overlapping at the real process."""

from sqlalchemy import select

from storage import schema
from tests.loopback.audit import rows
from tests.loopback.channels import User
from tests.loopback.nights import discord_with_art
from tests.loopback.process import BotProcess, until

ADA = User("Ada", 1001)


async def test_hiding_and_two_preferences_tapped_at_once_all_take_effect(tmp_path):
    def showing(label):
        return next((it for it in channel.seen_by(ADA) if it.button(label)), None)

    async with discord_with_art() as discord, BotProcess(discord, tmp_path) as bot:
        channel = discord.add_channel()
        await until(discord.gateway.connected)
        discord.slash(ADA, channel, "privacy")
        discord.slash(ADA, channel, "preferences")
        labels = ("Hide me", "Turn pings off", "Use words only")
        await until(lambda: all(map(showing, labels)))

        taps = [discord.tap(ADA, showing(it), showing(it).button(it)) for it in labels]

        await until(lambda: all(tap.took for tap in taps))
        (saved,) = await rows(bot.database_url, select(schema.preferences))
        assert (saved.hidden, saved.pings, saved.words_only) == (True, False, True)
        assert bot.errors == []
