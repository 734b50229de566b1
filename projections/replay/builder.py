"""Makes one viewer's replay from a game's moves."""

from array import array
from collections import deque
from collections.abc import Iterable

from msgspec.structs import replace

from domain.events.base import Event
from domain.events.game import GameRestarted, Returned
from domain.events.move import Move
from domain.events.objects import EffectBegan, EffectEnded, EffectUsed, LookAllowed
from domain.events.terms import ObjectId, Seat, Step
from domain.events.turn import StepBegan
from domain.events.values import Characteristics, Contribution
from domain.state.fold import fold
from domain.state.state import State
from projections.history.registry import TELLERS
from projections.history.sentences import ViewedState
from projections.patcher import Patcher
from projections.quotes import lasting_part
from projections.recent_events import RecentEvents
from projections.replay.highlights import is_key
from projections.replay.particulars import changed_particulars, lasting, progress, shown_effects
from projections.replay.replay import Caption, LinkIndex, Position, Replay
from projections.sight import Sight
from projections.view import FaceIndex, HistoryLine, Onlooker, Topic, ViewId, Viewpoint
from projections.viewer import Viewer
from projections.why.linker import Linker
from projections.why.workings import quoted

FIRST_FLEETING_ID = 1_000_000_000
_CHANGE_EFFECTS = frozenset({GameRestarted, EffectBegan, EffectEnded, LookAllowed, Returned})


def _ends_a_position(event: Event) -> bool:
    """A turn's first line is shown with its untap step, or it would have the last turn's step."""
    return isinstance(event, StepBegan) and event.step is not Step.UNTAP


class _SightWithinMove(Sight):
    """It numbers objects as the live viewer does. What comes and goes within one move has no such number."""

    def __init__(self, live: Sight) -> None:
        super().__init__(live.viewpoint)
        self.faces, self._face_indices, self._live_ids = live.faces, live._face_indices, live.ids

    def _new_id(self, id: ObjectId) -> ViewId:
        return self._live_ids.get(id, FIRST_FLEETING_ID + self._met)


class ReplayBuilder:
    """Lines are worded at the end of their move, as they were live, so that both have the same lines and moments.

    A second state follows behind, event by event, for the positions within the move.
    """

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.replay = Replay()
        self.moves = 0
        """How many have been added."""
        self.ahead, self._behind = State(), State()
        self._live = Viewer(viewpoint)
        self._sight = _SightWithinMove(self._live.sight)
        self.faces = self._sight.faces
        self._patcher = Patcher(self._sight)
        self.linker = Linker(ViewedState(self.ahead, self._sight), ViewedState(self._behind, self._sight))
        self._sees_all = viewpoint is Onlooker.EVERYTHING
        self.events = array("I")
        """For each position, how many events it comes after. They count hidden ones, so they are not in the replay."""
        self._sized: dict[ObjectId, tuple[Characteristics, tuple[Contribution, ...]]] = {}
        self._as_spectator = ViewedState(self.ahead, Sight(Onlooker.SPECTATOR))
        self._public = 0
        self._libraries: dict[Seat, list[ObjectId]] = {}

    @classmethod
    def after(cls, viewpoint: Viewpoint, moves: Iterable[Move]) -> "ReplayBuilder":
        builder = cls(viewpoint)
        for move in moves:
            builder.add(move)
        return builder

    def add(self, move: Move) -> None:
        self.moves += 1
        for event in move.events:
            if not 0 <= event.cause < event.n == len(self.ahead.log) + 1:
                raise ValueError(f"the events of move {self.moves} are out of order")
            fold(self.ahead, event)
        if update := self._live.advance(self.ahead):
            self._follow(move, update.lines)
            # Faces that only the replay needs must not look like news to the live viewer.
            self._live.view.faces += self._sight.faces[len(self._live.view.faces) :]
        else:
            for event in move.events:
                fold(self._behind, event)

    def _follow(self, move: Move, lines: tuple[HistoryLine, ...]) -> None:
        """A position ends where the next line or the next step begins. Simultaneous events share one."""
        due = deque(zip(lines, self._live.narrator.latest, strict=True))
        # What a return undoes within its own move was never on the table.
        unseen: set[int] = set()
        for back in (event for event in move.events if isinstance(event, Returned)):
            unseen.update(range(max(back.to + 2, move.events[0].n), back.n + 1))
        captions: list[Caption] = []
        links: list[LinkIndex] = []
        for event in move.events:
            if due and due[0][0].topic is Topic.TOTALS and due[0][1][0] is event:
                line, _ = due.popleft()
                captions.append(Caption(line, (self.linker.totals(line, self._next_line(captions)),)))
            told = bool(due) and due[0][1][len(links)] is event
            begins = (told or _ends_a_position(event)) and not (links or event.batch)
            if captions and begins and event.n not in unseen:
                self._add_position(move, captions)
                captions = []
            if told:
                line, events = due[0]
                alone = len(events) == 1
                self._public += self._is_public(event)
                links.append(self.linker.told(event, self._next_line(captions), line.words if alone else None))
                if len(links) == len(events):
                    captions.append(Caption(line, tuple(links), is_key(line, events)))
                    links = []
                    due.popleft()
            fold(self._behind, event)
            self.linker.notice(event)
        self._add_position(move, captions)

    def _is_public(self, event: Event) -> bool:
        teller = TELLERS[type(event)]
        return bool(teller and teller[1](self._as_spectator, event))

    def _next_line(self, captions: list[Caption]) -> int:
        return len(self.replay.captions) + len(captions) + 1

    def _add_position(self, move: Move, captions: list[Caption]) -> None:
        state, sight, view = self._behind, self._sight, self._patcher.view
        for then, now in zip(state.players, self.ahead.players, strict=False):
            then.name = now.name  # A fork's past is told under the names of its own players.
        since = self.events[-1] if self.events else 0
        recent = RecentEvents(state, since)
        self.events.append(len(state.log))
        patch = self._patcher.patch(recent)
        sizes, effects, libraries = self._sizes(recent), None, self._changed_libraries()
        if not _CHANGE_EFFECTS.isdisjoint(recent.kinds):
            viewed = ViewedState(state, sight)
            shown = shown_effects(state, sight)
            effects = tuple([quoted(viewed, each.source, lasting_part(each.clause)) for each in shown])
        if len(sight.faces) > len(view.faces):
            patch = replace(patch, faces=tuple(sight.faces[len(view.faces) :]))
        view.apply(patch)
        links, event = tuple(self.linker.links[len(self.replay.links) :]), len(state.log) if self._sees_all else 0
        effects = None if effects == self.replay.last.effects else effects
        moment = self._live.moment
        position = Position(moment, move.at, patch, tuple(captions), links, sizes, effects, libraries, event)
        self.replay.append(self._ready_to_save(position, recent, since))

    def _ready_to_save(self, position: Position, recent: RecentEvents, since: int) -> Position:
        last, sight, effects = self.replay.last, self._sight, None
        if not _CHANGE_EFFECTS.isdisjoint(recent.kinds) or EffectUsed in recent.kinds:
            effects = tuple([lasting(each, sight) for each in shown_effects(recent.state, sight)])
        now = progress(recent, last.progress, since)
        return replace(
            position,
            particulars=changed_particulars(recent, sight, last),
            lasting=None if effects == last.lasting else effects,
            progress=None if now == last.progress else now,
            public=self._public,
        )

    def _sizes(self, recent: RecentEvents) -> tuple[tuple[ViewId, LinkIndex | None], ...]:
        state, sight, sized, touched = self._behind, self._sight, self._sized, recent.touched
        if Returned in recent.kinds:
            touched = touched.union(state.objects)
            sized.update(dict.fromkeys(sized, (Characteristics(), ())))
        changes: list[tuple[ViewId, LinkIndex | None]] = []
        for id in sorted(touched):
            subject = state.objects.get(id)
            if subject is None:
                sized.pop(id, None)
            elif (subject.contributions or id in sized) and sight.follows(subject) and sight.knows(subject):
                now = subject.now, subject.contributions
                if sized.get(id) != now:
                    changes.append((sight.ids[id], self.linker.size(subject) if subject.contributions else None))
                sized[id] = now
        return tuple(changes)

    def _changed_libraries(self) -> tuple[tuple[Seat, tuple[FaceIndex, ...]], ...]:
        changes = []
        for player in self._behind.players if self._sees_all else ():
            if player.library != self._libraries.get(player.seat):
                self._libraries[player.seat] = player.library[:]
                cards = map(self._behind.object, reversed(player.library))
                changes.append((player.seat, tuple([self._sight.face(card.own) for card in cards])))
        return tuple(changes)
