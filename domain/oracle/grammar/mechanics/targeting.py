"""Targets that somebody other than the controller chooses, or that nobody does (CR 601.6)."""

from msgspec.structs import replace

from domain.abilities.filters import ControlledBy
from domain.abilities.kinds import StillResolves
from domain.abilities.node import Filter, Selector
from domain.abilities.selectors import ActivePlayer, Objects, Target, You
from domain.oracle.grammar.conditions import RIVAL
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.nouns import ANY_TARGET, OPPONENTS, THING
from domain.oracle.grammar.players import PLAYERS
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
RIVAL.words({"the active player": (ActivePlayer(), True)})
CLAUSE.words({"this ability still resolves if its target becomes illegal": StillResolves()})
