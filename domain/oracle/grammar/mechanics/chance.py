"""Coins and dice."""

from domain.abilities.amounts import ThatMuch
from domain.abilities.conditions import Negated
from domain.abilities.node import Effect
from domain.events.slots import Quantity
from domain.mechanics import chance as c
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.forms import ACTION
from domain.oracle.grammar.happenings import ACTS, HOLE
from domain.oracle.grammar.instructions import SENTENCES
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.syntax import Category, require

ACTION.add("flip a coin", c.FlipCoin)
ACTION.words({"clash with an opponent": c.Clash()})
ACTION.add("roll <die>", c.RollDie)
ACTION.add("flip <number> coins", c.FlipCoins)
ACTION.words({"flip a coin until you lose a flip": c.FlipUntilLost()})

CONDITION.words({"you win the flip": c.WonFlip(), "you lose the flip": Negated(c.WonFlip())})
CONDITION.words({"you win": c.WonFlip()})

ACTS.add("<:win|wins|lose> a coin flip", lambda how: c.FlipsCoin(HOLE, how != "lose"))
ACTS.words({"roll (a die|one or more dice)": c.RollsDice(HOLE)})

DIE = Category[int]("die")
DIE.words({f"a d{sides}": sides for sides in (4, 6, 8, 10, 12, 20)} | {"a six-sided die": 6})
TERM.words({"the result": ThatMuch(Quantity.RESULT)})
TERM.words({"the number of coins that (came|come) up heads": ThatMuch(Quantity.RESULT)})

Rows = tuple[tuple[int, int, Effect], ...]
Category[bool]("bar").token(lambda token: token == "|" or None)
Category[Rows]("results").add(
    "<integer> [— <integer>] <bar> <instructions> [<results>]",
    lambda low, high, _, effect, rest: ((low, high or low, effect), *(rest or ())),
)


@SENTENCES("roll <die> . \n <results>")
def _table(sides: int, rows: Rows) -> tuple[Effect]:
    lows, highs, effects = zip(*rows, strict=True)
    require(list(lows) == [1, *(high + 1 for high in highs[:-1])] and highs[-1] == sides)
    return (c.RollDie(sides, lows, effects),)


COUNTED.words({"(flip|flips) you won": ThatMuch(Quantity.RESULT)})
