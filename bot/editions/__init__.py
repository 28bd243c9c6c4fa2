"""The editions that can be played. To add one, write its package and list it here."""

from bot.combat.ruleset import Ruleset
from bot.combat.text import choose, squeeze
from bot.editions import adnd1e, adnd2e, basic

EDITIONS = {rules.key: rules for rules in (adnd1e.RULES, basic.RULES, adnd2e.RULES)}
DEFAULT_EDITION = adnd1e.RULES.key


def find_edition(text: str) -> Ruleset:
    for rules in EDITIONS.values():
        if squeeze(text) in map(squeeze, (rules.title, *rules.aliases)):
            return rules
    return EDITIONS[choose(text, EDITIONS, "an edition")]
