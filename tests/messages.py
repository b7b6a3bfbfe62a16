"""`make messages`: updates the catalogues from the source, and lists what each lacks.

A missing translation is no fault of the code, since the bot falls back to English.
"""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "bot" / "screens" / "locales"
FORMS = {"say": 1, "gettext_noop": 1, "count": 2}  # How many of a call's arguments are the message.


def messages_in(source):
    """Yield a file's messages in order.

    Babel's own extractor loses one whose call holds another keyword, as in `n=event.count`.
    """
    calls = [node for node in ast.walk(ast.parse(source.read_bytes())) if type(node) is ast.Call]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        called = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        forms = call.args[: FORMS.get(called, 0)]
        match [form.value if isinstance(form, ast.Constant) else None for form in forms]:
            case [str(message)] if called != "count":
                yield message
            case [str(one), str(many)]:
                yield one, many


def template():
    catalogue = Catalog(project="crazy-eights", header_comment="# The messages of Crazy Eights.")
    for source in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        for message in messages_in(source):
            catalogue.add(message, locations=[(source.relative_to(ROOT).as_posix(), None)])
    return catalogue


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalogue, **options):
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, **options)


def untranslated(catalogue):
    """Return the messages for which the bot falls back to English."""
    return [
        it.id
        for it in catalogue
        if it.id and (it.fuzzy or not all(it.string if it.pluralizable else [it.string]))
    ]


def update(folder):
    """Bring a folder's template and catalogues up to date, and print what is missing."""
    messages = template()
    write(folder / "messages.pot", messages, omit_header=True)
    for path in sorted(folder.glob("*.po")):
        catalogue = read(path)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalogue)
        missing = untranslated(catalogue)
        print(f"{path.name}: {len(missing)} of {len(messages)} messages are not translated")
        for message in missing:
            print(f"  {message!r}")


if __name__ == "__main__":
    update(LOCALES)
