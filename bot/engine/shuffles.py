"""Deal codes, and the keyed shuffles that they stand for.

Orders come from a keyed hash, not from `random`, so that a code gives the same deal on every
version of Python. Stored matches and shared codes depend on every byte hashed here.
"""

import hashlib
from itertools import count

from bot.engine.cards import Cards, in_order
from bot.engine.rules import Rules

CODE_LENGTH = 16  # Five bits each: 80 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: nothing that looks like 0 or 1.
_LOOK_ALIKES = str.maketrans("OIL", "011")


def _keyed(key: str, purpose: str) -> bytes:
    return hashlib.blake2b(purpose.encode(), key=key.encode(), digest_size=CODE_LENGTH).digest()


def deal_code(secret: str, number: int) -> str:
    """Derive the code of a match's deal. It tells nothing of the secret, or of another deal."""
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in _keyed(secret, f"deal {number}"))


def first_dealer(secret: str, seats: int) -> int:
    return int.from_bytes(_keyed(secret, "dealer")) % seats


def read_code(text: str) -> str | None:
    """Read a code in any letter case, with any spaces and dashes. Return None if it is none."""
    code = "".join(filter(str.isalnum, text)).upper().translate(_LOOK_ALIKES)
    return code if len(code) == CODE_LENGTH and set(code) <= set(_ALPHABET) else None


def write_code(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, CODE_LENGTH, 4))


def _shuffled(code: str, purpose: str, cards: Cards) -> Cards:
    ordered = in_order(cards)
    places = sorted(range(len(ordered)), key=lambda place: _keyed(code, f"{purpose} {place}"))
    return tuple(ordered[place] for place in places)


def dealt(
    code: str, rules: Rules, seats: int, dealer: int, number: int = 1
) -> tuple[tuple[Cards, ...], Cards]:
    """Return the hands and the stock, dealt one card at a time from the seat after the dealer."""
    used = seats * rules.deal_size(seats, number)
    tries = (_shuffled(code, f"pack {n}" if n else "pack", rules.cards(seats)) for n in count())
    cards = next(cards for cards in tries if any(map(rules.can_start, cards[used:])))
    hands = tuple(cards[(seat - dealer - 1) % seats : used : seats] for seat in range(seats))
    return hands, cards[used:]


def reshuffled(code: str, discards: Cards, number: int) -> Cards:
    return _shuffled(code, f"reshuffle {number}", discards)
