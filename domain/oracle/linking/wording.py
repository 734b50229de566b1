"""Names an ability's lasting clauses, and the noun phrases that its pronouns refer to, by their words.

A game stores these names. They therefore depend on as little of the grammar as they can: a part that is alone of its
kind needs no words, and a part that is alone in its sentence goes by that whole sentence.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from domain.abilities.node import Node
from domain.oracle.tokens import Tokens


def names_of(parts: Mapping[int, Node], tokens: Tokens, *, alone: bool) -> dict[int, str]:
    """`parts` are as they were parsed, in the order of the text. `alone` is whether a single one needs no words."""
    if alone and len(parts) == 1:
        return dict.fromkeys(parts, "")
    spans = {nth: _span(part, tokens) for nth, part in parts.items()}
    sentences = Counter(tokens.sentence_at(start) for start, _ in spans.values())
    names, said = {}, Counter[str]()
    for nth, (start, end) in spans.items():
        words = sentence if sentences[sentence := tokens.sentence_at(start)] == 1 else tokens.between(start, end)
        said[words] += 1
        names[nth] = words if said[words] == 1 else f"{words} ({said[words]})"
    return names


def _span(part: Node, tokens: Tokens) -> tuple[int, int]:
    """The fewest tokens whose meaning holds it."""
    parsed = sorted(
        ((start, *found) for (_, start), found in tokens.memo.items() if found),
        key=lambda each: (each[1] - each[0], each[0]),
    )
    return next(((start, end) for start, end, meaning in parsed if part in _nodes(meaning)), (0, tokens.end))


def _nodes(meaning: object) -> Iterator[Node]:
    if isinstance(meaning, Node):
        yield from meaning.walk()
    for each in meaning if isinstance(meaning, tuple) else ():
        yield from _nodes(each)
