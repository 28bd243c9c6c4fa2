"""Who may act in a step, and at whom."""

import pytest

from tests.combat.scenes import (
    BRUTE,
    HERO,
    MAGE,
    WEAKLING,
    effects,
    every_edition,
    horde,
    hp,
    initiative,
    play_round,
    scene,
    status,
    struck,
)


@every_edition
def test_a_combatant_killed_in_a_step_still_strikes_in_it(table, edition):
    play_round(scene(table, edition, Orc=WEAKLING), "tie", "Ann=15 8, Orc=15 4", Ann="attack")
    assert (status(table, "Orc"), hp(table, "Ann")) == ("dead", 26)


@every_edition
def test_a_combatant_killed_in_an_earlier_step_visibly_loses_its_act(table, edition):
    said = play_round(scene(table, edition, Orc=WEAKLING), rolls="Ann=15 8", Ann="attack")
    assert struck(table, "Orc") == []
    assert "dead" in said.public


def test_a_caster_hit_in_the_step_of_its_own_spell_still_casts(table):
    table.start("edition:adnd2e rules:initiative=side", monsters={"Ogre": BRUTE})
    table(f"/add name:Quill side:party owner:quill stats:{MAGE}")
    play_round(table, "tie", "Ogre=15 4", Quill="cast using:shield")
    assert (hp(table, "Quill"), table.log("spell")[0]["outcome"]) == (26, "cast")


def test_one_put_to_sleep_in_a_step_still_strikes_in_it(table):
    scene(table, "adnd2e", party={"Quill": MAGE})
    play_round(table, "tie", "Quill=8", Quill="cast using:sleep target:Ogre")
    assert (effects(table, "Ogre"), struck(table)) == (["asleep"], ["Quill"])


@every_edition
def test_acts_in_a_step_are_rolled_in_the_order_of_adding(table, edition):
    scene(table, edition, party={"Zed": HERO, "Ann": HERO})
    play_round(table, Ann="attack", Zed="attack")
    assert [row["actor"] for row in table.log()] == ["Zed", "Ann", "Ogre"]


@pytest.mark.parametrize(
    ("edition", "steps"),
    [
        ("adnd1e", [["move", "attack"]]),
        ("adnd2e", [["move", "attack"]]),
        ("basic", [["move"], ["attack"]]),
    ],
)
def test_a_move_on_the_way_shares_its_acts_step_except_in_basic(table, edition, steps):
    rules = "actions=move_and_maneuver" if edition == "basic" else ""
    scene(table, edition, rules, "distance:30").declare(Ann="attack", Ogre="wait")
    initiative(table)
    anns = ([a["action"] for a in step if a["actor"] == "Ann"] for step in table.state["order"])
    assert [step for step in anns if step] == steps


def test_resolve_with_step_plays_one_step(table):
    scene(table).declare(Ann="attack")
    initiative(table)
    table("/resolve step:true")
    assert (struck(table), table.state["phase"]) == (["Ogre"], "resolve")
    table("/resolve step:true")
    assert (struck(table), table.state["round"]) == (["Ogre", "Ann"], 2)


@every_edition
def test_a_combatant_marked_last_stays_last_and_why_says_so(table, edition):
    scene(table, edition)("/edit who:Ann order:last")
    for _ in range(3):
        table.declare(Ann="attack")
        initiative(table, "party")
        assert table.order() == [["Ogre"], ["Ann"]]
        assert "the DM put it last" in table("/why").private
        table("/resolve")


def test_marking_a_combatant_first_reorders_the_round_under_way(table):
    scene(table).declare(Ann="attack")
    initiative(table, "party")
    table("/edit who:Ogre order:first")
    assert table.order() == [["Ogre"], ["Ann"]]
    table("/edit who:Ogre order:normal")
    assert table.order() == [["Ann"], ["Ogre"]]


def test_a_combatant_removed_mid_round_takes_its_acts_with_it(table):
    initiative(scene(table, Ogre=BRUTE, Troll=BRUTE))
    table("/remove who:Ogre", "/resolve")
    assert [row["actor"] for row in table.log()] == ["Troll"]


@pytest.fixture
def orcs(table):
    scene(table, "adnd1e", start="distance:10", party={"Ann": HERO, "Bob": HERO})
    table("/remove who:Ogre")
    horde(table, 3, WEAKLING)
    table.declare(orcs="wait")
    return table


@pytest.mark.parametrize("target", ["orcs", "monsters"])
def test_of_a_group_or_side_the_bot_picks_the_earliest_with_the_fewest_attackers(orcs, target):
    play_round(orcs, rolls="Ann=2, Bob=2", Ann=f"attack target:{target}", Bob="attack target:orc 1")
    assert struck(orcs) == ["Orc 2", "Orc 1"]


def test_the_nearest_is_picked_before_the_least_attacked(orcs):
    orcs("/edit who:orc 1-2 distance:60")
    play_round(orcs, rolls="Ann=2, Bob=2", party="attack target:orcs")
    assert struck(orcs) == ["Orc 3", "Orc 3"]


def test_the_member_already_engaged_is_picked_first(orcs):
    orcs("/attack who:orc 3 target:Ann rolls:2")
    play_round(orcs, Ann="attack target:orcs")
    assert struck(orcs, "Ann") == ["Orc 3"]


def test_the_bot_picks_again_if_its_pick_is_down_when_the_blow_is_rolled(orcs):
    orcs.declare(Ann="attack target:orcs")
    initiative(orcs)
    orcs("/hp who:orc 1 change:=0", "/resolve")
    assert struck(orcs) == ["Orc 2"]


def test_the_bot_picks_again_if_its_pick_has_changed_sides(orcs):
    orcs.declare(Ann="attack")
    initiative(orcs)
    orcs("/edit who:orc 1 side:party", "/resolve")
    assert struck(orcs, "Ann") == ["Orc 2"]


def test_a_named_target_is_judged_when_the_step_opens(orcs):
    play_round(orcs, rolls="Ann=15 8, Bob=2", party="attack target:orc 1")
    assert struck(orcs) == ["Orc 1", "Orc 1"]


@pytest.mark.parametrize(
    ("edition", "rules", "hit"),
    [
        ("adnd1e", "", []),
        ("basic", "", []),
        ("adnd2e", "", ["Troll"]),
        ("adnd1e", "lost_target=retarget", ["Troll"]),
        ("adnd2e", "lost_target=lose", []),
    ],
)
def test_an_attack_on_a_named_target_that_is_gone_is_lost_or_moves(table, edition, rules, hit):
    scene(table, edition, rules, Ogre=BRUTE, Troll=BRUTE).declare(Ann="attack target:Ogre")
    initiative(table)
    said = table("/hp who:Ogre change:=0", "/resolve")
    assert struck(table, "Ann") == hit
    assert ("Ogre is out of it" in said.public) == (not hit)


def test_a_blow_moves_only_to_a_foe_in_reach(table):
    scene(table, "adnd2e", start="distance:10", Ogre=BRUTE, Troll=BRUTE)
    table("/edit who:Troll distance:40")
    table.declare(Ann="attack target:Ogre", Troll="wait")
    initiative(table)
    table("/hp who:Ogre change:=0", "/resolve")
    assert struck(table) == []


def test_a_spell_whose_target_is_gone_is_kept_and_the_dm_may_declare_again(table):
    scene(table, "adnd2e", start="distance:60", party={"Quill": MAGE}, Ogre=BRUTE, Troll=BRUTE)
    table.declare(Quill="cast using:magic missile target:Ogre", Troll="wait")
    initiative(table)
    table("/hp who:Ogre change:=0", "/resolve step:true")
    table.declare(Quill="cast using:magic missile target:Troll")
    table("/resolve rolls:Quill=6")
    assert [row["outcome"] for row in table.log("spell")] == ["cast"]
    assert hp(table, "Troll") == 30 - (6 + 3)


def test_the_bot_never_chooses_who_is_inside_an_area(table):
    scene(table, party={"Quill": MAGE}, Ogre=BRUTE, Troll=BRUTE).declare(monsters="wait")
    said = play_round(table, Quill="cast using:fireball")
    assert "No target was named" in said.private
    assert (hp(table, "Ogre"), hp(table, "Troll")) == (30, 30)


def test_the_dm_can_amend_who_is_inside_an_area(table):
    scene(table, party={"Quill": MAGE}, Ogre=BRUTE, Troll=BRUTE)
    table.declare(Quill="cast using:fireball target:Ogre", monsters="wait")
    initiative(table)
    table.declare(Quill="same target:Troll, Quill")
    table("/resolve rolls:Quill=10 1, Troll=1")
    assert [hp(table, name) for name in ("Quill", "Ogre", "Troll")] == [20, 30, 20]
