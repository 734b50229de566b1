"""Companions' conditions on the starting deck (CR 702.139)."""

from domain.abilities.filters import AnyOf, OfType
from domain.abilities.kinds import Companion
from domain.abilities.mechanics import decks as d
from domain.abilities.node import Filter
from domain.events.terms import CardType
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.qualifiers import FEATURE
from domain.oracle.syntax import Category

FEATURE.add("(an|a) <:odd|even> mana value", lambda parity: d.Parity(parity == "odd"))
FEATURE.add("<:odd|even> mana values", lambda parity: d.Parity(parity == "odd"))
FEATURE.words({"an activated ability": d.HasActivatedAbility()})

DEMAND = Category[Filter]("deck demand")
DEMAND.add("has <feature>", lambda feature: feature)
DEMAND.add("is <attribute>", lambda attribute: attribute)
DEMAND.words({"has a different name": d.OnlyOneOfItsName(), "shares a card type": d.SharesTypeWithAll()})

LINE.add(
    "companion — each <bare description> in your starting deck <deck demand> .",
    lambda cards, must: (Companion(cards.filters, must),),
)
LINE.add(
    "companion — your starting deck contains only cards with <feature> [<:and land cards>] .",
    lambda must, lands: (Companion((), AnyOf((must, OfType(CardType.LAND))) if lands else must),),
)
LINE.add(
    "companion — no card in your starting deck has more than one of the same mana symbol in its mana cost .",
    lambda: (Companion((), d.NoSymbolTwice()),),
)
