"""The actions that Basic plays its own way."""

from msgspec import structs

from bot.combat import attacks, moves
from bot.combat.actions import COMMON_ACTIONS, parry
from bot.combat.arms import rate_factor, this_round
from bot.combat.blows import strike
from bot.combat.catalog import band
from bot.combat.effects import add_effect, end_effect, lasting
from bot.combat.field import is_engaged, pace
from bot.combat.fight import Fight
from bot.combat.rolls import D20, D100
from bot.combat.ruleset import Action, Lost
from bot.combat.state import Act, Combatant
from bot.combat.wounds import set_status
from bot.editions.basic.options import Options
from bot.editions.basic.tables import TABLES, modifier

_AVERAGE_DEXTERITY = 11


def attacks_a_round(fight: Fight, who: Combatant, target: Combatant) -> int:
    """A high-level fighter's extra attacks come only against a foe that a 2 would hit."""
    stats, extra = who.stats, 1
    if not stats.attacks and who.action != "smash":
        extra = band(TABLES.fighter_attacks, stats.level_as("fighter", "paladin", "knight"))[1]
    if extra > 1:
        blow = attacks.blow_at(fight, who, target, attacks.forms_of(fight, who)[0])
        reckoning = fight.rules.reckon(fight, blow)
        if reckoning.base is None or reckoning.base - reckoning.total > 2:
            extra = 1
    rate = (stats.written_rate or extra) * rate_factor(fight, who)
    if not (times := this_round(rate, more=fight.state.round % 2 == 1)):
        raise Lost("too slow to strike this round")
    return times


def _close(fight: Fight, who: Combatant, act: Act) -> Combatant:
    """Closes with the target, which strikes first if it has made a fighting withdrawal."""
    if "draw" in who.orders.mods:
        end_effect(fight, who, "disarmed")
    target = attacks.come_to_blows(fight, who, act)
    if target.marked("withdrew") == fight.state.round and not fight.unable(target):
        target.mark("withdrew", -1)
        was_standing = who.standing
        fight.tell(f"{target} is on guard, and strikes first.")
        attacks.free_routine(fight, target, who, ())
        if was_standing and not who.standing:
            raise Lost("cut down while following")
    return target


def attack(fight: Fight, who: Combatant, act: Act) -> None:
    target = _close(fight, who, act)
    attacks.play_routines(fight, who, target, attacks_a_round(fight, who, target))


def throw(fight: Fight, who: Combatant, act: Act) -> None:
    times = attacks_a_round(fight, who, fight.state.anyone(act.target or 0))
    attacks.volley(fight, who, structs.replace(act, times=times))


def disarm(fight: Fight, who: Combatant, act: Act) -> None:
    target = _close(fight, who, act)
    blow = attacks.blow_at(fight, who, target, attacks.forms_of(fight, who)[0])
    for _ in range(attacks_a_round(fight, who, target)):
        if not strike(fight, structs.replace(blow, harmless=True)).hit:
            continue
        if not target.stats.weapons and len(target.stats.damage) > 1:
            fight.tell(f"{target} has no weapon to drop.")
            return
        if not _keeps_its_grip(fight, who, target):
            add_effect(fight, target, lasting(fight, "disarmed", None))
            fight.tell(f"{target} drops its weapon.")
            return


def _keeps_its_grip(fight: Fight, who: Combatant, target: Combatant) -> bool:
    if Options.of(fight).disarm == "on_hit":
        return False
    die, dexterity = fight.dice.roll(target, "grip", D20), target.stats.dexterity
    total = die.value - modifier(dexterity) + modifier(who.stats.dexterity)
    kept = total <= (dexterity or _AVERAGE_DEXTERITY)
    fight.tell(f"{target} rolls {die} for its grip{', and keeps it' if kept else ''}.")
    return kept


def withdraw(fight: Fight, who: Combatant, act: Act) -> None:
    who.mark("withdrew", fight.state.round)
    moves.withdraw(fight, who, act)


def retreat(fight: Fight, who: Combatant, act: Act) -> None:
    who.mark("retreated", fight.state.round)
    moves.back_away(fight, who, "retreat")


def flee(fight: Fight, who: Combatant, act: Act) -> None:
    if is_engaged(fight, who):
        who.mark("retreated", fight.state.round)
    elif "contact" not in fight.state.marks and _evades(fight, who):
        set_status(fight, who, "fled")
        fight.tell(f"🏃 {who} gets away.")
        return
    moves.flee(fight, who, act)
    fight.eventful = True


def _evades(fight: Fight, who: Combatant) -> bool:
    """Before any blow is struck, a side has one roll to slip away. Surprisers need none."""
    foes = [foe for foe in fight.foes(who) if not fight.unable(foe)]
    if not foes:
        return True
    if fight.notice(f"evasion tried by {who.side}"):
        friends = [each for each in fight if each.side == who.side and fight.targetable(each)]
        chance = band(band(TABLES.evasion, len(friends))[1], len(foes))[1]
        own, theirs = (min(pace(fight, each) for each in side) for side in (friends or [who], foes))
        chance = max(5, chance + 25 * ((own >= 2 * theirs) - (theirs >= 2 * own)))
        die = fight.dice.roll(who, "evasion", D100)
        fight.tell(f"Evasion by {who.side}: {die}.")
        fight.whisper(f"The chance to evade was {chance}%.", detail=True)
        if die.value <= chance:
            fight.notice(f"evaded by {who.side}")
    return f"evaded by {who.side}" in fight.state.marks


_OWN_WAY = {"attack": attack, "charge": attack, "throw": throw}
_OWN_WAY |= {"withdraw": withdraw, "retreat": retreat, "flee": flee}
ACTIONS = {
    name: structs.replace(action, play=_OWN_WAY.get(name, action.play))
    for name, action in COMMON_ACTIONS.items()
} | {
    "run": Action("Move at three times encounter speed", moves.move, travels=True),
    "smash": Action("-5 to hit, and all of Strength to damage", attack, "melee", "melee"),
    "parry": Action("No attack; blows and throws at you are -4", parry, "melee"),
    "disarm": Action("Knock a foe's weapon away", disarm, "melee", "melee"),
}
