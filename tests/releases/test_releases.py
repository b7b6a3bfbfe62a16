"""What each release stored, posted and offered still works. `record.py` made the fixtures."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.settings import Settings
from tests.releases.server import FOLDER, PRESETS, Server, command_line
from tests.scenes import end, ranking


@pytest.fixture(params=sorted(it.parent.name for it in FOLDER.glob("*/games.db")))
def release(request):
    return FOLDER / request.param


def read(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


@pytest.fixture
async def server(club, release, tmp_path):
    """The release's server, after its host has upgraded the bot."""
    server = Server.make(club)
    await club.wait(300)  # The fixtures took less simulated time than this.
    path = shutil.copy(release / "games.db", tmp_path / "released.db")
    await club.restart(database_url=f"sqlite:///{path}")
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


async def test_an_upgrade_loses_no_row(server, release, tmp_path):
    before, after = rows(release / "games.db"), rows(tmp_path / "released.db")
    assert {name: count for name, count in before.items() if after[name] < count} == {}


async def test_the_board_stands_as_it_was_without_the_hidden_player(server):
    alice, *_ = server.go_to("finished")
    board = await alice.slash("leaderboard")
    assert ranking(board) == [("🥇", "Bob", "1042"), ("🥈", "Alice", "1015")]


async def test_the_old_matches_have_earned_their_achievements_once(server):
    _, bob, *_ = server.go_to("finished")
    for _ in range(2):
        listed = await bob.slash("achievements")
        assert "⭐ **First win**" in listed.text
        assert "⭐ **Three in a row**" in listed.text
        assert "Ten wins · **3/10**" in listed.text
        assert "still being checked" not in listed.text
        await server.club.restart()


async def test_the_saved_rule_set_and_the_deal_codes_still_open(server, release):
    alice, *_ = server.go_to("finished")
    rules = await alice.slash("rules", rules="ours")
    assert "**Queen of spades:** the next player picks up 5" in rules.text
    for code in read(release, "deal_codes").values():
        await alice.slash("eights play", deal=code)
        await alice.tap("Start")
        assert server.club.state.match.deal.code == code.replace("-", "")
        await server.club.play_out(alice)


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_live_match_takes_its_old_buttons_and_plays_to_its_end(server, release, preset):
    club, posted = server.club, read(release, "posted")[f"live-{preset}"]
    alice, bob, *_ = server.go_to(f"live-{preset}")
    for player in (alice, bob):
        await tap_old(player, posted[player.name]["buttons"]["My hand"])
        assert [card for card, _ in player.hand.cards] == posted[player.name]["hand"]
        assert player.on_turn == posted[player.name]["on_turn"]

    before = club.state.match.deal.position
    old = posted["Bob"]
    draws = [it for label, it in old["buttons"].items() if label.startswith("Draw")]
    await bob.send_id(bob.hand, (old["playable"] + draws)[0])
    if "Back" in bob.hand.labels:  # A wild or a burst takes another tap.
        await bob.move()
    assert club.state.match.deal.position != before

    await club.play_out(alice, bob)
    assert "the match" in club.public()[-1].text


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_match_put_on_hold_resumes_by_its_old_button(server, release, preset):
    *_, dave = server.go_to(f"aside-{preset}")
    await tap_old(dave, read(release, "posted")[f"aside-{preset}"]["Dave"]["buttons"]["Resume"])
    assert len(server.club.state.seats) == 3
    await server.club.play_out(dave)
    assert "the match" in server.club.public()[-1].text


async def test_a_live_match_that_is_ended_is_played_out_and_rated(server):
    alice, bob, *_ = server.go_to("live-classic")
    await end(alice)
    await bob.tap("End the match")
    result = server.club.public()[-1].text
    assert "Computers took over" in result
    assert result.count("Rating") == 2


async def test_the_lobby_takes_a_player_and_starts_by_its_old_buttons(server, release):
    alice, _, carol, _ = server.go_to("lobby")
    buttons = read(release, "posted")["lobby"]["Alice"]["buttons"]
    await tap_old(carol, buttons["Join"])
    await tap_old(alice, buttons["Start"])
    table = server.club.state
    assert [seat.name for seat in table.seats if seat.user_id] == ["Alice", "Bob", "Carol"]
    assert table.match.deal.position.rules.jokers


async def test_the_buttons_under_old_results_still_work(server, release):
    alice, *_ = server.go_to("finished")
    buttons = read(release, "posted")["finished"]["Alice"]["buttons"]
    assert "Download" in (await tap_old(alice, buttons["Replay"])).labels
    await tap_old(alice, buttons["Rematch"])
    assert "Start" in server.club.public()[-1].labels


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


async def test_a_past_months_change_of_rating_is_the_sum_that_its_results_show(server, tmp_path):
    shown = """SELECT user_id,
        1000 * sum((rating_before + rating_change + 500) / 1000 - (rating_before + 500) / 1000)
        FROM match_scores WHERE rating_before GROUP BY user_id"""
    summed = """SELECT user_id, rating_change FROM standings
        WHERE period LIKE '____-__' AND rated_matches ORDER BY user_id"""
    with closing(sqlite3.connect(tmp_path / "released.db")) as db:
        assert db.execute(summed).fetchall() == db.execute(shown).fetchall() != []
