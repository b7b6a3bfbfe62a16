"""What the end of a deal is worth to one seat, given the score of the match."""

from math import exp, sqrt

from bot.engine.views import SeatView

LUCK_IN_A_DEAL = 18.0  # In points.
POINTS_A_DEAL = 10.0
USUAL_PENALTY = 20
CARDS_A_WIN = 6.0  # In a countdown, the lead in cards that counts as much as a deal won.
DEAL_WON = 0.2  # The utility of winning the deal itself, where winning the match has 1.


def utility(view: SeatView, penalties: tuple[int, ...]) -> float:
    """Estimate the seat's chance of winning the match, if the deal ends with these penalties."""
    public, rules = view.public, view.public.rules
    lowest = min(penalties)
    scores = penalties
    if rules.winner_collects:
        pot = sum(penalty for penalty in penalties if penalty != lowest)
        scores = tuple(pot * (penalty == lowest) for penalty in penalties)
    totals = [total + score for total, score in zip(public.totals, scores, strict=True)]

    if rules.length.unit == "hands":
        deals_left = float(rules.length.count - public.number)
    elif max(totals) >= rules.length.count:
        deals_left = 0
    else:
        middle = (max(totals) + sum(totals) / len(totals)) / 2
        deals_left = 0.5 + (rules.length.count - middle) / POINTS_A_DEAL

    mine = totals[view.seat]
    leads = [mine - total if rules.winner_collects else total - mine for total in totals]
    if deals_left > 0:
        scale = LUCK_IN_A_DEAL * sqrt(deals_left)
        chance = 1 / sum(exp(min(-lead / scale, 50)) for lead in leads)
    else:
        chance = (min(leads) == 0) / leads.count(0)
    return chance + DEAL_WON * (penalties[view.seat] == lowest)


def result(view: SeatView, win: float, penalties: tuple[int, ...]) -> float:
    """Return what a playout was worth, in deals won. `win` is `utility_of_winning`."""
    if not view.public.rules.countdown:
        return utility(view, penalties) / win
    nearest = min(held for seat, held in enumerate(penalties) if seat != view.seat)
    mine = penalties[view.seat]
    return (nearest - mine) / CARDS_A_WIN + ((not mine) - (not nearest)) / 2


def utility_of_winning(view: SeatView) -> float:
    """Return how much more an ordinary win is worth than an ordinary loss. Above zero."""
    seats = range(len(view.public.counts))
    rival = (view.seat + 1) % len(seats)
    won, lost = (
        utility(view, tuple(USUAL_PENALTY * (seat != winner) for seat in seats))
        for winner in (view.seat, rival)
    )
    return max(won - lost, DEAL_WON)  # Going out can end a match that another seat leads.
