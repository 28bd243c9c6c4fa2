"""The house rule that every side moves, then every side shoots, and so on."""

import pytest

from tests.editions.basic.cast import (
    ARCHER,
    FIGHTER,
    MAGE,
    ORC,
    damage,
    fight,
    order,
    play,
    position,
    strikers,
)

SHARED = "phases=shared"
BOWMAN = "AC 5; HD 1; hp 30; weapon short bow"
MISSILE = "cast using:magic missile target:Orc"


def spells(table):
    return [row["outcome"] for row in table.log("spell")]


def skirmish(table, rules):
    """A sword, a bow and a spell on each side, 30 ft apart."""
    foes = {"Orc": ORC, "Bowman": BOWMAN, "Shaman": MAGE}
    fight(table, rules, "distance:30", foes, Ann=FIGHTER, Bob=ARCHER, Mo=MAGE)
    table.declare(Ann="attack target:Orc", Bob="shoot target:Shaman", Mo=MISSILE)
    table.declare(Orc="attack target:Ann", Bowman="shoot target:Mo")
    table.declare(Shaman="cast using:magic missile target:Mo")


@pytest.mark.parametrize(
    ("rules", "dice", "steps"),
    [
        ("phases=by_side", "5 2", "Ann|Bob|Mo|Ann|Orc|Bowman|Shaman|Orc"),
        (SHARED, "5 2", "Ann|Orc|Bob|Bowman|Mo|Shaman|Ann|Orc"),
        (SHARED, "2 5", "Orc|Ann|Bowman|Bob|Shaman|Mo|Orc|Ann"),
        (SHARED, "3 3", "Ann Orc|Bob Bowman|Mo Shaman|Ann Orc"),
        (
            f"{SHARED}, ties=reroll",
            "party=3 1, monsters=3 6",
            "Orc|Ann|Bowman|Bob|Shaman|Mo|Orc|Ann",
        ),
    ],
)
def test_each_phase_goes_round_the_sides_in_initiative_order(table, rules, dice, steps):
    skirmish(table, rules)
    table(f"/init rolls:{dice}")
    assert "|".join(" ".join(sorted(step)) for step in table.order(moves=True)) == steps


@pytest.mark.parametrize("edition", ["basic", "bx"])
@pytest.mark.parametrize(("rule", "outcome"), [("by_side", "cast"), ("shared", "lost")])
def test_the_losers_arrow_spoils_the_winners_spell(table, edition, rule, outcome):
    table.start(f"edition:{edition} distance:30 rules:phases={rule}", {"Mo": MAGE}, {"Orc": BOWMAN})
    play(table, "6 1", "Orc=20 1", Mo=MISSILE, Orc="shoot")
    assert spells(table) == [outcome]


@pytest.mark.parametrize(("rule", "outcome"), [("by_side", "lost"), ("shared", "cast")])
def test_the_winners_blow_comes_too_late_to_spoil_a_spell(table, rule, outcome):
    fight(table, f"phases={rule}", Mo=MAGE)
    play(table, "1 6", "Orc=20 1", Mo=MISSILE, Orc="attack")
    assert spells(table) == [outcome]


@pytest.mark.parametrize(("rule", "struck"), [("by_side", ["Bob", "Orc"]), ("shared", ["Orc"])])
def test_the_loser_closes_before_the_winner_shoots(table, rule, struck):
    fight(table, f"phases={rule}", "distance:30", Bob=ARCHER)
    play(table, "6 1", Bob="shoot", Orc="attack")
    assert strikers(table) == struck


def test_individuals_take_each_phase_by_their_own_dice(table):
    foes = {"Orc": ORC, "Bowman": BOWMAN}
    fight(table, f"{SHARED}, initiative=individual", "distance:30", foes, Ann=FIGHTER, Bob=ARCHER)
    table.declare(Ann="attack target:Orc", Bob="shoot", Orc="attack target:Ann", Bowman="shoot")
    table("/init rolls:Ann=6, Orc=5, Bowman=2, Bob=1")
    assert table.order() == [["Bowman"], ["Bob"], ["Ann"], ["Orc"]]


def test_automatic_winners_and_losers_are_first_and_last_of_each_phase(table):
    foes = {"Orc": ORC, "Viper": f"{ORC}; traits always first", "Bowman": BOWMAN}
    fight(table, SHARED, "distance:30", foes, Ann="F1; hp 30; weapon two-handed sword")
    order(table, "6 1", Ann="attack", Orc="attack", Viper="attack", Bowman="shoot")
    moves, shots, blows = ["Viper", "Orc", "Ann"], ["Bowman"], ["Viper", "Orc", "Ann"]
    assert [name for (name,) in table.order(moves=True)] == [*moves, *shots, *blows]


def test_a_set_spear_meets_the_charge_after_the_magic_and_before_the_blow(table):
    fight(table, SHARED, "distance:60", Ann="F1; AC 5; hp 30; weapon spear", Mo=MAGE)
    assert order(table, "1 6", Ann="set", Mo=MISSILE, Orc="charge target:Ann") == [
        ["Mo"],
        ["Ann"],
        ["Orc"],
    ]
    table("/resolve rolls:Ann=19 4")
    assert damage(table, "Ann") == [8]


def test_a_step_back_follows_its_own_blow(table):
    fight(table, SHARED, "distance:5", Ann=FIGHTER)
    order(table, "6 1", Ann="attack move:-5", Orc="wait")
    assert [step[0]["action"] for step in table.state["order"]] == ["wait", "attack", "move"]
    table("/resolve")
    assert (strikers(table), position(table, "Ann")) == (["Ann"], -5)


@pytest.mark.parametrize("initiative", ["side", "individual"])
def test_a_surprise_round_keeps_its_phases(table, initiative):
    rules = f"{SHARED}, initiative={initiative}, fire_into_melee=aimed"
    fight(table, rules, "distance:30", Ann=FIGHTER, Bob=ARCHER)
    table("/surprise rolls:6 1")
    table.declare(Ann="attack", Bob="shoot")
    table("/resolve")
    assert (strikers(table), table.state["round"]) == (["Bob", "Ann"], 1)


def test_why_names_the_house_rule(table):
    skirmish(table, SHARED)
    table("/init rolls:5 2")
    reason = "house rule of shared phases: all sides shoot before any casts"
    assert reason in table("/why who:Mo", by="mo").private
    table("/resolve")
    assert reason in table("/why who:Mo", by="mo").private


def test_without_it_no_house_rule_is_named(table):
    skirmish(table, "")
    assert "house rule" not in table("/init rolls:5 2", "/why").text
