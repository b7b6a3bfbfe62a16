"""The options of the game, each declared once, and what they make of each card."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, partial
from itertools import takewhile
from math import ceil
from typing import Annotated, Literal, get_type_hints

from bot.engine import choices, crates
from bot.engine.cards import JOKER, Card, Cards, Rank, Suit, pack, pack_ranks
from bot.engine.choices import (
    AfterDraw,
    LastCard,
    Length,
    NextLead,
    RulesError,
    Starter,
    SwapWith,
    Values,
    WildStarter,
)
from bot.engine.clashes import Need, NeedClash, NeedJokerPickUp, NoPlainCard, PackClash, RoleClash
from bot.engine.effects import (
    Across,
    Action,
    AllDraw,
    Cancel,
    ColourWild,
    Effect,
    PickUp,
    PlayAgain,
    PlayedAlone,
    Raise,
    Reverse,
    Rotate,
    Skip,
    Swap,
    Wild,
    cards_forced,
    suits_named,
)
from bot.engine.order import others_after
from bot.engine.presets import GAMES, Preset

MIN_SEATS = 2
LEAST_STOCK = 5
HEAVY_PICKUPS = 30  # Cards to pick up for each 52 of the pack, from which some hands do not end.
MOST_RESHUFFLES = 15
TEAM_SEATS = (4, 6, 8)


class Page(StrEnum):
    """Where the host's panel offers an option."""

    CARDS = "cards"
    PLAYING = "playing"
    DRAWING = "drawing"
    DEALING = "dealing"
    FINISHING = "going_out"  # The value is in the ids of posted buttons.
    SCORING = "scoring"


@dataclass(frozen=True, slots=True)
class Option:
    page: Page
    choices: Iterable[object] = (False, True)
    read: Callable[[object], object] | None = None  # For a value that is not picked from a list.
    role: Callable[["Rules"], Effect] | None = None  # What the rank or joker that it names does.
    needs: tuple[Need, ...] = ()
    matters: Callable[["Rules"], object] = lambda _: True  # If not, it is neither offered nor told.


_RANKS = (None, *Rank)
_ON_OFF = (True, False)
_THREE_TO_EIGHT = (None, *range(3, 9))
_ONE_DRAW = Need("draws", 1, when=lambda it: it in (AfterDraw.TURN_ENDS, AfterDraw.DRAWN_ONLY))
_JOKERS = Need("jokers", when=lambda pickups: JOKER in dict(pickups))
_NO_COUNTDOWN = Need("countdown", None)
_LAST_CARD_IS_INERT = Need("last_card_acts", value=False)


def _no_countdown(rules: "Rules") -> bool:
    return not rules.countdown


def _party_role(role: Callable[["Rules"], Effect], *needs: Need, joker: bool = False) -> Option:
    faces = (*_RANKS, *[JOKER] * joker)
    return Option(Page.CARDS, faces, role=role, needs=(_NO_COUNTDOWN, *needs))


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A preset's seating and a value for every option. Raises `RulesError` if they clash.

    Stored rules leave out what equals its default, so a name or a default never changes.
    """

    preset: Preset
    pack: Annotated[int, Option(Page.DEALING, (52, 36, 32))] = 52
    deal: Annotated[
        int | Literal["ladder"] | None,
        Option(
            Page.DEALING,
            (*_THREE_TO_EIGHT, "ladder"),
            needs=(Need("countdown", None, when=lambda it: it == "ladder"),),
            matters=_no_countdown,
        ),
    ] = None
    countdown: Annotated[
        int | None,
        Option(Page.DEALING, _THREE_TO_EIGHT, needs=(Need("reshuffle"), Need("pack", 52))),
    ] = None
    starter: Annotated[Starter, Option(Page.DEALING, Starter)] = Starter.ACTS
    draws: Annotated[Literal[1, 3, "until"], Option(Page.DRAWING, (1, 3, "until"))] = 1
    free_draw: Annotated[bool, Option(Page.DRAWING)] = False
    after_draw: Annotated[AfterDraw, Option(Page.DRAWING, AfterDraw, needs=(_ONE_DRAW,))] = (
        AfterDraw.MUST_PLAY
    )
    reshuffle: Annotated[bool, Option(Page.DRAWING, _ON_OFF)] = True
    wild: Annotated[
        Rank, Option(Page.CARDS, Rank, role=lambda _: Wild(), matters=_no_countdown)
    ] = Rank.EIGHT
    jokers: Annotated[bool, Option(Page.CARDS)] = False
    wild_starter: Annotated[
        WildStarter, Option(Page.DEALING, WildStarter, matters=lambda it: it.starter == "acts")
    ]
    wild_on_wild: Annotated[bool, Option(Page.PLAYING, _ON_OFF)] = True
    finish_on_wild: Annotated[bool, Option(Page.FINISHING, _ON_OFF)] = True
    skip: Annotated[
        Rank | None, Option(Page.CARDS, _RANKS, role=lambda it: Skip(it.answer_skips))
    ] = None
    answer_skips: Annotated[bool, Option(Page.PLAYING, matters=lambda it: it.skip)] = False
    reverse: Annotated[
        Rank | None, Option(Page.CARDS, _RANKS, role=lambda it: Reverse(it.reverse_skips))
    ] = None
    reverse_skips: Annotated[bool, Option(Page.PLAYING, matters=lambda it: it.reverse)] = False
    again: Annotated[Rank | None, Option(Page.CARDS, _RANKS, role=lambda _: PlayAgain())] = None
    swap: Annotated[
        Rank | Card | None,
        _party_role(
            lambda it: Swap(it.swap_with is SwapWith.CHOSEN),
            _LAST_CARD_IS_INERT,
            Need("jokers", when=lambda it: it is JOKER),
            joker=True,
        ),
    ] = None
    swap_with: Annotated[SwapWith, Option(Page.PLAYING, SwapWith, matters=lambda it: it.swap)] = (
        SwapWith.CHOSEN
    )
    rotate: Annotated[Rank | None, _party_role(lambda _: Rotate(), _LAST_CARD_IS_INERT)] = None
    all_draw: Annotated[Rank | None, _party_role(lambda _: AllDraw())] = None
    across: Annotated[Rank | None, _party_role(lambda _: Across())] = None
    colour_wild: Annotated[Rank | None, _party_role(lambda _: ColourWild())] = None
    raises: Annotated[
        Rank | None,
        _party_role(lambda _: Raise(), Need("pass_on_pickups"), Need("mixed_pickups")),
    ] = None
    pickups: Annotated[
        choices.ByFace, Option(Page.CARDS, (), choices.read_pickups, needs=(_JOKERS,))
    ] = ()
    joker_names_suit: Annotated[
        bool,
        Option(
            Page.PLAYING,
            needs=(_NO_COUNTDOWN, NeedJokerPickUp("pickups")),
            matters=lambda it: JOKER in it.pickup_cards and not it.countdown,
        ),
    ] = False
    pass_on_pickups: Annotated[bool, Option(Page.PLAYING, matters=lambda it: it.pickups)] = False
    mixed_pickups: Annotated[
        bool, Option(Page.PLAYING, matters=lambda it: it.pickups and it.pass_on_pickups)
    ] = False
    cancel: Annotated[
        Cards, Option(Page.CARDS, (), choices.read_cancel, needs=(Need("pass_on_pickups"),))
    ] = ()
    play_after_paying: Annotated[bool, Option(Page.DRAWING, matters=lambda it: it.pickups)] = False
    bursts: Annotated[bool, Option(Page.PLAYING)] = False
    runs: Annotated[bool, Option(Page.PLAYING, needs=(Need("bursts"),))] = False
    finish_on_action: Annotated[
        bool, Option(Page.FINISHING, _ON_OFF, matters=lambda it: it.has_actions)
    ] = True
    last_card_acts: Annotated[
        bool,
        Option(
            Page.FINISHING,
            needs=(_NO_COUNTDOWN,),
            matters=lambda it: it.has_actions and not it.countdown,
        ),
    ] = False
    last_card: Annotated[
        LastCard,
        Option(
            Page.FINISHING,
            LastCard,
            needs=(Need("countdown", None, when=lambda it: it is LastCard.CAUGHT),),
        ),
    ] = LastCard.ANNOUNCED
    call_penalty: Annotated[
        int, Option(Page.FINISHING, range(1, 6), matters=lambda it: it.last_card.needs_call)
    ] = 2
    values: Annotated[
        Values | choices.ByFace,
        Option(Page.SCORING, Values, choices.read_values, matters=_no_countdown),
    ] = Values.STANDARD
    wild_out_doubles: Annotated[
        bool, Option(Page.SCORING, matters=lambda it: it.finish_on_wild)
    ] = False
    winner_collects: Annotated[bool, Option(Page.SCORING)] = False
    teams: Annotated[bool, Option(Page.SCORING)] = False
    length: Annotated[Length, Option(Page.SCORING, (), choices.read_length)]
    next_lead: Annotated[NextLead, Option(Page.DEALING, NextLead)] = NextLead.ROTATE

    def __post_init__(self) -> None:
        # Sorted, so that equal rules compare equal however their cards were listed.
        object.__setattr__(self, "pickups", tuple(sorted(dict(self.pickups).items())))
        object.__setattr__(self, "cancel", tuple(sorted(self.cancel)))
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            for need in option.needs:
                if need.when(value) and not need.is_met_by(getattr(self, need.option)):
                    raise NeedClash(name, value, need)
        taken: dict[Rank | Card, Effect] = {}
        wilds = self._wilds()
        for face, effect in self._roles():
            rank = face.rank if isinstance(face, Card) else face
            if rank and rank not in pack_ranks(self.pack):
                raise PackClash(face, self.pack)
            if rank in wilds and effect != wilds[rank]:
                raise RoleClash(rank, wilds[rank], effect)
            if taken.setdefault(face, effect) is not effect:
                raise RoleClash(face, taken[face], effect)
        cards = pack(1, jokers=False, size=self.pack)
        if not self._may_fill_the_pack() and not any(map(self._is_plain, cards)):
            raise NoPlainCard

    def _may_fill_the_pack(self) -> bool:
        """Say whether every card may have a role: the four basic roles, in an ordinary deal."""
        basic = all(type(it) in (Wild, Skip, Reverse, PickUp) for _, it in self._roles())
        return basic and self.pack == 52 and self.starter is Starter.ACTS and not self.countdown

    def _roles(self) -> Iterator[tuple[Rank | Card, Effect]]:
        for name, option in OPTIONS.items():
            if option.role and option.matters(self) and (rank := getattr(self, name)):
                yield rank, option.role(self)
        for face, size in self.pickups:
            yield face, PickUp(size, self.pass_on_pickups, self.play_after_paying)
        for card in self.cancel:
            yield card, Cancel()

    def _wilds(self) -> dict[Rank, Effect]:
        """Return the wild ranks. Where two options name one rank, the first has it."""
        wilds: dict[Rank, Effect] = {}
        for face, effect in self._roles():
            if isinstance(face, Rank) and isinstance(effect, Wild):
                wilds.setdefault(face, effect)
        return wilds

    @cached_property
    def effects(self) -> Mapping[Card, Effect | None]:
        """What each card does, for every seat. A single card's role comes before its rank's."""
        roles: dict[object, Effect] = {JOKER: Wild(), **dict(self._roles())}
        return {card: roles.get(card) or roles.get(card.rank) for card in Card}

    @property
    def has_actions(self) -> bool:
        return any(map(self.is_action, Card))

    @property
    def most_seats(self) -> int:
        return GAMES[self.preset].most_seats

    @property
    def pickup_cards(self) -> Cards:
        """The single cards that are pick-ups in their own right."""
        return tuple(key for key, _ in self.pickups if isinstance(key, Card))

    @property
    def has_party_roles(self) -> bool:
        return any(getattr(self, name) for name in PARTY_ROLES)

    def pickup_total(self, seats: int = MIN_SEATS) -> float:
        """Return how many cards the effects among 52 cards of the pack can make players draw."""
        cards = pack(1, jokers=self.jokers, size=self.pack)
        return sum(cards_forced(self.effects[it], seats) for it in cards) * 52 / self.pack

    def heavy_pickups(self, seats: int = MIN_SEATS) -> bool:
        """Say whether pick-ups can hand the discards back as fast as they are played."""
        return self.reshuffle and self.pickup_total(seats) >= HEAVY_PICKUPS

    @property
    def reshuffle_limit(self) -> int | None:
        """The reshuffle that stops a new deal, with a party role or with added pick-ups."""
        risky = self.has_party_roles or self.pickup_total() > PRESETS[self.preset].pickup_total()
        return MOST_RESHUFFLES * (self.countdown or 1) if self.reshuffle and risky else None

    def packs(self, seats: int) -> int:
        usual = 1 + sum(seats >= start for start in GAMES[self.preset].extra_packs_from)
        needed = seats * self.deal_size(seats) + LEAST_STOCK
        return max(usual, ceil(needed / (self.pack + 2 * self.jokers)))

    def cards(self, seats: int) -> Cards:
        """Return every card in play with so many seats."""
        return pack(self.packs(seats), jokers=self.jokers, size=self.pack)

    def deal_size(self, seats: int, number: int = 1) -> int:
        """Return how many cards each seat gets in a match's deal. None is larger than the first."""
        if self.deal == "ladder":
            return crates.ladder_size(number)
        usual = 7 if seats in GAMES[self.preset].seven_cards_for else 5
        return self.countdown or self.deal or usual

    def has_teams(self, seats: int) -> bool:
        return self.teams and seats in TEAM_SEATS

    def sides(self, seats: int) -> tuple[tuple[int, ...], ...]:
        """Return the seats that score together: the two teams, or else each seat alone."""
        count = 2 if self.has_teams(seats) else seats
        return tuple(tuple(range(first, seats, count)) for first in range(count))

    def side_of(self, seat: int, seats: int) -> tuple[int, ...]:
        """Return a seat and its partners."""
        return next(side for side in self.sides(seats) if seat in side)

    def rivals(self, seat: int, seats: int, direction: int = 1) -> tuple[int, ...]:
        """Return the seats that a seat plays against, in the order of play."""
        others = others_after(seat, seats, direction)
        return others[::2] if self.has_teams(seats) else others

    def wild_rank(self, level: int) -> Rank:
        """Return the wild rank of a seat on this level. Without a countdown, levels are 0."""
        return _BY_LEVEL[level] if level else self.wild

    def wild_ranks(self, level: int) -> tuple[Rank, ...]:
        """Return that rank, and any other that is wild."""
        return tuple(dict.fromkeys([self.wild_rank(level), *self._wilds()]))

    def is_wild(self, card: Card, level: int = 0) -> bool:
        return isinstance(self.effects[card], Wild) or (level > 0 and card.rank is _BY_LEVEL[level])

    def is_action(self, card: Card) -> bool:
        return isinstance(self.effects[card], Action)

    def _is_plain(self, card: Card) -> bool:
        return not self.is_action(card) and not self.is_wild(card, self.countdown or 0)

    def is_played_alone(self, card: Card) -> bool:
        """Say whether an action card can be no part of a burst or a run. Nor can a wild."""
        names_suit = card is JOKER and self.joker_names_suit
        return names_suit or isinstance(self.effects[card], PlayedAlone)

    def goes_under(self, card: Card) -> bool:
        """Say whether a card is laid under the top card, which is then still to be followed."""
        return card is JOKER and self.swap is JOKER

    def suits_named_by(self, card: Card, level: int = 0) -> tuple[Suit, ...]:
        """Return the suits that a card lets its player choose from, if any."""
        if suits := suits_named(self.effects[card], card):
            return suits
        names = self.is_wild(card, level) or (card is JOKER and self.joker_names_suit)
        return tuple(Suit) if names else ()

    def can_start(self, card: Card) -> bool:
        """Say whether a card may be the starter, or else goes under the stock."""
        if self.starter is Starter.PLAIN:
            return self._is_plain(card)
        bury = self.starter is Starter.ACTS and self.wild_starter is WildStarter.BURY
        return card is not JOKER and not (bury and self.is_wild(card, self.countdown or 0))

    def alike(self, card: Card, other: Card) -> bool:
        """Say whether two cards share their rank and their role."""
        return card.rank is other.rank and type(self.effects[card]) is type(self.effects[other])

    def acting(self, cards: Cards) -> list[Effect | None]:
        """Return the effects of a play: its last card's, and of those like it just before."""
        last = takewhile(partial(self.alike, cards[-1]), reversed(cards))
        return [self.effects[card] for card in last]

    def value(self, card: Card) -> int:
        """Return the penalty for holding this card when the deal ends. See also `counted`."""
        if self.countdown:
            return 1
        if self.values is Values.CRATES:
            return crates.VALUES[card.rank]
        own: dict[object, int] = {} if isinstance(self.values, Values) else {**dict(self.values)}
        if (card.rank or card) in own:
            return own[card.rank or card]
        if card is JOKER or self.is_wild(card):
            return 40 if self.values is Values.ACTION else 50
        if self.is_action(card) and self.values is Values.ACTION:
            return 20
        return _FACE_VALUES[card.rank]

    @property
    def pairs_threes(self) -> bool:
        return self.values is Values.CRATES and not self.countdown

    def counted(self, hand: Iterable[Card]) -> tuple[crates.Counted, ...]:
        """Return the terms of a hand's penalty, before any doubling."""
        if self.pairs_threes:
            return crates.pair_threes(hand, self.value)
        return tuple(crates.Counted((card,), self.value(card)) for card in hand)

    def penalty(self, hand: Iterable[Card]) -> int:
        return sum(term.points for term in self.counted(hand))


def cards_below(level: int) -> int:
    """Return how many cards a seat has yet to take and shed on its lower levels."""
    return sum(range(level))


_BY_LEVEL = dict(enumerate(Rank, 1))
_FACE_VALUES: dict[Rank | None, int] = {rank: min(n, 10) for n, rank in enumerate(Rank, 1)}

OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Rules, include_extras=True).items()
    if name != "preset"
}
PARTY_ROLES = [name for name, it in OPTIONS.items() if it.role and _NO_COUNTDOWN in it.needs]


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
ROLE_EFFECTS: dict[str, type[Effect]] = {
    name: type(it.role(PRESETS[Preset.CLASSIC])) for name, it in OPTIONS.items() if it.role
}
