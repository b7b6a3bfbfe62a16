"""The end of a hand, and of a match."""

import shutil
from io import BytesIO

import pytest
from PIL import Image

from bot.delivery.painter import PAINTERS
from tests.camera import on_screen
from tests.scenes import file_of, lead, newest, plain, win


def sheet(seen):
    return seen.text.split("```")[1].strip("\n").splitlines()


async def test_the_sheets_rows_add_up_after_many_hands_and_for_a_latecomer(club):
    alice, bob, carol = club.members("Alice", "Bob", "Carol")
    club.rig(["7H", "4H", "2H"], "7C 3D", dealer=1)
    await club.start(alice, bob, length="8")
    for number in range(1, 8):
        if number == 6:
            await carol.tap("Join")
        await alice.tap("7H")
        latest = sheet(newest(alice, f"hand {number}\n"))
        rows = [row.split() for row in latest[1:]]
        assert [sum(map(int, row[:-2])) for row in rows] == [int(row[-2]) for row in rows]
        await club.wait(8)
    assert latest == [
        "1-5  #6  #7 Total",
        "  0   0   0     0 Alice",
        " 24       2    26 Carol",
        " 20   4   4    28 Bob",
    ]


async def test_wide_names_and_namesakes_leave_the_sheet_in_line(club):
    players = club.members("山田太郎山田太郎山田太郎", "Sam```", "Sam```")
    club.rig(["7H", "KH", "2H"], "7C 3D")
    await club.start(*players, length="2")
    await players[0].tap("7H")
    assert sheet(newest(players[0], "wins hand 1")) == [
        " #1 Total",
        "  0     0 山田太郎山田太…",
        "  2     2 Sam\uff40\uff40\uff40 #2",
        " 10    10 Sam\uff40\uff40\uff40 #1",
    ]


async def test_the_cards_left_are_in_words_as_well_as_in_pictures(club, sit_down):
    alice, _ = await sit_down(["7C", "3S KS 4H"], "6C 2D")
    await alice.tap("7C")
    assert "king_of_spades" not in newest(alice, "wins hand 1").text
    result = await alice.tap("Details")
    assert (result.private, result.labels) == (True, ["Replay", "Review", "Play this deal"])
    assert "<:king_of_spades:" in result.text
    assert "4 of hearts; 3, king of spades\n-# 4 + 3 + 10 = 17" in plain(result)


async def test_even_a_single_hand_ends_with_a_podium_that_has_alt_text(club):
    await win(club, *club.members("Sam", "Sam"), computers=1)
    ending = club.public()[-1]
    assert Image.open(BytesIO(file_of(club, ending)[1])).size == (900, 600)
    assert ending.parts(12)[0]["items"][0]["description"] == (
        "The winners' podium. The totals, best first: Sam #1 0, Maple 2, Sam #2 3."
    )


async def test_a_result_is_up_and_its_table_gone_before_the_podium_is_painted(club, monkeypatch):
    meanwhile = []

    async def paint(*_):
        meanwhile.extend(club.public())
        return b"podium"

    monkeypatch.setattr(PAINTERS, "run", paint)
    await win(club, *club.members("Alice", "Bob"))
    assert "Rematch" in meanwhile[-1].labels
    assert not any(it.is_table() for it in meanwhile)
    assert club.public()[-1].id == meanwhile[-1].id
    assert file_of(club, club.public()[-1])[1] == b"podium"


async def test_the_penalty_of_a_single_card_is_not_a_bare_number(club):
    alice, bob = club.members("Alice", "Bob")
    await win(club, alice, bob)
    assert "Bob · 2 pts" in plain(newest(alice, "wins the hand"))
    assert "2 of hearts\n-# 2 pts\n" in plain(await alice.tap("Details"))


async def test_ready_on_the_result_is_counted_and_the_next_deal_cuts_it_to_a_line(club, sit_down):
    alice, bob = await sit_down(["7C", "3S KS 4H"], "6C 2D")
    await alice.tap("7C")
    result = newest(alice, "wins hand 1")
    refusal = await club.member("Onlooker").tap("Ready", result)
    assert (refusal.private, "Ready:" in result.text) == (True, False)
    await alice.tap("Ready", result)
    assert "Ready: 1 of 2" in newest(alice, "wins hand 1").text
    stale = result.buttons[0]["custom_id"]
    await club.restart()
    await bob.tap("Ready", result)
    assert club.state.deal_number == 2
    past = newest(alice, "wins hand 1")
    assert (past.text, past.labels) == ("Alice wins hand 1", ["Details"])
    assert (await alice.send_id(past, stale)).cards


async def test_a_matchs_last_result_stays_whole_and_has_no_ready(club):
    alice, bob = club.members("Alice", "Bob")
    await lead(club, alice, bob)
    await club.play_out(alice, bob)
    first, last, _ = club.public()
    assert ("```" in first.text, "```" in last.text, last.labels) == (False, True, ["Details"])


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
async def test_a_result_for_six_takes_half_a_phones_screen(club):
    players = club.members("Alice", "Bob", "Chandra", "Dev", "Emma", "Farid")
    club.rig(["7H", *["KS QS JD 10D 9C 4C 3H"] * 5], "7C 3D")
    await club.start(*players)
    await players[0].tap("7H")
    async with on_screen(club, players[1]) as page:
        box = await page.locator(".channel-message").filter(has_text="wins hand").bounding_box()
    assert box["height"] <= 844 / 2
