"""Moving and striking, charging, setting, parrying and leaving a melee."""

import pytest

from tests.editions.adnd2e.fights import (
    ARCHER,
    FIGHTER,
    TROLL,
    WIZARD,
    column,
    fight,
    play,
)


def place(table, name="Ann"):
    return table.who(name)["position"]


@pytest.mark.parametrize(
    ("action", "rate", "feet", "blows"),
    [
        ("attack", 12, 70, 1),
        ("attack", 12, 71, 0),
        ("attack", 6, 40, 1),
        ("attack", 6, 41, 0),
        ("charge", 12, 190, 1),
        ("charge", 12, 191, 0),
    ],
)
def test_attack_closes_half_a_move_and_a_charge_half_as_much_again(
    table, action, rate, feet, blows
):
    fight(table, f"distance:{feet}", ann=f"{FIGHTER}; MV {rate}")
    play(table, Ann=action, Orc="wait")
    assert len(table.log()) == blows


@pytest.mark.parametrize(("move", "shots"), [(0, 2), (60, 1), (-60, 1)])
def test_moving_halves_the_rate_of_fire(table, move, shots):
    play(fight(table, "distance:80", ann=ARCHER), Ann=f"shoot move:{move}", Orc="wait")
    assert (len(table.log()), place(table)) == (shots, move)


@pytest.mark.parametrize(
    "order",
    [
        "shoot move:61",
        "attack move:61",
        "move move:121",
        "withdraw move:-41",
        "parry move:10",
        "cast using:magic missile target:Orc move:10",
    ],
)
def test_move_beyond_the_actions_allowance_is_refused(table, order):
    fight(table, "distance:200", ann="F1; hp 9; weapon long sword, short bow")
    assert table.refused(f"/declare who:Ann action:{order}")


def test_move_takes_the_whole_allowance(table):
    play(fight(table, "distance:200"), Ann="move move:120", Orc="wait")
    assert place(table) == 120


def test_half_of_three_darts_is_two_in_even_rounds(table):
    fight(table, "distance:60", ann="F1; hp 90; weapon dart")
    for _ in range(2):
        play(table, Ann="throw move:10", Orc="wait")
    assert column(table, "round") == [1, 2, 2]


def test_engaged_archer_cannot_shoot(table):
    play(fight(table, ann=ARCHER), Ann="wait")
    assert table.refused("/declare who:Ann action:shoot")


@pytest.mark.parametrize("init", ["1 10", "10 1"])
def test_charger_gains_two_and_is_easier_to_hit_all_round(table, init):
    fight(table, ann="F1; AC 3; Dex 16; hp 90; weapon long sword")
    play(table, init, Ann="charge")
    play(table, init, Ann="attack")
    assert column(table, "needed", "Ann") == [13, 15]
    assert column(table, "needed", "Orc") == [19 - (3 + 2 + 1), 19 - 3]


def test_charge_does_not_cure_clumsiness(table):
    play(fight(table, ann="F1; AC 7; Dex 5; hp 90; weapon long sword"), Ann="charge")
    assert column(table, "needed", "Orc") == [19 - 8]


def test_charge_is_spent_after_the_first_attack(table):
    fight(table, ann="F13; hp 90; weapon light lance; traits mounted")
    play(table, rolls="Ann=19 5 19 5", Ann="charge", Orc="wait")
    assert (column(table, "needed"), column(table, "damage")) == ([1, 3], [10, 5])


@pytest.mark.parametrize(
    ("stats", "action", "damage"),
    [
        ("weapon light lance; traits mounted", "charge", 2 * 5 + 1),
        ("weapon light lance", "charge", 6),
        ("weapon light lance; traits mounted", "attack", 6),
        ("weapon long sword; traits mounted", "charge", 6),
    ],
)
def test_only_a_mounted_lance_doubles_on_a_charge(table, stats, action, damage):
    play(fight(table, ann=f"F1; Str 16; hp 90; {stats}"), rolls="Ann=19 5", Ann=action)
    assert column(table, "damage", "Ann") == [damage]


@pytest.mark.parametrize("init", ["1 10", "10 1"])
@pytest.mark.parametrize("options", ["", "distance:60"])
@pytest.mark.parametrize("weapon", ["spear", "halberd"])
def test_set_weapon_doubles_against_the_charger(table, weapon, options, init):
    fight(table, options)
    play(table, init, "Ann=19 5", Ann=f"set using:{weapon}", Orc="charge target:Ann")
    assert column(table, "damage", "Ann") == [10]


def test_set_spear_can_kill_the_charger_before_it_strikes(table):
    fight(table, "distance:60", orc="HD 1; AC 5; hp 8; weapon long sword")
    play(table, "5 5", "Ann=19 5", Ann="set using:spear", Orc="charge target:Ann")
    assert column(table, "actor") == ["Ann"]
    assert table.who("Orc")["status"] == "dead"


def test_set_weapon_does_plain_damage_when_nobody_charges(table):
    play(fight(table), "10 1", "Ann=19 5", Ann="set using:spear", Orc="attack")
    assert column(table, "damage", "Ann") == [5]


def test_sword_cannot_be_set(table):
    assert "spear" in fight(table).refused("/declare who:Ann action:set using:long sword")


@pytest.mark.parametrize(
    ("stats", "bonus"),
    [
        ("MU6", 3),
        ("F6", 4),
        ("C7", 3),
        ("T1", 0),
        ("F1", 1),
        ("Ranger 6", 4),
        ("Paladin 6", 4),
        ("Knight 6", 4),
        ("HD 6", 3),
    ],
)
def test_parry_is_worth_half_the_level_even_before_its_count(table, stats, bonus):
    fight(table, ann=f"{stats}; AC 8; hp 90; weapon dagger")
    play(table, "10 1", Ann="parry")
    play(table, "10 1", Ann="wait")
    assert column(table, "needed") == [11 + bonus, 11]


def test_parry_is_a_full_defence_against_missiles_too(table):
    fight(table, ann="F6; AC 8; hp 90", orc="HD 1; hp 9; weapon light crossbow")
    play(table, Ann="parry", Orc="shoot")
    assert column(table, "needed") == [11 + 4]


def in_melee(table):
    fight(table, "distance:10", monsters={"Troll": TROLL})
    play(table, rolls="Ann=2, Orc=2, Troll=2 2 2", Ann="attack target:Orc")


def blows_of_round_two(table):
    return [(row["actor"], row["needed"]) for row in table.log() if row["round"] == 2]


def test_withdrawal_is_a_safe_third_of_a_move(table):
    in_melee(table)
    play(table, Ann="withdraw", Orc="wait", Troll="wait")
    assert (place(table), blows_of_round_two(table)) == (-40, [])


def test_foe_may_follow_a_withdrawal(table):
    in_melee(table)
    play(table, Ann="withdraw", Troll="wait")
    assert blows_of_round_two(table) == [("Orc", 14)]


@pytest.mark.parametrize("action", ["retreat", "flee"])
def test_running_gives_each_foe_a_free_routine_at_the_rear(table, action):
    in_melee(table)
    play(table, Ann=action, Orc="wait", Troll="wait")
    assert blows_of_round_two(table) == [("Orc", 12)] + [("Troll", 6)] * 3


def test_retreat_takes_the_whole_allowance(table):
    in_melee(table)
    play(table, Ann="retreat", Orc="wait", Troll="wait")
    assert place(table) == -120


def test_free_blow_does_not_cost_the_foe_its_own_attack(table):
    fight(table, "distance:10", party={"Bob": FIGHTER})
    play(table, Ann="attack")
    play(table, Ann="retreat", Orc="attack target:Bob")
    assert column(table, "target", "Orc")[1:] == ["Ann", "Bob"]


def test_one_who_flees_is_out_of_the_fight(table):
    play(fight(table), Ann="wait", Orc="flee")
    assert table.who("Orc")["status"] == "fled"


def test_standing_up_ends_being_prone(table):
    fight(table)("/effect add who:Ann name:prone")
    play(table, Ann="stand")
    assert column(table, "needed", "Orc") == [14]


def test_binding_stops_the_bleeding(table):
    fight(table, "rules:death=minus_ten", party={"Bob": FIGHTER})("/hp who:Bob change:-92")
    play(table, Ann="wait", Orc="wait")
    play(table, Ann="bind target:Bob")
    assert (table.who("Bob")["status"], table.who("Bob")["hp"]) == ("dying", -3)


@pytest.mark.parametrize("action", ["ability", "item"])
def test_power_or_item_plays_its_spell(table, action):
    using = "fireball" if action == "ability" else "wand of fireball"
    fight(table, ann=WIZARD)
    play(table, rolls="Ann=20, Orc=2", Ann=f"{action} using:{using} target:Orc", Orc="wait")
    assert table.who("Orc")["hp"] == 70


def test_breath_is_announced_and_left_to_the_dm(table):
    said = play(fight(table), Ann="wait", Orc="breath target:Ann")
    assert "breath" in said.public
    assert "/save" in said.private


def test_other_action_shows_the_players_note(table):
    assert "bars the door" in play(fight(table), Ann="other note:bars the door").public
