"""`roundcaller serve`: runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord

from bot.config import Config, ConfigError, check_token
from bot.manager import Manager
from cogs import wire
from cogs.answer import describe
from cogs.client import Roundcaller

log = logging.getLogger(__name__)

GRACE_SECONDS = 8
_REJECTED = (
    "Discord rejected the token. Reset it on your application's Bot page, and set DISCORD_TOKEN."
)
_UNVERIFIED = (
    "Discord's certificate could not be verified, most often because Python has no root "
    "certificates. On macOS, run Install Certificates.command, in Python's folder under "
    "Applications. Elsewhere, install the system's, and check the clock and any proxy."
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


def new_event_loop() -> asyncio.AbstractEventLoop:
    """uvloop's takes less CPU, but there is none for Windows."""
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def serve(config: Config, database: Path) -> None:
    check_token(config.token)
    _set_up_logging(config)
    with stop_signals() as stop:
        await _serve(config, database, stop)


@contextmanager
def stop_signals() -> Iterator[asyncio.Event]:
    """Is set by Ctrl-C or SIGTERM. The loop's own `add_signal_handler` is missing on Windows."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    earlier = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        for number in (signal.SIGTERM, signal.SIGINT)
    }
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


async def _serve(config: Config, database: Path, stop: asyncio.Event) -> None:
    manager = await Manager.open(database, config.host)
    # At its usual pace the collector would walk the libraries and every command in hand over and
    # over. It runs seldom instead, but goes deep often, or dead interactions would pile up.
    gc.freeze()
    gc.set_threshold(50_000, 1, 1)
    # The loop gives way to heavy work's threads at each system call, and must soon get back in.
    sys.setswitchinterval(0.001)
    wire.encode_faster()
    try:
        async with Roundcaller(manager, config) as client:
            await _run_until_stopped(client, config.token, stop)
    except discord.LoginFailure:
        raise ConfigError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        advice = (
            f"Discord closed the gateway with code {error.code}. Check shard_count and shard_ids."
        )
        raise ConfigError(_REJECTED if error.code == 4004 else advice) from None
    except aiohttp.ClientConnectorCertificateError:
        raise ConfigError(_UNVERIFIED) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise ConfigError(
            f"Discord cannot be reached ({describe(error)}). Check the network, and start again."
        ) from None
    finally:
        await manager.close()


async def _run_until_stopped(client: Roundcaller, token: str, stop: asyncio.Event) -> None:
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
