"""The reasons for a round's order, and the sums behind its rolls."""

from collections.abc import Collection, Sequence

from msgspec import structs

from bot.combat import events as e
from bot.combat.events import Entry, Event
from bot.combat.state import Step
from bot.combat.text import COMBATANT, reference
from bot.views.cards import Card, Message
from bot.views.lines import order_lines
from bot.views.secrets import Sight
from bot.views.story import tell

_EXPLAINS = (e.Acted, e.Attack, e.Save, e.Morale)


def why(sight: Sight, log: Sequence[Entry], only: Collection[int] | None = None) -> Message:
    """`log` holds this round and the last, which is explained until this one has dice."""
    state = sight.state
    begun = state.locked or any(
        x.round == state.round and isinstance(x.event, _EXPLAINS) for x in log
    )
    last_round = not begun or (not state.locked and state.round > 0)
    entries = [
        x for x in log if x.round == state.round or (last_round and x.round == state.round - 1)
    ]
    events = [
        x.event for x in sight.entries(entries) if not isinstance(x.event, e.Declared | e.MoraleDue)
    ]
    # What came before the first dice, such as who joined, explains nothing.
    dice = (
        i
        for i, x in enumerate(events)
        if isinstance(x, e.Heading) and x.tone not in ("setup", "declare")
    )
    events = events[next(dice, 0) :]
    cards = list(
        tell(sight, (x for x in events if only is None or _concerns(x, only)), in_full=True)
    )
    ahead = [_of(step, only) for step in sight.steps_ahead()]
    if to_come := tuple(order_lines(sight, [step for step in ahead if step.acts])):
        cards.append(Card("Still to come", to_come, "initiative"))
    nothing = Card("Why?", ("Nothing has been rolled yet. Ask again after /surprise or /init.",))
    return Message(tuple(card for card in cards if card.shade != "declare") or (nothing,))


def _of(step: Step, only: Collection[int] | None) -> Step:
    acts = tuple(act for act in step.acts if only is None or act.actor in only)
    return structs.replace(step, acts=acts)


def _concerns(event: Event, ids: Collection[int]) -> bool:
    match event:
        case e.Note():
            return COMBATANT not in event.text or any(
                reference(COMBATANT, id) in event.text for id in ids
            )
        case e.Attack():
            return event.actor in ids or event.target in ids
        case e.Morale():
            return any(id in ids for id in event.members)
        case e.Acted() | e.Moved() | e.Save() | e.Wounded() | e.Spell():
            return event.actor in ids
    return isinstance(event, e.Heading)
