"""Coins and dice."""

from msgspec.structs import replace

from domain.abilities.amounts import Number, Product, Remainder, ThatMuch
from domain.abilities.conditions import Both, Compares, Negated
from domain.abilities.effects.flow import If, May, NotYetThisTurn, OncePerTurn, Sequence
from domain.abilities.filters import Comparison, Is
from domain.abilities.kinds import Cost, Standing
from domain.abilities.node import Effect
from domain.abilities.patterns import Nth
from domain.abilities.picks import Chosen
from domain.abilities.selectors import Actor, PlayersAmong, Recalled, You
from domain.events.slots import Quantity, Slot
from domain.mechanics import chance as c
from domain.mechanics import dice as d
from domain.oracle.grammar.conditions import CONDITION, IS, SOME, happened
from domain.oracle.grammar.costs import PART
from domain.oracle.grammar.forms import ACTION, verb
from domain.oracle.grammar.happenings import ACTS, HOLE
from domain.oracle.grammar.history import DID, HAVE
from domain.oracle.grammar.instructions import SENTENCES
from domain.oracle.grammar.nouns import OPPONENTS
from domain.oracle.grammar.numbers import COUNTED, TERM, scaled
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.predicates import RULE
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.syntax import Category, require

_WON, _LOST = ThatMuch(Quantity.WON_FLIP), ThatMuch(Quantity.LOST_FLIP)
_ROLLED = ThatMuch(Quantity.ROLLED)

verb("flip <number> (coin|coins)", c.FlipCoins)
ACTION.add("flip a coin for each <each> [you have]", lambda each: c.FlipCoins(each=each))
ACTION.add(
    "flip a coin until you lose a flip [<:or choose to stop flipping>]", lambda stop: c.FlipUntilLost(bool(stop))
)
ACTION.words({"clash with an opponent": c.Clash(Chosen(OPPONENTS))})
ACTION.add("clash with <players>", lambda rival: require(rival.specific) or c.Clash(rival))
ACTS.words({"clash": c.Clashes(HOLE), "(clash and win|win a clash)": c.Clashes(HOLE, and_wins=True)})
CONDITION.words({"you won": c.WonFlip()})
CONDITION.words({"you win [the flip]": c.WonFlip(), "(you|they) lose the flip": Negated(c.WonFlip())})
ACTS.add("<:win|wins|lose> a coin flip", lambda how: c.FlipsCoin(HOLE, how != "lose"))
COUNTED.words({"(flip|flips) you (won|win)": _WON, "(flip|flips) you (lost|lose)": _LOST})

Category[bool]("coin side").words({"(comes|come|came) up heads": True, "(comes|come|came) up tails": False})
COUNTED.add("(coin|coins) that <coin side>", c.CameUp)
CONDITION.add("(it|the coin) <coin side>", lambda heads: Compares(c.CameUp(heads), *SOME))
QUALIFIER.add("whose coin <coin side>", lambda heads: Is(c.CoinShows(heads)))
PLAYERS.add("each player whose coin <coin side>", lambda heads: PlayersAmong(c.CoinShows(heads)))
QUALIFIER.words({"whose flip you won": Is(Recalled(Slot.WON_FLIP))})
PLAYERS.words({"each player whose flip you lost": PlayersAmong(Recalled(Slot.LOST_FLIP))})
RULE.words(
    {
        "flip two coins and ignore one in place of each coin flip": (c.FlipsTwice(),),
        "get heads and win the first time you flip coins each turn": (c.WinsFirstFlips(),),
    }
)

SIDES = Category[int]("sides")
SIDES.words({f"d{sides}": sides for sides in (4, 6, 8, 10, 12, 20)} | {"six-sided (die|dice)": 6})
DICE = Category[d.RollDice]("dice")
DICE.add("<number> <sides>", lambda count, sides: d.RollDice(sides, count))
verb("roll <dice>", lambda roll: roll)
ACTION.add(
    "roll <dice> and <:add|subtract> <amount>",
    lambda roll, way, amount: replace(roll, modifier=amount if way == "add" else Product(Number(-1), amount)),
)
ACTION.add(
    "roll <dice> [for each <counted>] and ignore all but the highest roll",
    lambda roll, each: replace(roll, count=scaled(roll.count, each) if each else roll.count, only_highest=True),
)
ACTION.words({"choose one result": d.ChooseResult()})
ACTION.words({"store those results on (it|~)": d.StoreResults()})
ACTION.words({"reroll any number of ~ 's stored results": d.RerollStored()})
TERM.words({"the greatest number of stored results on it of the same value": d.MostAlikeStored()})
PART.add("roll <dice>", lambda roll: Cost(actions=(roll,)))
_EXTRA_DIE = "if you would roll one or more dice , instead roll that many dice plus one and ignore the lowest roll"
STANDING.words({_EXTRA_DIE: Standing(You(), (d.RollsExtraDie(),))})
RULE.words({"rolls an extra die in their next roll and ignores one of your choice": (d.RollsExtraDie(True, True),)})

TERM.words({"((the|that) result|the roll|the total of those results)": _ROLLED})
TERM.words({"the other result": ThatMuch(Quantity.OTHER_ROLLED)})
COUNTED.add(
    "<:even|odd> (result|results)",
    lambda parity: d.Results(Compares(Remainder(_ROLLED), Comparison.EXACTLY, Number(int(parity == "odd")))),
)
COUNTED.add("(result|results) of <bound>", lambda bound: d.Results(Compares(_ROLLED, *bound)))
COUNTED.words({"different (result|results)": d.Results(different=True)})
IS.words({"had the highest result": d.RolledHighest()})

ROLL = Category[d.RollsDie]("roll")
ROLL.words({"a die": d.RollsDie(HOLE), "a die 's highest natural result": d.RollsDie(HOLE, natural=True)})
ROLL.add("a [<:natural>] <integer>", lambda natural, result: d.RollsDie(HOLE, result, result, bool(natural)))
ROLL.add("a <integer> or higher", lambda least: d.RollsDie(HOLE, least))
ROLL.add("a <integer> or <integer>", lambda low, high: require(high == low + 1) or d.RollsDie(HOLE, low, high))
ACTS.add("roll <roll>", lambda roll: roll)
ACTS.add("roll your <ordinal> die each turn", lambda nth: Nth(d.RollsDie(HOLE), nth))
ACTS.words({"roll one or more dice": d.RollsDice(HOLE)})
DID.add("rolled <roll>", lambda roll: roll.substituted(HOLE, Actor()))
IS.add(f"{HAVE} rolled <bound> dice <period>", lambda bound, period: happened(d.RollsDie(Actor()), period, bound))

# The lowest result of each row, its highest unless it has none, and its instructions.
Rows = tuple[tuple[int, int | None, Effect], ...]
Category[bool]("bar").token(lambda token: token == "|" or None)
Category[Rows]("results").add(
    "<integer> [— <integer>] [<:+>] <bar> <instructions> [<results>]",
    lambda low, high, open_, _, effect, rest: ((low, None if open_ else high or low, effect), *(rest or ())),
)


@SENTENCES("<results>")
def _table(rows: Rows) -> tuple[Effect]:
    """CR 706.3a. Only a whole table, or a row would take the rows below it for its own instructions."""
    lows, highs, _ = zip(*rows, strict=True)
    require(list(lows) == [1, *(high and high + 1 for high in highs[:-1])])
    table: Effect = Sequence(())
    for low, high, effect in reversed(rows):
        reached = Compares(_ROLLED, Comparison.AT_LEAST, Number(low))
        table = If(
            Both(reached, Compares(_ROLLED, Comparison.AT_MOST, Number(high))) if high else reached, effect, table
        )
    return (table,)


@STANDING(
    'after you roll a die , you may <"action> . if you do , increase or decrease the result by 1'
    " [. <:do this only once each turn>]"
)
def _adjusting(price: Effect, words: str, once: str | None) -> Standing:
    offer = May(OncePerTurn(price) if once else price, words)
    return Standing(You(), (d.AdjustsRolls(offer),), NotYetThisTurn() if once else None)
