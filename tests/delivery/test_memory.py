"""A table that is over leaves nothing for the garbage collector, which holds up every tap."""

import gc

import pytest

from bot.delivery.updates.updater import Updater


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def updaters(table_id):
    return [it for it in gc.get_objects() if isinstance(it, Updater) and it.table_id == table_id]


@pytest.mark.usefixtures("no_collector")
async def test_what_showed_a_match_is_freed_when_it_ends(club, under_way):
    players = await under_way(length="1 hand")
    table_id = club.state.id
    assert len(updaters(table_id)) == 3
    await club.play_out(*players)
    assert updaters(table_id) == []
