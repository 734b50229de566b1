"""What one viewer may see of each object, and the ids by which they know them."""

from collections.abc import Iterable

from domain.events.terms import FIRST_OBJECT_ID, Audience, Entity, ObjectId, ObjectKind, Zone, is_player
from domain.events.values import Characteristics
from domain.state.objects import NO_BINDINGS, GameObject, Player
from domain.state.state import State
from projections.view import FaceIndex, Mention, ObjectView, Onlooker, PlayerView, ViewId, Viewpoint

UNSEEN = Mention("a card")


class Sight:
    """The log's ids count hidden objects too, so a viewer gets ids and faces numbered as they first see them."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self.ids: dict[ObjectId, ViewId] = {}
        self.faces: list[Characteristics] = []
        self._face_indices: dict[Characteristics, FaceIndex] = {}

    def among(self, audience: Audience) -> bool:
        return audience is None or self.viewpoint in audience or self.viewpoint is Onlooker.EVERYTHING

    def knows(self, subject: GameObject) -> bool:
        """Whether they may read it. A card that was seen going into a library may since have been shuffled."""
        return self.among(() if subject.zone is Zone.LIBRARY else subject.seen_by)

    def follows(self, subject: GameObject) -> bool:
        """Whether it is on their table, face up or down."""
        return self.among(subject.seen_by) if subject.zone is Zone.HAND else subject.zone is not Zone.LIBRARY

    def meet(self, id: ObjectId) -> None:
        self.ids.setdefault(id, FIRST_OBJECT_ID + len(self.ids))

    def id(self, entity: Entity | None) -> ViewId | None:
        return entity if entity is None or is_player(entity) else self.ids.get(entity)

    def known_ids(self, entities: Iterable[Entity]) -> tuple[ViewId, ...]:
        return tuple(id for entity in entities if (id := self.id(entity)) is not None)

    def face(self, face: Characteristics) -> FaceIndex:
        index = self._face_indices.setdefault(face, len(self.faces))
        if index == len(self.faces):
            self.faces.append(face)
        return index

    def reveal(self, subject: GameObject) -> Mention:
        # An emblem has no name (CR 114.3), and so neither have its abilities.
        nameless = "Emblem" if subject.kind is ObjectKind.EMBLEM or subject.is_ability else "A nameless object"
        return Mention(subject.now.name or nameless, face=self.face(subject.now))

    def mention(self, state: State, entity: Entity) -> Mention:
        if is_player(entity):
            return Mention(state.players[entity].name, entity)
        subject = state.object(entity)
        return self.reveal(subject) if self.knows(subject) else UNSEEN

    def player(self, player: Player) -> PlayerView:
        return PlayerView(
            player.seat,
            player.name,
            player.life,
            len(player.library),
            len(player.hand),
            "".join([mana.type for mana in player.pool]) if player.pool else "",
            tuple(player.counters.items()) if player.counters else (),
            player.lost,
            player.stops if player.seat == self.viewpoint else None,
        )

    def object(self, subject: GameObject) -> ObjectView:
        known = self.knows(subject)
        cast = subject.bindings if subject.zone is Zone.STACK else NO_BINDINGS
        return ObjectView(
            self.ids[subject.id],
            subject.zone,
            subject.owner,
            subject.controller,
            self.face(subject.now) if known else None,
            self.face(subject.own) if known and subject.own != subject.now else None,
            subject.kind,
            subject.tapped,
            known and subject.summoning_sick and subject.zone is Zone.BATTLEFIELD and subject.is_creature,
            subject.damage,
            tuple(subject.counters.items()) if subject.counters else (),
            self.id(subject.attached_to),
            self.id(subject.attacking),
            bool(subject.blocked),
            self.known_ids(subject.blocking) if subject.blocking else (),
            tuple(note.word for note in subject.notes if note.word) if subject.notes and known else (),
            self.id(subject.source),
            self.known_ids(target for group in cast.targets for target in group) if cast.targets else (),
            cast.modes,
            cast.x,
        )
