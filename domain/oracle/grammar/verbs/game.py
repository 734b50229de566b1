"""Casting during a resolution, extra phases and turns, winning and losing."""

from collections.abc import Callable

from msgspec.structs import replace

from domain.abilities.amounts import ANY_NUMBER, ONE, Statistic
from domain.abilities.described_objects import Objects
from domain.abilities.effects import game as g
from domain.abilities.groups import Among
from domain.abilities.kinds import Cost
from domain.abilities.node import Effect, Filter, Selector
from domain.abilities.permissions import MayPlay
from domain.abilities.picks import Chosen
from domain.abilities.selectors import Recalled
from domain.events.slots import Slot
from domain.events.terms import Phase
from domain.oracle.grammar.descriptions import SPELL, STACK, narrowed
from domain.oracle.grammar.forms import ACTS, CLAUSE, by, verb
from domain.oracle.grammar.nouns import HowMany, cards_for
from domain.oracle.grammar.qualifiers import measures
from domain.oracle.pronouns import is_plural
from domain.oracle.syntax import Category, require

Term = Callable[[MayPlay], MayPlay]
NOW = "[<terms>] !(this turn|until|for as long as|from|as an Adventure) [<terms>]"


def on_terms(casting: g.MayCast, *terms: Term | None) -> g.MayCast:
    """Of what a permission can say, only that which makes sense during a resolution."""
    for permission in (term(MayPlay()) for term in terms if term):
        require(
            replace(permission, instead=None, extra=Cost(), words="", spends=None, rider="", changes=()) == MayPlay()
        )
        casting = casting.on_terms(permission)
    return casting


CASTABLE = Category[Selector]("castable")
CASTABLE.add("<description>", cards_for)
CASTABLE.add("<among>", lambda among: among)
CASTABLE.add(
    "<bare description> [<qualifier>] from <played from either>",
    lambda what, more, where: (
        require(what.places == STACK) or where(tuple(test for test in narrowed(what, more).filters if test != SPELL))
    ),
    fallback=True,
)


@CASTABLE("<description> from among <group> [<qualifier>]")
def _spells_among(what: Objects, group: Selector, more: Filter | None) -> Selector:
    return Among(group, (*(test for test in what.filters if test != SPELL), *([more] if more else [])))


@CLAUSE(f'<players> may cast <how many> <"castable> {NOW}')
def _cast_some(who: Selector, how_many: HowMany, among: Selector, words: str, *terms: Term | None) -> Effect:
    require("from each " not in words)  # The number would be for each place, and not for all together.
    return by(who, on_terms(g.MayCast(among, most=how_many[0] or ONE), *terms))


CLAUSE.add(
    f"you may play <how many> <among> {NOW}",
    lambda how_many, among, *terms: on_terms(g.MayCast(among, most=how_many[0] or ONE, lands=True), *terms),
)
CLAUSE.add(
    f"you may cast any number of the copies {NOW}",
    lambda *terms: on_terms(g.MayCast(Among(Recalled(Slot.COPIES)), most=ANY_NUMBER), *terms),
)


@CLAUSE(f"<players> may <:cast|play> <objects> {NOW}")
def _cast(who: Selector, how: str, what: Selector, *terms: Term | None) -> Effect:
    require(what.specific and not what.contains(Chosen))
    return by(who, on_terms(g.MayCast(what, most=ANY_NUMBER if is_plural(what) else ONE, lands=how == "play"), *terms))


CLAUSE.add("<after phase> , there (is|'s|are) <added phases>", lambda after, phases: g.AddPhases(phases, after))
CLAUSE.add("there (is|'s) <added phases> <after phase>", g.AddPhases)
_IF_ABLE = "<objects> [if able] without paying (its|their) mana (cost|costs) [if able]"


@CLAUSE(f"cast {_IF_ABLE}")
@ACTS(f"casts {_IF_ABLE}")
def _must_cast(what: Selector) -> Effect:
    require(what.specific and not what.contains(Chosen))
    return g.MayCast(what, True, ANY_NUMBER if is_plural(what) else ONE, must=True)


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
verb("reverse the game 's turn order", g.ReverseTurnOrder)
verb("lose the game", g.LoseGame)
verb("win the game", g.WinGame)
