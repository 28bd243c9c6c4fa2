"""What a spell does, in words."""

import re
from collections.abc import Iterator

from msgspec import structs

from bot.combat.catalog import BookSpell, Outcome, SpellRule
from bot.combat.ruleset import Ruleset
from bot.combat.text import listed

_AIMS = {
    "self": "It works on the caster.",
    "friend": "It works on one friend.",
    "foe": "It works on one foe.",
    "area": "It works on all who are named in target:.",
}
_SAVES = {"half": "halves the damage", "negates": "negates it"}
_FATES = {"dead": "kills", "fled": "puts to flight"}
# A rule with any other field would be told only in part, and so is not told.
_WORDED = {
    *("name", "outcomes", "time", "aim", "max_level", "most", "spares", "only", "tags", "aliases"),
    *("helps", "lists", "apply", "aside", "up_to", "save", "versus", "save_bonus", "damage"),
    *("damage_type", "heal", "effects", "ends", "rounds", "turns", "status", "ailment", "reach"),
}
_BY_LEVEL = re.compile(r"\{(?:(\d+)\*)?L\}")


def spell_lines(rules: Ruleset, spell: BookSpell) -> Iterator[str]:
    yield from _levels(rules, spell)
    if (rule := rules.catalog.spells.find(spell.name)) is None:
        left = rules.scale.reworded(spell.apply).rstrip(".")
        yield f"The DM applies it: {left}." if left else "It changes no roll."
        return
    yield " ".join(_effect(rule)) if _can_be_worded(rule) else "I play it."
    if left := " ".join(f"{text.rstrip('.')}." for text in (rule.apply, rule.aside) if text):
        yield f"Left to the DM: {rules.scale.reworded(left)}"


def _levels(rules: Ruleset, spell: BookSpell) -> Iterator[str]:
    classes: dict[str, list[str]] = {}
    for name, level in spell.levels.items():
        time = f", casting time {spell.times.get(name, spell.time)}" if rules.timed_spells else ""
        classes.setdefault(f"level {level}{time}", []).append(name)
    yield from (f"{listed(names).capitalize()}: {facts}." for facts, names in classes.items())


def _can_be_worded(rule: SpellRule) -> bool:
    first, *others = rule.outcomes
    blanks = (SpellRule("", ()), Outcome())
    given = {
        name
        for part, blank in zip((rule, first), blanks, strict=True)
        for name, value in structs.asdict(part).items()
        if value != getattr(blank, name)
    }
    amounts = [first.damage, first.heal, first.rounds, first.turns, rule.most]
    is_plain = all("{" not in _amount(each) for each in amounts) and rule.tags <= {"attack roll"}
    return is_plain and not others and given <= _WORDED and first.status in (None, *_FATES)


def _amount(text: str, unit: str = "") -> str:
    """`{L}d6` is `1d6 a level`. One that grows only in part is left as it is."""
    grows = "{" in text and not re.search(r"(?:^|[+-])\d", _BY_LEVEL.sub("L", text))
    plain = _BY_LEVEL.sub(lambda found: found[1] or "1", text) if grows else text
    unit = unit.removesuffix("s") if plain == "1" else unit
    return " ".join(filter(None, [plain, unit, "a level" if grows else ""]))


def _effect(rule: SpellRule) -> Iterator[str]:
    outcome = rule.outcomes[0]
    yield f"I play it. {_AIMS[rule.aim]}"
    if rule.tags:
        yield "It needs a roll to hit."
    if rule.reach.isdigit():
        yield f"Only /forecast heeds its reach of {rule.reach} ft."
    if deeds := list(_deeds(outcome)):
        cap = f", counting {rule.max_level} levels at most" if rule.max_level < 99 else ""
        yield f"It {listed(deeds)}{cap}."
    limits = [f"{_amount(rule.most)} at most"] if rule.most else []
    limits += [f"those of up to {_hit_dice(outcome.up_to)} Hit Dice"] if outcome.up_to < 999 else []
    limits += [f"only the kind {listed(rule.only, 'or')}"] if rule.only else []
    limits += [f"none that is {listed(rule.spares, 'or')}"] if rule.spares else []
    if limits:
        yield f"It takes {listed(limits)}."
    if outcome.save != "none":
        bonus = f" at {outcome.save_bonus:+}" if outcome.save_bonus else ""
        yield f"A save against {outcome.versus}{bonus} {_SAVES[outcome.save]}."
    elif outcome.damage or outcome.status or outcome.effects:
        yield "There is no save."


def _deeds(outcome: Outcome) -> Iterator[str]:
    if outcome.damage:
        kind = "" if outcome.damage_type == "plain" else f"{outcome.damage_type} "
        yield f"does {_amount(outcome.damage, f'{kind}damage')}"
    if outcome.heal:
        yield f"heals {_amount(outcome.heal)}"
    if outcome.ends:
        yield f"ends {listed(outcome.ends)}"
    if outcome.status:
        yield _FATES[outcome.status]
    if outcome.effects:
        length = _amount(outcome.turns, "turns") if outcome.turns else ""
        length = length or (outcome.rounds and _amount(outcome.rounds, "rounds"))
        yield f"brings {listed(outcome.effects)} {f'for {length}' if length else 'until removed'}"


def _hit_dice(rank: float) -> str:
    whole, plus = divmod(round(rank * 100), 100)
    return f"{whole}+{plus}" if 0 < plus < 90 else str(whole)
