"""Commands are synced when they have changed, and the bot serves whether that works or not."""

from tests.loopback.stand_in import Fault, until

COMMANDS = "/applications/*/commands"


def installs(discord):
    return {command["name"]: command["integration_types"] for command in discord.commands}


async def test_commands_are_synced_once_and_again_only_when_they_differ(discord):
    discord.faults = [Fault("PUT", COMMANDS, 429, retry_after=300)]
    process = await discord.start()
    await until(lambda: "trying again in 300 s" in discord.log)
    assert not (await discord.ask("/roll dice:1d6")).refused
    assert await discord.stop(process) == 0

    process = await discord.start()
    await until(lambda: discord.syncs)
    carried = {name for name, kinds in installs(discord).items() if kinds != [0]}
    assert carried == {"roll", "odds", "help"}
    assert installs(discord)["roll"] == [0, 1]
    await discord.stop(process)

    process = await discord.start()
    await until(lambda: "Commands are as Discord has them" in discord.log)
    (join,) = [command["id"] for command in discord.commands if command["name"] == "join"]
    assert f"</join:{join}>" in (await discord.ask("/help")).text
    assert discord.syncs == 1
    await discord.stop(process)

    discord.application = discord.application | {"integration_types_config": {"0": {}}}
    await discord.start()
    await until(lambda: discord.syncs == 2)
    assert installs(discord)["roll"] == [0]
