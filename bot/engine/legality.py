"""The one validator, behind both the moves offered and the refusals."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import assert_never

from bot.engine.cards import Card, Cards, in_order
from bot.engine.choices import AfterDraw
from bot.engine.effects import PickUp
from bot.engine.facing import Facing
from bot.engine.moves import Draw, Move, Name, Pass, Play
from bot.engine.position import Position
from bot.engine.rules import Rules


class Fault(Enum):
    """Why a move is illegal."""

    UNREADABLE = auto()
    DEAL_OVER = auto()
    NAME_FIRST = auto()
    NOTHING_TO_NAME = auto()
    NOT_HELD = auto()
    DOES_NOT_GO = auto()
    CARDS_OWED = auto()
    LAST_CARD_WILD = auto()
    NO_BURSTS = auto()
    BAD_BURST = auto()
    SUIT_NEEDED = auto()
    NOT_WILD = auto()
    DRAWS_USED = auto()
    NOTHING_TO_DRAW = auto()
    MUST_PLAY = auto()
    MUST_DRAW = auto()


class IllegalMove(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


@dataclass(frozen=True, slots=True, repr=False)
class Offer:
    """What a seat may do now. Off turn, nothing."""

    playable: Cards = ()
    can_draw: bool = False
    can_pass: bool = False
    must_name: bool = False


def offer(position: Position) -> Offer:
    """Return what the seat whose turn it is may do."""
    if position.outcome or position.naming:
        return Offer(must_name=position.naming)
    return Offer(
        in_order(card for card in position.hand if _card_fault(position, card) is None),
        can_draw=_draw_fault(position) is None,
        can_pass=_pass_fault(position) is None,
    )


def fault(position: Position, move: Move) -> Fault | None:
    """Return why the seat whose turn it is cannot make this move, or None if it can."""
    if position.outcome:
        return Fault.DEAL_OVER
    if position.naming:
        return None if isinstance(move, Name) else Fault.NAME_FIRST
    match move:
        case Name():
            return Fault.NOTHING_TO_NAME
        case Draw():
            return _draw_fault(position)
        case Pass():
            return _pass_fault(position)
        case Play():
            return _play_fault(position, move)
        case _:
            assert_never(move)


def something_goes(position: Position) -> bool:
    return any(_card_fault(position, card) is None for card in position.hand)


def follow_fault(rules: Rules, facing: Facing, card: Card) -> Fault | None:
    """Return why a card does not go, whatever else the hand holds."""
    same_rank = card.rank is facing.top.rank
    if facing.threat:
        return None if same_rank and isinstance(rules.effects[card], PickUp) else Fault.CARDS_OWED
    goes = rules.is_wild(card) or same_rank or facing.suit in (None, card.suit)
    return None if goes else Fault.DOES_NOT_GO


def finish_fault(rules: Rules, card: Card) -> Fault | None:
    """Return why a hand cannot be emptied with this card."""
    return Fault.LAST_CARD_WILD if rules.is_wild(card) and not rules.finish_on_wild else None


def _card_fault(position: Position, card: Card) -> Fault | None:
    found = follow_fault(position.rules, position.facing, card)
    return found or (finish_fault(position.rules, card) if len(position.hand) == 1 else None)


def _play_fault(position: Position, play: Play) -> Fault | None:
    rules, hand = position.rules, position.hand
    if not play.cards or any(play.cards.count(card) > hand.count(card) for card in set(play.cards)):
        return Fault.NOT_HELD
    first, *rest = play.cards
    if found := _card_fault(position, first):
        return found
    if not all(rules.bursts_with(first, card) for card in rest):
        return Fault.BAD_BURST if rules.bursts else Fault.NO_BURSTS
    if not rules.is_wild(first):
        return Fault.NOT_WILD if play.suit else None
    return Fault.SUIT_NEEDED if play.suit is None and len(hand) > 1 else None


def _draw_fault(position: Position) -> Fault | None:
    rules = position.rules
    if position.threat:
        return None
    if rules.draws != "until" and position.drawn >= rules.draws:
        return Fault.DRAWS_USED
    if not position.drawable:
        return Fault.NOTHING_TO_DRAW
    return Fault.MUST_PLAY if not rules.free_draw and something_goes(position) else None


def _pass_fault(position: Position) -> Fault | None:
    if position.threat:
        return Fault.CARDS_OWED
    may_keep = position.rules.after_draw is AfterDraw.MAY_PLAY and position.drawn > 0
    if not may_keep and something_goes(position):
        return Fault.MUST_PLAY
    return Fault.MUST_DRAW if _draw_fault(position) is None else None
