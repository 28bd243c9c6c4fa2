"""The yardstick: a discord.py bot that answers every command with one embed, and does no more."""

import os

import discord
from discord import app_commands

from tests.loopback.launch import point_at_the_stand_in

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)


async def reply(interaction: discord.Interaction) -> None:
    await interaction.response.send_message(embed=discord.Embed(title="Done", description="Done."))


@tree.command()
async def declare(interaction: discord.Interaction, action: str, target: str | None = None) -> None:
    await reply(interaction)


tree.command(name="init")(reply)
tree.command(name="resolve")(reply)

if __name__ == "__main__":
    point_at_the_stand_in()
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
