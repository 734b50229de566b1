"""Putting a guess in place of what a player cannot see, in a branch that is never stored."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.changes import Change
from domain.engine.game import Game
from domain.events.facts import SecretChoice
from domain.events.objects import CardsCreated
from domain.events.terms import ObjectId, ObjectKind, Seat, Zone
from domain.events.values import Card, Stops
from domain.rules.continuous.layers import compute
from domain.rules.continuous.reach import within_reach
from domain.state.objects import Component, GameObject
from domain.state.state import Snapshot, State


class Guess(Struct, frozen=True):
    """One way that the game may be, for all that one player knows."""

    seat: Seat
    cards: Mapping[ObjectId, Card]
    """What each card that they cannot see is taken to be."""
    libraries: Sequence[Sequence[ObjectId]]
    """By seat, bottom first."""
    order: Mapping[ObjectId, int]
    """The place of each card whose place was guessed. A shuffle leaves these in the same order, so that two lines of
    play draw the same cards although only one of them shuffles."""
    key: bytes
    """Of the random stream."""
    stops: Sequence[Stops]
    """By seat."""
    commanders: frozenset[ObjectId] = frozenset()
    """Those of `cards` that are taken for commanders. Another copy of the same card is not one (CR 903.3)."""


def suppose(game: Game, guess: Guess) -> None:
    """A waiting procedure holds only ids, so it goes on with the guessed cards."""
    state = game.state
    replaced = {state.object(id).card for id in guess.cards}
    for id, card in guess.cards.items():
        state.cards[card.name] = card
        _take_for(state.object(id), card, commander=id in guess.commanders)
        _rewrite_past(state, state.object(id), card, guess.seat)
        game.index.update(id)
    for obj in state.objects.values():
        if obj.components and obj.controller != guess.seat:
            obj.components = tuple(map(_as_it_looks, obj.components))
        if obj.facts:
            obj.facts = tuple(it for it in obj.facts if not isinstance(it, SecretChoice) or it.by == guess.seat)
    for player, library, stops in zip(state.players, guess.libraries, guess.stops, strict=True):
        player.library[:], player.stops = library, stops
        if player.seat != guess.seat:
            replaced.update(player.sideboard)
            player.sideboard = ()
    if state.priority is not None and any(id in guess.cards for id in state.players[state.priority].hand):
        game.offered = None
    _unpin(state, replaced.difference(state.players[guess.seat].sideboard))
    game.key, game.guessed_order, state.random_position = guess.key, guess.order, 0
    _apply_effects(game, {id for id in guess.cards if not state.object(id).face_down})
    game.take_lists_to_be(_lists(state))
    # No event says any of this, so a reversed action must not be folded again from before it.
    state.snapshots = (Snapshot(len(state.log), False, state.position()),)


def _take_for(obj: GameObject, card: Card, *, commander: bool) -> None:
    obj.card, obj.commander = card.name, commander
    if not obj.face_down:
        obj.own = obj.now = card.shown(None)
        obj.contributions = ()


def _apply_effects(game: Game, guessed: set[ObjectId]) -> None:
    """Those that reach hidden zones, such as one that gives every card a color."""
    general = (entry for entry in game.index.about(Change, ()) if entry.only is None)
    reached = guessed.intersection(id for entry in general for id in within_reach(game, entry))
    objects = game.state.objects
    for draft in compute(game, [objects[id] for id in sorted(reached)]).values() if reached else ():
        objects[draft.id].now, objects[draft.id].contributions = draft.now, draft.contributions
        game.index.update(draft.id)


def _as_it_looks(part: Component) -> Component:
    """A face-down part of a merged permanent is taken for a token with nothing on its other side."""
    return Component(ObjectKind.TOKEN, "", part.down, part.down, since=part.since) if part.down else part


def _rewrite_past(state: State, obj: GameObject, card: Card, seat: Seat) -> None:
    """What the card was in earlier zones, back to where that player last saw it."""
    commander = obj.commander
    while obj.was is not None and (was := state.former.get(obj.was)) and _was_hidden(was, seat):
        obj = state.former[was.id] = replace(was)  # The real game shares the old one.
        _take_for(obj, card, commander=commander)


def _was_hidden(obj: GameObject, seat: Seat) -> bool:
    if obj.face_down:
        return obj.controller != seat
    return obj.zone is Zone.LIBRARY or (obj.seen_by is not None and seat not in obj.seen_by)


def _unpin(state: State, names: set[str]) -> None:
    """Some rules ask what the game's cards say, so a card that no object is or was must not stay among them."""
    for objects in (state.objects, *state.former.maps):
        names -= {state.object(id).card for id in objects}
    for name in names:
        state.cards.pop(name, None)


def _lists(state: State) -> list[CardsCreated]:
    """Each player's deck and commanders, as if they had brought just the cards that they now have."""
    lists = defaultdict[tuple[Seat, bool], list[str]](list)
    for obj in map(state.object, (*state.objects, *state.phased_out)):
        if obj.kind is ObjectKind.CARD:
            lists[obj.owner, obj.commander].append(obj.card)
    return [
        CardsCreated(owner, Zone.LIBRARY, 0, tuple(names), commanders=commanders)
        for (owner, commanders), names in lists.items()
    ]
