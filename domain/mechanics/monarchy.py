"""What cards ask of the monarch (CR 725)."""

from itertools import islice

from domain.abilities.context import Context
from domain.abilities.node import Condition, Match, PlayerPattern, Quality
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.objects import EffectEnded
from domain.events.players import Designated
from domain.events.terms import Seat, Zone
from domain.events.turn import TurnBegan
from domain.mechanics.game_designations import MONARCH
from domain.rules.zones.zone_changes import ZoneChange, move
from domain.state.state import State


def _crowns(event: Designated) -> bool:
    return event.title == MONARCH and bool(event.level)


class BecomesMonarch(PlayerPattern, frozen=True):
    watches = Designated

    def match(self, event: Designated, ctx: Context) -> Match | None:
        return super().match(event, ctx) if _crowns(event) else None


class BeganTurnAsMonarch(Condition, frozen=True):
    """The actor did."""

    def holds(self, ctx: Context) -> bool:
        history = ctx.state.history
        began = history.this_game(TurnBegan)[-1].n
        changes = (event for event in reversed(history.since_start(Designated)) if event.title == MONARCH)
        return any(event.level for event in islice((e for e in changes if e.n < began and e.player == ctx.you), 1))


def _opponent_crowned(state: State, seat: Seat, since: int) -> bool:
    return any(
        _crowns(event) and event.player not in state.team(seat) for event in state.history.since(Designated, since)
    )


class OpponentCrownedInResponse(Condition, frozen=True):
    """To the ability that is resolving (CR 610.3a-b)."""

    def holds(self, ctx: Context) -> bool:
        return _opponent_crowned(ctx.state, ctx.controller, ctx.state.objects[ctx.state.stack[-1]].timestamp)


class AwaitsNewMonarch(Quality, frozen=True):
    """Of a card in exile: it returns when an opponent of the effect's controller becomes the monarch."""


def return_for_new_monarch(game: Game) -> Procedure[None]:
    """CR 610.3."""
    state, due = game.state, list[ZoneChange]()
    for effect in [entry.effect for entry in game.index[AwaitsNewMonarch] if entry.effect]:
        if _opponent_crowned(state, effect.controller, state.effect_timestamps[effect.id]):
            game.emit(EffectEnded(effect.id, rule="610.3"))
            due += [ZoneChange(id, Zone.BATTLEFIELD, rule="610.3") for id in effect.affected]
    if due:
        yield from move(game, due)
