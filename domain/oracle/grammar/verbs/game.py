"""Casting during a resolution, extra phases and turns, winning and losing."""

from domain.abilities.effects import game as g
from domain.abilities.node import Effect, Selector
from domain.abilities.selectors import Chosen, Objects, You
from domain.events.terms import Phase, Zone
from domain.oracle.grammar.descriptions import SPELL, STACK, UNPLACED, narrowed
from domain.oracle.grammar.nouns import whole
from domain.oracle.grammar.verbs.forms import CLAUSE, verb
from domain.oracle.pronouns import is_plural
from domain.oracle.syntax import Category, require

FREE = "[<:without paying its mana cost>]"


@CLAUSE(f"you may cast (a|an) <description> from your <:hand|graveyard> {FREE}")
def _cast_from(what: Objects, zone: str, free: str | None) -> Effect:
    require(what.places in (STACK, UNPLACED))
    cards = narrowed(whole(Zone(zone), You()), *(test for test in what.filters if test != SPELL))
    return g.MayCast(Chosen(cards), bool(free))


@CLAUSE(f"you may cast <thing> {FREE} !(this turn|until|for as long as)")
def _cast(what: Selector, free: str | None) -> Effect:
    require(what.specific and not is_plural(what))
    return g.MayCast(what, bool(free))


ADDED = Category[tuple[Phase, ...]]("added phases")
ADDED.words({"an additional combat phase": (Phase.COMBAT,)})
ADDED.words({"an additional combat phase followed by an additional main phase": (Phase.COMBAT, Phase.MAIN)})
AFTER = Category[Phase | None]("after phase")
AFTER.words({"after this phase": None, "after this main phase": Phase.MAIN, "after this combat phase": Phase.COMBAT})
CLAUSE.add("<after phase> , there (is|'s) <added phases>", lambda after, phases: g.AddPhases(phases, after))
CLAUSE.add("there (is|'s) <added phases> <after phase>", g.AddPhases)

verb("take an extra turn after this one", g.TakeExtraTurn)
verb("lose the game", g.LoseGame)
verb("win the game", g.WinGame)
