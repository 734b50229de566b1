"""Keywords about how a deck is built: companions (CR 702.139) and partners (CR 702.124)."""

from domain.abilities.filters import AnyOf, Called, OfType
from domain.abilities.kinds import Companion, Named
from domain.abilities.mechanics import decks as d
from domain.abilities.node import Filter
from domain.events.terms import CardType
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.qualifiers import FEATURE
from domain.oracle.syntax import Category, require, said, series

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
LINE.add(
    "companion — your starting deck contains at least <integer> cards more than the minimum deck size .",
    lambda more: (Companion((), d.InLargeDeck(more)),),
)

Category[str]("word").token(lambda token: token)
series("name", "word", " ")


@KEYWORD('partner with <"name>')
def _partner_with(_: object, name: str) -> Meaning:
    """CR 702.124j."""
    require("~" not in name)
    text = (
        "When ~ enters, target player may search their library for a card named ~, reveal it, put it into their hand,"
    )
    (ability,) = said(LINE, f"{text} then shuffle.")
    return (ability,) if isinstance(ability, str) else (ability.substituted(Called("~"), Called(name)),)


KEYWORD.add(
    "partner — <:survivors|father & son|character select|friends forever>", lambda group: (Named(f"Partner—{group}"),)
)


# These bear only on who may lead a Commander deck (CR 702.124).
for name in ("Partner", "Friends forever", "Choose a Background", "Doctor's companion"):
    KEYWORD.words({name.lower(): (Named(name),)})
