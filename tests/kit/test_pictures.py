"""Card art, lessons and charts, judged by their pixels."""

import pickle
import re
import subprocess
import sys
from functools import partial
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.engine.cards import JOKER, Card, Rank, Suit
from bot.scoring.results import Occupant
from bot.screens.kit.words import Words
from bot.screens.pictures import art, charts, labels, letters, roles
from bot.screens.pictures.captions import Captions
from bot.screens.pictures.names import EMOJIS, emoji_name
from bot.screens.pictures.podium import Placed, podium
from tests.scenes import file_of, win

DARK, LIGHT = "#313338", "#ffffff"


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def in_grey(png, theme, side):
    picture = opened(png)
    shown = Image.alpha_composite(Image.new("RGBA", picture.size, theme), picture)
    return shown.convert("L").resize((side, side), Image.Resampling.LANCZOS)


@pytest.fixture(scope="module")
def drawn():
    return {thing: art.emoji(thing) for thing in EMOJIS.values()}


def test_every_card_and_suit_has_a_name_that_discord_accepts_and_reads_well_aloud():
    assert set(EMOJIS.values()) > {*Card, *Suit}
    assert all(re.fullmatch(r"[a-z0-9_]{2,32}", name) for name in EMOJIS)
    things = [Card("QC"), Card("10H"), JOKER, Suit.HEARTS]
    assert list(map(emoji_name, things)) == ["queen_of_clubs", "10_of_hearts", "joker", "hearts"]


def test_every_emoji_is_within_discords_limits_and_has_clear_corners(drawn):
    for png in drawn.values():
        assert len(png) <= 256 * 1024
        assert opened(png).size == (128, 128)
        assert opened(png).getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_no_two_emojis_look_alike_on_a_button_without_colour(drawn, theme):
    small = {thing: in_grey(drawn[thing], theme, 18) for thing in (*Card, *Suit)}
    for one, other in combinations(small, 2):
        _, contrast = ImageChops.difference(small[one], small[other]).getextrema()
        assert contrast >= 64, (one, other)


def test_the_bots_own_process_does_without_pillow():
    check = "import sys, bot.cli.run; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_card_is_drawn_the_same_every_time(drawn):
    assert pickle.loads(pickle.dumps(art.emoji))(Card("QH")) == drawn[Card("QH")]


@pytest.mark.parametrize(
    ("lesson", "suits"),
    [
        (art.following, {Suit.HEARTS, Suit.CLUBS, Suit.SPADES}),
        (art.naming, {Suit.SPADES, Suit.DIAMONDS}),
    ],
)
def test_a_lesson_is_a_low_strip_with_the_suits_it_teaches(lesson, suits):
    picture = opened(lesson())
    assert picture.width >= 4 * picture.height
    colours = {"#" + bytes(rgba[:3]).hex() for _, rgba in picture.getcolors(1 << 16)}
    assert {suit for suit, ink in art.INKS.items() if ink in colours} == suits


def test_a_full_table_with_latecomers_and_awkward_names_gets_a_chart():
    names = [r"$\frac$", "山田太郎", "🃏", "W" * 32, "a\nb", "محمد", *"ABCDEFGHIJ"]
    totals = [[deal * seat for seat in range(14 if deal < 59 else 16)] for deal in range(60)]
    chart = charts.totals_chart(charts.Totals(names, totals, 500, r"$\hand$"))
    assert chart.height <= chart.width
    assert not chart.has_transparency_data, "the theme must not show through"


def test_the_same_match_gives_the_same_chart_and_the_target_shows():
    match = (["Alice", "Bob"], [[0, 40], [100, 40]])
    totals = charts.Totals(*match, 100, "Hand")
    chart = charts.totals_chart(totals)
    assert chart == charts.totals_chart(pickle.loads(pickle.dumps(totals)))
    assert chart != charts.totals_chart(charts.Totals(*match, None, "Hand"))


def test_a_podium_has_its_chart_below_it_and_the_chart_stays_sharp():
    totals = charts.Totals(["Alice", "Bob"], [[0, 40], [100, 40]], 100, "Hand")
    placed, chart = [Placed(1, "Bob", "40")], charts.totals_chart(totals).convert("RGB")
    alone, both = (
        Image.open(BytesIO(podium("", Rank.EIGHT, placed, it)), formats=["JPEG"])
        for it in (None, totals)
    )
    below = both.crop((0, alone.height, *both.size))
    assert below.size == chart.size
    assert max(ImageStat.Stat(ImageChops.difference(below, chart)).mean) < 2


def captions(*names):
    people = [Occupant(name, user_id, None) for user_id, name in enumerate(names, 1)]
    given = Captions(Words().among(people), people)
    return [*map(given.of, people)], given.key()


@pytest.mark.parametrize("name", ["สมชาย", "प्रिया", "🎉", "שרה", "محمد", "Sam שרה", "ສົມ", "𠮷田"])
def test_a_name_that_cannot_be_drawn_gets_a_marker_which_the_text_explains(name):
    shown, key = captions("Bob", name)
    assert shown == ["Bob", "[A]"]
    assert key == f"-# In the picture: [A] {Words().name(Occupant(name, 2, None))}"


def test_names_that_would_be_drawn_alike_get_markers_too():
    long = "Bartholomew the "
    names = ["Sam", "Sam 🎉", long + "First", long + "Second", "[A]", "Ann 🎉", "🎉", "🎉"]
    marked = [f"[{letter}] {name}" for letter, name in zip("ABCDE", names, strict=False)]
    assert captions(*names)[0] == [*marked, "Ann 🎉", "[F]", "[G]"]


def test_a_text_that_has_to_shorten_names_explains_the_same_markers():
    people = [Occupant("Anna-Maria שרה", 1, None), Occupant("🎉", 2, None)]
    key = Captions(Words(longest_name=5), people).key()
    assert key == "-# In the picture: [A] Anna…, [B] 🎉"


def test_a_name_that_is_cut_short_ends_in_an_ellipsis_that_can_be_drawn():
    short = labels.shortened("W" * 32, labels.NAME_ROOM)
    assert short == "WWWWW…"
    assert all(map(letters.find, short))


def test_a_title_leaves_out_a_name_that_it_would_garble():
    draw = partial(podium, wild=Rank.EIGHT, placed=[Placed(1, "Bob", "5")], chart=None)
    assert draw("ערב Friday · 3 hands") == draw("3 hands") != draw("Friday · 3 hands")


@pytest.mark.parametrize(
    "name", ["山田たろう", "サクラ", "김민준", "张伟", "陳怡君", "Їжак", "Işıl Ğ", "Řehoř", "Łucja"]
)
def test_a_name_in_any_of_the_bots_alphabets_is_kept_whole(name):
    assert captions(name) == ([name], None)
    assert labels.shortened(labels.drawable(name), labels.NAME_ROOM) == name


@pytest.mark.parametrize(
    "draw",
    [
        lambda name: charts.totals_chart(charts.Totals([name], [[5]], None, name)).tobytes(),
        lambda name: podium("", Rank.EIGHT, [Placed(1, name, "5")], None),
        lambda name: roles.which_card_does_what([roles.Tile((Card("8S"),), name)]),
    ],
    ids=["chart", "podium", "roles"],
)
def test_chinese_japanese_and_korean_are_drawn_and_not_left_as_boxes(draw):
    assert len({*map(draw, ("张", "伟", "あ", "い", "김", "민"))}) == 6


@pytest.mark.parametrize("ratings", [[1500.0, 1500.4], [1500.0, 1500.0]])
def test_a_rating_that_has_not_moved_gets_a_chart(ratings):
    chart = opened(charts.rating_chart(ratings, "Match"))
    assert chart.width > chart.height


def test_a_chart_of_nothing_is_refused():
    with pytest.raises(ValueError, match="at least one rating"):
        charts.rating_chart([1000], "Match")
    with pytest.raises(ValueError, match="every seat"):
        charts.Totals(["Alice"], [[0, 5]], None, "Hand")


async def test_the_text_under_a_podium_says_who_its_marker_stands_for(club):
    await win(club, *club.members("สมชาย", "Bob"))
    ending = club.public()[-1]
    assert "-# In the picture: [A] สมชาย" in ending.text
    placed = [Placed(1, "[A]", "0 pts"), Placed(2, "Bob", "2 pts")]
    assert file_of(club, ending)[1] == podium("Classic · 1 hand", Rank.EIGHT, placed, None)
