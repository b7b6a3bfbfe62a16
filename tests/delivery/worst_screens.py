"""The plain forms at their largest, for `tests/kit/test_limits.py`."""

from bot.screens.play import notices, plain
from bot.tables.views import HandView, TableView
from bot.tournaments.screens import post
from tests.kit.extremes import ONE_HOLDS_ALL, position
from tests.kit.worst import WORST, worst
from tests.play.worst_screens import tables
from tests.tournaments.nights import largest_tournaments

worst(notices.plain_notice, names=False)(WORST[notices.notice_screen][0])


@worst(plain.table, names=False)
def plain_tables(draw, w, crowd):
    yield from tables(lambda view, _game: draw(view), w, crowd)
    yield draw(TableView.of(crowd.table()))


@worst(plain.hand, names=False)
def plain_hands(draw, w, crowd):
    return (draw(HandView.of(crowd.playing(position(ONE_HOLDS_ALL)), seat)) for seat in (0, 1))


@worst(post.plain_post, names=False)
def plain_posts(draw, w, crowd):
    return map(draw, largest_tournaments(crowd.name))


@worst(plain.waiting, names=False)
@worst(plain.deal_result, names=False)
@worst(plain.match_result, names=False)
def plain_words(draw, w, crowd):
    yield draw()
