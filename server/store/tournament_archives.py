"""Reading what is stored beside a tournament, and writing its archive."""

import zlib
from collections.abc import Iterable, Iterator, Mapping

import msgspec

from domain.events.values import Stops
from server.model.draft_pod import DraftPod
from server.model.installation import StoreRestored
from server.model.profile import Profile
from server.model.table import Table
from server.model.tournament import DeckKept, Entry, LockedDeck, Seals, Tournament
from server.store.archives import stored_tape
from server.store.draft_archives import archiving
from server.store.store import Store
from server.system.errors import Unusable
from server.system.time import now
from server.tournament.matches import Entrant
from server.trust import tournament_archive as archive
from server.trust.signing import Signer
from server.trust.texts import by_reference
from server.work.slices import Steps

PIECE_BYTES = 2**19


class Opening:
    """All of an archive that comes before the tapes. It can have a hundred megabytes, so it is in deflated pieces."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []
        self.checksum = 0

    def piece(self, number: int) -> bytes:
        return zlib.decompress(self.pieces[number])

    def adding(self, name: str, content: Iterable[bytes]) -> Steps[None]:
        pieces, rest, size = [], bytearray(), 0
        for each in content:
            rest += each
            size += len(each)
            if len(rest) >= PIECE_BYTES:
                pieces.append(self._deflated(bytes(rest)))
                rest.clear()
            yield
        before, after = archive.around(name, size)
        self.pieces += [self._deflated(before), *pieces, self._deflated(bytes(rest) + after)]

    def _deflated(self, piece: bytes) -> bytes:
        self.checksum = zlib.crc32(piece, self.checksum)
        return zlib.compress(piece, 1)


def stored_tournament(store: Store, id: str) -> Tournament:
    if (tournament := store.get(Tournament, id)) is None:
        raise Unusable(f"there is no tournament {id!r} in the database: its id is in the address of its page")
    return tournament


def exported_tournament(store: Store, id: str) -> Tournament:
    """With a restore that no server has logged yet. Nothing is stored, since the database may be a backup."""
    tournament = stored_tournament(store, id)
    tournament.heed(StoreRestored(now(), "copy") if store.database.is_copy() else store.installation().restore)
    return tournament


def reading_name(store: Store, entry: Entry) -> Steps[str]:
    """A person's is only in their profile, so that it goes when that does."""
    if entry.bot:
        return entry.bot.name
    profile = yield from store.reading(Profile, entry.player or "")
    return (profile and profile.name) or archive.NAMELESS


def reading_names(store: Store, tournament: Tournament) -> Steps[list[str]]:
    names = []
    for entry in tournament.entries:
        names.append((yield from reading_name(store, entry)))
        yield
    return names


def locked_deck(store: Store, entry: Entry) -> DeckKept:
    locked = store.get(LockedDeck, entry.deck)
    assert locked
    assert locked.kept
    return locked.kept


def archive_opening(store: Store, tournament: Tournament, signer: Signer | None = None) -> Steps[Opening]:
    """The list of somebody who never played is left out.

    `signer` seals its drafts and any line that has not been stored, and is by default the store's.
    """
    if not (tournament.is_over and (seals := store.get(Seals, tournament.id))):
        raise Unusable("a tournament has an archive once it is over, since that reveals its secret and every list")
    names = yield from _names_played_under(store, tournament)
    for entrant, entry in enumerate(tournament.entries):
        if entry.has_played and not names.get(entrant):
            names[entrant] = yield from reading_name(store, entry)
            yield
    assert tournament.committed
    header = archive.Header(archive.FORMAT, archive.VERSION, tournament.title, tournament.committed.commitment)
    opening = Opening()
    seal = tournament.seal(signer or store.signer()) if tournament.pending_events else seals.latest
    log = [msgspec.json.encode(header), *tournament.lines, msgspec.json.encode(seal)]
    yield from opening.adding(archive.LOG, (line + b"\n" for line in log))
    yield from opening.adding(archive.PLAYERS, _players(store, tournament, names))
    for id in tournament.drafts:
        pod = yield from store.reading(DraftPod, id)
        assert pod
        draft = yield from archiving(store, pod, signer or store.signer(), tournament)
        yield from opening.adding(archive.draft_name(id), [draft.pack()])
    return opening


def _players(store: Store, tournament: Tournament, names: Mapping[Entrant, str]) -> Iterator[bytes]:
    """A JSON array, an item at a time."""
    yield b"["
    for entrant, entry in enumerate(tournament.entries):
        listed = locked_deck(store, entry).deck.setup(names[entrant], Stops()) if entry.has_played else None
        yield b"," * bool(entrant) + msgspec.json.encode(listed)
    yield b"]"


def _names_played_under(store: Store, tournament: Tournament) -> Steps[dict[Entrant, str]]:
    """Each person's in their last game. Its tape binds that name, and nothing binds one that they have taken since."""
    names: dict[Entrant, str] = {}
    for id, report in reversed(tournament.reports.items()):
        players = enumerate(tournament.places[id].pairing.players)
        people = {seat: each for seat, each in players if each not in names and not tournament.entries[each].bot}
        if people and report.tapes:
            table = yield from store.reading(Table, id)
            assert table
            seats = next(game for game in table.games if game.id == report.tapes[-1].game).committed.start.seats
            texts = by_reference(store.texts(setup.name for setup in seats))
            names |= {entrant: texts.get(seats[seat].name, archive.NAMELESS) for seat, entrant in people.items()}
        yield
    return names


def archived_games(tournament: Tournament) -> list[str]:
    return [tape.game for report in tournament.reports.values() for tape in report.tapes]


def archive_parts(store: Store, tournament: Tournament, opening: Opening) -> Iterator[bytes]:
    """For a command."""
    yield from map(opening.piece, range(len(opening.pieces)))
    for game in archived_games(tournament):
        yield archive.member(archive.tape_name(game), stored_tape(store, game).pack())
    yield archive.END
