"""A person's say over their data, and the end of a server's."""

import asyncio
import gzip
import json

from simcord import interactions

from bot.tables.opening.rule_sets import DEFAULT_SETUP
from bot.tables.state.clock import Clock
from bot.tables.state.origin import Origin
from bot.tables.state.seats import Seat
from bot.tables.state.snapshots import write_table
from bot.tables.state.table import Table
from storage import export, people
from storage.errors import StorageError
from tests.loopback.process import until
from tests.scenes import DAY, STOCK, abroad, file_of, newest, ranking, seat, store, win
from tests.storage import scenes


async def stored(club):
    return repr(await club.bot.services.database.read(scenes.everything))


async def delete(member):
    await member.slash("privacy")
    await member.tap("Delete…")
    return await member.tap("Delete forever")


async def test_privacy_says_what_is_stored_and_exports_only_my_own(club):
    ann, bob = club.members("Ånn", "Bob")
    await win(club, ann, bob)
    club.bot.application.privacy_policy_url = "https://example.org/privacy"
    told = await ann.slash("privacy")
    assert told.private
    for words in ("What I store", "30 days", "report a problem", "https://example.org/privacy"):
        assert words in told.text
    assert "achievements, daily deal results and tournament entries" in told.text

    export = await ann.tap("Export")
    name, data = file_of(club, export)
    assert export.private
    assert name.endswith(".json")
    mine = json.loads(data)
    assert mine["names"][0]["name"] == "Ånn"
    assert [move["notation"] for move in mine["moves"]] == ["7H"]
    assert b"Bob" not in data
    assert str(bob.id).encode() not in data


async def test_an_export_over_discords_limit_is_compressed_split_or_refused(club, monkeypatch):
    ann, bob = club.members("Ann", "Bob")
    await store(club, seat(ann), seat(bob))
    await ann.slash("privacy")
    _, plain = file_of(club, await ann.tap("Export"))

    def with_limit(*args, **fields):
        record, payload = usual(*args, **fields)
        return record, payload | {"attachment_size_limit": limit}

    limit, usual = len(plain) - 1, interactions.base_payload
    monkeypatch.setattr(interactions, "base_payload", with_limit)
    name, packed = file_of(club, await ann.tap("Export"))
    assert name.endswith(".json.gz")
    assert gzip.decompress(packed) == plain
    limit = len(packed) - 50
    await ann.tap("Export")
    first, second = (newest(ann, f"File {number} of 2.") for number in (1, 2))
    assert (first.private, second.private) == (True, True)
    assert file_of(club, second)[0] == "crazy-eights-data-2-of-2.json.gz"
    parts = [json.loads(gzip.decompress(file_of(club, it)[1])) for it in (second, first)]
    whole = json.loads(plain)
    assert {key: parts[0].get(key) or parts[1].get(key, []) for key in whole} == whole
    limit = 10
    assert "too large for Discord" in (await ann.tap("Export")).text


async def test_a_slow_export_says_so_and_is_not_begun_twice(club, monkeypatch):
    async def slow(*arguments):
        await asyncio.sleep(60)
        return await export.export(*arguments)

    ann = club.member("Ann")
    home = await ann.slash("privacy")
    (button,) = (it for it in home.buttons if it["label"] == "Export")
    with monkeypatch.context() as slowly:
        slowly.setattr("cogs.settings.privacy.export", slow)
        await ann.actor.click(home.handle, custom_id=button["custom_id"])
        await club.wait(3)
        assert "It will appear here" in ann.last.text
        assert "still preparing" in (await ann.tap("Export", home)).text
        await club.wait(90)
    assert sum("as JSON" in seen.text for seen in ann.sees()) == 1
    assert "as JSON" in (await ann.tap("Export", home)).text


async def test_a_hidden_player_is_on_no_leaderboard_and_keeps_their_past_to_themselves(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    await win(club, ann, bob)
    await cy.slash("stats", player=ann.actor)
    await ann.slash("privacy")
    assert "You are hidden" in (await ann.tap("Hide me")).text

    board = await ann.slash("leaderboard")
    assert ranking(board) == [("1", "Bob", "984 †")]
    assert "hidden" not in board.text
    assert "You are hidden" in (await ann.tap("My rank")).text
    assert "are private" in (await cy.tap("History")).text
    for command in ("stats", "history"):
        assert "are private" in (await cy.slash(command, player=ann.actor)).text
        assert "Ann" in (await ann.slash(command)).text
    assert "**A hidden player** beat Bob" in (await cy.slash("history")).text
    assert "Ann" not in str((await cy.tap("Open")).stored.components)
    assert "Ann" not in (await cy.pick("Replay a hand", "Hand 1")).text
    assert "**Ann** beat Bob" in (await bob.slash("history")).text

    await ann.tap("Unhide me")
    assert ranking(await bob.slash("leaderboard"))[0] == ("🥇", "Ann", "1016 †")


async def test_deleting_asks_first_and_leaves_no_trace_but_others_results_whole(club):
    ann, bob = club.members("Annabel", "Bob")
    await win(club, ann, bob)
    club.rig(["7H 9S", "2H"], STOCK)
    await club.start(ann, bob, length="1")
    await ann.slash("privacy")
    asked = await ann.tap("Delete…")
    assert "also leave 1 open table" in asked.text
    assert "lose your achievements and daily deal streak, and leave tournaments" in asked.text
    await ann.tap("Keep my data")
    assert "Annabel" in await stored(club)

    assert "Your data is deleted" in (await delete(ann)).text
    assert "A former player" in club.table.text
    await club.play_out(bob)
    left = await stored(club)
    assert "Annabel" not in left
    assert str(ann.id) not in left
    assert ranking(await bob.slash("leaderboard")) == [("🥇", "Bob", "1001 †")]
    assert "**A former player** beat Bob" in (await bob.slash("history")).text
    assert "A former player" in (await bob.tap("Replay")).text


async def test_deleting_takes_my_name_out_of_a_rematchs_tally(club):
    ann, bob = club.members("Annabel", "Bob")
    await win(club, ann, bob)
    await bob.tap("Rematch")
    await delete(ann)
    assert "Annabel" not in await stored(club)


async def test_deleting_clears_my_name_from_the_files_even_at_a_table_that_cannot_be_read(
    club, club_folder, logged_errors
):
    def in_files():
        return any(b"Annabel" in file.read_bytes() for file in club_folder.glob("games.db*"))

    ann, bob = club.members("Annabel", "Bob")
    await win(club, ann, bob)
    await club.start(ann, bob)
    garble = "UPDATE tables SET snapshot = snapshot || '?'"
    await club.bot.services.database.write(lambda connection: connection.exec_driver_sql(garble))
    await club.restart()
    assert in_files()

    assert "Your data is deleted" in (await delete(ann)).text
    await until(lambda: not in_files())
    assert {"cannot be read" in record.getMessage() for record in logged_errors} == {True}
    logged_errors.clear()


async def test_deleting_owns_up_to_a_table_that_another_process_runs(club):
    ann = club.member("Ann")
    lobby = Table(
        id=1,
        community=scenes.GUILD,
        channel_id=1,
        language="en",
        setup=DEFAULT_SETUP,
        host=ann.id,
        seats=(Seat("Ann", ann.id),),
        origin=Origin(opened_at=scenes.NOW, evening=1),
        clock=Clock(touched_at=scenes.NOW, since=0),
    )
    elsewhere = scenes.change(snapshot=write_table(lobby), people=lobby.people)
    await club.bot.services.database.save(elsewhere)
    assert "1 open table that I cannot reach" in (await delete(ann)).text


async def test_a_deletion_that_fails_says_so(club, monkeypatch):
    def fail(*_):
        raise StorageError("the disk is full")

    ann = club.member("Ann")
    with monkeypatch.context() as failing:
        failing.setattr(people, "forget", fail)
        assert "could not finish deleting" in (await delete(ann)).text
    assert not any("Deleting" in it.text for it in ann.sees())
    assert "is deleted" in (await ann.tap("Delete forever")).text


async def test_a_deletion_says_that_it_is_under_way_before_it_begins(club, monkeypatch):
    async def watched(*_):
        meanwhile.append((ann.last.text, ann.last.buttons))
        return 0

    ann, meanwhile = club.member("Ann"), []
    monkeypatch.setattr("cogs.settings.privacy.delete_person", watched)
    assert "is deleted" in (await delete(ann)).text
    assert meanwhile == [("Deleting your data…", [])]


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(club):
    ann, bob = club.members("Ann", "Bob")
    await win(club, ann, bob)
    there = abroad(club, ann)
    await store(club, seat(ann), scenes.EASY, community=there.channel.guild.id)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()

    await club.wait(29 * DAY)
    await club.restart()
    assert "Bob" in await stored(club)
    await club.wait(DAY + 60)
    assert str(club.guild.id) not in await stored(club)
    assert ranking(await there.slash("leaderboard")) == [("🥇", "Ann", "1 win †")]
