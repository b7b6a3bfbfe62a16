"""`Review`: the coach goes through a finished hand, for a person who sat in it."""

import logging

from bot.delivery.calls.errors import Draw
from bot.delivery.calls.reply import Reply
from bot.engine.records import read_record
from bot.scoring.history import Deal
from bot.scoring.results import Mover
from bot.screens.coach.review import review_screen
from bot.screens.kit.actions import LooksBack
from bot.screens.kit.components import notice
from cogs.kit.base import Declined, GameCog, Services, on_tap
from cogs.scores.history import DealNumber, finished_deal

log = logging.getLogger(__name__)


class Coach(GameCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._waiting: set[int] = set()  # People whose review is not ready yet.

    @on_tap(LooksBack.REVIEW)
    async def review(self, reply: Reply, match_id: int, number: DealNumber) -> None:
        async with self.costly(reply.user_id):
            deal = await finished_deal(self, reply, match_id, number)
        sitting = [score.occupant.user_id for score in deal.scores]
        if reply.user_id not in sitting:
            raise Declined(reply.w.say("Only those who played this hand get a review of it."))
        await self.services.apply_words_only(reply)
        if reply.user_id in self._waiting:
            raise Declined(reply.w.say("I am still working on your last review."))
        self.services.rate_limits.review(reply.user_id, len(self._waiting))
        self._waiting.add(reply.user_id)
        try:
            message = await reply.private(lambda w: notice(w.say("Reviewing your hand…")))
            if message is None:
                return
            draw = await self._reviewed(deal, sitting.index(reply.user_id))
        finally:
            self._waiting.remove(reply.user_id)
        await reply.revise(message, draw)

    async def _reviewed(self, deal: Deal, seat: int) -> Draw:
        not_own = {move.number for move in deal.moves if move.by is not Mover.PERSON}
        try:
            found = await self.services.computers.review(read_record(deal.record), seat, not_own)
        except Exception:
            log.exception("The review of a hand of table %s failed", deal.table_id)
            return lambda w: notice(
                w.say("Sorry, something went wrong on my side. Please try again.")
            )
        return lambda w: review_screen(w, deal, found)
