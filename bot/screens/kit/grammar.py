"""Fills a translation's blanks, in the grammatical forms that it asks for.

A term lists its forms, `дама|acc=даму`, and a sentence asks for one, `{card:acc}`. `{rank:*}`
passes on the form that was asked for, and `{n:karta/karty/kart}` is the word that suits a number.
"""

import re
from collections.abc import Callable, Iterable, Mapping

PASSED_ON = "*"
BLANK = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
FORM = re.compile(r"\|(\w+)=")


class Term(str):
    """Words in their plain form, which know their other forms."""

    forms: Mapping[str, str] = {}


def fill(translation: str, blanks: Mapping[str, object], plural: Callable[[int], int]) -> str:
    """A form that a term lacks comes out as its plain one."""

    def filled(words: str, form: str) -> str:
        def value(blank: re.Match[str]) -> str:
            given, asked = blanks[blank[1]], blank[2] or ""
            if "/" in asked:
                number = str(given).rpartition("–")[2].lstrip("-")  # A range goes by its end.
                return asked.split("/")[plural(int(number)) if number.isdecimal() else -1]
            return _in_form(given, form if asked == PASSED_ON else asked)

        return BLANK.sub(value, words)

    plain, *others = FORM.split(translation)
    own = dict(zip(others[::2], others[1::2], strict=True))
    passed_on = _forms_of(blanks.values()) if f":{PASSED_ON}}}" in plain else ()
    forms = {form: filled(own.get(form, plain), form) for form in (*own, *passed_on)}
    return _term(filled(plain, ""), forms)


def in_each_form(write: Callable[[tuple[str, ...]], str], parts: Iterable[str]) -> str:
    """Make one term out of others, such as a list of cards, without losing their forms."""
    given = (*parts,)
    if Term not in map(type, given):
        return write(given)
    forms = {form: write(tuple(_in_form(it, form) for it in given)) for form in _forms_of(given)}
    return _term(write(tuple(map(str, given))), forms)


def _in_form(given: object, form: str) -> str:
    return str(given.forms.get(form, given) if isinstance(given, Term) else given)


def _forms_of(parts: Iterable[object]) -> set[str]:
    return {form for part in parts if isinstance(part, Term) for form in part.forms}


def _term(plain: str, forms: Mapping[str, str]) -> str:
    if not forms:
        return plain
    term = Term(plain)
    term.forms = forms
    return term
