"""The bot: slash commands only, no privileged intent, sharded as Discord asks."""

import logging
from typing import Any

import discord
from discord.ext import commands

from bot.config import Config
from bot.manager import Manager
from cogs.answer import describe
from cogs.controls import Controls
from cogs.desk import Desk
from cogs.housekeeping import Housekeeping
from cogs.slash import SlashCommands

log = logging.getLogger(__name__)


class Roundcaller(commands.AutoShardedBot):
    def __init__(self, manager: Manager, config: Config) -> None:
        shards: dict[str, Any] = {"shard_count": config.shard_count}
        if config.shard_ids:
            shards["shard_ids"] = list(config.shard_ids)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            **shards,
        )
        self.config = config
        self.desk = Desk(self, manager)

    def serves(self, server: str) -> bool:
        count, ids = self.config.shard_count, self.config.shard_ids
        return server.isdecimal() and (not (count and ids) or (int(server) >> 22) % count in ids)

    async def setup_hook(self) -> None:
        await self.add_cog(SlashCommands(self.tree, self.desk))
        await self.add_cog(Controls(self.desk))
        await self.add_cog(Housekeeping(self.desk, self.serves))
        try:
            self.desk.links.learn((each.name, each.id) for each in await self.tree.sync())
        except discord.HTTPException as error:
            log.error(
                "Commands were not synced (%s). Those synced before still work", describe(error)
            )

    async def on_ready(self) -> None:
        log.info(
            "Ready as %s: %d servers on shards %s", self.user, len(self.guilds), sorted(self.shards)
        )
