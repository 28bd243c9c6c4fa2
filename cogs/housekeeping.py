"""What the bot does unasked: keeping deadlines, and deleting what it should no longer hold."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands, tasks

from bot.manager import StorageError, sharing_warning
from cogs.answer import SEND_ERRORS, describe
from cogs.desk import Desk

log = logging.getLogger(__name__)

REMINDER_SECONDS = 60
_NOT_A_MEMBER = (10004, 50001)  # an unknown server; no access to it


class Housekeeping(commands.Cog):
    def __init__(self, desk: Desk, serves: Callable[[str], bool]) -> None:
        self.desk, self.serves = desk, serves
        # discord.py keeps the servers of a shard's earlier sessions, so its cache cannot tell.
        self._joined: set[int] = set()
        self._ready_shards: set[int] = set()
        self._just_left: set[int] = set()

    async def cog_load(self) -> None:
        client = self.desk.client
        ours = client.shard_ids if isinstance(client, discord.AutoShardedClient) else None
        if ours and len(ours) < (client.shard_count or 1) and (warning := sharing_warning()):
            log.warning("Other processes serve the other shards. %s", warning)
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
        # The gateway may have reported these falsely, and their reminders have stopped.
        while self._just_left:
            await self._is_surely_gone(str(self._just_left.pop()))
        await self._review()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A new session, which lists its servers afresh."""
        self._ready_shards.discard(shard)
        self._joined = {id for id in self._joined if self._shard_of(id) != shard}

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready_shards.add(shard)
        await self._review()

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._joined.add(guild.id)
        await _or_later(self.desk.manager.departures.returned(str(guild.id)))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as another event, so this one means removal."""
        self._joined.discard(guild.id)
        self._just_left.add(guild.id)
        await _or_later(self.desk.manager.departures.left(str(guild.id)))
        if not self.desk.manager.host.keep_removed_days:
            await self._review()

    async def _review(self) -> None:
        # A server taken for gone gets no reminders, so where the cache disagrees, Discord is asked.
        for guild in self.desk.client.guilds:
            if self._is_member(str(guild.id)) is False:
                await self._is_surely_gone(str(guild.id))
        if self._ready_shards:
            await _or_later(self.desk.manager.review_servers(self._is_member, self._is_surely_gone))

    def _shard_of(self, server: int) -> int:
        return (server >> 22) % (self.desk.client.shard_count or 1)

    def _is_member(self, server: str) -> bool | None:
        """None unless the server's shard is ours, has listed its servers and is connected."""
        client = self.desk.client
        if (
            not self.serves(server)
            or (number := self._shard_of(int(server))) not in self._ready_shards
        ):
            return None
        shard = client.get_shard(number) if isinstance(client, discord.AutoShardedClient) else None
        if shard is None or shard.is_closed():
            return None
        guild = client.get_guild(int(server))
        return int(server) in self._joined or (guild is not None and guild.unavailable)

    async def _is_surely_gone(self, server: str) -> bool:
        """Asked before a deletion, since the gateway sometimes reports a removal falsely."""
        try:
            guild = await self.desk.client.fetch_guild(int(server), with_counts=False)
        except SEND_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.code in _NOT_A_MEMBER:
                return True
            log.warning("Server %s is kept for another hour: %s", server, describe(error))
        else:
            await self.on_guild_join(guild)
        return False


async def _or_later(noting: Awaitable[None]) -> None:
    try:
        await noting
    except StorageError as error:
        log.error("Removals from servers must wait for the next hour's review: %s", error)
