"""Keywords that cards are given in a hand, library or graveyard, at a cost that is worked out from their own."""

from typing import cast

from msgspec.structs import replace

from domain.abilities.casting_abilities import AlternativeCost, Special
from domain.abilities.changes import GainAbilities, GainAtManaValue, GainAtOwnCost
from domain.abilities.kinds import Cost, Standing
from domain.abilities.node import Amount, Selector
from domain.abilities.selectors import You
from domain.events.terms import Zone
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.mechanics.revealing_draws import with_miracle
from domain.oracle.grammar.numbers import generic_mana, scaled
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import SENTENCE, Standings
from domain.oracle.syntax import require, said
from domain.rules.turn.special_actions import PlotsFromTop

_LESS = "its mana cost reduced by"


@SENTENCE(f"<subject> has <:foretell|miracle> . its <:foretell|miracle> cost is equal to {_LESS} <symbol>")
def _for_less(what: Selector, keyword: str, same: str, symbol: str) -> Standings:
    require(keyword == same and what.zones == (Zone.HAND,))
    return (Standing(what, (GainAbilities((f"{keyword.capitalize()}—{_LESS} {symbol}.",)),)),)


KEYWORD.add(f"foretell — {_LESS} {{2}} .", lambda: (Special("foretell", Cost("{2}"), for_less=True),))


@KEYWORD(f"miracle — {_LESS} <symbol> .")
def _miracle_for_less(symbol: str) -> Meaning:
    require(symbol[1:-1].isdigit())
    return with_miracle(AlternativeCost("miracle", None, offered=False, less=int(symbol[1:-1])))


SENTENCE.add(
    "<subject> has encore {X} , where X is its mana value",
    lambda what: (Standing(what, (GainAtManaValue(("Encore {0}",)),)),),
)
SENTENCE.add(
    "<subject> has plot . the plot cost is equal to its mana cost",
    lambda what: (Standing(what, (GainAtOwnCost(("Plot {0}",)),)),),
)
STANDING.words({"you may plot nonland cards from the top of your library": Standing(You(), (PlotsFromTop(),))})


@KEYWORD("disguise <mana> . this cost is reduced by <symbol> for each <counted> .")
def _cheaper_disguise(mana: str, symbol: str, count: Amount) -> Meaning:
    face_down, up = said(KEYWORD, f"Disguise {mana}")
    return face_down, replace(cast(Special, up), discount=scaled(generic_mana(symbol), count))
