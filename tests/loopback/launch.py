"""Starts the real program with Discord's addresses pointed at the stand-in.

The environment can also give it a slow disk, a disk that fills, or a handler that fails.
"""

import asyncio
import os
import sys

import discord
import yarl


def point_at_the_stand_in():
    address = f"127.0.0.1:{int(os.environ['STAND_IN_PORT'])}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/")


def add_troubles():
    from bot import commands
    from bot.manager.routes import HANDLERS
    from bot.store import database
    from bot.store.writer import Writer

    write = Writer._write

    async def troubled_write(self, transactions):
        if os.path.exists("slow-disk"):  # noqa: ASYNC240
            await asyncio.sleep(3.2)
        # SQLite treats its own page limit exactly as it treats a full disk.
        pages = 1 if os.path.exists("full-disk") else 10**9  # noqa: ASYNC240
        await self.db.execute_fetchall(f"PRAGMA max_page_count = {pages}")
        await write(self, transactions)

    async def fail(visit, command):
        raise RuntimeError(f"A fault that happens to mention {os.environ['DISCORD_TOKEN']}")

    Writer._write = troubled_write
    HANDLERS[commands.Odds] = fail
    database.BUSY_SECONDS = 0.3


if __name__ == "__main__":
    from bot.cli import main

    point_at_the_stand_in()
    if os.environ.get("TROUBLES"):
        add_troubles()
    sys.exit(main())
