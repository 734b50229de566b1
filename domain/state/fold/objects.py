from collections.abc import Iterable

from msgspec.structs import replace

from domain.events import objects as e
from domain.events.facts import updated
from domain.events.terms import POISON, Entity, ObjectId, ObjectKind, Zone, is_player
from domain.events.values import Characteristics
from domain.state.copying import COPY_LAYER, Copying
from domain.state.fold.registry import FOLDS, folds, only_history
from domain.state.merging import combined, components, face_up
from domain.state.objects import NO_BINDINGS, Component, GameObject
from domain.state.state import State

only_history(e.RevealedAsDrawn, e.Revealed)


def place(state: State, new: GameObject, depth: int = 0) -> None:
    state.objects[new.id] = new
    zone = state.zone(new.zone, new.owner)
    zone.insert(len(zone) - depth, new.id)
    claim(state, new.id)


def claim(state: State, id: int) -> None:
    if id >= state.next_id:
        state.next_id = id + 1


def remove(state: State, id: ObjectId) -> GameObject:
    old = state.former.maps[0][id] = state.objects.pop(id)
    zone = state.zone(old.zone, old.owner)
    del zone[-1 if zone[-1] == id else zone.index(id)]  # Most leave from the top.
    if state.revealed:
        state.revealed.pop(id, None)
    if old.attacking is not None:
        state.attackers.remove(id)
    if old.blocking:
        state.blockers.remove(id)
    return old


@folds
def cards_created(state: State, event: e.CardsCreated) -> None:
    owner, kind, zone = event.owner, ObjectKind.CARD, state.zone(event.zone, event.owner)
    for id, name in enumerate(event.cards, event.first):
        face = state.cards[name].shown(None)
        card = GameObject(id, kind, name, owner, event.zone, face, face, owner, owner, event.n, event.seen_by)
        card.commander, state.objects[id] = event.commanders, card
        zone.append(id)
        claim(state, id)
    if event.commanders:
        state.players[owner].commanders += event.cards


@folds
def object_created(state: State, event: e.ObjectCreated) -> None:
    owner, face = event.owner, event.characteristics
    who = owner if event.controller is None else event.controller
    new = GameObject(event.object, event.kind, "", owner, event.zone, face, face, who, who, event.n)
    new.tapped, new.facts, new.bindings = event.tapped, event.facts, event.bindings or NO_BINDINGS
    new.source, new.clause, new.sides, new.face = event.source, event.clause, event.sides, event.face
    place(state, new)


@folds
def object_moved(state: State, event: e.ObjectMoved) -> None:
    if event.object in state.objects:
        old = remove(state, event.object)
        old.became = event.became
    else:  # A copy of the state may share the object that left.
        old = state.former[event.object]
        state.former[old.id] = replace(old, also_became=(*old.also_became, event.became))
    if old.components:
        part = old.components[event.component]
        old = replace(old, kind=part.kind, card=part.card, own=part.own, commander=part.commander)
    face = event.own or (state.cards[old.card].shown(event.face) if old.card else old.own)
    who = event.controller
    new = GameObject(event.became, old.kind, old.card, old.owner, event.zone, face, face, who, who, event.n)
    new.seen_by, new.face, new.commander, new.was = event.seen_by, event.face, old.commander, old.id
    new.tapped, new.facts, new.bindings = event.tapped, event.facts, event.bindings or NO_BINDINGS
    new.summoning_sick, new.face_down, new.sides = event.verb is not e.Verb.SET_UP, event.face_down, event.sides
    if event.default_controller is not None:
        new.default_controller = event.default_controller
    if event.keeps_counters:
        new.counters = dict(old.counters)
    if old.kind is ObjectKind.COPY and event.zone is Zone.BATTLEFIELD:
        new.kind = ObjectKind.TOKEN
    place(state, new, event.depth)


@folds
def merged(state: State, event: e.Merged) -> None:
    permanent, spell = state.objects[event.object], remove(state, event.part)
    spell.became = permanent.id
    old, (new,) = components(state, permanent), components(state, spell, event.n)
    if event.melded:
        new = replace(new, up=Characteristics(), since=0)
    elif new.kind is ObjectKind.COPY:
        new = replace(new, kind=ObjectKind.TOKEN)  # CR 608.3f
    _represent(permanent, (new, *old) if event.on_top else (*old, new))


def _represent(permanent: GameObject, parts: Iterable[Component]) -> None:
    """CR 730.2a, 730.2d-e."""
    permanent.components = parts = tuple(parts)
    top = parts[0]
    permanent.kind, permanent.card, permanent.face, permanent.sides = top.kind, top.card, top.face, ()
    permanent.face_down, permanent.commander = top.down is not None, any(part.commander for part in parts)
    permanent.own = permanent.now = combined(parts)
    permanent.contributions = ()


@folds
def object_ceased(state: State, event: e.ObjectCeased) -> None:
    if event.object in state.phased_out:
        del state.phased_out[event.object]
    else:
        remove(state, event.object)


@folds
def phased_out(state: State, event: e.PhasedOut) -> None:
    remove(state, event.object)
    state.phased_out[event.object] = event.along_with


@folds
def phased_in(state: State, event: e.PhasedIn) -> None:
    del state.phased_out[event.object]
    place(state, state.former.pop(event.object))


@folds
def shuffled(state: State, event: e.Shuffled) -> None:
    state.players[event.player].library[:] = event.order


@folds
def library_arranged(state: State, event: e.LibraryArranged) -> None:
    library, moved = state.players[event.player].library, {*event.top, *event.bottom}
    library[:] = [*reversed(event.bottom), *(id for id in library if id not in moved), *reversed(event.top)]


@folds
def tapped(state: State, event: e.Tapped) -> None:
    state.objects[event.object].tapped = True


@folds
def untapped(state: State, event: e.Untapped) -> None:
    state.objects[event.object].tapped = False


@folds
def transformed(state: State, event: e.Transformed) -> None:
    permanent = state.objects[event.object]
    if parts := list(permanent.components):
        for place in event.components:
            face = 0 if parts[place].face else 1
            parts[place] = replace(parts[place], face=face, up=parts[place].sides[face])
        _represent(permanent, parts)
        permanent.timestamp = event.n
    else:
        own, sides, permanent.face = permanent.own, state.sides(permanent), event.face
        _show(state, event)
        if sides and all(own.name != side.name for side in sides):  # CR 712.9: it entered as a copy, and stays one.
            permanent.own = permanent.now = own


def _show(state: State, event: e.Transformed | e.TurnedFaceUp | e.TurnedFaceDown | e.BestowEnded) -> None:
    obj = state.objects[event.object]
    obj.face_down = isinstance(event, e.TurnedFaceDown)
    if obj.components:  # CR 730.2f
        down = event.own if isinstance(event, e.TurnedFaceDown) else None
        _represent(obj, (replace(part, down=down and (part.down or down)) for part in obj.components))
    elif isinstance(event, e.TurnedFaceDown):
        if not obj.card or obj.own != face_up(state, obj):  # CR 708.8: a token, a copy or a prototype.
            obj.bindings = replace(obj.bindings, beneath=obj.own)
        obj.own = event.own
    else:
        obj.own = face_up(state, obj)
        if obj.bindings.beneath:
            obj.bindings = replace(obj.bindings, beneath=None)
    obj.now = obj.own
    obj.timestamp, obj.contributions = event.n, ()


FOLDS.update(dict.fromkeys((e.TurnedFaceUp, e.TurnedFaceDown, e.BestowEnded), _show))


@folds
def attached(state: State, event: e.Attached) -> None:
    permanent = state.objects[event.object]
    permanent.attached_to = event.to
    if event.to is not None:
        permanent.timestamp = event.n


def _count(state: State, holder: Entity, kind: str, change: int) -> None:
    for counters in map(state.counters, state.team(holder) if kind == POISON and is_player(holder) else (holder,)):
        counters[kind] = counters.get(kind, 0) + change
        if not counters[kind]:
            del counters[kind]


@folds
def counters_added(state: State, event: e.CountersAdded) -> None:
    _count(state, event.to, event.kind, event.amount)


@folds
def counters_removed(state: State, event: e.CountersRemoved) -> None:
    _count(state, event.of, event.kind, -event.amount)


@folds
def noted(state: State, event: e.Noted) -> None:
    holder = state.objects[event.object]
    holder.facts = updated(holder.facts, event.fact)


@folds
def control_changed(state: State, event: e.ControlChanged) -> None:
    permanent = state.objects[event.object]
    permanent.controller, permanent.summoning_sick = event.controller, True


@folds
def characteristics_changed(state: State, event: e.CharacteristicsChanged) -> None:
    for change in event.changes:
        copied = change.contributions and change.contributions[0].layer == COPY_LAYER
        for id in change.objects:
            changed = state.objects[id]
            changed.now, changed.contributions = change.characteristics or changed.own, change.contributions
            if copied or changed.copying:
                changed.copying = (changed.copying or Copying()).after(change.contributions, event.n)


@folds
def effect_began(state: State, event: e.EffectBegan) -> None:
    state.effects[event.effect.id] = event.effect
    state.effect_timestamps[event.effect.id] = event.n
    claim(state, event.effect.id)


@folds
def effect_used(state: State, event: e.EffectUsed) -> None:
    state.effects[event.effect] = replace(state.effects[event.effect], amounts=event.amounts)


@folds
def effect_ended(state: State, event: e.EffectEnded) -> None:
    del state.effects[event.effect], state.effect_timestamps[event.effect]


@folds
def look_allowed(state: State, event: e.LookAllowed) -> None:
    state.objects[event.object].seen_by = event.seen_by


@folds
def drawn_card_seen(state: State, event: e.DrawnCardSeen) -> None:
    card = state.objects[event.object]
    card.own = card.now = state.cards[card.card].shown(None)
    card.contributions = ()
    if card.seen_by is not None:
        card.seen_by = state.team(card.owner)


@folds
def reveal_began(state: State, event: e.RevealBegan) -> None:
    state.objects[event.object].seen_by = None
    state.revealed.setdefault(event.object, []).append(event)


@folds
def reveal_ended(state: State, event: e.RevealEnded) -> None:
    card = state.objects[event.object]
    card.seen_by = state.team(card.owner)
    del state.revealed[event.object]
