"""A tournament in the demo, whose page shows only one channel."""

from types import SimpleNamespace

from bot.cli.demo import demo_settings, open_demo
from bot.engine import shuffles
from tests.club import Member
from tests.loopback.short_hands import dealt_short


async def test_the_demos_four_members_play_a_tournament_in_its_channel(
    tmp_path, painter, monkeypatch
):
    monkeypatch.setattr(shuffles, "dealt", dealt_short)
    settings = demo_settings(tmp_path).model_copy(update={"double_tap_seconds": 0})
    async with open_demo(settings, port=0) as preview:
        place = SimpleNamespace(env=preview.env, channel=preview.channel)
        ada, *_ = members = [Member(place, actor, "") for actor in preview.viewers]
        await ada.slash("eights end")
        await ada.slash("tournament create", name="Cup", rules="action", rounds=1)
        for member in members:
            await member.tap("Sign up")
        await ada.tap("Start now")
        await preview.env.advance_time(1)
        for member in members:
            await member.tap("My hand")

        while mover := next((member for member in members if member.on_turn), None):
            await mover.move()
        await preview.env.advance_time(1)
        assert any("is the champion!" in seen.text for seen in ada.sees())
