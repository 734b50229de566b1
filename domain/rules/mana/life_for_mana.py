"""Paying life for mana whenever a mana ability could be activated: a special action (CR 116.2c)."""

from domain.abilities.context import Context
from domain.abilities.node import Quality
from domain.engine.choices import ask
from domain.engine.game import Game
from domain.engine.prompts import ChooseNumber, Procedure
from domain.engine.proposals import perform
from domain.events.players import ManaAdded
from domain.events.terms import Purpose, Seat
from domain.events.values import Mana
from domain.rules.life import LoseLife, payable


class PaysLifeForMana(Quality, frozen=True):
    """Of a player: 1 life for each {C}."""


def most_for_life(ctx: Context) -> int:
    return payable(ctx, as_cost=False) if ctx.game.ruled(PaysLifeForMana, ctx.you) else 0


def pay_life_for_mana(game: Game, seat: Seat, least: int, most: int) -> Procedure[None]:
    text, source = "Pay how much life, for as much {C}?", next(iter(game.rules(PaysLifeForMana, seat)))[1].source
    prompt = ChooseNumber(least, most, seat=seat, purpose=Purpose.NUMBER, text=text, source=source, default=(least,))
    _, (life,) = yield from ask(game, lambda: prompt)
    if life and game.state.exists(seat):
        yield from perform(game, [LoseLife(seat, life, rule="119.4")])
        game.emit(ManaAdded(seat, (Mana("C", source, count=life),)))
