"""Saving throws, and the riders of attacks that call for them."""

import re

from bot.combat.catalog import plain_dice
from bot.combat.effects import add_effect, aura_on, lasting
from bot.combat.events import Bonus, Save, Working
from bot.combat.fight import Fight
from bot.combat.rolls import D20
from bot.combat.state import Combatant
from bot.combat.text import choose, fold, listed, singular
from bot.combat.wounds import disturb, slay

CATEGORIES = (
    *("poison", "death", "paralysis", "petrification", "polymorph"),
    *("rod", "staff", "wand", "breath", "spell"),
)
_OTHER_WORDS = {"ray": "death", "stone": "petrification", "stave": "staff", "magic": "spell"}
_OTHER_WORDS |= {"paralyzation": "paralysis", "paralysation": "paralysis", "rsw": "wand"}
_OTHER_WORDS |= {"petrify": "petrification", "petrifaction": "petrification", "ppd": "poison"}
_SAVED_RIDERS = {"poison": "poison", "paralysis": "paralysis", "petrifying touch": "petrification"}
# Traits that matter on a hit, and that the DM applies.
_NAMED_RIDERS = ("drain", "rust", "disease", "hug", "attach", "charm", "rider")
_DURATION = re.compile(r"([1-9]d[1-9]\d?) turns")
_ADJUSTMENT = re.compile(r"[+-]\d{1,2}\b")


def category(text: str) -> str:
    """Takes a column as the books head it, such as `death ray` or `dragon breath`."""
    words = [singular(word) for word in re.findall("[a-z]+", fold(text))]
    found = [word for word in words if word in CATEGORIES]
    found += [_OTHER_WORDS[word] for word in words if word in _OTHER_WORDS]
    return found[0] if found else choose(text, CATEGORIES, "a saving throw")


def saving_throw(
    fight: Fight,
    who: Combatant,
    versus: str,
    bonus: int = 0,
    *,
    cause: str = "adjustment",
    mental: bool = False,
) -> bool | None:
    """None if nothing on record says what it needs. `cause` names the bonus."""
    bonuses = [Bonus(each.name, each.saves) for each in fight.conditions(who)]
    bonuses += [Bonus(*aura) for aura in aura_on(fight, who).items()]
    bonuses += [*fight.rules.save_bonuses(who.stats, versus, mental), Bonus(cause, bonus)]
    counted = tuple(each for each in bonuses if each.value)
    die = fight.dice.roll(who, "saving throw", D20)
    needed = fight.rules.save_needed(who.stats, versus)
    saved = None
    if needed is not None:
        needed -= sum(each.value for each in counted)
        saved = die.value >= needed and not (die.value == 1 and fight.rules.natural_one_fails_saves)
    working = Working(counted, needed=needed)
    shown = working if who.owner else Working()
    fight.emit(Save(fight.audience(who), who.id, versus, die, saved, shown, working))
    if saved is False:
        disturb(fight, who)
    return saved


def play_riders(fight: Fight, attacker: Combatant, target: Combatant, *, last_blow: bool) -> None:
    """Traits such as `poison +2`, `poison last` and `paralysis 2d4 turns not elves`."""
    for trait, versus in _SAVED_RIDERS.items():
        terms = attacker.stats.trait(trait)
        if terms is None or target.status == "dead" or target.stats.has("undead"):
            continue
        elf = target.stats.race == "elf" or target.stats.level_as("elf")
        if ("last" in terms and not last_blow) or ("not elves" in terms and elf):
            continue
        bonus = int(found[0]) if (found := _ADJUSTMENT.search(terms)) else 0
        if saving_throw(fight, target, versus, bonus, cause=trait) is False:
            _afflict(fight, attacker, target, trait, terms)
    if named := [each for each in attacker.stats.traits if each.split()[0] in _NAMED_RIDERS]:
        riders = listed(each.removeprefix("rider ") for each in named)
        fight.whisper(f"{attacker} hit {target}. For you to apply: {riders}.")


def _afflict(fight: Fight, attacker: Combatant, target: Combatant, trait: str, terms: str) -> None:
    if trait == "poison" and "sickens" not in terms:
        slay(fight, target, attacker)
        fight.tell(f"💀 {target} dies of poison.")
        return
    rounds = None
    if found := _DURATION.search(terms):
        turns = fight.dice.secretly(target, "duration", plain_dice(found[1]))
        rounds = turns * fight.rules.rounds_per_turn
    condition = {"poison": "sickened", "paralysis": "paralysed"}.get(trait, "petrified")
    add_effect(fight, target, lasting(fight, condition, rounds))
    fight.tell(f"{target} is {condition}.")
