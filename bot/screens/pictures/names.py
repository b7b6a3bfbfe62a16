"""The names of the application emojis, chosen to read well aloud."""

from bot.engine.cards import Card, Rank, Suit

_SPELLED = (Rank.ACE, Rank.JACK, Rank.QUEEN, Rank.KING)


def emoji_name(thing: Card | Suit) -> str:
    """Return "queen_of_clubs", "10_of_hearts", "joker" or, for a suit's tile, "hearts"."""
    if isinstance(thing, Suit):
        return thing.name.lower()
    if thing.rank is None or thing.suit is None:
        return "joker"
    rank = thing.rank.name.lower() if thing.rank in _SPELLED else thing.rank.value
    return f"{rank}_of_{emoji_name(thing.suit)}"


# Suits come first: they are on every button, so they are the first worth uploading.
_THINGS: list[Card | Suit] = [*Suit, *Card]
EMOJIS: dict[str, Card | Suit] = {emoji_name(thing): thing for thing in _THINGS}
