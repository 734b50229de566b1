"""Noun phrases: which of the objects or players described are meant."""

from msgspec.structs import replace

from domain.abilities import selectors as s
from domain.abilities.amounts import ANY_NUMBER, ONE, Count, Number
from domain.abilities.conditions import Compares
from domain.abilities.described_objects import Objects
from domain.abilities.filters import (
    AllOf,
    AnyOf,
    Comparison,
    ControlledBy,
    Is,
    IsCommander,
    Not,
    OfKind,
    OfType,
    OwnedBy,
)
from domain.abilities.granting import Granter
from domain.abilities.groups import Among, AttackedBy, BottomCards, Formerly, TopCards, TopUntil
from domain.abilities.node import Amount, Selector
from domain.abilities.picks import Chosen, Manner, Target
from domain.abilities.relations import AllDiffer, Aspect, BroughtBy, CastFrom, Extreme, WasIn, WentTo
from domain.abilities.selectors import Players, Source, Union, You
from domain.abilities.subtypes import SUBTYPES
from domain.abilities.whereabouts import Enough
from domain.events.facts import Relation
from domain.events.slots import Slot
from domain.events.terms import CardType, ObjectKind, Zone
from domain.mechanics.soulbond import BothOfPair
from domain.oracle.grammar.descriptions import (
    ABILITY,
    ANYWHERE,
    BATTLEFIELD,
    OWN_PLURALS,
    SPELL,
    STACK,
    TOKEN,
    UNPLACED,
    Noun,
    Place,
    either,
    narrowed,
    placed,
    qualified_by,
)
from domain.oracle.pronouns import IT, THAT_PLAYER, MovedLast, Other, Pronoun, Refers
from domain.oracle.syntax import Category, require

EVERYONE, OPPONENTS, ALL_BUT_YOU = Players(), Players(opponents=True), Players(others=True)
DAMAGEABLE = Objects((AnyOf(tuple(map(OfType, (CardType.CREATURE, CardType.PLANESWALKER, CardType.BATTLE)))),))
ANY_TARGET = Union((EVERYONE, DAMAGEABLE))
THEY, THAT_HAND = Pronoun(Refers.THEY), Pronoun(Refers.THOSE, "hand")

# One object that needs no choosing.
PARTICULAR = Category[Selector]("particular")
PARTICULAR.words({"~": Source(), "it": IT, "the exiled card": Pronoun(Refers.THAT, "exiled")})
PARTICULAR.token(lambda token: Granter(token[1:-1]) if token.startswith("«") else None)
PARTICULAR.words({"the creature that died": s.Recalled(Slot.IT)})
PARTICULAR.words({"the creature put onto the battlefield with ~": Objects((BroughtBy(),))})
PARTICULAR.add("(enchanted|equipped|fortified) <noun> [card]", lambda noun: require(not noun.plural) or s.Attached())
PARTICULAR.add('(that|the) <"bare description>', lambda objects, noun: require(not objects.plural) or _that(noun))
PARTICULAR.words({"(he|she)": Pronoun(Refers.SHE)})
PARTICULAR.add("the chosen <:creature|card|permanent|spell>", lambda _: Pronoun(Refers.THAT, "chosen"))
PARTICULAR.add("the <:sacrificed|discarded|milled|tapped> <bare description>", lambda done, _: s.Recalled(Slot(done)))
PARTICULAR.words({"the revealed card": Pronoun(Refers.THAT, "revealed")})


PARTICULAR.add(
    "the creature <:you control|you don't control|an opponent controls>",
    lambda whose: Pronoun(Refers.THAT, "yours" if whose == "you control" else "theirs"),
)
PARTICULAR.words(
    {
        "the other creature": Pronoun(Refers.THAT, "creature"),
        "that (creature or planeswalker|permanent or player|player or planeswalker|creature or player)": Pronoun(
            Refers.EITHER
        ),
    }
)


def _that(noun: str) -> Selector:
    if noun in SUBTYPES:
        return Pronoun(Refers.THAT, noun.lower())
    require(" " not in noun or noun.endswith(("card", "spell", "token")) or noun == "spell or ability")
    return Pronoun(Refers.THAT, noun.split()[-1].lower())


OBJECTS_ = Category[Selector]("object's")
OBJECTS_.words({"its": IT, "(his|her)": Pronoun(Refers.SHE)})
OBJECTS_.add("<particular> 's", lambda what: require(what != IT) or what)
OBJECTS_.add("target <description> 's", Target)

DONE = Category[Slot]("done")
"""The slot in which an instruction leaves what it was done to."""
DONE.add("<:countered|destroyed|discarded|exiled|milled|revealed|sacrificed|tapped>", Slot)
DONE.words({"chosen": Slot.PICKED, "(created|manifested)": Slot.MADE, "copied": Slot.COPIES})
DONE.words({"dealt damage": Slot.DAMAGED, "returned [to its owner 's hand]": Slot.RETURNED})
DONE.words({"(put onto|returned to) the battlefield": Slot.ENTERED})
MOVED = Category[Selector]("those moved")


@MOVED("<description> <done> this way")
def done_to(objects: Objects, done: Slot) -> Selector:
    """A token that was exiled or returned is no card (CR 108.2b)."""
    cards_only = objects.places == UNPLACED and done in (Slot.EXILED, Slot.RETURNED)
    return Formerly(s.Recalled(done), (*objects.filters, Not(TOKEN)) if cards_only else objects.filters, cards_only)


MOVED.add("<description> (put into (a|your|their) graveyard|that died) this way", lambda what: buried(what))
MOVED.add(
    "<description> they <done> this way", lambda what, done: done_to(narrowed(what, ControlledBy(THAT_PLAYER)), done)
)
MOVED.add(
    "<description> exiled from their hand this way", lambda what: done_to(narrowed(what, WasIn(Zone.HAND)), Slot.EXILED)
)
MOVED.add(
    "<description> <players> controlled that (was|were) <done> this way",
    lambda what, who, done: done_to(narrowed(what, ControlledBy(who)), done),
)


def buried(objects: Objects) -> Selector:
    cards = (Not(TOKEN),) if objects.places == UNPLACED else ()
    return Formerly(MovedLast(), (*objects.filters, *cards, WentTo(Zone.GRAVEYARD)))


# How many are picked: the most, and whether fewer will do.
HowMany = tuple[Amount | None, bool]
HOW_MANY = Category[HowMany]("how many")
HOW_MANY.add("[exactly] <number>", lambda number: (None if number == ONE else number, False))
HOW_MANY.add("up to <number>", lambda number: (None if number == ONE else number, True))
HOW_MANY.words({"any number of": (ANY_NUMBER, True)})

TARGETABLE = Category[Selector]("targetable")
TARGETABLE.add("<description>", lambda objects: objects)


@TARGETABLE("<noun> spell , <noun> spell , [<:activated ability> ,] or triggered ability")
def _spell_or_ability(one: Noun, other: Noun, activated: str | None) -> Selector:
    abilities = ABILITY if activated else OfKind((ObjectKind.TRIGGERED_ABILITY,))
    return Objects((AnyOf((abilities, one.filter, other.filter)),), STACK)


TARGETABLE.add(
    "<bare description> [<qualifier>] exiled with ~",
    lambda what, test: narrowed(placed(what, (Zone.EXILE, None)), test, Is(s.Linked(Relation.EXILED))),
)
TARGETABLE.add(
    "<description> from the battlefield (or|and/or) <description>",
    lambda *parts: require(parts[1].zones == (Zone.GRAVEYARD,)) or Union(parts),
)
TARGETABLE.add(
    "<description> or exiled <bare description> <qualifiers>",
    lambda first, cards, tail: Union((first, qualified_by(placed(cards, (Zone.EXILE, None)), tail))),
)
TARGETABLE.add("<player noun> or <description>", lambda *parts: Union(parts))
TARGETABLE.add("<description> or <player noun>", lambda *parts: Union(parts))
TARGETABLE.add(
    "spell or <description>",
    lambda what: (
        require(what.places == BATTLEFIELD and not what.contains(ControlledBy))
        or Union((Objects((SPELL,), STACK), what))
    ),
    fallback=True,
)


def another(among: Selector) -> Selector:
    if isinstance(among, Union):
        return Union(tuple(map(another, among.parts)))
    return narrowed(among, Other()) if isinstance(among, Objects) else s.Except(among, Other())


def chosen(how_many: HowMany, among: Selector) -> Chosen:
    return Chosen(among, how_many[0], Manner.UP_TO if how_many[1] else Manner.EXACTLY)


_A = Category[Selector]("one indefinite")
_A.add("(a|an) <description>", lambda objects: require(not objects.plural) or objects)
_A.add("another <description>", another)
INDEFINITE = Category[Selector]("indefinite")
INDEFINITE.add("<one indefinite>", lambda objects: objects)


@INDEFINITE("<one indefinite> [, <one indefinite> ,] or <one indefinite>")
def _any_one_of(first: Objects, second: Objects | None, last: Objects) -> Selector:
    return either(first, *([second] if second else []), last)


_UNMOVED = (
    "((revealed|exiled) cards|cards (revealed|exiled) this way)"
    " (that weren't|not) (put onto the battlefield|cast) [this way]"
)
YOUR_COMMANDER = (IsCommander(), OwnedBy(You()))
THING = Category[Selector]("thing")
THING.add("<particular>", lambda what: what)
THING.words(
    {
        "(them|they)": THEY,
        "(him|her|he|she|himself|herself)": Pronoun(Refers.SHE),
        "the (rest [of (those|the revealed|the exiled) cards]|other)": Pronoun(Refers.THE_REST),
    }
)
THING.words({"each of them": Pronoun(Refers.THOSE)})
THING.add("the <:exiled|chosen|revealed> (cards|creatures|permanents)", lambda how: Pronoun(Refers.THOSE, how))
THING.add("target <targetable>", Target)
THING.add("(another|a second|a third) target <targetable>", lambda among: Target(another(among)))
THING.add("[each of] <how many> target <targetable>", lambda n, among: Target(among, *n))
THING.add("[each of] <how many> other target <targetable>", lambda n, among: Target(another(among), *n))
THING.words({"any target": Target(ANY_TARGET), "(any other|another|a third) target": Target(another(ANY_TARGET))})
THING.add(
    "each of <how many> [<:other>] targets", lambda n, other: Target(another(ANY_TARGET) if other else ANY_TARGET, *n)
)
THING.add("[each of] one or two target <targetable>", lambda among: Target(among, Number(2), at_least_one=True))
THING.add("(each|all|each of) <description>", lambda objects: replace(objects, plural=True))
THING.add("<description>", lambda objects: require(objects.plural or _invariant(objects)) or objects, fallback=True)
THING.add("<indefinite>", Chosen)
THING.add("[each of] <how many> <description>", chosen)
THING.add("<how many> (<description>|<among>) at random", lambda n, among: Chosen(among, n[0], Manner.AT_RANDOM))
THING.add("<how many> <among>", chosen)
THING.add("all <among>", lambda among: among)
THING.add("the top card of <player's> library", lambda whose: TopCards(ONE, whose))
THING.add("(the top <number> cards|<number> cards from the top) of <player's> library", TopCards)
THING.add("(each|the) !(of) <among>", lambda among: among)
THING.add("<among>", lambda among: require(isinstance(among.group, s.Linked | s.Recalled | Objects)) or among)
THING.add(
    "<how many> <description> at random (from|in) <place>",
    lambda n, what, place: Chosen(placed(what, place), n[0], Manner.AT_RANDOM),
)
THING.add("[each of] one or more target <targetable>", lambda among: Target(among, ANY_NUMBER, at_least_one=True))
THING.words({"each of one or two targets": Target(ANY_TARGET, Number(2), at_least_one=True)})
THING.add("<integer> !(!(onto|into|on))", lambda n: Chosen(Among(Pronoun(Refers.THOSE)), Number(n)))
THING.words({f"(all|the) {_UNMOVED}": Pronoun(Refers.THE_REST, "unmoved")})
THING.add(
    "cards from the top of <player's> library until (you|they) (reveal|exile) <number> <description>",
    lambda whose, count, last: TopUntil(whose, count, last.filters),
)


THING.add(
    "cards from the top of <player's> library until (you exile|that player has exiled|they have exiled) cards with"
    " total mana value <number> or greater [this way]",
    lambda whose, total: TopUntil(whose, total, (), by_mana_value=True),
)
THING.add(
    "that player or a planeswalker (that player controls|they control)",
    lambda: Chosen(Union((THAT_PLAYER, Objects((OfType(CardType.PLANESWALKER), ControlledBy(THAT_PLAYER)))))),
)
THING.add(
    "all commanders you own from the command zone and from your graveyard",
    lambda: Objects(YOUR_COMMANDER, (Zone.COMMAND, Zone.GRAVEYARD), plural=True),
)
THING.add("the bottom card of <player's> library", lambda whose: BottomCards(ONE, whose))
THING.add(
    "all but the bottom [<number>] (card|cards) of <player's> library",
    lambda count, whose: BottomCards(count or ONE, whose, all_but=True),
)
THING.add(
    "the top <share> (your|their) library",
    lambda share: TopCards(share(Count(whole(Zone.LIBRARY, s.Actor()))), s.Actor()),
)
THING.add("<share> the <description>", lambda share, what: require(what.plural) or Chosen(what, share(Count(what))))
THING.add("the (player or planeswalker|player) <particular> ('s|is) attacking", AttackedBy)
THING.words({"any target of an opponent 's choice": Target(ANY_TARGET, by_opponent=True)})
THING.add(
    "all <description> they exiled this way",
    lambda what: Among(s.Recalled(Slot.EXILED), (*what.filters, OwnedBy(s.Actor())), moved=True),
)
THING.add("each <kinds together>", lambda objects: objects)
THING.words({"your commanders": Objects(YOUR_COMMANDER, ANYWHERE, plural=True)})
THING.add("the <description>", lambda what: require(what.contains(Extreme) and not what.plural) or Chosen(what))
THING.add(
    "[<:target>] [a|an] <bare description> of an opponent 's choice [<qualifiers>]",
    lambda target, what, tail: (Target if target else Chosen)(qualified_by(what, tail or ()), by_opponent=True),
)
THING.add(
    "<how many> <bare description> of their choice <qualifiers>",
    lambda how_many, what, tail: chosen(how_many, qualified_by(what, tail)),
)
THING.add(
    "[a number of] cards from the top of <player's> library equal to <amount>", lambda whose, n: TopCards(n, whose)
)


@THING("(a|an) <bare description> from each graveyard")
def _one_from_each(what: Objects) -> Selector:
    cards = placed(what, (Zone.GRAVEYARD, None))
    owners = Players(who=Compares(Count(narrowed(cards, OwnedBy(s.Actor()))), Comparison.AT_LEAST, ONE))
    return Chosen(narrowed(cards, AllDiffer(Aspect.CONTROLLER)), Count(owners))


THING.add("one or more <description>", lambda what: Chosen(what, ANY_NUMBER, Manner.ONE_OR_MORE))

THING.add("any target that isn't <attribute>", lambda test: Target(Union((EVERYONE, narrowed(DAMAGEABLE, Not(test))))))
THING.words({"the creature you chose or the card you revealed": s.Recalled(Slot.BEHELD)})


def _in_named_zones(objects: Objects) -> list[AnyOf]:
    """ "Cards in your graveyard destroyed this way" leaves out any that were exiled instead."""
    return [] if objects.places in (UNPLACED, BATTLEFIELD) else [AnyOf(tuple(map(WasIn, objects.zones)))]


@THING('[each of] (those|these) <"bare description>')
def _those(objects: Objects, words: str) -> Selector:
    """ "Those land cards" may be only some of the cards."""
    those = Pronoun(Refers.THOSE, words.split()[-1][:-1].lower())
    return Formerly(those, objects.filters) if objects.places == UNPLACED and objects.filters else those


THING.add(
    "cards from the top of <player's> library until <one indefinite> is revealed",
    lambda whose, last: TopUntil(whose, ONE, last.filters),
)
THING.add("the top <number> cards !(of)", lambda count: TopCards(count, s.Actor()))
THING.words({"any number of them": Chosen(Among(Pronoun(Refers.THOSE)), ANY_NUMBER, Manner.UP_TO)})
THING.add(
    'each of those <"bare description> <qualifier>', lambda what, words, test: Among(_those(what, words), (test,))
)
THING.add(
    "[each|a] <bare description> dealt damage this way !(would)",
    lambda what: require(what.places == BATTLEFIELD) or Among(s.Recalled(Slot.DAMAGED), what.filters),
)


@THING("<one indefinite> or <one indefinite> from among <group>")
def _either_from_among(one: Objects, other: Objects, group: Selector) -> Selector:
    require(one.places == other.places == UNPLACED)
    return Chosen(Among(group, (AnyOf((AllOf(one.filters), AllOf(other.filters))),)))


def _invariant(objects: Objects) -> bool:
    """Words such as "Merfolk" are their own plural."""
    return any(test in OWN_PLURALS for test in objects.filters[:1]) and objects.places == BATTLEFIELD


GROUP = Category[Selector]("group")
GROUP.words(
    {"(them|those cards|the (milled|revealed) cards|[the] cards (milled|revealed) this way)": Pronoun(Refers.THOSE)}
)
GROUP.words(
    {
        "(the|those) exiled cards": Pronoun(Refers.THOSE, "exiled"),
        "[the] cards exiled with ~": s.Linked(Relation.EXILED),
    }
)
GROUP.add(
    "[the] cards <:exiled|milled> this way", lambda done: Among(s.Recalled(Slot(done)), moved=True), fallback=True
)
AMONG = Category[Selector]("among")
AMONG.add("of <group>", Among)
AMONG.add('of those <"bare description>', lambda *noun: Among(_those(*noun)), fallback=True)
AMONG.add(
    "<description> exiled with (~|it) [with <feature>]",
    lambda objects, more: Among(s.Linked(Relation.EXILED), narrowed(objects, more).filters),
)
AMONG.add(
    "<description> <:milled|exiled|discarded|destroyed> this way",
    lambda objects, done: Among(s.Recalled(Slot(done)), (*objects.filters, *_in_named_zones(objects)), moved=True),
)
AMONG.add("<description> revealed this way", lambda objects: Among(Pronoun(Refers.THOSE, "revealed"), objects.filters))
AMONG.add("<description> put into (a|your|their) graveyard this way", lambda what: Among(buried(what), moved=True))
AMONG.add(
    "<description> (from|in) it [<qualifier>]",
    lambda what, more: require(what.places == UNPLACED) or Among(THAT_HAND, narrowed(what, more).filters),
)
AMONG.add("<description> drawn this way", lambda what: Among(s.Recalled(Slot.DRAWN), what.filters))
AMONG.add("<description> chosen this way", lambda what: Among(s.Recalled(Slot.PICKED), what.filters))
AMONG.add(
    "<description> they revealed this way",
    lambda what: Among(s.Recalled(Slot.REVEALED), (*what.filters, OwnedBy(THAT_PLAYER))),
)
AMONG.add(
    "<description> exiled with <particular>",
    lambda what, by: require(isinstance(by, Granter)) or Among(Objects((BroughtBy(by),), (Zone.EXILE,)), what.filters),
)
AMONG.add(
    "<description> from among <group> [<qualifier>]",
    lambda cards, group, more: require(cards.places == UNPLACED) or Among(group, narrowed(cards, more).filters),
)


# After "and", these words show that a new clause has begun rather than a second object.
_VERB = """gets|get|gains|gain|loses|lose|draws|draw|deals|discards|discard|may|can't|has|have|is|becomes|creates|create
|untap|tap|return|exile|search|mill|reveal|look|investigate|choose|chooses|take|takes|become|shuffle|add|adds|surveil
|returns|exiles|reveals|shuffles|assigns|investigates|untaps|searches|attacks|skips
|doesn't|fights|sacrifices|sacrifice|mills|put|puts|scry|'s|onto|into|on|to the battlefield|to your hand"""
THINGS = Category[Selector]("things")
_ONE = Category[Selector]("conjunct")
_ONE.add("<thing>", lambda what: what)
_ONE.add("<players>", lambda who: who, fallback=True)
THINGS.add("<conjunct>", lambda what: what)
THINGS.add(f"<conjunct> and <conjunct> !({_VERB.replace(chr(10), '')})", lambda *parts: Union(parts))
THINGS.add(
    f"<conjunct> , <conjunct> , [<conjunct> ,] and <conjunct> !({_VERB.replace(chr(10), '')})",
    lambda *parts: Union(tuple(filter(None, parts))),
)

SUBJECTS = Category[Selector]("subject")
SUBJECTS.add("<thing> [each]", lambda what: require(not isinstance(what, Chosen)) or what)
SUBJECTS.add("<thing> and <thing> [each]", lambda *parts: Union(parts))

# In a trigger or condition, "a creature" is any creature at all.
SOME = Category[Selector]("some")
SOME.add("<particular>", lambda what: what)
SOME.words({"your commander": Objects(YOUR_COMMANDER)})
SOME.add("<someone>", lambda who: who)
SOME.add("<indefinite>", lambda among: among)
SOME.add("(a|an) <targetable>", lambda among: among)
SOME.add("<someone> or <indefinite>", lambda *parts: Union(parts))
SOME.add("~ or (enchanted|equipped) <noun>", lambda _: Union((Source(), s.Attached())))
SOME.add("~ or (another|a|an) <description>", lambda objects: Union((Source(), another(objects))))
SOME.add(
    "(enchanted|equipped) <noun> or another <description>",
    lambda _, others: Union((s.Attached(), narrowed(others, Not(Is(s.Attached()))))),
)
SOME.words({"~ or a creature it 's paired with": Union((Source(), BothOfPair()))})
SOME.add("(either|one|any) of those <bare description>", lambda _: Pronoun(Refers.THOSE))
SOME.add("<description>", lambda objects: require(objects.plural) or objects)


SOME.add("<someone> and/or [one or more|a|an] <description>", lambda *parts: Union(parts))
SOME.add("(a|an) <player noun> who <player predicate>", lambda who, condition: replace(who, who=condition))


def in_zone(what: Selector, place: Place) -> Selector:
    """Says where "a card" is, as "discard" and "search" do."""
    if isinstance(what, Chosen):
        return replace(what, among=in_zone(what.among, place))
    if isinstance(what, Objects) and what.places == UNPLACED:
        return narrowed(replace(what, places=(place[0],)), OwnedBy(place[1] or s.Actor()))
    return what


def own(what: Selector) -> Selector:
    """Says that "a creature" is one that the player who chooses it controls, as "sacrifice" does."""
    if isinstance(what, Chosen | Enough) and isinstance(what.among, Objects):
        return replace(what, among=narrowed(what.among, ControlledBy(s.Actor())))
    return Union(tuple(map(own, what.parts))) if isinstance(what, Union) else what


def whole(zone: Zone, whose: Selector) -> Objects:
    return Objects((OwnedBy(whose),), (zone,), plural=True)


def cards_for(spells: Objects) -> Objects:
    """The cards that "an instant spell from your hand" would be cast from."""
    if spells.places != STACK:
        require(spells.places not in (UNPLACED, BATTLEFIELD))
        return spells
    zones = tuple(test.zone for test in spells.filters if isinstance(test, CastFrom))
    require(zones)
    return Objects(tuple(test for test in spells.filters if test != SPELL and not isinstance(test, CastFrom)), zones)
