"""The order under `book`, where the DMG times an act otherwise than the outline does."""

import pytest

MAGE = "MU9; AC 5; hp 90; weapon dagger"
VETERAN = "F13; AC 5; hp 90"  # two routines


def order(table, dice, rules="book", start="", *, ann, foe, **orders):
    """Ann and Foe, each given as stats and an order. Any others are the party's fighters."""
    party = {"Ann": ann[0]} | dict.fromkeys(orders, "F1; AC 5; hp 90; weapon long sword")
    table.start(f"rules:{rules} {start}", party, {"Foe": foe[0]})
    table.declare(Ann=ann[1], Foe=foe[1], **orders)
    table(f"/init rolls:{dice}")
    return ", ".join(" ".join(step) for step in table.order())


def why(table):
    return table("/why").private


MISSILE = MAGE, "cast using:magic missile target:Foe"
CONE = MAGE, "cast using:cone of cold target:Ann"


@pytest.mark.parametrize("dice", ["1 6", "3 3", "6 1"])
def test_a_spell_aimed_at_a_caster_races_it_and_the_shorter_is_first(table, dice):
    assert order(table, dice, ann=MISSILE, foe=CONE) == "Ann, Foe"
    assert "time 1, under Foe's casting time 5" in why(table)


def test_a_magic_missile_that_lost_initiative_still_spoils_a_cone_of_cold(table):
    order(table, "1 6", ann=MISSILE, foe=CONE)
    assert "casting time" not in table("/why", by="ann").private
    table("/resolve")
    assert [row["outcome"] for row in table.log("spell")] == ["cast", "lost"]


def test_under_the_outline_spells_keep_to_the_dice(table):
    assert order(table, "1 6", "outline", ann=MISSILE, foe=CONE) == "Foe, Ann"


def test_a_longer_spell_waits_for_the_caster_that_it_is_aimed_at(table):
    assert order(table, "1 6", ann=(MAGE, "cast using:shield"), foe=CONE) == "Ann, Foe"


def test_a_spell_that_is_aimed_elsewhere_does_not_race(table):
    foe = MAGE, "cast using:cone of cold target:Bo"
    assert (
        order(table, "1 6", ann=(MAGE, "cast using:shield"), foe=foe, Bo="wait") == "Foe, Bo, Ann"
    )


@pytest.mark.parametrize(
    ("dice", "steps"), [("6 1", "Ann, Foe"), ("1 6", "Foe, Ann"), ("3 3", "Ann Foe")]
)
def test_the_dice_settle_equal_times(table, dice, steps):
    assert order(table, dice, ann=MISSILE, foe=(MAGE, "cast using:sleep target:party")) == steps
    assert "so by the dice" in why(table)


@pytest.mark.parametrize(
    ("item", "steps", "reason"),
    [
        ("wand of fire time:2", "Ann, Foe", "time 2, under"),
        ("scroll of magic missile", "Ann, Foe", "time 1, under"),
        ("wand of fire", "Foe, Ann", "no time:"),
    ],
)
def test_a_timed_device_races_a_caster(table, item, steps, reason):
    assert order(table, "1 6", ann=(MAGE, f"item target:Foe using:{item}"), foe=CONE) == steps
    assert reason in why(table)


def test_a_blow_from_the_side_that_won_still_comes_before_a_spell_that_has_moved_up(table):
    ann = MAGE, "cast using:cone of cold target:Foe"
    foe = MAGE, "cast using:magic missile target:Ann"
    assert order(table, "6 1", ann=ann, foe=foe, Bo="attack") == "Bo, Foe, Ann"


@pytest.mark.parametrize("dice", ["1 6", "3 3", "6 1"])
@pytest.mark.parametrize(
    ("feet", "time", "steps"), [(20, 8, "Ann, Foe"), (120, 1, "Foe, Ann"), (80, 3, "Foe Ann")]
)
def test_a_charge_at_a_caster_is_timed_by_its_ground_whatever_the_dice(
    table, dice, feet, time, steps
):
    # At MV 12 a charge covers 24 ft a segment, and stops 10 ft short.
    ann, foe = ("F1; hp 9; weapon spear", "charge"), (MAGE, f"cast using:doom time:{time}")
    assert order(table, dice, start=f"distance:{feet}", ann=ann, foe=foe) == steps
    assert f"a charge of {feet - 10} ft takes" in why(table)


def veterans(ours, theirs):
    return {
        "ann": (f"{VETERAN}; weapon {ours}", "attack"),
        "foe": (f"{VETERAN}; weapon {theirs}", "attack"),
    }


def test_several_routines_on_both_sides_follow_the_sides_dice(table):
    assert order(table, "2 5", **veterans("dagger", "long sword")) == "Foe, Ann, Foe, Ann"
    assert "its side's die 5" in why(table)


def test_weapon_speed_breaks_their_tie(table):
    assert order(table, "3 3", **veterans("long sword", "dagger")) == "Foe, Ann, Foe, Ann"
    assert "dagger 2 against long sword 5, so first" in why(table)
    assert order(table, "3 3", **veterans("dagger", "dagger")) == "Ann Foe, Ann Foe"


def test_own_dice_that_are_typed_in_still_count(table):
    dice = "party=2, monsters=5, Ann=6, Foe=1"
    assert order(table, dice, **veterans("dagger", "dagger")) == "Ann, Foe, Ann, Foe"


@pytest.mark.parametrize("target", ["Ann", "Bo"])
def test_no_routine_of_a_charged_defender_comes_before_a_longer_weapon(table, target):
    ann = "F1; hp 9; weapon heavy lance", "charge"
    foe = f"{VETERAN}; #AT 3; weapon dagger", f"attack target:{target}"
    assert order(table, "1 6", ann=ann, foe=foe, Bo="wait") == "Bo, Ann, Foe Foe, Foe"
    assert "after Ann's charge with the longer weapon" in why(table)


@pytest.mark.parametrize("rules", ["outline", "two_segments", "book"])
def test_a_middle_routine_never_comes_before_its_own_first(table, rules):
    ann, foe = (f"{VETERAN}; #AT 3; weapon spear", "set"), ("HD 4; hp 90; D 1", "charge")
    assert order(table, "6 1", rules, ann=ann, foe=foe) == "Ann Ann, Foe, Ann"
    assert "routine 2 of 3; not before its first" in why(table)


@pytest.mark.parametrize(
    ("rules", "gear", "quick"),
    [
        ("book", "armor chain; MV 9", False),
        ("book", "armor chain; MV 12", True),
        ("book", "armor leather; MV 9", True),
        ("outline", "armor chain; MV 9", True),
    ],
)
def test_metal_armour_and_a_slow_move_take_away_the_reaction_bonus(table, rules, gear, quick):
    ann = f"F1; hp 9; Dex 17; weapon long bow; {gear}"
    steps = order(table, "3 4", rules, ann=(ann, "shoot"), foe=("HD 1", "wait"))
    assert steps == ("Ann, Foe" if quick else "Foe, Ann")
    assert ("no Dexterity bonus in metal armour" in why(table)) != quick
    table.start(f"rules:{rules}", {"Ann": ann}, {"Foe": "HD 1"})("/surprise rolls:2 4")
    assert table.who("Ann")["surprised"] == (0 if quick else 2)
    assert ("no Dexterity bonus in metal armour" in why(table)) != quick


def test_metal_armour_leaves_a_penalty_as_it_is(table):
    table.start("rules:book", {"Ann": "F1; Dex 5; armor plate; MV 6"}, {"Foe": "HD 1"})
    table("/surprise rolls:2 4")
    assert table.who("Ann")["surprised"] == 3


def test_metal_armour_with_no_move_written_is_pointed_out(table):
    archer = "F3; hp 30; Dex 18; weapon long bow; armor plate"
    table.start("rules:book distance:20", {"Bob": archer}, {"Orc": ""})
    assert "has no MV" in table.declare(Bob="shoot").private
    assert "has no MV" in table("/surprise rolls:2 5").public


def test_a_player_is_told_why_its_spell_came_early_but_not_what_it_spoiled(table):
    table.start("rules:book distance:60", {"Mia": "MU9; hp 30"}, {"Mage": "MU9; hp 90"})
    table.declare(
        Mia="cast using:magic missile target:Mage", Mage="cast using:cone of cold target:Mia"
    )
    table("/init rolls:1 6", "/resolve")
    why = table("/why", by="mia").private
    assert "timed by its own 1 segment" in why
    assert "casting time" not in why
