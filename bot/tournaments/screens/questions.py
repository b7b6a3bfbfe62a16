"""What is asked, with its price, before a step that cannot be taken back."""

from collections.abc import Sequence

from bot.screens.kit.components import (
    Component,
    Screen,
    Style,
    beside,
    button,
    notice,
    panel,
    row,
    stack,
    text,
)
from bot.screens.kit.words import Words, timestamp
from bot.tournaments.screens import lines
from bot.tournaments.screens.lines import InTournament
from bot.tournaments.state import Format, Tournament


def confirm_cancelling(w: Words, tournament: Tournament) -> Screen:
    said = w.say(
        "Cancel **{name}**? It will have no champion, and matches in play will have no result.",
        name=lines.title(tournament),
    )
    yes = w.say("Cancel tournament"), InTournament.CANCEL.id(tournament.id)
    return _question(w, tournament, [said], *yes)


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


def confirm_time(w: Words, tournament: Tournament, times: Sequence[int]) -> Screen:
    def choice(at: int) -> Component:
        use = button(w.say("Start then"), InTournament.SET_START.id(tournament.id, at), Style.BLUE)
        return beside(text(f"**{timestamp(at, 'F')}**", f"-# {timestamp(at)}"), use)

    return panel(
        text(
            f"### 🏆 {lines.title(tournament)}",
            w.say("**Confirm the start.** Times are shown in your own time zone."),
        ),
        *map(choice, times),
        text(
            w.say("-# For another time, use `/tournament edit`. Until you confirm:"),
            f"-# {lines.start(w, tournament)}",
        ),
    )


def edited(w: Words, tournament: Tournament, said: str | None = None) -> Screen:
    said = said or w.say("The tournament has been updated.")
    if tournament.rounds:
        return notice(said)
    clear = button(w.say("Clear the start time"), InTournament.SET_START.id(tournament.id))
    return stack(
        text(said, lines.start(w, tournament)), row(clear if tournament.starts_at else None)
    )


def offer_role(w: Words, said: str) -> Screen:
    offer = w.say("-# I can create a role that has no permissions, and use that instead.")
    return stack(text(said, offer), row(lines.create_role_button(w)))


def _question(w: Words, tournament: Tournament, said: list[str], yes: str, action: str) -> Screen:
    no = button(w.say("Back"), InTournament.STANDINGS.id(tournament.id))
    return panel(text(w.sentences(*said)), row(button(yes, action, Style.RED), no))
