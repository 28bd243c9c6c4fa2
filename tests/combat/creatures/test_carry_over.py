"""A character's lasting state is one value, whether it is on a sheet or in a fight."""

import msgspec
from msgspec import structs

from bot.combat import engine
from bot.combat.commands import Join
from bot.combat.lasting import Effect, Item, Lasting
from bot.combat.state import Caller, Combatant
from bot.combat.stats import Sheet, Stats
from tests.combat.improviser import Improviser

HURT = Lasting(
    hp=6,
    max_hp=21,
    damage_taken=2,
    status="dying",
    effects=(Effect("blind", 0),),
    spent=("sleep",),
    gear=(Item("arrows", 3),),
    experience=1200,
    rested=2,
    rank=2,
)


def joined(sheet):
    play = Improviser("adnd1e", seed=1)
    play.play("dm", "/encounter start rules:outline")
    stored = msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet)
    applied = engine.apply(play.state, Join(), Caller("ann"), play.rules, (stored,))
    return applied.encounter.combatants[1]


def test_every_field_is_copied_into_a_combatant_and_out_again():
    fresh = Combatant(1, "Ann", "Ann", 1, "party", Stats())
    assert fresh.lasting == Lasting()
    for field, default in structs.asdict(Lasting()).items():
        assert getattr(HURT, field) != default, f"give HURT a value for {field}"
    fresh.lasting = HURT
    assert fresh.lasting == HURT


def test_a_stored_sheet_brings_its_wounds_and_effects_into_a_fight():
    lasting = structs.replace(HURT, status="ok")
    who = joined(Sheet(name="Ann", hp=(21,), lasting=lasting))
    assert who.lasting == structs.replace(lasting, rested=0)


def test_a_higher_maximum_on_the_sheet_leaves_the_wounds():
    who = joined(Sheet(name="Ann", hp=(25,), lasting=Lasting(hp=6, max_hp=21)))
    assert (who.hp, who.max_hp) == (10, 25)


def test_a_sheet_with_no_lasting_state_comes_unhurt():
    assert joined(Sheet(name="Ann", hp=(21,))).lasting == Lasting(hp=21, max_hp=21)
