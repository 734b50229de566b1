"""Effects that let a player pay, again and again, to have something done (CR 116.2c)."""

from typing import Annotated

from domain.abilities.kinds import Cost
from domain.abilities.needs import Part, Place
from domain.abilities.node import Effect
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.events.terms import Seat
from domain.rules.turn.special_actions import OffersAction


class MayPayAnyTime(OffersAction, frozen=True):
    label = "Pay for its effect"
    works_in = Place.LASTING_EFFECT
    mana: str
    effect: Annotated[Effect, Part(Place.INSTRUCTIONS)]

    @property
    def cost(self) -> Cost:
        return Cost(self.mana)

    def is_open(self, game: Game, seat: Seat) -> bool:
        return True

    def take(self, game: Game, seat: Seat, entry: InForce[OffersAction]) -> Procedure[None]:
        return self.effect.resolve(entry.context(game))
