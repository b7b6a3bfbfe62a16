"""Why something cannot be done, and what would work."""

from collections.abc import Container

from bot.engine.cards import JOKER, Card
from bot.engine.choices import AfterDraw
from bot.engine.legality import Fault
from bot.engine.views import SeatView
from bot.screens.kit.words import Words, gettext_noop
from bot.screens.play.narration import marked_suit
from bot.tables.refusals import Why

_WHY = {
    Why.NO_TABLE: gettext_noop("There is no table in this channel. `/eights play` opens one."),
    Why.TABLE_CLOSED: gettext_noop("That table has closed. `/eights play` opens a new one."),
    Why.CHANNEL_BUSY: gettext_noop(
        "Another table is using this channel. `/eights table` brings it down; "
        "try again once it has finished."
    ),
    Why.TOO_MANY_TABLES: gettext_noop(
        "This server has as many tables as it may. Join one, or end one with `/eights end`."
    ),
    Why.NOT_SEATED: gettext_noop(
        "You are not playing at this table. You are welcome to watch, or tap **Join** "
        "when there is a seat."
    ),
    Why.NOT_DEALT_IN: gettext_noop("You play from the next hand, and can only watch until then."),
    Why.STILL_ASKING: gettext_noop("You have asked to join, and I will ping you with the answer."),
    Why.SEAT_HELD: gettext_noop("A computer is holding your seat. **My hand** takes it back."),
    Why.NO_SUCH_PLAYER: gettext_noop("That player is not at this table. Pick one who is."),
    Why.NOT_HOST: gettext_noop(
        "Only the host can do that. If they are silent for 5 minutes, any player can start."
    ),
    Why.NOT_HOST_OR_MODERATOR: gettext_noop(
        "Only the host or a moderator can do that. To stop playing, use `/eights leave`."
    ),
    Why.NOT_PLAYER_OR_MODERATOR: gettext_noop(
        "Only a player of this match or a moderator can end it."
    ),
    Why.CANNOT_CALL_OFF: gettext_noop(
        "Ending with no result takes two or more people who began the match, and everyone at the "
        "table must be able to agree. `/eights end` has it played out."
    ),
    Why.NOBODY_ASKING: gettext_noop("That request to join is closed."),
    Why.NOT_MODERATOR: gettext_noop(
        "Once the cards are dealt, only a moderator (Manage Messages) can kick a player."
    ),
    Why.BARRED: gettext_noop(
        "You were removed from this table, or not let in. `/eights play` opens your own."
    ),
    Why.TABLE_FULL: gettext_noop(
        "Every seat is taken. For a second table, use `/eights play` and open a thread."
    ),
    Why.TOO_MANY_SEATED: gettext_noop(
        "Those rules have too few seats for this lobby. Free some seats, or choose Party."
    ),
    Why.NOBODY_PLAYING: gettext_noop(
        "Nobody is playing at that table just now. `/eights play` gets you one of your own."
    ),
    Why.TOO_MANY_SET_ASIDE: gettext_noop(
        "You have set aside as many tables as you may. End this one with `/eights end`."
    ),
    Why.LAST_DEAL: gettext_noop(
        "This is the last hand of the match. Tap **Rematch** when it ends."
    ),
    Why.ALREADY_STARTED: gettext_noop("The match has begun. Tap **My hand** on the table to play."),
    Why.NOT_STARTED: gettext_noop("The match has not begun. The host taps **Start** to deal."),
    Why.RULES_FIXED: gettext_noop(
        "A chosen deal keeps its own rules. For others, open a lobby without a deal code."
    ),
    Why.NOT_YOUR_HAND: gettext_noop(
        "That is not your hand. Tap **My hand** on the table for yours."
    ),
    Why.NOT_YOUR_TURN: gettext_noop("It was not your turn yet. Your hand will say when it is."),
    Why.DEAL_OVER: gettext_noop("This hand is over. The next one is on its way."),
    Why.STALE: gettext_noop("That button was out of date. This is your hand now."),
    Why.PAUSED: gettext_noop("The table is paused. Any player can tap **Resume** on it."),
    Why.PAUSE_USED: gettext_noop(
        "You have used your pause for this hand. Another player can pause."
    ),
    Why.NO_END_PROPOSED: gettext_noop("Nobody is asking to end the match now. Play on!"),
    Why.IN_TOURNAMENT: gettext_noop(
        "This is a tournament's table: its seats are drawn, and its match is played to the end. "
        "`/tournament standings` shows your place."
    ),
    Why.IN_USE: gettext_noop("People are playing at that table. Join it, or open a thread."),
    Why.NO_HINTS: gettext_noop("Hints are for playing alone against computers."),
    Why.UNKNOWN_RULES: gettext_noop(
        "I do not know those rules. Choose one from the list, such as classic, "
        "or a set that is saved here."
    ),
    Why.UNKNOWN_LENGTH: gettext_noop(
        "A match lasts 1 to 20 hands, or to between 50 and 1000 points. "
        "Write it like `3 hands` or `100 points`."
    ),
    Why.UNKNOWN_DEAL: gettext_noop(
        "I know no finished hand with that code. Copy it from the end of a hand, "
        "or tap **Play this deal** there."
    ),
    Why.UNKNOWN_MATCH: gettext_noop(
        "That match is no longer stored. `/eights play` opens a new table."
    ),
    Why.TOO_MANY_COMPUTERS: gettext_noop(
        "There are not enough seats for that many computers. Ask for fewer, or choose Party."
    ),
}

_WHY_WITHOUT_THREADS = _WHY | {
    Why.TABLE_FULL: gettext_noop("Every seat is taken. You are welcome to watch."),
    Why.IN_USE: gettext_noop("People are playing at that table. Join it, or wait for it to end."),
}

_FAULTS = {
    Fault.UNREADABLE: gettext_noop("That is not a move. Write it like draw, pass, 7H, 8C=D or 4S!"),
    Fault.DEAL_OVER: gettext_noop("The hand is over, so no move can follow."),
    Fault.NAME_FIRST: gettext_noop("The starter is wild, so the dealer names a suit first."),
    Fault.NOTHING_TO_NAME: gettext_noop("A suit is named together with a wild card. {instead}"),
    Fault.NOT_HELD: gettext_noop("That card is not in your hand. Play one that is."),
    Fault.DOES_NOT_GO: gettext_noop("That card does not go. {instead}"),
    Fault.CARDS_OWED: gettext_noop("You owe {owed}. {instead}"),
    Fault.LAST_CARD_WILD: gettext_noop("You cannot finish on a wild card here. {instead}"),
    Fault.LAST_CARD_ACTION: gettext_noop("You cannot finish on that action card here. {instead}"),
    Fault.SKIP_THREAT: gettext_noop("You are being skipped. {instead}"),
    Fault.WILD_ON_WILD: gettext_noop("A wild does not go on a wild here. {instead}"),
    Fault.NOT_DRAWN: gettext_noop("After drawing, only the card you drew can go. {instead}"),
    Fault.BAD_RUN: gettext_noop(
        "Each card of a run has the rank of the one before, or is next to it in the same suit. "
        "Wilds go alone."
    ),
    Fault.RUN_IN_ANSWER: gettext_noop("An answer takes cards of one rank that do the same thing."),
    Fault.NO_BURSTS: gettext_noop("These rules have no bursts. Play one card at a time."),
    Fault.BAD_BURST: gettext_noop(
        "A burst takes cards of one rank that do the same thing, and no wilds."
    ),
    Fault.SUIT_NEEDED: gettext_noop("A wild card must name a suit."),
    Fault.NOT_WILD: gettext_noop("Only a wild card names a suit. Play this one without."),
    Fault.DRAWS_USED: gettext_noop("You have no draws left this turn. {instead}"),
    Fault.NOTHING_TO_DRAW: gettext_noop("There is nothing left to draw. {instead}"),
    Fault.MUST_PLAY: gettext_noop("You hold a card that goes, so you must play: {goes}."),
    Fault.MUST_DRAW: gettext_noop("You cannot pass while you may still draw. Draw a card."),
}


def explain(w: Words, why: Why) -> str:
    return w.say((_WHY if w.has_bot_user else _WHY_WITHOUT_THREADS)[why])


def explain_fault(w: Words, fault: Fault, view: SeatView, mark: str = "**") -> str:
    """Say why a move is refused, and then only what this hand can do instead."""
    game, offer = view.public, view.offer
    goes = what_goes(w, view, mark)
    if offer.playable and game.owed:
        instead = w.say("Draw them, or answer with {goes}.", goes=goes)
    elif offer.playable and game.skip_threat:
        instead = w.say("Pass, or answer with {goes}.", goes=goes)
    elif offer.playable:
        instead = w.say("Play {goes}.", goes=goes)
    else:
        instead = w.say("Draw instead.") if offer.can_draw else w.say("Pass instead.")
    return w.say(_FAULTS[fault], goes=goes, owed=w.cards(game.owed), instead=instead)


def explain_in_run(w: Words, fault: Fault) -> str:
    """Say why a card cannot be the next of a run. The run itself shows what to do instead."""
    return w.say(_FAULTS[fault], goes="", owed="", instead="").strip()


def what_goes(w: Words, view: SeatView, mark: str = "") -> str:
    """Return, say, "hearts, a 7 or an 8". Against a threat, only answers that the seat holds."""
    game = view.public
    rules, facing = game.rules, game.facing
    if facing.threat or (game.drawn and rules.after_draw is AfterDraw.DRAWN_ONLY):
        whole_ranks = {rules.skip, *dict(rules.pickups)} if facing.threat else set()
        return w.any_of(dict.fromkeys(_answer(w, it, whole_ranks) for it in view.offer.playable))
    wilds_go = rules.wild_on_wild or not facing.wild
    if game.suit is None:
        return w.say("any card") if wilds_go else w.say("any card but a wild")
    ranks = (None if facing.wild else game.top.rank, game.wild(view.seat) if wilds_go else None)
    ways = [marked_suit(w, game.suit, mark), *(w.one_of(it) for it in dict.fromkeys(ranks) if it)]
    jokers_go = rules.jokers and (wilds_go or not view.is_wild(JOKER))
    return w.any_of(ways + [w.say("a joker")] * jokers_go)


def _answer(w: Words, card: Card, whole_ranks: Container[object]) -> str:
    if card.rank is None:
        return w.say("a joker")
    if card.rank in whole_ranks:
        return w.one_of(card.rank)
    return w.say("the {card}", card=w.card(card))
