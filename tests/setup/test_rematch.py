"""A rematch keeps the players' seats and invites them."""

from sqlalchemy import select

from storage import schema
from tests.scenes import STOCK, leave, newest, win
from tests.settings.test_privacy import delete, stored


def lobby(club):
    return next(seen for seen in reversed(club.public()) if "Start" in seen.labels).text


def invitations(club):
    return [seen for seen in club.public() if "Accept" in seen.labels]


def dealt_in(club):
    assert club.state.match
    return [seat.name for seat in club.state.seats]


async def after_a_match(club, **options):
    players = club.members("Annabel", "Bob", "Carol")
    await win(club, *players, **options)
    club.rig(["7H 9H"] * 4, STOCK, dealer=1)
    return players


async def test_the_players_keep_their_places_and_are_invited_once(club):
    ann, bob, carol = await after_a_match(club, computers=1)
    panel = await bob.tap("Rematch")
    seats = [line.partition(" ")[2] for line in lobby(club).partition("of 7\n")[2].splitlines()]
    assert seats[:4] == ["Annabel · invited", "Maple · normal", "Bob · host", "Carol · invited"]
    assert "Waiting for Annabel and Carol" in panel.text
    (invitation,) = invitations(club)
    assert invitation.stored.mention_user_ids == [ann.id, carol.id]

    await ann.tap("Accept")
    assert "Waiting for Carol." in newest(bob, "Waiting for").text
    await club.restart()
    assert [it.id for it in invitations(club)] == [invitation.id]
    await carol.tap("Rematch")
    assert not invitations(club)
    assert "invited" not in lobby(club)
    await bob.tap("Start")
    assert dealt_in(club) == ["Annabel", "Maple", "Bob", "Carol"]


async def test_somebody_who_never_comes_is_not_dealt_in_and_can_join_later(club):
    ann, bob, carol = await after_a_match(club)
    await ann.tap("Rematch")
    await ann.pick("Length", "3 hands")
    await bob.tap("Accept")
    await ann.tap("Start")
    assert dealt_in(club) == ["Annabel", "Bob"]
    assert not invitations(club)
    comings = select(schema.presences).filter_by(table_id=club.state.id)
    rows = await club.bot.services.database.read(lambda it: it.execute(comings).all())
    assert sorted(row.user_id for row in rows) == [ann.id, bob.id]
    await carol.tap("Rematch")
    assert "from the next hand" in (await carol.tap("Join")).text


async def test_a_host_is_asked_before_starting_with_none_of_the_invited(club):
    ann, *_ = await after_a_match(club)
    await ann.tap("Rematch")
    assert "you play only against computers" in (await ann.tap("Start")).text
    assert "You are the host" in (await ann.tap("Wait")).text
    await ann.tap("Start")
    await ann.tap("Start without them")
    assert dealt_in(club) == ["Annabel", "Maple"]
    assert [seen.id for seen in ann.sees() if seen.private] == [ann.hand.id]


async def test_a_spectator_who_taps_first_gets_a_seat_and_the_first_player_hosts(club):
    ann, bob, carol = await after_a_match(club)
    dan = club.member("Dan")
    assert "You are in" in (await dan.tap("Rematch")).text
    assert "· host" not in lobby(club)
    assert not invitations(club)
    assert "Only the host" in (await dan.tap("Start")).text
    await ann.tap("Leave")
    assert "· host" not in lobby(club)
    assert "You are the host" in (await carol.tap("Rematch")).text
    assert invitations(club)[0].stored.mention_user_ids == [bob.id]


async def test_a_spectator_is_not_kept_waiting_by_players_who_decline_or_never_come(club):
    ann, bob, carol = await after_a_match(club)
    dan = club.member("Dan")
    await dan.tap("Rematch")
    await club.wait(5 * 60)
    assert "Start without them" in (await dan.tap("Start")).labels
    for player in (ann, bob, carol):
        await player.tap("Leave")
    assert newest(dan, "You are the host").private


async def test_a_kept_seat_goes_to_nobody_else_until_it_is_declined_or_freed(club):
    ann, bob, carol = club.members("Annabel", "Bob", "Carol")
    club.rig(["7H", "2H", "3H", "4H", "5H", "6H", "9H"], "7C 3D")
    await club.start(ann, bob, carol, length="1", computers=4)
    await ann.tap("7H")
    dan = club.member("Dan")
    assert "Every seat is taken" in (await dan.tap("Rematch")).text
    await ann.tap("Rematch")
    assert "Every seat is taken" in (await dan.tap("Join")).text
    assert "A seat is kept for you" in (await bob.slash("eights play")).text
    assert "You have declined" in (await bob.tap("Decline")).text
    assert "You are in" in (await dan.tap("Rematch")).text

    await ann.tap("Seats")
    await ann.pick("Pick a seat", "Carol")
    await ann.tap("Free the seat")
    assert not invitations(club)
    assert "You are in" in (await carol.tap("Join")).text


async def test_somebody_whose_pings_are_off_has_a_seat_kept_without_a_mention(club):
    ann, bob, carol = await after_a_match(club)
    await bob.slash("preferences")
    await bob.tap("Turn pings off")
    await ann.tap("Rematch")
    assert "Bob · invited" in lobby(club)
    assert invitations(club)[0].text == f"<@{carol.id}>, you are invited to play Crazy Eights."


async def test_whoever_deletes_their_data_before_or_after_the_invitation_has_no_seat(club):
    ann, bob, carol = await after_a_match(club)
    await delete(carol)
    await bob.tap("Rematch")
    await delete(ann)
    assert "**Seats** · 1 of 7" in lobby(club)
    assert not invitations(club)
    assert "Annabel" not in await stored(club)


async def test_whoever_left_or_was_kicked_is_not_invited(club):
    ann, bob, carol = club.members("Annabel", "Bob", "Carol")
    dan = club.member("Dan", manage_messages=True)
    club.rig(["7H", "2H", "3H", "4H"], "7C 3D")
    await club.start(ann, bob, carol, dan, length="1")
    await leave(bob)
    await dan.slash("eights kick", player=carol.actor)
    await dan.tap("Kick")
    await ann.tap("7H")
    assert "You are in" in (await carol.tap("Rematch")).text
    assert [seat.name for seat in club.state.invited] == ["Annabel", "Dan"]


async def test_the_invitation_goes_when_the_lobby_closes(club):
    ann, *_ = await after_a_match(club)
    await ann.tap("Rematch")
    await club.wait(15 * 60)
    assert club.state is None
    assert not invitations(club)


async def test_computers_keep_quiet_in_a_rematch_if_the_server_has_since_asked_for_that(club):
    ann, *_ = await after_a_match(club)
    manager = club.member("Max", manage_guild=True)
    await manager.slash("eights-settings")
    await manager.pick("Remarks", "Computers keep quiet")
    await ann.tap("Rematch")
    assert not club.state.setup.remarks


async def test_reopening_a_rematch_mentions_nobody_again_until_they_have_played_again(club):
    ann, bob, _ = await after_a_match(club)
    await ann.tap("Rematch")
    await bob.tap("Decline")
    await ann.tap("Leave")
    await club.restart()
    await ann.tap("Rematch")
    assert "Bob · invited" in lobby(club)
    assert not invitations(club)

    await bob.tap("Join")
    assert club.state.seats[1].pings
    await club.wait(1)
    club.rig(["7H", "2H"], STOCK)
    await ann.tap("Start")
    await ann.tap("7H")
    await ann.tap("Rematch")
    assert invitations(club)[0].stored.mention_user_ids == [bob.id]
