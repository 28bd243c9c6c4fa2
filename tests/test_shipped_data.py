"""Every monster, weapon, condition and spell that ships can be used."""

from collections import Counter
from itertools import takewhile

import pytest

from bot.combat.catalog import plain_dice
from bot.combat.events import Acted, Attack, Note, Spell, Wounded
from bot.combat.state import Effect
from bot.combat.text import squeeze
from bot.editions import EDITIONS
from bot.statblock import read_line
from tests.combat.improviser import Improviser

PARENTS = {"bx": "basic"}


def each(kind, inherited=True):
    """Without `inherited`, a row that a variant takes unchanged is tried only in its parent."""
    rows = [
        (key, name)
        for key, rules in EDITIONS.items()
        for name, row in index(rules, kind).items.items()
        if inherited
        or key not in PARENTS
        or row != index(EDITIONS[PARENTS[key]], kind).items.get(name)
    ]
    return pytest.mark.parametrize(("edition", "name"), rows)


def index(rules, kind):
    return getattr(rules.catalog, kind)


def events_of(edition, *lines):
    """What the last line brings about, in a new fight."""
    play = Improviser(edition, seed=1)
    for line in (f"/encounter start edition:{edition} rules:morale=off", *lines):
        events = play.play("dm", line)
    return events


def variants(spell):
    return [spell, *spell.by_class.values()]


@each("monsters")
def test_every_monster_reads_with_no_remark_and_can_attack(edition, name):
    rules = EDITIONS[edition]
    line = rules.catalog.monsters.items[name]
    sheet = read_line(line, rules)
    assert sheet.remarks == ()
    assert None not in (sheet.stats.ac, sheet.stats.hit_dice)
    events = events_of(
        edition,
        "/add name:Ann side:party stats:F1; AC 9; hp 900",
        f"/add name:It stats:{line}",
        "/attack who:It target:Ann mods:+30",
    )
    blows = [event for event in events if isinstance(event, Attack)]
    assert blows
    assert [blow.missing for blow in blows if blow.missing] == []


@each("weapons")
def test_every_weapon_has_dice_and_can_be_used(edition, name):
    weapon = EDITIONS[edition].catalog.weapons.items[name]
    for text in filter(None, (weapon.damage, weapon.large)):
        assert str(plain_dice(text)) == text
    assert weapon.ranges is None or list(weapon.ranges) == sorted(weapon.ranges)
    events = events_of(
        edition,
        "/add name:Ann side:party stats:F1",
        "/add name:It stats:AC 9; HD 1",
        f"/attack who:Ann target:It using:{name} rolls:20",
    )
    assert [(e.weapon, e.hit, e.missing) for e in events if isinstance(e, Attack)] == [
        (name, True, "")
    ]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("kind", ["weapons", "spells", "conditions", "monsters"])
def test_no_name_or_alias_stands_for_two_things(edition, kind):
    spellings = Counter(
        spelling
        for name, item in index(EDITIONS[edition], kind).items.items()
        for spelling in set(map(squeeze, (name, *getattr(item, "aliases", ()))))
    )
    assert [spelling for spelling, count in spellings.items() if count > 1] == []


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("name", ["mace", "staff", "lance", "sword", "long sword", "long bow"])
def test_the_everyday_weapon_names_exist_in_every_edition(edition, name):
    assert EDITIONS[edition].catalog.weapons.find(name)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_condition_that_is_named_exists(edition):
    catalog, named = EDITIONS[edition].catalog, set()
    for rule in (rule for spell in catalog.spells.items.values() for rule in variants(spell)):
        named |= {rule.stopped_by, rule.parried_by}
        for outcome in rule.outcomes:
            named |= {*outcome.effects, *outcome.on_save, *outcome.ends, outcome.cures_instead}
    for condition in catalog.conditions.items.values():
        named |= set(condition.replaces)
        for dice in filter(None, (condition.extra_damage, condition.each_round)):
            assert plain_dice(dice).count
    assert named - {"", *catalog.conditions.items} == set()


@each("spells")
def test_every_spell_has_a_visible_result_at_every_level(edition, name):
    spell = EDITIONS[edition].catalog.spells.items[name]
    for kind in {"magic-user", *spell.by_class}:
        for level in (1, 6, 20):
            result = cast(edition, name, f"{kind} {level}")
            assert result, f"{name} does nothing for a {kind} of level {level}"


def cast(edition, name, caster):
    """What the table sees after the words of the spell, on a foe whose every save fails."""
    play = Improviser(edition, seed=1)
    for line in (
        f"/encounter start edition:{edition} rules:morale=off",
        f"/add name:Caster side:party stats:{caster}; hp 20 (40); THAC0 1",
        "/add name:Victim stats:AC 10; HD 1; hp 20 (40)",
        "/declare who:Victim action:wait",
        f"/declare who:Caster action:cast using:{name} target:Victim time:1",
        "/init",
    ):
        play.play("dm", line)
    victim = play.state.combatants[2]
    victim.effects = (Effect("prone", since=1, level=1),)  # something to dispel
    events = play.play("dm", "/resolve rolls:Victim=1")
    (start,) = (i for i, e in enumerate(events) if isinstance(e, Spell) and e.outcome == "cast")
    after = takewhile(lambda event: not isinstance(event, Acted), events[start + 1 :])
    return [
        event
        for event in after
        if event.audience == "table"
        and (isinstance(event, Wounded) or (isinstance(event, Note) and "unaff" not in event.text))
    ]
