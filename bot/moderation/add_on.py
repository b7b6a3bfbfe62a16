"""Moderation as the core sees it."""

from collections.abc import Collection

from bot.community import Community
from bot.delivery.add_ons import AddOn
from bot.delivery.context import Context
from bot.moderation.members import Members
from bot.moderation.recounter import Recounter


class Moderation(AddOn):
    def __init__(self, context: Context) -> None:
        self.recounter = Recounter(context.database, context.awards, context.news)
        self.members = Members(context)

    def start(self) -> None:
        self.recounter.start()

    async def close(self) -> None:
        await self.recounter.close()

    async def takes_off(
        self, community: Community, user_ids: Collection[int], *, patient: bool = False
    ) -> bool:
        return await self.members.drop_departed(community, user_ids, patient=patient)
