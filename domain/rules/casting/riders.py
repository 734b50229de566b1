"""What comes of using certain mana, or a certain permission (CR 106.6a, 400.7h)."""

from typing import NamedTuple

from domain.abilities.multiplying import multiplied
from domain.abilities.permissions import CastWith, MayPlay
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.events.players import ManaSpent
from domain.events.stack import AbilityTriggered
from domain.events.terms import ObjectId, Seat


class Rider(NamedTuple):
    """A sentence about a spell, a land or an ability. It belongs to the source of the mana or the permission."""

    text: str
    source: ObjectId
    controller: Seat
    times: int = 1

    def follow(self, game: Game, id: ObjectId) -> Procedure[None]:
        ability, ctx = game.triggered(self.text, None), game.context(self.source, self.controller, text=self.text)
        (pattern,) = ability.patterns
        if isinstance(pattern, CastWith) and (match := pattern.used_for(id, ctx)):
            ctx.note(*match)
            if ability.only_if and not ability.only_if.holds(ctx):
                return  # CR 603.4
            if pattern.triggers:
                for _ in range(self.times):
                    game.emit(
                        AbilityTriggered(game.state.next_id, self.source, self.controller, self.text, ctx.bindings)
                    )
            else:
                for effect in multiplied(ability.script.effect, self.times):
                    yield from effect.resolve(ctx)


def of_mana(game: Game, on: ObjectId, since: int) -> list[Rider]:
    payments = (spent for spent in game.state.history.since(ManaSpent, since) if spent.on == on)
    return [Rider(m.rider, m.source, spent.player, m.count) for spent in payments for m in spent.mana if m.rider]


def of_permission(game: Game, entry: InForce[MayPlay] | None, seat: Seat) -> list[Rider]:
    if entry is None or not entry.node.rider:
        return []
    return [Rider(entry.node.rider, entry.source, entry.context(game).controller if entry.node.who else seat)]
