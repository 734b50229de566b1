"""The answer to "why?", read off a replay."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from domain.events.base import Value
from domain.events.values import Characteristics
from projections.replay.replay import Link, Replay, Row, Working
from projections.view import FaceIndex, Mention, ViewId, Words, joined_text
from projections.why.rules import GISTS

MOST_CHAINS = 12
MOST_REASONS = 40
"""In one chain. A loop makes a chain as long as itself."""
MOST_CHARACTERS = 100_000
_ROOM_FOR_NUMBERS = 40

Worded = TypeVar("Worded", Link, Working, Row)


class Cited(Value, frozen=True):
    words: Words
    line: int = 0
    """The line that tells of it, or else of its nearest cause."""
    event: int = 0
    times: int = 1
    """How many such events that line has."""


class Entry(Value, frozen=True):
    words: Words
    rule: str = ""
    events: tuple[Cited, ...] = ()
    more: int = 0
    """How many events are left out."""


class Account(Value, frozen=True):
    """What was paid, or how an amount came about."""

    words: Words
    entries: tuple[Entry, ...]
    more: int = 0


class Reason(Value, frozen=True):
    words: Words
    rule: str = ""
    gist: str = ""
    """Of that rule."""
    card: FaceIndex | None = None
    accounts: tuple[Account, ...] = ()
    line: int = 0
    event: int = 0
    """Only for a viewer who sees everything."""


class Chain(Value, frozen=True):
    reasons: tuple[Reason, ...]
    """What happened, then its cause, and so on."""
    cut: bool = False
    """It goes on: ask about its last line."""


class Explanation(Value, frozen=True):
    """A line that tells of several events has a chain for each, unless they came about alike."""

    chains: tuple[Chain, ...]
    faces: dict[FaceIndex, Characteristics]
    """Those that it mentions."""
    more: int = 0
    """How many chains are left out."""


def explain_line(replay: Replay, line: int) -> Explanation:
    caption = replay.captions[line - 1]
    heads = [replay.links[link] for link in caption.links]
    if len({(head.cause, head.rule) for head in heads}) == 1 < len(heads):
        workings = tuple(dict.fromkeys(working for head in heads for working in head.workings))
        heads = [replace(heads[0], words=caption.line.words, card=None, workings=workings)]
    return explain(heads, replay.links, replay.faces)


def explain_objects(replay: Replay, position: int, ids: Iterable[ViewId]) -> Explanation | None:
    """The effects on each. None if none of them is on that table for the viewer to read."""
    full_view, heads = replay.at(position), []
    for id in ids:
        if (subject := full_view.view.objects.get(id)) is None or (face := subject.face) is None:
            continue
        name, link = Mention(replay.faces[face].name or "It", face=face), full_view.sizes.get(id)
        heads.append(
            Link((name, " is as printed: no effect changes it"), card=face) if link is None else replay.links[link]
        )
    return explain(heads, replay.links, replay.faces) if heads else None


def explain(heads: Sequence[Link], links: Sequence[Link], faces: Sequence[Characteristics]) -> Explanation:
    reader, chains, read = _Reader(links), dict[Chain, None](), 0
    for head in heads:
        if reader.room <= 0 or len(chains) == MOST_CHAINS:
            break
        chains[reader.chain(head)] = None
        read += 1
    mentioned = {face: faces[face] for chain in chains for reason in chain.reasons for face in _faces(reason)}
    return Explanation(tuple(chains), mentioned, len(heads) - read)


class _Reader:
    """It stops listing things once it has written enough, however the links are tangled."""

    def __init__(self, links: Sequence[Link]) -> None:
        self._links = links
        self.room = MOST_CHARACTERS

    def chain(self, head: Link) -> Chain:
        chain = list(self._while_room(self._causes(head)))
        cards = [link.card for link in chain]
        reasons = (self._reason(link, link.card not in cards[:place]) for place, link in enumerate(chain))
        return Chain(tuple(reasons), chain[-1].cause is not None)

    def _causes(self, link: Link) -> Iterator[Link]:
        for _ in range(MOST_REASONS):
            yield link
            if link.cause is None:
                return
            link = self._links[link.cause]

    def _while_room(self, parts: Iterable[Worded]) -> Iterator[Worded]:
        for part in parts:
            if self.room <= 0:
                return
            self.room -= _ROOM_FOR_NUMBERS + len(part.words) + len(joined_text(part.words))
            yield part

    def _reason(self, link: Link, with_card: bool) -> Reason:
        accounts = []
        for working in self._while_room(link.workings):
            entries = tuple(map(self._entry, self._while_room(working.rows)))
            accounts.append(Account(working.words, entries, len(working.rows) - len(entries)))
        card, gist = link.card if with_card else None, GISTS.get(link.rule, "")
        return Reason(link.words, link.rule, gist, card, tuple(accounts), link.line, link.event)

    def _entry(self, row: Row) -> Entry:
        events: list[Cited] = []
        for link in self._while_room(self._links[index] for index in row.cites):
            line = next((each.line for each in self._causes(link) if each.line), 0)
            if events and (events[-1].words, events[-1].line) == (link.words, line):
                events[-1] = replace(events[-1], times=events[-1].times + 1)
            else:
                events.append(Cited(link.words, line, link.event))
        return Entry(row.words, row.rule, tuple(events), len(row.cites) - sum(cited.times for cited in events))


def _faces(reason: Reason) -> Iterable[FaceIndex]:
    entries = [entry for account in reason.accounts for entry in account.entries]
    phrases = [reason.words, *(account.words for account in reason.accounts), *(entry.words for entry in entries)]
    phrases += [cited.words for entry in entries for cited in entry.events]
    faces = [reason.card, *(word.face for words in phrases for word in words if isinstance(word, Mention))]
    return (face for face in faces if face is not None)
