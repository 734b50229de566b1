"""Preparation cards (CR 722)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from domain.events.facts import Designation, HasDesignation, LinkedTo, Relation
from domain.events.objects import Noted, ObjectCreated
from domain.events.terms import ObjectId, ObjectKind, Zone
from domain.state.objects import GameObject
from domain.state.state import State

if TYPE_CHECKING:
    from domain.engine.game import Game


def is_prepared(obj: GameObject) -> bool:
    return (has := obj.fact(HasDesignation, Designation.PREPARED)) is not None and has.level > 0


def prepare(game: Game, id: ObjectId) -> None:
    """CR 722.3a, 722.3c. The spell is found by the permanent's name, so a copy of the card has it too (CR 722.2b)."""
    state, obj = game.state, game.state.objects[id]
    cards = (card for card in state.cards.values() if card.layout == "prepare" and card.faces[0].name == obj.now.name)
    if not is_prepared(obj) and (card := next(cards, None)):
        with game:
            game.emit(Noted(id, HasDesignation(Designation.PREPARED)))
            facts = (LinkedTo((id,), Relation.PREPARER),)
            game.emit(
                ObjectCreated(state.next_id, ObjectKind.COPY, obj.controller, Zone.EXILE, card.faces[1], facts=facts)
            )


def unprepare(game: Game, id: ObjectId) -> None:
    """CR 722.3b."""
    if id in game.state.objects and is_prepared(game.state.objects[id]):
        game.emit(Noted(id, HasDesignation(Designation.PREPARED, 0)))


def preparer(state: State, copy: GameObject) -> GameObject | None:
    """The prepared permanent for which a copy waits in exile. One that has phased out is waited for."""
    there = (state.object(id) for id in copy.linked(Relation.PREPARER) if state.exists(id) or id in state.phased_out)
    return next(filter(is_prepared, there), None)
