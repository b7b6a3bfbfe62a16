"""What a card does at this table, as a sign for its button and in a word or two."""

from dataclasses import dataclass
from typing import assert_never

from bot.engine import effects
from bot.engine.cards import Card, Cards
from bot.engine.views import PublicView, SeatView
from bot.screens.kit.words import Words
from bot.screens.play.narration import standing_naming


@dataclass(frozen=True, slots=True)
class Role:
    sign: str  # The one with which the table tells of it, where there is one.
    name: str

    @property
    def word(self) -> str:
        """The shortest that can be read aloud."""
        return self.sign if self.sign.isascii() else self.name


def role(w: Words, effect: effects.Effect) -> Role:
    match effect:
        case effects.ColourWild():
            return Role("🌓", w.say("Colour wild"))
        case effects.Wild():
            return Role("🌈", w.say("Wild"))
        case effects.Skip():
            return Role("⛔", w.say("Skip"))
        case effects.Reverse():
            return Role("🔄", w.say("Reverse"))
        case effects.PickUp(count):
            # Translators: what a card does, shown beside its sign. Keep it short.
            return Role(f"+{count}", w.say("Next player draws {n}", n=count))
        case effects.PlayAgain():
            return Role("🔂", w.say("Play again"))
        case effects.Cancel():
            return Role("🛡️", w.say("Cancel pick-up"))
        case effects.Raise():
            return Role("⏫", w.say("Raise +1"))
        case effects.Swap():
            return Role("🔀", w.say("Swap hands"))
        case effects.Rotate():
            return Role("👉", w.say("Pass hands"))
        case effects.AllDraw():
            return Role("💥", w.say("Everyone else draws"))
        case effects.Across():
            return Role("🎯", w.say("The player after next draws"))
        case _:
            assert_never(effect)


def _at_table(w: Words, game: PublicView, card: Card, *, wild: bool) -> Role | None:
    """A countdown makes other cards wild, and a reverse changes its nature with two players."""
    effect = game.rules.effects[card]
    if wild and not isinstance(effect, effects.Wild):
        effect = effects.Wild()
    if isinstance(effect, effects.Reverse) and len(game.counts) == 2:
        effect = effects.Skip() if effect.skips else None
    return role(w, effect) if effect else None


def in_hand(w: Words, own: SeatView, card: Card) -> Role | None:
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
