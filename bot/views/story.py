"""Tells a run of events as cards, one for each phase."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from bot.combat import events as e
from bot.combat.events import Entry, Event
from bot.views import lines
from bot.views.cards import SUBHEAD, Card, Shade, bold, faint, subhead
from bot.views.secrets import Sight

Deed = e.Moved | e.Attack | e.Acted
_MOB = 3
_VERBS = {"step back": "steps back"}


def public_cards(sight: Sight, entries: Sequence[Entry]) -> tuple[Card, ...]:
    return tell(sight, (entry.event for entry in sight.entries(entries)))


def private_cards(sight: Sight, entries: Sequence[Entry]) -> tuple[Card, ...]:
    """What the table was not told: answers to the caller and, for a DM, all that is secret."""
    audiences = ("caller", "dm") if sight.dm else ("caller",)
    events = [x.event for x in entries if x.event.audience in audiences]
    # A group's later call for a morale check includes its earlier ones.
    calls = {x.members[-1]: x for x in events if isinstance(x, e.MoraleDue)}
    events = [x for x in events if not isinstance(x, e.MoraleDue) or x in calls.values()]
    told = [line for card in tell(sight, events) for line in card.lines] if events else []
    if sight.dm:
        told += _hit_points(sight, entries)
    if not told:
        return ()
    return (Card("Behind the screen" if sight.dm else "", tuple(told), "secret"),)


def _hit_points(sight: Sight, entries: Sequence[Entry]) -> list[str]:
    touched = {x.event.target for x in entries if isinstance(x.event, e.Attack) and x.event.damage}
    touched |= {
        x.event.actor
        for x in entries
        if isinstance(x.event, e.Wounded) and x.event.audience == "table"
    }
    left = [
        f"{who.name}: {who.hp}/{who.max_hp}"
        if who.hp is not None
        else f"{who.name} has taken {who.damage_taken}"
        for who in sight.combatants
        if who.id in touched and not who.owner
    ]
    return [f"Hit points: {' · '.join(left)}"] if left else []


def tell(sight: Sight, events: Iterable[Event], *, in_full: bool = False) -> tuple[Card, ...]:
    """With `in_full`, every sum is spelled out and nothing is merged."""
    sections: list[tuple[str, Shade, list[Event]]] = [("", "plain", [])]
    for event in events:
        if isinstance(event, e.Heading):
            sections.append((event.title, event.tone, []))
        elif not isinstance(event, e.Fact):
            sections[-1][2].append(event)
    cards = []
    for title, shade, section in sections:
        told = tuple(_in_full(sight, section) if in_full else _in_brief(sight, section))
        told = tuple(
            line for line, next in zip_longest(told, told[1:]) if not _is_empty_step(line, next)
        )
        if told:
            declaring = not title and isinstance(section[0], e.Declared)
            cards.append(Card(title, told, "declare" if declaring else shade))
    return tuple(cards)


def _is_empty_step(line: str, following: str | None) -> bool:
    return line.startswith(SUBHEAD) and (following is None or following.startswith(SUBHEAD))


def _in_brief(sight: Sight, events: Sequence[Event]) -> Iterator[str]:
    def kind_of(event: Event) -> str | None:
        return sight.kind(sight.state.anyone(event.actor)) if isinstance(event, Deed) else None

    given: set[str] = set()  # the reasons, so that none is repeated
    for kind, run in groupby(events, key=kind_of):
        if kind is None:
            for event in run:
                if not (isinstance(event, e.Note) and event.detail):
                    yield from _lines(sight, event)
        else:
            yield from _deeds(sight, [event for event in run if isinstance(event, Deed)], given)


def _deeds(sight: Sight, deeds: Sequence[Deed], given: set[str]) -> Iterator[str]:
    """One group's moves, then its blows, then what it lost, and why it acted when it did."""
    moves: dict[tuple[str, int | None], list[int]] = {}
    losses: dict[tuple[str, str], list[int]] = {}
    blows: dict[tuple[int, int], list[e.Attack]] = {}
    reasons: dict[str, None] = {}
    mob = len({deed.actor for deed in deeds if isinstance(deed, e.Attack)}) >= _MOB
    for deed in deeds:
        if isinstance(deed, e.Moved):
            moves.setdefault((deed.verb, deed.feet), []).append(deed.actor)
        elif isinstance(deed, e.Attack):
            blows.setdefault((0 if mob else deed.actor, deed.target), []).append(deed)
        elif deed.lost:
            losses.setdefault((deed.action, deed.lost), []).append(deed.actor)
        else:
            # A player's reasons were given with the order, unless they hung on a secret.
            owned = sight.state.anyone(deed.actor).owner
            reasons |= {r.text: None for r in deed.reasons if not owned or r.betrays}
    for (verb, feet), ids in moves.items():
        yield _move_line(sight, ids, verb, feet)
    for together in blows.values():
        if len({blow.actor for blow in together}) > 1:
            yield from lines.mob_lines(sight, together)
        else:
            yield lines.attack_line(sight, together)
    for (action, why), ids in losses.items():
        if action != "cast":
            yield _loss_line(sight, ids, action, why)
    for reason in [each for each in reasons if each not in given][:_MOB]:
        given.add(reason)
        yield faint(f"↳ {sight.text(reason)}")


def _move_line(sight: Sight, ids: Sequence[int], verb: str, feet: int | None) -> str:
    if feet == 0 and verb == "advance":
        verb, feet = "stay", None
    verb = verb if len(set(ids)) > 1 else _VERBS.get(verb, f"{verb}s")
    return f"👣 {lines.names(sight, ids)} {verb}{f' {feet} ft' if feet else ''}."


def _loss_line(sight: Sight, ids: Sequence[int], action: str, why: str) -> str:
    what = f"no {action}" if action in ("attack", "charge", "throw", "move") else "no action"
    return faint(f"{lines.names(sight, ids)}: {what} ({sight.text(why)})")


def _in_full(sight: Sight, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        yield from _lines(sight, event)
        working = ""
        if isinstance(event, e.Attack):
            working = lines.attack_working(event, sight.scale)
        elif isinstance(event, e.Save):
            working = lines.save_working(event)
        elif isinstance(event, e.Acted) and event.reasons:
            working = f"{sight.name(event.actor)}: {'; '.join(r.text for r in event.reasons)}"
        if working:
            yield faint(f"↳ {sight.text(working)}")


def _lines(sight: Sight, event: Event) -> Iterator[str]:
    match event:
        case e.Note() | e.Spell():
            yield sight.text(event.text)
        case e.StepOpened():
            yield subhead(event.title)
        case e.Declared():
            yield f"{bold(lines.names(sight, event.actors))}: {sight.text(event.text)}"
        case e.Ordered():
            yield from lines.order_lines(sight, event.steps)
            if event.audience == "table" and event.steps:
                yield faint("The DM's acts are not shown, and may move these.")
        case e.Moved():
            yield _move_line(sight, [event.actor], event.verb, event.feet)
        case e.Attack():
            yield lines.attack_line(sight, [event])
        case e.Acted() if event.lost and event.action != "cast":
            yield _loss_line(sight, [event.actor], event.action, event.lost)
        case e.Save():
            yield lines.save_line(sight, event)
        case e.Wounded():
            yield lines.wound_line(sight, event)
        case e.Morale():
            yield lines.morale_line(sight, event)
        case e.MoraleDue() if able := [i for i in event.members if sight.state.anyone(i).standing]:
            yield (
                f"A morale check is due for {lines.names(sight, able)}: {', '.join(event.causes)}. "
                "Use /morale."
            )
