"""A server on simcord with the real bot in it, and members who type commands and tap buttons."""

import asyncio
import itertools
import pickle
from dataclasses import dataclass, replace
from types import SimpleNamespace

import discord
import simcord
from simcord.components import walk_components

from bot.app import create_bot
from bot.engine import shuffles
from bot.engine.cards import Card
from bot.engine.options import with_options
from bot.engine.shuffles import dealt as usually_dealt
from bot.screens.pictures.names import EMOJIS
from bot.settings import Settings
from bot.tables.live import tables
from bot.tables.steps import lobby

BLUE = 1
_IN_DETAILS = "Replay", "Review", "Play this deal"  # A player opens a result's `Details` for these.

# simcord copies every message several times. With `copy`, that takes a third of a match's time.
_QUICK = SimpleNamespace(deepcopy=lambda it: pickle.loads(pickle.dumps(it)))
simcord.components.deepcopy = simcord.backend.serializers.deepcopy = _QUICK.deepcopy
simcord.http.router.copy = simcord.gateway.copy = _QUICK


@dataclass
class Seen:
    """A message as it looks now."""

    env: simcord.Env
    stored: object

    def parts(self, *types):
        return [it for it in walk_components(self.stored.components) if it["type"] in types]

    @property
    def id(self):
        return self.stored.id

    @property
    def private(self):
        return self.stored.is_ephemeral

    @property
    def text(self):
        return self.stored.content or "\n".join(it["content"] for it in self.parts(10))

    @property
    def buttons(self):
        return self.parts(2)

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def cards(self):
        """The card buttons, as (card, button) pairs, read from their pictures and words."""
        return [(card, button) for button in self.buttons if (card := _card_on(button))]

    @property
    def handle(self):
        return simcord.ResponseMessage(self.env, self.stored)

    def is_table(self):
        return not self.private and not self.stored.content and "My hand" in self.labels


_CARDS = {*Card.__members__}
_RANKS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}


def _card_on(button):
    label, emoji = button["label"], button.get("emoji")
    rank, *rest = label.split()
    if rank == "joker":
        return "JK"
    suit = rest[1] if rest[:1] == ["of"] else emoji["name"].rpartition("_")[2] if emoji else ""
    card = _RANKS.get(rank, rank) + suit[:1].upper()
    return card if card in _CARDS else None


class Member:
    def __init__(self, club, actor, name):
        self.club, self.actor, self.name, self.id = club, actor, name, actor.id
        self.channel = club.channel

    def sees(self):
        """Return the channel as this member sees it, oldest first."""
        return [*self._newest_first()][::-1]

    def _newest_first(self):
        stored = self.club.env.backend.messages[self.channel.id].values()
        return (Seen(self.club.env, it) for it in reversed(stored) if it.visible_to(self.id))

    @property
    def last(self):
        return next(self._newest_first())

    @property
    def hand(self):
        """The newest private message that shows cards or a step of a move."""
        steps = {"Draw", "Pass", "Play", "Take my seat back"}
        asks = "Your turn:", "Which suit", "Whose hand"
        for seen in self._newest_first():
            if seen.private and (
                any(_card_on(it) or it["label"] in steps for it in seen.buttons)
                or any(it in seen.text for it in asks)
            ):
                return seen
        return None

    @property
    def on_turn(self):
        hand = self.hand
        return hand is not None and "Your turn" in hand.text

    async def slash(self, command, **options):
        return self._answer(await self.actor.slash(self.channel, command, **options))

    async def tap(self, label, on=None):
        """Tap the button with this label, or this card's, on the newest message that has it."""
        for seen in [on] if on else reversed(self.sees()):
            if label in _IN_DETAILS and "Details" in seen.labels:
                return await self.tap(label, await self.tap("Details", seen))
            for button in seen.buttons:
                if label in (button["label"], _card_on(button)):
                    return await self.press(seen, button)
        raise AssertionError(f"{self.name} sees no {label!r}: {(on or self.last).labels}")

    async def press(self, seen, button):
        return self._answer(await self.actor.click(seen.handle, custom_id=button["custom_id"]))

    async def send_id(self, seen, custom_id, **data):
        """Tap as a client would that still shows an old button, or makes one up."""
        data = {"custom_id": custom_id, "component_type": 2, **data}
        return self._answer(
            await simcord.actors._component_interaction(self.actor, seen.stored, data)
        )

    async def pick(self, placeholder, label):
        """Choose by its label in the newest select with this placeholder."""
        for seen in reversed(self.sees()):
            for menu in seen.parts(3):
                if menu["placeholder"] == placeholder:
                    values = [it["value"] for it in menu["options"] if it["label"] == label]
                    assert values, [it["label"] for it in menu["options"]]
                    picked = self.actor.select(seen.handle, values, custom_id=menu["custom_id"])
                    return self._answer(await picked)
        raise AssertionError(f"{self.name} sees no select {placeholder!r}")

    async def submit(self, values):
        """Fill in the form that the last tap opened."""
        return self._answer(await self.actor.submit_modal(self.result, values))

    async def move(self):
        """Make one move as a plain player would: the first blue button, or else the main one."""
        hand = self.hand
        if "Last card!" in hand.labels and self.on_turn:
            await self.tap("Last card!", hand)
            hand = self.hand
        blue = [button for button in hand.buttons if button["style"] == BLUE]
        main = [it for it in hand.buttons if it["label"].startswith(("Draw", "Pass", "Play"))]
        await self.press(hand, (blue + main)[0])
        if (hand := self.hand) and "Back" in hand.labels:
            await self.move()

    def _answer(self, result):
        """Return what the bot answered with, if it showed anything."""
        assert result.acknowledged
        self.result = result
        shown = result.followups[-1:] or [result.response]
        stored = self.club.env.backend.messages[self.channel.id].get(shown[0] and shown[0].id)
        return stored and Seen(self.club.env, stored)


class _SteadyEnv(simcord.Env):
    def _schedule_timer(self, record, *rest):
        """simcord also fires timers by the wall clock, so a slow machine would time players out."""
        if record.when - self._virtual_time < 0.001:
            super()._schedule_timer(record, *rest)

    async def _settle_internal(self, **options):
        """Look often whether the bot is idle: simcord's 50 ms would be most of a test."""
        await super()._settle_internal(**options | {"idle": 0.003})


class Club:
    """Use through the `club` fixture. Computers and deals have no pauses unless told to."""

    def __init__(self, database_url, monkeypatch):
        self.monkeypatch = monkeypatch
        self.settings = {
            "database_url": database_url,
            "computer_pause_seconds": 0,
            "deal_pause_seconds": 8,
            "double_tap_seconds": 0,
            "discord_calls_per_second": 100_000,
        }
        secrets = itertools.count()
        monkeypatch.setattr(tables, "new_secret", lambda: f"secret {next(secrets)}")
        # How busy the machine is must not decide whether a request is refused as too costly.
        monkeypatch.setattr("cogs.kit.rate_limits.perf_counter", lambda: 0)
        # Minutes pass in a moment here, and a worker that was let go takes a real second to start.
        monkeypatch.setattr("bot.workers.IDLE_SECONDS", 10**9)
        self.bot = create_bot(Settings(**self.settings))
        self.env = _SteadyEnv(self.bot, settle_timeout=60)
        for name in EMOJIS:  # Uploaded on an earlier day.
            self.env.backend.create_application_emoji(name)

    async def open(self):
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        await self.env.settle()

    async def close(self):
        await self.env.shutdown()
        await self.bot.services.database.close()

    async def restart(self, **settings):
        """Stop the bot dead, and start another on the same database."""
        self.settings |= settings
        stopped, self.bot = self.bot, create_bot(Settings(**self.settings))
        await self.env.restart_bot(self.bot)
        await stopped.services.database.close()  # It is still open if the new bot has another.

    async def wait(self, seconds):
        """Let time pass, in steps that simcord can settle."""
        while seconds > 0:
            step = min(seconds, max(30, seconds / 8))
            await self.env.advance_time(step)
            seconds -= step

    async def as_bot(self, work):
        """Run a coroutine as the bot's own: simcord waits only for updates that the bot started."""
        with self.env._bot_scope():
            task = asyncio.create_task(work)
        result = await task
        await self.env.settle()
        return result

    def dispatch(self, event, *args):
        """Tell the bot of a gateway event, so that simcord counts its listeners as the bot's."""
        with self.env._bot_scope():
            self.bot.dispatch(event, *args)

    def member(self, name, **permissions):
        roles = []
        if permissions:
            roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        user = self.env.create_user(f"user{len(self.guild.member_ids())}", global_name=name)
        return Member(self, self.guild.add_member(user, roles=roles), name)

    def members(self, *names):
        return [self.member(name) for name in names]

    def public(self, channel=None):
        stored = self.env.backend.messages[(channel or self.channel).id].values()
        return [Seen(self.env, it) for it in stored if not it.is_ephemeral]

    @property
    def table(self):
        """The one public table."""
        (table,) = (seen for seen in self.public() if seen.is_table())
        return table

    @property
    def state(self):
        """The channel's table as the bot has it, or None: for checking, never for playing."""
        live = self.bot.services.tables
        return live.peek(live.id_in(self.channel.id))

    def rig(self, hands, stock, dealer=None):
        """Stack the pack of every deal: `rig(["7H 8C", "KS 9D"], "7C 3D")`. Seat 0 leads first."""
        cards = [tuple(map(Card, written.split())) for written in (*hands, stock)]
        first = len(hands) - 1 if dealer is None else dealer
        self.monkeypatch.setattr(shuffles, "first_dealer", lambda secret, seats: first)
        self.monkeypatch.setattr(
            shuffles, "dealt", lambda code, rules, seats, *_: (tuple(cards[:seats]), cards[-1])
        )

    def deal_few(self, count):
        """Shuffle as usual from now on, but deal so few cards each that a hand is soon over."""

        def dealt(*args):
            hands, stock = usually_dealt(*args)
            rest = (card for hand in hands for card in hand[count:])
            return tuple(hand[:count] for hand in hands), (*stock, *rest)

        self.monkeypatch.setattr(shuffles, "dealt", dealt)

    async def lobby(self, host, *guests, **options):
        await host.slash("eights play", **options)
        for guest in guests:
            await guest.tap("Join")

    async def set_options(self, host, options):
        """Give the lobby house rules, as a record writes them, without going through the panel."""

        def edit(setup):
            return replace(setup, rules=with_options(setup.rules, options))

        await self.as_bot(self.bot.services.tables.act(self.state.id, lobby.set_up, host.id, edit))

    async def start(self, host, *guests, **options):
        await self.lobby(host, *guests, **options)
        await host.tap("Start")

    async def play_out(self, *players, each_step=None):
        """Play until the match is over, calling `each_step` first, which may say that it moved."""
        for _ in range(5000):
            if self.state is None:
                return
            mover = next((player for player in players if player.on_turn), None)
            if mover is None:
                await self.wait(self.settings["deal_pause_seconds"] or 1)
                continue
            if not (each_step and await each_step(mover)):
                await mover.move()
        raise AssertionError("the match did not end")
