"""`make font`: cuts the pictures' font for Chinese, Japanese and Korean from Noto Sans CJK.

It keeps the characters of each country's basic standard, and one shape of each: the Japanese.
"""

import sys
from contextlib import suppress
from itertools import product
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONT = Path(__file__).parent.parent / "bot" / "screens" / "pictures" / "cjk.otf"
FIRST_BYTES = {
    "euc_jp": range(0xA1, 0xF5),  # JIS X 0208
    "euc_kr": range(0xB0, 0xC9),  # The syllables of KS X 1001
    "gb2312": range(0xA1, 0xF8),
    "big5": range(0xA1, 0xC7),  # Its frequent characters
}
HANGUL_LETTERS = range(0x1100, 0x1176)  # As in ㅋㅋ, once normalised.


def characters():
    for encoding, first_bytes in FIRST_BYTES.items():
        for pair in product(first_bytes, range(0x40, 0xFF)):
            with suppress(UnicodeDecodeError):
                yield ord(bytes(pair).decode(encoding))


if __name__ == "__main__":
    font = TTFont(sys.argv[1], fontNumber=0, recalcTimestamp=False)
    options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"])
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=[*HANGUL_LETTERS, *(it for it in characters() if it >= 0x2E80)])
    cutter.subset(font)
    font.save(FONT)
