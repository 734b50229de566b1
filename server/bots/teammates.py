"""What a bot does not do to its teammate, however well a guessed game turns out after it."""

from collections.abc import Iterable

from domain.engine.game import Game
from domain.events.base import Event
from domain.events.stack import Targeted
from domain.events.terms import ObjectKind, Seat, Zone, is_player
from domain.rules.stack.resolution import script_of
from server.bots.worth import harms_its_host

_IN_PLAY = (Zone.BATTLEFIELD, Zone.STACK)


def aims_at_teammate(game: Game, seat: Seat, events: Iterable[Event]) -> bool:
    """With something harmful that it chose to cast or activate. A triggered ability may leave it no choice."""
    state = game.state
    for event in (event for event in events if isinstance(event, Targeted)):
        by, target = state.object(event.by), event.target
        if by.controller != seat or by.kind is ObjectKind.TRIGGERED_ABILITY:
            continue
        thing = None if is_player(target) else state.object(target)
        victim = target if thing is None else thing.controller if thing.zone in _IN_PLAY else seat
        if victim != seat and victim in state.team(seat) and (script := script_of(game, by)[1]):
            chosen = by.bindings.targets
            slots = (each.slot for each in script.targets if each.harmful and each.slot < len(chosen))
            if harms_its_host(by.now) or any(target in chosen[slot] for slot in slots):
                return True
    return False
