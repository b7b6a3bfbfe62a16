"""Finds the names that a reader could take for one another, and numbers them."""

import itertools
import json
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files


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
    # The library's own module would keep 7 MB: each character "c" with its name "n".
    data = (files("confusable_homoglyphs") / "confusables.json").read_bytes()
    alike = json.loads(data, object_hook=lambda it: it["c"] if it.keys() == {"c", "n"} else it)
    prototypes = {}
    for written, others in alike.items():
        prototype = max((written, *others), key=lambda it: (len(alike[it]), len(it), it))
        if len(character := written.strip("\N{LEFT-TO-RIGHT MARK}")) == 1:
            prototypes[ord(character)] = prototype
    return prototypes
