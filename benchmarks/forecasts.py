"""What a forecast fight costs beside the first release's, and whether other tables feel it."""

import asyncio
import os
import subprocess
import sys
import tarfile
from io import BytesIO
from itertools import product
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.load import Load
from bot.combat import limits

RELEASE = "c7ad382"
_ROOT = Path(__file__).parents[1]
_TURNS = 5


def _measured(source: Path, *arguments: str) -> list[float]:
    script = Path(__file__).with_name("six_against_twelve.py")
    environment = os.environ | {"PYTHONPATH": str(source)}
    printed = subprocess.check_output([sys.executable, script, *arguments], env=environment)
    return list(map(float, printed.split()))


def compare_costs() -> None:
    """With morale off, both play the same fights, die for die."""
    with TemporaryDirectory() as released:
        archive = subprocess.check_output(["git", "archive", RELEASE, "bot"], cwd=_ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(released, filter="data")
        for edition, morale in product(("adnd1e", "basic", "adnd2e"), ("off", "auto")):
            turns = [
                [
                    *_measured(Path(released), "commands", edition, morale),
                    *_measured(_ROOT, "forecast", edition, morale),
                ]
                for _ in range(_TURNS)
            ]
            then, its_rounds, now, rounds = map(fmean, zip(*turns, strict=True))
            print(
                f"forecast, {edition}, morale {morale}: {now:.1f} ms for {rounds:.1f} rounds, "
                f"against {then:.1f} ms for {its_rounds:.1f} at {RELEASE}, {now / then:.2f} times"
            )


async def beside_busy_tables(bot: Load, tables: range) -> None:
    """As many forecasts as the bot allows, each of which runs to its time limit."""
    others = range(tables.stop, tables.stop + limits.FORECASTS_AT_ONCE)
    await bot.set_up(tables, 20)
    await bot.set_up(others, 20)
    for table in others:
        await bot.ask(f"/encounter dm user:{table}", table)
    for name, forecasting in (("alone", ()), ("beside forecasts", others)):
        bot.delays.clear()
        for table in forecasting:
            await bot.ask("/forecast fights:1000", table, user=table)
        await asyncio.gather(*(bot.play(table, 2, pause=1) for table in tables))
        late = sum(delay > 3 for delay in bot.delays)
        print(
            f"forecast, {len(tables)} tables {name}: of {len(bot.delays):,} answers the slowest "
            f"took {max(bot.delays):.2f} s, and {late} were late"
        )
