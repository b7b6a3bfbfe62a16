"""What each release stored, posted and offered still works. `record.py` made the fixtures."""

import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.settings import Settings
from tests.releases.server import FOLDER, PRESETS, REGIONAL, Server, command_line
from tests.scenes import call_and_move, end, plain, ranking

since_b1186dd = pytest.mark.parametrize("release", [FOLDER / "b1186dd"], ids=["b1186dd"])
only_a830acc = pytest.mark.parametrize("release", [FOLDER / "a830acc"], ids=["a830acc"])


@pytest.fixture(params=sorted(it.parent.name for it in FOLDER.glob("*/games.db")))
def release(request):
    return FOLDER / request.param


def read(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


@pytest.fixture
async def server(club, release, club_folder):
    """The release's server, after its host has upgraded the bot. That is slow, so scenes share it.

    Hands follow each other quickly, so that no turn runs out at the tables that a test leaves be.
    """
    server = Server.make(club)
    if release.name == "a830acc":
        await club.wait(300)  # Its fixtures took less simulated time than this.
    else:
        server.add_threads(read(release, "threads"))
        await club.env.advance_time(read(release, "seconds"))
    path = shutil.copy(release / "games.db", club_folder / "released.db")
    await club.restart(database_url=f"sqlite:///{path}", deal_pause_seconds=1)
    await club.wait(5)
    return server


def rows(path):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
        names = [it for (it,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}


def holds(today, then):
    """Whether today's value holds all of the released one. It may have more keys."""
    if isinstance(then, dict):
        return all(key in today and holds(today[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(today) == len(then) and all(map(holds, today, then))
    return today == then


async def tap_old(member, custom_id):
    return await member.send_id(await member.slash("rules"), custom_id)


async def test_the_rows_the_board_the_saved_rules_and_the_deal_codes_are_as_they_were(
    server, release, club_folder
):
    before, after = rows(release / "games.db"), rows(club_folder / "released.db")
    assert {name: count for name, count in before.items() if after[name] < count} == {}

    alice, *_ = server.go_to("finished")
    then = ranking(SimpleNamespace(text=read(release, "board")))
    assert [name for _, name, _ in then] == ["Bob", "Alice"]  # Carol is hidden.
    assert ranking(await alice.slash("leaderboard")) == then

    rules = await alice.slash("rules", rules="ours")
    assert "**Queen of spades:** the next player picks up 5" in rules.text

    club = server.club
    for name, code in read(release, "deal_codes").items():
        club.channel = club.guild.create_text_channel(f"deal-{name}")
        opener = club.member("Opener")
        await club.start(opener, deal=code)
        dealt = club.state.match
        assert dealt.deal.code == code.replace("-", ""), name
        await opener.move()
        assert club.state.match != dealt, name


@only_a830acc
async def test_the_old_matches_give_a_months_change_of_rating_and_their_achievements_once(
    server, club_folder
):
    shown = """SELECT user_id,
        1000 * sum((rating_before + rating_change + 500) / 1000 - (rating_before + 500) / 1000)
        FROM match_scores WHERE rating_before GROUP BY user_id"""
    summed = """SELECT user_id, rating_change FROM standings
        WHERE period LIKE '____-__' AND rated_matches ORDER BY user_id"""
    with closing(sqlite3.connect(club_folder / "released.db")) as db:
        assert db.execute(summed).fetchall() == db.execute(shown).fetchall() != []

    _, bob, *_ = server.go_to("finished")
    listed = (await bob.slash("achievements")).text
    await server.club.restart()
    for text in (listed, (await bob.slash("achievements")).text):
        assert "⭐ **First win**" in text
        assert "⭐ **Three in a row**" in text
        assert "Ten wins · **3/10**" in text
        assert "still being checked" not in text


@since_b1186dd
async def test_the_past_season_the_achievements_and_a_finished_daily_attempt_stand(server, release):
    alice, *_ = server.go_to("finished")
    seasons = await alice.slash("seasons")
    for line in read(release, "seasons").splitlines()[1:5]:
        assert line in seasons.text
    earned = (await alice.slash("achievements")).text
    assert "**Achievements** 3 of" in earned
    assert "Just in time, Four wilds, No extra cards" in earned

    *_, dave = server.go_to("daily")
    assert "Streak: 1 day" in plain(await dave.slash("daily"))


async def go_on_with_old_buttons(server, release, channel):
    """Find each hand as it was, and make one move by a button that the release posted."""
    club, posted = server.club, read(release, "posted")[channel]
    players = [it for it in server.go_to(channel) if posted[it.name]["hand"]]
    for player in players:
        await tap_old(player, posted[player.name]["buttons"]["My hand"])
        assert [card for card, _ in player.hand.cards] == posted[player.name]["hand"], channel
        assert player.on_turn == posted[player.name]["on_turn"], channel

    before = club.state.match.deal.position
    (mover,) = (it for it in players if it.on_turn)
    old = posted[mover.name]
    draws = [it for label, it in old["buttons"].items() if label.startswith("Draw")]
    await mover.send_id(mover.hand, (old["playable"] + draws)[0])
    if "Back" in mover.hand.labels:  # A wild or a burst takes another tap.
        await mover.move()
    assert club.state.match.deal.position != before, channel
    return players


async def test_each_live_match_takes_its_old_buttons_and_plays_to_its_end(server, release):
    server.club.deal_few(2)  # In the hands that follow the stored one.
    for preset in PRESETS:
        await server.club.play_out(*await go_on_with_old_buttons(server, release, f"live-{preset}"))
        assert "the match" in server.club.public()[-1].text, preset


@since_b1186dd
async def test_every_regional_match_plays_on_to_its_next_hand(server, release):
    for preset in REGIONAL:
        players = await go_on_with_old_buttons(server, release, f"live-{preset}")
        while server.club.state.to_move is not None:
            await call_and_move(next(it for it in players if it.on_turn))
        assert len(server.club.state.match.sheet) == 1, preset


@since_b1186dd
async def test_a_dms_table_and_the_private_games_take_their_old_buttons_and_end(server, release):
    server.club.deal_few(2)
    await server.club.play_out(*await go_on_with_old_buttons(server, release, "dm"))
    assert "the match" in server.club.public()[-1].text

    for channel, last in (("quick", "Again"), ("daily", "Share")):
        posted = read(release, "posted")[channel]
        (player,) = (it for it in server.go_to(channel) if posted[it.name]["on_turn"])
        old = posted[player.name]
        draws = [it for label, it in old["buttons"].items() if label.startswith("Draw")]
        hand = await tap_old(player, (old["playable"] + draws)[0])
        assert "out of date" not in hand.text, channel
        while last not in player.last.labels:
            await player.move()
        assert server.club.public() == [], channel


@since_b1186dd
async def test_a_tournament_in_mid_round_goes_on_to_its_champion(server, release):
    club = server.club
    club.deal_few(2)
    await club.play_out(*await go_on_with_old_buttons(server, release, "Round 1, table 2 · Cup"))
    await club.wait(40)
    second_round = [name for name in server.find_threads() if name.startswith("Round 2")]
    assert len(second_round) == 2
    for name in second_round:
        seated = [it for it in server.go_to(name) if club.state.seat_of(it.id) is not None]
        for player in seated:
            await player.tap("My hand")
        await club.play_out(*seated)
    await club.wait(2)
    assert any("is the champion!" in it.text for it in club.public(server.channels["cup"]))


async def test_each_match_put_on_hold_resumes_by_its_old_button(server, release):
    server.club.deal_few(2)
    for preset in PRESETS:
        *_, dave = server.go_to(f"aside-{preset}")
        await tap_old(dave, read(release, "posted")[f"aside-{preset}"]["Dave"]["buttons"]["Resume"])
        assert len(server.club.state.seats) == 3, preset
        await server.club.play_out(dave)
        assert "the match" in server.club.public()[-1].text, preset


async def test_the_buttons_of_a_result_and_a_lobby_work_and_an_ended_match_is_rated(
    server, release
):
    club, posted = server.club, read(release, "posted")
    alice, bob, carol, _ = server.go_to("live-classic")
    await end(alice)
    await bob.tap("End the match")
    result = club.public()[-1].text
    assert "Computers took over" in result
    assert result.count("Rating") == 2

    server.go_to("finished")
    buttons = posted["finished"]["Alice"]["buttons"]
    assert "Download" in (await tap_old(alice, buttons["Replay"])).labels
    await tap_old(alice, buttons["Rematch"])
    assert "Start" in club.public()[-1].labels

    server.go_to("lobby")
    buttons = posted["lobby"]["Alice"]["buttons"]
    await tap_old(carol, buttons["Join"])
    await tap_old(alice, buttons["Start"])
    assert [seat.name for seat in club.state.seats if seat.user_id] == ["Alice", "Bob", "Carol"]
    assert club.state.match.deal.position.rules.jokers


def test_hand_records_replay_to_the_same_positions_and_result(release):
    for name, then in read(release, "replays").items():
        ran = CliRunner().invoke(app, ["replay", "--json", str(release / "records" / name)])
        assert holds(json.loads(ran.stdout), then), name


def offered(commands, path=()):
    """Yield each command and option, with what a caller relies on."""
    for it in commands:
        name = (*path, it["name"])
        yield name, it["type"], bool(it.get("required"))
        yield from ((name, "choice", choice["value"]) for choice in it.get("choices", ()))
        yield from offered(it.get("options", ()), name)


async def test_every_slash_command_and_option_is_still_offered(club, release):
    today = [it.to_dict(club.bot.tree) for it in club.bot.tree.get_commands()]
    assert {*offered(read(release, "slash_commands"))} - {*offered(today)} == set()


def test_every_flag_and_setting_is_still_offered(release):
    for name, flags in read(release, "command_line").items():
        assert {*flags} <= {*command_line()[name]}
    assert {*read(release, "settings")} <= {*Settings.model_fields}
