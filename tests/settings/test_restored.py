"""A restore brings back nobody who has deleted their data."""

import shutil

import pytest
from sqlalchemy import make_url

from storage.upkeep.restore import restore
from tests.club import Club
from tests.postgres import administer, fresh_postgres
from tests.scenes import STOCK, ranking, win
from tests.storage.scenes import everything


@pytest.fixture(params=["sqlite", "postgres"])
async def url(request, tmp_path, new_database):
    if request.param == "sqlite":
        yield f"sqlite:///{shutil.copy(new_database, tmp_path)}"
    else:
        async with fresh_postgres() as url:
            yield url


@pytest.fixture
async def club(url, tmp_path, monkeypatch, painter, logged_errors):
    monkeypatch.chdir(tmp_path)
    club = Club(url, monkeypatch)
    await club.open()
    yield club
    await club.close()
    club.env.raise_errors()


@pytest.fixture
async def back_up(club, url, tmp_path):
    """Make a backup, and return what restores it. On PostgreSQL, that is under another name."""
    written = make_url(url)
    dump = f"{written.database}_dump"

    async def back_up():
        await club.bot.services.database.close()
        if club.bot.services.database.path:
            shutil.copy(written.database, dump)
        else:
            await administer(f"CREATE DATABASE {dump} TEMPLATE {written.database}")
        await club.restart()
        return put_back

    async def put_back():
        await club.bot.services.database.close()
        if club.bot.services.database.path:
            restore(url, dump)
            await club.restart()
        else:
            await club.restart(database_url=written.set(database=dump).render_as_string(False))

    yield back_up
    if not club.bot.services.database.path:
        await club.bot.services.database.close()
        await administer(f"DROP DATABASE {dump} WITH (FORCE)")


async def delete(member):
    await member.slash("privacy")
    await member.tap("Delete…")
    assert "Your data is deleted" in (await member.tap("Delete forever")).text


async def test_a_person_stays_out_of_the_results_and_the_table_in_a_backup(club, back_up, tmp_path):
    ann, bob, cy = club.members("Annabel", "Bob", "Cy")
    await win(club, ann, bob)
    club.rig(["7H 9S", "2H"], STOCK)
    await club.start(ann, bob, length="1")
    put_back = await back_up()
    await delete(ann)
    await delete(cy)  # Who has no data, and so is not listed.
    (listed,) = tmp_path.glob("*.deletions")
    assert (len(listed.read_text().splitlines()), listed.stat().st_mode & 0o077) == (1, 0)
    assert str(ann.id) not in listed.read_text()

    await put_back()

    stored = await club.bot.services.database.read(everything)
    assert len(stored["tables"]) == 1
    assert "Annabel" not in repr(stored)
    assert str(ann.id) not in repr(stored)
    assert "**A former player** beat Bob" in (await bob.slash("history")).text


async def test_somebody_who_came_back_keeps_what_they_have_played_since(club, back_up):
    ann, bob = club.members("Ann", "Bob")
    await win(club, ann, bob)
    await delete(ann)
    await win(club, ann, bob)
    put_back = await back_up()
    await put_back()
    assert [name for _, name, _ in ranking(await bob.slash("leaderboard"))] == ["Ann", "Bob"]
