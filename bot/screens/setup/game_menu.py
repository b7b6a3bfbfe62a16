"""The games as menus list them: Crazy Eights itself, party games, and those of each country."""

from dataclasses import dataclass

from bot.engine.presets import Preset
from bot.screens.kit.components import Option
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words


@dataclass(frozen=True, slots=True)
class _Group:
    mark: str
    keywords: tuple[str, ...]  # Besides the words of a game's name and description.


_EIGHTS = _Group("🃏", ("Crazy Eights",))
_PARTY = _Group("🎉", (gettext_noop("Party"),))
_OF_A_COUNTRY = {
    Preset.SWITCH: _Group("🇬🇧", ("UK", "United Kingdom", "British", "English", "England", "Irish")),
    Preset.MAU_MAU: _Group("🇩🇪", ("German", "Deutsch", "Austria", "Brazil")),
    Preset.PESTEN: _Group("🇳🇱", ("Dutch", "Holland", "Nederlands", "NL")),
    Preset.HUIT_AMERICAIN: _Group("🇫🇷", ("French", "Français")),
    Preset.PRSI: _Group("🇨🇿", ("Czech", "Slovak")),
    Preset.TSCHAU_SEPP: _Group("🇨🇭", ("Swiss", "Schweiz")),
    Preset.LAST_CARD: _Group("🇳🇿", ("Kiwi", "NZ", "Australia")),
}
_PLAIN = (Preset.CLASSIC, Preset.FAMILY, Preset.ACTION, Preset.COUNTDOWN)
_GROUPS = (
    dict.fromkeys(_PLAIN, _EIGHTS)
    | {it: _PARTY for it in Preset if it not in (*_PLAIN, *_OF_A_COUNTRY)}
    | _OF_A_COUNTRY
)
IN_ORDER = (*_GROUPS,)


def mark(preset: Preset) -> str:
    """Return the emoji that shows a game's group, since Discord's menus have no headings."""
    return _GROUPS[preset].mark


def keywords(w: Words, preset: Preset) -> list[str]:
    english = _GROUPS[preset].keywords
    return [*english, *map(w.say, english)]


def option(w: Words, preset: Preset, label: str, *, chosen: bool = False) -> Option:
    return Option(label, preset, chosen, None if w.brief else w.about(preset), mark(preset))
