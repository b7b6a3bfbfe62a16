"""Message and server events, through dpytest, which knows no interactions."""

import discord
import discord.ext.test as dpytest
import pytest

from bot.app import create_bot
from bot.settings import Settings
from bot.tables.opening import lobbies
from bot.tables.state.seats import Seat
from storage import servers


@pytest.fixture
async def bot(tmp_path, logged_errors):
    bot = create_bot(Settings(database_url=f"sqlite:///{tmp_path}/games.db"))
    bot._connection._intents.members = True  # dpytest keeps its members in the cache.
    bot._connection.member_cache_flags = discord.MemberCacheFlags.from_intents(bot.intents)
    await bot._async_setup_hook()
    dpytest.configure(bot)
    await bot.wire_up()
    yield bot
    await dpytest.empty_queue()
    await bot.shut_down()


async def settle(bot):
    await dpytest.run_all_events()
    await bot.services.delivery.context.background.stop(patience=30)
    await dpytest.run_all_events()


async def open_lobby(bot):
    services, config = bot.services, dpytest.get_config()
    host = Seat("Alice", config.members[0].id)
    place = config.guilds[0].id, config.channels[0].id
    table = await lobbies.new_lobby(
        services.database, lobbies.LobbyRequest(), host, *place, "en", services.tables.clock()
    )
    await services.tables.open(table)
    await settle(bot)
    return services.tables.peek(table.id)


async def test_a_mention_gets_a_pointer_to_help_but_not_twice_in_a_moment(bot):
    await dpytest.message(f"{bot.user.mention} how does this work?")
    assert dpytest.verify().message().contains().content("`/help`")
    await dpytest.message(bot.user.mention)
    assert dpytest.verify().message().nothing()


async def test_other_chat_gets_no_reply(bot):
    await dpytest.message("!help @everyone")
    assert dpytest.verify().message().nothing()


async def test_a_deleted_lobby_is_posted_again(bot):
    table = await open_lobby(bot)
    event = {
        "id": table.posting.message_id,
        "channel_id": table.channel_id,
        "guild_id": table.community,
    }
    bot._connection.parse_message_delete(event)
    await settle(bot)
    posting = bot.services.tables.peek(table.id).posting
    assert posting.number == 2
    assert posting.message_id not in (None, table.posting.message_id)


async def test_removal_closes_a_servers_tables_and_joining_again_keeps_its_data(bot):
    guild, database = dpytest.get_config().guilds[0], bot.services.database
    await open_lobby(bot)
    bot.dispatch("guild_remove", guild)
    await settle(bot)
    assert len(bot.services.tables) == 0
    assert await database.read(servers.next_purge) is not None
    bot.dispatch("guild_join", guild)
    await settle(bot)
    assert await database.read(servers.next_purge) is None
