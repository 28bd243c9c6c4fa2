"""Tells Discord of the commands, when they are not what it has already.

Discord can make a sync wait for minutes, so this runs beside the bot, which meanwhile answers the
commands as they were last synced.
"""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord.ext import commands

from cogs.answer import SEND_ERRORS, describe
from cogs.markup import Links

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 30
_LAST_RETRY_SECONDS = 3600
# All that our commands state. Discord adds more, and leaves out whatever is false or empty.
_STATED = (
    *("type", "name", "description", "required", "autocomplete", "value"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
)


def _essence(described: Mapping[str, Any]) -> object:
    values = {key: described.get(key) for key in _STATED}
    return (
        {key: str(x) for key, x in values.items() if x is not None and x is not False},
        [sorted(described.get(key) or ()) for key in ("contexts", "integration_types")],
        [list(map(_essence, described.get(key) or ())) for key in ("options", "choices")],
    )


def _by_name(described: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {each["name"]: _essence(each) for each in described}


async def _sync(bot: commands.AutoShardedBot, links: Links) -> None:
    known = await bot.http.get_global_commands(bot.application_id or 0)
    links.learn((each["name"], int(each["id"])) for each in known)
    if _by_name(known) == _by_name(each.to_dict(bot.tree) for each in bot.tree.get_commands()):
        log.info("Commands are as Discord has them")
        return
    links.learn((each.name, each.id) for each in await bot.tree.sync())
    log.info("Commands are synced")


async def register(bot: commands.AutoShardedBot, links: Links) -> None:
    pause: float = FIRST_RETRY_SECONDS
    while True:
        try:
            return await _sync(bot, links)
        except SEND_ERRORS as error:
            wait = error.retry_after if isinstance(error, discord.RateLimited) else pause
            # Only a refusal of the commands themselves says more, and it holds no token.
            is_invalid = isinstance(error, discord.app_commands.CommandSyncFailure)
            log.error(
                "Commands were not synced (%s). Those synced before still work; trying again in "
                "%.0f s",
                error if is_invalid else describe(error),
                wait,
            )
        await asyncio.sleep(wait)
        pause = min(2 * pause, _LAST_RETRY_SECONDS)
