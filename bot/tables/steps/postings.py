"""Steps that store a surface's message ids with the table, so that a restart finds them again."""

from dataclasses import replace

from bot.tables.state.messages import Ping, Posting, Question, ResultPost, SuitPost
from bot.tables.state.outbox import News, Notice
from bot.tables.state.table import Phase, Table


def reserve(table: Table, now: float) -> Table:
    """Number the next posting before it is sent, so that older ones can be told from it."""
    old = table.posting
    posting = Posting(old.number + 1, table.deal_number, replaces=old.message_id or old.replaces)
    return replace(table, posting=posting)


def posted(table: Table, now: float, message_id: int, deal: int) -> Table:
    posting = replace(table.posting, message_id=message_id, deal=deal, posted_at=now)
    if posting.replaces == message_id:  # The old message was edited instead.
        posting = replace(posting, replaces=None)
    return replace(table, posting=posting)


def old_message_deleted(table: Table, now: float) -> Table:
    return replace(table, posting=replace(table.posting, replaces=None))


def result_posted(table: Table, now: float, message_id: int | None = None) -> Table:
    """A message is remembered only if another deal follows, so a match's last result stays."""
    result, *later = table.outbox.results
    last = table.phase is Phase.OVER and not later
    return replace(
        table,
        outbox=replace(table.outbox, results=tuple(later)),
        result_post=ResultPost(message_id, result) if message_id and not last else None,
    )


def result_shortened(table: Table, now: float) -> Table:
    return replace(table, result_post=None)


def ping_posted(table: Table, now: float, ping: Ping) -> Table:
    return replace(table, ping=ping)


def ping_deleted(table: Table, now: float) -> Table:
    return replace(table, ping=None, pings_deleted=table.pings_deleted + 1)


def set_suit_post(table: Table, now: float, post: SuitPost | None) -> Table:
    return replace(table, suit_post=post, pings_deleted=table.pings_deleted + (post is None))


def is_left_over(table: Table, number: int, message_id: int | None) -> bool:
    """Whether this is an earlier posting that nothing else is going to delete."""
    known = (table.posting.message_id, table.posting.replaces, table.ping and table.ping.message_id)
    # A follow-up that was tried again may have left a twin with the same number.
    newest = table.posting.number - (table.posting.message_id is None)
    return number <= newest and message_id not in known


def notice_posted(table: Table, now: float, posted: Notice, message_id: int | None) -> Table:
    waiting = tuple(it for it in table.outbox.notices if it.number != posted.number)
    table = replace(table, outbox=replace(table.outbox, notices=waiting))
    if message_id and posted.news is News.END_PROPOSED:
        return replace(table, question=Question(message_id, posted.number))
    return table


def answered_question(table: Table) -> Question | None:
    proposal, question = table.end.proposal, table.question
    return None if proposal and question and proposal.number == question.notice else question


def question_deleted(table: Table, now: float) -> Table:
    return replace(table, question=None)
