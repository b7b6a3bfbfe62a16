"""How a deal starts, and what each move does to a position."""

from collections.abc import Callable
from dataclasses import replace
from itertools import repeat
from typing import assert_never

from bot.engine import events
from bot.engine.cards import Cards
from bot.engine.choices import AfterDraw, LastCard, Starter, WildStarter
from bot.engine.effects import Handover, MovesHands, give_in, take_effect
from bot.engine.events import Event, Events
from bot.engine.facing import Threat
from bot.engine.legality import IllegalMove, fault, has_playable
from bot.engine.moves import Catch, Draw, Move, Name, Pass, Play
from bot.engine.position import Limit, Open, Outcome, Position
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
    """Raises `IllegalMove` if the move cannot be made."""
    if found := fault(position, move):
        raise IllegalMove(found)
    step = _Step(replace(position, moves=position.moves + 1), reshuffle)
    match move:
        case Name(suit):
            step.position = replace(step.position, suit=suit, naming=False)
            step.events.append(events.Named(position.turn, suit))
            step.take_effect((position.top,))
        case Catch():
            step.catch(move)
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
        moves_hands = isinstance(self.rules.effects[self.position.top], MovesHands)
        if self.rules.starter is not Starter.ACTS or moves_hands:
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
            self.end_if_out(on_wild=False)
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
        wild = self.rules.is_wild(play.cards[-1], self.position.level)
        effect = self.rules.effects[play.cards[-1]]
        self.lay(play, wild)
        held = len(self.position.hand)
        if not held and self.position.level > 1:
            self.drop_level()
        elif not held and not self.rules.last_card_acts:
            self.end((self.seat,), on_wild=wild)
            return
        elif held == 1 and not isinstance(effect, MovesHands):
            self.reach_last_card(play.call)
        self.take_effect(play.cards, play.target)
        self.end_if_out(on_wild=wild)

    def lay(self, play: Play, wild: bool) -> None:
        hand = list(self.position.hand)
        for card in play.cards:
            hand.remove(card)
        self.set_hand(self.seat, tuple(hand))
        at, under = self.position, self.rules.goes_under(play.cards[-1])
        if under:
            self.position = replace(at, discards=(*at.discards[:-1], *play.cards, at.top), passes=0)
        else:
            suit, discards = play.suit or play.cards[-1].suit, at.discards + play.cards
            self.position = replace(at, discards=discards, suit=suit, top_wild=wild, passes=0)
        self.events.append(events.Played(self.seat, play.cards, play.suit, under))

    def reach_last_card(self, called: bool) -> None:
        seat, way = self.seat, self.rules.last_card
        if called or way is LastCard.ANNOUNCED:
            self.events.append(events.OnLastCard(seat))
        elif way is LastCard.CALLED:
            self.events.append(events.ForgotCall(seat, self.take(seat, self.rules.call_penalty)))
        if way is LastCard.CAUGHT:
            opened = sorted((*self.position.open, Open(seat, called)))
            self.position = replace(self.position, open=tuple(opened))

    def catch(self, catch: Catch) -> None:
        called = Open(catch.seat, called=True) in self.position.open
        seat, count = (catch.by, 1) if called else (catch.seat, self.rules.call_penalty)
        self.close(catch.seat)
        self.events.append(events.Challenged(seat, self.take(seat, count), catch.seat, catch.by))
        self.turn_ends = False

    def drop_level(self) -> None:
        levels = tuple(n - (seat == self.seat) for seat, n in enumerate(self.position.levels))
        self.position = replace(self.position, levels=levels)
        level = levels[self.seat]
        self.events.append(events.DroppedLevel(self.seat, self.take(self.seat, level), level))

    def take_effect(self, cards: Cards, target: int | None = None) -> None:
        at, effects = self.position, self.rules.acting(cards)
        seats, emptied = len(at.hands), not at.hand
        self.hand_over(
            take_effect(effects, self.seat, seats, at.direction, at.threat, target, emptied)
        )

    def hand_over(self, after: Handover) -> None:
        self.position = replace(
            self.position, turn=after.turn, direction=after.direction, threat=after.threat, drawn=0
        )
        self.close(after.turn)
        for event in after.events:
            if isinstance(event, events.Took):
                self.events.append(replace(event, count=self.take(event.seat, event.count)))
            else:
                self.events.append(event)
            if isinstance(event, events.HandsMoved):
                self.move_hands(event)

    def move_hands(self, event: events.HandsMoved) -> None:
        before = self.position.hands
        self.position = replace(self.position, moved_hands=(*self.position.moved_hands, before))
        for seat in event.receivers:
            self.set_hand(seat, hand := before[event.sources[seat]])
            if len(hand) == 1:
                self.events.append(events.HandedLastCard(seat))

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
            self.end()
        elif position.moves >= MOST_MOVES:
            self.end(limit=Limit.MOVES)
        elif position.reshuffle_limit and len(position.reshuffles) >= position.reshuffle_limit:
            self.end(limit=Limit.RESHUFFLES)

    def end_if_out(self, on_wild: bool) -> None:
        """Where the last card acts, a seat without cards wins once no pick-up is waiting."""
        at = self.position
        if self.rules.last_card_acts and not at.owed and not all(at.hands):
            moot = events.Threatened | events.PlaysAfterPaying  # Nobody has another turn.
            self.events = [event for event in self.events if not isinstance(event, moot)]
            self.end(tuple(seat for seat, hand in enumerate(at.hands) if not hand), on_wild)

    def end(
        self, out: tuple[int, ...] = (), on_wild: bool = False, limit: Limit | None = None
    ) -> None:
        """`out` are the seats that went out. With none, the lowest penalty wins."""
        at, rules = self.position, self.rules
        doubled = on_wild and rules.wild_out_doubles
        penalties = tuple(
            (rules.penalty(hand) + cards_below(level)) * (2 if doubled else 1)
            for hand, level in zip(at.hands, at.levels or repeat(0), strict=False)
        )
        lowest = tuple(seat for seat, held in enumerate(penalties) if held == min(penalties))
        outcome = Outcome(out or lowest, penalties, not out, limit, doubled)
        self.position = replace(at, outcome=outcome, open=())

    def set_hand(self, seat: int, hand: Cards) -> None:
        """Every change to a hand goes through here."""
        at = self.position
        hands, changed_at = [*at.hands], [*map(at.hand_version, range(len(at.hands)))]
        hands[seat], changed_at[seat] = hand, at.moves
        self.position = replace(at, hands=tuple(hands), changed_at=tuple(changed_at))
        self.close(seat)

    def close(self, seat: int) -> None:
        """End the chance to catch a seat."""
        if opened := self.position.open:
            still = tuple(it for it in opened if it.seat != seat)
            self.position = replace(self.position, open=still)
