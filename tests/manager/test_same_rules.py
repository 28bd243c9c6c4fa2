"""Going on by the same rules, and seeing which they are."""

import pytest

from bot.combat.options import described
from bot.editions import EDITIONS

ANN = {"Ann": "F2; AC 4; hp 12"}


def test_same_keeps_the_edition_and_rules_whatever_the_settings_have_become(table):
    table.start("edition:basic rules:book, critical=double", ANN)
    options = table.state["options"]
    table("/encounter end", "/config set option:death value:minus_ten")
    assert "⚠" not in table("/encounter start same:true").public
    assert (table.state["edition"], table.state["options"]) == ("basic", options)
    table("/encounter end", "/encounter start same:true rules:critical=none")
    assert table.state["options"] == options | {"critical": "none"}


def test_same_needs_a_last_fight_and_agrees_with_the_edition(table):
    assert "no last fight" in table.refused("/encounter start same:true")
    table("/encounter start edition:basic", "/encounter end")
    assert "Give one of them" in table.refused("/encounter start same:true edition:2e")


def test_the_next_fight_button_is_the_dms_and_works_once(table):
    table.start("edition:adnd2e rules:shields=splinter", ANN)
    (next_fight,) = table("/encounter end").reply.public.controls
    assert "the DM's" in table.press(next_fight.token, by="ann").error
    assert "From the last fight: Ann" in table.press(next_fight.token).public
    assert (table.state["edition"], table.state["options"]["shields"]) == ("adnd2e", "splinter")
    assert "moment has passed" in table.press(next_fight.token).error


@pytest.mark.parametrize("options", ["", "edition:2e"])
def test_a_party_from_another_edition_is_pointed_out(table, options):
    table.start("edition:basic", ANN)("/encounter end")
    assert "last fight was Basic D&D" in table(f"/encounter start {options}").public


def test_so_is_a_character_that_joins_from_one(table):
    table.start("edition:basic")("/join name:Bo stats:F1; AC 4; hp 8", by="bo")
    table("/encounter end")
    assert "last fought in Basic D&D" in table.start()("/join", by="bo").private


def test_anyone_can_see_which_rules_differ_from_the_defaults(table):
    assert "at its default" in table("/help topic:rules", by="ann").private
    table("/config set option:critical value:double")
    rules = table("/help topic:house rules", by="ann").private
    assert "critical = double: A natural 20 that hits doubles" in rules
    assert "shields" not in rules
    opening = table("/encounter start rules:death=zero").public
    assert "differ from its defaults: death=zero, critical=double." in opening


@pytest.mark.parametrize("line", ["set option:ties value:reroll", "preset name:move_and_maneuver"])
def test_a_refusal_names_here_when_that_is_the_cure(table, line):
    assert "here:true" not in table.refused(f"/config {line}")
    table("/config edition edition:basic here:true")
    assert "here:true" in table.refused(f"/config {line}")
    assert "here:true" not in table.refused("/config set option:critical value:triple")
    assert "This channel" in table(f"/config {line} here:true").public


def test_a_confirmation_explains_only_the_value_that_was_set(table):
    said = table("/config set option:death value:zero").public
    assert "die at 0" in said
    assert "-10" not in said


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_value_of_every_option_has_a_meaning_of_its_own(edition):
    for option in described(EDITIONS[edition].options).values():
        assert len(set(option.meanings)) == len(option.values), option.name


@pytest.mark.parametrize("between", [", ", ",", " "])
def test_rules_are_parted_by_a_comma_or_a_space(table, between):
    table(f"/encounter start rules:critical=double{between}shields = splinter")
    options = table.state["options"]
    assert (options["critical"], options["shields"]) == ("double", "splinter")


def test_a_preset_needs_no_comma_after_it(table):
    table("/encounter start edition:basic rules:book phases=shared")
    assert table.state["options"]["phases"] == "shared"


def test_between_fights_help_tells_the_partys_rules_from_the_next_fights(table):
    table.start("edition:bx rules:death=minus_con", ANN)
    party, _, coming = table("/encounter end", "/help topic:rules").private.partition("For a new")
    assert "B/X" in party
    assert "death = minus_con" in party
    assert "AD&D 1e\nEvery rule is at its default" in coming
    assert "Now minus_con" in table("/help topic:death").private


@pytest.mark.parametrize(
    ("own", "servers", "wins"),
    [
        ("set option:death value:zero", "set option:death value:minus_con", True),
        ("set option:death value:zero", "set option:critical value:double", False),
        ("set option:death value:zero", "edition edition:bx", False),
        ("edition edition:basic", "edition edition:bx", True),
        ("edition edition:basic", "set option:critical value:double", False),
        ("edition edition:basic", "set option:weapon_vs_armor value:false", True),
    ],
)
def test_a_channel_is_said_to_win_only_where_it_does(table, own, servers, wins):
    said = table(f"/config {own} here:true", f"/config {servers}").public
    assert ("settings of its own" in said) == wins
