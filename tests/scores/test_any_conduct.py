"""Whatever people do at a table, only the cards decide its places, and stopping never pays."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot.computer.finish import finish_deal
from bot.computer.levels import Level
from bot.computer.players import choose
from bot.engine.choices import Length
from bot.engine.views import SeatView
from bot.scoring import ratings
from bot.scoring.results import Mover, Withheld
from bot.tables.live import ledger
from bot.tables.refusals import Refused
from bot.tables.state.end import Ending
from bot.tables.state.seats import Presence
from bot.tables.state.snapshots import read_table, write_table
from bot.tables.state.table import Phase
from bot.tables.steps import endings, lobby, personal, seating, stops, turns
from bot.tables.steps.schedule import Schedule, Task
from tests.tables.scenes import ACTION, ANN, BO, CLASSIC, CY, DI, MAPLE, lobby_of, stamp

NOW = 1000


class Match:
    """A table, and the results that its steps would store."""

    def __init__(self, seats, rules, secret):
        self.table = lobby.start(lobby_of(*seats, rules=rules), NOW, seats[0].user_id, secret)
        self.results = []
        self.movers = set()  # Of deals: those in which a person moved.
        self.stops = {}  # By seat: the totals at its first stop or kick, and whether it caused it.

    def take(self, step, *args, **named):
        with suppress(Refused):
            before, self.table = self.table, step(self.table, NOW, *args, **named)
            change = ledger.change(before, self.table, 2, NOW)
            self.movers |= {it.deal for it in change.moves if it.by is Mover.PERSON}
            if change.deal and change.deal.number not in self.movers:
                assert not any(score.credited for score in change.deal.scores)
            if change.match:
                self.results.append(change.match)

    def note(self, seat, *, own):
        self.stops.setdefault(seat, (self.table.match.totals, own))

    def ahead(self, seat, totals):
        best, worst = (max, min) if self.table.setup.rules.winner_collects else (min, max)
        return totals[seat] == best(totals) != worst(totals)

    def move(self):
        """Everyone plays as `normal` does, so that the cards alone decide the totals."""
        table, number = self.table, self.table.to_move
        if number is None:
            self.take(turns.deal_again)
            return
        move = choose(Level.NORMAL, SeatView.of(table.match, number))
        if not table.seats[number].present:
            self.take(turns.computer_moves, table.match, move, 0)
        else:
            hand = table.seats[number].user_id, stamp(table, number)
            self.table = turns.arm(table, NOW, *hand)
            self.take(turns.person_moves, *hand, move)

    def play_out(self):
        while self.table.playing_out:
            self.take(endings.deal_played_out, finish_deal(self.table.match))


def misbehave(match, chance, before):
    table, user, other = match.table, *chance.choices([1, 2, 3], k=2)
    seats = {seat.user_id: number for number, seat in enumerate(table.seats)}

    def kick(it, now):
        after = seating.kick(it, now, user, other, moderator=True)
        if user != other and it.seat_of(other) is not None:
            match.note(seats[other], own=False)
            if user in seats and not match.ahead(seats[user], it.match.totals):
                match.note(seats[user], own=True)
        return after

    def wait_for_answers(it, now):
        due = Schedule(0, 0, 0).due(replace(it, phase=Phase.LOBBY))  # So that no move is due.
        return endings.settle(it, now) if due.task is Task.SETTLE_PROPOSAL else it

    actions = [
        (6, seating.leave, user),
        (12, seating.come_back, user),
        (3, stops.pause, user),
        (9, stops.resume, user),
        (9, lambda it, now: it if it.clock.pause or not on_turn(it) else turns.time_out(it, now)),
        (2, kick),
        (6, lambda it, now: turns.take_hint(it, now, user, stamp(it, it.seat_of(user) or 0))),
        (1, personal.forget, user, {table.community: before[user]}),
        (5, lambda it, now: endings.end(it, now, user, moderator=True)),
        (6, endings.end_with_no_result, user),
        (2, endings.object_to, user),
        (3, wait_for_answers),
    ]
    ((_, *step),) = chance.choices(actions, [weight for weight, *_ in actions])
    match.take(*step)
    after, asked = match.table, table.end.proposal
    if after.end.proposal and after.end.proposal != asked and after.end.proposal.agreed[1:] == ():
        asker = after.seats[after.end.proposal.agreed[0]]
        assert asker.presence is not Presence.LEFT
        assert asker.refused_at is None or asked
    if after.end.how is Ending.STOPPED and after.end.by in seats:
        assert not (table.clock.pause and step[0] is wait_for_answers and table.undecided)
        assert asked or seating.is_last(table, user)
    if after.playing_out:
        by = seats.get(after.end.by) if after.end.by else None
        for seat in range(len(after.seats)):
            match.note(seat, own=seat == by)


def on_turn(table):
    return table.to_move is not None and table.seats[table.to_move].present


def test_places_follow_totals_nobody_gains_by_going_and_a_match_is_recorded_once():
    seen = set()
    for seed in range(120):
        chance = Random(seed)
        seats = chance.choice([(ANN, MAPLE), (ANN, BO), (ANN, BO, CY), (ANN, MAPLE, BO)])
        rules = chance.choice([CLASSIC, ACTION])
        rules = replace(rules, length=Length("hands", 3), winner_collects=seed % 4 == 0)
        before = {user: chance.randint(700, 1300) * ratings.POINT for user in (1, 2, 3)}
        match, stayed = (Match(seats, rules, f"seed {seed}") for _ in range(2))
        trouble = chance.choice([0.03, 0.1, 0.6])
        while match.table.phase is not Phase.OVER:
            if match.table.clock.pause or chance.random() < trouble:
                misbehave(match, chance, before)
            else:
                match.move()
        match.table = read_table(write_table(match.table))
        match.play_out()
        match.take(stops.close, Ending.IDLE)
        seen.add(match.table.end.how)
        assert len(match.results) == (match.table.end.how is not Ending.NO_RESULT), seed
        if not match.results:
            continue

        while not stayed.results:
            stayed.move()
        scores, fair = match.results[0].scores, stayed.results[0].scores
        assert [(it.total, it.place) for it in scores] == [(it.total, it.place) for it in fair]
        totals = sorted((it.total for it in scores), reverse=rules.winner_collects)
        assert [it.place for it in scores] == [1 + totals.index(it.total) for it in scores]
        assert all(it.won <= deserved.won for it, deserved in zip(scores, fair, strict=True))
        changes, deserved = ratings.changes(scores, before), ratings.changes(fair, before)
        for seat, score in enumerate(scores):
            change = changes.get(seat, 0)
            totals, own = match.stops.get(seat, (None, False))
            ahead = totals is not None and match.ahead(seat, totals)
            if ahead and score.withheld is not Withheld.ABSENT and match.movers:
                assert score.withheld in (None, Withheld.HINT), seed
                assert change >= 0 or own, seed
                seen.add("spared" if change > deserved.get(seat, 0) else "ahead")
            elif not score.occupant.level:
                assert change <= deserved.get(seat, 0), seed
            if not score.occupant.level and ((own and not ahead) or not match.movers):
                assert (score.won, change <= 0) == (False, True), seed
        seen |= {it.withheld for it in scores}
    endings_met = {Ending.FINISHED, Ending.STOPPED, Ending.ABANDONED, Ending.NO_RESULT}
    withheld = {*Withheld} - {Withheld.FEW_TURNS, Withheld.REPEATED}
    assert seen == {*endings_met, *withheld, None, "ahead", "spared"}


@pytest.fixture(scope="module")
def results_of_leaving():
    """Of 200 matches that the guest leaves at once, and that the host then ends."""
    rules, results = replace(ACTION, length=Length("hands", 1)), []
    for attempt in range(200):
        match = Match((ANN, DI), rules, f"try {attempt}")
        match.take(seating.leave, DI.user_id)
        match.take(endings.end, ANN.user_id, moderator=False)
        match.play_out()
        (result,) = match.results
        results.append(result)
    return results


@pytest.mark.parametrize("carried_over", [False, True])
def test_a_host_whose_second_account_joins_and_leaves_gains_what_chance_explains(
    results_of_leaving, carried_over
):
    now, gained = {ANN.user_id: ratings.START, DI.user_id: ratings.START}, 0
    for result in results_of_leaving:
        host, second = ratings.changes(result.scores, now).values()
        assert (second <= 0, result.scores[0].won) == (True, False)
        gained += host / ratings.POINT
        if carried_over:
            now = {ANN.user_id: now[ANN.user_id] + host, DI.user_id: now[DI.user_id] + second}
    # Two standard deviations of 200 even chances of 16 points. Taking every try would be 3200.
    assert gained < (0 if carried_over else 2 * 16 * 200**0.5)
