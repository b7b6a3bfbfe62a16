"""What a table remembers of its messages."""

from bot.tables.state.messages import Ping, Posting
from bot.tables.steps import postings
from tests.tables.scenes import ANN, BO, lobby_of, match_of


def test_a_new_copy_is_numbered_before_it_is_sent_and_the_old_one_kept_until_deleted():
    table = postings.reserve(match_of(ANN, BO, posting=Posting(3, 0, message_id=30)), 1010)
    assert table.posting == Posting(4, deal=1, replaces=30)
    table = postings.posted(table, 1011, 40, 2)
    assert table.posting == Posting(4, deal=2, message_id=40, posted_at=1011, replaces=30)
    assert postings.old_message_deleted(table, 1012).posting == Posting(4, 2, 40, 1011)


def test_a_copy_that_was_never_sent_passes_on_the_message_to_delete():
    table = lobby_of(ANN, posting=Posting(4, replaces=30))
    assert postings.reserve(table, 1010).posting == Posting(5, deal=0, replaces=30)


def test_results_are_posted_oldest_first():
    table = match_of(ANN, BO, results=("first", "second"))
    assert postings.result_posted(table, 1010).outbox.results == ("second",)


def test_a_ping_is_remembered_until_it_is_taken_down():
    table = postings.ping_posted(match_of(ANN, BO), 1020, Ping(50, 0))
    assert (table.ping, postings.ping_deleted(table, 1030).ping) == (Ping(50, 0), None)
