"""The noun for all objects that fit a description, such as "creatures you control"."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.filters import AttachedTo, HasCounter, Is, Not, OwnedBy, basis_of
from domain.abilities.needs import Need
from domain.abilities.node import Filter, Node, Selector
from domain.abilities.past import last_attached
from domain.abilities.selectors import Affected, Source
from domain.engine.prompts import Procedure
from domain.engine.secrecy import listed, reads_faces
from domain.events.terms import Entity, ObjectKind, Seat, Zone, is_player
from domain.events.values import Characteristics
from domain.state.objects import GameObject
from domain.state.state import OWNED_ZONES, State

_CROWDED = 100
"""Permanents, above which it pays to remember where a search of them ended."""
_ONLY_CARDS = OWNED_ZONES | {Zone.EXILE}
"""Text about these zones speaks of cards. A token that lies there until state-based actions is none (CR 111.6)."""


class Objects(Selector, frozen=True):
    """Every object that fits a description."""

    passes_on = (Need.GROUP,)
    filters: tuple[Filter, ...] = ()
    places: tuple[Zone, ...] = (Zone.BATTLEFIELD,)
    plural: bool = False

    def select(self, ctx: Context) -> Sequence[Entity]:
        if ctx.selections is not None and (shared := self._shared(ctx, ctx.selections)) is not None:
            return shared
        found = list(self.scan(ctx))
        return (
            found
            if self._attached is None
            else list(dict.fromkeys((*found, *self._last_attached(self._attached, ctx))))
        )

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        """An instruction takes a hand as it lies, as it did in stored games. Only the log shows that order."""
        yield from ()
        return list(self._scan(ctx, State.zone)) if Zone.HAND in self.places else self.select(ctx)

    def _shared(self, ctx: Context, selections: dict[object, list[Entity]]) -> list[Entity] | None:
        """When each of a thousand creatures counts the others, they look through the battlefield once."""
        general, others = self._apart_from_other
        if (basis := basis_of(general.filters, ctx)) is None or ctx.bindings.followed:
            return None
        if (found := selections.get((general, basis))) is None:
            found = selections[general, basis] = list(general.scan(ctx))
        found = found.copy()
        for id in {id for other in others for id in other.select(ctx)}:
            with suppress(ValueError):
                found.remove(id)
        return found

    @cached_property
    def _apart_from_other(self) -> tuple[Objects, list[Selector]]:
        """The description without the word "other", and what that word leaves out."""
        others: dict[Filter, Selector] = {Not(Is(what)): what for what in (Source(), Affected())}
        general = tuple(test for test in self.filters if test not in others)
        return Objects(general, self.places), [others[test] for test in self.filters if test in others]

    @cached_property
    def _attached(self) -> AttachedTo | None:
        return next((test for test in self.filters if isinstance(test, AttachedTo) and test.what.specific), None)

    def _last_attached(self, attached: AttachedTo, ctx: Context) -> Iterator[Entity]:
        """What was attached to a permanent that has left (CR 608.2h). A target must still be, so `scan` omits them."""
        state = ctx.state
        for host in attached.what.select(ctx):
            if not is_player(host) and not state.exists(host) and host not in state.phased_out:
                for obj in map(state.object, last_attached(state, host)):
                    if all(test is attached or test.test(obj, ctx) for test in self.filters):
                        yield obj.id

    def scan(self, ctx: Context) -> Iterator[Entity]:
        return self._scan(ctx, listed)

    def _scan(self, ctx: Context, listing: Callable[[State, Zone, Seat], list[Entity]]) -> Iterator[Entity]:
        state = ctx.state
        for zone in self.places:
            in_exile, only_cards = zone is Zone.EXILE, zone in _ONLY_CARDS
            for owner in self._owners(ctx) if zone in OWNED_ZONES else (0,):
                ids = listing(state, zone, owner)
                if len(ids) > _CROWDED and zone is Zone.BATTLEFIELD and state is ctx.game.state:
                    ids = ids[self._first_to_fit(ctx) :]
                elif (unseen := ctx.game.drawn_face_down) and any(map(reads_faces, self.filters)):
                    ids = [id for id in ids if id not in unseen]  # Not even "nonland" is known of them (CR 121.8).
                for id in ids:
                    obj = state.objects[id]
                    if only_cards and obj.kind is ObjectKind.TOKEN:
                        continue
                    if in_exile:
                        if ctx.game.setting_up and id in ctx.game.entering:
                            continue  # A position's permanents only wait there for their turn to enter.
                        obj = obj if obj.seen_by is None else _blank(obj)
                    for test in self.filters:
                        if not test.test(obj, ctx):
                            break
                    else:
                        yield id

    def _owners(self, ctx: Context) -> list[Seat]:
        """Those in whose hands, libraries or graveyards something could fit."""
        seats = ctx.state.in_turn_order()
        if ctx.continuous:  # What the layers make of them must not change with the turn.
            seats = sorted(seats)
        for test in self.filters:
            if type(test) is OwnedBy:
                seats = [seat for seat in seats if test.who.includes(seat, ctx)]
        return seats

    def _first_to_fit(self, ctx: Context) -> int:
        """No permanent before this place fits. A thousand abilities that want the same kind look for it only once."""
        state, memo = ctx.state, ctx.game.memo
        shared = {test: basis for test in self.filters if (basis := test.basis(ctx)) is not None}
        when, place = memo.get(key := (Objects, *shared.items()), (None, 0))
        if when != len(state.log):
            permanents = enumerate(map(state.objects.__getitem__, state.battlefield))
            fitting = (place for place, obj in permanents if all(test.test(obj, ctx) for test in shared))
            memo[key] = len(state.log), (place := next(fitting, len(state.battlefield)))
        return int(place)

    def basis(self, ctx: Context) -> Hashable | None:
        return basis_of(self.filters, ctx)

    def includes(self, entity: Entity, ctx: Context) -> bool:
        obj = ctx.state.objects.get(entity) or (None if is_player(entity) else ctx.state.former[entity])
        if obj is None or obj.zone not in self.places:
            return False
        for test in self.filters:  # noqa: SIM110 (the hottest loop in the engine)
            if not test.test(obj, ctx):
                return False
        return True

    def available(self, ctx: Context) -> bool:
        return True

    @property
    def specific(self) -> bool:
        return False

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self.places

    @property
    def found_in(self) -> tuple[Zone, ...]:
        return self.places

    def flaw(self, ability: Node) -> str | None:
        in_graveyard = Zone.GRAVEYARD in self.places and len(self.places) < 3
        if in_graveyard and any(isinstance(test, HasCounter) for test in self.filters):
            return "looks in a graveyard for a counter that the card is only to be exiled with"
        return None


def _blank(card: GameObject) -> GameObject:
    """CR 406.3a."""
    return replace(card, now=Characteristics())
