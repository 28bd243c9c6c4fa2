"""The variants of 1st edition."""

from typing import Annotated, Literal

from bot.combat.options import CommonOptions, Death
from bot.combat.state import OptionValue


class Options(CommonOptions, frozen=True):
    death: Death = "minus_ten"
    surprise_length: Annotated[
        Literal["difference", "capped", "own_roll", "second_die"],
        "Segments lost: the dice's difference, two at most, the side's own roll, or a second d6",
    ] = "difference"
    mutual_surprise: Annotated[
        Literal["cancels", "difference"],
        "When both sides are surprised: it cancels, or the higher roll loses the difference",
    ] = "cancels"
    freed_by_dexterity: Annotated[
        Literal["waits", "acts"], "One who recovers early waits in safety, or joins in"
    ] = "waits"
    ready_missiles: Annotated[
        Literal["triple", "normal"], "The rate of fire, in surprise, of a weapon held ready"
    ] = "triple"
    attacks_on_casters: Annotated[
        Literal["weapon_speed", "initiative_die", "always_first", "side_order"],
        "What times an attack on a caster whose side did not lose initiative",
    ] = "weapon_speed"
    full_round_spells: Annotated[
        Literal["last", "in_order"], "A spell of 10 segments or more ends last, or with its side"
    ] = "last"
    move_and_act: Annotated[bool, "One may close and strike, or move and cast, in a round"] = True
    extra_blows: Annotated[bool, "On a tie, a much faster weapon strikes two or three times"] = (
        False
    )
    fire_into_melee: Annotated[
        Literal["even", "by_size", "aimed"],
        "A shot into a melee goes to anyone in it evenly, by size, or where it was aimed",
    ] = "even"
    modifiers: Annotated[
        Literal["outline", "book"],
        "The short list of modifiers and timings, or the DMG's fuller and harsher ones",
    ] = "outline"
    weapon_vs_armor: Annotated[bool, "Weapons do better or worse against each armour"] = True


PRESETS: dict[str, dict[str, OptionValue]] = {
    "outline": {},
    "two_segments": {
        "surprise_length": "capped",
        "freed_by_dexterity": "acts",
        "ready_missiles": "normal",
    },
    "book": {
        "surprise_length": "own_roll",
        "mutual_surprise": "difference",
        "move_and_act": False,
        "extra_blows": True,
        "fire_into_melee": "by_size",
        "modifiers": "book",
    },
}
