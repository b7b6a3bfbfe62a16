"""What a table remembers of its public messages, so that a restart can find them again."""

from dataclasses import replace

from bot.tables.state import Copy, Ping, Table


def reserve_copy(table: Table, now: float) -> Table:
    """Number the next copy before it is sent. Any message with an older number is an orphan."""
    old = table.copy
    copy = Copy(old.number + 1, table.deal_number, replaces=old.message_id or old.replaces)
    return replace(table, copy=copy)


def copy_posted(table: Table, now: float, message_id: int, deal: int) -> Table:
    return replace(table, copy=replace(table.copy, message_id=message_id, deal=deal, posted_at=now))


def old_copy_deleted(table: Table, now: float) -> Table:
    return replace(table, copy=replace(table.copy, replaces=None))


def result_posted(table: Table, now: float) -> Table:
    return replace(table, unposted=table.unposted[1:])


def set_ping(table: Table, now: float, ping: Ping | None) -> Table:
    return replace(table, ping=ping)
