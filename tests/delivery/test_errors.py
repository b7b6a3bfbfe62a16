"""Each of Discord's errors, and what goes wrong on the bot's own side."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from simcord.backend.models import Overwrite

from bot.tables.state.snapshots import read_table
from bot.tables.steps import turns
from storage import tables as stored
from storage.errors import InDoubt, Unavailable

EDIT, SEND = ("PATCH", "/channels/*/messages/*"), ("POST", "/channels/*/messages")
ANSWER, EDIT_HAND = ("POST", "/interactions/*"), ("PATCH", "/webhooks/*")


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060)])
async def test_a_move_stands_when_its_answer_is_refused(club, under_way, status, code):
    alice, bob = await under_way()
    club.env.inject_error(*ANSWER, status=status, code=code)
    await alice.actor.click(alice.hand.handle, label="2")
    assert "Alice played" in club.table.text
    assert bob.on_turn
    assert len(alice.hand.cards) == 6


async def test_an_answer_that_meets_a_passing_error_is_tried_again(club, under_way):
    alice, _ = await under_way()
    club.env.inject_error(*ANSWER, status=503)
    assert len((await alice.tap("2C")).cards) == 6


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_a_dead_token_is_forgotten_and_the_player_pinged(club, under_way, status, code):
    alice, bob = await under_way()
    club.env.inject_error("*", "/webhooks/*", status=status, code=code, times=None)
    since = len(club.env.http_requests)
    await alice.move()
    await club.wait(10)
    assert len([it for it in club.env.http_requests[since:] if "webhooks" in it.path]) == 1
    assert bob.last.stored.ping_user_ids == [bob.id]


async def test_a_hand_that_is_gone_is_sent_again(club, under_way):
    alice, bob = await under_way()
    club.env.backend.delete_message(club.channel.id, bob.hand.id)
    await alice.move()
    assert bob.on_turn


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (429, 30046), (400, 50083)])
async def test_a_table_that_cannot_be_edited_is_posted_anew(club, under_way, status, code):
    alice, bob = await under_way()
    first = club.table.id
    club.env.inject_error(*EDIT, status=status, code=code)
    await alice.move()
    assert club.table.id != first
    assert "Alice played" in club.table.text
    assert bob.last.id == bob.hand.id


async def test_a_locked_thread_pauses_the_table_until_it_works_again(club, under_way):
    alice, bob = await under_way()
    club.env.inject_error(*EDIT, status=403, code=160005)
    await alice.move()
    await club.wait(600)
    assert len(club.state.match.deal.moves) == 1
    assert "thread was locked" in (await bob.tap("2C")).text
    await bob.tap("2C")
    assert "Bob played" in club.table.text


@pytest.mark.parametrize("code", [50001, 50013])
async def test_a_lost_permission_pauses_the_table_and_is_named_to_the_next_tap(
    club, under_way, code
):
    alice, bob = await under_way()
    backend = club.env.backend
    backend.set_overwrite(club.channel.id, Overwrite(club.bot.user.id, 1, 0, 1 << 11))
    club.env.inject_error(*EDIT, status=403, code=code)
    await alice.move()
    since = len(club.env.http_requests)
    await club.wait(600)
    for _ in range(2):
        assert "I need **Send Messages** here" in (await bob.tap("2C")).text
    assert not any("/channels/" in it.path for it in club.env.http_requests[since:])
    assert len(club.state.match.deal.moves) == 1

    backend.delete_overwrite(club.channel.id, club.bot.user.id)
    assert "tap once more" in (await bob.tap("2C")).text
    await bob.tap("2C")
    assert "Bob played" in club.table.text


@pytest.mark.parametrize("how", ["an error", "a deleted channel", "removal from the server"])
async def test_a_table_closes_with_its_channel(club, under_way, how):
    alice, _ = await under_way()
    if how == "an error":
        club.env.inject_error(*EDIT, status=404, code=10003)
        await alice.move()
    elif how == "a deleted channel":
        club.env.backend.delete_channel(club.channel.id)
    else:
        club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    assert len(club.bot.services.tables) == 0
    assert await club.bot.services.database.read(stored.index) == []


async def test_a_table_closes_with_its_thread(club):
    await club.member("Alice").slash("eights play", thread=True)
    club.env.backend.delete_channel(club.channel.threads[0].id)
    await club.env.settle()
    assert len(club.bot.services.tables) == 0


async def test_an_invalid_body_is_sent_once_more_in_words(club, under_way):
    alice, bob = await under_way()
    for route in (EDIT, EDIT_HAND, ANSWER):
        club.env.inject_error(*route, status=400, code=50035)
    await alice.tap("2C")
    assert "2 of clubs on top" in club.table.text
    assert "<:" not in club.table.text
    assert "3 of clubs" in alice.hand.labels
    assert "3 of clubs" in bob.hand.labels


async def test_what_automod_blocks_is_sent_once_more_without_names(club, under_way):
    alice, _ = await under_way()
    club.env.inject_error(*EDIT, status=400, code=200000)
    await alice.move()
    assert "A player #1 played" in club.table.text
    assert "Alice" not in club.table.text


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (400, 200000), (401, 0)])
async def test_a_refusal_is_never_retried_in_a_loop(club, under_way, status, code):
    (alice,) = await under_way(1)
    club.env.inject_error(*EDIT, status=status, code=code, times=None)
    await alice.move()
    since = len(club.env.http_requests)
    await club.wait(3000)
    assert len(club.env.http_requests) == since
    assert alice.on_turn


async def test_passing_errors_are_retried_ever_more_slowly_until_the_table_is_true(club, under_way):
    alice, bob = await under_way()
    club.env.inject_error(*EDIT, status=503, times=3)
    await alice.move()
    assert bob.on_turn
    await club.wait(3)
    assert "Alice played" not in club.table.text
    await club.wait(0.6)
    assert "Alice played" in club.table.text


async def test_a_new_deals_hands_do_not_wait_for_a_table_that_is_stuck(club):
    alice, bob = club.members("Alice", "Bob")
    await club.lobby(alice, bob)
    club.env.inject_error(*SEND, status=503, times=None)
    await alice.tap("Start")
    await club.wait(1.6)
    assert len(alice.hand.cards) == len(bob.hand.cards) == 7


@pytest.mark.parametrize("where", ["hand", "table", "command"])
async def test_a_slow_answer_is_deferred_and_the_hand_still_stays_private(
    club, under_way, monkeypatch, where
):
    alice, _ = await under_way()
    tables = club.bot.services.tables
    get = tables.get

    async def slowly(table_id):
        monkeypatch.setattr(tables, "get", get)
        await asyncio.sleep(2.5)
        return await get(table_id)

    monkeypatch.setattr(tables, "get", slowly)
    if where == "command":
        result = await alice.actor.slash(club.channel, "eights hand")
    else:
        tapped, label = (alice.hand, "2") if where == "hand" else (club.table, "My hand")
        result = await alice.actor.click(tapped.handle, label=label)
    await club.wait(2.1)
    assert result.deferred
    await club.wait(1)
    assert len(alice.hand.cards) == (6 if where == "hand" else 7)
    assert alice.last.id == alice.hand.id
    assert not any(seen.cards for seen in club.public())


async def test_an_unexpected_error_gets_an_apology_and_other_tables_go_on(
    club, under_way, monkeypatch, logged_errors
):
    alice, _ = await under_way()
    with monkeypatch.context() as broken:
        broken.setattr(turns, "_moved", lambda *args, **kwargs: 1 / 0)
        assert "Sorry" in (await alice.tap("2C")).text
    record = logged_errors.pop()
    assert str(club.state.id) in record.getMessage()
    assert record.exc_info[0] is ZeroDivisionError
    assert len((await alice.tap("2C")).cards) == 6


async def test_a_table_whose_computer_fails_stops_no_other(
    club, under_way, monkeypatch, logged_errors
):
    (alice,) = await under_way(1)
    bad, move = club.state.id, turns.computer_moves
    monkeypatch.setattr(
        turns,
        "computer_moves",
        lambda table, *rest: 1 / 0 if table.id == bad else move(table, *rest),
    )
    await alice.move()
    alice.channel = club.channel = club.guild.create_text_channel("other")
    await club.start(alice, rules="family", length="1")
    await club.play_out(alice)
    assert "Alice wins the match" in club.public()[-1].text
    assert str(bad) in logged_errors.pop().getMessage()


def database(club):
    return closing(sqlite3.connect(club.bot.services.database.location, isolation_level=None))


async def test_a_move_that_cannot_be_committed_is_refused_and_costs_no_time(club, under_way):
    alice, bob = await under_way()
    before, db = club.state, club.bot.services.database
    await db.write(lambda connection: connection.exec_driver_sql("PRAGMA query_only = ON"))
    assert "could not save that" in (await alice.tap("2C")).text
    await club.wait(120)
    (row,) = await db.read(stored.load, [before.id])
    assert club.state == before == read_table(row.snapshot)
    assert not bob.on_turn
    await db.write(lambda connection: connection.exec_driver_sql("PRAGMA query_only = OFF"))
    await club.wait(60)
    assert club.state.match.deal.moves == ()
    await alice.tap("2C")
    assert bob.on_turn


async def test_a_full_disk_refuses_the_move(club, under_way):
    alice, _ = await under_way()
    db = club.bot.services.database

    def fill(connection):
        connection.exec_driver_sql("CREATE TABLE ballast (x)")
        connection.exec_driver_sql(
            "CREATE TRIGGER grow AFTER UPDATE ON tables BEGIN "
            "INSERT INTO ballast VALUES (zeroblob(100000)); END"
        )
        connection.exec_driver_sql("PRAGMA max_page_count = 1")

    await db.write(fill)
    assert "could not save that" in (await alice.tap("2C")).text
    assert club.state.match.deal.moves == ()


async def test_a_database_that_has_gone_refuses_the_move(club, under_way, club_folder):
    alice, bob = await under_way()
    (club_folder / "games.db").rename(club_folder / "moved.db")
    assert "could not save that" in (await alice.tap("2C")).text
    (club_folder / "moved.db").rename(club_folder / "games.db")
    await alice.tap("2C")
    assert bob.on_turn


async def test_a_commit_that_was_reported_lost_but_landed_is_found_and_shown(
    club, under_way, monkeypatch
):
    alice, bob = await under_way()
    db = club.bot.services.database
    save = db.save

    async def lose_the_answer(change):
        await save(change)
        raise InDoubt("The connection was lost.")

    with monkeypatch.context() as lossy:
        lossy.setattr(db, "save", lose_the_answer)
        assert "cannot tell whether that was saved" in (await alice.tap("2C")).text
    await alice.tap("3C")
    assert club.state.match.deal.moves == ("2C",)
    assert bob.on_turn


async def test_a_stored_table_that_cannot_be_read_stops_no_other(club, under_way, logged_errors):
    alice, _ = await under_way()
    bad, good = club.state.id, club.guild.create_text_channel("other")
    carol = club.member("Carol")
    carol.channel = good
    await club.start(carol, rules="family")
    with database(club) as db:
        db.execute("UPDATE tables SET snapshot = replace(snapshot, '9C', '9X') WHERE id = ?", [bad])
    await club.restart()
    message = logged_errors.pop().getMessage()
    assert str(bad) in message
    assert "2C" not in message
    await carol.move()
    assert "Carol played" in club.public(good)[-1].text
    assert "has closed" in (await alice.tap("2C")).text
    assert "You are the host" in (await alice.slash("eights play")).text


@pytest.mark.parametrize("landed", [False, True])
async def test_a_lobby_whose_first_commit_failed_does_not_block_its_channel(
    club, monkeypatch, landed
):
    alice, db = club.member("Alice"), club.bot.services.database
    save = db.save

    async def fail(change):
        if landed:
            await save(change)
        raise Unavailable("The connection was lost.")

    with monkeypatch.context() as lossy:
        lossy.setattr(db, "save", fail)
        assert "could not save that" in (await alice.slash("eights play")).text
    await alice.slash("eights play")
    await alice.tap("Start", club.public()[-1])
    assert alice.hand.cards
