"""The end of a hand, and of a match."""

from io import BytesIO

from PIL import Image

from tests.scenes import file_of, newest, plain, win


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
        rows = [row.split() for row in sheet(newest(alice, f"hand {number}\n"))[1:]]
        assert [sum(map(int, row[:-2])) for row in rows] == [int(row[-2]) for row in rows]
        await club.wait(8)
    assert sheet(newest(alice, "hand 7\n")) == [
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
        "  0     0 山田太郎山田太郎",
        "  2     2 Sam\uff40\uff40\uff40 #2",
        " 10    10 Sam\uff40\uff40\uff40 #1",
    ]


async def test_the_cards_left_are_in_words_as_well_as_in_pictures(club, sit_down):
    alice, _ = await sit_down(["7C", "3S KS 4H"], "6C 2D")
    await alice.tap("7C")
    result = newest(alice, "wins hand 1")
    assert "<:king_of_spades:" in result.text
    assert "4 of hearts; 3, king of spades\n-# 4 + 3 + 10 = 17" in plain(result)


async def test_even_a_single_hand_ends_with_a_podium_that_has_alt_text(club):
    await win(club, *club.members("Sam", "Sam"), computers=1)
    ending = club.public()[-1]
    assert Image.open(BytesIO(file_of(club, ending)[1])).size == (900, 600)
    assert ending.parts(12)[0]["items"][0]["description"] == (
        "The winners' podium. The totals, best first: Sam #1 0, Maple 2, Sam #2 3."
    )


async def test_the_penalty_of_a_single_card_is_not_a_bare_number(club):
    alice, bob = club.members("Alice", "Bob")
    await win(club, alice, bob)
    assert "2 of hearts\n-# 2 pts\n" in plain(newest(alice, "wins the hand"))
