"""Plays a guessed deal to its end, fast, by simple rules.

Opponents play much as `normal` does. The searcher also turns to a suit that the next seat drew on.
Nobody looks at another hand, or moves would be judged by play that no real player could find.
After the move on trial nobody bursts, bluffs or forgets the last-card call.
"""

from dataclasses import dataclass
from typing import assert_never

from bot.computer.bits import Bits, Next
from bot.engine.cards import Suit
from bot.engine.choices import AfterDraw
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.views import SeatView

MOST_TURNS = 200


@dataclass(frozen=True, slots=True)
class Opening:
    """How things stand after the move on trial, but for the cards that it makes seats take."""

    hand: int
    top: int
    then: Next
    drawn: int = 0
    passes: int = 0


def opening(view: SeatView, bits: Bits, hand: int, move: Move) -> Opening:
    public, me, direction = view.public, view.seat, view.public.direction
    top, threat = (bits.copies[public.top] & ~hand).bit_length(), public.facing.threat
    onward = Next(
        (me + direction) % bits.seats, direction, public.suit, bits.goes(top, public.suit, None)
    )
    match move:
        case Name(suit):
            return Opening(hand, top, bits.after((top,), suit, me, direction, None))
        case Play(cards, suit):
            places = tuple(map(bits.place, cards))
            then = bits.after(places, suit, me, direction, threat)
            played = bits.pick(cards, hand)
            return Opening(hand ^ played, (played & bits.copies[cards[-1]]).bit_length(), then)
        case Pass():
            return Opening(hand, top, onward, passes=public.passes + (not public.drawable))
        case Draw():
            stays = not threat and bits.rules.after_draw is not AfterDraw.TURN_ENDS
            then = onward._replace(
                turn=me if stays else onward.turn, takes=((me, public.owed or 1),)
            )
            return Opening(hand, top, then, (public.drawn + 1) * stays, public.passes)
        case _:
            assert_never(move)


class Playout:
    """Reshuffles follow the order of `pack`. `missing` has the suit each seat seems to lack."""

    def __init__(self, view: SeatView, bits: Bits, pack: list[int], missing: list[int]) -> None:
        me, counts = view.seat, view.public.counts
        self.bits, self.me, self.pack, self.missing = bits, me, pack, missing
        self.on_one_card = sum(1 << seat for seat, n in enumerate(counts) if n == 1 and seat != me)
        # The searcher draws from one end of the stock and the rest from the other, so that the
        # moves on trial are compared on the same luck, even if one of them draws more cards.
        self.ends = [0 if seat == me else -1 for seat in range(bits.seats)]

    def run(
        self, start: Opening, hands: list[int], stock: list[int], log: list[Move] | None = None
    ) -> list[int]:
        """Return the hands at the end. The moves made are added to `log`, a draw for each card."""
        # One loop over local names, since a call or an attribute costs as much as a turn.
        bits, me, rules, seats = self.bits, self.me, self.bits.rules, self.bits.seats
        bit, suit_of, wilds, barred = bits.bit, bits.suit, bits.wilds, bits.cannot_finish
        card_at, effect, goes_on, ends = bits.card, bits.effect, bits.goes_on, self.ends
        draws = len(bit) if rules.draws == "until" else rules.draws
        turn_ends = rules.after_draw is AfterDraw.TURN_ENDS
        hands, stock, lacks = hands[:], stock[:], self.missing[:]
        hands[me], top, drawn, passes = start.hand, start.top, start.drawn, start.passes
        turn, direction, suit, goes, threat, takes = start.then
        nearly_out = self.on_one_card | (start.hand.bit_count() == 1) << me

        for _ in range(MOST_TURNS):
            if takes:
                for seat, count in takes:
                    for _ in range(count):
                        if stock or (stock := self.restock(hands, top)):
                            hands[seat] |= stock.pop(ends[seat])
                    lacks[seat], takes = 0, ()
                    nearly_out &= ~(1 << seat)
            if passes == seats:
                break
            hand = hands[turn]
            options = hand & goes
            if options & barred and not hand & hand - 1:
                options = 0
            if not options:
                if threat:
                    if log is not None:
                        log.append(Draw())
                    takes, threat = ((turn, threat.count),), None
                    turn, goes = (turn + direction) % seats, bits.goes(top, suit, None)
                    continue
                lacks[turn] = suit_of[top] or goes & ~wilds
                nearly_out &= ~(1 << turn)
                while drawn < draws and (stock or (stock := self.restock(hands, top))):
                    hands[turn] = hand = hand | stock.pop(ends[turn])
                    drawn += 1
                    if log is not None:
                        log.append(Draw())
                    if options := hand & goes:
                        break
                if not options or turn_ends:
                    if not (turn_ends and drawn):
                        passes += not (stock or self.restock(hands, top))
                        if log is not None:
                            log.append(Pass())
                    turn, drawn = (turn + direction) % seats, 0
                    continue
            elif turn == me and (blocking := options & lacks[(me + direction) % seats]):
                options = options if threat else blocking
            elif nearly_out and options & wilds and nearly_out & ~(1 << turn):
                options &= wilds

            if plain := options & ~wilds:
                top = plain.bit_length()
                if plain & ~suit_of[top]:
                    top = self.longest(hand, plain)
                suit = card_at[top].suit
            else:
                top, lacked = options.bit_length(), lacks[(me + direction) % seats] * (turn == me)
                suit = self.name(hand, lacked, bool(nearly_out & ~(1 << me)))

            hands[turn] = hand = hand ^ bit[top]
            if log is not None:
                log.append(Play((card_at[top],), suit if bit[top] & wilds else None, call=True))
            if not hand & hand - 1:
                if not hand:
                    break
                nearly_out |= 1 << turn
            drawn = passes = 0
            if effect[top]:
                then = bits.after((top,), suit, turn, direction, threat)
                turn, direction, _, goes, threat, takes = then
            else:
                turn, goes = (turn + direction) % seats, goes_on[top]
        return hands

    def longest(self, hand: int, options: int) -> int:
        """Return the place of the dearest option in the longest suit."""
        suit_of, best, most = self.bits.suit, 0, -1
        while options:
            place = options.bit_length()
            options &= ~suit_of[place]
            if (length := (hand & suit_of[place]).bit_count()) > most:
                best, most = place, length
        return best

    def name(self, hand: int, lacked: int, pressed: bool) -> Suit:
        """Return the longest and then dearest suit, with a bonus for one the next seat lacks."""
        best, most, dearest = Suit.CLUBS, -1, 0
        for suit, cards in self.bits.suits.items():
            held = hand & cards
            length = held.bit_count() + (3 if cards == lacked and (held or pressed) else 0)
            if length > most or (length == most and held > dearest):
                best, most, dearest = suit, length, held
        return best

    def restock(self, hands: list[int], top: int) -> list[int]:
        if not self.bits.rules.reshuffle:
            return []
        out = sum(hands) | self.bits.bit[top]
        return [card for card in self.pack if not card & out]
