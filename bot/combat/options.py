"""Rule options. Each is a typed field, which /config, autocomplete and /help all read."""

import math
import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self, get_args, get_type_hints

from msgspec import Struct, structs

from bot.combat.state import Encounter, OptionValue
from bot.combat.text import Refusal, choose, fold

if TYPE_CHECKING:
    from bot.combat.fight import Fight

MAX_HOURS = 24 * 365


class Range(Struct, frozen=True):
    """What a numeric option may be. Autocomplete offers the `usual` values, or else the ends."""

    least: int
    most: int
    usual: tuple[int, ...] = ()


HOURS = Range(0, MAX_HOURS, usual=(0, 12, 24, 48))

_WANDERING = re.compile(
    r"(\d{1,3}) ?(?:in|/) ?(\d{1,3}) ?(?:every|each) ?(\d{1,3})?(?: ?turns?)?", re.ASCII
)


class Wandering(NamedTuple):
    """Monsters come on so many pips of a die, which is rolled every so many turns."""

    pips: int
    die: int
    every: int

    def __str__(self) -> str:
        return f"{self.pips}-in-{self.die} every {self.every}"

    @staticmethod
    def read(text: str) -> "Wandering | None":
        if _YES_AND_NO.get(fold(text)) is False:
            return None
        if found := _WANDERING.fullmatch(fold(text)):
            checks = Wandering(int(found[1]), int(found[2]), int(found[3] or 1))
            if 1 <= checks.pips <= checks.die and checks.every:
                return checks
        raise Refusal(f"wandering is {WANDERING.allowed}, not “{text[:64]}”.")


class Phrase(NamedTuple):
    """What an option may be that is neither a number nor one of a list."""

    allowed: str
    usual: tuple[str, ...]
    tidied: Callable[[str], str]


WANDERING = Phrase(
    "off, or a chance and the turns between checks, such as 1-in-6 every 2",
    ("off", "1-in-6 every 2", "1-in-6 every 3", "1-in-10 every 6"),
    lambda text: str(Wandering.read(text) or "off"),
)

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


class _LaterOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Keyword-only, so that they move none of the editions' own arguments."""

    pause: Annotated[
        Literal["button", "always", "never"],
        "The round stops for what the DM must apply: when played by its button, always, or never",
    ] = "button"
    wandering: Annotated[str, "Checks for wandering monsters, which /time rolls", WANDERING] = "off"
    first_level_hp: Annotated[
        Literal["roll", "max"], "A new character's first hit die is rolled, or shows its most"
    ] = "roll"


class CommonOptions(_LaterOptions, frozen=True):
    death: Death = "zero"
    morale: MoraleMode = "ask"
    lost_target: LostTarget = "lose"
    track_distance: Annotated[bool, "Keep everyone's place on a line, in feet"] = True
    monster_health: Annotated[
        Literal["words", "hidden", "exact"], "What the table sees of a monster's wounds"
    ] = "words"
    deadline_hours: Annotated[
        int | float, "Hours to declare before reminders go out; 0 for no deadline", HOURS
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
    range: Range = HOURS  # for a number
    whole: bool = False
    phrase: Phrase | None = None

    @property
    def allowed(self) -> str:
        """Such as `a whole number from 1 to 6`."""
        if self.phrase:
            return self.phrase.allowed
        kind = "a whole number" if self.whole else "a number"
        return f"{kind} from {self.range.least} to {self.range.most}"

    @property
    def suggestions(self) -> tuple[str, ...]:
        if self.phrase:
            return self.phrase.usual
        numbers = self.range.usual or (self.range.least, self.range.most)
        return self.values or tuple(map(str, numbers))

    def read(self, typed: OptionValue) -> OptionValue:
        text = spelled(typed)
        if isinstance(self.default, bool):
            return read_switch(text, self.name)
        if self.phrase:
            return self.phrase.tidied(text)
        if self.values:
            word = "off" if typed is False else text
            return choose(word, self.values, f"a value of {self.name}")
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        in_range = self.range.least <= number <= self.range.most
        if not in_range or (self.whole and not number.is_integer()):
            raise Refusal(f"{self.name} is {self.allowed}, not “{text[:64]}”.")
        return int(number) if number.is_integer() else number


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
        kind, text, *more = get_args(hints[name])
        words = tuple(value for value in get_args(kind) if isinstance(value, str))
        values = ("true", "false") if kind is bool else words
        bounds = next((each for each in more if isinstance(each, Range)), HOURS)
        phrase = next((each for each in more if isinstance(each, Phrase)), None)
        found[name] = RuleOption(name, text, default, values, bounds, kind is int, phrase)
    return found


def with_defaults(state: Encounter, options: type[CommonOptions]) -> Encounter:
    """A stored fight, with the default of every option that was added after it began."""
    known = described(options)
    if known.keys() <= state.options.keys():
        return state
    defaults = {name: option.default for name, option in known.items()}
    return structs.replace(state, options=defaults | state.options)
