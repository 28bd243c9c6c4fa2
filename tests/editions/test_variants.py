"""A variant is its parent's rules with other figures, and never reads its parent's."""

import ast
import dataclasses
import inspect
from contextlib import suppress
from copy import copy
from importlib import import_module
from itertools import pairwise

import pytest
from msgspec import structs

from bot.combat.catalog import laid_over
from bot.combat.ruleset import Action, Ruleset
from bot.combat.text import Refusal
from bot.editions import EDITIONS, basic
from tests.combat.improviser import Improviser
from tests.combat.scenes import BRUTE, scene


def test_other_figures_reach_the_attack_roll_and_the_export(table, monkeypatch):
    tables = structs.replace(basic.TABLES, monsters=[(999, 12)], abilities=[(18, 4)])
    variant = dataclasses.replace(basic.ruleset(tables), key="keen", title="Keen", aliases=())
    monkeypatch.setitem(EDITIONS, "keen", variant)
    scene(table, "keen", party={"Ann": BRUTE}, Ogre="HD 1; Str 9; weapon club")
    table("/attack who:Ogre target:Ann rolls:10 1")
    (blow,) = table.log()
    assert (table.who("Ogre")["thac0"], blow["needed"], blow["damage"]) == (12, 12 - 5 - 4, 1 + 4)


def test_a_variants_table_is_laid_over_its_parents_key_by_key():
    parent = {"axe": {"damage": "1d6", "tags": ["a", "b"], "speed": 4}, "pike": {}, "bow": {"x": 1}}
    changes = {"without": ["pike", "bow"], "axe": {"tags": ["c"], "without": ["speed"]}}
    changes |= {"bow": {"y": 2}, "net": {"z": 3}}
    assert laid_over(parent, changes) == {
        "axe": {"damage": "1d6", "tags": ["c"]},
        "bow": {"y": 2},
        "net": {"z": 3},
    }
    assert parent["axe"] == {"damage": "1d6", "tags": ["a", "b"], "speed": 4}


def test_a_variant_cannot_drop_what_its_parent_lacks():
    with pytest.raises(ValueError, match="does not have: pyke"):
        laid_over({"pike": {}}, {"without": ["pyke"]})


def last_states(edition):
    for seed in range(25):
        play = Improviser(edition, seed)
        for user, line in play.lines(60):
            with suppress(Refusal):
                play.play(user, line)
        yield play.state


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_variant_plays_whole_fights_with_its_parents_figures_destroyed(edition, monkeypatch):
    expected, package = list(last_states(edition)), import_module(f"bot.editions.{edition}")
    figures = copy(package.TABLES)
    monkeypatch.setitem(EDITIONS, edition, package.ruleset(figures))
    try:
        for name in figures.__struct_fields__:
            structs.force_setattr(package.TABLES, name, None)
        assert list(last_states(edition)) == expected
    finally:
        for name, value in structs.asdict(figures).items():
            structs.force_setattr(package.TABLES, name, value)


@pytest.mark.parametrize("hooks", [Ruleset, Action])
def test_every_field_that_an_edition_fills_in_is_documented(hooks):
    body = ast.parse(inspect.getsource(hooks)).body[0].body
    undocumented = [
        field.target.id
        for field, following in pairwise([*body, None])
        if isinstance(field, ast.AnnAssign) and not isinstance(following, ast.Expr)
    ]
    assert undocumented == []
