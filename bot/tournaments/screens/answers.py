"""Why something cannot be done in a tournament, and what would work."""

from bot.screens.kit.languages import gettext_noop
from bot.screens.kit.words import Words
from bot.tournaments.refusals import Why

_WHY = {
    Why.NO_TOURNAMENT: gettext_noop(
        "There is no tournament here. Someone with **Manage Events** can open one with "
        "`/tournament create`."
    ),
    Why.CHANNEL_BUSY: gettext_noop(
        "This channel already has a tournament at that time. Choose a start an hour or more "
        "from it, use another channel, or `/tournament cancel`."
    ),
    Why.TOO_MANY: gettext_noop(
        "This server has reached its limit of tournaments. Let one finish, or use "
        "`/tournament cancel` in its channel."
    ),
    Why.OVER: gettext_noop("That tournament has ended. `/eights play` opens a table."),
    Why.FULL: gettext_noop("The tournament is full. A place opens up if someone withdraws."),
    Why.TOO_FEW: gettext_noop("A tournament needs 4 players. Wait for more to tap **Sign up**."),
    Why.TOO_LATE: gettext_noop(
        "It is too late to sign up. You can watch any table, or open one with `/eights play`."
    ),
    Why.REMOVED: gettext_noop(
        "An organiser removed you from this tournament. `/eights play` opens your own table."
    ),
    Why.NOT_ENTERED: gettext_noop("You are not signed up."),
    Why.KNOCKED_OUT: gettext_noop(
        "You are already out, so there is no need to withdraw. You keep your place."
    ),
    Why.NOTHING_LEFT: gettext_noop(
        "You have played your last match, so there is no need to withdraw. You keep your place."
    ),
    Why.PAUSED: gettext_noop("It is paused already. `/tournament resume` lets it go on."),
    Why.NOT_PAUSED: gettext_noop("The tournament is not paused."),
    Why.LAST_ROUND: gettext_noop("This is the last round, so there is none to hold back."),
    Why.ROUNDS_IN_KNOCKOUT: gettext_noop(
        "A knockout lasts until one table is left. Leave `rounds` out."
    ),
    Why.NO_SUCH_PLAYER: gettext_noop("That person is not in this tournament. Pick one who is."),
    Why.NOT_STARTED: gettext_noop(
        "The tournament has not started. It can be paused once the first round has begun."
    ),
    Why.STARTED: gettext_noop(
        "The tournament has started. `/tournament standings` lists the tables."
    ),
    Why.UNREADABLE_START: gettext_noop(
        "I cannot read that time. Write `starts` like `in 30 minutes`, `Friday 8pm New York` or "
        "`tomorrow 20:00 UTC+2`, or paste a Discord timestamp."
    ),
    Why.NO_ZONE: gettext_noop(
        "Which time zone is that? Add one, such as `CET` or `New York`, or give the server one "
        "in `/eights-settings`."
    ),
    Why.PAST_START: gettext_noop(
        "That time has passed. Give a later one, or leave `starts` out and tap **Start now**."
    ),
    Why.DISTANT_START: gettext_noop(
        "That is over 90 days away. Check the date, or choose a nearer one."
    ),
}


def explain(w: Words, why: Why) -> str:
    return w.say(_WHY[why])
