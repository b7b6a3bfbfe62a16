"""A match: one deal after another, and the score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.engine import play, shuffles
from bot.engine.choices import NextLead
from bot.engine.events import Events, mid_turn
from bot.engine.moves import Move
from bot.engine.order import others_after, seat_after
from bot.engine.position import Outcome, Position
from bot.engine.rules import Rules


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """One hand played out, from its code to its present position."""

    code: str
    position: Position
    history: Events
    moves: tuple[str, ...] = ()  # In notation.

    @classmethod
    def begin(cls, code: str, rules: Rules, seats: int, dealer: int, number: int = 1) -> "Deal":
        """`number` is the deal's place in its match, which on a ladder sets its size."""
        hands, stock = shuffles.dealt(code, rules, seats, dealer, number)
        reshuffle = partial(shuffles.reshuffled, code)
        return cls(code, *play.start(rules, dealer, hands, stock, reshuffle, rules.reshuffle_limit))

    @property
    def mid_turn(self) -> bool:
        return mid_turn(self.history)

    def after(self, move: Move) -> "Deal":
        """Raises `IllegalMove` if the move cannot be made."""
        position, events = play.apply(self.position, move, partial(shuffles.reshuffled, self.code))
        return Deal(self.code, position, self.history + events, (*self.moves, str(move)))


@dataclass(frozen=True, slots=True, repr=False)
class Match:
    secret: str
    deal: Deal
    totals: tuple[int, ...]
    number: int = 1  # Of the present deal.
    sheet: tuple[tuple[int, ...], ...] = ()  # Scores by finished deal, then by seat.

    @classmethod
    def begin(cls, secret: str, rules: Rules, seats: int) -> "Match":
        """Deal the first hand. `secret` is text of at most 64 bytes that nobody can guess."""
        dealer = shuffles.first_dealer(secret, seats)
        deal = Deal.begin(shuffles.deal_code(secret, 1), rules, seats, dealer)
        return cls(secret, deal, (0,) * seats)

    @property
    def rules(self) -> Rules:
        return self.deal.position.rules

    @property
    def over(self) -> bool:
        length = self.rules.length
        if length.unit == "hands":
            return len(self.sheet) >= length.count
        size = len(self.rules.side_of(0, len(self.totals)))
        return max(side_totals(self.rules, self.totals)) >= length.count * size

    def after(self, move: Move) -> "Match":
        """Make a move, and score the deal if that ends it. Raises `IllegalMove`."""
        deal = self.deal.after(move)
        outcome = deal.position.outcome
        if outcome is None:
            return replace(self, deal=deal)
        scores = scores_of(self.rules, outcome)
        totals = tuple(map(sum, zip(self.totals, scores, strict=True)))
        return replace(self, deal=deal, totals=totals, sheet=(*self.sheet, scores))

    def next_deal(self, latecomers: int = 0) -> "Match":
        """Deal again once a deal has ended. Latecomers take new seats, on the worst total."""
        position = self.deal.position
        if position.outcome is None:
            raise ValueError("the deal has not ended")
        worst = min(self.totals) if self.rules.winner_collects else max(self.totals)
        totals = self.totals + (worst,) * latecomers
        seats = len(totals)
        dealer = seat_after(position.dealer, seats)
        if self.rules.next_lead is NextLead.WINNER:
            order = (dealer, *others_after(dealer, seats))
            dealer = seat_after(min(position.outcome.winners, key=order.index), seats, -1)
        number = self.number + 1
        deal = Deal.begin(
            shuffles.deal_code(self.secret, number), self.rules, seats, dealer, number
        )
        return replace(self, deal=deal, totals=totals, number=number)

    def running_totals(self) -> list[tuple[int, ...]]:
        """Return the totals after each finished deal, worked back so that latecomers' hold too."""
        totals, rows = self.totals, []
        for scores in reversed(self.sheet):
            rows.append(totals[: len(scores)])
            totals = tuple(total - score for total, score in zip(totals, scores, strict=False))
        return rows[::-1]


def scores_of(rules: Rules, outcome: Outcome) -> tuple[int, ...]:
    """Return what a deal adds to each seat's total. What a team collects goes to one winner."""
    seats = len(outcome.penalties)
    if not rules.winner_collects:
        return outcome.penalties
    if not rules.has_teams(seats):
        return tuple(outcome.points * (seat in outcome.winners) for seat in range(seats))
    scores = [0] * seats
    for team in rules.sides(seats):
        if winners := [seat for seat in team if seat in outcome.winners]:
            held = (outcome.penalties[seat] for seat in rules.rivals(team[0], seats))
            scores[winners[0]] = sum(max(penalty, 0) for penalty in held)
    return tuple(scores)


def side_totals(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    """Return the total of each of `Rules.sides`."""
    return tuple(sum(totals[seat] for seat in side) for side in rules.sides(len(totals)))
