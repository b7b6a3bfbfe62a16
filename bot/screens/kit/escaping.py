"""Users' text, made safe to put in a message: it pings nobody, links nothing, formats nothing."""

import re
import unicodedata
from functools import lru_cache

_JOINER = "\N{ZERO WIDTH JOINER}"  # Holds some emojis together.
_MOST_MARKS = 4  # On one letter. A taller stack would cover the lines round it.
# Fillers and blanks, which Unicode files as letters, marks or symbols, or keeps in reserve.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0d\uffa0"
    "\ufff0-\ufffc\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
_MARKUP = re.compile(r"[\\*_~|`>#\[\]()+-]")
# Mentions, timestamps, emojis and links are found even behind a backslash, so break them up.
_TOKEN_STARTS = re.compile(r"[@<:]|\.(?=\S)|(?<=\d)(?=\.)")


def visible(written: str) -> str:
    """Return one line without control, direction or blank characters. It may be empty."""
    return " ".join(filter(None, map(_visible_word, _BLANK.sub("", written).split())))


def _visible_word(word: str) -> str:
    kept, room = "", 0  # For marks, which need a letter to sit on.
    for letter in word:
        category = unicodedata.category(letter)
        if letter == _JOINER or category[0] == "M":
            kept += letter if room > 0 else ""
            room -= 1
        elif category not in ("Cc", "Cf", "Cs"):
            kept, room = kept + letter, _MOST_MARKS
    return kept


def tidy(written: str, most: int) -> str:
    """Return one line of at most `most` characters, in which something can be seen.

    This is enough for labels, which Discord does not format.
    """
    kept = visible(written)
    return (kept if len(kept) <= most else kept[: most - 1] + "…") or "?"


@lru_cache(maxsize=8192)
def escape(written: str, most: int = 32) -> str:
    """Return markdown that shows this text as it was written."""
    line = tidy(written, most)
    safe = _TOKEN_STARTS.sub("\\g<0>\N{ZERO WIDTH SPACE}", _MARKUP.sub(r"\\\g<0>", line))
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in line):
        # Or right-to-left letters would pull the numbers after them out of order.
        return f"\N{FIRST STRONG ISOLATE}{safe}\N{POP DIRECTIONAL ISOLATE}"
    return safe
