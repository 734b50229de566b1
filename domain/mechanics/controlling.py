"""Controlling another player (CR 723). The engine sends their prompts to whoever `State.controlled` names."""

from collections.abc import Collection, Sequence
from enum import Enum, auto

from domain.abilities.context import Context
from domain.abilities.effects.lasting import Lasting
from domain.abilities.needs import Place
from domain.abilities.node import Quality
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.events.objects import EffectEnded
from domain.events.players import PlayerControlled
from domain.events.terms import Phase, Seat
from domain.events.turn import ExtraTurnAdded, PhaseBegan, TurnBegan
from domain.state.history import History


class Span(Enum):
    NEXT_TURN = auto()
    NEXT_COMBAT = auto()
    OWN_SEARCHES = auto()


class Controlled(Quality, frozen=True):
    """Of a player: by the effect's controller."""

    during: Span
    extra_turn: bool = False
    """After that turn, they take an extra one."""

    @property
    def works_in(self) -> Place:
        return Place.STATIC_ABILITY if self.during is Span.OWN_SEARCHES else Place.LASTING_EFFECT


class ControlledByActor(Lasting, frozen=True):
    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            yield from self._start(ctx, seat)


def keep_up_control(game: Game, searching: Collection[Seat] = ()) -> None:
    """As a turn, a phase or a search begins or ends. Of several effects, the latest works (CR 723.1a)."""
    state = game.state
    if not state.controlled and Controlled not in game.index.keys:
        return
    for seat in state.in_turn_order():
        entries = sorted(_covering(game, seat), key=lambda entry: entry.timestamp(state))
        is_searching = not set(searching).isdisjoint(state.team(seat))
        working = [entry for entry in entries if _works(game, entry, seat, is_searching)]
        by = next(filter(state.exists, (entry.context(game).controller for entry in reversed(working))), seat)
        if by != state.controlled.get(seat, seat):
            game.emit(PlayerControlled(seat, None if by == seat else by, rule="723.1"))


def control_new_turn(game: Game) -> None:
    keep_up_control(game)
    for entry in _covering(game, game.state.active):
        if entry.node.extra_turn:
            game.emit(ExtraTurnAdded(game.state.active))


def _covering(game: Game, seat: Seat) -> list[InForce[Controlled]]:
    """Whoever controls a player controls that player's team (CR 805.8)."""
    team = game.state.team(seat)
    return [it for it in game.index.about(Controlled, team) if any(it.covers(each, it.context(game)) for each in team)]


def _works(game: Game, entry: InForce[Controlled], seat: Seat, is_searching: bool) -> bool:
    """An effect whose time has passed is ended."""
    if entry.node.during is Span.OWN_SEARCHES:
        return is_searching
    history, in_combat = game.state.history, entry.node.during is Span.NEXT_COMBAT
    later: Sequence[TurnBegan | PhaseBegan] = history.since(
        PhaseBegan if in_combat else TurnBegan, entry.timestamp(game.state)
    )
    first = next((began for began in later if _begins_for(history, began) in game.state.team(seat)), None)
    if first is not None and first is not later[-1]:
        game.emit(EffectEnded(entry.owner, rule="723.1"))
    return first is not None and first is later[-1]


def _begins_for(history: History, began: TurnBegan | PhaseBegan) -> Seat | None:
    """Whose turn or combat it is."""
    if isinstance(began, TurnBegan):
        return began.player
    turns = (turn for turn in reversed(history.this_game(TurnBegan)) if turn.n < began.n)
    return next(turns).player if began.phase is Phase.COMBAT else None
