"""Whole tournaments played by chance, with no tables and no Discord."""

import itertools
import random
from dataclasses import replace
from functools import cache

from bot.tables.opening.rule_sets import DEFAULT_SETUP
from bot.tournaments import steps
from bot.tournaments.repeats import Repeat, Slot
from bot.tournaments.state import MOST_PLAYERS, Entrant, Finish, Series, Tournament
from tests.kit.extremes import ID, NOW

LONGEST_ZONE = "America/Argentina/ComodRivadavia"

new_id = itertools.count(1).__next__


def started(players, **fields):
    """The ids are the seeds, counted from 1."""
    entrants = tuple(Entrant(f"Player {number}", number) for number in range(1, players + 1))
    fields = {"name": "Cup", "language": "en", "setup": DEFAULT_SETUP, "since": 0} | fields
    signed_up = Tournament(id=1, community=1, channel_id=1, entrants=entrants, **fields)
    return steps.start(signed_up, 0, {}, new_id)


def settled(tournament, chance, absent=()):
    """Give every table of the round a result."""
    for game in tournament.unfinished.values():
        places = chance.sample(range(1, len(game.players) + 1), len(game.players))
        came = [player not in absent for player in game.players]
        finishes = [Finish(place, it, it) for place, it in zip(places, came, strict=True)]
        tournament = steps.settle(tournament, 0, game.table_id, finishes)
    return tournament


def next_round(tournament):
    return steps.begin_round(tournament, 0, steps.next_pairing(tournament), new_id)


def played(tournament, chance, absent=()):
    while not (tournament := settled(tournament, chance, absent)).end:
        tournament = next_round(tournament)
    return tournament


@cache
def largest_tournaments(name):
    """A full field whose players all have this name: signing up, seated, and finished."""
    entrants = tuple(Entrant(name, ID - number) for number in range(MOST_PLAYERS))
    night = started(MOST_PLAYERS, name=name * 2, seats=6, swiss_rounds=1, starts_at=NOW)
    slot = Slot(NOW, LONGEST_ZONE)
    series = Series(ID, Repeat.MONTHLY, slot, slot, ID)
    night = replace(night, id=ID, community=ID, entrants=entrants, paused=True, series=series)
    for game in night.unfinished.values():
        night = steps.place_game(night, NOW, game, ID)
    return replace(night, rounds=()), night, settled(night, random.Random(1))
