"""The moderators' screens at their largest."""

from dataclasses import replace

from bot.moderation.preview import MOST_SHOWN
from bot.moderation.screens import boards, log, tools, voiding
from bot.scoring.boards import Board, Span
from bot.scoring.history import Page
from bot.scoring.moderating import Ban, Deed, Entry, PlayersMatches, Voidable
from bot.scoring.results import Occupant
from bot.screens.kit.escaping import escape
from bot.screens.scores.leaderboard import Listing, OnBoard, title
from storage.moderation.log import PAGE_SIZE
from storage.schema import SUMS
from tests.kit.extremes import ID
from tests.kit.worst import ALL_KEYS, BOTH, FILE, MANY, worst

NOW = 2**36
BANS = (None, Ban(None), Ban(NOW))


def person(crowd, number=0):
    return Occupant(crowd.name, ID - number, None)


def entries(crowd):
    people = person(crowd), person(crowd, 1)
    return [Entry(MANY, NOW, deed, *people, MANY, undone) for deed in Deed for undone in BOTH]


def preview(crowd, count=99_999):
    sums = dict.fromkeys(SUMS, MANY * 1000), dict.fromkeys(SUMS, MANY)
    effects = [
        voiding.Effect(person(crowd, n), *sums, ALL_KEYS, ALL_KEYS) for n in range(MOST_SHOWN)
    ]
    return voiding.Preview(Voidable(range(count), NOW, MANY), effects, MANY)


@worst(boards.moderation_screen)
def moderation_screens(draw, w, crowd):
    at = boards.BoardPage(Board.RATING, Span.MONTH, 1_000_000)
    people = [person(crowd, number) for number in range(60)]
    listing = Listing(
        lambda w: title(w, at.board, at.span.period), people[:10], at.id(OnBoard.PAGE)
    )
    yield draw(at, listing, people, 1, escape(crowd.name), manager=True)
    yield draw(at, replace(listing, people=[]), [], 0, manager=False)


@worst(tools.menu_screen, names=False)
def menus(draw, w, crowd):
    yield draw(manager=True)


@worst(tools.player_screen)
def players(draw, w, crowd):
    return (draw(person(crowd), ban, manager=True) for ban in BANS)


@worst(tools.confirm_ban)
def bans(draw, w, crowd):
    return (draw(person(crowd), ban) for ban in BANS)


@worst(tools.confirm_reset)
def resets(draw, w, crowd):
    return (draw(who, NOW) for who in (person(crowd), None))


@worst(tools.export_screen, names=False)
def exports(draw, w, crowd):
    yield draw([FILE, replace(FILE, name="other.png")])


@worst(log.log_screen)
def logs(draw, w, crowd):
    for number in range(len(entries(crowd))):
        page = [replace(entries(crowd)[number], number=MANY - n) for n in range(PAGE_SIZE)]
        yield draw(page, MANY, more=True, manager=True)
    yield draw([], 0, more=False, manager=False)


@worst(log.repaired)
def repairs(draw, w, crowd):
    return (draw(entry, counting=entry.undone) for entry in entries(crowd))


@worst(voiding.matches_to_void)
def lists(draw, w, crowd):
    yield draw(Page(MANY, tuple(replace(crowd.match(1), id=ID - n) for n in range(5)), True))
    yield draw(Page(0, (), False))


@worst(voiding.confirm_match)
def one_match(draw, w, crowd):
    yield draw(crowd.match(1), preview(crowd))


@worst(voiding.confirm_matches)
def many_matches(draw, w, crowd):
    asked = PlayersMatches(ID, NOW, NOW)
    return (draw(person(crowd), asked, preview(crowd, count)) for count in (0, 99_999))
