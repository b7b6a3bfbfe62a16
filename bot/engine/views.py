"""What the whole table may see, and what one seat may. Neither leads to a hidden card."""

from dataclasses import dataclass

from bot.engine.cards import Card, Cards, Suit, in_order
from bot.engine.choices import LastCard
from bot.engine.events import Events
from bot.engine.facing import Facing
from bot.engine.legality import Offer, offer
from bot.engine.match import Match
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.position import Position
from bot.engine.rules import Rules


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
        return self.facing.threat.count if self.facing.threat else 0


@dataclass(frozen=True, slots=True, repr=False)
class SeatView:
    public: PublicView
    seat: int
    hand: Cards  # Sorted.
    offer: Offer

    @classmethod
    def of(cls, match: Match, seat: int) -> "SeatView":
        return cls.at(match.deal.position, PublicView.of(match), seat)

    @classmethod
    def at(cls, position: Position, public: PublicView, seat: int) -> "SeatView":
        offered = offer(position) if seat == position.turn else Offer()
        return cls(public, seat, in_order(position.hands[seat]), offered)

    def play(self, cards: Cards, suit: Suit | None = None) -> Play:
        """Return the play of these cards, with the last-card call if it is due."""
        called = self.public.rules.last_card is LastCard.CALLED
        return Play(cards, suit, call=called and len(self.hand) - len(cards) == 1)

    def burst_partners(self, chosen: Cards) -> Cards:
        """Return the cards that could still be added to a burst."""
        rest = list(self.hand)
        for card in chosen:
            rest.remove(card)
        return tuple(card for card in rest if self.public.rules.bursts_with(chosen[0], card))

    def moves(self) -> tuple[Move, ...]:
        """Return the legal moves. Of bursts, only pairs and whole sets, with each top card."""
        if self.offer.must_name:
            return tuple(map(Name, Suit))
        moves: list[Move] = []
        # Copies of a card give the same moves. Trying each face once keeps a huge hand quick.
        for card in dict.fromkeys(self.offer.playable):
            if self.public.rules.is_wild(card) and len(self.hand) > 1:
                moves += (self.play((card,), suit) for suit in Suit)
                continue
            moves.append(self.play((card,)))
            for top in dict.fromkeys(self.burst_partners((card,))):
                moves.append(self.play((card, top)))
                moves.append(self.play((card, *self.burst_partners((card, top)), top)))
        moves += [Draw()] * self.offer.can_draw + [Pass()] * self.offer.can_pass
        return tuple(dict.fromkeys(moves))
