"""/config, and which voice on the rules wins."""

import pytest

from bot.config import load_config
from tests.table import Table


def rules_of(table, options=""):
    table(f"/encounter start {options}")
    state = table.state
    table("/encounter end")
    return state["options"] | {"edition": state["edition"]}


def test_the_edition_is_first_until_set(table):
    assert rules_of(table)["edition"] == "adnd1e"
    table("/config edition edition:BECMI")
    assert rules_of(table)["edition"] == "basic"


def test_fight_beats_channel_beats_server_beats_file(tmp_path):
    (tmp_path / "config.toml").write_text('[options]\ndeadline_hours = 1\nmorale = "off"')
    table = Table(tmp_path / "test.db", host=load_config(tmp_path / "config.toml").host)
    try:
        assert rules_of(table)["deadline_hours"] == 1
        table("/config set option:deadline_hours value:3 here:true")
        table("/config set option:Deadline-Hours value:2")
        assert rules_of(table)["deadline_hours"] == 3
        assert rules_of(table, "rules:deadline hours = 4")["deadline_hours"] == 4
        table("/config reset here:true")
        assert rules_of(table)["deadline_hours"] == 2
        table("/config reset")
        assert (rules_of(table)["deadline_hours"], rules_of(table)["morale"]) == (1, "off")
    finally:
        table.close()


def test_here_leaves_other_channels_alone(table):
    table("/config edition edition:adnd2e here:true", "/channel elsewhere")
    assert rules_of(table)["edition"] == "adnd1e"


def test_a_change_never_alters_a_running_fight(table):
    table("/encounter start")
    before = table.state
    assert "keeps the rules" in table("/config preset name:book").public
    assert table.state == before


def test_a_preset_starts_afresh_and_later_options_build_on_it(table):
    table("/config set option:ready_missiles value:normal", "/config preset name:book")
    table("/config set option:extra_blows value:No")
    rules = rules_of(table)
    assert (rules["ready_missiles"], rules["modifiers"], rules["extra_blows"]) == (
        "triple",
        "book",
        False,
    )
    assert "extra_blows = false" in table("/config show").private


def test_each_edition_keeps_its_own_options_through_a_change_of_edition(table):
    table("/config set option:fire_into_melee value:by size", "/config edition edition:basic")
    assert rules_of(table)["fire_into_melee"] == "never"
    assert rules_of(table, "edition:1e")["fire_into_melee"] == "by_size"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/config set option:suprise_length value:capped", "Did you mean surprise_length?"),
        ("/config set option:surprise_length value:caped", "Did you mean capped?"),
        ("/config set option:ties value:reroll", "an option of Basic D&D"),
        ("/config set option:deadline_hours value:-1", "a number from 0"),
        ("/config preset name:bok", "Did you mean book?"),
        ("/config edition edition:5e", "adnd1e, basic, adnd2e or bx"),
        ("/encounter start rules:book, outline", "Give one preset"),
        ("/encounter start rules:death=never", "zero, minus_ten or minus_con"),
    ],
)
def test_an_unknown_setting_is_refused_with_what_would_do(table, line, advice):
    before = table("/config show").private
    assert advice in table.refused(line)
    assert table("/config show").private == before


def test_only_an_admin_changes_the_rules(table):
    assert "Manage Server" in table.refused("/config edition edition:basic", by="ann")


def test_a_dm_role_can_be_lifted_for_one_channel(table):
    table("/config dm_role role:referee")
    assert "only @referee" in table.refused("/encounter start", by="ann")
    table("/config dm_role here:true")
    table("/encounter start", by="ann")
    assert table.state["phase"] == "setup"
