"""Phasing (CR 702.26)."""

from collections.abc import Sequence

from domain.abilities.keywords import Keyword
from domain.events.combat import RemovedFromCombat
from domain.events.objects import PhasedIn, PhasedOut
from domain.events.terms import ObjectId
from domain.rules.game import Game


def phase_out(game: Game, permanents: Sequence[ObjectId]) -> None:
    """What is attached to them goes too, and comes back only with them (CR 702.26g-h)."""
    state, leaving = game.state, dict[ObjectId, ObjectId | None].fromkeys(permanents)
    hosts = list(permanents)
    for host in hosts:
        for id in sorted(game.index.attachments):
            if state.objects[id].attached_to == host and leaving.get(id) is None:
                leaving[id] = host
                hosts.append(id)
    with game:
        if fighting := tuple(id for id in leaving if id in state.attackers or id in state.blockers):
            game.emit(RemovedFromCombat(fighting, rule="506.4"))
        for id, host_ in leaving.items():
            game.emit(PhasedOut(id, host_))


def phase_in_and_out(game: Game) -> None:
    """CR 502.1."""
    state = game.state
    mine = (obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller == state.active)
    leaving = [obj.id for obj in mine if Keyword.PHASING in obj.now.abilities]
    if not leaving and not state.phased_out:
        return
    direct = (state.object(id) for id, host in state.phased_out.items() if host is None)
    returning = [obj.id for obj in direct if obj.controller == state.active or not state.exists(obj.controller)]
    for host in returning:
        returning += [id for id, along_with in state.phased_out.items() if along_with == host]
    with game:
        phase_out(game, leaving)
        for id in returning:
            game.emit(PhasedIn(id))
