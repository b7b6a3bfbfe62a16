"""`make font`: cuts the pictures' fonts from DejaVu and Noto Sans CJK, and lists their letters.

Of DejaVu it keeps the scripts that can be set letter by letter, from left to right. Of Noto it
keeps the characters of each country's basic standard, and one shape of each: the Japanese.
"""

import json
import sys
import unicodedata
from collections import defaultdict
from contextlib import suppress
from itertools import product
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.unicodedata import script
from PIL import ImageFont

from bot.screens.pictures.letters import TYPE_SIZE

FOLDER = Path(__file__).parent.parent / "bot" / "screens" / "pictures"
SCRIPTS = {"Zyyy", "Latn", "Grek", "Cyrl", "Armn", "Geor", "Cans", "Tfng"}  # Zyyy: signs, digits.
FIRST_BYTES = {
    "euc_jp": range(0xA1, 0xF5),  # JIS X 0208
    "euc_kr": range(0xB0, 0xC9),  # The syllables of KS X 1001
    "gb2312": range(0xA1, 0xF8),
    "big5": range(0xA1, 0xC7),  # Its frequent characters
}
HANGUL_LETTERS = range(0x1100, 0x1176)  # As in ㅋㅋ, once normalised.


def cjk_characters():
    for encoding, first_bytes in FIRST_BYTES.items():
        for pair in product(first_bytes, range(0x40, 0xFF)):
            with suppress(UnicodeDecodeError):
                yield ord(bytes(pair).decode(encoding))


def stands_alone(letter):
    return (
        script(letter) in SCRIPTS
        and unicodedata.category(letter)[0] not in "CM"
        and unicodedata.bidirectional(letter) not in ("R", "AL", "AN")
    )


def cut(source, name, characters):
    font = TTFont(source, fontNumber=0, recalcTimestamp=False)
    options = subset.Options(layout_features=[], legacy_kern=True, hinting=False, name_IDs=["*"])
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    font.save(FOLDER / name)


def cut_dejavu(folder):
    sources = {
        "sans.ttf": folder / "DejaVuSans.ttf",
        "sans-bold.ttf": folder / "DejaVuSans-Bold.ttf",
    }
    in_both = set.intersection(*({*TTFont(it).getBestCmap()} for it in sources.values()))
    for name, source in sources.items():
        cut(source, name, [it for it in in_both if stands_alone(chr(it))])


def by_width(name):
    font = ImageFont.truetype(FOLDER / name, TYPE_SIZE, layout_engine=ImageFont.Layout.BASIC)
    found = defaultdict(str)
    for letter in map(chr, sorted(TTFont(FOLDER / name).getBestCmap())):
        found[round(font.getlength(letter))] += letter
    return dict(sorted(found.items()))


def list_letters():
    """Pillow cannot tell which letters a font has, and the bot measures names without Pillow."""
    letters = {name: by_width(name) for name in ("sans.ttf", "cjk.otf")}
    listed = json.dumps(letters, ensure_ascii=False, indent=1)
    (FOLDER / "letters.json").write_text(listed + "\n", encoding="utf-8")


if __name__ == "__main__":
    cut_dejavu(Path(sys.argv[1]))
    cut(sys.argv[2], "cjk.otf", [*HANGUL_LETTERS, *(it for it in cjk_characters() if it >= 0x2E80)])
    list_letters()
