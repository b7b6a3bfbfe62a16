"""The `Moderate` button: taking people off a server's boards, and the way to the other tools."""

from bot.delivery.calls.reply import Reply
from bot.moderation.screens.boards import BoardPage, Moderates, moderation_screen
from bot.scoring.boards import Board, Span
from bot.screens.kit.escaping import escape
from bot.screens.scores.leaderboard import Listing, OnBoard, title
from cogs.kit.base import GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.moderation.access import is_manager, moderator
from cogs.scores.leaderboard import PageNumber, board_named, reader_of
from storage import people
from storage.moderation import listings
from storage.scores import boards, removals


class Boards(GameCog):
    @on_tap(OnBoard.MODERATE)
    @read_only
    async def moderate(
        self, reply: Reply, board: str, span: Span, page: PageNumber, off_page: int
    ) -> None:
        moderator(self, reply)
        await self._show(reply, BoardPage(board, span, page), off_page=off_page)

    @on_tap(Moderates.TAKE_OFF)
    async def take_off(
        self, reply: Reply, board: str, span: Span, page: PageNumber, user_id: int
    ) -> None:
        by = moderator(self, reply)
        name = await self.database.write(listings.take_off, reply.community, by, user_id)
        await self.delivery.context.hiding_changed(user_id)
        note = name and reply.w.say(
            "**{name}** is removed from the leaderboards.", name=escape(name)
        )
        await self._show(reply, BoardPage(board, span, page), note or _no_scores(reply))

    @on_tap(Moderates.PUT_BACK)
    async def put_back(
        self, reply: Reply, board: str, span: Span, page: PageNumber, user_id: int
    ) -> None:
        by = moderator(self, reply)
        name = await self.database.write(listings.put_back, reply.community, by, user_id)
        await self.delivery.context.hiding_changed(user_id)
        if name is None:
            note = _no_scores(reply)
        elif (await self.database.read(people.preferences, user_id)).hidden:
            note = reply.w.say(
                "**{name}** is allowed on the leaderboards again, but has chosen to hide.",
                name=escape(name),
            )
        else:
            note = reply.w.say("**{name}** is back on the leaderboards.", name=escape(name))
        await self._show(reply, BoardPage(board, span, page), note)

    async def _show(
        self, reply: Reply, at: BoardPage, note: str | None = None, off_page: int = 0
    ) -> None:
        async with self.costly(reply.user_id):
            listing = await self._listing(reply, at)
            taken_off = await self.database.read(removals.taken_off, reply.community)
        shown = at, listing, taken_off, off_page, note
        await reply.update(lambda w: moderation_screen(w, *shown, manager=is_manager(reply)))

    async def _listing(self, reply: Reply, at: BoardPage) -> Listing:
        board, period = board_named(self, reply, at.board), at.span.period
        if not isinstance(board, Board):
            _, listing = await board.page(await reader_of(self, reply), at.span, at.number)
            return listing
        which = reply.community, board, period, self.tables.clock()
        page = await self.database.read(boards.page, *which, at.number)
        people = [line.occupant for line in page.lines]
        return Listing(lambda w: title(w, board, period), people, at.id(OnBoard.PAGE))


def _no_scores(reply: Reply) -> str:
    return reply.w.say("That player has no scores here yet.")
