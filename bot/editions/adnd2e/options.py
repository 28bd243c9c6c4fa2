"""The variants of 2nd edition."""

from typing import Annotated, Literal

from bot.combat.options import CommonOptions, LostTarget, means
from bot.combat.state import OptionValue


class Options(CommonOptions, frozen=True):
    lost_target: LostTarget = "retarget"
    initiative: Annotated[
        Literal["group", "individual", "players", "side"],
        "A die a side with modifiers, a die each, a die for each player's, or a plain die a side",
        means(
            "Each side rolls a die, to which each act adds its own time",
            "Everyone rolls a die",
            "Each player's combatant rolls a die, and the rest of each side shares one",
            "Each side rolls a die, with no time added for the act",
        ),
    ] = "group"
    scroll_time: Annotated[
        Literal["minus_one", "full"],
        "A scroll takes its spell's casting time less 1, or all of it",
        means(
            "A scroll takes its spell's casting time less 1",
            "A scroll takes all of its spell's casting time",
        ),
    ] = "minus_one"
    magic_speed: Annotated[
        bool,
        "Each plus of a weapon lowers its speed by 1",
        means(
            "Each plus of a weapon lowers its speed by 1", "A weapon's plus leaves its speed alone"
        ),
    ] = False
    fire_into_melee: Annotated[
        Literal["aimed", "by_size"],
        "A shot into a melee goes where it was aimed, or to anyone in it by size",
        means(
            "A shot into a melee goes where it was aimed",
            "A shot into a melee goes to anyone in it, by size",
        ),
    ] = "aimed"
    morale_modifiers: Annotated[
        Literal["trigger", "book"],
        "Morale counts only what caused the check, or also Hit Dice, odds and magic",
        means(
            "Morale counts only what caused the check",
            "Morale also counts Hit Dice, odds and magic",
        ),
    ] = "trigger"


PRESETS: dict[str, dict[str, OptionValue]] = {
    "group": {},
    "book": {"scroll_time": "full", "magic_speed": True, "fire_into_melee": "by_size"},
}
