"""Lobbies and the host's panel at their largest, for `tests/kit/test_limits.py`."""

import itertools
from dataclasses import replace

from bot.computer.levels import Level
from bot.engine.cards import JOKER, Card, Rank
from bot.engine.choices import Length
from bot.engine.presets import Preset
from bot.engine.rules import PRESETS
from bot.home.screens.pings import find_button
from bot.screens.kit.escaping import escape
from bot.screens.setup import forms, host_panel, house_rules, invitations, lobby, saved_sets, teams
from bot.tables.opening.lobbies import LobbyRequest
from bot.tables.state.end import Ending
from bot.tables.state.seats import Presence
from bot.tables.state.setup import Setup
from bot.tables.views import TableView
from tests.kit.extremes import ALL_RULES, HOUSE_RULES, ID, SEATS, SIXTY_PICKUPS, SPREAD, position
from tests.kit.worst import BOTH, CHOSEN, ten_sets, worst
from tests.tables.scenes import having


@worst(lobby.lobby_screen)
def lobbies(draw, w, crowd):
    tally = tuple((seat, 99) for seat in crowd.seats)
    for rules in (HOUSE_RULES, SIXTY_PICKUPS):
        setup = Setup(rules, 86_399, commentary=True, rule_set=ten_sets(crowd)[0].name)
        table = having(all_invited(crowd), setup=setup, host=0, tally=tally, chosen=CHOSEN)
        yield draw(table, [find_button(w, table.id)])


def all_invited(crowd):
    invited = (replace(seat, presence=Presence.INVITED) for seat in crowd.seats[1:])
    return TableView.of(crowd.table(seats=(crowd.seats[0], *invited)))


@worst(invitations.invitation, names=False)
def invitation_pings(draw, w, crowd):
    yield draw(all_invited(crowd), (ID,) * SEATS)


@worst(invitations.confirm_alone)
def starts_alone(draw, w, crowd):
    yield draw(all_invited(crowd))


@worst(invitations.not_invited)
def others_invitations(draw, w, crowd):
    yield draw(all_invited(crowd), 1)


@worst(lobby.closed_lobby, names=False)
def closed_lobbies(draw, w, crowd):
    return (draw(crowd.table(how=ending)) for ending in Ending)


@worst(lobby.busy_channel, names=False)
def busy_channels(draw, w, crowd):
    request = LobbyRequest("x" * 40, Length("points", 1000), 15, Level.NORMAL)
    tables = crowd.table(), crowd.playing(position(SPREAD), seats=crowd.mostly_gone)
    for busy, user_id, threads in itertools.product(tables, (crowd.seats[0].user_id, 1), BOTH):
        yield draw(TableView.of(busy), user_id, 10**10, request, threads=threads)


@worst(host_panel.host_panel)
def host_panels(draw, w, crowd):
    return (draw(having(all_invited(crowd), chosen=it), ten_sets(crowd)) for it in (None, CHOSEN))


@worst(host_panel.seats_panel)
def seat_panels(draw, w, crowd):
    for seats in (crowd.seats, crowd.against_computers, crowd.seats[:1]):
        yield draw(crowd.table(seats=seats), str(seats[-1].user_id or seats[-1].name))


@worst(teams.teams_panel)
def team_panels(draw, w, crowd):
    for seats in (crowd.seats[:8], crowd.seats[:3]):
        yield draw(crowd.table(seats=seats, setup=Setup(PRESETS[Preset.CRATES])), 0)


@worst(host_panel.latecomer_panel, names=False)
def latecomers_panel(draw, w, crowd):
    yield draw(2**63 - 1)
    yield draw(2**63 - 1, takes_over=True)


@worst(host_panel.guest_panel, names=False)
def screens_that_never_change(draw, w, crowd):
    yield draw()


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
