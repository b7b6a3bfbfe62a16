"""The quick copy must be the one that `dataclasses.replace` makes."""

from dataclasses import FrozenInstanceError, replace

import pytest

from bot.engine.copying import copy_with
from tests.tables.scenes import ANN, BO, match_of


@pytest.mark.parametrize(
    ("part", "field"),
    [
        (lambda table: table, "turn"),
        (lambda table: table.seats[0], "moves"),
        (lambda table: table.posting, "number"),
        (lambda table: table.match, "number"),
        (lambda table: table.match.deal.position, "drawn"),
    ],
)
def test_a_copy_has_the_change_stays_frozen_and_leaves_the_original_alone(part, field):
    original = part(match_of(ANN, BO))
    before = replace(original)
    copy = copy_with(original, **{field: 99})
    assert copy == replace(before, **{field: 99})
    assert original == before != copy
    assert not hasattr(original, "__post_init__")  # It would be skipped.
    with pytest.raises(FrozenInstanceError):
        setattr(copy, field, 1)
