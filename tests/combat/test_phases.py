"""The cycle of a fight, and the orders that stand from round to round."""

import re
from pathlib import Path

import pytest

import bot.combat
from tests.combat.scenes import (
    BRUTE,
    HERO,
    WEAKLING,
    every_edition,
    horde,
    initiative,
    play_round,
    scene,
    struck,
)


def when(table):
    return table.state["phase"], table.state["round"]


def test_the_engine_never_names_an_edition():
    files = [p for p in Path(bot.combat.__file__).parent.iterdir() if p.suffix in (".py", ".toml")]
    edition = re.compile(r"adnd|ad&d|\bbasic\b|becmi|\b[12]e\b|(1st|2nd) ed", re.IGNORECASE)
    assert len(files) > 20
    assert [path.name for path in files if edition.search(path.read_text("utf-8"))] == []


@every_edition
def test_phases_run_from_setup_through_rounds_to_the_end(table, edition):
    scene(table, edition)
    seen = [when(table)]
    for line in ("/declare who:Ann action:wait", "/init", "/resolve", "/encounter end"):
        table(line)
        seen.append(when(table))
    assert seen == [("setup", 0), ("declare", 1), ("resolve", 1), ("declare", 2), ("ended", 2)]


def test_without_surprise_the_first_init_opens_round_one(table):
    scene(table)("/init skip:true")
    assert when(table) == ("resolve", 1)


@every_edition
def test_surprise_that_catches_nobody_opens_round_one_and_happens_once(table, edition):
    scene(table, edition)("/surprise rolls:6 6")
    assert when(table) == ("declare", 1)
    assert "once" in table.refused("/surprise")


@pytest.mark.parametrize("edition", ["basic", "adnd2e"])
def test_surprise_gives_one_free_round_and_never_runs_on_into_initiative(table, edition):
    scene(table, edition, "track_distance=false")("/surprise rolls:party=6, monsters=1")
    assert when(table) == ("surprise", 0)
    assert "surprised" in table.refused("/declare who:Ogre action:attack")
    table("/declare action:attack", by="ann")
    table("/resolve rolls:Ann=2")
    assert [(row["actor"], row["round"]) for row in table.log()] == [("Ann", 0)]
    assert (when(table), table.order()) == (("declare", 1), [])


def test_a_declaration_stands_from_segment_to_segment_until_changed(table):
    scene(table, "adnd1e", "track_distance=false")("/edit who:Ogre surprised:3")
    table.declare(Ann="attack")
    table("/resolve rolls:Ann=2", "/resolve rolls:Ann=2")
    assert table.who("Ogre")["surprised"] == 1
    table.declare(Ann="wait")
    table("/resolve")
    assert (struck(table), when(table)) == (["Ogre", "Ogre"], ("declare", 1))


def test_init_with_skip_cuts_surprise_short_and_rolls_nothing(table):
    scene(table, "adnd1e")("/edit who:Ogre surprised:3")
    assert "skip:true" in table.refused("/init")
    table("/init skip:true")
    assert (when(table), table.who("Ogre")["surprised"]) == (("declare", 1), 0)


def test_init_is_refused_naming_the_silent_players(table):
    scene(table, party={"Ann": HERO, "Bob": HERO, "Cy": HERO}).declare(Bob="attack")
    reason = table.refused("/init")
    assert "Ann and Cy" in reason
    assert "Bob" not in reason


@every_edition
def test_skipped_players_stand_idle_and_are_not_in_the_order(table, edition):
    said = scene(table, edition)("/init skip:true")
    assert "Standing idle: Ann" in said.public
    assert table.order() == [["Ogre"]]


def test_init_locks_the_players_declarations(table):
    initiative(scene(table))
    assert "locked" in table.refused("/declare action:attack", by="ann")
    assert "next round" in table.refused("/join name:Bob stats:F1", by="bob")


@every_edition
def test_a_monster_with_no_order_attacks_the_nearest_foe(table, edition):
    scene(table, edition, start="distance:20", party={"Ann": HERO, "Bob": HERO})
    table("/edit who:Ann distance:-30", "/edit who:Bob distance:15")
    play_round(table)
    assert struck(table) == ["Bob"]


@every_edition
def test_a_monster_keeps_its_last_order(table, edition):
    scene(table, edition, party={"Ann": HERO, "Bob": HERO})
    play_round(table, Ogre="attack target:Bob")
    play_round(table)
    play_round(table, Ogre="wait")
    play_round(table)
    assert struck(table) == ["Bob", "Bob"]


@every_edition
def test_a_group_spreads_over_its_foes_and_spares_the_rear_rank(table, edition):
    scene(table, edition, party={"Ann": HERO, "Bob": HERO, "Cy": HERO})
    table("/remove who:Ogre", "/effect add who:Ann name:rear rank")
    horde(table, 4)
    play_round(table)
    assert struck(table) == ["Bob", "Cy", "Bob", "Cy"]


def test_the_rear_rank_is_attacked_when_nobody_else_stands(table):
    scene(table, party={"Ann": HERO, "Bob": HERO})
    table("/effect add who:Ann name:rear rank", "/hp who:Bob change:=0")
    play_round(table)
    assert struck(table) == ["Ann"]


@pytest.mark.parametrize("order", ["cast using:shield", "item using:potion"])
def test_a_spell_or_an_item_is_not_repeated(table, order):
    play_round(scene(table), Ogre=order)
    initiative(table)
    assert table.state["order"] == [[{"actor": "Ogre", "action": "attack"}]]


def test_same_repeats_last_rounds_declaration(table):
    scene(table, Ogre=BRUTE, Troll=BRUTE)
    assert "no declaration to repeat" in table.refused("/declare action:same", by="ann")
    play_round(table, Ann="attack target:Troll")
    table("/declare action:same", by="ann")
    play_round(table)
    assert struck(table, "Ann") == ["Troll", "Troll"]


def test_a_monster_that_changes_sides_stops_attacking_its_new_friends(table):
    scene(table, Ogre=BRUTE, Troll=BRUTE)
    play_round(table, Ogre="attack target:Ann")
    table("/edit who:Ogre side:party")
    play_round(table)
    assert struck(table, "Ogre") == ["Ann", "Troll"]


def test_the_dm_may_change_a_declaration_after_init_and_the_dice_stay(table):
    scene(table, "adnd2e", "initiative=group", party={"Ann": "F1; hp 9; weapon dagger"})
    table.declare(Ann="attack using:dagger")
    table("/init rolls:party=3, monsters=4")
    assert table.order() == [["Ann"], ["Ogre"]]  # 3 + dagger 2, before 4 + size M 3
    table.declare(Ann="attack using:two-handed sword")
    assert table.order() == [["Ogre"], ["Ann"]]
    assert "= 13" in table("/why").private


def test_steps_already_played_stay_when_the_rest_are_ordered_again(table):
    scene(table).declare(Ann="attack")
    initiative(table)
    table("/resolve step:true rolls:Ann=2")
    assert "has acted" in table.refused("/declare who:Ann action:attack")
    table.declare(Ogre="wait")
    table("/resolve")
    assert [row["actor"] for row in table.log()] == ["Ann"]


def test_one_who_has_struck_the_first_of_two_blows_cannot_cast_in_place_of_the_second(table):
    scene(table, "adnd2e", party={"Ann": f"{HERO}; #AT 2"}).declare(Ann="attack")
    initiative(table)
    table("/resolve step:true")
    assert "has acted" in table.refused("/declare who:Ann action:cast using:shield")


@every_edition
def test_reinforcements_arrive_and_nobodys_initiative_is_rolled_again(table, edition):
    scene(table, edition).declare(Ann="attack")
    initiative(table, "monsters")
    horde(table, 2)
    assert table.order() == [["Ogre"], ["Ann"]]
    table.declare(**{"Orc 2": "attack"})
    assert table.order() == [["Ogre", "Orc 2"], ["Ann"]]
    table("/resolve")
    initiative(table)
    assert table.order() == [["Ogre", "Orc 1", "Orc 2"]]


def test_a_declaration_lapses_in_words_when_its_maker_falls_before_init(table):
    scene(table, Ogre=BRUTE, Troll=BRUTE).declare(Ogre="attack")
    table("/hp who:Ogre change:=0")
    said = initiative(table)
    assert "Ogre is dead, so its declaration lapses" in said.private
    assert "lapses" not in said.public


def test_the_bot_says_when_one_side_is_left_but_only_the_dm_ends_the_fight(table):
    said = play_round(scene(table, Orc=WEAKLING), rolls="Ann=15 8", Ann="attack")
    assert "Only one side is left standing: party" in said.public
    assert when(table) == ("declare", 2)
    assert "DM" in table.refused("/encounter end", by="ann")


@pytest.mark.parametrize(
    ("before", "line", "advice"),
    [
        ([], "/resolve", "/init"),
        (["/declare who:Ann action:wait"], "/resolve", "/init"),
        (["/init skip:true"], "/surprise", "/undo"),
        (["/surprise rolls:6 6"], "/surprise", "/undo"),
        (["/init skip:true"], "/init", "/resolve"),
        (["/remove who:Ogre"], "/surprise", "/add"),
        (["/remove who:Ogre, Ann"], "/init", "/add"),
        ([], "/encounter start", "/encounter end"),
        (["/encounter end"], "/declare who:Ann action:wait", "/encounter start"),
    ],
)
def test_a_command_in_the_wrong_phase_says_what_to_do_instead(table, before, line, advice):
    scene(table)("/status", *before)
    assert advice in table.refused(line)
