"""What the end of a deal is worth to one seat, given the score of the match."""

from collections.abc import Sequence
from math import exp, sqrt
from operator import add

from bot.engine.match import scores_of
from bot.engine.position import Outcome
from bot.engine.views import SeatView

# The luck in a deal, and the pace of a deal towards the end of the match, both in points: at two
# seats, at three, and at more. From `python -m benchmarks.tuning standings`.
LUCK_AND_PACE = ((18, 10), (10, 10), (10, 20))
USUAL_PENALTY = 20
CRATES_SCALE = 3  # Under Crates' values, penalties are about so many times as large.
CARDS_A_WIN = 6.0  # In a countdown, the lead in cards that counts as much as a deal won.
# The utility of winning the deal itself, where winning the match has 1. It gives a seat something
# to play for in a match that is as good as over. Much more, and points would hardly count.
DEAL_WON = 0.02


def utility(view: SeatView, penalties: tuple[int, ...]) -> float:
    """Estimate the seat's chance of winning the match, if the deal ends with these penalties."""
    public, rules = view.public, view.public.rules
    seats, lowest = len(penalties), 0 if 0 in penalties else min(penalties)
    winners = tuple(seat for seat, held in enumerate(penalties) if held == lowest)
    scores = penalties
    if rules.winner_collects:
        scores = scores_of(rules, Outcome(winners, penalties, blocked=False))
    totals: list[float] = list(map(add, public.totals, scores))
    mine, won = view.seat, view.seat in winners
    if rules.has_teams(seats):  # Each team counts as one seat, with its seats' mean total.
        teams = rules.sides(seats)
        totals = [sum(totals[seat] for seat in team) / len(team) for team in teams]
        mine = int(view.seat in teams[1])
        won = any(seat in winners for seat in teams[mine])
    luck, pace = (_scale(view) * it for it in LUCK_AND_PACE[min(len(totals), 4) - 2])
    if rules.length.unit == "hands":
        deals_left = float(rules.length.count - public.number)
    else:
        deals_left = deals_to_reach(rules.length.count, totals, pace)
    if rules.winner_collects:
        totals = [-total for total in totals]
    return chance_of_lowest(mine, totals, luck * sqrt(max(deals_left, 0))) + DEAL_WON * won


def _scale(view: SeatView) -> int:
    return CRATES_SCALE if view.public.rules.pairs_threes else 1


def deals_to_reach(target: int, totals: Sequence[float], pace: float) -> float:
    """Estimate how many more deals it takes until a total has reached the target."""
    highest = max(totals)
    if highest >= target:
        return 0
    return 0.5 + (target - (highest + sum(totals) / len(totals)) / 2) / pace


def chance_of_lowest(seat: int, totals: Sequence[float], luck: float) -> float:
    """Estimate the seat's chance of ending lowest, with so many points of luck to come."""
    lowest = min(totals)
    if not luck:
        return (totals[seat] == lowest) / totals.count(lowest)
    odds = [exp((lowest - total) / luck) for total in totals]
    return odds[seat] / sum(odds)


def result(view: SeatView, win: float, penalties: tuple[int, ...]) -> float:
    """Return what a playout was worth, in deals won. `win` is `utility_of_winning`."""
    if not view.public.rules.countdown:
        return utility(view, penalties) / win
    nearest = min(penalties[seat] for seat in view.rivals)
    mine = penalties[view.seat]
    return (nearest - mine) / CARDS_A_WIN + ((not mine) - (not nearest)) / 2


def utility_of_winning(view: SeatView) -> float:
    """Return how much more an ordinary win is worth than an ordinary loss. Above zero."""
    seats = range(len(view.public.counts))
    rival = view.public.rules.rivals(view.seat, len(seats))[0]
    won, lost = (
        utility(view, tuple(_scale(view) * USUAL_PENALTY * (seat != winner) for seat in seats))
        for winner in (view.seat, rival)
    )
    return max(abs(won - lost), DEAL_WON)  # Going out can end a match that another seat leads.


def care_for_points(view: SeatView, win: float) -> float:
    """Say how much the size of a loss matters, from 0 to 1. `win` is `utility_of_winning`."""
    if view.public.rules.countdown:
        return 0
    penalties = [_scale(view) * USUAL_PENALTY] * len(view.public.counts)
    penalties[view.seat - 1] = 0
    small, large = (
        utility(view, (*penalties[: view.seat], held, *penalties[view.seat + 1 :]))
        for held in (5 * _scale(view), 55 * _scale(view))
    )
    return min((small - large) / win, 1)
