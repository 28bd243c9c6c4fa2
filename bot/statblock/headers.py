"""Finds a creature's name and count in the text that comes before its block."""

import re
from itertools import pairwise

from bot.combat import limits
from bot.combat.text import singular
from bot.statblock.typography import FLAGS

_COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_COUNT_OF = {word: count for count, word in enumerate(_COUNTS.split(), start=1)}
_COUNT_OF |= {"sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20}
_COUNT_OF |= {"thirty": 30, "forty": 40, "fifty": 50, "dozen": 12, "pair of": 2}

_LONGEST_PREAMBLE = 1500
_BREAK = re.compile(r"\n|[.!?] |[)\]] (?=\w)")
_WORD = re.compile(r"[^\W\d]{2}")
_TITLE = re.compile(r"(?<=\n)(?!\|)(?:\S{1,64} ){0,5}\S{0,64}[^\s.!?,;](?=\n|$)")
_COUNT_FIRST = re.compile(
    rf"(?:^|(?<= ))(\d{{1,4}}|{'|'.join(_COUNT_OF)})(?: ?x)? (?=[^\W\d])", re.IGNORECASE
)
_COMPOUND = re.compile(
    rf"\b(twenty|thirty|forty|fifty)[ -]({'|'.join(_COUNTS.split()[:9])})\b", FLAGS
)
_COUNT_AFTER = re.compile(r"[(\[] ?x? ?(\d{1,4}) ?[)\]]|\bx ?(\d{1,4})\b|, (\d{1,3})$", FLAGS)
_LEAD_IN = re.compile(
    r"^(?:[#>; -]+|\d+[a-z]?[.)] |stat(?:istic)?s?(?: block)?(?: for |: ))+", FLAGS
)
_DETERMINER = re.compile(r".*\b(?:an?|the|their|its|his|her|and) (?=\w)", re.IGNORECASE)


def trailing_header(value: str) -> tuple[str, str]:
    """Parts a field's value from the words that introduce the next block, if it has any."""
    text = value.rstrip(" \n:([,-|")
    start = max(0, len(text) - _LONGEST_PREAMBLE)
    runs_in = any(mark in value[len(text) :] for mark in ":([,-")
    breaks = [found.span() for found in _BREAK.finditer(text, start)]
    if runs_in and (semicolon := text.rfind("; ")) >= 0:
        breaks.insert(0, (semicolon, semicolon + 2))
    last = next((span for span in reversed(breaks) if _WORD.search(text, span[1])), None)
    if last is None:
        return value, ""
    # A title may stand above a description, unless the last sentence counts the creatures itself.
    if not (runs_in or _COUNT_FIRST.match(text[last[1] :])):
        for title in reversed(list(_TITLE.finditer(text, start))):
            if _WORD.search(title[0]):
                return text[: title.start()], title[0]
    return text[: last[0] + 1], text[last[1] :]


def read_header(header: str) -> tuple[str, int | None]:
    header = _LEAD_IN.sub("", " ".join(header[-400:].split())).rpartition(": ")[2]
    header = _COMPOUND.sub(lambda m: str(sum(map(_number, m.groups()))), header)
    count = None
    firsts = list(_COUNT_FIRST.finditer(header.partition(",")[0]))
    if found := _COUNT_AFTER.search(header):
        count, header = int(found[found.lastindex or 0]), header[: found.start()]
    elif firsts := firsts or list(_COUNT_FIRST.finditer(header)):
        count = _number(firsts[-1][1])
        header = _up_to_its_plural(header[firsts[-1].end() :])
    name = re.split(r"[,(\[:;|]", header)[0].strip(" .-/")
    if name.rpartition(" ")[2].islower():
        name = _DETERMINER.sub("", name)
    name = name[: limits.NAME].strip()
    return name.title() if name.isupper() else name[:1].upper() + name[1:], count or None


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNT_OF.get(word.casefold(), 0)


def _up_to_its_plural(text: str) -> str:
    """`ghouls wait here` are ghouls."""
    words = text.split()
    for index, (word, following) in enumerate(pairwise(words), start=1):
        if singular(word) != word and "'" not in word and following.islower():
            return " ".join(words[:index])
    return text
