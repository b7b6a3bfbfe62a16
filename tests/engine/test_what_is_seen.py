"""What the table is told of each move, and what each seat sees and is offered."""

import json
from dataclasses import replace

import pytest

from bot.engine import events
from bot.engine.cards import Card, Suit
from bot.engine.effects import PickUp, Skip
from bot.engine.facing import Debt, Facing
from bot.engine.legality import Fault, Offer
from bot.engine.match import Match
from bot.engine.position import Outcome
from bot.engine.presets import Preset
from bot.engine.records import read_record
from bot.engine.replay import replay
from bot.engine.rules import PRESETS
from bot.engine.views import PublicView, SeatView


def cards(written):
    return tuple(map(Card, written.split()))


def played(rules, hands, stock, *moves, reshuffles=(), **options):
    """Replay a deal that the last seat dealt."""
    record = {
        "format": 1,
        "rules": rules,
        "options": options,
        "dealer": len(hands) - 1,
        "hands": [hand.split() for hand in hands],
        "stock": stock.split(),
        "reshuffles": reshuffles,
        "moves": moves,
    }
    return replay(read_record(json.dumps(record)))


def told(deal):
    """Return each move's events, without the ends of turns."""
    return tuple(
        tuple(event for event in move if not isinstance(event, events.TurnEnded))
        for move in deal.events
    )


def test_the_engine_says_when_a_turn_has_ended_even_if_the_same_seat_has_the_next():
    deal = played("party", ["QC 2D 3D", "KD"], "6C 4H", "QC", "draw", "pass")
    assert [move[-1] for move in deal.events] == [
        events.TurnEnded(1, Facing(Card("6C"), Suit.CLUBS)),
        events.TurnEnded(0, Facing(Card("QC"), Suit.CLUBS)),
        events.Drew(0, 1),
        events.TurnEnded(0, Facing(Card("QC"), Suit.CLUBS)),
    ]


def test_the_table_is_told_everything_that_happens_and_to_whom():
    hands = ["QC 2C", "KD KH", "2H AH 8S 5S"]
    deal = played("action", hands, "JK 8D 3D 4D 5D", "=C", "QC!", "8S=C")
    assert told(deal) == (
        (events.Turned(2, cards("JK 8D")),),
        (events.Named(2, suit=Suit.CLUBS),),
        (
            events.Played(0, cards("QC")),
            events.OnLastCard(0),
            events.Skipped(1),
        ),
        (events.Played(2, cards("8S"), Suit.CLUBS),),
    )


def test_a_missed_call_a_reshuffle_and_a_pick_up_are_told_in_order_with_their_counts():
    deal = played("action", ["2C KD", "KH"], "6C 3D 4D", "2C", "draw", reshuffles=[["6C"]])
    assert told(deal)[1:] == (
        (events.Played(0, cards("2C")), events.ForgotCall(0, count=2)),
        (events.Reshuffled(1), events.PickedUp(1, count=1)),
    )
    assert deal.positions[-1].discards == cards("2C")


def test_two_reverses_in_a_burst_are_both_told_and_cancel_out():
    deal = played("party", ["AC AH 3D 4D", "KD", "KH"], "6C", "AC AH", bursts=True)
    reversed_ = events.Reversed(0)
    assert told(deal)[1] == (events.Played(0, cards("AC AH")), reversed_, reversed_)
    assert (deal.positions[-1].direction, deal.positions[-1].turn) == (1, 1)


def test_drawing_until_a_card_is_playable_stops_at_that_card_and_is_told_once():
    deal = played("family", ["KD", "KH"], "6C 2D 3D 4D 5C 7D", "draw", draws="until")
    assert told(deal)[1] == (events.Drew(0, count=4),)
    assert deal.positions[-1].stock == cards("7D")


def test_each_turn_has_its_own_draw():
    deal = played("family", ["KD", "KH"], "6C 2D 3D", "draw", "pass", "draw")
    assert told(deal)[2:] == ((events.Passed(0),), (events.Drew(1, count=1),))


def test_a_playable_card_may_be_kept_only_after_a_draw():
    assert played("party", ["7C KD", "KH"], "6C", "pass").refused is Fault.MUST_PLAY


def test_only_a_wild_that_is_the_last_card_is_special():
    deal = played("family", ["8S KD", "KH"], "6C", "8S", finish_on_wild=False)
    assert deal.refused is Fault.SUIT_NEEDED


def test_going_out_wins_and_is_no_blocked_hand():
    deal = played("family", ["7C", "KH"], "6C", "7C")
    assert deal.positions[-1].outcome == Outcome((0,), (0, 10), blocked=False)


def test_everyone_sees_the_counts_and_the_state_of_play():
    deal = played("action", ["AC 3D 4D", "KD", "2C KH 5H KS"], "6C 9D", "AC", "2C")
    view = deal.view(2)
    assert view.public == PublicView(
        rules=PRESETS[Preset.ACTION],
        number=1,
        totals=(0, 0, 0),
        dealer=2,
        counts=(2, 1, 3),
        stock=1,
        discards=cards("6C AC 2C"),
        facing=Facing(Card("2C"), Suit.CLUBS, Debt(2)),
        turn=1,
        direction=-1,
        naming=False,
        drawn=0,
        passes=0,
        history=sum(deal.events, ()),
    )
    assert (view.seat, view.hand, view.public.top) == (1, cards("KD"), "2C")
    assert deal.view(1).public.history == deal.events[0] + deal.events[1]


def test_a_seat_off_turn_is_offered_nothing_of_the_hand_whose_turn_it_is():
    match = Match.begin("secret", PRESETS[Preset.CLASSIC], 2)
    assert (match.secret, match.totals) == ("secret", (0, 0))
    view = SeatView.of(replace(match, totals=(3, 4), number=2), match.deal.position.dealer)
    assert (view.offer, view.moves()) == (Offer(), ())
    assert (view.public.totals, view.public.number) == ((3, 4), 2)
    assert view.public.history == match.deal.history


@pytest.mark.parametrize(
    ("rules", "hand", "moves"),
    [
        ("action", "8C 9C", "8C=C! 8C=D! 8C=H! 8C=S! 9C!"),
        ("action", "7C 9C KD", "7C 9C"),
        ("action", "8C", "8C"),
        ("family", "7C KD", "7C"),
    ],
)
def test_the_moves_offered_name_suits_and_call_last_card_only_where_due(rules, hand, moves):
    assert [*map(str, played(rules, [hand, "KH"], "6C").view(0).moves())] == moves.split()


def test_a_pick_up_for_one_card_is_listed_apart_from_those_for_a_rank():
    rules = played("party", ["7C", "KH"], "6C", pickups={"2": 2, "QS": 5}).positions[0].rules
    assert rules.pickup_cards == cards("QS")
    assert [rules.effects[it] for it in cards("QS QH 2H")] == [
        PickUp(5, False),
        Skip(),
        PickUp(2, False),
    ]
