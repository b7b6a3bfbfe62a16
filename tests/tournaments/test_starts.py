"""What people type for `starts`."""

import subprocess
import sys
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.tournaments.refusals import TournamentRefused, Why
from bot.tournaments.typed_times import read_start

NOW = datetime(2027, 3, 2, 15, 0, tzinfo=UTC).timestamp()  # A Tuesday.


def read(typed, language="en", home=None):
    found = read_start(typed, NOW, language, home)
    return [f"{datetime.fromtimestamp(it, UTC):%m-%d %H:%M}" for it in found.times], found.certain


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("in 30 minutes", "03-02 15:30"),
        ("  IN  30   Mins ", "03-02 15:30"),
        ("in 1h30", "03-02 16:30"),
        ("in 1 hour and 15 minutes", "03-02 16:15"),
        ("in half an hour", "03-02 15:30"),
        ("in an hour", "03-02 16:00"),
        (f"<t:{NOW + 600:.0f}:R>", "03-02 15:10"),
        (f"<t:{NOW + 600:.0f}>", "03-02 15:10"),
        ("in two hours", "03-02 17:00"),
    ],
)
def test_a_plain_wait_or_a_timestamp_needs_no_confirming(typed, meant):
    assert read(typed) == ([meant], True)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("2027-03-05 20:00 UTC", ["03-05 20:00"]),
        ("2027-03-05T10:00:00Z", ["03-05 10:00"]),
        ("2027-03-05T20:00-05:00", ["03-06 01:00"]),
        ("20:00 UTC+2", ["03-02 18:00"]),
        ("8pm GMT-3", ["03-02 23:00"]),
        ("14:00 utc", ["03-03 14:00"]),
        ("tomorrow at 7:30 pm New York time", ["03-04 00:30"]),
        ("Friday 8pm Europe/Berlin", ["03-05 19:00"]),
        ("Tuesday 14:00 UTC", ["03-09 14:00"]),
        ("April 10, 8pm ET", ["04-11 00:00"]),
        ("25/03 20:00 CET", ["03-25 19:00"]),
        ("25.03. 20:00 Berlin", ["03-25 19:00"]),
        ("8pm EST", ["03-03 01:00"]),
        ("45m", ["03-02 15:45"]),
        ("20:00 2027-03-09 UTC", ["03-09 20:00"]),
        ("tonight at 12 CET", ["03-02 23:00"]),
        ("this Friday 8pm EST", ["03-06 01:00"]),
        ("8pm April 10 UTC", ["04-10 20:00"]),
        ("03/04 20:00 UTC", ["03-04 20:00", "04-03 20:00"]),
        ("tomorrow 8:30 UTC", ["03-03 08:30", "03-03 20:30"]),
        ("tomorrow at 8 UTC", ["03-03 08:00", "03-03 20:00"]),
        ("April 10 8pm EST", ["04-11 00:00", "04-11 01:00"]),
        ("tomorrow 8pm CST", ["03-03 12:00", "03-04 02:00"]),
        ("2027-03-28 02:30 Berlin", ["03-28 00:30", "03-28 01:30"]),
    ],
)
def test_any_other_time_is_proposed_in_each_of_its_readings(typed, readings):
    assert read(typed) == (readings, False)


@pytest.mark.parametrize(
    ("language", "typed", "readings"),
    [
        ("en", "20h", ["03-02 19:00", "03-03 11:00"]),
        ("en", "today 20h", ["03-02 19:00"]),
        ("en", "Tuesday 18:00", ["03-02 17:00"]),
        ("de", "Freitag 20.30 Uhr", ["03-05 19:30"]),
        ("de", "in 1,5 Stunden", ["03-02 16:30"]),
        ("de", "Friday 8pm", ["03-05 19:00"]),
        ("fr", "vendredi 20h", ["03-05 19:00"]),
        ("es", "el viernes a las 20:00", ["03-05 19:00"]),
        ("cs", "Zítra 20:00 UTC", ["03-03 20:00"]),
        ("ru", "через 30 минут", ["03-02 15:30"]),
        ("ja", "金曜日20時30分 JST", ["03-05 11:30"]),
        ("ja", "\N{FULLWIDTH DIGIT TWO}時間後", ["03-02 17:00"]),
        ("zh-TW", "星期五 20:00", ["03-05 19:00"]),
    ],
)
def test_it_is_read_in_the_organisers_language_and_the_servers_zone(language, typed, readings):
    assert read(typed, language, ZoneInfo("Europe/Berlin"))[0] == readings


def test_the_library_is_not_imported_until_a_time_is_typed():
    check = "import sys, bot.app; sys.exit('dateparser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("8pm", Why.NO_ZONE),
        ("2027-03-05 20:00", Why.NO_ZONE),
        ("20h", Why.NO_ZONE),
        ("April 10 UTC", Why.UNREADABLE_START),
        ("in 100 days", Why.DISTANT_START),
        ("20h30", Why.NO_ZONE),
        ("2027-03-05", Why.UNREADABLE_START),
        ("Friday UTC", Why.UNREADABLE_START),
        ("soon", Why.UNREADABLE_START),
        ("in 30", Why.UNREADABLE_START),
        ("25:00 UTC", Why.UNREADABLE_START),
        ("8pm Atlantis", Why.UNREADABLE_START),
        ("today 14:00 UTC", Why.PAST_START),
        ("<t:1>", Why.PAST_START),
        ("in 99999999999999999999 days", Why.UNREADABLE_START),
        ("9999-12-31 23:00 UTC-12", Why.DISTANT_START),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, why):
    with pytest.raises(TournamentRefused) as refused:
        read(typed)

    assert refused.value.why is why
