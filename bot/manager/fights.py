"""Commands that change a fight: apply, store, and word the reply for each audience."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import structs

from bot.combat import engine, limits
from bot.combat.commands import (
    Add,
    AddPrepared,
    Apply,
    Command,
    Edit,
    End,
    Init,
    Paste,
    Resolve,
    Start,
    Surprise,
)
from bot.combat.creatures.by_hand import BY_HAND
from bot.combat.engine import Applied
from bot.combat.events import Entry, Fact, Note, Ordered
from bot.combat.handlers.rounds import Undeclared
from bot.combat.library import Prep
from bot.combat.round.steps import awaits_dice
from bot.combat.state import Encounter
from bot.combat.stats import Sheet
from bot.combat.text import Refusal, listed, reference
from bot.commands import Undo, fields_of
from bot.editions import rules_for
from bot.manager import custom, seats, shelf, starting
from bot.manager.deadlines import with_deadline
from bot.manager.requests import Board, Reply
from bot.manager.rulebook import dm_role_of
from bot.manager.starting import Terms
from bot.manager.visit import Visit
from bot.store import Record
from bot.views.board import board
from bot.views.buttons import (
    answer_buttons,
    award_buttons,
    morale_buttons,
    next_fight,
    next_moves,
    wave_buttons,
    without_them,
)
from bot.views.cards import ROLE, Button, Card, Message, plain
from bot.views.panel import Panel
from bot.views.secrets import Sight
from bot.views.story import private_cards, public_cards

_MOST_HELD = 200
_stage = attrgetter("phase", "round", "segment", "steps_played")


async def start(visit: Visit, command: Start) -> Reply:
    layers, previous = await visit.layers(), visit.found
    role = dm_role_of(layers)
    if role and role not in visit.caller.roles and not visit.caller.admin:
        raise Refusal(
            f"Here only {reference(ROLE, role)} may start a fight. Ask one of them, or an admin."
        )
    prep = await shelf.named(visit, Prep, command.prep) if command.prep else None
    terms = starting.terms_of(visit, command, layers, prep)
    held = tuple[Card, ...]()
    if previous:
        await seats.catch_up(visit)
        held = () if visit.running else held_for_the_dm(visit)
    applied = await _begun(visit, command, terms, prep)
    state = applied.encounter
    place, number = visit.place, previous.number + 1 if previous else 1
    visit.found = Record(visit.store.new_id(), place.server, place.channel, number, 0, 0, state)
    visit.writes.new_encounter(visit.found)
    visit.writes.members(visit.found.id, users_of(state))
    await seats.follow(visit, None, applied)
    reply = _keep(visit, command, applied)
    doubts = starting.doubts_about(prep, terms.rules) if prep else ()
    private = Message(held + reply.private.cards + doubts, reply.private.controls)
    return structs.replace(reply, private=private)


async def _begun(visit: Visit, command: Start, terms: Terms, prep: Prep | None) -> Applied:
    """The new fight, with its party, any prepared foes, and the DM's spells that they know."""
    last, last_rules = (visit.found.state, visit.rules) if visit.found else (None, None)
    command = starting.in_its_setting(command, prep) if prep else command
    seed = visit.rng.getrandbits(63)
    begun = engine.start(
        terms.rules, terms.options, seed, command, visit.caller, last, (), last_rules
    )
    state, entries = begun.encounter, begun.entries
    state.chosen = terms.chosen
    if prep:
        state = custom.with_rows(state, await custom.spells_of(visit, prep, terms.rules))
        foes = AddPrepared(prep.name, prep.bands)
        added = engine.apply(state, foes, visit.caller, rules_for(state))
        state, entries = added.encounter, entries + added.entries
    known = (Sheet(who.stats, gear=who.gear) for who in state.combatants.values())
    if text := custom.magic_in(known):
        state = await custom.with_spells(visit, state, text)
    return Applied(state, entries)


def check_allowed(visit: Visit, command: type[Command]) -> None:
    engine.check_moment(visit.record.state, command)
    engine.check_rights(visit.record.state, command, visit.caller)


async def play(visit: Visit, command: Command, sheets: tuple[Sheet, ...] = ()) -> Reply:
    if not visit.running:
        check_allowed(visit, type(command))
        await seats.catch_up(visit)
    to_cast = custom.magic_used_by(command, visit.rules)
    await custom.copy_spells(visit, custom.magic_in(sheets), to_cast=to_cast)
    before = visit.record.state
    applied = engine.apply(before, command, visit.caller, visit.rules, sheets)
    await seats.follow(visit, before, applied)
    return _keep(visit, command, applied)


def users_of(state: Encounter) -> set[str]:
    everyone = state.combatants.values()
    lenders = (who.lent_by for who in everyone if who.lent_by)
    return {*state.dms, *(who.owner for who in everyone if who.owner), *lenders}


def _keep(visit: Visit, command: Command, applied: Applied) -> Reply:
    before, state, entries = visit.record, applied.encounter, applied.entries
    # A DM who has just stepped down hears no more secrets.
    to_dm = visit.caller.id in state.dms
    untold = (x for x in entries if x.event.audience == "dm" and not isinstance(x.event, Fact))
    held = () if to_dm else (*before.held, *untold)
    _move_to(visit, state, before.depth + 1, held[-_MOST_HELD:])
    # An order is kept with the state, and once it is played the acts tell of it.
    kept = [x for x in entries if x.event.audience != "caller" and type(x.event) is not Ordered]
    visit.writes.change(visit.record, command.path, kept, visit.sheets.changes())
    visit.writes.members(before.id, users_of(state) - users_of(before.state))

    public = Message(public_cards(Sight(state, dm=False), entries))
    if isinstance(command, Surprise | Init | Resolve):
        public = Message(public.cards, next_moves(visit.moment, undo=False))
    elif isinstance(command, End):
        public = Message(public.cards, (next_fight(visit.moment),))
    private = _private(visit, command, [*before.held, *entries] if to_dm else entries)
    is_an_ambush = isinstance(command, Surprise) and len(Sight(state, dm=False).sides) < 2
    discreet = visit.caller.id in before.state.dms and (is_an_ambush or _may_hold_secrets(command))
    return Reply(public, private, discreet=discreet, board=_board(visit, before))


def _may_hold_secrets(command: Command) -> bool:
    """Any text or number that a DM types may. A switch does not, nor does the start of a fight,
    unless it names a prepared one."""
    if isinstance(command, Start):
        return command.prep is not None
    fields = fields_of(type(command)).values()
    return any(f.type is not bool and getattr(command, f.attribute) is not None for f in fields)


def _move_to(visit: Visit, state: Encounter, depth: int, held: tuple[Entry, ...]) -> None:
    before = visit.record
    ended_at = visit.now if state.phase == "ended" else None
    after = structs.replace(
        before, state=state, revision=before.revision + 1, depth=depth, held=held, ended_at=ended_at
    )
    visit.found = with_deadline(before, after, visit.now)


def _private(visit: Visit, command: Command, entries: Sequence[Entry]) -> Message:
    sight, state = visit.sight, visit.record.state
    cards = private_cards(sight, entries)
    if not sight.dm:
        return Message(cards)
    moment = visit.moment
    buttons: list[Button] = [*answer_buttons(moment, sight), *morale_buttons(moment, sight)]
    if isinstance(command, End):
        buttons += award_buttons(moment, sight, visit.fight)
    if isinstance(command, Paste):
        buttons.append(moment.button("Undo", "undo"))
    if isinstance(command, Start | Add | Paste | AddPrepared | Resolve | Surprise | Edit):
        buttons += wave_buttons(moment, sight)
    ahead = state.order[state.steps_played :]
    if isinstance(command, Resolve) and ahead and awaits_dice(visit.fight, ahead[0]):
        buttons.append(moment.button("Roll for them", "rollfor"))
    elif isinstance(command, Resolve | Apply) and ahead and _left_something(command, entries):
        buttons.append(moment.button("Done, go on", "resolve"))
    orders = Message()
    if isinstance(command, Resolve | Surprise) and not state.locked:
        orders = Panel(moment, sight, visit.fight).standing_orders()
    return Message(cards + orders.cards, (*buttons, *orders.controls))


def _left_something(command: Command, entries: Sequence[Entry]) -> bool:
    """Whether the DM has just been asked to apply something, or has just done so."""
    notes = (entry.event.text for entry in entries if isinstance(entry.event, Note))
    return isinstance(command, Apply) or any(text.startswith(BY_HAND) for text in notes)


def held_for_the_dm(visit: Visit) -> tuple[Card, ...]:
    """What players' commands have left for the DM, which is now delivered."""
    record = visit.record
    if not (visit.by_dm and record.held):
        return ()
    visit.writes.update(structs.replace(record, held=()))
    return private_cards(visit.sight, record.held)


def _board(visit: Visit, before: Record) -> Board | None:
    """Between fights the board stays as the fight left it."""
    if before.state.is_over and not visit.running:
        return None
    record, moment, fight = visit.record, visit.moment, visit.fight
    state = record.state

    def draw() -> Message:
        return Message((board(Sight(state, dm=False), fight),), next_moves(moment))

    moved_on = record.depth == 1 or _stage(state) != _stage(before.state)
    ended, reopened = state.phase == "ended", before.state.phase == "ended"
    return Board(record.id, record.board, ended, reopened, moved_on, draw)


async def undo(visit: Visit, command: Undo) -> Reply:
    before = visit.record
    engine.check_rights(before.state, Undo, visit.caller)
    if (earlier := await visit.before_last_change()) is None:
        raise Refusal(
            f"There is nothing more to undo: I keep the last {limits.UNDO} changes, back to the "
            "fight's start. /edit and /hp correct anything else."
        )
    state, undone = earlier
    # Worded first, since it may speak of someone whom the undo takes away.
    held = private_cards(visit.sight, before.held)
    owed = {who.id for who in visit.fight.owing()}
    copies = await seats.take_back(visit, state)
    _move_to(visit, state, before.depth - 1, held=())
    visit.writes.undo(visit.record)
    lines = ["↩ The DM made a correction, and the last change is undone."]
    lines += map(Sight(state, dm=False).text, copies)
    if again := [who.label for who in visit.fight.owing() if who.id not in owed]:
        lines.append(f"To declare: {listed(again)}.")
    return Reply(
        Message((Card("", tuple(lines)),), next_moves(visit.moment, undo=False)),
        Message((*held, Card("", (f"Undone: /{undone}.",), "secret"))),
        board=_board(visit, before),
    )


def refused(visit: Visit, refusal: Exception) -> Reply:
    """A refusal may name combatants, so it looks through the caller's Sight like all else."""
    reason = visit.sight.text(str(refusal)) if visit.found else str(refusal)
    controls = (without_them(visit.moment),) if isinstance(refusal, Undeclared) else ()
    return Reply(private=Message((Card("", (reason,), "refusal"),), controls), error=plain(reason))
