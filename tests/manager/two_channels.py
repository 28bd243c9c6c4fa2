"""One character in the parties of two channels, whose commands arrive at the same moment.

Run as a module, it spends and awards in both until it is killed.
"""

import asyncio
import sys
from pathlib import Path
from random import Random

from bot.combat.state import Caller
from bot.manager import Place, Request
from bot.terminal.parsing import parse_command
from tests.table import Said, Table

CHANNELS = ("crypt", "tower")
TORCHES, SPELLS = 900, 100
ANN = f"C9; AC 5; hp 900; XP 0; mace; memorised light x{SPELLS}; gear {TORCHES} torches"
USE, CAST, AWARD = "/use item:torch who:Ann", "/cast spell:light who:Ann", "/award xp:1 who:Ann"
COUNTED = (USE, CAST, AWARD)


def set_up(table, stats=ANN):
    table(f"/character set name:Ann stats:{stats}", by="ann")
    for channel in CHANNELS:
        table(f"/channel {channel}", "/encounter start")
        table("/join", by="ann")
        table("/encounter end")


def at_once(table, *requests):
    """Each request is a channel, a line and an id."""

    async def send(channel, line, id):
        request = Request(Place("terminal", channel), Caller("dm"), id)
        return Said(await table.manager.run(request, parse_command(line, Path())))

    async def together():
        return await asyncio.gather(*(send(*each) for each in requests))

    return table.wait(together())


def on_the_sheet(table):
    """How often each of the counted commands has taken effect."""
    ((_, sheet),) = table.wait(table.manager.store.characters("ann"))
    state = sheet.lasting
    return {USE: TORCHES - state.gear[0].count, CAST: len(state.spent), AWARD: state.experience}


def pairs(seed):
    rng = Random(seed)
    return [[(each, rng.choice(COUNTED), f"{each} {n}") for each in CHANNELS] for n in range(45)]


if __name__ == "__main__":
    table = Table(Path(sys.argv[1]))
    for pair in pairs(int(sys.argv[2])):
        at_once(table, *pair)
        print("answered", flush=True)
    sys.stdin.read()
