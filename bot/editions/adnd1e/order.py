"""The order of a round: a side's seven steps, and the six overrides in their precedence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import structs

from bot.combat.arms import missile_rate, rate_factor, shots, this_round
from bot.combat.attacks import charge_met_by, chargers_by_target, forms_of
from bot.combat.catalog import band
from bot.combat.fight import Fight
from bot.combat.initiative import die_of, initiative_of, sides_in_sight, turn_of
from bot.combat.ruleset import Slot
from bot.combat.spells import takes_a_round
from bot.combat.state import Act, Combatant, Reason
from bot.editions.adnd1e.duels import against_a_caster, blows_by_speed, speed_of
from bot.editions.adnd1e.options import Options
from bot.editions.adnd1e.tables import TABLES, reaction_adjustment

STEPS = ("avoid", "parley", "wait", "discharge", "move and charge", "strike", "grapple")
_STEP_OF = {"flee": 0, "parley": 1, "wait": 2, "attack": 5, "set": 5}
_STEP_OF |= dict.fromkeys(("shoot", "throw", "item", "turn", "cast", "ability", "breath"), 3)
_STEP_OF |= dict.fromkeys(("grapple", "overbear", "pummel"), 6)
_MOVE_STEP = 4

HASTED, FIRST_ROUTINES, SIDES, LAST_ROUTINES, SLOWED, LONG_SPELLS = range(6)
_BANDS = ("Hasted", "First routines", "", "Last routines", "Slowed", "Long spells")


class Place(NamedTuple):
    """Sorts into the order of play. `nudge` makes a step just before or after another."""

    band: int
    minus_die: int = 0
    step: int = 0
    nudge: int = 0


def order(fight: Fight, actors: Sequence[Combatant]) -> Iterator[Slot]:
    round = _Round(fight, actors)
    for who in actors:
        yield from round.in_surprise(who) if fight.in_surprise else round.slots(who)


def routines(fight: Fight, who: Combatant) -> int:
    """3/2 is two in odd rounds, and in surprise."""
    stats = who.stats
    if fight.action_of(who).bare_handed:
        return 1
    by_class = [
        band(TABLES.routines[c.name], c.level) for c in stats.classes if c.name in TABLES.routines
    ]
    rate = max((Fraction(*row[1:]) for row in by_class if not stats.attacks), default=Fraction(1))
    rate = (stats.written_rate or rate) * rate_factor(fight, who)
    return this_round(rate, more=fight.in_surprise or fight.state.round % 2 == 1)


def _haste(who: Combatant) -> int:
    """1 if hasted and -1 if slowed. `mods:slowed` describes the target, so it does not count."""
    return who.has("hasted") - (who.effect("slowed") is not None or who.stats.has("always last"))


class _Round:
    def __init__(self, fight: Fight, actors: Sequence[Combatant]) -> None:
        self.fight, self.options = fight, Options.of(fight)
        self.actors = {who.id: who for who in actors}
        self.dice = {who.side: initiative_of(fight, who).value for who in actors}
        if fight.state.initiative and not fight.in_surprise:
            self.dice |= {side: die_of(fight, side).value for side in sides_in_sight(fight)}
        self.sides_at = Counter(self.dice.values())
        self.turns = {
            die: turn_of(fight, [side for side in fight.state.sides if self.dice.get(side) == die])
            for die in self.sides_at
        }
        self.chargers = chargers_by_target(actors)
        self.routines = {
            w.id: routines(fight, w) for w in actors if fight.action_of(w).arms == "melee"
        }
        several = {self.actors[id].side for id, count in self.routines.items() if count > 1}
        self.own_dice = len(several) > 1

    def place(self, who: Combatant, die: int | None = None) -> Place:
        """Its step in its side's turn. Tied sides share one step."""
        die = self.dice[who.side] if die is None else die
        return Place(SIDES, -die, 0 if self.sides_at[die] > 1 else self.step(who))

    def step(self, who: Combatant) -> int:
        return _STEP_OF.get(who.orders.action, _MOVE_STEP)

    def slot(
        self, who: Combatant, place: Place, *why: Reason | str, part: int = 0, times: int = 1
    ) -> Slot:
        reasons = tuple(Reason(each) if isinstance(each, str) else each for each in why)
        reasons = tuple(reason for reason in reasons if reason.text)
        act = Act(
            who.id, who.orders.action, part, who.aim, who.orders.using, times, reasons=reasons
        )
        if place.band != SIDES:
            return Slot(place, act, _BANDS[place.band], rank=self.step(who))
        phase = self.turns.get(-place.minus_die, "Missiles, by Dexterity")
        title = "together" if self.sides_at[-place.minus_die] > 1 else STEPS[place.step]
        title = {-1: "just before", 0: title, 1: "just after"}.get(place.nudge, "set weapons")
        return Slot(place, act, phase, title.capitalize(), self.step(who))

    def in_surprise(self, who: Combatant) -> Iterator[Slot]:
        """A segment holds a whole round's attacks, and nothing overrides the sides' order."""
        times = self.routines.get(who.id, 1)
        if self.fight.action_of(who).arms in ("fired", "thrown"):
            triple = who.has("ready") and self.options.ready_missiles == "triple"
            times = self.shots(who, 3 if triple else 1)
        doubled = self.fight.action_of(who).arms and _haste(who) > 0
        yield self.slot(who, self.place(who), times=times * (2 if doubled else 1))

    def shots(self, who: Combatant, factor: int = 1) -> int:
        rate = missile_rate(who, forms_of(self.fight, who)[0]) * rate_factor(self.fight, who)
        return shots(self.fight, who, rate * factor)

    def slots(self, who: Combatant) -> Iterator[Slot]:
        arms = self.fight.action_of(who).arms
        if arms == "melee":
            yield from self.blows(who)
        elif arms:
            yield from self.missiles(who)
        elif self.ends_last(who):
            yield self.slot(who, Place(LONG_SPELLS), "a spell of a round or more ends last")
        else:
            yield self.slot(who, self.place(who))

    def ends_last(self, who: Combatant) -> bool:
        return takes_a_round(who) and self.options.full_round_spells == "last"

    def by_haste(self, who: Combatant) -> tuple[Place, str]:
        band, why = (HASTED, "hasted, so first") if _haste(who) > 0 else (SLOWED, "slowed, so last")
        return Place(band, -self.dice[who.side]), why

    def missiles(self, who: Combatant) -> Iterator[Slot]:
        times, adjustment = self.shots(who), reaction_adjustment(who.stats)
        die = self.dice[who.side]
        place = self.place(who, die + adjustment)
        why: Reason | str = (
            f"side's die {die}, Dexterity {adjustment:+} = {die + adjustment}" if adjustment else ""
        )
        if _haste(who):
            place, why = self.by_haste(who)
        elif timed := self.against_a_caster(who, place):
            place, why = timed
        yield self.slot(who, place, why, times=times)
        if _haste(who) > 0 and times:
            yield self.slot(
                who, Place(LAST_ROUTINES), "haste doubles its shots", part=1, times=times
            )

    def blows(self, who: Combatant) -> Iterator[Slot]:
        count, haste = self.routines[who.id], _haste(who)
        if haste < 0:
            yield self.slot(who, *self.by_haste(who), times=count)
            return
        early, late, own_die = self.passes(who)
        if charger := self.charge_met(who):
            yield self.meeting(who, charger)
        elif haste or (count > 1 and not self.closes(who)):
            why = self.by_haste(who) if haste else (early, f"first of {count} routines", own_die)
            yield self.slot(who, *why, times=min(1, count))
        elif count > 1:
            yield self.slot(who, self.place(who), "must close first, so strikes with its side")
        else:
            yield from self.lone_blow(who, count)
            return
        for part in range(1, count * (2 if haste else 1)):
            if part < count - 1:
                yield self.slot(who, self.place(who), f"routine {part + 1} of {count}", part=part)
            else:
                what = f"last of {count} routines" if part < count else "haste doubles its routines"
                yield self.slot(who, late, what, own_die, part=part)

    def passes(self, who: Combatant) -> tuple[Place, Place, Reason]:
        """When more than one side has several routines, each such combatant's d6 orders both."""
        if not (self.own_dice and self.routines[who.id] > 1):
            return Place(FIRST_ROUTINES), Place(LAST_ROUTINES), Reason("")
        die = die_of(self.fight, who)
        return (
            Place(FIRST_ROUTINES, -die.value),
            Place(LAST_ROUTINES, -die.value),
            Reason(f"own d6 {die}"),
        )

    def closes(self, who: Combatant) -> bool:
        return who.gap > 0 or who.action == "charge"

    def charge_met(self, who: Combatant) -> Combatant | None:
        """The charger whose arrival times this blow: for a set weapon or, by the book, for any."""
        chargers = self.chargers.get(who.id, [])
        if self.options.modifiers != "book" or who.action == "set":
            return charge_met_by(who, chargers)
        charger = next((each for each in chargers if each.id == who.aim), None)
        if charger is None or _haste(who) or who.action not in ("attack", "charge"):
            return None
        leads = (-self.dice[who.side], who.id) < (-self.dice[charger.side], charger.id)
        return None if who.action == "charge" and leads else charger

    def meeting(self, who: Combatant, charger: Combatant) -> Slot:
        place = self.by_haste(charger)[0] if _haste(charger) else self.place(charger)
        nudge, why = -2, f"set against {charger}'s charge"
        if who.action != "set":
            own, theirs = (forms_of(self.fight, each)[0].weapon for each in (who, charger))
            lead = (own.length if own else 0) - (theirs.length if theirs else 0)
            nudge = (lead < 0) - (lead > 0)
            why = (
                f"meets {charger}'s charge with a weapon {('as long', 'shorter', 'longer')[nudge]}"
            )
        place = self.by_haste(who)[0] if _haste(who) else place._replace(nudge=nudge)
        slot = self.slot(who, place, Reason(why, charger.id))
        return structs.replace(
            slot, act=structs.replace(slot.act, target=charger.id, receives=True)
        )

    def lone_blow(self, who: Combatant, count: int) -> Iterator[Slot]:
        place = self.place(who)
        if timed := self.against_a_caster(who, place):
            yield self.slot(who, *timed, times=count)
        elif (foe := self.actors.get(who.aim or 0)) and count and self.duel(who, foe):
            blows = blows_by_speed(self.fight, who, foe)
            for part, (nudge, why) in enumerate(blows):
                yield self.slot(who, place._replace(nudge=nudge), why, part=part)
        else:
            yield self.slot(who, place, times=count)

    def duel(self, who: Combatant, foe: Combatant) -> bool:
        """Whether two melee weapons attack each other in a tie, with nothing else to time them."""
        tied = who.side != foe.side and self.dice[who.side] == self.dice[foe.side]
        return (
            tied
            and foe.aim == who.id
            and self.routines.get(foe.id) == 1
            and not _haste(foe)
            and not (self.closes(who) or self.closes(foe) or self.charge_met(foe))
            and None not in (speed_of(self.fight, who), speed_of(self.fight, foe))
        )

    def against_a_caster(self, who: Combatant, usual: Place) -> tuple[Place, Reason] | None:
        caster = self.actors.get(who.aim or 0)
        if caster is None or caster.action != "cast" or self.ends_last(caster) or self.closes(who):
            return None
        if self.options.attacks_on_casters == "side_order":
            return None
        spell, own, theirs = self.place(caster), self.dice[who.side], self.dice[caster.side]
        if own > theirs:
            # Its side won, so not even a clumsy shot comes after the spell.
            why = Reason("its side won, so it comes before the spell", caster.id)
            return None if usual < spell else (self.place(who), why)
        nudge, why = against_a_caster(self.fight, who, caster, own, theirs)
        return (usual if nudge > 0 and usual > spell else spell._replace(nudge=nudge)), why
