"""Hears every button, menu and form, on messages of any age."""

from collections.abc import Mapping
from typing import Any

import discord
from discord.ext import commands

from bot.manager import Press
from cogs import pasting
from cogs.desk import Desk


class Controls(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        if interaction.type is discord.InteractionType.component:
            await self.desk.handle(
                interaction, Press(data["custom_id"], tuple(data.get("values", ())))
            )
        elif interaction.type is discord.InteractionType.modal_submit:
            await self.desk.handle(interaction, pasting.submitted(data))
