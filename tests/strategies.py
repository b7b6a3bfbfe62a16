"""Hypothesis strategies over every preset, option and number of seats."""

import random

from hypothesis import strategies as st

from bot.engine.cards import Card, Rank, Suit
from bot.engine.match import Match
from bot.engine.moves import Play
from bot.engine.rules import (
    AfterDraw,
    LastCard,
    Length,
    NextLead,
    Preset,
    Rules,
    Values,
    WildStarter,
)
from bot.engine.views import SeatView


@st.composite
def any_rules(draw):
    wild, skip, reverse, *others = draw(st.permutations(list(Rank)))
    single_cards = [Card(rank + suit) for rank in (skip, reverse, *others[:3]) for suit in Suit]
    pickups = st.dictionaries(
        st.sampled_from(others[:2] * 6 + single_cards), st.integers(1, 5), max_size=3
    )
    after_draw = draw(st.sampled_from(AfterDraw))
    switches = "free_draw reshuffle finish_on_wild reverse_skips pass_on_pickups bursts jokers"
    return Rules(
        preset=draw(st.sampled_from(Preset)),
        deal=draw(st.sampled_from([None, 5, 6, 7, 8])),
        draws=1 if after_draw is AfterDraw.TURN_ENDS else draw(st.sampled_from([1, 3, "until"])),
        after_draw=after_draw,
        wild=wild,
        wild_starter=draw(st.sampled_from(WildStarter)),
        skip=draw(st.sampled_from([None, skip])),
        reverse=draw(st.sampled_from([None, reverse])),
        pickups=tuple(draw(pickups).items()),
        last_card=draw(st.sampled_from(LastCard)),
        values=draw(st.sampled_from(Values)),
        winner_collects=draw(st.booleans()),
        length=draw(
            st.sampled_from([Length("hands", 1), Length("hands", 3), Length("points", 50)])
        ),
        next_lead=draw(st.sampled_from(NextLead)),
        **{name: draw(st.booleans()) for name in switches.split()},
    )


@st.composite
def any_game(draw):
    """Rules, a number of seats that they allow, and a seed."""
    rules = draw(any_rules())
    return rules, draw(st.integers(2, rules.most_seats)), draw(st.integers(0, 2**32))


def random_deal(rules, seats, seed):
    """Yield the match before each move of a deal played at random, and after the last."""
    chance = random.Random(seed)
    match = Match.begin(str(seed), rules, seats)
    yield match
    while not match.deal.position.outcome:
        moves = SeatView.of(match, match.deal.position.turn).moves()
        assert moves, "some move is always legal"
        move = chance.choice(moves)
        if isinstance(move, Play) and chance.random() < 0.3:
            move = Play(move.cards, move.suit, call=not move.call)
        match = match.after(move)
        yield match
