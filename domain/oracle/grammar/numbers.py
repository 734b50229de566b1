"""Numbers, amounts and the other small words: colors, sizes, counters, mana symbols."""

import re
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from domain.abilities import amounts as a
from domain.abilities.amounts import Number, Statistic, Variety
from domain.abilities.conditions import Compares
from domain.abilities.described_objects import Objects
from domain.abilities.effects.mana import CommanderColors
from domain.abilities.filters import Comparison, ControlledBy, OwnedBy
from domain.abilities.groups import Formerly
from domain.abilities.node import Amount, Node
from domain.abilities.relations import Aspect, BaseSize, MostAlike
from domain.abilities.selectors import Actor, Linked, Players, Recalled, You
from domain.events.slots import Quantity, Slot
from domain.events.terms import COLOR_NAMES, COLORS, Zone
from domain.oracle.grammar.descriptions import UNPLACED, placed
from domain.oracle.pronouns import Pronoun, Refers, TheDifference
from domain.oracle.syntax import Category, require

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = {word: n for n, word in enumerate(_WORDS.split())} | {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}

INTEGER = Category[int]("integer")
INTEGER.words(_NUMBERS)
INTEGER.token(lambda token: int(token.replace(",", "")) if re.fullmatch(r"[0-9][0-9,]{0,8}", token) else None)

ORDINAL = Category[int]("ordinal")
ORDINAL.words({"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "seventh": 7})
ORDINAL.words({"sixth": 6, "eighth": 8, "ninth": 9, "tenth": 10, "twelfth": 12})

FACTOR = Category[Amount]("factor")
FACTOR.words({"twice": Number(2)})
FACTOR.add("<integer> times", Number)

NUMBER = Category[Amount]("number")
NUMBER.add("<integer>", Number)
NUMBER.words({"(a|an)": a.ONE, "X": a.X(), "that (many|much|amount of)": a.ThatMuch()})
NUMBER.add("<factor> <number>", a.Product)
NUMBER.add("X plus <integer>", lambda more: a.Sum(a.X(), Number(more)))
NUMBER.words({"half X": a.Half(a.X(), None)})
NUMBER.words({"2ˣ": a.PowerOfTwo(a.X())})

ROUNDED = Category[bool]("rounded")
ROUNDED.words({", rounded up": True, ", rounded down": False})


Share = Callable[[Amount], Amount]
SHARE = Category[Share]("share")
SHARE.words({"half [of]": lambda of: a.Half(of, None), "a third of": lambda of: a.Half(of, None, 3)})
N = TypeVar("N", bound=Node)


def rounded(node: N, up: bool) -> N:
    """Says how the fractions in it are rounded, which the text does only afterwards."""

    def visit(part: Node) -> Node:
        part = part.mapped(visit)
        return replace(part, rounded_up=up) if isinstance(part, a.Half) and part.rounded_up is None else part

    found = node.mapped(visit)
    require(found != node)
    return found


def signed(text: str) -> Amount:
    if "X" in text:
        return a.Product(Number(-1), a.X()) if text.startswith("-") else a.X()
    return Number(int(text))


def _pair(pattern: str, token: str) -> tuple[Amount, Amount] | None:
    found = re.fullmatch(f"({pattern})/({pattern})", token)
    return (signed(found[1]), signed(found[2])) if found else None


Category[tuple[Amount, Amount]]("bonus").token(lambda token: _pair(r"[+-](?:\d{1,5}|X)", token))
Category[tuple[Amount, Amount]]("size").token(lambda token: _pair(r"\d{1,5}|X", token))

COLOR = Category[str]("color")
COLOR.words({COLOR_NAMES[color]: color for color in COLORS})
COLORS_ = Category[str]("colors")
COLORS_.add("<color> [(, and|and|,) <colors>]", lambda one, more: "".join(c for c in COLORS if c in one + (more or "")))
COLORS_.words({"colorless": "", "all colors": COLORS})

_MANA_SYMBOL = re.compile(r"\{(\d{1,2}|[WUBRGCXS]|[2WUBRGC]/[WUBRG](/P)?|[WUBRG]/P)\}")
Category[str]("symbol").token(lambda token: token if _MANA_SYMBOL.fullmatch(token) else None)
Category[str]("mana").add("<symbol> [<mana>]", lambda first, rest: first + (rest or ""))


def generic_mana(symbol: str, x: Amount | None = None) -> Amount:
    require(x if symbol == "{X}" else symbol[1:-1].isdigit() and not x)
    return x or Number(int(symbol[1:-1]))


def is_mana_cost(text: str) -> bool:
    return not _MANA_SYMBOL.sub("", text)


# These counters have rules of their own (CR 122.1) that are not carried out.
_UNKNOWN_RULES = ("ticket",)
_NOT_KINDS = ("those", "the", "each", "all", "more", "additional", *_UNKNOWN_RULES)
_COUNTER_KIND = Category[str]("counter kind")
_COUNTER_KIND.token(lambda t: t if re.fullmatch(r"[+-]\d/[+-]\d|[a-z]{3,}|ki", t) and t not in _NOT_KINDS else None)
_COUNTER_KIND.words({"first strike": "first strike", "double strike": "double strike"})


@Category[str]("counters")("<counter kind> (counter|counters)")
def _counters(kind: str) -> str:
    require(kind not in _NUMBERS)
    return kind


STATISTIC = Category[Statistic]("statistic")
STATISTIC.words({"power": Statistic.POWER, "toughness": Statistic.TOUGHNESS})
STATISTIC.words({"(mana value|converted mana cost)": Statistic.MANA_VALUE})

VARIETY = Category[Variety]("variety")
VARIETY.words({"card (type|types)": Variety.CARD_TYPES, "(color|colors)": Variety.COLORS})
VARIETY.words({"[different] mana (value|values)": Variety.MANA_VALUES, "different (power|powers)": Variety.POWERS})
VARIETY.words({"basic land (type|types)": Variety.BASIC_LAND_TYPES, "permanent (type|types)": Variety.PERMANENT_TYPES})
VARIETY.words(
    {"supertypes": Variety.SUPERTYPES, "subtypes": Variety.SUBTYPES, "creature types": Variety.CREATURE_TYPES}
)
VARIETY.words({"[different] (kind|kinds) of (counter|counters)": Variety.COUNTER_KINDS})

# What follows "for each" or "the number of".
COUNTED = Category[Amount]("counted")
# What entered is counted even if it has left.
COUNTED.add("!(<bare description> that entered under) <description>", a.Count)
COUNTED.add("<description> and (each|for each) <counted>", lambda first, more: a.Sum(a.Count(first), more))
COUNTED.add("<those moved>", a.Count)
COUNTED.add("<counters of any kind> (on <things>|among <description>)", lambda kind, on: a.CountersOn(kind or None, on))
COUNTED.add("<counters> <players> (have|has)", a.CountersOn)
COUNTED.add("<variety> among <description>", a.Distinct)
COUNTED.add("(opponent|opponents) [you have]", lambda: a.Count(Players(opponents=True)))
COUNTED.add("(time|times) (it|~) was kicked", lambda: a.TimesPaid("kicker"))
COUNTED.add("<among>", lambda among: require(isinstance(among.group, Linked)) or a.Count(among))
COUNTED.add("<variety> among <among>", a.Distinct)
COUNTED.add("differently named <description>", lambda among: a.Distinct(Variety.NAMES, among))
COUNTED.add("of <object's> colors", lambda of: a.Distinct(Variety.COLORS, of))
COUNTED.add("<player noun> [who <player predicate>]", lambda who, condition: a.Count(replace(who, who=condition)))
COUNTED.add("<counters of any kind> removed this way", lambda _: a.ThatMuch(Quantity.RESULT))
COUNTED.words({"(card|cards) drawn this way": a.ThatMuch(Quantity.RESULT)})
COUNTED.words({"(creature|creatures) in your party": a.Party()})
COUNTED.add(
    "<bare description> you own in exile and in your graveyard [<qualifier>]",
    lambda cards, more: (
        require(cards.places == UNPLACED)
        or a.Count(Objects((*cards.filters, *filter(None, [more]), OwnedBy(You())), (Zone.EXILE, Zone.GRAVEYARD)))
    ),
)
COUNTED.add("(time|times) <particular> ('s|has) been cast from the command zone this game", a.CastsFromCommand)
COUNTED.add("(kind|kinds) of (counter|counters) on <things>", lambda on: a.Distinct(Variety.COUNTER_KINDS, on))
COUNTED.words({"1 life you lost !(this|last)": a.ThatMuch(), "{E} paid this way": a.ThatMuch(Quantity.RESULT)})
COUNTED.add("<color> mana (symbol|symbols) in the mana (cost|costs) of <things>", a.Devotion)
COUNTED.add(
    "<player noun> whose life total is <bound>",
    lambda who, bound: a.Count(replace(who, who=Compares(a.LifeTotal(Actor()), *bound))),
)
COUNTED.add("<description> in each graveyard", lambda cards: a.Count(placed(cards, (Zone.GRAVEYARD, None))))
COUNTED.add("of those creatures !(that|you)", lambda: a.Count(Pronoun(Refers.THOSE, "creature")))

# What follows "equal to" or "where X is".
TERM = Category[Amount]("term")
TERM.add("<number>", lambda number: number)
TERM.add("the [total] number of <counted>", lambda counted: counted)
TERM.add("<object's> <statistic>", lambda of, statistic: a.Total(statistic, of, of == Pronoun(Refers.THAT, "card")))
TERM.add("the [total] <statistic> of <things>", a.Total)
TERM.add("the (greatest|highest) <statistic> (among|of a|of an) <description>", a.Greatest)
TERM.add("your devotion to <colors>", a.Devotion)
TERM.add("<factor> <term>", a.Product)
TERM.words({"the [amount of] (damage dealt|life lost|{E} paid) this way": a.ThatMuch(Quantity.RESULT)})
TERM.add("half <term> [<rounded>]", a.Half)
TERM.add("the difference between <term> and <term>", a.Difference)
TERM.words({"(your|their) starting life total": a.StartingLife()})
TERM.add("(their|those creatures ') total <statistic>", lambda of: a.Total(of, Pronoun(Refers.THOSE)))
TERM.add("the number of colors in your (commander 's|commanders ') color identity", CommanderColors)
TERM.add("the (greatest|highest) <statistic> among <those moved>", a.Greatest)
TERM.add("the [total] <statistic> of [the] <those moved>", a.Total, fallback=True)
TERM.add("the highest life total among [all] <player noun>", lambda who: a.AmongPlayers(a.LifeTotal(Actor()), who))
TERM.words({"(that damage|the damage [dealt]|the amount of life (you gained|they lost))": a.ThatMuch()})
TERM.add("<player's> life total", lambda whose: require(whose.specific) or a.LifeTotal(whose))
TERM.words({"the difference !(between)": TheDifference()})
TERM.add(
    "the greatest number of <bare description> <someone> controls",
    lambda what, who: a.AmongPlayers(a.Count(replace(what, filters=(*what.filters, ControlledBy(Actor())))), who),
)
TERM.add(
    "the greatest number of cards a player discarded this way",
    lambda: a.AmongPlayers(a.Count(Formerly(Recalled(Slot.DISCARDED), (OwnedBy(Actor()),))), Players()),
)
TERM.add("<object's> base <statistic>", lambda of, statistic: BaseSize(statistic, of))
TERM.add("the (greatest|highest) <statistic> among <things>", a.Greatest, fallback=True)
TERM.add(
    "the greatest number of <description> that have a creature type in common",
    lambda among: MostAlike(Aspect.CREATURE_TYPE, among),
)


AMOUNT = Category[Amount]("amount")
AMOUNT.add("<term>", lambda term: term)
AMOUNT.add("<term> plus <amount>", a.Sum)
AMOUNT.add("<term> minus <term>", lambda left, right: a.Sum(left, a.Product(Number(-1), right)))
AMOUNT.add("<term> or <term> , whichever is greater", a.Greater)

Bound = tuple[Comparison, Amount]
BOUND = Category[Bound]("bound")
BOUND.add("<number> or (more|greater)", lambda n: (Comparison.AT_LEAST, n))
BOUND.add("<number> or (less|fewer)", lambda n: (Comparison.AT_MOST, n))
BOUND.add("at least <number>", lambda n: (Comparison.AT_LEAST, n))
BOUND.add("exactly <number>", lambda n: (Comparison.EXACTLY, n))
BOUND.add("equal to <amount>", lambda n: (Comparison.EXACTLY, n))
BOUND.add("(less|fewer) than <amount>", lambda n: (Comparison.LESS, n))
BOUND.add("(greater|more) than <amount>", lambda n: (Comparison.MORE, n))
BOUND.add("(less than or equal to|equal to or less than) <amount>", lambda n: (Comparison.AT_MOST, n))
BOUND.add("(greater than or equal to|equal to or greater than) <amount>", lambda n: (Comparison.AT_LEAST, n))

# How many of something there must be.
QUANTITY = Category[Bound]("quantity")
QUANTITY.add("<bound>", lambda bound: bound)
QUANTITY.words({"(a|an|any)": (Comparison.AT_LEAST, a.ONE), "no": (Comparison.EXACTLY, a.ZERO)})


def scaled(amount: Amount, by: Amount) -> Amount:
    return amount if amount == a.ZERO else by if amount == a.ONE else a.Product(amount, by)
