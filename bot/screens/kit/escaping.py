"""Users' text, made safe to put in a message: it pings nobody, links nothing, formats nothing."""

import re
import unicodedata
from functools import lru_cache

_JOINER = "\N{ZERO WIDTH JOINER}"  # Holds some emojis together.
_MARKUP = re.compile(r"[\\*_~|`>#\[\]()+-]")
# Mentions, timestamps, emojis and links are found even behind a backslash, so break them up.
_TOKEN_STARTS = re.compile(r"[@<:]|\.(?=\S)|(?<=\d)(?=\.)")


def tidy(written: str, most: int) -> str:
    """Return one line of at most `most` characters with no control or direction marks.

    This is enough for labels, which Discord does not format.
    """
    kept = "".join(
        letter
        for letter in " ".join(written.split())
        if letter == _JOINER or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    ).strip()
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
