"""What happened, and who may know it. Events are stored, so they change only by adding, and a
new kind raises the format."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

from bot.combat.state import Die, Reason, Status, Step

# What goes to the caller is an answer to a command, and is not kept.
Audience = Literal["table", "dm", "caller"]
Tone = Literal[
    "setup", "surprise", "declare", "initiative", "move", "missile", "magic", "melee", "ended"
]
# Why a status changed. A "ruling" is the DM's /edit.
Cause = Literal["hit points", "poison", "shock", "magic", "turning", "morale", "escape", "ruling"]


class Bonus(Struct, frozen=True, array_like=True):
    name: str
    value: int


def terms(bonuses: Iterable[Bonus]) -> str:
    """The tail of a sum: ` + long sword 5 − hasted 2`."""
    told = ""
    for bonus in bonuses:
        if value := bonus.value:
            name = f"{bonus.name} " if bonus.name else ""
            told += f" {'+' if value > 0 else '−'} {name}{abs(value)}"
    return told


class BaseEvent(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    audience: Audience


class Heading(BaseEvent, frozen=True):
    title: str
    tone: Tone


class StepOpened(BaseEvent, frozen=True):
    """`count` and `segment` are those of the Step."""

    title: str
    count: int | None = None
    segment: int | None = None


class Note(BaseEvent, frozen=True):
    """One line. A `detail` appears only in /why and in exports."""

    text: str
    detail: bool = False


class Declared(BaseEvent, frozen=True):
    actors: tuple[int, ...]
    text: str


class Ordered(BaseEvent, frozen=True):
    steps: tuple[Step, ...]


class Acted(BaseEvent, frozen=True):
    """Closes every act of the order. `lost` says why it came to nothing, if it did."""

    actor: int
    action: str
    part: int
    lost: str = ""
    reasons: tuple[Reason, ...] = ()


class Moved(BaseEvent, frozen=True):
    """`start` and `end` are places on the line. With no distance kept, all three are None."""

    actor: int
    verb: str
    feet: int | None = None
    start: int | None = None
    end: int | None = None


class Working(Struct, frozen=True, omit_defaults=True):
    """How an attack was reckoned."""

    bonuses: tuple[Bonus, ...] = ()
    damage: str = ""
    ac: int | None = None
    needed: int | None = None
    ac_changes: tuple[Bonus, ...] = ()  # what led from the written AC to `ac`, counting down


class Attack(BaseEvent, frozen=True):
    """`hit` and `damage` are None when a number is `missing`. Only the DM gets `secret`."""

    actor: int
    target: int
    weapon: str
    ranged: bool
    die: Die | None
    hit: bool | None
    damage: int | None
    working: Working
    secret: Working | None
    remark: str = ""
    missing: str = ""
    fell: Status | None = None
    critical: bool = False
    house_rules: tuple[str, ...] = ()  # those that changed it, in words
    manner: str = ""  # such as backstab or charge
    left: tuple[int, int] | None = None  # the target's hit points and maximum, if those are public


class Save(BaseEvent, frozen=True):
    """Only the DM gets `secret`."""

    actor: int
    versus: str
    die: Die
    saved: bool | None
    working: Working
    secret: Working | None


class Wounded(BaseEvent, frozen=True):
    """A change of hit points other than by a blow. `told` is whether the table saw the amount."""

    actor: int
    change: int | None
    hp: int | None
    max_hp: int | None
    owned: bool
    told: bool
    became: Status | None = None
    health: str = ""


class Spell(BaseEvent, frozen=True):
    actor: int
    spell: str
    outcome: Literal["cast", "lost"]
    text: str


class Morale(BaseEvent, frozen=True):
    members: tuple[int, ...]
    roll: Die
    score: int
    held: bool
    bonuses: tuple[Bonus, ...]
    causes: tuple[str, ...]


class MoraleDue(BaseEvent, frozen=True):
    members: tuple[int, ...]
    causes: tuple[str, ...]


class Fact(BaseEvent, frozen=True):
    """A change of state, for programs to read. It has no line, since another event words it."""


class EffectGained(Fact, frozen=True):
    """`until` is its last round. The table is not told that of a spell that the DM cast."""

    actor: int
    name: str
    until: int | None = None
    source: int | None = None


class EffectEnded(Fact, frozen=True):
    actor: int
    name: str


class StatusChanged(Fact, frozen=True):
    """`by` is whoever brought it about, where that is known."""

    actor: int
    was: Status
    now: Status
    cause: Cause | None = None
    by: int | None = None


class InitiativeRolled(Fact, frozen=True):
    """`roller` is a side's name or a combatant's id. An `attempt` above 0 breaks a tie."""

    roller: str | int
    die: Die
    attempt: int = 0


class Placed(Fact, frozen=True):
    """A change of place that is no move of its own: it is put there, or follows a foe."""

    actor: int
    start: int
    end: int


class ActBegun(Fact, frozen=True):
    """All from here to the next Acted is one act. `note` is a player's, with its first act."""

    actor: int
    note: str = ""


class StepPlayed(Fact, frozen=True):
    """All since the last of these happened together."""


Event: TypeAlias = (
    Heading
    | StepOpened
    | Note
    | Declared
    | Ordered
    | Acted
    | Moved
    | Attack
    | Save
    | Wounded
    | Spell
    | Morale
    | MoraleDue
    | EffectGained
    | EffectEnded
    | StatusChanged
    | InitiativeRolled
    | Placed
    | ActBegun
    | StepPlayed
)


class Entry(Struct, frozen=True, array_like=True):
    """An event in the log. Surprise, and anything before it, is round 0."""

    round: int
    event: Event
