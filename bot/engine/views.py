"""What the whole table may see, and what one seat may. Neither leads to a hidden card."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from bot.engine.cards import Card, Cards, Rank, Suit, in_order
from bot.engine.effects import Handover, MovesHands, take_effect
from bot.engine.events import Events, Took, mid_turn
from bot.engine.facing import Debt, Facing, SkipThreat
from bot.engine.legality import Offer, choices, finish_fault, join_fault, must_choose, offer
from bot.engine.match import Match
from bot.engine.moves import Catch, Choice, Draw, Move, Name, Pass, Play, TurnMove
from bot.engine.order import others_after, seat_after
from bot.engine.position import Open, Position
from bot.engine.rules import Rules

MOST_RUNS = 1000  # Tried for one list of moves. A large hand holds millions.


@dataclass(frozen=True, slots=True)
class PublicView:
    rules: Rules
    number: int  # Of the deal, from 1.
    totals: tuple[int, ...]
    dealer: int
    counts: tuple[int, ...]
    stock: int
    discards: Cards  # Top card last.
    facing: Facing
    turn: int
    direction: int
    naming: bool
    drawn: int
    passes: int
    history: Events
    levels: tuple[int, ...] = ()  # Each seat's, in a countdown.
    open: tuple[Open, ...] = ()

    @classmethod
    def of(cls, match: Match) -> "PublicView":
        return cls.at(match.deal.position, match.deal.history, match.totals, match.number)

    @classmethod
    def at(
        cls, position: Position, history: Events, totals: tuple[int, ...] = (), number: int = 1
    ) -> "PublicView":
        """View a position. Without `totals`, it is the first deal of a match."""
        return cls(
            rules=position.rules,
            number=number,
            totals=totals or (0,) * len(position.hands),
            dealer=position.dealer,
            counts=tuple(map(len, position.hands)),
            stock=len(position.stock),
            discards=position.discards,
            facing=position.facing,
            turn=position.turn,
            direction=position.direction,
            naming=position.naming,
            drawn=position.drawn,
            passes=position.passes,
            history=history,
            levels=position.levels,
            open=position.open,
        )

    @property
    def top(self) -> Card:
        return self.facing.top

    @property
    def suit(self) -> Suit | None:
        return self.facing.suit

    @property
    def drawable(self) -> bool:
        return self.stock > 0 or (self.rules.reshuffle and len(self.discards) > 1)

    @property
    def owed(self) -> int:
        return self.facing.owed

    @property
    def skip_threat(self) -> bool:
        return isinstance(self.facing.threat, SkipThreat)

    @property
    def mid_turn(self) -> bool:
        return mid_turn(self.history)

    def next_after(self, seat: int) -> int:
        return seat_after(seat, len(self.counts), self.direction)

    def others(self, seat: int) -> tuple[int, ...]:
        """Return every other seat, in the order of play."""
        return others_after(seat, len(self.counts), self.direction)

    def rivals(self, seat: int) -> tuple[int, ...]:
        return self.rules.rivals(seat, len(self.counts), self.direction)

    def level(self, seat: int) -> int:
        """Return a seat's level, or 0 without a countdown."""
        return self.levels[seat] if self.levels else 0

    def wild(self, seat: int) -> Rank:
        return self.rules.wild_rank(self.level(seat))


@dataclass(frozen=True, slots=True, repr=False)
class SeatView:
    public: PublicView
    seat: int
    hand: Cards  # Sorted.
    offer: Offer
    handed_over: tuple[Cards, ...] = ()  # What this seat held just before each `HandsMoved`.

    @classmethod
    def of(cls, match: Match, seat: int) -> "SeatView":
        return cls.at(match.deal.position, PublicView.of(match), seat)

    @classmethod
    def at(cls, position: Position, public: PublicView, seat: int) -> "SeatView":
        held = tuple(in_order(hands[seat]) for hands in position.moved_hands)
        return cls(public, seat, in_order(position.hands[seat]), offer(position, seat), held)

    @property
    def rivals(self) -> tuple[int, ...]:
        return self.public.rivals(self.seat)

    @property
    def fewest(self) -> int:
        """How many cards the rival with the fewest holds."""
        return min(self.public.counts[seat] for seat in self.rivals)

    @property
    def level(self) -> int:
        return self.public.level(self.seat)

    def is_wild(self, card: Card) -> bool:
        return self.public.rules.is_wild(card, self.level)

    def can_finish(self, card: Card) -> bool:
        """Say whether this card may be the one that empties the hand."""
        return not finish_fault(self.public.rules, card, self.is_wild(card))

    def play(self, cards: Cards, choice: Choice | None = None) -> Play:
        """Return the play of these cards, with the last-card call if it is due."""
        rules = self.public.rules
        due = rules.last_card.needs_call and not isinstance(rules.effects[cards[-1]], MovesHands)
        return Play(cards, choice, call=due and len(self.hand) - len(cards) == 1)

    def choices(self, card: Card) -> tuple[Choice, ...]:
        """Return what a play of this card must choose from. Empty if it needs no choice."""
        options = choices(self.public.rules, card, self.level, self.public.others(self.seat))
        return options if must_choose(options, len(self.hand), self.level) else ()

    def suits_to_name(self) -> tuple[Suit, ...]:
        """Return what the dealer can choose for a wild starter."""
        return self.public.rules.suits_named_by(self.public.top, self.level)

    def sure_catches(self) -> tuple[Catch, ...]:
        """Return the challenges that this seat may make of seats that did not call."""
        missing = (it.seat for it in self.public.open if not it.called)
        return tuple(Catch(seat, self.seat) for seat in missing if seat in self.offer.can_catch)

    def wins_with(self, move: Move) -> bool:
        """Say whether a move is sure to win the deal."""
        if not isinstance(move, Play) or len(move.cards) < len(self.hand) or self.level > 1:
            return False
        if not self.public.rules.last_card_acts:
            return True
        then = self.after(move)
        draws = any(isinstance(it, Took) and it.seat == self.seat for it in then.events)
        return not draws and not isinstance(then.threat, Debt)

    def after(self, play: Play) -> Handover:
        """Return what is certain to follow if the play takes effect."""
        game, emptied = self.public, len(play.cards) == len(self.hand)
        acting, seats, threat = game.rules.acting(play.cards), len(game.counts), game.facing.threat
        emptied &= game.rules.last_card_acts
        return take_effect(acting, self.seat, seats, game.direction, threat, play.target, emptied)

    def next_cards(self, chosen: Cards) -> Cards:
        """Return the cards that can be added next to a burst or a run."""
        rest = list(self.hand)
        for card in chosen:
            rest.remove(card)
        joining = (card for card in rest if self._joins(chosen[-1], card))
        return tuple(card for card in joining if len(rest) > 1 or self.can_finish(card))

    def _joins(self, before: Card, card: Card) -> bool:
        fits = not join_fault(self.public.rules, before, card, bool(self.public.facing.threat))
        return fits and not self.is_wild(before) and not self.is_wild(card)

    def moves(self) -> tuple[TurnMove, ...]:
        """Return the moves of the turn, but only some of the plays of several cards.

        Of bursts, pairs and whole sets. Of runs, the longest found that ends on each card.
        """
        if self.offer.must_name:
            return tuple(map(Name, self.suits_to_name()))
        moves: list[TurnMove] = []
        # Copies of a card give the same moves. Trying each face once keeps a huge hand quick.
        for card in dict.fromkeys(self.offer.playable):
            if options := self.choices(card):
                moves += (self.play((card,), choice) for choice in options)
            else:
                moves += map(self.play, ((card,), *filter(self._may_end, self._bursts(card))))
        if self.public.rules.runs:
            longest = {run[-1]: run for run in sorted(filter(self._may_end, self._runs()), key=len)}
            moves += (self.play(run) for run in longest.values() if len(run) > 1)
        moves += [Draw()] * self.offer.can_draw + [Pass()] * self.offer.can_pass
        return tuple(dict.fromkeys(moves))

    def _may_end(self, cards: Cards) -> bool:
        return len(cards) < len(self.hand) or self.can_finish(cards[-1])

    def _bursts(self, first: Card) -> Iterator[Cards]:
        alike = [card for card in self.next_cards((first,)) if self.public.rules.alike(first, card)]
        for top in dict.fromkeys(alike):
            between = alike[:]
            between.remove(top)
            yield from ((first, top), (first, *between, top))

    def _runs(self) -> Iterator[Cards]:
        held, firsts = Counter(self.hand), dict.fromkeys(self.offer.playable)
        joining = cache(lambda before: [card for card in held if self._joins(before, card)])

        def runs_from(first: Card) -> Iterator[Cards]:
            waiting: list[Cards] = [(first,)]
            while waiting:
                yield (run := waiting.pop())
                waiting += ((*run, it) for it in joining(run[-1]) if run.count(it) < held[it])

        for first in firsts:
            yield from islice(runs_from(first), MOST_RUNS // len(firsts))
