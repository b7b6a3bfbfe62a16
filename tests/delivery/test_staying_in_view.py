"""The game stays at the bottom of the channel: the table, then the viewer's hand."""

from itertools import product

import pytest

from bot.engine.cards import Suit
from tests.scenes import nonces, win


def at_the_bottom(club, player):
    return [seen.id for seen in player.sees()[-2:]] == [club.table.id, player.hand.id]


def private(player):
    return [seen for seen in player.sees() if seen.private]


async def chat(club, member, messages):
    for _ in range(messages):
        await member.actor.send(club.channel, "chat")


async def test_a_little_chat_brings_down_only_the_hand_whose_turn_comes(club, under_way):
    alice, bob = await under_way()
    table, hers = club.table.id, alice.hand.id
    await chat(club, bob, 3)
    await alice.move()
    assert (club.table.id, alice.hand.id, bob.last.id) == (table, hers, bob.hand.id)
    assert "2 of clubs on top" in bob.hand.text
    assert len(private(bob)) == 1


async def test_twelve_messages_bring_the_table_down_but_only_once_a_minute(club, under_way):
    (alice,) = await under_way(1)
    first = club.table.id
    await club.wait(61)
    await chat(club, alice, 11)
    await alice.move()
    assert club.table.id == first
    await chat(club, alice, 1)
    await alice.move()
    assert at_the_bottom(club, alice)
    assert len(private(alice)) == 1
    second = club.table.id
    await chat(club, alice, 12)
    await alice.move()
    assert club.table.id == second


async def test_a_deleted_table_comes_back_at_once(club, under_way):
    alice, _ = await under_way()
    await club.member("Mod", manage_messages=True).actor.delete(club.table.handle)
    assert at_the_bottom(club, alice)


async def test_anyone_can_bring_the_table_down(club, under_way):
    alice, bob = await under_way()
    for asker in (alice, club.member("Spectator")):
        await bob.actor.send(club.channel, "chat")
        await asker.slash("eights table")
        assert at_the_bottom(club, alice)
        assert at_the_bottom(club, bob)
        assert len(private(alice)) == 1


async def test_a_table_near_an_hour_old_is_posted_anew_and_not_edited(club, under_way):
    (alice,) = await under_way(1)
    first = club.table.id
    await club.wait(54 * 60)
    await alice.move()
    assert club.table.id == first
    await club.wait(2 * 60)
    await alice.move()
    assert club.table.id != first
    assert at_the_bottom(club, alice)


async def test_a_player_whose_token_has_died_is_pinged_and_has_their_hand_in_one_tap(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["2C 3C", "4C 5C"], "KC KD")
    await club.lobby(alice, bob)
    await alice.pick("Turn time", "1 hour a turn")
    await alice.tap("Start")
    await club.wait(16 * 60)
    before = len(club.env.http_requests)
    await alice.tap("2C")
    assert not any("webhooks" in call.path for call in club.env.http_requests[before:])
    assert bob.last.stored.ping_user_ids == [bob.id]
    assert "Your turn" in (await bob.tap("My hand", bob.last)).text


async def test_my_hand_replaces_the_hand_that_was_there(club, under_way):
    alice, _ = await under_way()
    await alice.tap("My hand")
    await alice.slash("eights hand")
    assert len(private(alice)) == 1


async def test_a_made_up_button_deletes_no_message(club):
    alice, bob = club.members("Alice", "Bob")
    await win(club, alice, bob)
    await bob.slash("eights play")
    shown, live = club.public(), club.state.id
    for message, custom_id in product(shown, ("hand:1:0", f"rules:{live}:0")):
        await alice.send_id(message, custom_id)
    assert [it.id for it in club.public()] == [it.id for it in shown]


async def test_an_orphan_copy_removes_itself_when_tapped_and_still_gives_the_hand(club, under_way):
    alice, _ = await under_way()
    orphan = club.table
    club.env.inject_error("DELETE", "/channels/*", status=403, code=50013)
    await alice.slash("eights table")
    assert sum(seen.is_table() for seen in club.public()) == 2
    assert (await alice.tap("My hand", orphan)).cards
    assert club.table.id != orphan.id


async def test_a_copy_is_numbered_in_the_database_before_it_is_sent(club, under_way):
    alice, _ = await under_way()
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    before = len(club.env.http_requests)
    await alice.actor.slash(club.channel, "eights table")
    await club.wait(0.6)
    await club.restart()
    await club.wait(1)
    sent = [it.json for it in club.env.http_requests[before:] if it.path.endswith("/messages")]
    assert [body["nonce"].rpartition("c")[2] for body in sent] == ["3", "3", "4"]
    assert all(it["custom_id"].endswith(":4") for it in club.table.buttons)


async def test_a_result_that_a_crash_kept_from_being_posted_is_posted_after_it(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["7C", "KS 9D"], "6C 2D")
    await club.start(alice, bob, length="1")
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await alice.tap("7C")
    assert not any("wins" in seen.text for seen in club.public())
    await club.restart()
    assert [seen.text.split("\n")[0] for seen in club.public()] == [
        "### Alice wins the hand",
        "### 🏆 Alice wins the match",
    ]


@pytest.mark.parametrize("every_turn", [False, True])
async def test_a_switch_posts_every_turn_as_a_message_of_its_own(club, every_turn):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["7C 4D 5D", "KS 9D"], "6C 2D 3D 5C")
    await club.lobby(alice, bob)
    if every_turn:
        await alice.tap("Announce every turn")
    await alice.tap("Start")
    await alice.tap("7C")
    for label in ("Draw", "5C"):
        await bob.tap(label)
    posted = [seen.text.split(" <:")[0] for seen in club.public() if seen.stored.content]
    assert posted == ["Alice played", "Bob drew 3 cards and played"] * every_turn


async def test_until_the_emojis_exist_the_same_screens_use_words(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "/applications/*/emojis", status=400, code=30008, times=None)
    await club.restart()
    alice, bob = club.members("Alice", "Bob")
    club.rig(["10H 4D", "KS 9D"], "6H 2D")
    await club.start(alice, bob)
    assert alice.hand.labels == ["4 of diamonds", "10 of hearts", "Draw", "More"]
    await alice.tap("10 of hearts")
    assert "Hearts to follow" in club.table.text
    assert "<:" not in club.table.text + bob.hand.text
    assert not club.table.parts(11)


async def test_emojis_are_uploaded_and_commands_synced_only_once(club):
    club.env.backend.application_emojis.clear()
    await club.restart()
    assert len(club.env.backend.application_emojis) == 81
    before = len(club.env.http_requests)
    await club.restart()
    assert {call.method for call in club.env.http_requests[before:]} == {"GET"}
    assert club.bot.services.delivery.context.emojis[Suit.HEARTS].name == "hearts"


async def test_no_view_is_left_in_discord_pys_store(club, under_way):
    alice, _ = await under_way()
    await alice.move()
    store = club.bot._connection._view_store
    assert (store._views, store._synced_message_views) == ({}, {})


async def test_a_table_that_keeps_being_deleted_waits_for_the_next_move(club, under_way):
    alice, _ = await under_way()
    cleaner = club.member("Cleaner", manage_messages=True).actor
    for _ in range(4):
        await cleaner.delete(club.table.handle)
    assert not club.public()
    await alice.move()
    assert at_the_bottom(club, alice)


async def test_a_spectator_cannot_move_a_table_that_is_at_the_bottom_already(club, under_way):
    await under_way()
    first = club.table.id
    await club.member("Spectator").slash("eights table")
    assert club.table.id == first


async def test_a_closed_lobby_says_so_even_after_a_passing_error(club):
    alice = club.member("Alice")
    await club.wait(7200)
    await alice.slash("eights play")
    club.env.inject_error("PATCH", "/channels/*", status=503)
    await alice.tap("Leave")
    await club.wait(1)
    assert "has closed" in club.public()[0].text


async def test_the_table_does_not_wait_for_the_post_of_a_named_suit(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["8C 4D 5D", "KS 9D"], "6C 2D")
    await club.start(alice, bob)
    await alice.tap("8C")
    since = len(club.env.http_requests)
    await alice.tap("Spades (0)")
    calls = club.env.http_requests[since:]
    assert [it.method for it in calls if it.path.startswith("/channels")] == ["PATCH", "POST"]


async def test_a_named_suit_that_buries_the_table_brings_it_down_with_the_same_move(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["8C 4D 5D", "KS 9D"], "6C 2D")
    await club.lobby(alice, bob)
    await alice.pick("Turn time", "1 hour a turn")
    await alice.tap("Start")
    await club.wait(61)
    await chat(club, bob, 11)
    await alice.tap("8C")
    await alice.tap("Spades (0)")
    assert at_the_bottom(club, bob)


async def test_a_ping_after_a_pause_is_not_dropped_as_a_repeat_of_the_one_before(club, under_way):
    _, bob = await under_way()
    await club.wait(21)
    await bob.slash("eights pause")
    await bob.tap("Resume")
    await club.wait(21)
    first, second = nonces(club, "it is your turn")
    assert first != second
