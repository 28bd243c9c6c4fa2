"""Rule options. Each is a typed field, which /config, autocomplete and /help all read."""

import math
from functools import cache
from typing import TYPE_CHECKING, Annotated, Literal, Self, get_args, get_type_hints

from msgspec import Struct, structs

from bot.combat.state import OptionValue
from bot.combat.text import Refusal, choose, fold

if TYPE_CHECKING:
    from bot.combat.fight import Fight

MAX_HOURS = 24 * 365

Death = Annotated[
    Literal["zero", "minus_ten"], "Characters die at 0, or lie dying from 0 and die at -10"
]
MoraleMode = Annotated[
    Literal["auto", "ask", "off"], "When a morale check is due: roll it, ask the DM, or do nothing"
]
LostTarget = Annotated[
    Literal["lose", "retarget"], "An attack whose named target is gone is lost, or finds another"
]
_YES_AND_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class CommonOptions(Struct, frozen=True, forbid_unknown_fields=True):
    death: Death = "zero"
    morale: MoraleMode = "ask"
    lost_target: LostTarget = "lose"
    track_distance: Annotated[bool, "Keep everyone's place on a line, in feet"] = True
    monster_health: Annotated[
        Literal["words", "hidden", "exact"], "What the table sees of a monster's wounds"
    ] = "words"
    deadline_hours: Annotated[
        int | float, "Hours to declare before reminders go out; 0 for no deadline"
    ] = 0

    @classmethod
    def of(cls, fight: "Fight") -> Self:
        """A fight's options, as an edition's own type."""
        assert isinstance(fight.options, cls)
        return fight.options


class RuleOption(Struct, frozen=True):
    name: str
    help: str
    default: OptionValue
    values: tuple[str, ...]  # empty for a number

    def read(self, typed: OptionValue) -> OptionValue:
        text = spelled(typed)
        if isinstance(self.default, bool):
            return read_switch(text, self.name)
        if self.values:
            word = "off" if typed is False else text
            return choose(word, self.values, f"a value of {self.name}")
        try:
            hours = float(text)
        except ValueError:
            hours = math.nan
        if not 0 <= hours <= MAX_HOURS:
            raise Refusal(f"{self.name} is a number from 0 to {MAX_HOURS}, not “{text[:64]}”.")
        return int(hours) if hours.is_integer() else hours


def read_switch(text: str, name: str) -> bool:
    if fold(text) not in _YES_AND_NO:
        raise Refusal(f"{name} is true or false, not “{text[:64]}”.")
    return _YES_AND_NO[fold(text)]


def spelled(value: OptionValue) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


@cache
def described(options: type[CommonOptions]) -> dict[str, RuleOption]:
    hints = get_type_hints(options, include_extras=True)
    found = {}
    for name, default in structs.asdict(options()).items():
        kind, text = get_args(hints[name])
        words = tuple(value for value in get_args(kind) if isinstance(value, str))
        found[name] = RuleOption(name, text, default, ("true", "false") if kind is bool else words)
    return found
