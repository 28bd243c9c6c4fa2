"""How creatures take to the party. The DM sees the dice, and the table the outcome."""

from bot.combat.events import Bonus, terms
from bot.combat.fight import Fight
from bot.combat.state import Combatant
from bot.combat.text import GROUP, reference

# Stored, as the name of a roller, so it is never reworded.
REACTION = "reaction rolls"


def react(fight: Fight, who: Combatant, *, speaker: Combatant | None = None, bonus: int = 0) -> str:
    """One roll speaks for the creature's whole group. Returns the edition's word for it."""
    group = reference(GROUP, who.group)
    return roll_reaction(fight, group, speaker=speaker, bonus=bonus, seen=not who.hidden)


def roll_reaction(
    fight: Fight, whose: str, *, speaker: Combatant | None = None, bonus: int = 0, seen: bool = True
) -> str:
    dice = fight.rules.reaction_dice
    die = fight.dice.roll(REACTION, "reaction", dice)
    outcome = fight.rules.reaction(die.value + bonus, speaker)
    fight.whisper(f"Reaction of {whose}: {dice} {die}{terms([Bonus('', bonus)])}, {outcome}.")
    if seen:
        fight.tell(f"The reaction of {whose}: {outcome}.")
    return outcome
