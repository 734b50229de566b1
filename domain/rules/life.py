"""Life (CR 119)."""

from domain.abilities.casting_restrictions import CantPayLife
from domain.abilities.restrictions import CantGainLife, CantLoseLife, LifeFloor
from domain.events.players import LifeGained, LifeLost
from domain.events.terms import Entity, Seat
from domain.rules.game import Game
from domain.rules.proposals import Proposal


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
        return super().stands(game) and not game.ruled(CantGainLife, self.player)

    def emit(self, game: Game) -> None:
        game.emit(LifeGained(self.player, self.amount, rule=self.rule))


class LoseLife(LifeChange):
    def stands(self, game: Game) -> bool:
        return super().stands(game) and not game.ruled(CantLoseLife, self.player)

    def emit(self, game: Game) -> None:
        life = game.state.players[self.player].life
        for floor, _ in game.rules(LifeFloor, self.player) if self.rule == "120.3a" else ():
            self.amount = min(self.amount, life - floor.life) if life >= floor.life else self.amount
        if self.amount:
            game.emit(LifeLost(self.player, self.amount, rule=self.rule))


def payable(game: Game, seat: Seat, *, as_cost: bool) -> int:
    """CR 119.4, 119.8. `as_cost` is of a spell or an activated ability."""
    barred = game.ruled(CantLoseLife, seat) or (as_cost and game.ruled(CantPayLife, seat))
    return 0 if barred else max(0, game.state.players[seat].life)
