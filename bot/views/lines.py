"""One short line for each thing that happens."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from bot.combat.armor_class import Scale
from bot.combat.events import Attack, Morale, Save, Working, Wounded, terms
from bot.combat.state import ON_THE_WAY, Act, Status, Step
from bot.combat.text import listed
from bot.views.cards import bold, faint, subhead
from bot.views.secrets import Sight

_TO_A_LINE = 5
FATES: dict[Status, str] = {
    "ok": "✚ back in the fight",
    "dying": "🩸 dying",
    "dead": "💀 dead",
    "fled": "🏃 fled",
    "surrendered": "🏳 surrendered",
}


def names(sight: Sight, ids: Sequence[int]) -> str:
    """Runs of a series are shortened: `Orc 1–4, 7 and Ogre`."""
    if len(ids) == 1:
        return sight.name(ids[0])
    parts = []
    split = (sight.name(id).rpartition(" ") for id in dict.fromkeys(ids))
    for (stem, in_series), run in groupby(
        split, key=lambda p: (p[0], bool(p[0]) and p[2].isdecimal())
    ):
        members = list(run)
        if not in_series or len(members) == 1:
            parts += ["".join(member) for member in members]
            continue
        numbers, spans = [int(member[2]) for member in members], []
        for _, span in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
            first, *rest = (number for _, number in span)
            spans.append(
                f"{first}–{rest[-1]}" if len(rest) > 1 else ", ".join(map(str, [first, *rest]))
            )
        parts.append(f"{stem} {', '.join(spans)}")
    return listed(parts, most=500)


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _with_total(working: Working) -> str:
    total = sum(bonus.value for bonus in working.bonuses)
    return _signed(total) if total else ""


def _result(blow: Attack) -> str:
    roll = f"{blow.die}{_with_total(blow.working)}" if blow.die else "automatic"
    if blow.hit is None:
        return roll
    if not blow.hit:
        return f"{roll} miss"
    hit = "critical hit" if blow.critical else "hit"
    result = f"{roll} {bold(f'{hit} for {blow.damage}' if blow.damage else hit)}"
    result += f" (but {blow.remark})" if blow.remark else ""
    return result + (f" {FATES[blow.fell]}" if blow.fell else "")


def _missing(sight: Sight, blows: Sequence[Attack]) -> str:
    """What kept the blows from being reckoned, said once for them all."""
    gaps = dict.fromkeys(blow.missing for blow in blows if blow.missing)
    return f" ({sight.text('; '.join(gaps))})" if gaps else ""


def attack_line(sight: Sight, blows: Sequence[Attack]) -> str:
    """One attacker's blows at one target."""
    first = blows[0]
    weapons = ", ".join(dict.fromkeys(blow.weapon for blow in blows if blow.weapon))
    results = " · ".join(map(_result, blows)) + _missing(sight, blows)
    attacker = bold(sight.name(first.actor)) + (f" ({weapons})" if weapons else "")
    return f"{'🏹' if first.ranged else '⚔'} {attacker} → {sight.name(first.target)}: {results}"


def mob_lines(sight: Sight, blows: Sequence[Attack]) -> Iterator[str]:
    """A group's blows at one target, a few attackers to a line."""
    first = blows[0]
    group = sight.crowd_name(sight.kind(sight.state.anyone(first.actor)))
    pair = f"{'🏹' if first.ranged else '⚔'} {bold(group)} → {sight.name(first.target)}"
    routines = [list(routine) for _, routine in groupby(blows, key=lambda blow: blow.actor)]
    for start in range(0, len(routines), _TO_A_LINE):
        some = routines[start : start + _TO_A_LINE]
        results = (f"{sight.name(each[0].actor)} {', '.join(map(_result, each))}" for each in some)
        yield f"{pair}: {' · '.join(results)}{_missing(sight, list(chain(*some)))}"


def attack_working(blow: Attack, scale: Scale | None = None) -> str:
    working, parts = blow.secret or blow.working, []
    if blow.die and working.bonuses:
        total = blow.die.value + sum(bonus.value for bonus in working.bonuses)
        parts.append(f"to hit {blow.die.value}{terms(working.bonuses)} = {total}")
    if working.needed is not None:
        ac = scale.shown(working.ac) if scale and working.ac is not None else working.ac
        parts.append(f"needs {working.needed} on the die against AC {ac}")
    if working.damage:
        parts.append(f"damage {working.damage}")
    parts += (f"house rule: {reason}" for reason in blow.house_rules)
    return "; ".join(parts)


def save_line(sight: Sight, save: Save) -> str:
    verdict = {True: "saves", False: bold("fails"), None: "no saving throw on record"}[save.saved]
    return (
        f"🛡 {sight.name(save.actor)} against {save.versus}: {save.die}{_with_total(save.working)} "
        f"{verdict}"
    )


def save_working(save: Save) -> str:
    working = save.secret or save.working
    if working.needed is None:
        return ""
    counting = "".join(f", {bonus.name} {_signed(bonus.value)}" for bonus in working.bonuses)
    return f"needs {working.needed} on the die{counting}"


def wound_line(sight: Sight, wound: Wounded) -> str:
    parts = []
    if wound.change:
        parts.append(f"{'heals' if wound.change > 0 else 'takes'} {bold(abs(wound.change))}")
    if wound.hp is not None:
        parts.append(f"now {wound.hp}/{wound.max_hp}")
    if wound.became or wound.health:
        parts.append(FATES[wound.became] if wound.became else wound.health)
    return f"{sight.name(wound.actor)}: {', '.join(parts) or 'hit points noted'}"


def morale_line(sight: Sight, check: Morale) -> str:
    base = check.score - sum(bonus.value for bonus in check.bonuses)
    score = f"{base}{terms(check.bonuses)} = {check.score}" if check.bonuses else check.score
    causes = f" ({', '.join(check.causes)})" if check.causes else ""
    verdict = bold("holds" if check.held else "fails")
    return (
        f"Morale of {names(sight, check.members)}{causes}: {check.roll} against {score}, {verdict}"
    )


def order_lines(sight: Sight, steps: Sequence[Step]) -> Iterator[str]:
    """Each step's acts, with like ones together, and the reasons beneath them."""
    for phase, together in groupby(steps, key=lambda step: step.phase):
        yield subhead(phase)
        for step in together:
            alike: dict[tuple[object, ...], list[Act]] = {}
            deeds = {act.actor for act in step.acts if act.part != ON_THE_WAY}
            for act in step.acts:
                if act.part != ON_THE_WAY or act.actor not in deeds:
                    group = sight.state.anyone(act.actor).group
                    alike.setdefault((group, act.action, act.using, act.reasons), []).append(act)
            for acts in alike.values():
                yield _acts_line(sight, step, acts)
                if acts[0].reasons:
                    yield faint(
                        "↳ " + sight.text("; ".join(reason.text for reason in acts[0].reasons))
                    )


def _acts_line(sight: Sight, step: Step, acts: Sequence[Act]) -> str:
    first, targets = acts[0], sorted({act.target for act in acts if act.target is not None})
    line = f"{names(sight, [act.actor for act in acts])}: {first.action}"
    line += f" ({first.using})" if first.using else ""
    line += f" → {names(sight, targets)}" if targets else ""
    return f"{step.title} · {line}" if step.title else line
