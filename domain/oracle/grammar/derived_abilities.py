"""Abilities that are gained or lost by their keyword, or worked out from other objects."""

from functools import reduce

from msgspec.structs import replace

from domain.abilities import derived_abilities as d
from domain.abilities.amounts import Count
from domain.abilities.changes import GainAbilities
from domain.abilities.conditions import Both, Compares, Fits
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import OnlyIf
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import AllOf, AnyOf, Comparison, ControlledBy, HasKeyword, OfColor, Such
from domain.abilities.groups import Among
from domain.abilities.kinds import Standing
from domain.abilities.node import Condition, Effect
from domain.abilities.restrictions import Protection
from domain.events.terms import COLORS
from domain.oracle.grammar.conditions import CONDITION, SOME
from domain.oracle.grammar.descriptions import ANYWHERE
from domain.oracle.grammar.forms import ACTION
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.predicates import HAS, PREDICATE, RULE
from domain.oracle.grammar.riders import RIDER, Rider, amend_last
from domain.oracle.grammar.statics import SENTENCE
from domain.oracle.pronouns import THAT_PLAYER
from domain.oracle.syntax import Category, NotUnderstood, require, series

series("keyword names", "keyword name", ", and|and|,")

DERIVED = Category[d.Derived]("derived abilities")
DERIVED.add(
    "<:protection|hexproof> from ([each of] <object's> colors|the colors of <things>)",
    lambda keyword, of: d.FromColors(of, keyword.capitalize()),
)
DERIVED.add("protection from each mana value among <description>", d.FromManaValues)
DERIVED.add("soulshift X , where X is the number of <description>", lambda of: d.SoMany(of, "Soulshift"))
DERIVED.add("protection from that player", lambda: d.FromPlayers(THAT_PLAYER))
RULE.words({f"{HAS} protection from that player": (Protection(Objects((ControlledBy(THAT_PLAYER),), ANYWHERE)),)})
COUNTED.add("(point|points) of bushido <particular> has", d.BushidoPoints)
DERIVED.add("all triggered abilities of <things>", d.TriggeredAbilitiesOf)
DERIVED.add("each protection from a color found among <things>", d.ColorProtectionsOf)
ACTION.add(
    "create <tokens> and all triggered abilities of <things>",
    lambda tokens, of: d.CreateWithDerived(tokens, d.TriggersOf(of)),
)
DERIVED.add("landwalk of each of the land types of <things>", d.Landwalks)
DERIVED.add("each of <keyword names> found among <things>", lambda names, of: d.KeywordsOf(of, names))
PREDICATE.add(f"{HAS} <derived abilities>", lambda abilities: (d.GainDerived(abilities),))
PREDICATE.add("(loses|lose) <keyword names>", lambda names: (d.LoseKeywords(names),), fallback=True)

_SAME = "the same is true for <keyword names>"


def _with_the_same(effect: Standing, condition: Condition | None, more: tuple[str, ...]) -> Standing:
    """ "Has flying if one of those has flying", for each of some keywords."""
    match effect.qualities, condition:
        case (GainAbilities((first,)),), Compares(Count(Objects() | Among() as those), sign, n) if (sign, n) == SOME:
            require(HasKeyword(first) in those.filters)
            among = replace(those, filters=tuple(test for test in those.filters if test != HasKeyword(first)))
            return Standing(effect.subject, (d.GainDerived(d.KeywordsOf(among, (first, *more))),))
    raise NotUnderstood


SENTENCE.add(
    f"as long as <condition> , <standing> . {_SAME}", lambda so, effect, more: (_with_the_same(effect, so, more),)
)


@RIDER(_SAME)
def _same_for_a_time(more: tuple[str, ...]) -> Rider:
    def change(old: OnlyIf) -> Effect:
        if not isinstance(gain := old.usual, Lasting) or old.instead:
            raise NotUnderstood
        return replace(gain, effect=_with_the_same(gain.effect, old.condition, more))

    return amend_last(OnlyIf, change)


def _is_commonest(color: str) -> Condition:
    counts = [Count(Objects((OfColor(each),))) for each in color + COLORS.replace(color, "")]
    leads: list[Condition] = [Compares(counts[0], Comparison.AT_LEAST, other) for other in counts[1:]]
    return reduce(Both, leads)


_COMMONEST = "the most common color among all permanents or"
CONDITION.add(f"<color> is {_COMMONEST} is tied for most common", _is_commonest)
CONDITION.add(
    f"<particular> shares a color with {_COMMONEST} a color tied for most common",
    lambda what: Fits(what, (AnyOf(tuple(AllOf((OfColor(color), Such(_is_commonest(color)))) for color in COLORS)),)),
)
