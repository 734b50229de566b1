"""Reading what is stored beside a tournament, and writing its archive."""

from collections.abc import Iterator

import msgspec

from domain.events.values import Stops
from server.model.draft_pod import DraftPod
from server.model.profile import Profile
from server.model.table import Table
from server.model.tournament import DeckKept, Entry, LockedDeck, Seals, Tournament
from server.store.archives import stored_tape
from server.store.draft_archives import archiving
from server.store.store import Store
from server.system.errors import Unusable
from server.tournament.matches import Entrant
from server.trust import tournament_archive as archive
from server.trust.signing import Signer
from server.trust.texts import by_reference
from server.work.slices import Steps


def stored_tournament(store: Store, id: str) -> Tournament:
    if (tournament := store.get(Tournament, id)) is None:
        raise Unusable(f"there is no tournament {id!r} in the database: its id is in the address of its page")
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


def archive_opening(store: Store, tournament: Tournament, signer: Signer | None = None) -> Steps[bytes]:
    """All that comes before the tapes. The list of somebody who never played is left out.

    `signer` seals its drafts, and is by default the store's.
    """
    if not (tournament.is_over and (seals := store.get(Seals, tournament.id))):
        raise Unusable("a tournament has an archive once it is over, since that reveals its secret and every list")
    names = yield from _names_played_under(store, tournament)
    players: list[msgspec.Raw | None] = []
    for entrant, entry in enumerate(tournament.entries):
        if entry.has_played:
            name = names.get(entrant) or (yield from reading_name(store, entry))
            players.append(msgspec.Raw(msgspec.json.encode(locked_deck(store, entry).deck.setup(name, Stops()))))
            yield
        else:
            players.append(None)
    header = archive.Header(archive.FORMAT, archive.VERSION, tournament.title)
    log = [msgspec.json.encode(header), *tournament.lines, msgspec.json.encode(seals.latest), b""]
    members = [archive.member(archive.LOG, b"\n".join(log))]
    yield
    members.append(archive.member(archive.PLAYERS, msgspec.json.encode(players)))
    yield
    for id in tournament.drafts:
        pod = yield from store.reading(DraftPod, id)
        assert pod
        draft = yield from archiving(store, pod, signer or store.signer(), tournament)
        members.append(archive.member(archive.draft_name(id), draft.pack()))
        yield
    return b"".join(members)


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


def archive_parts(store: Store, tournament: Tournament, opening: bytes) -> Iterator[bytes]:
    """For a command."""
    yield opening
    for game in archived_games(tournament):
        yield archive.member(archive.tape_name(game), stored_tape(store, game).pack())
    yield archive.END
