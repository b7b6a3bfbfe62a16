"""Plays a guessed deal to its end, fast, by simple rules.

Opponents play much as `normal` does. At two seats the searcher also turns to a suit that the other
drew on, which at more seats costs more than it gains.
Nobody looks at another hand, or moves would be judged by play that no real player could find.
After the move on trial nobody bluffs or forgets the last-card call, and a call that the move on
trial forgets is always caught.
"""

import itertools
from dataclasses import dataclass
from functools import cache
from operator import add
from typing import assert_never

from bot.computer.bits import Bits, Next
from bot.computer.swaps import Urge, shortest, urge
from bot.engine.cards import Cards, Suit
from bot.engine.choices import AfterDraw
from bot.engine.effects import Handover
from bot.engine.events import PickedUp
from bot.engine.facing import Debt
from bot.engine.moves import Catch, Choice, Draw, Move, Name, Pass, Play
from bot.engine.rules import cards_below
from bot.engine.views import SeatView

MOST_TURNS = 200
COUNTDOWN_TURNS = 24  # A countdown is too long to play out, so the lead is judged after these.


@dataclass(frozen=True, slots=True)
class Opening:
    """How things stand after the move on trial, but for the cards that it makes seats take."""

    hand: int
    top: int
    then: Next
    level: int
    drawn: int = 0
    passes: int = 0
    out_on_wild: bool = False


def opening(view: SeatView, bits: Bits, hand: int, move: Move) -> Opening:
    public, me, direction, level = view.public, view.seat, view.public.direction, view.level
    top, facing = (bits.copies[public.top] & ~hand).bit_length(), public.facing
    following = public.next_after(me)
    match move:
        case Name(suit):
            return Opening(hand, top, bits.after((public.top,), suit, me, direction, None), level)
        case Play():
            return _after_play(view, bits, hand, top, move)
        case Catch(seat):
            called = any(it.called for it in public.open if it.seat == seat)
            paying = PickedUp(me, 1) if called else PickedUp(seat, bits.rules.call_penalty)
            then = bits.next(Handover(me, direction, (paying,), facing.threat), facing)
            return Opening(hand, top, then, level, passes=public.passes)
        case Draw() | Pass() if facing.threat:
            then = bits.give_in(facing.threat, facing, me, direction)
            return Opening(hand, top, then, level, passes=public.passes)
        case Pass():
            then = bits.next(Handover(following, direction), facing)
            return Opening(hand, top, then, level, passes=public.passes + (not public.drawable))
        case Draw():
            stays = bits.rules.after_draw is not AfterDraw.TURN_ENDS
            drawing = Handover(me if stays else following, direction, (PickedUp(me, 1),))
            drawn = (public.drawn + 1) * stays
            return Opening(hand, top, bits.next(drawing, facing), level, drawn, public.passes)
        case _:
            assert_never(move)


def _after_play(view: SeatView, bits: Bits, hand: int, top: int, play: Play) -> Opening:
    me, direction, facing, level = view.seat, view.public.direction, view.public.facing, view.level
    played = bits.pick(play.cards, hand)
    out = played == hand and level <= 1
    then = bits.after(play.cards, play.choice, me, direction, facing.threat, out)
    if out and not bits.rules.last_card_acts:
        then = bits.next(Handover(me, direction), facing)
    elif played == hand and not out:
        level, then = level - 1, then._replace(takes=((me, level - 1), *then.takes))
    elif view.play(play.cards).call and not play.call:
        then = then._replace(takes=((me, bits.rules.call_penalty), *then.takes))
    if played & bits.under:
        then = then._replace(facing=facing, goes=bits.goes(facing))
    else:
        top = (played & bits.copies[play.cards[-1]]).bit_length()
    on_wild = out and view.is_wild(play.cards[-1])
    return Opening(hand ^ played, top, then, level, out_on_wild=on_wild)


class Playout:
    """Reshuffles follow the order of `pack`. `missing` has the suit each seat seems to lack."""

    def __init__(self, view: SeatView, bits: Bits, pack: list[int], missing: list[int]) -> None:
        me, counts = view.seat, view.public.counts
        self.bits, self.me, self.pack, self.missing = bits, me, pack, missing
        self.on_one_card = sum(1 << seat for seat, n in enumerate(counts) if n == 1 and seat != me)
        # The searcher draws from one end of the stock and the rest from the other, so that the
        # moves on trial are compared on the same luck, even if one of them draws more cards.
        self.ends = [0 if seat == me else -1 for seat in range(bits.seats)]
        self.levels = [view.public.level(seat) for seat in range(bits.seats)]
        self.most_turns = COUNTDOWN_TURNS if bits.rules.countdown else MOST_TURNS
        self.draws = len(pack) if bits.rules.draws == "until" else bits.rules.draws
        self.turn_ends = bits.rules.after_draw is AfterDraw.TURN_ENDS
        self.drawn_only = bits.rules.after_draw is AfterDraw.DRAWN_ONLY
        self.may_decline = (
            bits.rules.free_draw
            and bits.rules.draws != "until"
            and bits.rules.after_draw is not AfterDraw.MUST_PLAY
        )
        self.penalty = cache(bits.penalty)
        self.turns = 0  # Played in all runs so far.

    def run(
        self, start: Opening, hands: list[int], stock: list[int], log: list[Move] | None = None
    ) -> tuple[int, ...]:
        """Return the penalties. The moves made are added to `log`, with a draw for each card."""
        # One loop over local names, since a call or an attribute costs as much as a turn.
        bits, me, seats, ends = self.bits, self.me, self.bits.seats, self.ends
        bit, suit_of, card_at, effect = bits.bit, bits.suit, bits.card, bits.effect
        wilds_by, barred_by, goes_on = bits.wilds, bits.cannot_finish, bits.goes_on
        draws, turn_ends, drawn_only = self.draws, self.turn_ends, self.drawn_only
        hands, stock, lacks, levels = hands[:], stock[:], self.missing[:], self.levels[:]
        hands[me], levels[me], top = start.hand, start.level, start.top
        drawn, passes, bursts = start.drawn, start.passes, bits.rules.bursts
        turn, direction, facing, goes, threat, takes, moved = start.then
        movers, under, naming, rivals = bits.movers, bits.under, bits.naming, bits.rivals
        out, on_wild = not (start.level or all(hands)), start.out_on_wild
        nearly_out = self.on_one_card | (start.hand.bit_count() == 1) << me
        newest, most_turns, following = 0, self.most_turns, bits.following

        for turns in itertools.count():
            if takes:
                for seat, count in takes:
                    for _ in range(count):
                        if stock or (stock := self.restock(hands, top)):
                            hands[seat] |= (newest := stock.pop(ends[seat]))
                    lacks[seat], takes = 0, ()
                    nearly_out &= ~(1 << seat)
            if moved:
                hands, lacks, moved = moved.moved(hands), moved.moved(lacks), None
                nearly_out = sum(1 << at for at, it in enumerate(hands) if it.bit_count() == 1)
            if out and not isinstance(threat, Debt):
                if not all(hands):
                    break
                out = False
            if passes == seats or (turns >= most_turns and not threat):
                break
            hand, level = hands[turn], levels[turn]
            wilds = wilds_by[level]
            options = (newest if drawn and drawn_only else hand) & goes[level]
            if options & movers:
                options = self.weigh_swaps(options, hands, turn, direction, bool(drawn or stock))
            if barred := barred_by[level]:
                options = self.keep_a_way_out(hand, options, barred, wilds)
            if not options:
                if threat:
                    if log is not None:
                        log.append(Draw() if isinstance(threat, Debt) else Pass())
                    then = bits.give_in(threat, facing, turn, direction)
                    turn, direction, facing, goes, threat, takes, moved = then
                    continue
                lacks[turn] = goes[level] & ~wilds if bit[top] & wilds else suit_of[top]
                nearly_out &= ~(1 << turn)
                while drawn < draws and (stock or (stock := self.restock(hands, top))):
                    hands[turn] = hand = hand | (newest := stock.pop(ends[turn]))
                    drawn += 1
                    if log is not None:
                        log.append(Draw())
                    options = (newest if drawn_only else hand) & goes[level]
                    if options & movers:
                        options = self.weigh_swaps(options, hands, turn, direction, True)
                    if options:
                        break
                if not options or turn_ends:
                    if not (turn_ends and drawn):
                        passes += not (stock or self.restock(hands, top))
                        if log is not None:
                            log.append(Pass())
                    turn, drawn = following[direction][turn], 0
                    continue
            elif turn == me and seats == 2 and (blocking := options & lacks[1 - me]):
                options = options if threat else blocking
            elif nearly_out and options & wilds and nearly_out & rivals[turn]:
                options &= wilds

            cards: Cards = ()
            choice: Choice | None = None
            beneath = top
            if plain := options & ~wilds:
                top = plain.bit_length()
                if plain & ~suit_of[top]:
                    top = self.longest(hand, plain)
                hand ^= bit[top]
                joins = bits.joins_answer if threat else bits.joins
                while bursts and (more := hand & joins[top] & ~wilds):
                    place = more.bit_length()
                    if not hand & ~barred & ~bit[place] and hand & barred:
                        break  # Only cards that cannot finish would be left.
                    cards, top, hand = (*cards, card_at[top]), place, hand ^ bit[place]
            else:
                top = options.bit_length()
                hand ^= bit[top]
            if not plain or bit[top] & naming:
                lacked = lacks[following[direction][me]] * (turn == me)
                choice = self.name(top, hand & ~wilds, lacked, bool(nearly_out & rivals[me]))
            elif bit[top] & movers:
                takings = bits.takings(top, turn, direction)
                choice = takings[shortest([*takings], [it.bit_count() for it in hands])]

            hands[turn], drawn, passes = hand, 0, 0
            if log is not None:
                log.append(Play((*cards, card_at[top]), choice, call=True))
            if not hand & hand - 1:
                nearly_out |= 1 << turn
                if not hand and level > 1:
                    levels[turn], takes = level - 1, ((turn, level - 1),)
                elif not hand:
                    out, on_wild = True, not plain
                    if not bits.rules.last_card_acts:
                        break
            if choice or effect[top]:
                laid = (*cards, card_at[top])
                then = bits.after(laid, choice, turn, direction, threat, out and not hand)
                if bit[top] & under:
                    top, turn, moved = beneath, then.turn, then.moved
                else:
                    turn, direction, facing, goes, threat, more_takes, moved = then
                    takes += more_takes
            else:
                turn, goes = following[direction][turn], goes_on[top]
        self.turns += turns
        return self.penalties(hands, levels, on_wild)

    def weigh_swaps(
        self, options: int, hands: list[int], seat: int, direction: int, can_draw: bool
    ) -> int:
        """Return a swap or a rotate that is wanted now, or else the other options."""
        bits, kept = self.bits, hands[seat].bit_count() - 1
        best, most = 0, Urge.RATHER_DRAW
        for kind in filter(None, (options & it for it in bits.mover_kinds)):
            place = kind.bit_length()
            taken = min(hands[it].bit_count() for it in bits.takings(place, seat, direction))
            if (found := urge(kept, taken, bool(kind & bits.under))) >= most:
                best, most = bits.bit[place], found
        if most is Urge.NOW:
            return best
        declined = most is Urge.RATHER_DRAW and self.may_decline and can_draw
        return options & ~bits.movers or (0 if declined else best)

    def penalties(self, hands: list[int], levels: list[int], on_wild: bool) -> tuple[int, ...]:
        held = map(self.penalty, hands)
        if self.bits.rules.countdown:
            held = map(add, held, map(cards_below, levels))
        doubled = on_wild and self.bits.rules.wild_out_doubles
        return tuple(2 * it for it in held) if doubled else tuple(held)

    @staticmethod
    def keep_a_way_out(hand: int, options: int, barred: int, wilds: int) -> int:
        """Leave out a last card that cannot finish, and hold back the only card that can."""
        if hand.bit_count() == 1:
            return options & ~barred
        return ((hand & ~barred).bit_count() == 1 and options & barred & ~wilds) or options

    def longest(self, hand: int, options: int) -> int:
        """Return the place of the highest-value option in the longest suit."""
        suit_of, best, most = self.bits.suit, 0, -1
        while options:
            place = options.bit_length()
            options &= ~suit_of[place]
            if (length := (hand & suit_of[place]).bit_count()) > most:
                best, most = place, length
        return best

    def name(self, place: int, hand: int, lacked: int, pressed: bool) -> Suit:
        """Return the longest suit, ties by value, with a bonus for one that the next seat lacks."""
        best, most, dearest = Suit.CLUBS, -1, 0
        for suit, cards in self.bits.nameable[place]:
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
