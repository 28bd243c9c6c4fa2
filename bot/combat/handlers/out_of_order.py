"""Rolls and corrections that stand outside the order of a round."""

import re
from typing import get_args

from bot.combat import limits, marks
from bot.combat.attack.missiles import own_missile
from bot.combat.attack.routines import missile_form, numbered, strike_routine
from bot.combat.attack.weapons import find_arm, routine, usual_action
from bot.combat.battlefield.targets import pick
from bot.combat.blow import Blow
from bot.combat.commands import (
    AttackNow,
    EffectAdd,
    EffectRemove,
    Hp,
    MoraleCheck,
    Reaction,
    SavingThrow,
)
from bot.combat.creatures.damage import inflict, is_massive
from bot.combat.creatures.defences import is_immune
from bot.combat.creatures.doubts import point_out_doubtful_traits
from bot.combat.creatures.effects import add_effect, check_room, end_effect, lasting
from bot.combat.creatures.labels import reveal
from bot.combat.creatures.names import find_target, members, select
from bot.combat.creatures.reaction import REACTION, react, roll_reaction
from bot.combat.creatures.saves import category, saving_throw
from bot.combat.creatures.wounds import change_hp, report, settle_status, wounds_of
from bot.combat.fight import Fight
from bot.combat.handlers.real_dice import (
    let_them_strike,
    point_out_the_kept,
    report_unused,
    take_rolls,
)
from bot.combat.handlers.roster import check_name
from bot.combat.harms import Ailment, DamageType, Element
from bot.combat.roller import MORALE
from bot.combat.round.declarations import choose_arms, read_mods
from bot.combat.round.morale import by_group, check_morale, checks_morale
from bot.combat.round.truce import break_the_truce
from bot.combat.ruleset import Lost
from bot.combat.state import Combatant, Declaration
from bot.combat.text import Refusal, counted, did_you_mean, fold, listed
from bot.dice import DiceError, parse, roll

_CHANGE = re.compile(r"([-+=−–—]) ?(.+?)( ?half)?", re.IGNORECASE)


def attack_now(fight: Fight, command: AttackNow) -> None:
    chosen = select(fight, command.who)
    attackers = [who for who in chosen if who.standing]
    if not attackers:
        raise Refusal(
            f"{chosen[0]} is out of the fight. Bring it back with /hp or /edit status:ok."
        )
    wanted = find_target(fight, command.target)
    mods, bonus = read_mods(fight, command.mods)
    take_rolls(fight, command.rolls, bare=attackers)
    fight.heading("Outside the order", "melee")
    reveal(fight, attackers)
    point_out_doubtful_traits(fight)
    for who in attackers:
        let_them_strike(fight, who)
        missile = own_missile(who, command.using or "")
        action = "throw" if missile else _action_for(fight, who, command.using)
        reach = fight.rules.actions[action].arms or "melee"
        using = choose_arms(
            fight, who, Declaration(action, using=command.using or "", mods=mods), reach
        )
        forms = (
            [missile] if missile else routine(fight.rules, who, Declaration(action, using=using))
        )
        target = fight.get(wanted.named) or pick(fight, who, wanted)
        if target is None and who is not attackers[0]:
            break
        if target and target.hidden:
            raise Refusal(f"{target} is hidden. Reveal it first with /edit hidden:false.")
        if target is None or target is who:
            raise Refusal(f"{who} has no foe there to attack. Name one that is in sight.")
        try:
            forms = forms if reach == "melee" else [missile_form(forms)]
            blows = [Blow(who, target, form, reach, action, mods, bonus) for form in forms]
            strike_routine(fight, who, numbered(blows))
        except Lost as why:
            raise Refusal(
                f"{why}. Move someone with /edit distance:, or name another target."
            ) from why
        if fight.at_peace(who, target):
            break_the_truce(fight, who)
    report_unused(fight, fight.dice.typed)


def _action_for(fight: Fight, who: Combatant, using: str | None) -> str:
    named = find_arm(fight.rules, who, using.split(",")[0]) if using else None
    return usual_action(fight.rules, named or next(iter(who.stats.weapons), None))


def _typed(amount: str) -> tuple[str, DamageType | None]:
    """Parts `3d6 fire` into its dice and its type."""
    dice, _, word = amount.rpartition(" ")
    type = next((each for each in get_args(Element) if each == word.lower()), None)
    return (dice, type) if type else (amount, None)


def _total(fight: Fight, dice: str) -> tuple[int, str]:
    """The amount, and how it was rolled if it was."""
    try:
        expression = parse(dice)
        result = roll(expression, fight.dice.generator("amount"))[0]
    except DiceError as error:
        raise Refusal(str(error)) from error
    if expression.label or expression.goal or expression.private or expression.repeats > 1:
        raise Refusal(f"“{dice[:64]}” is not one amount. Give a number or dice, such as 6 or 3d6.")
    if abs(result.total) > limits.NUMBER:
        raise Refusal(f"An amount may be {limits.NUMBER:,} at most. Give a smaller one.")
    return result.total, "" if result.working == str(result.total) else result.working


def change_hit_points(fight: Fight, command: Hp) -> None:
    if fold(command.change) in ("full", "=full", "+full"):
        for who in select(fight, command.who, living=True):
            _heal_by(fight, who, wounds_of(who))
        return
    text, type = _typed(command.change)
    found = _CHANGE.fullmatch(text)
    if not found:
        raise Refusal(
            "Begin the change with a sign: -6 wounds, +1d8 heals, and =14 sets. Or write full."
        )
    if type and found[1] in "+=":
        raise Refusal(f"Only a wound has a type. Write -6 {type}, or leave “{type}” out.")
    chosen = select(fight, command.who, living=True)
    amount, working = _total(fight, found[2])
    amount //= 2 if found[3] else 1
    if working:
        say = fight.tell if all(who.owner and not who.hidden for who in chosen) else fight.whisper
        say(f"{working}{', halved' if found[3] else ''} = {amount}")
    for who in chosen:
        if type:
            inflict(fight, who, amount, type=type)
        elif found[1] == "=":
            _set_to(fight, who, amount)
        elif found[1] == "+":
            _heal_by(fight, who, max(0, amount))
        else:
            change = -max(0, amount)
            report(fight, who, change, change_hp(fight, who, change), told=False)
            if is_massive(fight, -change) and who.standing:
                fight.answer(f"If that was one attack, {who} must /save versus:death or die.")


def _heal_by(fight: Fight, who: Combatant, amount: int) -> None:
    """Unlike a cure, this is a correction, and so can bring back the dead."""
    healed = min(amount, wounds_of(who))
    report(fight, who, healed, change_hp(fight, who, healed), told=False)


def _set_to(fight: Fight, who: Combatant, hp: int) -> None:
    if hp < (who.hp or 0) and who.marked(marks.WOUNDED) is None:
        who.mark(marks.WOUNDED, fight.state.round)
    was = who.max_hp
    who.hp, who.max_hp = hp, max(hp, was or 1)
    fight.changed(who)
    report(fight, who, None, settle_status(fight, who, reviving=True), told=False)
    if was and hp > was:
        fight.confide(
            who, f"⚠ That raises {who}'s maximum from {was} to {hp}. If it was a slip, /undo."
        )


def put_effect(fight: Fight, command: EffectAdd) -> None:
    conditions = fight.rules.catalog.conditions
    known = conditions.find(command.name)
    name = known.name if known else check_name(command.name)
    chosen = select(fight, command.who, living=True)
    rounds = (command.turns or 0) * fight.rules.rounds_per_turn + (command.rounds or 0)
    for who in chosen:
        check_room(who)
        add_effect(fight, who, lasting(fight, name, rounds or None))
    given = ((command.turns, "turn"), (command.rounds, "round"))
    length = listed(counted(number, unit) for number, unit in given if number)
    fight.tell_of(chosen, after=f": {name}, {f'for {length}' if length else 'until removed'}.")
    if not known:
        fight.answer(
            f"I only keep time for “{name}”: it changes no "
            f"roll.{did_you_mean(name, conditions.items)}"
        )


def take_effect_off(fight: Fight, command: EffectRemove) -> None:
    known = fight.rules.catalog.conditions.find(command.name)
    name = known.name if known else command.name
    chosen = select(fight, command.who)
    freed = [who for who in chosen if end_effect(fight, who, name)]
    if not freed:
        present = dict.fromkeys(effect.name for who in chosen for effect in who.effects)
        advice = f"Choose from {listed(present, 'or')}." if present else "/status shows effects."
        raise Refusal(f"There is no “{name}” on {listed(chosen, 'or', most=4)}. {advice}")
    fight.tell_of(freed, f"“{name}” ends for ")


def save_now(fight: Fight, command: SavingThrow) -> None:
    versus, chosen = category(command.versus), select(fight, command.who, living=True)
    take_rolls(fight, command.rolls, bare=chosen)
    point_out_the_kept(fight, chosen)
    damage, (dice, named_type) = 0, _typed(command.damage or "")
    type = named_type or ("poison" if versus == "poison" else "unknown")
    fight.heading(f"Saving throw against {versus}", "magic")
    if command.damage:
        damage, working = _total(fight, dice)
        if working:
            say = fight.whisper if all(who.hidden for who in chosen) else fight.tell
            say(f"Damage: {working} = {damage}")
    for who in chosen:
        saved = saving_throw(fight, who, versus, command.bonus, harms=[type], wounds=damage > 0)
        if saved is not None:
            inflict(fight, who, damage // 2 if saved else damage, type=type)
        if not (saved or damage) and _is_immune_to_the_column(fight, who, versus):
            fight.confide(who, f"If that was {versus} itself, {who} is immune to it.")
    report_unused(fight, fight.dice.typed)


def _is_immune_to_the_column(fight: Fight, who: Combatant, versus: str) -> bool:
    return any(is_immune(fight.rules, who, each) for each in get_args(Ailment) if each == versus)


def morale_now(fight: Fight, command: MoraleCheck) -> None:
    chosen = select(fight, command.who)
    steady = [who for who in chosen if checks_morale(fight, who)]
    if not steady:
        cause = "has no morale score" if chosen[0].standing else "is out of the fight"
        if chosen[0].standing and (why := fight.under(chosen[0], "helpless")):
            cause = f"is {why}"
        raise Refusal(
            f"{chosen[0]} {cause}, so it makes no check. /edit can change its stats or status."
        )
    take_rolls(fight, command.rolls, bare=[MORALE])
    for group in by_group(steady):
        check_morale(fight, group, command.bonus)
    report_unused(fight, fight.dice.typed)


def reaction_now(fight: Fight, command: Reaction) -> None:
    between = fight.state.is_over
    chosen = _met_before(fight, command.who) if between else select(fight, command.who, living=True)
    take_rolls(fight, command.rolls, bare=[REACTION])
    # Whoever the dice were typed for, they are the one roll that this command makes.
    fight.dice.typed = {REACTION: [value for each in fight.dice.typed.values() for value in each]}
    for group in by_group(chosen):
        react(fight, group[0], bonus=command.bonus)
    if not chosen:
        roll_reaction(fight, check_name(command.who), bonus=command.bonus)
    report_unused(fight, fight.dice.typed)


def _met_before(fight: Fight, text: str) -> list[Combatant]:
    """Between fights, a name that is nobody's is that of a stranger."""
    try:
        return [who for who in members(fight, find_target(fight, text)) if who.status != "dead"]
    except Refusal:
        return []
