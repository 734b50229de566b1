"""The Ring (CR 701.54)."""

from domain.abilities.filters import Is
from domain.abilities.mechanics.ring import RingBearer, RingTempts
from domain.abilities.patterns import Performs
from domain.abilities.selectors import You
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.happenings import HAPPENING, Trigger
from domain.oracle.grammar.nouns import PARTICULAR
from domain.oracle.grammar.qualifiers import ATTRIBUTE

CLAUSE.words({"the Ring tempts you": RingTempts()})
HAPPENING.words({"the Ring tempts you": Trigger((Performs(You(), "be tempted by the Ring"),))})
PARTICULAR.words({"your Ring-bearer": RingBearer()})
ATTRIBUTE.words({"your Ring-bearer": Is(RingBearer())})
