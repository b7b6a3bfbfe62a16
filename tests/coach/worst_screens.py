"""The coach's review at its largest, for `tests/kit/test_limits.py`."""

from bot.computer.review import Finding, Gap, Review
from bot.engine.facing import Debt
from bot.engine.moves import Draw, Play
from bot.engine.play import MOST_MOVES
from bot.screens.coach import review
from bot.tables.views import HandView
from tests.kit.extremes import ONE_HOLDS_ALL, QUEENS, SPREAD, position
from tests.kit.worst import stored_deal, worst


@worst(review.review_screen)
def reviews(draw, w, crowd):
    for held in ((ONE_HOLDS_ALL[0][::4][: review.MOST_CARDS_SHOWN], *SPREAD[1:]), ONE_HOLDS_ALL):
        view = HandView.of(crowd.playing(position(held, threat=Debt(60))), 0).own
        *mistakes, best = (
            Finding(MOST_MOVES - n, view, Play(QUEENS[:5], call=True), worse, Gap(1.5, 0, 0))
            for n, worse in enumerate((Draw(), *[Play(QUEENS[:5])] * 2, Play(QUEENS)), 1)
        )
        yield draw(stored_deal(crowd), Review(tuple(mistakes), best, 60, 999, 999, False))
