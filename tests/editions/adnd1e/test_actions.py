"""Moving, charging, leaving a melee, parleying and unarmed combat."""

import pytest

from tests.editions.adnd1e.fights import FIGHTER, ORC, blow, column, fight, order, play

KNIGHT = "F1; AC 2; hp 90; Dex 16; armor chain, shield; weapon long sword"


def position(table, name="Ann"):
    return table.who(name)["position"]


@pytest.mark.parametrize(
    ("start", "reached", "blows"),
    [
        ("distance:10", 0, 1),
        ("distance:100", 90, 1),
        ("distance:101", 90, 0),
        ("distance:280 setting:outdoors", 270, 1),
    ],
)
def test_a_9_inch_fighter_closes_90_feet_and_strikes_within_10(table, start, reached, blows):
    fight(table, {"Ann": f"{FIGHTER}; MV 9"}, start=start)
    play(table, "6 1", Ann="attack target:Orc", Orc="wait")
    assert (position(table), len(table.log())) == (reached, blows)


@pytest.mark.parametrize(("rule", "blows"), [("true", 1), ("false", 0)])
def test_closing_allows_a_blow_only_with_move_and_act(table, rule, blows):
    fight(table, rules=f"move_and_act={rule}", start="distance:60")
    play(table, "6 1", Ann="attack target:Orc", Orc="wait")
    assert (position(table), len(table.log())) == (50, blows)


def test_a_move_goes_as_far_as_declared(table):
    play(fight(table, start="distance:100"), "6 1", Ann="move move:40", Orc="move move:-30")
    assert (position(table), position(table, "Orc")) == (40, 130)


@pytest.mark.parametrize(("feet", "needed"), [(250, [12]), (251, [])])
def test_a_charge_is_a_double_move_at_plus_2(table, feet, needed):
    play(fight(table, start=f"distance:{feet}"), "6 1", Ann="charge target:Orc", Orc="wait")
    assert (position(table), column(table.log(), "needed")) == (240, needed)


def test_a_charge_strikes_even_without_move_and_act(table):
    fight(table, rules="move_and_act=false", start="distance:60")
    play(table, "6 1", Ann="charge target:Orc", Orc="wait")
    assert len(table.log()) == 1


@pytest.mark.parametrize(
    ("rider", "declared", "damage"),
    [
        ("traits mounted", "charge using:light lance", 9),
        ("MV 12", "charge using:light lance mods:mounted", 9),
        ("MV 12", "charge using:light lance", 5),
        ("traits mounted", "charge using:long sword", 5),
        ("traits mounted", "attack using:light lance", 5),
    ],
)
def test_a_mounted_lance_doubles_its_dice_in_a_charge(table, rider, declared, damage):
    fight(table, {"Ann": f"{FIGHTER}; Str 16; {rider}"})
    play(table, "6 1", "Ann=20 4", Ann=f"{declared} target:Orc", Orc="wait")
    assert column(table.log(), "damage") == [damage]


def test_a_charge_is_allowed_once_in_ten_rounds(table):
    fight(table, monsters={"Orc": "AC 6; HD 1; hp 1", "Chief": ORC})
    play(table, "6 1", "Ann=20 8", Ann="charge target:Orc", monsters="wait")
    for _ in range(2, 11):
        assert "charge" in table.refused("/declare who:Ann action:charge target:Chief")
        play(table, "6 1", Ann="wait")
    play(table, "6 1", Ann="charge target:Chief")
    assert column(table.log(), "round") == [1, 11]


def test_a_monster_does_not_repeat_its_charge(table):
    play(fight(table), "6 1", Ann="wait", Orc="charge target:Ann")
    play(table, "6 1", Ann="wait")
    assert column(table.log(), "needed") == [12, 14]


@pytest.mark.parametrize(
    ("charger", "outline", "book"),
    [(KNIGHT, 17, 15), (FIGHTER, 14, 13), ("F1; AC 10; hp 90; weapon long sword", 9, 9)],
)
def test_by_the_book_a_charger_is_easier_to_hit(table, charger, outline, book):
    for rule, needed in (("outline", outline), ("book", book)):
        fight(table, {"Ann": charger}, {"Orc": "AC 6; HD 1; hp 90; D 1d6"}, f"modifiers={rule}")
        play(table, "6 1", Ann="charge target:Orc", Orc="attack target:Ann")
        assert column(table.log(actor="Orc"), "needed") == [needed]


@pytest.mark.parametrize(
    ("rule", "weapon", "dice", "steps"),
    [
        ("outline", "spear", "6 1", "Ann, Orc"),
        ("book", "spear", "6 1", "Orc, Ann"),
        ("book", "spear", "3 3", "Orc, Ann"),
        ("outline", "dagger", "1 6", "Orc, Ann"),
        ("book", "dagger", "1 6", "Ann, Orc"),
    ],
)
def test_by_the_book_the_longer_weapon_meets_a_charge_first(table, rule, weapon, dice, steps):
    fight(table, rules=f"modifiers={rule}")
    orders = {"Ann": "charge target:Orc", "Orc": f"attack using:{weapon} target:Ann"}
    assert order(table, dice, **orders) == steps


def test_by_the_book_the_longer_weapon_meets_a_charge_from_afar(table):
    fight(table, rules="book", start="distance:60")
    play(table, "6 1", Ann="charge target:Orc", Orc="attack using:spear target:Ann")
    assert column(table.log(), "actor") == ["Orc", "Ann"]


@pytest.mark.parametrize(
    ("effect", "weapon", "steps"),
    [("hasted", "spear", "Ann, Orc, Ann"), ("slowed", "dagger", "Orc, Ann")],
)
def test_haste_and_slow_beat_the_length_of_weapons(table, effect, weapon, steps):
    fight(table, rules="modifiers=book")(f"/effect add who:Ann name:{effect}")
    orders = {"Ann": "charge target:Orc", "Orc": f"attack using:{weapon} target:Ann"}
    assert order(table, "3 4", **orders) == steps


def test_a_set_spear_that_kills_stops_the_charge(table):
    fight(table, monsters={"Orc": "AC 6; HD 1; hp 8"}, start="distance:60")
    play(table, "1 6", "Ann=20 4", Ann="set using:spear", Orc="charge target:Ann")
    assert (table.who("Orc")["status"], column(table.log(), "actor")) == ("dead", ["Ann"])


@pytest.mark.parametrize(("feet", "damage"), [(10, [4]), (60, [])])
def test_with_no_charge_a_set_weapon_is_an_ordinary_blow_in_reach(table, feet, damage):
    fight(table, start=f"distance:{feet}")
    play(table, "6 1", "Ann=20 4", Ann="set using:spear target:Orc", Orc="wait")
    assert (position(table), column(table.log(), "damage")) == (0, damage)


def test_a_sword_cannot_be_set(table):
    assert "spear" in fight(table).refused("/declare who:Ann action:set using:long sword")


def melee(table, rules="", monsters=None):
    fight(table, {"Ann": KNIGHT}, monsters, rules, "distance:10")
    table("/attack who:monsters target:Ann")
    return len(table.log())


def test_a_foe_that_attacks_follows_one_who_falls_back(table):
    melee(table)
    play(table, "6 1", Ann="withdraw", Orc="attack target:Ann")
    assert position(table) < 0
    assert position(table, "Orc") - position(table) <= 10
    assert column(table.log(), "needed") == [17, 17]
    table.refused("/declare who:Ann action:shoot using:long bow target:Orc")


def test_falling_back_from_a_foe_that_does_not_attack_ends_the_melee(table):
    melee(table)
    play(table, "6 1", Ann="withdraw", Orc="wait")
    play(table, "6 1", Ann="shoot using:long bow target:Orc")
    assert column(table.log(), "actor") == ["Orc", "Ann", "Ann"]


@pytest.mark.parametrize(("rule", "needed"), [("outline", 12), ("book", 10)])
def test_breaking_off_gives_each_engaged_foe_a_free_rear_attack(table, rule, needed):
    before = melee(table, f"modifiers={rule}", {"Orc": ORC, "Chief": ORC})
    play(table, "6 1", Ann="retreat", monsters="wait")
    free = [(row["actor"], row["needed"]) for row in table.log()[before:]]
    assert free == [("Orc", needed), ("Chief", needed)]
    assert position(table) == -120


def test_fleeing_is_refused_within_10_feet_of_a_foe(table):
    assert "retreat" in fight(table, start="distance:10").refused("/declare who:Ann action:flee")


def chase(table, speed, rounds):
    fight(table, monsters={"Orc": f"{ORC}; MV {speed}"}, start="distance:50")
    for _ in range(rounds):
        if table.who("Ann")["status"] == "ok":
            play(table, "6 1", Ann="flee", Orc="attack target:Ann")


def test_one_who_outruns_the_pursuit_escapes(table):
    chase(table, 6, 5)
    assert (table.who("Ann")["status"], table.log()) == ("fled", [])


def test_a_faster_pursuer_catches_one_who_flees(table):
    chase(table, 24, 1)
    assert (table.who("Ann")["status"], column(table.log(), "actor")) == ("ok", ["Orc"])


def test_a_pursuer_within_10_feet_has_caught_its_quarry_even_without_a_blow(table):
    fight(table, rules="move_and_act=false", start="distance:50")
    play(table, "1 6", Ann="flee", Orc="attack target:Ann")
    assert (position(table), table.who("Ann")["status"], table.log()) == (0, "ok", [])


def test_a_pursuer_of_equal_speed_gives_up_after_ten_rounds(table):
    chase(table, 12, 9)
    assert table.who("Ann")["status"] == "ok"
    chase(table, 12, 11)
    assert table.who("Ann")["status"] == "fled"


def test_a_parley_rolls_a_reaction_for_the_dm_alone(table):
    said = play(fight(table), "6 1", Ann="parley target:Orc", Orc="wait")
    assert "d100" in said.private
    assert "d100" not in said.public


def test_a_pummel_does_1d2(table):
    play(fight(table), "6 1", "Ann=14 2", Ann="pummel target:Orc", Orc="wait")
    assert [(row["needed"], row["damage"]) for row in table.log()] == [(14, 2)]


def test_a_grappled_foe_hits_at_minus_2_and_is_hit_at_plus_2(table):
    fight(table, {"Ann": FIGHTER, "Bob": FIGHTER})
    play(table, "6 1", "Ann=20", Ann="grapple target:Orc", Bob="wait", Orc="attack target:Ann")
    assert table.who("Orc")["hp"] == 90
    assert column(table.log(actor="Orc"), "needed") == [14 + 2]
    assert blow(table, who="Bob")["needed"] == 14 - 2


def test_an_overborne_foe_is_down_and_hit_at_plus_4_until_it_stands(table):
    play(fight(table), "6 1", "Ann=20", Ann="overbear target:Orc", Orc="wait")
    assert blow(table)["needed"] == 14 - 4
    play(table, "6 1", Ann="wait", Orc="stand")
    assert blow(table)["needed"] == 14


@pytest.mark.parametrize("action", ["grapple", "overbear", "pummel"])
def test_an_unarmed_attack_is_spoiled_by_an_earlier_wound(table, action):
    play(fight(table), "1 6", "Orc=20 1", Ann=f"{action} target:Orc", Orc="attack target:Ann")
    assert column(table.log(), "actor") == ["Orc"]


def test_an_unarmed_attack_takes_strength_and_no_weapon(table):
    fight(table, {"Ann": "F1; hp 9; Str 17; weapon long sword +3"}, {"Orc": KNIGHT})
    play(table, "6 1", Ann="pummel target:Orc", Orc="wait")
    assert column(table.log(), "needed") == [17]


def test_a_breath_is_a_discharge_whose_harm_the_dm_applies(table):
    fight(table, monsters={"Orc": ORC, "Dragon": "AC 2; HD 8; hp 40"})
    assert order(table, "1 6", Ann="wait", Dragon="breath target:Ann") == "Dragon, Orc, Ann"
    assert "/save" in table("/resolve").private


def test_a_large_foe_is_too_tall_to_wrestle(table):
    fight(table, monsters={"Orc": f"{ORC}; SZ L"})
    said = play(table, "6 1", Ann="grapple target:Orc", Orc="wait")
    assert ("too tall" in said.public, table.log()) == (True, [])
