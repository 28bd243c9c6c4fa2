"""Surprise by those who are hidden, and what gives them away."""

import pytest

from tests.combat.scenes import BRUTE, HERO, MAGE, every_edition, initiative, play_round, scene

READINGS = ("/status", "/why", "/encounter export", "/encounter export format:json")


def ambush(table, edition, start="", rules="", party=None):
    """Ann is alone, as far as she knows."""
    table.start(f"edition:{edition} {start} rules:morale=off, {rules}", party or {"Ann": HERO})
    table(f"/add name:Zzthing side:Zzside hidden:true stats:{BRUTE}")
    return table


def seen_by_ann(table):
    return "\n".join(table(reading, by="ann").text for reading in READINGS)


@every_edition
def test_a_hidden_side_surprises_and_the_table_learns_nothing_of_it_until_it_strikes(
    table, edition
):
    said = ambush(table, edition, "max_distance:5")("/surprise rolls:party=1, Zzside=2")
    assert table.who("Ann")["surprised"] == 1
    assert "Surprised: party" in said.public
    assert "To strike in surprise" in said.private
    told = said.public + table.declare(Zzthing="attack").public + seen_by_ann(table)
    assert not any(secret in told for secret in ("Zz", "🎲", "5 ft", '"distance": 5'))
    assert "Zzthing comes into view" in table("/resolve rolls:Zzthing=20 3").public
    assert table.who("Ann")["hp"] == 27
    assert "opened at 5 ft" in table("/status", by="ann").private


@every_edition
def test_an_ambush_that_fails_shows_the_table_only_the_opening_of_round_1(table, edition):
    said = ambush(table, edition)("/surprise rolls:party=6")
    assert said.public.split("\n")[:2] == ["Round 1 · Declare", "⏳ To /declare: Ann 30/30"]
    assert "Nobody is surprised" in said.private
    assert "urprise" not in said.public + table("/why", by="ann").private.replace("/surprise", "")


def test_an_ambush_is_rolled_without_showing_that_the_dm_asked(table):
    assert ambush(table, "basic")("/surprise").reply.discreet


@every_edition
def test_those_who_lie_in_wait_are_aware_unless_given_a_chance(table, edition):
    ambush(table, edition)("/surprise rolls:party=6, Zzside=1")
    assert (table.who("Zzthing")["surprised"], table.who("Zzthing")["hidden"]) == (0, True)
    table("/undo", "/surprise rolls:party=2, Zzside=1 chance:Zzside=1, party=0")
    assert (table.who("Zzthing")["surprised"], table.who("Zzthing")["hidden"]) == (1, False)


def test_a_hidden_third_side_rolls_only_if_the_dm_names_it(table):
    scene(table)(f"/add name:Zzthing side:Zzside hidden:true stats:{BRUTE}; surprises 5")
    said = table("/surprise rolls:4 4")
    assert "Left out, being hidden: Zzside" in said.private
    assert table.who("Ann")["surprised"] == 0
    said = table("/undo", "/surprise rolls:party=4, monsters=4 aware:Zzside")
    assert "Left out" not in said.private
    assert "Zz" not in said.public


def test_the_dms_own_chance_beats_the_30_ft_rule(table):
    scene(table, "adnd1e", start="distance:60")("/surprise rolls:1 3")
    assert table.who("Ann")["surprised"] == 0
    said = table("/undo", "/surprise rolls:1 2 chance:party=4/6")
    assert (table.who("Ann")["surprised"], table.who("Ogre")["surprised"]) == (1, 0)
    assert "too far" not in said.public
    assert "except by the chance that you gave" in table("/why").private


@every_edition
@pytest.mark.parametrize("order", ["wait", "move", "withdraw", "flee", "stand", "other note:hm"])
@pytest.mark.parametrize("winner", ["party", "monsters", "tie"])
def test_what_nobody_would_notice_leaves_the_round_as_if_nobody_were_there(
    table, edition, order, winner
):
    def round_by_steps(lurker):
        scene(table, edition, start="distance:90")
        if lurker:
            table(f"/add name:Zzthing side:Zzside hidden:true stats:{BRUTE}")
            table.declare(Zzthing=order)
            table("/enter who:Zzside rolls:3")
        table.declare(Ann="wait", Ogre="wait")
        told = [initiative(table, winner).public]
        while table.state["phase"] == "resolve":
            told.append(table("/resolve step:true").public)
        return told

    assert round_by_steps(lurker=False) == round_by_steps(lurker=True)
    assert table.who("Zzthing")["hidden"]


@every_edition
def test_a_hidden_attack_that_is_lost_before_it_begins_reveals_nobody(table, edition):
    scene(table, edition, "lost_target=lose", party={"Ann": HERO, "Bo": HERO})
    table(f"/add name:Zzthing hidden:true stats:{BRUTE}")
    table.declare(Zzthing="attack target:Bo")
    initiative(table)
    assert "Zz" not in table("/hp who:Bo change:-99", "/resolve").public
    assert table.who("Zzthing")["hidden"]


def test_an_order_for_a_side_leaves_out_its_hidden_members(table):
    scene(table)(f"/add name:Zzthing hidden:true stats:{BRUTE}")
    assert "Left out, being hidden: Zzthing" in table.declare(monsters="attack").private
    assert "Zz" not in play_round(table).public
    table("/declare who:monsters, Zzthing action:attack")
    assert "Zzthing comes into view" in play_round(table).public


def test_an_order_for_a_side_that_is_wholly_hidden_is_for_all_of_it(table):
    ambush(table, "basic").declare(Zzside="attack")
    assert "Zzthing comes into view" in play_round(table).public


def test_the_dm_is_told_before_an_order_reveals_anyone(table):
    scene(table)(f"/add name:Zzthing hidden:true stats:{BRUTE}")
    assert "will reveal" not in table.declare(Zzthing="wait").private
    assert "will reveal Zzthing" in table.declare(Zzthing="attack").private
    said = initiative(table)
    assert "will reveal Zzthing" in said.private
    assert "Zz" not in said.public


@every_edition
def test_an_early_declaration_does_not_cost_the_surprise_roll(table, edition):
    said = scene(table, edition)("/declare action:attack", by="ann")
    assert "Roll surprise" in [each.label for each in said.reply.board.draw().controls]
    table("/surprise rolls:1 5")
    assert (table.state["phase"], table.state["round"]) == ("surprise", 0)
    assert table.who("Ann")["surprised"]


@every_edition
def test_an_early_declaration_stands_if_nobody_is_surprised(table, edition):
    scene(table, edition, start="distance:5")("/declare action:attack", by="ann")
    table("/surprise rolls:6 6")
    assert table.state["round"] == 1
    table("/init", "/resolve")
    assert table.log(actor="Ann")


def test_an_early_declaration_that_surprise_rules_out_lapses_with_the_reason(table):
    scene(table, "adnd2e", party={"Ann": MAGE})("/declare action:cast using:sleep", by="ann")
    said = table("/surprise rolls:9 1")
    assert "No spell can be cast in the surprise round" in said.public
    assert "To /declare: Ann" in said.public


@pytest.mark.parametrize("typed", ["rolls:6 4", "rolls:party=6"])
def test_a_dm_who_types_a_6_is_told_first_that_the_roll_is_a_d100(table, typed):
    scene(table, "adnd1e", party={"Ann": f"{HERO}; surprised 15%"})
    assert "d100" in table.refused(f"/surprise {typed}")
    assert "d100" in table("/enter who:party rolls:6").text + table.refused("/surprise")
    table("/surprise rolls:06 90")
    assert table.who("Ann")["surprised"]


@pytest.mark.parametrize(
    ("edition", "rules", "victim", "rolled"),
    [
        ("adnd1e", "surprise_length=difference", 2, True),
        ("adnd1e", "surprise_length=difference", 3, False),
        ("adnd1e", "two_segments", 2, False),
        ("adnd1e", "book", 2, False),
        ("basic", "", 2, False),
        ("adnd2e", "", 2, False),
    ],
)
def test_an_aware_sides_die_is_rolled_only_if_the_length_needs_it(
    table, edition, rules, victim, rolled
):
    table.start(f"edition:{edition} rules:{rules or 'morale=off'}", {"Ann": HERO}, {"Ogre": BRUTE})
    said = table(f"/surprise aware:monsters rolls:{victim}")
    assert ("monsters 🎲" in said.public) == rolled
    assert ("monsters is aware" in said.public) != rolled
    assert bool(table.who("Ann")["surprised"]) == (victim == 2)


def test_a_lone_die_is_for_the_side_that_can_be_surprised(table):
    scene(table)("/surprise aware:party rolls:1")
    assert table.who("Ogre")["surprised"] == 1


def test_a_spell_that_is_lost_on_a_hidden_target_does_not_speak_of_it(table):
    scene(table, party={"Ann": MAGE})("/edit who:Ogre hidden:true")
    table(f"/add name:Orc stats:{BRUTE}")
    table.declare(Orc="cast using:magic missile target:Ogre")
    initiative(table, "monsters")
    assert "Ogre" not in table("/hp who:Ogre change:-99", "/resolve").public


@every_edition
def test_a_hidden_setter_stays_hidden_while_no_foe_is_in_reach(table, edition):
    ambush(table, edition, "distance:40").declare(Zzthing="set using:spear")
    assert "Zz" not in play_round(table).public


def test_the_dm_is_told_of_an_ambusher_too_far_off_to_strike(table):
    ambush(table, "adnd1e", "distance:30")("/surprise rolls:2 4")
    assert "Too far off to strike" in table.declare(Zzthing="attack").private
