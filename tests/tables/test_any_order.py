"""Whatever people do, in whatever order, a table can go on or close."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from bot.computer.levels import Level
from bot.computer.players import choose
from bot.computer.pool import Computers
from bot.engine.choices import Length
from bot.engine.views import SeatView
from bot.tables.live.tables import Tables
from bot.tables.live.timekeeper import Timekeeper
from bot.tables.refusals import Refused
from bot.tables.state.clock import Clock
from bot.tables.state.end import Ending
from bot.tables.state.origin import Origin
from bot.tables.state.seats import Seat
from bot.tables.state.setup import Setup
from bot.tables.state.snapshots import read_table, write_table
from bot.tables.state.table import Phase, Table
from bot.tables.steps import endings, lobby, personal, seating, stops, turns
from bot.tables.steps.schedule import Schedule
from bot.tables.views import HandView
from storage import tables as stored
from storage.scores import history
from storage.shards import Shards
from tests.strategies import random_deal, random_game, random_rules, seeds
from tests.tables.scenes import Display, having

ENDINGS = (seating.leave, endings.end_with_no_result)
STEPS = (
    seating.come_back,
    stops.pause,
    stops.resume,
    stops.put_on_hold,
    endings.object_to,
    lobby.add_computer,
)


def new_table(rules, number=7, now=0):
    """A table that is alone in its server."""
    return Table(
        id=number,
        community=number,
        channel_id=number,
        language="en",
        setup=Setup(rules),
        host=1,
        seats=(Seat("Ann", 1), Seat("Bo", 2)),
        origin=Origin(opened_at=now, evening=number),
        clock=Clock(touched_at=now, since=now),
    )


class GameNight:
    """Four people who do things by chance. `taken` holds the steps that changed the table."""

    def __init__(self, database, clock, number):
        self.database, self.clock, self.id = database, clock, number
        self.chance = Random(number)
        self.taken = set()

    async def boot(self):
        self.tables = Tables(self.database, self.clock)
        self.plan = Schedule(1.5, 8, self.clock.now)
        self.timekeeper = Timekeeper(self.tables, self.plan, Computers(), Shards.of(None, None))
        self.tables.listeners += [self.timekeeper, Display(self.timekeeper)]
        await self.tables.restore()
        await self.tables.load_all()

    @property
    def table(self):
        return self.tables.peek(self.id)

    def someone(self):
        return self.chance.choice((1, 1, 1, 2, 2, 3, 4))

    def either(self):
        return self.chance.random() < 0.5

    async def attempt(self, step, *args, **kwargs):
        if (before := self.table) and not before.end.how:
            with suppress(Refused):
                await self.tables.act(self.id, step, *args, **kwargs)
                self.taken |= {step} if self.table != before else set()

    async def play(self, steps):
        rules = replace(random_rules(self.id), length=Length("hands", self.chance.randint(1, 3)))
        table = new_table(rules, self.id, self.clock.now)
        alone = self.id % 5 == 0  # Only then is a guest asked about.
        await self.tables.open(replace(table, seats=table.seats[:1]) if alone else table)
        if self.id % 4:
            await self.attempt(lobby.start, 1, "secret")
        # What ends a match is rare, or few would get far.
        weights = dict.fromkeys((self.kick, self.give_up, self.end_or_be_forgotten, self.start), 1)
        weights |= dict.fromkeys((self.join, self.admit, self.restart), 2)
        weights |= dict.fromkeys((self.move, self.wait_for_what_is_due, self.ask), 5)
        for action in self.chance.choices([*weights], [*weights.values()], k=steps):
            await action()
            await self.check_that_memory_is_the_database_and_somebody_is_in_charge()
            if self.table is None:
                break

    async def join(self):
        user = self.someone()
        await self.attempt(seating.join, Seat(f"Person {user}", user))

    async def start(self):
        await self.attempt(lobby.start, self.someone(), "secret")

    async def ask(self):
        """Try up to three steps, since most are refused at most times."""
        before = self.table
        for step in self.chance.sample(STEPS, 3):
            if self.table == before:
                await self.attempt(step, self.someone())

    async def give_up(self):
        await self.attempt(self.chance.choice(ENDINGS), self.someone())

    async def kick(self):
        await self.attempt(seating.kick, self.someone(), self.someone(), moderator=self.either())

    async def admit(self):
        """The host answers whoever has just asked for a seat, or anyone answers anyone."""
        host, guest = self.someone(), self.chance.randint(1, 4)
        if self.either():
            host = self.table.host
            await self.attempt(seating.join, Seat(f"Person {guest}", guest))
        await self.attempt(seating.admit, host, guest, welcome=self.either())

    async def end_or_be_forgotten(self):
        if (kind := self.chance.randrange(10)) == 9:
            await self.attempt(personal.forget, self.someone(), {})
        else:
            await self.attempt(endings.end, self.someone(), moderator=kind == 8)

    async def move(self):
        for _ in range(self.chance.randint(1, 25)):
            table = self.table
            if not table or table.to_move is None or not table.seats[table.to_move].present:
                return
            move = choose(Level.NORMAL, SeatView.of(table.match, table.to_move))
            stamp = HandView.of(table, table.to_move).stamp
            await self.attempt(turns.person_moves, table.seats[table.to_move].user_id, stamp, move)

    async def wait_for_what_is_due(self):
        for _ in range(self.chance.randint(1, 4)):
            if self.table and (self.plan.due(self.table).at - self.clock.now < 100):
                await self.let_time_pass()

    async def restart(self):
        before = self.table
        await self.timekeeper.close()
        self.clock.now += 300
        await self.boot()
        assert having(before, since=0) == having(self.table, since=0)

    async def let_time_pass(self):
        """Go to the table's next deadline, where the timekeeper must change something."""
        before = self.table
        await self.clock.go_to(max(self.clock.now, self.plan.due(before).at) + 0.001)
        assert self.table != before

    async def check_that_memory_is_the_database_and_somebody_is_in_charge(self):
        await self.clock.go_to(self.clock.now)  # Or a computer could move between the two readings.
        rows = await self.database.read(stored.load, [self.id])
        table = self.table
        assert [read_table(row.snapshot) for row in rows] == ([table] if table else [])
        if table and table.phase is not Phase.OVER:
            assert table.host in table.playing or (table.clock.pause and not table.playing)
            assert len(table.present) == len(set(table.present))
            assert len(table.seats) + len(table.door.waiting) <= table.most_seats

    async def walk_away(self):
        """Left alone, every table closes, and its match is recorded once if it has a result."""
        last = None
        for _ in range(3000):
            if self.table is None:
                break
            last = self.table
            await self.let_time_pass()
        assert self.table is None
        matches = (await self.database.read(history.page, self.id)).matches
        if last:
            scored = last.match and last.end.how is not Ending.NO_RESULT
            deals = [len(last.match.sheet)] if scored else []
            assert [match.deals for match in matches] == deals


async def test_a_table_stays_whole_through_any_steps_and_closes_when_left_alone(
    database, clock, monkeypatch
):
    monkeypatch.setattr("bot.workers.IDLE_SECONDS", 10**9)  # Days pass in a moment here.
    taken = set()
    for number in range(1, 17):
        night = GameNight(database, clock, number)
        await night.boot()
        try:
            await night.play(steps=30)
            await night.walk_away()
        finally:
            await night.timekeeper.close()
        taken |= night.taken
    assert taken == {
        *STEPS,
        *ENDINGS,
        *(seating.join, seating.kick, seating.admit, personal.forget),
        *(lobby.start, turns.person_moves, endings.end),
    }


@seeds()
def test_a_stored_position_loads_equal(seed):
    for moves, match in enumerate(random_deal(*random_game(seed))):
        if (moves % 17 == 0 and moves < 200) or match.deal.position.outcome:
            table = replace(new_table(match.rules), match=match)
            assert read_table(write_table(table)) == table
