"""What a menu may offer a combatant, and how a choice fits into a token."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from zlib import crc32

from bot.combat.attack.missiles import own_missile_word
from bot.combat.attack.supplies import supplied, supply_of, throwables
from bot.combat.attack.weapons import at_hand, suits, weapon_of
from bot.combat.creatures.memory import find_spell, proper_name, spells_left
from bot.combat.fight import Fight
from bot.combat.magic.declared import item_names
from bot.combat.magic.items import is_used_up, magic_items
from bot.combat.magic.powers import powers_of
from bot.combat.round.repeating import allowed
from bot.combat.ruleset import Ruleset
from bot.combat.state import Combatant, Declaration
from bot.combat.stats import Arm
from bot.combat.text import Refusal
from bot.combat.traits import Power
from bot.views.cards import Choice, Menu

PAGE = 25
MORE = "more"
NO_TARGET = "-"
AIMED = ("cast", "item", "ability", "breath")  # released; menus now ask `Action.magic`
_LISTS = {"cleric", "druid", "magic-user", "illusionist"}
_BY_WEAPON = ("attack", "shoot", "throw")


def fingerprint(name: str) -> str:
    """Stands for a name in a token, where the name itself might not fit."""
    return f"{crc32(name.encode()):x}" if name else ""


def paged(
    prompt: str, token: str, choices: Sequence[Choice], page: int = 0, several: bool = False
) -> Menu:
    """The last entry of a full page turns to the next, and the last page back to the first."""
    if len(choices) > PAGE:
        pages = -(-len(choices) // (PAGE - 1))
        page %= pages
        turn = Choice(f"More… (page {page + 1} of {pages})", f"{MORE}{page + 1}")
        choices = [*choices[page * (PAGE - 1) : (page + 1) * (PAGE - 1)], turn]
    return Menu(prompt, token, tuple(choices), several)


def usable(fight: Fight, who: Combatant) -> list[str]:
    """Everything that a menu may offer it to use."""
    own, catalog = [*map(str, who.stats.weapons), *who.stats.spells], fight.rules.catalog
    own += [own_missile_word(who), *(power.word for power in _powers(who))]
    own += [*who.stats.memorised, *(item.name for item in who.gear)]
    own += map(str, throwables(fight.rules, who))
    return list(dict.fromkeys([*own, *catalog.spells.items, *item_names(catalog)]))


def own_spells(fight: Fight, who: Combatant) -> dict[str, str]:
    """Those of its own that it can still cast, each with its label."""
    counted = {name: f"{name} ({count} left)" for name, count in spells_left(who).items()}
    free = (n for n in who.stats.spells if not find_spell(fight.rules, who.stats.memorised, n))
    return counted | {name: name for name in free}


def of_its_classes(rules: Ruleset, who: Combatant | None, spells: Iterable[str]) -> list[str]:
    """Leaves out the spells of other classes. One with no caster's class may be offered any."""
    catalog, classes = rules.catalog, who.stats.classes if who else ()
    own = {
        name for each in classes for name in (each.name, *rules.borrowed_spells.get(each.name, ()))
    }

    def is_its_own(name: str) -> bool:
        rule, entry = catalog.spells.items.get(name), catalog.spellbook.items.get(name)
        lists = {*(rule.lists if rule else ()), *(entry.levels if entry else ())}
        return not lists or bool(lists & own)

    every = sorted(spells)
    return [name for name in every if is_its_own(name)] if own & _LISTS else every


def own_items(who: Combatant) -> dict[str, str]:
    return {
        item.name: f"{item.name} ({item.count} left)" if is_used_up(item) else item.name
        for item in magic_items(who)
        if item.count
    }


def shots_left(fight: Fight, who: Combatant, action: str, using: str) -> str:
    """The end of a label, for a weapon whose missiles are counted."""
    if not (who.gear and using and fight.rules.actions[action].arms in ("thrown", "fired")):
        return ""
    with suppress(Refusal):
        if item := supply_of(fight.rules, who, supplied(fight.rules, who, Arm.read(using))):
            return f" ({item.count} left)"
    return ""


def _powers(who: Combatant) -> list[Power]:
    return [*powers_of(who, breaths=True), *powers_of(who, breaths=False)]


def legal_deeds(
    fight: Fight, who: Combatant, but: Container[str] = ()
) -> Iterator[tuple[str, str]]:
    """Each action that it may declare now, with each weapon that suits it."""
    for name, action in fight.rules.actions.items():
        if name in but:
            continue
        arms = [""]
        if action.arms and not action.bare_handed:
            fitting = [
                str(a)
                for a in at_hand(fight.rules, who)
                if suits(weapon_of(fight.rules, a), action.arms)
            ]
            if action.arms == "thrown" and who.gear:
                listed = {supply_of(fight.rules, who, Arm.read(name)) for name in fitting}
                spare = throwables(fight.rules, who)
                fitting += [str(a) for a in spare if supply_of(fight.rules, who, a) not in listed]
            arms = fitting or ([""] if action.arms == "melee" and not action.braces else [])
            arms += filter(None, [own_missile_word(who)] if action.arms == "thrown" else [])
            if name == "attack" and who.stats.abilities.has("two weapons"):
                arms.insert(0, "")
        powers = powers_of(who, breaths=action.breathes) if action.magic == "innate" else []
        if powers:
            words = (each.word for each in powers)
            yield from ((name, w) for w in words if allowed(fight, who, Declaration(name, using=w)))
            if action.breathes:
                continue
        for using in arms if name in _BY_WEAPON else arms[:1]:
            trial = _some_spell(fight, who) if action.magic == "spell" else using
            if _suits_its_class(fight, who, name) and allowed(
                fight, who, Declaration(name, using=trial)
            ):
                yield name, using if name in _BY_WEAPON else ""


def _some_spell(fight: Fight, who: Combatant) -> str:
    """One with which to try whether it can cast at all. Empty if it has none left."""
    catalog = fight.rules.catalog
    names = own_spells(fight, who) if who.stats.memorised else catalog.spells.items
    return next((name for name in names if proper_name(catalog, name)), "")


def _suits_its_class(fight: Fight, who: Combatant, name: str) -> bool:
    """Whether a menu should offer it. What is left out can still be typed."""
    action, classed = fight.rules.actions[name], bool(who.stats.classes)
    if action.turns_undead:
        return fight.rules.turning.level_of(who) > 0
    if action.magic == "spell":
        return not classed or who.stats.is_caster
    return not (classed and name == "breath")


def in_like_case(members: Sequence[Combatant]) -> list[list[Combatant]]:
    """Splits a group where its orders or its choices may differ."""
    alike: dict[tuple[object, ...], list[Combatant]] = {}
    for who in members:
        case = (
            who.declared,
            who.last_declared,
            bool(who.engaged),
            who.effects,
            who.spent,
            who.gave_up,
        )
        alike.setdefault(case, []).append(who)
    return list(alike.values())


def deeds_of_any(
    fight: Fight, members: Sequence[Combatant], but: Container[str] = ()
) -> list[tuple[str, str]]:
    deeds = (deed for some in in_like_case(members) for deed in legal_deeds(fight, some[0], but))
    return list(dict.fromkeys(deeds))
