"""Draw, search, reveal, look, scry."""

from msgspec.structs import replace

from domain.abilities.amounts import ANY_NUMBER, Number, Sum, ThatMuch
from domain.abilities.chosen_players import NotePlayer
from domain.abilities.described_objects import Objects
from domain.abilities.effects import library as lib
from domain.abilities.effects.flow import Choose, Select
from domain.abilities.filters import Is, Not, OfSubtype, OwnedBy
from domain.abilities.node import Effect, Filter, Node, Selector
from domain.abilities.picks import Chosen, Manner, Target
from domain.abilities.relations import OneForEach
from domain.abilities.selectors import Actor, Except, Players, Union, You
from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.events.terms import Zone
from domain.oracle.grammar.descriptions import UNPLACED, narrowed
from domain.oracle.grammar.forms import ACTION, verb, verbs
from domain.oracle.grammar.nouns import THAT_HAND, HowMany, chosen, in_zone
from domain.oracle.pronouns import SUBJECT, THAT_PLAYER, Topic
from domain.oracle.syntax import Category, require

verb("draw <number> [additional] (card|cards)", lib.Draw)
verb("draw [a number of] cards equal to <amount>", lib.Draw)
verb(
    "draw that many cards <:plus|minus> <integer>",
    lambda way, n: lib.Draw(Sum(ThatMuch(), Number(n if way == "plus" else -n))),
)
verb("draw another card", lambda: lib.Draw(Number(1)))
verb("shuffle [(your|their) library]", lib.Shuffle)
verb("scry <number>", lib.Scry)
verb("surveil <number>", lambda count: lib.Scry(count, surveil=True))
verb("reveal <objects>", lib.Reveal)
verb("look at <objects>", lambda what: lib.Reveal(what, privately=True))
verb(
    "choose <things>",
    lambda what: require(what.contains((Chosen, Target)) and THAT_HAND not in what.walk()) or Choose(what),
)
verb("choose each <description>", lambda what: Choose(replace(what, plural=True)))
verb("choose (a|an) <player noun> for ~ to remember", lambda who: NotePlayer(Chosen(who)))
verb(
    "choose (a|an) <player noun> other than <players> at random",
    lambda who, but: Select(Chosen(Except(who, Not(Is(but))), None, Manner.AT_RANDOM)),
)
verb("choose (a|an) <player noun> who <player predicate>", lambda who, so: Select(Chosen(replace(who, who=so))))
verb(
    "choose (a|an) <player noun> [<:at random>]",
    lambda who, randomly: Select(Chosen(who, None, Manner.AT_RANDOM if randomly else Manner.EXACTLY)),
)


@verbs("choose <how many> <description> from it [<qualifier>]")
def _from_hand(how_many: HowMany, what: Objects, more: Filter | None) -> Effect:
    return Select(in_zone(chosen(how_many, narrowed(what, *filter(None, [more]))), (Zone.HAND, THAT_PLAYER)))


WANTED = Category[Selector]("searched for")
"""A player need not find cards of a stated quality (CR 701.23b)."""


@WANTED("<indefinite> [, <indefinite>] [, <indefinite>] [,] (and|and/or) <indefinite>")
def _several(*kinds: Selector | None) -> Selector:
    return Union(tuple(_wanted((None, True), kind) for kind in kinds if kind))


@WANTED("<how many> <description>")
def _wanted(how_many: HowMany, what: Selector) -> Selector:
    require(isinstance(what, Objects) and what.places == UNPLACED)
    return chosen((how_many[0], how_many[1] or any(what.children())), what)


WANTED.add("<indefinite>", lambda what: _wanted((None, False), what))
WANTED.add(
    "a land card of each basic land type",
    lambda: _wanted((Number(5), True), Objects((OneForEach(tuple(map(OfSubtype, BASIC_LAND_TYPES))),), UNPLACED)),
)


@verbs("search that player 's <searched zones> for <searched for>")
def _search_theirs(where: tuple[tuple[Zone, ...], bool], wanted: Selector) -> Effect:
    return _search(Topic(THAT_PLAYER), where, wanted)


@verbs("search <player's> <searched zones> for <searched for>", fallback=True)
def _search(whose: Selector, where: tuple[tuple[Zone, ...], bool], wanted: Selector) -> Effect:
    own = whose in (You(), THAT_PLAYER)
    require(whose.specific or own)

    def placed(node: Node) -> Node:
        if isinstance(node, Objects):
            return narrowed(replace(node, places=where[0]), OwnedBy(Actor() if own else SUBJECT))
        return node.mapped(placed) if isinstance(node, Chosen | Union) else node

    return lib.Search(Actor() if own else Topic(whose), wanted.mapped(placed), where[1])


@verbs("search <player's> graveyard , hand , and library for all <description>")
def _search_for_all(whose: Selector, what: Objects) -> Effect:
    """Only in a hidden zone may a player fail to find one (CR 701.23b)."""
    require(whose.specific and what.places == UNPLACED)
    theirs = narrowed(what, OwnedBy(SUBJECT))
    hidden = Chosen(replace(theirs, places=(_LIBRARY, _HAND)), ANY_NUMBER, Manner.UP_TO)
    return lib.Search(Topic(whose), Union((replace(theirs, places=(_GRAVEYARD,)), hidden)))


SEARCHED = Category[tuple[tuple[Zone, ...], bool]]("searched zones")
_LIBRARY, _GRAVEYARD, _HAND = Zone.LIBRARY, Zone.GRAVEYARD, Zone.HAND
SEARCHED.words({"library": ((_LIBRARY,), False), "library and graveyard": ((_LIBRARY, _GRAVEYARD), False)})
SEARCHED.words({"(library and/or graveyard|graveyard and/or library)": ((_LIBRARY, _GRAVEYARD), True)})
SEARCHED.words({"graveyard , hand , and library": ((_LIBRARY, _GRAVEYARD, _HAND), False)})
SEARCHED.words({"(hand and/or library|library and/or hand)": ((_LIBRARY, _HAND), True)})
SEARCHED.words(
    {"(graveyard , hand , and/or library|library , hand , and/or graveyard)": ((_LIBRARY, _GRAVEYARD, _HAND), True)}
)
verb("draw up to <number> cards", lib.DrawUpTo)


ACTION.words({"choose another player": Select(Chosen(Players(others=True)))})
