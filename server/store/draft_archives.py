"""A stored draft as an archive."""

from pathlib import Path

from server.model.draft_pod import DraftPod, DraftStage
from server.model.table import Table
from server.model.tournament import Seals, Tournament
from server.store.store import Store
from server.system.errors import Unusable
from server.trust.draft_archive import SUFFIX, DeckPlayed, DraftArchive, DraftRecord
from server.trust.signing import Signer
from server.work.slices import Steps, at_once


def is_revealed(store: Store, pod: DraftPod) -> bool:
    """Whether no person has anything left to hide from another."""
    if len(pod.people) < 2:
        return pod.stage in (DraftStage.BUILDING, DraftStage.PLAYING)
    return pod.tournament is not None and store.get(Seals, pod.tournament) is not None


def archiving(store: Store, pod: DraftPod, signer: Signer, tournament: Tournament | None = None) -> Steps[DraftArchive]:
    """`tournament` is the pod's, if the caller has read it already."""
    assert pod.commitment
    played, entrants = [], range(pod.first_entrant, pod.first_entrant + pod.rules.seats)
    if pod.tournament and not tournament:
        tournament = yield from store.reading(Tournament, pod.tournament)
    for id, players in tournament.tables_of(entrants) if tournament else ():
        table = yield from store.reading(Table, id)
        for game in table.games if table else ():
            for at, setup in enumerate(game.committed.start.seats):
                if players[at] in entrants:
                    played.append(DeckPlayed(entrants.index(players[at]), game.id, at, setup.deck + setup.sideboard))
    nonces, decks = zip(*((drafter.nonce, drafter.deck) for drafter in pod.drafters), strict=True)
    record = DraftRecord(nonces, pod.packs, tuple(pod.picks), decks, tuple(played), bool(pod.restore), pod.foreseeable)
    return DraftArchive.sealed(pod.id, pod.commitment, pod.supply, record, pod.secret, pod.signer(signer))


def stored_draft(store: Store, id: str) -> DraftArchive | None:
    """None if that is no draft's id."""
    if not (pod := store.get(DraftPod, id)):
        return None
    if not is_revealed(store, pod):
        raise Unusable(f"the draft {id} has no archive until its picks are over and, among people, its tournament too")
    return at_once(archiving(store, pod, store.signer()))


def open_draft(named: str, db: str | None) -> DraftArchive | None:
    """None unless it is the path of a draft's archive, or the id of a stored draft."""
    path = Path(named)
    if path.suffix or path.name != named or path.is_file():
        return DraftArchive.read(path, named) if path.suffix == SUFFIX or DraftArchive.is_in(path) else None
    with Store(db) as store:
        return stored_draft(store, named)
