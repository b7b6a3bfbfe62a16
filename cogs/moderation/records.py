"""The moderators' log, and the export of a server's scores."""

from bot.delivery.calls.reply import Reply
from bot.moderation import spreadsheets
from bot.moderation.screens.log import log_screen
from bot.moderation.screens.tools import Tools, export_screen
from bot.scoring.moderating import Deed
from cogs.kit.base import Declined, GameCog, on_tap
from cogs.kit.double_taps import read_only
from cogs.kit.files import check_can_attach, send_file, upload_limit, wait_for_export
from cogs.moderation.access import is_manager, moderator
from cogs.scores.leaderboard import PageNumber
from storage.moderation import log


class Records(GameCog):
    @on_tap(Tools.LOG)
    @read_only
    async def show_log(self, reply: Reply, page: PageNumber) -> None:
        moderator(self, reply)
        async with self.costly(reply.user_id):
            found = await self.database.read(log.page, reply.community, page)
        entries, more = found[: log.PAGE_SIZE], len(found) > log.PAGE_SIZE
        await reply.update(
            lambda w: log_screen(w, entries, page, more=more, manager=is_manager(reply))
        )

    @on_tap(Tools.EXPORT)
    async def export(self, reply: Reply) -> None:
        by, limit = moderator(self, reply), upload_limit(reply)
        check_can_attach(reply)
        async with self.costly(reply.user_id):
            writing = spreadsheets.export(self.database, reply.community, reply.w, limit)
            files = await wait_for_export(reply, writing)
        if sum(len(it.data) for it in files) > limit:
            raise Declined(reply.w.say("The scores are too large to send in this server."))
        await self.database.write(log.add, reply.community, by, Deed.EXPORT)
        await send_file(reply, lambda w: export_screen(w, files))
