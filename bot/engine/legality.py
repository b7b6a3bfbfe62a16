"""The one validator, behind both the moves offered and the refusals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from typing import assert_never

from bot.engine.cards import JOKER, Card, Cards, Suit, in_order, neighbours
from bot.engine.choices import AfterDraw
from bot.engine.effects import AnswersAnyDebt, PickUp, PlayAgain, Skip, seats_named
from bot.engine.facing import Debt, Facing, SkipThreat, Threat
from bot.engine.moves import Catch, Choice, Draw, Move, Name, Pass, Play, Target
from bot.engine.order import others_after
from bot.engine.position import Position
from bot.engine.rules import Rules


class Fault(Enum):
    """Why a move is illegal."""

    UNREADABLE = auto()
    DEAL_OVER = auto()
    NAME_FIRST = auto()
    NOTHING_TO_NAME = auto()
    NOT_HELD = auto()
    NOT_PLAYABLE = auto()
    CARDS_OWED = auto()
    SKIP_THREAT = auto()
    WILD_ON_WILD = auto()
    NOT_DRAWN = auto()
    LAST_CARD_WILD = auto()
    LAST_CARD_ACTION = auto()
    NO_BURSTS = auto()
    BAD_BURST = auto()
    BAD_RUN = auto()
    RUN_IN_ANSWER = auto()
    SUIT_NEEDED = auto()
    NOT_WILD = auto()
    DRAWS_USED = auto()
    NOTHING_TO_DRAW = auto()
    MUST_PLAY = auto()
    MUST_DRAW = auto()
    PLAYED_ALONE = auto()
    WRONG_COLOUR = auto()
    SEAT_NEEDED = auto()
    WRONG_SEAT = auto()
    NOT_A_SWAP = auto()
    NOT_OPEN = auto()
    NOT_A_RIVAL = auto()
    CATCHER_OPEN = auto()
    CATCH_AFTER_DRAW = auto()


CHOICE_NEEDED = (Fault.SUIT_NEEDED, Fault.SEAT_NEEDED)


class IllegalMove(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


@dataclass(frozen=True, slots=True, repr=False)
class Offer:
    """What a seat may do now. Off turn, it can only catch."""

    playable: Cards = ()
    can_draw: bool = False
    can_pass: bool = False
    must_name: bool = False
    can_catch: tuple[int, ...] = ()  # The seats that it may challenge.
    faults: Mapping[Card, Fault] = field(default_factory=dict, compare=False)  # Of the other cards.


def mover(position: Position, move: Move) -> int:
    """Return the seat that makes this move."""
    return move.by if isinstance(move, Catch) else position.turn


def offer(position: Position, seat: int | None = None) -> Offer:
    """Return what a seat may do: by default, the one whose turn it is."""
    seat = position.turn if seat is None else seat
    can_catch = tuple(it.seat for it in position.open if not fault(position, Catch(it.seat, seat)))
    if seat != position.turn:
        return Offer(can_catch=can_catch)
    if position.outcome or position.naming:
        return Offer(must_name=position.naming)
    faults = {card: found for card in set(position.hand) if (found := card_fault(position, card))}
    return Offer(
        in_order(card for card in position.hand if card not in faults),
        can_draw=_draw_fault(position) is None,
        can_pass=_pass_fault(position) is None,
        can_catch=can_catch,
        faults=faults,
    )


def fault(position: Position, move: Move) -> Fault | None:
    """Return why this move cannot be made, or None if it can."""
    if position.outcome:
        return Fault.DEAL_OVER
    if position.naming and not isinstance(move, Name):
        return Fault.NAME_FIRST
    match move:
        case Name(suit) if position.naming:
            suits = position.rules.suits_named_by(position.top, position.level)
            return None if suit in suits else Fault.WRONG_COLOUR
        case Name():
            return Fault.NOTHING_TO_NAME
        case Catch():
            return _catch_fault(position, move)
        case Draw():
            return _draw_fault(position)
        case Pass():
            return _pass_fault(position)
        case Play():
            return _play_fault(position, move)
        case _:
            assert_never(move)


def has_playable(position: Position) -> bool:
    return any(card_fault(position, card) is None for card in position.hand)


def follow_fault(rules: Rules, facing: Facing, card: Card, wild: bool) -> Fault | None:
    """Return why a card cannot be played, whatever else is held. `wild` is for its holder."""
    effect, same_rank = rules.effects[card], card.rank is facing.top.rank
    match facing.threat:
        case Debt():
            passes_on = isinstance(effect, PickUp) and (same_rank or rules.mixed_pickups)
            if not (passes_on or isinstance(effect, AnswersAnyDebt)):
                return Fault.CARDS_OWED
        case SkipThreat():
            if not isinstance(effect, Skip):
                return Fault.SKIP_THREAT
        case None:
            matches = facing.suit in (None, card.suit) or (same_rank and not facing.wild)
            if not (matches or wild or card is JOKER):
                return Fault.NOT_PLAYABLE
        case _:
            assert_never(facing.threat)
    return Fault.WILD_ON_WILD if wild and facing.wild and not rules.wild_on_wild else None


def finish_fault(rules: Rules, card: Card, wild: bool) -> Fault | None:
    """Return why a hand cannot be emptied with this card."""
    if wild and not rules.finish_on_wild:
        return Fault.LAST_CARD_WILD
    again = isinstance(rules.effects[card], PlayAgain) and not rules.last_card_acts
    barred = again or (rules.is_action(card) and not rules.finish_on_action)
    return Fault.LAST_CARD_ACTION if barred else None


def join_fault(rules: Rules, before: Card, card: Card, answering: bool) -> Fault | None:
    """Return why a card cannot be the next of one play, if neither of the two is wild."""
    if not rules.bursts:
        return Fault.NO_BURSTS
    if rules.is_played_alone(before) or rules.is_played_alone(card):
        return Fault.PLAYED_ALONE
    if rules.alike(before, card):
        return None
    if not rules.runs:
        return Fault.BAD_BURST
    if answering:
        return Fault.RUN_IN_ANSWER
    return None if card.rank is before.rank or neighbours(before, card) else Fault.BAD_RUN


def choices(rules: Rules, card: Card, level: int, others: Sequence[int]) -> tuple[Choice, ...]:
    """Return what a play of this card may name. `others` are the other seats, the next first."""
    seats = seats_named(rules.effects[card], others)
    return (*map(Target, seats), *rules.suits_named_by(card, level))


def must_choose(options: Sequence[Choice], held: int, level: int) -> bool:
    """Say whether a play must name one of its `choices`. One that goes out need not."""
    return len(options) > 1 and (held > 1 or level > 1)


def card_fault(position: Position, card: Card) -> Fault | None:
    """Return why the seat whose turn it is cannot begin a play with this card of its hand."""
    rules, hand = position.rules, position.hand
    wild = rules.is_wild(card, position.level)
    if found := follow_fault(rules, position.facing, card, wild):
        return found
    if position.drawn and rules.after_draw is AfterDraw.DRAWN_ONLY and card is not hand[-1]:
        return Fault.NOT_DRAWN
    return finish_fault(rules, card, wild) if len(hand) == 1 else None


def _play_fault(position: Position, play: Play) -> Fault | None:
    rules, hand, cards = position.rules, position.hand, play.cards
    if not cards or any(cards.count(card) > hand.count(card) for card in set(cards)):
        return Fault.NOT_HELD
    if found := card_fault(position, cards[0]):
        return found
    for before, card in pairwise(cards):
        if found := join_fault(rules, before, card, bool(position.threat)):
            return found
    wild = any(rules.is_wild(card, position.level) for card in cards)
    if wild and len(cards) > 1:
        return Fault.BAD_RUN if rules.runs else Fault.BAD_BURST
    if found := _choice_fault(position, play):
        return found
    return finish_fault(rules, cards[-1], wild) if len(cards) == len(hand) else None


def _choice_fault(position: Position, play: Play) -> Fault | None:
    others = others_after(position.turn, len(position.hands), position.direction)
    options = choices(position.rules, play.cards[-1], position.level, others)
    names_suit = any(isinstance(it, Suit) for it in options)
    match play.choice:
        case None if must_choose(options, len(position.hand), position.level):
            return Fault.SUIT_NEEDED if names_suit else Fault.SEAT_NEEDED
        case Suit() if play.choice not in options:
            return Fault.WRONG_COLOUR if names_suit else Fault.NOT_WILD
        case Target() if play.choice not in options:
            return Fault.WRONG_SEAT if options and not names_suit else Fault.NOT_A_SWAP
    return None


def _catch_fault(position: Position, catch: Catch) -> Fault | None:
    open_seats = [it.seat for it in position.open]
    if catch.seat not in open_seats:
        return Fault.NOT_OPEN
    if catch.by not in position.rules.rivals(catch.seat, len(position.hands)):
        return Fault.NOT_A_RIVAL
    if catch.by in open_seats:
        return Fault.CATCHER_OPEN
    return Fault.CATCH_AFTER_DRAW if catch.by == position.turn and position.drawn else None


def _giving_in_fault(threat: Threat, move: Draw | Pass) -> Fault | None:
    match threat:
        case Debt():
            return None if isinstance(move, Draw) else Fault.CARDS_OWED
        case SkipThreat():
            return None if isinstance(move, Pass) else Fault.SKIP_THREAT
        case _:
            assert_never(threat)


def _draw_fault(position: Position) -> Fault | None:
    rules = position.rules
    if position.threat:
        return _giving_in_fault(position.threat, Draw())
    if rules.draws != "until" and position.drawn >= rules.draws:
        return Fault.DRAWS_USED
    if not position.drawable:
        return Fault.NOTHING_TO_DRAW
    return Fault.MUST_PLAY if not rules.free_draw and has_playable(position) else None


def _pass_fault(position: Position) -> Fault | None:
    if position.threat:
        return _giving_in_fault(position.threat, Pass())
    may_keep = position.rules.after_draw.may_keep and position.drawn > 0
    if not may_keep and has_playable(position):
        return Fault.MUST_PLAY
    return Fault.MUST_DRAW if _draw_fault(position) is None else None
