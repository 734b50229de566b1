"""Finding a way to pay a mana cost. Pure search: it knows mana as counts of letters, and nothing of the game.

Mana from a snow source is written in lower case.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, islice, product
from operator import mul
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from domain.abilities.mana_cost import printed_value, spelled, symbols, tally
from domain.abilities.mana_mix import NO_MANA, Mix, mix_of
from domain.events.terms import MANA_TYPES

T = TypeVar("T")
GENERIC = "N"
"""Stands for help that pays only generic mana, as delve does."""
ANY = MANA_TYPES + MANA_TYPES.lower()
MOST_CONVERTERS = 4
"""Sources that themselves cost mana, in one payment. A player can use more by hand."""
MOST_TRIALS = 60
"""Sets of sources that one payment tries to spare for one other card."""


class Yield(NamedTuple):
    """One way to use a source."""

    costly: bool
    """It takes more than tapping: life, a sacrifice or some side effect."""
    mana: Mix
    cost: str = ""


class Supply(Struct, Generic[T], frozen=True, gc=False):
    rank: int
    """Lower ranks are used first."""
    yields: tuple[Yield, ...]
    uses: tuple[T, ...]
    """The caller's handle for each yield."""


Kind: TypeAlias = tuple[int, tuple[Yield, ...]]
"""The rank and the yields that interchangeable sources share."""


Pips: TypeAlias = tuple[str, int]
"""Symbols that are not generic: the letters of the mana that can pay one, and how many there are."""


class Need(NamedTuple):
    pips: tuple[Pips, ...]
    generic: int

    @property
    def total(self) -> int:
        return sum(count for _, count in self.pips) + self.generic


class Plan(Struct, Generic[T], frozen=True, gc=False):
    uses: list[T]
    costly: bool
    pips_paid: Mix
    generic: int
    taken: tuple[tuple[Supply[T], Yield], ...] = ()
    """The source and the yield behind each use."""

    @property
    def harm(self) -> tuple[int, int, int]:
        """What it gives up: more than tapping, then mana, then sources with other uses."""
        costly = made = ranks = 0
        for supply, option in self.taken:
            costly, ranks = costly + option.costly, ranks + supply.rank
            made += option.mana.total - printed_value(option.cost)
        return costly, made, ranks


@lru_cache(2**12)
def needs(cost: str) -> tuple[Need, ...]:
    """The ways to read a cost, cheapest first: `{2/W}` can be paid in two."""
    readings: list[list[tuple[str, int, int]]] = []
    for symbol, count in tally(cost).items():
        parts = symbol.split("/")
        letters = "".join(part for part in parts if part in MANA_TYPES)
        pip = letters + (MANA_TYPES if "S" in parts else letters).lower()
        generic = sum(int(part) for part in parts if part.isdigit())
        as_pips = range(count + 1) if pip and generic else (count if pip else 0,)
        readings.append([(pip, some, generic * (count - some)) for some in as_pips])
    found = set()
    for choice in product(*readings):
        pips = sum((Counter({pip: count}) for pip, count, _ in choice), Counter[str]())
        found.add(Need(tuple(sorted(pips.items(), key=_scarcity)), sum(generic for _, _, generic in choice)))
    return tuple(sorted(found, key=lambda need: (need.total, need)))


def _scarcity(pips: Pips) -> tuple[int, str]:
    return len(pips[0]), pips[0]


class Planner(Generic[T]):
    """Sources that yield the same are interchangeable, so the search is over kinds of source, not over sources."""

    def __init__(self, floating: Mix, supplies: Sequence[Supply[T]]) -> None:
        groups: dict[Kind, list[Supply[T]]] = {}
        for supply in supplies:
            groups.setdefault((supply.rank, supply.yields), []).append(supply)
        self._stock = _stock(floating, tuple(groups), tuple(map(len, groups.values())))
        self._groups = [groups[kind] for kind in self._stock.kinds]

    def with_floating(self, more: Mix) -> "Planner[T]":
        return Planner(self._stock.floating + more, [each for group in self._groups for each in group])

    def can_pay(self, cost: str) -> bool:
        return _first_way(self._stock, cost) is not None

    def plan(self, cost: str) -> Plan[T] | None:
        if (way := _first_way(self._stock, cost)) is None:
            return None
        pools = list(map(iter, self._groups))
        taken = tuple([(next(pools[use.group]), use.option) for use in way.used])
        handles = [supply.uses[use.which] for (supply, _), use in zip(taken, way.used, strict=True)]
        return Plan(handles, any(use.option.costly for use in way.used), way.pips_paid, way.generic, taken)

    def best(self, cost: str, hand: Sequence[str] = ()) -> Plan[T] | None:
        """Slower than `plan`, for the payment itself: it wastes no mana that it need not, and does no more harm than
        that to keep open the colors of the costs in `hand`, the earlier ones first."""
        if (best := self._thrifty(cost)) is None:
            return None
        harm = best.harm
        kept: list[Supply[T]] = []
        spare = self._stock.most - self._stock.floating.total - harm[1]
        for wish in dict.fromkeys(wish for wish in hand if printed_value(wish) <= spare):
            colors = spelled([symbol for symbol in symbols(wish) if not (symbol.isdigit() or "P" in symbol)])
            for more in islice(self._without(kept)._ways_to_make(colors.replace("{X}", ""), kept), MOST_TRIALS):
                plan = self._without(kept + more)._thrifty(cost)
                if plan and all(new <= old for new, old in zip(plan.harm, harm, strict=True)):
                    best, kept = plan, kept + more
                    break
        return best

    def _thrifty(self, cost: str) -> Plan[T] | None:
        """Leaves out one source after another for as long as that wastes less."""
        planner, plan = self, self.plan(cost)
        while plan and plan.taken and self._stock.floating.total + plan.harm[1] > plan.pips_paid.total + plan.generic:
            used = {(supply.rank, supply.yields): supply for supply, _ in plan.taken}
            groups = zip(planner._stock.kinds, planner._groups, strict=True)
            trials = [planner._without([supply]) for supply in used.values()]
            trials += [planner._without(group) for kind, group in groups if kind in used]
            found = [(other.harm[:2], trial, other) for trial in trials if (other := trial.plan(cost))]
            if not found or (least := min(found, key=lambda each: each[0]))[0] >= plan.harm[:2]:
                break
            _, planner, plan = least
        return plan

    def _without(self, spared: Sequence[Supply[T]]) -> "Planner[T]":
        gone = set(map(id, spared))
        return Planner(self._stock.floating, [each for group in self._groups for each in group if id(each) not in gone])

    def _ways_to_make(self, colors: str, kept: list[Supply[T]]) -> Iterator[list[Supply[T]]]:
        """The sources that could make those colors together with `kept`, the fewest first."""
        wanted = set(colors + colors.lower())
        useful = [group for group in self._groups if any(wanted & set(option.mana.types) for option in group[0].yields)]
        for size in range(len(symbols(colors)) + 1):
            for chosen in islice(combinations_with_replacement(range(len(useful)), size), 10 * MOST_TRIALS):
                more = [each for kind in dict.fromkeys(chosen) for each in useful[kind][-chosen.count(kind) :]]
                if len(more) == size and Planner(NO_MANA, kept + more).can_pay(colors):
                    yield more


class _Use(NamedTuple):
    group: int
    which: int
    option: Yield
    worth: tuple[int, int]
    """The source's rank and the number of its yields: what is lost by using it."""


class _Way(NamedTuple):
    used: list[_Use]
    pips_paid: Mix
    generic: int


class _Stock(Struct, eq=False):
    """All that the search knows of a player's mana. The same comes up turn after turn, and at many tables."""

    floating: Mix
    kinds: tuple[Kind, ...]
    counts: tuple[int, ...]
    most: int
    net: int
    """The most that is left after paying for the sources that cost mana."""

    def may_cover(self, need: Need) -> bool:
        """A search that fails takes far longer than one that succeeds, and this spares most of them."""
        return need.total <= self.net and all(count <= _most_of(self, letters) for letters, count in need.pips)


@lru_cache(2**14)
def _most_of(stock: _Stock, letters: str) -> int:
    def among(mana: Mix) -> int:
        return sum([count for letter, count in mana.runs if letter in letters])

    each = (max([among(option.mana) for option in yields]) for _, yields in stock.kinds)
    return among(stock.floating) + sum(map(mul, each, stock.counts))


@lru_cache(2**12)
def _stock(floating: Mix, kinds: tuple[Kind, ...], counts: tuple[int, ...]) -> _Stock:
    count = dict(zip(kinds, counts, strict=True))
    most = sum(max(option.mana.total for option in kind[1]) * count[kind] for kind in kinds)
    kinds = tuple(sorted(kinds, key=lambda kind: (all(way.costly for way in kind[1]), kind[0], len(kind[1]))))
    net = sum(max(0, *[way.mana.total - needs(way.cost)[0].total for way in kind[1]]) * count[kind] for kind in kinds)
    return _Stock(floating, kinds, tuple(map(count.__getitem__, kinds)), floating.total + most, floating.total + net)


@lru_cache(2**14)
def _first_way(stock: _Stock, cost: str) -> _Way | None:
    affordable = [need for need in needs(cost) if stock.may_cover(need)]
    if not affordable:
        return None
    options = [
        _Use(number, which, option, (rank, len(yields)))
        for number, (rank, yields) in enumerate(stock.kinds)
        for which, option in enumerate(yields)
    ]
    options.sort(key=lambda use: use.option.costly)
    gentle = [use for use in options if not use.option.costly]
    for allowed in (gentle, options) if len(gentle) < len(options) else (gentle,):
        free = [use for use in allowed if not use.option.cost]
        converters = [use for use in allowed if use.option.cost]
        for size in range(min(MOST_CONVERTERS, sum(stock.counts[g] for g in {c.group for c in converters})) + 1):
            for chosen, need in product(combinations_with_replacement(converters, size), affordable):
                if found := _way_with(stock, free, chosen, need):
                    return found
    return None


def _way_with(stock: _Stock, free: list[_Use], converters: tuple[_Use, ...], need: Need) -> _Way | None:
    left = list(stock.counts)
    steps: list[Pips | _Use] = []
    for converter in converters:
        left[converter.group] -= 1
        price = needs(converter.option.cost)[0]
        steps += [*price.pips, (ANY, price.generic), converter]
    if left and min(left) < 0:
        return None
    if (found := _Search(free, (*steps, *need.pips), need.generic).cover(stock.floating, tuple(left))) is None:
        return None
    path, rest = found
    paid = mix_of(advance.paid for advance in path if advance.to.at >= len(steps))
    return _Way([advance.use for advance in path if advance.use] + rest, paid, need.generic)


class _Point(NamedTuple):
    at: int
    done: int
    """How many of that step's pips are paid."""
    floating: Mix
    left: tuple[int, ...]


class _Advance(NamedTuple):
    to: _Point
    use: _Use | None = None
    paid: tuple[str, int] = ("", 0)


class _Search:
    """Depth first, over steps that each pay some pips or add what a converter yields."""

    def __init__(self, free: list[_Use], steps: tuple[Pips | _Use, ...], generic: int) -> None:
        self.free, self.steps, self.generic = free, steps, generic

    def cover(self, floating: Mix, left: tuple[int, ...]) -> tuple[list[_Advance], list[_Use]] | None:
        """How the steps are taken, and the sources that then pay the generic part."""
        seen: set[object] = set()
        path: list[_Advance] = []
        branches: list[Iterator[_Advance]] = [iter([_Advance(_Point(0, 0, floating, left))])]
        while branches:
            if (advance := next(branches[-1], None)) is None:
                branches.pop()
                continue
            path[len(branches) - 1 :] = [advance]
            at, done, floating, left = advance.to
            while at < len(self.steps) and not isinstance(step := self.steps[at], _Use) and done == step[1]:
                at, done = at + 1, 0
            if at == len(self.steps):
                if (rest := self.generically(self.generic - floating.total, list(left))) is not None:
                    return path, rest
            elif (key := (at, done, mix_of(sorted(floating.runs)), left)) not in seen:
                seen.add(key)
                branches.append(self._advances(_Point(at, done, floating, left)))
        return None

    def _advances(self, point: _Point) -> Iterator[_Advance]:
        at, done, floating, left = point
        if isinstance(step := self.steps[at], _Use):
            yield _Advance(_Point(at + 1, 0, floating + step.option.mana, left), step)
            return
        pip, count = step
        for letter in floating.types:
            if letter in pip:
                spare = self._spare(floating, letter, at)
                taken = max(1, min(count - done, spare))
                yield _Advance(_Point(at, done + taken, floating.less(letter, taken), left), None, (letter, taken))
                if spare > 0:
                    return
        for use in self.free:
            for letter in use.option.mana.types if left[use.group] else ():
                if letter in pip:
                    fewer = (*left[: use.group], left[use.group] - 1, *left[use.group + 1 :])
                    yield _Advance(
                        _Point(at, done + 1, floating + use.option.mana.less(letter), fewer), use, (letter, 1)
                    )

    def _spare(self, floating: Mix, letter: str, at: int) -> int:
        """How much of a letter's first run no later pip could want. To spend that at once can never be a mistake."""
        later = sum(step[1] for step in self.steps[at + 1 :] if not isinstance(step, _Use) and letter in step[0])
        return min(next(count for each, count in floating.runs if each == letter), floating.count(letter) - later)

    def generically(self, amount: int, left: list[int]) -> list[_Use] | None:
        best: dict[int, _Use] = {}
        for use in self.free:
            if use.option.mana.total > (best[use.group].option.mana.total if use.group in best else 0):
                best[use.group] = use
        used: list[_Use] = []
        while amount > 0:
            open_ = [use for use in best.values() if left[use.group]]
            if not open_:
                return None
            # Never overpay if it can be helped, and draw on the most plentiful kind so that every color stays open.
            use = min(open_, key=lambda u: (u.option.costly, u.option.mana.total > amount, u.worth, -left[u.group]))
            left[use.group] -= 1
            amount -= use.option.mana.total
            used.append(use)
        return used
