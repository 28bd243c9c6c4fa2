"""Before the first blow: surprise, distance, reaction and evasion."""

import pytest

from tests.editions.basic.cast import FIGHTER, ORC, fight, play, strikers


def test_a_side_is_surprised_on_one_or_two_unless_both_are(table):
    fight(table, Ann=FIGHTER)
    for ours in range(1, 7):
        for theirs in range(1, 7):
            table(f"/surprise rolls:party={ours}, monsters={theirs}")
            lost = [each["surprised"] for each in table.state["combatants"]]
            assert lost == [ours <= 2 < theirs, theirs <= 2 < ours]
            table("/undo")


def test_surprise_gives_one_free_round(table):
    fight(table, options="distance:30", Ann=FIGHTER)("/surprise rolls:party=4, monsters=1")
    table("/declare who:Ann action:attack", "/resolve")
    assert [(blow["actor"], blow["round"]) for blow in table.log()] == [("Ann", 0)]
    assert (table.state["phase"], table.state["round"]) == ("declare", 1)


@pytest.mark.parametrize(
    ("setting", "die", "unit", "least", "most"),
    [
        ("indoors", 4, 10, 2, 12),
        ("outdoors", 4, 30, 4, 24),
        ("indoors", 1, 10, 1, 4),
        ("outdoors", 1, 30, 1, 4),
    ],
)
def test_encounter_distance(table, setting, die, unit, least, most):
    found = []
    for _ in range(12):
        fight(table, options=f"setting:{setting}", Ann=FIGHTER)
        table(f"/surprise rolls:party={die}, monsters=4")
        found.append(table.state["distance"] / unit)
    assert set(found) <= set(range(least, most + 1))
    assert abs(sum(found) / len(found) - (least + most) / 2) < most / 6


@pytest.mark.parametrize(
    ("rolls", "result"),
    [
        ((2, 3), "attack"),
        ((4, 6), "aggressive"),
        ((7, 9), "cautious"),
        ((10, 11), "neutral"),
        ((12,), "friendly"),
    ],
)
def test_the_reaction_table(table, rolls, result):
    for roll in rolls:
        assert result in fight(table, Ann=FIGHTER)(f"/reaction who:Orc rolls:{roll}").public


@pytest.mark.parametrize(
    ("roll", "bonus", "result"), [(12, 2, "friendly"), (2, -2, "attack"), (9, 1, "neutral")]
)
def test_a_reaction_takes_the_dms_bonus(table, roll, bonus, result):
    said = fight(table, Ann=FIGHTER)(f"/reaction who:Orc bonus:{bonus} rolls:{roll}")
    assert result in said.public
    assert "🎲" not in said.public


@pytest.mark.parametrize(
    ("evaders", "speed", "pursuers", "chance"),
    [
        (1, 120, 1, 50),
        (4, 120, 3, 70),
        (4, 120, 4, 90),
        (5, 120, 3, 35),
        (5, 120, 9, 70),
        (1, 60, 1, 25),
        (1, 240, 1, 75),
    ],
)
@pytest.mark.parametrize("over", [0, 1])
def test_the_chance_to_evade(table, evaders, speed, pursuers, chance, over):
    names = ["Ann", "Bo", "Cy", "Di", "Ed"][:evaders]
    table.start("edition:basic distance:300", dict.fromkeys(names, f"{FIGHTER}; MV {speed}"))
    table(f"/add name:Orc count:{pursuers} stats:{ORC}")
    play(table, "5 2", f"Ann={chance + over}", party="flee")
    assert {table.who(name)["status"] for name in names} == {"ok" if over else "fled"}


def test_those_who_surprise_evade_without_a_roll(table):
    fight(table, options="distance:30", Ann=FIGHTER)("/surprise rolls:party=4, monsters=1")
    table("/declare who:Ann action:flee", "/resolve rolls:Ann=100")
    assert (table.who("Ann")["status"], strikers(table)) == ("fled", [])


def test_there_is_no_evasion_after_contact(table):
    fight(table, options="distance:5", Ann=FIGHTER)
    play(table, Ann="attack")
    assert "Evasion" not in play(table, Ann="flee").text


def test_a_parley_rolls_the_reaction(table):
    fight(table, options="distance:100", Ann=FIGHTER)
    assert "The reaction of Orc" in play(table, Ann="parley", Orc="wait").public
