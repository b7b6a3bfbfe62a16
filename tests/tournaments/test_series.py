"""Tournaments that repeat, and channels that hold several."""

from dataclasses import replace
from datetime import datetime
from unittest.mock import AsyncMock
from zoneinfo import ZoneInfo

import pytest

from bot.tournaments.repeats import Repeat, Slot
from bot.tournaments.series import next_night
from bot.tournaments.state import End, Series
from bot.tournaments.typed_times import read_start
from tests.daily.scenes import now
from tests.home import scenes as home
from tests.home.scenes import notified
from tests.scenes import DAY, plain
from tests.tournaments.nights import started
from tests.tournaments.scenes import Nights, delete_data

WEEK = 7 * DAY
WEEKLY = {"starts": "in 2 hours", "repeat": "weekly", "rounds": 1}


@pytest.fixture
def nights(night):
    return Nights(night.club)


@pytest.mark.parametrize(
    ("repeat", "zone", "times"),
    [
        ("weekly", "Europe/Berlin", "2027-03-19 20:00, 2027-03-26 20:00, 2027-04-02 20:00"),
        ("weekly", "America/New_York", "2027-10-29 20:00, 2027-11-05 20:00, 2027-11-12 20:00"),
        ("weekly", "Europe/Berlin", "2027-03-21 02:30, 2027-03-28 03:30, 2027-04-04 02:30"),
        ("weekly", "Europe/Berlin", "2027-10-24 02:30, 2027-10-31 02:30, 2027-11-07 02:30"),
        ("monthly", "Europe/Berlin", "2027-01-31 20:00, 2027-02-28 20:00, 2027-03-31 20:00"),
        ("monthly", "Asia/Tokyo", "2027-12-31 00:30, 2028-01-31 00:30, 2028-02-29 00:30"),
    ],
)
def test_nights_keep_their_local_time_and_their_date(repeat, zone, times):
    first, *later = times.split(", ")
    at = datetime.fromisoformat(first).replace(tzinfo=ZoneInfo(zone)).timestamp()
    slot = Slot(at, zone)
    for expected in later:
        slot = slot.next_after(Repeat(repeat), at)
        at = slot.time(Repeat(repeat))
        assert f"{datetime.fromtimestamp(at, ZoneInfo(zone)):%Y-%m-%d %H:%M}" == expected


@pytest.mark.parametrize(
    ("typed", "zones"),
    [
        ("Friday 8pm EST", ["America/New_York"]),
        ("Friday 8pm CST", ["UTC+08:00", "America/Chicago"]),
        ("Friday 8pm", ["Asia/Tokyo"]),
        ("<t:1800000000:F> UTC+05:30", ["UTC+05:30"]),
    ],
)
def test_a_start_remembers_the_zone_that_it_was_given_in(typed, zones):
    found = read_start(typed, 1_799_000_000, "en", ZoneInfo("Asia/Tokyo"))
    assert [found.meant_in[it] for it in found.times] == zones


def test_nights_that_the_bot_was_down_for_are_neither_made_up_nor_held_against_the_series():
    series = Series(1, Repeat.WEEKLY, Slot(DAY, "UTC"), empty_nights=2)
    missed = replace(started(4, series=series), rounds=(), end=End.LAPSED)
    following = next_night(missed, 3 * WEEK + DAY - 60, 2)
    assert (following.starts_at, following.series.empty_nights) == (4 * WEEK + DAY, 2)


@pytest.mark.parametrize("rounds", [None, 5])
def test_the_next_night_keeps_only_a_number_of_rounds_that_the_organiser_chose(rounds):
    ended = replace(
        started(4, series=Series(1, Repeat.WEEKLY, Slot(DAY, "UTC")), swiss_rounds=rounds),
        end=End.SKIPPED,
    )
    assert next_night(ended, DAY, 2).swiss_rounds == rounds


async def test_the_table_adds_up_the_nights_and_respects_who_hides_or_has_gone(club, nights):
    ann, ben, cleo, dev = await nights.open(**WEEKLY)
    await nights.play()
    assert notified(club, "You played last time") == [{ann.id, ben.id, cleo.id, dev.id}]
    await cleo.tap("Hide me", await cleo.slash("privacy"))
    await nights.play(ann, ben, cleo, dev)
    assert notified(club, "You played last time")[1:] == [{ann.id, ben.id, dev.id}]

    history = await ben.slash("tournament history")
    assert "Cup · After 2 nights\n🥇 Ann · 8 pts\n🥈 Ben · 6 pts" in plain(history)
    await delete_data(ann)
    assert plain(await ben.tap("Series table", history)).splitlines()[3:6] == [
        "🥇 Ben · 6 pts · 2 nights ◀",
        "🥈 A hidden player · 4 pts · 2 nights",
        "🥉 Dev · 2 pts · 2 nights",
    ]
    assert "Cleo · 4 pts" in plain(await nights.tap(cleo, "Series table"))


async def test_an_edit_carries_on_but_a_move_can_be_for_one_night(club, nights):
    await nights.open(0, **WEEKLY)
    first, olga = nights.start_shown, nights.organiser
    moved = await nights.slash(olga, "edit", starts=f"<t:{first + DAY}>", seats=2)
    await nights.confirm(olga, moved, "Move only this night")
    assert nights.start_shown == first + DAY

    asked = await nights.slash(olga, "cancel")
    await nights.confirm(olga, asked, "Skip this night")
    assert nights.start_shown == first // 60 * 60 + WEEK
    assert "2 seats a table" in nights.post.text
    assert "skipped this night" in nights.posts[0].text

    await nights.slash(olga, "edit", starts=f"<t:{first + DAY}> Tokyo")
    await nights.confirm(olga, await nights.slash(olga, "cancel"), "Skip this night")
    assert nights.start_shown == first // 60 * 60 + DAY + WEEK
    assert "(Tokyo)" in nights.post.text

    asked = await nights.slash(olga, "cancel")
    assert (
        "Only an organiser"
        in (await club.member("Eve").send_id(nights.post, asked.buttons[0]["custom_id"])).text
    )
    await nights.confirm(olga, asked, "Stop the series")
    assert ["Sign up" in it.labels for it in nights.posts] == [False] * 3


async def test_the_last_night_is_played_and_none_follows(club, nights):
    await nights.open(**WEEKLY)
    await nights.slash(nights.organiser, "edit", repeat="never")
    assert "last night of its series" in nights.post.text
    await nights.play()
    (result,) = nights.posts
    assert "**Ann** is the champion" in result.text


async def test_with_no_start_time_it_repeats_from_when_it_was_started(club, nights):
    await nights.start(repeat="weekly", rounds=1)
    began = now(club)
    await nights.play_round()
    await club.wait(2)
    assert began - 62 <= nights.start_shown - WEEK <= began


async def test_three_empty_nights_stop_it_and_the_organiser_is_told(club, nights):
    await nights.open(1, **WEEKLY)
    for _ in range(3):
        at = nights.start_shown
        await nights.wait_until(at)
        await nights.wait_until(at + 3600)
    assert ["Sign up" in it.labels for it in nights.posts] == [False] * 3
    assert nights.pinged("The series has stopped") == ["Olga"]


async def test_a_series_stops_with_its_channel(club, nights):
    await nights.open(1, **WEEKLY)
    at = nights.start_shown
    club.env.backend.delete_channel(club.channel.id)
    await nights.wait_until(at)
    olga = nights.organiser
    olga.channel = club.guild.create_text_channel("other")
    assert "There is no tournament here" in (await nights.slash(olga, "cancel")).text


async def test_a_future_sign_up_leaves_its_channel_free_for_another(club, nights):
    await nights.open(0, name="League", starts="in 5 hours", repeat="weekly")
    olga = nights.organiser
    refused = await nights.slash(olga, "create", name="Twin", starts="in 5 hours")
    assert "already has a tournament at that time" in refused.text

    await nights.start(rounds=2)
    assert "No new round" in (await nights.slash(olga, "pause")).text
    assert "Which of this channel's" in (await nights.slash(olga, "cancel")).text
    offered = await olga.actor.autocomplete(club.channel, "tournament cancel", "which", "lea")
    assert [it["name"] for it in offered] == ["2. League"]
    for which in (offered[0]["value"], offered[0]["name"], " league"):
        asked = await nights.slash(olga, "cancel", which=which)
        assert asked.text.startswith("### 🏆 League")


async def test_a_start_cannot_be_moved_to_within_an_hour_of_another_in_its_channel(club, nights):
    await nights.open(0, name="League", starts="in 5 hours")
    olga = nights.organiser
    await nights.slash(olga, "create", name="Cup", starts="in 8 hours")
    at = nights.start_shown
    refused = await nights.slash(olga, "edit", which="Cup", starts="in 330 minutes")
    assert "already has a tournament at that time" in refused.text
    assert nights.start_shown == at
    await nights.slash(olga, "edit", which="Cup", starts="in 450 minutes")
    assert nights.start_shown == pytest.approx(at - 1800, abs=60)


async def test_a_night_leaves_only_its_result_and_the_champions_ping(club, night):
    await night.open(8, starts="in 30 minutes", rounds=2)
    await club.wait(30 * 60 + 5)
    await night.play_to_the_end()
    await club.wait(2)
    assert len(night.threads) == 4
    assert ["is the champion" in it.text for it in club.public()] == [True, True]


async def test_the_banned_are_not_invited_back_nor_the_removed_listed(club, nights):
    mod = club.member("Mo", manage_messages=True)
    ann, ben, cleo, dev, eve = await nights.start(5, seats=6, repeat="weekly", rounds=1)
    await mod.slash("eights-moderate ban", player=ben.actor)
    await mod.tap("Ban for good")
    await nights.remove(eve)
    await nights.play_round()
    await club.wait(2)
    assert notified(club, "You played last time") == [{ann.id, cleo.id, dev.id}]

    await mod.slash("leaderboard", by="wins")
    await mod.tap("Moderate")
    await mod.pick("Remove someone", "Cleo")
    table = plain(await nights.tap(dev, "Series table"))
    assert [it.name for it in nights.players if it.name in table] == ["Ann", "Ben", "Dev"]


async def test_the_home_post_keeps_its_tournament_between_two_nights(club, nights):
    await home.set_up(club)
    await nights.open(0, **WEEKLY)
    assert "🏆 Cup" in await home.reads(club)
    await club.wait(120)
    club.env.inject_error("POST", "/channels/*/messages", status=503, code=0, times=None)
    club.env.inject_error("PATCH", f"/channels/*/messages/{nights.post.id}", status=503, times=None)
    olga = nights.organiser
    await nights.confirm(olga, await nights.slash(olga, "cancel"), "Skip this night")
    assert "🏆 Cup" in plain(home.home(club))


async def test_the_latest_tournament_is_the_last_to_end_however_early_it_was_posted(club, night):
    await night.open(0, name="Early bird", starts="in 5 hours")
    await night.open(0)
    for name in ("Cup", "Early bird"):
        await night.slash(night.organiser, "cancel", which=name)

    history = (await night.slash(night.organiser, "history")).text
    assert history.index("Early bird") < history.index("Cup")
    assert "Early bird" in (await night.slash(night.organiser, "standings")).text


async def test_a_threads_notice_that_outlived_the_bot_is_deleted_after_the_restart(club, night):
    def notices():
        return [it for it in club.public() if it.text == "Round 1 · Cup"]

    await night.open()
    with club.monkeypatch.context() as killed:
        killed.setattr(club.bot, "wait_for", AsyncMock(side_effect=TimeoutError))
        await night.tap(night.organiser, "Start now")
    assert len(notices()) == 1

    await club.restart()
    await club.wait(1)
    assert notices() == []
