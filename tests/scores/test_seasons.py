"""A month ends: its champions are fixed, announced once, and found again in `/seasons`."""

from datetime import UTC, datetime

import discord
import pytest

from bot.sure_clock import BELIEVED_AFTER, LOOK_AGAIN
from storage.errors import StorageError
from storage.scores import seasons
from tests.home.scenes import notified
from tests.scenes import (
    DAY,
    HOSTILE,
    file_of,
    ranking,
    seat,
    shows_hostile_name_as_text,
    store,
    strangers,
)
from tests.settings.test_channels import choose
from tests.storage.scenes import HARD
from tests.tournaments.scenes import delete_data
from tests.tournaments.test_roles import holders

JANUARY = datetime(2026, 1, 1, tzinfo=UTC).timestamp()  # When simcord's clock begins.
CHAMPIONS = "Rating: **Ann** · +16\nMatch wins: **Ann** · 1 win\nPoints won: **Ann** · 10 pts\n"


@pytest.fixture
async def season(club):
    """Ann has beaten Bob in January, and champions are announced in `club.news`."""
    ann, bob = club.members("Ann", "Bob")
    club.admin, club.news = (
        club.member("Admin", manage_guild=True),
        club.guild.create_text_channel("news"),
    )
    await club.env.settle()
    await choose(club.admin, "Channel for champions", club.news)
    await store(club, seat(ann), seat(bob), at=JANUARY)
    return ann, bob


def announced(club):
    return [it.text for it in club.public(club.news) if "champions" in it.text]


async def end_month(club):
    await club.env.advance_time(31 * DAY + 2)


async def test_champions_are_announced_once_at_the_end_of_the_month(club, season):
    _, bob = season
    assert "No season has ended" in (await bob.slash("seasons")).text
    await club.env.advance_time(31 * DAY - 60)
    assert announced(club) == []
    await club.wait(62)
    await club.restart()
    await club.env.advance_time(31 * DAY)
    (text,) = announced(club)
    assert f"January 2026\n{CHAMPIONS}" in text

    bob.channel = club.news
    board = await bob.tap("Final leaderboards")
    assert board.private
    assert ranking(board) == [("🥇", "Ann", "+16, now 1016 †"), ("2", "Bob", "-16, now 984 †")]
    assert "Your rank: **2**" in board.text


async def test_a_month_that_ends_during_downtime_is_announced_by_its_own_shard_only(club, season):
    own = (club.guild.id >> 22) % 2
    await club.bot.get_cog("Seasons").keeper.close()
    await end_month(club)
    for shard, count in ((1 - own, 0), (own, 1), (own, 1)):
        await club.bot.services.database.close()
        await club.restart(shard_count=2, shard_ids=[shard])
        await club.env.advance_time(BELIEVED_AFTER + LOOK_AGAIN)
        assert len(announced(club)) == count


@pytest.mark.parametrize("history", [True, False], ids=["readable", "unreadable"])
async def test_a_stop_just_after_the_announcement_does_not_repeat_it(club, season, history):
    def stop(*_):
        raise StorageError("stopped")

    rule = {club.guild.default_role: discord.PermissionOverwrite(read_message_history=history)}
    club.news = club.guild.create_text_channel("other", overwrites=rule)
    await club.env.settle()
    await choose(club.admin, "Channel for champions", club.news)
    with club.monkeypatch.context() as patch:
        patch.setattr(seasons, "announced", stop)
        await end_month(club)
        await club.bot.get_cog("Seasons").keeper.close()
    await club.env.advance_time(DAY)  # Long after Discord has forgotten the nonce.
    await club.restart()
    await club.env.advance_time(BELIEVED_AFTER + LOOK_AGAIN)
    assert len(announced(club)) == 1


async def test_an_announcement_that_discord_fails_is_sent_a_minute_later(club, season):
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await end_month(club)
    assert announced(club) == []
    await club.wait(62)
    assert len(announced(club)) == 1


async def test_a_channel_that_the_bot_cannot_post_in_is_pointed_out_and_can_be_replaced(
    club, season
):
    rule = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed = club.guild.create_text_channel("closed", overwrites=rule)
    await club.env.settle()
    assert "I need" in (await choose(club.admin, "Channel for champions", closed)).text
    await end_month(club)
    assert club.public(closed) == []
    await choose(club.admin, "Channel for champions", club.news)
    assert len(announced(club)) == 1


async def test_nothing_is_announced_for_a_month_that_ended_with_no_channel_chosen(club, season):
    assert "not announced" in (await choose(club.admin, "Channel for champions")).text
    await end_month(club)
    await choose(club.admin, "Channel for champions", club.news)
    assert announced(club) == []
    assert CHAMPIONS in (await club.admin.slash("seasons")).text


async def test_a_champion_who_hides_or_deletes_loses_their_name_and_nobody_moves_up(club, season):
    ann, bob = season
    await end_month(club)
    await ann.slash("privacy")
    await ann.tap("Hide me")
    assert CHAMPIONS.replace("Ann", "A hidden player") in (await bob.slash("seasons")).text
    assert [name for _, name, _ in ranking(await bob.tap("Open"))] == ["Bob"]
    await ann.tap("Unhide me")
    assert CHAMPIONS in (await bob.slash("seasons")).text

    await club.admin.slash("leaderboard")
    await club.admin.tap("Moderate")
    await club.admin.pick("Remove someone", "Ann")
    assert "Ann" not in (await bob.slash("seasons")).text

    asked = await ann.tap("Delete…")
    await ann.press(asked, next(it for it in asked.buttons if it["label"].startswith("Delete")))
    assert CHAMPIONS.replace("Ann", "A former player") in (await bob.slash("seasons")).text


async def test_months_already_stored_are_listed_with_ties_and_open_their_boards(club):
    eve, bob = club.members(HOSTILE, "Bob")
    for month in range(8, 13):
        at = datetime(2025, month, 28, tzinfo=UTC).timestamp()
        await store(club, *((HARD, seat(bob)) if month == 12 else (seat(eve), HARD)), at=at)
    for guest in strangers(11):
        await store(club, guest, HARD, at=datetime(2025, 8, 1, tzinfo=UTC).timestamp())

    listed = await bob.slash("seasons")
    assert "**December 2025**\nNo champions this season.\n**November 2025**" in listed.text
    assert shows_hostile_name_as_text(listed)
    assert "and 10 others · 1 win" in (await bob.tap("Next")).text
    assert "Match wins · August 2025" in (await bob.tap("Open")).text
    assert len(ranking(await bob.tap("Next"))) == 2
    solo = await bob.pick("Leaderboard", "Against computers")
    assert ranking(solo)[0][2] == "won 1 of 1 †"
    assert "You were not on this leaderboard" in solo.text
    assert "**August 2025**" in (await bob.tap("Back")).text
    assert "do not know" in (await bob.send_id(listed, "season:2025-13:0:wins:0")).text


async def test_champions_are_mentioned_and_pictured_and_the_new_month_is_one_tap_away(club, season):
    ann, bob = season
    await end_month(club)
    assert notified(club, "champions") == [{ann.id}]
    (post,) = club.public(club.news)
    assert file_of(club, post)[1].startswith(b"\xff\xd8")
    bob.channel = club.news
    board = await bob.tap("This month")
    assert "This month" in board.text
    assert ranking(board) == []


async def test_the_role_passes_each_month_and_leaves_whoever_hides_or_deletes(club, season):
    ann, bob = season
    manager = club.member("Mo", manage_roles=True)
    offer = await manager.slash("seasons")
    assert "Give champions a role" not in (await bob.slash("seasons")).labels
    assert "Manage Roles" in (await bob.send_id(bob.last, "season-role")).text
    for _ in range(2):
        await manager.tap("Give champions a role", offer)
    (role,) = (it for it in club.bot.get_guild(club.guild.id).roles if "Champion" in it.name)
    assert (role.permissions.value, holders(club, role)) == (0, [])

    await end_month(club)
    assert holders(club, role) == [ann.id]
    await ann.tap("Hide me", await ann.slash("privacy"))
    assert holders(club, role) == []
    await ann.tap("Unhide me")
    assert holders(club, role) == [ann.id]
    moderator = club.member("Mia", manage_messages=True)
    await moderator.tap("Moderate", await moderator.slash("leaderboard"))
    await moderator.pick("Remove someone", ann.name)
    assert holders(club, role) == []
    await moderator.pick("Restore someone", ann.name)
    assert holders(club, role) == [ann.id]

    await store(club, seat(bob), seat(ann), at=JANUARY + 32 * DAY)
    await club.restart()
    await club.env.advance_time(28 * DAY)
    assert holders(club, role) == [bob.id]
    await delete_data(bob)
    assert holders(club, role) == []
