"""One person cannot slow the rest, and nobody who plays by hand meets a limit."""

import asyncio
import itertools
from collections import Counter

import pytest

from cogs.kit.rate_limits import MOST_WAITING, RateLimited, RateLimits, Resource
from tests.scenes import STOCK, win

TOO_FAST = "That is too fast for me."


@pytest.fixture
def work_takes(monkeypatch):
    """Have every piece of costly work seem to take so many seconds."""

    def work_takes(seconds):
        ticks = itertools.count(step=seconds)
        monkeypatch.setattr("cogs.kit.rate_limits.perf_counter", ticks.__next__)

    return work_takes


async def answers_before_refusal(member, command):
    for count in range(100):
        if TOO_FAST in (await member.slash(command)).text:
            return count
    raise AssertionError("it was never refused")


async def test_the_costlier_a_request_the_sooner_it_is_refused(club, work_takes):
    ann, bob = club.members("Ann", "Bob")
    work_takes(0.4)
    assert await answers_before_refusal(ann, "stats") == 13
    work_takes(1.5)
    assert await answers_before_refusal(bob, "stats") == 4


async def test_a_refusal_says_how_long_to_wait_and_that_is_long_enough(club, work_takes):
    ann = club.member("Ann")
    work_takes(1.49)
    await answers_before_refusal(ann, "stats")
    assert ann.last.text == f"{TOO_FAST} Wait 5 seconds, then try again."
    await club.wait(4)
    assert (await ann.slash("stats")).text == f"{TOO_FAST} Wait 1 second, then try again."
    await club.wait(1)
    assert "no scores" in (await ann.slash("stats")).text


async def test_one_very_slow_request_does_not_shut_a_person_out(club, work_takes):
    ann = club.member("Ann")
    work_takes(30)
    assert await answers_before_refusal(ann, "stats") == 3


async def test_every_costly_request_is_limited_while_play_and_other_people_go_on(club, work_takes):
    ann, bob = club.members("Ann", "Bob")
    await win(club, ann, bob)
    (rematch,) = (it["custom_id"] for it in ann.last.buttons if it["label"] == "Rematch")
    match = rematch.split(":")[1]
    club.rig(["7H 9H", "2H 3H"], STOCK)
    await club.start(ann, rules="family")
    board = await ann.slash("leaderboard")
    work_takes(1.7)
    await answers_before_refusal(ann, "history")
    work_takes(0)

    for command in ("stats", "leaderboard", "history"):
        assert TOO_FAST in (await ann.slash(command)).text
        assert TOO_FAST not in (await bob.slash(command)).text
    assert not (await ann.slash("help")).parts(12)
    assert (await bob.slash("help")).parts(12)
    for custom_id in (
        "board:wins:all:9999",
        "board-mine:wins:all",
        "history:0:9999",
        f"match:{match}:0:0:0",
        f"step:{match}:1:1:0",
        f"record:{match}:1",
    ):
        assert TOO_FAST in (await ann.send_id(board, custom_id)).text
        assert TOO_FAST not in (await bob.send_id(board, custom_id)).text
    await ann.tap("Hint")
    assert TOO_FAST in (await ann.tap("Hint")).text
    assert not club.state.seats[0].hinted

    await ann.tap("Back")
    await ann.tap("7H")
    await ann.tap("Hint")
    assert "The hard computer would" in (await ann.tap("Hint")).text


async def test_stepping_through_a_replay_three_times_a_second_is_never_refused(club, work_takes):
    ann, bob = club.members("Ann", "Bob")
    await win(club, ann, bob)
    await ann.tap("Replay")
    work_takes(0.06)
    for label in ["Last", "First"] * 50:
        assert TOO_FAST not in (await ann.tap(label)).text
        await club.wait(1 / 3)


async def test_fifty_taps_a_second_can_be_kept_up_and_no_more(club):
    ann, bob = club.members("Ann", "Bob")
    assert await answers_before_refusal(ann, "eights hand") == 50
    assert TOO_FAST not in (await bob.slash("eights hand")).text
    await club.wait(1.05)
    assert await answers_before_refusal(ann, "help") == 50


async def test_autocomplete_counts_as_a_tap_and_past_the_limit_offers_nothing(club):
    ann = club.member("Ann")
    offers = [await ann.actor.autocomplete(club.channel, "rules", "rules", "") for _ in range(51)]
    assert [bool(offer) for offer in offers] == [True] * 50 + [False]


async def test_many_people_at_once_leave_readers_and_searchers_for_play():
    limits, running, most = RateLimits(), Counter(), Counter()

    async def ask(user_id, resource):
        async with limits.costly(user_id, resource):
            running[resource] += 1
            most[resource] = max(most[resource], running[resource])
            await asyncio.sleep(0)
            running[resource] -= 1

    await asyncio.gather(*(ask(*it) for it in enumerate([*Resource] * 10)))
    assert most == {Resource.DATABASE: 2, Resource.SEARCHERS: 1, Resource.PAINTER: 1}


async def test_people_take_turns_and_one_persons_queue_is_short():
    limits, served = RateLimits(), []

    async def ask(user_id):
        async with limits.costly(user_id, Resource.PAINTER):
            served.append(user_id)
            await asyncio.sleep(0)

    outcomes = await asyncio.gather(*map(ask, [1] * 8 + [2]), return_exceptions=True)
    assert served == [1, 2, 1, 1, 1, 1]
    assert sum(isinstance(it, RateLimited) for it in outcomes) == 8 - MOST_WAITING


async def test_only_a_request_that_overlaps_the_same_persons_last_is_held_back(monkeypatch):
    monkeypatch.setattr("cogs.kit.rate_limits.OVERLAP_PAUSE", 3600)
    limits = RateLimits()

    async def ask(user_id):
        async with limits.costly(user_id):
            await asyncio.sleep(0)

    await ask(1)
    first, second, other = (asyncio.create_task(ask(user_id)) for user_id in (1, 1, 2))
    done, _ = await asyncio.wait([first, second, other], timeout=0.05)
    second.cancel()
    assert done == {first, other}


async def test_requests_that_are_cancelled_give_up_their_places():
    limits = RateLimits()
    async with limits.costly(1, Resource.PAINTER):
        for _ in range(MOST_WAITING + 1):
            with pytest.raises(TimeoutError):
                async with asyncio.timeout(0), limits.costly(2, Resource.PAINTER):
                    pass
    async with asyncio.timeout(5), limits.costly(2, Resource.PAINTER):
        pass
