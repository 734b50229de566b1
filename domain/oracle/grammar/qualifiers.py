"""What may follow a noun, "with" or "is": "you control", "with flying", "that attacked this turn"."""

from domain.abilities import filters as f
from domain.abilities import relations as rel
from domain.abilities.amounts import (
    ZERO,
    AmongPlayers,
    Count,
    CountersOn,
    Number,
    Occurrences,
    Product,
    Remainder,
    Statistic,
    Sum,
    Total,
)
from domain.abilities.as_card import CardLike
from domain.abilities.combat_patterns import Blocks, DealsDamage
from domain.abilities.conditions import Compares
from domain.abilities.described_objects import Objects
from domain.abilities.effects.mana import Produces
from domain.abilities.effects.words import OfAnyChosen
from domain.abilities.filters import AllOf, AnyOf, Comparison, Not
from domain.abilities.node import Amount, Filter, Pattern, Selector
from domain.abilities.patterns import Arrives, Leaves
from domain.abilities.selectors import Actor, Affected, ControllerOf, Players, Recalled, Source, You
from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.events.facts import Relation
from domain.events.objects import Verb
from domain.events.slots import Slot
from domain.events.terms import CardType, Zone
from domain.mechanics.adventures import HasAdventure
from domain.mechanics.decks import HasManaAbility
from domain.mechanics.totals import Helps
from domain.oracle.grammar.descriptions import ADJECTIVE, ANYWHERE, BATTLEFIELD, PERMANENT, SIZES
from domain.oracle.grammar.happenings import HOLE
from domain.oracle.grammar.nouns import YOUR_COMMANDER, whole
from domain.oracle.grammar.numbers import Bound
from domain.oracle.pronouns import IT, Other, Pronoun, Refers
from domain.oracle.syntax import Category, require


def ever(pattern: Pattern) -> Filter:
    """The pattern, about `Affected`, has happened this turn."""
    return f.Such(Compares(Occurrences(pattern), Comparison.MORE, ZERO))


def measures(statistic: Statistic, bound: Bound) -> Filter:
    return f.Measures(Total(statistic, Affected()), *bound)


def shares(aspect: rel.Aspect, others: Selector) -> Filter:
    """ "Another" would be other than each object tested."""
    require(not others.contains(Other))
    if others == Objects(YOUR_COMMANDER):
        others = Objects(YOUR_COMMANDER, ANYWHERE)  # CR 903.3e
    return rel.Shares(aspect, others)


_THAN = {"greater": Comparison.MORE, "lesser": Comparison.LESS, "equal or lesser": Comparison.AT_MOST}


def _compared(one: Amount, comparison: Comparison, other: Amount) -> Filter:
    """Two amounts that are both of the object tested."""
    return f.Measures(Sum(one, Product(Number(-1), other)), comparison, ZERO)


_THAN_ITS = {"greater than": Comparison.MORE, "less than": Comparison.LESS, "equal to": Comparison.EXACTLY}


def _against_its_own(statistic: Statistic, way: str, base: str | None, other: Statistic) -> Filter:
    require(base or statistic is not other)
    return _compared(Total(statistic, Affected()), _THAN_ITS[way], (rel.BaseSize if base else Total)(other, Affected()))


# What may follow "with" or "has".
FEATURE = Category[Filter]("feature")
FEATURE.add("<keyword name>", f.HasKeyword)
FEATURE.add(
    "<keyword name> [, <keyword name> ,] [<keyword name> ,] (or|and/or) <keyword name>",
    lambda *names: AnyOf(tuple(map(f.HasKeyword, filter(None, names)))),
)
FEATURE.add("<statistic> <:greater than|less than|equal to> (its|their) [<:base>] <statistic>", _against_its_own)
FEATURE.add(
    "<statistic> less than or equal to the number of cards in its controller 's graveyard",
    lambda of: _compared(
        Total(of, Affected()),
        Comparison.AT_MOST,
        AmongPlayers(Count(whole(Zone.GRAVEYARD, Actor())), ControllerOf(Affected())),
    ),
)
FEATURE.add("<statistic> <bound>", measures, fallback=True)
FEATURE.add(
    "an <:odd|even> number of counters on it",
    lambda parity: f.Measures(
        Remainder(CountersOn(None, Affected())), Comparison.EXACTLY, Number(int(parity == "odd"))
    ),
)
FEATURE.add("<statistic> <number>", lambda statistic, n: measures(statistic, (Comparison.EXACTLY, n)))
FEATURE.add("[a|an|one or more] <counters> on (it|them|him|her)", f.HasCounter)
FEATURE.add("no <counters of any kind> on (it|them)", lambda kind: Not(f.HasCounter(kind or None)))
FEATURE.add("(a counter|counters|one or more counters) on (it|them)", f.HasCounter)
FEATURE.add(
    "<bound> <counters of any kind> on (it|them|him|her)",
    lambda bound, kind: f.Measures(CountersOn(kind or None, Affected()), *bound),
    fallback=True,
)


@FEATURE("power or toughness <bound>")
def _either_statistic(bound: Bound) -> Filter:
    return AnyOf((measures(Statistic.POWER, bound), measures(Statistic.TOUGHNESS, bound)))


FEATURE.words(
    {
        "no abilities": rel.HasNoAbilities(),
        "({X} in (its|their) mana (cost|costs)|a mana cost that contains {X})": rel.HasXInCost(),
    }
)
FEATURE.words({"a basic land type": AnyOf(tuple(map(f.OfSubtype, BASIC_LAND_TYPES)))})
FEATURE.add(
    "<statistic> <integer> [, <integer> ,] or <integer>",
    lambda of, *values: AnyOf(tuple(measures(of, (Comparison.EXACTLY, Number(n))) for n in values if n is not None)),
)
FEATURE.add("the same name as <some>", lambda other: shares(rel.Aspect.NAME, other))
FEATURE.add(
    "the same <statistic> as <particular>", lambda of, other: measures(of, (Comparison.EXACTLY, Total(of, other)))
)
FEATURE.add("the <superlative> <statistic> among <description>", rel.Extreme)
FEATURE.words({"a single target": rel.HasOneTarget()})
FEATURE.add("mana cost <mana> [or <mana>]", lambda *costs: rel.CostsExactly(tuple(filter(None, costs))))
FEATURE.words({"an Adventure": HasAdventure()})
FEATURE.add(
    "<:greater|lesser|equal or lesser> <statistic> [than <particular>] !(than)",
    lambda way, of, other: measures(of, (_THAN[way], Total(of, other or IT))),
)
FEATURE.add(
    "total power and toughness <bound>", lambda bound: f.Measures(Sum(*(Total(of, Affected()) for of in SIZES)), *bound)
)
FEATURE.add("[a] <:cycling|kicker> (ability|abilities)", lambda name: f.HasKeyword(name.capitalize()))
FEATURE.add(
    "<object's> <statistic>",
    lambda whose, of: require(whose != IT) or measures(of, (Comparison.EXACTLY, Total(of, whose))),
)


QUALIFIER = Category[Filter]("qualifier")
QUALIFIER.add("<someone> (control|controls)", f.ControlledBy)
QUALIFIER.add("<someone> (own|owns)", f.OwnedBy)
QUALIFIER.words({"you don't own": Not(f.OwnedBy(You()))})
QUALIFIER.add("([each] with|that [each] (has|have)) <feature>", lambda feature: feature)
QUALIFIER.add("of (the chosen|that) <:color|type>", f.OfChosen)
QUALIFIER.words({"named ~": f.Called("~"), "not named ~": Not(f.Called("~"))})
QUALIFIER.add("other than <particular>", lambda what: Not(f.Is(what)))
QUALIFIER.add("attached to <particular>", f.AttachedTo)
QUALIFIER.add("blocking <particular>", f.Blocking)
QUALIFIER.add("that (targets|target) (one or more <description>|<some>)", f.Targeting)
QUALIFIER.add("that ('s|is|are) <attribute>", lambda test: test)
QUALIFIER.add("that (isn't|aren't) <attribute>", Not)


@QUALIFIER("that <object did> [or <object did>] this turn")
def _that_did(*verbs: Pattern | None) -> Filter:
    """What has changed zones is another object now (CR 400.7)."""
    require(not any(isinstance(verb, Leaves | Arrives) for verb in verbs))
    tests = tuple(ever(verb.substituted(HOLE, Affected())) for verb in verbs if verb)
    return AnyOf(tests) if tests[1:] else tests[0]


QUALIFIER.add("dealt damage by <some> this turn", lambda source: ever(DealsDamage(source, Affected())))
QUALIFIER.add("that (shares|share) (a|at least one) <aspect> with <some>", shares)
QUALIFIER.add("that (doesn't|don't) share a <aspect> with <some>", lambda *parts: Not(shares(*parts)))
QUALIFIER.add("(without|that doesn't have|that don't have) <feature>", Not)
QUALIFIER.add("<players> (don't|doesn't) control", lambda who: Not(f.ControlledBy(who)))
QUALIFIER.words({"you control but don't own": AllOf((f.ControlledBy(You()), Not(f.OwnedBy(You()))))})
QUALIFIER.add("named <card name>", f.Called)
QUALIFIER.add("not named <card name>", lambda name: Not(f.Called(name)))
QUALIFIER.add("(other than|except for) (a|an) <bare description>", lambda objects: Not(AllOf(objects.filters)))
QUALIFIER.add(
    "[,] except for <bare description>", lambda objects: require(objects.plural) or Not(AllOf(objects.filters))
)
QUALIFIER.add("attached to <indefinite>", f.AttachedTo)
QUALIFIER.add("attacking <some>", f.Attacking)
QUALIFIER.add("<particular> (is|'s) blocking", rel.BlockedBy)
QUALIFIER.add("blocking or blocked by <particular>", lambda what: AnyOf((f.Blocking(what), rel.BlockedBy(what))))
QUALIFIER.add("that targets only (a single <targetable>|<some>)", rel.TargetingOnly)
QUALIFIER.add("[cast] from anywhere other than (your|their) (hand|hands)", lambda: Not(rel.CastFrom(Zone.HAND)))
QUALIFIER.add(
    "that (was|were) put there from <:the battlefield|anywhere> this turn",
    lambda origin: rel.ArrivedThisTurn(Zone.BATTLEFIELD if origin != "anywhere" else None),
)
QUALIFIER.add("that <object didn't> this turn", lambda verb: Not(ever(verb.substituted(HOLE, Affected()))))
QUALIFIER.words({"you [both] own and control": AllOf((f.OwnedBy(You()), f.ControlledBy(You())))})
QUALIFIER.add("whose controller <player predicate>", rel.ItsController)
QUALIFIER.add(
    "that <:crewed|saddled> <particular> this turn",
    lambda how, what: ever(Helps(Affected(), what, (Relation.CREW if how == "crewed" else Relation.SADDLE,))),
)
QUALIFIER.add("that could produce <one mana>", Produces)
QUALIFIER.add("dealt damage by ~ !(this turn)", lambda: ever(DealsDamage(Source(), Affected())))
QUALIFIER.add(
    "that (was|were) blocked by <particular> this turn", lambda it: ever(Blocks(Affected(), it, passive=True))
)
QUALIFIER.add("that blocked <particular> this turn", lambda it: ever(Blocks(Affected(), it)))
QUALIFIER.words({"drawn this turn": rel.ArrivedThisTurn(verb=Verb.DRAW)})
QUALIFIER.words({"(put onto the battlefield|created) with ~": rel.BroughtBy()})
QUALIFIER.words(
    {
        "you didn't control": Not(
            AllOf((f.ControlledBy(You()), AnyOf(tuple(map(rel.WasIn, (Zone.BATTLEFIELD, Zone.STACK))))))
        )
    }
)
QUALIFIER.add(
    "<:you|an opponent> controlled !(as|that was|that were)",
    lambda who: f.ControlledBy(You() if who == "you" else Players(True)),
)
QUALIFIER.add("attached to !(they) <players>", f.AttachedTo)
QUALIFIER.words({"attached to them": f.AttachedTo(Pronoun(Refers.THEY))})
QUALIFIER.add("that (was|were) attached to <particular>", lambda host: f.Is(rel.LastAttached(host)))
QUALIFIER.words({"(not|that (wasn't|weren't)) chosen this way": Not(f.Is(Recalled(Slot.PICKED)))})

# What may follow "is".
ATTRIBUTE = Category[Filter]("attribute")
ATTRIBUTE.add("<adjective>", lambda test: test)
ATTRIBUTE.words({"one or more colors": f.ColorCount(Comparison.AT_LEAST, 1)})


@ATTRIBUTE("(a|an) <bare description>")
def _of_kind(objects: Objects) -> Filter:
    if Zone.GRAVEYARD in objects.places and Zone.BATTLEFIELD not in objects.places:
        return CardLike(objects.filters)
    return AllOf(objects.filters or (PERMANENT,) * (objects.places == BATTLEFIELD))


ATTRIBUTE.add("<indefinite>", lambda what: require(isinstance(what, Objects)) or AllOf(what.filters), fallback=True)
ATTRIBUTE.add("[both] <adjective> and <adjective>", lambda *both: AllOf(both))
ATTRIBUTE.words(
    {"an instant or sorcery !(card|spell)": AnyOf((f.OfType(CardType.INSTANT), f.OfType(CardType.SORCERY)))}
)

ATTRIBUTE.add("<nouns>", lambda kind: require(kind.plural) or kind.filter)
ATTRIBUTE.add("of the chosen <:color|type>", f.OfChosen)
ATTRIBUTE.add("attacking <some>", f.Attacking)
ATTRIBUTE.add("attached to <some>", f.AttachedTo)
ATTRIBUTE.add("blocking <some>", f.Blocking)
ATTRIBUTE.add("exactly <integer> colors", lambda count: f.ColorCount(Comparison.EXACTLY, count))
ATTRIBUTE.words({"all colors": f.ColorCount(Comparison.EXACTLY, 5)})
ATTRIBUTE.words({"of a type chosen this way": OfAnyChosen()})
Category[bool]("superlative").words({"(greatest|highest)": True, "(least|lowest)": False})

ASPECT = Category[rel.Aspect]("aspect")
ASPECT.words({aspect.name.replace("_", " "): aspect for aspect in rel.Aspect if aspect is not rel.Aspect.CONTROLLER})

# A name is words with capitals, and the small words between them.
_NAME_WORD = Category[str]("name word")
_NAME_WORD.token(lambda token: token if token.rpartition("l'")[2][:1].isupper() and token != "X" else None)
_NAME_PART = Category[None]("name part")
_NAME_PART.add("<name word> ['s] [[,|'] [of the|of|the|to] <name part>]", lambda *_: None)
Category[str]("card name").add('<"name part>', lambda _, text: text)
ADJECTIVE.add(
    "<size>",
    lambda size: AllOf(tuple(measures(of, (Comparison.EXACTLY, n)) for of, n in zip(SIZES, size, strict=True))),
)
_GIVEN = f.Is(Recalled(Slot.GIVEN_COUNTERS))
QUALIFIER.add("that had (a|one or more) <counters of any kind> put on (it|them) this way", lambda _: _GIVEN)
QUALIFIER.add("that ('s|is|are) enchanted by <some>", rel.Hosting)
QUALIFIER.add("named <card name> or <card name>", lambda *names: AnyOf(tuple(map(f.Called, names))))

_SQUARE = _against_its_own(Statistic.POWER, "equal to", None, Statistic.TOUGHNESS)
QUALIFIER.words({"whose power and toughness aren't equal": Not(_SQUARE)})
QUALIFIER.words({"you neither own nor control": Not(AnyOf((f.OwnedBy(You()), f.ControlledBy(You()))))})
QUALIFIER.add(
    "that blocked or was blocked by <one indefinite> this turn",
    lambda it: AnyOf((ever(Blocks(Affected(), it)), ever(Blocks(Affected(), it, passive=True)))),
)

FEATURE.add("base <statistic> <integer> !(or)", lambda of, n: _base(of, Number(n)))
FEATURE.add("base power and toughness <size>", lambda size: AllOf(tuple(map(_base, SIZES, size))))
FEATURE.add("base power or toughness <integer>", lambda n: AnyOf(tuple(_base(of, Number(n)) for of in SIZES)))
FEATURE.add(
    "mana value , power , or toughness <bound>", lambda bound: AnyOf(tuple(measures(of, bound) for of in Statistic))
)
FEATURE.words({"a morph ability": AnyOf((f.HasKeyword("Morph"), f.HasKeyword("Megamorph")))})
FEATURE.words({"abilities": Not(rel.HasNoAbilities())})
FEATURE.words({"a mana ability": HasManaAbility()})


def _base(statistic: Statistic, size: Amount) -> Filter:
    return f.Measures(rel.BaseSize(statistic, Affected()), Comparison.EXACTLY, size)
