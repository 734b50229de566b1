"""Draw, search, reveal, look, scry."""

from domain.abilities.effects import library as lib
from domain.abilities.effects.flow import Select
from domain.abilities.node import Effect
from domain.abilities.selectors import Chosen, Objects, Target
from domain.events.terms import Zone
from domain.oracle.grammar.descriptions import UNPLACED
from domain.oracle.grammar.nouns import HowMany, chosen, in_zone
from domain.oracle.grammar.verbs.forms import verb, verbs
from domain.oracle.pronouns import THAT_PLAYER
from domain.oracle.syntax import require

verb("draw <number> [additional] (card|cards)", lib.Draw)
verb("draw [a number of] cards equal to <amount>", lib.Draw)
verb("shuffle [(your|their) library]", lib.Shuffle)
verb("scry <number>", lib.Scry)
verb("surveil <number>", lambda count: lib.Scry(count, surveil=True))
verb("reveal <objects>", lib.Reveal)
verb("look at <objects>", lambda what: lib.Reveal(what, privately=True))
verb("choose <things>", lambda what: require(isinstance(what, Chosen) or what.contains(Target)) or Select(what))
verb(
    "choose <how many> <description> from it",
    lambda n, what: Select(in_zone(chosen(n, what), (Zone.HAND, THAT_PLAYER))),
)


@verbs("search (your|their) library for <how many> <description>")
def search(how_many: HowMany, what: Objects) -> Effect:
    require(what.places == UNPLACED)
    found = chosen(how_many, in_zone(what, (Zone.LIBRARY, None)))
    return lib.Search(found, must_find=not what.filters)
