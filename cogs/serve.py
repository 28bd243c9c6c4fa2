"""`roundcaller serve`: runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import re
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.config import Config, ConfigError
from bot.manager import Manager
from cogs.answer import describe
from cogs.client import Roundcaller

log = logging.getLogger(__name__)

GRACE_SECONDS = 8
_REJECTED = (
    "Discord rejected the token. Reset it on your application's Bot page, and set DISCORD_TOKEN."
)
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class _Redacting(logging.Formatter):
    """Works on the finished text, so that tracebacks and libraries' messages are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return _INTERACTION_TOKEN.sub(
            r"\1[token]", super().format(record).replace(self._token, "[token]")
        )


def _set_up_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(config.token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(config.log_level.upper())
    # discord.py's own debugging would write out every payload, and with them the DM's secrets.
    logging.getLogger("discord.gateway").setLevel(max(logging.INFO, logging.getLogger("bot").level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def serve(config: Config, database: Path) -> None:
    if not re.fullmatch(r"[!-~]+", config.token):
        raise ConfigError("The token has a space or an odd character in it. Copy it again.")
    _set_up_logging(config)
    manager = await Manager.open(database, config.host)
    # At its usual pace the collector would walk the libraries and every command in hand over and
    # over. It runs seldom instead, but goes deep often, or dead interactions would pile up.
    gc.freeze()
    gc.set_threshold(20_000, 1, 1)
    try:
        async with Roundcaller(manager, config) as client:
            await _run_until_stopped(client, config.token)
    except discord.LoginFailure:
        raise ConfigError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        advice = (
            f"Discord closed the gateway with code {error.code}. Check shard_count and shard_ids."
        )
        raise ConfigError(_REJECTED if error.code == 4004 else advice) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise ConfigError(
            f"Discord cannot be reached ({describe(error)}). Check the network, and start again."
        ) from None
    finally:
        await manager.close()


async def _run_until_stopped(client: Roundcaller, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # as on Windows, where Ctrl-C still works
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    running, stopping = asyncio.create_task(client.start(token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            return running.result()
        log.info("Stopping")
        await client.desk.finish(GRACE_SECONDS)
    finally:
        stopping.cancel()
        running.cancel()
