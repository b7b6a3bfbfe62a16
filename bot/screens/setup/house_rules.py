"""The pages of the host's panel on which house rules are set."""

from dataclasses import dataclass

from bot.engine import edits
from bot.engine.cards import JOKER, Card, Rank, Suit, pack_ranks
from bot.engine.choices import RulesError
from bot.engine.clashes import NeedClash, NeedJokerPickUp, NoPlainCard, PackClash, RoleClash
from bot.engine.edits import PLAIN, SIZES, Choices, Face
from bot.engine.rules import OPTIONS, PARTY_ROLES, Page, Rules
from bot.screens.help import summary
from bot.screens.kit.actions import Action, InPanel
from bot.screens.kit.components import (
    Component,
    Option,
    Screen,
    Style,
    button,
    panel,
    row,
    rows,
    select,
    tab,
    text,
)
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import BRAND_COLOUR, Words
from bot.screens.setup.host_panel import length_options
from bot.screens.setup.rule_choices import LISTED, WORDING, phrase, written
from bot.screens.setup.saved_sets import InSavedSets
from bot.tables.state.table import TableFacts


class InHouseRules(Action):
    """Arguments: the table's id, then those noted."""

    PAGE = "hr-page"  # The page.
    CARD = "hr-card"  # A rank or a card.
    SET = "hr-set"  # An option and its value, or a rank or card and its role.
    SETTLE = "hr-settle"  # The same, and whatever clashes gives way.
    SETTLE_PICKUPS = "hr-settle-pickups"  # Ranks, suits (each joined by commas) and a size.
    RESET = "hr-reset"  # The page.
    LENGTH = "hr-length"
    ASK_LENGTH = "hr-ask-length"
    OWN_LENGTH = "hr-own-length"
    ASK_POINTS = "hr-ask-points"  # A rank, or the joker.
    POINTS = "hr-points"  # The same.
    ASK_PICKUPS = "hr-ask-pickups"
    ADD_PICKUPS = "hr-pickups"


@dataclass(frozen=True, slots=True)
class Note:
    """What came of the last tap. `settle` is the id of the button that settles a clash."""

    words: str
    settle: str | None = None


_TITLES = {
    Page.CARDS: gettext_noop("Cards"),
    Page.PLAYING: gettext_noop("Playing"),
    Page.DRAWING: gettext_noop("Drawing"),
    Page.DEALING: gettext_noop("Dealing"),
    Page.FINISHING: gettext_noop("Finishing"),
    Page.SCORING: gettext_noop("Scoring"),
}


def house_rules_panel(w: Words, table: TableFacts, page: Page, note: Note | None = None) -> Screen:
    rules = table.setup.rules
    tabs = [
        _toggle(w, w.say(title), InHouseRules.PAGE.id(table.id, it), on=it is page)
        for it, title in _TITLES.items()
    ]
    settings = [it for it in LISTED if OPTIONS[it].page is page and OPTIONS[it].matters(rules)]
    return panel(
        text(w.say("**House rules** · {page}", page=w.say(_TITLES[page]))),
        *rows(tabs, 3),
        *_note(w, note),
        *(
            _cards(w, table)
            if page is Page.CARDS
            else (row(_setting(w, table, it)) for it in settings)
        ),
        *(_length(w, table) if page is Page.SCORING else ()),
        _changes(w, table),
        row(
            button(w.say("Done"), InPanel.HOME.id(table.id), Style.GREEN),
            button(w.say("Save as…"), InSavedSets.ASK_NAME.id(table.id)),
            button(
                w.say("Reset"),
                InHouseRules.RESET.id(table.id, page),
                disabled=rules == edits.reset(rules),
            ),
        ),
        colour=BRAND_COLOUR,
    )


def card_panel(w: Words, table: TableFacts, face: Face, note: Note | None = None) -> Screen:
    """Let the host say what a rank, one of its cards, or the joker does."""
    rules, held = table.setup.rules, edits.roles(table.setup.rules).get(face, PLAIN)

    def choice(role: str) -> Component:
        label = _role_label(w, face, role)
        return _toggle(w, label, InHouseRules.SET.id(table.id, face, role), on=role == held)

    roles = [it for it in edits.roles_offered(rules, face) if it not in SIZES]
    # A message has no room for a button for each of a rank's roles.
    listed = [it for it in roles if it in PARTY_ROLES and isinstance(face, Rank)]
    more = [
        Option(_role_label(w, face, it), it, it == held, w.capital(phrase(w, rules, it, face)))
        for it in listed
    ]
    own_values = not (rules.countdown or rules.pairs_threes)
    counted = own_values and (isinstance(face, Rank) or (face is JOKER and rules.jokers))
    points = w.count("Worth {n} point…", "Worth {n} points…", edits.points_of(rules, face))
    return panel(
        text(w.say("**{cards}:** what happens?", cards=w.capital(summary.face_name(w, face)))),
        *_suits(w, table, face),
        *_note(w, note),
        text(w.say("-# Effect")),
        *rows([choice(role) for role in roles if role not in listed], 3),
        row(select(InHouseRules.SET.id(table.id, face), w.say("More effects"), more))
        if more
        else None,
        text(w.say("-# Or the next player picks up")),
        *rows([*map(choice, SIZES)], 4),
        _changes(w, table),
        row(
            button(w.say("Back"), InHouseRules.PAGE.id(table.id, Page.CARDS), Style.GREEN),
            button(points, InHouseRules.ASK_POINTS.id(table.id, face)) if counted else None,
        ),
        colour=BRAND_COLOUR,
    )


def changed(w: Words, before: Rules, after: Rules) -> Note | None:
    """List what a tap changed, if that is more than was asked for."""
    changes = summary.differences(w, after, before)
    roles = edits.roles(after)
    for face, role in edits.roles(before).items():
        moved = role in edits.RANK_ROLES and getattr(after, role) not in (None, face)
        if moved and isinstance(face, Rank) and face not in roles:
            changes.append(w.say("{cards} have no effect", cards=summary.face_name(w, face)))
    if changes and after.length != before.length:
        changes.append(w.length(after.length))
    if changes[1:] or (changes and after.wild is not before.wild):
        return Note(w.say("Changed: {changes}", changes=" · ".join(changes)))
    return None


def clashed(
    w: Words, rules: Rules, clash: RulesError, choices: Choices, settle: str | None
) -> Note:
    """Explain a clash and, if other options can give way to the choices, offer that."""
    reason = "⚠️ " + _reason(w, rules, clash)
    if settle is None:
        return Note(reason)
    try:
        settled = edits.edit(rules, choices, settle=True)
    except RulesError as deeper:
        return Note("⚠️ " + _reason(w, rules, deeper))
    changes = " · ".join(summary.differences(w, settled, rules))
    return Note(reason + "\n" + w.say("This would work: {changes}", changes=changes), settle)


def _reason(w: Words, rules: Rules, clash: RulesError) -> str:
    match clash:
        case NeedClash(option=option, need=need):
            listed = option in LISTED
            rule = phrase(w, rules, option, clash.value) if listed else w.say(WORDING[option].label)
            return w.say(
                "**{rule}** works only with **{needed}**.",
                rule=w.capital(rule),
                needed=w.say("jokers are pick-ups")
                if isinstance(need, NeedJokerPickUp)
                else phrase(w, rules, need.option, need.value),
            )
        case RoleClash(face=face):
            ranks = w.capital(summary.face_name(w, face))
            return w.say("{ranks} cannot be wild and do something else too.", ranks=ranks)
        case PackClash(face=face):
            faces = summary.face_name(w, face)
            return w.say("A pack of {n} cards has no {faces}.", n=clash.pack, faces=faces)
        case NoPlainCard():
            return w.say("At least one card must have no effect. Make another one plain first.")
    return w.say("That is not one of the choices. Pick from the list.")


def _toggle(w: Words, label: str, custom_id: str, *, on: bool) -> Component:
    """A screen reader does not speak a button's colour."""
    return tab("✓ " + label if on and w.words_only else label, custom_id, on)


def _note(w: Words, note: Note | None) -> list[Component | None]:
    if note is None or note.settle is None:
        return [text(note.words)] if note else []
    return [text(note.words), row(button(w.say("Apply these changes"), note.settle, Style.RED))]


def _changes(w: Words, table: TableFacts) -> Component:
    rules = table.setup.rules
    title = summary.title(w, rules.preset)
    return text(
        summary.house_rules_line(w, rules)
        or w.say("-# {rules}, with no house rules yet.", rules=title),
        summary.warning(w, rules, len(table.seats)),
    )


def _cards(w: Words, table: TableFacts) -> list[Component | None]:
    rules = table.setup.rules
    special = {face.rank or face if isinstance(face, Card) else face for face in edits.roles(rules)}
    faces: list[Face] = [*pack_ranks(rules.pack), JOKER]
    buttons = [
        tab(
            w.capital(w.card(JOKER)) if face is JOKER else face,
            InHouseRules.CARD.id(table.id, face),
            face in special,
        )
        for face in faces
    ]
    several = button(w.say("Add pick-ups…"), InHouseRules.ASK_PICKUPS.id(table.id))
    return [
        text(summary.special_cards(w, rules), w.say("-# Tap a card to change what it does.")),
        *rows([*buttons, several], 4),
    ]


def _suits(w: Words, table: TableFacts, face: Face) -> list[Component | None]:
    rank = face if isinstance(face, Rank) else face.rank
    if rank is None:
        return []
    cards = [Card(rank + suit) for suit in Suit]
    labels: dict[Face, str] = {rank: w.say("All four")}
    labels |= {card: w.capital(w.suit(suit)) for card, suit in zip(cards, Suit, strict=True)}
    buttons = [
        _toggle(w, label, InHouseRules.CARD.id(table.id, it), on=it is face)
        for it, label in labels.items()
    ]
    roles = edits.roles(table.setup.rules)
    own = [f"{labels[it]}: {_role_label(w, it, roles[it])}" for it in cards if it in roles]
    return [*rows(buttons, 3), text("-# " + " · ".join(own)) if own else None]


def _role_label(w: Words, face: Face, role: str) -> str:
    if role in SIZES:
        return f"+{role}"
    if role != PLAIN:
        return w.say(WORDING[role].role)
    if face is JOKER:
        return w.say("No jokers")
    return w.say("Plain") if isinstance(face, Rank) else w.say("Same as its rank")


def _setting(w: Words, table: TableFacts, name: str) -> Component:
    rules, held = table.setup.rules, getattr(table.setup.rules, name)
    options = [
        Option(w.capital(phrase(w, rules, name, value)), written(value), value == held)
        for value in edits.offered(rules, name)
    ]
    return select(InHouseRules.SET.id(table.id, name), w.say(WORDING[name].label), options)


def _length(w: Words, table: TableFacts) -> list[Component | None]:
    rules = table.setup.rules
    lengths = length_options(w, rules.length, ladder=rules.deal == "ladder")
    return [
        row(select(InHouseRules.LENGTH.id(table.id), w.say("Length"), lengths)),
        row(button(w.say("Another length…"), InHouseRules.ASK_LENGTH.id(table.id))),
        None if rules.countdown else text(w.say("-# To set one card's value, see **Cards**.")),
    ]
