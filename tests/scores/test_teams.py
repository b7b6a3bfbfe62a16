"""Partners: from the lobby to the ratings and the rematch."""

import re
from dataclasses import replace

import pytest

from bot.scoring import ratings
from bot.scoring.results import Attendance, MatchScore, Occupant
from storage import tables as stored
from tests.scenes import code_on, end, leave, newest, plain
from tests.setup.test_house_rules import save
from tests.tournaments.scenes import Night

STOCK = "JH 3D 4D 5D 6D 9D 10D JD 2S 3S 4S 5S 6S 9S 10S JS"
BLUE_WINS = ["KH", "5C 3S", "3C", "KC"]  # They count 0, 3, -50 and 10.


@pytest.fixture
def four(club):
    club.rig(BLUE_WINS, STOCK)
    return club.members("Alice", "Bob", "Carol", "Dev")


def lobby(club):
    return plain(next(seen for seen in reversed(club.public()) if "Start" in seen.labels))


def teams(club):
    return [[club.state.seats[seat].name for seat in team] for team in club.state.teams]


def result(member):
    return plain(newest(member, "the match"))


async def test_the_lobby_says_when_there_are_no_teams_and_offers_a_computer(club, four):
    await club.lobby(*four[:3], rules="crates")
    assert "No teams with 3 players: everyone plays alone. Add computer makes two" in lobby(club)
    await four[0].tap("Add computer")
    assert "🔵 Blue team\n👑 Alice · host\n👤 Carol\n🔶 Orange team\n👤 Bob\nMaple" in lobby(club)
    assert "No teams" not in lobby(club)


async def test_the_host_arranges_or_shuffles_the_teams_and_partners_sit_apart(club, four):
    alice, bob, *_ = four
    await club.lobby(*four, rules="crates")
    await alice.tap("Teams")
    await alice.tap("Shuffle teams")
    assert ["Alice", "Carol"] not in teams(club)
    await alice.tap("Shuffle teams")
    (partner,) = {*next(team for team in teams(club) if "Alice" in team)} - {"Alice"}
    rival = next(team for team in teams(club) if "Alice" not in team)[0]
    await alice.pick("Move a player to the other team", partner)
    await alice.tap(f"Change with {rival}")
    arranged = teams(club)
    assert ["Alice", rival] in arranged
    assert "Only the host" in (await bob.send_id(bob.last, f"teams-shuffle:{club.state.id}")).text
    await alice.tap("Start")
    assert [[seat.name for seat in club.state.seats[first::2]] for first in (0, 1)] == arranged


async def test_the_teams_score_sheet_is_no_wider_than_a_phone(club, four):
    await club.start(*four, rules="crates", length="3")
    await club.play_out(*four)
    head, *rows = newest(four[0], "wins hand 3").text.split("```")[1].strip("\n").splitlines()
    assert max(map(len, rows)) <= 26
    assert head.split() == ["#3", "Total"]


async def test_threes_that_count_alike_are_told_once(club):
    alice, bob = club.members("Alice", "Bob")
    club.rig(["KH", "3C 3D 3S"], "QH 4D 5D")
    await club.start(alice, bob, rules="crates")
    await alice.tap("KH")
    told = "Bob: a 3 with nothing to pair counts -50 (\N{MULTIPLICATION SIGN}3)"
    assert newest(alice, "wins hand 1").text.endswith(told)


async def test_a_team_wins_together_with_a_total_below_zero(club, four):
    alice, bob, carol, _ = four
    await club.start(*four, rules="crates", length="2")
    assert "deal 8 cards each, then 7" in club.table.text
    await alice.tap("KH")
    told = plain(newest(alice, "wins hand 1"))
    rows = ["-50   -50 Blue team", "  0     0  Alice", "-50   -50  Carol", " 13    13 Orange team"]
    assert "\n".join(rows) in told
    assert "Bob: a 3 with the 5 of clubs counts 3\n-# Carol: a 3 with nothing to pair" in told
    await club.wait(8)
    assert "Blue\xa0team\xa0-50 · 🔶\xa0Orange\xa0team\xa013" in plain(club.table)
    await club.play_out(*four)

    assert "🏆 🔵 Blue team wins the match" in result(alice)
    assert "Rating · Alice\xa0+16, Carol\xa0+16, Bob\xa0-16, Dev\xa0-16" in result(alice)
    assert "🔵 Blue team (Alice and Carol) beat 🔶 Orange" in plain(await bob.slash("history"))
    stats = plain(await alice.slash("stats", player=carol.actor))
    assert "In a team won 1 of 1" in stats
    assert "As your partner won 1 of 1" in stats
    assert "Average penalty -" in stats
    assert "Head to head" not in stats


async def test_a_stand_in_wins_for_the_partner_who_stayed(club, four):
    alice, _, carol, _ = four
    await club.start(*four, rules="crates", length="1")
    await leave(carol)
    await alice.tap("KH")
    assert "Alice · 0 pts\n🔵 Carol · -50 pts · left\n-# Absent" in result(alice)
    assert "Rating · Alice\xa0+16, Carol\xa0+0," in result(alice)
    assert "Absent" not in (await alice.slash("history")).text
    assert "Alice · 0 pts\n-# Rating 1016 (+16)\n" in plain(await alice.tap("Open"))
    assert "Absent" in (await carol.slash("history")).text


@pytest.mark.parametrize("stops", [False, True], ids=["leaves", "stops the match"])
async def test_a_lead_that_is_lost_after_a_partner_goes_costs_only_that_partner(club, four, stops):
    alice, bob, carol, dev = four
    await club.start(*four, rules="crates", length="2")
    await alice.tap("KH")
    club.rig(["8C 8D 8S", "KH", "8H 5C", "KC"], STOCK)
    await club.wait(8)
    await (end(carol) if stops else leave(carol))
    if stops:
        for member in (alice, bob, dev):
            await end(member)
    else:
        await bob.tap("KH")
    assert "Orange team wins" in result(alice)
    why = "Was ahead when play stopped" if stops else "A partner left"
    assert f"{why}, so no rating is lost" in result(alice)
    assert "Alice\xa0+0, Carol\xa0-16" in result(alice)


@pytest.mark.parametrize(("held", "change"), [("KH KC KS", "+0"), ("KH", "-16")])
async def test_a_partner_who_leaves_costs_no_rating_unless_the_hand_was_nearly_lost(
    club, four, held, change
):
    alice, bob, carol, _ = four
    club.rig(["3H 3C 3S 4C", held, "5C 5S 6C", "7C 7S 9C"], "2H 9D 9S 10D")
    await club.lobby(*four, rules="family", length="1")
    await club.set_options(alice, {"teams": True})
    await alice.tap("Start")
    await leave(carol)
    await club.play_out(*four)
    assert "Orange team wins" in result(bob)
    assert f"Alice\xa0{change}," in result(alice)


async def test_a_latecomer_takes_over_from_the_trailing_computer_or_waits(club, four):
    alice, bob, carol, dev = four
    club.rig(["KH", "KC", "3C", "QC"], STOCK)
    await club.start(alice, bob, rules="crates", length="3", computers=2)
    assert "in a computer's seat" in (await carol.tap("Join", club.table)).text
    await alice.tap("KH")
    await club.wait(8)
    await club.restart()
    assert teams(club) == [["Alice", "Birch"], ["Carol", "Bob"]]
    assert club.state.match.totals == (0, 10, -50, 10)
    join = next(it for it in club.table.buttons if it["label"] == "Join")["custom_id"]
    await dev.send_id(club.table, join)
    assert "Join" not in club.table.labels
    assert "would change the teams" in (await club.member("Fay").slash("eights play")).text
    assert "would change the teams" in (await club.member("Eve").send_id(club.table, join)).text


async def test_a_latecomer_gets_no_credit_for_the_computers_hands(club, four):
    alice, bob, carol, _ = four
    club.rig(["KH JC", "KC", "3C QC", "8S 8D"], STOCK)
    await club.start(alice, bob, rules="crates", length="2", computers=2)
    await carol.tap("Join", club.table)
    await alice.tap("Last card!")
    await alice.tap("KH")
    club.rig(["QC", "QH KC", "KH", "KS"], STOCK)
    await club.wait(8)
    assert "Maple wins hand 1" in plain(newest(alice, "wins hand 1"))
    assert club.state.seats[1].name == "Carol"
    await club.play_out(alice, bob, carol)
    assert "Carol · No extra cards" not in result(alice)
    assert "Hands won 0 of 1" in plain(await carol.slash("stats"))


async def test_a_latecomer_does_not_turn_three_players_into_teams(club, four):
    club.rig(BLUE_WINS[:3], STOCK)
    await club.start(*four[:3], rules="crates")
    assert "Join" not in club.table.labels


async def test_a_rematch_keeps_the_teams_whoever_is_missing(club, four):
    alice, bob, _, dev = four
    await club.start(*four, rules="crates", length="1")
    await leave(bob)
    await alice.tap("KH")
    await dev.tap("Rematch")
    await club.member("Eve").tap("Join")
    await alice.tap("Join")
    assert teams(club) == [["Alice", "Carol"], ["Dev", "Eve"]]
    await dev.tap("Start")
    assert teams(club) == [["Alice", "Maple"], ["Dev", "Eve"]]


async def test_a_shared_hand_of_the_ladder_is_dealt_at_its_size(club):
    alice, bob = club.members("Alice", "Bob")
    await club.start(alice, rules="crates", length="2", computers=1, level="easy")
    await end(alice)
    await alice.slash("history")
    await alice.tap("Open")
    replay = await alice.pick("Replay a hand", "Hand 2")
    await club.start(bob, deal=code_on(replay))
    assert [*map(len, club.state.match.deal.position.dealt[0])] == [7, 7]
    assert "deal 7 cards each ·" in club.table.text


async def test_many_wins_over_the_same_team_count_for_less(club, four):
    alice = four[0]
    gains = []
    for _ in range(6):
        await club.start(*four, rules="crates", length="1")
        await alice.tap("KH")
        gains.append(int(re.search(r"Alice\xa0(.+?),", result(alice))[1]))
    assert gains == [16, 15, 13, 6, 3, 1]
    assert result(alice).count("Many wins over the same people") == 2


async def test_a_tournament_has_no_teams_and_says_so(club):
    night = Night(club)
    first, *_ = await night.open(4, rules="crates", seats=4)
    assert "Tournaments have no teams" in night.post.text
    await night.tap(night.organiser, "Start now")
    live = club.bot.services.tables
    (entry,) = await club.bot.services.database.read(stored.seating, first.id)
    table = live.peek(entry.id)
    assert (len(table.seats), table.teams, table.match.rules.teams) == (4, (), False)


async def test_a_saved_party_game_can_be_the_servers_default(club):
    ann = club.member("Ann", manage_guild=True)
    await club.lobby(ann, rules="mayhem")
    await club.set_options(ann, {"teams": True, "deal": "ladder", "values": "crates"})
    ours = club.state.setup.rules
    await ann.tap("House rules")
    await save(ann, "Ours")
    await ann.slash("eights end")
    await ann.slash("eights-settings")
    await ann.pick("Default rules", "Ours")
    await club.lobby(ann)
    assert club.state.setup.rules == ours


def test_partners_are_rated_only_against_the_other_team():
    def changes(*people):
        seat = MatchScore(Occupant("Maple", None, "easy"), 0, 1, True, Attendance.STAYED)
        seats = [replace(seat, place=1 + n % 2, team=n % 2) for n in range(4)]
        for n in people:
            seats[n] = replace(seats[n], occupant=Occupant("", n + 1, None))
        return ratings.changes(seats, {3: ratings.START})

    assert changes(0, 2) == {}
    assert changes(0, 1, 2) == {0: 8000, 1: -16000, 2: 8000}
    assert changes(0, 1, 2, 3) == {0: 16000, 1: -16000, 2: 16000, 3: -16000}
