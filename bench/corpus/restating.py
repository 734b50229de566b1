"""Writes restatements, and finds the entries that have gone stale."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from rapidfuzz import fuzz

from bench.corpus.differences import difference
from bench.corpus.probe import Probe
from bench.corpus.results import chosen_cards, compiled
from domain.cards.facts import CardFacts
from domain.cards.names import name_key
from domain.oracle import restatements
from domain.oracle.cards import lines_of_face
from domain.oracle.restatements import MOST_PARAGRAPHS, Restatement, by_digest, digest_of, entries
from server.system.errors import Unusable

_MOST_TRIED = 4


def restate(probe: Probe, name: str, text: str, words: str, against: str | None) -> tuple[str, str | None]:
    """Writes the entry. Returns the real text that it stands for, and how it changes the card."""
    label, facts = next(iter(chosen_cards([name]).items()))
    text = text.strip().replace("\n", r"\n")
    old = compiled(against, {label: facts})[label].meaning if against else _meaning(probe, facts, {})
    texts = [real for real in _texts(probe, facts) if words.lower() in real.lower()]
    if not texts:
        raise Unusable(f"{facts.name} has no line with the words {words!r}")
    if text.replace(r"\n", "\n") in texts:
        raise Unusable(f"that is the real text of {facts.name}: say it in other words")
    texts.sort(key=lambda real: -fuzz.token_sort_ratio(_unquoted(real), _unquoted(text)))
    changes = {real: difference(old, _meaning(probe, facts, {digest_of(real): text})) for real in texts[:_MOST_TRIED]}
    real = min(changes, key=lambda real: (changes[real] is not None, str(changes[real]).startswith("lost")))
    if _readable(probe, facts, real, text):
        _write(Restatement(facts.name, digest_of(real), text))
        return real, changes[real]
    raise Unusable(f"{facts.name}: nothing was written, as this cannot stand for {real!r}: {changes[real] or text}")


def stale(probe: Probe) -> Iterator[tuple[str, str]]:
    """Each entry's card, with what is wrong with the entry."""
    seen = set()
    for entry in entries():
        try:
            cards = chosen_cards([entry.card]).values()
        except Unusable:
            cards = ()
        found = [(facts, real) for facts in cards for real in _texts(probe, facts) if digest_of(real) == entry.digest]
        if entry.digest in seen:
            yield entry.card, "another entry stands for the same text"
        elif not found:
            yield entry.card, f"no card of this name has text with the digest {entry.digest}"
        elif not _readable(probe, *found[0], entry.text):
            yield entry.card, f"the restatement is not understood: {entry.text}"
        elif not difference(_meaning(probe, found[0][0], {}), _meaning(probe, found[0][0], {entry.digest: ""})):
            yield entry.card, f"not needed, as the grammar reads the real text: {found[0][1]}"
        seen.add(entry.digest)


def _unquoted(text: str) -> str:
    return re.sub(r'"[^"]*"', '""', text)


def _meaning(probe: Probe, facts: CardFacts, instead: dict[str, str]) -> Any:
    """With these entries in force. An empty one is as good as none. It passes through JSON, as a commit's does."""
    by_digest.cache_clear()
    by_digest().update(instead)
    probe.readings.clear()
    return msgspec.json.decode(msgspec.json.encode(probe.compile(facts)[0]))


def _readable(probe: Probe, facts: CardFacts, real: str, text: str) -> bool:
    """Whether the card, with this restatement, has an understood line that holds the real text."""
    lines = _meaning(probe, facts, {digest_of(real): text})["lines"]
    return any(f"\n{real}\n" in f"\n{line}\n" and "[By hand" not in line for line in lines)


def _texts(probe: Probe, facts: CardFacts) -> list[str]:
    """All that an entry could stand for: each run of paragraphs in a line that is read for the card."""
    read = _meaning(probe, facts, {})["lines"]
    printed = (line for position, face in enumerate(facts.faces) for line in lines_of_face(face, position))
    lines = (line.split("\n") for line in {**probe.reached(printed), **read} if "[By hand" not in line)
    runs = (each[i : i + n] for each in lines for n in range(1, MOST_PARAGRAPHS + 1) for i in range(len(each)))
    return list(dict.fromkeys(map("\n".join, runs)))


def _write(new: Restatement) -> None:
    """In place of any entry for the same text."""
    rows = [*(entry for entry in entries() if entry.digest != new.digest), new]
    for letter in {_letter(entry) for entry in (*entries(), new) if entry.digest == new.digest}:
        text = "".join(" | ".join(entry) + "\n" for entry in sorted(rows) if _letter(entry) == letter)
        (restatements.FOLDER / f"{letter}.txt").write_text(text, "utf-8", newline="\n")


def _letter(entry: Restatement) -> str:
    return next(iter(re.findall("[a-z]", name_key(entry.card))), "a")
