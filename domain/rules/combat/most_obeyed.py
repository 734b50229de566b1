"""The search for a legal declaration that obeys the most requirements (CR 508.1d, 509.1c).

It goes through the creatures in order. All that the later ones need to know of the earlier ones is a count for each
quota that ties creatures together, so the same counts are not tried twice, and nor is what cannot beat the best so far.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, combinations, islice
from typing import NamedTuple

from domain.engine.prompts import Declare, Picks, Quota
from domain.events.terms import Entity, ObjectId

MOST_STEPS = 20_000
"""The problem is NP-hard. After so many steps beyond the size of the board, the best so far stands."""
MOST_WAYS = 1024
"""For one creature that can block many attackers."""
_Counts = tuple[tuple[int, bool], ...]
"""For each tie, the creatures that count toward it, and whether it is in force."""
_Partial = tuple[int, int, _Counts, int, Picks]
"""The most that it could come to obey, how many creatures are settled, their counts, what they obey, their picks."""


class _Tie(NamedTuple):
    """A quota that is about several creatures."""

    creatures: frozenset[ObjectId]
    foes: frozenset[Entity]
    least: int
    most: int | None
    given: frozenset[ObjectId] = frozenset()
    is_requirement: bool = False
    is_crowd: bool = False
    """It is in force once any creature counts toward it."""

    @classmethod
    def of(cls, quota: Quota, *, is_requirement: bool) -> "_Tie":
        creatures, foes = frozenset(quota.creatures), frozenset(quota.foes)
        return cls(creatures, foes, quota.least, quota.most, frozenset(quota.given), is_requirement)

    def within(self, crowd: "_Tie") -> "_Tie":
        """An attacker that must be blocked and has menace needs two blockers. To say so shortens the search."""
        alike = self.least and (self.creatures, self.foes) == (crowd.creatures, crowd.foes)
        return self._replace(least=max(self.least, crowd.least)) if alike else self

    @property
    def share(self) -> float:
        """How much of a requirement each creature that counts toward it obeys."""
        return 1 / self.least if self.is_requirement and self.least and not self.given else 0


class _Way(NamedTuple):
    """One way to declare one creature."""

    picks: Picks
    obeyed: int
    """Of the requirements on that creature alone."""
    counts_toward: tuple[int, ...]
    brings_into_force: tuple[int, ...]


def most_obeyed(prompt: Declare, is_free: Callable[[ObjectId, Entity], bool]) -> tuple[int, Picks]:
    """How many can be obeyed without paying, and a declaration that does so."""
    rows: dict[ObjectId, list[int]] = {}
    for row, combatant in enumerate(prompt.combatants):
        rows.setdefault(combatant.creature, []).append(row)
    everyone, foes = frozenset(rows), frozenset(foe for each in prompt.combatants for foe in each.candidates)
    own: dict[ObjectId, list[Quota]] = {id: [] for id in rows}
    ties = [_Tie.of(quota, is_requirement=False) for quota in prompt.restrictions]
    for quota in prompt.requirements:
        if len(quota.creatures) == 1 and quota.creatures[0] in own and not quota.given:
            own[quota.creatures[0]].append(quota)
        else:
            ties.append(_Tie.of(quota, is_requirement=True))
    if prompt.not_alone:
        ties.append(_Tie(everyone, foes, 2, None, frozenset(prompt.not_alone)))
    # Only what is asked for is worth declaring, unless one creature may be needed as another's company.
    wanted = {foe for quota in prompt.requirements for foe in quota.foes}
    wanted.update(foe for tie in ties if tie.least and not tie.is_requirement for foe in tie.foes)
    for crowd in prompt.crowds:
        if crowd.attacker in wanted:
            around = _Tie(everyone, frozenset({crowd.attacker}), crowd.least, crowd.most, is_crowd=True)
            ties = [*(tie.within(around) for tie in ties), around]
    ways = []
    for id, places in rows.items():
        candidates = enumerate(prompt.combatants[places[0]].candidates)
        open_ = {pick: foe for pick, foe in candidates if foe in wanted and is_free(id, foe)}
        ways.append(list(_ways(id, places, open_, own[id], ties)))
    return _Search(ties, ways).best()


def _ways(id: ObjectId, rows: list[int], foes: dict[int, Entity], own: list[Quota], ties: list[_Tie]) -> Iterator[_Way]:
    """Of those that do the same to the ties, only the one that obeys most."""
    several = chain.from_iterable(combinations(foes, size) for size in range(min(len(rows), len(foes)), 1, -1))
    mine = [(place, tie) for place, tie in enumerate(ties) if id in tie.creatures]
    given = tuple(place for place, tie in enumerate(ties) if id in tie.given)
    best: dict[tuple[tuple[int, ...], tuple[int, ...]], _Way] = {}
    for picks in ((), *((pick,) for pick in foes), *sorted(islice(several, MOST_WAYS), key=len)):
        chosen = [foes[pick] for pick in picks]
        counted = tuple(place for place, tie in mine if not tie.foes.isdisjoint(chosen))
        forced = (*given, *(place for place in counted if ties[place].is_crowd)) if picks else ()
        obeyed = sum(quota.is_met([(id, foe) for foe in chosen]) for quota in own)
        if (counted, forced) not in best or obeyed > best[counted, forced].obeyed:
            best[counted, forced] = _Way(tuple(chain(*zip(rows, picks, strict=False))), obeyed, counted, forced)
    yield from best.values()


def _from_each_on(amounts: Sequence[float]) -> list[float]:
    return list(accumulate(reversed(amounts), initial=0.0))[::-1]


class _Search:
    def __init__(self, ties: list[_Tie], ways: list[list[_Way]]) -> None:
        self.ties, self.ways = ties, ways
        reach = [{place for way in each for place in way.counts_toward} for each in ways]
        self.could_count = [_from_each_on([place in each for each in reach]) for place in range(len(ties))]
        self.could_obey = _from_each_on([max(way.obeyed for way in each) for each in ways])
        self.could_share = _from_each_on([max(map(self._worth, each)) for each in ways])
        self.could_join = _from_each_on([max(len(way.picks) // 2 for way in each) for each in ways])

    def _worth(self, way: _Way) -> float:
        return way.obeyed + sum(self.ties[place].share for place in way.counts_toward)

    def _after(self, counts: _Counts, way: _Way) -> _Counts:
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

    def best(self) -> tuple[int, Picks]:
        start = tuple((0, not (tie.given or tie.is_crowd)) for tie in self.ties)
        best: tuple[int, Picks] = -1, ()
        steps = MOST_STEPS + 2 * sum(map(len, self.ways))
        tried: dict[tuple[int, _Counts], int] = {}
        pending: list[_Partial] = [(0, 0, start, 0, ())]
        while pending and steps > 0:
            at_most, done, counts, obeyed, picks = pending.pop()
            if at_most <= best[0] or tried.get((done, counts), -1) >= obeyed:
                continue
            tried[done, counts] = obeyed
            if done == len(self.ways):
                best = at_most, picks
                continue
            onwards: list[tuple[tuple[int, ...], _Partial]] = []
            for way in self.ways[done]:
                steps -= 1
                if outlook := self._outlook(done + 1, after := self._after(counts, way)):
                    hope, lacking = obeyed + way.obeyed + outlook[0], outlook[1]
                    step = hope, done + 1, after, obeyed + way.obeyed, picks + way.picks
                    onwards.append(((-hope, lacking, len(way.picks), len(onwards)), step))
            pending += [step for _, step in sorted(onwards, reverse=True)]
        return max(0, best[0]), best[1]
