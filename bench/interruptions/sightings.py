"""What the players of one duel, tournament or draft were told, and whether the store agrees."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import Any, TypeAlias

from server.audit.auditor import Evidence, audit
from server.audit.receipts import Kept
from server.audit.tournaments import audit_tournament
from server.model.draft_pod import DraftPod
from server.model.tournament import FIRST_HEAD, Tournament, next_head
from server.protocol.drafts import DraftStatus
from server.protocol.tournaments import ShownRound
from server.services.tournaments.status import shown_round
from server.store.archives import stored_tape
from server.store.store import Store
from server.store.tournament_archives import archive_opening, archive_parts
from server.trust.chain import Chain
from server.trust.signing import Signer
from server.trust.statements import Signed
from server.trust.tournament_archive import TournamentArchive
from server.work.slices import at_once


class Kind(StrEnum):
    MOVE = "moves"
    """By the head of its game's chain. That covers its time, so a move that is made again does not pass for it."""
    PICK = "picks"
    PAIRING = "pairings"
    RESULT = "results"
    TOURNAMENT_HEAD = "tournament heads"
    """These tell a pairing or a result from the same one made again."""


Sighting: TypeAlias = tuple[Kind, *tuple[Any, ...]]


def in_round(round: ShownRound) -> Iterator[Sighting]:
    for pairing in round.pairings:
        yield Kind.PAIRING, round.number, pairing.players, pairing.table
        if pairing.table and pairing.result:
            yield Kind.RESULT, pairing.table, pairing.result


def in_pool(status: DraftStatus) -> Iterator[Sighting]:
    if you := status.you:
        yield from ((Kind.PICK, you.seat, number, card) for number, card in enumerate(you.pool))


class Sightings:
    def __init__(self) -> None:
        self.draft = self.tournament = ""
        self.tables: set[str] = set()
        self.seen: set[Sighting] = set()
        self.receipts: list[Signed] = []

    @property
    def name(self) -> str:
        return self.draft or self.tournament or " ".join(self.tables)

    def lost(self, store: Store) -> Counter[Kind]:
        return Counter(kind for kind, *_ in self.seen.difference(self._stored(store)))

    def audit(self, store: Store, signer: Signer) -> tuple[int, list[str]]:
        """How many games it had, and its problems. A tournament's archive holds its draft and its games."""
        kept = [Kept.of(signed) for signed in dict.fromkeys(self.receipts)]
        if tournament := store.get(Tournament, self.tournament):
            opening = at_once(archive_opening(store, tournament, signer))
            packed = b"".join(archive_parts(store, tournament, opening))
            report = audit_tournament(TournamentArchive(BytesIO(packed), Path(self.name)), Evidence(kept))
            return report.games, report.problems
        game = audit(stored_tape(store, self.name), self.name, kept)
        return 1, [] if game.ok else [game.verdict, *game.problems]

    def _stored(self, store: Store) -> Iterator[Sighting]:
        for table in filter(None, map(store.table, self.tables)):
            for entry in table.games:
                if game := store.game(entry.id):
                    yield from ((Kind.MOVE, head.hex()) for head in Chain(entry.secret, game.header, game.lines).heads)
            if table.result:
                yield Kind.RESULT, table.id, table.result.winners, table.result.ending
        if tournament := store.get(Tournament, self.tournament):
            heads = accumulate(tournament.lines, next_head, initial=FIRST_HEAD)
            yield from ((Kind.TOURNAMENT_HEAD, head.hex()) for head in heads)
            for number in range(len(tournament.rounds)):
                yield from in_round(shown_round(tournament, number + 1))
        if (pod := store.get(DraftPod, self.draft)) and pod.draft:
            for seat, pool in enumerate(pod.draft.pools):
                yield from ((Kind.PICK, seat, number, card) for number, card in enumerate(pool))
