"""Settings and fixtures that every test shares."""

import asyncio
import gc
import logging
import os
import pickle
import shutil
import subprocess
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from bot.delivery.painter import PAINTERS
from bot.moderation.members import Members
from bot.screens.pictures.charts import rating_chart
from cogs.kit import sync
from storage.connections import sqlite
from storage.connections.address import Address
from storage.database import Database
from tests.club import Club

HANDS = [
    "2C 3C 4C 5C 6C 7C 9C",
    "2C 3C 4C 5C 6C 7C 9C 10C",
    "2C 3C 4C 5C 6C 7C 9C 10C JC",
    "2C 3C 4C 5C 6C 7C 9C 10C JC QC",
]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests often wait for another process or for the disk."""
    return os.cpu_count() + 1


def pytest_collection_modifyitems(items):
    """Tests of the real process mostly wait, and at the end would leave the other cores idle."""
    items.sort(key=lambda it: it.path.parent.name != "process")


def pytest_collection_finish():
    """As the running bot does, spare the collector everything that is imported by now."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is installed, as in CI, a test that skips has failed."""
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def painter():
    """Stands in for `PAINTERS.run`, and draws no picture twice: many tests end alike."""
    run, drawn = PAINTERS.run, {}
    # Starting its process can take longer than simcord will wait.
    asyncio.run(run(rating_chart, [1000, 1016], "Match"))

    async def draw_once(*job):
        if (key := pickle.dumps(job)) not in drawn:
            drawn[key] = await run(*job)
        return drawn[key]

    return draw_once


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """A file as the first start leaves it. Copying one is quicker than migrating for each test."""
    file = tmp_path_factory.mktemp("new") / "games.db"

    async def create():
        database = await Database.open(f"sqlite+aiosqlite:///{file}")
        await database.close()

    asyncio.run(create())
    return file


@pytest.fixture
def logged_errors():
    """The errors logged so far. A test fails unless it takes out each one that it expects."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.root.addHandler(handler)
    yield records
    logging.root.removeHandler(handler)
    assert [handler.format(record) for record in records] == []


@pytest.fixture(scope="session")
def translated_once():
    """Stands in for `sync.payload`, which gives every club the same commands."""
    commands, translate = [], sync.payload

    async def payload(tree):
        commands[:] = commands or await translate(tree)
        return commands

    return payload


@pytest.fixture(scope="session")
def kept_engines():
    """Stand-ins that make a file's engines once, since a new engine compiles all its SQL again."""
    writers, create = {}, sqlite.create_engine

    def writer(url, **options):
        if url not in writers:
            writers[url] = create(url, **options)
        return writers[url]

    return writer, cache(Address.engine)


@pytest.fixture
def club_folder(tmp_path_factory, monkeypatch, kept_engines):
    """An empty folder for the club's database. Its path is always the same, to share engines."""
    monkeypatch.setattr(sqlite, "create_engine", kept_engines[0])
    monkeypatch.setattr(Address, "engine", kept_engines[1])
    folder = tmp_path_factory.mktemp("club", numbered=False)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
async def club(club_folder, monkeypatch, painter, new_database, translated_once, logged_errors):
    monkeypatch.setattr(sync, "payload", translated_once)
    monkeypatch.setattr(PAINTERS, "run", painter)
    club = Club(f"sqlite+aiosqlite:///{shutil.copy(new_database, club_folder)}", monkeypatch)

    takes_off = Members.takes_off

    def made_up_people_stay(members, community, user_ids, **how):
        return takes_off(members, community, club.env.backend.users.keys() & {*user_ids}, **how)

    monkeypatch.setattr(Members, "takes_off", made_up_people_stay)
    await club.open()
    yield club
    await club.close()
    club.env.raise_errors()


@pytest.fixture
def under_way(club):
    """Start a `family` match of three hands in which any card is playable. Alice begins."""

    async def under_way(people=2, **options):
        players = club.members(*["Alice", "Bob", "Carol"][:people])
        club.rig(HANDS, "KC KD KH KS", dealer=max(people + options.get("computers", 0), 2) - 1)
        await club.start(*players, **{"rules": "family"} | options)
        return players

    return under_way


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """A file with a self-signed certificate for 127.0.0.1. Its key lies beside it."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    folder = tmp_path_factory.mktemp("tls")
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"
