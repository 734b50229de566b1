"""Targets that somebody other than the controller chooses, or that nobody does (CR 601.6)."""

from msgspec.structs import replace

from domain.abilities.conditions import BeingCast, Fits
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Select
from domain.abilities.filters import AllOf, AnyOf, ControlledBy, Is, Not, OfType, Such
from domain.abilities.kinds import Enchant
from domain.abilities.node import Filter, Selector
from domain.abilities.picks import Target
from domain.abilities.scripts import Script, StillResolves
from domain.abilities.selectors import ActivePlayer, ActiveTeam, Except, Players, You
from domain.oracle.grammar.conditions import RIVAL
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.keywords import Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import ANY_TARGET, OPPONENTS, THING
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.syntax import require


@THING("target <targetable> of !(an opponent) <player's> choice [<qualifier>]")
def _chosen_by(among: Selector, chooser: Selector, more: Filter | None) -> Selector:
    require(chooser.specific and (more is None or isinstance(among, Objects)))
    among = narrowed(among, more) if isinstance(among, Objects) else among
    return Target(among, chooser=None if chooser == You() else chooser)


THING.add("any target of !(an opponent) <player's> choice", lambda chooser: _chosen_by(ANY_TARGET, chooser, None))
THING.add(
    "target <bare description> that an opponent chooses from those they control",
    lambda what: Target(narrowed(what, ControlledBy(OPPONENTS)), their_own=True),
)
THING.add("target <description> chosen at random", lambda among: Target(among, at_random=True))
PLAYERS.add("target <player noun> chosen at random", lambda among: Target(among, at_random=True))
PLAYERS.add(
    "target <player noun> of <player's> choice who <player predicate>",
    lambda who, chooser, so: _chosen_by(replace(who, who=so), chooser, None),
)
PLAYERS.add(
    "target nonactive player of <player's> choice who <player predicate>",
    lambda chooser, so: _chosen_by(Except(Players(who=so), Not(Is(ActiveTeam()))), chooser, None),
)
RIVAL.words({"the active player": (ActivePlayer(), True)})
CLAUSE.words({"this ability still resolves if its target becomes illegal": StillResolves()})


THING.add("each of a number of targets equal to <amount>", lambda count: Target(ANY_TARGET, count))
THING.add("each of a number of target <targetable> equal to <amount>", Target)


@LINE("you can't choose (a|an) <one adjective> <bare description> as ~ 's target as you cast it .")
def _enchant_as_cast(test: Filter, what: Objects) -> Meaning:
    aim = narrowed(what, Not(AllOf((test, Such(BeingCast())))))
    return (Enchant(what, Script(Select(Target(aim)))),)


QUALIFIER.add(
    "that shares one of the types <listed card types> with <particular>",
    lambda types, other: AnyOf(tuple(AllOf((OfType(type), Such(Fits(other, (OfType(type),))))) for type in types)),
)
