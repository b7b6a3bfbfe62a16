from collections import Counter
from itertools import islice
from random import Random

from bot.computer.bits import bits_for
from bot.computer.guesses import guesses
from bot.engine.cards import Card, Rank, Suit
from tests.computer.scenes import cards, scene


def guessed(view):
    """Return 200 guesses, each as seat 1's hand and the stock."""
    bits = bits_for(view.public.rules, 2, (), 0)
    unseen = bits.all ^ bits.pick(view.hand + view.public.discards, bits.all)

    def faces(mask):
        return [card for card in Card if bits.copies[card] & mask]

    deals = islice(guesses(view, bits, unseen, Random(0)), 200)
    return [(faces(hands[1]), faces(sum(stock))) for hands, stock in deals]


def goes_on_the_king_of_hearts(card):
    return card.suit is Suit.HEARTS or card.rank in (Rank.KING, Rank.EIGHT)


def test_a_guess_shares_out_exactly_the_unseen_cards():
    view = scene("action", ["KH 4C 5C", "3D 4D 5S"], "9H", ["KH", "draw"], whole_pack=True)
    for hand, stock in guessed(view):
        assert len(hand) == 4
        seen = [*view.hand, *view.public.discards]
        assert Counter(hand + stock + seen) == Counter(view.public.rules.cards(2))


def test_after_a_forced_draw_only_the_drawn_card_might_go():
    view = scene("action", ["KH 4C 5C", "3D 4D 5S"], "9H", ["KH", "draw"], whole_pack=True)
    going = {sum(map(goes_on_the_king_of_hearts, hand)) for hand, _ in guessed(view)}
    assert going == {0, 1}


def test_a_pass_shows_that_nothing_in_the_hand_goes():
    moves = ["KH", "draw", "draw", "draw", "pass"]
    view = scene("classic", ["KH 4C 5C", "3D 4D"], "9H 5S 6S 7S", moves, whole_pack=True)
    assert not any(goes_on_the_king_of_hearts(c) for hand, _ in guessed(view) for c in hand)


def test_a_free_draw_is_believed_until_it_proves_a_bluff():
    hands, stock = ["KH QH JH 4C 5C", "10H 7H 6H 5H 4D 5S 6S"], "9H 3D"

    def share_with_hearts(*moves):
        found = guessed(scene("classic", hands, stock, moves, whole_pack=True))
        return sum(any(c.suit is Suit.HEARTS for c in hand) for hand, _ in found) / len(found)

    # The one card drawn explains one heart. A second must have been held all along.
    assert share_with_hearts("KH", "draw", "10H") < 0.15
    assert share_with_hearts("KH", "draw", "10H", "QH", "7H") > 0.4


def test_cards_that_were_just_reshuffled_are_not_guessed_into_a_hand():
    view = scene("classic", ["KH 4C 5C", "QH 4D 5S"], "9H", ["KH", "QH", "draw"])
    assert not any(set(hand) & set(cards("9H KH")) for hand, _ in guessed(view))
