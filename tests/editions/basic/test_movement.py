"""Moving, closing, and leaving a melee."""

import pytest

from tests.editions.basic.cast import ARCHER, FIGHTER, ORC, fight, needed, play, position, strikers

SHIELDED = "F1; AC 4; hp 30; weapon sword; armor chain, shield"


@pytest.mark.parametrize(
    ("setting", "move", "action", "feet"),
    [
        ("indoors", 120, "move", 40),
        ("indoors", 90, "move", 30),
        ("indoors", 120, "move move:-25", -25),
        ("indoors", 120, "run", 120),
        ("indoors", 120, "attack", 40),
        ("outdoors", 120, "move", 120),
        ("outdoors", 120, "run", 360),
    ],
)
def test_encounter_speed_is_a_third_and_a_run_three_times_that(table, setting, move, action, feet):
    fight(table, options=f"distance:500 setting:{setting}", Ann=f"{FIGHTER}; MV {move}")
    play(table, Ann=action, Orc="wait")
    assert position(table, "Ann") == feet


@pytest.mark.parametrize(
    ("distance", "stops", "who"), [(30, 25, ["Ann"]), (45, 40, ["Ann"]), (50, 40, [])]
)
def test_an_attacker_closes_to_five_feet_and_strikes_if_it_got_there(table, distance, stops, who):
    fight(table, options=f"distance:{distance}", Ann=FIGHTER)
    play(table, Ann="attack", Orc="wait")
    assert (position(table, "Ann"), strikers(table)) == (stops, who)


@pytest.mark.parametrize("action", ["move", "run", "move move:-20", "charge", "attack move:-20"])
def test_one_who_starts_within_reach_cannot_move_or_run(table, action):
    fight(table, options="distance:5", Ann=FIGHTER)
    assert "withdraw" in table.refused(f"/declare who:Ann action:{action}")


def test_a_blow_engages_without_a_distance(table):
    fight(table, Ann=ARCHER)
    play(table, Ann="wait")
    assert "withdraw" in table.refused("/declare who:Ann action:run")
    assert table.refused("/declare who:Ann action:shoot")


def test_the_rear_rank_is_not_engaged_by_reach_alone(table):
    fight(table, options="distance:5", Ann=FIGHTER, Bo=FIGHTER)("/effect add who:Bo name:rear rank")
    play(table, Ann="wait", Bo="move move:-20")
    assert position(table, "Bo") == -20


def test_the_engaged_may_attack_and_shift_five_feet(table):
    fight(table, options="distance:5", Ann=FIGHTER)
    play(table, Ann="attack move:-5", Orc="wait")
    assert (strikers(table), position(table, "Ann")) == (["Ann"], -5)


def test_one_engaged_before_its_turn_does_not_run(table):
    fight(table, options="distance:30", Ann=FIGHTER)
    play(table, "2 5", Ann="run move:-120")
    assert (strikers(table), position(table, "Ann")) == (["Orc"], 0)


@pytest.mark.parametrize(("withdrawal", "feet"), [("half", -20), ("five_feet", -5)])
def test_how_far_a_fighting_withdrawal_goes(table, withdrawal, feet):
    fight(table, f"withdrawal={withdrawal}", "distance:5", Ann=FIGHTER)
    play(table, Ann="withdraw", Orc="wait")
    assert (position(table, "Ann"), strikers(table)) == (feet, [])


@pytest.mark.parametrize("options", ["distance:5", ""])
def test_one_who_withdraws_strikes_a_follower_first(table, options):
    fight(table, options=options, Ann=FIGHTER)
    play(table, Ann="withdraw")
    assert strikers(table) == ["Ann", "Orc"]


def test_a_follower_killed_by_the_withdrawer_never_strikes(table):
    fight(table, options="distance:5", monsters={"Orc": "AC 5; HD 1; hp 3; D 1d6"}, Ann=FIGHTER)
    play(table, "5 2", "Ann=20 8", Ann="withdraw")
    assert strikers(table) == ["Ann"]


def test_a_withdrawer_strikes_only_one_of_two_followers(table):
    fight(table, options="distance:5", monsters={"Orc": ORC, "Rat": ORC}, Ann=FIGHTER)
    play(table, Ann="withdraw")
    assert strikers(table) == ["Ann", "Orc", "Rat"]


def test_a_withdrawer_strikes_a_foe_who_only_comes_within_reach(table):
    fight(table, options="distance:5", Ann=FIGHTER)("/edit who:Orc distance:10")
    play(table, Ann="withdraw", Orc="move")
    assert strikers(table) == ["Ann"]


def test_a_withdrawer_who_lost_initiative_has_no_follower_to_strike(table):
    fight(table, options="distance:5", Ann=FIGHTER)
    play(table, "2 5", Ann="withdraw")
    assert (strikers(table), position(table, "Ann")) == (["Orc"], -20)


def test_a_retreat_goes_encounter_speed(table):
    fight(table, options="distance:5", Ann=FIGHTER)
    play(table, Ann="retreat", Orc="wait")
    assert position(table, "Ann") == -40


@pytest.mark.parametrize(("dice", "needs"), [("5 2", 12), ("2 5", 15)])
def test_attacks_after_a_retreat_get_two_and_ignore_the_shield(table, dice, needs):
    fight(table, options="distance:5", Ann=SHIELDED)
    play(table, dice, Ann="retreat")
    assert needed(table, "Orc") == [needs]


def test_the_price_of_a_retreat_ends_with_the_round(table):
    fight(table, options="distance:5", Ann=SHIELDED)
    play(table, Ann="retreat")
    play(table, Ann="wait")
    assert needed(table, "Orc") == [12, 15]


def test_standing_up_ends_prone(table):
    fight(table, Ann=FIGHTER)("/effect add who:Ann name:prone")
    play(table, Ann="stand")
    assert table.who("Ann")["effects"] == []


@pytest.mark.parametrize(("dice", "who"), [("3 3", ["Orc"]), ("4 3", [])])
def test_a_retreat_in_a_tie_does_not_stop_a_slower_foes_blow(table, dice, who):
    fight(table, options="distance:5", monsters={"Orc": f"{ORC}; MV 60"}, Ann=FIGHTER)
    play(table, dice, Ann="retreat")
    assert strikers(table) == who
    play(table, Ann="move", Orc="wait")
    assert position(table, "Ann") > -40


def test_a_withdrawer_strikes_a_foe_who_comes_for_the_friend_beside_it(table):
    fight(table, options="distance:5", Ann=FIGHTER, Bo=FIGHTER)("/edit who:Bo distance:-20")
    play(table, Ann="withdraw", Bo="wait", Orc="attack target:Bo")
    assert strikers(table) == ["Ann", "Orc"]
