"""Why one move is better than another: a fact that is true of the one and not of the other."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bot.computer.normal import normal_move
from bot.computer.swaps import shortest
from bot.engine import events
from bot.engine.cards import Card, Cards, Rank, Suit
from bot.engine.choices import ONE_HAND, LastCard
from bot.engine.effects import Handover
from bot.engine.moves import Catch, Move, Name, Play
from bot.engine.views import SeatView

CLOSE_TO_OUT = 2  # Cards in a hand.
MANY_POINTS = 5
FEW_UNSEEN = 5  # Cards of a suit.


@dataclass(frozen=True, slots=True)
class OnlyMove: ...


@dataclass(frozen=True, slots=True)
class EmptiesHand: ...


@dataclass(frozen=True, slots=True)
class Calls:
    penalty: int  # Cards, for a missing last-card call.
    if_caught: bool = False


@dataclass(frozen=True, slots=True)
class Catches:
    """`seat` made no call, and draws so many cards."""

    seat: int
    penalty: int


@dataclass(frozen=True, slots=True)
class DidCall:
    """The other move challenges `seat`, who called."""

    seat: int


@dataclass(frozen=True, slots=True)
class TakesHand:
    """The move brings the hand of `seat`, of fewer cards than the other move leaves."""

    seat: int
    held: int


@dataclass(frozen=True, slots=True)
class AvoidsHand:
    """The other move brings the hand of `seat`, of more cards than this one leaves."""

    seat: int
    held: int


@dataclass(frozen=True, slots=True)
class SparesPartner:
    """The other move makes `seat`, a partner, draw."""

    seat: int


@dataclass(frozen=True, slots=True)
class AvoidsPickUp:
    count: int


@dataclass(frozen=True, slots=True)
class Attacks:
    """The move aims a pick-up or a skip at `seat`, who holds so many cards."""

    seat: int
    held: int


@dataclass(frozen=True, slots=True)
class PlaysAgain: ...


@dataclass(frozen=True, slots=True)
class TurnsAway:
    """Without the move's change of direction, `seat` would be next."""

    seat: int
    held: int


@dataclass(frozen=True, slots=True)
class DrewOn:
    """`seat` is next, and last drew when `suit`, which the move leaves in play, was to follow."""

    seat: int
    suit: Suit


@dataclass(frozen=True, slots=True)
class LeavesChosenSuit:
    """The move changes the suit that `seat` has just chosen."""

    seat: int
    suit: Suit


@dataclass(frozen=True, slots=True)
class ShedsPoints:
    points: int


@dataclass(frozen=True, slots=True)
class Keeps:
    """The move keeps a card that the other would play, above all a wild or an action card."""

    card: Card


@dataclass(frozen=True, slots=True)
class HoldsSuit:
    """So many of the cards kept, wilds apart, are of the suit that the move leaves in play."""

    suit: Suit
    count: int


@dataclass(frozen=True, slots=True)
class FewOfSuit:
    """So many cards of the suit left in play are in neither the hand nor the discards."""

    suit: Suit
    count: int


@dataclass(frozen=True, slots=True)
class FewOfRank:
    """The same for the rank that the move leaves on top."""

    rank: Rank
    count: int


@dataclass(frozen=True, slots=True)
class KeepsSuits:
    count: int  # Of the different suits among the cards kept, wilds apart.


@dataclass(frozen=True, slots=True)
class Sheds:
    count: int  # Of cards.


@dataclass(frozen=True, slots=True)
class Guess:
    """Nothing in view favours the move. It did better on guesses at the hidden cards."""


_OfTheTurn = OnlyMove | EmptiesHand | Calls | Catches | DidCall | AvoidsPickUp | PlaysAgain
_OfASeat = Attacks | TurnsAway | TakesHand | AvoidsHand | SparesPartner
_OfTheCards = ShedsPoints | Keeps | HoldsSuit | FewOfSuit | FewOfRank | KeepsSuits | Sheds
_OfHiddenCards = DrewOn | LeavesChosenSuit | Guess
Reason = _OfTheTurn | _OfASeat | _OfTheCards | _OfHiddenCards


def reason_for(view: SeatView, move: Move, rather_than: Move | None = None) -> Reason:
    """Return the strongest fact in favour of a legal move.

    It is set against `rather_than`, or else against the most tempting of the other moves.
    """
    if rather_than is None:
        others = [other for other in view.moves() if other != move]
        if not others:
            return OnlyMove()
        rather_than = normal_move(view, others)
    return next(facts(view, move, rather_than), Guess())


def facts(view: SeatView, move: Move, rather_than: Move) -> Iterator[Reason]:
    """Yield the facts that favour `move` and not `rather_than`, the strongest first."""
    public, rules = view.public, view.public.rules
    if isinstance(move, Catch) or isinstance(rather_than, Catch):
        if not public.drawable:  # Then a challenge costs nobody a card.
            return
        if isinstance(move, Catch) and move in view.sure_catches():
            yield Catches(move.seat, rules.call_penalty)
        if isinstance(rather_than, Catch) and rather_than not in view.sure_catches():
            yield DidCall(rather_than.seat)
        return
    this, other = _After.of(view, move), _After.of(view, rather_than)
    if not this.kept and other.kept:
        yield EmptiesHand()
    if other.forgets_call and isinstance(move, Play) and move.call:
        yield Calls(rules.call_penalty, rules.last_card is LastCard.CAUGHT)
    if public.owed and this.played and not other.played:
        yield AvoidsPickUp(public.owed)
    if this.giver is not None and this.held < other.held:
        yield TakesHand(this.giver, this.held)
    if other.giver is not None and other.held > this.held:
        yield AvoidsHand(other.giver, other.held)
    if this.kept and this.giver is None:  # Or the cards kept are no longer the player's.
        yield from _of_the_cards_kept(view, this, other)


@dataclass(frozen=True, slots=True, repr=False)
class _After:
    """What is certain to follow a move. A draw or a pass plays nothing and hands nothing over."""

    played: Cards
    kept: Cards
    plain: Cards  # Those kept that are not wild.
    points: int  # By which the hand's penalty falls.
    suit: Suit | None  # That the move puts in play.
    then: Handover | None
    forgets_call: bool
    giver: int | None  # The seat whose hand the move brings.
    held: int  # Cards in the hand afterwards, without any that are drawn.

    @classmethod
    def of(cls, view: SeatView, move: Move) -> "_After":
        public, rules = view.public, view.public.rules
        played = move.cards if isinstance(move, Play) else ()
        kept = tuple((Counter(view.hand) - Counter(played)).elements())
        suit, then, forgets = move.suit if isinstance(move, Name) else None, None, False
        brings = None
        if isinstance(move, Play):
            suit = public.suit if rules.goes_under(played[-1]) else move.suit or played[-1].suit
            forgets = view.play(played).call and not move.call
            then = view.after(move)
            brings = giver if kept and (giver := then.giver(view.seat)) != view.seat else None
        plain = tuple(card for card in kept if not view.is_wild(card))
        points = rules.penalty(view.hand) - rules.penalty(kept)
        held = len(kept) if brings is None else public.counts[brings]
        return cls(played, kept, plain, points, suit, then, forgets, brings, held)

    @property
    def in_suit(self) -> int:
        return sum(card.suit is self.suit for card in self.plain) if self.suit else 0

    @property
    def suits(self) -> int:
        return len({card.suit for card in self.plain if card.suit})

    @property
    def targets(self) -> set[int]:
        """The seats that a pick-up or a skip is aimed at."""
        if self.then is None:
            return set()
        if self.then.threat:
            return {self.then.turn}
        hit = events.PickedUp | events.Skipped
        return {it.seat for it in self.then.events if isinstance(it, hit)}


def _of_the_cards_kept(view: SeatView, this: _After, other: _After) -> Iterator[Reason]:
    rules, pressed = view.public.rules, view.fewest <= CLOSE_TO_OUT
    hindrances = list(_hindrances(view, this, other))
    sheds_more = _points_count(view) and this.points > max(other.points, 0)
    yield from hindrances if pressed else ()
    if pressed and sheds_more and this.points >= other.points + MANY_POINTS:
        yield ShedsPoints(this.points)
    saved = [card for card in other.played if card in this.kept and card not in other.kept]
    if not any(map(view.is_wild, this.played)):  # Or it spends one wild to keep another.
        yield from (Keeps(card) for card in saved if _is_precious(view, card))
    if len(this.played) > max(len(other.played), 1):
        yield Sheds(len(this.played))
    yield from () if pressed else hindrances
    if this.played and not other.played:
        yield Sheds(len(this.played))
    if other.giver is None:
        yield from _suit_facts(view, this, other)
    if sheds_more:
        yield ShedsPoints(this.points)
    spent = {rules.effects[card] for card in this.played}
    yield from (Keeps(it) for it in saved if rules.is_action(it) and rules.effects[it] not in spent)
    yield from _rank_facts(view, this, other)
    if not this.played or this.in_suit < max(other.in_suit, 1):  # The suit is no reason for it.
        yield from (Keeps(card) for card in saved if not view.is_wild(card))


def _hindrances(view: SeatView, this: _After, other: _After) -> Iterator[Reason]:
    """Yield how a move gets in the way of the rivals, and not of a partner."""
    public, then, rivals = view.public, this.then, view.rivals
    following = public.next_after(view.seat)
    if attacked := [seat for seat in rivals if seat in this.targets - other.targets]:
        seat = shortest(attacked, public.counts)
        yield Attacks(seat, public.counts[seat])
    if other.then and not other.then.threat:
        drawing = {it.seat for it in other.then.events if isinstance(it, events.PickedUp)}
        yield from map(SparesPartner, sorted(drawing - this.targets - {view.seat, *rivals}))
    if then and then.turn == view.seat and not (other.then and other.then.turn == view.seat):
        yield PlaysAgain()
    reverses = then and then.direction != public.direction
    next_otherwise = other.then.turn if other.then else following
    if reverses and next_otherwise == following and public.counts[following] <= CLOSE_TO_OUT:
        yield TurnsAway(following, public.counts[following])
    otherwise = other.suit if other.played else other.suit or public.suit
    suit, rival = (this.suit, then.turn) if then else (public.suit, following)
    if suit is None or suit is otherwise:
        return
    is_free = rival in rivals and not this.targets and (then or not public.facing.threat)
    if is_free and _suit_drawn_on(public.history, rival) is suit:
        yield DrewOn(rival, suit)
    last = _latest_choice(public.history)
    if then and last and last.suit and last.suit is otherwise and last.seat in rivals:
        yield LeavesChosenSuit(last.seat, last.suit)


def _suit_facts(view: SeatView, this: _After, other: _After) -> Iterator[Reason]:
    if this.suit and other.suit and this.suit is not other.suit:
        if this.in_suit > other.in_suit:
            yield HoldsSuit(this.suit, this.in_suit)
        unseen = Counter(card.suit for card in _unseen(view))
        if 0 < unseen[this.suit] < min(unseen[other.suit], FEW_UNSEEN + 1):
            yield FewOfSuit(this.suit, unseen[this.suit])
    if this.suits > max(other.suits, 1):
        yield KeepsSuits(this.suits)


def _rank_facts(view: SeatView, this: _After, other: _After) -> Iterator[Reason]:
    tops = [it.played[-1] for it in (this, other) if it.played and not view.is_wild(it.played[-1])]
    tops = [card for card in tops if not view.public.rules.goes_under(card)]
    if len(tops) == 2 and (rank := tops[0].rank):
        unseen = Counter(card.rank for card in _unseen(view))
        if unseen[rank] < unseen[tops[1].rank]:
            yield FewOfRank(rank, unseen[rank])


def _is_precious(view: SeatView, card: Card) -> bool:
    """Say whether a card is wild, or the only one of the hand that may end it."""
    return view.is_wild(card) or [*filter(view.can_finish, view.hand)] == [card]


def _points_count(view: SeatView) -> bool:
    """In a match of one hand, whoever finishes wins, whatever the others hold."""
    rules = view.public.rules
    return not rules.countdown and rules.length != ONE_HAND


def _unseen(view: SeatView) -> Cards:
    """Return the hidden cards. Empty for a hand record that is not of whole packs."""
    public = view.public
    cards = Counter(public.rules.cards(len(public.counts)))
    cards.subtract(view.hand + public.discards)
    hidden = sum(public.counts) - len(view.hand) + public.stock
    if cards.total() != hidden or min(cards.values()) < 0:
        return ()
    return tuple(cards.elements())


def _latest_choice(history: events.Events) -> events.Played | events.Named | None:
    plays = (it for it in reversed(history) if isinstance(it, events.Played | events.Named))
    return next(plays, None)


def _suit_drawn_on(history: events.Events, seat: int) -> Suit | None:
    """Return the suit of a seat's last draw, unless it has since shown or may have got some."""
    in_play = drawn_on = None
    just_drew = False
    for event in history:
        if isinstance(event, events.TurnEnded):
            in_play, just_drew = event.facing.suit, False
        elif isinstance(event, events.HandsMoved) and seat in event.receivers:
            drawn_on = None
        elif event.seat != seat:
            continue
        elif isinstance(event, events.Drew):
            drawn_on, just_drew = in_play, True
        elif isinstance(event, events.Took):
            drawn_on = None
        elif isinstance(event, events.Played) and not just_drew:
            shown = {event.suit or card.suit for card in event.cards}
            drawn_on = None if drawn_on in shown else drawn_on
    return drawn_on
