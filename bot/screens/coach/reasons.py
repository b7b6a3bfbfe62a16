"""The reason for a move, in a sentence. Hints and reviews both give one."""

from typing import assert_never

from bot.computer import reasons
from bot.screens.kit.words import Words
from bot.screens.play.narration import Names


def reason_sentence(w: Words, names: Names, reason: reasons.Reason) -> str:
    said = _fact(w, names, reason)
    if isinstance(reason, reasons.DrewOn | reasons.LeavesChosenSuit):
        return w.sentences(said, _fact(w, names, reasons.Guess()))
    return said


def _fact(w: Words, names: Names, reason: reasons.Reason) -> str:
    match reason:
        case reasons.OnlyMove():
            return w.say("No other move is possible.")
        case reasons.EmptiesHand():
            return w.say("It empties your hand.")
        case reasons.Calls(penalty, if_caught=True):
            return w.say("Without the call, being caught costs {cards}.", cards=w.cards(penalty))
        case reasons.Calls(penalty):
            return w.say("Not calling last card costs {cards}.", cards=w.cards(penalty))
        case reasons.AvoidsPickUp(count):
            return w.say("It saves you from picking up {cards}.", cards=w.cards(count))
        case reasons.PlaysAgain():
            return w.say("It gives you another turn at once.")
        case reasons.Attacks(seat, held):
            return w.say(
                "It attacks {name}, who has {cards}.", name=names(seat), cards=w.cards(held)
            )
        case reasons.TurnsAway(seat, held):
            return w.say(
                "It turns play away from {name}, who has {cards}.",
                name=names(seat),
                cards=w.cards(held),
            )
        case reasons.DrewOn(seat, suit):
            return w.say(
                "{name} is next, and last drew when the suit was {suit}.",
                name=names(seat),
                suit=w.suit(suit),
            )
        case reasons.LeavesChosenSuit(seat, suit):
            return w.say(
                "It changes the suit from {suit}, which {name} chose.",
                name=names(seat),
                suit=w.suit(suit),
            )
        case reasons.Guess():
            return w.say("The gain rests on a guess about the cards that you cannot see.")
        case reasons.Catches(seat, penalty):
            return w.say(
                "{name} did not call last card, and draws {cards}.",
                name=names(seat),
                cards=w.cards(penalty),
            )
        case reasons.DidCall(seat):
            return w.say("{name} did call, so a catch costs you a card.", name=names(seat))
        case reasons.TakesHand(seat, held):
            return w.say(
                "It gives you the hand of {name}, who has {cards}.",
                name=names(seat),
                cards=w.cards(held),
            )
        case reasons.AvoidsHand(seat, held):
            return w.say(
                "It saves you from the hand of {name}, who has {cards}.",
                name=names(seat),
                cards=w.cards(held),
            )
        case reasons.SparesPartner(seat):
            return w.say("It does not make your partner {name} draw.", name=names(seat))
        case reasons.ShedsPoints(points):
            return w.say("It gets rid of {what}.", what=w.points(points))
        case reasons.Sheds(count):
            return w.say("It gets rid of {what}.", what=w.cards(count))
        case reasons.Keeps(card):
            return w.say("It keeps your {card} for later.", card=w.card(card))
        case reasons.HoldsSuit(suit, count):
            return w.say(
                "The suit is then {suit}, and you keep {cards} of that suit.",
                suit=w.suit(suit),
                cards=w.cards(count),
            )
        case reasons.FewOfSuit(suit, count):
            return w.say(
                "The others can hold at most {cards} in {suit}.",
                suit=w.suit(suit),
                cards=w.cards(count),
            )
        case reasons.FewOfRank(rank, 0):
            return w.say("The others hold no {ranks} to match it with.", ranks=w.ranks(rank))
        case reasons.FewOfRank(_, count):
            return w.say("The others can hold at most {cards} of that rank.", cards=w.cards(count))
        case reasons.KeepsSuits(count):
            return w.count(
                "You keep cards in {n} suit, not counting wild cards.",
                "You keep cards in {n} suits, not counting wild cards.",
                count,
            )
        case _:
            assert_never(reason)
