"""Questions about the mana that a spell was cast with."""

from functools import reduce

from domain.abilities.activations import PaidToActivate, ThisAbility
from domain.abilities.amounts import ZERO, Half, Number
from domain.abilities.conditions import Both, Compares, Either, Negated
from domain.abilities.described_objects import Objects
from domain.abilities.filters import Comparison, Is, OfSupertype
from domain.abilities.groups import Formerly
from domain.abilities.node import Condition, Selector
from domain.abilities.selectors import Source
from domain.events.terms import COLORS
from domain.mechanics.mana_spent import ColorsSpentOn, Convokers, ManaSpentOn, ManaSpentOnX, SacrificedFor
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import ANYWHERE
from domain.oracle.grammar.nouns import MOVED
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.pronouns import Pronoun, Refers
from domain.oracle.syntax import Category, require

_SPENT = "spent to <paid for>"
PAID_FOR = Category[Selector]("paid for")
PAID_FOR.add("(cast|activate) <particular>", lambda what: what)
PAID_FOR.words({"activate this ability": ThisAbility(), "cast her": Source(), "cast them": Pronoun(Refers.THEY)})


def _at_least(count: int | None, type: str, what: Selector) -> Condition:
    return Compares(ManaSpentOn(what, type), Comparison.AT_LEAST, Number(count or 1))


COUNTED.add(f"(color|colors) of mana {_SPENT}", ColorsSpentOn)
COUNTED.add(f"mana from <one indefinite> [that was] {_SPENT}", lambda source, what: ManaSpentOn(what, source=source))

TERM.add(f"the amount of mana {_SPENT}", ManaSpentOn)
CONDITION.add(
    f"[at least <integer>] <plain mana> was {_SPENT}",
    lambda count, mana, what: reduce(Both, (_at_least(count or mana.count(t), t, what) for t in dict.fromkeys(mana))),
)
CONDITION.add(f"<quantity> mana was {_SPENT}", lambda bound, what: Compares(ManaSpentOn(what), *bound))
CONDITION.add(
    f"mana from <one indefinite> was {_SPENT}",
    lambda source, what: Compares(ManaSpentOn(what, source=source), Comparison.MORE, ZERO),
)
CONDITION.add(f"at least <integer> <color> mana was {_SPENT}", _at_least)
CONDITION.add(f"<one mana> wasn't {_SPENT}", lambda type, what: Negated(_at_least(1, type, what)))
TERM.add(f"the amount of <one mana> {_SPENT}", lambda type, what: ManaSpentOn(what, type))
TERM.add("the amount of <one mana> spent on X", ManaSpentOnX)
COUNTED.add(
    f"<plain mana> {_SPENT}",
    lambda mana, what: require(len(set(mana)) == 1) or Half(ManaSpentOn(what, mana[0]), False, len(mana)),
)
TERM.add("the amount of life paid to activate <particular>", lambda what: PaidToActivate(what, life=True))
COUNTED.add("(permanent|permanents) sacrificed to activate <particular>", lambda what: PaidToActivate(what, life=False))
CONDITION.words(
    {
        "none of them were cast or no mana was spent to cast them": Compares(
            ManaSpentOn(Pronoun(Refers.THOSE)), Comparison.EXACTLY, ZERO
        )
    }
)
CONDITION.add(
    f"at least <integer> mana of the same color was {_SPENT}",
    lambda count, what: reduce(Either, (_at_least(count, color, what) for color in COLORS)),
)
_SNOW = Objects((OfSupertype("Snow"),), ANYWHERE)
QUALIFIER.add("that convoked <particular>", lambda what: Is(Convokers(what)))
TERM.add(f"the amount of {{S}} {_SPENT}", lambda what: ManaSpentOn(what, source=_SNOW))
COUNTED.add(f"{{S}} {_SPENT}", lambda what: ManaSpentOn(what, source=_SNOW))
CONDITION.add(
    f"<bound> mana from <description> was {_SPENT}",
    lambda bound, source, what: Compares(ManaSpentOn(what, source=source), *bound),
)

MOVED.add(
    "<bare description> sacrificed to cast <particular>",
    lambda what, spell: Formerly(SacrificedFor(spell), what.filters),
)
