"""The working copy of an encounter while one command is applied to it."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import Struct, structs

from bot.combat import marks
from bot.combat.catalog import Condition
from bot.combat.events import Audience, Entry, Event, Heading, Note, Tone
from bot.combat.options import CommonOptions
from bot.combat.roller import Roller
from bot.combat.ruleset import Action, Ruleset
from bot.combat.state import PARTY, Caller, Combatant, Effect, Encounter, OptionValue
from bot.combat.stats import Sheet
from bot.combat.text import COMBATANT, REFERENCE, listed

if TYPE_CHECKING:
    from bot.combat.battlefield.ranks import Ranks
    from bot.combat.battlefield.targets import Picker
    from bot.combat.creatures.effects import Auras

Answer = TypeVar("Answer")

_NOTHING = Action("Nothing is declared", lambda fight, who, act: None)


class Terms(Struct, frozen=True):
    """A table's rules and options, with the two that they were made from."""

    rules: Ruleset
    options: CommonOptions
    given: Ruleset
    chosen: dict[str, OptionValue]


def terms_of(state: Encounter, rules: Ruleset) -> Terms:
    """What was worked out under any other terms is forgotten."""
    terms: Terms | None = state.worked_out.get(Terms)
    if not (
        terms and (rules is terms.rules or rules is terms.given) and terms.chosen == state.options
    ):
        options = msgspec.convert(state.options, rules.options)
        terms = Terms(rules.at_table(state.options), options, rules, dict(state.options))
        state.worked_out = {Terms: terms}
    return terms


class Fight:
    """`sheets` are the stats that the command brings, already read from its text."""

    is_watched = True  # if not, nobody will read its log, and what only informs can be skipped

    def __init__(
        self, state: Encounter, rules: Ruleset, caller: Caller, sheets: tuple[Sheet, ...] = ()
    ) -> None:
        self.state = state
        terms = terms_of(state, rules)
        self.rules, self.options = terms.rules, terms.options
        self.caller = caller
        self.sheets = sheets
        self.dice = Roller(state)
        self.log: list[Entry] = []
        # Effects gained in a step wait for its end, since nothing in it stops anything else in it.
        self.pending: list[tuple[Combatant, Effect]] | None = None
        self.roused: list[Combatant] = []  # sleepers wounded in a step, who wake as it ends
        self.opening_hp: dict[int, int | None] = {}  # of a step's actors, as it began
        self.lined_up: dict[int, tuple[int, ...]] = {}  # who held a place as it began, and whom
        self.needs_the_dm = False  # the step has left something to apply by hand
        self.is_unattended = False  # the round is playing itself, with no DM at hand
        self.turnings: list[Note] = []  # of those who took their `else:`, until the step opens
        self.reminded: set[str] = set()  # what the DM has been told to apply in this step
        # These spare a search of the whole field for every blow. `changed` keeps them true.
        self.picker: Picker | None = None
        self.auras: Auras | None = None
        self.ranks: Ranks | None = None
        self.eventful = False  # morale and victory have yet to be looked at
        self.worked_out = state.worked_out

    def changed(self, *touched: Combatant) -> None:
        """Call it after changing combatants, or with none when anything may have changed."""
        self.eventful, self.ranks = True, None
        if self.picker and (not touched or any(map(self.picker.is_outdated_by, touched))):
            self.picker = None
        if self.auras and (not touched or any(map(self.auras.is_outdated_by, touched))):
            self.auras = None

    def __iter__(self) -> Iterator[Combatant]:
        return iter(self.state.combatants.values())

    def get(self, id: int | None) -> Combatant | None:
        return None if id is None else self.state.combatants.get(id)

    @property
    def by_dm(self) -> bool:
        return self.caller.id in self.state.dms

    @property
    def in_surprise(self) -> bool:
        return self.state.phase == "surprise"

    @property
    def now(self) -> int:
        """Counts segments of surprise and rounds alike."""
        return self.state.segment + self.state.round

    def controls(self, who: Combatant) -> bool:
        return self.by_dm or who.owner == self.caller.id

    def action_of(self, who: Combatant) -> Action:
        assert who.declared
        return self.rules.actions[who.declared.action]

    def doing(self, who: Combatant) -> Action:
        """As `action_of`, but one who has not declared has an action with no flag set."""
        return self.rules.actions[who.declared.action] if who.declared else _NOTHING

    def conditions(self, who: Combatant) -> list[Condition]:
        known = self.rules.catalog.conditions.items
        return [known[effect.name] for effect in who.effects if effect.name in known]

    def under(self, who: Combatant, tag: str) -> str | None:
        """The first of its conditions that has the tag."""
        if not who.effects:
            return None
        return next((each.name for each in self.conditions(who) if tag in each.tags), None)

    def unable(self, who: Combatant) -> str | None:
        """Why it cannot act now, in a word or two."""
        if who.status != "ok":
            return {"fled": "in flight", "surrendered": "a prisoner"}.get(who.status, who.status)
        if who.away:
            return "away"
        if who.surprised:
            return "surprised"
        if self.state.phase == "surprise" and self.rules.sits_out(self, who):
            return "waiting for surprise to end"
        return self.under(who, "idle") if who.effects else None

    def fights_on(self, who: Combatant) -> bool:
        """Whether it has fallen in this round, and by the house rule has yet to drop."""
        state = self.state
        if self.options.casualties == "at_once" or who.status not in ("dead", "dying"):
            return False
        return state.steps_played < len(state.order) and who.marked(marks.FELL) == self.now

    def kept_from_acting(self, who: Combatant) -> str | None:
        """As `unable`, for an act that has its place in the order."""
        why = self.unable(who)
        return None if why and self.fights_on(who) else why

    def targetable(self, who: Combatant) -> bool:
        if who.status != "ok" or who.hidden or who.away:
            return False
        if self.state.phase == "ended":
            return who.side == PARTY and not who.elsewhere
        if who.effects and self.under(who, "out of reach"):
            return False
        return not (self.state.phase == "surprise" and self.rules.sits_out(self, who))

    def is_down(self, who: Combatant) -> bool:
        """Whether it lies at 0 hit points, and will rise again unless it is burnt."""
        return who.status == "dying" and who.effect("down") is not None

    def attackable(self, who: Combatant) -> bool:
        """As `targetable`, for one that is named: the bot itself picks nobody who is down."""
        return self.targetable(who) or (self.is_down(who) and not who.hidden)

    def foes(self, who: Combatant) -> Iterator[Combatant]:
        return (other for other in self if other.side != who.side and self.targetable(other))

    def at_peace(self, one: Combatant, other: Combatant) -> bool:
        """Whether a truce holds between their sides."""
        truce = self.state.truce
        return one.side != other.side and one.side in truce and other.side in truce

    def owing(self) -> list[Combatant]:
        """Players' combatants that could declare, and have not."""
        if self.state.locked or self.state.phase == "ended":
            return []
        return [
            who
            for who in self.state.combatants.values()
            if who.owner and not who.declared and not who.hidden and not self.unable(who)
        ]

    @property
    def party(self) -> list[Combatant]:
        return [who for who in self if who.side == PARTY]

    def is_character(self, who: Combatant) -> bool:
        return who.owner is not None or (bool(who.stats.classes) and who.side == PARTY)

    def notice(self, mark: str) -> bool:
        """True only the first time that it is asked about something. `mark` is stored."""
        if mark in self.state.marks:
            return False
        self.state.marks += (mark,)
        return True

    def emit(self, event: Event) -> None:
        self.log.append(Entry(self.state.round, event))

    def audience(self, *involved: Combatant) -> Audience:
        for who in involved:
            if who.hidden:
                return "dm"
        return "table"

    def audience_of(self, text: str) -> Audience:
        ids = (int(id) for kind, id in REFERENCE.findall(text) if kind == COMBATANT)
        return self.audience(*map(self.state.anyone, ids))

    def heading(self, title: str, tone: Tone) -> None:
        self.emit(Heading("table", title, tone))

    def tell(self, text: str, *, detail: bool = False) -> None:
        """Tells the table, unless the text speaks of someone hidden."""
        self.emit(Note(self.audience_of(text), text, detail))

    def tell_of(self, crowd: Sequence[Combatant], before: str = "", after: str = ".") -> None:
        """Names them in a sentence. The hidden get one of their own, which only the DM hears."""
        for hidden in (False, True):
            if some := [who for who in crowd if who.hidden == hidden]:
                self.tell(f"{before}{listed(some)}{after}")

    def whisper(self, text: str, *, detail: bool = False) -> None:
        self.emit(Note("dm", text, detail))

    def confide(self, who: Combatant, text: str, *, detail: bool = False) -> None:
        """Says something of a combatant's numbers: openly if a player runs it."""
        if who.owner:
            self.tell(text, detail=detail)
        else:
            self.whisper(text, detail=detail)

    def keep_from_the_table(self, since: int) -> None:
        """Makes the DM's alone all that has been told from that place in the log onward."""
        for at, entry in enumerate(self.log[since:], start=since):
            if entry.event.audience == "table":
                self.log[at] = Entry(entry.round, structs.replace(entry.event, audience="dm"))

    def answer(self, text: str) -> None:
        self.emit(Note("caller", text))


def by_stats_and_order(
    work_out: Callable[[Fight, Combatant], Answer],
) -> Callable[[Fight, Combatant], Answer]:
    """For a question whose answer hangs on nothing but a combatant's stats, declaration and
    effects. It is asked round after round, so the answer is kept, and must not be changed."""

    @wraps(work_out)
    def kept(fight: Fight, who: Combatant) -> Answer:
        if who.effects:
            return work_out(fight, who)
        found = fight.worked_out.get((work_out, who.id))
        if found is None or found[0] != (who.stats, who.declared):
            found = (who.stats, who.declared), work_out(fight, who)
            fight.worked_out[work_out, who.id] = found
        answer: Answer = found[1]
        return answer

    return kept
