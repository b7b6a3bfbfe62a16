"""A tournament from its sign-up to its champion, as each kind of person meets it."""

import pytest

from bot.delivery.painter import paint
from tests.scenes import HOSTILE, file_of, shows_hostile_name_as_text
from tests.storage.scenes import everything
from tests.tournaments.scenes import BREAK, MINUTE, delete_data


async def test_a_swiss_night_runs_from_one_command_to_its_champion(club, night):
    club.monkeypatch.setattr("bot.tournaments.running.poster.paint", paint)
    ann, ben, *_ = await night.open(8, rounds=2)
    assert "Swiss · 2 rounds · 4 seats a table" in night.post.text
    assert "Should take about" in night.post.text
    assert "3 points for first place" in (await night.tap(ann, "Rules")).text

    await night.tap(night.organiser, "Start now")
    first, second = night.threads.values()
    assert [*night.threads] == ["Round 1, table 1 · Cup", "Round 1, table 2 · Cup"]
    assert [it.name for it in night.called(first)] == ["Ann", "Dev", "Eve", "Hana"]
    assert f"<#{first.id}>\n<#{second.id}>" in night.post.text
    assert f"Your table is in <#{second.id}>" in (await night.slash(ben, "standings")).text

    await night.play_to_the_end()
    assert "**Ann** is the champion!" in night.post.text
    assert "🥇 Ann · 6 pts" in night.post.text
    assert file_of(club, night.post)[1].startswith(b"\xff\xd8")
    assert "Your place: **1** of 8" in (await night.slash(ann, "standings")).text
    stats = await ann.slash("stats")
    assert "**Tournaments won** 1 · Cup" in stats.text
    assert "2 of 5 rated matches" in stats.text


async def test_a_knockout_ends_at_a_final_and_tells_the_losers_where_they_stand(club, night):
    ann, *_, eve = await night.start(5, format="knockout", seats=2)
    assert "You have a bye" in (await night.tap(ann, "My place")).text
    assert "Sign up" not in night.post.labels

    await night.play_round()
    result = club.public(night.threads["Round 1, table 1 · Cup"])[-1]
    eve.channel = night.threads["Round 1, table 1 · Cup"]
    assert "Rematch" not in result.labels
    assert "You are out" in (await eve.tap("My place", result)).text
    assert "already out" in (await night.tap(eve, "Withdraw")).text

    await night.play_to_the_end()
    assert [it.name for it in night.called(night.threads["Final · Cup"])] == ["Ann", "Ben"]
    assert "**Ann** is the champion!" in night.post.text
    assert "Eve · out in round 1" in night.post.text


async def test_it_reminds_once_and_starts_by_itself_across_restarts(club, night):
    ann, *_ = await night.open(starts="in 30 minutes")
    assert "Starts <t:" in night.post.text

    await club.wait(21 * MINUTE)
    await club.restart()
    await club.wait(5 * MINUTE)
    (reminder,) = (it for it in club.public() if f"<@{ann.id}>" in it.text)
    assert "**Cup** starts <t:" in reminder.text
    assert not night.threads

    await club.wait(4 * MINUTE)
    await club.restart()
    await night.play_to_the_end()
    assert len(night.threads) == 3
    assert "🥇 Ann · 9 pts" in night.post.text
    assert club.public()[-1].stored.mention_user_ids == [night.players[0].id]


async def test_with_too_few_it_waits_an_hour_and_is_then_cancelled(club, night):
    await night.open(3, starts="in 5 minutes")
    assert "needs 4 players" in (await night.tap(night.organiser, "Start now")).text

    await club.wait(6 * MINUTE)
    assert "needs 1 more player" in club.public()[-1].text
    assert night.pinged("as soon as 4 have signed up") == ["Olga", "Ann", "Ben", "Cleo"]
    await club.wait(60 * MINUTE)
    assert "did not start in time" in night.post.text
    assert night.post.labels == []
    assert night.pinged("did not start in time") == ["Olga", "Ann", "Ben", "Cleo"]


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({"starts": "8pm"}, "Which time zone"),
        ({"starts": "soon"}, "cannot read that time"),
        ({"format": "knockout", "rounds": 3}, "Leave `rounds` out"),
        ({"rules": "bridge"}, "I do not know those rules"),
    ],
)
async def test_an_unclear_command_opens_nothing(club, night, options, answer):
    assert answer in (await night.slash(night.organiser, "create", name="Cup", **options)).text
    assert club.public() == []


async def test_only_an_organiser_runs_it(club, night):
    ann, ben, *_ = await night.open()

    answers = [
        await night.tap(ann, "Start now"),
        await night.slash(ann, "create", name="Mine"),
        await night.slash(ann, "remove", player=ben.actor),
        await night.slash(ann, "pause"),
        await night.slash(ann, "resume"),
        await night.slash(ann, "edit", name="Mine"),
        await night.slash(ann, "cancel"),
    ]
    assert all("**Manage Events**" in answer.text for answer in answers)
    assert "already has" in (await night.slash(night.organiser, "create", name="Two")).text
    assert "4 of 256" in night.post.text


async def test_tapping_twice_signs_up_once_and_starts_once(club, night):
    ann, *_ = await night.open(5)
    await night.tap(ann, "Sign up")
    assert "5 of 256" in night.post.text
    await night.tap(ann, "Withdraw")
    assert "not signed up" in (await night.tap(ann, "Withdraw")).text

    start = night.post.buttons[-1]["custom_id"]
    await night.tap(night.organiser, "Start now")
    assert "has started" in (await night.organiser.send_id(night.post, start)).text
    assert len(night.threads) == 1


async def test_a_table_keeps_its_seats_and_cannot_be_stopped_by_its_players(club, night):
    ann, *_ = await night.start(length="3")
    spectator = club.member("Sam")
    (thread,) = night.threads.values()
    ann.channel = spectator.channel = thread
    table = next(it for it in club.public(thread) if it.is_table())

    assert "Join" not in table.labels
    assert "tournament table" in (await ann.slash("eights pause")).text
    assert "tournament table" in (await ann.slash("eights end")).text
    assert "not in this tournament" in (await night.slash(spectator, "standings")).text


async def test_a_no_show_whose_stand_in_wins_does_not_go_on(club, night):
    _, ben, _, dev = await night.start(format="knockout", seats=2)
    first, second = night.threads.values()
    await night.win_at(second)
    dev.channel = first
    await dev.tap("My hand")

    await club.wait(2 * MINUTE)
    assert night.called(night.threads["Final · Cup"]) == [ben, dev]
    assert "Ann · no-show" in night.post.text


async def test_a_round_whose_time_is_up_is_played_out(club, night):
    club.monkeypatch.setattr("bot.tournaments.schedule.round_limit", lambda _: 30)
    await night.open(rounds=1, length="2")
    await club.wait(5 * MINUTE)  # No round ends so soon after the bot has started.
    await night.tap(night.organiser, "Start now")
    (thread,) = night.threads.values()
    await night.win_at(thread)
    await club.wait(20)
    assert "time is up at" in night.post.text

    await club.wait(10)
    assert "The round was closed." in club.public(thread)[-1].text
    assert "**Ann** is the champion!" in night.post.text


async def test_a_table_that_nobody_comes_to_does_not_use_up_the_round(club, night):
    await night.open(seats=2, rounds=1, length="2")
    night.rig(["2C 3C 4C 5C 6C 9C", "2C 3C 4C 5C 6C 9C"])
    await night.tap(night.organiser, "Start now")

    await club.wait(6 * MINUTE)
    assert "There is no champion" in night.post.text


async def test_a_latecomer_joins_a_swiss_and_whoever_withdraws_is_not_waited_for(club, night):
    ann, ben, cleo, dev = await night.start(rounds=2)
    late = club.member("Lou")
    assert "for the next round" in (await night.tap(late, "Sign up")).text
    assert "You have withdrawn" in (await night.withdraw(ann)).text

    await club.wait(BREAK)
    night.players.append(late)
    assert {*night.called(night.threads["Round 2 · Cup"])} == {ben, cleo, dev, late}
    assert "Ann · 0 pts · withdrawn" in night.post.text
    assert not any("host" in it.text for it in club.public(night.threads["Round 1 · Cup"]))
    assert "Sign up" not in night.post.labels


async def test_the_organiser_removes_pauses_resumes_and_cancels(club, night):
    ann, *_, eve = await night.start(5, seats=6)
    olga = night.organiser
    assert f"<@{eve.id}>" in (await night.remove(eve)).text
    assert "removed you" in (await night.tap(eve, "Sign up")).text

    await night.slash(olga, "pause")
    await night.play_round()
    await club.wait(10 * MINUTE)
    assert "Paused until" in night.post.text
    assert "**Manage Events**" in (await night.tap(ann, "Resume")).text

    await night.tap(olga, "Resume")
    await club.wait(10 * MINUTE)
    assert eve not in night.called(night.threads["Round 2 · Cup"])

    await night.slash(olga, "cancel")
    await olga.tap("Cancel tournament")
    await club.wait(BREAK)
    assert "was cancelled" in night.post.text
    assert {*club.public()[-1].stored.mention_user_ids} == {it.id for it in night.players[:4]}
    assert night.live_threads() == []
    assert "Tournaments won" not in (await ann.slash("stats")).text


async def test_hiding_and_deleting_take_effect_in_the_middle_of_a_night(club, night):
    ann, ben, *_ = await night.start(5, seats=6, rounds=2)
    await ann.slash("privacy")
    await ann.tap("Hide me")
    await club.wait(1)
    assert "Ann" not in night.post.text
    assert "Ann" in (await night.tap(ann, "My place")).text

    await ben.slash("privacy")
    await ben.tap("Export")
    assert b'"entrants": [\n{' in file_of(club, ben.last)[1]
    await delete_data(ben)
    await club.wait(1)
    assert "Ben" not in night.post.text

    await night.play_to_the_end()
    assert "**A hidden player** is the champion!" in night.post.text
    assert str(ben.id) not in str(await club.bot.services.database.read(everything))


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
async def test_a_champion_who_deletes_their_data_changes_nobodys_place(club, night, kind):
    ann, *_ = await night.start(format=kind, seats=2)
    await night.play_to_the_end()
    before = (await night.slash(night.organiser, "standings")).text
    assert "**Ann** is the champion!" in before

    await delete_data(ann)
    after = (await night.slash(night.organiser, "standings")).text
    assert after == before.replace("Ann", "A former player")


async def test_whoever_withdraws_from_a_knockout_by_mistake_can_come_back(club, night):
    ann, *_ = await night.start(5, format="knockout", seats=2)
    withdrawn = await night.withdraw(ann)
    assert "You have a bye" in (await ann.tap("Sign up", withdrawn)).text

    late = club.member("Lou")
    sign_up = night.post.buttons[0]["custom_id"].replace("standings", "enter")
    assert "too late" in (await late.send_id(night.post, sign_up)).text


async def test_a_hostile_name_stays_text(club, night):
    await night.slash(night.organiser, "create", name=HOSTILE)

    assert shows_hostile_name_as_text(club.public()[0])


async def test_a_player_who_looks_for_their_table_under_the_standings_is_shown_the_way(night):
    ann, *_ = await night.start()
    (thread,) = night.threads.values()

    for command in ("hand", "table", "leave", "pause"):
        assert f"Your table is in <#{thread.id}>" in (await ann.slash(f"eights {command}")).text
    assert "Your table" not in (await night.organiser.slash("eights table")).text
    await night.play_to_the_end()
    assert "Your table" not in (await night.players[1].slash("eights hand")).text
