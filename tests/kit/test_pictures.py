"""Card art, lessons and charts, judged by their pixels."""

import gc
import pickle
import re
import subprocess
import sys
from io import BytesIO
from itertools import combinations

import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageChops, ImageStat

from bot.engine.cards import JOKER, Card, Rank, Suit
from bot.screens.pictures import art, charts, labels, plots, roles
from bot.screens.pictures.names import EMOJIS, emoji_name

# Matplotlib tells of a missing glyph or a collapsed axis by a warning.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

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
    chart = plots.totals(charts.Totals(names, totals, 500, r"$\hand$"))
    assert chart.height <= chart.width
    assert chart.getextrema()[3] == (255, 255), "the theme must not show through"


def test_the_same_match_gives_the_same_chart_and_the_target_shows():
    match = (["Alice", "Bob"], [[0, 40], [100, 40]])
    totals = charts.Totals(*match, 100, "Hand")
    chart = plots.totals(totals)
    assert chart == plots.totals(pickle.loads(pickle.dumps(totals)))
    assert chart != plots.totals(charts.Totals(*match, None, "Hand"))


def test_a_podium_has_its_chart_below_it_and_the_chart_stays_sharp():
    totals = charts.Totals(["Alice", "Bob"], [[0, 40], [100, 40]], 100, "Hand")
    placed, chart = [charts.Placed(1, "Bob", "40")], plots.totals(totals).convert("RGB")
    alone, both = (
        Image.open(BytesIO(charts.podium("", Rank.EIGHT, placed, it)), formats=["JPEG"])
        for it in (None, totals)
    )
    below = both.crop((0, alone.height, *both.size))
    assert below.size == chart.size
    assert max(ImageStat.Stat(ImageChops.difference(below, chart)).mean) < 2


def test_names_on_a_chart_stay_short_legible_and_distinct():
    names = ["🤖 Maple", "🎉", "Żółć", "Sam", "Sam 🎉", "a\nb", "W" * 32]
    assert labels.seat_labels(names, 78) == [
        "Maple",
        "#2",
        "Żółć",
        "#4 Sam",
        "#5 Sam",
        "a b",
        "WWWWW…",
    ]


@pytest.mark.parametrize(
    "name", ["山田たろう", "サクラ", "김민준", "张伟", "陳怡君", "Їжак", "Işıl Ğ", "Řehoř", "Łucja"]
)
def test_a_name_in_any_of_the_bots_alphabets_is_kept_whole(name):
    assert labels.seat_labels([name], 78) == [name]


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize(
    "draw",
    [
        lambda name: plots.totals(charts.Totals([name], [[5]], None, name)).tobytes(),
        lambda name: charts.podium("", Rank.EIGHT, [charts.Placed(1, name, "5")], None),
        lambda name: roles.which_card_does_what([roles.Tile((Card("8S"),), name)]),
    ],
    ids=["chart", "podium", "roles"],
)
def test_chinese_japanese_and_korean_are_drawn_and_not_left_as_boxes(draw):
    assert len({*map(draw, ("张", "伟", "あ", "い", "김", "민"))}) == 6


@pytest.mark.parametrize("ratings", [[1500.0, 1500.4], [1500.0, 1500.0]])
def test_a_rating_that_has_not_moved_gets_a_chart_and_leaves_no_figure_behind(ratings):
    chart = opened(charts.rating_chart(ratings, "Match"))
    assert chart.width > chart.height
    gc.collect()
    assert not [thing for thing in gc.get_objects() if type(thing) is Figure]


def test_a_chart_of_nothing_is_refused():
    with pytest.raises(ValueError, match="at least one rating"):
        charts.rating_chart([1000], "Match")
    with pytest.raises(ValueError, match="every seat"):
        charts.Totals(["Alice"], [[0, 5]], None, "Hand")


def test_the_bot_can_name_emojis_and_charts_without_loading_a_drawing_library():
    script = (
        "import sys, bot.screens.pictures.charts, bot.screens.pictures.names;"
        "print({'PIL', 'matplotlib', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
