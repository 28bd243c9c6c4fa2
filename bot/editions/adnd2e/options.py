"""The variants of 2nd edition."""

from typing import Annotated, Literal

from bot.combat.options import CommonOptions, LostTarget
from bot.combat.state import OptionValue


class Options(CommonOptions, frozen=True):
    lost_target: LostTarget = "retarget"
    initiative: Annotated[
        Literal["group", "individual", "players", "side"],
        "A die a side with modifiers, a die each, a die for each player's, or a plain die a side",
    ] = "group"
    scroll_time: Annotated[
        Literal["minus_one", "full"], "A scroll takes its spell's casting time less 1, or all of it"
    ] = "minus_one"
    magic_speed: Annotated[bool, "Each plus of a weapon lowers its speed by 1"] = False
    fire_into_melee: Annotated[
        Literal["aimed", "by_size"],
        "A shot into a melee goes where it was aimed, or to anyone in it by size",
    ] = "aimed"
    morale_modifiers: Annotated[
        Literal["trigger", "book"],
        "Morale counts only what caused the check, or also Hit Dice, odds and magic",
    ] = "trigger"


PRESETS: dict[str, dict[str, OptionValue]] = {
    "group": {},
    "book": {"scroll_time": "full", "magic_speed": True, "fire_into_melee": "by_size"},
}
