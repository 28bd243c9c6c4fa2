"""Plays many tables at once against the real process, and reads what it cost from /proc."""

import asyncio
import os
from asyncio.subprocess import Process
from dataclasses import dataclass, field
from pathlib import Path

from cogs.boards import PHASE_SECONDS
from tests.loopback.stand_in import StandIn

PLAYERS = range(2, 7)
DM = 1
COMMANDS_A_ROUND = len(PLAYERS) + 2
# Nobody falls and nobody flees, so that every round is as much work as the first.
_CHARACTER = "F5; AC 3; hp 9000; Str 17; weapon long sword; armor chain, shield"
_ORC = "AC 6; HD 1; hp 9000; D 1-8"


@dataclass
class Load:
    discord: StandIn
    process: Process
    delays: list[float] = field(default_factory=list)
    has_own_people: bool = False  # at each table, or one user's budget would have to cover them all

    def cpu_seconds(self) -> float:
        """User and system time, over all its threads."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def resident_mib(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    async def ask(self, line: str, table: int, user: int = DM) -> None:
        user += 10 * table * self.has_own_people
        exchange = await self.discord.ask(line, user=user, channel=table, guild=table << 22)
        assert not exchange.refused, exchange.text
        self.delays.append(exchange.acknowledged.result())

    async def set_up(self, tables: range, combatants: int) -> None:
        async def seat(table: int) -> None:
            await self.ask("/encounter start", table)
            await self.ask(f"/add name:Orc count:{combatants - len(PLAYERS)} stats:{_ORC}", table)
            for user in PLAYERS:
                await self.ask(f"/join name:Player {user} stats:{_CHARACTER}", table, user)

        await asyncio.gather(*map(seat, tables))
        await self.quiet()

    async def play(self, table: int, rounds: int, pause: float = 0) -> None:
        """Five declarations, /init and /resolve, each sent when the last is answered."""
        for _ in range(rounds):
            for user in PLAYERS:
                await self.ask("/declare action:attack target:orcs", table, user)
                await asyncio.sleep(pause)
            for line in ("/init", "/resolve"):
                await self.ask(line, table)
                await asyncio.sleep(pause)

    async def quiet(self) -> None:
        """Waits out follow-ups and board edits, which are part of a command's cost."""
        requests = -1
        while requests != self.discord.requests:
            requests = self.discord.requests
            await asyncio.sleep(PHASE_SECONDS + 0.5)

    async def cost(self, tables: range, rounds: int, pause: float = 0) -> float:
        """Milliseconds of CPU for each command."""

        async def staggered(index: int, table: int) -> None:
            await asyncio.sleep(COMMANDS_A_ROUND * pause * index / len(tables))
            await self.play(table, rounds, pause)

        before = self.cpu_seconds()
        await asyncio.gather(*(staggered(*each) for each in enumerate(tables)))
        await self.quiet()
        return 1000 * (self.cpu_seconds() - before) / (len(tables) * rounds * COMMANDS_A_ROUND)
