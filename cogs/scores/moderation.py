"""Taking people off a server's boards, and putting them back."""

from bot.scoring.daily import day_at
from bot.delivery.calls.reply import Reply
from bot.scoring.boards import Board
from bot.scoring.daily import Span
from bot.scoring.results import Occupant
from bot.screens.kit.escaping import escape
from bot.screens.scores.leaderboard import AnyBoard, OnBoard
from bot.screens.scores.moderation import BoardPage, Moderates, moderation_screen
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.scores.leaderboard import PageNumber, may_moderate
from storage import people
from storage.scores import boards, daily_boards, removals


class Moderation(GameCog):
    @on_tap(OnBoard.MODERATE)
    @read_only
    async def moderate(
        self, reply: Reply, board: AnyBoard, span: Span, page: PageNumber, off_page: int
    ) -> None:
        _check_moderator(reply)
        await self._show(reply, BoardPage(board, span, page), off_page=off_page)

    @on_tap(Moderates.TAKE_OFF)
    async def take_off(
        self, reply: Reply, board: AnyBoard, span: Span, page: PageNumber, user_id: int
    ) -> None:
        _check_moderator(reply)
        now = self.tables.clock()
        name = await self.database.write(removals.take_off, reply.community, user_id, now)
        note = name and reply.w.say(
            "**{name}** is removed from the leaderboards.", name=escape(name)
        )
        await self._show(reply, BoardPage(board, span, page), note or _no_scores(reply))

    @on_tap(Moderates.PUT_BACK)
    async def put_back(
        self, reply: Reply, board: AnyBoard, span: Span, page: PageNumber, user_id: int
    ) -> None:
        _check_moderator(reply)
        name = await self.database.write(removals.put_back, reply.community, user_id)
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
            listed = await self._listed(reply, at)
            taken_off = await self.database.read(removals.taken_off, reply.community)
        await reply.update(lambda w: moderation_screen(w, at, listed, taken_off, off_page, note))

    async def _listed(self, reply: Reply, at: BoardPage) -> list[Occupant]:
        read, here, now = self.database.read, reply.community, self.tables.clock()
        if isinstance(at.board, Board):
            page = await read(boards.page, here, at.board, at.span.period, now, at.number)
            return [line.occupant for line in page.lines]
        daily = await read(daily_boards.page, here, at.span, day_at(now), reply.user_id, at.number)
        return [line.occupant for line in daily.lines]


def _check_moderator(reply: Reply) -> None:
    if not may_moderate(reply):
        raise Declined(
            reply.w.say(
                "Moderating the leaderboards needs **Manage Messages** or **Manage Server**."
            )
        )


def _no_scores(reply: Reply) -> str:
    return reply.w.say("That player has no scores here yet.")
