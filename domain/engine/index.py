"""What is in force, by what it watches, so that the cost of a move follows what it touches. A cache of the state."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from msgspec import Struct

from domain.abilities.ability_set import Abilities
from domain.abilities.changes import Change, Layer
from domain.abilities.conditions import During
from domain.abilities.context import Context
from domain.abilities.kinds import Activated, Resolving, Standing, Triggered
from domain.abilities.node import Node, Quality, Reads
from domain.abilities.scripts import Outlasting
from domain.abilities.watch import Watch
from domain.engine.kept import Kept
from domain.events.combat import DamageDealt
from domain.events.players import ManaAdded
from domain.events.terms import Entity, ObjectId, ObjectKind, Seat, Zone
from domain.events.values import LastingEffect
from domain.state.objects import GameObject
from domain.state.state import EITHER_FACE, State

if TYPE_CHECKING:
    from domain.abilities.mana_uses import ManaUse
    from domain.engine.game import Game
    from domain.rules.continuous.dependency import Sight

N = TypeVar("N", bound=Node, covariant=True)


class Reader(Protocol):
    """The compiler, as the rules see it."""

    def abilities(self, lines: tuple[str, ...]) -> Abilities: ...

    def resolving(self, text: str) -> Resolving: ...

    def spendable_on(self, restriction: str) -> ManaUse: ...
    def restated(self, line: str) -> str: ...

    def reworded(self, line: str, old: str, new: str) -> str: ...


class InForce(Struct, Generic[N], eq=False, gc=False):
    """One node of an ability that functions now, or of a lasting effect."""

    node: N
    holder: Any
    """The `Standing`, `Triggered` or `Activated` that the node is part of."""
    source: ObjectId
    line: str
    effect: LastingEffect | None = None
    only: Sequence[Entity] | None = None
    """If it is known to concern no others than these."""
    sight: Sight | None = None
    """Of a change, once `dependency.sight` has worked it out."""

    @property
    def owner(self) -> int:
        return self.effect.id if self.effect else self.source

    @property
    def identity(self) -> tuple[int, N]:
        """The same for as long as the effect exists, however often it is indexed again."""
        return self.owner, self.node

    @property
    def sensitivity(self) -> Reads:
        """Of a standing effect."""
        standing: Standing = self.holder
        return standing.sensitivity if self.only is None else standing.sensitivity_once_fixed

    def context(self, game: Game, state: State | None = None) -> Context:
        state = state or game.state
        if effect := self.effect:
            return Context(
                game, state, self.source, effect.controller, (effect.controller,), effect.bindings, self.line
            )
        controller = state.object(self.source).controller
        return Context(game, state, self.source, controller, (controller,), text=self.line)

    def timestamp(self, state: State) -> int:
        return state.effect_timestamps[self.owner] if self.effect else state.object(self.source).timestamp

    def covers(self, entity: Entity, ctx: Context) -> bool:
        """Whether a standing effect applies to it now."""
        standing: Standing = self.holder
        ctx.affected = entity
        if not (standing.subject.includes(entity, ctx) if self.only is None else entity in self.only):
            return False
        return standing.condition is None or standing.condition.holds(ctx)


def of_object(obj: GameObject, line: str, watch: Watch) -> InForce[Any]:
    return InForce(watch.node, watch.holder, obj.id, line, None, (obj.id,) if watch.only_source else None)


def of_effect(effect: LastingEffect, watch: Watch) -> InForce[Any]:
    """What a lasting effect applies to may have been settled when it began (CR 611.2c)."""
    node, holder = watch.node, watch.holder
    fixed = isinstance(holder, Standing) and (
        holder.is_about_particular_things
        or (isinstance(node, Quality) and node.fixes_subject and not holder.is_open_ended)
    )
    return InForce(node, holder, effect.source, effect.clause.text, effect, effect.affected if fixed else None)


class Sensitive:
    """A second key for the continuous effects that read more than the object that they change."""


class Volatile:
    """A further key for those of them that may read anything."""


class Disturbing:
    """A further key for the continuous effects that could take a static ability away, or change its controller."""


class Turnwise:
    """A further key for the continuous effects that depend on which turn it is."""


class Stepwise:
    """And one for those of them that depend on the step too."""


def _further_keys(change: InForce[Change]) -> Iterator[type]:
    if change.sensitivity:
        yield Sensitive
    if change.sensitivity is Reads.ANYTHING:
        yield Volatile
    if change.node.disturbs_sources or change.node.layer <= Layer.TEXT:
        yield Disturbing
    if change.holder.reads_the_turn:
        yield Turnwise
        if any(isinstance(node, During) and node.steps for node in change.holder.walk()):
            yield Stepwise


def _is_private(key: type, entry: InForce[Any]) -> bool:
    """Whether it has no bearing on what another player can do."""
    if isinstance(entry.holder, Activated):
        return entry.holder.open_to is None and entry.effect is None
    return isinstance(entry.holder, Triggered) and key is not ManaAdded


_BATTLEFIELD, _EXILE, _LIBRARY = Zone.BATTLEFIELD, Zone.EXILE, Zone.LIBRARY
_LIKE_PERMANENTS = (ObjectKind.EMBLEM, ObjectKind.DESIGNATION)
"""CR 114.4."""


class Index:
    def __init__(self, state: State, reader: Reader) -> None:
        self._state, self._reader = state, reader
        self._by_key: dict[type, dict[int, list[InForce[Any]]]] = {}
        self._keys: dict[int, list[type]] = {}
        self._indexed: dict[int, object] = {}
        self._sorted: dict[type, list[InForce[Any]]] = {}
        self._general: dict[type, set[int]] = {}
        """The owners of entries that may concern anything."""
        self._affecting: dict[Entity, set[int]] = {}
        """The lasting effects that are fixed on each."""
        self.keys = self._by_key.keys()
        self.modified: set[ObjectId] = set()
        """The objects that some continuous effect has changed."""
        self.attachments: set[ObjectId] = set()
        """Auras on the battlefield, and whatever else is attached."""
        self.shut: set[ObjectId] = set()
        """Face-down permanents and Rooms, which a special action may open."""
        self.battles: set[ObjectId] = set()
        self.two_faced: set[ObjectId] = set()
        """Cards outside the libraries and the battlefield that can be played as either face."""
        self.noted_in_exile: set[ObjectId] = set()
        """Exiled objects that have facts, such as a permission to cast them."""
        self.kept = Kept()
        self._dealt: dict[Entity, dict[tuple[Seat, str], int]] = {}
        self._damage_read = 0
        for id in (*state.objects, *state.effects):
            self.update(id)

    def copy(self, state: State) -> Index:
        """For a copy of the state. An owner's lists are shared, since `update` replaces them whole."""
        copy = object.__new__(Index)
        copy._state, copy._reader, copy._damage_read = state, self._reader, self._damage_read
        copy._by_key = {key: owners.copy() for key, owners in self._by_key.items()}
        copy._keys, copy._indexed, copy._sorted = self._keys.copy(), self._indexed.copy(), self._sorted.copy()
        copy._general = {key: owners.copy() for key, owners in self._general.items()}
        copy._affecting = {entity: effects.copy() for entity, effects in self._affecting.items()}
        copy._dealt = {entity: totals.copy() for entity, totals in self._dealt.items()}
        copy.keys, copy.modified, copy.attachments = copy._by_key.keys(), self.modified.copy(), self.attachments.copy()
        copy.shut, copy.battles = self.shut.copy(), self.battles.copy()
        copy.two_faced, copy.noted_in_exile = self.two_faced.copy(), self.noted_in_exile.copy()
        copy.kept = self.kept.copy()
        return copy

    def __getitem__(self, key: type) -> Sequence[InForce[Any]]:
        """Oldest first, whatever order they were indexed in, so that a resumed game goes on identically."""
        if (entries := self._sorted.get(key)) is None:
            owners = self._by_key.get(key, {})
            entries = self._sorted[key] = [entry for owner in sorted(owners) for entry in owners[owner]]
        return entries

    def about(self, key: type, entities: Iterable[Entity]) -> Sequence[InForce[Any]]:
        """In the same order, but without the owners that concern only others, of which an army has one each."""
        if (owners := self._by_key.get(key)) is None:
            return []
        if len(general := self._general.get(key, ())) == len(owners):
            return self[key]
        found = set(general)
        for entity in entities:
            if entity in owners:
                found.add(entity)
            if entity in self._affecting:
                found |= owners.keys() & self._affecting[entity]
        entries: list[InForce[Any]] = []
        for owner in sorted(found):
            entries += owners[owner]
        return entries

    def of(self, owner: int, key: type) -> Sequence[InForce[Any]]:
        return self._by_key[key].get(owner, ()) if key in self._by_key else ()

    def owners(self, key: type) -> list[int]:
        return sorted(self._by_key.get(key, ()))

    def owned_by(self, owners: Iterable[int], key: type) -> list[InForce[Any]]:
        found = self._by_key.get(key)
        return [entry for owner in owners if owner in found for entry in found[owner]] if found else []

    def commander_damage(self, seat: Seat) -> int:
        """The most combat damage that one commander has dealt to that player (CR 903.10a)."""
        damages = self._state.history.since_start(DamageDealt)
        for damage in damages[self._damage_read :] if self._damage_read < len(damages) else ():
            if damage.combat and (source := self._state.object(damage.source)).commander:
                totals, commander = self._dealt.setdefault(damage.to, {}), (source.owner, source.commander_card)
                totals[commander] = totals.get(commander, 0) + damage.amount
        self._damage_read = len(damages)
        dealt = self._dealt.get(seat, {})
        for record in self._state.earlier_commanders():
            commander = record.owner, record.card
            dealt = dealt | {commander: dealt.get(commander, 0) + dict(record.damage).get(seat, 0)}
        return max(dealt.values()) if dealt else 0

    def update(self, id: int) -> None:
        """Looks again at an object or lasting effect, which may be new, changed or gone."""
        obj, effect = self._state.objects.get(id), self._state.effects.get(id)
        self.kept.note_change(id, obj.controller if obj and obj.zone is not _LIBRARY else None)
        if id in self._indexed or id in self.modified:
            for ids in (self.modified, self.attachments, self.shut, self.battles, self.two_faced, self.noted_in_exile):
                ids.discard(id)
        if obj:
            self._sort(obj)
        basis = (obj.own.abilities, obj.now.abilities, obj.seen_by) if obj and obj.source is None else effect
        if basis == self._indexed.get(id):
            return
        if id in self._indexed:
            self._remove(id)
        if basis is not None:
            self._indexed[id] = basis
            for key, entry in self._of_effect(effect) if effect else self._of_object(self._state.objects[id]):
                self._add(key, entry)
                if key is Change:
                    for further in _further_keys(entry):
                        self._add(further, entry)

    def _sort(self, obj: GameObject) -> None:
        """Into the sets of objects that the rules keep an eye on."""
        id, now = obj.id, obj.now
        if obj.contributions:
            self.modified.add(id)
        if obj.zone is _BATTLEFIELD:
            if obj.attached_to is not None or "Aura" in now.subtypes:
                self.attachments.add(id)
                self.kept.about_player.clear()  # Its host may be anybody's.
            if obj.face_down or "Room" in obj.own.subtypes or "Room" in now.subtypes:
                self.shut.add(id)
            if now.defense is not None:
                self.battles.add(id)
        elif obj.zone is not _LIBRARY and obj.source is None:
            if obj.card and self._state.cards[obj.card].layout in EITHER_FACE:
                self.two_faced.add(id)
            if obj.facts and obj.zone is _EXILE:
                self.noted_in_exile.add(id)
                self.kept.about_player.clear()

    def _add(self, key: type, entry: InForce[Any]) -> None:
        owner, owners = entry.owner, self._by_key.setdefault(key, {})
        if owner not in owners:
            self._keys.setdefault(owner, []).append(key)
            self._sorted.pop(key, None)
        owners.setdefault(owner, []).append(entry)
        if not _is_private(key, entry):
            self.kept.about_player.clear()
        if entry.only is None:
            self._general.setdefault(key, set()).add(owner)
        elif entry.effect:
            for entity in entry.only:
                self._affecting.setdefault(entity, set()).add(owner)

    def _remove(self, owner: int) -> None:
        self.kept.readings.pop(owner, None)
        if isinstance(effect := self._indexed.pop(owner, None), LastingEffect):
            for entity in effect.affected:
                if (effects := self._affecting.pop(entity, None)) and (others := effects - {owner}):
                    self._affecting[entity] = others
        for key in self._keys.pop(owner, ()):
            for entry in self._by_key[key].pop(owner):
                if not _is_private(key, entry):
                    self.kept.about_player.clear()
            self._sorted.pop(key, None)
            self._general.get(key, set()).discard(owner)
            if not self._by_key[key]:
                del self._by_key[key]

    def _of_object(self, obj: GameObject) -> Iterator[tuple[type, InForce[Any]]]:
        if obj.zone is _EXILE and obj.seen_by is not None:
            return  # CR 406.3a
        zone = _BATTLEFIELD if obj.kind in _LIKE_PERMANENTS else obj.zone
        for line, watch in self._reader.abilities(obj.now.abilities).watches.get(zone, ()):
            yield watch.key, of_object(obj, line, watch)
        if obj.now.abilities != obj.own.abilities:
            # The layers start from the abilities that an object has of its own, and decide when it loses them.
            for line, watch in self._reader.abilities(obj.own.abilities).watches.get(obj.zone, ()):
                if watch.key is Change and line not in obj.now.abilities:
                    yield Change, of_object(obj, line, watch)

    def _of_effect(self, effect: LastingEffect) -> Iterator[tuple[type, InForce[Any]]]:
        clause = self._reader.resolving(effect.clause.text).script.clause(effect.clause.words)
        for watch in clause.watches(effect.amounts):
            yield watch.key, of_effect(effect, watch)
        if clause.ends_unless:
            yield Outlasting, InForce(clause.ends_unless, clause, effect.source, effect.clause.text, effect)
