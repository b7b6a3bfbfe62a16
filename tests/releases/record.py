"""Has the checked-out release write its fixtures: `pytest tests/releases/record.py`.

They go to a new folder named after the commit. Never remake the folder of an earlier release.
"""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

from bot.settings import Settings
from tests.releases.server import FOLDER, PRESETS, Server, command_line
from tests.scenes import code_on, file_of, newest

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
    for rules in (*PRESETS, "ours"):
        await club.start(alice, bob, carol, rules=rules, length="2", computers=1)
        await club.play_out(alice, bob, carol)
        codes[rules] = code_on(newest(alice, "Deal `"))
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
    for preset, moves in zip(PRESETS, (30, 5, 25, 12), strict=True):
        alice, bob, *_ = server.go_to(f"live-{preset}")
        await club.lobby(alice, bob, rules=preset, length="3", computers=1)
        await alice.pick("Turn time", "1 day a turn")
        await alice.tap("Start")
        await some_moves(club, [alice, bob], moves)
        assert alice.on_turn or bob.on_turn
    alice, bob, *_ = server.go_to("lobby")
    await club.lobby(alice, bob, rules="ours", computers=1)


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
    codes = await finished_matches(server, folder)
    await open_tables(server)
    alice, *_ = server.go_to("finished")
    facts = {
        "deal_codes": codes,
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
