"""Prints the CPU that one fight of 6 fighters against 12 orcs takes, and the rounds that it lasts.

Usage: python six_against_twelve.py commands|forecast EDITION MORALE. It runs against whichever
`bot` is on the path, and with `commands` it uses only what the first release had.
"""

import sys
import time
from collections.abc import Callable

from msgspec import structs

from bot.combat import engine
from bot.combat.commands import Add, Declare, Init, Resolve, Start
from bot.combat.ruleset import Ruleset
from bot.combat.state import Caller, Encounter
from bot.editions import EDITIONS
from bot.statblock import read_line

FIGHTS = 200
DM = Caller("dm")
FIGHTER = "F2; AC 4; hp 13; Str 16; weapon long sword; armor chain, shield"
ORC = "AC 6; HD 1; D 1d8; ML 8"


def set_up(rules: Ruleset, morale: str) -> Encounter:
    options = structs.asdict(rules.options()) | {"morale": morale}
    state = engine.start(rules, options, 1, Start(), DM).encounter
    for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo"):
        fighter = structs.replace(read_line(FIGHTER, rules), name=name, owner=name)
        state = engine.apply(state, Add(name, side="party"), DM, rules, (fighter,)).encounter
    orcs = structs.replace(read_line(ORC, rules), name="Orc", count=12)
    return engine.apply(state, Add("Orc"), DM, rules, (orcs,)).encounter


def by_commands(start: Encounter, rules: Ruleset) -> Callable[[int], int]:
    def play(seed: int) -> int:
        state, rounds = structs.replace(start, seed=seed), 0
        while len({who.side for who in state.combatants.values() if who.standing}) > 1:
            for command in (Declare("attack", "party"), Init(), Resolve()):
                state = engine.apply(state, command, DM, rules).encounter
            rounds += 1
        return rounds

    return play


def by_forecast(start: Encounter, rules: Ruleset) -> Callable[[int], int]:
    from bot.combat.forecast.playing import Forecaster, as_it_stands

    forecaster = Forecaster(as_it_stands(start, rules), rules)
    return lambda seed: ending.rounds if (ending := forecaster.play(seed)) else 0


def main(way: str, edition: str, morale: str) -> None:
    rules = EDITIONS[edition]
    start, began = set_up(rules, morale), time.process_time()
    play = (by_forecast if way == "forecast" else by_commands)(start, rules)
    rounds = sum(map(play, range(FIGHTS)))
    print(1000 * (time.process_time() - began) / FIGHTS, rounds / FIGHTS)


if __name__ == "__main__":
    main(*sys.argv[1:])
