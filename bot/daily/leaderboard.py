"""The daily deal's leaderboard, as the core asks for it."""

from bot.daily.screens.board import KEY, TITLE, daily_board, daily_title
from bot.daily.screens.day import InDaily
from bot.delivery.add_ons import AddedBoard, Reader
from bot.delivery.calls.errors import Draw
from bot.delivery.context import Context
from bot.scoring.boards import Span
from bot.scoring.daily import day_at
from bot.screens.kit.components import Screen
from bot.screens.kit.words import Words
from bot.screens.scores.leaderboard import Listing
from storage.scores import daily_boards


class DailyBoard(AddedBoard):
    key, title = KEY, TITLE

    def __init__(self, context: Context) -> None:
        self._database = context.database
        self._clock = context.tables.sure_clock

    async def page(self, reader: Reader, span: Span, number: int) -> tuple[Draw, Listing]:
        which = reader.community, span, day_at(self._clock.now())
        page = await self._database.read(daily_boards.page, *which, reader.user_id, number)

        def draw(w: Words) -> Screen:
            return daily_board(
                w,
                span,
                page,
                reader.unlisted,
                reader.posted_at,
                moderator=reader.moderator,
                added=reader.added,
            )

        people, back = [line.occupant for line in page.lines], InDaily.BOARD.id(span, number)
        return draw, Listing(lambda w: daily_title(w, span), people, back)
