"""The pages of the host's panel on which house rules are set, and their forms."""

from enum import StrEnum

from bot.engine.cards import Card, Rank, Suit
from bot.engine.rules import LENGTHS, PICKUP_SIZES, DrawClash, Role, RoleClash, Rules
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
from bot.screens.kit.words import BRAND_COLOUR, Words, capital, gettext_noop
from bot.screens.setup.host_panel import length_options
from bot.screens.setup.rule_choices import RANK_ROLES, Setting, applies, choices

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


class Page(StrEnum):
    DEALING = "dealing"
    DRAWING = "drawing"
    WILDS = "wilds"
    ACTIONS = "actions"
    PICKUPS = "pickups"
    SCORING = "scoring"


_TITLES = {
    Page.DEALING: gettext_noop("Dealing"),
    Page.DRAWING: gettext_noop("Drawing"),
    Page.WILDS: gettext_noop("Wilds"),
    Page.ACTIONS: gettext_noop("Actions"),
    Page.PICKUPS: gettext_noop("Pick-ups"),
    Page.SCORING: gettext_noop("Scoring"),
}
_PLACES = {
    Setting.DEAL: (Page.DEALING, gettext_noop("Cards dealt")),
    Setting.WILD_STARTER: (Page.DEALING, gettext_noop("If the first card turned up is wild")),
    Setting.NEXT_LEAD: (Page.DEALING, gettext_noop("Who leads the next hand")),
    Setting.DRAWS: (Page.DRAWING, gettext_noop("How many to draw")),
    Setting.FREE_DRAW: (Page.DRAWING, gettext_noop("When to draw")),
    Setting.AFTER_DRAW: (Page.DRAWING, gettext_noop("After drawing")),
    Setting.RESHUFFLE: (Page.DRAWING, gettext_noop("When the stock runs out")),
    Setting.WILD: (Page.WILDS, gettext_noop("Wild rank")),
    Setting.JOKERS: (Page.WILDS, gettext_noop("Jokers")),
    Setting.FINISH_ON_WILD: (Page.WILDS, gettext_noop("Going out on a wild")),
    Setting.SKIP: (Page.ACTIONS, gettext_noop("Skips")),
    Setting.REVERSE: (Page.ACTIONS, gettext_noop("Reverses")),
    Setting.REVERSE_SKIPS: (Page.ACTIONS, gettext_noop("A reverse with two players")),
    Setting.BURSTS: (Page.ACTIONS, gettext_noop("Several cards at once")),
    Setting.LAST_CARD: (Page.ACTIONS, gettext_noop("Last card")),
    Setting.PASS_ON_PICKUPS: (Page.PICKUPS, gettext_noop("Answering a pick-up")),
    Setting.VALUES: (Page.SCORING, gettext_noop("Card values")),
    Setting.WINNER_COLLECTS: (Page.SCORING, gettext_noop("Who scores")),
}
_UNITS = {
    "hands": gettext_noop("Hands ({least}–{most})"),
    "points": gettext_noop("Points ({least}–{most})"),
}
_TAKEN = {
    Role.WILD: gettext_noop("Taken: they are wild"),
    Role.SKIP: gettext_noop("Taken: they skip"),
    Role.REVERSE: gettext_noop("Taken: they reverse"),
    Role.PICKUP: gettext_noop("Taken: they are pick-ups"),
}
_CLASHES = {
    Role.WILD: gettext_noop(
        "{ranks} are wild already. Make another rank wild first, under **Wilds**."
    ),
    Role.SKIP: gettext_noop("{ranks} skip already. Change that first, under **Actions**."),
    Role.REVERSE: gettext_noop("{ranks} reverse already. Change that first, under **Actions**."),
    Role.PICKUP: gettext_noop(
        "{ranks} have a pick-up already. Remove it first, under **Pick-ups**."
    ),
}


def page_of(setting: Setting) -> Page:
    return _PLACES[setting][0]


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
    settings = [it for it in _PLACES if page_of(it) is page and applies(rules, it)]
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


def explain_clash(w: Words, rules: Rules, clash: RoleClash | DrawClash) -> str:
    """Say why a change to `rules` was refused, and what would let it through."""
    if isinstance(clash, DrawClash):
        if rules.draws == 1:
            return w.say(
                "Drawing ends the turn, so only one card can be drawn. "
                "First choose **After drawing, must play** or **may pass**."
            )
        return w.say(
            "Drawing can end the turn only if one card is drawn. First choose **Draw one card**."
        )
    # A rank that has no role of its own can clash only through one of its cards.
    held = _roles(rules).get(clash.rank, Role.PICKUP)
    return w.say(_CLASHES[held], ranks=capital(w.ranks(clash.rank)))


def pickups_form(w: Words, table_id: int, rules: Rules) -> Form:
    roles = _roles(rules)
    ranks = [
        Option(
            capital(w.ranks(rank)),
            rank,
            description=w.say("They skip or reverse: choose suits too")
            if roles.get(rank) in (Role.SKIP, Role.REVERSE)
            else None,
        )
        for rank in Rank
        if rank is not rules.wild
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


def _roles(rules: Rules) -> dict[object, Role]:
    """Return the role of each rank that has one as a whole."""
    held = {rules.wild: Role.WILD, rules.skip: Role.SKIP, rules.reverse: Role.REVERSE}
    pickups = {key: Role.PICKUP for key, _ in rules.pickups if not isinstance(key, Card)}
    return {rank: role for rank, role in (held | pickups).items() if rank}


def _setting(w: Words, table_id: int, rules: Rules, setting: Setting) -> Component:
    """Taken ranks stay in the list: a host who looks for one is told why it cannot be had."""
    roles = _roles(rules) if setting in RANK_ROLES else {}
    options = []
    for choice in choices(w, setting):
        chosen = choice.value == getattr(rules, setting)
        taken = w.say(_TAKEN[roles[choice.value]]) if choice.value in roles and not chosen else None
        options.append(Option(capital(choice.phrase), choice.written, chosen, taken))
    return select(InHouseRules.SET.id(table_id, setting), w.say(_PLACES[setting][1]), options)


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
