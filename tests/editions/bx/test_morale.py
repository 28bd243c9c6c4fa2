"""When B/X calls for a morale check, and when it no longer does."""

import pytest

from tests.editions.basic.cast import FIGHTER, play
from tests.editions.basic.test_morale import TIMID, checks, fled, lull
from tests.editions.bx.fights import fight


def band(table, count):
    """So many orcs, and a chief who is a group of his own."""
    fight(table, monsters={"Chief": TIMID}, Ann=FIGHTER, Bob=FIGHTER)
    return table(f"/add name:Orc count:{count} stats:{TIMID}")


def kill(table, *names):
    table(*(f"/hp who:{name} change:-99" for name in names))


def test_wounds_and_a_foes_death_shake_nobody(table):
    band(table, 3)
    table("/hp who:Orc 1 change:-19")
    kill(table, "Bob")
    play(table, Ann="wait", monsters="wait")
    assert checks(table) == []


@pytest.mark.parametrize(("roll", "gone"), [(7, []), (8, ["Orc 1", "Orc 2", "Orc 3"])])
def test_the_first_death_shakes_the_whole_side(table, roll, gone):
    band(table, 3)
    kill(table, "Chief")
    lull(table, f"morale={roll}")
    assert (checks(table), fled(table)) == ([(7, roll == 7)], gone)


def test_half_is_counted_of_the_side_and_not_of_a_group(table):
    band(table, 2)
    table(f"/add name:Guard stats:{TIMID}", "/effect add who:Orc 1 name:asleep")
    play(table, party="wait", Chief="wait", Guard="wait", **{"Orc 2": "wait"})
    assert checks(table) == []
    table("/effect add who:Guard name:held")
    play(table, rolls="morale=2 2", party="wait")
    assert [row["members"] for row in table.log("morale")] == [["Chief"], ["Orc 2"]]


@pytest.mark.parametrize(("passes", "gone"), [(1, ["Orc 1", "Orc 2", "Orc 3"]), (2, [])])
def test_two_passes_end_all_checks(table, passes, gone):
    band(table, 3)
    table(*["/morale who:Orcs rolls:2"] * passes)
    kill(table, "Chief")
    table("/declare who:party action:wait", "/init rolls:1 6")
    table("/resolve rolls:morale=12" if gone else "/resolve")
    assert (len(checks(table)), fled(table)) == (2, gone)


def test_a_third_check_by_the_dm_cannot_fail(table):
    band(table, 3)
    said = table(*["/morale who:Orcs rolls:2"] * 2, "/morale who:Orcs bonus:-2 rolls:12")
    assert ("two checks passed" in said.private, fled(table)) == (True, [])


def test_only_the_dm_adjusts_a_check_and_by_2_at_most(table):
    band(table, 3)
    table("/attack who:Chief target:Bob mods:+30", "/hp who:Bob change:-99")
    table("/morale who:Chief rolls:2", "/morale who:Orcs bonus:-5 rolls:2")
    assert checks(table) == [(7, True), (5, True)]


def test_a_retainer_checks_only_when_the_dm_says_and_however_often(table):
    fight(table, Ann=FIGHTER, Bob=FIGHTER, Sam=TIMID)
    table(f"/add name:Tom side:party stats:{TIMID}; traits henchman")
    kill(table, "Ann", "Bob")
    play(table, Sam="wait", Tom="wait", Orc="wait")
    assert checks(table) == []
    table(*["/morale who:Tom rolls:2"] * 2, "/morale who:Tom rolls:8")
    assert fled(table) == ["Tom"]


def test_a_score_of_2_never_fights_and_12_never_checks(table):
    foes = {"Chief": TIMID, "Coward": "HD 1; ML 2", "Zealot": "HD 1; ML 12"}
    fight(table, monsters=foes, Ann=FIGHTER)
    kill(table, "Chief")
    play(table, Ann="wait")
    assert (checks(table), fled(table)) == ([], ["Coward"])
