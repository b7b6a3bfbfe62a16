"""Limits that Discord's reference states, and that play seldom comes near."""

import asyncio
from dataclasses import replace
from unittest.mock import AsyncMock

from simcord import interactions

from bot.delivery.member_lookup import MemberLookup
from cogs.kit import files
from tests.scenes import STOCK, file_of, nonces


async def test_a_named_suit_late_in_a_very_long_match_has_a_nonce_that_discord_takes(club):
    ann, tables = club.member("Ann"), club.bot.services.tables
    club.rig(["8S 3H 4H", "QC 5S"], STOCK)
    await club.start(ann, club.member("Bob"))
    await club.as_bot(
        tables.change(club.state.id, lambda it, now: replace(it, pings_deleted=16**12))
    )
    await ann.tap("8S")
    await ann.tap("Hearts (2)")
    assert max(map(len, nonces(club, "hearts"))) == 25


async def test_an_export_fits_one_request_though_a_larger_file_is_allowed(club, monkeypatch):
    def boosted(*args, **fields):
        record, payload = usual(*args, **fields)
        return record, payload | {"attachment_size_limit": 100 * 2**20}

    ann, usual = club.member("Ann"), interactions.base_payload
    monkeypatch.setattr(interactions, "base_payload", boosted)
    await ann.slash("privacy")
    _, plain = file_of(club, await ann.tap("Export"))
    monkeypatch.setattr(files, "LARGEST_UPLOAD", len(plain) - 1)
    assert file_of(club, await ann.tap("Export"))[0].endswith(".json.gz")


async def test_no_minute_holds_more_requests_for_members_than_their_share(monkeypatch):
    guild, lookup, answered = AsyncMock(), MemberLookup(a_minute=2), []
    with monkeypatch.context() as patch:
        for second in (0, 50, 51, 61, 62):
            patch.setattr(asyncio.get_running_loop(), "time", lambda now=second: now)
            answered.append(await lookup.find(guild, [1]) is not None)
    assert answered == [True, True, False, True, False]


async def test_the_bot_asks_for_no_event_that_its_invitation_would_not_bring(club):
    """Discord tells of bans only those who may ban, or read the audit log."""
    assert {name for name, on in club.bot.intents if on} == {"guilds", "guild_messages"}
