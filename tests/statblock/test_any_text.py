"""Whatever is pasted, the answer is stats or a refusal."""

import asyncio
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from bot.combat import commands, engine, limits
from bot.combat.state import Caller
from bot.combat.text import Refusal
from bot.editions import EDITIONS
from bot.manager import Host, arrivals
from bot.statblock import read_line, read_paste
from bot.terminal.session import Session
from tests.statblock.test_layouts import LAYOUTS

_WORDS = "AC HD hp #AT D Dmg THAC0 MV ML SZ Save Str Int level weapon armor traits surprises SA F7"
_FIGURES = "NM Orcs three or each x d 0 1 2 18/00 -1 999 99999 1-8 8-1 0d0 2d4 3/2 0/1 1/0"
PIECES = (*_WORDS.split(), *_FIGURES.split(), *"½٣²İſ%+-/()[];,:.|\"'\n\x01\ud800", "\n\n")
soup = st.lists(st.sampled_from([*PIECES, *[" "] * 30, "; ", ", "]), max_size=40).map("".join)


@st.composite
def spoilt_blocks(draw):
    text = draw(st.sampled_from([layout["text"] for layout in LAYOUTS.values()]))
    for _ in range(draw(st.integers(1, 5))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(PIECES)) + text[at + draw(st.integers(0, 4)) :]
    return text


AWKWARD = (
    *(
        "(",
        ")",
        "(a",
        "((1))",
        "1",
        "1 ",
        "1, ",
        "1-",
        "1/",
        "a",
        "a ",
        ".",
        "_",
        "`",
        "> ",
        "\n",
        "a\n",
    ),
    *("AC ", "AC 1 ", "AC 1; D 1, ", "hp 1, ", "D 1/", "F1/", "S 1 ", "Orc: AC 1; ", "; D ", "a. "),
    *("\nAt x", "SA surprise ", "weapon a, ", "ﷺ", "# ", "-", "| "),
)


def fifty_thousand(piece, lead="Orc: AC 5; "):
    return (lead + piece * limits.PASTE)[: limits.PASTE]


def fights_or_is_refused(reader, text, rules):
    """Whatever is read must also be fit to enter a fight and play a round."""
    dm, options = Caller("dm"), Host().options(rules, [])
    state = engine.start(rules, options, 1, commands.Start(), dm).encounter
    try:
        sheets = tuple(reader(text, rules))
        for command in (commands.Paste(), commands.Paste("party"), commands.Init()):
            state = engine.apply(state, command, dm, rules, sheets).encounter
    except Refusal as refusal:
        return bool(str(refusal))
    return engine.apply(state, commands.Resolve(), dm, rules).encounter.round == 2


def one_line(text, rules):
    return [structs.replace(read_line(text, rules), name="It")]


@settings(max_examples=400)
@given(st.text() | soup | spoilt_blocks(), st.sampled_from(list(EDITIONS)))
def test_any_text_gives_stats_or_a_refusal(text, edition):
    assert fights_or_is_refused(read_paste, text, EDITIONS[edition])
    assert fights_or_is_refused(one_line, text, EDITIONS[edition])


@pytest.mark.parametrize("piece", AWKWARD, ids=ascii)
def test_fifty_thousand_awkward_characters_are_read_or_refused(piece):
    try:
        answer = read_paste(fifty_thousand(piece), EDITIONS["adnd1e"])[0].name
    except Refusal as refusal:
        answer = str(refusal)
    assert answer


def test_a_longer_paste_is_refused_with_the_limit():
    with pytest.raises(Refusal, match="50,000"):
        read_paste(fifty_thousand("a") + "a", EDITIONS["adnd1e"])


def test_other_channels_are_served_while_a_paste_is_read(table, tmp_path, monkeypatch):
    reading, served = threading.Event(), threading.Event()

    def slow_reader(text, rules):
        reading.set()
        assert served.wait(10), "the event loop stood still"
        return read_paste(text, rules)

    async def roll_meanwhile():
        await asyncio.to_thread(reading.wait, 10)
        await Session(table.manager, channel="elsewhere").run("/roll dice:d6")
        served.set()

    async def both():
        return await asyncio.gather(table.session.run(f"/paste file:{path}"), roll_meanwhile())

    monkeypatch.setattr(arrivals, "read_paste", slow_reader)
    (path := tmp_path / "orcs.txt").write_text("Orcs (2): AC 6; HD 1")
    table.start().wait(both())
    assert [who["name"] for who in table.state["combatants"]] == ["Orc 1", "Orc 2"]


def test_a_paste_tells_the_dm_alone_what_was_read_derived_and_missing(table, tmp_path):
    (path := tmp_path / "orcs.txt").write_text("Orcs (2): AC 6 or 7; HD 1")
    said = table.start()(f"/paste file:{path}")
    for words in (
        "AC 6",
        "THAC0 19",
        "from the tables: THAC0 and ML for Orc",
        "Missing: damage",
        "took the first",
    ):
        assert words in said.private
        assert words not in said.public
    table.press(next(b.token for b in said.reply.private.controls if b.label == "Undo"))
    assert table.state["combatants"] == []
