"""Turns attempts to attack and block into the legal declaration that keeps most of them."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice

from domain.engine.prompts import Declare, Picks
from server.scenarios.schema import Attack, Block
from server.scenarios.table import Table

_MOST_TRIES = 5_000


def attack(prompt: Declare, attempts: Sequence[Attack], table: Table) -> tuple[Picks, list[Attack]]:
    """The picks, and the attempts that wait for a later combat because no creature is able."""
    wanted, waiting = _proposed(prompt), []
    rows = {combatant.creature: row for row, combatant in enumerate(prompt.combatants) if row not in dict(wanted)}
    for attempt in attempts:
        able = table.find(attempt.card, rows)
        if not able:
            waiting.append(attempt)
        for creature in able:
            candidates = prompt.combatants[rows[creature]].candidates
            if defenders := table.find(attempt.defender, candidates) if attempt.defender else candidates:
                wanted.append((rows.pop(creature), candidates.index(defenders[0])))
                break
    return _most_of(prompt, wanted), waiting


def block(prompt: Declare, attempts: Sequence[Block], table: Table) -> Picks:
    able = [combatant.creature for combatant in prompt.combatants]
    wanted = _proposed(prompt)
    own = [creature for row, creature in enumerate(able) if row not in dict(wanted)]
    for attempt in attempts:
        for blocker in table.find(attempt.card, own)[:1]:
            # A creature that can block several attackers has a row for each.
            rows = [row for row, creature in enumerate(able) if creature == blocker]
            row = next((row for row in rows if row not in dict(wanted)), rows[0])
            candidates = prompt.combatants[row].candidates
            blocked = [candidates[pick] for other, pick in wanted if other in rows]
            attackers = table.find(attempt.attacker, [id for id in candidates if id not in blocked])
            wanted += [(row, candidates.index(attacker)) for attacker in attackers[:1]]
    return _most_of(prompt, wanted)


def _proposed(prompt: Declare) -> list[tuple[int, int]]:
    return list(zip(prompt.proposed[::2], prompt.proposed[1::2], strict=True))


def without_last(prompt: Declare, picks: Picks, dropped: int) -> Picks:
    """After a declaration whose costs could not be paid."""
    return _most_of(prompt, list(zip(picks[::2], picks[1::2], strict=True))[:-dropped])


def _most_of(prompt: Declare, wanted: list[tuple[int, int]]) -> Picks:
    kept = chain.from_iterable(combinations(wanted, size) for size in range(len(wanted), -1, -1))
    declarations = (picks for pairs in islice(kept, _MOST_TRIES) for picks in _completed(prompt, pairs))
    return next((picks for picks in declarations if prompt.fault(picks) is None), prompt.default)


def _completed(prompt: Declare, pairs: Sequence[tuple[int, int]]) -> Iterator[Picks]:
    """As it is, then with what requirements force, which the prompt's default holds."""
    declared = {row for row, _ in pairs}
    forced = [pair for pair in zip(prompt.default[::2], prompt.default[1::2], strict=True) if pair[0] not in declared]
    yield tuple(chain.from_iterable(pairs))
    yield tuple(chain.from_iterable((*pairs, *forced)))
