"""Initiative, movement and blows, where B/X is not Basic."""

import pytest

from tests.editions.basic.cast import (
    ARCHER,
    FIGHTER,
    MAGE,
    ORC,
    damage,
    needed,
    order,
    play,
    position,
    strikers,
)
from tests.editions.bx.fights import fight

ANN_FIRST, ORC_FIRST, TOGETHER = [["Ann"], ["Orc"]], [["Orc"], ["Ann"]], [["Ann", "Orc"]]


@pytest.mark.parametrize("initiative", ["side", "individual"])
@pytest.mark.parametrize(
    ("weapon", "action", "steps"),
    [
        ("two-handed sword", "attack", ORC_FIRST),
        ("crossbow", "shoot", ORC_FIRST),
        ("long bow", "shoot", ANN_FIRST),
        ("staff", "cast using:magic missile", ANN_FIRST),
    ],
)
def test_slow_weapons_always_go_last(table, initiative, weapon, action, steps):
    fight(table, f"initiative={initiative}", "distance:30", Ann=f"Elf 1; weapon {weapon}")
    table.declare(Ann=action, Orc="wait")
    table(f"/init rolls:{'6 1' if initiative == 'side' else 'Ann=6, Orc=1'}")
    assert table.order() == steps


@pytest.mark.parametrize(
    ("line", "orcs_die"),
    [("F1; Dex 3", 1), ("F1; Dex 4", 2), ("F1; Dex 17", 4), ("F1; Dex 18", 5), ("Halfling 1", 4)],
)
def test_a_three_of_ones_own_ties_with_that_die(table, line, orcs_die):
    fight(table, "initiative=individual", Ann=line).declare(Ann="attack", Orc="attack")
    table(f"/init rolls:Ann=3, Orc={orcs_die}")
    assert table.order() == TOGETHER


def test_why_shows_a_halflings_sum(table):
    fight(table, "initiative=individual", Ann="Halfling 1; Dex 18").declare(Ann="attack")
    assert "die 3, Dexterity +2, halfling +1 = 6" in table("/init rolls:Ann=3", "/why").private


def test_changing_weapons_is_free(table):
    fight(table, Ann="F1; hp 30; weapon sword, mace")
    play(table, Ann="attack using:sword", Orc="wait")
    assert order(table, Ann="attack using:mace", Orc="attack") == ANN_FIRST


def test_a_failed_save_spoils_a_spell(table):
    fight(table, Mo=MAGE).declare(Mo="cast using:magic missile", Orc="wait")
    table("/init rolls:1 6", "/save who:Mo versus:breath rolls:1", "/resolve")
    assert [row["outcome"] for row in table.log("spell")] == ["lost"]


@pytest.mark.parametrize("action", ["smash", "parry", "disarm"])
def test_a_lord_has_no_options(table, action):
    fight(table, Ann="F14; Str 18; weapon sword")
    assert "not an action in B/X D&D" in table.refused(f"/declare who:Ann action:{action}")


def test_a_lord_strikes_once(table):
    fight(table, monsters={"Orc": "AC 9; HD 1; hp 90"}, Ann="F14; Str 18; weapon sword")
    play(table, Ann="attack", Orc="wait")
    assert strikers(table) == ["Ann"]


def test_a_withdrawal_is_half_a_move_and_brings_no_blow(table):
    fight(table, "", "distance:5", Ann=FIGHTER)
    assert "may move 20 ft" in table.refused("/declare who:Ann action:withdraw move:-25")
    play(table, Ann="withdraw", Orc="attack")
    assert (position(table, "Ann"), strikers(table), needed(table, "Orc")) == (-20, ["Orc"], [14])


@pytest.mark.parametrize("mods", ["", "mods:rear"])
def test_a_retreat_gives_2_and_the_shield(table, mods):
    fight(table, "", "distance:5", Ann="F1; AC 4; hp 30; armor chain, shield")
    play(table, Ann="retreat", Orc=f"attack {mods}")
    assert needed(table, "Orc") == [19 - 5 - 2]


@pytest.mark.parametrize("orders", ["attack move:-5", "move move:5", "run"])
def test_there_is_no_shift_in_melee(table, orders):
    fight(table, "", "distance:5", Ann=FIGHTER)
    assert "To move at all" in table.refused(f"/declare who:Ann action:{orders}")


def test_a_move_goes_with_a_shot_but_not_with_a_spell(table):
    fight(table, "", "distance:100", Ann=ARCHER, Mo=MAGE)
    assert "no other movement" in table.refused("/declare who:Mo action:cast using:sleep move:5")
    play(table, Ann="shoot move:40", Mo="wait", Orc="wait")
    assert (position(table, "Ann"), needed(table, "Ann")) == (40, [14 - 1])


def test_a_shot_into_a_melee_is_rolled(table):
    fight(table, "", "distance:30", Ann=FIGHTER, Bob=ARCHER)
    play(table, Ann="attack", Bob="shoot", Orc="wait")
    assert strikers(table) == ["Bob", "Ann"]


@pytest.mark.parametrize(
    ("mods", "number"), [("rear", 19 - 5), ("quarter cover", 15 + 1), ("dense cover", 15 + 4)]
)
def test_the_rear_and_cover(table, mods, number):
    fight(table, monsters={"Orc": "AC 4; HD 1; armor chain, shield"}, Ann=FIGHTER)
    table(f"/attack who:Ann target:Orc mods:{mods}")
    assert needed(table, "Ann") == [number]


@pytest.mark.parametrize(
    ("weapon", "most"), [("javelin", 4), ("staff", 4), ("lance", 6), ("heavy crossbow", 6)]
)
def test_weapon_dice(table, weapon, most):
    fight(table, "", "distance:20", Ann=FIGHTER)
    refusal = table.refused(f"/attack who:Ann target:Orc using:{weapon} rolls:19 {most + 1}")
    assert f"1d{most}" in refusal


def test_strength_adds_to_a_fists_1d2_and_not_to_a_throw(table):
    fight(table, "", "distance:20", Ann="F1; Str 18")
    play(table, rolls="Ann=19 4", Ann="throw using:spear", Orc="wait")
    table("/attack who:Ann target:Orc using:unarmed rolls:19 2")
    assert damage(table, "Ann") == [4, 2 + 3]


def test_a_crossbows_short_range_is_80_feet(table):
    fight(table, "", "distance:80", Ann="F1; weapon crossbow; gear 2 quarrels")
    play(table, Ann="shoot", Orc="wait")
    assert (needed(table, "Ann"), table.who("Ann")["gear"]) == ([14 - 1], {"quarrels": 1})


def test_a_polearm_can_be_set_and_a_lance_cannot(table):
    fight(table, "", "distance:60", Ann="F1; hp 30; Str 13; weapon pole arm, lance")
    assert "a spear or polearm" in table.refused("/declare who:Ann action:set using:lance")
    play(table, "1 6", "Ann=19 7", Ann="set", Orc="charge")
    assert (strikers(table)[0], damage(table, "Ann")) == ("Ann", [(7 + 1) * 2])


def test_any_class_doubles_a_lance(table):
    fight(table, "", "distance:60", Ann="T1; weapon lance; traits mounted")
    play(table, rolls="Ann=19 5", Ann="charge", Orc="wait")
    assert damage(table, "Ann") == [10]


def test_a_backstab_doubles_all_the_damage(table):
    fight(table, Ann="T1; Str 13; weapon dagger +2")
    table("/attack who:Ann target:Orc mods:backstab rolls:19 3")
    assert damage(table, "Ann") == [(3 + 1 + 2) * 2]


def test_the_helpless_are_hit_without_a_roll_only_in_melee(table):
    fight(table, "", "distance:30", Ann=FIGHTER, Bob=ARCHER)("/effect add who:Orc name:held")
    play(table, rolls="Bob=2", Ann="attack", Bob="shoot")
    assert [(row["actor"], row["hit"]) for row in table.log()] == [("Bob", False), ("Ann", True)]


def test_the_blind_cannot_attack(table):
    fight(table, Mo=MAGE)
    said = play(table, rolls="Orc=1", Mo="cast using:light target:Orc", Orc="attack")
    assert "no action (blind)" in said.public
    assert "cannot attack" in table.refused("/declare who:Orc action:attack")
    play(table, Mo="wait")
    assert strikers(table) == []


def test_holy_water_burns_the_undead_for_two_rounds(table):
    foes = {"Zombie": "AC 8; HD 2; hp 30", "Orc": ORC}
    fight(table, "", "distance:10", foes, Ann=FIGHTER, Bob=FIGHTER)
    flask = "throw using:holy water target:"
    play(table, "6 1", "Ann=19 8, Bob=19", Ann=f"{flask}Zombie", Bob=f"{flask}Orc", monsters="wait")
    assert table.who("Zombie")["hp"] == 22
    play(table, party="wait")
    assert (table.who("Zombie")["hp"] < 22, table.who("Orc")["hp"]) == (True, 30)


@pytest.mark.parametrize(
    ("setting", "least", "most"), [("indoors", 20, 120), ("outdoors", 30, 120)]
)
def test_surprise_shortens_the_distance_only_outdoors(table, setting, least, most):
    found = set()
    for _ in range(12):
        fight(table, "", f"setting:{setting}", Ann=FIGHTER)("/surprise rolls:6 1")
        found.add(position(table, "Orc"))
    assert least <= min(found) and 40 < max(found) <= most


@pytest.mark.parametrize(("move", "status"), [(90, "fled"), (120, "ok")])
def test_in_a_dungeon_only_the_faster_evade(table, move, status):
    fight(table, "", "distance:60", {"Orc": f"{ORC}; MV {move}'"}, Ann=FIGHTER, Bob=FIGHTER)
    said = play(table, party="flee", Orc="wait" if status == "fled" else "pursue")
    assert "Evasion" not in said.public
    assert {table.who(name)["status"] for name in ("Ann", "Bob")} == {status}


def test_in_the_wilderness_evasion_is_rolled(table):
    fight(table, "", "setting:outdoors distance:300", Ann=FIGHTER)
    assert "which works" in play(table, rolls="Ann=50", Ann="flee", Orc="wait").public
