"""What a card does at this table, as a sign for its button and in a word or two."""

from dataclasses import dataclass

from bot.engine import effects
from bot.engine.cards import Card, Cards
from bot.engine.rules import MIN_SEATS
from bot.engine.views import PublicView, SeatView
from bot.screens.kit.roles import ROLES
from bot.screens.kit.words import Words
from bot.screens.play.narration import standing_naming


@dataclass(frozen=True, slots=True)
class Sign:
    sign: str
    name: str

    @property
    def word(self) -> str:
        """The shortest that can be read aloud."""
        return self.sign if self.sign.isascii() else self.name


def _sign(w: Words, effect: effects.Effect) -> Sign:
    role, count = ROLES[type(effect)], effects.cards_forced(effect, MIN_SEATS)
    return Sign(role.sign.format(n=count), w.say(role.name, n=count))


def _at_table(w: Words, game: PublicView, card: Card, *, wild: bool) -> Sign | None:
    """A countdown makes other cards wild, and a reverse changes its nature with two players."""
    effect = game.rules.effects[card]
    if wild and not isinstance(effect, effects.Wild):
        effect = effects.Wild()
    if isinstance(effect, effects.Reverse) and len(game.counts) == 2:
        effect = effects.Skip() if effect.skips else None
    return _sign(w, effect) if effect else None


def in_hand(w: Words, own: SeatView, card: Card) -> Sign | None:
    return _at_table(w, own.public, card, wild=own.is_wild(card))


def legend(w: Words, own: SeatView, cards: Cards, *, pictured: bool) -> str | None:
    """Explain the signs on these cards' buttons or, without pictures, say what each card does."""
    roles = {card: does for card in cards if (does := in_hand(w, own, card))}
    told = dict.fromkeys(
        f"{it.sign} {it.name}".replace(" ", "\xa0")
        if pictured
        else f"{w.capital(w.card(card))}: {it.name}"
        for card, it in roles.items()
    )
    return "-# " + " · ".join(told) if told else None


def on_top(w: Words, game: PublicView) -> str:
    """Return "Queen of spades on top (⛔)", or with the role's name where words are preferred."""
    named = bool(game.levels and standing_naming(game.history))
    said = w.say("{card} on top", card=w.capital(w.card(game.top)))
    if (does := _at_table(w, game, game.top, wild=named)) is None:
        return said
    return f"{said} ({does.name if w.words_only else does.sign})"
