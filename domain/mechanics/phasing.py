"""Phasing (CR 702.26)."""

from collections.abc import Sequence
from itertools import takewhile

from domain.abilities.context import Context
from domain.abilities.keywords import Keyword
from domain.abilities.node import Effect, Quality, Reads, Selector
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.combat import RemovedFromCombat
from domain.events.facts import HoldsOut
from domain.events.objects import PhasedIn, PhasedOut
from domain.events.terms import Entity, ObjectId, Seat
from domain.events.turn import TurnBegan
from domain.rules.permanents import tap
from domain.state.objects import GameObject
from domain.state.state import State


class CantPhase(Quality, frozen=True):
    out: bool

    @property
    def fixes_subject(self) -> bool:
        return True


def _may_phase(game: Game, id: ObjectId, out: bool) -> bool:
    return all(rule.out is not out for rule, _ in game.rules(CantPhase, id))


class PhasedOutNow(Selector, frozen=True):
    reads = Reads.ANYTHING

    def select(self, ctx: Context) -> Sequence[Entity]:
        return list(ctx.state.phased_out)


class PhaseIn(Effect, frozen=True):
    """What phased out along with its host comes back only with that (CR 702.26g)."""

    what: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        out = ctx.state.phased_out
        named = (ctx.state.object(id) for id in self.what.select(ctx) if id in out)
        with ctx.game:
            _phase_in(ctx.game, [obj.id for obj in named if out[obj.id] is None or out[obj.id] != obj.attached_to])


def phase_out(game: Game, permanents: Sequence[ObjectId], held_by: ObjectId | None = None) -> None:
    """What is attached to them goes too, and comes back only with them (CR 702.26g-h)."""
    permanents = [id for id in permanents if _may_phase(game, id, True)]
    state, leaving = game.state, dict[ObjectId, ObjectId | None].fromkeys(permanents, held_by)
    hosts = list(permanents)
    for host in hosts:
        for id in sorted(game.index.attachments):
            if (
                state.objects[id].attached_to == host
                and leaving.get(id) in (None, held_by)
                and _may_phase(game, id, True)
            ):
                leaving[id] = host
                hosts.append(id)
    with game:
        if fighting := tuple(id for id in leaving if id in state.attackers or id in state.blockers):
            game.emit(RemovedFromCombat(fighting, rule="506.4"))
        for id, host_ in leaving.items():
            game.emit(PhasedOut(id, host_))


def phase_in_and_out(game: Game) -> None:
    """CR 502.1."""
    state, team = game.state, game.state.active_team
    mine = (obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller in team)
    leaving = [obj.id for obj in mine if Keyword.PHASING in obj.now.abilities]
    if not leaving and not state.phased_out:
        return
    direct = (state.object(id) for id, host in state.phased_out.items() if host is None)
    due = (*team, *_passed_over(state))
    returning = [obj.id for obj in direct if obj.controller in due]
    with game:
        phase_out(game, leaving)
        _phase_in(game, returning)


def _passed_over(state: State) -> list[Seat]:
    """CR 702.26n: the players who have left, and whose turn would have begun just before this one."""
    turns = state.history.since_start(TurnBegan)
    before = next((turn.player for turn in reversed(turns[:-1]) if not turn.extra), None)
    if before is None or turns[-1].extra:
        return []
    between = takewhile(lambda player: player.seat != state.active, state.round_from(before)[1:])
    return [player.seat for player in between if player.lost]


def _phase_in(game: Game, returning: list[ObjectId]) -> None:
    state, returning = game.state, [id for id in returning if _may_phase(game, id, False)]
    for host in returning:
        attached = (id for id in state.phased_out if state.object(id).attached_to == host)
        returning += [id for id in attached if state.phased_out[id] == host]
    for id in returning:
        game.emit(PhasedIn(id))


def release(game: Game, holder: GameObject) -> None:
    """CR 610.4: what phased out "until ~ leaves the battlefield" phases in at once."""
    if holds := holder.fact(HoldsOut):
        held = [id for id in holds.entities if game.state.phased_out.get(id) == holder.id]
        with game:
            _phase_in(game, held[:])
        tap(game, held * holds.taps)
