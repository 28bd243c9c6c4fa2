"""Text as Discord's markdown."""

import pytest

from bot.views.cards import bold, code, faint
from cogs.markup import Links, markdown


@pytest.mark.parametrize("mark", "\\*_~|`[]<")
def test_each_of_discords_marks_is_escaped_even_alone_in_a_line(mark):
    assert markdown(f"Ann{mark}") == f"Ann\\{mark}"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (f"{bold('Ann')}: attack. Done.", "**Ann**: attack. Done."),
        ("see https://example.com", "see https\\://example.com"),
        ("a :skull: here", "a \\:skull: here"),
        ("discord.gg/name", "discord\\.gg/name"),
        ("1. Orc", "1\\. Orc"),
        ("# Orc", "\\# Orc"),
        (faint("aside"), "*aside*"),
        (code(7), "`7`"),
    ],
)
def test_a_line_shows_as_it_was_written(line, shown):
    assert markdown(line) == shown


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/init now", "</init:7> now"),
        ("then (/init)", "then (</init:7>)"),
        ("and/init", "and/init"),
        ("**/init** or “/init”", "**/init** or “/init”"),
    ],
)
def test_only_our_own_commands_become_mentions(line, shown):
    links = Links()
    links.learn([("init", 7)])
    assert links(line) == shown
