"""The real process, in DMs, group DMs and servers where it has no user."""

import asyncio

from sqlalchemy import select

from bot.screens.kit.actions import InPanel
from bot.tables.state.clock import PausedBy
from bot.tables.state.messages import Posting
from storage import schema
from tests.loopback.audit import rows
from tests.loopback.channels import DM, GROUP_DM, MOST_FOLLOW_UPS, TEXT, User
from tests.loopback.nights import (
    NO_PAUSES,
    a_moment,
    closing_time,
    discord_with_art,
    moves_seen,
    party_without_bot,
    playing,
)
from tests.loopback.players import Party, is_hand, is_table
from tests.loopback.process import RUN_SKIPPING, BotProcess, sqlite_in, until
from tests.loopback.seeding import dealt, place, store, stored
from tests.loopback.shapes import CHAMPION, OWNER
from tests.loopback.short_hands import RUN_SHORT_HANDS
from tests.loopback.visitors import Visitor, visitors
from tests.tables.scenes import having


def refused(discord):
    return [it for it in discord.calls if it.channel_id or it.status in (400, 401, 403)]


async def test_three_friends_in_a_group_dm_play_through_a_kill_and_silences_to_their_board(
    tmp_path,
):
    async def play_a_little():
        enough = moves_seen([party]) + 4
        async with party.at_play():
            await until(lambda: moves_seen([party]) >= enough, 30)
            # After a silence, a hand is shown again only once its player has asked for it.
            await until(lambda: any(it.on_turn for it in party.players))
        await asyncio.sleep(0.3)

    async def stay_silent():
        """Until every token has lapsed and the turn's hour is up, and then a while longer."""
        before, table_id = len(discord.calls), party.attempts[0].table_id
        async with asyncio.timeout(30):
            while not (await stored(bot.database_url, table_id)).paused_by(PausedBy.NO_TOKEN):
                await bot.skip_a_quarter_hour()
        await bot.skip_a_quarter_hour()
        assert discord.calls[before:] == []

    async with discord_with_art() as discord:
        party = party_without_bot(discord, 3, think=a_moment)
        ann, ben, cleo = visitors(party)
        async with BotProcess(discord, tmp_path, module=RUN_SKIPPING, **NO_PAUSES) as bot:
            await until(discord.gateway.connected)
            await ann.slash("eights play", length="2 hands")
            await ann.pick("3600")
            await play_a_little()

            await stay_silent()
            await ben.tap("Rules")
            await ben.showing(lambda it: "continues after a break" in it.text)
            await play_a_little()

            await bot.kill()
            await bot.start()
            await until(lambda: bot.log.count("Ready as") == 2)
            await stay_silent()
            async with playing([party]):
                pass

            await cleo.tap("Scores")
            await cleo.showing(lambda it: it.viewer and it.button("My rank"))
            board = (await ann.slash("leaderboard", by="wins")).original
            assert board.viewer is None
            assert any(it.user.name in board.text for it in party.players)
            night = await closing_time([bot], [party])

    assert night.problems == []
    assert night.counts["matches"] == 1
    assert night.counts["moves by clock"] == 0
    assert refused(discord) == []
    communities = await rows(bot.database_url, select(schema.matches.c.guild_id))
    assert communities == [(-party.channel.id,)]


async def test_the_game_goes_on_or_says_why_not_wherever_discord_holds_it_back(tmp_path):
    async def play_out(party):
        async with playing([party], finish_within=60):
            await until(lambda: party.opened)

    async def in_the_bots_dm():
        party = Party(discord, discord.add_dm_with_bot(), 1, length="1 hand")
        await play_out(party)
        (ann,) = visitors(party)
        await ann.slash("eights play", thread=True)
        await ann.showing(lambda it: "Threads cannot be opened here" in it.text)
        for command in ("help", "rules", "stats", "history", "preferences", "privacy"):
            assert "Sorry" not in (await ann.slash(command)).original.text

    async def when_computers_use_up_the_follow_ups():
        party = party_without_bot(discord, 1, DM, length="2 hands", computers=6, rules="family")
        (ann,) = visitors(party)
        await ann.slash("eights play", **party.options)
        panel = await ann.showing(lambda it: it.viewer and it.button("House rules"))
        (every_turn,) = (id for id in panel.buttons if id.startswith(InPanel.COMMENTARY))
        await ann.answered(discord.tap(ann.user, panel, every_turn))
        await play_out(party)
        assert max(len(tap.follow_ups) for tap in party.taps) >= MOST_FOLLOW_UPS - 1

    async def when_one_player_is_answered_only_in_private():
        party = party_without_bot(discord, 2, TEXT, length="2 hands")
        party.channel.muted.add(party.players[1].user)
        await play_out(party)
        await visitors(party)[0].showing(lambda it: it.button("Rematch") and not it.viewer)

    async def when_every_follow_up_is_private():
        party = party_without_bot(discord, 2, length="2 hands")
        party.channel.hides_follow_ups = True
        await play_out(party)
        for visitor in visitors(party):
            await visitor.showing(lambda it: it.button("Rematch"))

    async def when_a_ping_that_was_made_private_is_tapped():
        party = party_without_bot(discord, 2)
        ann, ben = visitors(party)
        await ann.slash("eights play")
        await ben.tap("Join")
        await ann.tap("Start")
        table = await ann.showing(lambda it: it.button("My hand"))
        my_hand = table.buttons[table.button("My hand")]
        body = {"content": "It is your turn.", "components": [{"type": 1, "components": [my_hand]}]}
        ping = party.channel.post(body, ann.user)
        await ann.answered(discord.tap(ann.user, ping, my_hand["custom_id"]))
        assert (ping.content, is_hand(ping)) == ("", True)

    async def when_the_host_is_answered_only_in_private():
        ann = User("Ann")
        host = Visitor(discord, discord.add_without_bot(ann, TEXT), ann)
        host.channel.muted.add(ann)
        await host.slash("eights play")
        await host.showing(lambda it: "Use External Apps" in it.text)
        await until(lambda: len(host.channel.messages) == 1)
        host.channel.muted.clear()
        await host.slash("eights play")
        await host.showing(is_table)

    async def when_one_friend_declines_a_challenge_and_another_accepts(kind):
        party = party_without_bot(discord, 3, kind)
        ann, ben, cleo = visitors(party)
        await ann.slash("eights challenge", player=ben.user)
        await ben.tap("Decline")
        await ann.showing(lambda it: "declined the challenge" in it.text)
        await ann.use_menu("Challenge to Crazy Eights", cleo.user)
        await cleo.showing(lambda it: f"<@{cleo.user.id}>, **Ann** challenges" in it.text)
        await cleo.tap("Accept")
        await ann.showing(lambda it: "**Cleo** accepted" in it.text)
        await ann.tap("Start")
        await cleo.showing(is_hand)

    async def when_a_server_has_the_commands_but_not_the_bot():
        owner = Visitor(discord, discord.add_without_bot(None, TEXT), OWNER)
        for command, options in {"create": {"name": "Cup"}, "role": {"role": CHAMPION}}.items():
            refusal = await owner.slash(f"tournament {command}", **options)
            assert "I must be a member of this server" in refusal.original.text

    async def when_a_friend_is_challenged_in_a_dm_and_the_game_is_listed_with_its_link():
        party = party_without_bot(discord, 2, DM)
        ann, ben = visitors(party)
        (alone,) = visitors(Party(discord, discord.add_dm_with_bot(), 1))
        refusal = await alone.slash("eights challenge", player=ben.user)
        assert "cannot see this chat" in refusal.original.text

        await ann.slash("eights challenge", player=ben.user)
        await ben.showing(lambda it: "challenges you" in it.text)
        await ben.tap("Accept")
        await ann.showing(lambda it: "accepted the challenge" in it.text)
        games = (await ann.slash("eights games")).original
        assert f"/channels/@me/{party.channel.id}" in str(games.components)

    async def a_table_that_a_crash_left_unposted():
        party = party_without_bot(discord, 2)
        table = place(party, dealt("unposted", 2))
        party.channel.messages.clear()
        lost = having(table, community=-party.channel.id, posting=Posting(1), has_bot_user=False)
        await store(sqlite_in(tmp_path), [lost])
        return party

    async def when_someone_asks_for_a_table_in_place_of_an_unposted_one(party):
        ann, ben = visitors(party)
        await ann.slash("eights play")
        await ben.showing(is_table)

    async with discord_with_art() as discord:
        unposted = await a_table_that_a_crash_left_unposted()
        async with BotProcess(discord, tmp_path, module=RUN_SHORT_HANDS, **NO_PAUSES) as bot:
            await until(discord.gateway.connected)
            await asyncio.gather(
                in_the_bots_dm(),
                when_computers_use_up_the_follow_ups(),
                when_one_player_is_answered_only_in_private(),
                when_every_follow_up_is_private(),
                when_the_host_is_answered_only_in_private(),
                when_a_ping_that_was_made_private_is_tapped(),
                when_one_friend_declines_a_challenge_and_another_accepts(GROUP_DM),
                when_one_friend_declines_a_challenge_and_another_accepts(TEXT),
                when_a_server_has_the_commands_but_not_the_bot(),
                when_a_friend_is_challenged_in_a_dm_and_the_game_is_listed_with_its_link(),
                when_someone_asks_for_a_table_in_place_of_an_unposted_one(unposted),
            )
            assert bot.errors == []
    assert refused(discord) == []
