"""The line on which a fight is fought."""

import pytest

from tests.combat.scenes import (
    ARCHER,
    BRUTE,
    HERO,
    every_edition,
    names,
    play_round,
    scene,
    status,
    struck,
)

REACH = {"adnd1e": 10, "adnd2e": 10, "basic": 5}


def place(table, name):
    return table.who(name)["position"]


def test_the_party_starts_at_nought_and_every_other_side_at_the_distance(table):
    scene(table, start="distance:70")("/add name:Cultist side:cult")
    assert [place(table, name) for name in names(table)] == [0, 70, 70]
    table("/edit who:Cultist distance:-20")
    assert place(table, "Cultist") == -20


def test_the_place_caps_the_rolled_distance(table):
    scene(table, start="max_distance:15")("/surprise rolls:6 6")
    assert (table.state["distance"], place(table, "Ogre")) == (15, 15)


@every_edition
def test_an_attacker_closes_by_itself_stops_at_reach_and_strikes(table, edition):
    rules = "actions=move_and_maneuver" if edition == "basic" else ""
    play_round(scene(table, edition, rules, "distance:30"), Ann="attack", Ogre="wait")
    assert (place(table, "Ann"), struck(table)) == (30 - REACH[edition], ["Ogre"])


@every_edition
def test_an_attacker_that_cannot_get_there_closes_and_does_not_strike(table, edition):
    play_round(scene(table, edition, start="distance:400"), Ann="attack", Ogre="wait")
    assert 0 < place(table, "Ann") <= 120
    assert struck(table) == []


@every_edition
@pytest.mark.parametrize("blow", ["who:Ann target:Ogre using:sword", "who:Ogre target:Ann"])
def test_a_blow_struck_or_received_engages_and_the_engaged_cannot_shoot(table, edition, blow):
    scene(table, edition, party={"Ann": ARCHER})(f"/attack {blow} rolls:2")
    assert "engaged" in table.refused("/declare action:shoot", by="ann")


@every_edition
def test_engagement_ends_when_one_falls(table, edition):
    scene(table, edition, party={"Ann": ARCHER}, Ogre=BRUTE, Troll=BRUTE)
    table("/attack who:Ogre target:Ann rolls:2", "/hp who:Ogre change:=0")
    play_round(table, Ann="shoot", Troll="wait")
    assert set(struck(table, "Ann")) == {"Troll"}


@every_edition
def test_engagement_ends_when_one_breaks_off(table, edition):
    scene(table, edition, party={"Ann": ARCHER})("/attack who:Ogre target:Ann rolls:2")
    play_round(table, Ogre="retreat")
    assert "shoot" in table("/declare action:shoot", by="ann").public


@pytest.mark.parametrize("edition", ["basic", "adnd2e"])
def test_an_archer_engaged_before_its_step_loses_the_shot(table, edition):
    scene(table, edition, party={"Ann": ARCHER})
    said = play_round(table, "monsters", "Ogre=2", Ann="shoot")
    assert struck(table, "Ann") == []
    assert "engaged" in said.public


@every_edition
def test_only_in_basic_does_starting_within_reach_engage(table, edition):
    scene(table, edition, start="distance:5", party={"Ann": ARCHER})
    assert bool(table.attempt("/declare action:shoot", "ann").error) == (edition == "basic")


# A long bow's bands end at 70, 140 and 210.
@pytest.mark.parametrize(
    ("edition", "setting", "scale", "needed"),
    [
        ("adnd1e", "indoors", 1, [10, 12, 15]),
        ("adnd1e", "outdoors", 3, [10, 12, 15]),
        ("basic", "indoors", 1, [9, 10, 11]),
        ("basic", "outdoors", 3, [9, 10, 11]),
        ("adnd2e", "indoors", 3, [10, 12, 15]),
        ("adnd2e", "outdoors", 3, [10, 12, 15]),
    ],
)
def test_range_bands_come_from_the_distance(table, edition, setting, scale, needed):
    scene(table, edition, start=f"distance:9 setting:{setting}", party={"Ann": ARCHER})
    for top in (70, 140, 210):
        table(f"/edit who:Ogre distance:{top * scale}", "/attack who:Ann target:Ogre rolls:2")
    assert [row["needed"] for row in table.log()] == needed
    table(f"/edit who:Ogre distance:{210 * scale + 1}")
    said = play_round(table, Ann="shoot", Ogre="wait")
    assert len(table.log()) == 3
    assert "out of range" in said.public


@pytest.mark.parametrize(
    ("rules", "start"), [("", ""), ("track_distance=false", "distance:5000")], ids=["none", "off"]
)
def test_with_no_distance_all_are_in_reach_and_shots_are_short_unless_said(table, rules, start):
    party = {"Ann": ARCHER, "Bob": ARCHER, "Cy": HERO, "Di": HERO}
    scene(table, "adnd2e", rules, start, party=party, Ogre="AC 5; HD 9; hp 200")
    play_round(table, Ann="shoot", Bob="shoot mods:long range", Cy="attack", Di="charge")
    first = {name: table.log("attack", name)[0]["needed"] for name in party}
    assert first == {"Ann": 10, "Bob": 15, "Cy": 10, "Di": 8}


def test_a_fight_that_keeps_no_distance_rolls_none_and_refuses_one(table):
    scene(table, rules="track_distance=false")("/surprise rolls:6 6")
    assert table.state["distance"] is None
    assert "track_distance" in table.refused("/edit who:Ogre distance:30")


def test_a_negative_move_goes_away_from_the_foe_and_too_long_a_one_is_refused(table):
    scene(table, "adnd2e", start="distance:50")
    assert "120" in table.refused("/declare who:Ann action:move move:121")
    play_round(table, Ann="move move:-30", Ogre="move move:-10")
    assert (place(table, "Ann"), place(table, "Ogre")) == (-30, 60)


@every_edition
def test_one_who_flees_and_is_not_followed_gets_away(table, edition):
    play_round(scene(table, edition, start="distance:60"), Ann="wait", Ogre="flee")
    assert status(table, "Ogre") == "fled"
