"""Simulated people, who act on what they see and note down the moves that they tried."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from tests.loopback.channels import ANSWER_WITHIN, User, snowflake

BLUE = 1
NAMES = ("Ann", "Ben", "Cleo", "Dev")

_IN_HAND = tuple(f"{it}:" for it in ("card", "play", "wild", "name", "draw", "pass"))
_IN_HAND += ("call:", "page:", "hint:")
_AFTER_A_MOVE = ("**Your hand**", "**Your turn", "**You are out")


@dataclass(frozen=True, slots=True)
class Attempt:
    """A tap on a hand, as its button describes it. `count` is the seat's moves before it."""

    table_id: int
    seat: int
    deal: int
    count: int
    notation: str
    tap: object

    @classmethod
    def of(cls, tap):
        action, *arguments = tap.data["custom_id"].split(":")
        named = arguments[4:]
        match action:
            case "card" | "play":
                notation = named[0].replace(",", " ")
            case "wild":
                notation = (">" if named[1].isdecimal() else "=").join(named)
            case "name":
                notation = f"={named[0]}"
            case _:
                notation = action
        return cls(*map(int, arguments[:4]), notation, tap)

    @property
    def acknowledged(self):
        """Whether the answer showed the move as made: the hand again, with no refusal on it."""
        shown = below_the_table(self.tap.shown or "")
        return self.notation != "call" and shown.startswith(_AFTER_A_MOVE) and "💡" not in shown


def below_the_table(text):
    """Return the hand's own text. A quick game shows the table above it."""
    return re.split(r"· pile \d+\n", text)[-1]


def is_hand(message):
    return any(custom_id.startswith(_IN_HAND) for custom_id in message.buttons)


def is_table(message):
    """Whether this is a copy of a table or of its lobby."""
    public = message.viewer is None and not message.content
    return public and bool(message.button("My hand") or message.button("Start"))


def match_ended_by(message):
    """Return the id of the match whose result this is, or None."""
    rematch = message.button("Rematch")
    return rematch and int(rematch.split(":")[1])


def choice(hand):
    """Return the button that a plain player taps: a catch, the call, a blue or the main one."""
    blue = (id for id, it in hand.buttons.items() if it["style"] == BLUE)
    main = (id for id, it in hand.buttons.items() if it["label"].startswith(("Dr", "Pass", "Play")))
    first = hand.button("Catch!") or hand.button("Last card!")
    return first or next(blue, None) or next(main)


class Party:
    """Friends in one channel, who play match after match until it is their `last_match`.

    `think` is awaited before each move. After `patience` seconds, a player who has had no answer
    taps again, and one whose turn the table shows, but not their hand, asks for their hand.
    `options` are those of `/eights play`.
    """

    def __init__(self, discord, channel, people=3, *, think=None, patience=1.0, **options):
        self.discord, self.channel = discord, channel
        self.think, self.patience, self.options = think, patience, options
        self.players = [Player(self, User(name)) for name in NAMES[:people]]
        self.last_match = False
        self.over = False
        self.matches = []  # The ids of those whose result they saw.
        self.taps = []
        self.attempts = []
        self.hands_shown = set()  # Who was shown which button of a hand; None stands for everyone.
        self.began_after = 0  # The id of the last match's result.
        self.opened = False
        self._news = asyncio.Event()
        channel.watchers.append(self._notice)

    async def play(self):
        async with asyncio.TaskGroup() as group:
            for player in self.players:
                group.create_task(player.play())

    @asynccontextmanager
    async def at_play(self):
        """They play while the block runs, and then walk away."""
        game = asyncio.create_task(self.play())
        try:
            yield
        finally:
            game.cancel()
            with suppress(asyncio.CancelledError):
                await game

    async def news(self, seconds=None):
        """Wait until something in the channel changes, or for so many seconds, and say which."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self._news.wait()
        return False

    def describe(self):
        return "\n".join(
            f"[{it.viewer.name if it.viewer else 'all'}] {it.text!r} {[*it.buttons]}"
            for it in [*self.channel.messages.values()][-8:]
        )

    def _notice(self, message):
        if is_hand(message):
            cards = (id for id in message.buttons if id.startswith(_IN_HAND))
            self.hands_shown.update((message.viewer, custom_id) for custom_id in cards)
        elif (ended := match_ended_by(message)) and ended not in self.matches:
            self.matches.append(ended)
            self.began_after, self.opened, self.over = message.id, False, self.last_match
        elif is_table(message) and message.id > self.began_after:
            self.opened = True
        self._news.set()
        self._news.clear()


class QuickGames(Party):
    """One person, who plays `/eights quick` again and again."""

    def __init__(self, discord, channel, *, patience, rules, **_):
        super().__init__(discord, channel, 1, patience=patience, rules=rules)

    async def play(self):
        (player,) = self.players
        while not self.over:
            if not self.discord.gateway.connected(self.channel.guild_id):
                await asyncio.sleep(0.1)
            elif player.on_turn:
                await player.move()
            elif player.hand is None:
                asking = self.discord.slash(
                    player.user, self.channel, "eights quick", **self.options
                )
                await asking.wait()
                await self.news(0 if player.hand else self.patience)
            elif not await self.news(3 * self.patience) and (hand := player.hand):
                # Only a tap can bring the message up to date after a restart.
                await player.tap(hand, next(iter(hand.buttons))).wait(self.patience)

    def _notice(self, message):
        again = message.button("Again")
        if again and (ended := int(again.split(":")[1])) not in self.matches:
            self.matches.append(ended)
            self.began_after, self.over = snowflake(), self.last_match
        super()._notice(message)


class Player:
    def __init__(self, party, user):
        self.party, self.user = party, user
        self._waiting_since = None

    @property
    def hand(self):
        return self._newest(is_hand)

    @property
    def table(self):
        return self._newest(is_table)

    @property
    def on_turn(self):
        hand = self.hand
        return hand is not None and below_the_table(hand.text).startswith(
            ("**Your turn", "Which suit", "Whose hand", "Playing")
        )

    async def play(self):
        party = self.party
        while not party.over:
            if not party.discord.gateway.connected(party.channel.guild_id):
                await asyncio.sleep(0.1)  # The bot is shown as offline.
            elif self.on_turn:
                self._waiting_since = None
                await self.move()
            elif (table := self.table) and table.button("Start"):
                await self._in_lobby(table)
            elif table and self._is_wanted(table):
                await self._wait_for_hand(table)
            elif not party.opened and self is party.players[0]:
                opening = party.discord.slash(
                    self.user, party.channel, "eights play", **party.options
                )
                party.taps.append(opening)
                await opening.wait(ANSWER_WITHIN)
                await self._pause_unless(lambda: party.opened)
            else:
                self._waiting_since = None
                await self._wait_for_others()

    async def _wait_for_others(self):
        """Where only a tap can bring the table back, the host taps it after a long silence."""
        party = self.party
        if party.channel.has_bot or self is not party.players[0]:
            await party.news()
        elif not await party.news(3 * party.patience) and (table := self.table):
            await self.tap(table, table.button("Rules")).wait(party.patience)

    def tap(self, message, custom_id):
        tap = self.party.discord.tap(self.user, message, custom_id)
        self.party.taps.append(tap)
        if custom_id.startswith(_IN_HAND):
            self.party.attempts.append(Attempt.of(tap))
        return tap

    async def ask_for_hand(self):
        """Tap `My hand`, and return whether the bot answered and followed that up."""
        tap = self.tap(self.table, self.table.button("My hand"))
        if await tap.wait():
            while not tap.follow_ups and await self.party.news(ANSWER_WITHIN):
                pass
        return bool(tap.follow_ups)

    async def move(self):
        if self.party.think and self.hand.text.startswith("**Your turn"):
            await self.party.think()
        if self.on_turn:
            hand = self.hand
            written_at = hand.written_at
            tap = self.tap(hand, choice(hand))
            if await tap.wait(self.party.patience):
                await self._pause_unless(
                    lambda: self.hand is not hand or hand.written_at > written_at
                )

    async def _in_lobby(self, lobby):
        party = self.party
        if self.user.name not in lobby.text:
            label = "Join"
        elif self is party.players[0] and all(it.user.name in lobby.text for it in party.players):
            label = "Start"
        else:
            await party.news()
            return
        written_at = lobby.written_at
        await self.tap(lobby, lobby.button(label)).wait(party.patience)
        await self._pause_unless(lambda: self.table is not lobby or lobby.written_at > written_at)

    def _is_wanted(self, table):
        mine = (f"**{self.user.name}** to play", "**Paused** until")
        away = any(self.user.name in it and "while away" in it for it in table.text.splitlines())
        return away or any(words in table.text for words in mine) or self._ping is not None

    @property
    def _ping(self):
        newest = self._newest(lambda it: f"<@{self.user.id}>, it is" in it.content or is_table(it))
        return newest if newest and newest.content else None

    async def _wait_for_hand(self, table):
        now = asyncio.get_running_loop().time()
        self._waiting_since = self._waiting_since or now
        if (left := self._waiting_since + self.party.patience - now) > 0:
            await self.party.news(left)
        else:
            self._waiting_since = None
            message = self._ping or table
            await self.tap(message, message.button("My hand")).wait(self.party.patience)

    async def _pause_unless(self, happened):
        """Give the bot a while to show what a tap did, before tapping again."""
        if not happened():
            with suppress(TimeoutError):
                async with asyncio.timeout(self.party.patience):
                    while not (happened() or self.party.over):
                        await self.party.news()

    def _newest(self, wanted):
        for message in self.party.channel.seen_by(self.user):
            if message.id <= self.party.began_after:
                break
            if wanted(message):
                return message
        return None
