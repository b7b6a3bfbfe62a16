"""What is asked, with its price, before a step that cannot be taken back."""

from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    beside,
    button,
    notice,
    panel,
    row,
    rule,
    stack,
    text,
)
from bot.screens.kit.words import Words, timestamp
from bot.tournaments.screens import lines
from bot.tournaments.screens.lines import InTournament
from bot.tournaments.state import Format, Tournament
from bot.tournaments.typed_times import Readings


def confirm_cancelling(w: Words, tournament: Tournament) -> Screen:
    said = w.say(
        "Cancel **{name}**? It will have no champion, and matches in play will have no result.",
        name=lines.title(tournament),
    )
    yes = w.say("Cancel tournament"), InTournament.CANCEL.id(tournament.id)
    return _question(w, tournament, [said], *yes)


def skip_or_stop(w: Words, tournament: Tournament, next_at: float) -> Screen:
    def choice(said: str, label: str, action: InTournament, style: Style) -> list[Component | None]:
        return [rule(), text(said), row(button(label, action.id(tournament.id), style))]

    skip = w.say("Cancel this night only. The next is {time}.", time=timestamp(next_at, "F"))
    last = w.say("Play this night, and none after it.")
    stop = w.say("Cancel this night and all later ones.")
    price = w.say("-# A cancelled night has no champion, and matches in play have no result.")
    return panel(
        text(
            lines.heading(tournament),
            price if tournament.rounds else lines.start(w, tournament),
        ),
        *choice(skip, w.say("Skip this night"), InTournament.SKIP, Style.BLUE),
        *choice(last, w.say("Make it the last"), InTournament.LAST_NIGHT, Style.GREY),
        *choice(stop, w.say("Stop the series"), InTournament.CANCEL, Style.RED),
    )


def confirm_withdrawing(w: Words, tournament: Tournament, user_id: int) -> Screen:
    said = [w.say("Withdraw? You keep what you have earned, and play no more rounds.")]
    if tournament.game_of(tournament.number_of(user_id)):
        said.append(w.say("You forfeit your present match, and place behind those who stay."))
    if tournament.format is Format.KNOCKOUT:
        said.append(w.say("Once the next round begins, you cannot come back."))
    yes = w.say("Withdraw"), InTournament.WITHDRAW.id(tournament.id, 1)
    return _question(w, tournament, said, *yes)


def confirm_removing(w: Words, tournament: Tournament, user_id: int) -> Screen:
    player = lines.mentions((user_id,))
    said = [w.say("Remove {player}? They cannot sign up again.", player=player)]
    if tournament.rounds:
        said.append(
            w.say(
                "They forfeit any match in play, and keep their results. If those put them "
                "first, there is no champion."
            )
        )
    yes = w.say("Remove"), InTournament.REMOVE.id(tournament.id, user_id)
    return _question(w, tournament, said, *yes)


def confirm_starting(w: Words, tournament: Tournament, at: float) -> Screen:
    said = w.say(
        "Players expect it to start {soon}. If you start now, those who are not here yet may "
        "lose their first match.",
        soon=timestamp(at),
    )
    yes = w.say("Start now"), InTournament.START.id(tournament.id, 1)
    return _question(w, tournament, [said], *yes)


def confirm_time(w: Words, tournament: Tournament, readings: Readings) -> Screen:
    def choice(at: int) -> Component:
        zone = [readings.meant_in[at].replace(":", "")] if at in readings.meant_in else []
        action = InTournament.SET_START.id(tournament.id, at, *zone)
        use = button(w.say("Start then"), action, Style.BLUE)
        return beside(text(f"**{timestamp(at, 'F')}**", f"-# {timestamp(at)}"), use)

    return panel(
        text(
            lines.heading(tournament),
            w.say("**Confirm the start.** Times are shown in your own time zone."),
        ),
        *map(choice, readings.times),
        text(
            w.say("-# For another time, use `/tournament edit`. Until you confirm:"),
            f"-# {lines.start(w, tournament)}",
        ),
    )


def created(w: Words, tournament: Tournament) -> Screen:
    said = w.say(
        "The sign-up is open. To play yourself, tap **Sign up** too. `/tournament` "
        "also lets you `pause`, `remove` a player and `cancel`."
    )
    return notice(said, *_about_series(w, tournament))


def edited(w: Words, tournament: Tournament, said: str | None = None) -> Screen:
    said = said or w.say("The tournament has been updated.")
    if tournament.rounds:
        return notice(said, lines.repeats(w, tournament))
    clear = button(w.say("Clear the start time"), InTournament.SET_START.id(tournament.id))
    series = tournament.series
    only = button(w.say("Move only this night"), InTournament.ONLY_THIS_NIGHT.id(tournament.id))
    return stack(
        text(said, lines.start(w, tournament), *_about_series(w, tournament)),
        row(only if series and series.repeat and series.moved_from else None),
        row(clear if tournament.starts_at else None),
    )


def _about_series(w: Words, tournament: Tournament) -> list[str | None]:
    """Tell an organiser when it repeats, and warn them if that will ignore summer time."""
    in_utc = w.say(
        "-# UTC has no summer time. To keep to your own clocks, give `/tournament edit` a start "
        "with a city, such as `Friday 8pm Berlin`."
    )
    unzoned = tournament.repeat and (tournament.zone or "UTC") == "UTC"
    return [lines.repeats(w, tournament), in_utc if unzoned else None]


def offer_role(w: Words, said: str) -> Screen:
    offer = w.say("-# I can create a role that has no permissions, and use that instead.")
    return stack(text(said, offer), row(lines.create_role_button(w)))


def _question(w: Words, tournament: Tournament, said: list[str], yes: str, action: str) -> Screen:
    no = button(w.say("Back"), InTournament.STANDINGS.id(tournament.id))
    return panel(text(w.sentences(*said)), row(button(yes, action, Style.RED), no))
