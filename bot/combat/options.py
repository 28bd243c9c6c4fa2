"""Rule options. Each is a typed field, which /config, autocomplete and /help all read."""

import math
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import (
    TYPE_CHECKING,
    Annotated,
    Literal,
    NamedTuple,
    Self,
    cast,
    get_args,
    get_type_hints,
)

from msgspec import Struct, structs

from bot.combat.armor_class import Counting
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


class Means(NamedTuple):
    """What each value of an option does, in the order of its values. True comes before false."""

    sentences: tuple[str, ...]


def means(*sentences: str) -> Means:
    return Means(sentences)


Death = Annotated[
    Literal["zero", "minus_ten", "minus_con"],
    "Characters die at 0, or lie dying from 0 and die at -10 or at minus Constitution",
    means(
        "Characters die at 0 hit points",
        "Characters lie dying from 0 hit points, and die at -10",
        "Characters lie dying from 0 hit points, and die at minus their Constitution",
    ),
]
MoraleMode = Annotated[
    Literal["auto", "ask", "off"],
    "When a morale check is due: roll it, ask the DM, or do nothing",
    means(
        "I roll each morale check as it falls due",
        "I tell the DM when a morale check is due",
        "Morale is checked only by /morale",
    ),
]
LostTarget = Annotated[
    Literal["lose", "retarget"],
    "An attack whose named target is gone is lost, or finds another",
    means(
        "An attack whose named target is gone is lost",
        "An attack whose named target is gone finds another",
    ),
]
_YES_AND_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class _LaterOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Keyword-only, so that they move none of the editions' own arguments."""

    pause: Annotated[
        Literal["button", "always", "never"],
        "The round stops for what the DM must apply: when played by its button, always, or never",
        means(
            "The Resolve round button stops for what the DM must apply, and /resolve plays on",
            "The round always stops for what the DM must apply",
            "The round never stops for what the DM must apply",
        ),
    ] = "button"
    wandering: Annotated[str, "Checks for wandering monsters, which /time rolls", WANDERING] = "off"
    first_level_hp: Annotated[
        Literal["roll", "max"],
        "A new character's first hit die is rolled, or shows its most",
        means(
            "A new character's first hit die is rolled",
            "A new character's first hit die shows its most",
        ),
    ] = "roll"
    armor_class: Annotated[
        Counting,
        "AC is read and shown counting down, or up from 10 or from 11 for no armour",
        means(
            "AC is read and shown counting down, with THAC0",
            "AC is read and shown counting up from 10, with an attack bonus",
            "AC is read and shown counting up from 11, with an attack bonus",
        ),
    ] = "descending"
    critical: Annotated[
        Literal["none", "double", "maximum"],
        "A natural 20 that hits does as usual, doubles its dice, or has them show their most",
        means(
            "A natural 20 does the usual damage",
            "A natural 20 that hits doubles its damage dice",
            "A natural 20 that hits does the most that its damage dice can",
        ),
    ] = "none"
    weapon_damage: Annotated[
        Literal["by_weapon", "d6"],
        "Each weapon has its own dice, or all do 1d6",
        means("Each weapon has its own damage dice", "Every weapon does 1d6"),
    ] = "by_weapon"
    shields: Annotated[
        Literal["normal", "splinter"],
        "A shield only betters AC, or also breaks in place of a blow that would fell a character",
        means(
            "A shield only betters AC",
            "A character's shield breaks in place of a blow that would fell it",
        ),
    ] = "normal"
    casualties: Annotated[
        Literal["at_once", "end_of_round"],
        "Whoever falls stops at once, or still takes this round's acts",
        means(
            "Whoever falls takes no act after that step",
            "Whoever falls still takes this round's acts",
        ),
    ] = "at_once"
    advance: Annotated[
        Literal["dm", "when_ready"],
        "The DM moves each round on, or it plays itself when the last declaration is in",
        means(
            "The DM rolls initiative and resolves each round",
            "The round is rolled and played when the last declaration is in, or time is up",
        ),
    ] = "dm"
    silent: Annotated[
        Literal["idle", "repeat"],
        "When the round goes on without a player, the character stands idle or repeats its order",
        means(
            "The character of a player who has not declared stands idle",
            "The character of a player who has not declared repeats its order, unless it was magic",
        ),
    ] = "idle"
    pictures: Annotated[
        Literal["on_request", "each_round"],
        "A picture of the field is drawn for whoever asks, or posted after each round",
        means(
            "A picture of the field is drawn for whoever asks",
            "A picture of the field is posted after each round",
        ),
    ] = "on_request"


class CommonOptions(_LaterOptions, frozen=True):
    death: Death = "zero"
    morale: MoraleMode = "ask"
    lost_target: LostTarget = "lose"
    track_distance: Annotated[
        bool,
        "Keep everyone's place on a line, in feet",
        means("I keep everyone's place on a line, in feet", "Everyone is taken to be in reach"),
    ] = True
    monster_health: Annotated[
        Literal["words", "hidden", "exact"],
        "What the table sees of a monster's wounds",
        means(
            "The table sees a word for a monster's wounds",
            "The table sees nothing of a monster's wounds",
            "The table sees a monster's hit points",
        ),
    ] = "words"
    deadline_hours: Annotated[
        int | float, "Hours to declare before reminders go out; 0 for no deadline", HOURS
    ] = 0

    @classmethod
    def of(cls, fight: "Fight") -> Self:
        """A fight's options, as an edition's own type."""
        assert isinstance(fight.options, cls)
        return fight.options


class House(NamedTuple):
    """The options that bear on how stats are read and shown, even outside a fight."""

    armor_class: Counting = "descending"
    every_weapon_d6: bool = False
    shields_splinter: bool = False
    dies_at_minus_con: bool = False

    @staticmethod
    def of(options: Mapping[str, OptionValue]) -> "House":
        return House(
            cast(Counting, options.get("armor_class", "descending")),
            options.get("weapon_damage") == "d6",
            options.get("shields") == "splinter",
            options.get("death") == "minus_con",
        )

    def as_options(self) -> dict[str, OptionValue]:
        options: dict[str, OptionValue] = {
            "armor_class": self.armor_class,
            "weapon_damage": "d6" if self.every_weapon_d6 else "by_weapon",
            "shields": "splinter" if self.shields_splinter else "normal",
        }
        return options | {"death": "minus_con"} if self.dies_at_minus_con else options


class RuleOption(Struct, frozen=True):
    name: str
    help: str
    default: OptionValue
    values: tuple[str, ...]  # empty for a number
    range: Range = HOURS  # for a number
    whole: bool = False
    phrase: Phrase | None = None
    meanings: tuple[str, ...] = ()  # of its values

    def meaning(self, value: OptionValue) -> str:
        return self.meanings[self.values.index(spelled(value))] if self.meanings else self.help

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
        meanings = next((each.sentences for each in more if isinstance(each, Means)), ())
        found[name] = RuleOption(name, text, default, values, bounds, kind is int, phrase, meanings)
    return found


def departures(
    options: type[CommonOptions], chosen: Mapping[str, OptionValue]
) -> dict[str, OptionValue]:
    """The options that are not at the edition's defaults."""
    known = described(options)
    return {k: value for k, value in chosen.items() if k in known and value != known[k].default}


def as_typed(chosen: Mapping[str, OptionValue]) -> str:
    """As `rules:` takes them."""
    return ", ".join(f"{name}={spelled(value)}" for name, value in chosen.items())


def with_defaults(state: Encounter, options: type[CommonOptions]) -> Encounter:
    """A stored fight, with the default of every option that was added after it began."""
    known = described(options)
    if known.keys() <= state.options.keys():
        return state
    defaults = {name: option.default for name, option in known.items()}
    return structs.replace(state, options=defaults | state.options)
