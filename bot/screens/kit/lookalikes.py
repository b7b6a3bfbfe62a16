"""Finds the names that a reader could take for one another, and numbers them."""

import itertools
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from confusable_homoglyphs.utils import load


def numbered(people: Mapping[int, str], others: Iterable[str] = ()) -> dict[int, int]:
    """Return a number, by id, for each person whose name looks like another's.

    Their ids give the order, so every screen agrees. `others`, such as computers, count as the
    first of their name, so a person who copies one starts at 2.
    """
    highest = {look: 1 for name in others for look in looks(name)}
    uses = Counter([*highest, *(look for name in people.values() for look in looks(name))])
    numbers = {}
    for user_id, name in sorted(people.items()):
        if any(uses[look] > 1 for look in looks(name)):
            above = itertools.count(1 + max(highest.get(look, 0) for look in looks(name)))
            numbers[user_id] = next(n for n in above if looks(f"{name} #{n}").isdisjoint(uses))
            highest |= dict.fromkeys(looks(name), numbers[user_id])
    return numbers


@lru_cache(maxsize=8192)
def looks(name: str) -> frozenset[str]:
    """Return a name's plain forms. Two names look alike if they have one in common.

    One form would not do: "Ian" is like "ian" by its case, and like "lan" by its shape.
    """
    plain = unicodedata.normalize("NFKC", name)
    return frozenset(map(_shape, (plain.casefold(), _shape(plain).casefold(), _shape(name))))


def _shape(name: str) -> str:
    """Spell a name in one of each set of like letters, without what takes up no room."""
    spelled = unicodedata.normalize("NFD", name).translate(_prototypes())
    return "".join(it for it in spelled if it.isprintable() and it not in " \ufe0e\ufe0f")


@cache
def _prototypes() -> dict[int, str]:
    """Unicode maps each confusable character to a prototype. The library lists both ways round."""
    confusables_data = load("confusables.json")  # Its `confusables` module would keep all 7 MB.
    prototypes = {}
    for written, alike in confusables_data.items():
        family = (written, *(it["c"] for it in alike))
        prototype = max(family, key=lambda it: (len(confusables_data[it]), len(it), it))
        if len(character := written.strip("\N{LEFT-TO-RIGHT MARK}")) == 1:
            prototypes[ord(character)] = prototype
    return prototypes
