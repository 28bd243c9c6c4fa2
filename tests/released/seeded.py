"""Plays a script of `fights` with one seed, and reads its dice and outcomes from `--json`."""

import json
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from bot.cli import main

SCRIPTS = Path(__file__).parent / "fights"
SEED = 7


def outcome(edition, script=None):
    """The order and everyone's state after each command, and the whole export at the end."""
    with redirect_stdout(StringIO()) as printed:
        main(["play", str(script or SCRIPTS / f"{edition}.txt"), "--json", "--seed", str(SEED)])
    answers = [json.loads(line) for line in printed.getvalue().splitlines()]
    assert [answer["error"] for answer in answers if not answer["ok"]] == []
    states = [answer["state"] for answer in answers]
    return {"after each command": [_moment(state) for state in states], "export": states[-1]}


def _moment(state):
    keys = ("name", "status", "hp", "position", "surprised", "effects")
    return {
        "phase": state["phase"],
        "order": [[[act["actor"], act["action"]] for act in step] for step in state["order"]],
        "combatants": [[who[key] for key in keys] for who in state["combatants"]],
    }
