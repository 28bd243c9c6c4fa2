"""The Declare panel's form, and the spells that it offers."""

import pytest

from bot.manager import Press
from tests.combat.scenes import HERO, MAGE, PRIEST, horde, scene
from tests.table import Said
from tests.views.test_menus import button, click, labels, menus, pick


def fill_in(table, said, by="ann", **answers):
    table.session.user = by
    press = Press(said.reply.form.token, answers=tuple(answers.items()))
    return Said(table.wait(table.manager.run(table.session.request, press)))


def with_details(table, *taps):
    said = table.press(button(click(table, "Declare", "ann"), "Add a note"), by="ann")
    for tap in taps:
        said = pick(table, said, tap, "ann")
    return said


def blanks(said):
    return {blank.name: blank for blank in said.reply.form.blanks}


def test_the_panel_takes_a_note_a_move_modifiers_a_fallback_and_a_whisper(table):
    horde(scene(table, start="distance:30"), 2)
    before, form = table.state, with_details(table, "Attack", "Ogre")
    assert table.state == before
    answers = {"move": " 10 FT", "mods": "rear, +1", "else": "orcs", "whisper": "Zz"}
    said = fill_in(table, form, note="Hold\x01 still", **answers)
    assert "attack (rear, +1, 10 ft on) → Ogre, or else Orcs: “Hold still”" in said.public
    assert "Zz" not in said.public
    assert "Zz" in table("/status").private


def test_a_form_left_empty_declares_plainly(table):
    said = fill_in(table, with_details(scene(table), "Attack", "Ogre"), note="", move=" ")
    assert "Ann: attack → Ogre\n" in said.public


def test_other_asks_what(table):
    form = pick(table, click(scene(table), "Declare", "ann"), "Other", "ann")
    assert blanks(form)["note"].required
    assert "Ann: other: “I cut the rope”" in fill_in(table, form, note="I cut the rope").public


@pytest.mark.parametrize(
    ("bad", "cause"),
    [({"move": "far"}, "number of feet"), ({"mods": "sneaky"}, "not a modifier")],
)
def test_a_form_that_is_refused_hands_back_what_was_written(table, bad, cause):
    form, before = with_details(scene(table), "Attack", "Ogre"), table.state
    error = fill_in(table, form, note="A long speech", **bad).error
    assert cause in error
    assert "You wrote: “A long speech”" in error
    assert table.state == before


def test_several_targets_of_an_area_come_through_the_form(table):
    horde(scene(table, party={"Ann": f"{MAGE}; spells fireball"}), 9)
    targets = with_details(table, "Cast", "fireball")
    (menu,) = menus(targets)
    picked = [choice.value for choice in menu.choices if choice.label.startswith("Orc ")][:7]
    form = table.press(menu.token, *picked, by="ann")
    assert len(form.reply.form.token) <= 100
    said = fill_in(table, form, target=blanks(form)["target"].filled)
    assert "cast (fireball) → Orc 1–7" in said.public


@pytest.mark.parametrize("edition", ["adnd1e", "basic", "bx", "adnd2e"])
@pytest.mark.parametrize(
    ("caster", "own", "others"),
    [(MAGE, "charm person", "bless"), (PRIEST, "bless", "charm person")],
)
def test_a_caster_is_offered_only_the_spells_of_its_class(table, edition, caster, own, others):
    scene(table, edition, party={"Ann": caster, "Bo": HERO})
    offered = labels(pick(table, click(table, "Declare", "ann"), "Cast", "ann"))
    assert own in offered
    assert others not in offered
    assert own in table.suggest("using", own, by="ann", action="cast")
    assert others not in table.suggest("using", others, by="ann", action="cast")
