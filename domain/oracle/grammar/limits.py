"""Effects that bend the rules of drawing, life totals, entering, untapping, crewing and assigning damage."""

from msgspec.structs import replace

from domain.abilities import restrictions as r
from domain.abilities.amounts import ZERO, Number, Period
from domain.abilities.casting_abilities import IGNORES, MayBeIgnored
from domain.abilities.casting_restrictions import ActivationCostChange, CantActivateAny
from domain.abilities.combat_restrictions import (
    AssignsNoCombatDamage,
    CantAttack,
    CantBlock,
    CantCrew,
    CrewsBetter,
    MayAssignAsUnblocked,
    MayAssignTo,
)
from domain.abilities.conditions import Negated
from domain.abilities.described_objects import Objects
from domain.abilities.filters import ControlledBy
from domain.abilities.kinds import Cost, Standing
from domain.abilities.replacements import EntersTappedIfPlayed
from domain.abilities.selectors import Affected, Attached, ControllerOf, Source, You
from domain.events.terms import Zone
from domain.mechanics.designations import PerformedWith
from domain.oracle.grammar.conditions import happened
from domain.oracle.grammar.costs import COST
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.nouns import OPPONENTS
from domain.oracle.grammar.predicates import PREDICATE, RULE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import SENTENCE, Standings, provided
from domain.oracle.syntax import Category, require
from domain.oracle.tokens import Tokens

STANDING.add("<player's> maximum hand size is [equal to] <term>", lambda who, n: Standing(who, (r.MaximumHandSize(n),)))
STANDING.add(
    "<player's> maximum hand size is <:increased|reduced> by <integer>",
    lambda who, way, n: Standing(who, (r.MaximumHandSize(Number(n if way == "increased" else -n), relative=True),)),
)


@STANDING("<bare description> in graveyards [<:and libraries>] can't enter")
def _cannot_enter(cards: Objects, libraries: str | None) -> Standing:
    zones = (Zone.GRAVEYARD, Zone.LIBRARY) if libraries else (Zone.GRAVEYARD,)
    return Standing(Objects(cards.filters, zones, plural=True), (r.CantEnter(),))


STANDING.add(
    "if <someone> would search a library , that player searches the top <integer> cards of that library instead",
    lambda who, count: Standing(who, (r.SearchesOnlyTop(count),)),
)
STANDING.words(
    {
        "spells and abilities your opponents control can't cause their controller to search their library": Standing(
            OPPONENTS, (r.CantSearch(only_own=True),)
        )
    }
)
STANDING.add(
    "damage that would reduce your life total to less than <integer> reduces it to <integer> instead",
    lambda less, floor: require(less == floor) or Standing(You(), (r.LifeFloor(floor),)),
)
STANDING.add(
    "untap <things> during each (other player|opponent) 's untap step",
    lambda what: Standing(what, (r.UntapsWithOthers(),)),
)
STANDING.add(
    "the <legend rule> doesn't apply [to <description>]",
    lambda _, what: Standing(what or Objects(), (r.IgnoresLegendRule(),)),
)
STANDING.words(
    {
        "you may have ~ assign its combat damage as though it weren't blocked": Standing(
            Source(), (MayAssignAsUnblocked(),)
        )
    }
)
STANDING.add(
    "lethal damage dealt to <description> is determined by their power rather than their toughness",
    lambda what: Standing(what, (r.LethalByPower(),)),
)
STANDING.words(
    {
        "spells and abilities your opponents control can't cause you to sacrifice permanents": Standing(
            You(), (r.CantBeMadeToSacrifice(),)
        )
    }
)
STANDING.add(
    "for each <description> , you may have that creature assign its combat damage as though it weren't blocked",
    lambda what: Standing(what, (MayAssignAsUnblocked(),)),
)
RULE.words({"can't draw more than one card each turn": (r.DrawsAtMost(1),)})
RULE.add("can't get [<counter kind>] counters", lambda kind: (r.CantGetCounters(kind),))
RULE.words({"can't search libraries": (r.CantSearch(),), "can't lose life": (r.CantLoseLife(),)})
RULE.add(
    "can't untap more than <integer> <bare description> during (their|your) untap (step|steps)",
    lambda most, what: (r.UntapsAtMost(most, what),),
)
PREDICATE.add("can't have [<counter kind>] counters put on (it|them)", lambda kind: (r.CantGetCounters(kind),))
PREDICATE.words({"can't be sacrificed": (r.CantBeSacrificed(),), "can't be turned face up": (r.CantTurn(True),)})
PREDICATE.words({"can't transform": (r.CantTurn(False),)})
PREDICATE.add(
    "[saddles <subtype> and] crews Vehicles"
    " (as though its power were <integer> greater|using its toughness rather than its power)",
    lambda what, more=None: (CrewsBetter(more, what or ""),),
)
PREDICATE.words({"assigns no combat damage": (AssignsNoCombatDamage(),)})
PREDICATE.words({"can't attack , block , or crew Vehicles": (CantAttack(), CantBlock(), CantCrew())})
Category[bool]("legend rule").token(lambda token: token == '"legend rule"' or None)
RULE.words({"don't lose the game for having 0 or less life": (r.SurvivesNoLife(),)})

STANDING.add(
    "triggered abilities you control can't cause you to sacrifice or exile <bare description> you control",
    lambda what: Standing(narrowed(what, ControlledBy(You())), (r.SparedByOwnTriggers(),)),
)
STANDING.add(
    "your devotion to each color and each combination of colors is increased by <integer>",
    lambda more: Standing(You(), (r.MoreDevoted(more),)),
)
RULE.add("may look at an additional <integer> cards each time you surveil", lambda more: (r.SurveilsMore(more),))
PREDICATE.words(
    {
        "can boast twice during each of your turns rather than once": (r.BoastsTwice(),),
        "stations permanents using its toughness rather than its power": (r.StationsByToughness(),),
    }
)


PREDICATE.add(
    "(<:may assign|assigns|assign>) (its|their) combat damage as though (it|they) weren't blocked",
    lambda how: (MayAssignAsUnblocked(not how.startswith("may")),),
)


PREDICATE.add("may assign its combat damage to <indefinite>", lambda among: (MayAssignTo(among, False),))
PREDICATE.add("may divide its combat damage among <things>", lambda among: (MayAssignTo(among, True),))


@SENTENCE('<standing> . any player may <"cost> for that player to ignore this effect until end of turn')
def _may_be_ignored(effect: Standing, cost: Cost, words: str) -> Standings:
    require(effect.subject.means_players)
    paid = happened(PerformedWith(Source(), IGNORES, Affected(players=True)), Period.THIS_TURN)
    offer = MayBeIgnored(cost, line_of(words))
    return provided((replace(effect, qualities=(*effect.qualities, offer)),), Negated(paid))


@SENTENCE(
    "<standings> . that creature 's controller may <\"cost> for that player to ignore this effect until end of turn"
)
def _may_be_ignored_by_controller(effects: Standings, cost: Cost, words: str) -> Standings:
    require(all(effect.subject == Attached() for effect in effects))
    payer = ControllerOf(Attached())
    paid = happened(PerformedWith(Source(), IGNORES, payer), Period.THIS_TURN)
    return provided((*effects, Standing(payer, (MayBeIgnored(cost, line_of(words)),))), Negated(paid))


STANDING.add("damage isn't removed from <things> during cleanup steps", lambda what: Standing(what, (r.KeepsDamage(),)))
RULE.words({"can't cycle cards": (CantActivateAny(keyword="Cycling"),)})
STANDING.add(
    "activated abilities of <description> cost an additional <quoted cost> to activate",
    lambda what, cost: Standing(what, (ActivationCostChange(ZERO, extra=cost),)),
)
Category[Cost]("quoted cost").token(
    lambda token: COST.read(Tokens(token[1:-1])) if token.startswith('"Sacrifice ') and ":" not in token else None
)

STANDING.add(
    "<bare description> played by <players> enter tapped",
    lambda what, who: Standing(what, (EntersTappedIfPlayed(by=who),)),
)
