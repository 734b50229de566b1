"""What is in force, by what it watches, so that the cost of a move follows what it touches. A cache of the state."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from msgspec import Struct

from domain.abilities.ability_set import Abilities
from domain.abilities.changes import Change
from domain.abilities.conditions import During
from domain.abilities.context import Context
from domain.abilities.kinds import Resolving, Standing
from domain.abilities.node import Node, Quality, Reads
from domain.abilities.scripts import Outlasting
from domain.abilities.watch import Watch
from domain.events.combat import DamageDealt
from domain.events.terms import Entity, ObjectId, ObjectKind, Seat, Zone
from domain.events.values import LastingEffect
from domain.state.objects import GameObject
from domain.state.state import State

if TYPE_CHECKING:
    from domain.abilities.mana_uses import ManaUse
    from domain.engine.game import Game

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


class Turnwise:
    """A further key for the continuous effects that depend on which turn it is."""


class Stepwise:
    """And one for those of them that depend on the step too."""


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
                found |= self._affecting[entity]
        return [entry for owner in sorted(found) for entry in owners.get(owner, ())] if found else []

    def of(self, owner: int, key: type) -> Sequence[InForce[Any]]:
        return self._by_key.get(key, {}).get(owner, ())

    def owners(self, key: type) -> list[int]:
        return sorted(self._by_key.get(key, ()))

    def owned_by(self, owners: Iterable[int], key: type) -> list[InForce[Any]]:
        found = self._by_key.get(key)
        return [entry for owner in owners for entry in found.get(owner, ())] if found else []

    def commander_damage(self, seat: Seat) -> int:
        """The most combat damage that one commander has dealt to that player (CR 903.10a)."""
        damages = self._state.history.since_start(DamageDealt)
        for damage in damages[self._damage_read :]:
            if damage.combat and (source := self._state.object(damage.source)).commander:
                totals, commander = self._dealt.setdefault(damage.to, {}), (source.owner, source.commander_card)
                totals[commander] = totals.get(commander, 0) + damage.amount
        self._damage_read = len(damages)
        dealt = dict(self._dealt.get(seat, {}))
        for record in self._state.earlier_commanders():
            commander = record.owner, record.card
            dealt[commander] = dealt.get(commander, 0) + dict(record.damage).get(seat, 0)
        return max(dealt.values(), default=0)

    def update(self, id: int) -> None:
        """Looks again at an object or lasting effect, which may be new, changed or gone."""
        obj, effect = self._state.objects.get(id), self._state.effects.get(id)
        for ids in (self.modified, self.attachments, self.shut, self.battles):
            ids.discard(id)
        if obj and obj.contributions:
            self.modified.add(id)
        if obj and obj.zone is Zone.BATTLEFIELD:
            if obj.attached_to is not None or "Aura" in obj.now.subtypes:
                self.attachments.add(id)
            if obj.face_down or "Room" in obj.own.subtypes or "Room" in obj.now.subtypes:
                self.shut.add(id)
            if obj.now.defense is not None:
                self.battles.add(id)
        basis = (obj.own.abilities, obj.now.abilities, obj.seen_by) if obj and not obj.is_ability else effect
        if basis == self._indexed.get(id):
            return
        self._remove(id)
        if basis is not None:
            self._indexed[id] = basis
            for key, entry in self._of_effect(effect) if effect else self._of_object(self._state.objects[id]):
                self._add(key, entry)
                if key is Change and entry.sensitivity:
                    self._add(Sensitive, entry)
                if key is Change and entry.holder.reads_the_turn:
                    self._add(Turnwise, entry)
                    if any(isinstance(node, During) and node.steps for node in entry.holder.walk()):
                        self._add(Stepwise, entry)

    def _add(self, key: type, entry: InForce[Any]) -> None:
        owner, owners = entry.owner, self._by_key.setdefault(key, {})
        if owner not in owners:
            self._keys.setdefault(owner, []).append(key)
            self._sorted.pop(key, None)
        owners.setdefault(owner, []).append(entry)
        if entry.only is None:
            self._general.setdefault(key, set()).add(owner)
        elif entry.effect:
            for entity in entry.only:
                self._affecting.setdefault(entity, set()).add(owner)

    def _remove(self, owner: int) -> None:
        if isinstance(effect := self._indexed.pop(owner, None), LastingEffect):
            for entity in effect.affected:
                if (effects := self._affecting.pop(entity, None)) and (others := effects - {owner}):
                    self._affecting[entity] = others
        for key in self._keys.pop(owner, ()):
            del self._by_key[key][owner]
            self._sorted.pop(key, None)
            self._general.get(key, set()).discard(owner)
            if not self._by_key[key]:
                del self._by_key[key]

    def _of_object(self, obj: GameObject) -> Iterator[tuple[type, InForce[Any]]]:
        if obj.zone is Zone.EXILE and obj.seen_by is not None:
            return  # CR 406.3a
        zone = Zone.BATTLEFIELD if obj.kind in (ObjectKind.EMBLEM, ObjectKind.DESIGNATION) else obj.zone  # CR 114.4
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
