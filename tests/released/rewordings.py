"""Wording is no part of any format. Where today's history says the same in other words, both lose what differs."""

import re
from itertools import groupby

_DIFFERENCES = [
    (r"\w+'s (?=Neheb|Moraug)", ""),
    (r"( triggers| casts .*| activates .*?): .*", r"\1"),
    (r"( casts .*?) (with (?!X)\w+|without paying its mana cost)", r"\1"),
    (r"( ×\d+ each deal| deals)( \d+ damage).*", r" deals\2"),
    (r"( loses the game| does not resolve| counts \d+| rewinds the game| takes| scries \d+| surveils \d+).*", r"\1"),
    (r" from (the|their|[\w ]+'s) (hand|library|graveyard)", r" from \2"),
    (r".* puts (.*?)( from the battlefield)? (into|on top of|on the bottom of) their (\w+)", r"\1 to \4"),
    (r"(.*) (returns? to|(?:is|are) put (?:into|on top of)) [\w ]+'s (\w+).*", r"\1 to \3"),
    (r"( dies?), .*", r"\1"),
    (r".*'s library gets .*|(A card is|\d+ cards are) put .*", ""),
    (r" \(in place of .*?\)", ""),
    (r" 2 times", " twice"),
    (r"^(Choose what to \w+: )[^:]*: ", r"\1"),
]


def in_common_words(node):
    """Of what a release said or what is said today, as JSON."""
    if isinstance(node, list):
        return list(map(in_common_words, node))
    if not isinstance(node, dict):
        return node
    node = {
        name: _common(child) if name in ("text", "name") and isinstance(child, str) else child
        for name, child in node.items()
    }
    if "history" not in node:
        return {name: in_common_words(child) for name, child in node.items()}
    numbers, counting = node.pop("numbers", None), list(range(1, len(node["history"]) + 1))
    if numbers in (None, counting):  # Only the numbers of events outlast the joining of lines.
        numbers = [None] * len(counting)
    lines = [
        (line, number) for line, number in zip(map(_line, node.pop("history")), numbers, strict=True) if line["text"]
    ]
    # Lines that were apart may now be one.
    return in_common_words(node) | {"history": [next(alike) for _, alike in groupby(lines, key=lambda each: each[0])]}


def _line(line):
    if isinstance(line, list):
        return {"turn": line[0], "text": _common(line[1])}
    text = "".join(word if isinstance(word, str) else word["name"] for word in line["words"])
    return {name: value for name, value in line.items() if name != "words"} | {"text": _common(text)}


def _common(text):
    for pattern, replacement in _DIFFERENCES:
        text = re.sub(pattern, replacement, text, flags=re.DOTALL)
    return text
