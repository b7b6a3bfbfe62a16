"""The messages that notify a tournament's players, and the names of its threads."""

from collections.abc import Iterable

from bot.screens.kit.components import Screen, plain_text, row, text
from bot.screens.kit.escaping import tidy
from bot.screens.kit.words import Words, timestamp
from bot.tournaments.screens import lines
from bot.tournaments.standings import playing_on
from bot.tournaments.state import End, Entrant, Format, Tournament

_MENTIONS = 64  # In one message, which holds 2,000 characters.


def thread_name(w: Words, tournament: Tournament, number: int) -> str:
    """The table comes first, since a phone cuts long names short."""
    name = w.say("Tournament") if w.nameless else tidy(tournament.name, lines.LONGEST_NAME)
    return f"{_table_name(w, tournament, number)} · {name}"


def to_table(w: Words, tournament: Tournament, number: int) -> Screen:
    players = (tournament.entrants[it] for it in tournament.rounds[-1].games[number - 1].players)
    user_ids = tuple(it.user_id for it in players if it.user_id and it.entered)
    said = [
        f"**{_table_name(w, tournament, number)}** {_mentions(user_ids)}",
        w.say("Your table is ready. Tap **My hand** on it to play."),
    ]
    if tournament.format is Format.KNOCKOUT and not tournament.rounds[-1].is_one_table:
        places = tournament.rounds[-1].going_on_from_each
        several = w.say("-# The best {n} advance.", n=places)
        said.append(several if places > 1 else w.say("-# The winner advances."))
    return plain_text("\n".join(said), pings=user_ids)


def to_remind(tournament: Tournament) -> list[tuple[int, ...]]:
    """Return the ids of those who have signed up, a message's worth at a time."""
    return _batches(tournament.entrants)


def to_tell_the_end(tournament: Tournament) -> list[tuple[int, ...]]:
    """Return, in batches, the champion's id or, if it was stopped, those of the players left."""
    if tournament.end is End.FINISHED:
        return _batches(it for it in tournament.entrants if it.place == 1 and not it.hidden)
    return _batches(tournament.entrants[it] for it in sorted(playing_on(tournament)))


def ending(w: Words, tournament: Tournament, user_ids: tuple[int, ...]) -> Screen:
    name = w.say("The tournament") if w.nameless else lines.title(tournament)
    said = f"**{name}** {_mentions(user_ids)}\n{lines.progress(w, tournament)}"
    return plain_text(said, pings=user_ids)


def reminder(w: Words, tournament: Tournament, user_ids: tuple[int, ...]) -> Screen:
    said = w.say(
        "**{name}** starts {soon}. If you cannot make it, please withdraw.",
        name=w.say("The tournament") if w.nameless else lines.title(tournament),
        soon=timestamp(tournament.starts_at or 0),
    )
    buttons = row(lines.standings_button(w, tournament.id), lines.withdraw_button(w, tournament))
    return plain_text(f"{said}\n{_mentions(user_ids)}", buttons, user_ids)


def removal(w: Words, user_id: int) -> Screen:
    """Tell a removed player, who would otherwise wait for a ping that never comes."""
    said = w.say(
        "{player}, an organiser has removed you from the tournament.", player=_mentions((user_id,))
    )
    return Screen((text(said),), pings=(user_id,))


def _table_name(w: Words, tournament: Tournament, number: int) -> str:
    name = lines.round_name(w, tournament)
    if tournament.rounds[-1].is_one_table:
        return name
    return w.say("{round}, table {number}", round=name, number=number)


def _batches(entrants: Iterable[Entrant]) -> list[tuple[int, ...]]:
    ids = [it.user_id for it in entrants if it.user_id and it.entered]
    return [tuple(ids[start : start + _MENTIONS]) for start in range(0, len(ids), _MENTIONS)]


def _mentions(user_ids: tuple[int, ...]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)
