"""A gaze, a stench, and fear. A typed 1 fails a save and a 20 makes it."""

import pytest

from tests.combat.scenes import (
    ARCHER,
    BRUTE,
    HERO,
    effects,
    every_edition,
    horde,
    initiative,
    play_round,
    scene,
    status,
    struck,
)

MEDUSA = f"{BRUTE}; traits petrifying gaze"


def saves(table):
    return [(row["actor"], row["versus"]) for row in table.log("save")]


@every_edition
def test_whoever_meets_the_gaze_and_fails_is_stone_before_striking(table, edition):
    scene(table, edition, party={"Ann": f"{HERO}; #AT 2"}, Medusa=MEDUSA)
    play_round(table, rolls="Ann=1", Ann="attack", Medusa="wait")
    assert (effects(table, "Ann"), struck(table)) == (["petrified"], [])


@every_edition
def test_there_is_one_save_a_round_whoever_attacks(table, edition):
    scene(table, edition, Medusa=MEDUSA)
    play_round(table, rolls="Ann=20 2, Medusa=2", Ann="attack")
    play_round(table, rolls="Ann=20, Medusa=2", Ann="wait")
    assert saves(table) == [("Ann", "petrification")] * 2


@every_edition
def test_averted_eyes_cost_four_to_hit_and_need_no_save(table, edition):
    scene(table, edition, Medusa=MEDUSA)
    play_round(table, rolls="Ann=2, Medusa=2", Ann="attack mods:averted eyes")
    needed = [row["needed"] for row in table.log()]
    assert (saves(table), needed) == ([], [14, 8 if edition == "basic" else 10])


def test_averted_eyes_cost_nothing_against_another_foe(table):
    scene(table)("/effect add who:Ann name:averted eyes")
    play_round(table, rolls="Ann=2, Ogre=2", Ann="attack")
    assert [row["needed"] for row in table.log()] == [10, 10]


@pytest.mark.parametrize(("feet", "count"), [(30, 1), (40, 0)])
def test_a_gaze_reaches_an_archer_within_30_feet(table, feet, count):
    scene(table, start=f"distance:{feet}", party={"Ann": ARCHER}, Medusa=MEDUSA)
    play_round(table, rolls="Ann=20", Ann="shoot", Medusa="wait")
    assert len(saves(table)) == count


@every_edition
def test_the_dm_is_warned_in_time_of_who_will_meet_the_gaze(table, edition):
    said = initiative(scene(table, edition, Medusa=MEDUSA))
    assert "gaze of Medusa: Ann" in said.private
    assert "gaze" not in said.public
    table("/effect add who:Ann name:averted eyes", "/resolve")
    assert saves(table) == []


def test_nobody_goes_on_attacking_a_statue(table):
    scene(table, party={"Ann": HERO, "Bob": HERO}, Medusa=MEDUSA)
    play_round(table, rolls="Ann=1", Ann="attack", Medusa="wait")
    play_round(table, rolls="Bob=20, Medusa=2", Medusa="attack")
    assert struck(table) == ["Bob"]


@every_edition
def test_a_gaze_may_be_turned_on_someone(table, edition):
    scene(table, edition, Vampire=f"{BRUTE}; traits gaze charms -2")
    play_round(table, "monsters", "Ann=1", Vampire="ability using:gaze target:Ann")
    assert (effects(table, "Ann"), saves(table)) == (["charmed"], [("Ann", "spell")])


@every_edition
def test_a_stench_is_saved_against_once_and_counts_from_the_first_blow(table, edition):
    horde(scene(table, edition), 2, f"{BRUTE}; traits stench retches", "Trog")
    play_round(table, rolls="Ann=1 2", Ann="attack target:Trog 1", monsters="wait")
    play_round(table, rolls="Ann=2", Ann="attack target:Trog 2")
    assert (saves(table), [row["needed"] for row in table.log()]) == ([("Ann", "poison")], [12, 12])


@every_edition
def test_fear_strikes_every_foe_once_before_anyone_acts(table, edition):
    mummy = f"{BRUTE}; traits fear paralyses 1d4 rounds"
    scene(table, edition, party={"Ann": HERO, "Bob": HERO}, Mummy=mummy)
    play_round(table, rolls="Ann=1, Bob=20 2", party="attack", Mummy="wait")
    play_round(table)
    assert ([row["actor"] for row in table.log()], len(saves(table))) == (["Bob"], 2)


def test_fear_waits_until_a_hidden_creature_is_seen_and_may_spare_the_great(table):
    scene(table, party={"Ann": HERO, "Bob": "F4; hp 30"})
    table(f"/add name:Dragon hidden:true stats:{BRUTE}; traits fear routs up to 3 hd no save")
    play_round(table, Ogre="wait")
    assert status(table, "Ann") == "ok"
    said = play_round(table, "monsters", Dragon="attack target:Bob")
    assert (status(table, "Ann"), status(table, "Bob")) == ("fled", "ok")
    assert "/edit status:ok" in said.private


def test_a_gazer_does_not_go_on_biting_what_it_has_just_turned_to_stone(table):
    play_round(scene(table, Medusa=f"#AT 3; {MEDUSA}"), rolls="Medusa=2, Ann=1")
    assert (effects(table, "Ann"), struck(table)) == (["petrified"], ["Ann"])


def test_the_charmed_save_no_more_and_are_not_picked_by_their_charmer(table):
    scene(table, party={"Ann": HERO, "Bob": HERO}, Vampire=f"{BRUTE}; traits gaze charms")
    play_round(table, rolls="Vampire=2, Ann=1")
    play_round(table, rolls="Bob=20, Vampire=2")
    play_round(table, rolls="Vampire=2", Vampire="attack target:Ann")
    assert (struck(table), [name for name, _ in saves(table)]) == (
        ["Ann", "Bob", "Ann"],
        ["Ann", "Bob"],
    )


def test_a_gaze_may_take_only_one_a_round(table):
    scene(
        table,
        party={"Ann": HERO, "Bob": HERO},
        Medusa=f"{BRUTE}; traits gaze petrifies one a round",
    )
    play_round(table, rolls="Ann=20 2, Bob=2", party="attack", Medusa="wait")
    assert saves(table) == [("Ann", "petrification")]


def test_real_dice_entered_for_an_attack_are_not_spent_on_a_stench(table):
    scene(table, Trog=f"{BRUTE}; traits stench retches").declare(Ann="attack")
    initiative(table)
    table("/enter who:Ann rolls:18 5", "/resolve")
    assert [(row["die"], row["damage"]) for row in table.log(actor="Ann")] == [(18, 5)]


def test_the_summary_says_who_is_stone(table):
    play_round(scene(table, Medusa=MEDUSA), rolls="Ann=1", Ann="attack", Medusa="wait")
    assert "Ann (30/30, petrified)" in table("/encounter end").public
