"""Why something cannot be done, and what would work."""

from bot.engine.legality import Fault
from bot.engine.views import PublicView, SeatView
from bot.screens.narration import marked_suit
from bot.screens.words import Words, later
from bot.tables.refusals import Why

_WHY = {
    Why.NO_TABLE: later("There is no table in this channel. `/eights play` opens one."),
    Why.TABLE_CLOSED: later("That table has closed. `/eights play` opens a new one."),
    Why.CHANNEL_BUSY: later(
        "Another table is using this channel. `/eights table` brings it down; "
        "try again once it has finished."
    ),
    Why.TOO_MANY_TABLES: later(
        "This server has as many tables as it may. Join one, or end one with `/eights end`."
    ),
    Why.NOT_SEATED: later(
        "You are not playing at this table. You are welcome to watch, or tap **Join** "
        "when there is a seat."
    ),
    Why.NO_SUCH_PLAYER: later("That player is not at this table. Pick one who is."),
    Why.NOT_HOST: later(
        "Only the host can do that. If they are silent for 5 minutes, any player can start."
    ),
    Why.NOT_HOST_OR_MODERATOR: later(
        "Only the host or a moderator can do that. To stop playing, use `/eights leave`."
    ),
    Why.NOT_MODERATOR: later(
        "Once the cards are dealt, only a moderator (Manage Messages) can kick a player."
    ),
    Why.BARRED: later(
        "You were removed from this table. You can open your own with `/eights play`."
    ),
    Why.TABLE_FULL: later(
        "Every seat is taken. For a second table, use `/eights play` and open a thread."
    ),
    Why.TOO_MANY_SEATED: later(
        "Those rules have too few seats for this lobby. Free some seats, or choose Party."
    ),
    Why.NOBODY_PLAYING: later(
        "Nobody is playing at that table just now. `/eights play` gets you one of your own."
    ),
    Why.TOO_MANY_SET_ASIDE: later(
        "You have set aside as many tables as you may. End this one with `/eights end`."
    ),
    Why.LAST_DEAL: later("This is the last hand of the match. Tap **Rematch** when it ends."),
    Why.ALREADY_STARTED: later("The match has begun. Tap **My hand** on the table to play."),
    Why.NOT_STARTED: later("The match has not begun. The host taps **Start** to deal."),
    Why.RULES_FIXED: later(
        "A chosen deal keeps its own rules. For others, open a lobby without a deal code."
    ),
    Why.NOT_YOUR_HAND: later("That is not your hand. Tap **My hand** on the table for yours."),
    Why.NOT_YOUR_TURN: later("It was not your turn yet. The cards that go turn blue when it is."),
    Why.DEAL_OVER: later("This hand is over. The next one is on its way."),
    Why.STALE: later("That button was out of date. This is your hand now."),
    Why.PAUSED: later("The table is paused. Any player can tap **Resume** on it."),
    Why.PAUSE_USED: later("You have used your pause for this hand. Another player can pause."),
    Why.NO_END_PROPOSED: later("Nobody is asking to end the match now. Play on!"),
    Why.IN_USE: later("People are playing at that table. Join it, or open a thread."),
    Why.NO_HINTS: later("Hints are for playing alone against computers."),
    Why.UNKNOWN_RULES: later(
        "I do not know those rules. Choose classic, action, party, family, "
        "or a set that this server has saved."
    ),
    Why.UNKNOWN_LENGTH: later(
        "A match lasts 1 to 20 hands, or to between 50 and 1000 points. "
        "Write it like `3 hands` or `100 points`."
    ),
    Why.UNKNOWN_DEAL: later(
        "I know no finished hand with that code. Copy it from the end of a hand, "
        "or tap **Play this deal** there."
    ),
    Why.UNKNOWN_MATCH: later("That match is no longer stored. `/eights play` opens a new table."),
    Why.TOO_MANY_COMPUTERS: later(
        "There are not enough seats for that many computers. Ask for fewer, or choose Party."
    ),
}

_FAULTS = {
    Fault.UNREADABLE: later("That is not a move. Write it like draw, pass, 7H, 8C=D or 4S!"),
    Fault.DEAL_OVER: later("The hand is over, so no move can follow."),
    Fault.NAME_FIRST: later("The starter is wild, so the dealer names a suit first."),
    Fault.NOTHING_TO_NAME: later("A suit is named together with a wild card. Play {goes}."),
    Fault.NOT_HELD: later("That card is not in your hand. Play one that is."),
    Fault.DOES_NOT_GO: later("That card does not go. Play {goes}."),
    Fault.CARDS_OWED: later("Draw the {owed} that you owe, or pass them on with {goes}."),
    Fault.LAST_CARD_WILD: later("You cannot finish on a wild card here. Draw or pass instead."),
    Fault.NO_BURSTS: later("These rules have no bursts. Play one card at a time."),
    Fault.BAD_BURST: later("A burst takes cards of one rank that do the same thing, and no wilds."),
    Fault.SUIT_NEEDED: later("A wild card must name a suit."),
    Fault.NOT_WILD: later("Only a wild card names a suit. Play this one without."),
    Fault.DRAWS_USED: later("You have no draws left this turn. {instead}"),
    Fault.NOTHING_TO_DRAW: later("There is nothing left to draw. {instead}"),
    Fault.MUST_PLAY: later("You hold a card that goes, so you must play: {goes}."),
    Fault.MUST_DRAW: later("You cannot pass while you may still draw. Draw a card."),
}


def explain(w: Words, why: Why) -> str:
    return w.say(_WHY[why])


def explain_fault(w: Words, fault: Fault, view: SeatView, mark: str = "**") -> str:
    goes = what_goes(w, view.public, mark)
    instead = w.say("Play {goes}.", goes=goes) if view.offer.playable else w.say("Pass instead.")
    return w.say(_FAULTS[fault], goes=goes, owed=w.cards(view.public.owed), instead=instead)


def what_goes(w: Words, game: PublicView, mark: str = "") -> str:
    """Return, say, "hearts, a 7 or an 8"."""
    rules, rank = game.rules, game.top.rank
    if game.owed and rank:
        if rank in dict(rules.pickups):
            return w.one_of(rank)
        return w.any_of(w.card(card) for card in rules.pickup_cards if card.rank is rank)
    if game.suit is None:
        return w.say("any card")
    ways = [marked_suit(w, game.suit, mark)]
    ways += (w.one_of(each) for each in dict.fromkeys((rank, rules.wild)) if each)
    return w.any_of(ways + [w.say("a joker")] * rules.jokers)
