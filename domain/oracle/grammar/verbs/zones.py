"""Destroy, exile, return, put, sacrifice, discard, counter."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from domain.abilities.amounts import ANY_NUMBER, Count, Half
from domain.abilities.described_objects import Objects
from domain.abilities.effects import zones as z
from domain.abilities.effects.countering import Counter
from domain.abilities.effects.flow import OneOf, Select, Sequence
from domain.abilities.effects.library_ends import PutAtEitherEnd
from domain.abilities.filters import IsCommander, Not, OwnedBy
from domain.abilities.groups import TopCards, Within
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.picks import Chosen, Manner, Target
from domain.abilities.selectors import Actor, Players, SourceIn, Union, You
from domain.events.terms import Zone
from domain.oracle.grammar.descriptions import Place, narrowed, placed
from domain.oracle.grammar.forms import CLAUSE, verb, verbs
from domain.oracle.grammar.nouns import in_zone, own, whole
from domain.oracle.pronouns import SUBJECT, THAT_PLAYER, Topic
from domain.oracle.syntax import Category, require
from domain.rules.zones.zone_changes import BOTTOM

OBJECTS = Category[Selector]("objects")


@OBJECTS("~ and <thing>")
def _source_and(other: Selector) -> Selector:
    """In "~ and target land card from your graveyard", both are there."""
    require(isinstance(other, Target) and other.among.zones == (Zone.GRAVEYARD,) and OwnedBy(You()) in other.walk())
    return Union((SourceIn(Zone.GRAVEYARD), other))


OBJECTS.add("<things>", lambda what: require(not _any_player(what)) or what)
OBJECTS.add(
    "<things> of their choice", lambda what: require(what.contains(Chosen) and not what.contains(Target)) or what
)
OBJECTS.add("~ from <place>", lambda place: SourceIn(place[0]))
OBJECTS.add("<particular> from <place>", lambda what, place: Within(what, place[0]), fallback=True)
OBJECTS.add("<place>", lambda place: require(place[0] is not Zone.EXILE) or _all_in(place))
OBJECTS.add("each <player noun> 's graveyard", lambda whose: _all_in((Zone.GRAVEYARD, whose)))
OBJECTS.add(
    "<player's> hand and graveyard", lambda whose: Objects((OwnedBy(whose),), (Zone.HAND, Zone.GRAVEYARD), True)
)
OBJECTS.add(
    "any number of target players ' graveyards", lambda: whole(Zone.GRAVEYARD, Target(Players(), ANY_NUMBER, True))
)
OBJECTS.add("a number of <description> equal to <amount>", lambda what, count: Chosen(what, count))
OBJECTS.add("[all] the cards (in|from) <place>", lambda place: _all_in(place))


OBJECTS.add(
    "<thing> and <place>", lambda what, place: require(place[0] is Zone.GRAVEYARD) or Union((what, _all_in(place)))
)


@OBJECTS("<pair part> <:and|and/or> <pair part> (from|in) <place>")
def _both_from(first: Target | Chosen, joint: str, second: Target | Chosen, place: Place) -> Selector:
    """ "A creature card and a land card from your graveyard"."""
    parts = (replace(part, among=placed(cast(Objects, part.among), place)) for part in (first, second))
    optional = joint == "and/or"
    return Union(
        tuple(replace(part, manner=Manner.UP_TO) if optional and isinstance(part, Chosen) else part for part in parts)
    )


PAIR_PART = Category[Selector]("pair part")
PAIR_PART.add("(a|an) <bare description>", Chosen)
PAIR_PART.add("[<:up to one>] target <bare description>", lambda optional, what: Target(what, optional=bool(optional)))


def _any_player(what: Selector) -> bool:
    return what.means_players or (isinstance(what, Union) and any(map(_any_player, what.parts)))


def _all_in(place: Place) -> Selector:
    return whole(place[0], place[1] or Players())


verb("destroy <objects>", z.Destroy)
verb(
    "exile <objects> [<:face down>] [with <number> <counters> on (it|them|each of them)] [<:until ~"
    " leaves the battlefield>]",
    lambda what, down, count, kind, until: z.Exile(what, bool(until), bool(down), kind or "", count),
)
verb("exile <objects> in a shuffled face-down pile", lambda what: z.Exile(what, face_down=True, shuffled=True))
verb("sacrifice <objects>", lambda what: z.Sacrifice(own(what)))
verb("discard <objects>", lambda what: z.Discard(in_zone(what, (Zone.HAND, None))))
verb("mill <number> (card|cards)", lambda count: z.Mill(TopCards(count, Actor())))
verb("mill cards equal to <amount>", lambda count: z.Mill(TopCards(count, Actor())))
verb(
    "mill half (your|their) library <rounded>",
    lambda up: z.Mill(TopCards(Half(Count(whole(Zone.LIBRARY, Actor())), up), Actor())),
)
verb("discard cards equal to <amount>", lambda count: z.Discard(Chosen(whole(Zone.HAND, Actor()), count)))
verb("counter <objects>", Counter)

Destination = Callable[[Selector], Effect]
TO = Category[Destination]("destination")
OWNERS = "((its|his|her) owner 's|their owners '|their owner 's|your|their|that player 's)"
TO.words({f"(to|into) {OWNERS} (hand|hands)": lambda what: z.Put(what, Zone.HAND)})
TO.words({f"(to|into) {OWNERS} (graveyard|graveyards)": lambda what: z.Put(what, Zone.GRAVEYARD)})
TO.words({"(to|into) the command zone": lambda what: z.Put(what, Zone.COMMAND)})
LIBRARY = f"({OWNERS}|that) (library|libraries)"
ORDER = Category[z.Order]("order")
ORDER.words({"in any order": z.Order.OWNERS_CHOICE, "in a random order": z.Order.RANDOM})


@TO(f"[back] on <:top|the bottom> [of {LIBRARY}] [<order>]")
def _end_of_library(end: str, order: z.Order | None) -> Destination:
    return lambda what: z.PutIntoLibrary(what, 0 if end == "top" else BOTTOM, order or z.Order.OWNERS_CHOICE)


TO.words({"back in any order": z.PutIntoLibrary})
TO.add(f"into {LIBRARY} <ordinal> from the top", lambda nth: lambda what: z.PutIntoLibrary(what, nth - 1))
CONTROL = "[under <:your|its owner 's|his owner 's|her owner 's|their owners '|their owner 's> control]"


@TO(
    f"(to|onto) the battlefield [<:tapped and attacking|tapped>] {CONTROL} [<:tapped and attacking|tapped>]"
    " [with <number> [additional] <counters> on (it|them|him|her)] [attached to <other things>]"
)
def _battlefield(
    how: str | None, whose: str | None, late: str | None, count: Amount | None, kind: str | None, host: Selector | None
) -> Destination:
    how, owner = how or late or "", whose not in (None, "your")
    return lambda what: z.PutOntoBattlefield(
        what, owner, bool(how), "attacking" in how, kind or "", count, attached_to=host
    )


TO.words(
    {
        "onto the battlefield tapped and attacking (that player|that opponent)": lambda what: z.PutOntoBattlefield(
            what, tapped=True, attacking=True, against=THAT_PLAYER
        ),
        "onto the battlefield attacking": lambda what: z.PutOntoBattlefield(what, attacking=True),
        "on top of their owners ' libraries , then those players shuffle [their libraries]": lambda what: (
            z.PutIntoLibrary(what, order=z.Order.SHUFFLED)
        ),
    }
)


verb("return <objects> <destination>", lambda what, to: to(what))
verb("return <destination> <objects>", lambda to, what: to(what))
verb("put <objects> <destination>", lambda what, to: to(what))
verb("put <destination> <objects>", lambda to, what: to(what))
verb(
    "put <placing> [, <placing>] [,] and <placing>", lambda *moves: Sequence(tuple(filter(None, moves))), fallback=True
)
Category[Effect]("placing").add("<objects> <destination>", lambda what, to: to(what))


@verbs(f"put <objects> on (their|your) choice of the top or bottom of {LIBRARY}")
def _either_end(what: Selector) -> Effect:
    ends = (z.PutIntoLibrary(SUBJECT), z.PutIntoLibrary(SUBJECT, BOTTOM))
    return Sequence((Select(Topic(what)), OneOf(ends, ("Top", "Bottom"))))


CLAUSE.add(
    "for each <description> , its owner puts it on their choice of the top or bottom of their library",
    lambda what: require(what.zones == (Zone.BATTLEFIELD,)) or PutAtEitherEnd(replace(what, plural=True)),
)
CLAUSE.add("the owners of <objects> each choose the top or bottom of their library for them", PutAtEitherEnd)
verb(f"shuffle <objects> into {LIBRARY}", lambda what: z.PutIntoLibrary(what, order=z.Order.SHUFFLED))
verb(
    "put your commander into your hand from the command zone",
    lambda: z.Put(Chosen(Objects((IsCommander(), OwnedBy(You())), (Zone.COMMAND,))), Zone.HAND),
)
verb(
    "put <objects> into your hand or graveyard",
    lambda what: Sequence(
        (Select(Topic(what)), OneOf((z.Put(SUBJECT, Zone.HAND), z.Put(SUBJECT, Zone.GRAVEYARD)), ("Hand", "Graveyard")))
    ),
)
verb(
    "return <objects> <destination> except for <nouns>",
    lambda what, to, kinds: require(isinstance(what, Objects)) or to(narrowed(what, Not(kinds.filter))),
)


@verbs(f"put <objects> into {LIBRARY} second from the top or on the bottom")
def _second_or_last(what: Selector) -> Effect:
    ends = (z.PutIntoLibrary(SUBJECT, 1), z.PutIntoLibrary(SUBJECT, BOTTOM))
    return Sequence((Select(Topic(what)), OneOf(ends, ("Second from the top", "Bottom"))))


verb(
    "put <particular> and <thing> <destination>",
    lambda first, second, to: to(Union((first, second))),
)
verb(f"shuffle <thing> and <thing> into {LIBRARY}", lambda *both: z.PutIntoLibrary(Union(both), order=z.Order.SHUFFLED))
