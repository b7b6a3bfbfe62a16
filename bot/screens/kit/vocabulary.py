"""The names of suits, ranks, games and levels, which `Words` says in a reader's language."""

from bot.engine.cards import Rank, Suit
from bot.engine.presets import Preset
from bot.screens.kit.languages import gettext_noop

SUITS = {
    Suit.CLUBS: gettext_noop("clubs"),
    Suit.DIAMONDS: gettext_noop("diamonds"),
    Suit.HEARTS: gettext_noop("hearts"),
    Suit.SPADES: gettext_noop("spades"),
}
RANKS = {
    Rank.ACE: gettext_noop("ace"),
    # Translators: ranks keep their digits, and can add forms: "7|the=le 7".
    Rank.TWO: gettext_noop("2"),
    Rank.THREE: gettext_noop("3"),
    Rank.FOUR: gettext_noop("4"),
    Rank.FIVE: gettext_noop("5"),
    Rank.SIX: gettext_noop("6"),
    Rank.SEVEN: gettext_noop("7"),
    Rank.EIGHT: gettext_noop("8"),
    Rank.NINE: gettext_noop("9"),
    Rank.TEN: gettext_noop("10"),
    Rank.JACK: gettext_noop("jack"),
    Rank.QUEEN: gettext_noop("queen"),
    Rank.KING: gettext_noop("king"),
}
ONE_OF = {
    Rank.ACE: gettext_noop("an ace"),
    Rank.EIGHT: gettext_noop("an 8"),
    Rank.JACK: gettext_noop("a jack"),
    Rank.QUEEN: gettext_noop("a queen"),
    Rank.KING: gettext_noop("a king"),
}
ALL_OF = {
    Rank.ACE: gettext_noop("aces"),
    Rank.TWO: gettext_noop("twos"),
    Rank.THREE: gettext_noop("threes"),
    Rank.FOUR: gettext_noop("fours"),
    Rank.FIVE: gettext_noop("fives"),
    Rank.SIX: gettext_noop("sixes"),
    Rank.SEVEN: gettext_noop("sevens"),
    Rank.EIGHT: gettext_noop("eights"),
    Rank.NINE: gettext_noop("nines"),
    Rank.TEN: gettext_noop("tens"),
    Rank.JACK: gettext_noop("jacks"),
    Rank.QUEEN: gettext_noop("queens"),
    Rank.KING: gettext_noop("kings"),
}
PRESETS = {  # The name, and a line about the game.
    Preset.CLASSIC: (
        gettext_noop("Classic"),
        gettext_noop("Only eights are special. Draw up to three cards."),
    ),
    Preset.ACTION: (
        gettext_noop("Action"),
        gettext_noop("Skips, reverses, twos that stack, and calling last card."),
    ),
    Preset.PARTY: (
        gettext_noop("Party"),
        gettext_noop("Skips, reverses and twos, for up to 16 players."),
    ),
    Preset.FAMILY: (
        gettext_noop("Family"),
        gettext_noop("The simplest: draw one card, and no reshuffles."),
    ),
    Preset.MAU_MAU: (
        gettext_noop("Mau-Mau"),
        gettext_noop("Germany. 32 cards, wild jacks, and no jack on a jack."),
    ),
    Preset.PRSI: (
        gettext_noop("Prší"),
        gettext_noop("Czechia. 32 cards, wild queens, and aces that can be answered."),
    ),
    Preset.TSCHAU_SEPP: (
        gettext_noop("Tschau Sepp"),
        gettext_noop("Switzerland. 36 cards, wild jacks, and aces that play again."),
    ),
    Preset.PESTEN: (
        gettext_noop("Pesten"),
        gettext_noop("The Netherlands. Jokers pick up five, and your last card must be plain."),
    ),
    Preset.SWITCH: (
        gettext_noop("Switch"),
        gettext_noop("Britain and Ireland. Runs, and black jacks that red jacks cancel."),
    ),
    Preset.HUIT_AMERICAIN: (
        gettext_noop("Huit américain"),
        gettext_noop("France. Twos and jokers pick up at once."),
    ),
    Preset.LAST_CARD: (
        gettext_noop("Last Card"),
        gettext_noop("New Zealand. Twos and fives pick up; play several of a rank."),
    ),
    Preset.COUNTDOWN: (
        gettext_noop("Crazy Eights Countdown"),
        gettext_noop("A long game. Each time you run out, you get fewer cards and a new wild."),
    ),
    Preset.SWAP: (
        gettext_noop("Swap Eights"),
        gettext_noop("Jokers swap hands, and kings make everyone else draw."),
    ),
    Preset.MAYHEM: (
        gettext_noop("Mayhem"),
        gettext_noop("Swap hands, stack +2 and +4, and catch whoever forgets to call."),
    ),
    Preset.CRATES: (
        gettext_noop("Crates"),
        gettext_noop("A long game, in teams if you can. Most ranks act, and threes score well."),
    ),
}
LEVELS = {
    "easy": gettext_noop("easy"),
    "normal": gettext_noop("normal"),
    "hard": gettext_noop("hard"),
}
