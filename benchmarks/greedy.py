"""One table does the heaviest things that the limits allow, while another plays.

`python -m benchmarks greedy`, in under a minute.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from itertools import cycle

from benchmarks.load import DM, PLAYERS, Load
from bot.combat import limits
from tests.loopback.attachments import WithAttachments
from tests.loopback.stand_in import Exchange

_PLAYING, _BATTLE, _PASTING = 1, 2, 3
_PAUSE = 0.02  # between the playing table's commands, so that no stall falls between two
_ROUND = [
    *((user, "/declare action:attack target:orcs") for user in PLAYERS),
    *((DM, line) for line in ("/init", "/resolve")),
]
_MASS_BATTLE = (
    "/encounter start",
    "/add name:Orc count:400 stats:AC 6; HD 1; hp 9000; D 1-8",
    "/add name:Mage count:100 side:party stats:MU10; AC 9; hp 9000",
    "/declare who:orcs action:wait",
    "/declare who:mages action:cast using:fireball target:orcs",
    "/init",
)
_BLOCK = (
    "Raider {}: AC 6; MV 9; HD 2+1; hp 9; #AT 2; D 1-8/1-4; SA poison; SZ M; AL CE; XP 35. It "
    "waits by the door with a spear.\n\n"
)


def _largest_paste() -> str:
    names = (f"{a}{b}{c}".title() for a in "bdfgk" for b in "aeiou" for c in "bdfgklmnprstvz")
    text = "".join(_BLOCK.format(f"of {name}{end}") for name in names for end in ("ak", "ul"))
    return text[: limits.PASTE].rpartition("\n\n")[0]


class _Tables:
    """Each heavy thing comes from a user with a full budget, so that the most gets through."""

    def __init__(self, bot: Load, discord: WithAttachments) -> None:
        self.bot, self.discord, self.commands = bot, discord, cycle(_ROUND)

    async def greedy(self, user: int, *lines: str) -> list[Exchange]:
        where = {"user": user, "channel": _BATTLE, "guild": _BATTLE << 22}
        return [await self.discord.send(line, **where) for line in lines]

    async def paste(self, user: int) -> list[Exchange]:
        where = {"user": user, "channel": _PASTING, "guild": _PASTING << 22}
        return [await self.discord.send_file("/paste", _largest_paste(), **where)]

    async def beside(self, name: str, begin: Callable[[], Awaitable[list[Exchange]]]) -> None:
        """Plays on until a while after the last answer, since follow-ups and boards are work."""
        began, waits = time.perf_counter(), list[float]()
        exchanges = await begin()
        answers = asyncio.gather(*(exchange.answered for exchange in exchanges))
        while not answers.done():
            waits.append(await self.one_command())
        took = time.perf_counter() - began
        while time.perf_counter() < began + took + 2:
            waits.append(await self.one_command())
        refused = sum(exchange.refused for exchange in exchanges)
        assert not exchanges or refused < len(exchanges), exchanges[0].text
        print(
            f"greedy, {name} ({took:.1f} s, {refused} refused): of another table's "
            f"{len(waits)} answers the slowest took {max(waits):.2f} s"
        )

    async def one_command(self) -> float:
        """To the answer itself, and not merely to a deferral."""
        user, line = next(self.commands)
        began = time.perf_counter()
        await self.bot.ask(line, _PLAYING, user)
        wait = time.perf_counter() - began
        await asyncio.sleep(_PAUSE)
        return wait


async def beside_a_greedy_table(bot: Load) -> None:
    assert isinstance(bot.discord, WithAttachments)
    tables = _Tables(bot, bot.discord)
    await bot.ask("/encounter start", _PASTING, 100)
    for line in (*_MASS_BATTLE, *(f"/encounter dm user:{user}" for user in range(102, 106))):
        await bot.ask(line, _BATTLE, 101)
    await bot.set_up(range(_PLAYING, _PLAYING + 1), 20)
    greedy = tables.greedy
    for name, begin in {
        "nothing": lambda: greedy(99),
        "five big /odds": lambda: greedy(99, *["/odds dice:1d400*1d900"] * 5),
        "100 fireballs on 400 orcs": lambda: greedy(101, "/resolve"),
        "three /why after that": lambda: greedy(102, *["/why"] * 3),
        "its export": lambda: greedy(103, "/encounter export"),
        "its export as JSON": lambda: greedy(104, "/encounter export format:json"),
        "its /field, /status and /undo": lambda: greedy(105, "/field", "/status", "/undo"),
        "the largest paste": lambda: tables.paste(100),
    }.items():
        await tables.beside(name, begin)
