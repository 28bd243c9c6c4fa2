"""Gathers what autocomplete may offer, from the fight, the rules and the caller's characters."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from bot.combat.text import Refusal, clean
from bot.editions import EDITIONS, find_edition
from bot.manager import seats
from bot.manager.rulebook import edition_of
from bot.manager.visit import Visit
from bot.views.help import topics
from bot.views.suggestions import from_the_fight, from_the_rules, matching

_ABOUT_NEW_FIGHTS = ("preset", "option", "value", "rules")
_OF_THE_PARTY = ("who", "mine", "spell", "item", "effect")


async def suggest(visit: Visit, kind: str, typed: str, filled: Mapping[str, str]) -> list[str]:
    filled = {name: clean(value)[:200] for name, value in filled.items()}
    return matching(kind, clean(typed)[:200], await _candidates(visit, kind, filled))


async def _candidates(visit: Visit, kind: str, filled: Mapping[str, str]) -> Iterable[str]:
    if kind == "edition":
        return EDITIONS
    if kind == "character":
        return [sheet.name for sheet in await visit.characters()]
    if kind == "topic":
        return topics(await visit.rules_here())
    if visit.found and kind not in _ABOUT_NEW_FIGHTS and (visit.running or kind in _OF_THE_PARTY):
        await seats.catch_up(visit, to_change=False)
        return from_the_fight(kind, visit.sight, visit.fight, filled)
    here = kind not in _ABOUT_NEW_FIGHTS[:3] or filled.get("here", "").lower() == "true"
    rules = edition_of(await visit.layers(here=here))
    if kind in ("class", "spells"):
        rules = await visit.rules_here()
    with suppress(Refusal):
        rules = find_edition(filled.get("edition") or rules.key)
    presets = visit.host.presets_for(rules) if kind in ("preset", "rules") else {}
    return [*presets, *from_the_rules(kind, rules, filled)]
