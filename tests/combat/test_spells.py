"""Casting and losing spells, and what the known ones do."""

import pytest

from tests.combat.scenes import (
    BRUTE,
    HERO,
    MAGE,
    PRIEST,
    WEAKLING,
    effects,
    every_edition,
    horde,
    hp,
    initiative,
    names,
    play_round,
    scene,
    status,
)


def outcomes(table):
    return [(row["round"], row["outcome"]) for row in table.log("spell")]


def casters(table, edition, **monsters):
    return scene(table, edition, party={"Quill": MAGE, "Pax": PRIEST}, **monsters)


@every_edition
@pytest.mark.parametrize(("blow", "outcome"), [("15 1", "lost"), ("2", "cast")])
def test_a_hit_in_an_earlier_step_loses_the_spell_and_a_miss_does_not(
    table, edition, blow, outcome
):
    play_round(casters(table, edition), "monsters", f"Ogre={blow}", Quill="cast using:shield")
    assert outcomes(table) == [(1, outcome)]
    assert ("shield" in effects(table, "Quill")) == (outcome == "cast")


@pytest.mark.parametrize(("die", "outcome"), [(2, "lost"), (20, "cast")])
def test_a_failed_save_earlier_in_the_round_loses_the_spell(table, die, outcome):
    casters(table, "basic").declare(Quill="cast using:shield", Ogre="wait")
    initiative(table)
    table(f"/save who:Quill versus:spell rolls:{die}", "/resolve")
    assert outcomes(table) == [(1, outcome)]


def test_a_correction_of_hit_points_does_not_disturb_a_spell(table):
    casters(table, "basic").declare(Quill="cast using:shield", Ogre="wait")
    initiative(table)
    table("/hp who:Quill change:-3", "/resolve")
    assert outcomes(table) == [(1, "cast")]


def test_last_rounds_hit_does_not_lose_this_rounds_spell(table):
    play_round(casters(table, "basic"), rolls="Ogre=15 1")
    play_round(table, Quill="cast using:shield", Ogre="wait")
    assert outcomes(table) == [(2, "cast")]


@pytest.fixture(params=["adnd1e", "adnd2e"])
def long_casting(table, request):
    play_round(casters(table, request.param), Quill="cast using:gate time:25", Ogre="wait")
    return table


def test_a_long_casting_runs_on_without_being_declared_again(long_casting):
    play_round(long_casting)
    play_round(long_casting)
    assert outcomes(long_casting) == [(3, "cast")]


def test_a_hit_at_any_time_loses_a_long_casting(long_casting):
    long_casting("/attack who:Ogre target:Quill rolls:15 1")
    play_round(long_casting)
    play_round(long_casting)
    assert outcomes(long_casting) == [(2, "lost")]


def test_a_long_casting_is_visibly_lost_when_its_caster_is_held_between_rounds(long_casting):
    long_casting("/effect add who:Quill name:held rounds:1")
    play_round(long_casting)
    assert outcomes(long_casting) == [(2, "lost")]


@pytest.mark.parametrize("edition", ["adnd1e", "adnd2e"])
def test_an_unknown_spell_needs_a_time_and_is_left_to_the_dm(table, edition):
    assert "time:" in casters(table, edition).refused("/declare who:Quill action:cast using:zap")
    said = play_round(table, Quill="cast using:zap time:2 target:Ogre", Ogre="wait")
    assert (outcomes(table), hp(table, "Ogre")) == ([(1, "cast")], 30)
    assert "/effect add" in said.private


def test_a_cast_needs_a_name_and_a_voice(table):
    assert "using:" in casters(table, "basic").refused("/declare who:Quill action:cast")
    table("/effect add who:Quill name:silenced")
    assert "silenced" in table.refused("/declare who:Quill action:cast using:sleep")


def test_the_bot_keeps_no_spell_slots(table):
    casters(table, "basic").declare(Ogre="wait")
    for _ in range(8):
        play_round(table, Quill="cast using:shield")
    assert outcomes(table) == [(round, "cast") for round in range(1, 9)]


@every_edition
def test_a_fireball_is_rolled_once_and_halved_by_each_save(table, edition):
    casters(table, edition, Ogre=BRUTE, Troll=BRUTE).declare(monsters="wait")
    play_round(
        table, rolls="Quill=21, Ogre=2, Troll=20", Quill="cast using:fireball target:monsters"
    )
    assert (hp(table, "Ogre"), hp(table, "Troll")) == (9, 20)


@pytest.mark.parametrize(("edition", "dice"), [("adnd1e", 25), ("adnd2e", 10), ("basic", 20)])
def test_a_fireball_has_a_die_a_level_up_to_the_editions_limit(table, edition, dice):
    scene(table, edition, party={"Quill": "MU25; hp 30"})
    said = play_round(table, Quill="cast using:fireball target:Ogre", Ogre="wait")
    assert f"{dice}d6" in said.public


def test_a_wand_casts_at_level_six(table):
    said = play_round(scene(table), Ann="item using:wand of fireball target:Ogre", Ogre="wait")
    assert "6d6" in said.public


@pytest.mark.parametrize(
    ("edition", "damage"), [("adnd1e", 4 + 3), ("adnd2e", 4 + 3), ("basic", 5)]
)
def test_magic_missiles_number_by_level_and_allow_no_save(table, edition, damage):
    casters(table, edition).declare(Quill="cast using:magic missile target:Ogre", Ogre="wait")
    play_round(table, rolls="Quill=4")
    assert (hp(table, "Ogre"), table.log("save")) == (30 - damage, [])


@pytest.mark.parametrize(("edition", "healed"), [("adnd1e", 5), ("adnd2e", 5), ("basic", 6)])
def test_a_cure_heals_its_dice_and_raises_the_dying(table, edition, healed):
    scene(table, edition, "death=minus_ten", party={"Ann": HERO, "Pax": PRIEST})
    table("/hp who:Ann change:=-2")
    play_round(table, rolls="Pax=5", Pax="cast using:cure light wounds target:Ann", Ogre="wait")
    assert (hp(table, "Ann"), status(table, "Ann")) == (healed - 2, "ok")


@pytest.mark.parametrize("edition", ["basic", "adnd2e"])
def test_sleep_takes_the_weakest_first_up_to_its_hit_dice_and_spares_the_undead(table, edition):
    casters(table, edition, Ogre=BRUTE, Zombie=f"{WEAKLING}; traits undead")
    horde(table, 2, WEAKLING)
    play_round(table, rolls="Quill=3", Quill="cast using:sleep target:monsters", monsters="wait")
    assert [name for name in names(table) if effects(table, name)] == ["Orc 1", "Orc 2"]


@every_edition
def test_a_lone_victim_of_a_priests_hold_person_saves_at_minus_two(table, edition):
    casters(table, edition)("/save who:Ogre versus:spell rolls:20")
    play_round(table, rolls="Ogre=2", Pax="cast using:hold person target:Ogre", Ogre="wait")
    plain, held = (row["needed"] for row in table.log("save"))
    assert (held - plain, effects(table, "Ogre")) == (2, ["held"])


def test_a_spells_modifier_counts_and_ends_with_its_duration(table):
    casters(table, "adnd2e").declare(Ogre="wait")
    play_round(table, Pax="cast using:bless target:party")
    for _ in range(7):
        play_round(table, rolls="Pax=2", Pax="attack using:mace")
    first, *rest = (row["needed"] for row in table.log())
    assert rest == [first] * 5 + [first + 1]


def test_aid_lends_hit_points_and_takes_back_only_those_unspent(table):
    casters(table, "adnd2e")
    play_round(table, Pax="cast using:aid target:Quill", Ogre="wait")
    assert 31 <= hp(table, "Quill") <= 38
    table("/hp who:Quill change:-1", "/effect remove who:Quill name:aid")
    assert hp(table, "Quill") == 30


def test_a_mirror_image_takes_a_hit(table):
    play_round(casters(table, "basic"), rolls="Ogre=15", Quill="cast using:mirror image")
    assert (table.log()[0]["hit"], hp(table, "Quill")) == (True, 30)


@every_edition
def test_invisibility_ends_with_an_attack(table, edition):
    play_round(casters(table, edition), Quill="cast using:invisibility", Ogre="wait")
    assert effects(table, "Quill") == ["invisible"]
    table("/attack who:Quill target:Ogre using:dagger")
    assert effects(table, "Quill") == []


def test_dispel_magic_ends_a_weaker_casters_spell(table):
    casters(table, "basic", Shaman="MU1; hp 9")
    play_round(table, Shaman="cast using:shield")
    play_round(table, Quill="cast using:dispel magic target:Shaman", Shaman="wait")
    assert effects(table, "Shaman") == []


def test_full_magic_resistance_stops_a_spell(table):
    casters(table, "adnd2e", Ogre=f"{BRUTE}; MR 100%")
    play_round(table, Quill="cast using:magic missile target:Ogre", Ogre="wait")
    assert hp(table, "Ogre") == 30


@pytest.mark.parametrize("edition", ["adnd1e", "adnd2e"])
@pytest.mark.parametrize(("hit_dice", "after"), [(5, ["unconscious"]), (6, [])])
def test_color_spray_allows_a_save_from_six_hit_dice(table, edition, hit_dice, after):
    scene(table, edition, party={"Quill": "MU9; AC 5; hp 30"}, Ogre=f"AC 5; HD {hit_dice}")
    play_round(table, rolls="Ogre=20", Quill="cast using:color spray target:Ogre", Ogre="wait")
    assert effects(table, "Ogre") == after


@pytest.mark.parametrize(("saves", "rolls", "left"), [("20 20 2", "4", 25), ("20 20 20", "", 30)])
def test_a_basic_shield_allows_a_save_against_each_magic_missile(table, saves, rolls, left):
    scene(table, party={"Quill": "MU6; AC 5; hp 30"})("/effect add who:Ogre name:shield")
    dice = f"Ogre={saves}" + f", Quill={rolls}" * bool(rolls)
    play_round(table, rolls=dice, Quill="cast using:magic missile target:Ogre", Ogre="wait")
    assert (len(table.log("save")), hp(table, "Ogre")) == (3, left)


@pytest.mark.parametrize(("hit_dice", "saves"), [("2", 0), ("2+1", 1)])
def test_basic_confusion_allows_no_save_below_two_plus_one_hit_dice(table, hit_dice, saves):
    scene(table, Ogre=f"AC 5; HD {hit_dice}")("/effect add who:Ogre name:confused")
    initiative(table)
    assert len(table.log("save")) == saves


def test_a_save_against_a_first_edition_stinking_cloud_still_costs_a_round(table):
    casters(table, "adnd1e")
    play_round(table, rolls="Ogre=20", Quill="cast using:stinking cloud target:Ogre", Ogre="wait")
    assert effects(table, "Ogre") == ["nauseated"]
    play_round(table)
    assert effects(table, "Ogre") == []


def test_a_first_edition_magic_user_adds_its_level_to_the_roll_for_mirror_images(table):
    # At level 75, the lowest roll is already past the last band's threshold.
    for _ in range(5):
        scene(table, "adnd1e", party={"Quill": "MU75; AC 5; hp 30"})
        play_round(table, Quill="cast using:mirror image", Ogre="wait")
        told = [table("/attack who:Ogre target:Quill rolls:20 1").public for _ in range(20)]
        assert "".join(told).count("the mirror image takes it") == 4
