"""The pages of the host's panel on which house rules are set, and their forms."""

from bot.engine.cards import Card, Rank, Suit
from bot.engine.choices import LENGTHS, PICKUP_SIZES, AfterDraw, RulesError
from bot.engine.clashes import NeedClash, NoPlainCard, PackClash, RoleClash
from bot.engine.presets import Preset
from bot.engine.rules import OPTIONS, Page, Rules
from bot.screens.help import rulebook
from bot.screens.kit.actions import Action, InPanel
from bot.screens.kit.components import (
    MOST_OPTIONS,
    Component,
    Form,
    Option,
    Screen,
    Style,
    button,
    field,
    panel,
    row,
    rows,
    rule,
    select,
    text,
)
from bot.screens.kit.escaping import escape
from bot.screens.kit.languages import LANGUAGES
from bot.screens.kit.words import BRAND_COLOUR, Words, capital, gettext_noop
from bot.screens.setup.host_panel import length_options
from bot.screens.setup.rule_choices import LISTED, ROLES, WORDING, phrase, written

LONGEST_NAME = 30
EVERY_PICKUP = "all"


class InHouseRules(Action):
    """Arguments: the table's id, then those noted."""

    PAGE = "hr-page"  # The page.
    SET = "hr-set"  # The setting.
    RESET = "hr-reset"  # The page.
    LENGTH = "hr-length"
    ASK_LENGTH = "hr-ask-length"
    OWN_LENGTH = "hr-own-length"
    ASK_PICKUPS = "hr-ask-pickups"
    ADD_PICKUPS = "hr-pickups"
    REMOVE_PICKUP = "hr-remove"  # A number that tells its lists apart.
    ASK_NAME = "hr-ask-name"  # The page.
    SAVE = "hr-save"  # The page.


_TITLES = {
    Page.DEALING: gettext_noop("Dealing"),
    Page.DRAWING: gettext_noop("Drawing"),
    Page.WILDS: gettext_noop("Wilds"),
    Page.ACTIONS: gettext_noop("Actions"),
    Page.PICKUPS: gettext_noop("Pick-ups"),
    Page.SCORING: gettext_noop("Scoring"),
}
_UNITS = {
    "hands": gettext_noop("Hands ({least}–{most})"),
    "points": gettext_noop("Points ({least}–{most})"),
}


def house_rules_panel(
    w: Words, table_id: int, rules: Rules, page: Page, note: str | None = None
) -> Screen:
    tabs = [
        button(
            w.say(title),
            InHouseRules.PAGE.id(table_id, it),
            Style.BLUE if it is page else Style.GREY,
        )
        for it, title in _TITLES.items()
    ]
    settings = [it for it in LISTED if OPTIONS[it].page is page and OPTIONS[it].matters(rules)]
    differences = " · ".join(rulebook.differences(w, rules))
    preset = w.preset(rules.preset)
    return panel(
        text(w.say("**House rules** · {page}", page=w.say(_TITLES[page]))),
        *rows(tabs, 3),
        rule(),
        text(note) if note else None,
        *(_pickups(w, table_id, rules) if page is Page.PICKUPS else ()),
        *(row(_setting(w, table_id, rules, it)) for it in settings),
        *(_length(w, table_id, rules) if page is Page.SCORING else ()),
        rule(),
        text(
            w.say("-# {preset} rules, but: {changes}", preset=preset, changes=differences)
            if differences
            else w.say("-# {preset} rules, with no house rules yet.", preset=preset),
            rulebook.warning(w, rules),
        ),
        row(
            button(w.say("Done"), InPanel.HOME.id(table_id), Style.GREEN),
            button(w.say("Save as…"), InHouseRules.ASK_NAME.id(table_id, page)),
            button(w.say("Reset"), InHouseRules.RESET.id(table_id, page), disabled=not differences),
        ),
        colour=BRAND_COLOUR,
    )


def explain_clash(w: Words, rules: Rules, clash: RulesError) -> str:
    """Say why a change to `rules` was refused, and what would let it through."""
    match clash:
        case NeedClash(value=AfterDraw.TURN_ENDS) if rules.draws == 1:
            return w.say(
                "Drawing ends the turn, so only one card can be drawn. "
                "First choose **After drawing, must play** or **may pass**."
            )
        case NeedClash(value=AfterDraw.TURN_ENDS):
            return w.say(
                "Drawing can end the turn only if one card is drawn. "
                "First choose **Draw one card**."
            )
        case NeedClash(need=need):
            return w.say(
                "**{option}** needs **{needed}**, under **{page}**.",
                option=w.say(WORDING[clash.option].label),
                needed=phrase(w, rules, need.option, need.value),
                page=w.say(_TITLES[OPTIONS[need.option].page]),
            )
        case RoleClash(face=Card() as card):
            return w.say("The {card} cannot both pick up and cancel.", card=w.card(card))
        case RoleClash(face=Rank() as rank):
            # A rank that has no role of its own can clash only through one of its cards.
            cancels = any(card.rank is rank for card in rules.cancel)
            held = _roles(rules).get(rank, "cancel" if cancels else "pickups")
            return w.say(WORDING[held].clash, ranks=capital(w.ranks(rank)))
        case PackClash():
            return w.say(
                "A pack of {n} has no {faces}, so they cannot have a role.",
                n=clash.pack,
                faces=rulebook.face(w, clash.face),
            )
        case NoPlainCard():
            return w.say("Some card must stay plain. Take a role from another first.")
    return w.say("That is not one of the choices. Pick from the list.")


def name_fault(w: Words, name: str) -> str | None:
    """Say why a rule set cannot have this name: it could not be told, or not be chosen."""
    if len(name) > LONGEST_NAME or not name.strip("? \N{ZERO WIDTH JOINER}"):
        return w.say("Give the rules a name of 1 to {most} characters.", most=LONGEST_NAME)
    reserved = {
        label.casefold()
        for reader in map(Words, LANGUAGES)
        for preset in map(reader.preset, Preset)
        for label in (preset, reader.say("{preset} rules", preset=preset))
    }
    if name.casefold() in reserved | {*Preset}:
        return w.say("**{name}** is a preset. Choose another name.", name=escape(name))
    return None


def pickups_form(w: Words, table_id: int, rules: Rules) -> Form:
    roles = _roles(rules)
    ranks = [
        Option(
            capital(w.ranks(rank)),
            rank,
            description=w.say("They skip or reverse: choose suits too")
            if roles.get(rank) in ROLES
            else None,
        )
        for rank in Rank
        if roles.get(rank) != "wild"
    ]
    suits = [Option(capital(w.suit(suit)), suit) for suit in Suit]
    sizes = [Option(w.cards(size), str(size), size == 2) for size in PICKUP_SIZES]
    return Form(
        w.say("Add pick-ups"),
        InHouseRules.ADD_PICKUPS.id(table_id),
        (
            field(
                w.say("Which ranks?"),
                select("ranks", w.say("One or more"), ranks) | {"max_values": len(ranks)},
            ),
            field(
                w.say("Only in some suits?"),
                select("suits", w.say("Every suit"), suits)
                | {"min_values": 0, "max_values": len(suits), "required": False},
                w.say("For single cards, such as the queen of spades."),
            ),
            field(w.say("The next player picks up"), select("size", w.say("How many"), sizes)),
        ),
    )


def length_form(w: Words, table_id: int, rules: Rules) -> Form:
    units = [
        Option(
            w.say(label, least=LENGTHS[unit][0], most=LENGTHS[unit][-1]),
            unit,
            unit == rules.length.unit,
        )
        for unit, label in _UNITS.items()
    ]
    return Form(
        w.say("Length of the match"),
        InHouseRules.OWN_LENGTH.id(table_id),
        (
            field(w.say("Count in"), select("unit", w.say("Hands or points"), units)),
            field(w.say("How many?"), _text_input("count", 8, str(rules.length.count))),
        ),
    )


def name_form(w: Words, table_id: int, page: Page) -> Form:
    return Form(
        w.say("Save these rules"),
        InHouseRules.SAVE.id(table_id, page),
        (
            field(
                w.say("Name"),
                _text_input("name", LONGEST_NAME, w.say("Friday night")),
                w.say("Anyone in this server can then choose them by this name."),
            ),
        ),
    )


def _text_input(custom_id: str, longest: int, example: str) -> Component:
    return {
        "type": 4,
        "custom_id": custom_id,
        "style": 1,
        "max_length": longest,
        "placeholder": example,
    }


def _roles(rules: Rules) -> dict[object, str]:
    """Return, for each rank that has a role as a whole, the option that gives it."""
    held: dict[object, str] = {key: "pickups" for key, _ in rules.pickups if isinstance(key, Rank)}
    used = (name for name in ROLES if OPTIONS[name].matters(rules))
    return held | {rank: name for name in used if (rank := getattr(rules, name))}


def _setting(w: Words, table_id: int, rules: Rules, name: str) -> Component:
    """Taken ranks stay in the list: a host who looks for one is told why it cannot be had."""
    roles = _roles(rules) if name in ROLES else {}
    options = []
    for value in OPTIONS[name].choices:
        chosen = value == getattr(rules, name)
        taken = w.say(WORDING[roles[value]].taken) if value in roles and not chosen else None
        options.append(
            Option(capital(phrase(w, rules, name, value)), written(value), chosen, taken)
        )
    return select(InHouseRules.SET.id(table_id, name), w.say(WORDING[name].label), options)


def _pickups(w: Words, table_id: int, rules: Rules) -> list[Component | None]:
    add = row(button(w.say("Add pick-ups…"), InHouseRules.ASK_PICKUPS.id(table_id)))
    if not rules.pickups:
        return [text(w.say("No card makes the next player pick up yet.")), add]
    options = [
        Option(capital(rulebook.face(w, key)), key) for key, _ in rulebook.pickups_in_order(rules)
    ]
    if len(options) > 1:
        options.insert(0, Option(w.say("All of them"), EVERY_PICKUP))
    # Sixty pick-ups need three lists.
    lists = [
        options[start : start + MOST_OPTIONS] for start in range(0, len(options), MOST_OPTIONS)
    ]
    placeholders = [w.say("Remove a pick-up")] + [
        w.say("Remove: {first} and on", first=listed[0].label) for listed in lists[1:]
    ]
    return [
        text(*rulebook.pickup_lines(w, rules)),
        add,
        *(
            row(
                select(
                    InHouseRules.REMOVE_PICKUP.id(table_id, number), placeholders[number], listed
                )
            )
            for number, listed in enumerate(lists)
        ),
    ]


def _length(w: Words, table_id: int, rules: Rules) -> list[Component | None]:
    lengths = length_options(w, rules.length)
    return [
        row(select(InHouseRules.LENGTH.id(table_id), w.say("Length"), lengths)),
        row(button(w.say("Another length…"), InHouseRules.ASK_LENGTH.id(table_id))),
    ]
