"""Casting during a resolution, extra phases and turns, winning and losing."""

from domain.abilities.amounts import ANY_NUMBER, ONE, Statistic
from domain.abilities.effects import game as g
from domain.abilities.groups import Among
from domain.abilities.node import Effect, Filter, Selector
from domain.abilities.permissions import SpendsAsAny
from domain.abilities.selectors import Chosen, Objects
from domain.events.terms import Phase
from domain.oracle.grammar.descriptions import SPELL
from domain.oracle.grammar.forms import CLAUSE, by, verb
from domain.oracle.grammar.nouns import HowMany, cards_for
from domain.oracle.grammar.qualifiers import measures
from domain.oracle.pronouns import is_plural
from domain.oracle.syntax import Category, require

FREE = "[<:without paying its mana cost|without paying their mana costs|without paying that card 's mana cost>]"
NOW = f"{FREE} !(this turn|until|for as long as|from|as an Adventure) [<loosely>]"
CASTABLE = Category[Selector]("castable")
CASTABLE.add("<description>", cards_for)
CASTABLE.add("<among>", lambda among: among)


@CASTABLE("<description> from among <group> [<qualifier>]")
def _spells_among(what: Objects, group: Selector, more: Filter | None) -> Selector:
    return Among(group, (*(test for test in what.filters if test != SPELL), *([more] if more else [])))


@CLAUSE(f'<players> may cast <how many> <"castable> {NOW}')
def _cast_some(
    who: Selector, how_many: HowMany, among: Selector, words: str, free: str | None, spends: SpendsAsAny | None
) -> Effect:
    require("from each " not in words)  # The number would be for each place, and not for all together.
    return by(who, g.MayCast(among, bool(free), how_many[0] or ONE, spends=spends))


@CLAUSE(f"<players> may <:cast|play> <objects> {NOW}")
def _cast(who: Selector, how: str, what: Selector, free: str | None, spends: SpendsAsAny | None) -> Effect:
    require(what.specific and not what.contains(Chosen))
    return by(who, g.MayCast(what, bool(free), ANY_NUMBER if is_plural(what) else ONE, how == "play", spends))


CLAUSE.add("<after phase> , there (is|'s|are) <added phases>", lambda after, phases: g.AddPhases(phases, after))
CLAUSE.add("there (is|'s) <added phases> <after phase>", g.AddPhases)
CLAUSE.add(
    "cast <objects> [if able] without paying (its|their) mana (cost|costs) [if able]",
    lambda what: (
        require(what.specific and not what.contains(Chosen))
        or g.MayCast(what, True, ANY_NUMBER if is_plural(what) else ONE, must=True)
    ),
)
CLAUSE.add(
    "you may cast <particular> without paying its mana cost if (that|the) spell 's mana value is <bound>",
    lambda what, bound: g.MayCast(Among(what, (measures(Statistic.MANA_VALUE, bound),)), free=True),
)


ADDED = Category[tuple[Phase, ...]]("added phases")
ADDED.words({"an additional combat phase": (Phase.COMBAT,)})
ADDED.words({"an additional combat phase followed by an additional main phase": (Phase.COMBAT, Phase.MAIN)})
ADDED.words({"two additional combat phases": (Phase.COMBAT, Phase.COMBAT)})
AFTER = Category[Phase | None]("after phase")
AFTER.words({"after this phase": None, "after this main phase": Phase.MAIN, "after this combat phase": Phase.COMBAT})

verb("take an extra turn after this one", g.TakeExtraTurn)
verb("lose the game", g.LoseGame)
verb("win the game", g.WinGame)
