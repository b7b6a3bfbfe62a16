"""What the picture of which card does what shows, and its alt text."""

from collections import defaultdict

from bot.engine import edits
from bot.engine.cards import Card, Rank, Suit
from bot.engine.edits import CANCEL, SIZES
from bot.engine.rules import Rules
from bot.screens.help import summary
from bot.screens.kit.components import Attachment, Component, picture
from bot.screens.kit.words import Words
from bot.screens.pictures.subjects import Tile
from bot.screens.setup.rule_choices import WORDING

_MOST_TILES = 12
_SUITS = (Suit.HEARTS, Suit.SPADES, Suit.DIAMONDS, Suit.CLUBS)


def tiles(w: Words, rules: Rules) -> tuple[Tile, ...]:
    """Return a tile for each rank with a role, and one for the single cards that share a role."""
    roles = edits.roles(rules)
    groups: dict[tuple[str, Rank | None], list[Card]] = defaultdict(list)
    for face, role in roles.items():
        if isinstance(face, Rank):
            cards = (Card(face + suit) for suit in _SUITS)
            groups[role, face] += (card for card in cards if card not in roles)
        else:
            groups[role, None].append(face)
    order = [*edits.RANK_ROLES, *SIZES, CANCEL]
    found = [
        Tile(tuple(cards[:4]), _caption(w, role))
        for (role, _), cards in sorted(groups.items(), key=lambda it: order.index(it[0][0]))
        if cards
    ]
    if level := rules.countdown:
        wilds = tuple(Card(rules.wild_rank(level) + suit) for suit in _SUITS)
        found.insert(0, Tile(wilds, w.say("Wild on level {n}", n=level)))
    return tuple(found[:_MOST_TILES])


def shown(w: Words, rules: Rules, drawn: Attachment | None) -> Component | None:
    return picture(drawn, summary.special_cards(w, rules)) if drawn else None


def _caption(w: Words, role: str) -> str:
    if role == CANCEL:  # Its button's label is too long to be read under the cards.
        return w.say("Cancels")
    return w.say("Pick up {n}", n=role) if role in SIZES else w.say(WORDING[role].role)
