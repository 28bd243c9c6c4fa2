"""Basic's options, with B/X's own defaults."""

from bot.combat.state import OptionValue
from bot.editions.basic.options import Actions, CoreOptions, Drawing, FireIntoMelee


class Options(CoreOptions, frozen=True):
    actions: Actions = "move_and_maneuver"
    drawing: Drawing = "free"
    fire_into_melee: FireIntoMelee = "aimed"


PRESETS: dict[str, dict[str, OptionValue]] = {"standard": {}}
