"""The picture of the field: what it shows, at any size, and what it must not."""

import re
from io import BytesIO
from itertools import combinations, pairwise
from math import dist
from pathlib import Path

import pytest
from PIL import Image

from bot.editions import EDITIONS
from bot.views.picture import painting
from bot.views.picture.canvas import drawable
from bot.views.picture.tokens import MOST_TOKENS
from tests.combat.scenes import BRUTE, HERO, MAGE, horde, initiative, play_round, scene
from tests.views.test_menus import button


@pytest.fixture
def drawn(monkeypatch):
    """The scenes that have been painted."""
    scenes, paint = [], painting.paint
    monkeypatch.setattr(painting, "paint", lambda scene: scenes.append(scene) or paint(scene))
    return scenes


def picture(table, by="ann"):
    return table("/field", by=by).reply.private.cards[0].picture


def tokens(scene):
    return {token.name: token for row in scene.rows for token in row.tokens}


def test_it_shows_ranks_distance_engagement_health_and_effects(table, drawn):
    party = {"Ann": HERO, "Bo": HERO, "Cy": MAGE}
    scene(table, start="distance:30 width:10", party=party, Ogre=BRUTE, Orc=BRUTE)
    table("/edit who:Ogre distance:5", "/attack who:Ogre target:Ann rolls:15 6")
    table("/effect add who:Bo name:bless", "/hp who:Ogre change:-16")
    alt = picture(table).alt
    (shown,) = drawn
    rows = [(row.place, row.rank, [token.name for token in row.tokens]) for row in shown.rows]
    assert rows[:3] == [
        ("0 ft", "2nd rank", ["Cy"]),
        ("0 ft", "front", ["Ann", "Bo"]),
        ("5 ft", "front", ["Ogre"]),
    ]
    assert rows[3][::2] == ("30 ft", ["Orc"])
    ann, ogre = tokens(shown)["Ann"], tokens(shown)["Ogre"]
    assert shown.links == ((ann.number, ogre.number),)
    assert (ann.health, ann.hit_points, ogre.hit_points) == (0.8, "24/30", "")
    assert tokens(shown)["Bo"].effects == ("bless",)
    for fact in ("Ann (24/30)", "Bo (30/30, bless)", "Ogre (badly wounded)", "Ann with Ogre"):
        assert fact in alt


def test_the_timeline_goes_by_the_count_and_a_casting_is_a_bar_to_its_own(table, drawn):
    party = {"Ann": "F1; AC 5; hp 30; weapon dagger", "Cy": MAGE}
    table.start("edition:adnd2e", party, {"Ogre": f"{BRUTE}; SZ L"})
    table.declare(Ann="attack", Cy="cast using:fireball target:Ogre", Ogre="attack target:Cy")
    table("/init rolls:5 1")
    picture(table)
    table("/resolve rolls:Ogre=15 1, Ann=2")
    picture(table)
    ahead, played = (each.timeline for each in drawn)
    assert [(c.label, c.actors, c.played) for c in ahead.columns] == [
        ("on 7", {0: (1,)}, False),
        ("on 8", {0: (2,)}, False),
    ]
    assert [(c.label, c.actors) for c in played.columns] == [
        ("on 7", {0: (1,), 1: (3,)}),
        ("on 8", {0: (2,)}),
    ]
    assert [(c.spell, c.column, c.outcome) for c in (*ahead.castings, *played.castings)] == [
        ("fireball", 1, "under way"),
        ("fireball", 1, "lost"),
    ]


def test_surprise_goes_by_the_segment(table, drawn):
    scene(table, "adnd1e")("/surprise rolls:4 2", "/declare who:Ann action:attack")
    table("/resolve", "/resolve")
    picture(table)
    assert [column.label for column in drawn[0].timeline.columns] == ["Segment 1", "Segment 2"]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("foes", [4, 299])
def test_it_is_of_a_size_to_read_and_leaves_nobody_out(table, drawn, edition, foes):
    table.start(f"edition:{edition} distance:20 width:20", {"Ann": "F9; AC 0; hp 900"})
    horde(table, foes)
    play_round(table, Ann="attack")
    shown = picture(table)
    image = Image.open(BytesIO(shown.png))
    assert (image.mode, image.width) == ("RGB", painting.WIDTH)
    assert image.height <= 1.6 * image.width
    assert len(shown.alt) <= 1024
    crowds = [token.members for row in drawn[0].rows for token in row.tokens]
    assert sorted(id for crowd in crowds for id in crowd) == list(range(1, foes + 2))
    assert len(crowds) == 5 if foes == 4 else len(crowds) <= MOST_TOKENS


def test_those_who_are_all_unlike_and_apart_still_fit(table, drawn):
    table.start("distance:20", {"Ann": HERO})
    for n in range(40):
        name = f"Imp{chr(97 + n // 26)}{chr(97 + n % 26)}"
        table(f"/add name:{name} side:side{n % 7}", f"/edit who:{name} distance:{n * n - 90}")
    assert Image.open(BytesIO(picture(table).png)).height <= 1.6 * painting.WIDTH
    assert sum(len(row.tokens) for row in drawn[0].rows) <= MOST_TOKENS


def test_a_name_in_any_script_is_in_the_legend_under_its_tokens_number(table):
    scene(table, party={"Ann": HERO, "李小龙": HERO})("/add name:Гоблин side:орда stats:HD 1")
    said = table("/field", by="ann")
    assert "2 李小龙 (30/30)" in said.private
    assert "Орда: 4 Гоблин" in said.private
    assert "李小龙" in said.reply.private.cards[0].picture.alt
    assert [drawable(name) for name in ("Éowyn", "李小龙")] == ["Eowyn", ""]


def test_an_empty_field_is_drawn_too(table):
    assert picture(table.start()).png.startswith(b"\x89PNG")


def test_the_terminal_saves_it_and_says_where(table):
    said = scene(table)("/field")
    path = Path(said.private.partition("saved as ")[2].splitlines()[0])
    assert path.read_bytes() == said.reply.private.cards[0].picture.png


def test_a_button_draws_it_for_whoever_presses(table):
    said = table.press(button(play_round(scene(table)), "Field"), by="ann")
    assert said.reply.private.cards[0].picture
    assert not said.reply.public


@pytest.mark.parametrize(("option", "posted"), [("on_request", 0), ("each_round", 1)])
def test_it_is_posted_after_each_round_if_the_table_asks(table, drawn, option, posted):
    scene(table, rules=f"pictures={option}")("/add name:Zzrat hidden:true")
    assert not any(card.picture for card in initiative(table).reply.public.cards)
    said = table("/resolve")
    assert sum(bool(card.picture) for card in said.reply.public.cards) == posted
    assert "To /declare" in said.reply.public.cards[-1].lines[0]
    assert [(each.timeline.title, len(tokens(each))) for each in drawn] == [("Round 1", 2)] * posted


SECRETS = {
    "the hidden": [
        "/add name:Zzlurker count:30 hidden:true side:Zzside stats:HD 1; MV 12",
        "/add name:Orc hidden:true stats:HD 1; hp 9",
        "/edit who:Zzside distance:2",
        "/declare who:Zzlurker action:wait",
    ],
    "hit points": ["/edit who:Shape stats:hp 6100/7777"],
    "a true name": ["/remove who:Shape", "/add name:Zzvampire alias:Shape stats:HD 9; hp 28/30"],
}


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("secret", SECRETS)
def test_no_secret_changes_a_pixel_or_a_word_of_the_tables_picture(table, edition, secret):
    def pictures(secrets, order):
        scene(table, edition, start="distance:5 width:10")
        table(f"/add name:Zzwight alias:Shape stats:{BRUTE}", "/hp who:Shape change:-2", *secrets)
        table.declare(Ann="attack target:Ogre", Shape=order, Ogre="attack")
        initiative(table)
        said = table("/field", by="ann")
        shown = said.reply.private.cards[0]
        return (shown.picture, shown.lines[:-1]), picture(table, "dm")

    plain, dms_plain = pictures([], "wait")
    veiled, dms_veiled = pictures(SECRETS[secret], "cast using:fireball target:Ann")
    assert veiled == plain
    assert dms_veiled.png != dms_plain.png


def test_a_lost_spell_of_the_dms_is_not_named_and_hidden_wounds_have_no_ring(table, drawn):
    scene(table, "adnd2e", "monster_health=hidden", Hag=MAGE)
    play_round(table, rolls="Ann=19 3", Ann="attack", Hag="cast using:fireball target:Ann")
    picture(table)
    picture(table, "dm")
    assert [each.timeline.castings[0].spell for each in drawn] == ["", "fireball"]
    assert [tokens(each)["Hag"].health for each in drawn] == [None, 0.9]


def test_a_melees_line_goes_round_the_tokens_between():
    centres = [(400, 50), (400, 200), (250, 350), (400, 350), (550, 350), (400, 500)]
    for one, other in combinations(centres, 2):
        route = painting._route(one, other, centres)
        along = [
            (x1 + (x2 - x1) * at / 50, y1 + (y2 - y1) * at / 50)
            for (x1, y1), (x2, y2) in pairwise(route)
            for at in range(51)
        ]
        for between in set(centres) - {one, other}:
            assert min(dist(point, between) for point in along) > 34  # its ring


def test_the_timeline_leaves_out_those_who_could_not_get_at_anyone(table):
    table.start("edition:adnd1e distance:5 width:10 rules:morale=off", {"Ann": HERO})
    horde(table, 12, "AC 6; HD 1; hp 50; D 1")
    assert "behind the front rank" in play_round(table, Ann="attack").public
    in_order = picture(table).alt.partition("in order:")[2]
    strikers = {row["actor"] for row in table.log()}
    assert set(re.findall(r"Ann|Orc \d+", in_order)) == strikers
