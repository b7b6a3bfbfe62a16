"""Whatever people do, in whatever order, a table can go on or close."""

import asyncio
import tempfile
from contextlib import suppress
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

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
from bot.tables.steps import endings, lobby, seating, stops, turns
from bot.tables.steps.schedule import Schedule
from bot.tables.views import HandView
from storage import tables as stored
from storage.database import Database
from storage.scores import history
from storage.shards import Shards
from tests.strategies import any_game, any_rules, random_deal
from tests.tables.scenes import Display, having

TABLE, GUILD = 7, 1
people = st.integers(1, 4)


def new_table(rules):
    seats = (Seat("Ann", 1), Seat("Bo", 2))
    return Table(
        id=TABLE,
        community=GUILD,
        channel_id=2,
        language="en",
        setup=Setup(rules),
        host=1,
        seats=seats,
        origin=Origin(opened_at=0, evening=TABLE),
        clock=Clock(touched_at=0, since=0),
    )


class StoppedClockLoop(asyncio.SelectorEventLoop):
    """A loop whose timers fire only when the test moves its clock."""

    now = 0.0

    def time(self):
        return self.now


async def settle():
    """Let whatever is due be done."""
    for _ in range(3):
        await asyncio.sleep(0)
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others)


class GameNight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.loop = StoppedClockLoop()
        self.run = self.loop.run_until_complete
        self.database = self.run(Database.open(f"sqlite:///{self.folder.name}/games.db"))
        self.run(self.boot())

    async def boot(self):
        self.tables = Tables(self.database, self.loop.time)
        self.plan = Schedule(1.5, 8, self.loop.now)
        self.timekeeper = Timekeeper(self.tables, self.plan, Computers(), Shards.of(None, None))
        self.tables.listeners += [self.timekeeper, Display(self.timekeeper)]
        await self.tables.restore()
        await self.tables.load_all()

    @property
    def table(self):
        return self.tables.peek(TABLE)

    def attempt(self, step, *args, **kwargs):
        if self.table and not self.table.end.how:
            with suppress(Refused):
                self.run(self.tables.act(TABLE, step, *args, **kwargs))

    @initialize(rules=any_rules(), deals=st.integers(1, 3), started=st.integers(0, 3))
    def open_table(self, rules, deals, started):
        self.run(self.tables.open(new_table(replace(rules, length=Length("hands", deals)))))
        if started:
            self.start(1)

    @rule(user=people)
    def join(self, user):
        self.attempt(seating.join, Seat(f"Person {user}", user))

    @rule(user=people)
    def start(self, user):
        self.attempt(lobby.start, user, "secret")

    @rule(
        user=people,
        step=st.sampled_from(
            [
                seating.leave,
                seating.come_back,
                stops.pause,
                stops.resume,
                stops.put_on_hold,
                endings.end_with_no_result,
                endings.object_to,
                lobby.add_computer,
            ]
        ),
    )
    def ask(self, user, step):
        self.attempt(step, user)

    @rule(user=people, target_id=people, moderator=st.booleans())
    def kick(self, user, target_id, moderator):
        self.attempt(seating.kick, user, target_id, moderator=moderator)

    @rule(user=people, guest=people, welcome=st.booleans())
    def admit(self, user, guest, welcome):
        self.attempt(seating.admit, user, guest, welcome=welcome)

    @rule(user=people, kind=st.integers(0, 9))
    def end_or_be_forgotten(self, user, kind):
        if kind == 9:
            self.attempt(seating.forget, user, {})
        else:
            self.attempt(endings.end, user, moderator=kind == 8)

    @rule(count=st.integers(1, 25))
    def move(self, count):
        for _ in range(count):
            table = self.table
            if not table or table.to_move is None or not table.seats[table.to_move].present:
                return
            move = choose(Level.NORMAL, SeatView.of(table.match, table.to_move))
            stamp = HandView.of(table, table.to_move).stamp
            self.attempt(turns.person_moves, table.seats[table.to_move].user_id, stamp, move)

    @rule(count=st.integers(1, 4))
    def wait_for_what_is_due(self, count):
        for _ in range(count):
            if self.table and (self.plan.due(self.table).at - self.loop.now < 100):
                self.let_time_pass()

    @rule()
    def restart(self):
        before = self.table
        self.run(self.timekeeper.close())
        self.loop.now += 300
        self.run(self.boot())
        assert (before and having(before, since=0)) == (self.table and having(self.table, since=0))

    def let_time_pass(self):
        """Go to the table's next deadline, where the timekeeper must change something."""
        before = self.table
        self.loop.now = max(self.loop.now, self.plan.due(before).at) + 0.001
        self.run(settle())
        assert self.table != before

    @invariant()
    def memory_is_the_database_and_somebody_is_in_charge(self):
        self.run(settle())  # Or a computer could move between the two readings.
        rows = self.run(self.database.read(stored.load, [TABLE]))
        table = self.table
        assert [read_table(row.snapshot) for row in rows] == ([table] if table else [])
        if table and table.phase is not Phase.OVER:
            assert table.host in table.playing or (table.clock.pause and not table.playing)
            assert len(table.present) == len(set(table.present))
            assert len(table.seats) + len(table.door.waiting) <= table.most_seats

    def teardown(self):
        """Left alone, every table closes, and its match is recorded once if it has a result."""
        try:
            last = None
            for _ in range(3000):
                if self.table is None:
                    break
                last = self.table
                self.let_time_pass()
            assert self.table is None
            matches = self.run(self.database.read(history.page, GUILD)).matches
            if last:
                scored = last.match and last.end.how is not Ending.NO_RESULT
                deals = [len(last.match.sheet)] if scored else []
                assert [match.deals for match in matches] == deals
        finally:
            self.run(self.timekeeper.close())
            self.run(self.database.close())
            self.loop.close()
            self.folder.cleanup()


TestGameNight = GameNight.TestCase
TestGameNight.settings = settings(max_examples=30, stateful_step_count=30)


@settings(max_examples=30)
@given(any_game())
def test_a_stored_position_loads_equal(game):
    for moves, match in enumerate(random_deal(*game)):
        if (moves % 7 == 0 and moves < 200) or match.deal.position.outcome:
            table = replace(new_table(match.rules), match=match)
            assert read_table(write_table(table)) == table
