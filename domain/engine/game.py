"""What every procedure is handed: the state, and the one way to change it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from domain.abilities.ability_set import Abilities
from domain.abilities.context import Context
from domain.abilities.index_keys import ReadsEvents
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Triggered
from domain.abilities.node import Quality
from domain.abilities.scripts import Outlasting
from domain.engine.index import Index, InForce, Reader, Turnwise, Volatile, of_object
from domain.engine.prompts import Procedure
from domain.engine.touched import CHANGES_EVERYBODY, CHANGES_TAPPING, CHANGES_TURN, TOUCHED
from domain.events.base import Event
from domain.events.objects import CardsCreated, CountersAdded, EffectEnded
from domain.events.slots import Wording
from domain.events.terms import Entity, ObjectId, ObjectKind, Seat, Zone
from domain.events.values import Bindings
from domain.mechanics.ascend import ascend_by_permanents
from domain.rules.continuous import recomputing
from domain.rules.stack import triggering
from domain.state.fold import fold
from domain.state.objects import NO_BINDINGS, GameObject
from domain.state.state import State

Q = TypeVar("Q", bound=Quality)
SUPPOSED: ObjectId = 2**40
"""The id of an object that does not exist yet, while the rules ask what it would be like."""


class Game:
    def __init__(self, state: State, reader: Reader, key: bytes, index: Index | None = None) -> None:
        self.state, self.reader, self.key = state, reader, key
        self.index = Index(state, reader) if index is None else index
        self.cause = 0
        """The event that new events are put down to."""
        self.attempt: tuple[Seat, int] | None = None
        """Who is in the middle of an action that may be reversed, and the last event before it."""
        self.drawn_face_down: list[ObjectId] | None = None
        """While a spell is being cast or an ability activated, the cards that have been drawn (CR 121.8)."""
        self.replacing: list[InForce[Any]] = []
        """Replacement effects whose instructions are being followed (CR 614.5)."""
        self.entering: frozenset[ObjectId] = frozenset()
        """Cards on their way to the battlefield, which the effects that say how they enter cannot move (CR 614.13)."""
        self.leaving: dict[ObjectId, Zone] = {}
        """While a loss of the game is being replaced, where the other state-based actions are to put objects."""
        self.producing: dict[ObjectId, str] = {}
        """While permanents are asked what mana they could produce, their answers so far."""
        self.failed_draws: set[Seat] = set()
        """Who has drawn from an empty library since state-based actions were last checked."""
        waiting = (id for id in (*state.exile, *state.command) if state.objects[id].kind is not ObjectKind.CARD)
        self.unchecked: set[int] = {*state.battlefield, *waiting}
        """Objects touched since state-based actions were last checked, and those that are looked at every time: a
        prepared spell (CR 722.3c) or a finished dungeon (CR 704.5t)."""
        self.memo: dict[object, Any] = {}
        """Answers that stand until something on the table changes."""
        self._owners: dict[type, tuple[CardsCreated | None, set[Seat]]] = {}
        """What `playing_with` found, and the latest cards then. Copies share it."""
        self.offered: list[Any] | None = None
        """While a question of priority is open, its actions."""
        self.guessed_order: Mapping[ObjectId, int] = {}
        """In a branch whose hidden cards are guessed: see `Guess.order`."""
        self.guessed_lists: Sequence[CardsCreated] = ()
        """In such a branch, the cards that the players are taken to have brought."""
        self.setting_up = False
        self.pending_step: Procedure[object] | None = None
        """A manual step, for the procedure that is waiting for such steps."""
        self.recorded = 0
        """The size of the current move so far, in events and in results of the layers."""
        self._batch: list[Event] | None = None
        self._depth = 0
        self._unseen: list[Event] | None = None
        """The parts so far of an event that is still happening."""

    def copy(self) -> Game:
        """Only between procedures, or at a checkpoint."""
        state = self.state.copy()
        copy = Game(state, self.reader, self.key, self.index.copy(state))
        copy.unchecked, copy.offered = self.unchecked.copy(), self.offered
        copy.guessed_order, copy.guessed_lists, copy._owners = self.guessed_order, self.guessed_lists, self._owners
        return copy

    def emit(self, event: Event) -> int:
        """Records a fact and returns its number. Outside a batch, its consequences follow at once."""
        number, kind, batch = len(self.state.log) + 1, type(event), self._batch
        force_setattr(event, "n", number)
        if self.cause and not event.cause:
            force_setattr(event, "cause", self.cause)
        if batch:
            force_setattr(event, "batch", batch[0].n)
        fold(self.state, event)
        self.recorded += 1
        if batch is not None:
            batch.append(event)
        elif kind in TOUCHED or kind in (keys := self.index.keys) or ReadsEvents in keys:
            self._settle([event])
        return number

    def record(self, event: Event) -> None:
        """Emits for the layers and the triggers themselves, which deal with the consequences."""
        outer, self._batch = self._batch, []
        self.emit(event)
        self._batch = outer

    @property
    def in_batch(self) -> bool:
        """Until a batch ends, the index and the layers are as they were before it."""
        return self._batch is not None

    def __enter__(self) -> None:
        """`with game:` makes events simultaneous. No player may be asked anything inside."""
        self._depth += 1
        if self._batch is None:
            self._batch = []

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        self._depth -= 1
        if not self._depth:
            events, self._batch = self._batch, None
            if events and error is None:
                self._settle(events)

    @contextmanager
    def as_one_event(self) -> Iterator[None]:
        """Like a batch, but the layers keep up and players may be asked. Triggers see only how it ends."""
        outer = self._unseen
        self._unseen = parts = [] if outer is None else outer
        try:
            yield
        finally:
            self._unseen = outer
        if outer is None and (parts := [event for event in parts if event.n not in self.state.undone]):
            self._trigger([], parts, changed=True)

    def _settle(self, events: list[Event]) -> None:
        """Runs the layers once and matches triggers, first those that look back to before the batch (CR 603.10)."""
        touched: list[int] = []
        changed = structural = False
        for event in events:
            if touch := TOUCHED.get(type(event)):
                changed, structural = True, structural or touch.structural
                if touch.touches:
                    touched += touch.touches(event)
                if isinstance(event, CHANGES_TAPPING):
                    self.index.kept.note_tapping(event.object)
                elif type(event) in CHANGES_EVERYBODY:
                    self.index.kept.about_player.clear()
        if ReadsEvents in self.index.keys and not changed:
            changed = any(type(event) in it.holder.events_read for it in self.index[ReadsEvents] for event in events)
        found = triggering.matches(self, events, looking_back=True) if structural else []
        if changed:
            self.memo.clear()
            self.unchecked.update(touched, self.index.attachments)  # What an Aura may enchant can turn on anything.
            due = touched if structural else []
            if Turnwise in self.index.keys and any(type(event) in CHANGES_TURN for event in events):
                due += self.index.owners(Turnwise)
            if due or Volatile in self.index.keys:
                events = events + recomputing.refresh(self, due)
            if Keyword in self.index.keys and not self.setting_up:
                ascend_by_permanents(self)
        if self._unseen is None:
            self._trigger(found, events, changed=changed)
        else:
            self._unseen += events
            triggering.trigger(self, found)

    def _trigger(self, found: list[triggering.Found], events: list[Event], *, changed: bool) -> None:
        """Adds to those that looked back."""
        found += triggering.matches(self, events, looking_back=False)
        if changed and Event in self.index.keys:
            found += triggering.states(self, events[-1])
        if self.setting_up:
            found = [item for item in found if isinstance(item.events[0], CountersAdded)]
        if found:
            triggering.trigger(self, found)
        if changed and Outlasting in self.index.keys:
            self.end_expired()

    def end_expired(self) -> None:
        """CR 611.2b."""
        with self:
            for entry in self.index[Outlasting]:
                if not entry.node.holds(entry.context(self)):
                    self.emit(EffectEnded(entry.owner, rule="611.2b"))

    def reindex(self) -> None:
        """After a return, when every object is a new one."""
        self.index = Index(self.state, self.reader)
        self.memo.clear()
        self.unchecked.update(self.state.objects)

    def take_lists_to_be(self, lists: Sequence[CardsCreated]) -> None:
        """After a guess has changed the cards, which no event records."""
        self.index.kept.readings.clear()
        self.index.kept.about_player.clear()
        self.memo.clear()
        self.guessed_lists, self._owners = lists, {}

    def because(self, cause: int) -> Because:
        return Because(self, cause)

    def abilities(self, obj: GameObject) -> Abilities:
        return self.reader.abilities(obj.now.abilities)

    def playing_with(self, kind: type) -> set[Seat]:
        """The players who have brought a card with that kind of node to the game, wherever it is."""
        state = self.state
        created = self.guessed_lists or state.history.this_game(CardsCreated)
        latest = created[-1] if created else None
        if (known := self._owners.get(kind)) is None or known[0] is not latest:
            owned = {(made.owner, name) for made in created for name in made.cards}
            owned.update((player.seat, name) for player in state.players for name in player.sideboard)
            faces = ((seat, face) for seat, name in owned for face in state.cards[name].faces)
            seats = {seat for seat, face in faces if kind in self.reader.abilities(face.abilities).nodes}
            known = self._owners[kind] = latest, seats
        return known[1]

    def triggered(self, text: str, clause: Wording | None) -> Triggered:
        """The triggered ability that an event names."""
        ability = self.reader.resolving(text)
        node = ability if clause is None else ability.script.clause(clause)
        return next(found for found in node.walk() if isinstance(found, Triggered))

    def own(self, obj: GameObject, key: type) -> list[InForce[Any]]:
        """What the index would hold for an object that is only supposed."""
        watches = self.abilities(obj).watches.get(obj.zone, ())
        return [of_object(obj, line, watch) for line, watch in watches if watch.key is key]

    def context(self, source: ObjectId, seat: Seat, bindings: Bindings = NO_BINDINGS, text: str = "") -> Context:
        return Context(self, self.state, source, seat, (seat,), bindings, text)

    def supposing(self, *objects: GameObject) -> State:
        """The state with these objects in it, for a question only."""
        state = replace(self.state, objects=self.state.objects.copy())
        for obj in objects:
            state.objects[obj.id] = obj
        return state

    def rules(self, kind: type[Q], entity: Entity, state: State | None = None) -> Iterable[tuple[Q, Context]]:
        """The effects of a kind that apply to an object or player."""
        return self._covering(kind, entity, state) if kind in self.index.keys else ()

    def _covering(self, kind: type[Q], entity: Entity, state: State | None) -> Iterator[tuple[Q, Context]]:
        entries: Sequence[InForce[Q]] = self.index.about(kind, (entity,))
        for entry in entries:
            if entry.covers(entity, ctx := entry.context(self, state)):
                yield entry.node, ctx

    def ruled(self, kind: type[Quality], entity: Entity, state: State | None = None) -> bool:
        return kind in self.index.keys and any(self._covering(kind, entity, state))

    def team_is_ruled(self, kind: type[Quality], seat: Seat) -> bool:
        """For what holds of a whole team if it is said of one of its players (CR 810.8a, 810.9g-h)."""
        return kind in self.index.keys and any(self.ruled(kind, each) for each in self.state.team(seat))


class Because(Struct):
    """`with game.because(event):` puts the events inside down to that one."""

    game: Game
    cause: int
    """The one that is not in force: inside the block, the outer one."""

    def __enter__(self) -> None:
        self.cause, self.game.cause = self.game.cause, self.cause

    def __exit__(self, *details: object) -> None:
        self.game.cause = self.cause
