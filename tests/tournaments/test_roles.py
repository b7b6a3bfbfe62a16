"""The champion's role."""

import discord
import pytest

from tests.tournaments.scenes import delete_data

NONE = discord.Permissions.none()


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


@pytest.fixture
def crown(club, admin):
    """A new role goes below all others."""
    return club.guild.create_role("Champion", permissions=NONE)


@pytest.fixture
def admin(club):
    return club.member("Ada", manage_roles=True)


async def test_the_role_passes_to_each_new_champion_and_goes_with_their_data(
    club, night, crown, admin
):
    assert "will get" in (await night.slash(admin, "role", role=crown)).text
    ann, *_ = await night.start(rounds=1)
    await night.play_round()
    assert holders(club, crown) == [ann.id]

    club.channel = night.organiser.channel = club.guild.create_text_channel("again")
    night.players = ben, *_ = club.members("Bo", "Cy", "Di", "Ed")
    await night.start(rounds=1)
    await night.play_round()
    assert holders(club, crown) == [ben.id]

    await delete_data(ben)
    assert holders(club, crown) == []


async def test_a_role_that_gives_power_or_is_not_the_choosers_to_give_is_refused(club, night):
    higher = club.guild.create_role("Higher", permissions=NONE)
    admin = club.member("Ada", manage_roles=True)
    powerful = club.guild.create_role("Mods", permissions=discord.Permissions(kick_members=True))
    key = club.guild.create_role("Key", permissions=NONE)
    club.guild.create_text_channel(
        "secret", overwrites={key: discord.PermissionOverwrite(view_channel=True)}
    )

    for member, role, answer in [
        (admin, powerful, "has permissions"),
        (admin, key, "has permissions"),
        (admin, higher, "could not give"),
        (admin, club.guild.default_role, "could not give"),
        (night.organiser, key, "needs **Manage Roles**"),
    ]:
        assert answer in (await night.slash(member, "role", role=role)).text


async def test_without_manage_roles_there_is_still_a_champion(club, night, crown, admin):
    club.monkeypatch.setattr(discord.Role, "is_assignable", lambda role: False)
    assert "cannot give it" in (await night.slash(admin, "role", role=crown)).text

    await night.start(rounds=1)
    await night.play_round()
    assert "**Ann** is the champion!" in night.post.text
    assert holders(club, crown) == []
