"""Putting a guess in place of what a player cannot see, in a branch that is never stored."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from domain.engine.game import Game
from domain.events.facts import SecretChoice
from domain.events.terms import ObjectId, Seat
from domain.events.values import Card, Stops
from domain.state.state import Snapshot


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


def suppose(game: Game, guess: Guess) -> None:
    """A waiting procedure holds only ids, so it goes on with the guessed cards."""
    state = game.state
    for id, card in guess.cards.items():
        obj, state.cards[card.name] = state.objects[id], card
        obj.card = card.name
        if not obj.face_down:
            obj.own = obj.now = card.shown(None)
            obj.contributions = ()
            game.index.update(id)
    for obj in state.objects.values():
        if obj.facts:
            obj.facts = tuple(it for it in obj.facts if not isinstance(it, SecretChoice) or it.by == guess.seat)
    for player, library, stops in zip(state.players, guess.libraries, guess.stops, strict=True):
        player.library[:], player.stops = library, stops
        if player.seat != guess.seat:
            player.sideboard = ()
    game.key, game.guessed_order, state.random_position = guess.key, guess.order, 0
    game.forget_cards()
    # No event says any of this, so a reversed action must not be folded again from before it.
    state.snapshots = (Snapshot(len(state.log), False, state.position()),)
