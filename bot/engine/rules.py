"""The options of the game, and the four presets that fix them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from bot.engine.cards import JOKER, Card, Cards, Rank, pack

MIN_SEATS = 2
DEAL_SIZES = range(5, 9)
PICKUP_SIZES = range(1, 6)
LENGTHS = {"hands": range(1, 21), "points": range(50, 1001)}
HEAVY_PICKUPS = 30  # Cards to pick up in one pack, from which some hands do not end.
MOST_RESHUFFLES = 15


class Preset(StrEnum):
    CLASSIC = "classic"
    ACTION = "action"
    PARTY = "party"
    FAMILY = "family"


class AfterDraw(StrEnum):
    MUST_PLAY = "must_play"
    MAY_PLAY = "may_play"
    TURN_ENDS = "turn_ends"


class WildStarter(StrEnum):
    OWN_SUIT = "own_suit"
    DEALER_NAMES = "dealer_names"
    BURY = "bury"
    ANYTHING = "anything"


class LastCard(StrEnum):
    ANNOUNCED = "announced"
    CALLED = "called"


class Values(StrEnum):
    STANDARD = "standard"
    ACTION = "action"


class NextLead(StrEnum):
    WINNER = "winner"
    ROTATE = "rotate"


class Role(StrEnum):
    """What playing a card does."""

    PLAIN = "plain"
    WILD = "wild"
    SKIP = "skip"
    REVERSE = "reverse"
    PICKUP = "pickup"


class RulesError(ValueError):
    """Options that make no game."""


class RoleClash(RulesError):
    def __init__(self, rank: Rank, first: Role, second: Role) -> None:
        super().__init__(f"rank {rank} cannot be both {first} and {second}")
        self.rank, self.first, self.second = rank, first, second


class DrawClash(RulesError):
    def __init__(self) -> None:
        super().__init__('after_draw "turn_ends" needs draws to be 1')


@dataclass(frozen=True, slots=True)
class Length:
    """A match ends after so many hands, or when a total reaches so many points."""

    unit: Literal["hands", "points"]
    count: int

    def __post_init__(self) -> None:
        allowed = LENGTHS[self.unit]
        if self.count not in allowed:
            raise RulesError(f"length must be {allowed[0]} to {allowed[-1]} {self.unit}")


@dataclass(frozen=True, slots=True)
class Seating:
    """What a preset fixes by the number of seats."""

    most: int
    extra_packs_from: tuple[int, ...]
    seven_cards_for: frozenset[int]  # Other numbers of seats get five.


SEATING = {
    Preset.CLASSIC: Seating(7, (6,), frozenset({2})),
    Preset.ACTION: Seating(8, (6,), frozenset({2})),
    Preset.PARTY: Seating(16, (5, 11), frozenset({2, *range(5, 17)})),
    Preset.FAMILY: Seating(8, (6,), frozenset()),
}

Draws = Literal[1, 3, "until"]
Pickups = tuple[tuple[Rank | Card, int], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A preset's seating and a value for every option. Raises `RulesError` if they clash."""

    preset: Preset
    deal: int | None = None  # None deals as the preset does.
    draws: Draws = 1
    free_draw: bool = False
    after_draw: AfterDraw = AfterDraw.MUST_PLAY
    reshuffle: bool = True
    wild: Rank = Rank.EIGHT
    wild_starter: WildStarter
    finish_on_wild: bool = True
    skip: Rank | None = None
    reverse: Rank | None = None
    reverse_skips: bool = False
    pickups: Pickups = ()
    pass_on_pickups: bool = False
    bursts: bool = False
    jokers: bool = False
    last_card: LastCard = LastCard.ANNOUNCED
    values: Values = Values.STANDARD
    winner_collects: bool = False
    length: Length
    next_lead: NextLead = NextLead.ROTATE

    def __post_init__(self) -> None:
        # Sorted, so that equal rules compare equal however their pick-ups were listed.
        object.__setattr__(self, "pickups", tuple(sorted(dict(self.pickups).items())))
        if self.deal is not None and self.deal not in DEAL_SIZES:
            raise RulesError(f"deal must be {DEAL_SIZES[0]} to {DEAL_SIZES[-1]} cards")
        if self.after_draw is AfterDraw.TURN_ENDS and self.draws != 1:
            raise DrawClash
        roles = [(self.skip, Role.SKIP), (self.reverse, Role.REVERSE)]
        for key, size in self.pickups:
            if size not in PICKUP_SIZES:
                raise RulesError(f"a pick-up must be {PICKUP_SIZES[0]} to {PICKUP_SIZES[-1]} cards")
            if isinstance(key, Rank):
                roles.append((key, Role.PICKUP))
            elif key is JOKER:
                raise RulesError("a joker is wild and cannot be a pick-up")
            elif key.rank is self.wild:
                raise RoleClash(self.wild, Role.WILD, Role.PICKUP)
        taken = {self.wild: Role.WILD}
        for rank, role in roles:
            if rank is not None and taken.setdefault(rank, role) is not role:
                raise RoleClash(rank, taken[rank], role)

    @property
    def most_seats(self) -> int:
        return SEATING[self.preset].most

    @property
    def pickup_cards(self) -> Cards:
        """The single cards that are pick-ups in their own right."""
        return tuple(key for key, _ in self.pickups if isinstance(key, Card))

    @property
    def pickup_total(self) -> int:
        """How many cards all the pick-ups of one pack make players draw."""
        return sum(map(self.pickup, Card))

    @property
    def heavy_pickups(self) -> bool:
        """Whether pick-ups can hand the discards back as fast as they are played."""
        return self.reshuffle and self.pickup_total >= HEAVY_PICKUPS

    @property
    def reshuffle_limit(self) -> int | None:
        """The reshuffle that stops a new deal, if house rules have added pick-ups."""
        added = self.pickup_total > PRESETS[self.preset].pickup_total
        return MOST_RESHUFFLES if self.reshuffle and added else None

    def packs(self, seats: int) -> int:
        return 1 + sum(seats >= start for start in SEATING[self.preset].extra_packs_from)

    def cards(self, seats: int) -> Cards:
        """Return every card in play with so many seats."""
        return pack(self.packs(seats), jokers=self.jokers)

    def deal_size(self, seats: int) -> int:
        return self.deal or (7 if seats in SEATING[self.preset].seven_cards_for else 5)

    def is_wild(self, card: Card) -> bool:
        return card.rank is self.wild or card is JOKER

    def pickup(self, card: Card) -> int:
        """Return how many cards this one makes the next player owe."""
        size = 0
        for key, count in self.pickups:
            if key is card:
                return count
            if key is card.rank:
                size = count
        return size

    def role(self, card: Card) -> Role:
        if self.is_wild(card):
            return Role.WILD
        if self.pickup(card):
            return Role.PICKUP
        if card.rank is self.skip:
            return Role.SKIP
        return Role.REVERSE if card.rank is self.reverse else Role.PLAIN

    def bursts_with(self, first: Card, other: Card) -> bool:
        """Say whether `other` may be added to a burst that `first` began."""
        return (
            self.bursts
            and first.rank is other.rank
            and self.role(first) is self.role(other) is not Role.WILD
        )

    def value(self, card: Card) -> int:
        """Return the penalty for holding this card when the deal ends."""
        role = self.role(card)
        if role is Role.WILD:
            return 50 if self.values is Values.STANDARD else 40
        if role is not Role.PLAIN and self.values is Values.ACTION:
            return 20
        return _FACE_VALUES[card.rank]


_FACE_VALUES: dict[Rank | None, int] = {rank: min(n, 10) for n, rank in enumerate(Rank, 1)}

PRESETS = {
    Preset.CLASSIC: Rules(
        preset=Preset.CLASSIC,
        draws=3,
        free_draw=True,
        wild_starter=WildStarter.OWN_SUIT,
        length=Length("points", 100),
        next_lead=NextLead.WINNER,
    ),
    Preset.ACTION: Rules(
        preset=Preset.ACTION,
        after_draw=AfterDraw.TURN_ENDS,
        wild_starter=WildStarter.DEALER_NAMES,
        skip=Rank.QUEEN,
        reverse=Rank.ACE,
        pickups=((Rank.TWO, 2),),
        pass_on_pickups=True,
        last_card=LastCard.CALLED,
        length=Length("hands", 1),
    ),
    Preset.PARTY: Rules(
        preset=Preset.PARTY,
        after_draw=AfterDraw.MAY_PLAY,
        wild_starter=WildStarter.DEALER_NAMES,
        skip=Rank.QUEEN,
        reverse=Rank.ACE,
        reverse_skips=True,
        pickups=((Rank.TWO, 2),),
        values=Values.ACTION,
        length=Length("hands", 1),
    ),
    Preset.FAMILY: Rules(
        preset=Preset.FAMILY,
        reshuffle=False,
        wild_starter=WildStarter.BURY,
        length=Length("hands", 3),
    ),
}
