"""How one reader is addressed: their language, cards as emojis or words, and people's names."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, wraps
from typing import Concatenate, Literal, ParamSpec, Protocol

from babel import Locale
from babel.lists import format_list
from rich.cells import cell_len, set_cell_size

from bot.engine.cards import Card, Rank, Suit
from bot.engine.choices import Length
from bot.engine.presets import GAMES, Preset
from bot.screens.kit import vocabulary
from bot.screens.kit.components import Emoji, Screen
from bot.screens.kit.escaping import escape, tidy, visible
from bot.screens.kit.grammar import fill, in_each_form
from bot.screens.kit.languages import ENGLISH, babel_locale, catalogue
from bot.screens.kit.lookalikes import numbered
from bot.screens.pictures.names import Face, Pictured

P = ParamSpec("P")

COMPUTER_MARK = "🤖"
BRAND_COLOUR = 0x5865F2
GOLD = 0xF0B232
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_MINUTE, _HOUR, _DAY, _WEEK = 60, 3600, 24 * 3600, 7 * 24 * 3600
_TABLE_BUTTONS = ("Join", "Start", "My hand", "Resume", "Rematch")
BUTTON_WIDTH, _SHORTEST_NAME = 30, 4
_UNSPACED = ("ja", "zh-CN", "zh-TW")  # Their full-width punctuation needs no space after it.


class Named(Protocol):
    """Whoever sits in a seat. A computer has a level; a deleted person has no name."""

    @property
    def name(self) -> str: ...
    @property
    def user_id(self) -> int | None: ...
    @property
    def level(self) -> str | None: ...


@dataclass(frozen=True, slots=True)
class Words:
    """Every sentence a player reads goes through `say` or `count`, whole, with named blanks."""

    language: str = ENGLISH
    emojis: Mapping[Pictured, Emoji] = field(default_factory=dict)
    words_only: bool = False  # By preference: no pictures, and playable cards say so.
    nameless: bool = False  # For a message that AutoMod has blocked.
    longest_name: int = 32
    brief: bool = False  # For a screen that is too long with all its detail.
    namesakes: Mapping[int, int] = field(default_factory=dict)  # Their numbers, by id.
    table_language: str | None = None  # Of the table that is being talked about.
    has_app: bool = True  # If not, advice to type a command says how to get it.
    has_bot_user: bool = True  # If not, there are no threads and no settings to point to.

    @property
    def locale(self) -> Locale:
        return babel_locale(self.language)

    def say(self, message: str, /, **blanks: object) -> str:
        return self._said(message, catalogue(self.language).translations.gettext(message), blanks)

    def say_as(self, context: str, message: str, /, **blanks: object) -> str:
        """Say a message that means something else elsewhere, and so is translated apart."""
        said = catalogue(self.language).translations.pgettext(context, message)
        return self._said(message, said, blanks)

    def count(self, one: str, many: str, n: int, /, **blanks: object) -> str:
        """Say the form that suits `n`, which fills the blank `{n}`."""
        known = catalogue(self.language)
        said = known.translations.ngettext(one, many, abs(n))
        if said in (one, many):
            return said.format(n=n, **blanks)
        return fill(said, {"n": n, **blanks}, known.plural)

    def _said(self, message: str, said: str, blanks: Mapping[str, object]) -> str:
        """A table's button that is named in bold is named as that table shows it."""
        translated = said != message
        if self.table_language not in (None, self.language) and "**" in said:
            for own, public in _table_buttons(self.language, self.table_language):
                said = said.replace(own, public)
        if not self.has_app and "`/" in message:
            said += "\n" + self.say("-# Commands need the app: tap **Add App** in my profile.")
        if translated:
            return fill(said, blanks, catalogue(self.language).plural)
        return said.format_map(blanks)

    def all_of(self, items: Iterable[str]) -> str:
        return in_each_form(lambda each: _listed(each, "standard", self.language), items)

    def any_of(self, items: Iterable[str]) -> str:
        return in_each_form(lambda each: _listed(each, "or", self.language), items)

    def commas(self, items: Iterable[str]) -> str:
        """Return a list with no "and" in it."""
        return in_each_form(("、" if self.language in _UNSPACED else ", ").join, items)

    def sentences(self, *sentences: str | None) -> str:
        """Put sentences on one line, leaving out any that is empty."""
        return ("" if self.language in _UNSPACED else " ").join(filter(None, sentences))

    def as_sentence(self, words: str) -> str:
        return self.capital(words) + ("。" if self.language in _UNSPACED else ".")

    def capital(self, words: str) -> str:
        def with_capital(each: tuple[str, ...]) -> str:
            first, rest = each[0][:1], each[0][1:]
            return ("İ" if first == "i" and self.language == "tr" else first.upper()) + rest

        return in_each_form(with_capital, (words,))

    def duration(self, seconds: int) -> str:
        """Return a time in the largest unit that it reaches."""
        if seconds >= _WEEK:
            return self.count("{n} week", "{n} weeks", round(seconds / _WEEK))
        if seconds >= _DAY:
            return self.count("{n} day", "{n} days", round(seconds / _DAY))
        if seconds >= _HOUR:
            return self.count("{n} hour", "{n} hours", round(seconds / _HOUR))
        if seconds >= _MINUTE:
            return self.count("{n} minute", "{n} minutes", round(seconds / _MINUTE))
        return self.count("{n} second", "{n} seconds", seconds)

    def among(self, company: Iterable[Named]) -> "Words":
        """Number the people whose names look like another's, a computer's included."""
        names = [(who.user_id, self._bare_name(who)) for who in company]
        people = {user_id: name for user_id, name in names if user_id}
        numbers = numbered(people, [name for user_id, name in names if not user_id])
        return self if numbers == self.namesakes else replace(self, namesakes=numbers)

    def name(self, who: Named) -> str:
        """Return a name as markdown. A computer's has its face in front."""
        if who.level:
            return f"{self.emoji(Face(who.name)) or COMPUTER_MARK} {who.name}"
        return escape(self._bare_name(who), self.longest_name) + self.number(who)

    def label(self, who: Named) -> str:
        """Return a name for where nothing is formatted: buttons, options and pictures."""
        return self._bare_name(who) + self.number(who)

    def on_button(self, write: Callable[[str], str], who: Named) -> str:
        """Return the label that `write` makes of a name, cut so that the label fits a phone."""
        name, number = self._bare_name(who), self.number(who)
        room = max(BUTTON_WIDTH - cell_len(write(number)), _SHORTEST_NAME)
        return write(shortened(name, room) + number)

    def number(self, who: Named) -> str:
        """Return what follows a name that somebody else has too, such as " #2"."""
        number = self.namesakes.get(who.user_id or 0)
        return f" #{number}" if number else ""

    def _bare_name(self, who: Named) -> str:
        if not who.name:
            return self.say("A former player")
        if self.nameless and not who.level:
            return self.say("A player")
        return _unmarked(who.name, self.longest_name) or self.say("A player")

    def emoji(self, thing: Pictured) -> Emoji | None:
        return None if self.words_only else self.emojis.get(thing)

    def pictured(self, thing: Pictured, words: str, mark: str = "") -> str:
        """Put a thing's emoji before its words, which stand between two of `mark`."""
        emoji = self.emoji(thing)
        return in_each_form("".join, (f"{emoji} {mark}" if emoji else mark, words, mark))

    def suit(self, suit: Suit) -> str:
        return self.say(vocabulary.SUITS[suit])

    def rank(self, rank: Rank) -> str:
        """Return "7" or "queen"."""
        return self.say(vocabulary.RANKS[rank])

    def one_of(self, rank: Rank) -> str:
        """Return "a 7" or "a queen"."""
        if rank in vocabulary.ONE_OF:
            return self.say(vocabulary.ONE_OF[rank])
        # Translators: a card of this rank, as in "play a 7".
        return self.say("a {number}", number=self.rank(rank))

    def ranks(self, rank: Rank) -> str:
        """Return "sevens" or "queens"."""
        return self.say(vocabulary.ALL_OF[rank])

    def card(self, card: Card) -> str:
        """Return "10 of hearts"."""
        return _card_name(self.language, card)

    def cards(self, n: int) -> str:
        return self.count("{n} card", "{n} cards", n)

    def points(self, n: int) -> str:
        return self.count("{n} pt", "{n} pts", n)

    def preset(self, preset: Preset) -> str:
        return self.say(vocabulary.PRESETS[preset][0])

    def call(self, preset: Preset) -> str:
        """Return what this game's players say on their last card."""
        return GAMES[preset].call or self.say("Last card!")

    def about(self, preset: Preset) -> str:
        return self.say(vocabulary.PRESETS[preset][1])

    def level(self, level: str) -> str:
        return self.say(vocabulary.LEVELS[level])

    def length(self, length: Length) -> str:
        if length.unit == "points":
            return self.say("to {points} points", points=length.count)
        # Translators: a hand here, as in "Hand 2", is one deal played out, not the cards held.
        return self.count("{n} hand", "{n} hands", length.count)


@cache
def _card_name(language: str, card: Card) -> str:
    w = Words(language)
    if card.rank is None or card.suit is None:
        return w.say("joker")
    return w.say("{rank} of {suit}", rank=w.rank(card.rank), suit=w.suit(card.suit))


@lru_cache(maxsize=8192)
def _unmarked(name: str, most: int) -> str:
    """Tidy a name, and keep a person from passing as a computer. Nothing may be left."""
    shown = visible(name.replace(COMPUTER_MARK, ""))
    return shown and tidy(shown, most)


@lru_cache(maxsize=1024)  # A table tells the same turns again at every move.
def _listed(items: tuple[str, ...], style: Literal["standard", "or"], language: str) -> str:
    return format_list(items, style, babel_locale(language))


@cache
def _table_buttons(*languages: str) -> list[tuple[str, ...]]:
    """Return each of a table's buttons, in bold, in each of these languages."""
    return [tuple(f"**{Words(it).say(label)}**" for it in languages) for label in _TABLE_BUTTONS]


def shortened(name: str, room: int) -> str:
    """Cut a name to so many columns, the last of which is then an ellipsis."""
    return name if cell_len(name) <= room else set_cell_size(name, room - 1).rstrip() + "…"


def timestamp(at: float, style: str = "R") -> str:
    """Return a time that Discord shows in each reader's own zone: by default, as "in 2 hours"."""
    return f"<t:{round(at)}:{style}>"


def _ever_shorter(w: Words) -> Iterator[Words]:
    yield w
    yield replace(w, emojis={})
    yield replace(w, emojis={}, longest_name=10)
    yield replace(w, emojis={}, longest_name=10, brief=True)


def fitted(
    draw: Callable[Concatenate[Words, P], Screen],
) -> Callable[Concatenate[Words, P], Screen]:
    """Keep a screen within Discord's limit on text, by each of `_ever_shorter` in turn."""

    @wraps(draw)
    def within_limits(w: Words, /, *args: P.args, **kwargs: P.kwargs) -> Screen:
        for shorter in _ever_shorter(w):
            if (screen := draw(shorter, *args, **kwargs)).fits:
                break
        return screen

    return within_limits
