"""A tournament goes on, or ends, whatever Discord refuses."""

import asyncio
from datetime import timedelta

import discord
import pytest

from tests.tournaments.scenes import BREAK, MINUTE

THREAD = "POST", "/channels/*/threads"


async def test_a_deleted_thread_or_post_holds_up_nothing(club, night):
    await night.start(seats=2, rounds=1)
    first, second = night.threads.values()
    club.env.backend.delete_channel(second.id)
    club.env.backend.delete_message(club.channel.id, night.post.id)
    await club.wait(1)
    assert f"<#{first.id}>" in night.post.text

    await night.win_at(first)
    assert "is the champion!" in night.post.text


async def test_a_table_that_the_bot_may_not_post_at_is_played_out(club, night):
    await night.start(rounds=1, length="3")
    (thread,) = night.threads.values()
    club.env.inject_error("*", f"/channels/{thread.id}/*", status=403, code=50013, times=None)

    await night.win_at(thread)
    assert "**Ann** is the champion!" in night.post.text


async def test_without_threads_the_tables_take_turns_in_the_channel(club, night):
    club.channel = night.organiser.channel = night.channel_without(create_public_threads=False)
    ann, ben, *_ = await night.start(seats=2, rounds=1)
    assert "one at a time in this channel" in night.post.text

    for leader in (ann, ben):
        await leader.tap("My hand")
        await leader.tap("7H")
        await club.wait(1)
    assert not any("No table can open" in it.text for it in club.public())
    assert "**Ann** is the champion!" in night.post.text


async def blocked_by_a_game(club, night):
    sam = club.member("Sam")
    await club.start(sam, computers=1)
    await night.open(rounds=1)
    club.env.inject_error(*THREAD, status=400, code=160006, times=None)
    await night.tap(night.organiser, "Start now")
    assert night.pinged("another table is using this channel") == ["Olga"]
    assert "is waiting for a thread" in night.post.text
    return sam


async def test_with_no_room_the_organiser_is_told_and_in_the_end_nobody_is_crowned(club, night):
    club.monkeypatch.setattr("bot.tournaments.running.runner._LOOK_AGAIN", 60)
    await blocked_by_a_game(club, night)

    await club.wait(31 * MINUTE)
    assert "no champion, because the tables had nowhere to open" in night.post.text
    assert "🥇" not in night.post.text


async def test_once_room_is_made_the_round_goes_on(club, night):
    sam = await blocked_by_a_game(club, night)
    await sam.slash("eights end")
    await sam.tap("End the match")
    await club.wait(20)

    await night.win_at(club.channel)
    assert "**Ann** is the champion!" in night.post.text


@pytest.mark.parametrize(("status", "code"), [(400, 160006), (500, 0), (403, 50013)])
async def test_when_threads_run_out_old_ones_and_the_channel_seat_everyone(
    club, night, status, code
):
    await night.start(rounds=2, seats=2)
    for late in club.members("Lou", "Max", "Nia", "Oz"):
        night.players.append(late)
        await night.tap(late, "Sign up")
    club.env.inject_error(*THREAD, status=status, code=code, times=None)
    await night.play_round()
    await club.wait(BREAK)
    assert "1 table is not open yet" in night.post.text

    await night.win_at(club.channel)
    await night.play_round()
    await night.win_at(club.channel)
    assert "is the champion!" in night.post.text
    assert len(night.threads) == 2


async def test_a_table_that_waits_out_a_limit_on_threads_gets_one_afterwards(club, night):
    await club.start(club.member("Sam"), computers=1)
    await night.open(rounds=1)
    create, tries = discord.TextChannel.create_thread, []

    async def limited_once(channel, **options):
        tries.append(options)
        if len(tries) == 1:
            raise discord.RateLimited(280)
        return await create(channel, **options)

    club.monkeypatch.setattr(discord.TextChannel, "create_thread", limited_once)
    await night.tap(night.organiser, "Start now")
    await club.wait(270)
    assert len(tries) == 1

    await club.wait(40)
    await night.play_round()
    assert "**Ann** is the champion!" in night.post.text


async def test_a_call_to_the_players_that_stalls_holds_up_no_table(club, night):
    await night.open(8, rounds=1)
    send = discord.Thread.send

    async def stalling(thread, content=None, **options):
        if "table is ready" in (content or ""):
            await asyncio.sleep(300)
        return await send(thread, content, **options)

    club.monkeypatch.setattr(discord.Thread, "send", stalling)
    await night.tap(night.organiser, "Start now")
    await club.wait(3)
    assert len(night.live_threads()) == 2


async def test_a_reminder_that_discord_keeps_failing_does_not_delay_the_start(club, night):
    await night.open(starts="in 10 minutes")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=None)

    await club.wait(10 * MINUTE)
    assert len(night.live_threads()) == 1


@pytest.mark.parametrize("code", [200001, 20031, 240000, 50035])
async def test_a_name_that_discord_refuses_is_left_off_the_thread(club, night, code):
    club.env.inject_error(*THREAD, status=400, code=code)
    await night.start()

    assert [*night.threads] == ["Round 1 · Tournament"]


@pytest.mark.parametrize("days", [1, 40])
async def test_a_clock_that_is_ahead_for_a_moment_starts_and_cancels_nothing(club, night, days):
    await night.open(starts="in 30 minutes")
    now = discord.utils.utcnow
    with club.monkeypatch.context() as wrong:
        wrong.setattr(discord.utils, "utcnow", lambda: now() + timedelta(days))
        await club.restart()
        await club.wait(MINUTE)
    assert "Starts <t:" in night.post.text
    assert not night.threads

    await club.wait(30 * MINUTE)
    assert len(night.threads) == 1


async def test_a_tournament_whose_channel_is_deleted_is_cancelled(club, night):
    ann, *_ = await night.start()
    ann.channel = club.guild.create_text_channel("other")
    club.env.backend.delete_channel(club.channel.id)

    await club.wait(BREAK)
    assert "was cancelled" in (await night.slash(ann, "standings")).text
