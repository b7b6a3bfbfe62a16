"""What a button, select or form asks for, written as its `custom_id`.

An id is an action and its arguments, joined by colons, and is all the state that a button has.
Posted buttons outlive releases: an action keeps its value and the meaning of its arguments.
"""

from enum import StrEnum

from bot.tables.views import HandView


class Action(StrEnum):
    """Each area of the bot lists its actions in a subclass. Values are unique among them all."""

    def id(self, *arguments: object) -> str:
        """Return the `custom_id` that calls this action's handler with these arguments."""
        return ":".join((self, *map(str, arguments)))


class AtTable(Action):
    """On the public table or lobby. Arguments: the table's id, and its posting's number."""

    JOIN = "join"
    LEAVE = "leave"
    ACCEPT = "accept"
    DECLINE = "decline"
    ADD_COMPUTER = "computer"
    START = "start"
    START_ALONE = "start-alone"  # Although none of the invited has come.
    MY_HAND = "hand"
    RULES = "rules"
    RESUME = "resume"
    CATCH = "catch"  # Then the three numbers of a `Chance`.


class InHand(Action):
    """On a hand. Arguments: the table's id, the stamp's three numbers, then those noted."""

    CARD = "card"  # The cards chosen so far, and a number that tells equal cards apart.
    PLAY = "play"  # A burst.
    CHOOSE = "wild"  # The card, and the suit or the seat that it names.
    CATCH = "hand-catch"  # The seat, and the place of its play in the deal's history.
    NAME = "name"  # The suit that the dealer names.
    DRAW = "draw"
    PASS = "pass"
    CALL = "call"  # The cards chosen so far.
    PAGE = "page"  # The page, from 0.
    HINT = "hint"
    TAKE_HINT = "hint-confirmed"
    READY = "ready"

    def on(self, view: HandView, *arguments: object) -> str:
        """Return the id of a button on this hand."""
        stamp = view.stamp
        return self.id(view.table.id, stamp.seat, stamp.deal, stamp.moves, *arguments)


class InQuick(Action):
    """On a quick game. Argument: its id."""

    RULES = "quick-rules"
    END = "quick-end"
    AGAIN = "again"


class InPanel(Action):
    """On the host's panel. Arguments: the table's id, then those noted."""

    HOME = "panel"
    RULES = "preset"
    LENGTH = "length"
    COUNTDOWN = "countdown"
    TURN_TIME = "time"
    COMMENTARY = "commentary"  # 1 or 0.
    HOUSE_RULES = "house"
    SEATS = "seats"
    ADD_COMPUTER = "seat"
    LEVEL = "level"  # The computer's name, and its new level.
    REMOVE_COMPUTER = "unseat"  # The computer's name.
    KICK = "kick"  # The person's id.
    TEAMS = "teams"  # Perhaps the seat that is picked.
    CHANGE_TEAMS = "teams-change"  # Two seats.
    SHUFFLE_TEAMS = "teams-shuffle"
    DEAL_SEAT = "deal-seat"  # A select of a shared deal's seats.


class Opens(Action):
    """Opens a lobby."""

    REMATCH = "rematch"  # The match's id.
    DEAL = "deal"  # The deal's code, perhaps with a seat.
    SOLO = "solo"  # The rules' name, if any. Starts at once, against one computer.
    THREAD = "thread"  # What `/eights play` was given.
    PUT_ON_HOLD = "aside"  # The busy table's id, then what `/eights play` was given.


class LooksBack(Action):
    """Arguments: the match's id, the deal's number, then those noted."""

    REPLAY = "replay"  # Perhaps how many moves have been made.
    REVIEW = "review"
