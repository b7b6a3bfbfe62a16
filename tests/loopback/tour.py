"""A game night on which a real bot process makes every kind of request that it knows."""

import asyncio
import sqlite3
import time
from contextlib import closing

from discord import Locale

from bot.scoring.boards import Period
from bot.scoring.champions import last_month
from bot.screens.kit.languages import LANGUAGES, language_of
from bot.screens.kit.words import Words
from bot.screens.pictures.names import EMOJIS
from bot.screens.settings.server_settings import InSettings
from tests.loopback.channels import User
from tests.loopback.nights import NO_PAUSES, SURFACES, mixed_parties, party_without_bot, playing
from tests.loopback.players import Party, is_table
from tests.loopback.process import RUN_SKIPPING, BotProcess, until
from tests.loopback.rest import Rest
from tests.loopback.server import LoopbackDiscord
from tests.loopback.shapes import CHAMPION, OWNER, STAFF
from tests.loopback.tournaments import Field, newest
from tests.loopback.visitors import Visitor, visitors

_MANAGE_SERVER = 1 << 5
_SEARCH = 120  # Seconds, for what the bot has to work out.
_NOT_MADE = {"gateway"}  # discord.py asks only when it has to choose the number of shards.


async def night_of_everything(folder, tables, length):
    """Return the requests of a first start, of matches, and of a visit to every kind of screen."""
    async with LoopbackDiscord() as discord:
        discord.requests = []
        parties = mixed_parties(discord, tables, length, SURFACES, patience=1)
        elsewhere, abroad, field = discord.add_channel(), discord.add_channel(), Field(discord, 8)
        home = discord.add_channel()
        async with BotProcess(discord, folder, module=RUN_SKIPPING, **NO_PAUSES) as bot:
            await until(lambda: discord.gateway.connected() and len(discord.emojis) == len(EMOJIS))
            await _set_up(Visitor(discord, elsewhere, User("Mo", permissions=_MANAGE_SERVER)))
            async with playing(parties, finish_within=400):
                pass
            visitor = Visitor(discord, parties[0].channel, parties[0].players[0].user)
            await _look_back(visitor)
            await _moderate(Visitor(discord, visitor.channel, OWNER), visitor.user)
            await _wait_for_a_busy_database(visitor, folder)
            await _play_in_a_group_dm(discord)
            await _play_the_daily_deal(Party(discord, elsewhere, 1))
            await _find_players(Party(discord, home, 1))
            await _crown_a_champion(field)
            await _end_a_season(Visitor(discord, field.channel, OWNER), folder)
            await _delete_the_champion(field)
            for language in reversed(LANGUAGES):  # This leaves the server in English.
                await _speak(discord, abroad, language)
            await _play_across_a_restart(discord, elsewhere, bot)
            await _be_reminded(Party(discord, abroad, 3), field, bot)
            assert bot.errors == []
        check = "bot", "check", "--channel", str(elsewhere.id)
        async with BotProcess(discord, folder, name="check", module=check) as checking:
            assert await checking.exited() == 0, checking.log
    served = {serve.__name__ for *_, serve in Rest(discord).routes()}
    unused = served - _NOT_MADE - {call.name for call in discord.calls}
    assert not unused, f"The night made no call of these kinds: {unused}"
    return discord.requests


async def _set_up(host):
    for command in ("help", "rules", "preferences", "eights-settings"):
        await host.slash(command)
    for option in ("rules", "length"):
        await host.answered(
            host.discord.type_in(host.user, host.channel, "eights play", option, "")
        )
    await host.slash("eights play", computers=1)
    for label in ("Seats", "Back", "House rules", "Playing", "Drawing", "Finishing", "Cards"):
        await host.tap(label)
    await host.fill_in("Add pick-ups…", ranks=["5"], size=["2"])
    await host.tap("Scoring")
    await host.fill_in("Another length…", count="2")
    await host.fill_in("Save as…", name="Ours")
    await host.tap("Done")
    await host.pick("family")
    await host.tap("Start")
    for label in ("Hint", "Hint", "More", "Leave…"):
        await host.tap(label)
    for command in ("table", "hand", "pause", "pause", "play", "end"):
        await host.slash(f"eights {command}")
    await host.tap("End the match")
    await host.slash("eights play", thread=True)


async def _look_back(visitor):
    for command in ("leaderboard", "stats", "history"):
        await visitor.slash(command)
    for label in ("My rank", "Open", "Details", "Replay", "Last", "Download"):
        await visitor.tap(label)
    await visitor.tap("Review")
    await visitor.showing(lambda it: "Review of hand" in it.text, _SEARCH)
    await visitor.slash("achievements")
    for label in ("Matches", "Hands"):
        await visitor.tap(label)
    await visitor.slash("privacy")
    await visitor.tap("Export")
    await visitor.showing(lambda it: "Your data from everywhere" in it.text)


async def _moderate(owner, player):
    await owner.slash("eights-moderate ban", player=player)
    await owner.tap("Ban for good")
    await owner.slash("eights-moderate unban", player=player)
    await owner.slash("eights-moderate export")
    await owner.showing(lambda it: ".csv" in str(it.components))
    await owner.slash("eights-moderate void")
    await owner.slash("eights-moderate void", player=player)
    await owner.slash("eights-moderate reset", player=player)
    await owner.tap("Reset")
    await owner.slash("eights-moderate log")


async def _wait_for_a_busy_database(visitor, folder):
    """A tap and a command that cannot be saved in time are deferred, and answered later."""
    await visitor.slash("preferences")
    with closing(sqlite3.connect(folder / "games.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await asyncio.gather(visitor.tap("Turn pings off"), visitor.slash("eights play"))
    await visitor.showing(lambda it: it.button("Turn pings on"))


async def _play_in_a_group_dm(discord):
    """The lobby is an answer. Tables, plain announcements and a picture are follow-ups."""
    party = party_without_bot(discord, 3, length="1 hand")
    async with playing([party]):
        pass
    guest = Visitor(discord, party.channel, party.players[1].user)
    for label in ("Scores", "Preferences", "Privacy"):
        await guest.tap(label)
    await Visitor(discord, party.channel, party.channel.installer).slash("eights quick")


async def _play_the_daily_deal(party):
    (player,), (visitor,) = party.players, visitors(party)
    await visitor.slash("daily")
    await visitor.tap("Play")
    async with asyncio.timeout(_SEARCH):
        while not newest(party.channel, lambda it: it.button("Share"), player.user):
            await (player.move() if player.on_turn else party.news(0.1))
    for label in ("Share", "Leaderboard"):
        await visitor.tap(label)
    await visitor.showing(lambda it: it.button("Today's deal") and not it.viewer)
    await visitor.slash("leaderboard", by="daily")


async def _find_players(party):
    (member,), owner = visitors(party), Visitor(party.discord, party.channel, OWNER)
    await owner.slash("eights-home")
    await member.tap("Ping me")
    for label in ("Play", "Find players"):
        await owner.tap(label)
    await member.showing(lambda it: "is looking for players" in it.content)
    for label in ("Join", "Stop pinging me", "Quick game"):
        await member.tap(label)


async def _crown_a_champion(field):
    owner = Visitor(field.discord, field.channel, OWNER)
    await owner.slash("tournament role", role=CHAMPION)
    await owner.slash("tournament role", role=STAFF)
    await owner.tap("Create a role")
    await field.sign_up(format="knockout", length="1 hand")
    await owner.slash("tournament edit", name="Spring Cup")
    await owner.tap("Rules")
    async with field.at_play():
        await owner.tap("Start now")
        await owner.tap("My place")
        await until(lambda: field.discord.roles_given, 180)
    await owner.showing(lambda it: "champion" in it.content)
    await owner.slash("tournament history")


async def _end_a_season(owner, folder):
    """Today's scores become last month's. Then the bot is made unsure that it announced them."""
    now = time.time()

    def rewrite(statement, *values):
        with closing(sqlite3.connect(folder / "games.db", timeout=10)) as database, database:
            database.execute(statement, (*values, owner.channel.guild_id))

    months = last_month(now), Period.MONTH.key(now)
    rewrite("UPDATE standings SET period = ? WHERE period = ? AND guild_id = ?", *months)
    await owner.slash("eights-settings")
    await owner.tap("Channels")
    await owner.pick_channel(InSettings.SEASON_CHANNEL)
    for label in ("Final leaderboards", "All seasons"):
        await owner.tap(label)
    await owner.slash("seasons")
    await owner.tap("Give champions a role")
    rewrite("UPDATE seasons SET to_announce = 1, tried_at = ? WHERE guild_id = ?", now)
    await owner.pick_channel(InSettings.SEASON_CHANNEL)


async def _delete_the_champion(field):
    def holders():
        return {user_id for _, user_id, _ in field.discord.roles_given}

    user = next(it for it in field.players if it.id in holders())
    champion = Visitor(field.discord, field.channel, user)
    await champion.slash("privacy")
    for label in ("Delete…", "Delete forever"):
        await champion.tap(label)
    await until(lambda: user.id not in holders())


async def _speak(discord, channel, language):
    """Somebody sets the server to their own language, looks around, and plays a computer."""
    locale = next(it.value for it in Locale if language_of(it) == language)
    host, w = (
        Visitor(discord, channel, User("Mo", permissions=_MANAGE_SERVER, locale=locale)),
        Words(language),
    )
    await host.slash("eights-settings")
    await host.pick(language)
    for command in ("help", "rules", "daily", "leaderboard", "achievements", "privacy"):
        await host.slash(command)
    await host.answered(discord.type_in(host.user, channel, "eights play", "rules", ""))
    await host.slash("eights play", computers=1, length="1 hand")
    await host.tap(w.say("Start"))
    await host.tap(w.say("My hand"))
    await host.slash("eights end")
    await host.tap(w.say("End the match"))
    await until(lambda: newest(channel, lambda it: True).button(w.say("Rematch")), _SEARCH)


async def _be_reminded(party, field, bot):
    """A quarter of an hour brings a slow turn's DM, and a tournament's reminder."""
    ann, ben, cleo = visitors(party)
    for visitor in (ann, cleo):
        await visitor.slash("preferences")
        await visitor.tap("Turn DMs on")
    await ann.slash("eights challenge", player=ben.user)
    await ben.tap("Decline")
    await ann.use_menu("Challenge to Crazy Eights", cleo.user)
    await cleo.tap("Accept")
    await ann.pick("3600")
    await ann.tap("Start")
    await ann.slash("eights games")
    owner, player = (Visitor(field.discord, field.channel, it) for it in (OWNER, ben.user))
    await owner.slash("tournament create", name="Late Cup", starts="in 20 minutes")
    await player.showing(lambda it: "Late Cup" in it.text)
    await player.tap("Sign up")

    await bot.skip_a_quarter_hour()
    await until(lambda: any(it.messages for it in party.discord.dms.values()))
    await player.showing(lambda it: "please withdraw" in it.content)
    await owner.slash("tournament remove", player=player.user)
    await owner.tap("Remove")
    await owner.slash("tournament cancel")
    await player.showing(lambda it: "was cancelled" in it.text)


async def _play_across_a_restart(discord, channel, bot):
    """After a restart the bot cannot reach the next player's hand, so it pings them."""
    party = Party(discord, channel, 2, length="1 hand", think=asyncio.Event().wait)
    async with party.at_play():
        await until(lambda: any(it.on_turn for it in party.players))
    await bot.stop()
    await bot.start()
    party.think, posted = None, []
    channel.watchers.append(posted.append)
    async with playing([party]):
        await until(lambda: any("<@" in it.content for it in posted), 30)
    await until(lambda: not any(map(is_table, channel.seen_by(None))))
