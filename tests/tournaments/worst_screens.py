"""Tournaments' screens at their largest, for `tests/kit/test_limits.py`."""

from dataclasses import replace

from bot.tournaments.screens import answers, calls, own_place, post
from bot.tournaments.state import End
from tests.kit.extremes import ID
from tests.kit.worst import worst
from tests.tournaments.nights import largest_tournaments


@worst(post.post)
def tournament_posts(draw, w, crowd):
    return (draw(it, b"png", threads=False) for it in largest_tournaments(crowd.name))


@worst(own_place.own_place)
def own_places(draw, w, crowd):
    return (draw(it, ID, None) for it in largest_tournaments(crowd.name))


@worst(calls.reminder)
def reminders(draw, w, crowd):
    signed_up = largest_tournaments(crowd.name)[0]
    return (draw(signed_up, user_ids) for user_ids in calls.to_remind(signed_up))


@worst(calls.ending)
def endings_of_tournaments(draw, w, crowd):
    cancelled = replace(largest_tournaments(crowd.name)[0], end=End.CANCELLED)
    return (draw(cancelled, user_ids) for user_ids in calls.to_tell_the_end(cancelled))


@worst(calls.to_table, names=False)
def calls_to_tables(draw, w, crowd):
    yield draw(largest_tournaments(crowd.name)[1], 1)


@worst(calls.removal, names=False)
def removals(draw, w, crowd):
    yield draw(ID)


@worst(answers.confirm_cancelling)
def cancellations(draw, w, crowd):
    yield draw(largest_tournaments(crowd.name)[0])
