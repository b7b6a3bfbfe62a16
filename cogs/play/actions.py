"""What a person can do at a table, whether they ask by button or by command."""

from bot.delivery.reply import Reply
from bot.tables import channels, seating, stops
from bot.tables.state import PausedBy, Table
from cogs.kit.base import Declined, Services


async def check_may_sit(services: Services, reply: Reply) -> None:
    """Raise `Declined` if this person is at too many of the server's tables to take another."""
    if oldest := await channels.must_finish_first(services.tables, reply.community, reply.user_id):
        raise Declined(
            reply.w.say(
                "You are at {most} unfinished tables in this server, which is the most for one "
                "person. Finish or end one first, such as the one in {channel}.",
                most=channels.MOST_TABLES_PER_PERSON,
                channel=f"<#{oldest.channel_id}>",
            )
        )


async def join(services: Services, reply: Reply, table: Table) -> None:
    if reply.user_id not in table.people or table.is_invited(reply.user_id):
        await check_may_sit(services, reply)
    table = await services.tables.act(table.id, seating.join, await services.person(reply))
    await give_hand(services, reply, table)


async def give_hand(services: Services, reply: Reply, table: Table) -> None:
    """Show a player their hand. Whoever was away is back, and a table set aside goes on."""
    if reply.user_id not in table.present or table.paused_by(PausedBy.SET_ASIDE):
        step = stops.resume if table.paused_by(PausedBy.SET_ASIDE) else seating.come_back
        table = await services.tables.act(table.id, step, reply.user_id)
    await show_own(services, reply, table)


async def show_own(services: Services, reply: Reply, table: Table, *, below: bool = False) -> None:
    """Answer with this person's hand or panel, which from then on is kept up to date.

    With `below`, the table is first posted again at the bottom of the channel.
    """
    viewer = services.delivery.viewer(table, reply.user_id)
    with viewer.answering(reply):
        if below:
            await services.delivery.move_to_bottom(table)
        await viewer.answer(reply, services.tables.peek(table.id) or table)


async def leave(services: Services, reply: Reply, table: Table) -> None:
    seated = table.match and table.seat_of(reply.user_id) is not None
    await services.tables.act(table.id, seating.leave, reply.user_id)
    if table.is_invited(reply.user_id):
        await reply.tell(reply.w.say("You have declined, and your seat is free for others."))
        return
    await reply.tell(
        reply.w.say("You have left, and a computer holds your seat. **My hand** takes it back.")
        if seated
        else reply.w.say("You have left the table.")
    )
