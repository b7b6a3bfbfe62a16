"""Buttons stay in channels through upgrades, so the ids that releases have posted are kept here.

The other tests find a button by its label, and would not notice that its id had changed.
Add to this list, and never change or remove what it holds.
"""

from itertools import product

from cogs.kit.base import HANDLED_ACTIONS

UNKNOWN = "I do not know that button"
PAGES = "dealing|drawing|scoring"
BOARDS, PERIODS = "rating|wins|points|solo", "week|month|all"

# An id, then the value picked if it is a select's. `a|b` stands for each of the two.
POSTED = [
    ("home-play|home-quick|ping-me|ping-stop|season-role",),
    ("ping-topic:games|tournaments:0|1",),
    ("find-players|ping-join:77",),
    ("join|leave|accept|decline|computer|start|start-alone|hand|rules|resume:77:2",),
    ("card:77:0:1:3:2C|10H|JK|7C,7S:0",),
    ("play:77:0:1:3:7C,7S,7H",),
    ("wild:77:0:1:3:8S|JK:C|D|H|S",),
    ("name:77:0:1:3:C|D|H|S",),
    ("draw|pass|ready|hint:77:0:1:3",),
    ("call:77:0:1:3:|8S|7C,7S",),
    ("page:77:0:1:3:1",),
    ("hint-confirmed:77:0:1:3",),
    ("more|more-close|pause|unpause|ask-leave|ask-end|end-confirmed|call-off:77",),
    ("leave-confirmed:77:0|1",),
    ("end-object|back:77",),
    ("result-ready|result-details:77:1",),
    ("end-agree:77:stopped|no_result",),
    ("admit:77:1456074443980800074:0|1",),
    ("rematch|again|quick-end|quick-rules:77",),
    ("deal:3X1BD7E2G9EEXNQB",),
    ("solo",),
    ("solo:party|Ours",),
    ("help", "mau-mau"),
    ("help-page:0|3:|party|Ours: 2",),
    ("countdown:77", "5"),
    ("sets|hr-ask-name|hr-save:77",),
    ("sets:77", "Ours: 2"),
    ("sets-replace|sets-delete:77:Ours: 2",),
    ("hr-page:77:cards|playing|going_out",),
    ("hr-card:77:J|JS|JK",),
    ("hr-set|hr-settle:77:J|JS|JK:5",),
    ("hr-settle-pickups:77:8|8,10:C|C,S:5",),
    ("hr-ask-points|hr-points:77:J|JK",),
    ("thread:3 hands:2:hard:rparty",),
    ("aside:77::0::r|rparty|m77|d3X1BD7E2G9EEXNQB",),
    ("panel|seats|seat|house:77",),
    ("preset:77", "party|saved:Ours"),
    ("length|hr-length:77", "5 hands|500 points"),
    ("time:77", "20|86400"),
    ("commentary:77:0|1",),
    ("seats:77", "Birch"),
    ("level:77:Birch:easy|normal|hard",),
    ("unseat:77:Birch",),
    ("kick|kick-confirmed:77:1456074443980800074",),
    (f"hr-page|hr-reset:77:{PAGES}",),
    ("hr-set:77:deal|draws|free_draw|after_draw|reshuffle|wild|jokers|wild_starter", "1"),
    ("hr-set:77:finish_on_wild|skip|reverse|reverse_skips|pass_on_pickups|bursts", "1"),
    ("hr-set:77:last_card|values|winner_collects|next_lead", "1"),
    ("hr-ask-length|hr-own-length|hr-ask-pickups|hr-pickups:77",),
    (f"board:{BOARDS}:{PERIODS}:1",),
    (f"board-period|board-mine:{BOARDS}:{PERIODS}",),
    (f"board-by:{PERIODS}", BOARDS),
    (f"board-moderate:{BOARDS}:{PERIODS}:1:0",),
    ("board-take-off|board-put-back:wins:all:1", "1456074443980800072"),
    ("listed-deal:77:0:1", "1"),
    ("listed-jump:77:1:0:1", "4"),
    ("step:77:1:4:2:0:1",),
    ("deal:3X1B-D7E2-G9EE-XNQB-2",),
    ("deal-seat:77", "1"),
    ("wild:77:0:1:2:7H:1",),
    ("hand-catch:77:0:1:2:1:14",),
    ("catch:77:1:1:1:14",),
    ("teams|teams-shuffle:77",),
    ("teams:77", "1"),
    ("teams-change:77:1:2",),
    ("seasons:1",),
    (f"season:2026-03:0:{BOARDS}:1",),
    ("season-by:2026-03:0", BOARDS),
    ("set-channels|set-table-channels|set-season-channel",),
    ("history:1456074443980800072:1",),
    ("match:77:1456074443980800072:1:0",),
    ("replay|record:77:1",),
    ("replay:77:1:12",),
    ("review:77:1",),
    ("step:77:1:4:2",),
    ("jump:77:1", "4"),
    ("games:1",),
    ("achievements",),
    ("achievements:1456074443980800072",),
    ("achievement-group:1456074443980800072:goals|matches|hands",),
    ("preferences",),
    ("pref-auto-draw|pref-pings|pref-dms|pref-words|hide:0|1",),
    ("privacy|export|forget|forget-confirmed",),
    ("enter|withdraw|begin|entry-rules|standings|next-round|cancel-tournament:77",),
    ("standings|withdraw|begin|remove-entrant:77:1",),
    ("set-start|move-one-night|skip-night|stop-repeating:77",),
    ("set-start:77:1800000000",),
    ("set-start:77:1800000000:Europe/Berlin",),
    ("series:77:0",),
    ("tournaments:0",),
    ("create-champion-role|give-champion-role|set-ask-zone|set-zone",),
    ("daily|daily-open-board",),
    ("daily-play|daily-rules|daily-share|daily-past|daily-practise:2026-03-18",),
    ("daily-board:today|week|month|all:1",),
    ("daily-span:today|month",),
    ("board-moderate:daily:today|month:1:0",),
    ("board-take-off|board-put-back:daily:today:1", "1456074443980800072"),
    (f"board-by:{PERIODS}", "daily"),
    ("mod-player", "7"),
    ("mod-ask-ban|mod-unban|mod-ask-reset|mod-undo|mod-void-match|match-void:7",),
    ("mod-ban:7:0|86400",),
    ("mod-matches|mod-log:0",),
    ("mod-ask-void:7:0",),
    ("mod-ask-void:7", "1773864000"),
    ("mod-void:7:0:1773864000",),
    ("mod-reset:0|7:1773864000",),
    ("mod-export",),
    ("set-home",),
    ("set-rules", "family"),
    ("set-time", "20|86400"),
    ("set-commentary", "0|1"),
    ("set-remarks", "0|1"),
    ("set-language", "es"),
    ("set-ask-delete", "Ours: 2"),
    ("set-delete:Ours: 2",),
]


def each(written):
    return [":".join(parts) for parts in product(*(it.split("|") for it in written.split(":")))]


def taps():
    return [tap for line in POSTED for tap in product(*map(each, line))]


async def test_every_button_that_was_ever_posted_is_still_understood(club, monkeypatch):
    monkeypatch.setattr("cogs.kit.rate_limits.RateLimits.tapped", lambda *_: None)
    alice = club.member("Alice", manage_guild=True)
    old_message = await alice.slash("leaderboard")
    assert UNKNOWN in (await alice.send_id(old_message, "shuffle:77")).text

    unknown = []
    for custom_id, *values in taps():
        answer = await alice.send_id(old_message, custom_id, values=values)
        if not alice.result.modal and UNKNOWN in answer.text:
            unknown.append((custom_id, *values))
    assert unknown == []


def test_every_action_is_on_the_list():
    listed = {custom_id.partition(":")[0] for custom_id, *_ in taps()}
    assert listed == {*HANDLED_ACTIONS.values()}
