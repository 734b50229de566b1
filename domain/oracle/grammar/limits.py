"""Effects that bend the rules of casting, drawing, entering, crewing and assigning damage."""

from msgspec.structs import replace

from domain.abilities import patterns as p
from domain.abilities import restrictions as r
from domain.abilities.amounts import ANY_NUMBER, Number, Occurrences
from domain.abilities.changes import GainAbilities, GainAtOwnCost
from domain.abilities.conditions import Compares, During, Either, Fits, Negated
from domain.abilities.filters import Comparison, ControlledBy, Not, OfType, OwnedBy, Such, Targeting
from domain.abilities.kinds import NonzeroX, Standing
from domain.abilities.node import Selector
from domain.abilities.permissions import AppliesAsCast
from domain.abilities.selectors import Objects, Source, Union, You
from domain.abilities.states import ExtraTargets
from domain.events.terms import CardType, Zone
from domain.oracle.grammar.conditions import COMBAT, CONDITION
from domain.oracle.grammar.descriptions import ABILITY, ANYWHERE, SPELL, UNPLACED, narrowed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.happenings import ANY_SPELL, ANYTHING
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.predicates import PREDICATE, RULE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import SENTENCE, Standings, provided
from domain.oracle.syntax import Category, require, said

COUNTED.words({"target beyond the first": ExtraTargets()})


@SENTENCE("<standing> if it targets <some>")
def _if_it_targets(effect: Standing, what: Selector) -> Standings:
    require(effect.subject == Source() and effect.contains(r.CostChange))
    return provided((effect,), Fits(Source(), (Targeting(what),)))


SENTENCE.add(
    "players can't pay life or sacrifice <bare description> to cast spells or activate abilities",
    lambda what: (Standing(EVERYONE, (r.CantPayLife(),)), Standing(what, (r.CantBeSacrificed(as_cost=True),))),
)


@SENTENCE("<standing> . this effect doesn't remove ~")
def _not_itself(effect: Standing) -> Standings:
    lines = [line for quality in effect.qualities if isinstance(quality, GainAbilities) for line in quality.lines]
    require(len(lines) == 1 and lines[0].startswith("Protection"))
    return effect, Standing(Source(), (r.StaysAttached(lines[0]),))


STANDING.add(
    "each spell that would cost less than <integer> mana to cast costs <integer> mana to cast",
    lambda less, least: require(less == least) or Standing(Objects((SPELL,), (Zone.STACK,)), (r.CostsAtLeast(least),)),
)
STANDING.add("<player's> maximum hand size is <integer>", lambda who, n: Standing(who, (r.MaximumHandSize(Number(n)),)))
STANDING.add("your maximum hand size is equal to <amount>", lambda size: Standing(You(), (r.MaximumHandSize(size),)))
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
        "your life total can't change": Standing(You(), (r.CantGainLife(), r.CantLoseLife())),
        "spells and abilities your opponents control can't cause their controller to search their library": Standing(
            OPPONENTS, (r.CantSearch(only_own=True),)
        ),
    }
)
STANDING.add(
    "damage that would reduce your life total to less than <integer> reduces it to <integer> instead",
    lambda less, floor: require(less == floor) or Standing(You(), (r.LifeFloor(floor),)),
)
STANDING.add(
    "untap <things> during each other player 's untap step", lambda what: Standing(what, (r.UntapsWithOthers(),))
)
STANDING.add(
    "the <legend rule> doesn't apply [to <description>]",
    lambda _, what: Standing(what or Objects(), (r.IgnoresLegendRule(),)),
)
STANDING.add(
    "if you would draw one or more cards , you draw that many cards plus <integer> instead",
    lambda more: Standing(You(), (r.DrawsMore(more),)),
)
STANDING.words(
    {
        "you may have ~ assign its combat damage as though it weren't blocked": Standing(
            Source(), (r.MayAssignAsUnblocked(),)
        )
    }
)
STANDING.add("you can't cast ~ unless <condition>", lambda so: Standing(Source(), (r.CastOnlyIf(so),)))
STANDING.add(
    "spend only <color> [and/or <color>] mana on X",
    lambda *colors: Standing(Source(), (r.XPaidWith("".join(filter(None, colors))),)),
)
STANDING.add(
    "lethal damage dealt to <description> is determined by their power rather than their toughness",
    lambda what: Standing(what, (r.LethalByPower(),)),
)
STANDING.add(
    "while an opponent is choosing targets as part of casting a spell they control or activating an ability they"
    " control , that player must choose at least one <bare description> on the battlefield if able",
    lambda what: Standing(OPPONENTS, (r.MustTarget(what),)),
)
STANDING.add(
    "all cards that aren't on the battlefield , spells , and permanents <predicates>",
    lambda qualities: Standing(Objects((Not(ABILITY),), ANYWHERE, True), (*qualities, AppliesAsCast())),
)
STANDING.words(
    {
        "spells and abilities your opponents control can't cause you to sacrifice permanents": Standing(
            You(), (r.CantBeMadeToSacrifice(),)
        ),
        "your life total can't change and you gain protection from everything": Standing(
            You(), (r.CantGainLife(), r.CantLoseLife(), r.Protection(ANYTHING))
        ),
    }
)
STANDING.add(
    "any player may cast <description> as though they had flash", lambda what: Standing(what, (r.CastAsThoughFlash(),))
)
STANDING.add(
    "for each <description> , you may have that creature assign its combat damage as though it weren't blocked",
    lambda what: Standing(what, (r.MayAssignAsUnblocked(),)),
)
STANDING.add(
    "<players> can't block with <description>",
    lambda who, what: Standing(narrowed(what, ControlledBy(who)), (r.CantBlock(),)),
)
STANDING.add("counters can't be put on <things>", lambda what: Standing(what, (r.CantGetCounters(),)))
STANDING.add(
    "<players> can't activate planeswalkers ' loyalty abilities",
    lambda who: Standing(who, (r.CantActivateAny(Objects((OfType(CardType.PLANESWALKER),)), only_loyalty=True),)),
)

RULE.words({"can cast spells only any time they could cast a sorcery": (r.CastsOnlyAsSorcery(),)})
RULE.words({"can't play lands": (r.CantPlayLands(),), "can't draw cards": (r.DrawsAtMost(0),)})
RULE.words({"can't draw more than one card each turn": (r.DrawsAtMost(1),)})
RULE.add("can't get [<counter kind>] counters", lambda kind: (r.CantGetCounters(kind),))
RULE.words({"can't search libraries": (r.CantSearch(),), "can't lose life": (r.CantLoseLife(),)})
RULE.add(
    "can't untap more than <integer> <bare description> during (their|your) untap (step|steps)",
    lambda most, what: (r.UntapsAtMost(most, what),),
)
RULE.add("can't cast spells during combat", lambda: (r.CantCast(narrowed(ANY_SPELL, Such(During(EVERYONE, COMBAT)))),))
PREDICATE.add("can't have [<counter kind>] counters put on (it|them)", lambda kind: (r.CantGetCounters(kind),))
PREDICATE.words({"can't be sacrificed": (r.CantBeSacrificed(),), "can't be turned face up": (r.CantTurn(True),)})
PREDICATE.words({"can't transform": (r.CantTurn(False),)})
PREDICATE.words({"can't attack , block , or transform": (r.CantAttack(), r.CantBlock(), r.CantTurn(False))})
PREDICATE.add(
    "can be the (target|targets) of spells and abilities [<:you control>] as though (it|they) didn't have hexproof",
    lambda yours: (r.IgnoresHexproof(You() if yours else None),),
)
PREDICATE.add(
    "<:crews Vehicles|saddles Mounts and crews Vehicles> (as though its power were <integer> greater)",
    lambda what, more: (r.CrewsBetter(more, "Mounts" in what),),
)
PREDICATE.add(
    "<:crews Vehicles|saddles Mounts and crews Vehicles> using its toughness rather than its power",
    lambda what: (r.CrewsBetter(None, "Mounts" in what),),
)
PREDICATE.words({"assigns no combat damage": (r.AssignsNoCombatDamage(),)})
PREDICATE.words({"can't attack , block , or crew Vehicles": (r.CantAttack(), r.CantBlock(), r.CantCrew())})
Category[bool]("legend rule").token(lambda token: token == '"legend rule"' or None)


CLAUSE.words({"X can't be 0": NonzeroX()})


@SENTENCE(
    "<standing> . the same is true for <bare description> you control and <bare description> you own that"
    " aren't on the battlefield"
)
def _everywhere(effect: Standing, spells: Objects, cards: Objects) -> Standings:
    mine = replace(narrowed(cards, OwnedBy(You())), places=_OFF_THE_STACK)
    return (
        effect,
        Standing(narrowed(spells, ControlledBy(You())), (*effect.qualities, AppliesAsCast())),
        Standing(mine, effect.qualities),
    )


@SENTENCE("you , <description> , and <description> have hexproof")
def _you_and_yours(*groups: Objects) -> Standings:
    return Standing(You(), (r.CantBeTargeted(True),)), Standing(Union(groups), (GainAbilities(("Hexproof",)),))


_OFF_THE_STACK = tuple(reversed(UNPLACED))


_OWN_COST = "(its|the) <:encore|scavenge|unearth|replicate|embalm|mayhem> cost is equal to (its|that card 's) mana cost"


@SENTENCE(f"<subject> has <:encore|scavenge|unearth|embalm|mayhem> . {_OWN_COST}")
@SENTENCE(f"<spells> has <:replicate> . {_OWN_COST}")
def _at_its_own_cost(what: Selector, keyword: str, same: str) -> Standings:
    require(keyword == same)
    return (
        Standing(
            what, (GainAtOwnCost((f"{keyword.capitalize()} {{0}}",)), *[AppliesAsCast()] * (keyword == "replicate"))
        ),
    )


SENTENCE.add(
    "<subject> has flashback . the flashback cost is equal to (its|that card 's) mana cost",
    lambda what: (Standing(what, (GainAbilities(("Flashback",)),)),),
)


_NO_SPELLS = r.CantCast(ANY_SPELL)
RULE.words({"can't cast additional spells": (_NO_SPELLS,)})
RULE.add("can't cast spells or activate abilities of <description>", lambda of: (_NO_SPELLS, r.CantActivateAny(of)))
RULE.add("can't activate abilities of <description>", lambda of: (r.CantActivateAny(of),))
_NOT_MANA = "activate abilities that aren't mana abilities"
RULE.words({f"can't {_NOT_MANA}": (r.CantActivateAny(None, True),)})
RULE.words({f"can't cast spells or {_NOT_MANA}": (_NO_SPELLS, r.CantActivateAny(None, True))})
RULE.add(
    f"can't cast <description> , and that player can't {_NOT_MANA}",
    lambda what: (r.CantCast(what), r.CantActivateAny(None, True)),
)
RULE.words({"don't lose the game for having 0 or less life": (r.SurvivesNoLife(),)})
RULE.words({"may play any number of lands on each of your turns": (r.ExtraLands(ANY_NUMBER),)})
RULE.words({"can't draw cards or gain life": (r.DrawsAtMost(0), r.CantGainLife())})

STANDING.add(
    "you can't cast ~ during your first , second , or third turns of the game",
    lambda: Standing(
        Source(), (r.CastOnlyIf(Negated(said(CONDITION, "it's your first, second, or third turn of the game"))),)
    ),
)
STANDING.add(
    "your opponents and <description> can be the targets of spells and abilities you control as though they didn't"
    " have hexproof",
    lambda what: Standing(Union((OPPONENTS, what)), (r.IgnoresHexproof(You()),)),
)


@SENTENCE("you can cast spells only during your turn and you can cast no more than <integer> spells each turn")
def _few_and_in_turn(most: int) -> Standings:
    enough = Compares(Occurrences(p.Casts(You(), ANY_SPELL)), Comparison.AT_LEAST, Number(most))
    return (Standing(You(), (_NO_SPELLS,), Either(Negated(During(You())), enough)),)
