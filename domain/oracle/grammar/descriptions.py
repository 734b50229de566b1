"""Descriptions of objects: "nonblack creature you control with flying", "land cards in your graveyard"."""

from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities import filters as f
from domain.abilities.amounts import ZERO, CountersOn, Occurrences, Statistic, Total
from domain.abilities.conditions import Compares
from domain.abilities.filters import AllOf, AnyOf, Comparison, Not, OfType
from domain.abilities.node import Filter, Pattern, Selector
from domain.abilities.patterns import Attacks, Blocks, DealsDamage, Enters
from domain.abilities.selectors import Affected, Objects, Players, You
from domain.abilities.subtypes import BASIC_LAND_TYPES, SUBTYPES
from domain.events.terms import CardType, ObjectKind, Zone
from domain.oracle.grammar.numbers import Bound
from domain.oracle.pronouns import Other
from domain.oracle.syntax import Category, require

BATTLEFIELD, STACK = (Zone.BATTLEFIELD,), (Zone.STACK,)
ANYWHERE = tuple(Zone)
UNPLACED = (Zone.LIBRARY, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)
"""Where "a card" is until something says where."""
_PERMANENT_TYPES = [t for t in CardType if t not in (CardType.INSTANT, CardType.SORCERY, CardType.KINDRED)]
PERMANENT = AnyOf(tuple(map(OfType, _PERMANENT_TYPES)))
CREATURE = OfType(CardType.CREATURE)
TOKEN, SPELL = f.OfKind((ObjectKind.TOKEN,)), f.OfKind((ObjectKind.CARD, ObjectKind.COPY))
ABILITY = f.OfKind((ObjectKind.ACTIVATED_ABILITY, ObjectKind.TRIGGERED_ABILITY))
_IRREGULAR = {"Mouse": "Mice", "Ox": "Oxen", "Fungus": "Fungi", "Homunculus": "Homunculi", "Cyclops": "Cyclopes"}
_IRREGULAR |= {"Hero": "Heroes", "Pegasus": "Pegasi", "Cyberman": "Cybermen", "Child": "Children", "Plains": "Plains"}


def plural_of(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("f"):
        return word[:-1] + "ves"
    if word.endswith("y") and word[-2] not in "aeo":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


class Noun(NamedTuple):
    filter: Filter
    plural: bool = False
    several: bool = False
    """It is a list of alternatives."""


_SUBTYPES = {plural_of(word): (word, True) for word in SUBTYPES} | {word: (word, False) for word in SUBTYPES}
Category[str]("subtype").token(lambda token: _SUBTYPES[token][0] if token in _SUBTYPES else None)
CARD_TYPE = Category[CardType]("card type")
CARD_TYPE.words({f"({type}|{plural_of(type)})": type for type in CardType})

NOUN = Category[Noun]("noun")
NOUN.token(lambda t: Noun(f.OfSubtype(_SUBTYPES[t][0]), _SUBTYPES[t][1]) if t in _SUBTYPES else None)
_OUTLAW = AnyOf(tuple(map(f.OfSubtype, ("Assassin", "Mercenary", "Pirate", "Rogue", "Warlock"))))
_COMMON: dict[str, Filter] = {"permanent": PERMANENT, "token": TOKEN, "commander": f.IsCommander(), "outlaw": _OUTLAW}
for word, test in ({str(type): OfType(type) for type in CardType} | _COMMON).items():
    NOUN.words({word: Noun(test), plural_of(word): Noun(test, plural=True)})


def any_of(first: Filter, rest: Filter) -> Filter:
    return AnyOf((first, *(rest.filters if isinstance(rest, AnyOf) and rest != PERMANENT else (rest,))))


# "Artifact, creature, or land". In the plural, "and" means the same.
NOUNS = Category[Noun]("nouns")
NOUNS.add("<noun>", lambda noun: noun)
_LAST_NOUNS = Category[Noun]("last nouns")
_LAST_NOUNS.add("[,] (or|and/or) <noun>", lambda last: last)
_LAST_NOUNS.add(", <noun> <last nouns>", lambda next, rest: Noun(any_of(next.filter, rest.filter), rest.plural))
NOUNS.add("<noun> <last nouns>", lambda first, rest: Noun(any_of(first.filter, rest.filter), rest.plural, True))


@_LAST_NOUNS("[,] and <noun> !(token|tokens)")
def _and_noun(last: Noun) -> Noun:
    require(last.plural or last.filter in (OfType(CardType.SORCERY), OfType(CardType.PLANESWALKER)))
    return last


def _negation(token: str) -> Filter | None:
    word = token.removeprefix("non").removeprefix("Non").removeprefix("-")
    colors = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
    tests: dict[str, Filter] = {type.lower(): OfType(type) for type in CardType} | _COMMON | _STATES
    tests |= {name: f.OfColor(color) for name, color in colors.items()}
    found = f.OfSubtype(word) if word in SUBTYPES else tests.get(word)
    return Not(found) if found and word != token else None


_STATES: dict[str, Filter] = {
    **{word.lower(): f.OfSupertype(word) for word in ("Basic", "Legendary", "Snow")},
    "colorless": f.ColorCount(Comparison.EXACTLY, 0),
    "monocolored": f.ColorCount(Comparison.EXACTLY, 1),
    "multicolored": f.ColorCount(Comparison.AT_LEAST, 2),
    "historic": AnyOf((OfType(CardType.ARTIFACT), f.OfSupertype("Legendary"), f.OfSubtype("Saga"))),
    "tapped": f.Tapped(),
    "untapped": Not(f.Tapped()),
    "attacking": f.Attacking(),
    "blocking": f.Blocking(),
    "blocked": f.IsBlocked(True),
    "unblocked": f.IsBlocked(False),
    "enchanted": f.Wearing("Aura"),
    "equipped": f.Wearing("Equipment"),
    "modified": AnyOf((f.HasCounter(), f.Wearing("Equipment"), f.Wearing("Aura", its_controllers=True))),
    "kicked": f.PaidFor("kicker"),
}
_ONE_ADJECTIVE = Category[Filter]("one adjective")
_ONE_ADJECTIVE.words(_STATES)
_ONE_ADJECTIVE.add("<color>", f.OfColor)
_ONE_ADJECTIVE.token(lambda token: _negation(token) if token[1:3] == "on" else None)
ADJECTIVE = Category[Filter]("adjective")
ADJECTIVE.add("<one adjective>", lambda test: test)
ADJECTIVE.add("<one adjective> [,] (or|and/or) <one adjective>", any_of)
ADJECTIVE.add("<color> , <color> , or <color>", lambda *colors: AnyOf(tuple(map(f.OfColor, colors))))
ADJECTIVE.words({"other": Other()})
ADJECTIVES = Category[tuple[Filter, ...]]("adjectives")
ADJECTIVES.add("<adjective> [[,] <adjectives>]", lambda first, rest: (first, *(rest or ())))

KINDS = Category[tuple[Noun, ...]]("kinds")


@KINDS("<nouns> [<kinds>]")
def _kinds(first: Noun, rest: tuple[Noun, ...] | None) -> tuple[Noun, ...]:
    """In "artifact creature or Vehicle" and "artifact or Goblin creature", nothing shows how far the "or" reaches."""
    require(not rest or (not first.plural and not rest[0].several))
    require(not rest or not first.several or rest[0].filter in (CREATURE, PERMANENT, TOKEN))
    return (first, *(rest or ()))


HEAD = Category[Objects]("head")
for word, head in {
    "card": Objects((), UNPLACED),
    "spell": Objects((SPELL,), STACK),
    "source": Objects((), ANYWHERE),
    "ability": Objects((ABILITY,), STACK),
}.items():
    HEAD.words({word: head, plural_of(word): replace(head, plural=True)})
HEAD.words({"activated or triggered ability": Objects((ABILITY,), STACK), "spell or ability": Objects((), STACK)})
HEAD.words({"activated ability": Objects((f.OfKind((ObjectKind.ACTIVATED_ABILITY,)),), STACK)})
HEAD.words({"triggered ability": Objects((f.OfKind((ObjectKind.TRIGGERED_ABILITY,)),), STACK)})
HEAD.words({"spells or abilities": Objects((), STACK, plural=True)})
HEAD.words({"spell or permanent": Objects((Not(ABILITY),), STACK + BATTLEFIELD)})

BARE = Category[Objects]("bare description")


@BARE("[<adjectives>] [<kinds>] <head>")
def _headed(adjectives: tuple[Filter, ...] | None, kinds: tuple[Noun, ...] | None, head: Objects) -> Objects:
    require(not kinds or not kinds[-1].plural)
    return narrowed(head, *_modified(tuple(noun.filter for noun in kinds or ()), adjectives or ()))


def _modified(kinds: tuple[Filter, ...], adjectives: tuple[Filter, ...]) -> tuple[Filter, ...]:
    """In "basic land or Gate" only the land is basic, as against "basic Plains or Island"."""
    match kinds:
        case (AnyOf((first, *others)),) if _BASIC in adjectives and not all(map(_may_be_basic, others)):
            return (AnyOf((AllOf((first, *adjectives)), *others)),)
    return kinds + adjectives


def _may_be_basic(kind: Filter) -> bool:
    return isinstance(kind, f.OfSubtype) and kind.subtype in BASIC_LAND_TYPES


_BASIC = f.OfSupertype("Basic")


@BARE("[<adjectives>] <noun> and <noun> <head>")
def _both_kinds(adjectives: tuple[Filter, ...] | None, first: Noun, second: Noun, head: Objects) -> Objects:
    """ "Instant and sorcery spells"."""
    require(not first.plural and not second.plural)
    return narrowed(head, any_of(first.filter, second.filter), *(adjectives or ()))


@BARE("[<adjectives>] <kinds>")
def _permanents(adjectives: tuple[Filter, ...] | None, kinds: tuple[Noun, ...]) -> Objects:
    tests = (*(noun.filter for noun in kinds if noun.filter != PERMANENT), *(adjectives or ()))
    require(not any(OfType(CardType.INSTANT) in test.walk() for test in tests))
    return Objects(tests, BATTLEFIELD, kinds[-1].plural)


def narrowed(objects: Objects, *tests: Filter) -> Objects:
    return replace(objects, filters=objects.filters + tests)


def ever(pattern: Pattern) -> Filter:
    """The pattern, about `Affected`, has happened this turn."""
    return f.Such(Compares(Occurrences(pattern), Comparison.MORE, ZERO))


def measures(statistic: Statistic, bound: Bound) -> Filter:
    return f.Measures(Total(statistic, Affected()), *bound)


# What may follow "with" or "has".
FEATURE = Category[Filter]("feature")
FEATURE.add("<keyword name>", f.HasKeyword)
FEATURE.add("<keyword name> or <keyword name>", lambda *names: AnyOf(tuple(map(f.HasKeyword, names))))
FEATURE.add("<statistic> <bound>", measures)
FEATURE.add("<statistic> <number>", lambda statistic, n: measures(statistic, (Comparison.EXACTLY, n)))
FEATURE.add("(a|an|one or more) <counters> on (it|them)", f.HasCounter)
FEATURE.add("<counters> on (it|them)", f.HasCounter)
FEATURE.add("no <counters> on (it|them)", lambda kind: Not(f.HasCounter(kind)))
FEATURE.add("(a counter|counters|one or more counters) on (it|them)", f.HasCounter)
FEATURE.add("no counters on (it|them)", lambda: Not(f.HasCounter()))
FEATURE.add("<bound> <counters> on it", lambda bound, kind: f.Measures(CountersOn(kind, Affected()), *bound))


@FEATURE("power or toughness <bound>")
def _either_statistic(bound: Bound) -> Filter:
    return AnyOf((measures(Statistic.POWER, bound), measures(Statistic.TOUGHNESS, bound)))


QUALIFIER = Category[Filter]("qualifier")
QUALIFIER.add("<someone> (control|controls)", f.ControlledBy)
QUALIFIER.add("<someone> (own|owns)", f.OwnedBy)
QUALIFIER.words({"you don't control": Not(f.ControlledBy(You())), "you don't own": Not(f.OwnedBy(You()))})
QUALIFIER.words({"you both own and control": AllOf((f.OwnedBy(You()), f.ControlledBy(You())))})
QUALIFIER.add("with <feature>", lambda feature: feature)
QUALIFIER.add("without <keyword name>", lambda name: Not(f.HasKeyword(name)))
QUALIFIER.add("of the chosen <:color|type>", f.OfChosen)
QUALIFIER.words({"named ~": f.Called("~"), "attacking you": f.Attacking(You())})
QUALIFIER.add("other than <particular>", lambda what: Not(f.Is(what)))
QUALIFIER.add("attached to <particular>", f.AttachedTo)
QUALIFIER.add("blocking <particular>", f.Blocking)
QUALIFIER.add("that (targets|target) <some>", f.Targeting)
QUALIFIER.add("that ('s|is|are) <attribute>", lambda test: test)
QUALIFIER.add("that (isn't|aren't) <attribute>", Not)
QUALIFIER.add("that attacked this turn", lambda: ever(Attacks(Affected())))
QUALIFIER.add("that blocked this turn", lambda: ever(Blocks(Affected())))
QUALIFIER.add("that entered this turn", lambda: ever(Enters(Affected())))
QUALIFIER.add("that (was|were) dealt damage this turn", lambda: ever(DealsDamage(to=Affected())))
QUALIFIER.add("that dealt damage this turn", lambda: ever(DealsDamage(Affected())))
QUALIFIER.add("dealt damage by <particular> this turn", lambda source: ever(DealsDamage(source, Affected())))

# What may follow "is".
ATTRIBUTE = Category[Filter]("attribute")
ATTRIBUTE.add("<adjective>", lambda test: test)
ATTRIBUTE.words({"one or more colors": f.ColorCount(Comparison.AT_LEAST, 1)})
ATTRIBUTE.add(
    "(a|an) <bare description>",
    lambda objects: AllOf(objects.filters or (PERMANENT,) * (objects.places == BATTLEFIELD)),
)

Place = tuple[Zone, Selector | None]
PLACE = Category[Place]("place")
PLACE.add("<player's> <:hand|graveyard|library>", lambda whose, zone: (Zone(zone), whose))
PLACE.add("<player's> <:hands|graveyards>", lambda whose, zones: (Zone(zones[:-1]), whose))
PLACE.words({"(a graveyard|any graveyard|graveyards|all graveyards|each graveyard)": (Zone.GRAVEYARD, None)})
PLACE.words({"exile": (Zone.EXILE, None), "all players ' hands": (Zone.HAND, Players())})


def placed(objects: Objects, place: Place) -> Objects:
    require(objects.places == UNPLACED)
    zone, whose = place
    return narrowed(replace(objects, places=(zone,)), *([f.OwnedBy(whose)] if whose else []))


def qualified(objects: Objects, test: Filter) -> Objects:
    """In "artifact, enchantment, or creature with flying", only the creature need fly."""
    of_creatures = test.contains(f.HasKeyword) or any(Total(size, Affected()) in test.walk() for size in _SIZES)
    for position, kinds in enumerate(objects.filters):
        if of_creatures and isinstance(kinds, AnyOf) and kinds.filters[-1] == CREATURE:
            narrow = AnyOf((*kinds.filters[:-1], AllOf((CREATURE, test))))
            return replace(objects, filters=(*objects.filters[:position], narrow, *objects.filters[position + 1 :]))
    return narrowed(objects, test)


_SIZES = (Statistic.POWER, Statistic.TOUGHNESS)
_TAIL = Category[tuple[Filter | Place, ...]]("qualifiers")
_TAIL.add("<qualifier> [<qualifiers>]", lambda first, rest: (first, *(rest or ())))
_TAIL.add("(in|from) <place> [<qualifiers>]", lambda first, rest: (first, *(rest or ())))
_TAIL.add("on the battlefield [<qualifiers>]", lambda rest: rest or ())

DESCRIPTION = Category[Objects]("description")
DESCRIPTION.add("<bare description>", lambda objects: objects)


@DESCRIPTION("<bare description> <qualifiers>")
def _described(objects: Objects, tail: tuple[Filter | Place, ...]) -> Objects:
    for part in tail:
        objects = qualified(objects, part) if isinstance(part, Filter) else placed(objects, part)
    return objects


@DESCRIPTION("<bare description> or <adjective> <bare description> !(<qualifiers>)")
def _alternatives(first: Objects, adjective: Filter, second: Objects) -> Objects:
    """ "Artifact or tapped creature"."""
    require(first.places == second.places and not first.contains(Other) and first.plural == second.plural)
    return replace(second, filters=(AnyOf((AllOf(first.filters), AllOf((*second.filters, adjective)))),))


@DESCRIPTION("<noun> (or|and/or) <adjective> creatures [<qualifiers>]")
def _kind_or_color(kind: Noun, adjective: Filter, tail: tuple[Filter | Place, ...] | None) -> Objects:
    """ "Artifact or black creatures"."""
    require(not kind.plural)
    return _described(Objects((CREATURE, AnyOf((kind.filter, adjective))), plural=True), tail or ())
