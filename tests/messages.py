"""Collects every message of the source into the template, and merges it into each catalogue.

Run by `make messages`.
"""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "bot" / "screens" / "locales"
KEYWORDS = {"say": None, "later": None, "count": (1, 2)}


def template():
    catalogue = Catalog(project="crazy-eights", header_comment="# The messages of Crazy Eights.")
    for source in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]):
        for _, message, _, _ in extract_from_file("python", source, KEYWORDS):
            catalogue.add(message, locations=[(source.relative_to(ROOT).as_posix(), None)])
    return catalogue


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalogue, **options):
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, **options)


if __name__ == "__main__":
    messages = template()
    write(LOCALES / "messages.pot", messages, omit_header=True)
    for path in LOCALES.glob("*.po"):
        catalogue = read(path)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalogue)
