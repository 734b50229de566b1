"""What one viewer may see of each object, and the ids by which they know them."""

from collections.abc import Collection, Iterable

from domain.events.facts import Relation, visible
from domain.events.mana import MOST_LETTERS, by_type, letters
from domain.events.players import PlayerControlled
from domain.events.terms import FIRST_OBJECT_ID, Audience, Entity, ObjectId, ObjectKind, Seat, Zone, is_player
from domain.events.values import Characteristics
from domain.state.objects import NO_BINDINGS, Component, GameObject, Player
from domain.state.state import State
from projections.quotes import delayed_part
from projections.view import Counters, FaceIndex, Mention, ObjectView, Onlooker, PlayerView, ViewId, Viewpoint

_LIBRARY, _HAND, _STACK, _BATTLEFIELD, _EXILE = Zone.LIBRARY, Zone.HAND, Zone.STACK, Zone.BATTLEFIELD, Zone.EXILE
UNSEEN = Mention("a card")


class Sight:
    """The log's ids count hidden objects too, so a viewer gets ids and faces numbered as they first see them."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self.controlled: Collection[Seat] = ()
        """The players whose secrets they share, as they control them (CR 723.4)."""
        self.ids: dict[ObjectId, ViewId] = {}
        self._met = 0
        self.faces: list[Characteristics] = []
        self._face_indices: dict[Characteristics, FaceIndex] = {}

    def among(self, audience: Audience) -> bool:
        if audience is None or self.viewpoint in audience or self.viewpoint is Onlooker.EVERYTHING:
            return True
        return bool(self.controlled) and any(seat in audience for seat in self.controlled)

    def follow_control(self, state: State, until: int) -> None:
        """As it was after that event."""
        changes = state.history.this_game(PlayerControlled)
        if changes or self.controlled:
            controllers = {change.player: change.by for change in changes if change.n <= until}
            eyes = {self.viewpoint}
            for _ in controllers:
                eyes.update([seat for seat, by in controllers.items() if by in eyes])
            self.controlled = [seat for seat in controllers if seat in eyes and seat != self.viewpoint]

    def knows(self, subject: GameObject) -> bool:
        """Whether they may read it. A card that was seen going into a library may since have been shuffled."""
        audience = () if subject.zone is _LIBRARY else subject.seen_by
        return audience is None or self.among(audience)

    def follows(self, subject: GameObject) -> bool:
        """Whether it is on their table, face up or down."""
        return self.among(subject.seen_by) if subject.zone is _HAND else subject.zone is not _LIBRARY

    def meet(self, id: ObjectId) -> None:
        if id not in self.ids:
            self.ids[id] = self._new_id(id)
            self._met += 1

    def _new_id(self, id: ObjectId) -> ViewId:
        return FIRST_OBJECT_ID + self._met

    def lose(self, id: ObjectId) -> ViewId:
        """A card that is hidden again must not be recognized the next time that it is shown."""
        return self.ids.pop(id)

    def id(self, entity: Entity | None) -> ViewId | None:
        return entity if entity is None or is_player(entity) else self.ids.get(entity)

    def known_ids(self, entities: Iterable[Entity]) -> tuple[ViewId, ...]:
        return tuple([id for id in map(self.id, entities) if id is not None])

    def face(self, face: Characteristics) -> FaceIndex:
        if (index := self._face_indices.get(face)) is None:
            index = self._face_indices[face] = len(self.faces)
            self.faces.append(face)
        return index

    def reveal(self, state: State, subject: GameObject) -> Mention:
        """Names the card, whoever may see it otherwise."""
        return self.named(_printed(state, subject) if subject.face_down else subject.now)

    def named(self, face: Characteristics) -> Mention:
        return Mention(face.name, None, self.face(face))

    def mention(self, state: State, entity: Entity) -> Mention:
        if is_player(entity):
            return Mention(state.players[entity].name, entity)
        subject = state.object(entity)
        if not self.knows(subject):
            return UNSEEN
        bearer = subject if subject.source is None else state.object(subject.source)
        if name := subject.now.name:
            if bearer.commander and bearer.zone is _BATTLEFIELD and _leads_several(state, name):
                name = f"{state.players[bearer.owner].name}'s {name}"
            return Mention(name, None, self.face(subject.now))
        if bearer.face_down and bearer.card and self.may_look(bearer):
            face = _printed(state, bearer)
            return Mention(f"{face.name} (face down)", face=self.face(face))
        return Mention(_stand_in(bearer), face=self.face(subject.now))

    def may_look(self, subject: GameObject) -> bool:
        """At the card itself (CR 708.5)."""
        if not subject.face_down:
            return self.knows(subject)
        return self.among((subject.controller, *subject.linked(Relation.ONLOOKER)))

    def _component(self, state: State, subject: GameObject, part: Component) -> FaceIndex:
        """Two melded cards go by their front faces."""
        if part.down and not self.among((subject.controller,)):
            return self.face(part.down)
        card = state.cards.get(part.card)
        return self.face(card.faces[0] if card and (card.layout == "meld" or not part.up.name) else part.up)

    def player(self, state: State, player: Player) -> PlayerView:
        top = player.top_shown and player.open_top
        return PlayerView(
            player.seat,
            player.name,
            player.life,
            len(player.library),
            len(player.hand),
            letters((mana.type, mana.count) for mana in player.pool) if player.pool else "",
            tuple(player.counters.items()) if player.counters else (),
            player.lost,
            player.stops if player.seat == self.viewpoint else None,
            tuple(player.titles.items()) if player.titles else (),
            self.face(state.objects[player.library[-1]].now) if top and self.among(top.to) else None,
            _more_mana(player) if player.pool else (),
            state.controlled.get(player.seat),
        )

    def object(self, state: State, subject: GameObject) -> ObjectView:
        known = self.knows(subject)
        card = state.cards[subject.card] if subject.card and not subject.components and self.may_look(subject) else None
        if card and len(card.faces) == 1 and subject.own.name == card.faces[0].name:
            card = None
        cast = subject.bindings if subject.zone is _STACK else NO_BINDINGS
        facts = subject.facts and visible(subject.facts, known=known)
        return ObjectView(
            self.ids[subject.id],
            subject.zone,
            subject.owner,
            subject.controller,
            self.face(subject.now) if known else None,
            self.face(subject.own) if known and subject.own != subject.now else None,
            subject.kind,
            subject.tapped,
            known and subject.summoning_sick and subject.zone is _BATTLEFIELD and subject.is_creature,
            subject.damage,
            tuple(subject.counters.items()) if subject.counters else (),
            subject.attached_to and self.id(subject.attached_to),
            subject.attacking and self.id(subject.attacking),
            bool(subject.blocked),
            self.known_ids(subject.blocking) if subject.blocking else (),
            tuple(fact.label for fact in facts if fact.label) if facts and known else (),
            subject.source and self.id(subject.source),
            self.known_ids(target for group in cast.targets for target in group) if cast.targets else (),
            cast.modes,
            cast.x,
            subject.face_down or (subject.zone is _EXILE and subject.seen_by is not None),
            tuple(map(self.face, card.faces)) if card else (),
            card.layout if card and len(card.faces) > 1 else "",
            tuple(fact.badge for fact in facts if fact.badge) if facts else (),
            subject.commander and known,
            subject.id in state.phased_out,
            bool(subject.band),
            tuple(self._component(state, subject, part) for part in subject.components) if subject.components else (),
            "" if subject.clause is None or not known else delayed_part(subject.now.abilities[0], subject.clause),
        )


def _printed(state: State, subject: GameObject) -> Characteristics:
    return state.cards[subject.card].shown(subject.face) if subject.card else subject.own


def _leads_several(state: State, name: str) -> bool:
    return sum(name in commander.split(" // ") for player in state.players for commander in player.commanders) > 1


def _stand_in(subject: GameObject) -> str:
    """For what has no name: something face down (CR 708.2a), a Room with both doors locked, an emblem (CR 114.3)."""
    if subject.face_down:
        return f"a face-down {'spell' if subject.zone is _STACK else 'creature'}"
    if subject.kind is ObjectKind.EMBLEM:
        return "an emblem"
    return subject.card or f"a {subject.kind}"


def _more_mana(player: Player) -> Counters:
    return tuple((type, count - MOST_LETTERS) for type, count in by_type(player.pool).items() if count > MOST_LETTERS)
