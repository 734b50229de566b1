"""An explanation as lines of plain text."""

from collections.abc import Iterator

from domain.events.values import Characteristics, with_names
from projections.view import Words, joined_text
from projections.why.explanation import Account, Cited, Explanation, Reason


def explanation_text(explanation: Explanation) -> Iterator[str]:
    for place, chain in enumerate(explanation.chains):
        yield from [""] if place else []
        for depth, reason in enumerate(chain.reasons):
            rule = f"  [CR {reason.rule}{f': {reason.gist}' if reason.gist else ''}]" if reason.rule else ""
            yield f"{'because ' if depth else ''}{_numbered(reason)}{rule}"
            details = [] if reason.card is None else list(_card(explanation.faces[reason.card]))
            details += [line for account in reason.accounts for line in _account(account)]
            yield from (f"    {line}" for line in details)
        yield from ["and so on: ask about the last of these"] if chain.cut else []
    yield from _more(explanation.more, "")


def _numbered(happening: Reason | Cited) -> str:
    number = happening.event or happening.line
    return f"{f'#{number} ' if number else ''}{joined_text(happening.words)}"


def _card(face: Characteristics) -> Iterator[str]:
    kinds = " — ".join(filter(None, map(" ".join, ((*face.supertypes, *face.types), face.subtypes))))
    size = "" if face.power is None else f"{face.power}/{face.toughness}"
    yield "| " + "  ".join(filter(None, (face.name, face.mana_cost, kinds, size)))
    for ability in face.abilities:
        yield from (f"| {line}" for line in with_names(ability, face.name).split("\n"))


def _account(account: Account) -> Iterator[str]:
    yield f"{joined_text(account.words)}:"
    for entry in account.entries:
        yield f"  {_ruled(entry.words, entry.rule)}"
        yield from (f"    {_numbered(cited)}{f' ×{cited.times}' * (cited.times > 1)}" for cited in entry.events)
        yield from _more(entry.more, "    ")
    yield from _more(account.more, "  ")


def _ruled(words: Words, rule: str) -> str:
    return joined_text(words) + (f"  [CR {rule}]" if rule else "")


def _more(count: int, indent: str) -> list[str]:
    return [f"{indent}and {count} more"] if count else []
