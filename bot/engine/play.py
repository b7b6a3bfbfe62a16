"""How a deal starts, and what each move does to a position."""

from collections.abc import Callable
from dataclasses import replace

from bot.engine.cards import JOKER, Cards
from bot.engine.events import Event, Events, Happened
from bot.engine.legality import IllegalMove, fault, something_goes
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.position import Limit, Outcome, Position
from bot.engine.rules import AfterDraw, LastCard, Role, Rules, WildStarter

MOST_MOVES = 2000
MISSED_CALL_CARDS = 2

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
    bury_wilds = rules.wild_starter is WildStarter.BURY
    for depth, starter in enumerate(stock):
        if starter is JOKER or (bury_wilds and rules.is_wild(starter)):
            continue
        rest = stock[depth + 1 :] + stock[:depth]
        first = Position(rules, dealer, hands, rest, (starter,), starter.suit, turn=dealer)
        step = _Step(
            replace(first, reshuffle_limit=reshuffle_limit, dealt=(hands, stock)), reshuffle
        )
        step.events.append(Event(Happened.TURNED, dealer, stock[: depth + 1]))
        step.follow_starter()
        return step.position, tuple(step.events)
    raise NoStarter("the stock holds no card that can be the starter")


def apply(position: Position, move: Move, reshuffle: Reshuffle) -> tuple[Position, Events]:
    """Make a move for the seat whose turn it is. Raises `IllegalMove` if it cannot."""
    if found := fault(position, move):
        raise IllegalMove(found)
    step = _Step(replace(position, moves=position.moves + 1), reshuffle)
    match move:
        case Name(suit):
            step.position = replace(step.position, suit=suit, naming=False)
            step.events.append(Event(Happened.NAMED, position.turn, suit=suit))
            step.move_on()
        case Draw():
            step.draw()
        case Pass():
            step.pass_turn()
        case Play():
            step.play(move)
    if not step.position.outcome:
        step.end_if_stuck()
    return step.position, tuple(step.events)


class _Step:
    """One legal move being worked out: the position so far, and the events on the way."""

    def __init__(self, position: Position, reshuffle: Reshuffle) -> None:
        self.position = position
        self.rules = position.rules
        self.reshuffle = reshuffle
        self.events: list[Event] = []

    def follow_starter(self) -> None:
        starter = self.position.top
        way = self.rules.wild_starter if self.rules.is_wild(starter) else None
        if way in (WildStarter.DEALER_NAMES, WildStarter.ANYTHING):
            self.position = replace(
                self.position, suit=None, naming=way is WildStarter.DEALER_NAMES
            )
        if not self.position.naming:
            self.take_effect((starter,))

    def draw(self) -> None:
        if self.position.owed:
            self.pay()
            return
        count = self.take(1)
        while self.rules.draws == "until" and not something_goes(self.position) and self.take(1):
            count += 1
        self.events.append(Event(Happened.DREW, self.position.turn, count=count))
        self.position = replace(self.position, drawn=self.position.drawn + 1)
        if self.rules.after_draw is AfterDraw.TURN_ENDS:
            self.move_on()

    def pass_turn(self) -> None:
        self.events.append(Event(Happened.PASSED, self.position.turn))
        if not self.position.drawable:
            self.position = replace(self.position, passes=self.position.passes + 1)
        self.move_on()

    def play(self, play: Play) -> None:
        seat = self.position.turn
        hand = list(self.position.hand)
        for card in play.cards:
            hand.remove(card)
        self.position = replace(
            self.position,
            hands=self.hands_with(tuple(hand)),
            discards=self.position.discards + play.cards,
            suit=play.suit or play.cards[-1].suit,
            passes=0,
        )
        self.events.append(Event(Happened.PLAYED, seat, play.cards, play.suit))
        if not hand:
            self.end(winner=seat)
            return
        if len(hand) == 1:
            if play.call or self.rules.last_card is LastCard.ANNOUNCED:
                self.events.append(Event(Happened.LAST_CARD, seat))
            else:
                count = self.take(MISSED_CALL_CARDS)
                self.events.append(Event(Happened.FORGOT_CALL, seat, count=count))
        self.take_effect(play.cards)

    def take_effect(self, cards: Cards) -> None:
        """Pass the turn on from the seat that played these cards, which share one role."""
        before, role = self.position, self.rules.role(cards[0])
        if role is Role.REVERSE and len(before.hands) == 2:
            role = Role.SKIP if self.rules.reverse_skips else Role.PLAIN
        if role is Role.REVERSE:
            self.position = replace(before, direction=before.direction * (-1) ** len(cards))
            self.events += [Event(Happened.REVERSED, before.turn)] * len(cards)
        self.move_on()
        if role is Role.SKIP:
            for _ in cards:
                self.events.append(Event(Happened.SKIPPED, self.position.turn))
                self.move_on()
        elif role is Role.PICKUP:
            owed = before.owed + sum(map(self.rules.pickup, cards))
            self.position = replace(self.position, owed=owed)
            if not self.rules.pass_on_pickups:
                self.pay()

    def pay(self) -> None:
        count = self.take(self.position.owed)
        self.events.append(Event(Happened.PICKED_UP, self.position.turn, count=count))
        self.position = replace(self.position, owed=0)
        self.move_on()

    def take(self, wanted: int) -> int:
        """Give the seat whose turn it is up to `wanted` cards, and return how many it got."""
        taken = 0
        while taken < wanted and self.position.drawable:
            if not self.position.stock:
                self.restock()
            cards = self.position.stock[: wanted - taken]
            self.position = replace(
                self.position,
                hands=self.hands_with(self.position.hand + cards),
                stock=self.position.stock[len(cards) :],
            )
            taken += len(cards)
        return taken

    def restock(self) -> None:
        before = self.position
        stock = self.reshuffle(before.discards[:-1], len(before.reshuffles))
        self.position = replace(
            before, stock=stock, discards=(before.top,), reshuffles=(*before.reshuffles, stock)
        )
        self.events.append(Event(Happened.RESHUFFLED, before.turn, count=len(stock)))

    def move_on(self) -> None:
        before = self.position
        turn = (before.turn + before.direction) % len(before.hands)
        self.position = replace(before, turn=turn, drawn=0)

    def end_if_stuck(self) -> None:
        position = self.position
        if position.passes >= len(position.hands):
            self.end(winner=None)
        elif position.moves >= MOST_MOVES:
            self.end(None, Limit.MOVES)
        elif position.reshuffle_limit and len(position.reshuffles) >= position.reshuffle_limit:
            self.end(None, Limit.RESHUFFLES)

    def end(self, winner: int | None, limit: Limit | None = None) -> None:
        penalties = tuple(sum(map(self.rules.value, hand)) for hand in self.position.hands)
        lowest = tuple(seat for seat, held in enumerate(penalties) if held == min(penalties))
        outcome = Outcome(lowest if winner is None else (winner,), penalties, winner is None, limit)
        self.position = replace(self.position, outcome=outcome)

    def hands_with(self, hand: Cards) -> tuple[Cards, ...]:
        hands, turn = self.position.hands, self.position.turn
        return (*hands[:turn], hand, *hands[turn + 1 :])
