"""Has the checked-out release write its fixtures: `pytest tests/releases/record.py`.

They go to a new folder named after the commit. Never remake the folder of an earlier release.
"""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

from bot.settings import Settings
from tests.daily import scenes as daily
from tests.releases.server import FOLDER, PRESETS, REGIONAL, Server, command_line
from tests.scenes import DAY, code_on, file_of

HOUSE_RULES = {"bursts": True, "jokers": True, "pickups": {"2": 2, "QS": 5}, "draws": 1}


async def some_moves(club, players, count):
    for _ in range(count):
        if not any(it.on_turn for it in players):
            await club.wait(8)  # Between hands.
        await next(it for it in players if it.on_turn).move()


async def finished_matches(server, folder):
    """Play a match of each preset and one by saved rules, and download a hand of each."""
    club, (alice, bob, carol, dave) = server.club, server.go_to("finished")
    await club.lobby(alice, rules="action")
    await club.set_options(alice, HOUSE_RULES)
    await alice.tap("House rules")
    await alice.tap("Save as…")
    await alice.submit({"name": "Ours"})
    await alice.slash("eights end")
    codes = {}
    for rules in (*PRESETS, *REGIONAL, "ours"):
        length = {"length": "2"} if rules in (*PRESETS, "ours") else {"length": "1"}
        await club.start(alice, bob, carol, rules=rules, computers=1, **length)
        await club.play_out(alice, bob, carol)
        codes[rules] = code_on(await alice.tap("Details"))
        await alice.tap("Replay")
        (folder / "records" / f"{rules}.json").write_bytes(
            file_of(club, await alice.tap("Download"))[1]
        )
    await club.start(dave, length="1")
    await club.play_out(dave)
    await carol.slash("privacy")
    await carol.tap("Hide me")
    return codes


async def open_tables(server):
    club = server.club
    for preset in PRESETS:
        *_, dave = server.go_to(f"aside-{preset}")
        await club.start(dave, rules=preset, length="2", computers=2)
        await some_moves(club, [dave], 3)
        await dave.slash("eights play")
        await dave.tap("Put it on hold")
        await dave.slash("eights end")
    for preset, moves in zip((*PRESETS, *REGIONAL), (30, 5, 25, 12, *[6] * 8), strict=True):
        alice, bob, *_ = server.go_to(f"live-{preset}")
        await club.lobby(alice, bob, rules=preset, length="3", computers=1)
        await alice.pick("Turn time", "1 day a turn")
        await alice.tap("Start")
        await some_moves(club, [alice, bob], moves)
        assert alice.on_turn or bob.on_turn
    alice, bob, *_ = server.go_to("lobby")
    await club.lobby(alice, bob, rules="ours", computers=1)


async def private_games(server):
    """Leave a DM's table, a quick game and a daily attempt in play. Dave finishes his attempt."""
    club = server.club
    (alice,) = server.go_to("dm")
    await club.start(alice, length="2", computers=1)
    await some_moves(club, [alice], 2)
    *_, carol, _ = server.go_to("quick")
    await carol.slash("eights quick", rules="pesten")
    await some_moves(club, [carol], 2)
    _, bob, _, dave = server.go_to("daily")
    await daily.deal(club)
    await daily.begin(dave)
    while "Share" not in dave.last.labels:
        await dave.move()
    await daily.begin(bob)
    await some_moves(club, [bob], 2)


async def half_a_round(server):
    """Start a tournament, finish one of its first two tables, and return its threads' ids."""
    club, players = server.club, server.go_to("cup")
    organiser = club.member("Olga", manage_events=True)
    await organiser.slash("tournament create", name="Cup", length="1", seats=2, rounds=2)
    for player in players:
        await player.tap("Sign up")
    await organiser.tap("Start now")
    await club.wait(1)
    threads = server.find_threads()
    for number, name in enumerate(threads):
        seated = [it for it in server.go_to(name) if club.state.seat_of(it.id) is not None]
        for player in seated:
            await player.tap("My hand")
        await (some_moves(club, seated, 3) if number else club.play_out(*seated))
    return threads


def posted(server):
    """Return the ids of the buttons that each member sees, by channel and by label."""
    found = {}
    for name in server.channels:
        found[name] = {
            member.name: {
                "buttons": {
                    it["label"]: it["custom_id"] for seen in member.sees() for it in seen.buttons
                },
                "playable": [
                    button["custom_id"]
                    for _, button in (member.hand.cards if member.on_turn else ())
                    if button["style"] == 1
                ],
                "on_turn": member.on_turn,
                "hand": [card for card, _ in member.hand.cards] if member.hand else None,
            }
            for member in server.go_to(name)
        }
    return found


def run(*command):
    return subprocess.check_output(command, text=True).strip()


async def test_write_the_fixtures(club):
    folder = FOLDER / run("git", "rev-parse", "--short=7", "HEAD")
    (folder / "records").mkdir(parents=True)
    server = Server.make(club)
    await club.env.settle()
    began = daily.now(club)
    codes = await finished_matches(server, folder)
    await club.env.advance_time(31 * DAY + 60)  # The season ends.
    await open_tables(server)
    await private_games(server)
    threads = await half_a_round(server)
    alice, *_ = server.go_to("finished")
    facts = {
        "deal_codes": codes,
        "threads": threads,
        "seconds": daily.now(club) - began,
        "seasons": (await alice.slash("seasons")).text,
        "achievements": (await alice.slash("achievements")).text,
        "board": (await alice.slash("leaderboard")).text,
        "replays": {
            file.name: json.loads(run(sys.executable, "-m", "bot", "replay", "--json", file))
            for file in sorted((folder / "records").iterdir())
        },
        "slash_commands": [it.to_dict(club.bot.tree) for it in club.bot.tree.get_commands()],
        "command_line": command_line(),
        "settings": [*Settings.model_fields],
        "posted": posted(server),
    }
    for name, value in facts.items():
        (folder / f"{name}.json").write_text(json.dumps(value) + "\n")
    with closing(sqlite3.connect(club.bot.services.database.location)) as database:
        database.execute("VACUUM INTO ?", [str(folder / "games.db")])
