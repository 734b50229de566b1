"""Bots play a tournament in the same rooms as on a server, with a store of its own and no port."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Literal

import msgspec
from msgspec import Struct

from domain.cards.formats import DeckFormat
from domain.events.terms import Format
from server.bots.policy import Policy
from server.cards.playable_deck import PlayableDeck
from server.cards.starters import playable_starter, starters_for
from server.model.draft_pod import DraftPod
from server.model.table_facts import Settings
from server.model.tournament import Tournament
from server.model.tournament_facts import MOST_PLAYERS, BotEntry, Plan, TournamentStage
from server.protocol.messages import AnyReply
from server.protocol.tournaments import JoinTournament, TournamentStatus
from server.rooms.rooms import Rooms
from server.rooms.serving import serving
from server.services.host import Host
from server.services.tables.hosting import TableRooms
from server.services.tournaments.creating import new_tournament
from server.services.tournaments.hosting import TournamentRooms
from server.services.tournaments.live_tournament import ServerClient
from server.store.store import Store
from server.store.tournament_archives import stored_tournament
from server.system.errors import Unusable
from server.system.home import DATABASE_FILE
from server.system.modules import import_all
from server.trust.secret import Secret
from server.trust.signing import Signer


class PlayedMatch(Struct, frozen=True):
    players: tuple[str, ...]
    games: tuple[int, int, int]
    """The first player's wins, the second's, and the draws."""


class PlayerStanding(Struct, frozen=True):
    player: str
    points: int
    omw: float
    gw: float
    ogw: float


class Summary(Struct, frozen=True):
    rounds: list[list[PlayedMatch]]
    standings: list[PlayerStanding]


def open_store(folder: Path) -> Store:
    """Never a server's own, since whoever knows the seed knows every secret."""
    folder.mkdir(parents=True, exist_ok=True)
    return Store(str(folder / f"simulated-{DATABASE_FILE}"), create=True)


def starter_field(players: int, seed: int) -> list[PlayableDeck]:
    """The starter decks, dealt evenly."""
    decks = [playable_starter(deck, sideboarding=True) for deck in starters_for(Format.CASUAL).values()]
    Random(seed).shuffle(decks)
    return [decks[player % len(decks)] for player in range(players)]


def whole_seed(decks: Sequence[PlayableDeck], seed: int, policy: Policy, best_of: int) -> str:
    """Every secret and key of the tournament follows from it."""
    field = sha256(msgspec.json.encode([deck.deck for deck in decks])).hexdigest()
    return f"tournament {seed} {field} {policy} {best_of}"


async def simulate(
    store: Store,
    decks: Sequence[PlayableDeck],
    seed: int,
    policy: Policy,
    best_of: Literal[1, 3] = 3,
    on_change: Callable[[TournamentStatus], object] = id,
    pods: Sequence[DraftPod] = (),
    signer: Signer | None = None,
) -> Tournament:
    """Swiss, with a bot for each deck. If the store holds this very tournament, it goes on from where that stopped.

    Decks that were drafted come with their `pods`, and the `signer` of those.
    """
    import_all("server.services.tournaments")  # Their handlers register themselves.
    key = whole_seed(decks, seed, policy, best_of)
    format = DeckFormat.LIMITED if pods else DeckFormat.CASUAL
    plan = Plan(format, Settings(best_of, takebacks=0), round_minutes=None, break_seconds=0, most_players=MOST_PLAYERS)
    bots = [(BotEntry(f"{deck.name[:30]} {number}"), deck) for number, deck in enumerate(decks, 1)]
    tournament, locked = new_tournament("Simulation", plan, None, bots, Secret.seeded(key), pods)
    if store.get(Tournament, tournament.id) is None:
        store.save(tournament, *locked, *pods)
    signer = signer or Signer(sha256(f"key {key}".encode()).digest())
    with closing(Host(store, signer, policy, bot_pause=0, linger=0, seed=key)) as host:
        rooms = Rooms(store, host.committer, [TableRooms(host)])
        rooms.add(TournamentRooms(host, rooms))
        async with serving(rooms):
            follower = _Follower(on_change)
            await rooms.enter(follower, JoinTournament(tournament.id))
            await follower.done
    return stored_tournament(store, tournament.id)


def summary(tournament: Tournament) -> Summary:
    names = [entry.bot.name if entry.bot else "" for entry in tournament.entries]
    rounds = [
        [
            PlayedMatch(
                tuple(names[each] for each in pairing.players), (result.wins[0], sum(result.wins[1:]), result.draws)
            )
            for pairing in pairings
            if (result := pairing.result)
        ]
        for pairings in tournament.schedule.rounds
    ]
    standings = tournament.final_standings()
    return Summary(rounds, [PlayerStanding(names[s.entrant], s.points, s.omw, s.gw, s.ogw) for s in standings])


class _Follower(ServerClient):
    def __init__(self, on_change: Callable[[TournamentStatus], object]) -> None:
        super().__init__()
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._on_change = on_change

    def send(self, frame: bytes) -> None:
        if isinstance(status := msgspec.json.decode(frame, type=AnyReply), TournamentStatus) and not self.done.done():
            self._on_change(status)
            if status.stage is TournamentStage.OVER:
                self.done.set_result(None)

    def dismiss(self) -> None:
        if not self.done.done():
            self.done.set_exception(Unusable("the tournament could not go on: the lines above say why"))
