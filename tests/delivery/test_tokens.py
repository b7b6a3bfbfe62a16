"""Showing a server's table through players' tokens, with a bot user and without."""

import pytest

from storage import servers
from storage.scores import history

DAY = 24 * 3600


async def calls_of(club, doing):
    since = len(club.env.http_requests)
    await doing
    return sorted(it.path.split("/")[1] for it in club.env.http_requests[since:])


def without_bot_user(club):
    club.bot._connection._remove_guild(club.bot.get_guild(club.guild.id))


async def test_a_tap_on_the_table_lets_three_calls_show_a_move_with_no_channel_call(
    club, under_way
):
    alice, bob = await under_way()
    await bob.tap("My hand", club.table)
    assert await calls_of(club, alice.move()) == ["interactions", "webhooks", "webhooks"]
    assert "Alice played" in club.table.text
    assert bob.on_turn
    assert not any(seen.cards for seen in club.public())


async def test_a_lapsed_token_is_not_tried(club, under_way):
    (alice,) = await under_way(1)
    await alice.tap("My hand", club.table)
    await club.wait(15 * 60)
    assert "channels" in await calls_of(club, alice.move())
    assert "Alice played" in club.table.text


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015), (503, 0)])
async def test_a_token_that_fails_gives_way_to_a_channel_call(club, under_way, status, code):
    alice, bob = await under_way()
    await bob.tap("My hand", club.table)
    first = club.table.id
    club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=None)
    await alice.move()
    assert club.table.id == first
    assert "Alice played" in club.table.text


async def test_a_busy_bot_posts_the_table_through_a_token_which_then_edits_it(
    club, under_way, monkeypatch
):
    monkeypatch.setattr("bot.delivery.throttle._BUSY", 0)
    alice, _ = await under_way()
    assert await calls_of(club, alice.move()) == ["interactions", "webhooks", "webhooks"]
    assert "Alice played" in club.table.text


async def test_without_a_bot_user_the_table_is_posted_anew_before_its_token_lapses(club, under_way):
    without_bot_user(club)
    (alice,) = await under_way(1)
    first = club.table.id
    await club.wait(11 * 60)
    await alice.move()
    await alice.move()
    assert club.table.id != first
    assert alice.last.id == alice.hand.id
    assert not any("/channels/" in it.path for it in club.env.http_requests)


async def test_without_a_bot_user_games_go_thirty_days_after_the_last(club):
    async def stored():
        await club.env.settle()
        return await club.bot.services.database.read(history.match, club.guild.id, table_id)

    without_bot_user(club)
    alice, bob = club.members("Alice", "Bob")
    club.rig(["7C", "KS 9D"], "6C 2D")
    await club.start(alice, bob, length="1")
    table_id = club.state.id
    await alice.tap("7C")
    await club.wait(20 * DAY)
    await alice.slash("eights play")
    await club.wait(29 * DAY)
    assert await stored()
    await club.wait(10 * DAY)
    assert await stored() is None
    assert await club.bot.services.database.read(servers.next_purge) is None


async def test_every_command_but_a_servers_own_is_offered_everywhere(club):
    sent = {it.name: it.to_dict(club.bot.tree) for it in club.bot.tree.get_commands()}
    where = {name: (it["contexts"], it["integration_types"]) for name, it in sent.items()}
    assert where["eights-settings"] == ([0], [0])
    for name in ("eights", "rules", "help", "leaderboard", "stats", "history", "privacy"):
        assert where[name] == ([0, 1, 2], [0, 1])
