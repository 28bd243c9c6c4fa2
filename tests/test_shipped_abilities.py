"""Every ability of every shipped monster, and every spell, is played or named to the DM. Each is
provoked in a fight, since a trait that reads well may still never come up."""

import re

import pytest
from msgspec import structs

from bot.combat.creatures.defences import kind_of
from bot.combat.events import Attack, EffectGained, Note, Save, Spell, StatusChanged, Wounded
from bot.combat.state import Combatant
from bot.combat.traits import (
    Affliction,
    Drain,
    Grip,
    Missile,
    Power,
    Presence,
    Rake,
    Reminder,
)
from bot.combat.traits.remarks import not_played
from bot.editions import EDITIONS
from bot.statblock import read_line
from tests.combat.improviser import Improviser
from tests.test_shipped_data import each

ACTIVE = Affliction | Drain | Grip | Missile | Power | Presence | Rake | Reminder
VICTIM = "F1; AC 9; hp 900; SZ S; weapon sword +5, spear +5, mace +5, long bow +5"
ITEM_OF_HARM = {"lightning": "lightning bolt", "cold": "ice storm", "spells": "magic missile"}
WEAPON_OF_HARM = {"fire": "torch", "holy": "holy water", "blunt": "mace", "piercing": "spear"}
WEAPON_OF_HARM |= {"missiles": "long bow"}


class Arena:
    """Ann against one monster, which has only the trait that is on trial, at every chance."""

    def __init__(self, edition, line, text):
        self.play = Improviser(edition, seed=1)
        self(
            f"/encounter start edition:{edition} rules:morale=off",
            f"/add name:Ann side:party stats:{VICTIM}",
            f"/add name:It stats:{line}",
            "/edit who:It stats:hp 500; THAC0 -20; MR 0",
        )
        it = self.play.state.combatants[2]
        it.stats = structs.replace(
            it.stats, traits=(re.sub(r"(?<=[a-z]) \d+%(?![^(]*\))", "", text),)
        )

    def __call__(self, *lines):
        return [event for line in lines for event in self.play.play("dm", line)]

    def round(self, ann="wait", it="wait"):
        orders = (f"/declare who:Ann action:{ann}", f"/declare who:It action:{it}")
        return self(*orders, "/init", "/resolve")

    def it_hits(self):
        """Natural twenties come up within a few routines."""
        for _ in range(200):
            yield from self("/attack who:It target:Ann", "/hp who:Ann change:=900")[:-1]

    def ann_hits(self, using="sword"):
        return self(f"/attack who:Ann target:It using:{using} mods:+40 rolls:19")

    def harm(self, harm):
        if self.play.catalog.items.find(f"wand of {harm}"):
            return self.round(ann=f"item using:wand of {harm} target:It")
        if harm in ITEM_OF_HARM:
            return self.round(ann=f"item using:wand of {ITEM_OF_HARM[harm]} target:It")
        if harm in ("acid", "poison"):
            return self(f"/hp who:It change:-5 {harm}")
        return self.ann_hits(WEAPON_OF_HARM.get(harm, "sword"))

    def provoke(self, trait):
        moment = getattr(trait, "moment", trait.name)
        if isinstance(trait, Affliction | Drain | Grip | Rake) or moment == "hit":
            return self.it_hits()
        if isinstance(trait, Power):
            action = "breath" if trait.name == "breath" else f"ability using:{trait.word}"
            return self.round(it=f"{action} target:Ann")
        if isinstance(trait, Missile):
            return self.round(it="throw")
        if moment == "harmed":
            return self.harm(min(trait.harms))
        if moment == "bespelled":
            return self.harm("spells")
        if moment == "slain":
            return self("/hp who:It change:-999")
        return [*self.ann_hits(), *self.round()]


def shows(trait, event):
    if isinstance(trait, Reminder):
        return isinstance(event, Note) and event.audience == "dm" and trait.text in event.text
    if isinstance(trait, Drain):
        return isinstance(event, Note) and "To confirm: drain" in event.text
    if isinstance(trait, Missile | Rake):
        return isinstance(event, Attack) and event.weapon == getattr(trait, "word", "rake")
    return isinstance(event, Save | Wounded | EffectGained | StatusChanged)


@each("monsters", inherited=False)
def test_every_ability_of_a_monster_is_played_or_announced(edition, name):
    rules = EDITIONS[edition]
    line = rules.catalog.monsters.items[name]
    stats = read_line(line, rules).stats
    assert (not_played(stats.abilities, rules.own_traits), stats.notes) == ([], None)
    assert [spell for spell in stats.spells if not rules.catalog.spellbook.find(spell)] == []
    for text, trait in stats.abilities.by_text.items():
        if isinstance(trait, ACTIVE):
            events = Arena(edition, line, text).provoke(trait)
            assert any(shows(trait, event) for event in events), text


@each("monsters", inherited=False)
def test_every_monster_has_a_size_a_value_and_a_kind(edition, name):
    rules = EDITIONS[edition]
    stats = read_line(rules.catalog.monsters.items[name], rules).stats
    assert None not in (stats.size, stats.xp, kind_of(rules, Combatant(1, "", "", 1, "", stats)))


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_bestiary_has_two_hundred_kinds(edition):
    sizes = r"^(?:small|medium|large|huge|light|heavy|young|old|lesser|greater|\w+-headed) "
    assert (
        len({re.sub(sizes, "", name) for name in EDITIONS[edition].catalog.monsters.items}) >= 200
    )


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("war horse", "War Horse"),
        ("horse, war", "War Horse"),
        ("Horse (war)", "War Horse"),
        ("Giant, Hill", "Hill Giant"),
        ("dragon, red", "Red Dragon"),
        ("wererat", "Wererat"),
        ("were-rat", "Were-Rat"),
        ("doppelganger", "Doppelganger"),
        ("doppleganger", "Doppleganger"),
    ],
)
def test_a_dms_own_word_finds_a_monster(table, edition, word, name):
    table.start(f"edition:{edition}")(f"/add name:{word}")
    assert table.who(name)["ac"] is not None


@each("spellbook", inherited=False)
def test_every_spell_is_cast_with_no_time_typed_and_is_played_or_announced(edition, name):
    catalog, play = EDITIONS[edition].catalog, Improviser(edition, seed=1)
    spell, rule = catalog.spellbook.items[name], catalog.spells.items.get(name)
    for line in (
        f"/encounter start edition:{edition} rules:morale=off",
        f"/add name:Caster side:party stats:{next(iter(spell.levels))} 20; hp 20; THAC0 1",
        "/add name:Victim stats:AC 10; HD 1; hp 20",
        "/declare who:Victim action:wait",
        f"/declare who:Caster action:cast using:{name} target:Victim",
        "/init",
    ):
        play.play("dm", line)
    caster = play.state.combatants[1]
    caster.casting = max(0, (caster.orders.time or 0) - 1)  # as if its earlier rounds had passed
    events = play.play("dm", "/resolve")
    assert [event.spell for event in events if isinstance(event, Spell)] == [name]
    told = " ".join(e.text for e in events if isinstance(e, Note) and e.audience == "dm")
    left = (rule.apply, rule.aside) if rule else (spell.apply or "changes no roll",)
    assert all(text.rstrip(".") in told for text in left)


@each("spells")
def test_a_played_spell_agrees_with_the_spellbook(edition, name):
    catalog = EDITIONS[edition].catalog
    rule, spell = catalog.spells.items[name], catalog.spellbook.items[name]
    assert set(rule.lists) == set(spell.levels)
    for kind in spell.levels:
        assert rule.by_class.get(kind, rule).time == spell.times.get(kind, spell.time), kind
