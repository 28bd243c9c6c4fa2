"""`python -m benchmarks [NAME ...]`, on Linux, with the dev extra. It takes about ten minutes."""

import asyncio
import random
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import d20

from benchmarks.load import Load, resident_mib
from bot import dice
from bot.manager import Manager
from bot.terminal.session import Session
from tests.loopback.stand_in import StandIn

BUSY = range(1, 101)


@asynccontextmanager
async def stand_in() -> AsyncIterator[Load]:
    # In the working folder, since a temporary folder in memory would make commits free.
    with TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        async with StandIn(Path(folder).resolve(), remember=False) as discord:  # noqa: ASYNC240
            yield Load(discord)


async def set_up(load: Load, tables: range, combatants: int) -> None:
    await asyncio.gather(*(load.set_up(table, combatants) for table in tables))


async def busy() -> None:
    """100 tables of 20 combatants: flat out, and at one command a second for each table."""
    for pace, pause, rounds in (("flat out", 0, 10), ("paced", 1, 3)):
        async with stand_in() as load:
            bare = await load.discord.start(module="benchmarks.bare_bot")
            await load.cost(bare, BUSY, 1)
            yardstick = await load.cost(bare, BUSY, rounds, pause)
        async with stand_in() as load:
            bot = await load.discord.start()
            await set_up(load, BUSY, 20)
            await load.cost(bot, BUSY, 1)
            ours = await load.cost(bot, BUSY, rounds, pause)
        late = sum(delay > 3 for delay in load.delays)
        print(
            f"busy, {pace}: {ours:.2f} ms of CPU a command against {yardstick:.2f} bare, "
            f"{ours / yardstick:.1f} times; slowest answer {max(load.delays):.2f} s, {late} late"
        )


async def size() -> None:
    costs = {}
    for combatants in (30, 300):
        async with stand_in() as load:
            bot = await load.discord.start()
            await set_up(load, range(1, 11), combatants)
            await load.cost(bot, range(1, 11), 1)
            costs[combatants] = 7 * await load.cost(bot, range(1, 11), 10)
    print(
        f"size: a round of 300 costs {costs[300]:.1f} ms and one of 30 costs {costs[30]:.1f} ms, "
        f"{costs[300] / costs[30]:.1f} times"
    )


async def length() -> None:
    tables = range(1, 41)
    async with stand_in() as load:
        bot = await load.discord.start()
        await set_up(load, tables, 20)
        costs = [await load.cost(bot, tables, rounds) for rounds in (1, 1, 197, 1)]
    print(
        f"length: a command costs {costs[3]:.2f} ms in round 200 and {costs[1]:.2f} ms in round 2, "
        f"{costs[3] / costs[1]:.2f} times"
    )


async def store_idle_fights(database: Path, count: int) -> None:
    manager = await Manager.open(database)

    async def store(number: int) -> None:
        session = Session(manager, channel=f"idle {number}")
        for line in ("/encounter start", "/add name:Orc count:20", "/init"):
            await session.run(line)

    for first in range(0, count, 200):
        await asyncio.gather(*map(store, range(first, min(count, first + 200))))
    await manager.close()


async def memory() -> None:
    resident = {}
    for idle in (0, 10_000):
        async with stand_in() as load:
            await store_idle_fights(load.discord.folder / "roundcaller.db", idle)
            bot = await load.discord.start()
            await load.set_up(1, 20)
            await load.cost(bot, range(1, 2), 3)
            resident[idle] = resident_mib(bot)
    print(
        f"memory: {resident[10_000]:.1f} MiB with 10,000 idle fights and {resident[0]:.1f} with "
        f"none, {resident[10_000] / resident[0]:.2f} times"
    )
    async with stand_in() as load:
        bot = await load.discord.start()
        await set_up(load, BUSY, 20)
        readings = []
        for _ in range(6):
            await load.cost(bot, BUSY, 15)
            readings.append(f"{resident_mib(bot):.1f}")
    print(f"memory: after each 10,500 commands, {', '.join(readings)} MiB")


async def rolling() -> None:
    """Both draw from Python's global generator, and neither may reuse a parse."""
    forms = ("1d20+{}", "3d6+{}", "4d6kh3+{}", "(1d4+{})*10", "2d8+1d6+{}", "10d6+{}")
    texts = [form.format(bonus) for bonus in range(2000) for form in forms]

    def ours(text: str) -> str:
        (roll,) = dice.roll(dice.parse.__wrapped__(text), random)
        return f"{roll.working} = {roll.total}"

    def microseconds(roller: Callable[[str], object]) -> float:
        start = time.process_time()
        for text in texts:
            str(roller(text))
        return 1e6 * (time.process_time() - start) / len(texts)

    own, theirs = (min(microseconds(roller) for _ in range(3)) for roller in (ours, d20.roll))
    print(
        f"rolling: {own:.1f} µs against {theirs:.1f} µs for d20, {theirs / own:.1f} times as fast"
    )


async def main(names: list[str]) -> None:
    for benchmark in (rolling, busy, size, length, memory):
        if benchmark.__name__ in names or not names:
            await benchmark()


asyncio.run(main(sys.argv[1:]))
