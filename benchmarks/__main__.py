"""`python -m benchmarks [NAME ...]`, on Linux, with the dev extra. It takes 30 minutes."""

import asyncio
import random
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks import forecasts
from benchmarks.greedy import beside_a_greedy_table
from benchmarks.load import COMMANDS_A_ROUND, Load
from bot import dice
from bot.manager import Manager
from bot.terminal.session import Session
from tests.dice.reference import d20
from tests.loopback.attachments import WithAttachments

BUSY = range(1, 101)


@asynccontextmanager
async def running(module: str = "tests.loopback.launch", idle: int = 0) -> AsyncIterator[Load]:
    # In the working folder, since a temporary folder in memory would make commits free.
    with TemporaryDirectory(prefix=".benchmark-", dir=".") as name:
        folder = Path(name).resolve()  # noqa: ASYNC240
        await store_idle_fights(folder / "roundcaller.db", idle)
        async with WithAttachments(folder, remember=False) as discord:
            yield Load(discord, await discord.start(module=module))


async def in_turns(*measures: Callable[[], Awaitable[float]], turns: int = 8) -> list[float]:
    """Each one's mean. A shared machine's speed drifts, so what is compared must take turns."""
    readings = [[await measure() for measure in measures] for _ in range(turns)]
    return [fmean(series) for series in zip(*readings, strict=True)]


async def busy() -> None:
    """100 tables of 20 combatants: flat out, and at one command a second for each table."""
    async with running("benchmarks.bare_bot") as bare, running() as bot:
        await bot.set_up(BUSY, 20)
        for load in (bare, bot):
            await load.cost(BUSY, 1)
        for pace, pause, rounds, turns in (("flat out", 0, 5, 10), ("paced", 1, 2, 3)):
            bot.delays.clear()
            yardstick, ours = await in_turns(
                *(partial(load.cost, BUSY, rounds, pause) for load in (bare, bot)), turns=turns
            )
            late = sum(delay > 3 for delay in bot.delays)
            print(
                f"busy, {pace}: {ours:.2f} ms of CPU a command against {yardstick:.2f} bare, "
                f"{ours / yardstick:.1f} times; of {len(bot.delays):,} answers the slowest took "
                f"{max(bot.delays):.2f} s, and {late} were late"
            )


async def size() -> None:
    small, large = range(1, 11), range(11, 21)
    async with running() as bot:
        bot.has_own_people = True
        await bot.set_up(small, 30)
        await bot.set_up(large, 300)
        await bot.cost(range(1, 21), 1)
        costs = await in_turns(partial(bot.cost, small, 5), partial(bot.cost, large, 5), turns=4)
    of_30, of_300 = (COMMANDS_A_ROUND * cost for cost in costs)
    print(
        f"size: a round of 300 costs {of_300:.1f} ms and one of 30 costs {of_30:.1f} ms, "
        f"{of_300 / of_30:.1f} times"
    )


async def length() -> None:
    """Old tables play rounds 200 to 207, in turns with new ones that each play their round 2."""
    tables = (range(first, first + 30) for first in count(1, 30))
    old = next(tables)
    async with running() as bot:

        async def in_round_two() -> float:
            new = next(tables)
            await bot.set_up(new, 20)
            await bot.cost(new, 1)
            return await bot.cost(new, 1)

        await bot.set_up(old, 20)
        await bot.cost(old, 199)
        early, late = await in_turns(in_round_two, partial(bot.cost, old, 1))
    print(
        f"length: a command costs {late:.2f} ms in round 200 and {early:.2f} ms in round 2, "
        f"{late / early:.2f} times"
    )


async def store_idle_fights(database: Path, fights: int) -> None:
    manager = await Manager.open(database)

    async def store(number: int) -> None:
        session = Session(manager, channel=f"idle {number}")
        for line in ("/encounter start", "/add name:Orc count:20", "/init"):
            await session.run(line)

    for first in range(0, fights, 200):
        await asyncio.gather(*map(store, range(first, min(fights, first + 200))))
    await manager.close()


async def memory() -> None:
    resident = {}
    for idle in (0, 10_000):
        async with running(idle=idle) as bot:
            await bot.set_up(range(1, 2), 20)
            await bot.cost(range(1, 2), 3)
            resident[idle] = bot.resident_mib()
    print(
        f"memory: {resident[10_000]:.1f} MiB with 10,000 idle fights and {resident[0]:.1f} with "
        f"none, {resident[10_000] / resident[0]:.2f} times"
    )
    async with running() as bot:
        await bot.set_up(BUSY, 20)
        readings = []
        for _ in range(6):
            await bot.cost(BUSY, 15)
            readings.append(f"{bot.resident_mib():.1f}")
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

    readings = [(microseconds(ours), microseconds(d20.roll)) for _ in range(5)]
    own, theirs = map(fmean, zip(*readings, strict=True))
    print(
        f"rolling: {own:.1f} µs against {theirs:.1f} µs for d20, {theirs / own:.1f} times as fast"
    )


async def forecast() -> None:
    await asyncio.to_thread(forecasts.compare_costs)
    async with running() as bot:
        await forecasts.beside_busy_tables(bot, BUSY)


async def greedy() -> None:
    async with running() as bot:
        await beside_a_greedy_table(bot)


async def main(names: list[str]) -> None:
    known = {x.__name__: x for x in (rolling, busy, size, length, memory, forecast, greedy)}
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no benchmark called {unknown[0]}. Give any of {', '.join(known)}.")
    for name in names or known:
        began = time.perf_counter()
        await known[name]()
        print(f"{name}: done in {time.perf_counter() - began:.0f} s")


asyncio.run(main(sys.argv[1:]))
