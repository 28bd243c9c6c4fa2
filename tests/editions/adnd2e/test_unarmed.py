"""Punching, wrestling and overbearing."""

import pytest

from tests.editions.adnd2e.fights import FIGHTER, column, fight, play

BRUTE = "HD 1; AC 10; hp 90; D 1d4"


def effects(table, name="Orc"):
    return table.who(name)["effects"]


@pytest.mark.parametrize(
    ("roll", "name", "damage"),
    [(20, "haymaker", 2), (19, "wild swing", 0), (18, "rabbit punch", 1), (15, "jab", 2)],
)
def test_punch_is_read_from_the_attack_roll(table, roll, name, damage):
    said = play(fight(table, orc=BRUTE), rolls=f"Ann={roll} 100", Ann="pummel", Orc="wait")
    assert name in said.public.lower()
    assert table.who("Orc")["hp"] == 90 - damage


def test_punch_is_read_from_the_modified_roll_and_adds_strength(table):
    fight(table, ann="F1; Str 17; hp 9", orc=BRUTE)
    said = play(table, rolls="Ann=14 100", Ann="pummel", Orc="wait")
    assert "jab" in said.public.lower()
    assert table.who("Orc")["hp"] == 87


@pytest.mark.parametrize(("percent", "blows"), [(10, 0), (11, 1)])
def test_haymaker_knocks_out_one_time_in_ten(table, percent, blows):
    play(fight(table, orc=BRUTE), rolls=f"Ann=20 {percent}", Ann="pummel")
    assert len(table.log(actor="Orc")) == blows


def test_punch_knocks_out_and_never_kills(table):
    fight(table, orc="HD 1; AC 10; hp 1; D 1d4")
    play(table, rolls="Ann=20 100", Ann="pummel")
    assert table.who("Orc")["status"] == "ok"
    assert table.log(actor="Orc") == []


def test_natural_one_can_land_a_punch(table):
    fight(table, ann="F13; hp 9", orc=BRUTE)
    play(table, rolls="Ann=1 100", Ann="pummel", Orc="wait")
    assert column(table, "hit") == [True]


@pytest.mark.parametrize("action", ["pummel", "grapple", "overbear"])
def test_armed_defender_strikes_first_with_four_to_hit_and_damage(table, action):
    play(fight(table), rolls="Orc=10 3, Ann=2", Ann=action, Orc="wait")
    assert column(table, "actor") == ["Orc", "Ann"]
    assert (column(table, "needed", "Orc"), table.who("Ann")["hp"]) == ([10], 83)


@pytest.mark.parametrize("order", ["pummel", "cast using:fireball target:Ann"])
def test_defender_with_no_weapon_in_hand_does_not_strike_first(table, order):
    play(fight(table), rolls="Ann=2", Ann="pummel", Orc=order)
    assert column(table, "actor")[0] == "Ann"


@pytest.mark.parametrize("action", ["pummel", "grapple"])
def test_bare_hands_do_not_hurt_what_needs_a_magic_weapon(table, action):
    fight(table, orc=f"{BRUTE}; traits magic only")
    play(table, rolls="Ann=20", Ann=action, Orc="wait")
    assert table.who("Orc")["hp"] == 90


@pytest.mark.parametrize(
    ("armor", "penalty"),
    [("leather", 0), ("studded", 1), ("chain", 2), ("plate", 5), ("full plate", 10)],
)
def test_armour_hampers_a_wrestler(table, armor, penalty):
    play(fight(table, ann=f"F1; hp 90; armor {armor}", orc=BRUTE), Ann="grapple")
    assert column(table, "needed", "Ann") == [10 + penalty]


@pytest.mark.parametrize(("roll", "name", "count"), [(15, "arm lock", 11), (18, "kick", 8)])
def test_wrestling_hold_hinders_and_a_kick_does_not(table, roll, name, count):
    said = play(fight(table, orc=BRUTE), rolls=f"Ann={roll}", Ann="grapple", Orc="wait")
    assert name in said.public.lower()
    assert table.who("Orc")["hp"] == 89
    table.declare(Ann="grapple", Orc="attack")
    table("/init rolls:1 5")
    assert f"= {count}" in table("/why who:Orc").text


def test_hold_kept_up_does_one_more_each_round(table):
    fight(table, orc=BRUTE)
    left = []
    for _ in range(3):
        play(table, rolls="Ann=15", Ann="grapple", Orc="wait")
        left.append(table.who("Orc")["hp"])
    assert left == [89, 87, 84]


def test_throw_breaks_a_hold(table):
    fight(table, orc=BRUTE)
    play(table, rolls="Ann=15", Ann="grapple", Orc="wait")
    play(table, rolls="Orc=12", Ann="grapple", Orc="grapple")
    assert effects(table)
    table("/edit who:Ann stats:AC 10")
    play(table, rolls="Orc=12", Ann="grapple", Orc="grapple")
    assert not effects(table)


def test_weapon_hit_breaks_a_hold(table):
    fight(table, orc=BRUTE, monsters={"Gnoll": FIGHTER})
    play(table, rolls="Ann=15", Ann="grapple target:Orc", Orc="wait", Gnoll="wait")
    assert effects(table)
    play(table, "10 1", "Gnoll=19 1, Ann=2", Ann="grapple target:Orc", Gnoll="attack")
    assert not effects(table)


def test_hold_ends_when_the_wrestler_does_something_else(table):
    fight(table, orc=BRUTE)
    play(table, rolls="Ann=15", Ann="grapple", Orc="wait")
    play(table, Ann="parry")
    assert not effects(table)


@pytest.mark.parametrize(("size", "needed"), [("S", 6), ("M", 10), ("L", 14), ("H", 18)])
def test_overbearing_goes_by_size_and_pulls_the_foe_down(table, size, needed):
    fight(table, orc=f"{BRUTE}; SZ {size}")
    play(table, rolls=f"Ann={needed}", Ann="overbear", Orc="wait")
    assert (column(table, "needed"), effects(table)) == ([needed], ["prone"])
    assert table.who("Orc")["hp"] == 90


def test_crowd_overbears_with_one_roll_at_its_worst_thac0(table):
    fight(table, ann="F9; hp 9", orc=BRUTE, party={"Bob": "F1; hp 9", "Cy": "F5; hp 9"})
    play(table, Ann="overbear", Bob="overbear", Cy="overbear", Orc="wait")
    assert column(table, "needed") == [20 - 10 - 2]


def test_one_cut_down_while_closing_does_not_help_to_overbear(table):
    fight(table, party={"Bob": "F1; AC 5; hp 1", "Cy": FIGHTER})
    rush = dict.fromkeys(("Ann", "Bob", "Cy"), "overbear")
    play(table, rolls="Orc=2 19 1 2", Orc="wait", **rush)
    assert column(table, "actor") == ["Orc", "Orc", "Orc", "Ann"]
    assert column(table, "needed", "Ann") == [15 - 1]
