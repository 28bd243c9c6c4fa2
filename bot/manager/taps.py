"""The Declare panel: each tap asks the next question, and the last one declares."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import structs

from bot.combat.commands import Declare
from bot.combat.fight import Fight
from bot.combat.magic.declared import rule_for
from bot.combat.round.declarations import SAME
from bot.combat.round.repeating import allowed
from bot.combat.state import Combatant, Declaration
from bot.combat.text import GROUP, Refusal, clean, listed, reference
from bot.manager import fights
from bot.manager.requests import Press, Reply
from bot.manager.tidying import tidied
from bot.manager.visit import Visit
from bot.views.cards import Card, Message
from bot.views.choices import MORE, NO_TARGET, fingerprint, usable
from bot.views.panel import DETAILS, Panel

_OUT_OF_DATE = "That menu is out of date. Press Declare again."
_FEET = re.compile(r"([-+−–—]?) ?(\d{1,6}) ?(?:ft\.?|feet|['’′])?", re.ASCII | re.IGNORECASE)


def referring_to(combatants: Iterable[Combatant]) -> str:
    return ",".join(map(str, combatants))


def _nobody_can_act(fight: Fight) -> Refusal:
    own = [who for who in fight if who.owner == fight.caller.id and not who.hidden]
    if not own:
        return Refusal("You have nobody here who can act now. /join brings someone in.")
    causes = listed(f"{who} is {fight.unable(who)}" for who in own)
    advice = "/edit away:false brings it back" if own[0].away else "/status shows how things stand"
    return Refusal(f"{causes}, and cannot act now. {advice}.")


async def same(visit: Visit) -> Reply:
    fight = visit.fight
    own = [w for w in fight if w.owner == visit.caller.id and not w.hidden and not fight.unable(w)]
    if not own and visit.by_dm:
        raise Refusal(
            "Your monsters keep their orders by themselves. Press Roll initiative when ready."
        )
    if not own:
        raise _nobody_can_act(fight)
    repeating = await visit.by_size(lambda: _able_to(fight, own, Declaration(SAME)))
    chosen = [who for who in repeating if not who.declared] or repeating
    return await _declare(visit, Declare(SAME, referring_to(chosen)))


def _able_to(fight: Fight, members: list[Combatant], declaration: Declaration) -> list[Combatant]:
    """If none is, then all of them, so that the engine says why not."""
    return [who for who in members if allowed(fight, who, declaration)] or members


async def _declare(visit: Visit, command: Declare) -> Reply:
    reply = await fights.play(visit, command)
    return await visit.by_size(lambda: _confirmed(visit, reply))


def _confirmed(visit: Visit, reply: Reply) -> Reply:
    """Says what was declared. A player's henchman comes up next, so that it costs no tap."""
    echo = reply.post.told if reply.post and reply.post.is_an_update else ()
    cards = (*(Card("", card.lines, "declare") for card in echo), *reply.private.cards)
    controls = reply.private.controls
    if owing := [who for who in visit.fight.owing() if who.owner == visit.caller.id]:
        panel = Panel(visit.moment, visit.sight, visit.fight).actions(f"c{owing[0].id}")
        cards, controls = cards + panel.cards, panel.controls
    return structs.replace(reply, private=Message(cards, controls))


async def tap(visit: Visit, verb: str, arguments: Sequence[str], press: Press) -> Reply:
    if visit.record.state.locked and not visit.by_dm:
        raise Refusal(
            "Initiative is rolled, so declarations are locked. Ask the DM to change yours."
            + _to_copy(dict(press.answers))
        )
    handle, with_details = arguments[0].removesuffix(DETAILS), arguments[0].endswith(DETAILS)
    try:
        step = await visit.by_size(
            lambda: _Taps(visit, press, with_details).tap(verb, handle, arguments[1:])
        )
        if isinstance(step, Reply):
            return step
        if verb == "order":
            return await fights.play(visit, step)
        reply = await _declare(visit, step)
    except Refusal as refusal:
        raise Refusal(f"{refusal}{_to_copy(dict(press.answers))}") from refusal
    private = reply.private or Message((Card("", ("✓ Declared.",), "declare"),))
    return structs.replace(reply, private=private, replaces_panel=True)


def _to_copy(answers: Mapping[str, str]) -> str:
    """Discord empties a form once it is sent, so a refusal hands back what was written."""
    written = [clean(answers.get(name, "")) for name in ("note", "whisper")]
    quoted = [f"“{text}”" for text in written if text]
    return f" You wrote: {listed(quoted)}" if quoted else ""


def _feet(text: str) -> int:
    if not (found := _FEET.fullmatch(text)):
        raise Refusal(f"The move is a number of feet, such as 10 or -5, and not “{text[:40]}”.")
    return int(found[2]) * (1 if found[1] in ("", "+") else -1)


class _Taps:
    """Each token carries the choices made so far."""

    def __init__(self, visit: Visit, press: Press, with_details: bool) -> None:
        self.visit, self.values, self.answers = visit, press.values, dict(press.answers)
        self.panel = Panel(visit.moment, visit.sight, visit.fight, with_details=with_details)
        self.subjects = self.panel.subjects
        turned = (value.removeprefix(MORE) for value in self.values if value.startswith(MORE))
        self.page = next((int(page) for page in turned if page.isdecimal()), 0)
        self.picked = self.values[0] if self.values else ""

    def tap(self, verb: str, handle: str, chosen: Sequence[str]) -> Reply | Declare:
        """The next question, or the declaration if there is none."""
        if not self.subjects:
            raise _nobody_can_act(self.panel.fight)
        first = next(iter(self.subjects))
        if verb == "declare":
            return Reply(private=self.panel.actions(first))
        if verb == "who":
            handle = first if self.page else self.picked
        key = self.panel.key_of(handle)
        if key not in self.subjects:
            raise Refusal(_OUT_OF_DATE)
        if verb in ("who", "detail"):
            return self.show(self.panel.actions(key, who_page=self.page))
        if verb == "act" and self.page:
            return self.show(self.panel.actions(key, self.page))
        if verb in ("act", "order"):
            action, using, aim = [*self.picked.split(":"), "", ""][:3]
            return self.go_on(key, action, using, [aim] if aim else [])
        if verb == "use" and self.page:
            return self.show(self.panel.powers(key, chosen[0], self.page))
        if verb == "use":
            return self.go_on(key, chosen[0], self.picked, [])
        if verb == "say":
            return self.from_the_form(key, *chosen[:3])
        return self.go_on(key, chosen[0], chosen[1], [] if self.page else self.values)

    def show(self, panel: Message) -> Reply:
        return Reply(private=panel, replaces_panel=True)

    def using(self, key: str, action: str, chosen: str) -> str:
        fight, who = self.panel.fight, self.subjects[key][0]
        names = (name for name in ["", *usable(fight, who)] if fingerprint(name) == chosen)
        if (using := next(names, None)) is None or action not in (*fight.rules.actions, SAME):
            raise Refusal(_OUT_OF_DATE)
        return using

    def go_on(self, key: str, action: str, chosen: str, aims: Sequence[str]) -> Reply | Declare:
        fight, who, using = self.panel.fight, self.subjects[key][0], self.using(key, action, chosen)
        kind = fight.rules.actions.get(action)  # None for `same`
        if kind and kind.used_up and not using:
            return self.show(self.panel.powers(key, action))
        rule = rule_for(fight, who, Declaration(action, using=using))
        aimed = kind and (kind.magic or kind.arms)
        if aimed and not aims and not (rule and rule.aim == "self"):
            return self.show(self.panel.targets(key, action, using, self.page))
        if self.panel.with_details or action == "other":
            return Reply(form=self.panel.details(key, action, using, aims))
        return self.command(key, action, using, aims)

    def from_the_form(self, key: str, action: str, chosen: str, aim: str) -> Declare:
        given = {name: text for name, typed in self.answers.items() if (text := clean(typed))}
        plain = self.command(key, action, self.using(key, action, chosen), [aim or NO_TARGET])
        typed = Declare(
            action,
            target=given.get("target"),
            move=_feet(given["move"]) if "move" in given else None,
            mods=given.get("mods"),
            note=given.get("note", ""),
            else_=given.get("else"),
            whisper=given.get("whisper"),
        )
        # Tidied first, since that would strip the references by which a menu names people.
        whole = structs.replace(tidied(typed), who=plain.who, using=plain.using)
        return structs.replace(whole, target=typed.target or plain.target)

    def command(self, key: str, action: str, using: str, aims: Sequence[str]) -> Declare:
        target = ",".join(self.reference(aim) for aim in aims if aim != NO_TARGET)
        able = _able_to(self.panel.fight, self.subjects[key], Declaration(action, using=using))
        return Declare(action, referring_to(able), target or None, using or None)

    def reference(self, aim: str) -> str:
        if (found := self.panel.aims().get(aim)) is None:
            raise Refusal("That target is no longer here. Press Declare again.")
        _, members = found
        if aim[0] == "c":
            return referring_to(members)
        return ",".join(dict.fromkeys(reference(GROUP, who.group) for who in members))
