"""A language's translations, read from the `.mo` file that `make messages` compiles."""

from collections.abc import Callable
from dataclasses import dataclass, field
from gettext import GNUTranslations, NullTranslations, c2py
from io import BytesIO


@dataclass(frozen=True, slots=True)
class Catalogue:
    """A message that has no translation comes back as it was given."""

    translations: NullTranslations = field(default_factory=NullTranslations)
    plural: Callable[[int], int] = lambda n: int(n != 1)  # Which form suits a number.

    @classmethod
    def of(cls, compiled: bytes) -> "Catalogue":
        translations = GNUTranslations(BytesIO(compiled))
        rule = translations.info()["plural-forms"].partition("plural=")[2].rstrip(";")
        return cls(translations, c2py(rule))
