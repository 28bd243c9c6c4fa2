"""What a front end hands to the manager, and what it gets back."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from bot.combat.commands import Command
from bot.combat.state import Caller
from bot.views.cards import Card, Form, Message

Progress = Callable[[Message], Awaitable[object]]


async def unheard(message: Message) -> None:
    """For a front end that shows no progress."""


class Place(Struct, frozen=True):
    """`server` is empty in a direct message. A thread takes its settings from its `parent`."""

    server: str
    channel: str
    parent: str = ""


class Request(Struct, frozen=True):
    """A request that has an `id` is applied once, however often it arrives. One that is `limited`
    shares the machine with other tables, so its heavy work comes out of its caller's budget."""

    place: Place
    caller: Caller
    id: str | None = None
    limited: bool = False


class Press(Command, frozen=True):
    """A button pressed, entries picked from a menu, or a form's `answers`."""

    path = "press"
    token: str
    values: tuple[str, ...] = ()
    answers: tuple[tuple[str, str], ...] = ()


class Board(Struct, frozen=True):
    """The board as a change left it. It is drawn only if it is shown, since edits are merged."""

    encounter: int
    message: str | None
    ended: bool
    reopened: bool
    moved_on: bool  # to another phase or step, so its buttons have changed
    draw: Callable[[], Message]
    can_wait: bool = False  # the reply's prompt shows the change, and has the next buttons


class Post(Struct, frozen=True):
    """What a public message is to its fight, so that a front end can come back to it."""

    encounter: int
    revision: int
    changes: tuple[int, ...]  # the depths of those that it tells of
    told: tuple[Card, ...]  # what happened, without the prompt
    prompted: bool = False  # the message's last card is the prompt
    is_an_update: bool = False  # the prompt says it all, and may take the place of the last one
    undoes: int | None = None  # the depth of the change that it takes back


class Reply(Struct, frozen=True):
    """`discreet` means that the command's own options must not be shown to the table."""

    public: Message = Message()
    private: Message = Message()
    error: str | None = None
    discreet: bool = False
    replaces_panel: bool = False
    repeated: bool = False
    board: Board | None = None
    totals: tuple[int, ...] | None = None
    forecast: dict[str, object] | None = None
    post: Post | None = None
    form: Form | None = None  # to be filled in, in place of any other answer
    goes_on: bool = False  # the round is now ready to play itself
