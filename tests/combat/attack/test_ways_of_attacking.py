"""Thrown rocks, wings, dives, split routines, two weapons and flasks."""

import pytest

from tests.combat.scenes import BRUTE, HERO, effects, every_edition, hp, play_round, scene, struck

THREE = {"Ann": HERO, "Bob": HERO, "Cy": HERO}
CLAWS = "AC 5; HD 5; hp 30; THAC0 15; D 1d4/1d4/1d8"


@every_edition
def test_a_giant_throws_its_rocks_for_their_own_damage(table, edition):
    giant = f"{BRUTE}; traits hurls rocks 3d10 range 200, poison"
    scene(table, edition, start="distance:150", Giant=giant)
    play_round(table, "monsters", "Giant=19 25", Giant="throw")
    assert (hp(table, "Ann"), table.log("save")) == (5, [])


@every_edition
def test_rocks_fall_short_beyond_their_range(table, edition):
    scene(table, edition, start="distance:700", Giant=f"{BRUTE}; traits hurls rocks 2d8 range 200")
    assert "out of range" in play_round(table, Giant="throw using:rock").public


@every_edition
def test_a_volley_of_spikes_is_as_many_rolls(table, edition):
    scene(table, edition, Beast=f"{BRUTE}; traits hurls spikes 1d6 x6")
    play_round(table, "monsters", "Beast=2 2 2 2 2 2", Beast="throw")
    assert len(struck(table)) == 6


@every_edition
@pytest.mark.parametrize(("grounded", "speed"), [(False, 180), (True, 30)])
def test_a_flyer_moves_at_its_flying_speed(table, edition, grounded, speed):
    scene(table, edition, start="distance:500", Bird=f"{BRUTE}; MV 30'; fly 180'")
    if grounded:
        table("/effect add who:Bird name:grounded")
    play_round(table, Bird="move")
    assert table.who("Bird")["position"] == 500 - (speed // 3 if edition == "basic" else speed)


@every_edition
@pytest.mark.parametrize(
    ("traits", "order"), [("dives +2", "attack"), ("leader", "attack mods:dive")]
)
def test_only_the_first_attack_is_a_dive(table, edition, traits, order):
    scene(table, edition, Bird=f"{BRUTE}; traits {traits}")
    play_round(table, rolls="Bird=2", Bird=order)
    play_round(table, rolls="Bird=2")
    assert [row["needed"] for row in table.log()] == [8, 10]


@every_edition
@pytest.mark.parametrize(
    ("traits", "order"), [("dives double", "attack"), ("charges double", "charge")]
)
def test_a_swoop_or_a_charge_may_do_double_damage(table, edition, traits, order):
    scene(table, edition, Beast=f"{BRUTE}; traits {traits}")
    play_round(table, rolls="Beast=19 4", Beast=order)
    play_round(table, rolls="Beast=19 4", Beast="attack")
    assert [row["damage"] for row in table.log()] == [8, 4]


@every_edition
@pytest.mark.parametrize(
    ("stats", "order", "victims"),
    [
        (f"{CLAWS}; traits splits", "target:Cy, Ann", ["Cy", "Ann", "Cy"]),
        (f"{CLAWS}; traits splits", "target:party", ["Ann"] * 3),
        (CLAWS, "target:Cy, Ann mods:split", ["Cy", "Ann", "Cy"]),
        (CLAWS, "mods:split", ["Ann", "Bob", "Cy"]),
        (CLAWS, "target:Cy, Ann", ["Ann"] * 3),
    ],
)
def test_a_routine_may_be_split_over_several_targets(table, edition, stats, order, victims):
    play_round(scene(table, edition, party=THREE, Beast=stats), Beast=f"attack {order}")
    assert struck(table) == victims


def test_a_routine_that_is_not_split_is_pointed_out(table):
    said = scene(table, party=THREE, Beast=CLAWS).declare(Beast="attack target:Ann, Bob")
    assert "mods:split" in said.private


@every_edition
@pytest.mark.parametrize(("order", "blows"), [("attack", 2), ("attack using:sword", 1)])
def test_two_weapons_may_be_a_standing_style(table, edition, order, blows):
    scene(table, edition, party={"Ann": "F1; hp 9; weapon sword, dagger; traits two weapons"})
    play_round(table, Ann=order, Ogre="wait")
    assert len(struck(table)) == blows


@every_edition
def test_oil_burns_for_two_rounds(table, edition):
    play_round(scene(table, edition), rolls="Ann=19 4", Ann="throw using:oil", Ogre="wait")
    assert (hp(table, "Ogre"), effects(table, "Ogre")) == (26, ["burning"])
    play_round(table)
    after_the_second = hp(table, "Ogre")
    play_round(table)
    assert 26 - 8 <= after_the_second == hp(table, "Ogre") < 26


@pytest.mark.parametrize(
    ("monster", "flask", "taken"),
    [("Goblin", "holy water", 0), ("Wight", "holy water", 6), ("Mummy", "oil", 3)],
)
def test_flasks_in_basic(table, monster, flask, taken):
    scene(table, party={"Ann": "F9; Str 18"}, **{monster: ""})("/edit who:monsters stats:hp 20")
    table(f"/attack who:Ann target:{monster} using:{flask} rolls:19 6")
    assert hp(table, monster) == 20 - taken


def test_the_dm_is_told_when_fire_does_nothing_for_want_of_magic(table):
    scene(table, Ogre=f"{BRUTE}; traits magic only")
    assert "harmed by fire" in table("/attack who:Ann target:Ogre using:oil rolls:19").private
    assert hp(table, "Ogre") == 30


@every_edition
def test_oil_declared_as_an_item_is_pointed_to_throw(table, edition):
    assert "action:throw" in scene(table, edition).refused("/declare who:Ann action:item using:oil")


@every_edition
def test_a_giant_that_is_set_upon_stops_throwing(table, edition):
    scene(table, edition, Giant=f"{BRUTE}; traits hurls rocks 2d8")
    play_round(table, rolls="Giant=2", Giant="throw")
    assert "Giant: throw" in table("/status").private
    assert "Giant: attack" in play_round(table, rolls="Giant=2, Ann=2", Ann="attack").private
