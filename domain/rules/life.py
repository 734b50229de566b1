"""Life (CR 119)."""

from collections.abc import Sequence

from domain.abilities.activations import being_activated
from domain.abilities.casting_restrictions import CantPayLife
from domain.abilities.context import Context
from domain.abilities.restrictions import CantGainLife, CantLoseLife, LifeFloor
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, perform
from domain.events.players import LifeGained, LifeLost
from domain.events.terms import Entity, Seat
from domain.rules.replaceable import PayingLife, RunningOutOfLife, what_is_left


class LifeChange(Proposal):
    player: Seat
    amount: int

    @property
    def subject(self) -> Entity:
        return self.player

    def stands(self, game: Game) -> bool:
        return self.amount > 0 and game.state.exists(self.player)


class GainLife(LifeChange):
    def stands(self, game: Game) -> bool:
        return super().stands(game) and not game.team_is_ruled(CantGainLife, self.player)

    def emit(self, game: Game) -> None:
        game.emit(LifeGained(self.player, self.amount, rule=self.rule))


class LoseLife(LifeChange):
    paid: int = 0

    def stands(self, game: Game) -> bool:
        return super().stands(game) and not game.team_is_ruled(CantLoseLife, self.player)

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        if RunningOutOfLife in game.index.keys and self.rule != "120.3a":
            yield from keep_alive(game, [self])
        return (self,)

    def emit(self, game: Game) -> None:
        paid = self.paid if LifeLost in game.index.keys else 0  # Only triggers ask, and older records do not say.
        game.emit(LifeLost(self.player, self.amount, paid, rule=self.rule))


def keep_above_floors(game: Game, results: Sequence[Proposal]) -> None:
    """A limit on how low damage takes a life total looks at all that damage's results together (CR 120.4c)."""
    losses = [loss for loss in results if isinstance(loss, LoseLife) and loss.rule == "120.3a"]
    for team in game.state.teams_of(loss.player for loss in losses) if LifeFloor in game.index.keys else ():
        life = game.state.players[team[0]].life
        floors = {seat: [it.life for it, _ in game.rules(LifeFloor, seat) if life >= it.life] for seat in team}
        life += _gained(results, team)
        # Damage to a teammate whom no limit protects lowers the same total, so it is counted first.
        for loss in sorted((loss for loss in losses if loss.player in team), key=lambda it: bool(floors[it.player])):
            if floors[loss.player]:
                loss.amount = max(0, min(loss.amount, life - max(floors[loss.player])))
            life -= loss.amount


def _gained(results: Sequence[Proposal], team: Sequence[Seat]) -> int:
    return sum(gain.amount for gain in results if isinstance(gain, GainLife) and gain.player in team)


def keep_alive(game: Game, results: Sequence[Proposal]) -> Procedure[None]:
    """Cancels the losses of a player whom they would together take to 0 life or less, if an effect replaces that."""
    losses = [loss for loss in results if isinstance(loss, LoseLife)]
    for seat in dict.fromkeys(loss.player for loss in losses):
        player = game.state.players[seat]
        theirs = [loss for loss in losses if loss.player in player.team]
        fatal = sum(loss.amount for loss in theirs) - _gained(results, player.team) >= max(1, player.life)
        if fatal and not (yield from what_is_left(game, RunningOutOfLife(seat))):
            for loss in theirs:
                loss.amount = 0


def pay_life(game: Game, amounts: dict[Seat, int], rule: str = "") -> Procedure[int]:
    """Returns how much was paid, which it is even if something else was done instead (CR 118.11)."""
    losses = []
    for seat, amount in amounts.items():
        left = yield from what_is_left(game, PayingLife(seat, amount))
        losses.append(LoseLife(seat, left, paid=left, rule=rule))
    yield from perform(game, losses)
    return sum(amounts.values())


def payable(ctx: Context, *, as_cost: bool) -> int:
    """By the actor (CR 119.4, 119.8). `as_cost` is of a spell or an activated ability."""
    game, seat = ctx.game, ctx.you
    barred = game.team_is_ruled(CantLoseLife, seat)
    for ban, _ in game.rules(CantPayLife, seat) if as_cost else ():
        barred |= not (ban.except_mana_abilities and (ability := being_activated(ctx)) and ability.is_mana_ability)
    return 0 if barred else max(0, game.state.players[seat].life)
