"""One request's view of its channel, while it holds the channel's lock."""

import re
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

import msgspec
from msgspec import structs

from bot.combat.events import Entry
from bot.combat.fight import Fight, terms_of
from bot.combat.options import with_defaults
from bot.combat.ruleset import Ruleset
from bot.combat.state import Caller, Encounter, OptionValue
from bot.combat.stats import Sheet
from bot.combat.text import Refusal
from bot.editions import rules_for
from bot.manager.ledger import Ledger
from bot.manager.locks import Locks
from bot.manager.requests import Place, Progress, unheard
from bot.manager.rulebook import Host, Layer, edition_of
from bot.manager.workshop import Made, Workshop
from bot.store import Record, Store, Transaction
from bot.store.records import unpack_log
from bot.views.buttons import Moment
from bot.views.secrets import Sight

# Up to these sizes the work takes so little time that it is done on the loop.
_SMALL_FIGHT = 32  # combatants
_SHORT_LOG = 25_000  # bytes as stored, which is some 2,000 events


def _loaded(state: Encounter) -> Encounter:
    """Every stored state passes through here before it is played or shown."""
    return with_defaults(state, rules_for(state).options)


@dataclass
class Visit:
    """Handlers add to `writes`. The manager commits them before anyone hears the reply."""

    store: Store
    host: Host
    rng: Random
    locks: Locks
    now: float
    place: Place
    caller: Caller
    found: Record | None = None
    writes: Transaction = field(default_factory=Transaction)
    held_locks: AsyncExitStack = field(default_factory=AsyncExitStack)
    caught_up: bool = False  # `found` has its party as the sheets now have it
    progress: Progress = unheard  # tells the caller how a long command is getting on
    by_menu: bool = False  # the command was made by a button or a menu
    workshop: Workshop = field(default_factory=Workshop)
    limited: bool = False  # heavy work comes out of the caller's budget
    admitted: bool = False  # its work has begun, and will not be refused halfway

    async def heavily(self, work: Callable[[], Made]) -> Made:
        """Does it in the workshop. A round that the clock plays has no caller, so its DM pays."""
        may_refuse, self.admitted = self.limited and not self.admitted, True
        user = self.caller.id or self.record.state.dms[0]
        return await self.workshop.do_for(
            user, work, may_refuse=may_refuse, table=self.place.channel
        )

    def check_budget(self) -> None:
        """Before reading much for heavy work, or a refusal would itself hold the loop."""
        if self.limited and not self.admitted:
            self.workshop.budgets.check(self.caller.id)

    def is_large(self, arriving: int = 0) -> bool:
        state = self.found and self.found.state
        present = len(state.combatants) + len(state.departed) if state else 0
        return present + arriving > _SMALL_FIGHT

    async def by_size(self, work: Callable[[], Made], arriving: int = 0) -> Made:
        """For work that grows with the fight, and is heavy only in a large one."""
        return await self.heavily(work) if self.is_large(arriving) else work()

    async def from_the_log(
        self, from_round: int, work: Callable[[list[Entry]], Made], *, heavy: bool = False
    ) -> Made:
        if heavy or self.is_large():
            self.check_budget()
        packed = await self.store.packed_log(self.record, from_round)
        doing = self.heavily if heavy or sum(map(len, packed)) > _SHORT_LOG else self.by_size
        return await doing(lambda: work(unpack_log(packed, from_round)))

    @cached_property
    def sheets(self) -> Ledger:
        return Ledger(self.store, self.place.server, self.locks, self.held_locks)

    async def hold_sheets(self, *others: str) -> None:
        """Locks all that this request may change: the caller's characters, and the fight's."""
        if not self.sheets.is_held:
            state = self.found and self.found.state
            everyone = (*state.combatants.values(), *state.departed.values()) if state else ()
            keepers = (who.saved_by for who in everyone if who.saved_by)
            await self.sheets.hold({self.caller.id, *keepers, *others})

    async def also_hold(self, *key: str) -> None:
        """Takes a lock until the request's writes are committed."""
        await self.held_locks.enter_async_context(self.locks(*key))

    async def enter_channel(self) -> None:
        await self.also_hold(self.place.server, self.place.channel)
        await self.look()

    async def look(self) -> None:
        found = await self.store.current(self.place.server, self.place.channel)
        self.found = found and structs.replace(found, state=_loaded(found.state))
        if found and found.state.is_over:
            await self.follow_the_settings("armor_class")

    async def look_back(self, id: str) -> None:
        """At an earlier fight of this channel, whose id is in hexadecimal. For reading only."""
        is_an_id = re.fullmatch("[0-9a-f]{1,16}", id) and int(id, 16) < 2**63
        found = await self.store.encounter(int(id, 16)) if is_an_id else None
        if not found or (found.server, found.channel) != (self.place.server, self.place.channel):
            raise Refusal("That fight is no longer kept. /why explains the present one.")
        self.found = structs.replace(found, state=_loaded(found.state), held=())

    async def follow_the_settings(self, name: str) -> None:
        """For an option that, between fights, does not stay as the last fight had it."""
        state = self.record.state
        if (value := await self.option_here(name)) != state.options[name]:
            self.change_state(structs.replace(state, options=state.options | {name: value}))

    def change_state(self, state: Encounter) -> None:
        """For this request alone, unless it goes on to store a change."""
        self.found = structs.replace(self.record, state=state)

    async def before_last_change(self) -> tuple[Encounter, str] | None:
        """The state that an undo goes back to, and the command that it takes back."""
        earlier = await self.store.before_last_change(self.record)
        return earlier and (_loaded(earlier[0]), earlier[1])

    @property
    def record(self) -> Record:
        if self.found is None:
            raise Refusal("There is no fight in this channel. Begin one with /encounter start.")
        return self.found

    @property
    def running(self) -> bool:
        return self.found is not None and self.found.state.phase != "ended"

    @property
    def by_dm(self) -> bool:
        return self.found is not None and self.caller.id in self.found.state.dms

    @property
    def rules(self) -> Ruleset:
        state = self.record.state
        return terms_of(state, rules_for(state)).rules

    @property
    def sight(self) -> Sight:
        return Sight(self.record.state, dm=self.by_dm, scale=self.rules.scale)

    @property
    def moment(self) -> Moment:
        return Moment(self.record.id, self.record.revision, self.record.state)

    @property
    def fight(self) -> Fight:
        """For reading only. Changes go through the engine, which works on a copy."""
        return Fight(self.record.state, self.rules, self.caller)

    async def stored_layers(self) -> dict[str, Layer]:
        place = self.place
        stored = await self.store.settings(place.server, place.parent, place.channel)
        return {scope: msgspec.json.decode(layer, type=Layer) for scope, layer in stored.items()}

    async def layers(self, *, here: bool = True) -> list[Layer]:
        """The host's file, the server, and then each of them for the channel and the thread."""
        stored = await self.stored_layers()
        layers = [self.host.defaults, stored.get("", Layer())]
        for channel in filter(None, (self.place.parent, self.place.channel) if here else ()):
            layers += [self.host.channels.get(channel, Layer()), stored.get(channel, Layer())]
        return layers

    async def rules_here(self) -> Ruleset:
        """The running fight's. Between fights, an edition that the last one named holds on."""
        if self.found and (self.running or "edition" in self.found.state.chosen):
            return self.rules
        layers = await self.layers()
        rules = edition_of(layers)
        return rules.at_table(self.host.options(rules, layers) | self.named_options)

    @property
    def named_options(self) -> dict[str, OptionValue]:
        """Those that the last fight named in its `rules:`."""
        state = self.found and self.found.state
        return (
            {k: value for k, value in state.options.items() if k in state.chosen} if state else {}
        )

    async def option_here(self, name: str) -> OptionValue:
        """One that every edition has, as it is set now, unless the last fight named its own."""
        if self.found and name in self.found.state.chosen:
            return self.found.state.options[name]
        layers = await self.layers()
        return self.host.options(edition_of(layers), layers)[name]

    async def characters(self, user: str | None = None) -> list[Sheet]:
        return [
            sheet
            for _, sheet in await self.store.characters(user or self.caller.id, self.place.server)
        ]
