"""What a tournament's table shows at its end: its places, and what they are worth."""

from bot.screens.kit.components import Screen, panel, row, text
from bot.screens.kit.words import Words, fitted
from bot.screens.play.results import Sequel
from bot.tables.state.end import Ending
from bot.tables.state.table import TableFacts
from bot.tournaments.screens import lines
from bot.tournaments.standings import advancing, points
from bot.tournaments.state import Format, Game, Round, Tournament


def was_played(tournament: Tournament, table_id: int) -> bool:
    """Whether its places are owed to anybody's play."""
    _, game = _find(tournament, table_id)
    return any(finish.played for finish in game.finishes)


@fitted
def unplayed(w: Words, tournament: Tournament, table: TableFacts) -> Screen:
    """In place of the usual result, which would name a winner."""
    w, (_, game) = w.among(table.seats), _find(tournament, table.id)
    if table.end.how is Ending.NO_RESULT:
        said = [lines.progress(w, tournament), w.say("This match has no result.")]
    elif not game.finishes:  # Computers were finishing it when the tournament ended.
        said = [lines.progress(w, tournament)]
    else:
        said = [w.say("### Nobody played to the end"), *_outcome(w, tournament, table)]
    return panel(text(*said), row(lines.standings_button(w, tournament.id)))


def sequel(w: Words, tournament: Tournament, table: TableFacts) -> Sequel:
    round_, game = _find(tournament, table.id)
    places = [finish.place for finish in game.finishes]
    if tournament.format is Format.KNOCKOUT and round_.is_one_table:  # No final is shared.
        order = sorted(zip(places, game.players, strict=True))
        places = [1 + order.index(it) for it in zip(places, game.players, strict=True)]
    return Sequel(
        lines.standings_button(w, tournament.id),
        w.say("The round was closed."),
        places,
        _outcome(w.among(table.seats), tournament, table),
    )


def _outcome(w: Words, tournament: Tournament, table: TableFacts) -> list[str]:
    round_, game = _find(tournament, table.id)
    names = dict(zip(game.players, map(w.name, table.seats), strict=True))
    results = dict(zip(game.players, game.finishes, strict=True))
    notes = []
    if not all(finish.played for finish in game.finishes):
        notes.append(w.say("-# Whoever left or never moved places behind those who played."))
    if tournament.format is Format.SWISS:
        best_first = sorted(results, key=lambda it: results[it].place)
        scored = (f"{names[it]} +{points(game, results[it])}" for it in best_first)
        return [w.say("**Tournament points:** {points}", points=w.commas(scored)), *notes]
    best = advancing(round_, game)
    beaten = (it for player, it in results.items() if player not in best and it.came)
    if best and any(it.place == results[best[-1]].place for it in beaten):
        notes.append(w.say("-# The higher seed wins a tie."))
    if round_.is_one_table:
        if not tournament.champion:
            return [lines.progress(w, tournament)]
        return [w.say("**{name}** wins the final.", name=names[best[0]]), *notes]
    if not (staying := [names[it] for it in best if tournament.entrants[it].entered]):
        return [w.say("Nobody advances from this table.")]
    said = w.count(
        "**{names}** advances.", "**{names}** advance.", len(staying), names=w.all_of(staying)
    )
    return [said, *notes]


def _find(tournament: Tournament, table_id: int) -> tuple[Round, Game]:
    games = ((round_, game) for round_ in tournament.rounds for game in round_.games)
    return next(it for it in games if it[1].table_id == table_id)
