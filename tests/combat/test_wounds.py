"""Hits, hit points, and the riders of attacks."""

import json

import pytest

from tests.combat.scenes import (
    BRUTE,
    HERO,
    effects,
    every_edition,
    hp,
    initiative,
    names,
    play_round,
    scene,
    status,
)


@every_edition
@pytest.mark.parametrize(("die", "damage"), [("9", 0), ("10 4", 4)])
def test_the_number_needed_hits_and_one_less_misses(table, edition, die, damage):
    scene(table, edition)(f"/attack who:Ann target:Ogre rolls:{die}")
    (row,) = table.log()
    assert (row["needed"], row["hit"], row["damage"]) == (10, bool(damage), damage)


@pytest.mark.parametrize(
    ("mods", "die", "hit"),
    [("+30", 1, False), ("-30", 20, True), ("-8", 19, True), ("-2", 3, False)],
)
def test_only_the_raw_die_is_a_natural_one_or_twenty(table, mods, die, hit):
    scene(table, "adnd2e")(f"/attack who:Ann target:Ogre mods:{mods} rolls:{die}")
    assert (table.log()[0]["die"], table.log()[0]["hit"]) == (die, hit)


def test_a_modified_twenty_is_no_natural_twenty(table):
    scene(table, "adnd2e", Ogre="AC -9; hp 9")("/attack who:Ann target:Ogre mods:+2 rolls:18")
    assert table.log()[0]["hit"] is False


@every_edition
def test_a_hit_does_at_least_one(table, edition):
    scene(table, edition, party={"Ann": "F1; D 1d4-3"})("/attack who:Ann target:Ogre rolls:19 1")
    assert hp(table, "Ogre") == 29


@every_edition
def test_multipliers_apply_to_the_dice_before_bonuses(table, edition):
    scene(table, edition, party={"Ann": "T1; weapon dagger +2"})
    table("/attack who:Ann target:Ogre mods:backstab rolls:19 3")
    assert table.log()[0]["damage"] == 3 * 2 + 2


@every_edition
def test_a_name_alone_takes_its_place_and_what_is_missing_is_said(table, edition):
    said = play_round(scene(table, edition, Whatsit=""), rolls="Whatsit=12")
    (row,) = table.log()
    assert (row["die"], row["needed"], row["hit"], hp(table, "Ann")) == (12, None, None, 30)
    assert "on record for Whatsit" in said.text


def test_with_no_hit_points_on_record_damage_is_counted_and_nobody_falls(table):
    scene(table, Blob="AC 5")("/attack who:Ann target:Blob rolls:15 8", "/hp who:Blob change:-500")
    assert (hp(table, "Blob"), status(table, "Blob")) == (None, "ok")
    assert "508" in table("/status who:Blob").private


@every_edition
def test_monsters_die_at_nought(table, edition):
    scene(table, edition, "death=minus_ten")("/hp who:Ogre change:-30")
    assert status(table, "Ogre") == "dead"


@pytest.mark.parametrize(
    ("edition", "rules", "fate"),
    [
        ("adnd1e", "", "dying"),
        ("basic", "", "dead"),
        ("adnd2e", "", "dead"),
        ("adnd1e", "death=zero", "dead"),
        ("basic", "death=minus_ten", "dying"),
    ],
)
def test_a_character_at_nought_is_dead_or_dying_by_the_option(table, edition, rules, fate):
    scene(table, edition, rules)("/hp who:Ann change:-30")
    assert status(table, "Ann") == fate


@pytest.mark.parametrize(
    ("options", "fate"),
    [
        ("side:party stats:F1; hp 5", "dying"),
        ("owner:bob stats:HD 1; hp 5", "dying"),
        ("side:party stats:HD 1; hp 5", "dead"),
        ("stats:F1; hp 5", "dead"),
    ],
)
def test_a_character_is_one_with_an_owner_or_a_class_in_the_party(table, options, fate):
    scene(table, "adnd1e")(f"/add name:Tom {options}", "/hp who:Tom change:=0")
    assert status(table, "Tom") == fate


def test_the_dying_lose_one_a_round_and_are_dead_at_minus_ten(table):
    scene(table, "adnd1e")("/hp who:Ann change:-38")
    play_round(table)
    assert (hp(table, "Ann"), status(table, "Ann")) == (-9, "dying")
    play_round(table)
    assert (hp(table, "Ann"), status(table, "Ann")) == (-10, "dead")


def test_binding_stops_the_bleeding(table):
    scene(table, "adnd1e", party={"Ann": HERO, "Bob": HERO})("/hp who:Ann change:-32")
    play_round(table, Bob="bind target:Ann", Ogre="wait")
    play_round(table)
    assert (hp(table, "Ann"), status(table, "Ann")) == (-2, "dying")


@pytest.mark.parametrize(
    ("change", "left"),
    [("-6", 14), ("–6", 14), ("-7 half", 17), ("+4", 24), ("+99", 30), ("=14", 14)],
)
def test_hp_wounds_heals_up_to_the_maximum_and_sets(table, change, left):
    scene(table)("/hp who:Ann change:-10", f"/hp who:Ann change:{change}")
    assert hp(table, "Ann") == left


@pytest.mark.parametrize("change", ["6", "-", "-lots", "-1d8+", "-6#1d6", "-999999"])
def test_a_change_that_is_not_one_signed_amount_is_refused(table, change):
    assert scene(table).refused(f"/hp who:Ann change:{change}")


def test_reviving_resets_the_status(table):
    scene(table)("/hp who:Ogre change:-35", "/hp who:Ogre change:+10")
    assert (hp(table, "Ogre"), status(table, "Ogre")) == (5, "ok")


def test_a_mistaken_wound_three_commands_back_is_corrected_and_what_followed_stays(table):
    scene(table)("/hp who:Ann change:-40")
    table("/hp who:Ogre change:-5", "/effect add who:Ogre name:prone", "/add name:Goblin")
    table("/hp who:Ann change:+36")
    assert (hp(table, "Ann"), status(table, "Ann")) == (26, "ok")
    assert (hp(table, "Ogre"), effects(table, "Ogre")) == (25, ["prone"])
    assert "Goblin" in names(table)


@pytest.mark.parametrize("fate", ["dead", "fled", "surrendered"])
def test_one_whom_the_dm_puts_out_of_the_fight_neither_acts_nor_is_a_target(table, fate):
    scene(table, Ogre=BRUTE, Troll=BRUTE)(f"/edit who:Ogre status:{fate}")
    assert "out of the fight" in table.refused("/declare who:Ann action:attack target:Ogre")
    initiative(table)
    assert (status(table, "Ogre"), table.order()) == (fate, [["Troll"]])


@pytest.mark.parametrize(("die", "left"), [(2, 21), (20, 26)])
def test_save_with_damage_is_full_on_a_failure_and_half_on_a_success(table, die, left):
    scene(table)(f"/save who:Ann versus:dragon breath damage:9 rolls:{die}", by="ann")
    assert hp(table, "Ann") == left


@every_edition
@pytest.mark.parametrize(("save", "fate"), [(2, "dead"), (20, "ok")])
def test_poison_rolls_the_save_on_a_hit(table, edition, save, fate):
    scene(table, edition, Spider=f"{BRUTE}; traits poison")
    table(f"/attack who:Spider target:Ann rolls:Spider=15 1, Ann={save}")
    assert status(table, "Ann") == fate


def test_paralysis_rolls_a_save_for_each_hit_and_none_for_a_miss(table):
    scene(table, Ghoul=f"{BRUTE}; #AT 3; traits paralysis")
    table("/attack who:Ghoul target:Ann rolls:Ghoul=15 1 2 15 1, Ann=20 2")
    assert [row["saved"] for row in table.log("save")] == [True, False]
    assert effects(table, "Ann") == ["paralysed"]


def test_a_poisoned_dart_rolls_the_save_as_a_bite_does(table):
    scene(table, "adnd2e", Pygmy="HD 1; hp 3; weapon dart; D 1-3 + poison")
    play_round(table, rolls="Pygmy=19 1, Ann=2", Pygmy="throw")
    assert status(table, "Ann") == "dead"


def test_a_rider_that_is_not_modelled_is_named_to_the_dm(table):
    scene(table, Wight=f"{BRUTE}; traits drain 1 level")
    said = table("/attack who:Wight target:Ann rolls:15 1")
    assert "drain 1 level" in said.private
    assert "drain" not in said.public


@pytest.mark.parametrize(("option", "shown"), [("words", None), ("hidden", None), ("exact", 13)])
def test_the_table_sees_a_monsters_hit_points_only_when_health_is_exact(table, option, shown):
    scene(table, rules=f"monster_health={option}")
    whole = table("/status", by="ann").private
    table("/hp who:Ogre change:-17")
    export = json.loads(table("/encounter export format:json", by="ann").reply.private.file.text)
    assert export["combatants"][1]["hp"] == shown
    assert (table("/status", by="ann").private == whole) == (option == "hidden")


@pytest.mark.parametrize(
    ("trait", "weapon", "damage"),
    [
        ("silver or magic", "dagger", 0),
        ("silver or magic", "silver dagger", 4),
        ("magic only", "silver dagger", 0),
        ("magic only", "dagger +1", 5),
        ("half from edged", "dagger", 2),
        ("half from edged", "club", 4),
    ],
)
def test_some_creatures_shrug_off_some_weapons(table, trait, weapon, damage):
    scene(table, party={"Ann": "F1"}, Shade=f"{BRUTE}; traits {trait}")
    table(f"/attack who:Ann target:Shade using:{weapon} rolls:19 4")
    assert hp(table, "Shade") == 30 - damage
