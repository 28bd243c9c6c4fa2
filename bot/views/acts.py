"""Cuts a run of events into its steps, and each step into what one combatant did."""

from collections.abc import Iterable

from msgspec import Struct

from bot.combat import events as e
from bot.combat.events import Event

# An act that is lost for one of these causes is not worth a word.
OUT_OF_IT = ("dead", "dying", "in flight", "a prisoner", "no foe is left")


class Passage(Struct):
    """One act, or with no `actor` some events that came between acts."""

    actor: int | None
    events: list[Event] = []
    note: str = ""
    closed: e.Acted | None = None


class PlayedStep(Struct):
    """What is told outside any round counts as one step."""

    opened: e.StepOpened | None = None
    passages: list[Passage] = []

    @property
    def events(self) -> list[Event]:
        return [event for passage in self.passages for event in passage.events]


def steps_of(events: Iterable[Event]) -> list[PlayedStep]:
    steps, act = [PlayedStep()], None
    for event in events:
        step = steps[-1]
        if type(event) is e.ActBegun:
            step.passages.append(act := Passage(event.actor, note=event.note))
        elif type(event) is e.Acted:
            if act is None:  # in a log from before acts had a beginning
                step.passages.append(act := Passage(event.actor))
            act.closed, act = event, None
        elif type(event) is e.StepPlayed:
            steps.append(PlayedStep())
            act = None
        elif type(event) is e.StepOpened:
            steps.append(PlayedStep(event))  # what was said before it is no part of it
        else:
            (act or _outside_an_act(step, event)).events.append(event)
    return [step for step in steps if step.passages]


def _outside_an_act(step: PlayedStep, event: Event) -> Passage:
    """A move on the way, or a blow outside the order, still belongs to whoever made it."""
    last = step.passages[-1] if step.passages else None
    is_open = last is not None and last.closed is None
    actor = event.actor if isinstance(event, e.Moved | e.Attack) else None
    if last and is_open and (last.actor == actor or isinstance(event, e.Fact)):
        return last
    step.passages.append(Passage(actor))
    return step.passages[-1]
