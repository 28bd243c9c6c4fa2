"""Output that goes to a file, in whatever encoding the system gives it."""

import sys
from io import BytesIO, TextIOWrapper

import pytest

from bot.cli import main

SCRIPT = "/encounter start\n/add name:Orc\n# 16−2 → 14 李"


def redirected(monkeypatch, encoding, *arguments):
    stream = TextIOWrapper(BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", stream)
    assert main(list(map(str, arguments))) == 0
    return stream.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize(
    ("encoding", "edges", "comment"),
    [
        ("utf-8", "▌┆", "# 16−2 → 14 李"),
        ("utf-16", "▌┆", "# 16−2 → 14 李"),
        ("cp1252", "|:", "# 16-2 -> 14 ?"),
        ("cp437", "|:", "# 16-2 -> 14 ?"),
        ("ascii", "|:", "# 16-2 -> 14 ?"),
    ],
)
def test_public_and_private_stay_apart_and_a_minus_stays_a_minus(
    tmp_path, monkeypatch, encoding, edges, comment
):
    (tmp_path / "fight.txt").write_text(SCRIPT, encoding="utf-8")
    lines = redirected(monkeypatch, encoding, "play", tmp_path / "fight.txt").splitlines()
    (public,) = [line for line in lines if "joins" in line]
    (private,) = [line for line in lines if "AC 6" in line]
    assert public[0] + private[0] == edges
    assert lines[-1] == comment


def test_check_survives_a_path_that_the_encoding_lacks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "?.db will be created" in redirected(monkeypatch, "cp1252", "check", "--db", "李.db")
