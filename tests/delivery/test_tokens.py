"""Showing a server's table through players' tokens, with a bot user and without."""

import discord
import pytest

from storage import servers
from storage.scores import history
from tests.scenes import end, newest, without_bot_user

DAY = 24 * 3600


async def calls_of(club, doing):
    since = len(club.env.http_requests)
    await doing
    return sorted(it.path.split("/")[1] for it in club.env.http_requests[since:])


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
    monkeypatch.setattr("bot.delivery.calls.throttle._BUSY", 0)
    alice, _ = await under_way()
    assert await calls_of(club, alice.move()) == ["interactions", "webhooks", "webhooks"]
    assert "Alice played" in club.table.text


async def test_a_busy_bot_answers_with_the_lobby_and_so_waits_for_no_channel_call(
    club, monkeypatch
):
    monkeypatch.setattr("bot.delivery.calls.throttle._BUSY", -1)
    alice, bob = club.members("Alice", "Bob")
    assert await calls_of(club, alice.slash("eights play")) == ["interactions", "webhooks"]
    assert "Join" in club.public()[-1].labels
    assert alice.last.private
    assert "You are the host" in alice.last.text
    await bob.tap("Join")
    await alice.tap("Start")
    first = club.table.id
    assert "channels" not in await calls_of(club, bob.slash("eights table"))
    assert club.table.id > first
    assert bob.last.id == bob.hand.id
    assert not any(seen.cards for seen in club.public())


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


async def test_without_a_bot_user_games_go_a_year_after_the_last(club):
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
    await club.wait(364 * DAY)
    assert await stored()
    await club.wait(60 * DAY)
    assert await stored() is None
    assert await club.bot.services.database.read(servers.next_purge) is None


async def test_tables_that_the_bots_removal_closes_do_not_keep_the_data_for_a_year(club):
    alice = club.member("Alice")
    await alice.slash("eights play")
    services, guild = club.bot.services, club.bot.get_guild(club.guild.id)
    without_bot_user(club)
    club.dispatch("guild_remove", guild)
    await club.wait(29 * DAY)
    assert await services.database.read(servers.next_purge)
    await club.wait(2 * DAY)
    assert await services.database.read(servers.next_purge) is None


async def test_a_move_whose_answer_only_seemed_to_fail_still_lends_its_token(
    club, under_way, monkeypatch
):
    async def twice(response, **edit):
        await answer(discord.InteractionResponse(response._parent), **edit)
        await answer(response, **edit)

    without_bot_user(club)
    alice, _ = await under_way()
    await club.restart()
    without_bot_user(club)
    answer = discord.InteractionResponse.edit_message
    monkeypatch.setattr(discord.InteractionResponse, "edit_message", twice)
    await alice.tap("2C")
    assert not newest(alice, "Alice played").private


async def test_a_result_that_no_token_can_post_waits_days_for_a_tap(club, under_way):
    without_bot_user(club)
    alice, bob = await under_way()
    await end(alice)
    await bob.slash("eights end")
    assert "asked first" not in bob.last.text
    await club.restart()
    without_bot_user(club)
    await club.wait(3 * DAY)
    await bob.tap("My hand", club.table)
    assert "Rematch" in club.public()[-1].labels


async def test_players_without_commands_hear_that_their_match_is_put_on_hold_and_take_it_up(
    club, under_way
):
    without_bot_user(club)
    alice, bob = await under_way()
    cleo, first = club.member("Cleo"), club.state.id
    await alice.slash("eights pause")
    await club.wait(20 * 60)
    await cleo.slash("eights play")
    await cleo.tap("Put it on hold")
    assert "You are the host" in cleo.last.text
    await cleo.tap("Leave")
    await bob.tap("My hand", newest(bob, "put your match on hold"))
    assert (club.state.id, club.state.clock.pause) == (first, None)


async def test_a_latecomer_needs_no_command_to_leave_the_queue(club, under_way):
    await under_way()
    cleo = club.member("Cleo")
    panel = await cleo.tap("Join")
    assert club.state.door.waiting
    assert (await cleo.tap("Leave", panel)).text == "You have left the table."
    assert not club.state.door.waiting


@pytest.mark.parametrize("has_app", [False, True])
async def test_advice_without_a_bot_user_can_be_followed_there(club, monkeypatch, has_app):
    without_bot_user(club)
    monkeypatch.setattr(discord.Interaction, "is_guild_integration", lambda self: False)
    monkeypatch.setattr(discord.Interaction, "is_user_integration", lambda self: has_app)
    alice, bob = club.members("Alice", "Bob")
    await alice.slash("eights play", computers=6)
    assert (await bob.tap("Join")).text == "Every seat is taken, but you can watch."
    await alice.tap("Start")
    await alice.tap("More")
    board = await alice.tap("Scores")
    assert "`/eights play`" in board.text
    assert ("Add App" in board.text) is not has_app


async def test_every_command_but_a_servers_own_is_offered_everywhere(club):
    sent = {it.name: it.to_dict(club.bot.tree) for it in club.bot.tree.get_commands()}
    where = {name: (it["contexts"], it["integration_types"]) for name, it in sent.items()}
    assert where["eights-settings"] == ([0], [0])
    for name in ("eights", "rules", "help", "leaderboard", "stats", "history", "privacy"):
        assert where[name] == ([0, 1, 2], [0, 1])
