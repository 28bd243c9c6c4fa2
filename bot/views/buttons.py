"""The buttons that carry a fight's next move. All that a button means is in its token, so it
works after a restart, and it can tell when its moment has passed."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.combat.events import Entry, MoraleDue
from bot.combat.state import Encounter
from bot.views.cards import Button
from bot.views.lines import names
from bot.views.secrets import Sight

PREFIX = "rc"


class Moment(NamedTuple):
    """Where a stored fight stands. `revision` counts every change, undoing included."""

    encounter: int
    revision: int
    state: Encounter

    def stamp(self, verb: str) -> str:
        state = self.state
        round = f"{self.encounter:x}.{state.round}.{state.segment}"
        if verb == "undo":
            return f"{self.encounter:x}.{self.revision}"
        if verb in ("why", "morale"):
            return f"{self.encounter:x}"
        if verb in ("init", "skip", "step", "resolve", "rollfor"):
            return f"{round}.{state.steps_played if state.locked else 'open'}"
        # The first declaration opens round 1, which must not outdate the other players' buttons.
        return f"{self.encounter:x}.1.0" if state.phase == "setup" else round

    def token(self, verb: str, *arguments: object) -> str:
        return ":".join([PREFIX, verb, self.stamp(verb), *map(str, arguments)])

    def button(self, label: str, verb: str, *arguments: object, primary: bool = False) -> Button:
        return Button(label, self.token(verb, *arguments), primary)


def next_moves(moment: Moment, *, undo: bool = True) -> tuple[Button, ...]:
    state, button = moment.state, moment.button
    if state.phase == "ended":
        return ()
    found = []
    if not state.locked:
        found.append(button("Declare", "declare", primary=True))
        if any(who.last_declared and who.owner for who in state.combatants.values()):
            found.append(button("Same as last round", "same"))
    if state.phase == "setup":
        found.append(button("Roll surprise", "surprise"))
    if state.locked:
        found += [button("Resolve round", "resolve", primary=True), button("Next step", "step")]
    elif state.phase == "surprise":
        found.append(button("Resolve surprise", "resolve"))
    else:
        found.append(button("Roll initiative", "init"))
    found.append(button("Why?", "why"))
    return (*found, button("Undo", "undo")) if undo else tuple(found)


def morale_buttons(moment: Moment, sight: Sight, entries: Sequence[Entry]) -> list[Button]:
    checks = [entry.event.members for entry in entries if isinstance(entry.event, MoraleDue)]
    checks = [ids for ids in checks if any(moment.state.anyone(id).morale_due for id in ids)]
    groups = {moment.state.anyone(members[0]).group: members for members in checks}
    return [
        moment.button(
            f"Morale: {sight.group_name(group) if len(ids) > 1 else names(sight, ids)}",
            "morale",
            group,
        )
        for group, ids in list(groups.items())[:4]
    ]
