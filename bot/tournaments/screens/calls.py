"""The message that calls players to their table, and the name of its thread."""

from bot.screens.kit.components import Screen, plain_text
from bot.screens.kit.escaping import tidy
from bot.screens.kit.words import Words
from bot.tournaments.screens import lines
from bot.tournaments.state import Format, Tournament


def thread_name(w: Words, tournament: Tournament, number: int) -> str:
    """The table comes first, since a phone cuts long names short."""
    name = w.say("Tournament") if w.nameless else tidy(tournament.name, lines.LONGEST_NAME)
    return f"{_table_name(w, tournament, number)} · {name}"


def to_table(w: Words, tournament: Tournament, number: int) -> Screen:
    players = (tournament.entrants[it] for it in tournament.rounds[-1].games[number - 1].players)
    user_ids = tuple(it.user_id for it in players if it.user_id and it.entered)
    said = [
        f"**{_table_name(w, tournament, number)}** {lines.mentions(user_ids)}",
        w.say("Your table is ready. Tap **My hand** on it to play."),
    ]
    if tournament.format is Format.KNOCKOUT and not tournament.rounds[-1].is_one_table:
        places = tournament.rounds[-1].going_on_from_each
        several = w.say("-# The best {n} advance.", n=places)
        said.append(several if places > 1 else w.say("-# The winner advances."))
    return plain_text("\n".join(said), pings=user_ids)


def _table_name(w: Words, tournament: Tournament, number: int) -> str:
    name = lines.round_name(w, tournament)
    if tournament.rounds[-1].is_one_table:
        return name
    return w.say("{round}, table {number}", round=name, number=number)
