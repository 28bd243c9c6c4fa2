"""Brings a database to format 3, in which a saved character holds its own state.

It works on plain JSON, so that no later change to a struct can change what it does.
"""

import json
import sqlite3
import zlib
from typing import Any

from bot.combat.text import fold

Json = dict[str, Any]

# Each channel's last fight. A character goes to the first that has it: one that is running, or
# else the one that ended last.
_LAST_FIGHTS = """
    SELECT id, server, channel, depth FROM encounter e
    WHERE number = (
        SELECT max(number) FROM encounter WHERE server = e.server AND channel = e.channel
    ) AND EXISTS (SELECT 1 FROM snapshot s WHERE s.encounter = e.id AND s.depth = e.depth)
    ORDER BY ended_at IS NOT NULL, ended_at DESC, revision DESC
"""
_SNAPSHOT = "WHERE encounter = ? AND depth = ?"
_CHARACTER = "WHERE user = ? AND server = ? AND key = ?"


def seat_the_characters(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE snapshot ADD COLUMN sheets BLOB")
    for id, server, channel, depth in db.execute(_LAST_FIGHTS).fetchall():
        (packed,) = db.execute(f"SELECT state FROM snapshot {_SNAPSHOT}", (id, depth)).fetchone()
        state = json.loads(zlib.decompress(packed))
        fighting = state.get("phase") != "ended"
        seat = {"fight": id, "channel": channel, "edition": state["edition"], "fighting": fighting}
        present, departed = (state.get(part, {}).values() for part in ("combatants", "departed"))
        for who in present:
            _seat(db, server, state, who, seat)
        for who in reversed(departed):
            _seat(db, server, state, who, seat | {"fighting": False})
        packed = zlib.compress(json.dumps(state).encode())
        db.execute(f"UPDATE snapshot SET state = ? {_SNAPSHOT}", (packed, id, depth))


def _seat(db: sqlite3.Connection, server: str, state: Json, who: Json, seat: Json) -> None:
    if not who.get("sheet_version"):
        return
    key = who.get("owner"), server, fold(who["stem"])
    if (row := db.execute(f"SELECT sheet FROM character {_CHARACTER}", key).fetchone()) is None:
        # It may only have changed hands, so it stays in the party, as one that the DM added would.
        del who["sheet_version"]
        return
    sheet = json.loads(row[0])
    if "seat" in sheet:
        return
    if sheet.get("version") == who["sheet_version"]:  # the fight has its newest numbers
        sheet["stats"] = who["stats"]
        if who.get("max_hp"):
            sheet |= {"hp": [who["max_hp"]], "max_hp": None}
    lasting: Json = {
        name: who[name] for name in ("hp", "max_hp", "damage_taken", "status") if name in who
    }
    lasting["effects"] = [_carried(state, each) for each in who.get("effects", ())]
    turn = 60 if state["edition"] == "basic" else 10
    sheet |= {"lasting": lasting, "seat": seat, "rounds_per_turn": turn}
    db.execute(f"UPDATE character SET sheet = ? {_CHARACTER}", (json.dumps(sheet).encode(), *key))


def _carried(state: Json, effect: Json) -> Json:
    """With the rounds that it has left, and a source of 0 if one of the DM's cast it."""
    unplayed = state.get("phase") in ("declare", "ended") and not state.get("locked")
    past = max(0, state.get("round", 0) - unplayed)
    caster = state["combatants"].get(str(effect.get("source")), {})
    known = effect.get("source") is None or caster.get("owner")
    until = None if effect.get("until") is None else effect["until"] - past
    return effect | {"since": 0, "until": until, "source": None if known else 0}
