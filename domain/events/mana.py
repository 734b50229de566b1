"""Amounts of mana as events and pools hold them, and as they are written."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.events.values import Mana

MOST_SYMBOLS = 100
"""A symbol that is repeated more often is written once with its count, as `{G}×243`."""
MOST_LETTERS = 1_000
"""Of each type, in a text that has a letter for each mana."""


def total(mana: Iterable[Mana]) -> int:
    return sum(each.count for each in mana)


def by_type(mana: Iterable[Mana]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for each in mana:
        counts[each.type] = counts.get(each.type, 0) + each.count
    return counts


def merged(mana: Iterable[Mana]) -> tuple[Mana, ...]:
    """The one way to record some mana: in order, with neighbours that are alike as one entry."""
    entries: list[Mana] = []
    for each in mana:
        if entries and entries[-1].is_like(each):
            entries[-1] = replace(each, count=entries[-1].count + each.count)
        else:
            entries.append(each)
    return tuple(entries)


def letters(runs: Iterable[tuple[str, int]]) -> str:
    """A letter for each mana, as far as `MOST_LETTERS` goes."""
    text = ""
    for type, count in runs:
        text += type * min(count, MOST_LETTERS - text.count(type))
    return text


def written(runs: Iterable[tuple[str, int]]) -> str:
    """Symbols, each given without its braces and with how many there are of it."""
    return "".join(f"{{{each}}}" * count if count <= MOST_SYMBOLS else f"{{{each}}}×{count}" for each, count in runs)
