"""Turns what a user typed into combatants, among those that the user may know of."""

import re
from collections.abc import Iterable

from bot.combat.fight import Fight
from bot.combat.state import PARTY, Combatant, Target
from bot.combat.text import (
    COMBATANT,
    REFERENCE,
    Refusal,
    did_you_mean,
    fold,
    listed,
    plural,
    singular,
    squeeze,
)

_RANGE = re.compile(r"(.+?) ?(\d{1,4}) (?:to )?(\d{1,4})")
_NUMBERS_AT_THE_END = re.compile(r" \d+(?: (?:to )?\d+)?$")


def known_sides(fight: Fight) -> list[str]:
    present = {who.side for who in fight if not who.hidden or fight.by_dm}
    return [side for side in fight.state.sides if side in present]


def find_side(fight: Fight, text: str) -> str | None:
    named = [side for side in fight.state.sides if fold(side) == fold(text)]
    return next((side for side in named if side in known_sides(fight)), None)


def find_target(fight: Fight, text: str) -> Target:
    """Takes names, prefixes, groups, ranges and sides, with commas between them."""
    roster = _Roster(fight)
    if whole := roster.by_name.get(fold(text)):
        return Target(ids=(whole.id,))
    parts: list[Target] = []
    stem = ""
    for part in filter(fold, text.split(",")):
        # In `orc 1, 3` the second part borrows the first one's name.
        borrows = stem and fold(part).replace(" ", "").isdigit()
        parts.append(roster.find(f"{stem} {part}" if borrows else part.strip()))
        stem = stem if borrows else fold(part).rstrip("0123456789 ")
    if not parts:
        raise Refusal("Name a combatant, a group or a side. /status lists them.")
    if len(parts) == 1:
        return parts[0]
    return Target(
        tuple(dict.fromkeys(id for part in parts for id in part.ids)),
        tuple(dict.fromkeys(group for part in parts for group in part.groups)),
        tuple(dict.fromkeys(side for part in parts for side in part.sides)),
    )


def members(fight: Fight, target: Target) -> list[Combatant]:
    return [who for who in fight if target.includes(who) and (not who.hidden or fight.by_dm)]


def select(fight: Fight, text: str, *, living: bool = False) -> list[Combatant]:
    """Combatants that the caller runs. With `living`, a group or side leaves out its dead and
    its absent."""
    target = find_target(fight, text)
    chosen = members(fight, target)
    if fight.state.is_over:
        check_in_party(chosen)
    if living:
        chosen = [w for w in chosen if w.id in target.ids or is_with_them(fight, w)] or chosen
    if others := [who for who in chosen if not fight.controls(who)]:
        yours = [who for who in fight if who.owner == fight.caller.id and not who.hidden]
        hint = f"You run {listed(yours)}." if yours else "Bring in your own with /join."
        raise Refusal(f"You do not run {listed(others, 'or', most=5)}, so ask the DM. {hint}")
    return chosen


def is_with_them(fight: Fight, who: Combatant) -> bool:
    """Whether it is alive and there. A copy is there only for as long as its fight lasts."""
    absent = who.away or (who.elsewhere and fight.state.is_over)
    return who.status in ("ok", "dying") and not absent


def check_in_party(chosen: Iterable[Combatant]) -> None:
    if foes := [who for who in chosen if who.side != PARTY]:
        raise Refusal(
            f"That fight is over, and only the party goes on: not {listed(foes, 'or', most=4)}. "
            "Its DM can /undo to reopen it."
        )


def callers_own(fight: Fight) -> list[Combatant]:
    """A player's combatants; for a DM who plays none, the DM's."""
    own = [who for who in fight if who.owner == fight.caller.id and not who.hidden]
    if own := own or [who for who in fight if fight.by_dm and not who.owner]:
        return own
    raise Refusal(
        "Say who you mean with who:."
        if fight.by_dm and fight.state.combatants
        else "You have nobody in this fight. Bring someone in with /join."
    )


def numbered(stem: str, count: int, taken: Iterable[str]) -> list[str]:
    """The lowest free names of a series. The first of its kind, if alone, has no number."""
    used = {fold(name) for name in taken}
    if fold(stem) in used:
        used.add(fold(f"{stem} 1"))
    if count == 1 and fold(f"{stem} 1") not in used:
        return [stem]
    series = (f"{stem} {number}" for number in range(1, len(used) + count + 1))
    return [name for name in series if fold(name) not in used][:count]


class _Roster:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.by_name: dict[str, Combatant] = {}
        self.by_stem: dict[str, list[Combatant]] = {}
        for who in fight:
            if not who.hidden:
                self.by_name[fold(who.label)] = who
                self.by_stem.setdefault(fold(who.alias or who.stem), []).append(who)
        if fight.by_dm:
            for who in fight:
                self.by_name[fold(who.name)] = who
                if who.hidden or who.alias:
                    self.by_stem.setdefault(fold(who.stem), []).append(who)

    def find(self, text: str) -> Target:
        name = fold(text)
        if found := REFERENCE.fullmatch(text):
            return self.referred_to(found[1], int(found[2]))
        if who := self.by_name.get(name):
            return Target(ids=(who.id,))
        if side := find_side(self.fight, name):
            return Target(sides=(side,))
        return self.group(name) or self.range(name) or self.loosely(text)

    def referred_to(self, kind: str, id: int) -> Target:
        """Menus name combatants by reference, which nobody can type."""
        target = Target(ids=(id,)) if kind == COMBATANT else Target(groups=(id,))
        if not members(self.fight, target):
            raise Refusal("That one is no longer here. /status lists everyone.")
        return target

    def stem(self, name: str) -> str | None:
        forms = (name, singular(name), plural(name), name.removesuffix("s"))
        return next((form for form in forms if form in self.by_stem), None)

    def group(self, name: str) -> Target | None:
        if (stem := self.stem(name)) is None:
            return None
        return Target(groups=tuple({who.group: None for who in self.by_stem[stem]}))

    def member(self, stem: str, number: int) -> Combatant | None:
        """The first of a kind has no number if it came alone."""
        lone = self.by_name.get(stem) if number == 1 else None
        return self.by_name.get(f"{stem} {number}", lone)

    def range(self, name: str) -> Target | None:
        found = _RANGE.fullmatch(name)
        if not found or (stem := self.stem(found[1])) is None:
            return None
        first, last = sorted((int(found[2]), int(found[3])))
        series = (self.member(stem, number) for number in range(first, last + 1))
        chosen = [who for who in series if who]
        highest = max(self.by_stem[stem], key=lambda who: who.id)
        if not chosen or last > len(self.by_stem[stem]) + len(self.fight.state.departed):
            raise Refusal(f"That series stops at {highest}. Give a range within it.")
        return Target(ids=tuple(who.id for who in chosen))

    def loosely(self, text: str) -> Target:
        name = fold(text)
        for known, who in self.by_name.items():
            if squeeze(known) == squeeze(name):
                return Target(ids=(who.id,))
        if name.endswith(" 1") and (first := self.member(name[:-2], 1)):
            return Target(ids=(first.id,))
        begun = {who.id: who for known, who in self.by_name.items() if known.startswith(name)}
        if name[-1].isdigit():
            begun = {}  # a missing Orc 1 must never mean Orc 12
        if len(begun) == 1:
            return Target(ids=tuple(begun))
        stems = [stem for stem in self.by_stem if stem.startswith(name)]
        if begun and len(stems) == 1 and (group := self.group(stems[0])):
            return group
        if begun:
            candidates = listed(begun.values(), "or", most=12)
            raise Refusal(f"“{text[:64]}” could be {candidates}. Type more of the name.")
        if fuller := self.by_a_later_word(text):
            return fuller
        seen = [who.name if self.fight.by_dm else who.label for who in self.by_name.values()]
        crowds = [plural(stem) for stem, group in self.by_stem.items() if len(group) > 1]
        hint = did_you_mean(text, [*seen, *crowds, *known_sides(self.fight)])
        raise Refusal(f"Nobody here is called “{text[:64]}”.{hint} /status lists everyone.")

    def by_a_later_word(self, text: str) -> Target | None:
        """`dragon` is the one Red Dragon, and `frog 2` is Giant Frog 2."""
        words = _NUMBERS_AT_THE_END.sub("", fold(text))
        numbers = fold(text).removeprefix(words)
        forms = {words, singular(words), words.removesuffix("s")}
        stems = [s for s in self.by_stem if any(f" {form} " in f"{s} " for form in forms if form)]
        if len(stems) > 1:
            kinds = listed((self.by_stem[stem][0] for stem in stems), "or", most=12)
            raise Refusal(f"“{text[:64]}” could be {kinds}. Type more of the name.")
        return self.find(f"{stems[0]}{numbers}") if stems and stems[0] not in forms else None
