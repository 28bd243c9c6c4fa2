"""Who may do what, and how much."""

import pytest

from tests.combat.scenes import (
    HERO,
    horde,
    hp,
    names,
    scene,
)

FOR_THE_DM = (
    *("/add name:Orc", "/surprise", "/init skip:true", "/resolve", "/undo", "/encounter end"),
    *("/attack who:Ann target:Ogre", "/morale who:Ogre", "/reaction who:Ogre"),
    *("/encounter dm user:ann", "/edit who:Ann status:ok", "/edit who:Ann stats:AC 2 side:cult"),
)
FOR_AN_OWNER = (
    *("/declare action:wait", "/hp change:-1", "/effect add name:prone", "/edit stats:AC 2"),
    *("/effect remove name:prone", "/save versus:poison", "/enter rolls:5", "/remove"),
)


def test_a_player_is_refused_the_dms_commands(table):
    scene(table)
    assert [line for line in FOR_THE_DM if "DM" not in table.refused(line, by="ann")] == []


def test_a_player_acts_only_for_the_combatants_they_own(table):
    scene(table, party={"Ann": HERO, "Bob": HERO})
    for line in FOR_AN_OWNER:
        for other in ("Bob", "Ogre"):
            assert "DM" in table.refused(f"{line} who:{other}", by="ann")
        table(f"{line} who:Ann", by="ann")
    assert names(table) == ["Bob", "Ogre"]


def test_a_list_that_takes_in_anothers_combatant_is_refused_whole(table):
    scene(table, party={"Ann": HERO, "Bob": HERO})
    assert "Bob" in table.refused("/hp who:party change:-1", by="ann")


def test_one_who_has_nobody_in_the_fight_is_told_to_join(table):
    assert "/join" in scene(table).refused("/declare action:attack", by="zed")


def test_who_defaults_to_the_callers_first_combatant(table):
    scene(table)(f"/add name:Hob side:party owner:ann stats:{HERO}")
    table("/declare action:attack", by="ann")
    assert "Hob has not declared" in table.refused("/init")


def test_an_admin_who_is_not_the_dm_may_only_end_the_fight_or_name_a_dm(table):
    table("/encounter start", "/add name:Orc", by="gwen")
    assert "DM" in table.refused("/hp who:Orc change:-1")
    assert "DM" in table.refused("/init")
    table("/encounter dm user:hal", "/encounter end")
    assert table.state["phase"] == "ended"


def test_a_co_dm_is_added_and_removed_in_public(table):
    assert "is now a DM" in scene(table)("/encounter dm user:gwen").public
    table("/hp who:Ogre change:-1", by="gwen")
    assert "29" in table("/status", by="gwen").private
    assert "no longer a DM" in table("/encounter dm user:gwen remove:true").public
    assert "DM" in table.refused("/hp who:Ogre change:-1", by="gwen")


def test_the_last_dm_cannot_be_removed(table):
    assert "needs a DM" in scene(table).refused("/encounter dm user:dm remove:true")


def test_a_fight_holds_five_hundred_combatants(table):
    horde(scene(table), 498)
    assert "500" in table.refused("/add name:Goblin")
    assert "500" in table.refused("/join name:Bob stats:F1", by="bob")


def test_a_fight_holds_eight_sides(table):
    scene(table)(*(f"/add name:Orc side:tribe {number}" for number in range(6)))
    assert "8 sides" in table.refused("/add name:Orc side:ninth")
    assert "8 sides" in table.refused("/edit who:Orc 2 side:ninth")


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("/add name:", 64),
        ("/add name:Orc alias:", 64),
        ("/effect add who:Ann name:", 64),
        ("/declare who:Ann action:other note:", 500),
    ],
)
def test_names_and_notes_have_a_longest_length(table, line, most):
    assert str(most) in scene(table).refused(line + "x" * (most + 1))
    table(line + "x" * most)


def test_an_amount_obeys_the_limits_of_dice(table):
    assert "1,000" in scene(table).refused("/hp who:Ann change:-1001d6").replace("1000", "1,000")


def test_undo_goes_back_a_hundred_changes(table):
    scene(table, Ogre="hp 200")(*["/hp who:Ogre change:-1"] * 105)
    table(*["/undo"] * 100)
    assert "100" in table.refused("/undo")
    assert hp(table, "Ogre") == 195


def test_a_combatant_holds_thirty_effects(table):
    scene(table)(*(f"/effect add who:Ann name:mark {number}" for number in range(30)))
    assert "30" in table.refused("/effect add who:Ann name:prone")


@pytest.mark.parametrize(
    ("pair", "advice"),
    [
        ("deadline_hours=-1", "number"),
        ("deadline_hours=nan", "number"),
        ("track_distance=maybe", "true or false"),
        ("death=minus_tn", "minus_ten"),
    ],
)
def test_an_option_takes_only_its_own_values(table, pair, advice):
    assert advice in table.refused(f"/encounter start rules:{pair}")
