"""The variants of Basic."""

from typing import Annotated, Literal

from bot.combat.options import CommonOptions, MoraleMode, means
from bot.combat.state import OptionValue

Actions = Annotated[
    Literal["one", "move_and_maneuver"],
    "A round holds one action, or a move and a manoeuvre",
    means("A round holds one action", "A round holds a move and a manoeuvre"),
]
Drawing = Annotated[
    Literal["last", "free", "five_feet"],
    "Drawing a weapon loses initiative, is free, or costs 5 ft of movement",
    means(
        "Drawing a weapon loses initiative",
        "Drawing a weapon is free",
        "Drawing a weapon costs 5 ft of movement",
    ),
]
FireIntoMelee = Annotated[
    Literal["never", "aimed"],
    "A shot at someone in hand-to-hand has no effect, or is allowed",
    means(
        "A shot at someone in hand-to-hand has no effect",
        "A shot at someone in hand-to-hand is rolled as usual",
    ),
]


class _LaterOptions(CommonOptions, frozen=True, kw_only=True):
    """Keyword-only, so that they come last, after whatever a variant adds."""

    phases: Annotated[
        Literal["by_side", "shared"],
        "A side plays all its phases in its turn, or every side moves, then shoots, and so on",
        means(
            "Each side plays all its phases in its turn",
            "Every side moves, then every side shoots, and so on, each in initiative order",
        ),
    ] = "by_side"


class CoreOptions(_LaterOptions, frozen=True):
    """Those that a variant of Basic has too."""

    morale: MoraleMode = "auto"
    initiative: Annotated[
        Literal["side", "individual", "players"],
        "Who rolls a die: each side, everyone, or each player's combatant and each other side",
        means(
            "Each side rolls a die",
            "Everyone rolls a die",
            "Each player's combatant rolls a die, and the rest of each side shares one",
        ),
    ] = "side"
    ties: Annotated[
        Literal["simultaneous", "by_phase", "reroll"],
        "Equal dice act all at once, share each phase in turn, or roll again",
        means(
            "Equal dice act all at once",
            "Equal dice share each phase in turn",
            "Equal dice are rolled again",
        ),
    ] = "simultaneous"
    actions: Actions = "one"
    two_handed: Annotated[
        Literal["last", "individual", "normal"],
        "Two-handed weapons lose initiative: always, only when rolling alone, or never",
        means(
            "Two-handed weapons always lose initiative",
            "Two-handed weapons lose initiative only for those who roll their own die",
            "Two-handed weapons never lose initiative",
        ),
    ] = "last"
    drawing: Drawing = "last"
    withdrawal: Annotated[
        Literal["half", "five_feet"],
        "A fighting withdrawal covers half speed, or 5 ft",
        means("A fighting withdrawal covers half speed", "A fighting withdrawal covers 5 ft"),
    ] = "half"
    fire_into_melee: FireIntoMelee = "never"


class Options(CoreOptions, frozen=True):
    disarm: Annotated[
        Literal["on_hit", "save"],
        "A hit disarms at once, or the victim rolls against Dexterity",
        means(
            "A hit disarms at once",
            "The victim of a disarm rolls against Dexterity to keep its grip",
        ),
    ] = "on_hit"


PRESETS: dict[str, dict[str, OptionValue]] = {
    "standard": {},
    "move_and_maneuver": {"actions": "move_and_maneuver", "drawing": "free"},
    "book": {
        "two_handed": "individual",
        "drawing": "free",
        "withdrawal": "five_feet",
        "fire_into_melee": "aimed",
        "disarm": "save",
    },
}
