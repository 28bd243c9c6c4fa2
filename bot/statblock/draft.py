"""One creature's stats while they are being read, with a remark on every choice that is made."""

from typing import Any

from bot.combat import limits
from bot.combat.attack.weapons import weapon_of
from bot.combat.lasting import Item
from bot.combat.ruleset import Ruleset
from bot.combat.stats import Arm, HitDice, Sheet, Specialty, Stats
from bot.combat.text import did_you_mean, fold, nearest
from bot.combat.traits.remarks import remarks_on
from bot.dice import Dice
from bot.statblock import arms
from bot.statblock.classes import CLASS_NAMES

_MOST_REMARKS = 12


class Draft:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.stats: dict[str, Any] = {}
        self.hp: list[int] = []
        self.hp_by_count: list[int] = []  # if `3 x 9` is three with 9, and not nine with 3
        self.max_hp: int | None = None
        self.gear: list[Item] = []
        self.remarks: dict[str, None] = {}
        self.unreadable: list[str] = []
        # These count only if no field says it outright.
        self.level: int | None = None
        self.counts: tuple[int, ...] = ()
        self.hinted_damage: tuple[Dice, ...] = ()
        self.hinted_weapon: Arm | None = None
        self.hinted_missiles: list[Arm] = []
        self.specialty: Arm | None = None
        self.doubly = False
        self.by_weapon = False
        self.lists_traits = False  # in a `traits` field, as against implying some in others

    def remark(self, text: str) -> None:
        self.remarks[text] = None

    def skip(self, text: str) -> None:
        """Owns up to text that is no field, with the class or weapon that it may have meant."""
        known = [*CLASS_NAMES, *self.rules.catalog.weapons.items]
        close = nearest(text.rstrip("0123456789+ "), known, cutoff=0.75)
        hint = f" Did you mean {close}?" if close and close not in fold(text) else ""
        self.remark(f"I did not read “{text[:64]}”.{hint}")

    def keep(self, name: str, value: object) -> bool:
        """Returns whether there was anything to keep."""
        if value is None or value == ():
            return False
        if self.stats.setdefault(name, value) != value:
            field = name.upper() if name in ("ac", "thac0") else name.replace("_", " ").capitalize()
            self.remark(f"{field} is given twice, and I took the first.")
        return True

    def add_to(self, name: str, *values: object) -> bool:
        self.stats[name] = (*self.stats.get(name, ()), *values)[: limits.EFFECTS]
        return bool(values)

    def sheet(self) -> Sheet:
        stats = dict(self.stats)
        if self.level and not stats.get("classes"):
            stats.setdefault("hit_dice", HitDice(self.level))
        damage = stats.get("damage", self.hinted_damage)
        if len(damage) == len(self.counts) > 1:
            blows = zip(damage, self.counts, strict=True)
            damage = tuple(dice for dice, count in blows for _ in range(count))
        one_blow = len(damage) <= 1 and len(self.counts) <= 1
        weapons, stats["ammunition"] = self._armoury(one_blow, has_damage=bool(damage))
        stats["weapons"] = weapons
        if self.specialty:
            stats |= self._as_specialist(self.specialty, weapons, one_blow)
        if self.by_weapon and not damage and not stats.get("weapons"):
            damage = (Dice(1, 6),)
            self.remark("Its weapon is not named, so I give it 1d6.")
        stats |= {"damage": damage, "traits": tuple(dict.fromkeys(stats.get("traits", ())))}
        read = Stats(**stats)
        if read.abilities.has("two weapons") and sum(self.counts) > 1:
            self.remark("I take #AT as the first weapon's. The second one's blow comes on top.")
        routine = max(len(damage), sum(self.counts))
        remarks = (*remarks_on(read.abilities, routine), *self.remarks)[:_MOST_REMARKS]
        return Sheet(
            read,
            hp=tuple(self.hp),
            max_hp=self.max_hp,
            remarks=remarks,
            adds_traits=bool(read.traits) and not self.lists_traits,
            implies_weapon=bool(read.weapons) and not weapons,
            gear=tuple(self.gear),
        )

    def _armoury(self, one_blow: bool, *, has_damage: bool) -> arms.Armoury:
        """What it lists, with whatever `#AT` and `D` add to that."""
        listed, hint = self.stats.get("weapons", ()), self.hinted_weapon
        if hint and one_blow and not listed:
            listed = (hint,)
        elif hint and arms.is_special(hint):
            if (both := arms.merged(self.rules, listed, hint)) is None:
                self.remark(f"I did not count the {hint}. List it first, under weapon.")
            listed = both or listed
        listed = (*listed, *self.hinted_missiles)
        armoury = arms.sorted_out(self.rules, listed, has_damage=has_damage)
        for arm in armoury.weapons:
            if not weapon_of(self.rules, arm):
                self.remark(
                    f"“{arm.name}” is not in the tables, so it has no speed, and its damage must "
                    "be in D."
                )
        numbered = not {arm.missile or arm for arm in listed}.issuperset(armoury.ammunition)
        if numbered and not self.gear:
            self.remark("I do not count ammunition unless it is listed under gear.")
        return armoury

    def _as_specialist(
        self, wanted: Arm, weapons: tuple[Arm, ...], one_blow: bool
    ) -> dict[str, object]:
        """A specialist is taken to carry its weapon, after any that it lists."""
        if fold(wanted.name) == "none":
            return {"specialty": Specialty("none")}
        carried = arms.meant_by(self.rules, weapons, wanted)
        weapon = weapon_of(self.rules, carried or wanted)
        if not (weapon or carried):
            hint = did_you_mean(wanted.name, self.rules.catalog.weapons.items)
            self.remark(f"It is specialised in “{wanted.name}”, which is not in the tables.{hint}")
        elif carried is None and one_blow:
            weapons = (*weapons, wanted)
        name = weapon.name if weapon else (carried or wanted).name
        return {"specialty": Specialty(name, self.doubly), "weapons": weapons}
