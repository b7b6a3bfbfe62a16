"""Taps that overlap one another, the clock, or a slow channel, at the real process."""

import asyncio
import itertools
import time
from dataclasses import replace

from sqlalchemy import select

from bot.engine.views import SeatView
from bot.tables.state.clock import Pause, PausedBy
from storage import schema
from tests.loopback import seeding
from tests.loopback.audit import rows
from tests.loopback.channels import User
from tests.loopback.nights import discord_with_art
from tests.loopback.players import BLUE, Party, choice, is_table
from tests.loopback.process import BotProcess, sqlite_in, until
from tests.tables.scenes import having


def one_tap_openings(count):
    """Tables whose first player can play two cards or more, and holds no wild."""

    def suits(table):
        view = SeatView.of(table.match, table.to_move)
        return len(view.offer.playable) > 1 and not any(map(table.setup.rules.is_wild, view.hand))

    deals = (seeding.dealt(f"race {number}", 3) for number in itertools.count())
    return [*itertools.islice(filter(suits, deals), count)]


async def moves_at(bot, table):
    query = select(schema.moves).filter_by(table_id=table.id).order_by(schema.moves.c.number)
    return await rows(bot.database_url, query)


async def tap_three_preferences_at_once(discord, bot):
    def showing(label):
        return next((it for it in channel.seen_by(ada) if it.button(label)), None)

    ada, channel = User("Ada", 1001), discord.add_channel()
    discord.slash(ada, channel, "privacy")
    discord.slash(ada, channel, "preferences")
    labels = ("Hide me", "Turn pings off", "Use words only")
    await until(lambda: all(map(showing, labels)))

    taps = [discord.tap(ada, showing(it), showing(it).button(it)) for it in labels]

    await until(lambda: all(tap.took for tap in taps))
    (saved,) = await rows(bot.database_url, select(schema.preferences))
    assert (saved.hidden, saved.pings, saved.words_only) == (True, False, True)


async def test_of_many_taps_at_once_exactly_one_is_a_move_but_every_preference_is_kept(tmp_path):
    async def mash(party, table, player, order):
        hand = player.hand
        legal = [id for id, it in hand.buttons.items() if it["style"] == BLUE]
        # A card that wins the race ends the turn. After a draw, the rest would still be legal.
        taps = [player.tap(hand, id) for id in 2 * [*legal, hand.button("Draw")][::order]]
        await until(lambda: all(tap.took for tap in taps))
        (move,) = await moves_at(bot, table)
        shown_as_made = [it.notation for it in party.attempts if it.acknowledged]
        # On a busy machine the answer may be a deferral, which shows nothing by itself.
        deferred = any(tap.shown is None for tap in taps)
        assert shown_as_made == [move.notation] or (deferred and not shown_as_made)
        now = await seeding.stored(bot.database_url, table.id)
        true = seeding.true_hand(discord, now, table.to_move)
        await until(lambda: player.hand.components[1:] == true[1:])

    async with discord_with_art(jitter=0.02) as discord:
        parties = [Party(discord, discord.add_channel()) for _ in range(6)]
        tables = [*map(seeding.place, parties, one_tap_openings(6))]
        players = [*map(seeding.show_hand, parties, tables)]
        await seeding.store(sqlite_in(tmp_path), tables)
        async with BotProcess(discord, tmp_path) as bot:
            await until(discord.gateway.connected)
            await asyncio.gather(*map(mash, parties, tables, players, 3 * [1, -1]))
            await tap_three_preferences_at_once(discord, bot)
            assert bot.errors == []


async def test_a_tap_that_races_the_clock_makes_one_move_or_the_clock_does(tmp_path):
    left = 1.0
    offsets = [step / 250 for step in range(-10, 10)]

    def nearly_out_of_time(table):
        """Paused, since a restart gives a running clock its whole time again."""
        now, setup = time.time(), replace(table.setup, turn_seconds=20)
        pause = Pause(PausedBy.PLAYER, now)
        return having(table, setup=setup, since=now - 20 + left, nudged=True, pause=pause)

    async def race(party, table, player, offset):
        hand, card = player.hand, choice(player.hand)
        other = next(it for it in party.players if it is not player)
        resume = other.tap(other.table, f"resume:{table.id}:1")
        await until(lambda: resume.took)
        deadline = (await seeding.stored(bot.database_url, table.id)).clock.since + 20
        await asyncio.sleep(deadline + offset - time.time())
        tap = player.tap(hand, card)
        await until(lambda: tap.took and time.time() > deadline + 0.5)

        moves = await moves_at(bot, table)
        (attempt,) = party.attempts
        assert (await seeding.stored(bot.database_url, table.id)).clock.turn == 1
        if {move.mover for move in moves} == {"clock"}:
            assert not attempt.acknowledged
        else:
            assert [(move.mover, move.notation) for move in moves] == [("person", attempt.notation)]
            assert attempt.acknowledged or tap.shown is None

    async with discord_with_art() as discord:
        parties = [Party(discord, discord.add_channel()) for _ in offsets]
        tables = [*map(seeding.place, parties, one_tap_openings(len(offsets)))]
        players = [*map(seeding.show_hand, parties, tables)]
        await seeding.store(sqlite_in(tmp_path), map(nearly_out_of_time, tables))
        async with BotProcess(discord, tmp_path) as bot:
            await until(discord.gateway.connected)
            await asyncio.gather(*map(race, parties, tables, players, offsets))
            assert bot.errors == []


async def test_in_a_slow_limited_channel_taps_are_answered_and_the_table_catches_up(tmp_path):
    moves, done = itertools.count(), asyncio.Event()

    async def stop_after_twelve():
        if next(moves) >= 12:
            done.set()
            await asyncio.Future()

    async with discord_with_art(latency=0.3, channel_limit=True) as discord:
        party = Party(discord, discord.add_channel(), think=stop_after_twelve, patience=10)
        table = seeding.place(party, one_tap_openings(1)[0])
        await seeding.store(sqlite_in(tmp_path), [table])
        async with BotProcess(discord, tmp_path) as bot:
            await until(discord.gateway.connected)
            assert all(await asyncio.gather(*(it.ask_for_hand() for it in party.players)))
            async with party.at_play():
                await until(done.is_set)
                true = seeding.true_table(discord, await seeding.stored(bot.database_url, table.id))

                def copies():
                    return [it.components for it in party.channel.seen_by(None) if is_table(it)]

                await until(lambda: copies() == [true])

            assert all(tap.answered.is_set() for tap in party.taps)
            assert bot.errors == []
