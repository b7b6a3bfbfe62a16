"""The cards chosen so far for a play, as one argument of a button's id."""

from string import ascii_letters

from bot.engine.cards import Card, Cards

MOST_CHOSEN = 56  # As many cards as an id of 100 characters has room for.

_MOST_SPELLED = 12
_LETTERS = dict(zip(sorted(Card), ascii_letters + "0", strict=True))
_CARDS = {letter: card for card, letter in _LETTERS.items()}


def write_cards(cards: Cards) -> str:
    """Write cards as one argument: "7H,8H", or for a long run "~" and a letter for each."""
    if len(cards) <= _MOST_SPELLED:
        return ",".join(cards)
    return "~" + "".join(_LETTERS[card] for card in cards)


def read_cards(written: str) -> list[str]:
    """Return the cards' names, which have yet to be checked."""
    if written.startswith("~"):
        return [_CARDS.get(letter, "") for letter in written[1:]]
    return [*filter(None, written.split(","))]
