"""The attack matrices, and every modifier to hit."""

import pytest

from tests.editions.adnd1e.fights import ARCHER, FIGHTER, ORC, blow, column, fight, play

# A first-level fighter needs 14 against the orc's AC 6.
BASE = 14
# AC 2 is chain 5, a shield and Dexterity 16. A long sword has no adjustment against chain.
KNIGHT = "F1; AC 2; hp 90; Dex 16; armor chain, shield"


def needs(table, attacker=FIGHTER, defender=ORC, extra="", rules=""):
    return blow(fight(table, {"Ann": attacker}, {"Orc": defender}, rules), extra)["needed"]


@pytest.mark.parametrize(
    "against_ac_0",
    [
        {"F0": 20, "F1": 20, "F2": 20, "F3": 18, "F6": 16, "F8": 14, "F9": 12, "F17": 4},
        {"C3": 20, "C4": 18, "C9": 16, "C10": 14, "C18": 10, "C19": 9, "Druid 4": 18},
        {"MU5": 20, "MU6": 19, "MU11": 16, "MU16": 13, "MU21": 11, "Illusionist 6": 19},
        {"T4": 20, "T5": 19, "T9": 16, "T13": 14, "T21": 10, "Assassin 9": 16, "Monk 7": 16},
        {"HD 1-1": 20, "HD 1": 19, "HD 1+1": 18, "HD 2": 16, "HD 3+3": 16, "HD 3+4": 15},
        {"HD 5+4": 13, "HD 6+6": 13, "HD 8": 12, "HD 11": 10, "HD 12": 9, "HD 16": 7},
        {"F7/T4": 14, "Paladin 5": 16, "Ranger 11": 10},
        {"HD 1+3": 18, "HD 1+4": 16, "HD 2-1": 16, "HD 4-1": 15},
    ],
)
def test_the_matrix_by_class_or_hit_dice(table, against_ac_0):
    found = {who: needs(table, f"{who}; D 1d6", "AC 0; hp 90") for who in against_ac_0}
    assert found == against_ac_0


@pytest.mark.parametrize("weakest", ["F0", "MU1", "T1", "HD 1/2"])
def test_the_20_repeats_six_times(table, weakest):
    found = [needs(table, f"{weakest}; D 1", f"AC {ac}; hp 9") for ac in (2, 1, -4, -5, -7)]
    assert found == [19, 20, 20, 21, 23]


def test_a_bonus_counts_after_the_repeating_20(table):
    assert needs(table, "F1; Str 17; weapon long sword +1", "AC -4; hp 9") == 18


def test_no_roll_hits_or_misses_by_itself(table):
    assert not blow(fight(table, monsters={"Orc": "AC -7; hp 9"}), rolls="20")["hit"]
    assert blow(fight(table, {"Ann": "F17; D 1d6"}), rolls="1")["hit"]


@pytest.mark.parametrize(
    ("strength", "to_hit", "damage"),
    [("3", -3, -1), ("5", -2, -1), ("7", -1, 0), ("15", 0, 0), ("16", 0, 1), ("17", 1, 1),
     ("18", 1, 2), ("18/50", 1, 3), ("18/51", 2, 3), ("18/76", 2, 4), ("18/99", 2, 5),
     ("18/00", 3, 6)],
)  # fmt: skip
def test_strength_adds_to_hit_and_damage(table, strength, to_hit, damage):
    hit = blow(fight(table, {"Ann": f"{FIGHTER}; Str {strength}"}), rolls="20 4")
    assert (hit["needed"], hit["damage"]) == (BASE - to_hit, 4 + damage)


def test_a_magic_plus_adds_to_hit_and_damage(table):
    hit = blow(fight(table, {"Ann": "F1; weapon long sword +2"}), rolls="20 4")
    assert (hit["needed"], hit["damage"]) == (BASE - 2, 6)


def test_damage_goes_by_the_targets_size(table):
    assert blow(fight(table, monsters={"Orc": f"{ORC}; SZ L"}), rolls="20 12")["damage"] == 12
    assert "12" in fight(table).refused("/attack who:Ann target:Orc rolls:Ann=20 12")


@pytest.mark.parametrize(
    ("attacker", "defender", "needed"),
    [
        ("F6; Str 17; weapon hammer", "AC 5; armor scale, shield", 9),
        ("C4; weapon footman's mace", "AC 1; armor splint, shield", 16),
        ("Monk 1; weapon quarterstaff", "AC 2; armor plate, shield", 20),
        ("F1; weapon long sword", "AC 10; armor none", 8),
        ("F1; weapon long sword", "AC 2", 18),
        ("F1; D 1d8", "AC 2; armor plate, shield", 18),
    ],
)
def test_weapon_against_armour_moves_the_ac_before_the_matrix(table, attacker, defender, needed):
    assert needs(table, attacker, f"{defender}; hp 9") == needed


@pytest.mark.parametrize(("rule", "needed"), [("true", 20), ("false", 18)])
def test_weapon_against_armour_is_optional(table, rule, needed):
    plate = "AC 2; hp 9; armor plate, shield"
    assert needs(table, defender=plate, rules=f"weapon_vs_armor={rule}") == needed


ON_THE_ATTACKER = {
    "drunk": -1, "very drunk": -5, "aid": 1, "enchanted weapon": 1, "rage": 1, "bless": 1,
    "curse": -1, "chant": 1, "prayer": 1, "hate": 2, "scare": -1, "light": -4, "pain": -4,
}  # fmt: skip
ON_THE_DEFENDER = {
    "off balance": 2, "prone": 2, "stunned": 4, "partly immobile": 4, "slowed": 4,
    "invisible": -4, "improved invisibility": -4, "blur": -4, "protection from evil": -2,
}  # fmt: skip


@pytest.mark.parametrize("name", [*ON_THE_ATTACKER, *ON_THE_DEFENDER])
def test_each_modifier_counts_as_a_mod_and_as_an_effect(table, name):
    needed = BASE - (ON_THE_ATTACKER | ON_THE_DEFENDER)[name]
    assert needs(table, extra=f"mods:{name}") == needed
    table(f"/effect add who:{'Ann' if name in ON_THE_ATTACKER else 'Orc'} name:{name}")
    assert blow(table)["needed"] == needed


def test_modifiers_add_up(table):
    assert needs(table, extra="mods:bless, prone, -1, hate") == BASE - 4


@pytest.mark.parametrize("name", ["held", "asleep", "paralysed"])
def test_the_helpless_are_hit_without_a_roll(table, name):
    hit = blow(fight(table), f"mods:{name}", rolls="3")
    assert (hit["die"], hit["needed"], hit["hit"], hit["damage"]) == (None, None, True, 3)


@pytest.mark.parametrize(
    ("mod", "outline", "book"),
    [("flank", 17, 17), ("rear flank", 13, 15), ("rear", 13, 13), ("prone", 16, 11),
     ("stunned", 14, 11), ("off balance", 16, 16), ("slowed", 14, 14), ("overborne", 14, 11)],
)  # fmt: skip
def test_position_takes_away_shield_and_dexterity(table, mod, outline, book):
    rules = ("modifiers=outline", "modifiers=book")
    assert [needs(table, FIGHTER, KNIGHT, f"mods:{mod}", rule) for rule in rules] == [outline, book]


def test_by_the_book_the_helpless_take_full_damage_from_twice_the_blows(table):
    fight(table, rules="modifiers=book")("/effect add who:Orc name:held")
    play(table, "6 1", Ann="attack target:Orc")
    assert column(table.log(), "damage") == [8, 8]
    fight(table, rules="modifiers=book")
    play(table, "6 1", Ann="attack target:Orc mods:held", Orc="wait")
    assert column(table.log(), "damage") == [8, 8]


@pytest.mark.parametrize(("rule", "needed"), [("outline", 17), ("book", 15)])
def test_by_the_book_a_caster_loses_its_dexterity(table, rule, needed):
    fight(table, {"Ann": KNIGHT}, rules=f"modifiers={rule}")
    play(table, "1 6", Ann="cast using:sleep target:Orc", Orc="attack target:Ann")
    assert column(table.log(), "needed") == [needed]


@pytest.mark.parametrize(
    ("who", "base", "times"),
    [("T4", 21, 2), ("T5", 19, 3), ("Assassin 9", 16, 4), ("T13", 14, 5), ("F1/T5", 19, 3)],
)
def test_a_backstab_is_plus_4_and_multiplies_the_dice(table, who, base, times):
    fight(table, {"Ann": f"{who}; weapon long sword +1"}, {"Orc": KNIGHT})
    hit = blow(table, "mods:backstab, rear", rolls="20 3")
    assert (hit["needed"], hit["damage"]) == (base - 5 - 4 - 1, 3 * times + 1)


def test_only_thieves_and_assassins_backstab(table):
    hit = blow(fight(table), "mods:backstab", rolls="20 3")
    assert (hit["needed"], hit["damage"]) == (BASE - 2, 3)


@pytest.mark.parametrize(
    ("rule", "dexterity", "penalties"),
    [("outline", 18, [2, 4]), ("book", 10, [2, 4]), ("book", 18, [0, 1]), ("book", 5, [3, 5])],
)
def test_two_weapons_strike_at_minus_2_and_minus_4(table, rule, dexterity, penalties):
    fight(table, {"Ann": f"{FIGHTER}, dagger; Dex {dexterity}"}, rules=f"modifiers={rule}")
    blow(table, "mods:two weapons")
    assert column(table.log(), "needed") == [BASE + each for each in penalties]


def test_blur_is_minus_4_in_its_first_round_and_then_minus_2(table):
    fight(table).declare(Ann="attack target:Orc", Orc="wait")
    table("/effect add who:Orc name:blur")
    play(table, "6 1")
    play(table, "6 1", Ann="same")
    assert column(table.log(), "needed") == [BASE + 4, BASE + 2]


@pytest.mark.parametrize("name", ["chant", "prayer"])
def test_chant_and_prayer_help_a_whole_side_and_hinder_its_foes(table, name):
    fight(table, {"Ann": FIGHTER, "Bob": FIGHTER})(f"/effect add who:Bob name:{name}")
    assert blow(table)["needed"] == BASE - 1
    assert blow(table, who="Orc", target="Ann")["needed"] == 14 + 1


@pytest.mark.parametrize(("who", "needed"), [("F8", 12), ("F11", 8), ("F12", 6), ("HD 12", 5)])
def test_holy_word_is_minus_4_to_level_11_and_minus_2_above(table, who, needed):
    assert needs(table, f"{who}; D 1d6", extra="mods:holy word") == needed


@pytest.mark.parametrize(
    ("race", "foe", "bonus"),
    [("dwarf", "Orc", 1), ("dwarf", "Half-orc", 1), ("dwarf", "Goblin", 1),
     ("dwarf", "Hobgoblin", 1), ("dwarf", "Kobold", 0), ("gnome", "Kobold", 1),
     ("gnome", "Goblin", 1), ("gnome", "Hobgoblin", 0), ("dwarf", "Sorcerer", 0)],
)  # fmt: skip
def test_dwarves_and_gnomes_hit_their_old_enemies_at_plus_1(table, race, foe, bonus):
    fight(table, {"Ann": f"{FIGHTER}; race {race}"}, {foe: ORC})
    assert blow(table, target=foe)["needed"] == BASE - bonus


@pytest.mark.parametrize(
    ("race", "foe", "penalty"),
    [("dwarf", "Ogre", 4), ("dwarf", "Hill giant", 4), ("dwarf", "Troll", 4), ("dwarf", "Gnoll", 0),
     ("gnome", "Gnoll", 4), ("gnome", "Bugbear", 4), ("elf", "Ogre", 0), ("dwarf", "Giant rat", 0)],
)  # fmt: skip
def test_giants_hit_dwarves_and_gnomes_at_minus_4(table, race, foe, penalty):
    fight(table, {"Ann": f"{FIGHTER}; race {race}"}, {foe: ORC})
    assert blow(table, who=foe, target="Ann")["needed"] == 14 + penalty


@pytest.mark.parametrize(("dexterity", "bonus"), [(3, -3), (5, -1), (15, 0), (16, 1), (18, 3)])
def test_dexterity_and_not_strength_aims_a_missile(table, dexterity, bonus):
    archer = f"{ARCHER}; Str 18/00; Dex {dexterity}"
    assert needs(table, archer, extra="using:long bow") == BASE - bonus


@pytest.mark.parametrize(
    ("share", "cover", "concealment"),
    [("quarter", 2, 1), ("half", 4, 2), ("three-quarter", 7, 3), ("full", 10, 4)],
)
def test_cover_and_concealment_better_the_armour_class(table, share, cover, concealment):
    assert needs(table, defender="AC 10; hp 9", extra=f"mods:{share} cover") == 10 + cover
    assert blow(table, f"mods:{share} concealment")["needed"] == 10 + concealment
