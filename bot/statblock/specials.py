"""Finds traits in the prose of `SA` and `SD`. A wrong `poison` kills, so in doubt it finds none."""

import re
from collections.abc import Iterator

from bot.combat import limits
from bot.combat.text import fold
from bot.statblock.draft import Draft
from bot.statblock.qualities import chance

RIDERS = {"poison": "poison", "venom": "poison", "paraly": "paralysis", "drain": "drain"}
_RIDER = re.compile("|".join(RIDERS))
_PHRASE = re.compile(r"(?:\([^()]{0,200}\)|(?! and )[^,])+")
_ASIDE = re.compile(r"\([^()]*\)")
# These speak of all that follows them: `immune to sleep, poison and paralysis`.
_OPENS_A_LIST = re.compile(r"\b(?:immun|resist|unaffected|not affected|spells?\b|casts?\b)")
_NOT_ITS_OWN = re.compile(r"\b(?:vs|versus|against|no|non|not|cure|slow|neutrali|detect|remove)")
_NOT_ON_A_HIT = re.compile(r"\b(?:breath|gaze|gas|cloud|spit|spray|ray|aura|wand|spore|immun)")
_SAVE_OR_ELSE = re.compile(r"\bsave\b.*\bor (?:die|be)\b")
_SAVE_BONUS = re.compile(r"(?<![\w)])[+-][1-9]\b(?![-d])")
_NEEDED_TO_HIT = re.compile(r"to (?:hit|harm|damage)\b|only|required|needed")
_MAGIC_WEAPON = re.compile(r"(?:magic(?:al)?|\+\d(?: or better)?) weapon")
_SURPRISE = re.compile(r"surprise([sd]?) (?:opponents |others )?")


def attacks(draft: Draft, value: str) -> bool:
    draft.add_to("traits", *_riders(value.lower()))
    return defences(draft, value)


def defences(draft: Draft, value: str) -> bool:
    if fold(value) in ("", "nil", "none"):
        return True
    text = value.lower()
    for found in _SURPRISE.finditer(text):
        chance("surprised" if found[1] == "d" else "surprises", draft, text[found.end() :])
    if re.search(r"(?:^|, )undead\b(?! (?:control|command|summon|turn))", text):
        draft.add_to("traits", "undead")
    if _MAGIC_WEAPON.search(text) and _NEEDED_TO_HIT.search(text):
        draft.add_to("traits", "silver or magic" if "silver" in text else "magic only")
    notes = ", ".join(filter(None, [draft.stats.get("notes"), value]))
    draft.stats["notes"] = notes[: limits.NOTE]
    return True


def _riders(text: str) -> Iterator[str]:
    for phrase in _PHRASE.findall(text):
        head = _ASIDE.sub("", phrase)
        found, listing = _RIDER.search(head), _OPENS_A_LIST.search(head)
        if listing and not (found and found.end() <= listing.start()):
            if "(" in phrase:  # which holds the whole list
                continue
            return
        if not found or _NOT_ON_A_HIT.search(head):
            continue
        if _SAVE_OR_ELSE.search(head) or not _NOT_ITS_OWN.search(head[: found.start()]):
            yield _with_terms(RIDERS[found[0]], phrase)


def _with_terms(rider: str, phrase: str) -> str:
    bonus = _SAVE_BONUS.search(phrase) if "sav" in phrase and rider != "drain" else None
    spares_elves = rider == "paralysis" and "elves" in phrase
    return " ".join(filter(None, [rider, bonus and bonus[0], "not elves" * spares_elves]))
