"""/config: an admin's choice of edition, options and DM role."""

import msgspec
from msgspec import structs

from bot.combat.options import CommonOptions, spelled
from bot.combat.ruleset import Ruleset
from bot.combat.text import Refusal, listed, reference
from bot.commands import (
    ConfigDmRole,
    ConfigEdition,
    ConfigPreset,
    ConfigReset,
    ConfigSet,
    ConfigShow,
)
from bot.editions import find_edition
from bot.manager.requests import Reply
from bot.manager.rulebook import Layer, dm_role_of, edition_of, find_option
from bot.manager.visit import Visit
from bot.views.cards import ROLE, bold, faint, message
from bot.views.help import option_lines

Change = ConfigEdition | ConfigPreset | ConfigSet | ConfigReset | ConfigDmRole


def _who_starts(role: str | None) -> str:
    return f"Fights are started by {reference(ROLE, role) + ' and admins' if role else 'anyone'}."


async def show(visit: Visit, command: ConfigShow) -> Reply:
    """Always shows what holds in this channel, since that is what its next fight will use."""
    layers = await visit.layers()
    rules = edition_of(layers)
    chosen = (layer.presets[rules.key] for layer in reversed(layers) if rules.key in layer.presets)
    presets = visit.host.presets_for(rules)
    preset = next((name for name in chosen if name in presets), next(iter(presets)))
    own = any(layer != Layer() for layer in layers[2:])
    lines = [
        f"{bold(rules.title)} ({rules.key}), from the preset {bold(preset)}. Presets: "
        f"{listed(presets)}.",
        "This channel has settings of its own." if own else "This channel follows the server.",
        _who_starts(dm_role_of(layers)),
        *option_lines(rules, visit.host.options(rules, layers)),
    ]
    return Reply(private=message("Rules for new fights here", lines))


async def change(visit: Visit, command: Change) -> Reply:
    place, scope = visit.place, visit.place.channel if command.here else ""
    # Admins in different channels can change the server's one layer at the same moment.
    await visit.also_hold(place.server, "settings")
    layer = (await visit.stored_layers()).get(scope, Layer())
    layers = await visit.layers(here=command.here)
    try:
        layer, news = _changed(visit, layer, edition_of(layers), command)
    except Refusal:
        await _refuse_if_meant_for_here(visit, edition_of(layers), command)
        raise
    visit.writes.settings(place.server, scope, msgspec.json.encode(layer))
    lines = [f"{'This channel' if command.here else 'This server'}: {news}"]
    own = [] if command.here else (await visit.layers())[2:]
    if any(_overrides(each, edition_of(layers), command) for each in own):
        lines.append(
            faint("This channel has settings of its own, which win. Add here:true to change those.")
        )
    if visit.running and not isinstance(command, ConfigDmRole):
        lines.append(faint("The fight now running keeps the rules that it began with."))
    return Reply(message("", lines))


def _overrides(channels: Layer, rules: Ruleset, command: Change) -> bool:
    """Whether it has a say on what the command sets for the server."""
    match command:
        case ConfigEdition():
            return channels.edition is not None
        case ConfigDmRole():
            return channels.dm_role is not None
        case ConfigSet() if not channels.presets:
            name = find_option(rules, command.option).name
            is_shared = name in CommonOptions.__struct_fields__
            is_for_it = channels.edition in (None, rules.key) or is_shared
            return name in channels.single_options(rules) or not is_for_it
    return channels != Layer()


async def _refuse_if_meant_for_here(visit: Visit, servers: Ruleset, command: Change) -> None:
    """For a change that the server's edition refuses, and this channel's own would take."""
    own = edition_of(await visit.layers())
    try:
        _changed(visit, Layer(), own, command)
    except Refusal:
        return
    raise Refusal(
        f"That is for {own.title}, which this channel plays, and the server plays "
        f"{servers.title}. To set it for this channel, add here:true."
    )


def _changed(visit: Visit, layer: Layer, rules: Ruleset, command: Change) -> tuple[Layer, str]:
    match command:
        case ConfigEdition():
            rules = find_edition(command.edition)
            return structs.replace(layer, edition=rules.key), f"new fights use {bold(rules.title)}."
        case ConfigPreset():
            name, values = visit.host.find_preset(rules, command.name)
            changed = layer.with_preset(rules, name, values)
            news = f"{rules.title} uses the preset {bold(name)}."
            if dropped := sorted(layer.single_options(rules) - changed.single_options(rules)):
                news += f" That undoes /config set for {listed(dropped)}."
            return changed, news
        case ConfigSet():
            option = find_option(rules, command.option)
            value = option.read(command.value)
            news = f"{option.name} is now {bold(spelled(value))}. {option.meaning(value)}."
            return layer.with_option(rules, option.name, command.value), news
        case ConfigDmRole():
            return structs.replace(layer, dm_role=command.role or ""), _who_starts(command.role)
        case ConfigReset():
            news = "its own edition, presets and options are forgotten."
            return Layer(dm_role=layer.dm_role), news
