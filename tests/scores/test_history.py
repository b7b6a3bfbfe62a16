"""Looking back: finished matches, replays, records and shared deals."""

from typer.testing import CliRunner

from bot.cli.main import app
from storage import people
from tests.scenes import (
    STOCK,
    abroad,
    channel_without_files,
    code_on,
    end,
    file_of,
    leave,
    newest,
    ranking,
    seat,
    store,
    strangers,
    win,
)


async def test_history_is_paged_newest_first_and_a_match_leads_back_to_its_page(club):
    ann, bob = club.members("Ann", "Bob")
    assert "No finished matches yet" in (await ann.slash("history")).text
    for at, guest in enumerate(strangers(6)):
        await store(club, seat(ann), guest, at=at)
    await store(club, *strangers(2))

    first = await ann.slash("history")
    assert first.private
    assert first.text.startswith("### Your matches\n**Ann** beat Guest 5")
    assert first.labels.count("Open") == 5
    assert "rating +16" in (await ann.tap("Older")).text
    assert "🥈 **Guest 0**" in (await ann.tap("Open")).text
    assert "Page 2" in (await ann.tap("Back")).text
    assert "**Guest 0** beat Guest 1" in (await ann.tap("Everyone")).text
    assert "Matches here" in (await bob.slash("history")).text


async def test_a_hand_is_stepped_through_face_up_and_downloaded_after_a_restart(club, tmp_path):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    await club.bot.services.database.write(people.change_preferences, cy.id, words_only=True)
    club.rig(["7H 9H", "KS QS"], "7C 3D 4D 5D 6D")
    await club.start(ann, bob, length="1", rules="action")
    await club.play_out(ann, bob)
    await club.restart()

    await cy.slash("history")
    await cy.tap("Open")
    shown = await cy.pick("Replay a hand", "Hand 1")
    assert "as dealt" in shown.text
    assert "**Ann** · 2 cards\n7, 9 of hearts" in shown.text
    assert "**Bob** · 2 cards\nqueen, king of spades" in shown.text
    assert not shown.parts(11)
    assert "Ann played **7 of hearts**" in (await cy.tap("Next")).text
    assert "Bob got 3 of diamonds" in (await cy.tap("Next")).text
    assert "move 1 of 3" in (await cy.tap("Back")).text
    assert "**Ann** played their last card" in (await cy.tap("Last")).text
    assert "Bob drew 1 card" in (await cy.pick("Jump to", "Move 2")).text
    assert "as dealt" in (await cy.tap("First")).text
    assert (await ann.tap("Replay")).parts(11), "others get the pictures"

    name, data = file_of(club, await cy.tap("Download"))
    (tmp_path / name).write_bytes(data)
    read = CliRunner().invoke(app, ["replay", str(tmp_path / name)])
    assert read.exit_code == 0
    assert "9 of hearts" in read.output
    assert name == f"hand-{code_on(shown)}.json"
    assert "🥇 **Ann**" in (await cy.tap("Back to match")).text


async def test_a_replay_says_when_the_clock_or_a_stand_in_moved(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    club.rig(["7H 9S", "2H", "KS"], STOCK)
    await club.start(ann, bob, cy, length="1")
    await leave(bob)
    await club.wait(62)
    await cy.tap("Replay")
    assert "Ann ran out of time" in (await cy.tap("Next")).text
    assert "A computer made this move for Bob" in (await cy.tap("Next")).text


async def test_no_id_reaches_a_hand_in_play_or_another_servers(club):
    ann, bob = club.members("Ann", "Bob")
    club.rig(["7H", "2H"], STOCK)
    await club.start(ann, bob, length="3")
    table = club.state.id
    await ann.tap("7H")
    await club.wait(9)
    assert club.state.deal_number == 2

    shown = await bob.tap("Replay")
    assert "Hand 1 · as dealt" in shown.text
    assert "Match" not in shown.labels
    assert "move 1 of 1" in (await bob.send_id(shown, f"step:{table}:1:{2**62}:0")).text

    there = abroad(club, bob)
    for member, number in ((bob, 2), (there, 1)):
        anything = await member.slash("history")
        for custom_id, data in (
            (f"replay:{table}:{number}", {}),
            (f"step:{table}:{number}:0:0", {}),
            (f"record:{table}:{number}", {}),
            (f"jump:{table}:{number}", {"values": ["0"], "component_type": 3}),
            (f"listed-deal:{table}:0:0", {"values": [str(number)], "component_type": 3}),
            (f"match:{table}:0:0:0", {}),
        ):
            answer = await member.send_id(anything, custom_id, **data)
            assert answer.text.startswith("I cannot find that finished")


async def test_a_download_names_the_permission_that_it_lacks(club):
    ann, bob = club.members("Ann", "Bob")
    await win(club, ann, bob)
    ann.channel = channel_without_files(club)
    await ann.slash("history")
    await ann.tap("Open")
    await ann.pick("Replay a hand", "Hand 1")
    assert "**Attach Files**" in (await ann.tap("Download")).text


async def test_a_shared_deal_gives_the_opener_the_winners_cards_and_counts_nowhere(club):
    ann, bob, cy = club.members("Ann", "Bob", "Cy")
    await club.start(ann, bob, length="1", rules="family")
    dealt = club.state.match.deal.position
    await club.play_out(ann, bob)
    winner = 0 if "Ann wins" in newest(cy, "the hand").text else 1
    board = ranking(await ann.slash("leaderboard", by="wins"))

    code = code_on(await cy.tap("Replay"))
    await cy.tap("Play this deal")
    await cy.tap("Start")
    assert club.state.seat_of(cy.id) == winner
    assert club.state.match.deal.position.dealt == dealt.dealt
    assert "Maple (normal)" in club.table.text
    await club.play_out(cy)
    assert f"{(ann, bob)[winner].name} won" in newest(cy, "same seat").text
    assert ranking(await ann.slash("leaderboard", by="wins")) == board
    assert "no scores" in (await cy.slash("stats")).text

    for written in (code.lower().replace("-", ""), f" {code.replace('-', '  ')} "):
        await club.start(ann, deal=written)
        assert club.state.match.deal.position.dealt == dealt.dealt
        await end(ann)


async def test_the_code_of_no_finished_hand_is_refused(club):
    ann, bob = club.members("Ann", "Bob")
    await club.start(ann, bob)
    there = abroad(club, bob)
    for code in ("nonsense", "0000-0000-0000-0000", club.state.match.deal.code):
        answer = await there.slash("eights play", deal=code)
        assert "code" in answer.text
        assert [seen for seen in there.sees() if not seen.private] == []
