"""Plays a known spell on its targets: saves, damage, healing and conditions."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import structs

from bot.combat import marks
from bot.combat.amounts import BY_LEVEL, dice_at
from bot.combat.attack.strike import strike
from bot.combat.blow import Blow, Form
from bot.combat.catalog import Outcome, SpellRule, Weapon, band
from bot.combat.creatures.by_hand import leave_to_dm, remind
from bot.combat.creatures.damage import Damage, deal
from bot.combat.creatures.defences import is_immune, is_one_of, kind_of, shrugs_off_by_race
from bot.combat.creatures.effects import add_effect, end_effect, lasting
from bot.combat.creatures.saves import saving_throw
from bot.combat.creatures.wounds import heal, report, set_status, slay
from bot.combat.events import Bonus, terms
from bot.combat.fight import Fight
from bot.combat.harms import Harm
from bot.combat.roller import D100
from bot.combat.state import Combatant
from bot.combat.text import listed
from bot.dice import Dice

_TOUCH = Weapon("touch", "0", tags=frozenset({"conjured"}))
_CLEVER, _SEASONED = 13, 6
_COUNT = "creatures affected"  # seeds a roll, so it is never reworded
_UNDECIDED = "so the DM decides"


class _NoLevel(Exception):
    """The spell depends on a caster's level that is not on record."""


def amount(text: str, level: int | None) -> Dice:
    """Dice from a data file, where `{L}d6` is a die for each of the caster's levels."""
    if level is None and BY_LEVEL.search(text):
        raise _NoLevel
    return dice_at(text, level or 1)


def take_effect(
    fight: Fight, caster: Combatant, rule: SpellRule, targets: list[Combatant], level: int | None
) -> None:
    try:
        _Casting(fight, caster, rule, level).play(targets)
    except _NoLevel:
        fight.tell(f"No level is on record for {caster}, so the DM applies {rule.name}.")
        leave_to_dm(fight, f"Apply {rule.name} to {listed(targets)}.", caster)


class _Casting:
    def __init__(self, fight: Fight, caster: Combatant, rule: SpellRule, level: int | None) -> None:
        self.fight, self.caster, self.rule = fight, caster, rule
        self.level = level and max(rule.min_level, min(level, rule.max_level))
        self.rolled: dict[str, int] = {}
        self.results: dict[str, list[Combatant]] = {}
        self.of_no_known_kind: list[Combatant] = []

    def once(self, text: str, purpose: str) -> int:
        """The caster's own dice, rolled once however many the spell touches."""
        if text not in self.rolled:
            self.rolled[text] = self.caster_rolls(amount(text, self.level), purpose)
        return self.rolled[text]

    def caster_rolls(self, dice: Dice, purpose: str) -> int:
        die = self.fight.dice.roll(self.caster, f"{self.rule.name}, {purpose}", dice)
        if dice.count:
            working = f"{dice.count}d{dice.sides} {die}{terms([Bonus('', dice.bonus)])}"
            line = f"{self.rule.name.capitalize()}, {purpose}: {working}"
            # Which dice are rolled, and whom the total covers, would tell the victims' Hit Dice.
            if purpose == "Hit Dice affected" or (purpose == _COUNT and self.rule.outcomes[0].most):
                self.fight.whisper(line)
            else:
                self.fight.confide(self.caster, line)
        return die.value + dice.bonus

    def quietly(self, text: str) -> int:
        return self.fight.dice.secretly(self.caster, self.rule.name, amount(text, self.level))

    def record(self, result: str, who: Combatant) -> None:
        self.results.setdefault(result, []).append(who)

    def play(self, targets: list[Combatant]) -> None:
        rule = self.rule
        affected = self.within_its_power([who for who in targets if self.can_touch(who)])
        missiles = self.quietly(rule.missiles) if rule.missiles else len(affected)
        by_count = rule.save_by_count[: len(affected)]
        for index, (who, outcome) in enumerate(affected):
            share = missiles // len(affected) + (index < missiles % len(affected))
            if shrugs_off_by_race(self.fight, who, outcome.ailment):
                self.record("unaffected", who)
            elif share and self.reaches(who):
                self.apply(who, outcome, share, by_count[-1] if by_count else 0)
        self.report()

    def report(self) -> None:
        """By their numbers, since the order in which it took them is that of their Hit Dice."""
        fight = self.fight
        for result, combatants in self.results.items():
            combatants.sort(key=lambda who: who.id)
            fight.tell(f"{listed(combatants)}: {result}.")
            if result.endswith(_UNDECIDED):
                leave_to_dm(fight, f"Apply {self.rule.name} to {listed(combatants)}.", self.caster)
        if self.of_no_known_kind:
            kinds, unknown = listed(self.rule.only, "or"), listed(self.of_no_known_kind, most=8)
            fight.whisper(
                f"⚠ {self.rule.name.capitalize()} touches only the kind {kinds}, which I took "
                f"{unknown} to be. If not, /undo and give it the trait monster."
            )

    def can_touch(self, who: Combatant) -> bool:
        spared = is_one_of(self.fight.rules, who, self.rule.spares)
        busy = "not in melee" in self.rule.tags and who.engaged
        if self.rule.only and (kind := kind_of(self.fight.rules, who)) not in self.rule.only:
            spared = spared or kind is not None
            self.of_no_known_kind += [] if spared else [who]
        if busy or spared or who.effect(self.rule.stopped_by):
            self.record("unaffected", who)
            return False
        return True

    def outcome_for(self, who: Combatant) -> Outcome | None:
        outcomes, rank = self.rule.outcomes, who.stats.rank
        measure = who.hp if self.rule.banded_by == "hp" else rank and round(rank, 2)
        if measure is None:
            return outcomes[0] if len(outcomes) == 1 and outcomes[0].up_to > 100 else None
        if self.rule.banded_by == "levels over caster":
            measure = int(measure) - self.quietly("{L}")
        return next((each for each in outcomes if measure <= each.up_to), None)

    def within_its_power(self, targets: Sequence[Combatant]) -> list[tuple[Combatant, Outcome]]:
        """Where a spell has a limit, the weakest fall to it first."""
        rule, affected, spent = self.rule, [], Fraction(0)
        if rule.hit_dice or rule.outcomes[0].most:
            targets = sorted(targets, key=lambda who: who.stats.rank or 0)
        for who in targets:
            if (outcome := self.outcome_for(who)) is None:
                unknown = who.stats.rank is None
                self.record(
                    f"no Hit Dice on record, {_UNDECIDED}" if unknown else "unaffected", who
                )
                continue
            if self.passes_over(who, outcome):
                self.record("unaffected", who)
                continue
            cost, power = 1, len(targets)
            if rule.hit_dice:
                cost, power = (
                    max(1, who.stats.level or 1),
                    self.once(rule.hit_dice, "Hit Dice affected"),
                )
            elif most := outcome.most or rule.most:
                power = self.once(most, _COUNT)
            if power > 0 and spent + Fraction(cost, power) <= 1:
                spent += Fraction(cost, power)
                affected.append((who, outcome))
            else:
                self.record("unaffected", who)
        return affected

    def immunities(self, who: Combatant, outcome: Outcome) -> list[Harm]:
        harms: list[Harm] = [outcome.damage_type, *filter(None, [outcome.ailment])]
        harms += ["spells"] if who.side != self.caster.side or outcome.damage else []
        return [harm for harm in harms if is_immune(self.fight.rules, who, harm)]

    def passes_over(self, who: Combatant, outcome: Outcome) -> bool:
        fight = self.fight
        if immune := self.immunities(who, outcome):
            fight.confide(who, f"{who} is immune to {immune[0]}.", detail=True)
            remind(fight, who, "harmed", self.caster, (outcome.damage_type,))
        return bool(immune)

    def reaches(self, who: Combatant) -> bool:
        fight, resistance = self.fight, who.stats.magic_resistance
        if "attack roll" in self.rule.tags:
            form = Form(self.rule.name, _TOUCH)
            if not strike(fight, Blow(self.caster, who, form, action="cast", harmless=True)).hit:
                return False
        hostile = who.side != self.caster.side
        if not (hostile and resistance):
            return True
        roll = fight.dice.secretly(who, "resistance", D100)
        verdict = "holds" if roll <= resistance else "fails"
        text = f"{who}'s magic resistance {verdict}: d100 🎲{roll} against {resistance}%."
        fight.confide(who, text, detail=True)
        if roll <= resistance:
            self.record("unaffected", who)
        return roll > resistance

    def saves(self, who: Combatant, outcome: Outcome, bonus: int) -> bool | None:
        stats = who.stats
        strong_willed = (stats.intelligence or 0) >= _CLEVER or (stats.level or 0) >= _SEASONED
        if outcome.save == "none" or ("clever ones save" in self.rule.tags and not strong_willed):
            return False
        if (stats.level or 0) < outcome.saves_from:
            return False
        bonus, mental = bonus + outcome.save_bonus, "mental" in self.rule.tags
        bonus -= self.quietly(outcome.save_penalty) if outcome.save_penalty else 0
        harms = (outcome.damage_type, outcome.ailment)
        return saving_throw(
            self.fight,
            who,
            outcome.versus,
            bonus,
            cause=self.rule.name,
            mental=mental,
            harms=harms,
            wounds=bool(outcome.damage) and not mental,
        )

    def apply(self, who: Combatant, outcome: Outcome, missiles: int, save_bonus: int) -> None:
        fight = self.fight
        if who.status == "dead" and self.rule.reaches_dead and not self.revive(who, outcome):
            return
        told = len(fight.log), sum(map(len, self.results.values()))
        self.work_on(who, outcome, missiles, save_bonus)
        if told == (len(fight.log), sum(map(len, self.results.values()))):
            self.record("the DM applies it" if self.rule.apply else "nothing changes", who)

    def revive(self, who: Combatant, outcome: Outcome) -> bool:
        fight, died = self.fight, who.marked(marks.DIED)
        wrong_death = outcome.revives_from == "poison" and who.marked(marks.POISONED) != died
        since = fight.state.round - (died or 0)
        too_late = outcome.revives_within and since > self.quietly(outcome.revives_within)
        if not outcome.revives or wrong_death or too_late:
            self.record("beyond its help", who)
            return False
        if who.hp is not None:
            who.hp = max(1, min(self.quietly(outcome.revives), who.max_hp or 1))
        set_status(fight, who, "ok", "magic", self.caster)
        report(fight, who, None, "ok")
        return True

    def work_on(self, who: Combatant, outcome: Outcome, missiles: int, save_bonus: int) -> None:
        fight, damage = self.fight, 0
        if who.effect(self.rule.parried_by):
            missiles = sum(not saving_throw(fight, who, "spell") for _ in range(missiles))
        if self.rule.missiles:
            each = amount(outcome.damage, self.level)
            volley = Dice(each.count * missiles, each.sides, each.bonus * missiles)
            damage = self.caster_rolls(volley, "damage")
        elif outcome.damage:
            damage = self.once(outcome.damage, "damage")
        saved = self.saves(who, outcome, save_bonus)
        if saved is None:
            self.record(f"no saving throw on record, {_UNDECIDED}", who)
            return
        if saved:
            damage = max(1, damage // 2) if damage and outcome.save == "half" else 0
        if outcome.damage_regardless:
            damage += self.once(outcome.damage_regardless, "damage")
        if outcome.leave and who.hp is not None and not saved:
            damage = who.hp - self.quietly(outcome.leave)
        deal(fight, who, Damage(damage, outcome.damage_type, self.caster, means=("spells",)))
        if who.status == "dead" and damage:
            who.mark(marks.SLAIN_BY_MAGIC, fight.state.round)
            return
        if not saved:
            self.mend(who, outcome)
            self.doom(who, outcome)
        self.enchant(who, outcome, saved)

    def mend(self, who: Combatant, outcome: Outcome) -> None:
        fight = self.fight
        for name in outcome.ends:
            if end_effect(fight, who, name):
                self.record(f"no longer {name}", who)
        if outcome.cures_instead and end_effect(fight, who, outcome.cures_instead):
            self.record(f"no longer {outcome.cures_instead}", who)
        elif outcome.heal:
            heal(fight, who, self.once(outcome.heal, "healing"))
        if outcome.heal_all_but and who.hp is not None and who.max_hp is not None:
            heal(fight, who, max(0, who.max_hp - self.quietly(outcome.heal_all_but) - who.hp))
        for effect in who.effects if outcome.dispels else ():
            assert outcome.dispels
            chance, above, below = outcome.dispels
            gap = self.quietly("{L}") - effect.level
            chance += gap * (above if gap > 0 else below)
            if effect.level and fight.dice.secretly(who, "dispelling", D100) <= chance:
                end_effect(fight, who, effect.name)
                self.record(f"“{effect.name}” is dispelled", who)

    def doom(self, who: Combatant, outcome: Outcome) -> None:
        if outcome.status == "dead":
            slay(self.fight, who, self.caster, "magic")
            if outcome.ailment == "poison":
                who.mark(marks.POISONED, self.fight.state.round)
            who.mark(marks.SLAIN_BY_MAGIC, self.fight.state.round)
            self.record("slain 💀", who)
        elif outcome.status and who.standing:
            set_status(self.fight, who, outcome.status, "magic", self.caster)
            self.record(outcome.status, who)

    def enchant(self, who: Combatant, outcome: Outcome, saved: bool) -> None:
        if not (names := outcome.on_save if saved else outcome.effects):
            return
        duration = (saved and outcome.rounds_on_save) or outcome.rounds
        rounds = self.quietly(duration) if duration else None
        if outcome.turns:
            rounds = self.quietly(outcome.turns) * self.fight.rules.rounds_per_turn
        charges = self.quietly(outcome.charges or "0")
        if outcome.charges_by_d100 and not outcome.charges:
            charges = band(outcome.charges_by_d100, self.quietly("1d100+{L}"))[1]
        if outcome.extra_hp and who.hp is not None and who.standing:
            charges = self.quietly(outcome.extra_hp)
            end_effect(self.fight, who, names[0])
            who.hp += charges
        points = self.quietly(outcome.strength) if outcome.strength and not saved else 0
        for name in names:
            self.bestow(who, name, rounds, charges, points if name == names[0] else 0)

    def bestow(
        self, who: Combatant, name: str, rounds: int | None, charges: int = 0, points: int = 0
    ) -> None:
        effect = lasting(self.fight, name, rounds)
        effect = structs.replace(
            effect, charges=charges, level=self.level or 1, source=self.caster.id, points=points
        )
        add_effect(self.fight, who, effect)
        self.record(f"{name} ({points} Strength)" if points and who.owner else name, who)


def could_affect(
    fight: Fight, caster: Combatant, rule: SpellRule, level: int | None, who: Combatant
) -> bool:
    """Whether its kind, its Hit Dice and its immunities leave the spell any chance."""
    casting = _Casting(fight, caster, rule, level)
    try:
        outcome = casting.outcome_for(who) if casting.can_touch(who) else None
    except _NoLevel:
        return False
    return outcome is not None and not casting.immunities(who, outcome)
