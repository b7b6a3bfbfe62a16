"""The one path by which a tournament changes: read, take a step and write, in one transaction.

Nothing is kept in memory, so a person who deletes their data is gone from every later step.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import Concatenate, ParamSpec

from pydantic import TypeAdapter

from bot.community import Community
from bot.tables.live.tables import new_id
from bot.tournaments import matches, schedule, series, steps
from bot.tournaments.refusals import TournamentRefused, Why
from bot.tournaments.state import Entrant, Status, Tournament
from storage import servers
from storage import tournaments as stored
from storage.database import Database, Transaction
from storage.endings import Ended
from storage.moderation import bans
from storage.scores import history, removals, standings
from storage.tournaments import Key, StoredEntrant

P = ParamSpec("P")

MOST_PER_SERVER = 5

_SNAPSHOT = TypeAdapter(Tournament)


def key_of(tournament: Tournament) -> Key:
    return Key(tournament.community, tournament.id)


class Store:
    """Its methods raise `TournamentRefused` and `StorageError`."""

    def __init__(
        self, database: Database, clock: Callable[[], float], changed: Callable[[Key], None]
    ) -> None:
        self._database = database
        self.clock = clock
        self._changed = changed

    async def get(self, key: Key) -> Tournament:
        return await self._database.read(_load, key)

    async def live(self, community: Community, *, between_nights: bool = False) -> list[Tournament]:
        """Return a server's tournaments that are being played, then the others by their start.

        With `between_nights`, a night that has just ended stands for the next until that opens.
        """
        found = [
            it
            for it in await self._database.read(_unclosed, community)
            if not it.end or (between_nights and series.next_slot(it, it.since))
        ]
        return sorted(found, key=lambda it: (not it.rounds, it.starts_at or inf, it.id))

    async def create(self, tournament: Tournament, likely_start: float | None) -> None:
        """`likely_start` stands in for a time that is yet to be confirmed."""
        planned = replace(tournament, starts_at=likely_start)

        def job(connection: Transaction) -> None:
            _check_no_clash(connection, planned, tournament.since)
            if len(_others(connection, tournament)) >= MOST_PER_SERVER:
                raise TournamentRefused(Why.TOO_MANY)
            servers.register(connection, tournament.community)
            _save(connection, tournament, tournament)

        await self._database.write(job)
        self._changed(key_of(tournament))

    async def change(
        self,
        key: Key,
        step: Callable[Concatenate[Tournament, float, P], Tournament],
        *args: P.args,
        **kw: P.kwargs,
    ) -> Tournament:
        now = self.clock()
        after = await self._database.write(_change, key, lambda it: step(it, now, *args, **kw), now)
        self._changed(key)
        return after

    async def set_start(self, key: Key, at: float | None, zone: str | None) -> Tournament:
        now = self.clock()

        def job(connection: Transaction) -> Tournament:
            def step(before: Tournament) -> Tournament:
                after = steps.set_start(before, now, at, zone)
                if at not in (None, before.starts_at):
                    _check_no_clash(connection, after, now)
                return after

            return _change(connection, key, step, now)

        after = await self._database.write(job)
        self._changed(key)
        return after

    async def wake(self, community: Community) -> None:
        """Have a server's tournaments looked at, since a series may have opened a new one."""
        for key in await self._database.read(stored.unclosed_in, community):
            self._changed(key)

    async def change_if_still(
        self,
        seen: Tournament,
        step: Callable[Concatenate[Tournament, float, P], Tournament],
        *args: P.args,
        **kw: P.kwargs,
    ) -> None:
        """Take a step that was decided on from `seen`, unless somebody has changed it since."""
        await self.change(
            key_of(seen), lambda it, now: step(it, now, *args, **kw) if it == seen else it
        )

    async def start(self, key: Key) -> Tournament:
        people = filter(None, (it.user_id for it in (await self.get(key)).entrants))
        ratings = await self._database.read(standings.current_ratings, key.community, [*people])
        return await self.change(key, steps.start, ratings, new_id)

    async def with_endings(self, key: Key) -> tuple[Tournament, set[int]]:
        """Also return the ids of the tables that have ended, but are yet to be settled."""

        def query(connection: Transaction) -> tuple[Tournament, set[int]]:
            return _load(connection, key), stored.unheard_endings(connection, key.community)

        return await self._database.read(query)

    async def with_result(self, key: Key, table_id: int) -> Tournament:
        """Return a tournament as it is once a table that has ended has been settled."""

        def query(connection: Transaction) -> Tournament:
            return self._settled(connection, _load(connection, key), table_id)

        return await self._database.read(query)

    async def ended(self, community: Community, skip: int, most: int) -> list[Tournament]:
        """Return a server's tournaments that are over, the latest first."""

        def query(connection: Transaction) -> list[Tournament]:
            return [_load(connection, it) for it in stored.ended(connection, community, skip, most)]

        return await self._database.read(query)

    async def series_table(self, community: Community, series_id: int) -> series.SeriesTable:
        """It leaves out whoever is off the server's leaderboards."""

        def query(connection: Transaction) -> series.SeriesTable:
            if (key := stored.latest_night(connection, community, series_id)) is None:
                raise TournamentRefused(Why.NO_TOURNAMENT)
            nights, hidden = stored.placed_in_series(connection, community, series_id)
            people = {it.user_id for night in nights for it in night if it.user_id}
            off = removals.unlisted(connection, community, [*people - hidden])
            off |= {it.user_id or 0 for it in removals.taken_off(connection, community)}
            listed = [[_entrant(it, hidden) for it in night] for night in nights]
            totals = series.totals(listed, off)
            return series.SeriesTable(_load(connection, key), len(nights), totals)

        return await self._database.read(query)

    async def last_players(self, tournament: Tournament) -> list[int]:
        """Return the ids of those who played the night before, and may be asked to this one."""
        community, now = tournament.community, self.clock()

        def query(connection: Transaction, previous: int) -> list[int]:
            played = series.to_ask_again(_load(connection, Key(community, previous)))
            return [it for it in played if not bans.find(connection, community, it, now)]

        previous = tournament.series.previous if tournament.series else None
        return await self._database.read(query, previous) if previous else []

    def record(self, connection: Transaction, ended: Ended) -> None:
        """Store a table's result, for an `Opener`."""
        key = Key(ended.community, int(ended.purpose_key))
        if stored.load(connection, key):
            settle = partial(self._settled, connection, table_id=ended.table_id)
            _change(connection, key, settle, self.clock())

    def _settled(
        self, connection: Transaction, tournament: Tournament, table_id: int
    ) -> Tournament:
        match = history.match(connection, tournament.community, table_id)
        moved = stored.seats_that_moved(connection, tournament.community, table_id)
        finishes = matches.finishes(match, moved) if match else ()
        return steps.settle(tournament, self.clock(), table_id, finishes)


def _load(connection: Transaction, key: Key) -> Tournament:
    return _read(stored.load(connection, key))


def _change(
    connection: Transaction, key: Key, step: Callable[[Tournament], Tournament], now: float
) -> Tournament:
    before = _read(stored.load_to_change(connection, key))
    if (after := step(before)) is not before:
        _save(connection, before, after)
    # A night is done only once, and the next is stored with that, so it too opens once.
    if after.done and not before.done:
        _open_next(connection, after, now)
    return after


def _unclosed(connection: Transaction, community: Community) -> list[Tournament]:
    return [_load(connection, key) for key in stored.unclosed_in(connection, community)]


def _others(connection: Transaction, tournament: Tournament) -> list[Tournament]:
    unclosed = _unclosed(connection, tournament.community)
    return [it for it in unclosed if not it.end and it.id != tournament.id]


def _check_no_clash(connection: Transaction, tournament: Tournament, now: float) -> None:
    if any(schedule.clash(tournament, it, now) for it in _others(connection, tournament)):
        raise TournamentRefused(Why.CHANNEL_BUSY)


def _open_next(connection: Transaction, ended: Tournament, now: float) -> None:
    if following := series.next_night(ended, now, new_id()):
        language = servers.settings(connection, ended.community).language or ended.language
        following = replace(following, language=language)
        _save(connection, following, following)


def _entrant(it: StoredEntrant, hidden: set[int]) -> Entrant:
    return Entrant(it.name, it.user_id, Status(it.status), it.place, it.user_id in hidden)


def _read(found: stored.Stored | None) -> Tournament:
    if found is None:
        raise TournamentRefused(Why.NO_TOURNAMENT)
    entrants = (_entrant(it, found.hidden) for it in found.entrants)
    read = _SNAPSHOT.validate_json(found.snapshot)
    return replace(read, organiser=found.organiser, entrants=tuple(entrants))


def _save(connection: Transaction, before: Tournament, after: Tournament) -> None:
    nameless = replace(after, organiser=None, entrants=())
    stored.save(
        connection,
        key_of(after),
        _SNAPSHOT.dump_json(nameless, exclude_defaults=True).decode(),
        name=after.name,
        channel_id=None if after.end else after.channel_id,
        organiser=after.organiser,
        series_id=after.series.id if after.series else None,
        closed=after.done,
        since=after.since,
    )
    stored.save_entrants(connection, key_of(after), _rows(before), _rows(after))


def _rows(tournament: Tournament) -> list[StoredEntrant]:
    return [StoredEntrant(it.name, it.user_id, it.status, it.place) for it in tournament.entrants]
