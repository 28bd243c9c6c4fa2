"""/monster and /spell: a DM's own bestiary and spells, which nobody else can see."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import structs

from bot import commands
from bot.combat.attack.stat_line import stat_line
from bot.combat.creatures.doubts import doubt_about_name
from bot.combat.creatures.memory import proper_name
from bot.combat.library import Kind, SavedMonster, SavedSpell
from bot.combat.ruleset import Ruleset
from bot.combat.state import MONSTERS, Combatant
from bot.combat.stats import Sheet
from bot.combat.text import Refusal, did_you_mean, listed, singular, squeeze
from bot.editions import EDITIONS
from bot.manager import custom, shelf
from bot.manager.requests import Reply
from bot.manager.visit import Visit
from bot.statblock import book, read_line
from bot.statblock.additions import read_addition
from bot.statblock.lines import entry
from bot.statblock.spells import EXAMPLE, read_spell
from bot.views.cards import faint, message
from bot.views.spells import spell_lines

_HOW_TO_SAVE: dict[Kind, str] = {
    "monster": "Save one with /monster save name:Bog Ghoul like:ghoul stats:HD 3.",
    "spell": f"Save one with /spell save name:flame dart stats:{EXAMPLE}.",
}
_KEEPS_ITS_COPY = "A running fight that has it keeps its own copy."


async def save_monster(visit: Visit, command: commands.MonsterSave) -> Reply:
    if not (command.stats or command.like):
        raise Refusal("Give its numbers in stats:, a bestiary entry in like:, or both.")
    rules = await custom.rules_with_own_spells(visit, command.stats or "")
    own = await custom.own_monster(visit, rules, command.like or command.name)
    sheet, *squads = read_addition(rules, command.name, command.stats, command.like, None, own)
    if squads or len(sheet.hp) > 1:
        raise Refusal("That is several creatures. Save one kind, or keep a band with /prep save.")
    if book.is_only_changes(sheet.stats):
        raise Refusal(
            "It needs an AC, Hit Dice or a class. Give those, or name a monster in like:."
        )
    kept = structs.replace(sheet, name=command.name, remarks=(), asides=(), offer="")
    replaces = await shelf.put(visit, SavedMonster(command.name, rules.key, kept))
    lines = [
        *_monster_lines(rules, kept),
        *(f"⚠ {remark}" for remark in sheet.remarks),
        *(f"↳ {aside}" for aside in sheet.asides),
    ]
    if not replaces and (namesake := book.entry_called(rules, command.name)):
        lines.append(f"⚠ In your fights it takes the place of the bestiary's {namesake}.")
    lines.append(_saved(rules, f"/add name:{command.name}", replaces=replaces))
    return Reply(private=message(command.name, lines, "secret"))


def _monster_lines(rules: Ruleset, sheet: Sheet) -> Iterator[str]:
    """Hit points that are not written are rolled as it is added."""
    who = Combatant(1, sheet.name, sheet.name, 1, MONSTERS, sheet.stats, gear=sheet.gear)
    who.hp = who.max_hp = next(iter(sheet.hp), None)
    yield stat_line(rules, [who], rolls_hit_points=True)
    if doubt := doubt_about_name(rules, who):
        yield f"⚠ {doubt.replace(str(who), sheet.name)}"


def _saved(rules: Ruleset, use: str, *, replaces: bool) -> str:
    old = f" It replaces the old one. {_KEEPS_ITS_COPY}" if replaces else ""
    return faint(f"Saved, by {rules.title}, for fights that you run here: {use}.{old}")


async def show_monster(visit: Visit, command: commands.MonsterShow) -> Reply:
    rules = await visit.rules_here()
    if saved := await shelf.find(visit, SavedMonster, command.name):
        own_rules = EDITIONS[saved.edition].at_table(rules.house.as_options())
        lines = [*_monster_lines(own_rules, saved.sheet), faint(f"Yours, by {own_rules.title}.")]
        return Reply(private=message(saved.name, lines, "secret"))
    if (name := book.entry_called(rules, command.name)) is None:
        known = [*await shelf.names(visit, "monster"), *rules.catalog.monsters.items]
        raise Refusal(
            f"Neither you nor {rules.title} has a monster called {command.name}."
            f"{did_you_mean(singular(command.name), known)} /help topic:monsters lists the book's."
        )
    sheet = structs.replace(entry(rules, name), name=name.title())
    lines = [*_monster_lines(rules, sheet), faint(f"From the bestiary of {rules.title}.")]
    return Reply(private=message(sheet.name, lines))


async def delete_monster(visit: Visit, command: commands.MonsterDelete) -> Reply:
    saved = await shelf.take_out(visit, SavedMonster, command.name)
    rules = EDITIONS[saved.edition].at_table((await visit.rules_here()).house.as_options())
    was = next(_monster_lines(rules, saved.sheet))
    return Reply(private=message("", [f"Deleted {saved.name}: {was}", faint(_KEEPS_ITS_COPY)]))


async def save_spell(visit: Visit, command: commands.SpellSave) -> Reply:
    rules = await visit.rules_here()
    saved = SavedSpell(command.name, rules.key, command.stats)
    lines = list(_spell_lines(rules, saved))
    namesake = proper_name(EDITIONS[rules.key].catalog, command.name)
    _check_spell_name(rules, command.name, namesake)
    replaces = await shelf.put(visit, saved)
    if namesake and not replaces:
        lines.append(f"⚠ In your fights it takes the place of the book's {namesake}, for everyone.")
    lines.append(_saved(rules, f"/declare action:cast using:{command.name}", replaces=replaces))
    return Reply(private=message(command.name, lines, "secret"))


def _check_spell_name(rules: Ruleset, name: str, namesake: str | None) -> None:
    if namesake and squeeze(namesake) != squeeze(name):
        raise Refusal(
            f"“{name}” would be taken for the book's {namesake}. Use that very name to replace "
            "it, or else a new one."
        )
    with suppress(Refusal):
        memorised = read_line(f"memorised {name}", EDITIONS[rules.key]).stats.memorised
        if namesake or [*map(squeeze, memorised)] == [squeeze(name)]:
            return
    raise Refusal(
        f"“{name}” would not be read as one spell in a stat line. Give a name with no comma, "
        "semicolon, count or “and”."
    )


def _spell_lines(rules: Ruleset, saved: SavedSpell) -> Iterator[str]:
    rules = rules.with_rows([read_spell(saved.name, saved.text, rules)])
    spell = rules.catalog.spellbook.find(saved.name)
    assert spell
    return spell_lines(rules, spell)


async def show_spell(visit: Visit, command: commands.SpellShow) -> Reply:
    here = await visit.rules_here()
    rules = EDITIONS[here.key].at_table(here.house.as_options())  # with nobody else's spells
    if saved := await shelf.find(visit, SavedSpell, command.name):
        lines = list(_spell_lines(EDITIONS[saved.edition], saved))
        return Reply(private=message(saved.name, [*lines, faint(f"Yours: {saved.text}")], "secret"))
    if spell := rules.catalog.spellbook.find(command.name):
        return Reply(private=message(spell.name, spell_lines(rules, spell), "magic"))
    known = [*await shelf.names(visit, "spell"), *rules.catalog.spellbook.items]
    raise Refusal(
        f"Neither you nor {rules.title} has a spell called {command.name}."
        f"{did_you_mean(command.name, known)} /spell list shows yours."
    )


async def delete_spell(visit: Visit, command: commands.SpellDelete) -> Reply:
    saved = await shelf.take_out(visit, SavedSpell, command.name)
    lines = [f"Deleted {saved.name}: {saved.text}", faint(_KEEPS_ITS_COPY)]
    return Reply(private=message("", lines))


async def list_all(visit: Visit, command: commands.MonsterList | commands.SpellList) -> Reply:
    kind: Kind = "monster" if isinstance(command, commands.MonsterList) else "spell"
    lines = [f"You have none on this server. {_HOW_TO_SAVE[kind]}"]
    if names := await shelf.names(visit, kind):
        lines = [f"{listed(names, most=len(names))}.", faint(f"/{kind} show gives one in full.")]
    return Reply(private=message(f"Your {kind}s", lines, "secret"))
