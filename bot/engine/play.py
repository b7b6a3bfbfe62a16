"""How a deal starts, and what each move does to a position."""

from collections.abc import Callable
from dataclasses import replace
from itertools import repeat
from typing import assert_never

from bot.engine import events
from bot.engine.cards import Cards
from bot.engine.choices import AfterDraw, LastCard, Starter, WildStarter
from bot.engine.effects import Handover, give_in, take_effect
from bot.engine.events import Event, Events
from bot.engine.facing import Threat
from bot.engine.legality import IllegalMove, fault, has_playable
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.position import Limit, Outcome, Position
from bot.engine.rules import Rules, cards_below

MOST_MOVES = 2000

Reshuffle = Callable[[Cards, int], Cards]
"""Given the discards under the top card and the reshuffle's number from 0, return the stock."""


class NoStarter(ValueError):
    """No card of the stock may be turned up as the starter."""


def start(
    rules: Rules,
    dealer: int,
    hands: tuple[Cards, ...],
    stock: Cards,
    reshuffle: Reshuffle,
    reshuffle_limit: int | None = None,
) -> tuple[Position, Events]:
    """Turn up the starter, and let it act as if the dealer had played it."""
    for depth, starter in enumerate(stock):
        if not rules.can_start(starter):
            continue
        position = Position(
            rules,
            dealer,
            hands,
            stock=stock[depth + 1 :] + stock[:depth],
            discards=(starter,),
            suit=starter.suit,
            turn=dealer,
            top_wild=rules.is_wild(starter, rules.countdown or 0),
            levels=(rules.countdown,) * len(hands) if rules.countdown else (),
            reshuffle_limit=reshuffle_limit,
            dealt=(hands, stock),
        )
        step = _Step(position, reshuffle)
        step.events.append(events.Turned(dealer, stock[: depth + 1]))
        step.follow_starter()
        return step.result()
    raise NoStarter("the stock holds no card that can be the starter")


def apply(position: Position, move: Move, reshuffle: Reshuffle) -> tuple[Position, Events]:
    """Make a move for the seat whose turn it is. Raises `IllegalMove` if it cannot."""
    if found := fault(position, move):
        raise IllegalMove(found)
    step = _Step(replace(position, moves=position.moves + 1), reshuffle)
    match move:
        case Name(suit):
            step.position = replace(step.position, suit=suit, naming=False)
            step.events.append(events.Named(position.turn, suit))
            step.take_effect((position.top,))
        case Draw():
            step.draw()
        case Pass():
            step.pass_turn()
        case Play():
            step.play(move)
        case _:
            assert_never(move)
    if not step.position.outcome:
        step.end_if_stuck()
    return step.result()


class _Step:
    """One legal move being worked out: the position so far, and the events on the way."""

    def __init__(self, position: Position, reshuffle: Reshuffle) -> None:
        self.position = position
        self.rules, self.seat = position.rules, position.turn
        self.reshuffle = reshuffle
        self.events: list[Event] = []
        self.turn_ends = True

    def result(self) -> tuple[Position, Events]:
        if self.turn_ends or self.position.outcome:
            self.events.append(events.TurnEnded(self.seat, self.position.facing))
        return self.position, tuple(self.events)

    def follow_starter(self) -> None:
        if self.rules.starter is not Starter.ACTS:
            self.move_on()
            return
        way = self.rules.wild_starter if self.position.top_wild else None
        if way in (WildStarter.DEALER_NAMES, WildStarter.ANYTHING):
            self.position = replace(
                self.position, suit=None, naming=way is WildStarter.DEALER_NAMES
            )
        if not self.position.naming:
            self.take_effect((self.position.top,))

    def draw(self) -> None:
        if threat := self.position.threat:
            self.turn_ends = not self.rules.play_after_paying
            self.give_in(threat)
            return
        count = self.take(self.seat, 1)
        while self.rules.draws == "until" and self.position.drawable:
            if has_playable(self.position):
                break
            count += self.take(self.seat, 1)
        self.events.append(events.Drew(self.seat, count))
        self.position = replace(self.position, drawn=self.position.drawn + 1)
        self.turn_ends = self.rules.after_draw is AfterDraw.TURN_ENDS
        if self.turn_ends:
            self.move_on()

    def pass_turn(self) -> None:
        if threat := self.position.threat:
            self.give_in(threat)
            return
        self.events.append(events.Passed(self.seat))
        if not self.position.drawable:
            self.position = replace(self.position, passes=self.position.passes + 1)
        self.move_on()

    def give_in(self, threat: Threat) -> None:
        seats, direction = len(self.position.hands), self.position.direction
        self.hand_over(give_in(threat, self.seat, seats, direction, self.rules.play_after_paying))

    def play(self, play: Play) -> None:
        seat, hand = self.seat, list(self.position.hand)
        for card in play.cards:
            hand.remove(card)
        self.set_hand(seat, tuple(hand))
        self.position = replace(
            self.position,
            discards=self.position.discards + play.cards,
            suit=play.suit or play.cards[-1].suit,
            top_wild=self.rules.is_wild(play.cards[-1], self.position.level),
            passes=0,
        )
        self.events.append(events.Played(seat, play.cards, play.suit))
        if not hand and self.position.level <= 1:
            self.end(winner=seat)
            return
        if not hand:
            self.drop_level()
        elif len(hand) == 1:
            if play.call or self.rules.last_card is LastCard.ANNOUNCED:
                self.events.append(events.OnLastCard(seat))
            else:
                count = self.take(seat, self.rules.call_penalty)
                self.events.append(events.ForgotCall(seat, count))
        self.take_effect(play.cards)

    def drop_level(self) -> None:
        levels = tuple(n - (seat == self.seat) for seat, n in enumerate(self.position.levels))
        self.position = replace(self.position, levels=levels)
        level = levels[self.seat]
        self.events.append(events.DroppedLevel(self.seat, self.take(self.seat, level), level))

    def take_effect(self, cards: Cards) -> None:
        at, effects = self.position, self.rules.acting(cards)
        self.hand_over(take_effect(effects, self.seat, len(at.hands), at.direction, at.threat))

    def hand_over(self, after: Handover) -> None:
        self.position = replace(
            self.position, turn=after.turn, direction=after.direction, threat=after.threat, drawn=0
        )
        for event in after.events:
            if isinstance(event, events.Took):
                event = replace(event, count=self.take(event.seat, event.count))
            elif isinstance(event, events.HandsMoved):
                hands = event.moved(self.position.hands)
                for seat in event.receivers:
                    self.set_hand(seat, hands[seat])
            self.events.append(event)

    def take(self, seat: int, wanted: int) -> int:
        """Give a seat up to `wanted` cards, and return how many it got."""
        taken = 0
        while taken < wanted and self.position.drawable:
            if not self.position.stock:
                self.restock(seat)
            cards = self.position.stock[: wanted - taken]
            self.set_hand(seat, self.position.hands[seat] + cards)
            self.position = replace(self.position, stock=self.position.stock[len(cards) :])
            taken += len(cards)
        return taken

    def restock(self, seat: int) -> None:
        before = self.position
        stock = self.reshuffle(before.discards[:-1], len(before.reshuffles))
        self.position = replace(
            before, stock=stock, discards=(before.top,), reshuffles=(*before.reshuffles, stock)
        )
        self.events.append(events.Reshuffled(seat))

    def move_on(self) -> None:
        self.hand_over(Handover(self.position.next_seat(), self.position.direction))

    def end_if_stuck(self) -> None:
        position = self.position
        if position.passes >= len(position.hands):
            self.end(winner=None)
        elif position.moves >= MOST_MOVES:
            self.end(None, Limit.MOVES)
        elif position.reshuffle_limit and len(position.reshuffles) >= position.reshuffle_limit:
            self.end(None, Limit.RESHUFFLES)

    def end(self, winner: int | None, limit: Limit | None = None) -> None:
        at, rules = self.position, self.rules
        doubled = winner is not None and at.top_wild and rules.wild_out_doubles
        penalties = tuple(
            (sum(map(rules.value, hand)) + cards_below(level)) * (2 if doubled else 1)
            for hand, level in zip(at.hands, at.levels or repeat(0), strict=False)
        )
        lowest = tuple(seat for seat, held in enumerate(penalties) if held == min(penalties))
        winners = lowest if winner is None else (winner,)
        outcome = Outcome(winners, penalties, winner is None, limit, doubled)
        self.position = replace(self.position, outcome=outcome)

    def set_hand(self, seat: int, hand: Cards) -> None:
        """Every change to a hand goes through here."""
        at = self.position
        hands, changed_at = [*at.hands], [*map(at.hand_version, range(len(at.hands)))]
        hands[seat], changed_at[seat] = hand, at.moves
        self.position = replace(at, hands=tuple(hands), changed_at=tuple(changed_at))
