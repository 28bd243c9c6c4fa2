"""Each house rule changes an outcome, and /why says so."""

import pytest

from bot.editions import EDITIONS

every_edition = pytest.mark.parametrize("edition", EDITIONS)
ANN = "F2; AC 4; hp 8; Str 16; Con 14; weapon long sword +1; armor chain, shield"
OGRE = "AC 5; HD 4; hp 40; D 1d12; ML 12"


def duel(table, rules, edition="adnd1e", ann=ANN, ogre=OGRE):
    options = f"edition:{edition} rules:morale=off, {rules}"
    return table.start(options, {"Ann": ann}, {"Ogre": ogre})


def damage(table):
    return [row["damage"] for row in table.log()]


@every_edition
@pytest.mark.parametrize(
    ("rule", "dealt", "reason"),
    [
        ("none", 3 + 2, None),
        ("double", 2 * 3 + 2, "house rule: a natural 20 doubles the dice"),
        ("maximum", 8 + 2, "house rule: a natural 20 makes the dice show their most"),
    ],
)
def test_a_natural_20_changes_the_dice_and_not_what_is_added(table, edition, rule, dealt, reason):
    duel(table, f"critical={rule}", edition, ann="F2; AC 4; hp 8; weapon long sword +2")
    said = table("/attack who:Ann target:Ogre rolls:20 3")
    table("/attack who:Ann target:Ogre rolls:19 3")
    assert damage(table) == [dealt, 3 + 2]
    assert ("critical hit" in said.public) == bool(reason)
    why = table("/why", by="ann").private
    assert why.count("house rule") == bool(reason)
    assert reason is None or reason in why


def test_a_20_that_misses_is_no_critical_hit(table):
    duel(table, "critical=double", ann="F1; AC 4; hp 8; weapon mace", ogre="AC -8; HD 9; hp 40")
    assert "critical" not in table("/attack who:Ann target:Ogre rolls:20").public
    assert [row["hit"] for row in table.log()] == [False]


def test_a_monster_has_critical_hits_too_and_real_dice_keep_their_places(table):
    duel(table, "critical=maximum", ann="F9; AC 4; hp 60", ogre="HD 6; #AT 2; D 1d6/1d6")
    table("/attack who:Ogre target:Ann rolls:20 2 19 3")
    assert damage(table) == [6, 3]


def test_a_critical_backstab_is_doubled_again(table):
    duel(table, "critical=double", ann="T1; AC 7; hp 4; weapon dagger")
    table("/attack who:Ann target:Ogre mods:backstab rolls:20 3")
    assert damage(table) == [3 * 2 * 2]


@every_edition
@pytest.mark.parametrize(("rule", "most"), [("by_weapon", 4), ("d6", 6)])
def test_with_d6_a_dagger_can_do_6(table, edition, rule, most):
    duel(table, f"weapon_damage={rule}", edition, ann="F2; AC 4; hp 8; weapon dagger +1")
    assert table.who("Ann")["damage"] == [f"1d{most}+1"]
    assert f"shows 1 to {most}" in table.refused("/attack who:Ann target:Ogre rolls:19 7")
    table(f"/attack who:Ann target:Ogre rolls:19 {most}")
    assert damage(table) == [most + 1]
    assert ("house rule: every weapon does 1d6" in table("/why").private) == (rule == "d6")


@pytest.mark.parametrize(
    ("stats", "dice"),
    [
        ("HD 1; D 1d8+2; weapon sword", "1d6+2"),  # the sword's own dice, and a bonus
        ("HD 4; D 1d10; weapon club", "1d10"),  # no ordinary club
        ("HD 2; D 2d4", "2d4"),
        ("F1; weapon burning oil", "1d8"),
    ],
)
def test_d6_replaces_only_the_dice_of_a_weapon(table, stats, dice):
    duel(table, "weapon_damage=d6", "basic", ogre=stats)
    assert table.who("Ogre")["damage"] == [dice]


def test_a_pasted_sheet_does_not_keep_its_swords_d8_under_d6(table, tmp_path):
    (tmp_path / "sheet").write_text("Name: Cy\nClass: Fighter 1\nAC: 4\nHP: 8\nDamage: sword 1d8")
    duel(table, "weapon_damage=d6", "basic")
    table(f"/character paste file:{tmp_path / 'sheet'}", "/join", by="cy")
    assert table.who("Cy")["damage"] == ["1d6"]


@every_edition
@pytest.mark.parametrize(
    ("rule", "statuses"),
    [
        ("zero", ["dead", "dead", "dead"]),
        ("minus_ten", ["dying", "dead", "dead"]),
        ("minus_con", ["dying", "dying", "dead"]),
    ],
)
def test_with_constitution_14_death_comes_at_minus_14(table, edition, rule, statuses):
    duel(table, f"death={rule}", edition)
    seen = []
    for change in (17, 4, 1):  # to -9, -13 and -14
        if table.who("Ann")["status"] != "dead":
            table(f"/hp who:Ann change:-{change}")
        seen.append(table.who("Ann")["status"])
    assert seen == statuses
    why = table("/why", by="ann").private
    assert ("Ann dies at -14, minus Constitution" in why) == (rule == "minus_con")


def test_with_no_constitution_it_is_minus_10_and_that_is_said_beforehand(table):
    table.start("rules:death=minus_con")
    assert "dies at -10" in table("/join name:Bo stats:F1; AC 4; hp 5", by="bo").private
    table("/hp who:Bo change:-15")
    assert table.who("Bo")["status"] == "dead"


def test_one_who_is_dying_past_the_next_fights_door_does_not_bleed_to_death_in_it(table):
    duel(table, "death=minus_con")("/hp who:Ann change:-20", "/encounter end")
    table("/encounter start rules:death=minus_ten", "/add name:Orc", "/init", "/resolve")
    assert (table.who("Ann")["status"], table.who("Ann")["hp"]) == ("dying", -12)


@every_edition
@pytest.mark.parametrize(("rule", "hp", "ac"), [("normal", 0, 4), ("splinter", 8, 5)])
def test_a_shield_takes_the_blow_that_would_fell(table, edition, rule, hp, ac):
    duel(table, f"shields={rule}", edition)
    said = table("/attack who:Ogre target:Ann rolls:19 8")
    assert (table.who("Ann")["hp"], table.who("Ann")["ac"]) == (hp, ac)
    assert ("the shield splinters" in said.public) == (rule == "splinter")
    assert ("house rule: a shield breaks" in table("/why", by="ann").private) == bool(hp)


def test_a_shield_splinters_once_and_not_for_a_lesser_wound(table):
    duel(table, "shields=splinter")
    for dice in (7, 1, 1):
        table(f"/attack who:Ogre target:Ann rolls:19 {dice}")
    assert damage(table) == [7, 0, 1]
    assert table.who("Ann")["status"] == "dying"


@pytest.mark.parametrize(
    "line", ["/attack who:Ogre target:Ann mods:rear rolls:19 9", "/hp who:Ann change:-9 fire"]
)
def test_a_shield_is_no_help_from_behind_or_against_what_is_no_blow(table, line):
    duel(table, "shields=splinter")(line)
    assert (table.who("Ann")["hp"], table.who("Ann")["ac"]) == (-1, 4)


def test_a_shield_is_no_help_to_one_who_has_turned_to_retreat(table):
    duel(table, "shields=splinter", "basic").declare(Ann="retreat", Ogre="attack")
    table("/init rolls:6 1", "/resolve rolls:Ogre=19 9")
    assert table.who("Ann")["status"] == "dead"


def test_a_monsters_shield_does_not_splinter_and_poison_does_not_pass_one_that_does(table):
    duel(table, "shields=splinter", ogre="AC 5; HD 4; hp 2; D 8; armor shield; traits poison")
    table("/attack who:Ogre target:Ann rolls:19", "/attack who:Ann target:Ogre rolls:19 3")
    assert not table.log("save")
    assert table.who("Ogre")["status"] == "dead"


def test_a_splintered_shield_stays_broken_on_the_sheet_until_an_undo(table):
    table.start("rules:shields=splinter", monsters={"Ogre": OGRE})
    table(f"/join name:Ann stats:{ANN}", by="ann")
    table("/attack who:Ogre target:Ann rolls:19 9")
    assert "AC 5" in (sheet := table("/character show", by="ann").private)
    assert "shield" not in sheet
    table("/undo")
    assert "armor chain, shield" in table("/character show", by="ann").private


def party_first(edition):
    return f"/init rolls:{'1 10' if edition == 'adnd2e' else '6 1'}"


@every_edition
@pytest.mark.parametrize(("rule", "hp"), [("at_once", 8), ("end_of_round", 3)])
def test_one_who_is_slain_first_still_strikes_in_that_round(table, edition, rule, hp):
    duel(table, f"casualties={rule}", edition, ogre="AC 5; HD 4; hp 1; D 1d12")
    table.declare(Ann="attack")
    table(party_first(edition))
    said = table("/resolve rolls:Ann=19 3, Ogre=19 5")
    assert (table.who("Ogre")["status"], table.who("Ann")["hp"]) == ("dead", hp)
    why = table("/why", by="ann").private
    assert ("casualties count at the end of the round" in why) == (rule == "end_of_round")
    assert said.public.index("Only one side") > said.public.rindex("hit for")
    table("/init skip:true", "/resolve")
    assert table.who("Ann")["hp"] == hp


@pytest.mark.parametrize(
    "meanwhile",
    [
        ["/edit who:Ogre status:dead"],
        ["/effect add who:Ogre name:held", "/hp who:Ogre change:-99"],
    ],
    ids=["the DM's word", "helpless already"],
)
def test_not_everyone_who_falls_acts_on(table, meanwhile):
    duel(table, "casualties=end_of_round").declare(Ann="wait")
    table(party_first("adnd1e"), *meanwhile, "/resolve")
    assert not table.log()


def test_the_blow_that_fells_a_caster_still_spoils_the_spell(table):
    duel(table, "casualties=end_of_round", "basic", ann="MU1; AC 9; hp 2")
    table.declare(Ann="cast using:magic missile target:Ogre")
    table("/init rolls:1 6", "/resolve rolls:Ogre=19 5")
    assert [row["outcome"] for row in table.log("spell")] == ["lost"]


def test_the_fallen_do_not_run_away(table):
    duel(table, "casualties=end_of_round", "basic", ogre="AC 5; HD 4; hp 1; D 1d12")
    table.declare(Ann="attack", Ogre="flee")
    table(party_first("basic"), "/resolve rolls:Ann=19 3")
    assert table.who("Ogre")["status"] == "dead"


def test_the_fallen_hold_their_place_so_that_nobody_steps_up_to_strike(table):
    table.start("width:3 distance:10 rules:casualties=end_of_round, morale=off", {"Ann": ANN})
    table("/add name:Orc count:2 stats:AC 6; HD 1; hp 1; D 1")
    table("/declare who:Ann action:attack", party_first("adnd1e"), "/resolve rolls:Ann=19 3")
    assert [row["actor"] for row in table.log()] == ["Ann", "Orc 1"]


@pytest.mark.parametrize(
    ("rule", "stats", "is_warned"),
    [
        ("shields=splinter", "F1; AC 4", True),
        ("shields=splinter", "F1/MU1; AC 4", True),
        ("shields=splinter", "F1; AC 5; armor chain", False),
        ("shields=splinter", "MU1; AC 9", False),
        ("death=minus_con", "F1; AC 4", True),
        ("death=minus_con", "F1; AC 4; Con 12", False),
    ],
)
def test_a_character_is_told_what_a_house_rule_needs_of_its_stats(table, rule, stats, is_warned):
    table.start(f"rules:{rule}")
    said = table(f"/join name:Ann stats:{stats}; hp 6", by="ann").private
    assert ("only if it is listed" in said or "no Con on record" in said) == is_warned


@pytest.mark.parametrize(
    ("stats", "damage"),
    [
        ("D 1d6", "1d6"),
        ("D 1d6+1", "1d6"),  # the footman's mace of the tables
        ("Str 17; D 1d6+1", "1d6+1"),
        ("Str 17; D 1d6+2", "1d6+1"),
    ],
)
def test_a_d6_takes_from_a_written_mace_no_more_than_it_had(table, stats, damage):
    duel(table, "weapon_damage=d6", ann=f"F3; AC 2; hp 10; weapon mace; {stats}")
    assert table.who("Ann")["damage"] == [damage]


@pytest.mark.parametrize(("name", "is_warned"), [("gnoll", True), ("orc", False), ("wolf", False)])
def test_the_dm_is_told_of_an_armed_monster_that_keeps_its_dice(table, name, is_warned):
    table.start("edition:bx rules:weapon_damage=d6")
    assert ("Its written D stands" in table(f"/add name:{name}").private) == is_warned


def test_a_cure_does_not_kill_one_who_fell_under_a_kinder_rule(table):
    table.start("rules:death=minus_con")
    table("/join name:Ann stats:F3; AC 6; hp 10; Con 16", by="ann")
    table("/hp who:Ann change:-23", "/encounter end", "/time turns:1", "/encounter start")
    table("/hp who:Ann change:+1")
    assert (table.who("Ann")["hp"], table.who("Ann")["status"]) == (-12, "dying")


@pytest.mark.parametrize("command", ["/edit who:Ann stats:", "/character set name:Ann stats:"])
def test_a_new_shield_with_no_new_ac_is_pointed_out(table, command):
    table.start()
    table("/join name:Ann stats:F3; AC 5; hp 10; armor chain", by="ann")
    assert "its AC has not" in table(f"{command}armor chain, shield", by="ann").private
    assert "its AC has not" not in table(f"{command}AC 3; armor plate", by="ann").private


def test_the_fallen_who_fight_on_are_named(table):
    table.start("edition:bx rules:casualties=end_of_round, morale=off", {"Ann": ANN})
    table("/add name:Orc count:2 stats:AC 6; HD 1; hp 1; D 1", "/edit who:Ann distance:0")
    table("/declare who:Ann action:attack target:Orc 2", "/init rolls:6 1")
    assert "Orc 2: fallen, but by the house rule" in table("/resolve rolls:Ann=19 4").public
