"""Tournaments' screens at their largest, for `tests/kit/test_limits.py`."""

from dataclasses import replace
from datetime import UTC

from bot.home.screens.pings import stop_button
from bot.screens.settings.roles import RoleFault
from bot.tables.state.seats import Seat
from bot.tables.views import TableView
from bot.tournaments.matches import dealt_table
from bot.tournaments.screens import calls, history, news, own_place, post, questions, table_result
from bot.tournaments.series import SeriesTable, totals
from bot.tournaments.state import End, News
from bot.tournaments.typed_times import MOST_READINGS, Readings
from tests.kit.extremes import ID, NOW
from tests.kit.worst import SIXTY_PICKUPS, worst
from tests.tournaments.nights import LONGEST_ZONE, largest_tournaments


def _series_table(crowd):
    finished = largest_tournaments(crowd.name)[2]
    return SeriesTable(finished, 1000, totals([finished.entrants] * 10))


@worst(post.post)
def tournament_posts(draw, w, crowd):
    return (draw(it, b"png", threads=False) for it in largest_tournaments(crowd.name))


@worst(post.rules)
def rules(draw, w, crowd):
    night = largest_tournaments(crowd.name)[0]
    yield draw(replace(night, setup=replace(night.setup, rules=SIXTY_PICKUPS, rule_set=crowd.name)))


@worst(own_place.own_place)
def own_places(draw, w, crowd):
    return (draw(it, ID, None) for it in largest_tournaments(crowd.name))


@worst(news.announcement)
def announcements(draw, w, crowd):
    signed_up, seated, _ = largest_tournaments(crowd.name)
    user_ids = news.audience(seated, News.PAUSED)[0]
    for it in {*News} - {News.ENDED, News.ROLE, *news.INVITATIONS}:
        yield draw(signed_up, it, user_ids)
    yield draw(replace(signed_up, end=End.CANCELLED), News.ENDED, user_ids)


@worst(news.role_not_given, names=False)
def roles_not_given(draw, w, crowd):
    return (draw(largest_tournaments(crowd.name)[2], fault) for fault in RoleFault)


@worst(history.history)
def histories(draw, w, crowd):
    finished = largest_tournaments(crowd.name)[2]
    table = _series_table(crowd)
    tables = [
        replace(table, latest=replace(finished, series=replace(finished.series, id=ID - it)))
        for it in range(history.MOST_SERIES)
    ]
    yield draw([replace(finished, id=ID - it) for it in range(history.PAGE + 1)], 1, tables, ID)


@worst(history.series_table)
def series_tables(draw, w, crowd):
    yield draw(_series_table(crowd), ID, 1, ID)


@worst(news.invitation)
def invitations(draw, w, crowd):
    signed_up, seated, _ = largest_tournaments(crowd.name)
    return (
        draw(signed_up, news.audience(seated, News.PAUSED)[0], it) for it in (None, stop_button)
    )


@worst(questions.skip_or_stop)
def ways_to_stop(draw, w, crowd):
    return (draw(it, NOW) for it in largest_tournaments(crowd.name)[:2])


@worst(questions.created, names=False)
def creations(draw, w, crowd):
    yield draw(largest_tournaments(crowd.name)[0])


@worst(table_result.unplayed)
def unplayed_tables(draw, w, crowd):
    finished = largest_tournaments(crowd.name)[2]
    game = finished.rounds[0].games[0]
    seats = [Seat(crowd.name, ID - player) for player in game.players]
    yield draw(finished, TableView.of(dealt_table(finished, game, ID, seats, "secret", 0)))


@worst(calls.to_table, names=False)
def calls_to_tables(draw, w, crowd):
    yield draw(largest_tournaments(crowd.name)[1], 1)


@worst(news.removal, names=False)
def removals(draw, w, crowd):
    yield draw(ID)


@worst(questions.confirm_cancelling)
def cancellations(draw, w, crowd):
    yield draw(largest_tournaments(crowd.name)[0])


@worst(questions.confirm_withdrawing, names=False)
def withdrawals(draw, w, crowd):
    yield draw(largest_tournaments(crowd.name)[1], ID)


@worst(questions.confirm_removing, names=False)
def removals_to_confirm(draw, w, crowd):
    yield draw(largest_tournaments(crowd.name)[1], ID)


@worst(questions.confirm_starting, names=False)
def early_starts(draw, w, crowd):
    yield draw(largest_tournaments(crowd.name)[0], NOW)


@worst(questions.confirm_time)
def times_to_confirm(draw, w, crowd):
    times = range(int(NOW), int(NOW) + MOST_READINGS)
    readings = Readings((*times,), False, UTC, dict.fromkeys(times, LONGEST_ZONE))
    yield draw(largest_tournaments(crowd.name)[0], readings)


@worst(questions.edited, names=False)
def edits(draw, w, crowd):
    yield draw(largest_tournaments(crowd.name)[0])


@worst(questions.offer_role, names=False)
def offers_of_a_role(draw, w, crowd):
    return (draw(w.say(fault.value)) for fault in RoleFault)
