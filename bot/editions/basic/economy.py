"""What fits into one round, under either action economy."""

from bot.combat.attack.weapons import check_settable
from bot.combat.battlefield.line import SHIFT, is_engaged, pace, yards_outdoors
from bot.combat.fight import Fight
from bot.combat.round import moves
from bot.combat.state import Combatant, Declaration
from bot.combat.tables import check_backstab
from bot.combat.text import Refusal
from bot.editions.basic.drawing import change_of_weapon
from bot.editions.basic.options import CoreOptions
from bot.editions.basic.tables import FIGHTERS

FIGHTER_OPTIONS_LEVEL = 9
_ATTACKS = ("attack", "smash", "disarm", "slay")
_RUNS = ("run", "charge", "flee", "pursue")


def encounter_speed(fight: Fight, who: Combatant) -> int:
    return int(pace(fight, who) / 3 * yards_outdoors(fight))


def allowance(fight: Fight, who: Combatant, declaration: Declaration) -> int:
    options = CoreOptions.of(fight)
    drawing = options.drawing == "five_feet" and (
        "draw" in declaration.mods or change_of_weapon(fight, who, declaration)
    )
    return max(0, _feet(fight, who, declaration) - (SHIFT if drawing else 0))


def _feet(fight: Fight, who: Combatant, declaration: Declaration) -> int:
    options, action, speed = CoreOptions.of(fight), declaration.action, encounter_speed(fight, who)
    manoeuvring = options.actions == "move_and_maneuver"
    if action in ("withdraw", "retreat"):
        half = SHIFT if options.withdrawal == "five_feet" else speed // 2
        # A shift is a movement, and so adds to the manoeuvre if `move:` asks for it.
        shift = SHIFT if manoeuvring and declaration.move is not None else 0
        return (half if action == "withdraw" else speed) + shift
    if manoeuvring and action == "cast" and not who.has("agile"):
        return 0
    if is_engaged(fight, who):
        return speed if action == "flee" else SHIFT
    if action in _RUNS:
        return 3 * speed
    if action == "set":
        return SHIFT
    return speed if manoeuvring or action in ("move", *_ATTACKS) else SHIFT


def check(fight: Fight, who: Combatant, declaration: Declaration) -> None:
    action, stats = declaration.action, who.stats
    moves.check_free_to_move(fight, who, declaration)
    check_backstab(who, declaration)
    _check_move_fits(fight, who, declaration)
    skilled = stats.level_as(*FIGHTERS, "mystic") >= FIGHTER_OPTIONS_LEVEL
    if action in ("smash", "disarm") and not (skilled or stats.abilities.has("fighter options")):
        raise Refusal(
            f"To {action} takes a fighter or mystic of level {FIGHTER_OPTIONS_LEVEL}, or the trait "
            "“fighter options”. Declare attack."
        )
    if action == "smash" and stats.strength is None:
        raise Refusal(
            f"A smash adds Strength, and {who} has none on record. Use /edit stats:Str 16."
        )
    if action == "set":
        if who.has("mounted") or "mounted" in declaration.mods:
            raise Refusal(f"Only someone on foot can set a weapon. {who} can charge or attack.")
        check_settable(fight.rules, who, declaration, "a spear, pike, sword shield or lance")
    dropped = (
        who.effect("disarmed") and stats.weapons and declaration.using == str(stats.weapons[0])
    )
    if dropped and "draw" not in declaration.mods:
        raise Refusal(
            f"{who} has dropped that weapon. Add mods:draw to take it up, or use another."
        )


def _check_move_fits(fight: Fight, who: Combatant, declaration: Declaration) -> None:
    action, feet = declaration.action, abs(declaration.move or 0)
    if not feet or fight.rules.actions[action].travels:
        return
    if CoreOptions.of(fight).actions == "one":
        if feet > SHIFT and action not in (*_ATTACKS, "charge"):
            raise Refusal(
                f"With one action a round, only an attack goes with a move of over {SHIFT} ft. "
                f"Either {action} with move:{SHIFT} at most, or declare move."
            )
    elif action == "charge" or (action == "cast" and not who.has("agile")):
        unless = ", unless the caster has the trait “agile”" if action == "cast" else ""
        raise Refusal(
            f"To {action} is a full-round action, with no other movement{unless}. Leave move: out, "
            "or move with a manoeuvre such as attack, shoot or item."
        )
