"""A declaration as its search sees it: the quotas that tie creatures together, and what each creature can do."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from domain.engine.prompts import Declare, Picks, Quota
from domain.events.terms import Entity, ObjectId


class Tie(NamedTuple):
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
    def of(cls, quota: Quota, *, is_requirement: bool) -> "Tie":
        creatures, foes = frozenset(quota.creatures), frozenset(quota.foes)
        return cls(creatures, foes, quota.least, quota.most, frozenset(quota.given), is_requirement)

    def within(self, crowd: "Tie", able: frozenset[ObjectId]) -> "Tie":
        """An attacker that must be blocked and has menace needs two blockers. To say so shortens the search."""
        alike = self.least and self.foes == crowd.foes and self.creatures >= able
        return self._replace(least=max(self.least, crowd.least)) if alike else self

    @property
    def share(self) -> float:
        """How much of a requirement each creature that counts toward it obeys."""
        return 1 / self.least if self.is_requirement and self.least and not self.given else 0


class Way(NamedTuple):
    """One way to declare one creature."""

    picks: Picks
    obeyed: int
    """Of the requirements on that creature alone."""
    counts_toward: tuple[int, ...]
    brings_into_force: tuple[int, ...]


class Creature:
    def __init__(
        self, id: ObjectId, rows: list[int], foes: dict[int, Entity], own: list[Quota], ties: list[Tie]
    ) -> None:
        """`foes` are by their picks, and `own` are the requirements on it alone."""
        self.id, self.rows, self.foes, self.own = id, rows, foes, own
        self._ties = [(place, tie) for place, tie in enumerate(ties) if id in tie.creatures]
        self._crowds = {place for place, tie in self._ties if tie.is_crowd}
        self._given = tuple(place for place, tie in enumerate(ties) if id in tie.given)
        self._ways: dict[Picks, Way] = {}
        self.reach = {place for pick in foes for place in self.way((pick,)).counts_toward}
        """The ties that it could count toward."""

    def way(self, picks: Picks) -> Way:
        if picks not in self._ways:
            chosen = [self.foes[pick] for pick in picks]
            counted = tuple(place for place, tie in self._ties if not tie.foes.isdisjoint(chosen))
            forced = (*self._given, *filter(self._crowds.__contains__, counted)) if picks else ()
            obeyed = sum(quota.is_met([(self.id, foe) for foe in chosen]) for quota in self.own)
            self._ways[picks] = Way(tuple(chain(*zip(self.rows, picks, strict=False))), obeyed, counted, forced)
        return self._ways[picks]

    def at_most(self, measure: Callable[[Way], float]) -> float:
        """No way of its has more."""
        idle = measure(self.way(()))
        singly = sorted((measure(self.way((pick,))) for pick in self.foes), reverse=True)[: len(self.rows)]
        if len(singly) < 2:
            return max((idle, *singly))
        return min(idle + sum(singly), measure(Way((), len(self.own), tuple(self.reach), ())))


def ties_and_creatures(
    prompt: Declare, is_free: Callable[[ObjectId, Entity], bool]
) -> tuple[list[Tie], list[Creature]]:
    rows: dict[ObjectId, list[int]] = {}
    for row, combatant in enumerate(prompt.combatants):
        rows.setdefault(combatant.creature, []).append(row)
    everyone, foes = frozenset(rows), frozenset(foe for each in prompt.combatants for foe in each.candidates)
    own: dict[ObjectId, list[Quota]] = {id: [] for id in rows}
    ties = [Tie.of(quota, is_requirement=False) for quota in prompt.restrictions]
    for quota in prompt.requirements:
        if len(quota.creatures) == 1 and quota.creatures[0] in own and not quota.given:
            own[quota.creatures[0]].append(quota)
        else:
            ties.append(Tie.of(quota, is_requirement=True))
    if prompt.not_alone:
        ties.append(Tie(everyone, foes, 2, None, frozenset(prompt.not_alone)))
    # Only what is asked for is worth declaring, unless one creature may be needed as another's company.
    wanted = {foe for quota in prompt.requirements for foe in quota.foes}
    wanted.update(foe for tie in ties if tie.least and not tie.is_requirement for foe in tie.foes)
    options = {}
    for id, places in rows.items():
        candidates = enumerate(prompt.combatants[places[0]].candidates)
        options[id] = {pick: foe for pick, foe in candidates if foe in wanted and is_free(id, foe)}
    for crowd in prompt.crowds:
        if crowd.attacker in wanted:
            around = Tie(everyone, frozenset({crowd.attacker}), crowd.least, crowd.most, is_crowd=True)
            able = frozenset(id for id in rows if crowd.attacker in options[id].values())
            ties = [*(tie.within(around, able) for tie in ties), around]
    return ties, [Creature(id, places, options[id], own[id], ties) for id, places in rows.items()]


def like_foes(ties: Sequence[Tie], creatures: Iterable[Creature]) -> list[dict[Entity, list[int]]]:
    """Foes that could trade places, each with the ties that are about it alone. Those ties are in matching order."""
    marks: defaultdict[Entity, Counter[Hashable]] = defaultdict(Counter)
    alone: defaultdict[Entity, list[tuple[int, int]]] = defaultdict(list)
    shapes: dict[Tie, int] = {}
    for place, tie in enumerate(ties):
        shape = shapes.setdefault(tie if len(tie.foes) > 1 else tie._replace(foes=frozenset()), len(shapes))
        for foe in tie.foes:
            marks[foe][shape] += 1
            alone[foe] += [(shape, place)] * (len(tie.foes) == 1)
    for creature in creatures:
        for foe in creature.foes.values():
            marks[foe]["open to", creature.id] += 1
        for nth, quota in enumerate(creature.own):
            for foe in quota.foes:
                marks[foe][creature.id, (nth,) if quota.foes[1:] else (quota.least, quota.most)] += 1
    sorts: defaultdict[Hashable, dict[Entity, list[int]]] = defaultdict(dict)
    for foe, its in marks.items():
        sorts[frozenset(its.items())][foe] = [place for _, place in sorted(alone[foe])]
    return list(sorts.values())
