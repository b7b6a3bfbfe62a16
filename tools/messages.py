"""`make messages`: updates the catalogues from the source, compiles them, and lists what they lack.

A missing translation is no fault of the code, since the bot falls back to English.
"""

import ast
import re
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bot.screens.kit.languages import babel_locale

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "bot" / "screens" / "locales"
FORMS = {"say": 1, "gettext_noop": 1, "say_as": 2, "count": 2}  # How many arguments are literals.
NOTE = "# Translators: "
SHORT = 3  # A message of so few words is shown with the code that uses it.


def messages_in(source):
    """Yield a file's messages in order, each with its context and its notes for translators.

    Babel's own extractor loses one whose call holds another keyword, as in `n=event.count`.
    """
    code = source.read_text(encoding="utf-8")
    lines = code.splitlines()
    calls = [node for node in ast.walk(ast.parse(code)) if type(node) is ast.Call]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        called = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        forms = call.args[: FORMS.get(called, 0)]
        match called, [form.value if isinstance(form, ast.Constant) else None for form in forms]:
            case "say" | "gettext_noop", [str(message)]:
                yield None, message, notes(call, message, lines)
            case "say_as", [str(context), str(message)]:
                yield context, message, notes(call, message, lines)
            case "count", [str(one), str(many)]:
                yield None, (one, many), notes(call, many, lines)


def notes(call, message, lines):
    above, line = (it.strip() for it in lines[call.lineno - 2 : call.lineno])
    found = [above.removeprefix(NOTE)] if above.startswith(NOTE) else []
    if len(message.split()) <= SHORT and not call.keywords:
        found.append(f"In: {line}")
    found += [f"{{{it.arg}}} is {ast.unparse(it.value)}" for it in call.keywords if it.arg]
    counted = {*re.findall(r"\{(\w+)\} (?:\w+ )?(?:[a-z]{3,}[^s\W]s)\b", message)}
    numbers = {"n", "most", "points", "seats", "number", "needed", "first"}
    if getattr(call.func, "attr", None) == "count":
        numbers.remove("n")
    return found + [f"Make the noun suit {{{it}}}." for it in sorted(counted & numbers)]


def template():
    catalogue = Catalog(project="crazy-eights", header_comment="# The messages of Crazy Eights.")
    for source in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        place = (source.relative_to(ROOT).as_posix(), None)
        for context, message, found in messages_in(source):
            catalogue.add(message, locations=[place], auto_comments=found, context=context)
    return catalogue


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalogue, **options):
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, **options)


def new_catalogue(language):
    name = babel_locale(language).english_name
    return Catalog(
        language.replace("-", "_"),
        header_comment=f"# Crazy Eights in {name}. Model-made; no native speaker has reviewed it.",
        project="crazy-eights",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def is_translated(message):
    return not message.fuzzy and all(message.string if message.pluralizable else [message.string])


def untranslated(catalogue):
    """Return the messages for which the bot falls back to English."""
    return [it.id for it in catalogue if it.id and not is_translated(it)]


def compiled(catalogue):
    """Return the `.mo` file that the bot reads. A message with an empty form is left out whole."""
    finished = Catalog(fuzzy=False)
    finished.mime_headers = catalogue.mime_headers
    for message in catalogue:
        if message.id and is_translated(message):
            finished[message.id] = message
    write_mo(file := BytesIO(), finished)
    return file.getvalue()


def update(folder):
    """Bring a folder's template and catalogues up to date, and print what is missing.

    The notes stay in the template, so that a change of code does not touch every catalogue.
    An empty file becomes a new catalogue.
    """
    messages = template()
    write(folder / "messages.pot", messages, omit_header=True)
    for message in messages:
        message.auto_comments.clear()
    for path in sorted(folder.glob("*.po")):
        catalogue = read(path) if path.stat().st_size else new_catalogue(path.stem)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(path, catalogue)
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        missing = untranslated(catalogue)
        print(f"{path.name}: {len(missing)} of {len(messages)} messages are not translated")
        for message in missing:
            print(f"  {message!r}")


if __name__ == "__main__":
    update(LOCALES)
