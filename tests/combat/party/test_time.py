"""The clock between fights: effects, wandering monsters and natural healing."""

import re

import pytest

from tests.combat.scenes import HERO, effects, every_edition, hp, play_round, scene, status


def camp(table, edition="adnd1e", rules="", **party):
    scene(table, edition, rules, party=party)("/encounter end")
    return table


@every_edition
def test_an_effect_runs_on_one_clock_in_and_out_of_fights(table, edition):
    camp(table, edition)("/effect add who:Ann name:flying turns:4", "/time turns:3")
    assert "flying (1 turn)" in table("/party").private
    table("/encounter start", "/add name:Rat stats:AC 5; HD 1; hp 90; D 1")
    play_round(table)
    rounds = 59 if table.state["edition"] == "basic" else 9
    assert f"flying ({rounds} rounds)" in table("/status").private
    table("/encounter end", "/time turns:1")
    assert effects(table, "Ann") == []


def test_a_spell_that_is_cast_beforehand_comes_into_the_fight_whole(table):
    camp(table, Ann="C1; hp 8")("/cast spell:bless", "/encounter start")
    assert "bless (6 rounds)" in table("/status").private


def test_time_binds_the_wounds_of_the_dying(table):
    camp(table)("/hp who:Ann change:=-2", "/time turns:6", "/encounter start")
    table("/add name:Rat stats:AC 5; HD 1; hp 1")
    play_round(table)
    assert (status(table, "Ann"), hp(table, "Ann")) == ("dying", -2)


def test_regeneration_is_named_for_the_dm(table):
    camp(table, Ann=f"{HERO}; traits regenerate 1")("/hp who:Ann change:-5")
    assert "regeneration" in table("/time turns:1").private


@pytest.mark.parametrize("command", ["/time turns:1", "/rest", "/award xp:10"])
def test_time_rest_and_awards_are_the_dms_and_wait_for_the_fights_end(table, command):
    assert "DM" in camp(table).refused(command, by="ann")
    table("/encounter start")
    assert "/encounter end" in table.refused(command)


def checks(said):
    return {int(turn): int(die) for turn, die in re.findall(r"turn (\d+) 🎲(\d+)", said.private)}


def test_wandering_checks_are_private_and_keep_their_interval_across_commands(table):
    camp(table, rules="wandering=1-in-6 every 3")
    first, second = table("/time turns:7"), table("/time turns:3")
    assert (list(checks(first)), list(checks(second))) == ([3, 6], [2])
    assert "🎲" not in first.public
    assert "onster" not in first.public


def test_monsters_come_on_the_pips_and_an_undo_rolls_the_same_dice(table):
    said = camp(table, rules="wandering=3-in-6 every 1")("/time turns:12")
    met = [turn for turn, die in checks(said).items() if die <= 3]
    assert f"Monsters come in turn {met[0]}" in said.private
    again = table("/undo", f"/time turns:{met[0]}")
    assert checks(again) == {turn: die for turn, die in checks(said).items() if turn <= met[0]}


def test_wandering_follows_the_settings_between_fights(table):
    assert not camp(table)("/time turns:2").private
    table("/config set option:wandering value:1/6 every 2 turns")
    assert list(checks(table("/time turns:4"))) == [2, 4]


@pytest.mark.parametrize("value", ["7-in-6 every 2", "1-in-6 every 0", "often"])
def test_a_chance_that_makes_no_sense_is_refused(table, value):
    assert "1-in-6 every 2" in table.refused(f"/config set option:wandering value:{value}")


@pytest.mark.parametrize(
    ("edition", "constitution", "rests", "healed"),
    [
        ("adnd1e", 10, ["days:3"], 3),
        ("adnd1e", 6, ["days:7"], 6),
        ("adnd1e", 6, ["days:1"] * 7, 6),
        ("adnd1e", 16, ["days:7"], 7),
        ("adnd1e", 16, ["days:7", "days:7"], 14 + 2),
        ("adnd1e", 10, ["days:27"], 27),
        ("adnd1e", 10, ["days:28"], 60),
        ("basic", 18, ["days:7"], 14),
        ("adnd2e", 16, ["days:7"], 7),
        ("adnd2e", 10, ["days:2 bed:true"], 6),
        ("adnd2e", 16, ["days:7 bed:true"], 21 + 2),
        ("adnd2e", 10, ["days:0"], 0),
    ],
)
def test_rest_heals_by_the_edition(table, edition, constitution, rests, healed):
    camp(table, edition, Ann=f"F9; hp 10/70; Con {constitution}")
    table(*(f"/rest {each}" for each in rests))
    assert hp(table, "Ann") == 10 + healed


def test_a_fight_breaks_a_rest(table):
    camp(table, Ann="F9; hp 10/70")("/rest days:27", "/encounter start", "/encounter end", "/rest")
    assert hp(table, "Ann") == 10 + 28


def test_only_those_who_rest_heal_and_regain_spells(table):
    cleric = "C3; hp 10/20; memorised bless"
    camp(table, Ann=cleric, Bo=cleric, Cy=HERO)("/hp who:Cy change:-60")
    table("/cast spell:bless who:Ann", "/cast spell:bless who:Bo", "/rest who:Ann, Cy")
    after = [(who["hp"], who["memorised"]) for who in map(table.who, ("Ann", "Bo"))]
    assert after == [(11, ["bless"]), (10, [])]
    assert status(table, "Cy") == "dead"


def test_a_pit_takes_a_save_and_a_stranger_a_reaction(table):
    camp(table)("/save who:Ann versus:breath damage:10 rolls:20")
    assert hp(table, "Ann") == 25
    assert "Innkeeper" in table("/reaction who:Innkeeper").public


@pytest.mark.parametrize(("days", "fate"), [(9, "ok"), (10, "dead")])
def test_the_dead_are_raised_within_a_day_for_each_level(table, days, fate):
    camp(table, Ann=HERO, Bo="C9; hp 40")
    assert "not dead" in table.refused("/cast spell:raise dead")
    table("/hp who:Ann change:-60", f"/rest days:{days}", "/cast spell:raise dead target:Ann")
    assert status(table, "Ann") == fate


def test_the_dm_is_told_when_a_slowed_poison_acts_again(table):
    camp(table)("/effect add who:Ann name:slow poison turns:6")
    assert "poison acts again" in table("/rest").private
