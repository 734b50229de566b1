"""The Ring (CR 701.54)."""

from domain.abilities.conditions import Compares
from domain.abilities.filters import Is
from domain.abilities.patterns import Performs
from domain.abilities.selectors import You
from domain.mechanics.designations import Title
from domain.mechanics.ring import THE_RING, IsRingBearer, RingBearer, RingTempts
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import NOUN, Noun
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.nouns import PARTICULAR
from domain.oracle.grammar.qualifiers import ATTRIBUTE
from domain.oracle.grammar.triggers import HAPPENING, Trigger

CLAUSE.words({"the Ring tempts you": RingTempts()})
HAPPENING.words({"the Ring tempts you": Trigger((Performs(You(), "be tempted by the Ring"),))})
PARTICULAR.words({"your Ring-bearer": RingBearer()})
ATTRIBUTE.words({"your Ring-bearer": Is(RingBearer())})

CONDITION.add(
    "the Ring has tempted you <bound> times this game", lambda bound: Compares(Title(THE_RING, You()), *bound)
)

NOUN.words({"Ring-bearers": Noun(IsRingBearer(), plural=True)})
