"""Who is surprised, for how long, and at what distance."""

import pytest

from tests.editions.adnd1e.fights import FIGHTER, ORC, PAIRS, fight, lost


def surprise(table, party, monsters, extra=""):
    table(f"/surprise rolls:party={party}, monsters={monsters} {extra}")
    return lost(table)


def expected(length, mutual, party, monsters, second):
    """Segments lost by the party and the monsters, each surprised on 1-2."""
    if party <= 2 and monsters <= 2:
        if mutual == "cancels":
            return [0, 0]
        return [max(party - monsters, 0), max(monsters - party, 0)]

    def segments(own, foe):
        if own > 2:
            return 0
        by_second_die = 1 if second <= 3 else 2
        return {"difference": foe - own, "second_die": by_second_die}.get(length, own)

    return [segments(party, monsters), segments(monsters, party)]


@pytest.mark.parametrize("mutual", ["cancels", "difference"])
@pytest.mark.parametrize("length", ["difference", "own_roll", "capped", "second_die"])
def test_every_pair_of_surprise_dice(table, length, mutual):
    fight(table, rules=f"surprise_length={length}, mutual_surprise={mutual}")
    for party, monsters in PAIRS:
        second = max(party, monsters)
        dice = [party, monsters]
        if length == "second_die" and (party <= 2) != (monsters <= 2):
            dice = [f"{die} {second}" if die <= 2 else die for die in dice]
        assert surprise(table, *dice) == expected(length, mutual, party, monsters, second), dice
        table("/undo")


@pytest.mark.parametrize(
    ("dice", "outline", "two_segments", "book"),
    [
        ((4, 2), [0, 2], [0, 2], [0, 2]),
        ((1, 6), [5, 0], [1, 0], [1, 0]),
        ((2, 3), [1, 0], [2, 0], [2, 0]),
        ((1, 2), [0, 0], [0, 0], [0, 1]),
        ((3, 5), [0, 0], [0, 0], [0, 0]),
    ],
)
def test_the_presets_read_the_same_dice_differently(table, dice, outline, two_segments, book):
    presets = ("outline", "two_segments", "book")
    results = [surprise(fight(table, rules=preset), *dice) for preset in presets]
    assert results == [outline, two_segments, book]


NIMBLE_AND_CLUMSY = {"Ann": f"{FIGHTER}; Dex 16", "Bob": f"{FIGHTER}; Dex 5", "Cy": FIGHTER}


def test_dexterity_shortens_and_lengthens_surprise_for_the_individual(table):
    assert surprise(fight(table, NIMBLE_AND_CLUMSY), 2, 4) == [1, 3, 2, 0]


def test_dexterity_16_escapes_one_segment_of_surprise_and_5_loses_two(table):
    fight(table, NIMBLE_AND_CLUMSY, rules="two_segments")
    assert surprise(table, 1, 4) == [0, 2, 1, 0]


@pytest.mark.parametrize("dice", [(3, 4), (1, 2)])
def test_a_dexterity_penalty_never_creates_surprise(table, dice):
    assert surprise(fight(table, NIMBLE_AND_CLUMSY), *dice) == [0, 0, 0, 0]


@pytest.mark.parametrize(("die", "segments"), [(1, 1), (2, 2), (3, 0)])
def test_a_rangers_party_is_surprised_by_bugbears_on_1_or_2(table, die, segments):
    party = {"Ann": "Ranger 2; hp 20", "Bob": FIGHTER}
    fight(table, party, {"Bugbear": "HD 3+1; surprises 3"}, "two_segments")
    assert surprise(table, die, 6) == [segments, segments, 0]


def test_a_ranger_is_surprised_on_1_and_surprises_on_3_for_his_whole_side(table):
    fight(table, {"Ann": "Ranger 2; hp 20", "Bob": FIGHTER}, rules="surprise_length=own_roll")
    assert surprise(table, 2, 3) == [0, 0, 3]


def test_a_side_surprises_only_as_well_as_its_noisiest_member(table):
    fight(table, monsters={"Bugbear": "HD 3+1; surprises 3", "Orc": ORC})
    assert surprise(table, 3, 6) == [0, 0, 0]


def test_a_side_is_as_watchful_as_its_best_member(table):
    fight(table, monsters={"Minotaur": "HD 6+3; surprised 1", "Orc": ORC})
    assert surprise(table, 6, 2) == [0, 0, 0]


@pytest.mark.parametrize(("second", "segments"), [(2, 1), (3, 1), (4, 2), (6, 2)])
def test_capped_surprise_by_a_spider_takes_its_length_from_a_second_die(table, second, segments):
    fight(table, monsters={"Spider": "HD 2+2; surprises 5"}, rules="surprise_length=capped")
    assert surprise(table, f"5 {second}", 6) == [segments, 0]


@pytest.mark.parametrize(("second", "segments"), [(3, 1), (4, 2)])
def test_wererats_that_always_surprise_gain_one_or_two_segments(table, second, segments):
    fight(table, monsters={"Wererat": "HD 3+1; surprises 6"}, rules="two_segments")
    assert surprise(table, f"6 {second}", 6) == [segments, 0]


def test_own_roll_lets_a_spider_gain_five_segments(table):
    fight(table, monsters={"Spider": "HD 2+2; surprises 5"}, rules="surprise_length=own_roll")
    assert surprise(table, 5, 6) == [5, 0]


def test_surprise_by_difference_lasts_at_least_one_segment(table):
    fight(table, monsters={"Spider": "HD 2+2; surprises 5"})
    assert surprise(table, 5, 3) == [1, 0]


def test_an_aware_side_cannot_be_surprised_but_still_rolls(table):
    assert surprise(fight(table), 1, 2, "aware:monsters") == [1, 0]
    assert surprise(fight(table), 1, 5, "aware:monsters") == [4, 0]
    assert surprise(fight(table), 6, 1, "aware:monsters") == [0, 0]


def test_the_dm_can_replace_a_sides_chance(table):
    assert surprise(fight(table), 3, 6, "chance:party=3/6") == [3, 0]


@pytest.mark.parametrize(("roll", "segments"), [(15, 5), (16, 0)])
def test_a_percentage_chance_is_rolled_on_d100(table, roll, segments):
    assert surprise(fight(table), 100, roll, "chance:monsters=15%") == [0, segments]


@pytest.mark.parametrize(("roll", "pips"), [(16, 1), (17, 2), (50, 3), (51, 4), (52, 0)])
def test_6_in_8_against_1_in_10_is_51_percent_counted_in_pips(table, roll, pips):
    party, monsters = {"Ann": f"{FIGHTER}; surprised 1/10"}, {"Drow": "HD 2; surprises 6/8"}
    fight(table, party, monsters, "surprise_length=own_roll")
    assert surprise(table, roll, 100) == [pips, 0]


def test_the_surprise_card_names_the_rule_in_force(table):
    fight(table, rules="surprise_length=capped")
    assert "two segments at most" in table("/surprise rolls:party=1, monsters=6").public
    assert "capped" in table("/why").private


def distances(table, start, dice, times=24):
    seen = set()
    for _ in range(times):
        table.start(f"edition:adnd1e {start}", {"Ann": FIGHTER}, {"Orc": ORC})
        surprise(table, *dice)
        seen.add(table.state["distance"])
    return seen


def test_indoors_the_sides_meet_at_50_to_100_feet(table):
    assert distances(table, "", (4, 4), 30) == {50, 60, 70, 80, 90, 100}


def test_indoors_surprise_happens_at_10_to_30_feet(table):
    assert distances(table, "", (1, 4), 15) == {10, 20, 30}


def test_outdoors_the_sides_meet_at_60_to_240_yards(table):
    seen = distances(table, "setting:outdoors", (4, 4), 10)
    assert len(seen) > 1
    assert seen <= set(range(180, 721, 30))


def test_outdoors_each_segment_of_surprise_takes_off_ten_yards(table):
    surprise(fight(table, start="setting:outdoors"), 4, 4)
    unsurprised = table.state["distance"]
    table("/undo")
    surprise(table, 1, 5)
    assert table.state["distance"] == unsurprised - 4 * 30


def test_the_distance_never_exceeds_the_room(table):
    assert distances(table, "max_distance:20", (4, 4), 2) == {20}


def test_nobody_is_surprised_beyond_30_feet_indoors(table):
    assert surprise(fight(table, start="distance:40"), 1, 6) == [0, 0]
    assert surprise(fight(table, start="distance:30"), 1, 6) == [5, 0]
    assert surprise(fight(table, start="distance:300 setting:outdoors"), 1, 6) == [5, 0]
    assert table.state["distance"] == 300


@pytest.mark.parametrize("length", ["difference", "own_roll", "capped", "second_die"])
def test_mutual_surprise_lasts_the_whole_difference_under_every_length_rule(table, length):
    fight(table, rules=f"surprise_length={length}, mutual_surprise=difference")
    table("/surprise rolls:4 1 chance:party=4/6, monsters=4/6")
    assert [who["surprised"] for who in table.state["combatants"]] == [3, 0]
