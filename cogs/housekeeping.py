"""What the bot does unasked: keeping deadlines, and deleting what it should no longer hold."""

import asyncio
import logging
from collections.abc import Callable

import discord
from discord.ext import commands, tasks

from bot.manager import StorageError
from cogs.desk import Desk

log = logging.getLogger(__name__)

REMINDER_SECONDS = 60


class Housekeeping(commands.Cog):
    def __init__(self, desk: Desk, serves: Callable[[str], bool]) -> None:
        self.desk, self.serves = desk, serves

    async def cog_load(self) -> None:
        self.remind.start()
        self.expire.start()

    async def cog_unload(self) -> None:
        self.remind.cancel()
        self.expire.cancel()

    @tasks.loop(seconds=REMINDER_SECONDS)
    async def remind(self) -> None:
        try:
            due = await self.desk.manager.keep_time(self.serves)
        except StorageError as error:
            log.error("Reminders must wait: %s", error)
            return
        await asyncio.gather(*(self.desk.announce(int(at.channel), reply) for at, reply in due))

    @tasks.loop(hours=1)
    async def expire(self) -> None:
        try:
            await self.desk.manager.expire()
        except StorageError as error:
            log.error("Old fights could not be deleted, and will be tried again: %s", error)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as another event, so this one means removal."""
        await self.desk.manager.forget_server(str(guild.id))
        log.info("Removed from server %s; its data is deleted", guild.id)
