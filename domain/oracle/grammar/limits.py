"""Effects that bend the rules of casting, drawing, entering and assigning damage, and state triggers."""

from domain.abilities import restrictions as r
from domain.abilities.amounts import Count, CountersOn, Number
from domain.abilities.conditions import Compares, Fits
from domain.abilities.filters import Targeting
from domain.abilities.kinds import Standing
from domain.abilities.node import Condition, Selector
from domain.abilities.selectors import Objects, Source
from domain.abilities.states import ExtraTargets, WhileSo
from domain.events.terms import Zone
from domain.oracle.grammar.descriptions import SPELL
from domain.oracle.grammar.happenings import TRIGGER, Trigger
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.predicates import PREDICATE, RULE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import SENTENCE, Standings, provided
from domain.oracle.syntax import require

COUNTED.words({"target beyond the first": ExtraTargets()})


@SENTENCE("<standing> if it targets <some>")
def _if_it_targets(effect: Standing, what: Selector) -> Standings:
    require(effect.subject == Source() and effect.contains(r.CostChange))
    return provided((effect,), Fits(Source(), (Targeting(what),)))


STANDING.add(
    "each spell that would cost less than <integer> mana to cast costs <integer> mana to cast",
    lambda less, least: require(less == least) or Standing(Objects((SPELL,), (Zone.STACK,)), (r.CostsAtLeast(least),)),
)
RULE.words({"can cast spells only any time they could cast a sorcery": (r.CastsOnlyAsSorcery(),)})
RULE.words({"can't play lands": (r.CantPlayLands(),), "can't draw cards": (r.DrawsAtMost(0),)})
RULE.words({"can't draw more than one card each turn": (r.DrawsAtMost(1),)})
STANDING.add("<player's> maximum hand size is <integer>", lambda who, n: Standing(who, (r.MaximumHandSize(Number(n)),)))
STANDING.add(
    "<player's> maximum hand size is <:increased|reduced> by <integer>",
    lambda who, way, n: Standing(who, (r.MaximumHandSize(Number(n if way == "increased" else -n), relative=True),)),
)


@STANDING("<bare description> in graveyards [<:and libraries>] can't enter")
def _cannot_enter(cards: Objects, libraries: str | None) -> Standing:
    zones = (Zone.GRAVEYARD, Zone.LIBRARY) if libraries else (Zone.GRAVEYARD,)
    return Standing(Objects(cards.filters, zones, plural=True), (r.CantEnter(),))


STANDING.add(
    "<bare description> entering don't cause abilities to trigger", lambda what: Standing(what, (r.EntersQuietly(),))
)
PREDICATE.words({"assigns no combat damage": (r.AssignsNoCombatDamage(),)})
STANDING.words(
    {
        "you may have ~ assign its combat damage as though it weren't blocked": Standing(
            Source(), (r.MayAssignAsUnblocked(),)
        )
    }
)


@TRIGGER("when <one condition>")
def _state_trigger(condition: Condition) -> Trigger:
    """Only for what can be counted on the table: "when you do" and "when it dies" are not states."""
    require(isinstance(condition, Compares) and isinstance(condition.left, Count | CountersOn))
    return Trigger((WhileSo(condition),))
