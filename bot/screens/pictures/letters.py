"""Which of the pictures' fonts has a letter, and how wide it is. `make font` lists them."""

import json
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

TYPE_SIZE = 33  # In pixels.

# By the font's file, and then by their width at that size.
_LISTED: dict[str, dict[str, str]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())


class Letter(NamedTuple):
    font: str
    width: float  # In pixels.


@lru_cache(maxsize=1024)
def find(character: str) -> Letter | None:
    for font, by_width in _LISTED.items():
        for width, letters in by_width.items():
            if character in letters:
                return Letter(font, float(width))
    return None
