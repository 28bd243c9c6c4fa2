"""What traits do in a fight, and what is said when they do nothing."""

import json

import pytest

from bot.combat.stats import Sheet, Stats
from bot.store import Transaction
from tests.combat.scenes import (
    BRUTE,
    HERO,
    MAGE,
    PRIEST,
    effects,
    every_edition,
    hp,
    initiative,
    play_round,
    scene,
    status,
)

SPIDER = f"{BRUTE}; traits poison"


def bitten(table, victim, by="Spider"):
    """Its status after a hit, with a 1 ready for the save."""
    table(f"/attack who:{by} target:{victim} rolls:{by}=19 1, {victim}=1")
    return status(table, victim)


def traits(table, name):
    return table.who(name)["traits"]


@every_edition
def test_poison_immunity_is_a_defence_and_no_attack(table, edition):
    scene(table, edition, Golem=f"{BRUTE}; traits poison immunity", Spider=SPIDER)
    assert (bitten(table, "Ann", by="Golem"), bitten(table, "Golem")) == ("ok", "ok")
    assert table.log("save") == []
    assert bitten(table, "Ann") == "dead"


@every_edition
@pytest.mark.parametrize(
    ("name", "stats", "undead"),
    [
        ("Skeleton", "HD 1", True),
        ("Giant Skeletons (B)", "HD 1", True),
        ("Skeleton", "HD 1; traits living", False),
        ("Skeleton Hunter", "HD 1", False),
        ("Skeleton", "F1", False),
        ("Special", "HD 1", False),
        ("Bones", "HD 1; traits undead", True),
        ("Hew", "F1; traits undead slayer", False),
    ],
)
def test_poison_sleep_and_turning_agree_on_what_is_undead(table, edition, name, stats, undead):
    def victim():
        scene(table, edition, party={"Quill": MAGE, "Odo": PRIEST, "Spider": SPIDER}, Rat="HD 9")
        table(f"/add name:{name} stats:{stats}; AC 9; hp 8", "/remove who:Rat")
        return table

    victim()("/attack who:Spider target:monsters mods:+20 rolls:Spider=19 1" + f", {name}=1")
    poisoned = status(table, name) == "dead"
    play_round(victim(), Quill="cast using:sleep target:monsters", monsters="wait")
    asleep = effects(table, name) == ["asleep"]
    play_round(victim(), Odo="turn", monsters="wait")
    turned = status(table, name) != "ok"
    assert (poisoned, asleep, turned) == (not undead, not undead, undead)


def test_undead_by_name_is_said_to_the_dm_alone(table):
    said = scene(table)("/add name:Skeleton alias:Figure stats:HD 1")
    assert "traits undead (derived from its name)" in said.private
    assert "undead" not in said.public + table("/status who:Figure", by="ann").text
    export = table("/encounter export format:json", by="ann").reply.private.file.text
    assert json.loads(export)["combatants"][-1]["traits"] is None


@pytest.mark.parametrize(
    ("edition", "name", "undead"),
    [("adnd1e", "Shadow", True), ("basic", "Shadow", False), ("basic", "Ghost", True)],
)
def test_what_a_name_means_is_the_editions_to_say(table, edition, name, undead):
    scene(table, edition, **{name: "HD 3"})
    assert traits(table, name) == (["undead"] if undead else [])


@pytest.mark.parametrize(("stats", "asked"), [("HD 1", True), ("HD 1; traits living", False)])
def test_a_name_that_could_go_either_way_is_pointed_out(table, stats, asked):
    said = scene(table)(f"/add name:Skeleton Guard stats:{stats}")
    assert ("I take Skeleton Guard to be living" in said.private) == asked


@pytest.mark.parametrize(
    "command",
    [
        "/add name:Adder stats:HD 1; traits posion",
        "/edit who:Ogre stats:traits posion",
        "/paste file:{file}",
        "/join name:Pip stats:F1; traits posion",
        "/character set name:Pip stats:traits posion",
    ],
)
def test_an_unknown_trait_gets_a_remark_wherever_it_is_given(table, tmp_path, command):
    (file := tmp_path / "adder.txt").write_text("Adder: AC 6; HD 1; traits posion")
    said = scene(table)(command.format(file=file))
    assert "Did you mean poison?" in said.private
    assert "Not played: posion." in said.private
    assert "posion" not in said.public


@pytest.mark.parametrize(("edition", "played"), [("basic", True), ("adnd2e", False)])
def test_another_editions_trait_is_said_not_to_be_played(table, edition, played):
    said = scene(table, edition)("/add name:Sloth stats:HD 1; traits always first")
    assert ("Not played: always first" in said.private) != played
    assert ("always first" in table("/help topic:traits").private) == played


@pytest.mark.parametrize("also", ["", "SA poison; "])
def test_a_poison_that_is_not_understood_is_named_on_the_hit(table, also):
    scene(table, Spider=f"{BRUTE}; {also}traits poison 2d6")
    said = table("/attack who:Spider target:Ann rolls:19 1")
    assert "For you to apply: poison 2d6" in said.private
    assert table.log("save") == []


@pytest.mark.parametrize(
    ("change", "added"),
    [("D 1d4 + poison", "poison"), ("SA paralysis", "paralysis"), ("Int non-", "mindless")],
)
def test_a_trait_that_an_edit_implies_joins_the_others(table, change, added):
    before = traits(scene(table, "adnd1e", Wight=""), "Wight")
    table(f"/edit who:Wight stats:{change}")
    assert traits(table, "Wight") == [*before, added]


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ("D 1d6 + poison", ["leader", "poison +2"]),
        ("SA poison (save at -4)", ["leader", "poison -4"]),
        ("traits mindless", ["mindless"]),
        ("traits none", []),
    ],
)
def test_an_edit_takes_a_trait_away_only_when_told_to_and_says_so(table, change, left):
    scene(table, Spider=f"{BRUTE}; traits leader, poison +2")
    said = table(f"/edit who:Spider stats:{change}")
    assert traits(table, "Spider") == left
    assert ("No longer has" in said.private) == ("poison +2" not in left)


def test_a_saved_character_keeps_its_traits_when_one_is_implied(table):
    table("/character set name:Pip stats:F1; traits mounted")
    said = table("/character set name:Pip stats:D 1d4 + poison")
    assert "traits mounted, poison" in said.private


@every_edition
@pytest.mark.parametrize(
    ("name", "stats", "healed"),
    [
        ("Vampire", "", [3, 6, 9, 12]),
        ("Troll", "", [0, 0, 0, 3]),
        ("Cave Troll", "HD 6; traits regenerate 3", [0, 0, 0, 3]),
        ("Troll", "HD 6; traits regenerate 2 after 0 rounds", [2, 4, 6, 8]),
        ("Troll Slayer", "F6; traits regenerate 1", [1, 2, 3, 4]),
        ("Blob", "HD 6; traits regenerates 3", [3, 6, 9, 12]),
        ("Blob", "HD 6; traits regenerate 1 after 2 rounds", [0, 0, 1, 2]),
    ],
)
def test_only_the_troll_waits_to_regenerate(table, edition, name, stats, healed):
    scene(table, edition, **{name: stats})(f"/edit who:{name} stats:hp 40")
    table.declare(monsters="wait")
    table(f"/hp who:{name} change:-20")
    gained = []
    for _ in healed:
        play_round(table)
        gained.append(hp(table, name) - 20)
    assert gained == healed


@pytest.mark.parametrize(
    ("attacker", "harms"),
    [
        ("F9; weapon sword +1", False),
        ("F9; weapon sword +2", True),
        ("HD 6+1; D 1d8", False),
        ("HD 6+2; D 1d8", True),
        ("HD 1; D 1d8; traits magic only +2", True),
    ],
)
def test_a_greater_plus_may_be_needed_to_harm(table, attacker, harms):
    scene(table, "adnd1e", party={"Ann": attacker}, Golem=f"{BRUTE}; traits magic only +2")
    table("/attack who:Ann target:Golem rolls:20 4")
    assert (hp(table, "Golem") < 30) == harms


def test_paralysis_may_last_for_rounds(table):
    scene(table, party={"Ann": HERO}, Ghoul=f"{BRUTE}; traits paralysis 1 round")
    play_round(table, rolls="Ghoul=19 1, Ann=1")
    assert effects(table, "Ann") == ["paralysed"]
    play_round(table, Ghoul="wait")
    assert effects(table, "Ann") == []


def test_help_explains_one_trait_by_any_of_its_spellings(table):
    assert "as each round ends" in table("/help topic:regenerates 3").private
    assert "Not undead" in table("/help topic:living").private


def test_the_dm_hears_once_of_a_saved_characters_unread_trait_before_it_matters(table):
    table("/character set name:Pip stats:F1; hp 30; traits undead slayer", by="bob")
    scene(table)("/join", by="bob")
    said = initiative(table)
    assert "Pip: I cannot read the trait “undead slayer”" in said.private
    assert "slayer" not in said.public + table("/resolve").text + initiative(table).text


def test_a_list_of_immunities_that_was_stored_in_pieces_is_pointed_out(table):
    writes = Transaction()
    stats = Stats(traits=("immune to poison", "paralysis"))
    writes.character("terminal", "bob", Sheet(stats, "Pip", owner="bob", version=1))
    table.wait(table.manager.store.commit(writes))
    scene(table)("/join", by="bob")
    assert "as an attack, and not as “immune to paralysis”" in initiative(table).private


@pytest.mark.parametrize(("traits", "named"), [("leader", True), ("immune drain", False)])
def test_a_rider_is_not_named_for_one_who_is_immune_to_it(table, traits, named):
    scene(table, party={"Ann": f"{HERO}; traits {traits}"}, Wight="")
    assert ("drain 1 level" in table("/attack who:Wight target:Ann rolls:20").private) == named


@pytest.mark.parametrize(
    ("arms", "warned"), [("weapon katana; D 1d10", 1), ("D 1d8", 1), ("weapon mace", 0)]
)
def test_a_weapon_of_no_known_kind_is_pointed_out_once_where_its_kind_matters(table, arms, warned):
    scene(table, party={"Ann": f"F1; {arms}"}, Bones=f"{BRUTE}; traits half from edged")
    told = [table("/attack who:Ann target:Bones rolls:19 4").private for _ in range(2)]
    assert [text.count("resists edged weapons") for text in told] == [warned, 0]
