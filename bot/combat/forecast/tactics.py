"""What everyone does in a forecast. Both sides follow the same few rules, in this order."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from bot.combat.attack.missiles import own_missile, own_missile_word
from bot.combat.attack.weapons import at_hand, suits, weapon_of
from bot.combat.battlefield.line import distance, is_engaged, shortfall
from bot.combat.battlefield.ranks import rank_of
from bot.combat.catalog import SpellRule
from bot.combat.creatures.memory import spells_left
from bot.combat.fight import Fight
from bot.combat.magic.declared import way_of_casting
from bot.combat.magic.outcomes import could_affect
from bot.combat.magic.powers import powers_of
from bot.combat.round.declarations import settle
from bot.combat.round.repeating import unbidden_order
from bot.combat.state import Combatant, Declaration, Target
from bot.combat.text import Refusal

AREA = 8  # the most foes that a spell or a breath catches
SPELL_FEET, BREATH_FEET = 120, 60
_ATTACK = Declaration("attack")


def is_out(fight: Fight, who: Combatant) -> bool:
    """Whether it can do its side no more good. One who is only stunned soon will."""
    if who.status != "ok" or who.away:
        return True
    return bool(who.effects) and bool(fight.under(who, "helpless") or who.effect("charmed"))


def is_played(fight: Fight, who: Combatant, spell: str) -> bool:
    """Whether these tactics would ever cast it."""
    way = way_of_casting(fight, who, Declaration("cast", using=spell))
    return way is not None and (_is_a_cure(way.rule) or _is_hostile(fight, way.rule))


def _is_a_cure(rule: SpellRule) -> bool:
    return rule.aim == "friend" and bool(rule.outcomes[0].heal or rule.outcomes[0].heal_all_but)


def _does_damage(rule: SpellRule) -> bool:
    return any(each.damage or each.damage_regardless or each.leave for each in rule.outcomes)


def _is_hostile(fight: Fight, rule: SpellRule) -> bool:
    """It wounds, kills, routs or disables."""
    if rule.aim not in ("foe", "area") or rule.helps:
        return False
    known = fight.rules.catalog.conditions.items
    brought = (known[name] for each in rule.outcomes for name in each.effects if name in known)
    disables = any("idle" in each.tags or each.confusion for each in brought)
    return disables or _does_damage(rule) or any(each.status for each in rule.outcomes)


def _is_a_plain_blow(order: Declaration) -> bool:
    return order == Declaration("attack", using=order.using)


def _aimed_at(victims: Sequence[Combatant]) -> Target:
    return Target(tuple(who.id for who in victims))


def _ways_to_shoot(fight: Fight, who: Combatant) -> Iterator[tuple[Declaration, int | None]]:
    """Each with its longest range, if that is known."""
    rules = fight.rules
    for arm in at_hand(rules, who):
        if (weapon := weapon_of(rules, arm)) and weapon.ranges and suits(weapon, "fired"):
            yield Declaration("shoot", using=str(arm)), weapon.ranges[-1]
    if (missile := own_missile(who, own_missile_word(who))) and missile.weapon:
        ranges = missile.weapon.ranges
        yield Declaration("throw", using=missile.name), ranges[-1] if ranges else None


def _powers(who: Combatant) -> list[tuple[str, str]]:
    """The action and the word for each that is played."""
    return [
        (action, power.word)
        for action, breaths in (("breath", True), ("ability", False))
        for power in powers_of(who, breaths=breaths)
        if power.name != "gaze"
        if power.terms.damage or power.terms.by_hp or power.terms.result
    ]


class Habits:
    """Most orders are plain blows, which need not be thought out in every round of every fight."""

    def __init__(self, fight: Fight) -> None:
        self.only_strike, self.shoot_or_strike = set[int](), set[int]()
        for who in fight:
            stats = who.stats
            if stats.spells or stats.memorised or fight.rules.turning.level_of(who) or _powers(who):
                continue
            can_shoot = any(_ways_to_shoot(fight, who))
            (self.shoot_or_strike if can_shoot else self.only_strike).add(who.id)
        # By id, the plain blow that has followed each last order.
        self.blows: dict[tuple[int, Declaration | None], Declaration] = {}

    def must_strike(self, who: Combatant) -> bool:
        return who.id in self.only_strike or (bool(who.engaged) and who.id in self.shoot_or_strike)


class Tactics:
    """For one fight, since it counts the spells that the engine does not."""

    def __init__(self, fight: Fight, habits: Habits) -> None:
        self.fight, self.habits = fight, habits
        self.cast_already: set[tuple[int, str]] = set()

    def give_orders(self) -> None:
        """To all who have none for this round."""
        fight, habits = self.fight, self.habits
        standing = [who for who in fight if who.status == "ok"]
        is_plain = not (fight.state.width or any(who.chase or who.effects for who in standing))
        for who in standing:
            if who.declared or fight.unable(who):
                continue
            last, is_a_habit = who.last_declared, is_plain and habits.must_strike(who)
            who.declared = habits.blows.get((who.id, last)) if is_a_habit else None
            if who.declared is None:
                who.declared = order = self.order_for(who)
                if is_a_habit and order and all(map(_is_a_plain_blow, (order, last or order))):
                    habits.blows[who.id, last] = habits.blows.setdefault((who.id, order), order)

    def order_for(self, who: Combatant) -> Declaration | None:
        fight, last = self.fight, who.last_declared
        if last and fight.rules.actions[last.action].leaves_melee:
            return unbidden_order(fight, who)
        foes = [foe for foe in fight.foes(who) if not is_out(fight, foe)]
        foes.sort(key=lambda foe: distance(fight, who, foe))
        if foes and not self.habits.must_strike(who):
            ways = (self.cures, self.spells, self.turning, self.breaths, self.shots)
            for wanted in chain.from_iterable(way(who, foes) for way in ways):
                with suppress(Refusal):
                    order = settle(fight, who, wanted)
                    if wanted.action == "cast":
                        self.cast_already.add((who.id, wanted.using))
                    return order
        return self.blow(who, foes)

    def blow(self, who: Combatant, foes: Sequence[Combatant]) -> Declaration | None:
        """Its standing order to attack, or else the nearest foe. The helpless can wait."""
        fight, last = self.fight, who.last_declared
        order = last if last and last.action == "attack" else _ATTACK
        if foes and len(foes) < sum(1 for _ in fight.foes(who)):
            is_aimed = order.target and all(map(foes.__contains__, self.named(order.target)))
            order = order if is_aimed else Declaration("attack", _aimed_at(foes), order.using)
        who.last_declared = None if who.stats.has_no_attack else order
        return unbidden_order(fight, who)

    def named(self, target: Target) -> Iterator[Combatant]:
        return (who for who in self.fight if who.standing and target.includes(who))

    def spells_at_hand(self, who: Combatant) -> list[str]:
        """The highest first. One that is listed and not counted is cast once."""
        book = self.fight.rules.catalog.spellbook
        once = (name for name in who.stats.spells if (who.id, name) not in self.cast_already)

        def level(name: str) -> int:
            return min(spell.levels.values()) if (spell := book.find(name)) else 0

        return sorted(dict.fromkeys([*spells_left(who), *once]), key=level, reverse=True)

    def cures(self, who: Combatant, foes: Sequence[Combatant]) -> Iterator[Declaration]:
        friends = [
            each
            for each in self.fight
            if each.side == who.side and each.status in ("ok", "dying") and not each.away
            if each.hp is not None and 4 * each.hp <= (each.max_hp or 0)
        ]
        for name in self.spells_at_hand(who) if friends else ():
            way = way_of_casting(self.fight, who, Declaration("cast", using=name))
            if way and _is_a_cure(way.rule):
                worst = min(friends, key=lambda each: each.hp or 0)
                yield Declaration("cast", _aimed_at([worst]), name)

    def spells(self, who: Combatant, foes: Sequence[Combatant]) -> Iterator[Declaration]:
        fight = self.fight
        for name in self.spells_at_hand(who):
            way = way_of_casting(fight, who, Declaration("cast", using=name))
            if way is None or not _is_hostile(fight, way.rule):
                continue
            rule = way.rule
            victims = [f for f in foes if distance(fight, who, f) <= SPELL_FEET]
            if "attack roll" in rule.tags:
                victims = [foe for foe in victims if not shortfall(fight, who, foe)]
            if rule.aim == "area" and _does_damage(rule):
                victims = [foe for foe in victims if not is_engaged(fight, foe)]
            victims = [f for f in victims if could_affect(fight, who, rule, way.level, f)]
            if victims := victims[: AREA if rule.aim == "area" else 1]:
                yield Declaration("cast", _aimed_at(victims), name)

    def turning(self, who: Combatant, foes: Sequence[Combatant]) -> Iterator[Declaration]:
        table = self.fight.rules.turning
        if level := table.level_of(who):
            rows = filter(None, map(table.row_of, foes))
            if any(table.entry(level, row) != "-" for row in rows):
                yield Declaration("turn")

    def breaths(self, who: Combatant, foes: Sequence[Combatant]) -> Iterator[Declaration]:
        near = [foe for foe in foes if distance(self.fight, who, foe) <= BREATH_FEET]
        for action, word in _powers(who) if near else ():
            yield Declaration(action, _aimed_at(near[: AREA if action == "breath" else 1]), word)

    def shots(self, who: Combatant, foes: Sequence[Combatant]) -> Iterator[Declaration]:
        """At a foe that is not in melee, while none is within its own reach."""
        fight = self.fight
        is_clear = shortfall(fight, who, foes[0]) or rank_of(fight, who) > 1
        has_only_missiles = not any(
            suits(weapon_of(fight.rules, arm), "melee") for arm in at_hand(fight.rules, who)
        )
        if is_engaged(fight, who) or not (is_clear or (who.stats.weapons and has_only_missiles)):
            return
        mark = next((foe for foe in foes if not is_engaged(fight, foe)), None)
        for shot, most in _ways_to_shoot(fight, who) if mark else ():
            assert mark
            if most is None or distance(fight, who, mark) <= most * fight.rules.range_scale(fight):
                yield shot
