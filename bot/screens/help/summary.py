"""Rules in a few short lines: their name, their special cards, and how they differ."""

from bot.engine import edits
from bot.engine.cards import JOKER, Card, Rank
from bot.engine.choices import ONE_HAND, AfterDraw
from bot.engine.edits import FACES, Face
from bot.engine.presets import Preset
from bot.engine.rules import MIN_SEATS, OPTIONS, PRESETS, Rules
from bot.screens.kit.escaping import escape
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.screens.setup.rule_choices import LISTED, phrase
from bot.tables.state.setup import Setup

_MOST_RANKS = 8  # With so many special ones, a lobby does not list them.
FEW = 3  # More pick-ups than this are counted, not listed, where room is short.

DRAWING = {
    (1, False): gettext_noop("If you cannot play, draw one card."),
    (3, False): gettext_noop("If you cannot play, draw until you can, up to three cards."),
    ("until", False): gettext_noop("If you cannot play, draw until you can."),
    (1, True): gettext_noop("You may draw one card a turn, even if you could play."),
    (3, True): gettext_noop("You may draw up to three cards a turn, even if you could play."),
    ("until", True): gettext_noop("Draw until you can play, and more if you like."),
}
_CRAZY_EIGHTS = (Preset.CLASSIC, Preset.ACTION, Preset.PARTY, Preset.FAMILY)


def title(w: Words, preset: Preset, saved_as: str | None = None) -> str:
    """Return "Classic rules", "Mau-Mau", or a saved set's name, which AutoMod may have blocked."""
    if saved_as and not w.nameless:
        return escape(saved_as)
    if preset in _CRAZY_EIGHTS:
        return w.say("{preset} rules", preset=w.preset(preset))
    return w.preset(preset)


def short_title(w: Words, setup: Setup) -> str:
    """Return "Classic", "Mau-Mau", or a saved set's name."""
    preset = setup.rules.preset
    return escape(setup.rule_set) if setup.rule_set and not w.nameless else w.preset(preset)


def game_name(w: Words, preset: Preset) -> str:
    return w.say("Crazy Eights") if preset in _CRAZY_EIGHTS else w.preset(preset)


def aim(w: Words, rules: Rules) -> str:
    if not rules.countdown:
        return w.say("Be the first to play all your cards.")
    return w.say(
        "Be the first to count down from level {n}. Each time you play all your cards, you "
        "drop one level. It is a long game.",
        n=rules.countdown,
    )


def lines(w: Words, rules: Rules, seats: int | None = None, *, in_lobby: bool = False) -> list[str]:
    """Return two short lines: what to play, and the drawing rule."""
    drawing = w.say(DRAWING[rules.draws, rules.free_draw])
    if rules.after_draw is AfterDraw.TURN_ENDS:
        drawing = w.sentences(drawing, w.say("Drawing ends your turn."))
    special = special_cards(w, rules, seats)
    if in_lobby and sum(isinstance(it, Rank) for it in edits.roles(rules)) >= _MOST_RANKS:
        special = w.say("Most ranks have an effect: see **Rules**.")
    return [w.sentences(w.say("Match the suit or rank."), special), drawing]


def how_to_score(w: Words, rules: Rules) -> str:
    if rules.winner_collects:
        return w.say(
            "The winner of a hand scores the cards that the others hold. **Highest total wins.**"
        )
    return w.say("When a hand ends, you score the cards you still hold. **Lowest total wins.**")


def how_long(w: Words, rules: Rules) -> str:
    if rules.length.unit == "points":
        return w.say(
            "The match ends after the hand in which someone reaches {points} points.",
            points=rules.length.count,
        )
    return w.count("The match lasts {n} hand.", "The match lasts {n} hands.", rules.length.count)


def how_to_win(w: Words, rules: Rules) -> str:
    """In a match of one hand, going out is all there is to it, but for teams and threes."""
    scored = rules.length != ONE_HAND or rules.pairs_threes or rules.teams
    return w.sentences(how_to_score(w, rules) if scored else None, how_long(w, rules))


def special_cards(w: Words, rules: Rules, seats: int | None = None) -> str:
    """Say in one sentence which card does what."""
    special = [w.say("{ranks} are wild", ranks=wilds(w, rules))]
    for name, face in role_faces(rules).items():
        if name != "reverse" or seats != 2:
            special.append(phrase(w, rules, name, face))
        elif rules.reverse_skips:
            special.append(phrase(w, rules, "skip", face))
    special += _pickups(w, rules, [face for face in FACES if face in dict(rules.pickups)])
    if rules.cancel:
        special.append(_cancelling(w, rules))
    return w.as_sentence(w.commas(special))


def differences(w: Words, rules: Rules, before: Rules) -> list[str]:
    """Return a phrase for each way in which play differs from `before`, length aside."""
    old, new = dict(before.pickups), dict(rules.pickups)
    found = []
    for name, option in OPTIONS.items():
        value = getattr(rules, name)
        if value == getattr(before, name) or not option.matters(rules):
            continue
        if name == "pickups":
            found += _pickups(w, rules, [it for it in FACES if old.get(it) != new.get(it)])
        elif name == "cancel":
            found.append(_cancelling(w, rules))
        elif name == "jokers" and rules.swap is JOKER:
            continue  # The swap says it.
        elif name in LISTED:
            found.append(phrase(w, rules, name, value))
    return found


def house_rules_line(w: Words, rules: Rules, saved_as: str | None = None) -> str | None:
    """List the house rules. Under a saved set's name, also say which game they change."""
    changes = " · ".join(differences(w, rules, PRESETS[rules.preset]))
    if saved_as:
        game = title(w, rules.preset)
        return "-# " + (
            w.say("{game}, but: {changes}", game=game, changes=changes) if changes else game
        )
    return "-# " + w.say("House rules: {rules}", rules=changes) if changes else None


def warning(w: Words, rules: Rules, seats: int) -> str | None:
    """A preset's own pick-ups are part of its game, so only a smaller table helps there."""
    seats = max(seats, MIN_SEATS)
    if not (rules.heavy_pickups(seats) and rules.reshuffle_limit):
        return None
    if rules.pickup_total(seats) <= PRESETS[rules.preset].pickup_total(seats):
        return "⚠️ " + w.say("With so many players, hands run long, and often nobody can finish.")
    return "⚠️ " + w.say(
        "With so many cards to pick up, maybe nobody can finish. A hand is stopped after {n} "
        "reshuffles. Fewer or smaller pick-ups make a better game.",
        n=rules.reshuffle_limit,
    )


def face_name(w: Words, face: Face) -> str:
    """Return "twos", "jokers" or "queen of spades"."""
    if isinstance(face, Rank):
        return w.ranks(face)
    return w.say("jokers") if face is JOKER else w.card(face)


def wilds(w: Words, rules: Rules) -> str:
    ranks = w.say("cards of your level") if rules.countdown else w.ranks(rules.wild)
    return w.all_of([ranks, *[w.say("jokers")] * (rules.jokers and rules.is_wild(JOKER))])


def role_faces(rules: Rules) -> dict[str, Face]:
    """Return the rank, or the joker, that has each role but the wild's and the pick-ups."""
    names = (name for name in edits.RANK_ROLES if name != "wild")
    return {name: rank for name in names if (rank := getattr(rules, name))}


def _pickups(w: Words, rules: Rules, faces: list[Face]) -> list[str]:
    if len(faces) > FEW:
        return [w.count("{n} kind of pick-up", "{n} kinds of pick-up", len(rules.pickups))]
    return [_pickup(w, face, dict(rules.pickups).get(face)) for face in faces]


def _pickup(w: Words, face: Face, size: int | None) -> str:
    if not size:
        return w.say("{faces}: no pick-up", faces=face_name(w, face))
    if isinstance(face, Card) and face is not JOKER:
        return w.say("pick up {n} on the {card}", n=size, card=w.card(face))
    return w.say("pick up {n} on {ranks}", n=size, ranks=face_name(w, face))


def _cancelling(w: Words, rules: Rules) -> str:
    if not rules.cancel:
        return w.say("no card cancels")
    if len(rules.cancel) > FEW:
        return w.count("{n} card cancels", "{n} cards cancel", len(rules.cancel))
    return w.say("cancel with the {cards}", cards=w.any_of(map(w.card, rules.cancel)))
