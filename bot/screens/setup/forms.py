"""The forms in which a host enters what no list can hold."""

from bot.engine.cards import Card, Rank, Suit, pack_ranks
from bot.engine.choices import CARD_VALUES, PICKUP_SIZES
from bot.engine.rules import Rules
from bot.screens.help.summary import face_name
from bot.screens.kit.components import Component, Form, Option, field, select
from bot.screens.kit.words import Words
from bot.screens.setup.house_rules import InHouseRules
from bot.screens.setup.saved_sets import LONGEST_NAME, InSavedSets


def pickups_form(w: Words, table_id: int, rules: Rules) -> Form:
    ranks = [Option(w.capital(w.ranks(rank)), rank) for rank in pack_ranks(rules.pack)]
    suits = [Option(w.capital(w.suit(suit)), suit) for suit in Suit]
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
    count = field(
        w.say("How many hands, or points?"),
        text_input("count", 16, str(rules.length.count)),
        w.say("1 to 20 means hands. 50 to 1000 means points."),
    )
    return Form(w.say("Length of the match"), InHouseRules.OWN_LENGTH.id(table_id), (count,))


def points_form(w: Words, table_id: int, face: Rank | Card) -> Form:
    label = w.say("Points ({least}–{most})", least=CARD_VALUES[0], most=CARD_VALUES[-1])
    points = field(
        label, text_input("points", 8, "20"), w.say("For each such card left in a hand.")
    )
    return Form(w.capital(face_name(w, face)), InHouseRules.POINTS.id(table_id, face), (points,))


def name_form(w: Words, table_id: int) -> Form:
    name = field(
        w.say("Name"),
        text_input("name", LONGEST_NAME, w.say("Friday night")),
        w.say("Anyone here can then choose them by this name."),
    )
    return Form(w.say("Save these rules"), InSavedSets.SAVE.id(table_id), (name,))


def text_input(custom_id: str, longest: int, example: str) -> Component:
    return {
        "type": 4,
        "custom_id": custom_id,
        "style": 1,
        "max_length": longest,
        "placeholder": example,
    }
