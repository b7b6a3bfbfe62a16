"""`/eights challenge`, and the same from a member's menu."""

import itertools

import discord
import pytest

from storage.errors import StorageError
from tests.scenes import (
    DAY,
    HOSTILE,
    abroad,
    newest,
    nonces,
    plain,
    shows_hostile_name_as_text,
    win,
)

WAIT = "has not accepted your last challenge"


async def challenge(host, guest, **options):
    return await host.slash("eights challenge", player=guest.actor, **options)


def invitations(club, channel=None):
    return [seen for seen in club.public(channel) if "Accept" in seen.labels]


def notified(club, words):
    """simcord's messages list every mention, whether or not it was allowed to notify."""
    (sent,) = (it.json for it in club.env.http_requests if words in str(it.json))
    return [int(user_id) for user_id in sent["allowed_mentions"].get("users", ())]


async def test_a_challenge_keeps_a_seat_and_the_host_hears_that_it_was_accepted(club):
    ann, bob = club.members("Ann", "Bob")
    await challenge(ann, bob, rules="action", length="2 hands")
    (invitation,) = invitations(club)
    assert plain(invitation) == f"<@{bob.id}>, Ann challenges you to Crazy Eights."
    assert invitation.labels == ["Accept", "Decline"]
    assert notified(club, "challenges you") == [bob.id]
    lobby = newest(bob, "Bob · invited").text
    assert "Action rules" in lobby
    assert "2 hands" in lobby

    await bob.tap("Accept")
    assert invitations(club) == []
    assert newest(ann, "**Bob** accepted the challenge").stored.mention_user_ids == [ann.id]
    await ann.tap("Start")
    assert ann.hand.cards
    assert bob.hand.cards


async def test_a_members_menu_challenges_them(club):
    ann, bob = club.members(HOSTILE, "Bob")
    await ann.actor.context_menu(club.channel, "Challenge to Crazy Eights", bob.actor)
    (invitation,) = invitations(club)
    assert shows_hostile_name_as_text(invitation)
    assert invitation.stored.mention_user_ids == [bob.id]


async def test_nobody_else_can_answer_for_the_challenged(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    await challenge(ann, bob)
    for member, label in itertools.product((ann, cy), ("Decline", "Accept")):
        assert "for someone else" in (await member.tap(label)).text
    assert club.state.playing == [ann.id]
    assert [seat.name for seat in club.state.invited] == ["Bob"]
    assert not any("the challenge" in seen.text for seen in club.public())


async def test_a_declined_challenge_cannot_be_repeated_anywhere_for_a_day(club):
    ann, bob = club.members("Ann", "Bob")
    await challenge(ann, bob)
    await bob.tap("Decline")
    assert notified(club, "declined the challenge") == [ann.id]
    assert WAIT in (await challenge(ann, bob)).text
    assert invitations(club) == []

    await ann.slash("privacy")
    await ann.tap("Delete…")
    await ann.send_id(ann.last, "forget-confirmed")
    await club.restart()
    there = abroad(club, ann)
    bob_there = there.actor.guild.add_member(bob.actor.user)
    await club.env.settle()
    assert WAIT in (await there.slash("eights challenge", player=bob_there)).text
    assert club.public(there.channel) == []

    await club.wait(DAY)
    await challenge(ann, bob)
    assert len(invitations(club)) == 1


async def test_a_lapsed_challenge_leaves_a_trace_and_can_be_sent_once_more_in_an_hour(club):
    ann, bob = club.members("Ann", "Bob")
    await challenge(ann, bob)
    await club.wait(3601)
    assert "challenge to Bob ended" in plain(newest(bob, "without an answer"))
    assert notified(club, "without an answer") == []
    await challenge(ann, bob)
    assert len(invitations(club)) == 1
    await club.wait(2 * 3600)
    assert WAIT in (await challenge(ann, bob)).text


async def test_starting_without_the_challenged_leaves_a_trace(club):
    ann, bob = club.members("Ann", "Bob")
    await challenge(ann, bob)
    await ann.tap("Start")
    await ann.tap("Start without them")
    assert f"challenge to <@{bob.id}>" in newest(bob, "without an answer").text


async def test_playing_a_match_together_lifts_the_wait(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    await challenge(ann, bob)
    await bob.tap("Decline")
    await ann.slash("eights end")
    await club.wait(3601)
    await win(club, cy, bob)
    assert WAIT in (await challenge(ann, bob)).text
    await win(club, cy, ann, bob)
    await challenge(ann, bob)
    assert len(invitations(club)) == 1


async def test_an_ignored_challenge_holds_back_its_sender_alone(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    await challenge(ann, bob)
    await club.wait(16 * 60)
    assert invitations(club) == []
    assert WAIT in (await challenge(ann, bob)).text
    await challenge(cy, bob)
    assert "Cy" in invitations(club)[0].text


@pytest.mark.parametrize("how", ["Accept", "Join", "/eights hand", "challenging back"])
async def test_a_welcome_challenge_can_be_repeated_at_once(club, how):
    ann, bob = club.members("Ann", "Bob")
    await challenge(ann, bob)
    if how == "challenging back":
        await ann.slash("eights end")
        await challenge(bob, ann)
        await bob.slash("eights end")
    else:
        await (bob.slash(how[1:]) if how.startswith("/") else bob.tap(how))
        await ann.slash("eights end")
    await challenge(ann, bob)
    assert invitations(club)[0].stored.mention_user_ids == [bob.id]


async def test_somebody_whose_pings_are_off_can_answer_and_is_not_notified(club):
    ann, bob = club.members("Ann", "Bob")
    await bob.slash("preferences")
    await bob.tap("Turn pings off")
    await challenge(ann, bob)
    assert len(invitations(club)) == 1
    assert notified(club, "challenges you") == []


async def test_oneself_bots_outsiders_and_unknown_rules_open_nothing(club):
    ann, bob = club.members("Ann", "Bob")
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    outsider = club.env.create_user("outsider")
    assert "cannot challenge yourself" in (await challenge(ann, ann)).text
    assert "Bots cannot" in (await ann.slash("eights challenge", player=robot)).text
    assert "cannot see this chat" in (await ann.slash("eights challenge", player=outsider)).text
    assert (await challenge(ann, bob, rules="poker")).private
    assert club.public() == []
    await challenge(ann, bob)
    assert len(invitations(club)) == 1


async def test_a_member_who_cannot_see_the_channel_is_not_challenged(club, monkeypatch):
    """Discord gives the permissions of a member who is named in a command, and simcord does not."""
    ann, bob = club.members("Ann", "Bob")
    monkeypatch.setattr(discord.Member, "resolved_permissions", discord.Permissions.none())
    assert "Bob cannot see this chat" in (await challenge(ann, bob)).text
    assert club.public() == []


async def test_a_challenge_that_could_not_be_saved_does_not_count(club, monkeypatch):
    async def fail(change):
        raise StorageError("the disk is full")

    ann, bob = club.members("Ann", "Bob")
    with monkeypatch.context() as patch:
        patch.setattr(club.bot.services.database, "save", fail)
        assert "could not save" in (await challenge(ann, bob)).text
    await challenge(ann, bob)
    assert len(invitations(club)) == 1


async def test_a_busy_channel_sends_nothing_and_shows_the_way_to_a_lobby_of_ones_own(club):
    ann, bob = club.members("Ann", "Bob")
    await club.start(ann)
    answer = await challenge(ann, bob)
    assert "No challenge was sent" in answer.text
    assert invitations(club) == []
    await ann.tap("Put it on hold", answer)
    await challenge(ann, bob, rules="family")
    assert "Family rules" in newest(bob, "Bob · invited").text
    assert len(invitations(club)) == 1


async def test_a_host_challenges_one_person_at_a_time_to_their_lobby(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    await challenge(ann, bob)
    assert "waiting for an answer" in (await challenge(ann, cy)).text
    assert "A seat is kept for you" in (await challenge(bob, ann)).text
    await bob.tap("Accept")
    assert "has a seat in this lobby" in (await challenge(ann, bob)).text
    await ann.slash("eights kick", player=bob.actor)
    assert "was kicked" in (await challenge(ann, bob)).text
    await challenge(ann, cy, length="4")
    assert "4 hands" in newest(cy, "Cy · invited").text
    assert invitations(club)[0].stored.mention_user_ids == [cy.id]


async def test_a_challenge_is_withdrawn_when_its_sender_leaves_the_lobby_to_a_guest(club):
    ann, bob, carol = club.members("Ann", "Bob", "Carol")
    await challenge(ann, bob)
    await carol.tap("Join")
    await ann.tap("Leave")
    assert invitations(club) == []
    assert [seat.name for seat in club.state.seats] == ["Carol"]


async def test_a_second_challenge_in_a_lobby_is_not_dropped_as_a_repeat_of_the_first(club):
    ann, bob, cleo = club.members("Ann", "Bob", "Cleo")
    await challenge(ann, bob)
    await bob.tap("Decline")
    await challenge(ann, cleo)
    first, second = nonces(club, "challenges you")
    assert first != second
