"""Simulated people who follow a script, one command or tap at a time."""

import asyncio

from tests.loopback.process import until

_HUMAN_PACE = 0.11  # Seconds between taps, which keeps under the bot's limit.


class Visitor:
    """Somebody who waits for each answer before going on."""

    def __init__(self, discord, channel, user):
        self.discord, self.channel, self.user = discord, channel, user

    async def slash(self, command, **options):
        return await self.answered(self.discord.slash(self.user, self.channel, command, **options))

    async def use_menu(self, name, person):
        return await self.answered(self.discord.use_menu(self.user, self.channel, name, person))

    async def showing(self, wanted, seconds=10):
        """Wait for a message, and return the newest of its kind."""
        try:
            return await until(lambda: next(filter(wanted, self._seen()), None), seconds)
        except TimeoutError:
            newest = next(self._seen())
            raise AssertionError(f"Stuck at {newest.text!r} {[*newest.buttons]}") from None

    def _seen(self):
        return self.channel.seen_by(self.user)

    async def tap(self, label):
        message = await self.showing(lambda it: it.button(label))
        return await self.answered(self.discord.tap(self.user, message, message.button(label)))

    async def pick(self, value):
        def offering(message):
            offers = ((id, it.get("options", ())) for id, it in message.selects.items())
            return next((id for id, each in offers if value in [it["value"] for it in each]), None)

        message = await self.showing(offering)
        return await self.answered(self.discord.tap(self.user, message, offering(message), value))

    async def pick_channel(self, custom_id):
        """Pick the one that they are in."""
        message = await self.showing(lambda it: custom_id in it.selects)
        await self.answered(self.discord.tap(self.user, message, custom_id, str(self.channel.id)))

    async def fill_in(self, label, **entries):
        await self.answered(self.discord.submit(await self.tap(label), **entries))

    async def answered(self, interaction):
        assert await interaction.wait(), f"no answer to {interaction.data}"
        await asyncio.sleep(_HUMAN_PACE)
        return interaction


def visitors(party):
    return [Visitor(party.discord, party.channel, it.user) for it in party.players]
