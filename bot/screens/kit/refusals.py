"""Why something cannot be done, and what would work."""

from collections.abc import Container

from bot.engine.cards import JOKER, Card
from bot.engine.choices import AfterDraw
from bot.engine.legality import Fault
from bot.engine.views import SeatView
from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.screens.play.narration import marked_suit
from bot.tables.refusals import Why

_WHY = {
    Why.NO_HINTS_IN_THIS_MODE: gettext_noop("This game has no hints."),
    Why.NO_TABLE: gettext_noop("There is no table in this channel. `/eights play` opens one."),
    Why.TABLE_CLOSED: gettext_noop("That table has closed. `/eights play` opens a new one."),
    Why.CHANNEL_BUSY: gettext_noop(
        "Another table is using this channel. `/eights table` shows it. Try again when it has "
        "finished."
    ),
    Why.TOO_MANY_TABLES: gettext_noop(
        "This server has reached its limit of tables. Join one, or end one with `/eights end`."
    ),
    Why.NOT_SEATED: gettext_noop(
        "You are not playing at this table. You can watch, or tap **Join** when a seat is free."
    ),
    Why.NOT_DEALT_IN: gettext_noop("You play from the next hand, and can only watch until then."),
    Why.STILL_ASKING: gettext_noop("You have asked to join, and I will ping you with the answer."),
    Why.SEAT_HELD: gettext_noop("A computer is playing for you. Tap **My hand** to come back."),
    Why.NO_SUCH_PLAYER: gettext_noop("That player is not at this table. Pick one who is."),
    Why.NOT_HOST: gettext_noop(
        "Only the host can do that. If they do nothing for 5 minutes, any player can start."
    ),
    Why.NOT_HOST_OR_MODERATOR: gettext_noop(
        "Only the host or a moderator can do that. To stop playing, use `/eights leave`."
    ),
    Why.NOT_PLAYER_OR_MODERATOR: gettext_noop(
        "Only a player of this match or a moderator can end it."
    ),
    Why.RESULT_NEEDED: gettext_noop(
        "To end with no result, at least two people must have started the match, and everyone "
        "at the table must be able to agree. With `/eights end`, computers finish it."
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
        "Nobody is playing at that table right now. `/eights play` opens your own."
    ),
    Why.TOO_MANY_ON_HOLD: gettext_noop(
        "You cannot put any more tables on hold. End this one with `/eights end`."
    ),
    Why.LAST_DEAL: gettext_noop(
        "This is the last hand of the match. Tap **Rematch** when it ends."
    ),
    Why.TEAMS_FIXED: gettext_noop(
        "Another seat would change the teams, and there is no computer to take over from. Tap "
        "**Rematch** when the match ends."
    ),
    Why.ALREADY_STARTED: gettext_noop("The match has begun. Tap **My hand** on the table to play."),
    Why.NOT_STARTED: gettext_noop("The match has not begun. The host taps **Start** to deal."),
    Why.RULES_FIXED: gettext_noop(
        "A shared deal keeps its own rules. To change them, open a lobby without a deal code."
    ),
    Why.NOT_YOUR_HAND: gettext_noop(
        "That is not your hand. Tap **My hand** on the table for yours."
    ),
    Why.NOT_YOUR_TURN: gettext_noop("It was not your turn yet. Your hand will say when it is."),
    Why.CALL_ON_TURN: gettext_noop("Call on your turn, before the play that leaves you one card."),
    Why.DEAL_OVER: gettext_noop("This hand is over. The next one starts soon."),
    Why.STALE: gettext_noop("That button was out of date. This is your hand now."),
    Why.PAUSED: gettext_noop("The table is paused. Any player can tap **Resume** on it."),
    Why.PAUSE_USED: gettext_noop(
        "You have used your pause for this hand. Another player can pause."
    ),
    Why.ALREADY_ASKED: gettext_noop(
        "You have asked to end the match. I will post the others' answer."
    ),
    Why.JUST_REFUSED: gettext_noop(
        "Your last request to end the match did not pass. You can ask again after five minutes, "
        "or use `/eights leave`."
    ),
    Why.NO_END_PROPOSED: gettext_noop("Nobody is asking to end the match now."),
    Why.NOT_IN_THIS_MODE: gettext_noop("That cannot be done at this kind of table."),
    Why.IN_USE: gettext_noop("People are playing at that table. Join it, or open a thread."),
    Why.NO_HINTS: gettext_noop("Hints work only when you play alone against computers."),
    Why.UNKNOWN_RULES: gettext_noop(
        "I do not know those rules. Choose from the list: a game such as classic, or a saved "
        "rule set."
    ),
    Why.UNKNOWN_LENGTH: gettext_noop(
        "A match lasts 1 to 20 hands, or until a score of 50 to 1000 points. Write it like `3 "
        "hands` or `100 points`."
    ),
    Why.UNKNOWN_DEAL: gettext_noop(
        "I cannot find a finished hand with that code. Copy it from the end of a hand, or tap "
        "**Play this deal** there."
    ),
    Why.UNKNOWN_MATCH: gettext_noop(
        "That match is no longer stored. `/eights play` opens a new table."
    ),
    Why.TOO_MANY_COMPUTERS: gettext_noop(
        "There are not enough seats for that many computers. Ask for fewer, or choose Party."
    ),
}

_WHY_WITHOUT_THREADS = _WHY | {
    Why.TABLE_FULL: gettext_noop("Every seat is taken, but you can watch."),
    Why.IN_USE: gettext_noop("People are playing at that table. Join it, or wait for it to end."),
}

_FAULTS = {
    Fault.UNREADABLE: gettext_noop("That is not a move. Write it like draw, pass, 7H, 8C=D or 4S!"),
    Fault.DEAL_OVER: gettext_noop("The hand is over, so there are no more moves."),
    Fault.NAME_FIRST: gettext_noop("The first card is wild, so the dealer must choose a suit."),
    Fault.NOTHING_TO_NAME: gettext_noop("You choose a suit only when you play a wild. {instead}"),
    Fault.NOT_HELD: gettext_noop("That card is not in your hand. Play one that is."),
    Fault.NOT_PLAYABLE: gettext_noop("That card cannot be played now. {instead}"),
    Fault.CARDS_OWED: gettext_noop("You must pick up {cards}. {instead}"),
    Fault.LAST_CARD_WILD: gettext_noop("Your last card cannot be a wild. {instead}"),
    Fault.LAST_CARD_ACTION: gettext_noop("Your last card cannot be that action card. {instead}"),
    Fault.SKIP_THREAT: gettext_noop("You are being skipped. {instead}"),
    Fault.WILD_ON_WILD: gettext_noop("A wild cannot be played on a wild. {instead}"),
    Fault.NOT_DRAWN: gettext_noop("After drawing, you can play only the card you drew. {instead}"),
    Fault.BAD_RUN: gettext_noop(
        "Each card of a run has the same rank as the one before, or is one higher or lower in "
        "the same suit. Wilds are played alone."
    ),
    Fault.RUN_IN_ANSWER: gettext_noop(
        "To answer with several cards, they must have the same rank and effect."
    ),
    Fault.NO_BURSTS: gettext_noop("These rules allow only one card at a time."),
    Fault.BAD_BURST: gettext_noop(
        "Cards played together must have the same rank and effect. Wilds are played alone."
    ),
    Fault.SUIT_NEEDED: gettext_noop("Choose a suit when you play a wild."),
    Fault.NOT_WILD: gettext_noop("That card is not wild. Play it without choosing a suit."),
    Fault.DRAWS_USED: gettext_noop("You have no draws left this turn. {instead}"),
    Fault.NOTHING_TO_DRAW: gettext_noop("There is nothing left to draw. {instead}"),
    Fault.MUST_PLAY: gettext_noop("You have a playable card, so you must play {playable}."),
    Fault.MUST_DRAW: gettext_noop("You cannot pass while you may still draw. Draw a card."),
    Fault.PLAYED_ALONE: gettext_noop("One of those cards can only be played alone."),
    Fault.WRONG_COLOUR: gettext_noop("That wild can choose only a suit of its own colour."),
    Fault.SEAT_NEEDED: gettext_noop("Choose whom to swap with."),
    Fault.WRONG_SEAT: gettext_noop("You cannot swap with that seat."),
    Fault.NOT_A_SWAP: gettext_noop("That card swaps no hands. Play it without choosing a seat."),
    Fault.NOT_OPEN: gettext_noop("That player cannot be caught now."),
    Fault.NOT_A_RIVAL: gettext_noop("Only a rival can catch a player."),
    Fault.CATCHER_OPEN: gettext_noop("You cannot catch anyone while you can be caught yourself."),
    Fault.CATCH_AFTER_DRAW: gettext_noop("You cannot catch anyone after drawing in your turn."),
}


def explain(w: Words, why: Why) -> str:
    return w.say((_WHY if w.has_bot_user else _WHY_WITHOUT_THREADS)[why])


def explain_fault(w: Words, fault: Fault, view: SeatView, mark: str = "**") -> str:
    """Say why a move is refused, and then only what this hand can do instead."""
    game, offer = view.public, view.offer
    playable = playable_cards(w, view, mark)
    if offer.playable and game.owed:
        instead = w.say("Draw them, or answer with {playable}.", playable=playable)
    elif offer.playable and game.skip_threat:
        instead = w.say("Pass, or answer with {playable}.", playable=playable)
    elif offer.playable:
        instead = w.say("Play {playable}.", playable=playable)
    else:
        instead = w.say("Draw instead.") if offer.can_draw else w.say("Pass instead.")
    return w.say(_FAULTS[fault], playable=playable, cards=w.cards(game.owed), instead=instead)


def explain_in_run(w: Words, fault: Fault) -> str:
    """Say why a card cannot be the next of a run. The run itself shows what to do instead."""
    return w.say(_FAULTS[fault], playable="", cards="", instead="").strip()


def explain_catch(w: Words, fault: Fault) -> str:
    return w.sentences(w.say(_FAULTS[fault]), w.say("It cost you nothing."))


def playable_cards(w: Words, view: SeatView, mark: str = "") -> str:
    """Return, say, "hearts, a 7 or an 8". Against a threat, only answers that the seat holds."""
    game = view.public
    rules, facing = game.rules, game.facing
    if facing.threat or (game.drawn and rules.after_draw is AfterDraw.DRAWN_ONLY):
        whole_ranks = {rules.skip, *dict(rules.pickups)} if facing.threat else set()
        return w.any_of(dict.fromkeys(_answer(w, it, whole_ranks) for it in view.offer.playable))
    wild_playable = rules.wild_on_wild or not facing.wild
    if game.suit is None:
        return w.say("any card") if wild_playable else w.say("any card but a wild")
    ranks = (
        None if facing.wild else game.top.rank,
        *(rules.wild_ranks(view.level) if wild_playable else ()),
    )
    ways = [marked_suit(w, game.suit, mark), *(w.one_of(it) for it in dict.fromkeys(ranks) if it)]
    joker_playable = rules.jokers and (wild_playable or not view.is_wild(JOKER))
    return w.any_of(ways + [w.say("a joker")] * joker_playable)


def _answer(w: Words, card: Card, whole_ranks: Container[object]) -> str:
    if card.rank is None:
        return w.say("a joker")
    if card.rank in whole_ranks:
        return w.one_of(card.rank)
    return w.say("the {card}", card=w.card(card))
