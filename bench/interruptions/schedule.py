"""Duels, tournaments and drafts that follow one another, and the count of what came of them."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from itertools import cycle
from typing import Any, NamedTuple

from bench.interruptions.players import Event, Player, Site
from bench.interruptions.sightings import Kind
from bench.parts import Figures
from domain.cards.starter import starter_decks
from domain.limited.draft import DraftRules
from server.client import SeatPlan, Settings
from server.model.tournament_facts import Plan
from server.protocol import drafts, table, tournaments
from server.store.store import Store
from server.trust.signing import Signer

STUCK_SECONDS = 300
DUEL, TOURNAMENT, DRAFT = "duels", "tournaments", "drafts"


class Pod(NamedTuple):
    people: int
    rules: DraftRules
    """Bots have the other seats."""
    opened_together: int = 8
    """Since a server that opens one must first start its process for checking cards."""


class Programme(NamedTuple):
    """What goes on at once. A pod's next draft begins as soon as the decks of its last are in."""

    duels: int
    entrants: int
    pods: tuple[Pod, ...]


def usual_programme(duels: int) -> Programme:
    return Programme(duels, 5, (Pod(3, DraftRules(seats=4, best_of=1)), Pod(2, DraftRules(seats=2, best_of=1))))


class Schedule:
    def __init__(self, site: Site, programme: Programme) -> None:
        self.site, self.problems = site, list[str]()
        self._decks = [id for id, deck in starter_decks().items() if not deck.commanders]
        self._plans = cycle([Plan(rounds=2, cut=2), Plan(rounds=2, settings=Settings(best_of=3, takebacks=0))])
        self._entrants, self._open = programme.entrants, True
        self._opened: defaultdict[Pod, list[str]] = defaultdict(list)
        self._events: list[Event] = []
        self._playing: dict[Event, asyncio.Task[None]] = {}
        self._finished: list[Event] = []
        self._audited: Counter[str] = Counter()
        self._tasks = [
            *(asyncio.create_task(self._repeat(DUEL, self._duel)) for _ in range(programme.duels)),
            asyncio.create_task(self._repeat(TOURNAMENT, self._tournament)),
            *(asyncio.create_task(self._repeat(DRAFT, self._draft, pod)) for pod in programme.pods),
        ]

    @property
    def is_opening_drafts(self) -> bool:
        return any(event.kind == DRAFT and not event.draft for event in self._playing)

    async def until(self, condition: Callable[[], object]) -> None:
        """Or until there is a problem, which includes an event that does not go on."""
        while not (condition() or self.problems):
            await asyncio.sleep(0.005)
            for event, task in self._playing.items():
                if time.monotonic() > event.heard_at + STUCK_SECONDS and task.cancel():
                    self.problems.append(f"{event.name}, one of the {event.kind}, is stuck")

    async def finish(self) -> None:
        self._open = False
        await self.until(lambda: not self._playing)
        for task in (tasks := [*self._tasks, *self._playing.values()]):
            task.cancel()
        await asyncio.wait(tasks)

    def audit(self, store: Store, signer: Signer) -> None:
        """Those that have finished since the last call."""
        while self._finished:
            event = self._finished.pop()
            games, problems = event.audit(store, signer)
            event.receipts.clear()
            self.problems += (f"the audit of {event.name}: {problem}" for problem in problems)
            self._audited.update({} if problems else {event.kind: 1, "games": games})
            self._lost(store, [event])

    def figures(self, store: Store, signer: Signer) -> Figures:
        """Once it has finished. All is compared again, as a later failure could have damaged an earlier game."""
        self.audit(store, signer)
        lost, begun = self._lost(store, self._events), Counter(event.kind for event in self._events)
        seen = Counter(kind for event in self._events for kind, *_ in event.seen)
        return {
            **{f"{kind} {what}": count[kind] for kind in Kind for what, count in (("seen", seen), ("lost", lost))},
            **{f"{kind} begun": count for kind, count in begun.items()},
            **{f"{kind} finished and audited": count for kind, count in sorted(self._audited.items())},
            "reconnections": self.site.reconnections,
        }

    def _lost(self, store: Store, events: Iterable[Event]) -> Counter[Kind]:
        all = Counter[Kind]()
        for event in events:
            all += (lost := event.lost(store))
            self.problems += (f"{event.name} has lost {count} {kind}" for kind, count in lost.items())
        return all

    async def _repeat(self, kind: str, play: Callable[..., Awaitable[None]], *arguments: object) -> None:
        async def run(event: Event, make_way: asyncio.Event) -> None:
            try:
                await play(event, make_way, *arguments)
                self._finished.append(event)
            except Exception as error:
                self.problems.append(f"{event.name}, one of the {kind}: {error!r}")
            finally:
                del self._playing[event]
                make_way.set()

        while self._open and not self.problems:
            self._events.append(event := Event(self.site, kind))
            self._playing[event] = asyncio.create_task(run(event, make_way := asyncio.Event()))
            await make_way.wait()

    async def _duel(self, event: Event, make_way: asyncio.Event) -> None:
        made = await Player(event).ask(table.CreateTable((SeatPlan(), SeatPlan())), table.TableCreated)
        decks = self.site.rng.sample(self._decks, 2)
        await _together(Player(event).play(made.table, made.invitation, deck) for deck in decks)

    async def _tournament(self, event: Event, make_way: asyncio.Event) -> None:
        organiser, request = Player(event), tournaments.CreateTournament("Cup", next(self._plans))
        event.tournament = (await organiser.ask(request, tournaments.TournamentCreated)).tournament
        decks = self.site.rng.choices(self._decks, k=self._entrants)
        await _together([organiser.organise(len(decks)), *(Player(event).compete(deck) for deck in decks)])

    async def _draft(self, event: Event, make_way: asyncio.Event, pod: Pod) -> None:
        players = [Player(event) for _ in range(pod.people)]
        if not (opened := self._opened[pod]):
            for _ in range(pod.opened_together):
                opened.append((await Player(event).ask(drafts.OpenDraft(rules=pod.rules), drafts.DraftCreated)).draft)
        event.draft = opened.pop()
        await _together(player.draft(pod.people) for player in players)
        make_way.set()
        await _together(player.compete() for player in players)


async def _together(jobs: Iterable[Coroutine[Any, Any, None]]) -> None:
    async with asyncio.TaskGroup() as group:
        for job in jobs:
            group.create_task(job)
