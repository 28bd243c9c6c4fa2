"""Cuts text into labelled fields."""

import re
import unicodedata
from typing import NamedTuple

from bot.combat.text import without_controls
from bot.statblock.classes import CLASSES

_FLAGS = re.IGNORECASE | re.ASCII
_PLAIN = {"‐‑‒–—―−": "-", "‘’′`´": "'", "“”″„": '"', "×": "x", "⁄": "/", "\t\v\f": " ", "•": ";"}
_TO_PLAIN = {ord(fancy): plain for marks, plain in _PLAIN.items() for fancy in marks}
_TO_PLAIN |= {ord("*"): "", 0x2028: "\n", 0x2029: "\n"}

# These are labels wherever a number follows them.
_STRONG = {
    "ac": r"ac|armou?r[ _-]?class",
    "hd": r"hd|hit[ _-]?dic?e",
    "hp": r"hps?|h\.p\.?|hit[ _-]?points|hits",
    "attacks": r"# ?att?s?|#att?acks|(?:no\.?|number) of attacks|attacks|atks?",
    "damage": r"dmg|damage/attack",
    "thac0": r"thac[0o]",
    "move": r"mv",
    "morale": r"ml|morale",
    "dexterity": r"dex(?:terity)?",
    "strength": r"str",
}
# These are labels only where a field may begin.
_WEAK = {
    "attacks": r"att?|attack(?= ?:)",
    "damage": r"d(?=[ :\n]|\d+[-d])|dam(?:age)?",
    "move": r"move(?:ment)?(?: rate)?|speed",
    "size": r"sz|size",
    "save": r"saves?(?:[ _-]as)?|sv|saving throws?",
    "resistance": r"mr|magic resistance",
    "strength": r"strength(?=:? ?\d)|s(?= \d)",
    "intelligence": r"int(?:elligence)?",
    "wisdom": r"wis(?:dom)?",
    "constitution": r"con(?:stitution)?",
    "charisma": r"cha?(?:risma)?",
    "weapons": r"weapons?(?! type)",
    "armor": r"armou?r(?! ?[,;.])",
    "race": r"race",
    "surprises": r"surprises",
    "surprised": r"surprised",
    "spells": r"spells?(?!-)",
    "traits": r"traits?",
    "special": r"s[adw]|special(?: (?:attacks?|defen[cs]es?|abilities))?|notes?",
    "ignored": r"al|alignment|level/xp(?: value)?|xp(?: value)?|x\.p\.|tt|treasure(?: type)?|na"
    r"|(?:no\.?|number) (?:appearing|encountered)|frequency|% in lair|lair probability|psionic"
    r" ability|climate/terrain|organi[sz]ation|activity cycle|diet|monster type|terrain",
    "level": r"level|lvl",
}
LABEL_WORDS = (
    "AC",
    "HD",
    "hp",
    "#AT",
    "THAC0",
    "MV",
    "ML",
    "Str",
    "Dex",
    "weapon",
    "armor",
    "traits",
)


def _any_of(labels: dict[str, str]) -> str:
    return "(?:" + "|".join(f"(?P<{name}>{words})(?![a-z])" for name, words in labels.items()) + ")"


_GAP = r"[ \n]?[:=|.]?[ \n]{0,2}"
_STRONG_LABEL = re.compile(_any_of(_STRONG) + _GAP, _FLAGS)
_WEAK_LABEL = re.compile(_any_of(_WEAK) + _GAP, _FLAGS)
_CLASS_FIELD = re.compile(CLASSES, _FLAGS)
_WORD_START = re.compile(r"(?<![\w/#.'-])[a-z#%0-9]|(?<=[a-z0-9]\.)[a-z#]", _FLAGS)
_NUMBERED = re.compile(rf"(?<![\w/]){_any_of(_STRONG)}{_GAP}-?\d", _FLAGS)
_BRACKETS = re.compile(r"[(\[][^()\[\]]{0,400}[)\]]")
_SCORES = re.compile(r"(?:\b(?:s|i|w|d|c|co|ch):? ?\d\d?(?:/\d\d)?\b[,; \n]{0,3}){4,6}", _FLAGS)
_SCORE_NAMES = {
    "s": "Str",
    "i": "Int",
    "w": "Wis",
    "d": "Dex",
    "c": "Con",
    "co": "Con",
    "ch": "Cha",
}
_SAVE_ROW = re.compile(r"\bd ?\d\d?,?\sw ?\d\d?,?\sp ?\d\d?,?\sb ?\d\d?,?\ss ?\d\d?", _FLAGS)


class Field(NamedTuple):
    name: str
    label: str
    value: str


def normalised(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text).replace("½", " 1/2").replace("¼", " 1/4")
    text = unicodedata.normalize("NFKC", text.translate(_TO_PLAIN))
    lines = (" ".join(line.split()) for line in without_controls(text).split("\n"))
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).replace("''", '"')
    return _SCORES.sub(_spelled_out, _SAVE_ROW.sub("as", text))


def _spelled_out(scores: re.Match[str]) -> str:
    """In a run of ability scores, D is Dexterity and C is Constitution."""
    return re.sub("[a-z]+", lambda m: f"; {_SCORE_NAMES[m[0].lower()]} ", scores[0], flags=_FLAGS)


def _masked(text: str) -> str:
    """Blanks out brackets that remark on a value, and keeps those that hold a stat block."""

    def mask(found: re.Match[str]) -> str:
        labels = {each.lastgroup for each in _NUMBERED.finditer(found[0])}
        first = _NUMBERED.match(found[0], 1)
        before = text[max(0, found.start() - 40) : found.start()].rpartition("\n")[2]
        opens_a_block = first and (first.lastgroup == "hp" or not _NUMBERED.search(before))
        return found[0] if len(labels) > 1 or opens_a_block else "~" * len(found[0])

    return _BRACKETS.sub(mask, _BRACKETS.sub(mask, text))


def scan(text: str) -> tuple[str, list[Field]]:
    """The text before the first label, and each label with all that follows it."""
    masked = _masked(text)
    marks: list[tuple[str, int, int]] = []
    for word in _WORD_START.finditer(masked):
        at = word.start()
        # A value's own first word is never a label, as in `Save As: Fighter 1`.
        if marks and at <= marks[-1][2]:
            continue
        if label := _label_at(masked, at):
            marks.append(label)
    ends = [start for _, start, _ in marks[1:]] + [len(text)]
    fields = [
        Field(name, text[start:stop], text[stop:end])
        for (name, start, stop), end in zip(marks, ends, strict=False)
    ]
    return text[: marks[0][1]] if marks else text, fields


def _label_at(text: str, at: int) -> tuple[str, int, int] | None:
    before = text[max(0, at - 4) : at]
    begins = before.rstrip(" ")[-1:] in ";,|:([\n.-" and not before.endswith(("by\n", "or\n"))
    strong = _STRONG_LABEL.match(text, at)
    if strong and (begins or _NUMBERED.match(text, at)):
        return strong.lastgroup or "", at, strong.end()
    if not begins:
        return None
    if found := _CLASS_FIELD.match(text, at):
        return "classes", at, found.end()
    weak = _WEAK_LABEL.match(text, at)
    # In prose, a sentence may open with such a word as "At" or "Special".
    prose = before.rstrip(" ")[-1:] in ("\n", ".", "") and weak and _is_prose(text, weak)
    return (weak.lastgroup or "", at, weak.end()) if weak and not prose else None


def _is_prose(text: str, label: re.Match[str]) -> bool:
    wordy = label.lastgroup in ("attacks", "move", "level", "constitution", "charisma", "ignored")
    return wordy and ":" not in label[0] and text[label.end() : label.end() + 1].islower()
