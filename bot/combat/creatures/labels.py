"""What the table calls a combatant. Labels are numbered apart from true names, so that neither
an alias nor a hidden combatant leaves a gap that players could notice."""

from collections.abc import Iterable

from bot.combat.creatures.names import numbered
from bot.combat.fight import Fight
from bot.combat.state import Combatant
from bot.combat.text import listed


def give_labels(fight: Fight, combatants: Iterable[Combatant]) -> None:
    series: dict[str, list[Combatant]] = {}
    for who in combatants:
        if not who.label:
            series.setdefault(who.alias or who.stem, []).append(who)
    for stem, members in series.items():
        taken = [who.label for who in fight]
        taken += [who.label for who in fight.state.departed.values() if who.name != who.stem]
        for who, label in zip(members, numbered(stem, len(members), taken), strict=True):
            who.label = label


def reveal(fight: Fight, combatants: Iterable[Combatant]) -> None:
    hidden = list({who.id: who for who in combatants if who.hidden}.values())
    if not hidden:
        return
    for who in hidden:
        who.hidden = False
    give_labels(fight, hidden)
    fight.changed(*hidden)
    fight.tell(f"👁 {listed(hidden)} {'comes' if len(hidden) == 1 else 'come'} into view.")
    if renamed := [f"{who} as {who.label}" for who in hidden if who.label != who.name]:
        fight.whisper(f"The table knows {listed(renamed, most=8)}.")
