"""Descriptions of objects: "nonblack creature you control with flying", "land cards in your graveyard"."""

from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities import filters as f
from domain.abilities.amounts import Statistic, Total
from domain.abilities.described_objects import Objects
from domain.abilities.filters import AllOf, AnyOf, Comparison, Not, OfType
from domain.abilities.node import Filter, Selector
from domain.abilities.picks import Target
from domain.abilities.relations import CastFrom, Extreme
from domain.abilities.selectors import Actor, Affected, Players, Union, You
from domain.abilities.subtypes import BASIC_LAND_TYPES, SUBTYPES
from domain.events.terms import CardType, ObjectKind, Zone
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


_OWN_PLURALS = "Merfolk Equipment Samurai Kithkin Eldrazi Myr Treefolk Plains Kor Fish Kavu Moonfolk Djinn Efreet"
OWN_PLURALS = tuple(map(f.OfSubtype, f"{_OWN_PLURALS} Spacecraft Aetherborn".split()))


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


@NOUNS("<noun> <last nouns>")
def _several_nouns(first: Noun, rest: Noun) -> Noun:
    return Noun(any_of(first.filter, rest.filter), rest.plural or (first.plural and rest.filter in OWN_PLURALS), True)


NOUNS.add(
    "<subtype> , <subtype> , [<subtype> ,] [<subtype> ,] and <subtype> !(token|tokens)",
    lambda *words: Noun(AnyOf(tuple(map(f.OfSubtype, filter(None, words)))), several=True),
    fallback=True,
)
_LAST_NOUNS = Category[Noun]("last nouns")
_LAST_NOUNS.add("[,] (or|and/or) <noun>", lambda last: last)
_LAST_NOUNS.add(", <noun> <last nouns>", lambda next, rest: Noun(any_of(next.filter, rest.filter), rest.plural))


@_LAST_NOUNS("[,] and <noun> !(token|tokens)")
def _and_noun(last: Noun) -> Noun:
    require(last.plural or last.filter in (OfType(CardType.SORCERY), OfType(CardType.PLANESWALKER), *OWN_PLURALS))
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
    "bargained": f.PaidFor("bargain"),
}
_ONE_ADJECTIVE = Category[Filter]("one adjective")
_ONE_ADJECTIVE.words(_STATES)
_ONE_ADJECTIVE.add("<color>", f.OfColor)
_ONE_ADJECTIVE.token(lambda token: _negation(token) if token[1:3] == "on" else None)
ADJECTIVE = Category[Filter]("adjective")
ADJECTIVE.add("<one adjective>", lambda test: test)
ADJECTIVE.add("<one adjective> [,] (or|and/or) <one adjective>", any_of)
ADJECTIVE.add(
    "<color> , <color> , [<color> ,] or <color>", lambda *colors: AnyOf(tuple(map(f.OfColor, filter(None, colors))))
)
ADJECTIVE.words({"other": Other()})
ADJECTIVES = Category[tuple[Filter, ...]]("adjectives")
ADJECTIVES.add("<adjective> [[,] <adjectives>]", lambda first, rest: (first, *(rest or ())))

KINDS = Category[tuple[Noun, ...]]("kinds")


@KINDS("<nouns> [<kinds>]")
def _kinds(first: Noun, rest: tuple[Noun, ...] | None) -> tuple[Noun, ...]:
    """In "artifact creature or Vehicle" and "artifact or Goblin creature", nothing shows how far the "or" reaches."""
    require(not rest or (not first.plural and not rest[0].several))
    require(not rest or not first.several or rest[0].filter in (CREATURE, PERMANENT, TOKEN))
    require(not rest or rest[0].filter not in first.filter.children())  # "Creature or enchantment creature".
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
HEAD.words({"spell , activated ability , or triggered ability": Objects((), STACK)})
HEAD.words({"spell or permanent": Objects((Not(ABILITY),), STACK + BATTLEFIELD)})

BARE = Category[Objects]("bare description")


@BARE("[<adjectives>] [<kinds>] <head>")
def _headed(adjectives: tuple[Filter, ...] | None, kinds: tuple[Noun, ...] | None, head: Objects) -> Objects:
    require(not kinds or not kinds[-1].plural)
    require(head.filters or head.places != STACK or not kinds)  # They would be only the spell's.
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


def narrowed(objects: Objects, *tests: Filter | None) -> Objects:
    """None stands for a qualifier that the text leaves out."""
    return replace(objects, filters=(*objects.filters, *filter(None, tests)))


Place = tuple[Zone, Selector | None]
PLACE = Category[Place]("place")
# "Two cards from each opponent's graveyard" are two from each, which no one description can say.
PLACE.add("!(each) <player's> <:hand|graveyard|library>", lambda whose, zone: (Zone(zone), whose))
PLACE.add("<player's> <:hands|graveyards>", lambda whose, zones: (Zone(zones[:-1]), whose))
PLACE.words({"(a graveyard|any graveyard|graveyards|all graveyards)": (Zone.GRAVEYARD, None)})
PLACE.words({"the command zone": (Zone.COMMAND, None), "all opponents ' graveyards": (Zone.GRAVEYARD, Players(True))})
PLACE.words({"exile": (Zone.EXILE, None), "all players ' hands": (Zone.HAND, Players())})


def placed(objects: Objects, place: Place) -> Objects:
    zone, whose = place
    if objects.places == STACK:
        return narrowed(objects, CastFrom(zone), f.OwnedBy(whose) if whose else None)
    require(objects.places == UNPLACED)
    return narrowed(replace(objects, places=(zone,)), f.OwnedBy(whose) if whose else None)


def qualified(objects: Objects, test: Filter) -> Objects:
    """In "artifact, enchantment, or creature with flying", only the creature need fly."""
    of_creatures = test.contains(f.HasKeyword) or any(Total(size, Affected()) in test.walk() for size in SIZES)
    for position, kinds in enumerate(objects.filters):
        if of_creatures and isinstance(kinds, AnyOf) and kinds.filters[-1] == CREATURE:
            narrow = AnyOf((*kinds.filters[:-1], AllOf((CREATURE, test))))
            return replace(objects, filters=(*objects.filters[:position], narrow, *objects.filters[position + 1 :]))
    return narrowed(objects, test)


SIZES = (Statistic.POWER, Statistic.TOUGHNESS)
Tail = tuple[Filter | Place, ...]
_TAIL = Category[Tail]("qualifiers")
_TAIL.add("<qualifier> [<qualifiers>]", lambda first, rest: (first, *(rest or ())))
_TAIL.add("(in|from) <place> [<qualifiers>]", lambda first, rest: (first, *(rest or ())))
_TAIL.add("on the battlefield [<qualifiers>]", lambda rest: rest or ())

DESCRIPTION = Category[Objects]("description")
DESCRIPTION.add("<bare description>", lambda objects: objects)


@DESCRIPTION("<bare description> <qualifiers>")
def qualified_by(objects: Objects, tail: Tail) -> Objects:
    for part in tail:
        objects = qualified(objects, part) if isinstance(part, Filter) else placed(objects, part)
    return objects


# In "the number of Elves you control from your hand", the last qualifier is not the Elves'.
DESCRIPTION.add("<bare description> <qualifier>", qualified)


@DESCRIPTION(
    "<bare description> [<qualifier>] from <player's> (hand (or|and/or) [from your] graveyard|graveyard or hand)"
)
def _in_hand_or_graveyard(objects: Objects, test: Filter | None, whose: Selector) -> Objects:
    require(objects.places == UNPLACED and whose.specific)
    return narrowed(replace(objects, places=(Zone.HAND, Zone.GRAVEYARD)), f.OwnedBy(whose), test)


@DESCRIPTION("<bare description> [, <bare description> ,] <:or|and/or|and> <bare description> [<qualifiers>]")
def _alternatives(first: Objects, second: Objects | None, joint: str, last: Objects, tail: Tail | None) -> Objects:
    """ "Artifact or tapped creature", "blue spells and red spells". Only where they are and whose goes for all."""
    options = (first, *([second] if second else []), last)
    require(all(option.places == last.places and option.plural == last.plural for option in options))
    require((joint != "and" or last.plural) and not last.contains(Other))
    require(all(not isinstance(part, Filter) or part.contains((f.ControlledBy, f.OwnedBy)) for part in tail or ()))
    # An adjective of the first alone might be meant for all.
    apart = TOKEN in first.filters or _BASIC in first.filters
    require(len(last.filters) > 1 or all(len(option.filters) < 2 for option in options) or apart)
    each = (AllOf(tuple(test for test in option.filters if test != Other())) for option in options)
    return qualified_by(replace(last, filters=(AnyOf(tuple(each)), *[Other()] * first.contains(Other))), tail or ())


@DESCRIPTION("<bare description> [<someone> (control|controls)] with the <superlative> <statistic> !(among)")
def _extreme(objects: Objects, who: Selector | None, greatest: bool, statistic: Statistic) -> Objects:
    require(not (who and who.contains(Target)))
    among = narrowed(objects, f.ControlledBy(who) if who else None)
    return narrowed(among, Extreme(greatest, statistic, among))


@DESCRIPTION("<noun> (or|and/or) <adjective> creatures [<qualifiers>]")
def _kind_or_color(kind: Noun, adjective: Filter, tail: Tail | None) -> Objects:
    """ "Artifact or black creatures"."""
    require(not kind.plural)
    return qualified_by(Objects((CREATURE, AnyOf((kind.filter, adjective))), plural=True), tail or ())


@DESCRIPTION("exiled <bare description> [<qualifiers>]")
def _exiled(cards: Objects, tail: Tail | None) -> Objects:
    require(tail and not cards.plural)
    return qualified_by(placed(cards, (Zone.EXILE, None)), tail or ())


@DESCRIPTION("<bare description> you own that (aren't|isn't) on the battlefield")
def _off_the_battlefield(cards: Objects) -> Objects:
    require(cards.places == UNPLACED)
    return replace(narrowed(cards, f.OwnedBy(You()), Not(TOKEN), Not(ABILITY)), places=(*UNPLACED, Zone.STACK))


@DESCRIPTION("<bare description> (you|they) own on the battlefield or in the command zone")
def _commanding(what: Objects) -> Objects:
    return replace(narrowed(what, f.OwnedBy(Actor())), places=(Zone.BATTLEFIELD, Zone.COMMAND))


@DESCRIPTION("enchanted (creature|creatures) (or|and) enchantment <:creature|creatures> [<qualifiers>]")
def _enchanted_either_way(noun: str, tail: Tail | None) -> Objects:
    kinds = AnyOf((f.Wearing("Aura"), OfType(CardType.ENCHANTMENT)))
    return qualified_by(Objects((CREATURE, kinds), plural=noun != "creature"), tail or ())


def either(*options: Objects) -> Selector:
    """Where the last one is and whose it is go for the others too, unless they say that for themselves."""
    *others, last = options
    whose = tuple(test for test in last.filters if test.contains((f.ControlledBy, f.OwnedBy)))
    for position, option in enumerate(others):
        option = replace(option, places=last.places) if option.places == UNPLACED and last.places != STACK else option
        others[position] = option if option.contains((f.ControlledBy, f.OwnedBy)) else narrowed(option, *whose)
    if any(option.places != last.places for option in others):
        require(last.places != UNPLACED)
        return Union((*others, last))
    require(not AllOf(whose).contains(Target))
    return replace(last, filters=(AnyOf(tuple(AllOf(option.filters) for option in (*others, last))),))


@BARE("<one adjective> or <noun> <head>")
def _color_or_kind(adjective: Filter, kind: Noun, head: Objects) -> Objects:
    """ "A blue or artifact card"."""
    return narrowed(head, AnyOf((adjective, kind.filter)))


@BARE("<noun> (or|and/or) <one adjective> <noun> <head>")
def _kind_or_narrower_kind(first: Noun, adjective: Filter, second: Noun, head: Objects) -> Objects:
    """ "Artifact or non-Aura enchantment card"."""
    return narrowed(head, AnyOf((first.filter, AllOf((second.filter, adjective)))))


@BARE("<noun> , <noun> , [<noun> ,] and <noun> <head>")
def _all_these_kinds(first: Noun, second: Noun, third: Noun | None, last: Noun, head: Objects) -> Objects:
    """ "Instant, sorcery, and Dragon spells"."""
    require(head.plural)
    return narrowed(head, AnyOf(tuple(kind.filter for kind in (first, second, third, last) if kind)))


@Category[Objects]("kinds together")("<bare description> and <bare description> [<qualifiers>]")
def _each_of_both(first: Objects, second: Objects, tail: Tail | None) -> Objects:
    """After "each": "artifact and creature you control"."""
    require(first.places == second.places == BATTLEFIELD and not first.plural and not second.plural)
    require(len(first.filters) == len(second.filters) and not first.contains(Other) and not second.contains(Other))
    return qualified_by(Objects((AnyOf((AllOf(first.filters), AllOf(second.filters))),), plural=True), tail or ())
