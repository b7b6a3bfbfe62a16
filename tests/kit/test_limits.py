"""Every screen and form, in every language and at its worst, is one that Discord accepts."""

import importlib
import inspect
import itertools
import pkgutil
from dataclasses import replace
from datetime import date

import pytest
from rich.cells import cell_len
from simcord.components import COMPONENTS_V2_FLAG, validate_components, validate_modal
from simcord.components import walk_components as walk

import bot.screens
from bot.computer.levels import Level
from bot.computer.reasons import DrewOn
from bot.computer.review import Finding, Gap, Review
from bot.daily.results import LONGEST_STORY, Overview
from bot.delivery import announcer
from bot.engine.cards import JOKER, Card, Rank, Suit
from bot.engine.choices import Length
from bot.engine.facing import Debt
from bot.engine.legality import Fault
from bot.engine.moves import Draw, Play
from bot.engine.play import MOST_MOVES
from bot.engine.rules import PRESETS
from bot.scoring import daily
from bot.scoring.achievements import ACHIEVEMENTS, Progress
from bot.scoring.attempts import MOST_SHOWN, Attempt, Ranked
from bot.scoring.results import MoveMade, Mover, Occupant
from bot.scoring.seasons import Champion, Season
from bot.scoring.seasons import Page as SeasonsPage
from bot.screens.coach import review
from bot.screens.daily import day
from bot.screens.daily.board import daily_board
from bot.screens.help import guide, rulebook
from bot.screens.kit import components, refusals
from bot.screens.kit.components import Attachment, Emoji, Form, Screen
from bot.screens.kit.escaping import escape
from bot.screens.kit.languages import ENGLISH
from bot.screens.kit.words import Words
from bot.screens.pictures.names import EMOJIS
from bot.screens.play import confirmations, games, hand, hand_text, notices, private, results, table
from bot.screens.play.chosen import MOST_CHOSEN
from bot.screens.scores import (
    achievements,
    history,
    leaderboard,
    moderation,
    replay,
    seasons,
    stats,
)
from bot.screens.settings import channels, preferences, privacy, server_settings
from bot.screens.setup import forms, host_panel, house_rules, invitations, lobby, saved_sets
from bot.screens.tournaments import answers, calls, own_place, post
from bot.tables.notices import News, Notice
from bot.tables.opening import LobbyRequest
from bot.tables.rule_sets import RuleSet
from bot.tables.seats import Presence
from bot.tables.setup import ChosenDeal, Setup
from bot.tables.snapshots import write_setup
from bot.tables.state import Ending, Pause, PausedBy, Phase, PlayOut, Proposal
from bot.tables.views import HandView, TableView
from bot.tournaments.state import End
from storage.scores import boards
from storage.scores import history as stored
from storage.scores import stats as records
from storage.scores.seasons import PAGE_SIZE as SEASONS_A_PAGE
from storage.servers import MAX_RULE_SETS
from tests.kit import extremes
from tests.kit.each_language import EVERY_LANGUAGE
from tests.kit.extremes import (
    ALL_RULES,
    CODE,
    DEALS,
    HOUSE_RULES,
    ID,
    NAMES,
    NOW,
    ONE_HOLDS_ALL,
    QUEENS,
    SEATS,
    SIXTY_PICKUPS,
    SPREAD,
    Crowd,
    position,
)
from tests.tournaments.nights import largest_tournaments

PICTURES = {thing: Emoji(name, ID) for name, thing in EMOJIS.items()}
LOOKS = {
    "emojis": {"emojis": PICTURES},
    "no emojis": {},
    "words only": {"emojis": PICTURES, "words_only": True},
}
CROWDS = [Crowd(name) for name in NAMES.values()]
FILE = Attachment("file.png", b"png")
BOTH = (False, True)
ALL_KEYS = [it.key for it in ACHIEVEMENTS]
MANY = 9_999_999
CHOSEN = ChosenDeal(CODE, 0, SEATS)

PROPOSAL = Proposal(Ending.STOPPED, NOW, (0,))

WITHOUT_CARDS = ("tournaments.", "scores.leaderboard", "scores.seasons", "scores.history")
WORST = {}


def worst(screen, *, names=True):
    """Register a generator that draws `screen` at its worst, given `draw`, `w` and a crowd."""

    def register(cases):
        WORST[screen] = cases, CROWDS if names else CROWDS[-1:]
        return cases

    return register


def ten_sets(crowd):
    names = (crowd.name[: saved_sets.LONGEST_NAME - 1] + str(n) for n in range(MAX_RULE_SETS))
    return [RuleSet(SIXTY_PICKUPS, name) for name in names]


@worst(table.table_screen)
def tables(draw, w, crowd):
    troubled = {"proposal": PROPOSAL, "timed_out": 1, "hinted": True}
    pause = Pause(PausedBy.ON_HOLD, NOW)
    for each in (
        crowd.playing(position(SPREAD, threat=Debt(60)), seats=crowd.mostly_gone, **troubled),
        crowd.playing(position(ONE_HOLDS_ALL), seats=crowd.mostly_gone, pause=pause, **troubled),
        crowd.playing(position(SPREAD), seats=crowd.against_computers),
        crowd.playing(position(SPREAD), waiting=crowd.seats[1:], phase=Phase.BETWEEN, **troubled),
    ):
        view = TableView.of(each)
        yield draw(view, view.game)


@worst(table.announcement)
def announcements(draw, w, crowd):
    turns = [extremes.longest_turn(seat) for seat in range(announcer._MOST_AT_ONCE)]
    yield draw(crowd.table(), turns)


@worst(table.ping)
def pings(draw, w, crowd):
    yield draw(TableView.of(crowd.table()), crowd.seats[0])


@worst(hand.hand_screen)
def hands(draw, w, crowd):
    view = HandView.of(crowd.playing(position(ONE_HOLDS_ALL)), 0)
    assert len(view.own.hand) == 146
    notes = [refusals.explain_fault(w, fault, view.own) for fault in Fault]
    note = max(*notes, hand_text.hint(w, view, Play(QUEENS), DrewOn(1, Suit.DIAMONDS)), key=len)
    for page in (0, 3, 7):
        yield draw(replace(view, drawn=QUEENS[:6]), note, page)
    away = (replace(crowd.seats[0], presence=Presence.AWAY), *crowd.seats[1:])
    for at, seats in (
        (position(ONE_HOLDS_ALL, SIXTY_PICKUPS, threat=Debt(60)), crowd.seats),
        (position(ONE_HOLDS_ALL, naming=True, suit=None), crowd.against_computers),
        (position(ONE_HOLDS_ALL, drawn=1), crowd.against_computers),
        (position(ONE_HOLDS_ALL, turn=1), crowd.seats),
        (position(ONE_HOLDS_ALL), away),
        (position(((JOKER, JOKER), *SPREAD[1:])), crowd.against_computers),
        (position(((), *SPREAD[1:]), turn=1), crowd.seats),
    ):
        yield draw(HandView.of(crowd.playing(at, seats=seats), 0), note, 3)


@worst(hand.step_screen, names=False)
def steps(draw, w, crowd):
    yield draw(HandView.of(crowd.playing(position(ONE_HOLDS_ALL)), 0), QUEENS[:1])


@worst(hand.wild_screen, names=False)
def wilds(draw, w, crowd):
    for held in (ONE_HOLDS_ALL[0], (Card("7D"), JOKER)):
        yield draw(HandView.of(crowd.playing(position((held, *SPREAD[1:]))), 0), Card("7D"))


@worst(hand.burst_screen, names=False)
def bursts(draw, w, crowd):
    tens = tuple(card for card in extremes.CARDS if card.rank == "10")  # The longest to write.
    at = position(((*tens, JOKER), *SPREAD[1:]), replace(HOUSE_RULES, pickups=()))
    view = HandView.of(crowd.playing(at), 0)
    for chosen in (1, 11, 12):
        yield draw(view, tens[:chosen])
    at = position(ONE_HOLDS_ALL, replace(HOUSE_RULES, runs=True))
    view = HandView.of(crowd.playing(at), 0)
    for chosen in (12, MOST_CHOSEN - 1, MOST_CHOSEN):
        run = (*tens[:11], *(it for it in view.own.hand if it.rank not in ("10", "7")))[:chosen]
        yield draw(view, run, refusals.explain_in_run(w, Fault.BAD_RUN))


@worst(lobby.lobby_screen)
def lobbies(draw, w, crowd):
    tally = tuple((seat, 99) for seat in crowd.seats)
    for rules in (HOUSE_RULES, SIXTY_PICKUPS):
        setup = Setup(rules, 86_399, commentary=True, rule_set=ten_sets(crowd)[0].name)
        yield draw(replace(all_invited(crowd), setup=setup, host=0, tally=tally, chosen=CHOSEN))


def all_invited(crowd):
    invited = (replace(seat, presence=Presence.INVITED) for seat in crowd.seats[1:])
    return TableView.of(crowd.table(seats=(crowd.seats[0], *invited)))


@worst(invitations.invitation, names=False)
def invitation_pings(draw, w, crowd):
    yield draw(all_invited(crowd), (ID,) * SEATS)


@worst(games.games_screen)
def lists_of_games(draw, w, crowd):
    playing = TableView.of(
        crowd.playing(position(SPREAD), setup=Setup(HOUSE_RULES, rule_set=crowd.name))
    )
    yield draw([playing] * 99, ID - 1, 1)
    yield draw([], ID, 0)


@worst(games.turn_dm, names=False)
def turn_dms(draw, w, crowd):
    yield draw(TableView.of(crowd.playing(position(SPREAD))))


@worst(invitations.confirm_alone)
def starts_alone(draw, w, crowd):
    yield draw(all_invited(crowd))


@worst(lobby.closed_lobby, names=False)
def closed_lobbies(draw, w, crowd):
    return (draw(crowd.table(ending=ending)) for ending in Ending)


@worst(lobby.busy_channel, names=False)
def busy_channels(draw, w, crowd):
    request = LobbyRequest("x" * 40, Length("points", 1000), 15, Level.NORMAL)
    tables = crowd.table(), crowd.playing(position(SPREAD), seats=crowd.mostly_gone)
    for busy, user_id, threads in itertools.product(tables, (crowd.seats[0].user_id, 1), BOTH):
        yield draw(TableView.of(busy), user_id, 10**10, request, threads=threads)


@worst(host_panel.host_panel)
def host_panels(draw, w, crowd):
    return (draw(replace(all_invited(crowd), chosen=it), ten_sets(crowd)) for it in (None, CHOSEN))


@worst(host_panel.seats_panel)
def seat_panels(draw, w, crowd):
    for seats in (crowd.seats, crowd.against_computers, crowd.seats[:1]):
        yield draw(crowd.table(seats=seats), host_panel.seat_value(seats[-1]))


@worst(host_panel.latecomer_panel, names=False)
def latecomers_panel(draw, w, crowd):
    yield draw(2**63 - 1)


@worst(host_panel.guest_panel, names=False)
def screens_that_never_change(draw, w, crowd):
    yield draw()


@worst(results.deal_result)
def ends_of_deals(draw, w, crowd):
    attempt = Attempt(ID, SEATS - 1, replace(crowd.deal_scores(0)[0], credited=False), False, True)
    compared = [Ranked(rank, attempt) for rank in (1000, None)] * (MOST_SHOWN // 2)
    for held, outcome in (
        (SPREAD, extremes.outcome(SEATS)),
        (SPREAD, extremes.outcome(3)),
        (((), *SPREAD[1:]), extremes.outcome(1, blocked=False)),
        (ONE_HOLDS_ALL, extremes.outcome(3)),
    ):
        result = extremes.deal_result(held, outcome)
        yield draw(crowd.table(), result)
        rules = replace(crowd.table().setup.rules, length=Length("hands", 1))
        setup = replace(crowd.table().setup, rules=rules)
        yield draw(replace(crowd.table(chosen=CHOSEN), setup=setup), result, compared)


def quick_view(crowd):
    table = crowd.playing(position((ONE_HOLDS_ALL[0], QUEENS[:1])), channel_id=0)
    turn = [it for it in extremes.longest_turn(1) if it.seat == 1]
    match = replace(table.match, deal=replace(table.match.deal, history=(*turn, *turn)))
    return HandView.of(replace(table, seats=crowd.seats[:2], match=match), 0)


@worst(private.table_above)
def private_tables(draw, w, crowd):
    view = quick_view(crowd)
    yield draw(view, hand.hand_screen(w, view, None, 3))
    yield draw(view, private.unfinished(w, view))


@worst(private.unfinished)
def unfinished_quick_games(draw, w, crowd):
    yield draw(quick_view(crowd))


@worst(private.result_screen)
def ends_of_quick_games(draw, w, crowd):
    view = quick_view(crowd)
    result = extremes.deal_result(((), ONE_HOLDS_ALL[0]), extremes.outcome(1, blocked=False))
    result = replace(result, sheet=((9999, 0),), totals=(9999, 0))
    yield draw(replace(view, table=replace(view.table, unposted=(result,))), ALL_KEYS)


def daily_overviews():
    today = date(2026, 9, 27)
    endings = (daily.Status.WON, daily.Status.LOST, daily.Status.UNFINISHED)
    attempts = [daily.Attempt(today, ID, None, it, -9999, "+" * LONGEST_STORY) for it in endings]
    for attempt, late in itertools.product([*attempts, None], BOTH):
        streaks = daily.Streaks(0, 0) if late else daily.Streaks(MANY, MANY)
        yield Overview(
            today, today + late * daily.DAY, attempt, late, 9999, streaks, today, ("daily_30",)
        )


@worst(day.day_screen, names=False)
def daily_deals(draw, w, crowd):
    return (draw(it, has_bot=False) for it in daily_overviews())


@worst(day.past_screen, names=False)
def past_daily_deals(draw, w, crowd):
    return (draw(it, ID) for it in daily_overviews())


@worst(private.daily_result)
def ends_of_daily_deals(draw, w, crowd):
    yield draw(quick_view(crowd), next(daily_overviews()), has_bot=False)


@worst(day.shared)
def shared_daily_results(draw, w, crowd):
    overview = next(daily_overviews())
    yield draw(crowd.seats[0], overview, overview.attempt)


@worst(day.shuffling, names=False)
def waits_for_the_daily_deal(draw, w, crowd):
    yield draw()


@worst(day.elsewhere, names=False)
def daily_deals_begun_elsewhere(draw, w, crowd):
    return map(draw, (ID, -ID))


@worst(daily_board)
def daily_boards(draw, w, crowd):
    line = daily.Line(MANY, Occupant(crowd.name, ID, None), *[MANY] * 4)
    full = daily.Page(1_000_000, (line,) * boards.PAGE_SIZE, True, replace(line, rank=1))
    for span, posted_at in itertools.product(daily.Span, (None, NOW)):
        yield draw(span, full, None, posted_at)
        yield draw(span, daily.Page(0, (), False, None), leaderboard.Unlisted.HIDDEN, posted_at)


@worst(results.match_result)
def ends_of_matches(draw, w, crowd):
    yield draw(crowd.table(), None, None, {})
    yield draw(crowd.table(), crowd.match(SEATS), b"png", {ID: ALL_KEYS[-4:]})
    yield draw(crowd.table(ending=Ending.IDLE), crowd.match(0), None, {})
    stopped = crowd.table(
        ending=Ending.STOPPED, ended_by=ID, play_out=PlayOut(99, 999, (999,) * SEATS)
    )
    earned = {seat.user_id: ALL_KEYS for seat in crowd.seats}
    yield draw(stopped, crowd.match(SEATS), b"png", earned)


@worst(achievements.achievements_screen)
def lists_of_achievements(draw, w, crowd):
    for progress in (Progress(0), Progress(1, NOW)):
        collected = achievements.Collected(
            crowd.seats[0], dict.fromkeys(ALL_KEYS, progress), hidden=True, has_backlog=True
        )
        yield from (draw(ID, collected, group) for group in achievements.Group)


@worst(notices.notice_screen)
def every_notice(draw, w, crowd):
    everyone = tuple(seat.user_id for seat in crowd.seats)
    for news in News:
        yield draw(crowd.table(proposal=PROPOSAL), Notice(0, news, everyone, everyone[0]))


@worst(confirmations.more_screen, names=False)
def menus(draw, w, crowd):
    yield draw(crowd.table())


@worst(confirmations.confirm_leaving, names=False)
def prices_of_leaving(draw, w, crowd):
    yield draw(crowd.table(), crowd.seats[0].user_id)


@worst(confirmations.confirm_ending, names=False)
def prices_of_ending(draw, w, crowd):
    yield draw(crowd.table(), crowd.seats[0].user_id, moderator=False)


@worst(confirmations.confirm_hint, names=False)
def prices_of_a_hint(draw, w, crowd):
    yield draw(HandView.of(crowd.playing(position(SPREAD)), 0))


@worst(house_rules.house_rules_panel, names=False)
def house_rule_pages(draw, w, crowd):
    note = house_rules.Note("x" * 500, "x" * 100)
    for rules, page in itertools.product(ALL_RULES[-4:], house_rules.Page):
        yield draw(crowd.table(rules), page, note)


@worst(house_rules.card_panel, names=False)
def card_pages(draw, w, crowd):
    note = house_rules.Note("x" * 500, "x" * 100)
    for rules, face in itertools.product(ALL_RULES[-4:], (Rank.TEN, Card("10H"), JOKER)):
        yield draw(crowd.table(rules), face, note)


@worst(forms.pickups_form, names=False)
@worst(forms.length_form, names=False)
def forms_about_rules(draw, w, crowd):
    return (draw(ID, rules) for rules in ALL_RULES)


@worst(forms.points_form, names=False)
def points_forms(draw, w, crowd):
    return (draw(ID, face) for face in (*Rank, JOKER))


@worst(forms.name_form, names=False)
def name_forms(draw, w, crowd):
    yield draw(ID)


@worst(saved_sets.sets_panel)
def lists_of_sets(draw, w, crowd):
    return (draw(ID, own, escape(crowd.name)) for own in ([], ten_sets(crowd)))


@worst(saved_sets.confirm_change)
def changes_of_sets(draw, w, crowd):
    yield draw(ID, ten_sets(crowd)[0], default=True)


@worst(rulebook.rules_screen, names=False)
def rulebooks(draw, w, crowd):
    name = ten_sets(crowd)[0].name
    return (draw(rules, seats, name, FILE) for rules in ALL_RULES for seats in (None, 2))


@worst(guide.help_screen, names=False)
def guides(draw, w, crowd):
    name = ten_sets(crowd)[0].name
    for rules in ALL_RULES:
        yield draw(RuleSet(rules, name), "x" * 40, FILE, guide.Lessons(FILE, FILE))
        yield draw(RuleSet(rules), "", None, None)


@worst(leaderboard.leaderboard)
def leaderboards(draw, w, crowd):
    solo = (("hard", MANY), ("normal", MANY), ("easy", MANY))
    line = boards.Line(MANY, ID, crowd.name, True, *[MANY] * 8, solo)
    page = boards.Page(1_000_000, (line,) * boards.PAGE_SIZE, more=True)
    own, empty = replace(line, user_id=1), boards.Page(0, (), more=False)
    for board, posted_at in itertools.product(boards.Board, (None, NOW)):
        yield draw(
            leaderboard.Standing(board, boards.Period.MONTH, page, own, None, True), posted_at
        )
        for why in (None, *leaderboard.Unlisted):
            yield draw(leaderboard.Standing(board, boards.Period.ALL, empty, None, why), posted_at)


def crowded_season(crowd, month="2026-09"):
    who = Occupant(crowd.name, ID, None)
    return Season(month, tuple(Champion(it, who, MANY, False) for it in boards.Board) * 3)


@worst(seasons.season_list)
def season_lists(draw, w, crowd):
    listed = tuple(crowded_season(crowd, f"2026-0{9 - n}") for n in range(SEASONS_A_PAGE))
    yield draw(SeasonsPage(1_000_000, listed, more=True), NOW)
    yield draw(SeasonsPage(0, (), more=False), NOW)


@worst(seasons.season_announcement)
def season_announcements(draw, w, crowd):
    yield draw(crowded_season(crowd))


@worst(seasons.season_board)
def season_boards(draw, w, crowd):
    def in_a_season(standing, _posted_at):
        return draw("2026-09", standing, 1_000_000)

    return leaderboards(in_a_season, w, crowd)


@worst(channels.channels_screen, names=False)
def channel_pages(draw, w, crowd):
    yield draw([ID - number for number in range(25)], ID, may_announce=False)
    yield draw([], None, may_announce=False)


@worst(moderation.moderation_screen)
def moderation_screens(draw, w, crowd):
    at = moderation.BoardPage(boards.Board.RATING, daily.Span.MONTH, 1_000_000)
    people = [Occupant(crowd.name, ID - number, None) for number in range(60)]
    yield draw(at, people[:10], people, 1, escape(crowd.name))
    yield draw(at, [], [], 0)


@worst(stats.stats_screen)
def stats_screens(draw, w, crowd):
    ratings = (records.RatingAfter(NOW, 10_000),) * 1000
    computers = tuple(records.Record(level, MANY, MANY) for level in ("easy", "normal", "hard"))
    duel = records.HeadToHead(MANY, MANY, MANY)
    record = records.Stats(crowd.name, True, *[MANY] * 9, True, ratings, computers, duel)
    games = (records.SetupRecord(write_setup(Setup(it)), MANY, MANY) for it in PRESETS.values())
    record = replace(record, by_setup=tuple(games))
    return (draw(ID, record, chart) for chart in (None, b"png"))


@worst(history.match_list)
def match_lists(draw, w, crowd):
    for winners, whose in ((0, ID), (3, ID), (13, history.EVERYONE), (SEATS, ID - 1)):
        listed = tuple(crowd.match(winners, id=ID - n) for n in range(stored.PAGE_SIZE))
        page = stored.Page(1_000_000, listed, more=True)
        yield draw(page, whose, ID - 1)
    yield draw(stored.Page(0, (), more=False), ID, 1)


@worst(history.match_screen)
def matches(draw, w, crowd):
    sheet = dict.fromkeys(range(1, DEALS + 1), crowd.deal_scores(3))
    for deals in (sheet, {}):
        yield draw(crowd.match(SEATS, ended_early=True), deals, history.Listing(ID, 1_000_000), 20)


def stored_deal(crowd):
    moves = (MoveMade(DEALS, MOST_MOVES - 2, 0, "draw", Mover.CLOCK),)
    return stored.Deal(ID, DEALS, CODE, "{}", True, crowd.deal_scores(1), moves)


@worst(replay.replay_screen)
def replays(draw, w, crowd):
    for held, outcome in itertools.product((SPREAD, ONE_HOLDS_ALL), (None, extremes.outcome(16))):
        before = position(((), (), *held[2:]))  # So that two seats have just got all they hold.
        after = position(held, threat=Debt(60), outcome=outcome)
        moment = replay.Moment(
            stored_deal(crowd), MOST_MOVES - 1, MOST_MOVES, before, after, extremes.longest_turn(2)
        )
        yield draw(moment, history.Listing(ID, 1_000_000), reviewable=True)


@worst(review.review_screen)
def reviews(draw, w, crowd):
    for held in ((ONE_HOLDS_ALL[0][::4][: review.MOST_CARDS_SHOWN], *SPREAD[1:]), ONE_HOLDS_ALL):
        view = HandView.of(crowd.playing(position(held, threat=Debt(60))), 0).own
        *mistakes, best = (
            Finding(MOST_MOVES - n, view, Play(QUEENS[:5], call=True), worse, Gap(1.5, 0, 0))
            for n, worse in enumerate((Draw(), *[Play(QUEENS[:5])] * 2, Play(QUEENS)), 1)
        )
        yield draw(stored_deal(crowd), Review(tuple(mistakes), best, 60, 999, 999, False))


@worst(replay.record_file, names=False)
def record_files(draw, w, crowd):
    yield draw(stored_deal(crowd))


@worst(preferences.preferences_screen, names=False)
def preference_screens(draw, w, crowd):
    return (draw(pings=on, words_only=on, dms=on, dms_refused=not on) for on in BOTH)


@worst(privacy.privacy_screen, names=False)
def privacy_screens(draw, w, crowd):
    return (draw(hidden=hidden, policy_url="https://example.org/" + "p" * 2063) for hidden in BOTH)


@worst(privacy.export_file, names=False)
def exports(draw, w, crowd):
    yield draw(FILE, 99, 99)


@worst(privacy.confirm_deletion, names=False)
@worst(privacy.deleted, names=False)
def deletions(draw, w, crowd):
    return (draw(open_tables) for open_tables in (0, 1, MANY))


@worst(server_settings.settings_screen)
def settings_screens(draw, w, crowd):
    saved = ten_sets(crowd)
    note = w.say("**{name}** is deleted.", name=escape(crowd.name))
    yield draw(crowd.table().setup, w.language, saved, note, most=10)


@worst(server_settings.confirm_deletion)
def rule_set_deletions(draw, w, crowd):
    yield draw(ten_sets(crowd)[0], default=True)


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


def units(words):
    """Count as the strictest reader would: an astral character is two."""
    return len(words.encode("utf-16-le")) // 2


def check(drawn):
    """simcord checks the numbers of components, buttons and options, and labels and ids."""
    if isinstance(drawn, Form):
        fields = [*drawn.fields]
        validate_modal({"title": drawn.title, "custom_id": drawn.custom_id, "components": fields})
        return
    flags = 0 if drawn.content else COMPONENTS_V2_FLAG
    parts = [*walk(validate_components([*drawn.components], flags=flags))]
    assert units(drawn.content or "") <= 2000
    assert sum(units(part.get("content", "")) for part in parts) <= 4000
    for part in parts:
        assert units(part.get("custom_id", "")) <= 100
        assert units(part.get("placeholder", "")) <= 150
        for option in part.get("options", []):
            assert max(units(option["label"]), units(option.get("description", ""))) <= 100
        if part["type"] == 2:
            assert any(map(str.isalnum, part["label"]))
            assert cell_len(part["label"]) <= 30, f"too long for a phone: {part['label']}"
        for picture in [part] if part["type"] == 11 else part.get("items", []):
            assert 0 < len(picture["description"]) <= 1024


def name_of(screen):
    return f"{screen.__module__.removeprefix('bot.screens.')}.{screen.__name__}"


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
@pytest.mark.parametrize("screen", WORST, ids=name_of)
def test_a_screen_at_its_worst_stays_within_discords_limits(screen, language):
    """English meets every name and look. A translation meets only the longest."""
    cases, crowds = WORST[screen]
    longest = [(LOOKS["emojis"], crowds[-1])]
    if not name_of(screen).startswith(WITHOUT_CARDS):
        longest.append((LOOKS["words only"], crowds[-1]))
    for look, crowd in (
        itertools.product(LOOKS.values(), crowds) if language == ENGLISH else longest
    ):
        w = Words(language, **look)
        drawn = [*cases(lambda *args, w=w, **named: screen(w, *args, **named), w, crowd)]
        assert drawn
        for each in drawn:
            check(each)


def test_no_screen_is_left_out():
    found = pkgutil.walk_packages(bot.screens.__path__, "bot.screens.")
    modules = [importlib.import_module(it.name) for it in found if ".pictures" not in it.name]
    screens = {
        name_of(function)
        for module in modules
        if module is not components
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__
        and not name.startswith("_")
        and inspect.signature(function, eval_str=True).return_annotation in (Screen, Form)
    }
    assert screens == {name_of(screen) for screen in WORST}
