"""Reads each field's value into stats, and remarks on every choice that it makes."""

import re
from collections.abc import Callable
from typing import Any

from bot.combat import limits
from bot.combat.ruleset import Ruleset
from bot.combat.stats import ARMORS, SIZES, Arm, Chance, ClassLevel, HitDice, Sheet, Stats
from bot.combat.text import Refusal, fold
from bot.dice import Dice
from bot.statblock.blocks import Block
from bot.statblock.classes import read_classes
from bot.statblock.damage import first_alternative, read_attacks, read_damage

_FLAGS = re.IGNORECASE | re.ASCII
_LONGEST_VALUE = 3000
_COLUMNS = re.compile(r"-?\d[\w/+\"'-]*[ |]+-?\d(?!\d* ?hp)", _FLAGS)
_ALTERNATIVE = re.compile(r" ?(?:or |[/(] ?)-?\d", _FLAGS)
_HIT_DICE = re.compile(r"(\d{1,2})(?:d8)?(?:/([2-8])\b| ?([+-]) ?(\d{1,2}))?(?!\d)", _FLAGS)
_FEW_POINTS = re.compile(r"1[-d](\d) ?(?:hp|hit points)|<1|less than 1", _FLAGS)
_HIT_POINTS = re.compile(
    r"(\d{1,4})(?![\d-]|d\d)(?: each)?(?: ?\(? ?x ?(\d{1,3})\)?)?"
    r"(?:(?:/| ?\((?:normally |of |max\.? )?)(\d{1,4})\)?)?(?:,? and |, ?| (?=\d))?",
    _FLAGS,
)
_CHANCE = re.compile(
    r"(?:only )?(?:on )?(?:an? )?(?:1 ?- ?)?(\d{1,3}) ?(?:(%)|(?:/|-?in[ -]?)(\d{1,3}))?", _FLAGS
)
_SURPRISE = re.compile(r"surprise([sd]?) (?:opponents |others )?", _FLAGS)
_ARMOR = re.compile(rf"\b({'|'.join(sorted(ARMORS, key=len, reverse=True))})", _FLAGS)
_SHIELD = re.compile(r"(?<!no )shield(?: ?\+(\d))?", _FLAGS)
_RIDERS = {"poison": "poison", "paraly": "paralysis", "drain": "drain", "undead": "undead"}
_DEFENCE = re.compile(r"\b(?:immun|resist|not |no |unaffected)", _FLAGS)
_SCORES = ("intelligence", "wisdom", "dexterity", "constitution", "charisma")


class Reading:
    """Each `read_…` method takes one field's value, and returns whether it could be read."""

    def __init__(self, rules: Ruleset, block: Block) -> None:
        self.rules = rules
        self.stats: dict[str, Any] = {}
        self.hp: list[int] = []
        self.max_hp: int | None = None
        self.counts: tuple[int, ...] = ()
        self.hinted_weapon: Arm | None = None
        self.by_weapon = False
        self.remarks: list[str] = []
        self.unreadable: list[str] = []
        _refuse_columns(block)
        for name, label, raw in block.fields:
            paragraph = raw[:_LONGEST_VALUE].lstrip().partition("\n\n")[0]
            value, _, rest = " ".join(paragraph.split()).partition(";")
            value = value.strip(" ,:|.")
            if not self.read(name, label if name == "classes" else value):
                self.unreadable.append(f"{label.strip()} {value[:40]}".strip())
            if name not in ("special", "ignored", "spells") and (rest := rest.strip(" ;,.)]|")):
                self.read_stray(rest)
        self.stats.setdefault(
            "classes",
            read_classes(block.header.rpartition(",")[2], rules) if "," in block.header else (),
        )

    def read(self, name: str, value: str) -> bool:
        if name in _SCORES:
            return self.read_score(name, value)
        if name in ("surprises", "surprised"):
            return self.read_chance(name, value)
        reader: Callable[[str], bool] = getattr(self, f"read_{name}")
        return reader(value)

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def keep(self, name: str, value: object) -> bool:
        if value is None or value == ():
            return False
        if self.stats.setdefault(name, value) != value:
            self.remark(
                f"{name.replace('_', ' ').capitalize()} is given twice, and I took the first."
            )
        return True

    def add_to(self, name: str, *values: object) -> bool:
        self.stats[name] = (*self.stats.get(name, ()), *values)[: limits.EFFECTS]
        return bool(values)

    def read_stray(self, text: str) -> None:
        if _SHIELD.fullmatch(text):
            self.stats["shield"] = _shield(text)
        else:
            self.remark(f"I did not read “{text[:64]}”.")

    def read_ignored(self, value: str) -> bool:
        return True

    def read_classes(self, value: str) -> bool:
        return self.add_to("classes", *read_classes(value, self.rules))

    def read_level(self, value: str) -> bool:
        if found := re.match(r"[1-9]\d?\b", value, _FLAGS):
            self.stats.setdefault("level", HitDice(int(found[0])))
        return True

    def read_ac(self, value: str) -> bool:
        if not (found := re.match(r"-? ?\d{1,3}(?!\d)", value, _FLAGS)):
            return False
        ac = int(found[0].replace(" ", ""))
        if ac > 10:
            base = 19 if self.rules.moves_in_feet else 20
            raise Refusal(
                f"AC {ac} is ascending armour class, and these editions count down from 10. "
                f"Subtract it from {base}: write AC {base - ac}."
            )
        if _ALTERNATIVE.match(value, found.end()):
            self.remark(f"Of the armour classes “{value[:30]}” I took the first, {ac}.")
        if _ARMOR.search(value):
            self.read_armor(value)
        return self.keep("ac", ac)

    def read_hd(self, value: str) -> bool:
        if few := _FEW_POINTS.match(value):
            sides = int(few[1] or 4)
            return self.keep(
                "hit_dice", HitDice(1, -1) if sides > 4 else HitDice(1, 0, 4 if sides < 4 else 2)
            )
        if not (found := _HIT_DICE.match(value)):
            return False
        dice, plus = int(found[1]), int(found[3] + found[4]) if found[3] else 0
        if -plus > dice or re.match(r" ?(?:or|to) \d", value[found.end() :]):
            plus = max(0, plus)
            self.remark(f"Of the Hit Dice “{value[:30]}” I took the first.")
        if points := re.search(r"\((\d{1,4}) ?hp", value, _FLAGS):
            self.hp = self.hp or [int(points[1])]
        return self.keep(
            "hit_dice", HitDice(dice, plus, int(found[2] or 1)) if dice else HitDice(1, 0, 2)
        )

    def read_hp(self, value: str) -> bool:
        figures: list[int] = []
        at = 0
        while len(figures) <= limits.COMBATANTS and (found := _HIT_POINTS.match(value, at)):
            figures += [int(found[1])] * int(found[2] or 1)
            self.max_hp, at = int(found[3]) if found[3] and at == 0 else None, found.end()
        if 0 in figures:
            return False
        self.hp = figures or self.hp
        return bool(figures)

    def read_attacks(self, value: str) -> bool:
        self.look_for_weapon(value)
        if (attacks := read_attacks(value)) is None:
            return bool(value)
        if sum(attacks.counts) > limits.BLOWS:
            raise Refusal(f"A routine holds {limits.BLOWS} attacks at most. Lower its #AT.")
        self.note_alternatives(value, "attacks")
        self.counts = attacks.counts
        self.keep("damage", attacks.damage)
        self.look_for_riders(value)
        return self.keep("attacks", (max(1, sum(attacks.counts)), attacks.rounds))

    def read_damage(self, value: str) -> bool:
        self.look_for_weapon(value)
        self.look_for_riders(value)
        self.note_alternatives(value, "damage figures")
        if self.keep("damage", read_damage(value)):
            return True
        self.by_weapon = "weapon" in value.lower()
        return self.by_weapon or self.hinted_weapon is not None

    def note_alternatives(self, value: str, what: str) -> None:
        if first_alternative(value) != value:
            self.remark(f"Of the {what} “{value[:60]}” I took the first.")

    def look_for_weapon(self, value: str) -> None:
        words = " ".join(re.findall(r"[a-z']+", first_alternative(value), _FLAGS))
        if weapon := self.rules.catalog.weapons.find_within(words):
            self.hinted_weapon = self.hinted_weapon or Arm(weapon.name)

    def look_for_riders(self, value: str) -> None:
        for rider in re.findall(
            r"(?:\+|plus) ?([a-z]{4,20}(?: drain)?)", first_alternative(value), _FLAGS
        ):
            known = [trait for stem, trait in _RIDERS.items() if stem in rider.lower()]
            self.add_to("traits", *known or [f"rider {rider.lower()}"])

    def read_thac0(self, value: str) -> bool:
        found = re.match(r"-?\d{1,2}(?!\d)", value, _FLAGS)
        if found and _ALTERNATIVE.match(value, found.end()):
            self.remark(f"Of the THAC0s “{value[:30]}” I took the first.")
        return self.keep("thac0", int(found[0]) if found else None)

    def read_move(self, value: str) -> bool:
        if not (found := re.search(r"(\()?(\d{1,4}) ?(\"|'|ft|feet)?", value[:30], _FLAGS)):
            return self.keep("move", 0 if fold(value) in ("nil", "none") else None)
        number, unit = int(found[2]), found[3]
        plainly_feet = number % 10 == 0 if self.rules.moves_in_feet else number >= 60
        feet = number if (unit != '"' if unit else plainly_feet) else number * 10
        # Basic prints a third of the move in brackets, and sometimes only that.
        return self.keep("move", feet * 3 if found[1] and found.start() == 0 else feet)

    def read_size(self, value: str) -> bool:
        letter = value[:1].upper()
        return self.keep("size", letter if letter and letter in SIZES else None)

    def read_morale(self, value: str) -> bool:
        if not (found := re.search(r"(\d{1,3})( ?- ?\d)?", value[:40], _FLAGS)):
            return fold(value).startswith(("special", "n/a", "nil", "none"))
        if found[2] or _ALTERNATIVE.match(value, found.end()):
            self.remark(f"Of the morale “{value[:30]}” I took {found[1]}.")
        return self.keep("morale", int(found[1]))

    def read_save(self, value: str) -> bool:
        if classes := read_classes(re.sub(r"(?i)\bd (?=\d)", "D", value), self.rules):
            return self.keep("save_as", classes[0])
        found = re.search(r"\((\d{1,2})\)", value, _FLAGS)
        return self.keep("save_as", ClassLevel("fighter", int(found[1])) if found else None)

    def read_resistance(self, value: str) -> bool:
        if found := re.match(r"\d{1,3}", value, _FLAGS):
            self.keep("magic_resistance", int(found[0]))
        return True

    def read_strength(self, value: str) -> bool:
        if found := re.match(r"18 ?[/(] ?(\d{1,3})", value, _FLAGS):
            self.keep("percentile", int(found[1]) or 100)
        return self.read_score("strength", value)

    def read_score(self, name: str, value: str) -> bool:
        if name == "intelligence" and not value[:1].isdigit():
            self.add_to("traits", *["mindless"] * fold(value).startswith("non"))
            return True
        found = re.match(r"\d{1,2}(?!\d)", value, _FLAGS)
        return self.keep(name, int(found[0]) if found and 1 <= int(found[0]) <= 25 else None)

    def read_weapons(self, value: str) -> bool:
        arms = [Arm.read(text[: limits.NAME]) for text in _items(value)]
        for arm in arms:
            if not self.rules.catalog.weapons.find_within(arm.name):
                self.remark(
                    f"“{arm.name}” is not in the tables, so it has no speed, and its damage must "
                    "be in D."
                )
        return self.add_to("weapons", *(arm for arm in arms if fold(arm.name)))

    def read_armor(self, value: str) -> bool:
        found, shield = _ARMOR.search(value), _shield(value)
        self.keep("shield", shield)
        return self.keep("armor", found[1].lower() if found else "none" if shield else None)

    def read_race(self, value: str) -> bool:
        race = fold(value[: limits.NAME]).replace(" ", "-")
        return self.keep("race", {"dwarven": "dwarf", "elven": "elf"}.get(race, race) or None)

    def read_chance(self, name: str, value: str) -> bool:
        if not (found := _CHANCE.match(value)):
            return False
        die = 100 if found[2] else int(found[3]) if found[3] else None
        possible = die != 0 and int(found[1]) <= (die or self.rules.surprise_die)
        return self.keep(name, Chance(int(found[1]), die) if possible else None)

    def read_spells(self, value: str) -> bool:
        names = _items(re.sub(r"\([^()]*\)", "", value))
        return self.add_to("spells", *(name[: limits.NAME] for name in names))

    def read_traits(self, value: str) -> bool:
        # A dash joins words, except before a number, where it is a minus.
        traits = [re.sub(r"[-_ ]+(?![-\d])", " ", item.lower()) for item in _items(value)]
        return self.add_to("traits", *(trait[: limits.NAME].strip() or "none" for trait in traits))

    def read_special(self, value: str) -> bool:
        if fold(value) in ("", "nil", "none"):
            return True
        for found in _SURPRISE.finditer(value):
            self.read_chance(
                "surprised" if found[1].lower() == "d" else "surprises", value[found.end() :]
            )
        if not _DEFENCE.search(value):
            self.add_to(
                "traits", *(trait for stem, trait in _RIDERS.items() if stem in value.lower())
            )
        self.stats["notes"] = ", ".join(filter(None, [self.stats.get("notes"), value]))[
            : limits.NOTE
        ]
        return True

    def sheet(self) -> Sheet:
        stats = dict(self.stats)
        if (level := stats.pop("level", None)) and not stats["classes"]:
            stats.setdefault("hit_dice", level)
        damage = stats.get("damage", ())
        if len(damage) == len(self.counts) > 1:
            damage = tuple(
                d for d, count in zip(damage, self.counts, strict=True) for _ in range(count)
            )
        if self.hinted_weapon and len(damage) <= 1 and len(self.counts) <= 1:
            stats.setdefault("weapons", (self.hinted_weapon,))
        if self.by_weapon and not damage and not stats.get("weapons"):
            damage = (Dice(1, 6),)
            self.remark("Its weapon is not named, so I give it 1d6.")
        stats |= {"damage": damage, "traits": tuple(dict.fromkeys(stats.get("traits", ())))}
        return Sheet(
            Stats(**stats), hp=tuple(self.hp), max_hp=self.max_hp, remarks=tuple(self.remarks[:12])
        )


def _items(value: str) -> list[str]:
    return [item.strip(" .") for item in re.split(r",|&| and ", value) if item.strip(" .")]


def _shield(value: str) -> int | None:
    found = _SHIELD.search(value)
    return 1 + int(found[1] or 0) if found else None


def _refuse_columns(block: Block) -> None:
    wide = {f.name for f in block.fields if _COLUMNS.match(f.value)}
    wide &= {"ac", "hd", "attacks", "damage", "move", "thac0"}
    if len(wide) > 1 or wide & {"ac", "hd"}:
        raise Refusal("That looks like several creatures in columns. Paste one column at a time.")
