"""Rolls one blow or shot, from the d20 to the wound."""

from math import prod

from msgspec import Struct

from bot.combat import marks
from bot.combat.amounts import plain_dice
from bot.combat.attack.missiles import own_missile
from bot.combat.attack.presences import is_overcome, retaliate
from bot.combat.attack.supplies import spend_missile
from bot.combat.attack.weapons import BARE_HANDS
from bot.combat.battlefield.line import meet
from bot.combat.blow import Blow, Reckoning
from bot.combat.creatures.abilities import play_riders
from bot.combat.creatures.by_hand import remind
from bot.combat.creatures.damage import Damage, Wound, deal
from bot.combat.creatures.defences import is_proof_against
from bot.combat.creatures.doubts import point_out_unknown_weapon, point_out_wasted_fire
from bot.combat.creatures.effects import end_effect, end_tagged, spend_charges
from bot.combat.creatures.lingering import leave_for_a_round
from bot.combat.creatures.saves import saving_throw
from bot.combat.creatures.wounds import disturb
from bot.combat.events import Attack, Bonus, Working, terms
from bot.combat.fight import Fight
from bot.combat.roller import D20
from bot.combat.state import Combatant, Die
from bot.dice import Dice

RAKE = "rake"


class Struck(Struct, frozen=True):
    """`roll` is the `die` with its modifiers, and `margin` how far it was over what was needed."""

    hit: bool
    roll: int = 0
    die: int | None = None
    margin: int = 0


class _Rolled(Struct, frozen=True):
    """A blow's damage before its target resists it. `total` is None if that is not on record."""

    total: int | None
    sum: str = ""
    factor: float = 1
    guarded: str = ""  # the terms of the sum that only the DM sees

    def shown(self, wound: Wound | None, *, to_dm: bool = False) -> str:
        factor = self.factor * (wound.share if wound else 1)
        whole = self.sum + self.guarded if to_dm else self.sum
        return whole if factor == 1 else f"{whole}, × {factor:g}"


def strike(fight: Fight, blow: Blow) -> Struck:
    attacker, target = blow.attacker, blow.target
    if (ward := fight.under(target, "warded")) and not saving_throw(fight, attacker, "spell"):
        fight.tell(f"{attacker} cannot bring itself to attack {target} ({ward}).")
        return Struck(False)
    in_melee = blow.reach == "melee" and not blow.form.tagged("conjured")
    if is_overcome(fight, attacker, target, in_melee=in_melee):
        return Struck(False)
    if target.effects and target.marked(marks.OVERCOME) == fight.now and _is_gone(fight, target):
        return Struck(False)
    reckoning = fight.rules.reckon(fight, blow)
    if attacker.gear and blow.reach != "melee":
        spend_missile(fight, blow)
    if in_melee:
        meet(fight, attacker, target)
    fight.notice(marks.CONTACT)
    die, needed, hit = _roll_to_hit(fight, blow, reckoning)
    remark = _blocked(fight, blow) if hit else ""
    landed = bool(hit) and not remark
    rolled = _Rolled(None if hit is None else 0)
    if landed and not blow.harmless:
        rolled = _roll_damage(fight, blow, reckoning)

    def tell(wound: Wound | None) -> None:
        damage, sum_shown = wound.amount if wound else rolled.total, rolled.shown(wound)
        bonuses, whole_sum = _counted(reckoning.bonuses), rolled.shown(wound, to_dm=True)
        fight.emit(
            Attack(
                fight.audience(attacker, target),
                attacker.id,
                target.id,
                _struck_with(fight, blow),
                blow.reach != "melee",
                die,
                hit,
                damage,
                Working(bonuses, sum_shown) if attacker.owner else Working(),
                Working(bonuses + _counted(reckoning.guarded), whole_sum, reckoning.ac, needed),
                remark,
                _missing(fight, blow, reckoning, hit, damage),
                wound.fell if wound else None,
            )
        )

    if rolled.total:
        deal(
            fight,
            target,
            Damage(rolled.total, blow.form.damage_type, attacker, means=blow.means),
            tell,
        )
        if _is_unlisted_weapon(blow):
            point_out_unknown_weapon(fight, blow)
    else:
        tell(None)
    remind(fight, target, "attacked", attacker)
    if hit and not blow.harmless:
        _answer_the_hit(fight, blow, in_melee=in_melee, landed=landed)
    if landed:
        disturb(fight, target)  # even by a blow that does no damage
    if landed and not blow.harmless:
        _follow_up(fight, blow, die.value if die else 20)
    if in_melee:
        is_overcome(fight, target, attacker, in_melee=True)
    end_tagged(fight, attacker, "ends on attack")
    if die is None:
        return Struck(landed, 20 + reckoning.total)
    return Struck(landed, die.value + reckoning.total, die.value, die.value - (needed or 20))


def _is_gone(fight: Fight, target: Combatant) -> bool:
    """A gaze may leave nothing worth the rest of this round's blows."""
    return bool(fight.under(target, "statue") or target.effect("charmed"))


def _answer_the_hit(fight: Fight, blow: Blow, *, in_melee: bool, landed: bool) -> None:
    """What the target's traits do about a hit, even one that cannot harm it."""
    attacker, target = blow.attacker, blow.target
    if not (target.stats.abilities or target.effects):
        return
    remind(fight, target, "struck", attacker)
    remind(fight, target, "harmed", attacker, (blow.form.damage_type, *blow.means))
    if in_melee:
        retaliate(fight, target, attacker)
    if not landed:
        point_out_wasted_fire(fight, blow)


def _follow_up(fight: Fight, blow: Blow, die: int) -> None:
    """What comes with a hit: from the weapon, and from the attacker's traits."""
    attacker, target, form = blow.attacker, blow.target, blow.form
    if form.weapon and form.weapon.leaves and target.standing:
        leave_for_a_round(fight, target, form.weapon.leaves)
    # A rider comes with its own darts, and not with a rock or a bow that it has picked up.
    own_darts = form.written is not None and not own_missile(attacker, form.name)
    if (blow.reach == "melee" or own_darts) and "weapons" in blow.means:
        play_riders(fight, attacker, target, last_blow=blow.last, number=blow.number, die=die)


def _is_unlisted_weapon(blow: Blow) -> bool:
    """A bare damage figure is a monster's claw, but a character's weapon."""
    form = blow.form
    return (
        not form.weapon
        and form.name != BARE_HANDS
        and bool(form.name not in ("", RAKE) or blow.attacker.stats.classes)
    )


def _struck_with(fight: Fight, blow: Blow) -> str:
    """A grapple or a disarm goes by the name of its action, and a touch by that of its spell."""
    is_manoeuvre = blow.harmless and not fight.rules.actions[blow.action].magic
    return blow.action if is_manoeuvre else blow.form.name


def _counted(bonuses: list[Bonus]) -> tuple[Bonus, ...]:
    return tuple(bonus for bonus in bonuses if bonus.value)


def _roll_to_hit(
    fight: Fight, blow: Blow, reckoning: Reckoning
) -> tuple[Die | None, int | None, bool | None]:
    if reckoning.tagged("helpless"):
        return None, None, True
    die = fight.dice.roll(blow.attacker, "attack", D20)
    needed = None if reckoning.base is None else reckoning.base - reckoning.total
    if reckoning.naturals and die.value in (1, 20):
        return die, needed, die.value == 20
    return die, needed, None if needed is None else die.value >= needed


def _missing(
    fight: Fight, blow: Blow, reckoning: Reckoning, hit: bool | None, damage: int | None
) -> str:
    if hit is not None:
        return f"no damage on record for {blow.attacker}" if damage is None else ""
    gaps = [f"no AC on record for {blow.target}"] if reckoning.ac is None else []
    if fight.rules.thac0(blow.attacker.stats) is None:
        gaps.append(f"no class, Hit Dice or THAC0 on record for {blow.attacker}")
    return "; ".join(gaps)


def _blocked(fight: Fight, blow: Blow) -> str:
    """What keeps a hit from doing anything, if something does."""
    target = blow.target
    for condition in fight.conditions(target):
        effect = target.effect(condition.name)
        if not (condition.decoys and effect and effect.charges):
            continue
        one_of_them = Dice(1, effect.charges + 1)
        if condition.decoys == "first" or fight.dice.secretly(target, "decoy", one_of_them) > 1:
            spend_charges(target, effect, 1)
            if effect.charges == 1:
                end_effect(fight, target, effect.name)
            return f"the {condition.name} takes it"
    return "it has no effect" if not blow.harmless and is_proof_against(fight, blow) else ""


def _roll_damage(fight: Fight, blow: Blow, reckoning: Reckoning) -> _Rolled:
    """The damage, and the sum that led to it. Multipliers apply to the dice alone."""
    dice, attacker = reckoning.dice, blow.attacker
    if dice is None:
        return _Rolled(None)
    if dice == Dice.flat(0):
        return _Rolled(0)
    if reckoning.maximum_damage:
        die = Die(dice.count * dice.sides)
    else:
        die = fight.dice.roll(attacker, "damage", dice)
    bonuses = list(reckoning.damage_bonuses)
    for name, condition in reckoning.conditions.items():
        if condition.extra_damage:
            extra = fight.dice.secretly(attacker, name, plain_dice(condition.extra_damage))
            bonuses.append(Bonus(name, extra))
    rolled, added = (die.value, dice.bonus) if dice.count else (dice.bonus, 0)
    total = rolled * reckoning.multiplier + added + sum(bonus.value for bonus in bonuses)
    total += sum(bonus.value for bonus in reckoning.guarded_damage)
    factor = prod(condition.damage_factor for condition in reckoning.conditions.values())

    shown = f"{dice.count}d{dice.sides} {die}" if dice.count else str(rolled)
    shown += f" × {reckoning.multiplier}" if reckoning.multiplier > 1 else ""
    shown += terms([Bonus("", added), *bonuses])
    return _Rolled(max(1, int(total * factor)), shown, factor, terms(reckoning.guarded_damage))
