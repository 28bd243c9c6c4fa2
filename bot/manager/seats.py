"""Keeps saved characters in step with the fights that play them.

A sheet's `seat` names the one fight that may write to it. That fight's every change is written to
the sheet in the same transaction, and is undone with it. In any other running fight the character
is a copy. A party between fights reads its sheets afresh for each command, and takes the seats of
those whom the command changes.
"""

from operator import attrgetter

from msgspec import structs

from bot.combat.creatures.carry_over import regroup, sheet_of, take_up
from bot.combat.engine import Applied
from bot.combat.events import Entry, Note
from bot.combat.fight import Fight
from bot.combat.lasting import Lasting, Seat
from bot.combat.ruleset import Ruleset
from bot.combat.state import PARTY, Combatant, Encounter
from bot.combat.stats import Sheet
from bot.combat.text import CHANNEL, Refusal, fold, reference
from bot.editions import EDITIONS
from bot.manager.ledger import Key, key_of
from bot.manager.visit import Visit

_saved_part = attrgetter("stats", "own_dice", "sheet_version", *Lasting.__struct_fields__)


def _key(who: Combatant) -> Key:
    return who.saved_by or "", fold(who.stem)


def where(seat: Seat) -> str:
    return reference(CHANNEL, seat.channel)


def is_seated_here(visit: Visit, sheet: Sheet) -> bool:
    return bool(sheet.seat and visit.found and sheet.seat.fight == visit.found.id)


def is_fighting_elsewhere(visit: Visit, sheet: Sheet) -> bool:
    return bool(sheet.seat and sheet.seat.fighting and not is_seated_here(visit, sheet))


def release(visit: Visit, sheet: Sheet) -> None:
    """Takes a character from another running fight, which then has a copy."""
    if is_fighting_elsewhere(visit, sheet):
        visit.sheets.forget_seat(sheet)


def recalled(visit: Visit, sheet: Sheet) -> Sheet:
    """Free to be taken up here, since its own fight may be abandoned, or its thread deleted."""
    release(visit, sheet)
    visit.sheets.put(sheet := structs.replace(sheet, seat=None, version=sheet.version + 1))
    return sheet


def unseated(visit: Visit, sheet: Sheet) -> Sheet:
    """For a character whose wounds, spells, gear or experience are changed outside its party."""
    if sheet.seat is None:
        return sheet
    if sheet.seat.fighting:
        raise Refusal(
            f"{sheet.name} is in a fight in {where(sheet.seat)}, which counts its hit points, "
            "spells, gear and XP. Change those there, or when that fight is over."
        )
    return structs.replace(sheet, seat=structs.replace(sheet.seat, fight=0))


def on_its_own(visit: Visit, rules: Ruleset, sheet: Sheet) -> tuple[Fight, Combatant]:
    """A party of one, which is never stored. Its edition is that of the last fight, if any."""
    shown_as = rules.house.as_options()
    rules = EDITIONS[sheet.seat.edition] if sheet.seat else rules
    state = Encounter(rules.key, structs.asdict(rules.options()) | shown_as, 0, (), phase="ended")
    who = Combatant(1, sheet.name, sheet.name, 1, PARTY, sheet.stats, sheet.name, owner=sheet.owner)
    fight, state.combatants = Fight(state, rules, visit.caller), {who.id: who}
    fresh = Lasting(sheet.hp[0], sheet.max_hp) if sheet.hp and sheet.max_hp else Lasting()
    take_up(fight, who, structs.replace(sheet, lasting=sheet.lasting or fresh))
    return fight, who


async def catch_up(visit: Visit, *, to_change: bool = True) -> None:
    """Between fights, shows the visit its party as the sheets now have it. Nothing is stored."""
    if visit.found is None or visit.running or visit.caught_up:
        return
    fight = Fight(visit.found.state.copy(), visit.rules, visit.caller)
    saved = [who for who in fight.party if who.saved_by]
    if to_change:
        await visit.hold_sheets()
    await visit.sheets.load(map(_key, saved))
    regroup(fight)
    for who in saved:
        if (sheet := visit.sheets.get(_key(who))) is None:
            fight.state.departed[who.id] = fight.state.combatants.pop(who.id)
        else:
            take_up(fight, who, structs.replace(sheet, lasting=sheet.lasting or Lasting()))
            who.elsewhere = is_fighting_elsewhere(visit, sheet)
    visit.found, visit.caught_up = structs.replace(visit.found, state=fight.state), True


async def follow(visit: Visit, before: Encounter | None, applied: Applied) -> None:
    """Stages the sheets that a command has changed, and marks and names any copies."""
    after = applied.encounter
    if not (touched := _touched(before, after)):
        return
    await visit.hold_sheets()
    await visit.sheets.load(_key(who) for _, who in touched)
    fight, between = Fight(after, visit.rules, visit.caller), before is not None and before.is_over
    for old, who in touched:
        if (sheet := visit.sheets.get(_key(who))) is None:
            continue
        present, busy = who.id in after.combatants, is_fighting_elsewhere(visit, sheet)
        # Between fights it has just been read from its sheet, as it has if it has only now come.
        is_current = present and (between or old is None)
        is_new = visit.sheets.is_staged(_key(who)) and sheet.seat is None
        if is_seated_here(visit, sheet) or (not busy and (is_current or is_new)):
            visit.sheets.put(_as_played(visit, fight, sheet, old, who))
            if present:
                who.elsewhere = False
        elif between and present and old and sheet.seat:
            raise Refusal(
                f"{who} is in a fight in {where(sheet.seat)}. Do that there, or when it is over."
            )
        elif present and not who.elsewhere:
            who.elsewhere = True
            note = Note(fight.audience(who), _copy_notice(who, sheet))
            applied.entries.append(Entry(after.round, note))


def _touched(
    before: Encounter | None, after: Encounter
) -> list[tuple[Combatant | None, Combatant]]:
    """The saved characters whose sheets may now be out of date, as they were and as they are."""
    earlier = before.combatants if before else {}
    ends = before is not None and before.is_over != after.is_over
    clock_moved = before is not None and before.rounds_past != after.rounds_past
    touched = []
    for who in after.combatants.values():
        if who.sheet_version and who.saved_by:
            old = earlier.get(who.id)
            same = old is not None and (old == who or _saved_part(old) == _saved_part(who))
            if ends or not same or (clock_moved and who.effects):
                touched.append((old, who))
    if earlier.keys() - after.combatants.keys():
        gone = (old for old in earlier.values() if old.id not in after.combatants)
        touched += [(old, old) for old in gone if old.saved_by]
    return touched


def _as_played(
    visit: Visit, fight: Fight, sheet: Sheet, old: Combatant | None, who: Combatant
) -> Sheet:
    state, now = fight.state, sheet_of(fight, who)
    was = sheet_of(fight, old) if old and old.sheet_version else sheet
    fighting = who.id in state.combatants and not state.is_over
    seat = Seat(visit.record.id, visit.place.channel, state.edition, fighting)
    return _changed_alike(sheet, was, structs.replace(now, seat=seat))


def _changed_alike(sheet: Sheet, was: Sheet, now: Sheet) -> Sheet:
    """The sheet with the state and seat of `now`. Of its numbers, only those that differ from
    `was` change, since its owner may have set others from another channel."""
    stats = sheet.stats
    if was.stats != now.stats:
        old, new = structs.asdict(was.stats), structs.asdict(now.stats)
        stats = structs.replace(stats, **{k: value for k, value in new.items() if value != old[k]})
    maximum = sheet if (was.hp, was.max_hp) == (now.hp, now.max_hp) else now
    return structs.replace(
        sheet,
        stats=stats,
        hp=maximum.hp,
        max_hp=maximum.max_hp,
        own_dice=sheet.own_dice if was.own_dice == now.own_dice else now.own_dice,
        lasting=now.lasting,
        seat=now.seat,
        rounds_per_turn=now.rounds_per_turn,
    )


def _copy_notice(who: Combatant, sheet: Sheet) -> str:
    cause = "has been played or changed elsewhere"
    if sheet.seat and sheet.seat.fighting:
        cause = f"is in a fight in {where(sheet.seat)}"
    return (
        f"⚠ {who} {cause}, so this is a copy: what happens to it here is not kept. Its player "
        "can bring the character here with /join recall:true."
    )


async def take_back(visit: Visit, earlier: Encounter) -> list[str]:
    """Stages the sheets as they were before the fight's last change. Returns a line for each
    character that the undo leaves as a copy."""
    ledger, state = visit.sheets, visit.record.state
    if (changes := await visit.store.sheet_changes(visit.record)) is None:
        await _follow_back(visit, earlier)
        return []
    await visit.hold_sheets(*(key_of(change.after)[0] for change in changes))
    saved = [who for who in earlier.combatants.values() if who.saved_by]
    await ledger.load([*(key_of(change.after) for change in changes), *map(_key, saved)])
    for change in changes:
        if (sheet := ledger.get(key_of(change.after))) is None:
            continue
        if is_seated_here(visit, sheet):
            ledger.put(_changed_alike(sheet, change.after, change.before))
        elif not is_seated_here(visit, change.after):  # it was set from a fight that has a copy
            played_since = (sheet.lasting, sheet.seat) != (change.after.lasting, change.after.seat)
            lasting = sheet.lasting if played_since else change.before.lasting
            kept = structs.replace(change.before, lasting=lasting, seat=sheet.seat)
            ledger.put(_changed_alike(sheet, change.after, kept))
        elif earlier.is_over:
            raise Refusal(
                f"{sheet.name} has been played or changed elsewhere since, so that cannot be "
                "undone. Correct it with /hp or /edit."
            )
    returning = [w for w in saved if state.is_over or w.id not in state.combatants]
    deleted = [
        f"⚠ {who} was deleted by its player, and no undo brings that back."
        for who in returning
        if who.id not in state.combatants and not who.hidden and not ledger.get(_key(who))
    ]
    return deleted + [
        _copy_notice(who, sheet)
        for who in returning
        if not (earlier.is_over or who.hidden)
        if (sheet := ledger.get(_key(who))) and not is_seated_here(visit, sheet)
    ]


async def _follow_back(visit: Visit, earlier: Encounter) -> None:
    """For a change from before format 3, whose sheets were not kept."""
    touched = _touched(visit.record.state, earlier)
    await visit.hold_sheets(*(_key(who)[0] for _, who in touched))
    await visit.sheets.load(_key(who) for _, who in touched)
    fight = Fight(earlier, visit.rules, visit.caller)
    for old, who in touched:
        if (sheet := visit.sheets.get(_key(who))) and is_seated_here(visit, sheet):
            visit.sheets.put(_as_played(visit, fight, sheet, old, who))
