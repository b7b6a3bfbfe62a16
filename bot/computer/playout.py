"""Plays a guessed deal to its end, fast, by rules of thumb.

Opponents play much as `normal` does. The searcher also turns to a suit that the next seat drew on.
Nobody looks at another hand, or a move would be judged by a future that needs second sight.

It simplifies: after the move on trial nobody bursts, bluffs or forgets the last-card call.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bot.computer.bits import Bits
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.rules import AfterDraw, Role
from bot.engine.views import SeatView

MOST_TURNS = 200


@dataclass(frozen=True, slots=True)
class Opening:
    """How things stand after the move on trial, but for the cards that it `takes`."""

    hand: int
    top: int
    goes: int
    turn: int
    direction: int
    owed: int = 0
    takes: int = 0
    drawn: int = 0


def opening(view: SeatView, bits: Bits, hand: int, move: Move) -> Opening:
    public, rules, seats = view.public, view.public.rules, len(view.public.counts)
    top, direction = bits.place(public.top), public.direction
    goes, following = bits.goes(public.top, public.suit), (view.seat + direction) % seats
    match move:
        case Name(suit):
            return Opening(hand, top, bits.suits[suit], following, direction)
        case Pass():
            return Opening(hand, top, goes, following, direction)
        case Draw() if public.owed or rules.after_draw is AfterDraw.TURN_ENDS:
            return Opening(hand, top, goes, following, direction, takes=public.owed or 1)
        case Draw():
            return Opening(hand, top, goes, view.seat, direction, takes=1, drawn=public.drawn + 1)
        case Play(cards, named):
            role, steps = rules.role(cards[0]), 1
            if role is Role.SKIP or (role is Role.REVERSE and seats == 2 and rules.reverse_skips):
                steps += len(cards)
            elif role is Role.REVERSE:
                direction *= (-1) ** len(cards)
            return Opening(
                hand ^ bits.pick(cards, hand),
                bits.place(cards[-1]),
                bits.goes(cards[-1], named or cards[-1].suit),
                (view.seat + steps * direction) % seats,
                direction,
                owed=public.owed + sum(map(rules.pickup, cards)),
            )


Playout = Callable[[Opening, list[int], list[int]], list[int]]
"""Given an opening, the hands and the stock, return the hands at the end. Changes neither."""


def playout(view: SeatView, bits: Bits, pack: list[int], missing: list[int]) -> Playout:
    """Return the playout for this table.

    Reshuffles follow the order of `pack`. `missing` has the suit that each seat seems to lack.
    """
    # One long function over local names, since a call or an attribute costs as much as a turn.
    rules, me, seats = bits.rules, view.seat, len(view.public.counts)
    bit, suit_of, pickup, answers = bits.bit, bits.suit, bits.pickup, bits.answers
    goes_on = [suit | rank for suit, rank in zip(bits.suit, bits.rank, strict=True)]
    wilds, suits = bits.wilds, tuple(bits.suits.values())
    draws = len(pack) if rules.draws == "until" else rules.draws
    turn_ends = rules.after_draw is AfterDraw.TURN_ENDS
    finish_on_wild, reshuffle = rules.finish_on_wild, rules.reshuffle
    skipping = {Role.SKIP, Role.REVERSE} if seats == 2 and rules.reverse_skips else {Role.SKIP}
    skips = [role in skipping for role in bits.role]
    reverses = [role is Role.REVERSE and seats > 2 for role in bits.role]
    acts = [any(effects) for effects in zip(skips, reverses, pickup, strict=True)]
    clockwise = [(seat + 1) % seats for seat in range(seats)]
    anticlockwise = [(seat - 1) % seats for seat in range(seats)]
    others = [~(1 << seat) for seat in range(seats)]
    on_one_card = sum(1 << seat for seat, count in enumerate(view.public.counts) if count == 1)

    def restock(hands: list[int], hand: int, top: int) -> list[int]:
        if not reshuffle:
            return []
        out = hand | bit[top] | sum(hands)
        return [card for card in pack if not card & out]

    def play(start: Opening, hands: list[int], stock: list[int]) -> list[int]:
        hands, stock, lacks = hands[:], stock[:], missing[:]
        top, goes, turn, owed, drawn = start.top, start.goes, start.turn, start.owed, start.drawn
        after = clockwise if start.direction == 1 else anticlockwise
        hands[me] = start.hand
        # The searcher draws from one end of the stock and the rest from the other, so that the
        # moves on trial are compared on the same luck, even if one of them draws more cards.
        for _ in range(start.takes):
            if stock or (stock := restock(hands, 0, top)):
                hands[me] |= stock.pop(0)
        nearly_out = on_one_card & others[me] | (hands[me].bit_count() == 1) << me
        passes = 0

        for _ in range(MOST_TURNS):
            hand = hands[turn]
            if owed:
                options = hand & answers[top]
                if not options:
                    for _ in range(owed):
                        if stock or (stock := restock(hands, hand, top)):
                            hand |= stock.pop(0) if turn == me else stock.pop()
                    hands[turn], owed, lacks[turn] = hand, 0, 0
                    nearly_out &= others[turn]
                    turn = after[turn]
                    continue
            else:
                options = hand & goes
                if options:
                    if turn == me and (blocking := options & lacks[after[me]]):
                        options = blocking
                    elif nearly_out and hand & wilds and nearly_out & others[turn]:
                        options = 0
                elif not hand & wilds or not (finish_on_wild or hand & hand - 1):
                    wanted, lacks[turn] = goes | wilds, suit_of[top] or goes
                    while drawn < draws and (stock or (stock := restock(hands, hand, top))):
                        hand |= stock.pop(0) if turn == me else stock.pop()
                        drawn += 1
                        if hand & wanted:
                            break
                    nearly_out &= others[turn]
                    if turn_ends or not drawn or not hand & wanted:
                        passes = 0 if drawn else passes + 1
                        if passes == seats:
                            break
                        hands[turn], drawn = hand, 0
                        turn = after[turn]
                        continue
                    options = hand & goes

            if options:
                top = options.bit_length()
                rest = options & ~suit_of[top]
                if rest:  # Another suit can be reached by rank.
                    longest = (hand & suit_of[top]).bit_count()
                    while rest:
                        place = rest.bit_length()
                        rest &= ~suit_of[place]
                        length = (hand & suit_of[place]).bit_count()
                        if length > longest:
                            top, longest = place, length
                goes = goes_on[top]
            else:
                top = (hand & wilds).bit_length()
                longest, lacked = -1, lacks[after[me]] if turn == me else 0
                for suit in suits:
                    length = (hand & suit).bit_count()
                    if suit == lacked and (length or nearly_out & others[me]):
                        length += 3
                    if length > longest or (length == longest and hand & suit > hand & goes):
                        goes, longest = suit, length

            hands[turn] = hand = hand ^ bit[top]
            if not hand & hand - 1:
                if not hand:
                    break
                nearly_out |= 1 << turn
            drawn = passes = 0
            if acts[top]:
                owed += pickup[top]
                if skips[top]:
                    turn = after[turn]
                elif reverses[top]:
                    after = anticlockwise if after is clockwise else clockwise
            turn = after[turn]
        return hands

    return play
