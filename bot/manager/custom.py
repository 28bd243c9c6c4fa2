"""The one way in for what is not in the book. A fight takes its own copy of what it uses."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import structs

from bot.combat.commands import Cast, Command, Declare, Use
from bot.combat.library import Band, Prep, SavedMonster, SavedSpell
from bot.combat.magic.items import kind_of_item
from bot.combat.ruleset import Ruleset
from bot.combat.state import CustomRow, Encounter
from bot.combat.stats import Sheet
from bot.combat.text import Refusal, fold, squeeze
from bot.editions import EDITIONS, rules_for
from bot.manager import shelf
from bot.manager.visit import Visit
from bot.statblock import read_line
from bot.statblock.additions import OwnMonster
from bot.statblock.spells import read_spell


def with_rows(state: Encounter, rows: Sequence[CustomRow]) -> Encounter:
    """The fight with its own copy of each row. Raises a Refusal if one cannot be played."""
    state = structs.replace(state, custom=(*state.custom, *rows))
    rules = rules_for(state)
    for row in rows:
        if row.kind == "monster":
            try:
                read_line(row.text, rules.as_printed)
            except Refusal as why:
                raise Refusal(f"The monster “{row.name}” cannot be used. {why}") from why
    return state


def with_new_rows(state: Encounter, rows: Sequence[CustomRow]) -> Encounter:
    """A running fight keeps the copies that it has. A party between fights takes the latest."""
    if state.is_over:
        names = {squeeze(row.name) for row in rows}
        kept = tuple(row for row in state.custom if squeeze(row.name) not in names)
        state = structs.replace(state, custom=kept)
    copied = {squeeze(row.name) for row in state.custom}
    return with_rows(state, [row for row in rows if squeeze(row.name) not in copied])


async def own_monster(visit: Visit, rules: Ruleset, name: str) -> OwnMonster:
    if (saved := await shelf.find(visit, SavedMonster, name)) is None:
        return OwnMonster(None, await shelf.names(visit, "monster"))
    doubt = (
        f"Your {saved.name} was saved by {EDITIONS[saved.edition].title}, and this is "
        f"{rules.title}. Check its numbers."
    )
    return OwnMonster(
        structs.replace(saved.sheet, remarks=() if saved.edition == rules.key else (doubt,))
    )


def magic_in(sheets: Iterable[Sheet]) -> str:
    """The names in them that could be a spell's, or hold one."""
    names: dict[str, None] = {}
    for sheet in sheets:
        gear = (*sheet.gear, *(sheet.lasting.gear if sheet.lasting else ()))
        items = (item.name for item in gear if kind_of_item(item.name))
        names |= dict.fromkeys([*sheet.stats.spells, *sheet.stats.memorised, *items])
    return ", ".join(names)


def magic_used_by(command: Command, rules: Ruleset) -> str:
    if isinstance(command, Declare):
        action = rules.actions.get(fold(command.action))
        return "" if action and not action.magic else command.using or ""
    if isinstance(command, Cast | Use):
        return command.spell if isinstance(command, Cast) else command.item
    return ""


def rows_of(state: Encounter, bands: Iterable[Band]) -> list[CustomRow]:
    """The fight's own rows that those bands name."""
    sheets = (
        Sheet(member.stats or band.sheet.stats, lasting=member.lasting)
        for band in bands
        for member in band.members
    )
    text = _run_together(magic_in(sheets))
    return [row for row in state.custom if squeeze(row.name) in text]


def _run_together(text: str) -> str:
    """Word by word, so that no page of text is kept in the cache of names."""
    return "".join(map(squeeze, text.split()))


async def _spells_named(visit: Visit, keepers: Iterable[str], text: str) -> list[SavedSpell]:
    """Of two keepers' spells of one name, the first one's."""
    squeezed, found = _run_together(text), dict[str, SavedSpell]()
    for user in keepers:
        for name in await visit.store.library_names(visit.place.server, user, "spell"):
            if squeeze(name) in squeezed and squeeze(name) not in found:
                spell = await visit.store.library_entry(visit.place.server, user, SavedSpell, name)
                found |= {squeeze(name): spell} if spell else {}
    return list(found.values())


def _readable(spells: Iterable[SavedSpell], rules: Ruleset) -> list[CustomRow]:
    """One that this edition cannot play is refused when it is cast, and not before."""
    rows = []
    for spell in spells:
        with suppress(Refusal):
            rows.append(read_spell(spell.name, spell.text, rules))
    return rows


async def spells_of(visit: Visit, prep: Prep, rules: Ruleset) -> list[CustomRow]:
    """As the caller has them now. The prepared fight's copy stands in for one that is gone."""
    saved = [await shelf.find(visit, SavedSpell, row.name) for row in prep.spells]
    latest = {squeeze(row.name): row for row in _readable(filter(None, saved), rules)}
    return [latest.get(squeeze(row.name), row) for row in prep.spells]


async def with_spells(visit: Visit, state: Encounter, text: str, *, to_cast: str = "") -> Encounter:
    """The fight, with its DMs' spells that the text names. A DM draws on no other DM's."""
    keepers = [visit.caller.id] if visit.caller.id in state.dms else state.dms
    if not (spells := await _spells_named(visit, keepers, f"{text} {to_cast}")):
        return state
    rules = EDITIONS[state.edition]
    state = with_new_rows(state, _readable(spells, rules))
    copied = {squeeze(row.name) for row in state.custom}
    for spell in spells:
        if squeeze(spell.name) not in copied and squeeze(to_cast).endswith(squeeze(spell.name)):
            raise Refusal(
                f"{spell.name} was saved by {EDITIONS[spell.edition].title}, and names an effect "
                f"that {rules.title} lacks. The DM can save it again with /spell save."
            )
    return state


async def copy_spells(visit: Visit, text: str, *, to_cast: str = "") -> None:
    """Into the visit's fight. They are stored with the command's change, if it makes one."""
    if text or to_cast:
        visit.change_state(await with_spells(visit, visit.record.state, text, to_cast=to_cast))


async def rules_with_own_spells(visit: Visit, text: str) -> Ruleset:
    """This channel's rules, knowing the caller's spells that the text names, and no others."""
    here = await visit.rules_here()
    rules = EDITIONS[here.key].at_table(here.house.as_options())
    return rules.with_rows(_readable(await _spells_named(visit, [visit.caller.id], text), rules))
