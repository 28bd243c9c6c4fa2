"""Starts the real program so that a test decides when things happen.

SIGUSR1 does the timed jobs at once. A file named `pause-before` or `pause-after` stops the next
commit: it is renamed `paused`, and the commit goes on when the test deletes that.
"""

import asyncio
import logging
import os
import signal
import sys
from pathlib import Path

from bot.cli import main
from bot.store import database
from bot.store.writer import Writer
from cogs.client import Roundcaller
from cogs.housekeeping import Housekeeping
from tests.loopback.launch import point_at_the_stand_in
from tests.loopback.stand_in import until

log = logging.getLogger("bot.test")


async def pause(when):
    try:
        os.rename(f"pause-{when}", "paused")
    except FileNotFoundError:
        return
    await until(lambda: not os.path.exists("paused"))


def add_pauses():
    commit = Writer.commit

    async def paused_commit(self, statements):
        if not statements[0][0].startswith("UPDATE encounter SET board"):
            await pause("before")
            await commit(self, statements)
            await pause("after")
        else:
            await commit(self, statements)

    Writer.commit = paused_commit


def hurry():
    load, jobs = Housekeeping.cog_load, []

    async def do_the_jobs(cog):
        await cog.remind()
        await cog.expire()
        log.info("The jobs are done")

    async def cog_load(cog):
        await load(cog)
        cog.desk.client._connection.guild_ready_timeout = 0.2
        asyncio.get_running_loop().add_signal_handler(
            signal.SIGUSR1, lambda: jobs.append(asyncio.create_task(do_the_jobs(cog)))
        )

    async def at_once(client, shard, *, initial=False):
        pass

    Housekeeping.cog_load, Roundcaller.before_identify_hook = cog_load, at_once


def start_another_midway():
    """Another first start makes the tables while this one is looking the file over."""
    read_only = database._read_only

    def meanwhile(sql):
        if "count(*)" in sql:
            database._read_only = read_only
            database.prepare(Path("roundcaller.db"))
            Path("overtaken").touch()

    def watched(path):
        db = read_only(path)
        db.set_trace_callback(meanwhile)
        return db

    database._read_only = watched


if __name__ == "__main__":
    point_at_the_stand_in()
    add_pauses()
    hurry()
    if os.environ.get("OVERTAKEN"):
        start_another_midway()
    sys.exit(main())
