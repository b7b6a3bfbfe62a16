"""Whole matches between computers, for measuring how long they take."""

from bot.computer.levels import Level
from bot.computer.players import choose
from bot.engine.match import Match
from bot.engine.views import SeatView


def turns_taken(rules, seats, secret):
    """Count the turns of a match that `normal` plays in every seat."""
    match, turns = Match.begin(secret, rules, seats), 0
    while not match.over:
        if match.deal.position.outcome:
            match = match.next_deal()
        match = match.after(choose(Level.NORMAL, SeatView.of(match, match.deal.position.turn)))
        turns += not match.deal.mid_turn
    return turns
