"""Why one move is better than another: a fact that the player could have checked at the table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bot.computer.normal import normal_move
from bot.engine import events
from bot.engine.cards import Card, Cards, Rank, Suit
from bot.engine.choices import ONE_HAND
from bot.engine.effects import Handover, take_effect
from bot.engine.moves import Move, Name, Play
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
class Race:
    """How many cards the player holds, and how many `seat` does, the rival with the fewest."""

    mine: int
    seat: int
    held: int


_OfTheTurn = OnlyMove | EmptiesHand | Calls | AvoidsPickUp | PlaysAgain
_OfARival = Attacks | TurnsAway | DrewOn | LeavesChosenSuit | Race
_OfTheCards = ShedsPoints | Keeps | HoldsSuit | FewOfSuit | FewOfRank | KeepsSuits | Sheds
Reason = _OfTheTurn | _OfARival | _OfTheCards


def reason_for(view: SeatView, move: Move, rather_than: Move | None = None) -> Reason:
    """Return the strongest fact in favour of a legal move.

    It is set against `rather_than`, or else against the most tempting of the other moves.
    """
    if rather_than is None:
        others = [other for other in view.moves() if other != move]
        if not others:
            return OnlyMove()
        rather_than = normal_move(view, others)
    return next(facts(view, move, rather_than))


def facts(view: SeatView, move: Move, rather_than: Move) -> Iterator[Reason]:
    """Yield the facts that favour `move`, the strongest first. There is always at least one."""
    public = view.public
    this, other = _After.of(view, move), _After.of(view, rather_than)
    nearest = min(view.rivals, key=public.counts.__getitem__)
    pressed = public.counts[nearest] <= CLOSE_TO_OUT

    if not this.kept:
        yield EmptiesHand()
    if other.forgets_call and isinstance(move, Play) and move.call:
        yield Calls(public.rules.call_penalty)
    if public.owed and this.played and not other.played:
        yield AvoidsPickUp(public.owed)
    if this.kept:
        hindrances = list(_hindrances(view, this, other))
        yield from hindrances if pressed else ()
        if pressed and _points_count(view) and this.points >= other.points + MANY_POINTS:
            yield ShedsPoints(this.points)
        saved = [card for card in other.played if card not in this.played]
        yield from (Keeps(card) for card in saved if _is_precious(view, card))
        if len(this.played) > max(len(other.played), 1):
            yield Sheds(len(this.played))
        yield from () if pressed else hindrances
        if this.played and not other.played:
            yield Sheds(len(this.played))
        yield from _suit_facts(view, this, other)
        if _points_count(view) and this.points > other.points:
            yield ShedsPoints(this.points)
        yield from (Keeps(card) for card in saved if public.rules.is_action(card))
        yield from _rank_facts(view, this, other)
        if this.in_suit < max(other.in_suit, 1):  # The new suit is no reason to play it.
            yield from map(Keeps, saved)
        if this.suit and this.in_suit:
            yield HoldsSuit(this.suit, this.in_suit)
    yield Race(len(view.hand), nearest, public.counts[nearest])


@dataclass(frozen=True, slots=True, repr=False)
class _After:
    """What is certain to follow a move. A draw or a pass plays nothing and hands nothing over."""

    played: Cards
    kept: Cards
    plain: Cards  # Those kept that are not wild.
    points: int  # Of the cards played.
    suit: Suit | None  # That the move puts in play.
    then: Handover | None
    forgets_call: bool

    @classmethod
    def of(cls, view: SeatView, move: Move) -> "_After":
        public, rules = view.public, view.public.rules
        played = move.cards if isinstance(move, Play) else ()
        kept = tuple((Counter(view.hand) - Counter(played)).elements())
        suit, then, forgets = move.suit if isinstance(move, Name) else None, None, False
        if isinstance(move, Play):
            suit, forgets = move.suit or played[-1].suit, view.play(played).call and not move.call
            seats, threat = len(public.counts), public.facing.threat
            then = take_effect(rules.acting(played), view.seat, seats, public.direction, threat)
        plain = tuple(card for card in kept if not view.is_wild(card))
        return cls(played, kept, plain, sum(map(rules.value, played)), suit, then, forgets)

    @property
    def in_suit(self) -> int:
        return sum(card.suit is self.suit for card in self.plain)

    @property
    def suits(self) -> int:
        return len({card.suit for card in self.plain if card.suit})

    @property
    def target(self) -> int | None:
        """The seat that a pick-up or a skip is aimed at."""
        if self.then is None:
            return None
        hit = (
            it.seat for it in self.then.events if isinstance(it, events.PickedUp | events.Skipped)
        )
        return self.then.turn if self.then.threat else next(hit, None)


def _hindrances(view: SeatView, this: _After, other: _After) -> Iterator[Reason]:
    """Yield how a move gets in the way of the other players."""
    public, then = view.public, this.then
    following = public.next_after(view.seat)
    if this.target is not None and this.target != other.target:
        yield Attacks(this.target, public.counts[this.target])
    if then and then.turn == view.seat and not (other.then and other.then.turn == view.seat):
        yield PlaysAgain()
    reverses = then and then.direction != public.direction
    if reverses and then != other.then and public.counts[following] <= CLOSE_TO_OUT:
        yield TurnsAway(following, public.counts[following])
    otherwise = other.suit or public.suit
    suit, rival = (this.suit, then.turn) if then else (public.suit, following)
    if suit is None or suit is otherwise:
        return
    is_free = rival != view.seat and this.target is None and (then or not public.facing.threat)
    if is_free and _suit_drawn_on(public.history, rival) is suit:
        yield DrewOn(rival, suit)
    last = _latest_choice(public.history)
    if then and last and last.suit and last.suit is otherwise and last.seat != view.seat:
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
