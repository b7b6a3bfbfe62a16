"""Settings, preferences and privacy at their largest, for `tests/kit/test_limits.py`."""

from bot.preferences import Preferences
from bot.screens.kit.escaping import escape
from bot.screens.settings import channels, preferences, privacy, server_settings
from tests.kit.extremes import ID
from tests.kit.worst import BOTH, FILE, MANY, ten_sets, worst


@worst(channels.channels_screen, names=False)
def channel_pages(draw, w, crowd):
    yield draw([ID - number for number in range(25)], ID, may_announce=False)
    yield draw([], None, may_announce=False)


@worst(preferences.preferences_screen, names=False)
def preference_screens(draw, w, crowd):
    return (draw(Preferences(on, on, on, on), dms=on, dms_refused=not on) for on in BOTH)


@worst(privacy.privacy_screen, names=False)
def privacy_screens(draw, w, crowd):
    return (draw(hidden=hidden, policy_url="https://example.org/" + "p" * 2063) for hidden in BOTH)


@worst(privacy.export_file, names=False)
def exports(draw, w, crowd):
    yield draw(FILE, 99, 99)


@worst(privacy.deleting, names=False)
@worst(privacy.not_deleted, names=False)
def deletions_under_way(draw, w, crowd):
    yield draw()


@worst(privacy.confirm_deletion, names=False)
@worst(privacy.deleted, names=False)
def deletions(draw, w, crowd):
    return (draw(open_tables) for open_tables in (0, 1, MANY))


@worst(server_settings.settings_screen)
def settings_screens(draw, w, crowd):
    saved = ten_sets(crowd)
    note = w.say("**{name}** is deleted.", name=escape(crowd.name))
    yield draw(crowd.table().setup, w.language, saved, note, most=10)


@worst(server_settings.zone_form, names=False)
def zone_forms(draw, w, crowd):
    yield draw()


@worst(server_settings.confirm_deletion)
def rule_set_deletions(draw, w, crowd):
    yield draw(ten_sets(crowd)[0], default=True)
