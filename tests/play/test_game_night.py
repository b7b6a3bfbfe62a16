"""People walk away, come late, pause and fall out, and the game goes on."""

from sqlalchemy import select

from bot.tables.steps import stops
from storage import schema
from tests.scenes import end, leave, plain

DAY = 24 * 3600


def pings(club):
    return [
        seen for seen in club.public() if seen.stored.ping_user_ids and "your turn" in seen.text
    ]


def moves(club):
    return len(club.state.match.deal.moves)


async def test_a_slow_player_gets_one_ping_which_goes_when_they_move(club, under_way):
    alice, _ = await under_way()
    await club.wait(19)
    assert not pings(club)
    await club.wait(1)
    (ping,) = pings(club)
    assert ping.stored.content == f"<@{alice.id}>, it is your turn at Crazy Eights."
    assert ping.labels == ["My hand"]
    await club.wait(30)
    assert len(pings(club)) == 1
    await alice.tap("2C")
    assert not pings(club)


async def test_a_short_clock_pings_at_half_time_and_a_restart_does_not_strand_the_ping(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["2C 3C", "4C 5C"], "KC KD")
    await club.lobby(alice, bob)
    await alice.pick("Turn time", "20 seconds a turn")
    await alice.tap("Start")
    await club.wait(10)
    await club.restart()
    assert [ping.stored.ping_user_ids for ping in pings(club)] == [[alice.id]]
    await alice.tap("2C")
    assert [ping.stored.ping_user_ids for ping in pings(club)] == [[bob.id]]


async def test_the_clock_runs_per_turn_and_drawing_does_not_restart_it(club, under_way):
    alice, bob = await under_way(rules="classic")
    assert f"<t:{round(club.env.now().timestamp()) + 60}:R>" in club.table.text
    await club.wait(50)
    await alice.tap("Draw")
    await club.wait(9)
    assert alice.on_turn
    await club.wait(1)
    assert bob.on_turn
    assert not alice.on_turn
    assert "Alice ran out of time" in club.table.text


async def test_the_clock_calls_last_card_for_the_player(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["7C 4D", "3S 4S"], "6C 9D 10D")
    await club.start(alice, bob, rules="action")
    await club.wait(60)
    assert club.state.match.deal.moves == ("7C!",)


async def test_after_two_time_outs_a_computer_holds_the_seat_and_one_tap_takes_it_back(
    club, under_way
):
    alice, bob = await under_way()
    for card in ("2C", "3C"):
        assert club.state.host == alice.id
        await club.wait(60)
        await bob.tap(card)
    assert bob.on_turn  # The stand-in moved at once.
    assert "Alice · 4 · 🤖 away" in plain(club.table)
    assert club.state.host == bob.id
    held = [card for card, _ in alice.hand.cards]

    await alice.tap("Take my seat back")
    await bob.tap("4C")

    assert alice.on_turn
    assert [card for card, _ in alice.hand.cards] == held
    assert "away" not in club.table.text
    query = select(schema.moves.c.mover).order_by(schema.moves.c.number)
    made_by = await club.bot.services.database.read(lambda db: db.scalars(query).all())
    assert made_by == ["clock", "person", "clock", "person", "stand_in", "person"]


async def test_a_move_between_two_time_outs_keeps_the_seat(club, under_way):
    alice, bob = await under_way()
    await club.wait(60)
    for player in (bob, alice, bob):
        await player.move()
    await club.wait(60)
    assert "away" not in club.table.text


async def test_a_computer_takes_a_leavers_seat_until_they_want_it_back(club, under_way):
    alice, bob = await under_way()
    assert "a computer is playing for you" in (await leave(alice)).text
    assert alice.hand is None
    assert bob.on_turn
    assert "<t:" not in club.table.text
    assert len((await alice.tap("My hand", club.table)).cards) == 6
    assert "<t:" in club.table.text


async def test_with_nobody_present_the_table_pauses_and_closes_after_a_week(club, under_way):
    alice, _ = await under_way()
    await club.wait(600)
    assert "until a player comes back" in club.table.text
    assert moves(club) == 4
    await club.wait(6 * DAY)
    await alice.tap("Resume", club.table)
    assert alice.on_turn
    await club.wait(600)
    await club.wait(7 * DAY - 1000)
    assert club.state
    await club.wait(1000)
    assert "Nobody moved for a week" in club.public()[-1].text
    assert club.state is None


async def test_one_person_against_computers_has_no_clock_for_a_week(club, under_way):
    await under_way(1)
    await club.wait(7 * DAY - 1)
    assert (moves(club), pings(club)) == (0, [])
    await club.wait(1)
    assert club.state is None


async def test_a_latecomer_is_dealt_in_from_the_next_hand_on_the_worst_total(club, under_way):
    alice, bob = await under_way()
    carol = club.member("Carol")
    assert "from the next hand" in (await carol.tap("Join")).text
    assert "Joining next hand: Carol" in club.table.text
    while "The hand is over" not in club.table.text:
        await (alice if alice.on_turn else bob).move()
    await club.wait(8)
    assert "Bob · 8 · 19 pts" in plain(club.table)
    assert "Carol · 9 · 19 pts" in plain(club.table)
    assert [seen.id for seen in carol.sees()[-2:]] == [club.table.id, carol.hand.id]


async def test_nobody_can_join_for_the_last_hand(club, under_way):
    await under_way(length="1")
    assert "Join" not in club.table.labels
    assert (await club.member("Carol").slash("eights play")).labels == ["Open a thread"]


async def test_each_player_pauses_once_a_hand_and_any_resumes(club, under_way):
    alice, bob = await under_way()
    await club.wait(45)
    await alice.slash("eights pause")
    await club.wait(600)
    assert "paused" in (await alice.tap("2C")).text
    assert "not playing" in (await club.member("Carol").tap("Resume")).text
    await bob.tap("Resume")
    assert "used your pause" in (await alice.slash("eights pause")).text
    await club.wait(10 * 60 + 59)
    assert (alice.on_turn, moves(club)) == (True, 0)
    await club.wait(1)
    assert moves(club) == 1
    await bob.slash("eights pause")
    assert not bob.on_turn


async def test_once_the_cards_are_dealt_only_a_moderator_kicks(club, under_way):
    alice, bob, carol = await under_way(3)
    assert "only a moderator" in (await alice.slash("eights kick", player=bob.actor)).text
    hand, card = bob.hand, bob.hand.cards[0][1]["custom_id"]
    await club.member("Mod", manage_messages=True).slash("eights kick", player=bob.actor)
    assert bob.hand is None
    await alice.move()
    assert carol.on_turn
    assert "You were removed" in (await bob.tap("My hand", club.table)).text
    assert not (await bob.send_id(hand, card)).cards


async def test_a_moderator_or_a_lone_host_ends_a_match_at_once(club, under_way):
    alice, bob = await under_way()
    assert "Only a player" in (await club.member("Dev").slash("eights end")).text
    await end(club.member("Mod", manage_messages=True))
    assert club.state is None
    await club.start(alice, bob, rules="family")
    await leave(bob)
    await end(alice)
    assert "**Alice** ended the match" in club.public()[-1].text


async def test_outsiders_can_never_put_on_hold_a_game_that_people_are_playing(club, under_way):
    alice, _ = await under_way()
    carol = club.member("Carol")
    offer = await carol.slash("eights play")
    assert "Put it on hold" not in offer.labels
    answer = await carol.send_id(offer, f"aside:{club.state.id}::0::r")
    assert "People are playing" in answer.text
    assert alice.on_turn


async def test_an_idle_solo_table_is_put_on_hold_and_taken_up_again_later(club, under_way):
    (alice,) = await under_way(1)
    bob = club.member("Bob")
    await alice.move()
    match = club.state.match
    await club.wait(599)
    assert "Put it on hold" not in (await bob.slash("eights play")).labels
    await club.wait(1)
    await bob.slash("eights play", rules="party")
    await bob.tap("Put it on hold")
    assert "Party rules" in club.public()[-1].text
    assert "On hold" in club.table.text
    assert alice.hand is None
    assert "Another table is using this channel" in (await alice.tap("Resume")).text

    await bob.slash("eights end")
    await club.restart()
    await club.wait(1)
    await alice.slash("eights hand")

    assert club.state.match == match
    assert [seen.id for seen in alice.sees()[-2:]] == [club.table.id, alice.hand.id]
    assert alice.on_turn


async def test_downtime_never_times_a_player_out(club, under_way):
    alice, _ = await under_way()
    await club.wait(55)
    await club.bot.services.timekeeper.close()
    await club.wait(3600)
    await club.restart()
    await club.wait(59)
    assert (alice.on_turn, moves(club)) == (True, 0)
    await club.wait(1)
    assert moves(club) == 1


async def test_nor_does_a_lost_gateway(club, under_way):
    await under_way()
    club.dispatch("disconnect")
    await club.wait(299)
    club.dispatch("resumed")
    await club.wait(60)
    assert moves(club) == 0
    await club.wait(1)
    assert moves(club) == 1


async def test_a_computer_pauses_once_a_turn_and_not_once_a_draw(club):
    await club.restart(computer_pause_seconds=1.5)
    alice = club.member("Alice")
    club.rig(["2C 3C", "KD QD"], "4C 5H 6H 7C")
    await club.start(alice)
    await alice.tap("2C")
    await club.wait(1.4)
    assert moves(club) == 1
    await club.wait(0.11)
    assert "Maple drew 3 cards and played" in club.table.text


async def test_a_run_of_computers_shares_four_seconds(club):
    await club.restart(computer_pause_seconds=1.5)
    alice = club.member("Alice")
    club.rig(["7C 3C 4C"] * 16, "5C 6C")
    await club.start(alice, rules="party", computers=15)
    await alice.tap("3C")
    await club.wait(2)
    assert not alice.on_turn
    await club.wait(2.01)
    assert alice.on_turn


async def test_a_latecomer_has_no_say_until_they_are_dealt_in(club, under_way):
    alice, bob = await under_way()
    carol = club.member("Carol")
    await carol.tap("Join")
    await end(alice)
    for label in ("End the match", "Keep playing"):
        assert "can only watch" in (await carol.tap(label, club.table)).text
    assert "Only a player" in (await carol.slash("eights end")).text
    assert club.state.undecided == [bob.id]


async def test_leaving_on_my_turn_buys_no_time(club, under_way):
    alice, bob = await under_way()
    await club.wait(55)
    await leave(alice)
    await alice.tap("My hand")
    assert (moves(club), bob.on_turn) == (1, True)


async def test_after_a_restart_in_the_lobby_the_leader_is_pinged_at_once(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["2C 3C", "4C 5C"], "KC KD", dealer=0)
    await club.lobby(alice, bob)
    await club.restart()
    await alice.tap("Start")
    assert [ping.stored.ping_user_ids for ping in pings(club)] == [[bob.id]]


async def test_a_guest_can_start_once_the_host_has_been_silent_for_five_minutes(club):
    alice, bob, carol = club.members("Alice", "Bob", "Carol")
    await club.lobby(alice, bob)
    await club.wait(100)
    await alice.tap("Add computer")
    await club.wait(299)
    assert "Only the host" in (await bob.tap("Start")).text
    await club.wait(1)
    assert "Only the host" in (await carol.tap("Start")).text
    await bob.tap("Start")
    assert bob.hand.cards
    assert club.state.host == bob.id


async def test_a_slow_table_at_which_everyone_has_missed_a_turn_can_be_put_on_hold(club):
    alice, bob, carol = club.members("Alice", "Bob", "Carol")
    club.rig(["2C 3C 6C", "4C 5C 7C"], "KC KD")
    await club.lobby(alice, bob)
    await alice.pick("Turn time", "1 day a turn")
    await alice.tap("Start")
    await club.wait(DAY + 1)
    assert "Put it on hold" not in (await carol.slash("eights play")).labels
    await club.wait(DAY + 1)
    assert "Put it on hold" in (await carol.slash("eights play")).labels


async def test_one_person_puts_on_hold_only_so_many_tables_and_can_end_them(club, monkeypatch):
    monkeypatch.setattr(stops, "MOST_ON_HOLD", 1)
    alice = club.member("Alice")
    await club.start(alice)
    for expected in ("You are the host", "any more tables on hold"):
        await alice.slash("eights play")
        assert expected in (await alice.tap("Put it on hold")).text
        if club.state.match is None:
            await alice.tap("Start")
    for left in (1, 0):
        await end(alice)
        assert len(club.bot.services.tables) == left


async def test_no_clock_runs_out_before_the_bot_has_connected(club, under_way, monkeypatch):
    await under_way()

    async def never(self): ...

    monkeypatch.setattr(type(club.bot), "on_connect", never)
    await club.restart()
    await club.wait(300)
    assert moves(club) == 0
