"""Only a new lobby, a match's result and a mention make a sound."""

import discord
import pytest

from tests.scenes import without_bot_user


@pytest.mark.parametrize("has_bot_user", [True, False])
async def test_a_match_notifies_the_channel_at_its_lobby_and_its_result(
    club, monkeypatch, has_bot_user
):
    def note(*args, **named):
        message = create(*args, **named)
        if not message.is_ephemeral:
            silent = message.flags & discord.MessageFlags.suppress_notifications.flag
            (quiet if silent else loud).append(str(message.components))
        return message

    if not has_bot_user:
        without_bot_user(club)
    loud, quiet, create = [], [], club.env.backend.commit_message
    monkeypatch.setattr(club.env.backend, "commit_message", note)
    alice, bob = club.members("Alice", "Bob")
    club.rig(["2C 3C", "9C 4C"], "KC KD KH KS")
    await club.lobby(alice, bob, length="2 hands", rules="family")
    await alice.slash("eights table")  # The lobby is posted again.
    await alice.tap("Start")
    await club.play_out(alice, bob)
    lobby, result = loud
    assert ("Start" in lobby, "Rematch" in result) == (True, True)
    assert len(quiet) >= 4


async def test_a_ping_makes_a_sound(club, under_way):
    alice, _ = await under_way()
    await club.wait(45)
    ping = club.public()[-1].stored
    assert (ping.ping_user_ids, ping.flags) == ([alice.id], 0)
