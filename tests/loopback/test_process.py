"""The real process: starting, stopping, being killed, and sharing servers with another."""

import asyncio
import signal
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from bot.cli import main
from tests.loopback.stand_in import TOKEN, text_of, until

TABLES = range(10, 22)


async def test_a_rejected_token_gets_one_line_and_is_not_repeated(discord):
    process = await discord.spawn("serve", DISCORD_TOKEN="not.the.right-one")
    assert await process.wait() == 1
    (line,) = discord.log.splitlines()
    assert "rejected the token" in line
    assert "right-one" not in line


async def test_with_a_token_the_bare_program_serves(discord):
    await discord.spawn()
    await until(lambda: discord.sockets, 60)
    assert "1d1" in (await discord.ask("/roll dice:1d1")).text


async def test_sigterm_finishes_the_command_in_hand_and_stops_cleanly(discord):
    process = await discord.start(TROUBLES="1")
    (discord.folder / "slow-disk").touch()
    exchange = await discord.send("/encounter start name:Last words")
    await exchange.acknowledged
    assert await discord.stop(process) == 0
    assert "Last words" in text_of(discord.posts[10])
    assert "Traceback" not in discord.log
    assert not (discord.folder / "roundcaller.db-wal").exists()


async def add_rats_until_killed(discord, channel, acknowledged, sent):
    with suppress(ConnectionError):
        while True:
            sent.append(name := f"Rat{len(sent)}x")
            exchange = await discord.ask(f"/add name:{name} stats:hp 1", channel=channel)
            assert not exchange.refused
            acknowledged.append(name)


async def test_every_acknowledged_command_survives_sigkill_exactly_once(discord):
    rng, process = Random(7), await discord.start()
    acknowledged, sent = ({channel: [] for channel in TABLES} for _ in range(2))
    for channel in TABLES:
        await discord.ask("/encounter start", channel=channel)
    for _ in range(4):
        load = [
            asyncio.create_task(add_rats_until_killed(discord, c, acknowledged[c], sent[c]))
            for c in TABLES
        ]
        wanted = sum(map(len, acknowledged.values())) + rng.randint(20, 120)
        await until(lambda wanted=wanted: sum(map(len, acknowledged.values())) >= wanted)
        await asyncio.sleep(rng.uniform(0, 0.02))
        await discord.stop(process, signal.SIGKILL)
        for task in load:
            task.cancel()
        await asyncio.wait(load)
        assert not any(task.exception() for task in load if not task.cancelled())

        process = await discord.start()
        # A resumed session replays what was in flight, and may repeat what was not.
        for exchange in list(discord.exchanges.values())[-2 * len(TABLES) :]:
            await discord.deliver(exchange)
        for channel in TABLES:
            names = [who["name"] for who in (await discord.exported(channel=channel))["combatants"]]
            assert set(acknowledged[channel]) <= set(names) <= set(sent[channel])
            assert len(names) == len(set(names))


async def test_a_backup_taken_under_load_is_whole(discord):
    await discord.start()
    await discord.ask("/encounter start")
    acknowledged = []
    load = asyncio.create_task(add_rats_until_killed(discord, 10, acknowledged, []))
    await until(lambda: len(acknowledged) > 10)
    copy, source = discord.folder / "copy.db", discord.folder / "roundcaller.db"
    assert await asyncio.to_thread(main, ["backup", str(copy), "--db", str(source)]) == 0
    assert load.cancel(), load.exception()
    await discord.stop(discord.processes[0])
    await discord.start("--db", "copy.db")
    names = [who["name"] for who in (await discord.exported())["combatants"]]
    assert names[:11] == acknowledged[:11]


@pytest.mark.parametrize("databases", [("one.db", "two.db"), ("shared.db", "shared.db")])
async def test_two_processes_each_serve_their_own_servers(discord, databases):
    discord.shards, guilds, processes = 2, (2 << 22, 3 << 22), []
    for shard, database in enumerate(databases):
        config = discord.folder / f"{shard}.toml"
        config.write_text(f'shard_count = 2\nshard_ids = [{shard}]\ndatabase = "{database}"')
        processes.append(await discord.start("--config", config.name, shard=shard))
    for shard, guild in enumerate(guilds):
        await discord.ask(f"/encounter start name:Shard {shard}", guild=guild, channel=20 + shard)
    await discord.stop(processes[0], signal.SIGKILL)
    assert (await discord.exported(guild=guilds[1], channel=21))["name"] == "Shard 1"
    for database, guild in zip(databases, guilds, strict=True):
        with closing(sqlite3.connect(discord.folder / database)) as db:
            servers = {int(server) for (server,) in db.execute("SELECT server FROM encounter")}
        assert servers == (set(guilds) if database == "shared.db" else {guild})


async def test_one_process_takes_as_many_shards_as_discord_asks_for(discord):
    discord.shards = 2
    await discord.start(shard=1)
    for guild in (2 << 22, 3 << 22):
        assert not (await discord.ask("/encounter start", guild=guild)).refused


async def test_a_failing_handler_is_answered_and_logged_without_the_token(discord):
    await discord.start(TROUBLES="1")
    exchange = await discord.ask("/odds dice:1d6")
    assert "went wrong" in exchange.text
    assert "RuntimeError: A fault that happens to mention [token]" in discord.log
    assert TOKEN not in discord.log + exchange.text
