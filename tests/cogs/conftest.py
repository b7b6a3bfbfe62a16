"""A match under way, whose every card is known."""

import pytest

HANDS = [
    "2C 3C 4C 5C 6C 7C 9C",
    "2C 3C 4C 5C 6C 7C 9C 10C",
    "2C 3C 4C 5C 6C 7C 9C 10C JC",
    "2C 3C 4C 5C 6C 7C 9C 10C JC QC",
]


@pytest.fixture
def under_way(club):
    """Start a `family` match of three hands in which every card goes, and Alice leads."""

    async def under_way(people=2, **options):
        players = club.members(*["Alice", "Bob", "Carol"][:people])
        club.rig(HANDS, "KC KD KH KS", dealer=max(people + options.get("computers", 0), 2) - 1)
        await club.start(*players, **{"rules": "family"} | options)
        return players

    return under_way
