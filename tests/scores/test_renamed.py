"""A player who changes their name."""

from storage import people
from tests.scenes import abroad, win
from tests.tournaments.scenes import Night


def rename(club, member, name):
    club.env.backend.get_member(club.guild.id, member.id).nick = name


async def test_a_new_name_shows_everywhere_after_one_command(club):
    ann, bob = club.members("Ann", "Bob")
    await win(club, ann, bob)
    rename(club, ann, "Zoe")
    assert "Zoe" in (await ann.slash("stats")).text
    for command in ("history", "leaderboard"):
        shown = (await bob.slash(command)).text
        assert ("Zoe" in shown, "Ann" in shown) == (True, False)


async def test_asking_about_a_renamed_player_brings_their_name_too(club):
    ann, bob = club.members("Ann", "Bob")
    await win(club, ann, bob)
    rename(club, ann, "Zoe")
    assert "Zoe" in (await bob.slash("stats", player=ann.actor)).text


async def test_a_table_takes_the_new_name_at_the_next_tap(club, under_way):
    alice, _ = await under_way()
    rename(club, alice, "Zoe")
    await alice.move()
    assert ("Zoe" in club.table.text, "Alice" in club.table.text) == (True, False)


async def test_a_nickname_stays_in_its_server(club, under_way):
    alice, _ = await under_way()
    there = abroad(club, alice)
    await club.env.settle()
    club.env.backend.get_member(there.actor.guild.id, alice.id).nick = "Zoe"
    await there.slash("help")
    assert club.state.seats[0].name == "Alice"


async def test_an_unchanged_name_or_a_strangers_writes_nothing(club, monkeypatch):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    await win(club, ann, bob)
    await club.restart()
    database, writes = club.bot.services.database, []
    monkeypatch.setattr(database, "write", lambda *job: writes.append(job))
    await ann.slash("help")
    await cy.slash("help")
    rename(club, cy, "Zoe")
    await cy.slash("help")
    assert writes == []
    assert not await database.read(people.is_known, cy.id)


async def test_a_tournament_seats_its_players_under_their_new_names(club):
    night = Night(club)
    ann, *_ = await night.open(4)
    rename(club, ann, "Zoe")
    await ann.slash("help")
    await night.tap(night.organiser, "Start now")
    (thread,) = night.threads.values()
    (table,) = (seen for seen in club.public(thread) if seen.is_table())
    assert ("Zoe" in table.text, "Ann" in table.text) == (True, False)
