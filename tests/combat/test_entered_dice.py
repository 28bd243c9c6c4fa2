"""Players' real dice: asked for all at once, entered ahead, and sent back if they cannot be."""

import pytest

from tests.combat.scenes import ARCHER, BRUTE, HERO, initiative, play_round, scene
from tests.combat.test_typed_dice import dice
from tests.views.test_menus import button


def rollers(table, start="edition:basic", monster=BRUTE, **party):
    table.start(start, monsters={"Ogre": monster})
    for name, stats in (party or {"Ann": HERO}).items():
        table(f"/character set name:{name} own_dice:true stats:{stats}", "/join", by=name.lower())
    return table


def test_everyone_who_owes_dice_is_asked_at_once_and_the_dm_comes_back_once(table):
    arms = {"Ann": "dagger", "Bo": "mace", "Cy": "two-handed sword"}
    rollers(table, "edition:adnd2e", **{k: f"F1; hp 90; weapon {w}" for k, w in arms.items()})
    table.declare(party="attack", Ogre="wait")
    assert "Ann, Bo and Cy may /enter real dice now" in initiative(table).public
    said = table("/resolve")
    assert all(f"Waiting for {name}" in said.public for name in arms)
    assert "ahead of your turn" in said.public
    assert said.reply.public.pings == ("ann", "bo", "cy")
    for name in ("cy", "ann", "bo"):
        table("/enter rolls:18 2", by=name)
    table("/resolve")
    assert [row["die"] for row in table.log()] == [18, 18, 18]
    assert table.state["round"] == 2


def test_the_damage_of_a_miss_is_not_taken_for_the_next_d20(table):
    rollers(table, "edition:adnd1e distance:30", Ann=ARCHER)
    assert "each of 2 attacks" in play_round(table, Ann="shoot", Ogre="wait").public
    table("/enter rolls:2 5 16 3", by="ann")
    table("/resolve")
    assert dice(table, "Ann") == [(2, 0), (16, 3)]


def test_dice_with_no_damage_for_a_miss_are_read_as_before(table):
    rollers(table, "edition:adnd1e distance:30", Ann=ARCHER)("/enter rolls:2 16 3", by="ann")
    play_round(table, Ann="shoot", Ogre="wait")
    assert dice(table, "Ann") == [(2, 0), (16, 3)]


def test_a_saving_throw_does_not_take_the_dice_that_were_entered_for_an_attack(table):
    rollers(table, monster=f"{BRUTE}; traits poison 1 damage")("/enter rolls:17 4", by="ann")
    play_round(table, "monsters", "Ogre=19 1", Ann="attack")
    assert len(table.log("save")) == 1
    assert dice(table, "Ann") == [(17, 4)]


@pytest.fixture
def impossible(table):
    """Ann has entered 11 for a d8."""
    rollers(table).declare(Ann="attack")
    table.initiative = initiative(table, "monsters")
    assert "11 cannot be its damage" in table("/enter rolls:19 11", by="ann").private
    return table


@pytest.mark.parametrize("by_button", [False, True])
def test_a_die_that_cannot_be_goes_back_to_its_player_and_the_round_plays_up_to_it(
    impossible, by_button
):
    table = impossible
    said = table.press(button(table.initiative, "Resolve")) if by_button else table("/resolve")
    assert "11 was typed for Ann, but 1d8 (damage) shows 1 to 8. Enter the bare" in said.public
    assert said.reply.public.pings == ("ann",)
    assert [row["actor"] for row in table.log()] == ["Ogre"]
    table("/enter rolls:19 7", by="ann")
    table("/resolve")
    assert dice(table, "Ann") == [(19, 7)]


@pytest.mark.parametrize("line", ["/resolve roll_for:true", "/attack who:Ann target:Ogre"])
def test_it_never_blocks_the_dm_and_the_good_die_before_it_is_kept(impossible, line):
    assert "I roll it instead" in impossible(line).public
    ((die, damage),) = dice(impossible, "Ann")
    assert die == 19
    assert 1 <= damage <= 8


def test_a_sides_die_that_cannot_be_does_not_block_initiative(table):
    scene(table)("/enter who:party rolls:9", by="ann")
    assert "9 was typed for party" in table("/init skip:true").public


def test_a_sides_die_is_shown_to_the_table_if_a_player_enters_it(table):
    scene(table)
    assert "Real dice for party: 5" in table("/enter who:party rolls:5", by="ann").public
    assert not table("/enter who:party rolls:6").public


@pytest.mark.parametrize("edition", ["basic", "adnd2e"])
@pytest.mark.parametrize("typed", ["4", "initiative=4", "Init 4", "initiative=4, 15 3"])
def test_a_player_enters_an_initiative_die_of_its_own(table, edition, typed):
    rollers(table, f"edition:{edition} rules:initiative=individual")
    assert "initiative of Ann: 4" in table(f"/enter rolls:{typed}", by="ann").public
    if "15" not in typed:
        table("/enter rolls:15 3", by="ann")
    table.declare(Ann="attack", Ogre="wait")
    assert "Ann 🎲4✎" in table("/init").public
    table("/resolve")
    assert dice(table, "Ann") == [(15, 3)]


def test_where_sides_roll_it_is_the_sides_die_and_surprise_does_not_take_it(table):
    scene(table)("/enter rolls:initiative=4", by="ann")
    assert "party 🎲6✎" in table("/surprise rolls:6 6").public
    assert "party 🎲4✎" in table("/init skip:true").public


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/enter rolls:initiative=7", "Initiative is a d6"),
        ("/enter rolls:initiative=0", "Initiative is a d6"),
        ("/enter rolls:initiative=3 who:Ogre", "You do not roll for"),
    ],
)
def test_an_initiative_die_that_cannot_be_is_refused(table, line, cause):
    assert cause in scene(table).refused(line, by="ann")


def test_by_post_the_last_dice_set_the_round_going_and_time_rolls_for_the_silent(table):
    now = [1_000_000.0]
    table.manager.clock = lambda: now[0]
    rollers(table, "edition:basic rules:advance=when_ready, deadline_hours=2, morale=off")
    table("/surprise rolls:6 6", "/edit who:Ogre distance:5")
    assert table("/declare attack", by="ann").reply.public.pings == ("ann",)
    table("/enter rolls:15 3", by="ann")
    assert (dice(table, "Ann"), table.state["round"]) == ([(15, 3)], 2)
    table("/declare attack", by="ann")
    now[0] += 2 * 3600
    table.wait(table.manager.reminders(lambda server: True))
    assert (len(dice(table, "Ann")), table.state["round"]) == (2, 3)


def test_the_round_does_not_wait_for_the_dice_of_a_player_who_was_silent(table):
    rollers(table, "edition:basic rules:silent=repeat, morale=off")
    play_round(table, rolls="Ann=2", Ann="attack")
    play_round(table)
    assert (len(dice(table, "Ann")), table.state["round"]) == (2, 3)


@pytest.mark.parametrize("typed", ["7 2", "15 2", "2"])
def test_the_d20_of_a_pair_is_not_taken_for_the_damage_of_an_automatic_hit(table, typed):
    rollers(table)("/effect add who:Ogre name:paralysed")
    assert "the damage alone" in play_round(table, Ann="attack").public
    table(f"/enter rolls:{typed}", by="ann")
    assert "needs no d20" in table("/resolve").public
    assert dice(table, "Ann") == [(None, 2)]


@pytest.mark.parametrize(
    ("damage", "effect", "typed", "blows"),
    [
        ("1d6", "paralysed", "4 2 15 3", [(None, 2), (None, 3)]),
        ("2", None, "19 5 18 3", [(19, 2), (18, 2)]),
        ("2", None, "2 5 18 3", [(2, 0), (18, 2)]),
    ],
)
def test_each_blow_of_a_routine_takes_its_own_pair(table, damage, effect, typed, blows):
    rollers(table, Ann=f"HD 3; AC 3; hp 30; D {damage}/{damage}")
    if effect:
        table(f"/effect add who:Ogre name:{effect}")
    table(f"/enter rolls:{typed}", by="ann")
    play_round(table, Ann="attack")
    assert dice(table, "Ann") == blows


def test_a_hit_that_can_do_no_harm_takes_its_pair_too(table):
    rollers(table, monster=f"{BRUTE}; traits magic only", Ann="HD 3; AC 3; hp 30; D 1d6/1d6")
    table("/enter rolls:19 2 18 3", by="ann")
    play_round(table, Ann="attack")
    assert dice(table, "Ann") == [(19, 0), (18, 0)]


def test_a_save_in_the_midst_of_ones_own_attacks_breaks_no_pair(table):
    thorny = f"{BRUTE}; traits retaliates 1d4 save half"
    rollers(table, monster=thorny, Ann="HD 3; AC 3; hp 30; D 1d6/1d6")
    table("/enter rolls:19 2 18 3", by="ann")
    play_round(table, Ann="attack", Ogre="wait")
    assert len(table.log("save")) == 2
    assert dice(table, "Ann") == [(19, 2), (18, 3)]


def test_several_damage_dice_are_asked_for_as_one_total(table):
    rollers(table, Ann="HD 3; AC 3; hp 30; D 2d4")
    assert "the total of the damage dice" in play_round(table, Ann="attack").public
    assert "as one total" in table("/enter rolls:15 3 2", by="ann").private


@pytest.mark.parametrize("rolls", ["", "rolls:12"])
@pytest.mark.parametrize("stage", ["undeclared", "declared", "ordered"])
def test_the_dms_save_leaves_alone_the_dice_for_an_act_to_come(table, stage, rolls):
    rollers(table)("/enter rolls:19 4", by="ann")
    stages = {"declared": lambda: table.declare(Ann="attack"), "ordered": lambda: initiative(table)}
    for name, reach in {"undeclared": lambda: None, **stages}.items():
        reach()
        if name == stage:
            said = table(f"/save who:Ann versus:poison {rolls}")
    assert ("kept for an act to come" in said.private) == (not rolls)
    table("/resolve")
    assert dice(table, "Ann") == [(19, 4)]


def test_a_lone_die_from_one_with_no_act_to_roll_for_is_the_saves(table):
    rollers(table)("/enter rolls:13", by="ann")
    assert "🎲13✎" in table("/save who:Ann versus:poison").public


@pytest.mark.parametrize(
    "line", ["/attack who:Ogre target:Ann rolls:19 1", "/attack who:Ann target:Ogre rolls:2"]
)
def test_nor_does_a_blow_outside_the_order_cost_them(table, line):
    rollers(table, monster=f"{BRUTE}; traits poison 1 damage").declare(Ann="attack", Ogre="wait")
    table("/enter rolls:19 4", by="ann")
    table(line)
    play_round(table)
    assert dice(table, "Ann")[-1] == (19, 4)


@pytest.mark.parametrize("dms", ["rolls:party=5", "who:party rolls:initiative=5"])
@pytest.mark.parametrize("players", ["who:party rolls:2", "rolls:initiative=2"])
def test_the_dms_die_for_a_side_stands_and_stays_secret(table, dms, players):
    scene(table)(f"/enter {dms}")
    said = table(f"/enter {players}", by="ann")
    assert (said.public, "5" in said.private, "yours is not used" in said.private) == (
        "",
        False,
        True,
    )
    said = table("/init skip:true")
    assert "party 🎲5✎" in said.public
    assert "A player entered 2 for party" in said.private


def test_it_stands_too_if_the_player_was_first(table):
    scene(table)("/enter rolls:initiative=2", by="ann")
    table("/enter rolls:party=5")
    said = table("/init skip:true").public
    assert "party 🎲5✎" in said
    assert "the 2 that a player entered is not used" in said
    table("/resolve")
    assert "Real dice for party: 3" in table("/enter who:party rolls:3", by="ann").public
