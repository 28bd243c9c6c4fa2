"""What may be declared, how far it moves, and the actions that 2nd edition plays its own way."""

from fractions import Fraction

from msgspec import structs

from bot.combat.attack import routines
from bot.combat.attack.strike import strike
from bot.combat.attack.weapons import check_settable, routine
from bot.combat.battlefield.line import pace
from bot.combat.events import Attack
from bot.combat.fight import Fight
from bot.combat.magic.declared import rule_for
from bot.combat.round import moves
from bot.combat.round.actions import COMMON_ACTIONS, parry
from bot.combat.ruleset import Action
from bot.combat.state import Act, Combatant, Declaration
from bot.combat.tables import check_backstab
from bot.combat.text import Refusal
from bot.editions.adnd2e import unarmed
from bot.editions.adnd2e.tables import tables_of

_HALF = Fraction(1, 2)
_SHARE_OF_MOVE: dict[str, Fraction | int] = {
    "move": 1,
    "retreat": 1,
    "flee": 1,
    "pursue": 1,
    "charge": 3 * _HALF,
    "withdraw": Fraction(1, 3),
    "cast": 0,
    "parry": 0,
    "set": 0,
}


def allowance(fight: Fight, who: Combatant, declaration: Declaration) -> int:
    return int(Fraction(pace(fight, who)) * _SHARE_OF_MOVE.get(declaration.action, _HALF))


def reads_a_scroll(declaration: Declaration) -> bool:
    return declaration.action == "item" and declaration.using.startswith("scroll")


def check(fight: Fight, who: Combatant, declaration: Declaration) -> None:
    moves.check_free_to_move(fight, who, declaration)
    check_backstab(who, declaration)
    _check_two_weapons(fight, who, declaration)
    if declaration.action == "set":
        check_settable(fight.rules, who, declaration, "a spear or pole arm")
    if declaration.action == "cast" and fight.in_surprise:
        raise Refusal("No spell can be cast in the surprise round. Attack, shoot or use an item.")
    untimed_scroll = reads_a_scroll(declaration) and declaration.time is None
    if untimed_scroll and not rule_for(fight, who, declaration):
        raise Refusal(
            "A scroll is as slow as its spell. Name one that I know, as in using:scroll of sleep, "
            "or give its casting time in time:."
        )


def _check_two_weapons(fight: Fight, who: Combatant, declaration: Declaration) -> None:
    groups = {tables_of(fight).classes.classes[each.name][0] for each in who.stats.classes}
    untrained = groups and not groups & {"warrior", "rogue"}
    melee = fight.rules.actions[declaration.action].arms == "melee"
    if untrained and melee and routine(fight.rules, who, declaration)[0].hand:
        raise Refusal(
            f"Only warriors and rogues fight with two weapons, and {who} is neither. Name one "
            "weapon in using:, and leave out two weapons."
        )


def attack(fight: Fight, who: Combatant, act: Act) -> None:
    """A second weapon adds one blow to the round, not one to each attack."""
    forms, start = routines.forms_of(fight, who), len(fight.log)
    if act.part and forms[0].hand:
        strike(
            fight, routines.blow_at(fight, who, routines.come_to_blows(fight, who, act), forms[0])
        )
    else:
        routines.melee(fight, who, act)
    # A wound breaks a wrestler's hold.
    for entry in fight.log[start:]:
        if isinstance(entry.event, Attack) and entry.event.damage:
            unarmed.let_go(fight, fight.state.anyone(entry.event.target))


def flee(fight: Fight, who: Combatant, act: Act) -> None:
    """Running from a melee is as dangerous as retreating from it."""
    who.chase += 1
    moves.break_off(fight, who, act)


_OWN_WAY = {"attack": attack, "charge": attack, "flee": flee}
ACTIONS = {
    name: structs.replace(action, play=_OWN_WAY.get(name, action.play))
    for name, action in COMMON_ACTIONS.items()
} | {
    "parry": Action("No attack; AC is better by half your level", parry, "melee", quiet=True),
    "grapple": Action("Wrestle a foe", unarmed.wrestle, "melee", "melee", bare_handed=True),
    "overbear": Action("Pull a foe down", unarmed.overbear, "melee", "melee", bare_handed=True),
    "pummel": Action("Punch; it may knock out", unarmed.punch, "melee", "melee", bare_handed=True),
}
