"""The options of the game, each declared once, and what they make of each card."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, get_type_hints

from bot.engine import choices
from bot.engine.cards import JOKER, Card, Cards, Rank, pack
from bot.engine.choices import (
    AfterDraw,
    LastCard,
    Length,
    NextLead,
    RulesError,
    Values,
    WildStarter,
)
from bot.engine.effects import Effect, PickUp, Reverse, Skip, Wild
from bot.engine.presets import GAMES, Preset

MIN_SEATS = 2
HEAVY_PICKUPS = 30  # Cards to pick up in one pack, from which some hands do not end.
MOST_RESHUFFLES = 15


class Page(StrEnum):
    """Where the host's panel offers an option."""

    DEALING = "dealing"
    DRAWING = "drawing"
    WILDS = "wilds"
    ACTIONS = "actions"
    PICKUPS = "pickups"
    SCORING = "scoring"


@dataclass(frozen=True, slots=True)
class Need:
    """The value that another option must have, while `when` holds of this option's value."""

    option: str
    value: object = True
    when: Callable[[object], bool] = bool


@dataclass(frozen=True, slots=True)
class Option:
    page: Page
    choices: Iterable[object] = (False, True)
    read: Callable[[object], object] | None = None  # For a value that is not picked from a list.
    role: Callable[["Rules"], Effect] | None = None  # What the rank that it names does.
    needs: tuple[Need, ...] = ()
    matters: Callable[["Rules"], object] = lambda _: True  # If not, it is neither offered nor told.


class RoleClash(RulesError):
    def __init__(self, rank: Rank, *effects: Effect) -> None:
        first, second = (type(effect).__name__.lower() for effect in effects)
        super().__init__(f"rank {rank} cannot be both {first} and {second}")
        self.rank = rank


class NeedClash(RulesError):
    def __init__(self, option: str, value: object, need: Need) -> None:
        said, needed = json.dumps(value), json.dumps(need.value)
        super().__init__(f"{option} {said} needs {need.option} to be {needed}")


_RANKS = (None, *Rank)
_ONE_DRAW = Need("draws", 1, when=lambda value: value is AfterDraw.TURN_ENDS)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A preset's seating and a value for every option. Raises `RulesError` if they clash.

    Stored rules leave out what equals its default, so a name or a default never changes.
    """

    preset: Preset
    deal: Annotated[int | None, Option(Page.DEALING, (None, *range(5, 9)))] = None
    draws: Annotated[Literal[1, 3, "until"], Option(Page.DRAWING, (1, 3, "until"))] = 1
    free_draw: Annotated[bool, Option(Page.DRAWING)] = False
    after_draw: Annotated[AfterDraw, Option(Page.DRAWING, AfterDraw, needs=(_ONE_DRAW,))] = (
        AfterDraw.MUST_PLAY
    )
    reshuffle: Annotated[bool, Option(Page.DRAWING, (True, False))] = True
    wild: Annotated[Rank, Option(Page.WILDS, Rank, role=lambda _: Wild())] = Rank.EIGHT
    jokers: Annotated[bool, Option(Page.WILDS)] = False
    wild_starter: Annotated[WildStarter, Option(Page.DEALING, WildStarter)]
    finish_on_wild: Annotated[bool, Option(Page.WILDS, (True, False))] = True
    skip: Annotated[Rank | None, Option(Page.ACTIONS, _RANKS, role=lambda _: Skip())] = None
    reverse: Annotated[
        Rank | None, Option(Page.ACTIONS, _RANKS, role=lambda it: Reverse(it.reverse_skips))
    ] = None
    reverse_skips: Annotated[bool, Option(Page.ACTIONS, matters=lambda it: it.reverse)] = False
    pickups: Annotated[choices.Pickups, Option(Page.PICKUPS, (), choices.read_pickups)] = ()
    pass_on_pickups: Annotated[bool, Option(Page.PICKUPS, matters=lambda it: it.pickups)] = False
    bursts: Annotated[bool, Option(Page.ACTIONS)] = False
    last_card: Annotated[LastCard, Option(Page.ACTIONS, LastCard)] = LastCard.ANNOUNCED
    values: Annotated[Values, Option(Page.SCORING, Values)] = Values.STANDARD
    winner_collects: Annotated[bool, Option(Page.SCORING)] = False
    length: Annotated[Length, Option(Page.SCORING, (), choices.read_length)]
    next_lead: Annotated[NextLead, Option(Page.DEALING, NextLead)] = NextLead.ROTATE

    def __post_init__(self) -> None:
        # Sorted, so that equal rules compare equal however their pick-ups were listed.
        object.__setattr__(self, "pickups", tuple(sorted(dict(self.pickups).items())))
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            for need in option.needs:
                if need.when(value) and getattr(self, need.option) != need.value:
                    raise NeedClash(name, value, need)
        taken: dict[Rank | Card, Effect] = {}
        for key, effect in self._roles():
            if isinstance(key, Card) and key.rank is self.wild:
                raise RoleClash(self.wild, Wild(), effect)
            if isinstance(key, Rank) and taken.setdefault(key, effect) is not effect:
                raise RoleClash(key, taken[key], effect)

    def _roles(self) -> Iterator[tuple[Rank | Card, Effect]]:
        for name, option in OPTIONS.items():
            if option.role and (rank := getattr(self, name)):
                yield rank, option.role(self)
        for key, size in self.pickups:
            yield key, PickUp(size, self.pass_on_pickups)

    @cached_property
    def effects(self) -> Mapping[Card, Effect | None]:
        """What each card does. A role for the single card comes before one for its rank."""
        roles: dict[object, Effect] = {JOKER: Wild(), **dict(self._roles())}
        return {card: roles.get(card) or roles.get(card.rank) for card in Card}

    @property
    def most_seats(self) -> int:
        return GAMES[self.preset].most_seats

    @property
    def pickup_cards(self) -> Cards:
        """The single cards that are pick-ups in their own right."""
        return tuple(key for key, _ in self.pickups if isinstance(key, Card))

    @property
    def pickup_total(self) -> int:
        """How many cards all the pick-ups of one pack make players draw."""
        return sum(it.count for it in self.effects.values() if isinstance(it, PickUp))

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
        return 1 + sum(seats >= start for start in GAMES[self.preset].extra_packs_from)

    def cards(self, seats: int) -> Cards:
        """Return every card in play with so many seats."""
        return pack(self.packs(seats), jokers=self.jokers)

    def deal_size(self, seats: int) -> int:
        return self.deal or (7 if seats in GAMES[self.preset].seven_cards_for else 5)

    def is_wild(self, card: Card) -> bool:
        return isinstance(self.effects[card], Wild)

    def bursts_with(self, first: Card, other: Card) -> bool:
        """Say whether `other` may be added to a burst that `first` began."""
        alike = first.rank is other.rank and type(self.effects[first]) is type(self.effects[other])
        return self.bursts and alike and not self.is_wild(first)

    def value(self, card: Card) -> int:
        """Return the penalty for holding this card when the deal ends."""
        if self.is_wild(card):
            return 50 if self.values is Values.STANDARD else 40
        if self.effects[card] and self.values is Values.ACTION:
            return 20
        return _FACE_VALUES[card.rank]


_FACE_VALUES: dict[Rank | None, int] = {rank: min(n, 10) for n, rank in enumerate(Rank, 1)}

OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Rules, include_extras=True).items()
    if name != "preset"
}


def read_options(options: Mapping[str, object]) -> dict[str, object]:
    """Read options as JSON has them. Raises `RulesError`, naming the option at fault."""
    values: dict[str, object] = {}
    for written, value in options.items():
        name = choices.spelling(written)
        if name not in OPTIONS:
            raise RulesError(f"there is no option {json.dumps(written[:40])}")
        if name in values:
            raise RulesError(f"option {name} is given twice")
        read, listed = OPTIONS[name].read, OPTIONS[name].choices
        try:
            values[name] = read(value) if read else choices.read_choice(value, listed)
        except RulesError as error:
            raise RulesError(f"option {name}: {error}") from None
    return values


PRESETS = {
    preset: Rules(preset=preset, **read_options(game.options))  # type: ignore[arg-type]
    for preset, game in GAMES.items()
}
