"""Finds what a scenario's references mean in the game as it stands."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from domain.abilities.changes import Layer
from domain.cards.names import FACE_SEPARATOR, name_key
from domain.engine.game import Game
from domain.events.terms import Entity, ObjectId, ObjectKind, Seat, Zone, is_player
from domain.oracle import reader
from domain.state.objects import GameObject
from domain.state.state import State
from server.scenarios import wording
from server.scenarios.schema import Described, Offered, Reference, Stopped, Verdict

T = TypeVar("T")


def described(reference: Reference) -> Described:
    return Described(card=reference) if isinstance(reference, str) else reference


class Table:
    def __init__(self, state: State, ids: dict[str, ObjectId], offered: Iterable[Offered] = ()) -> None:
        self.state = state
        self.offered = set(offered)
        """The checks whose choice has been offered so far."""
        self._ids = ids
        self._names = {first: id for id, first in ids.items()}

    def rules(self) -> Game:
        """For questions that the state alone does not answer. Nothing may be emitted through it."""
        return Game(self.state, reader, b"")

    def seat(self, name: str) -> Seat:
        for player in self.state.players:
            if player.name == name:
                return player.seat
        raise Stopped(Verdict.ERROR, f"there is no player {name}")

    def zone(self, zone: Zone) -> list[GameObject]:
        return [
            obj for obj in self.state.objects.values() if obj.zone is zone and obj.kind is not ObjectKind.DESIGNATION
        ]

    def candidates(self, reference: Reference | None, zone: Zone) -> list[GameObject]:
        """The objects of the zone that the reference might mean."""
        if reference is None or (id := described(reference).id) is None:
            return self.zone(zone)
        obj = self.state.objects.get(self._now(id))
        return [obj] if obj and obj.zone is zone else []

    def link(self, entity: Entity) -> str:
        """A player's name, or the id that an object has in the position. Failing that, its name."""
        first = entity
        while not is_player(first) and (was := self.state.object(first).was) is not None:
            first = was
        return self._names.get(first) or self.state.name(entity)

    def find(self, reference: Reference, among: Iterable[Entity]) -> list[Entity]:
        """The matches, the preferred one first: the oldest or, on the stack, the topmost."""
        wanted = described(reference)
        if wanted.player and not (wanted.card or wanted.id or wanted.face_down or wanted.ability):
            return [entity for entity in among if entity == self.seat(wanted.player)]
        objects = [self.state.object(id) for id in sorted(set(among)) if not is_player(id)]
        found = [obj for obj in objects if self._fits(obj, wanted)]
        if wanted.ability:
            found = self.worded(
                wanted.ability, [(obj, " ".join(obj.now.abilities), obj.now.name) for obj in found], True
            )
        if wanted.nth:
            # Counted among all such objects, so that it means the same one whichever of them are on offer.
            peers = [obj for obj in self.zone(found[0].zone) if self._fits(obj, wanted)] if found else []
            peers = [obj for obj in peers if obj.controller in {other.controller for other in found}]
            nth = sorted(obj.id for obj in peers)[wanted.nth - 1 : wanted.nth]
            found = [obj for obj in found if obj.id in nth]
        return [obj.id for obj in sorted(found, key=self._preference)]

    def is_on_stack(self, reference: Reference) -> bool:
        """Here a spell also goes by its card's name while it is face down, and by either half's if it is fused."""
        spells = (self.state.objects[id] for id in self.state.stack)
        cards = [obj.card for obj in spells if obj.face_down or FACE_SEPARATOR in obj.now.name]
        names = {name_key(name) for card in cards for name in card.split(FACE_SEPARATOR)}
        return name_key(described(reference).card or "") in names or bool(self.find(reference, self.state.stack))

    def worded(self, fragment: str, candidates: Sequence[tuple[T, str, str]], anywhere: bool = False) -> list[T]:
        """Those whose text has the fragment. Each candidate comes with its text and its object's name."""
        exact = [
            item
            for item, text, name in candidates
            if wording.begins(text, fragment, name) or (anywhere and wording.appears(fragment, [(text, name)]))
        ]
        faces = (face for card in self.state.cards.values() for face in card.faces)
        if exact or wording.appears(fragment, ((text, face.name) for face in faces for text in face.abilities)):
            return exact
        shared = [wording.shared_beginning(text, fragment, name) for _, text, name in candidates]
        return [item for (item, _, _), length in zip(candidates, shared, strict=True) if length == max(*shared, 1)]

    def labelled(self, label: str, text: str, source: Entity | None) -> bool:
        """Whether the ability is on a line that begins with this keyword, ability word or chapter."""
        name = "" if source is None else self.state.name(source)
        if wording.plain(text, name).startswith(wording.plain(label)):
            return True
        lines = [
            (wording.plain(line).startswith(wording.plain(label)), wording.body(line, face.name))
            for card in self.state.cards.values()
            for face, printed in zip(card.faces, card.texts, strict=True)
            if name in ("", face.name)
            for line in printed.splitlines()
        ]
        if printed_as := [has_label for has_label, line in lines if line == wording.body(text, name)]:
            return any(printed_as)
        # An ability that is not printed comes from a keyword, which can only be known by being on its source.
        return bool(name) and any(has_label and not line.endswith(".") for has_label, line in lines)

    def _fits(self, obj: GameObject, wanted: Described) -> bool:
        if wanted.id is not None and obj.id != self._now(wanted.id):
            return False
        if wanted.card and (obj.is_ability or name_key(obj.now.name) != name_key(wanted.card)):
            return False
        if wanted.player and obj.controller != self.seat(wanted.player):
            return False
        resolves = obj.is_ability or obj.now.is_instant_or_sorcery
        if wanted.ability and not (resolves and obj.zone is Zone.STACK):
            return False
        return wanted.face_down in (None, obj.face_down) and wanted.copy in (None, self._is_copy(obj))

    def _is_copy(self, obj: GameObject) -> bool:
        if card := self.state.cards.get(obj.card):
            borrowed = not obj.face_down and obj.own.name not in [face.name for face in card.faces + card.forms]
        else:
            borrowed = obj.kind is ObjectKind.COPY or obj.own.name in self.state.cards
        return borrowed or any(part.layer == Layer.COPY for part in obj.contributions)

    def _now(self, id: str) -> ObjectId:
        if id not in self._ids:
            raise Stopped(Verdict.ERROR, f"no card has the id {id!r}")
        obj = self.state.object(self._ids[id])
        while obj.became is not None:
            obj = self.state.object(obj.became)
        return obj.id

    def _preference(self, obj: GameObject) -> int:
        return -1 - self.state.stack.index(obj.id) if obj.id in self.state.stack else obj.id
