"""What people type for `starts`."""

from datetime import UTC, datetime

import pytest

from bot.tournaments.starts import Doubt, UnclearStart, read_start

NOW = datetime(2027, 3, 2, 15, 0, tzinfo=UTC).timestamp()  # A Tuesday.


def written(seconds):
    return f"{datetime.fromtimestamp(seconds, UTC):%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("in 30 minutes", "03-02 15:30"),
        ("  IN  30   Mins ", "03-02 15:30"),
        ("45m", "03-02 15:45"),
        ("in 1h30", "03-02 16:30"),
        ("in 1 hour and 15 minutes", "03-02 16:15"),
        ("in 1,5 Stunden", "03-02 16:30"),
        ("en 2 días", "03-04 15:00"),
        ("in half an hour", "03-02 15:30"),
        ("in an hour", "03-02 16:00"),
        (f"<t:{NOW + 600:.0f}:R>", "03-02 15:10"),
        (f"<t:{NOW + 600:.0f}>", "03-02 15:10"),
        ("2027-03-05 20:00 UTC", "03-05 20:00"),
        ("2027-03-05T10:00:00Z", "03-05 10:00"),
        ("2027-03-05T20:00-05:00", "03-06 01:00"),
        ("20:00 UTC+2", "03-02 18:00"),
        ("8pm GMT-3", "03-02 23:00"),
        ("14:00 utc", "03-03 14:00"),
        ("20.30 Uhr MEZ", "03-02 19:30"),
        ("tomorrow at 7:30 pm New York time", "03-04 00:30"),
        ("Friday 8pm Europe/Berlin", "03-05 19:00"),
        ("Tuesday 14:00 UTC", "03-09 14:00"),
        ("April 10, 8pm ET", "04-11 00:00"),
        ("25/03 20:00 CET", "03-25 19:00"),
        ("25.03. 20:00 Berlin", "03-25 19:00"),
        ("8pm EST", "03-03 01:00"),
    ],
)
def test_a_clear_time_is_read(typed, meant):
    assert written(read_start(typed, NOW)) == meant


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("03/04 20:00 UTC", ["03-04 20:00", "04-03 20:00"]),
        ("tomorrow 8:30 UTC", ["03-03 08:30", "03-03 20:30"]),
        ("tomorrow at 8 UTC", ["03-03 08:00", "03-03 20:00"]),
        ("April 10 8pm EST", ["04-11 00:00", "04-11 01:00"]),
        ("tomorrow 8pm CST", ["03-03 12:00", "03-04 02:00"]),
        ("2027-03-28 02:30 Berlin", ["03-28 00:30", "03-28 01:30"]),
    ],
)
def test_an_ambiguous_time_is_asked_about(typed, readings):
    with pytest.raises(UnclearStart) as unclear:
        read_start(typed, NOW)

    assert [*map(written, unclear.value.readings)] == readings


@pytest.mark.parametrize(
    ("typed", "doubt"),
    [
        ("8pm", Doubt.NO_ZONE),
        ("2027-03-05 20:00", Doubt.NO_ZONE),
        ("20h30", Doubt.NO_ZONE),
        ("2027-03-05", Doubt.UNREADABLE),
        ("Friday UTC", Doubt.UNREADABLE),
        ("soon", Doubt.UNREADABLE),
        ("in 30", Doubt.UNREADABLE),
        ("25:00 UTC", Doubt.UNREADABLE),
        ("8pm Atlantis", Doubt.UNREADABLE),
        ("today 14:00 UTC", Doubt.PAST),
        ("<t:1>", Doubt.PAST),
        ("in 99999999999999999999 days", Doubt.TOO_FAR),
        ("9999-12-31 23:00 UTC-12", Doubt.TOO_FAR),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, doubt):
    with pytest.raises(UnclearStart) as unclear:
        read_start(typed, NOW)

    assert unclear.value.doubt is doubt
