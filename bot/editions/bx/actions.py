"""Basic's actions, less the fighter's options, the shift and the blow after a withdrawal."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from bot.combat.attack.weapons import check_settable
from bot.combat.battlefield.line import is_engaged
from bot.combat.fight import Fight
from bot.combat.round import moves
from bot.combat.ruleset import Action, Lost
from bot.combat.state import Act, Combatant, Declaration
from bot.combat.text import Refusal
from bot.editions import basic
from bot.editions.basic import actions, drawing, economy, movement
from bot.editions.bx.encounter import evades

_FIGHTER_OPTIONS = ("smash", "parry", "disarm")


def _is_pinned(fight: Fight, who: Combatant, declaration: Declaration) -> bool:
    return not fight.rules.actions[declaration.action].leaves_melee and is_engaged(fight, who)


def allowance(fight: Fight, who: Combatant, declaration: Declaration) -> int:
    if _is_pinned(fight, who, declaration):
        return 0
    if declaration.move is not None:  # for which Basic would add a shift
        declaration = structs.replace(declaration, move=None)
    return economy.allowance(fight, who, declaration)


def check(fight: Fight, who: Combatant, declaration: Declaration) -> None:
    action = fight.rules.actions[declaration.action]
    if (action.roams or declaration.move) and _is_pinned(fight, who, declaration):
        raise Refusal(f"{who} is engaged in melee. To move at all, declare withdraw or retreat.")
    if action.arms and who.effect("blind"):
        raise Refusal(f"{who} is blind, and in B/X cannot attack. Declare something else.")
    if action.braces:
        check_settable(fight.rules, who, declaration, "a spear or polearm")
    economy.check(fight, who, declaration)


def advice(fight: Fight, who: Combatant) -> Iterator[str]:
    yield from drawing.advice(fight, who)
    spell, catalog = who.orders.using, fight.rules.catalog
    unknown = not (catalog.spellbook.find(spell) or catalog.spells.find(spell))
    if who.action == "cast" and unknown and basic.RULES.catalog.spellbook.find(spell):
        yield f"B/X has no {spell}, so what it does is left to the DM."


def _needing_sight(action: Action) -> Action:
    def play(fight: Fight, who: Combatant, act: Act) -> None:
        if who.effect("blind"):
            raise Lost("blind")
        action.play(fight, who, act)

    return structs.replace(action, play=play) if action.arms else action


_OWN_WAY: dict[str, actions.Play] = {
    "withdraw": moves.withdraw,
    "flee": partial(movement.flee, evasion=evades),
}
ACTIONS = {
    name: _needing_sight(action)
    for name, action in actions.ACTIONS.items()
    if name not in _FIGHTER_OPTIONS
}
ACTIONS |= actions.played_as({name: ACTIONS[name] for name in _OWN_WAY}, _OWN_WAY)
ACTIONS["withdraw"] = structs.replace(
    ACTIONS["withdraw"], summary="Back out of melee, at half speed"
)
