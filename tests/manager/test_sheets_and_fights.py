"""Sheets and fights change together, and once, whatever is typed and whenever the process dies."""

import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from bot.editions import EDITIONS
from tests.manager.two_channels import (
    AWARD,
    CAST,
    CHANNELS,
    COUNTED,
    USE,
    at_once,
    on_the_sheet,
    pairs,
    set_up,
)
from tests.table import Table

ARCHER = (
    "F3/C3; AC 5; hp 30; XP 9000; long bow; memorised bless, cure light wounds x2; "
    "gear 9 arrows, 4 torches, 2 potions of healing"
)
DM_LINES = """
    /add name:Orc stats:AC 9; HD 1; hp 3; D 1-8; XP 15
    /declare who:Ann action:shoot
    /declare who:Ann action:cast using:bless target:party
    /declare who:Ann action:item using:potion
    /init skip:true
    /init skip:true
    /resolve
    /resolve
    /encounter end
    /hp who:Ann change:-1d8
    /hp who:Ann change:full
    /edit who:Ann status:ok
    /effect add who:Ann name:blind rounds:25
    /remove who:Ann
    /cast spell:cure light wounds
    /use item:potion
    /use item:torch
    /time turns:1
    /rest
    /award
    /award gp:500
"""
PLAYER_LINES = """
    /join
    /join
    /character level class:fighter
    /character set name:Ann hp:33 ac:2 gear:9 arrows
    /character set name:Ann memorised:bless x2, cure light wounds
    /edit who:Ann stats:AC 1
"""
LINES = [
    (line.strip(), by)
    for by, lines in (("dm", DM_LINES), ("ann", PLAYER_LINES))
    for line in lines.strip().splitlines()
]


def depth(table):
    return table.wait(table.manager.store.current("terminal", table.session.channel)).depth


def everything(table):
    """Both channels' fights, and the sheet but for the count of its versions."""
    here = table.session.channel
    fights = [table(f"/channel {channel}") and table.state for channel in CHANNELS]
    table(f"/channel {here}")
    ((_, sheet),) = table.wait(table.manager.store.characters("ann"))
    return fights, sheet.stats, sheet.hp, sheet.lasting, sheet.seat.channel, sheet.seat.fighting


@pytest.mark.parametrize("seed", range(6))
def test_an_undo_restores_sheets_and_fights_together(table, seed):
    rng, undone = Random(seed), Counter()
    table(f"/config edition edition:{list(EDITIONS)[seed % len(EDITIONS)]}")
    set_up(table, ARCHER)
    for _ in range(200):
        if rng.random() < 0.1:
            table(f"/channel {rng.choice(CHANNELS)}")
        if rng.random() < 0.1:
            table.attempt("/encounter start distance:100")
        before, changes, (line, by) = everything(table), depth(table), rng.choice(LINES)
        if table.attempt(line, by).error:
            assert everything(table) == before, line
        elif depth(table) > changes:
            after = everything(table)
            table("/undo")
            assert everything(table) == before, line
            table(line, by=by)
            assert everything(table) == after, line
            undone[before[1:] != after[1:]] += 1
    assert undone[True] >= 10, "too few changes reached the sheet"


@pytest.mark.parametrize("seed", range(6))
def test_nothing_is_spent_or_awarded_twice_by_two_channels_at_once(table, seed):
    rng, expected = Random(seed), dict.fromkeys(COUNTED, 0)
    history = {channel: [None, None] for channel in CHANNELS}  # a join, and an end
    lines = [*COUNTED * 3, *["/undo"] * 3, "/encounter start", *["/encounter end"] * 4]
    set_up(table)
    for number in range(80):
        pair = [(channel, rng.choice(lines), f"{channel} {number}") for channel in CHANNELS]
        requests = rng.sample(pair * 2, 4)  # Discord delivers each of them twice
        for (channel, line, _), said in zip(requests, at_once(table, *requests), strict=True):
            if said.error or said.reply.repeated:
                continue
            if line == "/undo":
                if (last := history[channel].pop()) in expected:
                    expected[last] -= 1
                continue
            counts = line in expected and "in another fight" not in said.public
            history[channel].append(line if counts else None)
            if counts:
                expected[line] += 1
        assert on_the_sheet(table) == expected
    assert any(expected.values())


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_nothing_that_was_answered_and_repeats_nothing(tmp_path, seed):
    table, planned = Table(tmp_path / "test.db"), pairs(seed)
    set_up(table)
    table.close()
    answered = Random(seed).randrange(5, 25)
    command = [sys.executable, "-m", "tests.manager.two_channels", table.database, str(seed)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as process:
        heard = [process.stdout.readline() for _ in range(answered)]
        process.kill()
    assert all(heard)

    table = Table(table.database)
    try:
        survived, repeated, expected = on_the_sheet(table), Counter(), Counter()
        for number, pair in enumerate(planned):
            for (_, line, _), said in zip(pair, at_once(table, *pair), strict=True):
                assert said.error is None
                assert said.reply.repeated or number >= answered
                repeated[line] += said.reply.repeated
                expected[line] += 1
        assert survived == repeated
        assert on_the_sheet(table) == expected

        # Undo goes back through the kill, in whichever channel changed the sheet last.
        by_path = {"/use.": USE, "/cast.": CAST, "/award.": AWARD}
        while expected.total():
            replies = at_once(table, *((channel, "/undo", None) for channel in CHANNELS))
            undone = [said.private.split()[-1] for said in replies if not said.error]
            assert undone
            expected.subtract(by_path[path] for path in undone if path in by_path)
            assert on_the_sheet(table) == expected
    finally:
        table.close()


def test_a_refusal_about_a_character_outside_the_fight_names_that_character(table):
    table("/character set name:Bea stats:C5; hp 20", by="bea")
    table("/encounter start")
    table("/add name:Orc")
    assert table.refused("/character level class:thief", by="bea").startswith("Bea is Cleric 5")
