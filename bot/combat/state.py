"""Everything that an encounter remembers. It is stored as it stands here, so add fields with
defaults, and never rename one without a migration."""

from functools import cached_property
from typing import Any, Literal

from msgspec import Struct, structs

from bot.combat.lasting import Effect as Effect
from bot.combat.lasting import Item, Lasting
from bot.combat.lasting import Status as Status
from bot.combat.stats import Stats
from bot.combat.text import COMBATANT

Phase = Literal["setup", "surprise", "declare", "resolve", "ended"]
Setting = Literal["indoors", "outdoors"]
Precedence = Literal["first", "last", "normal"]
OptionValue = str | bool | int | float

PARTY = "party"
MONSTERS = "monsters"
ON_THE_WAY = -1
_MOST_WORKED_OUT = 4000


class Caller(Struct, frozen=True):
    id: str
    admin: bool = False
    roles: frozenset[str] = frozenset()


class Die(Struct, frozen=True, array_like=True):
    value: int
    typed: bool = False

    def __str__(self) -> str:
        return f"🎲{self.value}✎" if self.typed else f"🎲{self.value}"


class Target(Struct, frozen=True, omit_defaults=True):
    """Whom a declaration is aimed at. Empty means any foe."""

    ids: tuple[int, ...] = ()
    groups: tuple[int, ...] = ()
    sides: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.ids or self.groups or self.sides)

    @property
    def named(self) -> int | None:
        """The one combatant meant, unless the bot is left to pick."""
        return self.ids[0] if len(self.ids) == 1 and not (self.groups or self.sides) else None

    def includes(self, who: "Combatant") -> bool:
        return who.id in self.ids or who.group in self.groups or who.side in self.sides


class Declaration(Struct, frozen=True, omit_defaults=True):
    action: str
    target: Target = Target()
    using: str = ""
    move: int | None = None
    mods: tuple[str, ...] = ()
    bonus: int = 0
    time: int | None = None
    note: str = ""
    head_start: int = 0  # segments cast in surprise, and so no longer in `time`
    fallback: Target = Target()  # whom to turn on if the target is gone
    whisper: str = ""  # for the DM alone


class Trigger(Struct, frozen=True, array_like=True):
    """A cause for a morale check, and what it does to the score. The cause is stored as a mark,
    so rewording it would have stored fights check again."""

    cause: str
    modifier: int = 0
    whole_group: bool = True
    of_pursuit: bool = False  # to fail is only to give up the chase


class Hold(Struct, frozen=True, array_like=True):
    """A victim in the grip of the trait of that name, which keeps one blow of the routine busy."""

    victim: int
    grip: str
    blow: int
    since: int  # counting segments of surprise and rounds alike
    drained: int = 0


class Question(Struct, frozen=True, omit_defaults=True):
    """Something that waits for the DM's /apply: a drain to confirm, or a save to roll."""

    about: tuple[int, ...]
    by: int
    versus: str = ""
    levels: int = 0
    strength: int = 0
    rounds: int | None = None  # for which the Strength is lost
    bonus: int = 0  # to the save

    @property
    def is_drain(self) -> bool:
        return bool(self.levels or self.strength)

    @property
    def topic(self) -> str:
        """What a button's label says of it, so that the button answers nothing else."""
        return "drain" if self.is_drain else f"{self.versus}{self.bonus:+}"


class Combatant(Struct, omit_defaults=True, gc=False):
    """Every field holds an immutable value, so a shallow copy is a full one."""

    id: int
    name: str
    stem: str  # the name without its number
    group: int
    side: str
    stats: Stats
    label: str = ""  # what the table calls it; empty until it is first seen
    alias: str = ""
    owner: str | None = None
    hidden: bool = False
    own_dice: bool = False
    sheet_version: int = 0
    hp: int | None = None
    max_hp: int | None = None
    damage_taken: int = 0  # counted only when it has no hit points on record
    status: Status = "ok"
    felled_by: str | None = None  # a side
    effects: tuple[Effect, ...] = ()
    precedence: Precedence = "normal"
    position: int = 0
    engaged: tuple[int, ...] = ()
    surprised: int = 0
    morale_due: tuple[Trigger, ...] = ()
    marks: tuple[tuple[str, int], ...] = ()
    last_declared: Declaration | None = None
    casting: int = 0  # segments already spent on the declared spell
    chase: int = 0  # rounds in a row spent fleeing

    # These hold for one round or segment.
    declared: Declaration | None = None
    aim: int | None = None
    gap: int = 0  # feet to close, as things stood when the order was fixed
    pressed: bool = False  # began the round within a foe's reach
    moved: int = 0
    disturbed: bool = False
    played: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()

    holds: tuple[Hold, ...] = ()
    burnt: int = 0  # wounds from fire and acid, which do not regenerate
    came_as_a_foe: bool = False  # false in format 1, whose classed foes had no morale

    spent: tuple[str, ...] = ()
    gear: tuple[Item, ...] = ()
    experience: int | None = None
    rested: int = 0
    used: tuple[Item, ...] = ()  # the spells and gear that this fight has cost it
    away: bool = False  # its player is absent
    elsewhere: bool = False  # another fight has the saved character, so this is a copy
    lent_by: str | None = None  # who saved it, if the DM has since given it another owner

    wielded: tuple[str, ...] = ()  # the weapons that it last attacked with
    rank: int = 0  # its place in the marching order, if it has been given one
    unbidden: bool = False  # its declaration is a standing or default order
    gave_up: bool = False  # it will not follow those who are fleeing now

    def __str__(self) -> str:
        return f"{COMBATANT}{self.id}{COMBATANT}"  # as `reference` writes it

    @property
    def lasting(self) -> Lasting:
        """The part of it that outlives a fight. Setting it is the one way to take that up."""
        return Lasting(*(getattr(self, field) for field in Lasting.__struct_fields__))

    @lasting.setter
    def lasting(self, lasting: Lasting) -> None:
        for field, value in structs.asdict(lasting).items():
            setattr(self, field, value)

    @property
    def saved_by(self) -> str | None:
        """The user whose saved character it is, if it is one."""
        return (self.lent_by or self.owner) if self.sheet_version else None

    @property
    def standing(self) -> bool:
        return self.status == "ok"

    @property
    def action(self) -> str | None:
        return self.declared.action if self.declared else None

    @property
    def orders(self) -> Declaration:
        """The declaration of a combatant that is known to have one."""
        assert self.declared is not None
        return self.declared

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def has(self, name: str) -> bool:
        """Whether an effect, a trait or this round's declaration gives it a named quality."""
        if self.declared is not None and name in self.declared.mods:
            return True
        if self.effects and self.effect(name):
            return True
        return self.stats.abilities.has(name) if self.stats.has_traits else False

    def mark(self, deed: str, round: int) -> None:
        """`deed` is stored, so its wording is fixed. The engine's own are in marks.py."""
        self.marks = (*(mark for mark in self.marks if mark[0] != deed), (deed, round))

    def marked(self, deed: str) -> int | None:
        """The last round in which something worth remembering happened."""
        for name, round in self.marks:
            if name == deed:
                return round
        return None


class Reason(Struct, frozen=True, omit_defaults=True):
    """Why an act is where it is. One that `betrays` another's declaration is `veiled` from the
    table until that other has acted. A `routine` one is no departure from the plain order, so
    it is left to /why."""

    text: str
    betrays: int | None = None
    veiled: str = ""
    routine: bool = False


class Act(Struct, frozen=True, omit_defaults=True):
    """`part` counts one declaration's acts from 0; a move on the way to them is ON_THE_WAY."""

    actor: int
    action: str
    part: int = 0
    target: int | None = None
    using: str = ""
    times: int = 1  # routines or shots
    receives: bool = False  # meets a charge as it arrives
    reasons: tuple[Reason, ...] = ()


class Step(Struct, frozen=True):
    """Acts that happen together. Steps in a row with the same `phase` are shown as one."""

    phase: str
    acts: tuple[Act, ...]
    title: str = ""
    count: int | None = None  # the initiative number on which it falls, if it falls on one
    segment: int | None = None  # of surprise, where that is played by the segment


class CustomRow(Struct, frozen=True):
    """A row that is not in the book. `text` is what would follow its name in the edition's file:
    an inline TOML table or, for a monster, a stat line."""

    kind: Literal["monster", "spell", "weapon", "condition"]
    name: str
    text: str
    level: int = 0  # of a spell, for the spells that a class holds in a day
    private: bool = False  # it is found by its name, and shown in no list


class Encounter(Struct, omit_defaults=True, dict=True):  # for `worked_out` to be kept in
    edition: str
    options: dict[str, OptionValue]
    seed: int
    dms: tuple[str, ...]
    name: str = ""
    setting: Setting = "indoors"
    distance: int | None = None
    max_distance: int | None = None
    phase: Phase = "setup"
    round: int = 0
    segment: int = 0
    caught: tuple[str, ...] = ()  # the sides that were surprised
    sides: tuple[str, ...] = (PARTY,)
    combatants: dict[int, Combatant] = {}
    departed: dict[int, Combatant] = {}  # kept so that the log can still name them
    marks: tuple[str, ...] = ()  # what has been noticed once and for all
    entered: dict[str, tuple[int, ...]] = {}

    # These hold for one round or segment.
    order: tuple[Step, ...] = ()
    table_order: tuple[Step, ...] = ()  # as it would be if the DM's combatants did nothing
    steps_played: int = 0
    locked: bool = False
    initiative: dict[str, Die] = {}
    rolls_made: dict[str, int] = {}

    # The fight's own copies, so that no later edit of a row can change it.
    custom: tuple[CustomRow, ...] = ()
    questions: tuple[Question, ...] = ()

    turns: int = 0  # that /time has passed in this channel, which space the wandering checks
    chosen: tuple[str, ...] = ()  # "edition", and the options, that /encounter start named itself
    width: int | None = None  # in feet; with none, there are no ranks
    truce: tuple[str, ...] = ()  # the sides whose standing orders a parley has suspended
    awaits_dm: bool = False  # the round will not go on by itself until the DM says so
    unheard: int = 0  # rounds in a row that have gone on with every player silent

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        """Answers that one command leaves for the next. They are never stored, and the fight
        plays the same without them."""
        return {}

    def copy(self) -> "Encounter":
        twin = structs.replace(self)
        twin.worked_out = self.worked_out.copy() if len(self.worked_out) < _MOST_WORKED_OUT else {}
        twins = map(structs.replace, self.combatants.values())
        twin.combatants = dict(zip(self.combatants, twins, strict=True))
        twin.departed = dict(self.departed)
        twin.entered = dict(self.entered)
        twin.initiative = dict(self.initiative)
        twin.rolls_made = dict(self.rolls_made)
        return twin

    def anyone(self, id: int) -> Combatant:
        return self.combatants.get(id) or self.departed[id]

    @property
    def tracks_distance(self) -> bool:
        return self.distance is not None and bool(self.options["track_distance"])

    @property
    def is_over(self) -> bool:
        """Between fights the party lives on in the channel's last one."""
        return self.phase == "ended"

    @property
    def is_ordered(self) -> bool:
        """Whether a round's order is fixed, and is being played."""
        return self.locked and not self.is_over

    @property
    def rounds_past(self) -> int:
        """The clock by which effects run. A round that has been ordered counts as past."""
        unplayed = self.phase == "declare" or (self.is_over and not self.locked)
        return max(0, self.round - 1) if unplayed else self.round
