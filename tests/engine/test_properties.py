"""What holds under every preset, option and number of seats."""

from dataclasses import fields, is_dataclass
from functools import reduce
from itertools import islice, pairwise
from random import Random
from typing import get_args

from bot.engine import events
from bot.engine.cards import Card, Rank, Suit
from bot.engine.legality import fault
from bot.engine.moves import Draw, Name, Pass, Play
from bot.engine.options import house_rules, with_options
from bot.engine.play import MOST_MOVES
from bot.engine.records import Record, read_record, write_record
from bot.engine.replay import replay
from bot.engine.rules import OPTIONS, PRESETS, Rules
from bot.engine.views import SeatView
from tests.strategies import FEW_SEEDS, random_deal, random_game, random_rules, seeds


@seeds(50)
def test_no_card_is_lost_or_made_and_every_hand_ends(seed):
    rules, seats, _ = random_game(seed)
    pack = sorted(rules.cards(seats))
    for moves, match in enumerate(random_deal(*random_game(seed))):
        position = match.deal.position
        assert sorted(sum(position.hands, position.stock + position.discards)) == pack
        assert moves <= MOST_MOVES


@seeds()
def test_what_is_offered_is_what_is_accepted(seed):
    for match, _ in zip(random_deal(*random_game(seed)), range(120), strict=False):
        position = match.deal.position
        view = SeatView.of(match, position.turn)
        accepted = {
            card for card in Card if not fault(position, Play((card,), *view.choices(card)[:1]))
        }
        assert accepted == set(view.offer.playable)
        assert view.offer.can_draw == (not fault(position, Draw()))
        assert view.offer.can_pass == (not fault(position, Pass()))
        assert view.offer.must_name == any(not fault(position, Name(suit)) for suit in Suit)
        assert not any(fault(position, move) for move in view.moves())
        for card, why in view.offer.faults.items():
            assert fault(position, Play((card,))) is why
        for move in (it for it in view.moves()[-4:] if isinstance(it, Play)):
            joining = {it for it in view.hand if not fault(position, Play((*move.cards, it)))}
            assert joining == set(view.next_cards(move.cards))


@seeds()
def test_a_hand_replays_from_its_record_to_the_same_end(seed):
    *_, match = random_deal(*random_game(seed))
    played = replay(read_record(write_record(Record.of(match.deal))))
    assert played.refused is None
    assert played.positions[-1] == match.deal.position
    assert sum(played.events, ()) == match.deal.history


def cards_in(value):
    """Yield every card that can be reached from a view, but for those that its rules name."""
    if isinstance(value, Card):
        yield value
    elif is_dataclass(value) and not isinstance(value, Rules):
        yield from cards_in([getattr(value, it.name) for it in fields(value)])
    elif isinstance(value, tuple | list | dict):
        for part in value:
            yield from cards_in(part)


@seeds()
def test_no_view_or_event_holds_a_card_that_its_reader_never_held_or_saw_laid(seed):
    _, seats, _ = random_game(seed)
    seat, known = Random(seed).randrange(seats), set()
    for number, match in zip(range(80), random_deal(*random_game(seed)), strict=False):
        position = match.deal.position
        known |= {*position.hands[seat], *position.discards, *match.deal.history[0].cards}
        known |= {*position.dealt[0][seat]}
        if number % 8 == 0:
            assert {*cards_in(SeatView.of(match, seat))} <= known


@seeds()
def test_the_events_account_for_every_count_and_a_changed_hand_has_a_new_version(seed):
    for before, after in pairwise(islice(random_deal(*random_game(seed)), 150)):
        old, new = before.deal.position, after.deal.position
        told = after.deal.history[len(before.deal.history) :]
        assert reduce(events.counts_after, told, [*map(len, old.hands)]) == [*map(len, new.hands)]
        for seat, hand in enumerate(new.hands):
            assert hand == old.hands[seat] or new.hand_version(seat) > old.hand_version(seat)
        assert all(len(new.hands[it.seat]) == 1 and it.seat != new.turn for it in new.open)


def test_the_random_rules_reach_every_value_of_every_option():
    drawn = [*map(random_rules, range(300))]
    for name, option in OPTIONS.items():
        wanted = {it for it in option.choices if not isinstance(it, Rank)}
        assert wanted <= {getattr(rules, name) for rules in drawn}, name
        assert any(getattr(rules, name) for rules in map(random_rules, FEW_SEEDS)), name


def test_the_fewest_games_that_a_test_plays_reach_every_kind_of_event():
    ends = ([*islice(random_deal(*random_game(seed)), 100)][-1] for seed in FEW_SEEDS)
    assert {type(it) for end in ends for it in end.deal.history} >= {*get_args(events.Event)}


def test_house_rules_laid_over_their_preset_give_the_same_rules():
    for rules in map(random_rules, range(100)):
        assert with_options(PRESETS[rules.preset], house_rules(rules)) == rules
