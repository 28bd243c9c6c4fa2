"""/field: who stands where, and in which rank."""

from bot.combat.battlefield.ranks import rank_of
from bot.combat.fight import Fight
from bot.combat.handlers.formation import width_in_words
from bot.combat.state import Combatant
from bot.views.cards import Card, faint, subhead
from bot.views.secrets import Sight


def field_card(sight: Sight, fight: Fight) -> Card:
    lines = []
    for side in sight.sides:
        here = [w for w in sight.combatants if w.side == side and (w.standing or fight.is_down(w))]
        if here := [who for who in here if not who.away]:
            lines += [subhead(side[:1].upper() + side[1:]), *_places(sight, fight, here)]
    width = width_in_words(fight) if fight.state.width else "No width is set, so there are no ranks"
    return Card("The field", (*lines, faint(f"{width}.")), "setup")


def _places(sight: Sight, fight: Fight, members: list[Combatant]) -> list[str]:
    together: dict[tuple[bool, int, int, bool], list[int]] = {}
    for who in members:
        place = who.position if sight.knows_places else 0
        lying = fight.is_down(who) or bool(fight.under(who, "helpless"))
        together.setdefault((who.hidden, place, rank_of(fight, who), lying), []).append(who.id)
    lines = []
    for (hidden, _, rank, lying), ids in sorted(together.items()):
        where = [
            sight.place(sight.state.anyone(ids[0])) if sight.knows_places else "",
            "hidden" if hidden else f"rank {rank}" * bool(fight.state.width),
            "helpless" * lying,
        ]
        label = ", ".join(filter(None, where)).capitalize()
        lines.append(f"{label}: {sight.crowd(ids)}" if label else sight.crowd(ids))
    return lines
