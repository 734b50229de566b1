"""The search for a legal declaration that obeys the most requirements (CR 508.1d, 509.1c).

It goes through the creatures in order. All that the later ones need to know of the earlier ones is a count for each
quota that ties creatures together, so the same counts are not tried twice, even with like foes in each other's places.
Nor is what cannot beat the best so far.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import accumulate

from domain.engine.prompts import Declare, Picks
from domain.events.terms import Entity, ObjectId
from domain.rules.combat.ties import Creature, Tie, Way, like_foes, ties_and_creatures

_Counts = tuple[tuple[int, bool], ...]
"""For each tie, the creatures that count toward it, and whether it is in force."""
_Partial = tuple[int, int, _Counts, int, Picks]
"""The most that it could come to obey, how many creatures are settled, their counts, what they obey, their picks."""


def most_obeyed(prompt: Declare, is_free: Callable[[ObjectId, Entity], bool]) -> tuple[int, Picks]:
    """How many can be obeyed without paying, and a declaration that does so."""
    return _Search(*ties_and_creatures(prompt, is_free)).best()


def _from_each_on(amounts: Sequence[float]) -> list[float]:
    return list(accumulate(reversed(amounts), initial=0.0))[::-1]


def _selections(groups: Sequence[list[int]], most: int) -> list[Picks]:
    """Up to so many picks, the fewest first. It makes no difference which of a group they are."""
    found: list[Picks] = [()]
    for group in groups:
        found += [
            (*picks, *group[:size]) for picks in found for size in range(1, min(len(group), most - len(picks)) + 1)
        ]
    return sorted((tuple(sorted(picks)) for picks in found), key=lambda picks: (len(picks), picks))


class _Search:
    def __init__(self, ties: list[Tie], creatures: list[Creature]) -> None:
        self.ties, self.creatures, self.sorts = ties, creatures, like_foes(ties, creatures)
        self.of_foe = {foe: (nth, places) for nth, sort in enumerate(self.sorts) for foe, places in sort.items()}
        self.of_several = [place for place, tie in enumerate(ties) if len(tie.foes) != 1]
        self.could_count = [_from_each_on([place in each.reach for each in creatures]) for place in range(len(ties))]
        self.could_obey = _from_each_on([each.at_most(lambda way: way.obeyed) for each in creatures])
        self.could_share = _from_each_on([each.at_most(self._worth) for each in creatures])
        self.could_join = _from_each_on([min(len(each.rows), len(each.foes)) for each in creatures])
        self.could_serve = [each.at_most(self._served) for each in creatures]

    def _worth(self, way: Way) -> float:
        return way.obeyed + sum(self.ties[place].share for place in way.counts_toward)

    def _served(self, way: Way) -> int:
        return sum(bool(self.ties[place].share) for place in way.counts_toward)

    def _ways(self, creature: Creature, counts: _Counts) -> Iterator[Way]:
        """Of those that do the same to the ties, only the one that obeys most."""
        groups: defaultdict[Hashable, list[int]] = defaultdict(list)
        for pick, foe in creature.foes.items():
            sort, places = self.of_foe[foe]
            groups[sort, *map(counts.__getitem__, places)].append(pick)
        best: dict[Hashable, Way] = {}
        for way in map(creature.way, _selections(list(groups.values()), len(creature.rows))):
            if (effect := (way.counts_toward, way.brings_into_force)) not in best or way.obeyed > best[effect].obeyed:
                best[effect] = way
        yield from best.values()

    def _likeness(self, counts: _Counts) -> Hashable:
        """The same for counts that differ only in which of some like foes has which."""
        of_sorts = (sorted(tuple(map(counts.__getitem__, its)) for its in sort.values()) for sort in self.sorts)
        return *map(tuple, of_sorts), *map(counts.__getitem__, self.of_several)

    def _after(self, counts: _Counts, way: Way) -> _Counts:
        changed = list(counts)
        for place in way.counts_toward:
            tie, (count, in_force) = self.ties[place], changed[place]
            changed[place] = min(count + 1, tie.least if tie.most is None else tie.most + 1), in_force
        for place in way.brings_into_force:
            changed[place] = changed[place][0], True
        return tuple(changed)

    def _outlook(self, done: int, counts: _Counts) -> tuple[int, int] | None:
        """No more than so many further requirements can be obeyed, and the restrictions still need so many creatures.
        None if it cannot become legal."""
        whole, shared, lacking, in_crowds = self.could_obey[done], self.could_share[done], 0, 0
        for tie, (count, in_force), more in zip(self.ties, counts, self.could_count, strict=True):
            if in_force and (count + more[done] < tie.least or (tie.most is not None and count > tie.most)):
                if not tie.is_requirement:
                    return None
            elif tie.is_requirement:
                whole += 1
                shared += min(count, tie.least) * tie.share if tie.share else 1
            elif in_force and count < tie.least:
                lacking += tie.least - count
                in_crowds += (tie.least - count) * tie.is_crowd
        return None if in_crowds > self.could_join[done] else (int(min(whole, shared) + 1e-6), lacking)

    def _matched(self, done: int, counts: _Counts) -> int:
        """Another limit on the further requirements that can be obeyed, which is slower to find but heeds who can
        block what. The remaining creatures are matched with the requirements, first with those that lack fewest."""
        total, lacking = self.could_obey[done], []
        for place, (tie, (count, _)) in enumerate(zip(self.ties, counts, strict=True)):
            if tie.share and count < tie.least:
                lacking += [(tie.least - count, place)] * (count + self.could_count[place][done] >= tie.least)
            else:
                total += tie.is_requirement
        serving: dict[int, set[int]] = {nth: set() for nth in range(done, len(self.creatures))}
        for need, place in sorted(lacking):
            total += sum(self._recruit(place, serving) for _ in range(need)) / need
        return int(total + 1e-6)

    def _recruit(self, tie: int, serving: dict[int, set[int]]) -> bool:
        """Finds the tie one more creature, which may be one whose place elsewhere another can take."""
        vacated: dict[int, tuple[int, int]] = {}
        for place in (queue := [tie]):
            for nth, served in serving.items():
                if place in served or place not in self.creatures[nth].reach:
                    continue
                if len(served) < self.could_serve[nth]:
                    served.add(place)
                    while place != tie:
                        mover, onward = vacated[place]
                        serving[mover] ^= {place, onward}
                        place = onward
                    return True
                for other in sorted(served - vacated.keys() - {tie}):
                    vacated[other] = nth, place
                    queue.append(other)
        return False

    def best(self) -> tuple[int, Picks]:
        start = tuple((0, not (tie.given or tie.is_crowd)) for tie in self.ties)
        best: tuple[int, Picks] = -1, ()
        tried: dict[Hashable, int] = {}
        pending: list[_Partial] = [(0, 0, start, 0, ())]
        while pending:
            at_most, done, counts, obeyed, picks = pending.pop()
            if at_most <= best[0] or tried.get(key := (done, self._likeness(counts)), -1) >= obeyed:
                continue
            tried[key] = obeyed
            if done == len(self.creatures):
                best = at_most, picks
                continue
            if best[0] >= 0 and obeyed + self._matched(done, counts) <= best[0]:
                continue
            onwards: list[tuple[tuple[int, ...], _Partial]] = []
            for way in self._ways(self.creatures[done], counts):
                if outlook := self._outlook(done + 1, after := self._after(counts, way)):
                    hope, lacking = obeyed + way.obeyed + outlook[0], outlook[1]
                    step = hope, done + 1, after, obeyed + way.obeyed, picks + way.picks
                    onwards.append(((-hope, lacking, len(way.picks), len(onwards)), step))
            pending += [step for _, step in sorted(onwards, reverse=True)]
        return max(0, best[0]), best[1]
