"""Who hears what becomes of a table while they are not looking."""

import pytest

from tests.scenes import STOCK, end, newest, nonces, plain
from tests.setup.test_challenges import notified


@pytest.mark.parametrize("how", ["host", "moderator", "clock"])
async def test_a_closed_lobby_tells_those_in_it_and_promises_no_hand(club, how):
    ann, bob = club.members("Ann", "Bob")
    await club.lobby(ann, bob)
    assert "You are in" in bob.last.text
    if how == "clock":
        await club.wait(16 * 60)
    else:
        closer = ann if how == "host" else club.member("Mod", manage_messages=True)
        await closer.slash("eights end")
    assert notified(club, f"<@{bob.id}>") == ([bob.id] if how == "host" else [ann.id, bob.id])
    assert "closed" in club.public()[-1].text
    assert not any("You are in" in seen.text for seen in bob.sees())


async def test_closing_ones_own_empty_lobby_posts_nothing_more(club):
    ann = club.member("Ann")
    await club.lobby(ann)
    await ann.slash("eights end")
    assert len(club.public()) == 1


async def test_a_host_who_has_waited_hears_once_that_somebody_joined(club):
    ann, bob, cy, dev = club.members("Ann", "Bob", "Cy", "Dev")
    await club.lobby(ann, bob)
    assert len(club.public()) == 1  # She is still looking.
    await club.wait(90)
    await cy.tap("Join")
    await dev.tap("Join")
    assert "Cy joined" in plain(club.public()[-1])
    assert notified(club, "joined your") == [ann.id]
    await ann.tap("Start")
    await club.wait(10)
    assert not any("turn" in (seen.stored.content or "") for seen in club.public())


async def test_a_host_hears_that_a_guest_started_the_match(club):
    ann, bob = club.members("Ann", "Bob")
    await club.lobby(ann, bob)
    await club.wait(5 * 60)
    await bob.tap("Start")
    assert notified(club, "started the match") == [ann.id]
    assert (await ann.tap("My hand", newest(ann, "started the match"))).cards


async def test_a_moderators_end_mentions_the_players(club, under_way):
    alice, bob = await under_way()
    await end(club.member("Mod", manage_messages=True))
    assert notified(club, f"<@{bob.id}>") == [alice.id, bob.id]


async def test_a_table_on_hold_takes_its_suit_message_along(club):
    ann = club.member("Ann")
    await club.restart(computer_pause_seconds=2)
    club.rig(["8S 3H 4H", "QC 5S"], STOCK)
    await club.start(ann)
    await ann.tap("8S")
    await ann.tap("Hearts (2)")

    def suit_messages():
        return [seen for seen in club.public() if "hearts" in (seen.stored.content or "")]

    assert len(suit_messages()) == 1
    await ann.slash("eights play")
    await ann.tap("Put it on hold")
    assert suit_messages() == []
    await ann.slash("eights end")
    await ann.slash("eights hand")
    assert len(suit_messages()) == 1
    first, again = nonces(club, suit_messages()[0].text)
    assert first != again
