"""The `roundcaller` program and its configuration file."""

import re
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.config import KEYS, RULE_KEYS, Config, ConfigError, load_config
from bot.editions import EDITIONS
from bot.manager import Layer

EXAMPLE = (Path(__file__).parents[1] / "config.example.toml").read_text(encoding="utf-8")
# The example with every line that it suggests switched on.
IN_FULL = re.sub(r"(?m)^#(?=[a-z\[])", "", EXAMPLE)
TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GabcDE.a-secret-that-must-not-be-shown"


@pytest.fixture(autouse=True)
def an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)


def loaded(text, encoding="utf-8"):
    Path("config.toml").write_bytes(text.encode(encoding))
    return load_config(None)


def test_with_no_token_the_program_says_how_to_get_one_and_plays_every_edition(capsys):
    assert main([]) == 0
    output = capsys.readouterr().out
    assert "DISCORD_TOKEN" in output
    assert all(rules.title in output for rules in EDITIONS.values())
    assert output.count(" is over") == len(EDITIONS)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_line_of_a_demonstration_is_refused(capsys, edition):
    script = Path(__file__).parents[1] / "bot/terminal/demos" / f"{edition}.txt"
    main(["play", str(script), "--json", "--seed", "1"])
    output = capsys.readouterr().out
    assert '"ok": true' in output
    assert '"ok": false' not in output


def test_serving_without_a_token_is_one_line_and_a_failure(capsys):
    assert main(["serve"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "DISCORD_TOKEN" in line


def test_the_example_explains_every_key_and_changes_no_default():
    for key in (*KEYS, *RULE_KEYS, "based_on"):
        assert re.search(rf"(?m)^#?\[?{key}\b", EXAMPLE), key
    assert loaded(EXAMPLE) == Config()


def test_the_hosts_presets_and_channels_reach_a_fight():
    host, rules = loaded(IN_FULL).host, EDITIONS["adnd1e"]
    grim = host.options(rules, [Layer(presets={"adnd1e": "grim"})])
    assert (grim["modifiers"], grim["death"]) == ("book", "zero")
    (channel,) = host.channels.values()
    assert host.options(EDITIONS[channel.edition], [host.defaults, channel])["deadline_hours"] == 48


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (IN_FULL.replace("\n", "\r\n"), "utf-8-sig"),
        (IN_FULL, "utf-16"),
        (re.sub(r'"(.*?)"', r"“\1”", IN_FULL), "utf-8"),
        (re.sub(r"(?m)^\w+", lambda key: key[0].upper().replace("_", "-"), IN_FULL), "utf-8"),
        (IN_FULL.replace('"adnd1e"', '"ADND1E"').replace('"book"', '" Book"'), "utf-8"),
    ],
    ids=["windows", "utf-16", "curly quotes", "keys in capitals", "values in capitals"],
)
def test_the_file_reads_the_same_however_it_was_saved(text, encoding):
    assert loaded(text, encoding) == loaded(IN_FULL)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('editon = "basic"', "Did you mean edition?"),
        ('edition = "basik"', "Did you mean basic?"),
        ('death = "zero"', "under [options]"),
        ('[options]\nmorale = "auot"', "Did you mean auto?"),
        ("[options]\nshard_count = 2", "Move it above"),
        ('[channels.5]\npresett = "book"', "channels.5.presett"),
        ("[presets.mine]", "edition is missing"),
        ("shard_ids = [0]", "needs shard_count"),
        ("shard_count = 2\nshard_ids = [2]", "from 0 to 1"),
        ("keep_ended_days = -1", "whole number"),
        ("token = 5", "text in quotes"),
        (r'database = "C:\Users\ann\bot.db"', "single quotes"),
        (r'database = "C:\temp\new.db"', "single quotes"),
        (r'database = "\temp.db"', "single quotes"),
        ('# My bot\ndatabase = "D:\\"', "single quotes"),
        (r"database = C:\bot.db", "single quotes"),
        ("database = 'C:\\bot.db'\nedition = basic", 'key = "value"'),
        (f"token = '\"{TOKEN}\"'", "quotes around it"),
        ("My bot\n", "line 1"),
        (f"token = {TOKEN}", "not valid TOML"),
        (f'"{TOKEN}" = true', "is not a key"),
        (f"{TOKEN} = true", "is not a key"),
        (f'application_id = "{TOKEN}"', "whole number"),
        (f'edition = "{TOKEN}"', "edition"),
        (f'[options]\ntoken = "{TOKEN}"', "Move it above"),
    ],
)
def test_a_mistake_gets_one_line_with_the_remedy_and_never_the_token(capsys, text, advice):
    Path("config.toml").write_text(text)
    assert main(["check"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert advice in line
    assert not any(part in line for part in TOKEN.split("."))


def test_the_environments_token_beats_the_files_and_neither_is_shown():
    Path("config.toml").write_text('token = "from the file"')
    config = load_config(None, {"DISCORD_TOKEN": TOKEN})
    assert config.token == TOKEN
    assert TOKEN not in repr(config)


def test_a_named_file_must_exist():
    with pytest.raises(ConfigError, match="Check the path"):
        load_config(Path("missing.toml"))


def test_check_prints_the_invite_link_and_creates_nothing(capsys):
    Path("config.toml").write_text('application_id = "123"')
    assert main(["check"]) == 0
    assert (
        "client_id=123&scope=bot+applications.commands&permissions=2252074691709952"
        in capsys.readouterr().out
    )
    assert [path.name for path in Path().iterdir()] == ["config.toml"]


@pytest.mark.parametrize("written", [r"'C:\temp\new.db'", r'"C:\\temp\\new.db"'])
def test_a_path_with_backslashes_can_be_written(written):
    assert loaded(f"database = {written}").database == Path(r"C:\temp\new.db")


def test_check_says_where_it_found_no_file_and_notices_notepads(capsys):
    Path("config.toml.txt").touch()
    assert main(["check"]) == 0
    output = capsys.readouterr().out
    assert f"no {Path.cwd() / 'config.toml'}, so defaults hold" in output
    assert "Rename it" in output
    assert "fine" not in output


def test_on_windows_the_hint_is_for_powershell(capsys, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "executable", r"C:\Ann's bot\python.exe")
    assert main(["serve"]) == 1
    hint = r"""$env:DISCORD_TOKEN = "..."; & 'C:\Ann''s bot\python.exe' -m bot serve"""
    assert hint in capsys.readouterr().err
