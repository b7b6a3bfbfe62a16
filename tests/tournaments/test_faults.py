"""A tournament goes on, or ends, whatever Discord refuses."""

from tests.tournaments.scenes import BREAK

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
    assert "**Ann** is the champion!" in night.post.text


async def test_a_table_that_finds_no_place_in_time_is_a_draw(club, night):
    await club.lobby(club.member("Sam"))
    await night.open(rounds=1)
    club.env.inject_error(*THREAD, status=400, code=160006, times=None)
    await night.tap(night.organiser, "Start now")
    assert "1 table is not open yet" in night.post.text

    await club.wait(20 * 60)
    assert night.post.text.count("· 2 pts") == 4


async def test_a_name_that_automod_blocks_is_left_off_the_thread(club, night):
    club.env.inject_error(*THREAD, status=400, code=200001)
    await night.start()

    assert [*night.threads] == ["Round 1 · Tournament"]


async def test_a_tournament_whose_channel_is_deleted_is_cancelled(club, night):
    ann, *_ = await night.start()
    ann.channel = club.guild.create_text_channel("other")
    club.env.backend.delete_channel(club.channel.id)

    await club.wait(BREAK)
    assert "was cancelled" in (await night.slash(ann, "standings")).text
