"""A database from each release opens whole, and its buttons still work.

The fixtures were made by playing on simcord on its first two days, with the ids below.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.scenes import plain

FORMATS = Path(__file__).with_name("formats")
DAY = 24 * 3600


def old_server(club):
    """Make the server, channels and members that the fixtures know."""
    ids = iter(range(10**17, 10**17 + 100))
    with club.monkeypatch.context() as patch:
        patch.setattr(club.env.backend, "snowflake", lambda: next(ids))
        club.guild = club.env.create_guild(id=10**16)
        club.channel = club.guild.create_text_channel("games")
        lobby = club.guild.create_text_channel("lobby")
        return *club.members("Alice", "Bob", "Carol"), lobby


def rows(path):
    with closing(sqlite3.connect(path)) as db:
        names = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in names}


async def test_format_1_opens_whole_and_its_match_plays_on(club, tmp_path):
    alice, bob, carol, lobby = old_server(club)
    path = shutil.copy(FORMATS / "format-1.db", tmp_path / "old.db")
    before = rows(path)
    await club.wait(2 * DAY)
    await club.restart(database_url=f"sqlite:///{path}")
    await club.wait(1)
    assert all(before.values())
    assert all(rows(path)[name] >= count for name, count in before.items())

    hand = await alice.slash("eights hand")
    assert hand.labels == ["2 +2", "10", "7", "8 🌈", "10", "Draw (2 left)", "More"]
    assert "Bob · 2 · 0 pts" in plain(club.table)
    assert (
        "**Queen of spades:** the next player picks up 5"
        in (await alice.slash("rules", rules="ours")).text
    )
    await alice.send_id(hand, "draw:11947758749061124:0:2:2")
    assert len(alice.hand.cards) == 6
    assert " of " in (await bob.slash("eights hand")).labels[0]  # He prefers words.
    await club.play_out(alice, bob)
    assert "the match" in club.public()[-1].text
    assert "2 of 5 rated matches" in (await alice.slash("stats")).text

    bob.channel = carol.channel = lobby
    await carol.slash("eights table")
    await bob.tap("Join")
    await carol.tap("Start")
    assert "Party" in club.public(lobby)[-1].text
