"""Writes the fixture of the present database format: a dump, and what its fights export.

Usage: python -m scripts.format_fixture. Run it once for each new format.
"""

import json
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.editions import EDITIONS
from bot.store.schema import APPLICATION_ID, FORMAT
from tests.table import Table

FOLDER = Path(__file__).parents[1] / "tests/store/formats"
# Played after each demonstration, to stop in mid-round with every kind of thing stored.
MORE = """
/add name:Wight hidden:true alias:Shape side:barrow
/add name:Rat stats:AC 7; HD 1; hp 4; ML 60; D 1; surprised 1/8; traits poison +2
/effect add who:party name:bless rounds:3
/save who:Rat versus:breath damage:2
/morale who:Rat rolls:2
/effect remove who:party name:bless
/effect add who:party name:bless rounds:3
/edit who:Rat distance:15
/add name:Leech stats:AC 7; HD 2; hp 9; D 1; fly 18; XP 20+2/hp; traits attach 1d4, drain 1 level
/add name:Hask stats:Dwarf F3; AC 5; hp 30; Con 15; specialised long sword; saves +1
/attack who:Leech target:Hask mods:+20 rolls:19
/hp who:Leech change:-2 fire
/add name:Brute stats:AAC 15; HD 2d10; D 1; SV D8 W9 P10 B13 S12
/add name:Stray
/remove who:Stray
/declare who:party action:attack
/init
/enter rolls:party=3
/resolve step:true
"""
# A party between fights, with all that a sheet keeps.
CAMP = """
/config set option:wandering value:1 in 6 every 2 turns
/encounter start edition:adnd1e rules:first_level_hp=max
/as ida
/join name:Ida stats:C5; AC 4; hp 9/24; XP 14000; memorised bless, cure light wounds x2
/character set name:Ida gear:20 sling bullets, wand of fear (3 charges), rope
/as jon
/character roll name:Jon class:thief
/join
/edit who:Jon away:true rank:2
/as dm
/add name:Orc side:foes stats:AC 6; HD 1; hp 1; XP 15
/hp who:Orc change:-20
/encounter end
/award
/rest days:1
/time turns:3
/effect add who:Ida name:blind turns:4
/cast spell:cure light wounds who:Ida
"""
# A truce in a corridor, and a chase that some have given up.
TRUCE = """
/encounter start edition:adnd1e width:10 distance:30
/add name:Kit side:party owner:kit stats:F2; AC 4; hp 14; weapon spear
/add name:Gnoll count:4
/declare who:Kit action:parley
/init rolls:6 1
/resolve step:true rolls:reaction=99
"""
CHASE = """
/encounter start edition:basic distance:100
/add name:Lew side:party owner:lew stats:F2; AC 4; hp 14; MV 120
/add name:Orc stats:HD 1; ML 7; MV 120
/add name:Wolf stats:HD 2; ML 12; MV 120
/declare who:Lew action:flee
/init rolls:6 1
/resolve rolls:Lew=100, morale=12
/declare who:Lew action:flee
/init
"""
# A DM's library, and a fight under house rules that has drawn on it.
LIBRARY = """
/config set option:armor_class value:ascending here:true
/monster save name:Bog Ghoul like:ghoul stats:HD 3; hp 14
/spell save name:ember dart stats:level 1; time 2; 2d6 fire; save half
/encounter start name:The mill edition:bx distance:20 rules:critical=double, shields=splinter
/add name:Hag stats:MU3; AC 11; hp 9; weapon dagger; memorised ember dart x2
/add name:Bog Ghoul count:2 hidden:true alias:Shape
/effect add who:Hag name:bless rounds:3
/prep save name:mill
/encounter end
/encounter start prep:mill rules:casualties=end_of_round
/add name:Mo side:party owner:mo stats:F2; AC 15; hp 30; weapon sword; armor chain, shield
/attack who:Mo target:Hag rolls:20 1
/declare who:Hag action:cast using:ember dart target:Mo
/declare who:Mo action:attack
/init
"""
# Play by post: a round that has played itself, and waits for real dice.
BY_POST = """
/encounter start edition:adnd2e distance:5 rules:advance=when_ready, deadline_hours=24
/add name:Orc count:2 stats:AC 6; HD 1; hp 30; D 1d4
/as pia
/join name:Pia stats:T3; AC 6; hp 40; weapon dagger
/as rob
/character set name:Rob own_dice:true stats:F2; AC 4; hp 40; weapon two-handed sword
/join
/as dm
/surprise rolls:9 9
/as rob
/enter rolls:initiative=9
/declare action:attack target:orc 2
/as pia
/declare action:attack target:orc 1 else:orc 2 mods:backstab note:Ha whisper:Mine
/as dm
"""


def main() -> None:
    with TemporaryDirectory() as scratch:
        table, exports = Table(Path(scratch, "fixture.db")), {}
        table("/config set option:monster_health value:exact")
        demos = files("bot.terminal") / "demos"
        scripts = {key: (demos / f"{key}.txt").read_text("utf-8") + MORE for key in EDITIONS}
        scripts |= {"camp": CAMP, "truce": TRUCE, "chase": CHASE, "library": LIBRARY}
        scripts |= {"by post": BY_POST}
        with closing(table):
            for channel, script in scripts.items():
                for line in f"/channel {channel}\n{script}".splitlines():
                    reply = table.wait(table.session.run(line))
                    assert not (reply and reply.error), (line, reply.error)
                exports[channel] = table.state
        with closing(sqlite3.connect(table.database)) as db:
            dump = "\n".join(db.iterdump())
    marks = f"PRAGMA application_id = {APPLICATION_ID};\nPRAGMA user_version = {FORMAT};"
    for suffix, text in ((".sql", f"{dump}\n{marks}"), (".json", json.dumps(exports))):
        with (FOLDER / f"{FORMAT}{suffix}").open("x", encoding="utf-8") as file:
            print(text, file=file)


if __name__ == "__main__":
    main()
