"""The manual is true, and leaves nothing out."""

import re
from pathlib import Path

import pytest

from bot.combat.options import CommonOptions, described
from bot.commands import COMMANDS, fields_of
from bot.editions import EDITIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["first-fight", "party", "preparing", "by-post"])
def test_an_example_goes_as_its_page_says(table, name):
    blocks = re.findall(r"```console\n(.*?)```", page(f"docs/{name}.md"), re.DOTALL)
    for line in "".join(blocks).splitlines():
        if typed := re.fullmatch(r"(\w+)> (.*)", line):
            said = table(typed[2], by=typed[1])
        else:
            assert line in [*said.public.splitlines(), *said.private.splitlines()]
    assert table.state["phase"] == "ended"


@pytest.mark.parametrize("path", COMMANDS)
def test_every_command_is_in_the_manual_with_its_options(path):
    (row,) = [
        r
        for r in page("docs/commands.md").splitlines()
        if f"`/{path}`" in r.partition(" | ")[0] and r[:1] == "|"
    ]
    assert set(fields_of(COMMANDS[path])) <= set(re.findall(r"\w+", row.split(" | ")[1]))


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_option_value_and_preset_is_in_the_manual(edition):
    rules = EDITIONS[edition]
    for name, option in described(rules.options).items():
        home = "rules" if name in CommonOptions.__struct_fields__ else edition
        rows = [
            row for row in page(f"docs/{home}.md").splitlines() if row.startswith(f"| `{name}`")
        ]
        assert rows, name
        assert all(f"`{value}`" in "".join(rows) for value in option.values), name
    assert all(f"`{preset}`" in page(f"docs/{edition}.md") for preset in rules.presets)


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for path in PAGES:
        for link in re.findall(r"\]\((?!https:)([^)#]+)", path.read_text(encoding="utf-8")):
            assert (path.parent / link).exists(), (path.name, link)
    assert all(f"docs/{path.name}" in page("README.md") for path in PAGES[1:])


def test_ci_runs_the_readmes_test_command():
    (command,) = [line for line in page("README.md").splitlines() if "pytest" in line]
    assert command in page(".ci/run").splitlines()
