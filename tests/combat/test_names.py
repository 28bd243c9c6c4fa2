"""What `who:` and `target:` take, and how combatants are numbered."""

import pytest

from tests.combat.scenes import (
    BRUTE,
    HERO,
    horde,
    names,
    scene,
)

ORCS = [f"Orc {number}" for number in range(1, 13)]


@pytest.fixture
def crowd(table):
    others = dict.fromkeys(("Orc Chief", "Ogre", "Half-Troll", "Harpy"), BRUTE)
    scene(table, party={"Ann": HERO, "Annika": HERO}, **others)
    horde(table, 12)
    horde(table, 2, name="Wolf", more="side:wild things")
    return table


def meant(table, text):
    table(f"/effect add who:{text} name:marked")
    found = [who["name"] for who in table.state["combatants"] if who["effects"]]
    table("/undo")
    return found


@pytest.mark.parametrize(
    "readings",
    [
        pytest.param({"Ann": ["Ann"], "orc 1": ["Orc 1"]}, id="an exact name wins"),
        pytest.param({"anni": ["Annika"], "og": ["Ogre"], "orc c": ["Orc Chief"]}, id="prefix"),
        pytest.param({"orc": ORCS, "orcs": ORCS, "wolves": ["Wolf 1", "Wolf 2"]}, id="group"),
        pytest.param({"orc 6-12": ORCS[5:], "orcs 2–3": ORCS[1:3]}, id="range"),
        pytest.param({"party": ["Ann", "Annika"], "Wild_Things": ["Wolf 1", "Wolf 2"]}, id="side"),
        pytest.param({"ann, orc 2, 4,og": ["Ann", "Ogre", "Orc 2", "Orc 4"]}, id="several"),
        pytest.param(
            {"HALF TROLL": ["Half-Troll"], "half_troll": ["Half-Troll"], "orc-3": ["Orc 3"]},
            id="case, spaces, hyphens and underscores",
        ),
    ],
)
def test_names_are_read_as_a_dm_would_mean_them(crowd, readings):
    assert {text: meant(crowd, text) for text in readings} == readings


def test_an_ambiguous_name_is_refused_with_the_candidates(crowd):
    assert "Half-Troll or Harpy" in crowd.refused("/hp who:ha change:-1")


def test_an_unknown_name_is_refused_with_the_nearest(crowd):
    assert "Did you mean Harpy" in crowd.refused("/hp who:Hapry change:-1")


def test_one_bad_name_among_several_refuses_them_all(crowd):
    assert "Zed" in crowd.refused("/hp who:Ann, Zed change:-1")


def test_a_range_past_the_end_of_its_series_is_refused(crowd):
    assert "Orc 12" in crowd.refused("/hp who:orc 10-15 change:-1")


def test_a_missing_number_never_means_a_longer_one(crowd):
    crowd("/remove who:orc 1, 10, 11")
    assert "Nobody" in crowd.refused("/hp who:orc 1 change:-1")


def test_numbers_never_shift_and_are_never_used_again(table):
    horde(scene(table), 3)
    table("/remove who:orc 1, 3")
    horde(table, 2)
    assert names(table)[2:] == ["Orc 2", "Orc 4", "Orc 5"]


def test_a_range_from_one_takes_in_the_first_of_the_kind_which_has_no_number(table):
    horde(scene(table, Orc=BRUTE), 2)
    assert names(table)[1:] == ["Orc", "Orc 2", "Orc 3"]
    assert meant(table, "orc 1-2") == ["Orc", "Orc 2"]
    assert meant(table, "orc 1") == ["Orc"]


def test_the_dm_may_use_a_true_name_or_an_alias(table):
    scene(table)("/edit who:Ogre alias:Big Shape")
    assert meant(table, "ogre") == meant(table, "big shape") == ["Ogre"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("action:atack", "attack"),
        ("action:attack using:longswrod", "sword"),
        ("action:attack using:long bow", "shoot"),
        ("action:attack target:Ann", "itself"),
        ("action:item using:teapot", "potion"),
        ("action:turn", "cleric"),
    ],
)
def test_a_declaration_that_makes_no_sense_is_refused_with_advice(table, line, advice):
    assert advice in scene(table).refused(f"/declare {line}", by="ann")


def test_a_name_is_in_the_fight_once(table):
    table.start()("/join name:Ann stats:F1", by="ann")
    assert "already" in table.refused("/join name:ann", by="ann")
    assert "another name" in table.refused("/join name:Ann stats:F1", by="bob")


def test_a_hidden_namesake_yields_its_name_to_a_character(table):
    scene(table)("/edit who:Ogre hidden:true")
    said = table("/join name:Ogre stats:F1", by="bob")
    assert names(table) == ["Ann", "Ogre 2", "Ogre"]
    assert "Ogre 2" not in said.text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dragon", ["Red Dragon"]),
        ("frogs", ["Giant Frog 1", "Giant Frog 2", "Giant Frog 3"]),
        ("frog 2", ["Giant Frog 2"]),
        ("Frog 2-3", ["Giant Frog 2", "Giant Frog 3"]),
    ],
)
def test_a_later_word_of_a_name_finds_its_one_kind(table, typed, meant):
    table.start()("/add name:Red Dragon stats:hp 9", "/add name:Giant Frog count:3 stats:hp 9")
    table(f"/hp who:{typed} change:-1")
    assert [who["name"] for who in table.state["combatants"] if who["hp"] == 8] == meant


def test_a_later_word_that_two_kinds_share_asks_which_and_tells_no_secret(table):
    table.start(party={"Ann": "F1"})("/add name:Red Dragon stats:hp 9")
    table("/add name:Blue Dragon hidden:true stats:hp 9")
    assert "Red Dragon or Blue Dragon" in table.refused("/hp who:dragon change:-1")
    assert "Red Dragon" in table("/declare action:attack target:dragon", by="ann").public
