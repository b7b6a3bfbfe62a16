"""The home post and the pings at their largest, for `tests/kit/test_limits.py`."""

from functools import partial

from bot.daily.screens.at_home import daily_button, yesterday
from bot.home.screens import pings, post
from bot.scoring.boards import Board, Line
from bot.scoring.daily import ServerDay
from bot.scoring.results import Occupant
from bot.tables.state.setup import Setup
from bot.tables.views import TableView
from bot.tournaments.screens.at_home import next_tournament
from tests.kit.extremes import HOUSE_RULES, ID, NOW
from tests.kit.worst import BOTH, MANY, worst
from tests.tournaments.nights import largest_tournaments


def lobby(crowd):
    return TableView.of(crowd.table(setup=Setup(HOUSE_RULES, rule_set=crowd.name)))


@worst(post.home_post)
def home_posts(draw, w, crowd):
    leaders = [Line(1, ID - n, crowd.name, False, *[MANY] * 8, ()) for n in range(post.LEADERS)]
    day = ServerDay(MANY, MANY, (Occupant(crowd.name, ID, None), MANY), MANY)
    for cup in largest_tournaments(crowd.name)[:2]:
        sections = [partial(yesterday, day=day), partial(next_tournament, tournament=cup)]
        yield draw(post.Home(Board.WINS, leaders, [lobby(crowd)] * 99, sections, [daily_button]))
    yield draw(post.Home(Board.WINS, [], [], [], []))


@worst(post.posted, names=False)
def answers(draw, w, crowd):
    return (draw(may_pin=it, announces=it) for it in BOTH)


@worst(post.greeting, names=False)
def greetings(draw, w, crowd):
    yield draw()


@worst(pings.own_pings, names=False)
def choices(draw, w, crowd):
    return (draw({"games": on, "tournaments": False}, 3) for on in BOTH)


@worst(pings.call_to_lobby)
def calls(draw, w, crowd):
    table = lobby(crowd)
    yield draw(table, table.seats[0], tuple(range(ID - 5, ID)))


@worst(pings.searched, names=False)
def searches(draw, w, crowd):
    return (draw(pinged, NOW) for pinged in ((), (ID, ID - 1)))


@worst(pings.too_late, names=False)
def latecomers(draw, w, crowd):
    yield draw(post.play_button(w))
