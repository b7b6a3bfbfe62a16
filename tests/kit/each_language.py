"""The languages as parameters of a test, named so that `-k lang_it` picks Italian alone."""

import pytest

from bot.screens.kit.languages import LANGUAGES

EVERY_LANGUAGE = [pytest.param(it, id=f"lang_{it}") for it in LANGUAGES]
TRANSLATED = EVERY_LANGUAGE[1:]
