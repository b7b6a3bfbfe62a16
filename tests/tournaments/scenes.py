"""A tournament on simcord, whose players follow their pings from thread to thread."""

import re

import discord
import simcord

from tests.daily.scenes import now
from tests.scenes import STOCK

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo")
MINUTE = 60
BREAK = 33  # Seconds between rounds, and one more.


async def delete_data(member):
    await member.slash("privacy")
    asked = await member.tap("Delete…")
    await member.press(asked, next(it for it in asked.buttons if "Delete" in it["label"]))


class Night:
    """Matches last one hand, which the first seat wins with its first card."""

    def __init__(self, club):
        self.club = club
        self.organiser = club.member("Olga", manage_events=True)
        self.players = []

    async def open(self, players=4, **options):
        self.rig()
        await self.organiser.slash("tournament create", **{"name": "Cup", "length": "1"} | options)
        self.players = self.players or self.club.members(*NAMES[:players])
        for player in self.players:
            await self.tap(player, "Sign up")
        return self.players

    async def start(self, players=4, **options):
        await self.open(players, **options)
        await self.tap(self.organiser, "Start now")
        return self.players

    def channel_without(self, **denied):
        overwrites = {self.club.guild.default_role: discord.PermissionOverwrite(**denied)}
        return self.club.guild.create_text_channel("strict", overwrites=overwrites)

    def rig(self, hands=("7H", "2H", "3H", "4H", "5H", "6H")):
        self.club.rig(hands, STOCK, dealer=-1)

    @property
    def post(self):
        """The tournament's one message."""
        (post,) = (it for it in self.club.public() if "🏆 Cup" in it.text)
        return post

    @property
    def posts(self):
        return [it for it in self.club.public() if "### 🏆 Cup" in it.text]

    @property
    def threads(self):
        channels = self.club.env.backend.channels.values()
        threads = (it for it in channels if it.is_thread)
        return {
            it.name: simcord.ChannelHandle(self.club.env, self.club.guild, it) for it in threads
        }

    async def tap(self, member, label):
        member.channel = self.club.channel
        answer = await member.tap(label, self.post)
        await self.club.wait(1)
        return answer

    async def slash(self, member, command, **options):
        answer = await member.slash(f"tournament {command}", **options)
        await self.club.wait(1)
        return answer

    async def withdraw(self, member):
        return await self.confirm(member, await self.tap(member, "Withdraw"), "Withdraw")

    async def remove(self, member):
        asked = await self.slash(self.organiser, "remove", player=member.actor)
        return await self.confirm(self.organiser, asked, "Remove")

    async def cancel(self):
        asked = await self.slash(self.organiser, "cancel")
        await self.confirm(self.organiser, asked, "Cancel tournament")

    async def confirm(self, member, asked, label):
        answer = await member.tap(label, asked)
        await self.club.wait(1)
        return answer

    def pinged(self, words):
        """Whom the one message of the channel with these words notified."""
        (message,) = (it for it in self.club.public() if words in (it.stored.content or ""))
        people = [self.organiser, *self.players]
        return [it.name for it in people if it.id in message.stored.mention_user_ids]

    def result(self, name):
        """The last thing said in a thread."""
        return self.club.public(self.threads[f"{name} · Cup"])[-1].text

    def called(self, thread):
        """Those who were called to a thread, in the order of their seats."""
        call = [it.text for it in self.club.public(thread) if "table is ready" in it.text][-1]
        mentioned = [it for it in self.players if f"<@{it.id}>" in call]
        return sorted(mentioned, key=lambda it: call.index(f"<@{it.id}>"))

    def live_threads(self):
        threads = self.threads.values()
        return [it for it in threads if any(seen.is_table() for seen in self.club.public(it))]

    async def win_at(self, thread):
        leader = self.called(thread)[0]
        leader.channel = thread
        await leader.tap("My hand")
        await leader.tap("7H")
        await self.club.wait(1)

    async def play_round(self):
        for thread in self.live_threads():
            await self.win_at(thread)

    async def play_to_the_end(self):
        await self.play_round()
        while "The next begins" in self.post.text:
            await self.club.wait(BREAK)
            await self.play_round()


class Nights(Night):
    """A series, whose earlier nights' results stay in the channel."""

    @property
    def post(self):
        return self.posts[-1]

    @property
    def start_shown(self):
        return int(re.search(r"Starts <t:(\d+):F>", self.post.text)[1])

    async def wait_until(self, at):
        await self.club.env.advance_time(at - now(self.club) - 1)
        await self.club.wait(3)

    async def play(self, *players):
        """Sign these up, and play a night of one round at its time."""
        for player in players:
            await self.tap(player, "Sign up")
        await self.wait_until(self.start_shown)
        await self.play_round()
        await self.club.wait(2)
