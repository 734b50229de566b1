"""Restarting the game (CR 727)."""

from collections import Counter
from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.needs import Place
from domain.abilities.node import Effect, Selector
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.game import GameRestarted
from domain.events.objects import CardsCreated
from domain.events.slots import Slot
from domain.events.terms import ObjectId, ObjectKind, Seat, Zone
from domain.rules.turn.opening_hands import draw_hands, opening_hand_actions
from domain.rules.zones.zone_changes import shuffle
from domain.state.objects import GameObject


class RestartGame(Effect, frozen=True):
    """The cards that are left in exile are noted as `made`."""

    works_in = Place.RESOLUTION
    makes = True
    leaving: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        objects = map(ctx.state.object, ctx.present(self.leaving.select(ctx)))
        exempt = [obj for obj in objects if obj.zone is Zone.EXILE and obj.kind is ObjectKind.CARD]
        ctx.bind(Slot.MADE, (yield from restart_game(ctx.game, ctx.controller, exempt)))


def restart_game(game: Game, first: Seat, exempt: Sequence[GameObject]) -> Procedure[list[ObjectId]]:
    """CR 727. Returns what the exempt cards have become, in exile."""
    state = game.state
    brought = game.guessed_lists or state.history.since_start(CardsCreated)
    owned = [made for made in brought if state.exists(made.owner)]
    cards = Counter((made.owner, name, made.commanders) for made in owned for name in made.cards)
    companions = [obj for obj in map(state.object, state.command) if obj.card and not obj.commander]
    cards.subtract((obj.owner, obj.card, obj.commander) for obj in (*exempt, *companions))
    game.record(GameRestarted(state.primary(first), rule="727.1"))
    game.reindex()
    game.failed_draws.clear()
    exiled = list(range(state.next_id, state.next_id + len(exempt)))
    for obj in (*exempt, *companions):
        game.emit(CardsCreated(obj.owner, obj.zone, state.next_id, (obj.card,), commanders=obj.commander))
    for seat in state.in_turn_order():
        own = sorted(card[1:] for card in cards.elements() if card[0] == seat)
        if commanders := tuple(name for owner, name, commander in cards.elements() if commander and owner == seat):
            game.emit(CardsCreated(seat, Zone.COMMAND, state.next_id, commanders, commanders=True))
        deck = tuple(name for name, commander in own if not commander)
        game.emit(CardsCreated(seat, Zone.LIBRARY, state.next_id, deck, seen_by=()))
        shuffle(game, seat)
    yield from opening_hand_actions(game, (yield from draw_hands(game)))
    return exiled
