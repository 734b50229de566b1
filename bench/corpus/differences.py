"""How two meanings of a card differ, in a few words."""

from collections.abc import Iterator
from typing import Any

from bench.corpus.probe import CLASS, DEFAULTS

_LONGEST = 160


def difference(old: Any, new: Any) -> str | None:
    if new["gap"] and not old["gap"]:
        return f"lost support: {new['gap']}"
    if old["gap"] and not new["gap"]:
        return "gained support"
    # A line that only one side reaches shows in whatever leads to it.
    shared = [(line, tree, new["lines"][line]) for line, tree in old["lines"].items() if line in new["lines"]]
    found = [*_changes(old["card"], new["card"], "card")]
    found += [change for _, before, after in shared for change in _changes(before, after, "line")]
    found += [] if found else [f"no longer reads {line!r}" for line in _lost(old, new)]
    if not found:
        return None
    more = f" (and {len(found) - 1} more)" if found[1:] else ""
    return f"different {'by hand' if new['gap'] else 'tree'}: {found[0]}{more}"


def _lost(old: Any, new: Any) -> list[str]:
    """Text that a tree still holds, and that is no longer understood."""
    held = repr([new["card"], *new["lines"].values()])
    return [line for line in old["lines"] if line not in new["lines"] and repr(line) in held]


def _changes(old: Any, new: Any, place: str) -> Iterator[str]:
    """A field that only one side has is no change while it is at its default."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old[CLASS] == new[CLASS]:
        before, after = old[DEFAULTS] | _fields(old), new[DEFAULTS] | _fields(new)
        for name in before | after:
            if name in old or name in new or (name in before and name in after):
                yield from _changes(before.get(name, ...), after.get(name, ...), f"{old[CLASS]}.{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for one, other in zip(old, new, strict=True):
            yield from _changes(one, other, place)
    else:
        yield f"{place}: {_short(old)} -> {_short(new)}"


def _fields(node: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in node.items() if name not in (CLASS, DEFAULTS)}


def _short(value: Any) -> str:
    return text if len(text := _shown(value)) <= _LONGEST else text[:_LONGEST] + "…"


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return f"{value[CLASS]}({', '.join(f'{name}={_shown(each)}' for name, each in _fields(value).items())})"
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return "(no such field)" if value is ... else repr(value)
