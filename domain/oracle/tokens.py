"""Rules text as a stream of words, symbols and quotations."""

import re
from typing import Any

_PREFIX = re.compile(r"^(• |[IVX, ]+ — )?([A-Z0-9][^—.:{}\"\n]*) — ", re.MULTILINE)
_MEANINGFUL_PREFIX = re.compile(
    r"[IVX, ]+|\d.*|(When|Whenever|At|Choose|If|An?) .*|Boast|Exhaust|Forecast|Max speed|Solved|To solve"
    r"|Companion|Visit|Prize|Power-up|Partner|Friends forever|.* villainous choice"
)
TOKEN = re.compile(
    r"""\{[^}]+\}
    | "[^"]*" | «[^»]+»
    | [+-]?(?:\d+|X|\*)/[+-]?(?:\d+|X|\*)
    | [+-](?:\d+|X)\b
    | \d{1,3}(?:,\d{3})+
    | (?:(?:[Nn]on-)?(?:C'tans?|Time\ Lords?)|\w'[A-Z]\w+|Urza's|and/or)\b
    | \w+n't | \w+(?:-\w+)* | '(?:s|re|ve)\b | \n | \S""",
    re.VERBOSE,
)


def has_ability_word(text: str) -> bool:
    found = _PREFIX.match(text)
    return found is not None and not _MEANINGFUL_PREFIX.fullmatch(found[2])


def _blanked(found: re.Match[str]) -> str:
    """Ability words and flavor words have no rules meaning (CR 207.2c-d)."""
    return found[0] if _MEANINGFUL_PREFIX.fullmatch(found[2]) else (found[1] or "").ljust(len(found[0]))


class Tokens:
    """What the parsers read. `words` is in lower case, and ends with an empty word."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.raw: list[str] = []
        self.spans: list[tuple[int, int]] = []
        for found in TOKEN.finditer(_PREFIX.sub(_blanked, text) if "—" in text else text):
            self.raw.append(token := found[0])
            self.spans.append(found.span())
            if token[-1] != '"':
                continue
            # Punctuation inside a closing quotation mark also belongs to the sentence around it.
            goes_on = re.match(r" [a-z]", text[found.end() : found.end() + 2])
            if token.endswith(',"') or (token.endswith(('."', ".'\"")) and not goes_on):
                self.raw.append(token.rstrip("'\"")[-1])
                self.spans.append((found.end(), found.end()))
        self.end = len(self.raw)
        self.raw.append("")
        self.words = [token.lower() for token in self.raw]
        self.furthest = 0
        """The first token that no parser has got past."""
        self.memo: dict[tuple[str, int], tuple[int, Any] | None] = {}
        """For a category at a token, where its longest match ends, and its meaning."""

    def between(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if end > start else ""

    def sentence_at(self, index: int) -> str:
        index = min(index, self.end - 1)
        start = max((i + 1 for i in range(index) if self.raw[i] in (".", "\n")), default=0)
        end = next((i + 1 for i in range(index, self.end) if self.raw[i] in (".", "\n")), self.end)
        return self.between(start, end).strip()
