"""What a person can do at a table, whether they ask by button or by command."""

from functools import partial

from bot.delivery.calls.reply import Reply
from bot.screens.kit.components import notice
from bot.screens.play import confirmations
from bot.screens.play.notices import who
from bot.tables.opening import channels
from bot.tables.refusals import Refused, Why
from bot.tables.state.clock import PausedBy
from bot.tables.state.table import Table
from bot.tables.steps import endings, seating, stops
from bot.tables.views import TableView
from cogs.kit.bans import check_may_play
from cogs.kit.base import Declined, Services
from storage import challenges


async def check_may_sit(services: Services, reply: Reply) -> None:
    """Raise `Declined` if this person is at too many of the server's tables to take another."""
    if oldest := await channels.must_finish_first(services.tables, reply.community, reply.user_id):
        raise Declined(
            reply.w.say(
                "You have reached the limit of {most} unfinished tables in this server. Finish "
                "or end one first, such as the one in {channel}.",
                most=channels.MOST_TABLES_PER_PERSON,
                channel=f"<#{oldest.channel_id}>",
            )
        )


async def join(services: Services, reply: Reply, table: Table) -> None:
    if reply.user_id not in table.people or table.is_invited(reply.user_id):
        await check_may_play(services, reply)
        await check_may_sit(services, reply)
    person = await services.person(reply)
    if table.is_challenged(reply.user_id):
        await services.database.write(challenges.release, table.host, reply.user_id)
    table = await services.tables.act(table.id, seating.join, person)
    if reply.user_id in table.present:
        await give_hand(services, reply, table)
        return
    # The viewer keeps this tap's token, to show the hand if they are let in.
    with services.delivery.viewer(table, reply.user_id).answering(reply):
        await reply.tell(reply.w.say("I have asked the player, and will ping you with the answer."))


async def give_hand(services: Services, reply: Reply, table: Table) -> None:
    """Show a player their hand. Whoever was away is back, and a table on hold continues."""
    if table.is_invited(reply.user_id):
        await join(services, reply, table)
        return
    if reply.user_id not in table.present or table.paused_by(PausedBy.ON_HOLD):
        step = stops.resume if table.paused_by(PausedBy.ON_HOLD) else seating.come_back
        table = await services.tables.act(table.id, step, reply.user_id)
    await show_own(services, reply, table)


async def show_own(services: Services, reply: Reply, table: Table, *, below: bool = False) -> None:
    """Answer with this person's hand or panel, which from then on is kept up to date.

    With `below`, the table is first posted again at the bottom of the channel.
    """
    viewer = services.delivery.viewer(table, reply.user_id)
    with viewer.answering(reply):
        if below:
            await services.delivery.move_to_bottom(table, reply)
        await viewer.answer(reply, services.tables.peek(table.id) or table)


async def pause(services: Services, reply: Reply, table: Table) -> None:
    """Pause, and show the hand with `Resume`. A match that is paused already stays so."""
    if not (table.needs_resuming and reply.user_id in table.playing):
        table = await services.tables.act(table.id, stops.pause, reply.user_id)
    await show_own(services, reply, table)


async def leave(services: Services, reply: Reply, table: Table) -> None:
    """Leave a lobby or a queue at once. In a match, say what leaving costs and ask first."""
    if seating.has_left(table, reply.user_id):
        raise Refused(Why.SEAT_HELD)
    if table.match and table.seat_of(reply.user_id) is not None:
        view = TableView.of(table)
        await reply.update(lambda w: confirmations.confirm_leaving(w, view, reply.user_id))
        return
    if table.is_challenged(reply.user_id):
        now = services.tables.clock()
        await services.database.write(challenges.decline, table.host, reply.user_id, now)
    services.delivery.viewer(table, reply.user_id).let_go(reply.tapped_id)
    await services.tables.act(table.id, seating.leave, reply.user_id)
    if table.is_invited(reply.user_id):
        await reply.tell(reply.w.say("You have declined, and your seat is free for others."))
    else:
        await reply.update(lambda w: notice(w.say("You have left the table.")))


async def kick(
    services: Services, reply: Reply, table: Table, target: int, *, confirmed: bool = False
) -> None:
    """Kick at once, unless it would cost a moderator their own result: then ask first."""
    if target == reply.user_id:
        await leave(services, reply, table)
        return
    step = partial(seating.kick, user_id=reply.user_id, target=target, moderator=reply.moderator)
    own, after = table.seat_of(reply.user_id), step(table, services.tables.clock())
    costs = table.match and own is not None and after.seats[own].kick != table.seats[own].kick
    if costs and table.mode.counts and not confirmed:
        await reply.update(lambda w: confirmations.confirm_kick(w, table, target))
        return
    await services.tables.act(table.id, step)
    name = who(reply.w, table, target)
    await reply.update(lambda w: notice(w.say("{name} is no longer at the table.", name=name)))


async def end(services: Services, reply: Reply, table: Table, *, confirmed: bool = False) -> None:
    """Close a lobby at once. End a match, or propose to, once that is confirmed."""
    user_id, moderator = reply.user_id, reply.moderator
    if confirmed or not table.match:
        table = await services.tables.act(table.id, endings.end, user_id, moderator=moderator)
        await report_ending(reply, table)
        return
    if not (forced := endings.may_force(table, user_id, moderator=moderator)):
        endings.check_may_ask(table, services.tables.clock(), user_id)
    view = TableView.of(table)
    await reply.update(lambda w: confirmations.confirm_ending(w, view, user_id, moderator=forced))


async def report_ending(reply: Reply, table: Table) -> None:
    if not table.end.how:
        told = reply.w.say("You have asked to end the match. I will post the others' answer.")
    elif table.match:
        told = reply.w.say("The match is over.")
    else:
        told = reply.w.say("You have closed the table.")
    await reply.update(lambda w: notice(told))
