"""Reading what is stored beside a tournament, and writing its archive."""

from collections.abc import Iterator

import msgspec

from domain.events.inputs import SeatSetup
from domain.events.values import Stops
from server.model.profile import Profile
from server.model.tournament import DeckKept, Entry, LockedDeck, Seals, Tournament
from server.store.archives import stored_tape
from server.store.store import Store
from server.system.errors import Unusable
from server.trust import tournament_archive as archive
from server.work.slices import Steps

NAMELESS = "Player"


def stored_tournament(store: Store, id: str) -> Tournament:
    if (tournament := store.get(Tournament, id)) is None:
        raise Unusable(f"there is no tournament {id!r} in the database: its id is in the address of its page")
    return tournament


def reading_name(store: Store, entry: Entry) -> Steps[str]:
    """A person's is only in their profile, so that it goes when that does."""
    if entry.bot:
        return entry.bot.name
    profile = yield from store.reading(Profile, entry.player or "")
    return (profile and profile.name) or NAMELESS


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


def archive_opening(store: Store, tournament: Tournament) -> Steps[bytes]:
    """All that comes before the tapes. The list of somebody who never played is left out."""
    if not (tournament.is_over and (seals := store.get(Seals, tournament.id))):
        raise Unusable("a tournament has an archive once it is over, since that reveals its secret and every list")
    names = yield from reading_names(store, tournament)
    players: list[SeatSetup | None] = []
    for entrant, entry in enumerate(tournament.entries):
        if entry.has_played:
            players.append(locked_deck(store, entry).deck.setup(names[entrant], Stops()))
            yield
        else:
            players.append(None)
    header = archive.Header(archive.FORMAT, archive.VERSION, tournament.title)
    log = [msgspec.json.encode(header), *tournament.lines, msgspec.json.encode(seals.latest), b""]
    return archive.member(archive.LOG, b"\n".join(log)) + archive.member(archive.PLAYERS, msgspec.json.encode(players))


def archived_games(tournament: Tournament) -> list[str]:
    return [tape.game for report in tournament.reports.values() for tape in report.tapes]


def archive_parts(store: Store, tournament: Tournament, opening: bytes) -> Iterator[bytes]:
    """For a command."""
    yield opening
    for game in archived_games(tournament):
        yield archive.member(archive.tape_name(game), stored_tape(store, game).pack())
    yield archive.END
