"""Which member of a team an ability means (CR 805.4d, 805.9, 805.10c, 805.10e)."""

from domain.abilities.context import Context
from domain.abilities.kinds import Triggered
from domain.abilities.node import Match, Pattern
from domain.abilities.patterns import SharedStepBegins, StepBegins
from domain.abilities.scripts import Script
from domain.abilities.selectors import ActivePlayer, Recalled
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.events.slots import Group, Slot
from domain.events.terms import Entity, Seat, is_player


def for_each_player(ability: Triggered, pattern: Pattern, match: Match) -> list[Match]:
    """ "At the beginning of each player's upkeep" triggers for each teammate only if it speaks of that player."""
    players = match[0] if isinstance(pattern.plain, StepBegins) else None
    if not isinstance(players, Group) or isinstance(pattern.plain, SharedStepBegins):
        return [match]
    parts = (node for part in (ability.script, ability.only_if) if part for node in part.walk())
    named = any(isinstance(it, ActivePlayer) or (isinstance(it, Recalled) and it.name is Slot.PLAYER) for it in parts)
    return [(Slot.PLAYER.of(seat),) for seat in players.entities] if named else [match]


def choose_team_members(ctx: Context, script: Script) -> Procedure[None]:
    """The one whose creature or target the ability is about. If that leaves several, its controller chooses."""
    for noun in script.team_members:
        seats = noun.possible(ctx)
        if seats[1:] and not any(seat in seats for seat in ctx.recall(noun.slot)):
            seats = [seat for seat in seats if seat in _concerned(ctx)] or seats
            text = f"Choose the {noun.role} that this means."
            ctx.bind(noun.slot, (yield from choose_entities(ctx.game, ctx.controller, seats, 1, 1, text, ctx.source)))


def _concerned(ctx: Context) -> set[Seat]:
    state = ctx.state
    things: list[Entity] = [*ctx.recall(Slot.IT), *ctx.recall(Slot.OTHER), *ctx.recall(Slot.SOURCE)]
    things += (*ctx.this.blocking, *(target for group in ctx.bindings.targets for target in group))
    return {thing if is_player(thing) else state.object(thing).controller for thing in things}
