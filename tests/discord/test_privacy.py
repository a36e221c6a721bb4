"""Nothing private is posted in a channel."""

from tests.discord.test_discord import KIRA, VORN, start
from tests.support.guild import in_a_guild


def channel(guild):
    return "\n".join(guild.shown())


@in_a_guild
async def test_a_channel_hears_no_whisper_and_loses_a_scene_that_becomes_private(guild):
    await start(guild, "force", KIRA, VORN)
    guild.write("Dawn breaks. [private]Psst.[/private]")
    await guild.wait()
    assert "Dawn breaks." in channel(guild)
    assert "Psst" not in channel(guild)
    assert "only in a post" in await guild.rb(guild.ana, 'roll d6 for="[private]x[/private]"')

    home = guild.terminal("scenes")["scenes"][0]["title"]
    guild.terminal("scene Market", f'scene "{home}" private=yes with=Kira')
    guild.write("We plot.")
    assert "the plan" in await guild.rb(guild.ana, 'roll d6 for="the plan"')
    assert "Refused" not in await guild.rb(guild.ben, "roll d6 for=shopping")
    await guild.wait()
    assert "shopping" in channel(guild)
    assert not any(words in channel(guild) for words in ("Dawn", "We plot", "the plan"))
