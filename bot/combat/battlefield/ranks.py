"""Who stands in front of whom, in a fight that has a width."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count

from bot.combat.fight import Fight
from bot.combat.state import PARTY, Combatant

Rank = list[Combatant]
Block = list[Rank]  # those of one side who stand together, front rank first


def ranks_of(fight: Fight) -> "Ranks":
    if fight.ranks is None:
        fight.ranks = Ranks(fight)
    return fight.ranks


def rank_of(fight: Fight, who: Combatant, foe: Combatant | None = None) -> int:
    """Counted from 1, toward that foe or the nearest. With no width, everyone is in front."""
    return ranks_of(fight).rank(who, foe) if fight.state.width else 1


def face_to_face(fight: Fight, one: Combatant, other: Combatant) -> bool:
    """Whether no rank stands between them."""
    return not fight.state.width or rank_of(fight, one, other) == rank_of(fight, other, one) == 1


def takes_room(fight: Fight, who: Combatant) -> bool:
    return fight.targetable(who) and not fight.under(who, "helpless")


def forward(who: Combatant) -> int:
    """The way along the line in which its side sets out."""
    return 1 if who.side == PARTY else -1


def way_to(who: Combatant, other: Combatant) -> int:
    return (other.position > who.position) - (other.position < who.position) or forward(who)


class Ranks:
    """A side forms a block wherever its members stand within a reach of each other. It holds
    until someone moves, falls or comes to blows."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self.width = fight, fight.state.width or 0
        # Whoever falls in a step keeps its place until the step ends.
        self.present = [who for who in fight if who.id in fight.lined_up or fight.attackable(who)]
        self._blocks: dict[tuple[str, int, int | None], list[Block]] = {}
        self._numbers: dict[tuple[str, int, int | None], dict[int, int]] = {}

    def rank(self, who: Combatant, foe: Combatant | None) -> int:
        key = self.facing(who, foe)
        if key not in self._numbers:
            self._numbers[key] = {
                member.id: number
                for block in self.blocks(*key)
                for number, rank in enumerate(block, start=1)
                for member in rank
            }
        return self._numbers[key].get(who.id, 1)

    def facing(self, who: Combatant, foe: Combatant | None = None) -> tuple[str, int, int | None]:
        """The arguments for `blocks` that show its side as that foe, or the nearest, meets it."""
        foe = foe or min(
            self.fight.foes(who), key=lambda each: abs(each.position - who.position), default=None
        )
        return (who.side, way_to(who, foe), foe.position) if foe else (who.side, forward(who), None)

    def blocks(self, side: str, way: int, up_to: int | None = None) -> list[Block]:
        """Those of the side who are not beyond that place, foremost first."""
        if (side, way, up_to) not in self._blocks:
            members = [
                who
                for who in self.present
                if who.side == side and (up_to is None or way * who.position <= way * up_to)
            ]
            crowds: list[list[Combatant]] = []
            for who in sorted(members, key=lambda who: -way * who.position):
                if (
                    not crowds
                    or abs(crowds[-1][0].position - who.position) > self.fight.rules.reach
                ):
                    crowds.append([])
                crowds[-1].append(who)
            self._blocks[side, way, up_to] = [self._drawn_up(crowd, way) for crowd in crowds]
        return self._blocks[side, way, up_to]

    def clear_feet(self, who: Combatant, way: int, *, advancing: bool) -> int | None:
        """How far it can go before a held line stops it, or None if none does."""
        stops = [*self._enemy_lines(who, way), *(self._own_lines(who, way) if advancing else ())]
        return max(0, min(stops)) if stops else None

    def _enemy_lines(self, who: Combatant, way: int) -> Iterator[int]:
        for side in self.fight.state.sides:
            for front, *_ in self.blocks(side, -way, who.position) if side != who.side else ():
                nearest = min(front, key=lambda foe: way * foe.position)
                if way_to(who, nearest) == way and not self._has_room(front, who):
                    yield abs(nearest.position - who.position) - self.fight.rules.reach

    def _own_lines(self, who: Combatant, way: int) -> Iterator[int]:
        """Friends make way, unless they are in melee or mean to be."""
        for front, *_ in self.blocks(who.side, way):
            holders = [
                each
                for each in front
                if each is not who and (each.engaged or self.fight.doing(each).arms == "melee")
            ]
            ahead = [way * (each.position - who.position) for each in holders]
            if not self._has_room(holders, who) and min(ahead) >= 0:
                yield min(ahead)

    def _frontage(self, who: Combatant) -> Fraction:
        """The helpless take no room, and lie in whichever rank they had."""
        if not (who.hidden or who.id in self.fight.lined_up or takes_room(self.fight, who)):
            return Fraction(0)
        return self.fight.rules.frontage * (2 if who.stats.is_large else 1)

    def _has_room(self, rank: Iterable[Combatant], who: Combatant) -> bool:
        """One alone always fits."""
        taken = sum(map(self._frontage, rank))
        return not taken or taken + self._frontage(who) <= self.width

    def _drawn_up(self, crowd: Sequence[Combatant], way: int) -> Block:
        """Those in melee keep the front. Then come the foremost, and then the marching order."""
        order = self._marching_order(crowd)
        if crowd[0].side == PARTY and way != forward(crowd[0]):
            order.reverse()
        order.sort(key=lambda who: (self._tie(who, way), -way * who.position))
        return list(self._ranks_from(order, by_number=False))

    def _tie(self, who: Combatant, way: int) -> int:
        """0 if it fights someone that way, 2 if only the other way, and 1 if it is free."""
        foes = (*who.engaged, *self.fight.lined_up.get(who.id, ()))
        ways = {way_to(who, self.fight.state.anyone(id)) for id in foes}
        return 0 if way in ways else 2 if ways else 1

    def _marching_order(self, crowd: Sequence[Combatant]) -> list[Combatant]:
        def by_default(who: Combatant) -> tuple[int, bool, bool, int]:
            return who.rank, who.has("rear rank"), who.stats.is_caster, who.id

        ranks = self._ranks_from(sorted(crowd, key=by_default), by_number=True)
        return [who for rank in ranks for who in rank]

    def _ranks_from(self, waiting: list[Combatant], *, by_number: bool) -> Iterator[Rank]:
        """Fills each rank from those who are left. With `by_number`, a rank takes first those who
        were given it, then those who were given none, and last those who must step up."""
        for number in count(1):
            if not waiting:
                return
            if by_number:
                waiting.sort(key=lambda who: (who.rank > number, not who.rank))
            rank: Rank = []
            room = Fraction(self.width)
            for who in waiting:
                if (needs := self._frontage(who)) <= room or room == self.width:
                    rank.append(who)
                    room -= needs
                if room < self.fight.rules.frontage and room != self.width:
                    break
            placed = {who.id for who in rank}
            waiting = [who for who in waiting if who.id not in placed]
            yield rank
