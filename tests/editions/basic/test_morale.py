"""Morale: every trigger, every modifier, and what the table is not told."""

import pytest

from tests.editions.basic.cast import FIGHTER, MAGE, ORC, fight, play, strikers

TIMID = "AC 5; HD 1; hp 20; D 1d6; ML 7"


def band(table, count, rules="", options="", **party):
    table.start(f"edition:basic {options} {rules and 'rules:' + rules}", party or {"Ann": FIGHTER})
    return table(f"/add name:Orc count:{count} stats:{TIMID}")


def checks(table):
    return [(check["score"], check["held"]) for check in table.log("morale")]


def fled(table):
    return [each["name"] for each in table.state["combatants"] if each["status"] == "fled"]


def lull(table, rolls="", **orders):
    """A round in which nobody is hurt."""
    return play(table, "5 2", rolls, **{"party": "wait", "monsters": "wait", **orders})


@pytest.mark.parametrize(("roll", "who"), [(7, ["Ann", "Orc"]), (8, ["Ann"])])
def test_a_first_wound_is_checked_before_the_creature_strikes(table, roll, who):
    fight(table, monsters={"Orc": TIMID}, Ann=FIGHTER)
    play(table, "5 2", f"Ann=15 1, morale={roll}", Ann="attack")
    assert checks(table) == [(7, roll == 7)]
    assert strikers(table) == who


def test_a_wound_checks_that_creature_alone(table):
    band(table, 3)
    table("/hp who:Orc 2 change:-1")
    lull(table, "morale=12")
    assert fled(table) == ["Orc 2"]


def test_a_creature_wounded_after_its_turn_checks_next_round(table):
    fight(table, monsters={"Orc": TIMID}, Ann=FIGHTER)
    play(table, "2 5", "Ann=15 1", Ann="attack")
    assert checks(table) == []
    play(table, "2 5", "morale=8", Ann="wait")
    assert fled(table) == ["Orc"]


def test_a_wound_in_a_tie_does_not_stop_the_blow(table):
    fight(table, monsters={"Orc": TIMID}, Ann=FIGHTER)
    play(table, "3 3", "Ann=15 1, morale=12", Ann="attack")
    assert strikers(table) == ["Ann", "Orc"]


@pytest.mark.parametrize(("left", "gone"), [(6, []), (5, ["Orc"])])
def test_a_later_wound_is_checked_only_at_a_quarter_of_hit_points(table, left, gone):
    fight(table, monsters={"Orc": TIMID}, Ann=FIGHTER)("/hp who:Orc change:-1")
    lull(table, "morale=2")
    table(f"/hp who:Orc change:={left}")
    lull(table, "morale=12")
    assert fled(table) == gone


def test_triggers_that_fall_together_make_one_check_and_do_not_return(table):
    fight(table, monsters={"Orc": TIMID}, Ann=FIGHTER)("/hp who:Orc change:-16")
    lull(table, "morale=2 12")
    table("/hp who:Orc change:-1")
    lull(table, "morale=12")
    assert checks(table) == [(7, True)]


def test_despair_forces_a_check(table):
    band(table, 3)
    table("/effect add who:Orc 1 name:despair")
    lull(table, "morale=8")
    assert fled(table) == ["Orc 1"]


def test_the_first_death_in_a_group_checks_the_rest(table):
    band(table, 4)
    table("/hp who:Orc 1 change:=0")
    lull(table, "morale=8")
    assert fled(table) == ["Orc 2", "Orc 3", "Orc 4"]


def test_the_first_death_among_their_foes_checks_them_too(table):
    band(table, 2, Ann=FIGHTER, Bo=FIGHTER)
    table("/hp who:Bo change:=0")
    play(table, "5 2", "morale=12", Ann="wait")
    assert fled(table) == ["Orc 1", "Orc 2"]


def test_a_second_death_is_no_trigger_but_half_the_group_is(table):
    band(table, 6)
    for number, roll in ((1, 2), (2, 12)):
        table(f"/hp who:Orc {number} change:=0")
        play(table, "5 2", f"morale={roll}", Ann="wait", **{"orc 3-6": "wait"})
    assert checks(table) == [(7, True)]
    table("/hp who:Orc 3 change:=0")
    play(table, "5 2", "morale=12", Ann="wait")
    assert fled(table) == ["Orc 4", "Orc 5", "Orc 6"]


@pytest.mark.parametrize("effect", ["asleep", "held"])
@pytest.mark.parametrize(("count", "gone"), [(4, ["Orc 3", "Orc 4"]), (5, [])])
def test_the_sleeping_and_held_count_as_out_of_action(table, effect, count, gone):
    band(table, count)
    table(f"/effect add who:orc 1-2 name:{effect}")
    play(table, "5 2", "morale=12", Ann="wait")
    assert fled(table) == gone


def test_a_group_checks_when_it_starts_to_evade(table):
    band(table, 2, options="distance:100")
    play(table, "2 5", "morale=12", Ann="wait", monsters="flee")
    assert checks(table) == [(7, False)]


def test_pursuers_who_fail_their_check_let_the_party_go(table):
    band(table, 1, options="distance:100")
    play(table, "5 2", "Ann=100, morale=12", Ann="flee")
    assert checks(table) == [(7, False)]
    assert table.log() == []


def test_pursuers_check_on_the_fifth_round_of_a_chase(table):
    band(table, 1, options="distance:200")
    play(table, "5 2", "Ann=100, morale=2", Ann="flee", Orc="run")
    for _ in range(5):
        if not fled(table):
            play(table, "5 2", "Ann=100, morale=12", Ann="flee")
    assert [(check["round"], check["held"]) for check in table.log("morale")] == [
        (1, True),
        (5, False),
    ]


@pytest.mark.parametrize(("loss", "score"), [(False, 9), (True, 8)])
def test_a_kill_is_worth_two_without_loss_and_one_with(table, loss, score):
    band(table, 4, Ann=FIGHTER, Bo="F1; AC 5; hp 1")
    table("/attack who:Orc 1 target:Bo rolls:Orc 1=20 6")
    if loss:
        table("/hp who:Orc 4 change:=0")
    play(table, "5 2", f"morale={score}", Ann="wait")
    assert checks(table) == [(score, True)]


@pytest.mark.parametrize(("extra", "result"), [("", (6, False)), ("; MU3", (7, True))])
def test_magic_costs_one_to_those_who_have_none(table, extra, result):
    fight(table, monsters={"Orc": TIMID + extra}, Mage=MAGE)
    play(table, "5 2", "Mage=1, morale=7", Mage="cast using:magic missile target:Orc")
    assert checks(table) == [result]


def test_a_spell_on_a_friend_is_no_magical_attack(table):
    fight(table, monsters={"Orc": TIMID}, Mage=MAGE)("/hp who:Orc change:-1")
    play(table, "5 2", "morale=7", Mage="cast using:shield target:Mage")
    assert checks(table) == [(7, True)]


@pytest.mark.parametrize(("bonus", "score"), [(1, 8), (-1, 6), (5, 9), (-5, 5)])
def test_the_dms_bonus_is_held_within_two(table, bonus, score):
    fight(table, monsters={"Orc": TIMID}, Ann=FIGHTER)
    table(f"/morale who:Orc bonus:{bonus} rolls:morale=7")
    assert checks(table) == [(score, bonus > 0)]


def test_the_cap_is_on_the_total_of_the_modifiers(table):
    band(table, 1, Ann=FIGHTER, Bo="F1; AC 5; hp 1")
    table("/attack who:Orc target:Bo rolls:Orc=20 6", "/morale who:Orc bonus:2 rolls:morale=10")
    assert checks(table) == [(9, False)]


def test_morale_12_never_checks(table):
    fight(table, monsters={"Orc": f"{ORC}; ML 12"}, Mage=MAGE)
    play(table, "5 2", "morale=12", Mage="cast using:magic missile target:Orc")
    assert (checks(table), strikers(table)) == ([], ["Orc"])


def test_morale_2_never_fights(table):
    fight(table, monsters={"Orc": f"{ORC}; ML 2"}, Ann=FIGHTER)
    play(table, "2 5", "morale=2", Ann="wait")
    assert (fled(table), strikers(table)) == (["Orc"], [])


def test_no_score_no_check(table):
    fight(table, Ann=FIGHTER)("/hp who:Orc change:=1")
    lull(table, "morale=12")
    assert checks(table) == []


@pytest.mark.parametrize(("left", "gone"), [(29, []), (7, ["Tom"])])
def test_a_retainer_ignores_a_scratch_but_not_a_grave_wound(table, left, gone):
    fight(table, Ann=FIGHTER, Tom=f"{FIGHTER}; ML 7")(f"/hp who:Tom change:={left}")
    lull(table, "morale=12")
    assert fled(table) == gone


def test_the_dm_checks_a_retainer_sent_into_danger(table):
    fight(table, Ann=FIGHTER, Tom=f"{FIGHTER}; ML 7")("/morale who:Tom rolls:morale=8")
    assert fled(table) == ["Tom"]


@pytest.mark.parametrize(
    ("mode", "gone", "told"), [("auto", ["Orc"], True), ("ask", [], True), ("off", [], False)]
)
def test_the_morale_option(table, mode, gone, told):
    fight(table, f"morale={mode}", monsters={"Orc": TIMID}, Ann=FIGHTER)
    said = play(table, "5 2", "Ann=15 1, morale=12" if gone else "Ann=15 1", Ann="attack")
    assert fled(table) == gone
    assert ("morale" in said.private.lower()) == told


@pytest.mark.parametrize("roll", [3, 11])
def test_the_table_sees_neither_dice_nor_score(table, roll):
    fight(table, monsters={"Orc": TIMID}, Ann=FIGHTER)
    said = play(table, "5 2", f"Ann=15 1, Orc=1, morale={roll}", Ann="attack")
    assert f"🎲{roll}" in said.private
    assert "against 7" in said.private
    asked = (table(line, by="Ann").text for line in ("/why", "/status", "/encounter export"))
    seen = (said.public + "".join(asked)).lower()
    assert [word for word in (f"🎲{roll}", "against 7", "morale of") if word in seen] == []


def test_one_deserter_shakes_nobody(table):
    band(table, 3, Ann=FIGHTER, Bo=FIGHTER)
    table.declare(Ann="wait", Bo="flee", monsters="wait", **{"Orc 1": "flee"})
    play(table, "5 2", "morale=12")
    assert checks(table) == []


def test_a_death_that_the_dm_types_in_counts_as_a_kill(table):
    band(table, 1, Ann=FIGHTER, Bo=FIGHTER)
    table("/hp who:Bo change:-99")
    play(table, "5 2", "morale=9", Ann="wait")
    assert checks(table) == [(9, True)]


def test_a_spell_of_fear_needs_no_morale_roll(table):
    fight(table, monsters={"Orc": TIMID}, Cy="C1; hp 9")
    play(table, "5 2", "Orc=1", Cy="cast using:cause fear target:Orc")
    assert (fled(table), checks(table)) == (["Orc"], [])
