"""Cards that effects let players see for as long as they stay: on top of a library, in a hand or in exile."""

from __future__ import annotations

from typing import TYPE_CHECKING

from domain.abilities.permissions import MayLook, ShowsHand, ShowsTop
from domain.engine.secrecy import in_safe_order
from domain.events.facts import LinkedTo, Relation
from domain.events.objects import LookAllowed, Noted, RevealBegan, RevealEnded, Shuffled
from domain.events.players import TopCardShown
from domain.events.slots import Group, Slot
from domain.events.terms import ObjectId, Step, Zone
from domain.rules.continuous.reach import within_reach
from domain.state.objects import GameObject, Player

if TYPE_CHECKING:
    from domain.engine.game import Game

_SHOWING = (ShowsHand, ShowsTop, MayLook)


def keep_in_sight(game: Game) -> None:
    """Not in the middle of casting a spell or taking another action (CR 401.5)."""
    state, index = game.state, game.index
    in_sight = state.revealed or index.shut or TopCardShown in state.history.by_kind
    if (not in_sight and index.keys.isdisjoint(_SHOWING)) or game.attempt or game.in_batch:
        return
    for id, reasons in list(state.revealed.items()) if state.revealed else ():
        if not any(_still_holds(game, reason) for reason in reasons):
            game.emit(RevealEnded(id, rule=reasons[-1].rule))
    for player in state.players:
        if ShowsHand in index.keys and game.ruled(ShowsHand, player.seat):
            _show_hand(game, player)
        if ShowsTop in index.keys or player.top_shown:
            _show_top(game, player)
    for id in sorted(index.shut) if index.shut else ():
        _show_face_down(game, state.objects[id])
    for entry in index[MayLook] if MayLook in index.keys else ():
        ctx = entry.context(game)
        for card in filter(None, map(game.state.objects.get, within_reach(game, entry))):
            hidden = card.zone is Zone.EXILE and card.seen_by is not None and ctx.controller not in card.seen_by
            if hidden and entry.covers(card.id, ctx):
                game.emit(LookAllowed(card.id, tuple(sorted((*(card.seen_by or ()), ctx.controller))), rule="406.3"))


def _still_holds(game: Game, reason: RevealBegan) -> bool:
    state = game.state
    if reason.by == reason.object:
        return game.ruled(ShowsHand, state.objects[reason.object].owner)
    return (
        reason.by in state.objects
        or reason.by in state.triggers
        or (reason.through_upkeep and state.step is Step.UPKEEP)
    )


def _show_hand(game: Game, player: Player) -> None:
    """By name, because a hand's order tells when each card was drawn."""
    for card in in_safe_order(game.state, player.hand):
        if not any(reason.by == card for reason in game.state.revealed.get(card, ())):
            game.emit(RevealBegan(card, card, rule="701.20a"))


def keep_revealed(game: Game, id: ObjectId, *, forecast: bool = False) -> None:
    """CR 701.20a: the cards in a hand that were revealed to cast that spell or activate that ability."""
    state, by = game.state, game.state.objects[id]
    shown = (each for each in by.bindings.values if isinstance(each, Group))
    paid = (card for each in shown if each.slot in (Slot.REVEALED, Slot.BEHELD) for card in each.entities)
    for card in filter(None, map(state.objects.get, (by.source or id, *paid))):
        if card.zone is Zone.HAND:
            longer = forecast and card.id == by.source
            game.emit(RevealBegan(card.id, id, longer, rule="702.57b" if longer else "701.20a"))


def _show_face_down(game: Game, permanent: GameObject) -> None:
    rules = game.rules(MayLook, permanent.id) if permanent.face_down else ()
    if (seats := tuple(sorted({ctx.controller for _, ctx in rules}))) != permanent.linked(Relation.ONLOOKER):
        game.emit(Noted(permanent.id, LinkedTo(seats, Relation.ONLOOKER), rule="708.5"))


def _show_top(game: Game, player: Player) -> None:
    rules = list(game.rules(ShowsTop, player.seat))
    lookers = tuple(sorted({ctx.controller if rule.to_controller else player.seat for rule, ctx in rules}))
    top = next(game.state.from_top(player.seat), None) if rules else None
    to = None if top is None or any(rule.revealed for rule, _ in rules) else lookers
    shown = player.top_shown or TopCardShown(player.seat)
    # After a shuffle it is always shown again, or the others would learn that the same card had come back on top.
    shuffled = top is not None and any(
        past.player == player.seat for past in game.state.history.since(Shuffled, shown.n)
    )
    if (shown.card, shown.to) != (top, to) or shuffled:
        game.emit(TopCardShown(player.seat, top, to, rule="401.5"))
