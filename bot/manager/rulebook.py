"""Which edition and options apply where. Each layer overrides those before it."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, structs

from bot.combat.options import CommonOptions, RuleOption, described
from bot.combat.ruleset import Ruleset
from bot.combat.state import OptionValue
from bot.combat.text import Refusal, choose, listed, squeeze
from bot.editions import DEFAULT_EDITION, EDITIONS

Values = dict[str, OptionValue]
EVERY_EDITION = "all"
_PAIR_WITH_NO_COMMA = re.compile(r"(=\s*[^\s,=]+)\s+(?=[\w-]+\s*=)")


class Layer(Struct, frozen=True, omit_defaults=True):
    """One voice on the rules. Presets and options are kept by edition, so a change of edition
    loses none. The options that every edition has are kept once."""

    edition: str | None = None
    presets: dict[str, str] = {}
    options: dict[str, Values] = {}
    dm_role: str | None = None

    def single_options(self, rules: Ruleset) -> set[str]:
        return {*self.options.get(EVERY_EDITION, ()), *self.options.get(rules.key, ())}

    def with_option(self, rules: Ruleset, name: str, value: OptionValue) -> "Layer":
        option = find_option(rules, name)
        scope = EVERY_EDITION if option.name in CommonOptions.__struct_fields__ else rules.key
        values = self.options.get(scope, {}) | {option.name: option.read(value)}
        return structs.replace(self, options=self.options | {scope: values})

    def with_preset(self, rules: Ruleset, name: str, values: Values) -> "Layer":
        """A preset starts afresh: it drops the single options that it would otherwise lose to."""
        shared = {k: v for k, v in self.options.get(EVERY_EDITION, {}).items() if k not in values}
        options = self.options | {rules.key: {}, EVERY_EDITION: shared}
        return structs.replace(self, presets=self.presets | {rules.key: name}, options=options)


class Preset(Struct, frozen=True):
    edition: str
    options: Values


class Host(Struct, frozen=True):
    """What the host's configuration says about play."""

    defaults: Layer = Layer()
    channels: dict[str, Layer] = {}
    presets: dict[str, Preset] = {}
    keep_ended_days: float = 90
    privacy_url: str = ""
    contact: str = ""
    keep_removed_days: float = 30

    def presets_for(self, rules: Ruleset) -> dict[str, Values]:
        own = {
            name: each.options for name, each in self.presets.items() if each.edition == rules.key
        }
        return {name: dict(values) for name, values in rules.presets.items()} | own

    def find_preset(self, rules: Ruleset, name: str) -> tuple[str, Values]:
        presets = self.presets_for(rules)
        name = choose(name, presets, f"a preset of {rules.title}")
        return name, presets[name]

    def options(self, rules: Ruleset, layers: Iterable[Layer]) -> Values:
        values = defaults = structs.asdict(rules.options())
        for layer in layers:
            if (
                preset := self.presets_for(rules).get(layer.presets.get(rules.key, ""))
            ) is not None:
                shared = {name: values[name] for name in CommonOptions.__struct_fields__}
                values = defaults | shared | preset
            values = (
                values | layer.options.get(EVERY_EDITION, {}) | layer.options.get(rules.key, {})
            )
        return values

    def read_rules(self, rules: Ruleset, text: str) -> Layer:
        """Reads `book, death=zero`. The pairs win, wherever the preset stands."""
        text = _PAIR_WITH_NO_COMMA.sub(r"\1,", text)
        first, _, rest = text.strip().partition(" ")
        if squeeze(first) in map(squeeze, self.presets_for(rules)) and rest.partition("=")[0]:
            text = f"{first},{rest}" if "=" in rest else text
        layer, parts = Layer(), [part.strip() for part in text.split(",") if part.strip()]
        presets = [part for part in parts if "=" not in part]
        if len(presets) > 1:
            raise Refusal(
                f"Give one preset, not {listed(presets, most=4)}. Write options as key=value."
            )
        for name in presets:
            layer = layer.with_preset(rules, *self.find_preset(rules, name))
        for name, _, value in (part.partition("=") for part in parts if "=" in part):
            layer = layer.with_option(rules, name.strip(), value.strip())
        return layer


def edition_of(layers: Sequence[Layer]) -> Ruleset:
    return EDITIONS[
        next((each.edition for each in reversed(layers) if each.edition), DEFAULT_EDITION)
    ]


def dm_role_of(layers: Sequence[Layer]) -> str | None:
    """An empty role means that anyone may, whatever an earlier layer says."""
    return (
        next((each.dm_role for each in reversed(layers) if each.dm_role is not None), None) or None
    )


def find_option(rules: Ruleset, name: str) -> RuleOption:
    options: Mapping[str, RuleOption] = described(rules.options)
    homes = [
        r.title for r in EDITIONS.values() if squeeze(name) in map(squeeze, described(r.options))
    ]
    if homes and rules.title not in homes:
        raise Refusal(
            f"{name} is an option of {listed(homes)}, not of {rules.title}. Choose that "
            "edition first."
        )
    return options[choose(name, options, f"an option of {rules.title}")]
