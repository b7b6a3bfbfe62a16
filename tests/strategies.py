"""Games by chance, over every preset, option and number of seats."""

import random
from contextlib import suppress
from functools import cache

import pytest

from bot.engine.cards import Card, Rank
from bot.engine.choices import PICKUP_SIZES, Values
from bot.engine.clashes import NeedClash, NoPlainCard, PackClash, RoleClash
from bot.engine.legality import offer
from bot.engine.match import Match
from bot.engine.moves import Catch, Play
from bot.engine.options import with_options
from bot.engine.rules import OPTIONS, PARTY_ROLES, PRESETS
from bot.engine.views import SeatView

# Their games use every option. The last two add the rarest kinds of event.
FEW_SEEDS = (*range(20), 26, 172)

_FACES = [*Rank] * 4 + [*Card] + ["JK"] * 10
_VALUES = {
    "pickups": lambda chance: {
        face: chance.choice(PICKUP_SIZES) for face in chance.sample(_FACES, chance.randrange(4))
    },
    "cancel": lambda chance: chance.sample([*Card][:-1], chance.randrange(4)),
    "values": lambda chance: chance.choice(
        [*Values, {face: chance.randrange(101) for face in ("J", "8", "JK")}]
    ),
    "countdown": lambda chance: chance.choice([None] * 12 + [3, 3, 4, 5, 6, 7, 8]),  # It is long.
    "swap": lambda chance: chance.choice([*Rank, *["JK"] * 6]),
    "length": lambda chance: chance.choice([{"hands": 1}, {"hands": 3}, {"points": 50}]),
}


@cache
def random_rules(seed):
    """Give each declared option a value, in any order. One that clashes stays as it was."""
    chance = random.Random(seed)
    rules = chance.choice([*PRESETS.values()])
    # Left in, the party roles would crowd the others out, and rule out nearly every countdown.
    left_out = chance.sample(PARTY_ROLES, chance.choice([0, 2, 4, 6, 6]))
    for name in chance.sample([*OPTIONS], len(OPTIONS)):
        if name in left_out:
            continue
        value = (
            _VALUES[name](chance) if name in _VALUES else chance.choice([*OPTIONS[name].choices])
        )
        with suppress(NeedClash, NoPlainCard, PackClash, RoleClash):
            rules = with_options(rules, {name: value})
    return rules


def seeds(count=0):
    """Run a test with each of so many seeds, and with those of `FEW_SEEDS`."""
    return pytest.mark.parametrize("seed", sorted({*range(count), *FEW_SEEDS}))


def random_game(seed):
    """Rules, a number of seats that they allow, and the seed."""
    rules = random_rules(seed)
    return rules, 2 + seed % (rules.most_seats - 1), seed


def random_deal(rules, seats, seed):
    """Yield the match before each move of a deal played at random, and after the last."""
    chance = random.Random(seed)
    match = Match.begin(str(seed), rules, seats)
    yield match
    while not match.deal.position.outcome:
        position = match.deal.position
        moves = SeatView.of(match, position.turn).moves()
        assert moves, "some move is always legal"
        move = chance.choice(moves)
        catches = (
            [Catch(it, by) for by in range(seats) for it in offer(position, by).can_catch]
            if position.open
            else []
        )
        if catches and chance.random() < 0.3:
            move = chance.choice(catches)
        if isinstance(move, Play) and chance.random() < 0.3:
            move = move.calling(not move.call)
        match = match.after(move)
        yield match
