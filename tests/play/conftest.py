import pytest


@pytest.fixture
def sit_down(club):
    """Deal these hands to Alice, Bob and so on, under a preset with these options. Alice leads."""

    async def sit_down(hands, stock, rules="classic", **options):
        players = club.members(*["Alice", "Bob", "Carol", "Dev"][: len(hands)])
        club.rig(hands, stock)
        await club.lobby(*players, rules=rules)
        await club.set_options(players[0], options)
        await players[0].tap("Start")
        return players

    return sit_down
