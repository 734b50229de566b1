"""Keywords about how a deck is built: companions (CR 702.139) and partners (CR 702.124)."""

from domain.abilities.filters import AnyOf, Called, OfType
from domain.abilities.kinds import Named
from domain.events.terms import CardType
from domain.mechanics import decks as d
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.qualifiers import FEATURE
from domain.oracle.syntax import Category, require, said, series

FEATURE.add("(an|a) <:odd|even> mana value", lambda parity: d.Parity(parity == "odd"))
FEATURE.add("<:odd|even> mana values", lambda parity: d.Parity(parity == "odd"))
FEATURE.words({"an activated ability": d.HasActivatedAbility()})

DEMAND = Category[d.Demand]("deck demand")
DEMAND.add("has <feature>", d.EachFits)
DEMAND.add("is <attribute>", d.EachFits)
DEMAND.words({"has a different name": d.DifferentNames(), "shares a card type": d.SharedType()})

LINE.add(
    "companion — each <bare description> in your starting deck <deck demand> .",
    lambda cards, demand: (d.Companion(cards.filters, demand),),
)
LINE.add(
    "companion — your starting deck contains only cards with <feature> [<:and land cards>] .",
    lambda must, lands: (d.Companion((), d.EachFits(AnyOf((must, OfType(CardType.LAND))) if lands else must)),),
)
LINE.add(
    "companion — no card in your starting deck has more than one of the same mana symbol in its mana cost .",
    lambda: (d.Companion((), d.EachFits(d.NoSymbolTwice())),),
)
LINE.add(
    "companion — your starting deck contains at least <integer> cards more than the minimum deck size .",
    lambda more: (d.Companion((), d.AboveMinimumSize(more)),),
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
