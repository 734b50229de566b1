r"""Wording that too few cards have to deserve a phrase, said again in the ordinary rules language.

Each line of the files in this folder is `card name | digest of the real text | restatement`. The reader finds an entry
by its digest alone, since all that it is given of a card is a line. In a restatement, `\n` begins a paragraph, `\n\n`
begins another ability, and `"1"` stands for the first quotation of the real text.
"""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
MOST_PARAGRAPHS = 8
"""That one entry can stand for."""


class Restatement(NamedTuple):
    card: str
    digest: str
    text: str


def digest_of(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def entries() -> Iterator[Restatement]:
    for path in sorted(FOLDER.glob("*.txt")):
        for row in path.read_text("utf-8").splitlines():
            yield Restatement(*row.split(" | ", 2))


@cache
def by_digest() -> dict[str, str]:
    return {entry.digest: entry.text for entry in entries()}


def restated(line: str) -> str:
    """The line as the grammar is to read it.

    Entries stand for paragraphs, because a spell's are joined into one line, and splice and fuse add more in play.
    """
    paragraphs, said = line.split("\n"), []
    while paragraphs:
        for count in range(min(len(paragraphs), MOST_PARAGRAPHS), 0, -1):
            real = "\n".join(paragraphs[:count])
            if text := by_digest().get(digest_of(real)):
                break
        said.append(_filled(text, real) if text else real)
        del paragraphs[:count]
    return "\n".join(said)


def _filled(text: str, real: str) -> str:
    """A quotation is the text of a granted ability, which players see and events record, so it stays the real one."""
    text = text.replace(r"\n", "\n")
    for nth, quotation in enumerate(re.findall(r'"[^"]*"', real), 1):
        text = text.replace(f'"{nth}"', quotation)
    return text
