"""Hands each field of a block to its reader, which returns whether the value could be read."""

import re
from collections.abc import Callable
from functools import partial

from bot.combat.ruleset import Ruleset
from bot.combat.text import Refusal
from bot.statblock import belongings, clauses, figures, gear, movement, qualities, specials
from bot.statblock.blocks import Block
from bot.statblock.classes import classes_in_header, race_before_class
from bot.statblock.draft import Draft
from bot.statblock.fields import SPELL_LEVEL
from bot.statblock.typography import FLAGS

IN_COLUMNS = "That looks like several creatures in columns. Paste one at a time, with its labels."

_LONGEST_VALUE = 3000
_COLUMNS = re.compile(r"-?\d[\w/+\"'-]*+[ |]+-?\d(?!\d* ?hp|/\d)", FLAGS)
_LETTERED = re.compile(r"[\w -]+ [a-z] ?\d+", FLAGS)
_SCORES = ("intelligence", "wisdom", "dexterity", "constitution", "charisma")
# What follows a semicolon in these is more of the same, and not worth a remark.
_RAMBLING = ("special", "defences", "spells")
_READERS: dict[str, Callable[[Draft, str], bool]] = {
    "ac": figures.armor_class,
    "hd": figures.hit_dice,
    "hp": figures.hit_points,
    "level": figures.level,
    "thac0": figures.thac0,
    "move": movement.move,
    "fly": movement.fly,
    "xp": figures.experience,
    "level_and_xp": figures.level_and_experience,
    "morale": figures.morale,
    "resistance": figures.resistance,
    "strength": figures.strength,
    **{name: partial(figures.score, name) for name in _SCORES},
    "attacks": gear.attacks,
    "damage": gear.damage,
    "weapons": gear.weapons,
    "armor": gear.armor,
    "shield": gear.lone_shield,
    "classes": qualities.classes,
    "save": qualities.save,
    "size": qualities.size,
    "race": qualities.race,
    "spells": qualities.spells,
    "memorised": belongings.memorised,
    "gear": belongings.gear,
    "traits": qualities.traits,
    "special": specials.attacks,
    "defences": specials.defences,
    **{name: partial(qualities.chance, name) for name in ("surprises", "surprised")},
    "clause": clauses.read,
    "ignored": lambda draft, value: True,
}


def read_block(rules: Ruleset, block: Block) -> Draft:
    _refuse_columns(block)
    draft = Draft(rules)
    fields = (field._replace(value=_own_text(field.value)) for field in block.fields)
    for name, label, text in clauses.set_apart(fields):
        text = SPELL_LEVEL.sub(",", text) if name in ("spells", "memorised") else text
        value, _, rest = text.partition(";")
        value, rest = value.strip(" ,:|./"), rest.strip(" ;,.|")
        if not _READERS[name](draft, label if name == "classes" else value):
            draft.unreadable.append(f"{label.strip()} {value[:40]}".strip())
        if name == "move":
            movement.look_for_flight(draft, text)
        if name in ("move", "fly"):
            rest = movement.less_other_speeds(rest)
        if rest and name not in _RAMBLING and not gear.unlabelled(draft, rest):
            draft.skip(rest)
    if "classes" not in draft.stats:
        _read_class_in_header(draft, block.header)
    return draft


def _read_class_in_header(draft: Draft, header: str) -> None:
    """`Orc A1` with Hit Dice is the first of group A, and no assassin."""
    if "hit_dice" in draft.stats and _LETTERED.fullmatch(header.strip()):
        return
    if classes := classes_in_header(header, draft.rules):
        draft.stats["classes"] = classes
        draft.stats.setdefault("race", race_before_class(header[-400:]))


def _own_text(raw: str) -> str:
    """A value ends with its paragraph, or with the bracket that holds its block."""
    text = " ".join(raw[:_LONGEST_VALUE].lstrip().partition("\n\n")[0].split())
    depth = 0
    for bracket in re.finditer(r"[][()]", text):
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0:
            return text[: bracket.start()]
    return text


def _refuse_columns(block: Block) -> None:
    wide = {field.name for field in block.fields if _COLUMNS.match(field.value)}
    wide &= {"ac", "hd", "attacks", "damage", "move", "thac0"}
    if len(wide) > 1 or wide & {"ac", "hd"}:
        raise Refusal(IN_COLUMNS)
