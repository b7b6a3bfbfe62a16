"""Turns what somebody asked for into a lobby."""

import re
from dataclasses import dataclass, replace

from bot.community import Community
from bot.computer.levels import Level
from bot.engine.choices import Length, RulesError
from bot.scoring.results import Attendance, Occupant
from bot.tables.live import tables
from bot.tables.opening import rule_sets, shared_deals
from bot.tables.refusals import Refused, Why
from bot.tables.state.clock import Clock
from bot.tables.state.modes import Purpose
from bot.tables.state.origin import Origin
from bot.tables.state.seats import Seat
from bot.tables.state.setup import Setup
from bot.tables.state.snapshots import read_setup
from bot.tables.state.table import Phase, Table
from bot.tables.steps import lobby
from storage import challenges, people, servers
from storage.database import Database
from storage.scores import history

_MOST_TALLIED = 8
_LENGTH = re.compile(r"(?:to )?([0-9]{1,4}) ?(hands?|points?|pts?)?")


@dataclass(frozen=True, slots=True)
class LobbyRequest:
    """What `/eights play` or a button asked for. The rest comes from the server's defaults."""

    rules: str | None = None  # A preset, or a saved set.
    length: Length | None = None
    computers: int = 0
    level: Level | None = None
    deal: str | None = None
    rematch: int | None = None
    setup: Setup | None = None  # In place of the server's defaults. No button can carry it.
    purpose: Purpose = Purpose.LOBBY  # Nor this.

    def written(self) -> str:
        """Return it as a button's arguments. The last is a letter, then a name, a code or an id."""
        source = f"r{self.rules or ''}"
        if self.deal:
            source = "d" + shared_deals.write_shared(*shared_deals.read_shared(self.deal))
        elif self.rematch:
            source = f"m{self.rematch}"
        length = f"{self.length.count} {self.length.unit}" if self.length else ""
        return f"{length}:{self.computers}:{self.level or ''}:{source}"

    @classmethod
    def read(cls, length: str, computers: int, level: str, source: str) -> "LobbyRequest":
        kind, name = source[:1], source[1:]
        return cls(
            rules=name if kind == "r" else None,
            length=read_length(length) if length else None,
            computers=computers,
            level=next((it for it in Level if it == level), None),
            deal=name if kind == "d" else None,
            rematch=int(name[:18]) if kind == "m" and name.isdecimal() else None,
        )


def read_length(written: str) -> Length:
    """Read `3 hands`, `to 100 points` or a bare number, whose size tells which it is."""
    if found := _LENGTH.fullmatch(" ".join(written.lower().split())):
        count = int(found[1])
        in_hands = found[2].startswith("h") if found[2] else count < 50
        try:
            return Length("hands" if in_hands else "points", count)
        except RulesError:
            pass
    raise Refused(Why.UNKNOWN_LENGTH)


async def new_lobby(
    database: Database,
    request: LobbyRequest,
    host: Seat,
    community: Community,
    channel_id: int,
    locale: str,
    now: float,
) -> Table:
    """Return the lobby, not yet stored. Raises `Refused` for a request that cannot be met."""
    settings = await database.read(servers.settings, community)
    table_id = tables.new_id()
    table = Table(
        id=table_id,
        community=community,
        channel_id=channel_id,
        language=settings.language or locale,
        setup=rule_sets.default_setup(settings),
        host=host.user_id or 0,
        seats=(host,),
        origin=Origin(opened_at=now, evening=table_id, purpose=request.purpose),
        clock=Clock(touched_at=now, since=now),
    )
    if request.rematch is not None:
        return await _rematch(database, table, request.rematch)
    setup = request.setup or table.setup
    if request.deal is not None:
        if request.rules or request.length:
            raise Refused(Why.RULES_FIXED)
        rules, chosen = await shared_deals.find(database, request.deal, host.user_id)
        chosen = replace(chosen, levels=()) if request.level else chosen
        setup = replace(setup, rules=rules, rule_set=None)
        origin = replace(table.origin, chosen=chosen, purpose=Purpose.SHARED_DEAL)
        table = replace(table, origin=origin)
    elif request.rules:
        saved = await rule_sets.load(database, community)
        setup = rule_sets.named(saved, request.rules).chosen_in(setup)
    rules = replace(setup.rules, length=request.length or setup.rules.length)
    level = request.level or table.setup.level
    table = replace(table, setup=replace(setup, rules=rules, level=level))
    if request.computers >= table.most_seats:
        raise Refused(Why.TOO_MANY_COMPUTERS)
    for _ in range(request.computers):
        table = lobby.with_computer(table)
    return table


async def is_rematch(database: Database, table: Table, match_id: int) -> bool:
    """Whether this is the lobby that an earlier tap on this match's `Rematch` opened."""
    match = await database.read(history.match, table.community, match_id)
    return (
        table.phase is Phase.LOBBY and match is not None and match.evening == table.origin.evening
    )


async def _rematch(database: Database, table: Table, match_id: int) -> Table:
    """Keep the setup, the seats, the teams and the tally, and invite those who played to the end.

    If somebody else asked for it, the lobby has no host until one of the invited comes.
    """
    match = await database.read(history.match, table.community, match_id)
    if match is None:
        raise Refused(Why.UNKNOWN_MATCH)
    tally = await database.read(history.tally, match.evening)
    (opener,) = table.seats
    table = replace(
        table,
        setup=replace(read_setup(match.setup), remarks=table.setup.remarks),
        seats=(),
        origin=replace(
            table.origin,
            evening=match.evening,
            tally=tuple(
                (_seat(line.occupant), line.wins) for line in tally[:_MOST_TALLIED] if line.wins
            ),
        ),
    )
    played = False
    had_teams = table.setup.rules.has_teams(len(match.scores))
    for number, result in enumerate(match.scores):
        team = number % 2 if had_teams else None
        seat = replace(_seat(result.occupant), team=team)
        if seat.user_id == opener.user_id and result.attendance is not Attendance.KICKED:
            table, played = replace(table, seats=(*table.seats, replace(opener, team=team))), True
        elif seat.level:
            table = replace(table, seats=(*table.seats, seat))
        elif seat.user_id and result.attendance in (Attendance.STAYED, Attendance.LATE):
            preferences = await database.read(people.preferences, seat.user_id)
            pings = preferences.pings and await database.read(
                challenges.may_mention,
                table.community,
                seat.user_id,
                match.ended_at,
                table.clock.since,
            )
            seat = replace(seat.preferring(preferences), pings=pings)
            table = lobby.invite(table, seat)
    if played:
        return table
    if len(table.seats) >= table.most_seats:
        raise Refused(Why.TABLE_FULL)
    return replace(table, seats=(*table.seats, opener), host=0 if table.invited else table.host)


def _seat(occupant: Occupant) -> Seat:
    return Seat(occupant.name, occupant.user_id, Level(occupant.level) if occupant.level else None)
