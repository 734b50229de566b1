"""Actions of several steps that an effect can replace as a whole (CR 614.1a, 701)."""

from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, rewrite
from domain.events.terms import Entity


class Action(Proposal):
    """It is never emitted. Whoever proposes it takes its steps, as often or with as many cards as is left of it."""

    doer: Entity
    amount: int = 1

    @property
    def subject(self) -> Entity:
        return self.doer

    def stands(self, game: Game) -> bool:
        """A permanent that has left still explores (CR 701.44c)."""
        return self.amount > 0


class DrawingCards(Action):
    """One instruction to draw, before it is split into draws (CR 121.2a)."""


class Milling(Action):
    pass


class Scrying(Action):
    pass


class Proliferating(Action):
    pass


class Exploring(Action):
    pass


class Learning(Action):
    pass


class FacingChoice(Action):
    pass


class CopyingSpell(Action):
    pass


class BeginningTurn(Action):
    pass


class BeginningDrawStep(Action):
    pass


class PayingLife(Action):
    pass


class RunningOutOfLife(Action):
    """Their life total would be reduced to 0 or less."""


class LosingGame(Action):
    pass


def what_is_left(game: Game, action: Action) -> Procedure[int]:
    """Its amount once replacement effects have applied, which is 0 if something else was done instead."""
    if type(action) not in game.index.keys:
        return action.amount
    return sum(left.amount for left in (yield from rewrite(game, action)) if isinstance(left, Action))
