"""Tables, hands and results at their largest, for `tests/kit/test_limits.py`."""

from dataclasses import replace

from bot.computer.reasons import DrewOn
from bot.daily.screens import day
from bot.delivery.updates import announcer
from bot.engine.cards import JOKER, Card, Suit
from bot.engine.choices import Length
from bot.engine.facing import Debt
from bot.engine.legality import Fault
from bot.engine.moves import Play
from bot.engine.options import with_options
from bot.engine.position import Open
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.scoring.attempts import MOST_SHOWN, Attempt, Ranked, Unlike
from bot.screens.kit import refusals
from bot.screens.play import (
    confirmations,
    deal_result,
    hand,
    hand_text,
    notices,
    private,
    results,
    table,
    unfinished_tables,
)
from bot.screens.play.chosen import MOST_CHOSEN
from bot.tables.state.clock import Pause, PausedBy
from bot.tables.state.end import Ending, PlayOut, Proposal
from bot.tables.state.modes import Purpose
from bot.tables.state.outbox import News, Notice
from bot.tables.state.seats import Presence
from bot.tables.state.setup import Setup
from bot.tables.state.table import Phase
from bot.tables.views import HandView, TableView
from tests.daily.worst_screens import daily_overviews
from tests.kit import extremes
from tests.kit.extremes import (
    HOUSE_RULES,
    ID,
    NOW,
    ONE_HOLDS_ALL,
    QUEENS,
    SEATS,
    SIXTY_PICKUPS,
    SPREAD,
    position,
)
from tests.kit.worst import ALL_KEYS, CHOSEN, stored_deal, worst
from tests.tables.scenes import having

SWAPS = with_options(PRESETS[Preset.PARTY], {"swap": "7", "last_card": "caught", "teams": True})
ALL_OPEN = tuple(Open(seat, called=True) for seat in range(1, SEATS))
PROPOSAL = Proposal(Ending.STOPPED, NOW, (0,))


@worst(table.table_screen)
def tables(draw, w, crowd):
    troubled = {"proposal": PROPOSAL, "timed_out": 1, "purpose": Purpose.SHARED_DEAL}
    pause = Pause(PausedBy.ON_HOLD, NOW)
    for each in (
        crowd.playing(position(SPREAD, threat=Debt(60)), seats=crowd.mostly_gone, **troubled),
        crowd.playing(position(ONE_HOLDS_ALL), seats=crowd.mostly_gone, pause=pause, **troubled),
        crowd.playing(position(SPREAD), seats=crowd.against_computers),
        crowd.playing(position(SPREAD, SWAPS, open=ALL_OPEN), **troubled),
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
        (position(ONE_HOLDS_ALL, SWAPS, open=ALL_OPEN), crowd.against_computers),
        (position(ONE_HOLDS_ALL), away),
        (position(((JOKER, JOKER), *SPREAD[1:])), crowd.against_computers),
        (position(((), *SPREAD[1:]), turn=1), crowd.seats),
    ):
        yield draw(HandView.of(crowd.playing(at, seats=seats), 0), note, 3)


@worst(hand.step_screen, names=False)
def steps(draw, w, crowd):
    yield draw(HandView.of(crowd.playing(position(ONE_HOLDS_ALL)), 0), QUEENS[:1])


@worst(hand.seat_screen)
def swaps(draw, w, crowd):
    yield draw(HandView.of(crowd.playing(position(ONE_HOLDS_ALL, SWAPS)), 0), Card("7D"))


@worst(hand.suit_screen, names=False)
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


@worst(unfinished_tables.games_screen)
def lists_of_games(draw, w, crowd):
    playing = TableView.of(
        crowd.playing(position(SPREAD), setup=Setup(HOUSE_RULES, rule_set=crowd.name))
    )
    yield draw([playing] * 99, ID - 1, 1, [playing] * 99)
    yield draw([], ID, 0)


@worst(unfinished_tables.turn_dm, names=False)
def turn_dms(draw, w, crowd):
    yield draw(TableView.of(crowd.playing(position(SPREAD))))


@worst(deal_result.deal_result)
def ends_of_deals(draw, w, crowd):
    attempt = Attempt(ID, SEATS - 1, replace(crowd.deal_scores(0)[0], credited=False), False, True)
    compared = [Ranked(rank, attempt, Unlike.COMPUTER_MOVED) for rank in (1000, None)] * (
        MOST_SHOWN // 2
    )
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


@worst(deal_result.past_result)
@worst(deal_result.private_result)
def other_ends_of_deals(draw, w, crowd):
    yield draw(crowd.table(), extremes.deal_result(SPREAD, extremes.outcome(3)))


@worst(deal_result.deal_details)
def details_of_deals(draw, w, crowd):
    for held in (SPREAD, ONE_HOLDS_ALL):
        yield draw(stored_deal(crowd), replace(position(held), outcome=extremes.outcome(3)), 15)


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
    yield draw(replace(view, table=having(view.table, results=(result,))), ALL_KEYS)


@worst(day.daily_result)
def ends_of_daily_deals(draw, w, crowd):
    yield draw(quick_view(crowd), next(daily_overviews()), has_bot=False)


@worst(results.match_result)
def ends_of_matches(draw, w, crowd):
    yield draw(crowd.table(), None, None, {})
    yield draw(crowd.table(), crowd.match(SEATS), b"png", {ID: ALL_KEYS[-4:]})
    yield draw(crowd.table(how=Ending.IDLE), crowd.match(0), None, {})
    stopped = crowd.table(how=Ending.STOPPED, by=ID, play_out=PlayOut(99, 999, (999,) * SEATS))
    earned = {seat.user_id: ALL_KEYS for seat in crowd.seats}
    yield draw(stopped, crowd.match(SEATS), b"png", earned)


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
    yield draw(TableView.of(crowd.playing(position(SPREAD))), crowd.seats[0].user_id)


@worst(confirmations.confirm_ending, names=False)
def prices_of_ending(draw, w, crowd):
    yield draw(
        TableView.of(crowd.playing(position(SPREAD))), crowd.seats[0].user_id, moderator=False
    )


@worst(confirmations.confirm_kick)
def prices_of_a_kick(draw, w, crowd):
    yield draw(crowd.playing(position(SPREAD)), crowd.seats[1].user_id)


@worst(confirmations.confirm_hint, names=False)
def prices_of_a_hint(draw, w, crowd):
    yield draw(HandView.of(crowd.playing(position(SPREAD)), 0))


@worst(notices.unknown_button, names=False)
def answers_to_unknown_buttons(draw, w, crowd):
    yield draw(ID)
    yield draw(None)
