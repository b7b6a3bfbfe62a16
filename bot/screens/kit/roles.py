"""Everything that is said of each card's effect: its sign, its names and its rule."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine import effects
from bot.engine.cards import JOKER, Card
from bot.engine.choices import SwapWith
from bot.engine.rules import Rules
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words


@dataclass(frozen=True, slots=True)
class SeatChoice:
    """The words for an effect whose player chooses a seat."""

    question: str
    button: str
    hint: str
    move: str  # In the coach's review.


@dataclass(frozen=True, slots=True, kw_only=True)
class Role:
    sign: str  # On the card's button. The table tells of it with the same one, if with any.
    name: str  # Explains the sign.
    short: str = ""  # Where the name is too long: in the host's panel, and under a picture.
    option: str = ""  # The label of the option that gives a rank this role,
    unused: str = ""  # its phrase when no rank has it,
    phrase: str = ""  # and its phrase when one does.
    rule: str = ""  # On the rules screen,
    more: Callable[[Words, Rules, int | None], str | None] | None = None  # and what follows there.
    choice: SeatChoice | None = None


def _with_two_players(w: Words, rules: Rules, seats: int | None) -> str | None:
    if seats not in (None, 2):
        return None
    if rules.reverse_skips:
        return w.say("With two players, they skip instead.")
    return w.say("With two players, they do nothing.")


def _how_to_swap(w: Words, rules: Rules, seats: int | None) -> str:
    whom = w.say("You choose whom to swap with.")
    if rules.swap_with is SwapWith.NEXT:
        whom = w.say("A swap is always with the next player.")
    under = w.say(
        "A joker can be played on any card. It goes under the top card, which the next "
        "player must still follow."
    )
    return w.sentences(whom, under if rules.goes_under(JOKER) else None)


ROLES: dict[type[effects.Effect], Role] = {
    effects.Wild: Role(
        sign="🌈",
        name=gettext_noop("Wild"),
        option=gettext_noop("Wild rank"),
        phrase=gettext_noop("{ranks} are wild"),
    ),
    effects.ColourWild: Role(
        sign="🌓",
        name=gettext_noop("Colour wild"),
        option=gettext_noop("A second wild"),
        unused=gettext_noop("no second wild"),
        phrase=gettext_noop("{ranks} are wild in their colour"),
        rule=gettext_noop(
            "**{ranks} are wild too,** but you must choose a suit of the card's own colour."
        ),
    ),
    effects.Skip: Role(
        sign="⛔",
        name=gettext_noop("Skip"),
        option=gettext_noop("Skips"),
        unused=gettext_noop("no skips"),
        phrase=gettext_noop("{ranks} skip"),
        rule=gettext_noop("**{ranks} skip** the next player."),
    ),
    effects.Reverse: Role(
        sign="🔄",
        name=gettext_noop("Reverse"),
        option=gettext_noop("Reverses"),
        unused=gettext_noop("no reverses"),
        phrase=gettext_noop("{ranks} reverse"),
        rule=gettext_noop("**{ranks} reverse** the direction of play."),
        more=_with_two_players,
    ),
    effects.PickUp: Role(
        sign="+{n}",
        # Translators: what a card does, shown beside its sign. Keep it short.
        name=gettext_noop("Next player draws {n}"),
    ),
    effects.PlayAgain: Role(
        sign="🔂",
        name=gettext_noop("Play again"),
        option=gettext_noop("Playing again"),
        unused=gettext_noop("no playing again"),
        phrase=gettext_noop("{ranks} play again"),
        rule=gettext_noop("**{ranks} play again**, and can never be your last card."),
    ),
    effects.Cancel: Role(sign="🛡️", name=gettext_noop("Cancel pick-up")),
    effects.Raise: Role(
        sign="⏫",
        name=gettext_noop("Raise +1"),
        option=gettext_noop("Raising a pick-up"),
        unused=gettext_noop("no raising pick-ups"),
        phrase=gettext_noop("{ranks} raise a pick-up by 1"),
        rule=gettext_noop("**{ranks}** of any suit can answer a pick-up too, and add one to it."),
    ),
    effects.Swap: Role(
        sign="🔀",
        name=gettext_noop("Swap hands"),
        option=gettext_noop("Swaps"),
        unused=gettext_noop("no swaps"),
        phrase=gettext_noop("{ranks} swap hands"),
        rule=gettext_noop("**{ranks} swap** your hand for another player's."),
        more=_how_to_swap,
        choice=SeatChoice(
            gettext_noop("Whose hand do you take for your {card}? You give them {cards}."),
            gettext_noop("Swap with {name} ({n})"),
            gettext_noop("The hard computer would play {played} and swap with {name}."),
            gettext_noop("{card}, swapping with {name}"),
        ),
    ),
    effects.Rotate: Role(
        sign="👉",
        name=gettext_noop("Pass hands"),
        option=gettext_noop("Passing hands on"),
        unused=gettext_noop("no passing hands on"),
        phrase=gettext_noop("{ranks} pass all hands on"),
        rule=gettext_noop("**{ranks} pass every hand** to the next player."),
    ),
    effects.AllDraw: Role(
        sign="💥",
        name=gettext_noop("Everyone else draws"),
        short=gettext_noop("All draw"),
        option=gettext_noop("Everyone else draws"),
        unused=gettext_noop("no card makes all draw"),
        phrase=gettext_noop("{ranks} make all others draw"),
        rule=gettext_noop("**{ranks}:** everyone else draws one card."),
    ),
    effects.Across: Role(
        sign="🎯",
        name=gettext_noop("The player after next draws"),
        short=gettext_noop("Across +1"),
        option=gettext_noop("The player after next draws"),
        unused=gettext_noop("no drawing across"),
        phrase=gettext_noop("{ranks} make the player after next draw"),
        rule=gettext_noop(
            "**{ranks}:** the player after next draws one card. With two players, the other does."
        ),
    ),
}


def seat_choice(rules: Rules, card: Card) -> SeatChoice:
    """Return the words for a card that names a seat."""
    effect = rules.effects[card]
    if effect and (choice := ROLES[type(effect)].choice):
        return choice
    raise LookupError(f"no words ask for the seat of {effect}")
