"""Hears every button, menu and form, on messages of any age."""

from collections.abc import Mapping
from typing import Any

import discord
from discord.ext import commands

from bot.manager import Press
from bot.views.buttons import PREFIX
from cogs import pasting
from cogs.desk import Desk
from cogs.forms import answers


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
            token = data["custom_id"]
            if token.startswith(f"{PREFIX}:"):
                await self.desk.handle(interaction, Press(token, answers=tuple(answers(data))))
            else:
                await self.desk.handle(interaction, pasting.submitted(data))
