"""Playouts and clues, held to the engine."""

from dataclasses import replace
from itertools import islice, pairwise, product
from random import Random
from typing import get_args

import pytest

from bot.computer.bits import bits_for
from bot.computer.clues import Lacked, read_clues
from bot.computer.playout import Playout, opening
from bot.engine import play
from bot.engine.cards import Card
from bot.engine.effects import ColourWild, Effect, Handover
from bot.engine.events import Drew, Passed
from bot.engine.facing import Facing
from bot.engine.legality import offer
from bot.engine.match import Match
from bot.engine.moves import Catch, Draw, Pass, Play
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.engine.views import SeatView
from tests.strategies import random_deal, random_game, seeds


def check_playout(match, chance):
    """Play out the true deal after any legal move, and have the engine make the same moves.

    Returns the moves.
    """
    position = replace(match.deal.position, reshuffle_limit=None, moves=0)
    view = SeatView.of(match, position.turn)
    bits = bits_for(position.rules, len(position.hands), (), 0)
    left = bits.all

    def lay_out(cards):
        nonlocal left
        picked = bits.pick(cards, left)
        left ^= picked
        return picked

    hand = lay_out(view.hand)
    lay_out(position.discards)
    hands = [0 if seat == view.seat else lay_out(it) for seat, it in enumerate(position.hands)]
    stock = [lay_out([card]) for card in position.stock]
    order = chance.sample(list(Card), len(Card))
    pack = [bit for card in order for bit in bits.split(bits.copies[card])]

    def reshuffle(discards, _):
        return tuple(sorted(discards, key=order.index))

    first = chance.choice([*view.moves(), *(Catch(it, view.seat) for it in view.offer.can_catch)])
    position, _ = play.apply(position, first, reshuffle)
    playout = Playout(view, bits, pack, chance.choices([*bits.suits.values()], k=len(hands)))
    playout.ends, playout.most_turns, log = [0] * len(hands), 200, []
    penalties = playout.run(opening(view, bits, hand, first), hands, stock, log)

    # Under "until", one of the engine's draws may be several of the playout's.
    until = isinstance(first, Draw) and not view.public.owed
    taken = len(position.hands[view.seat]) - len(view.hand) - 1 if until else 0
    moves = iter(log[taken:])
    for move in moves:
        if isinstance(move, Draw | Pass):
            missed = bits.faces(offer(position).playable) & ~bits.movers
            assert not missed, "the playout missed a card that goes"
        position, (event, *rest) = play.apply(position, move, reshuffle)
        for drew in (it for it in (event, *rest) if isinstance(it, Drew)):
            assert [next(moves) for _ in range(drew.count - 1)] == [Draw()] * (drew.count - 1)
    if len(log) < 200:  # Or the playout was cut short.
        assert position.outcome
        assert penalties == position.outcome.penalties
    return log


@seeds(80)
def test_a_playout_is_a_game_that_the_engine_plays_move_for_move(seed):
    chance = Random(seed)
    matches = [*islice(random_deal(*random_game(seed)), 40)]
    for match in (matches[0], chance.choice(matches)):
        if not match.deal.position.outcome:
            check_playout(match, chance)


def test_every_effect_is_met_in_a_playout_that_the_engine_agrees_with():
    """A new effect fails here until a preset has it and the playouts follow it."""
    met = set()
    for rules, seats, seed in product(PRESETS.values(), (2, 4), range(4)):
        log = check_playout(Match.begin(str(seed), rules, seats), Random(seed))
        met |= {type(rules.effects[it.cards[-1]]) for it in log if isinstance(it, Play)}
    assert met >= {*get_args(Effect), ColourWild}


def test_a_playout_refuses_an_event_that_it_does_not_understand():
    bits = bits_for(PRESETS[Preset.CLASSIC], 2, (), 0)
    with pytest.raises(NotImplementedError):
        bits.next(Handover(0, 1, (Passed(1),)), Facing(Card("5H"), None))


@seeds()
def test_a_draw_or_a_pass_is_read_as_a_lack_of_exactly_the_cards_that_would_have_gone(seed):
    rules, seats, _ = random_game(seed)
    bits = bits_for(rules, seats, (), 0)
    matches = islice(random_deal(*random_game(seed)), 50)
    for before, after in pairwise(matches):
        position, new = before.deal.position, after.deal.history[len(before.deal.history) :]
        if not isinstance(new[0], Drew | Passed) or before.deal.mid_turn:
            continue
        known = len(read_clues(SeatView.of(before, 0), bits)[position.turn].clues)
        clue = read_clues(SeatView.of(after, 0), bits)[position.turn].clues[known]
        rest = position.hand[1:]
        goes = [
            card
            for card in set(rules.cards(seats))
            if card in offer(replace(position, hands=((card, *rest),) * seats)).playable
        ]
        assert clue == Lacked(
            bits.faces(goes) & ~(0 if clue.certain else bits.movers), clue.certain
        )
        assert not (clue.certain and offer(position).playable)
