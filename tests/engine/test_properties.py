"""What holds under every preset, option and number of seats."""

from collections import Counter

from hypothesis import given, settings

from bot.engine.cards import Card, Suit
from bot.engine.legality import fault
from bot.engine.moves import Draw, Name, Pass, Play
from bot.engine.options import house_rules, with_options
from bot.engine.play import MOST_MOVES
from bot.engine.records import Record, read_record, write_record
from bot.engine.replay import replay
from bot.engine.rules import PRESETS
from bot.engine.views import SeatView
from tests.strategies import any_game, any_rules, random_deal


@settings(max_examples=120)
@given(any_game())
def test_no_card_is_lost_or_made_and_every_hand_ends(game):
    rules, seats, _ = game
    pack = Counter(rules.cards(seats))
    for moves, match in enumerate(random_deal(*game)):
        position = match.deal.position
        assert Counter(sum(position.hands, position.stock + position.discards)) == pack
        assert moves <= MOST_MOVES


@settings(max_examples=40)
@given(any_game())
def test_what_is_offered_is_what_is_accepted(game):
    for match, _ in zip(random_deal(*game), range(120), strict=False):
        position = match.deal.position
        view = SeatView.of(match, position.turn)
        accepted = {
            card
            for card in Card
            if not fault(position, Play((card,), Suit.HEARTS if view.is_wild(card) else None))
        }
        assert accepted == set(view.offer.playable)
        assert view.offer.can_draw == (not fault(position, Draw()))
        assert view.offer.can_pass == (not fault(position, Pass()))
        assert view.offer.must_name == (not fault(position, Name(Suit.CLUBS)))
        assert not any(fault(position, move) for move in view.moves())
        for card, why in view.offer.faults.items():
            assert fault(position, Play((card,))) is why
        for move in (it for it in view.moves()[-4:] if isinstance(it, Play)):
            joining = {it for it in view.hand if not fault(position, Play((*move.cards, it)))}
            assert joining == set(view.next_cards(move.cards))


@settings(max_examples=40)
@given(any_game())
def test_a_hand_replays_from_its_record_to_the_same_end(game):
    *_, match = random_deal(*game)
    played = replay(read_record(write_record(Record.of(match.deal))))
    assert played.refused is None
    assert played.positions[-1] == match.deal.position
    assert sum(played.events, ()) == match.deal.history


@given(any_rules())
def test_house_rules_laid_over_their_preset_give_the_same_rules(rules):
    assert with_options(PRESETS[rules.preset], house_rules(rules)) == rules
