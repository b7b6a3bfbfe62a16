"""Setting and moving the start, pausing, and looking back."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.tournaments.scenes import BREAK, MINUTE


async def set_zone(club, typed):
    manager = club.member("Mia", manage_guild=True)
    await manager.slash("eights-settings")
    await manager.tap("Set time zone")
    return await manager.submit({"zone": typed})


def start_on(post):
    return int(post.text.partition("Starts <t:")[2].partition(":")[0])


async def test_with_the_servers_zone_a_weekday_and_an_hour_are_enough(club, night):
    assert "cannot tell which time zone" in (await set_zone(club, "CST")).text
    assert "America/New\\_York" in (await set_zone(club, " new york ")).text

    asked = await night.slash(night.organiser, "create", name="Cup", starts="Friday 8pm")
    assert "Starts when an organiser taps" in night.post.text
    await night.confirm(night.organiser, asked, "Start then")

    local = datetime.fromtimestamp(start_on(night.post), ZoneInfo("America/New_York"))
    assert f"{local:%A %H:%M}" == "Friday 20:00"
    assert "not set" in (await set_zone(club, "")).text


async def test_a_suggestion_spells_a_time_out_and_needs_no_confirming(club, night):
    olga, typing = night.organiser, (club.channel, "tournament create", "starts")
    morning, evening = await olga.actor.autocomplete(*typing, "tomorrow at 8 Berlin")
    assert " 08:00 Europe/Berlin · in " in morning["name"]
    assert " 20:00 Europe/Berlin · in " in evening["name"]
    assert await olga.actor.autocomplete(*typing, "tomorr") == []

    await night.slash(olga, "create", name="Cup", starts=evening["value"], repeat="monthly")
    assert evening["value"].split()[0] in night.post.text
    assert "Repeats every month: day 2, 8:00\u202fPM (Berlin)." in night.post.text
    edited = await night.slash(olga, "edit", starts=morning["name"])
    assert morning["value"].split()[0] in edited.text


async def test_moving_the_start_tells_the_players_and_keeps_them_signed_up(club, night):
    await night.open(starts="in 20 minutes")
    await night.slash(night.organiser, "edit", starts="in two hours", seats=2, format="knockout")
    assert night.pinged("The start has changed") == ["Ann", "Ben", "Cleo", "Dev"]
    assert "Knockout · 2 rounds · 2 seats" in night.post.text
    await club.wait(119 * MINUTE)
    assert not night.threads

    await club.wait(MINUTE)
    assert len(night.threads) == 2
    for late in ({"starts": "in 1 hour"}, {"seats": 4}):
        assert "has started" in (await night.slash(night.organiser, "edit", **late)).text
    await night.slash(night.organiser, "edit", name="Cup of Cups")
    assert "Cup of Cups" in night.post.text


async def test_a_time_that_has_passed_by_the_tap_is_refused_and_a_start_can_be_cleared(club, night):
    await night.open(starts="in 11 hours")
    soon = start_on(night.post) - (11 * 60 - 5) * MINUTE
    typed = f"{datetime.fromtimestamp(soon, ZoneInfo('UTC')):%Y-%m-%d %H:%M} UTC"
    asked = await night.slash(night.organiser, "edit", starts=typed)
    await club.wait(6 * MINUTE)
    assert "has passed" in (await night.confirm(night.organiser, asked, "Start then")).text

    options = await night.slash(night.organiser, "edit")
    await night.confirm(night.organiser, options, "Clear the start time")
    assert "Starts when an organiser taps" in night.post.text


async def test_starting_before_the_set_time_asks_first(night):
    await night.open(starts="in 30 minutes")
    asked = await night.tap(night.organiser, "Start now")
    assert "may lose their first match" in asked.text
    assert not night.threads

    await night.confirm(night.organiser, asked, "Start now")
    assert len(night.threads) == 1


async def test_a_pause_is_told_and_after_it_people_get_time_to_come_back(club, night):
    await night.start(rounds=2)
    oscar, everyone = club.member("Oscar", manage_events=True), ["Ann", "Ben", "Cleo", "Dev"]
    assert "not paused" in (await night.slash(oscar, "resume")).text
    await night.slash(night.organiser, "pause")
    assert "paused already" in (await night.slash(oscar, "pause")).text
    assert night.pinged("has paused") == everyone

    await night.play_round()
    await club.wait(24 * 60 * MINUTE)
    await night.slash(oscar, "resume")
    assert night.pinged("No round begins before") == everyone
    await club.wait(9 * MINUTE)
    assert len(night.threads) == 1

    await club.wait(MINUTE)
    assert len(night.threads) == 2
    assert "last round" in (await night.slash(oscar, "pause")).text


async def test_a_short_pause_costs_only_the_usual_break(club, night):
    await night.start(rounds=2)
    await night.play_round()
    await night.slash(night.organiser, "pause")
    await night.tap(night.organiser, "Resume")

    await club.wait(BREAK)
    assert len(night.threads) == 2


async def test_an_earlier_champion_is_found_in_the_history(club, night):
    sam = club.member("Sam")
    assert "None has ended yet" in (await night.slash(sam, "history")).text
    await night.start(rounds=1)
    await night.play_round()
    for number in range(6):
        await night.slash(night.organiser, "create", name=f"Plate {number}")
        await night.slash(night.organiser, "cancel")

    assert "**Plate 5**" in (await night.slash(sam, "history")).text
    assert "**Ann** is the champion!" in (await sam.tap("Next")).text
    assert "🥇 Ann · 3 pts" in (await sam.tap("Standings")).text


async def test_creating_again_before_the_time_is_confirmed_corrects_the_same_tournament(night):
    organiser = night.organiser
    await night.slash(organiser, "create", name="Cup", starts="20h CET", repeat="weekly")
    asked = await night.slash(organiser, "create", name="cup", starts="Friday 8pm EST", seats=2)
    await night.confirm(organiser, asked, "Start then")
    (post,) = (it.text for it in night.club.public() if it.text.startswith("### 🏆"))
    assert "Starts <t:1767402000:F>" in post
    assert "2 seats" in post
    assert "Repeats" not in post

    await night.slash(organiser, "create", name="Cup", starts="in 2 hours")
    assert len([it for it in night.club.public() if it.text.startswith("### 🏆")]) == 2


async def test_a_removal_before_the_start_is_plain_to_both_and_said_in_the_servers_language(night):
    (ann,) = await night.open(1)
    olga = night.organiser
    manager = night.club.member("Mia", manage_guild=True)
    await manager.slash("eights-settings")
    await manager.pick("Language", "Deutsch")
    asked = await night.slash(olga, "remove", player=ann.actor)
    told = await night.confirm(olga, asked, "Remove")
    assert told.text.startswith(f"<@{ann.id}>")
    assert "Turnier" in told.text
    assert asked.text == "The tournament has been updated."

    place = await night.slash(ann, "standings")
    assert "An organiser removed you." in place.text
    assert place.labels == []
