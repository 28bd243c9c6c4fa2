"""What may be declared, how far it moves, and the actions that 1st edition plays its own way."""

from collections.abc import Sequence

from msgspec import structs

from bot.combat import marks
from bot.combat.attack import routines
from bot.combat.attack.strike import strike
from bot.combat.attack.weapons import check_settable
from bot.combat.battlefield.line import (
    close_on,
    distance,
    engage,
    feet_left,
    foes_in_reach,
    is_cut_off,
    opponents,
    pace,
    place,
    yards_outdoors,
)
from bot.combat.creatures.effects import add_effect, lasting
from bot.combat.fight import Fight
from bot.combat.magic.casting import SEGMENTS
from bot.combat.round import moves
from bot.combat.round.actions import COMMON_ACTIONS
from bot.combat.round.truce import holds_back
from bot.combat.ruleset import Action, Lost
from bot.combat.state import Act, Combatant, Declaration
from bot.combat.tables import check_backstab
from bot.combat.text import Refusal, listed
from bot.editions.adnd1e.options import Options

ROUNDS_BETWEEN_CHARGES = 10
# A chase ends at this gap in feet, or after this many rounds.
_OUTRUN, _KEPT_PACE = (100, 5), (150, 10)
_SHARE_OF_MOVE = {"charge": 2, "withdraw": 0.5, "set": 0}


def allowance(fight: Fight, who: Combatant, declaration: Declaration) -> int:
    action = fight.rules.actions[declaration.action]
    if declaration.action == "cast" and not Options.of(fight).move_and_act:
        return 0
    feet = pace(fight, who) * yards_outdoors(fight) * _SHARE_OF_MOVE.get(declaration.action, 1)
    if not fight.in_surprise:
        return int(feet)
    # A segment holds a move or a deed, not both.
    return int(feet / SEGMENTS) if action.travels or action.arms == "melee" else 0


def check(fight: Fight, who: Combatant, declaration: Declaration) -> None:
    action = declaration.action
    moves.check_free_to_move(fight, who, declaration)
    check_backstab(who, declaration)
    if action == "set":
        check_settable(fight.rules, who, declaration, "a spear, lance or pole arm")
    if action == "flee" and _is_caught(fight, who):
        raise Refusal(
            f"{who} is within 10 ft of a foe, and cannot flee. Declare retreat, and flee once "
            "it is clear."
        )
    if action == "cast" and fight.in_surprise and who.marked(marks.SURPRISE_SPELL) is not None:
        raise Refusal(f"{who} has had its one spell of this surprise. Declare something else.")
    if action == "charge":
        _check_rested(fight, who)


def _is_caught(fight: Fight, who: Combatant) -> bool:
    return not who.hidden and any(foes_in_reach(fight, who))


def _check_rested(fight: Fight, who: Combatant) -> None:
    last = who.marked("charged")
    if last is not None and fight.state.round < last + ROUNDS_BETWEEN_CHARGES:
        raise Refusal(
            f"A charge is allowed once in {ROUNDS_BETWEEN_CHARGES} rounds, so {who} may charge "
            f"again in round {last + ROUNDS_BETWEEN_CHARGES}. Declare attack."
        )


def _come_to_blows(fight: Fight, who: Combatant, act: Act) -> Combatant:
    target = routines.come_to_blows(fight, who, act)
    if who.moved and (fight.in_surprise or not Options.of(fight).move_and_act):
        raise Lost(f"closing takes the whole {'segment' if fight.in_surprise else 'round'}")
    return target


def _helpless(fight: Fight, who: Combatant, target: Combatant) -> bool:
    """By an effect on the target, or by the attacker's `mods:`."""
    known = fight.rules.catalog.conditions.items
    declared = any("helpless" in known[name].tags for name in who.orders.mods)
    return declared or bool(fight.under(target, "helpless"))


def attack(fight: Fight, who: Combatant, act: Act) -> None:
    if not act.times:
        raise Lost("too slow to strike this round")
    target = _come_to_blows(fight, who, act)
    doubled = Options.of(fight).modifiers == "book" and _helpless(fight, who, target)
    routines.play_routines(fight, who, target, act.times * (2 if doubled else 1))


def charge(fight: Fight, who: Combatant, act: Act) -> None:
    who.mark("charged", fight.state.round)
    routines.melee(fight, who, act)


def fall_back(fight: Fight, who: Combatant, act: Act) -> None:
    """A foe that is attacking it follows as far as it can. If it keeps up, they stay engaged."""
    followers = [
        foe
        for foe in opponents(fight, who)
        if foe.declared and foe.aim == who.id and not fight.unable(foe)
        if fight.action_of(foe).arms == "melee" and not holds_back(fight, foe)
    ]
    start, moved = who.position, who.moved
    moves.withdraw(fight, who, act)
    feet, keeping_up = who.moved - moved, []
    for foe in followers:
        if is_cut_off(fight, foe, who):
            fight.tell(f"The ranks close behind {who}, and {foe} cannot follow.")
        elif feet <= feet_left(fight, foe, foe.orders):
            place(fight, foe, foe.position + who.position - start)
            engage(who, foe)
            keeping_up.append(foe)
        else:
            fight.tell(f"{foe} cannot keep up with {who}.")
            close_on(fight, foe, who)
    if keeping_up:
        fight.tell(f"{listed(keeping_up)} {'follows' if len(keeping_up) == 1 else 'follow'}.")
        fight.changed(who)


def break_off(fight: Fight, who: Combatant, act: Act) -> None:
    moves.break_off(fight, who, act, "breaking off")


def flee(fight: Fight, who: Combatant, act: Act) -> None:
    if _is_caught(fight, who):
        raise Lost("caught, with a foe within 10 ft")
    moves.flee(fight, who, act)


def escapes(fight: Fight, who: Combatant, pursuers: Sequence[Combatant]) -> bool:
    """Pursuers give up when the gap is wide or the chase is long, unless they are gaining."""
    lead = pace(fight, who) - max(pace(fight, foe) for foe in pursuers)
    gap = min(distance(fight, who, foe) for foe in pursuers) / yards_outdoors(fight)
    feet, rounds = _OUTRUN if lead > 0 else _KEPT_PACE
    return lead >= 0 and (gap > feet or who.chase >= rounds)


def wrestle(fight: Fight, who: Combatant, act: Act) -> None:
    target = _come_to_blows(fight, who, act)
    if target.stats.is_large and target.stats.size_step > who.stats.size_step:
        raise Lost(f"{target} is too tall")
    blow = routines.blow_at(fight, who, target, routines.forms_of(fight, who)[0])
    if not strike(fight, structs.replace(blow, harmless=act.action != "pummel")).hit:
        return
    if act.action != "pummel":
        name, rounds = ("grappled", 1) if act.action == "grapple" else ("overborne", None)
        add_effect(fight, target, lasting(fight, name, rounds))
        fight.tell(f"{target} is {name}.")


def _unarmed(summary: str) -> Action:
    return Action(summary, wrestle, "melee", "melee", bare_handed=True, spoiled_by_a_hit=True)


_OWN_WAY = {
    "attack": attack,
    "charge": charge,
    "withdraw": fall_back,
    "retreat": break_off,
    "flee": flee,
}
ACTIONS = {
    name: structs.replace(action, play=_OWN_WAY.get(name, action.play))
    for name, action in COMMON_ACTIONS.items()
} | {
    "grapple": _unarmed("Seize a foe for a round"),
    "overbear": _unarmed("Bear a foe to the ground"),
    "pummel": _unarmed("Strike with fists"),
}
