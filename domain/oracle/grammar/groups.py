"""Named groups, blocks of sentences and loops: the means by which a restatement spells out a long process."""

from msgspec.structs import replace

from domain.abilities.amounts import Count
from domain.abilities.conditions import Compares
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import May, Select
from domain.abilities.effects.in_turn import InTurn
from domain.abilities.filters import Is, Not
from domain.abilities.groups import Formerly
from domain.abilities.named_groups import Grouped, Grouping, InGroup, NotedIn, NoteGroup
from domain.abilities.node import Effect, Selector
from domain.abilities.picks import Chosen
from domain.abilities.selectors import Except, PlayersAmong, Union
from domain.events.slots import Slot
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import UNPLACED
from domain.oracle.grammar.forms import CLAUSE, by, verb
from domain.oracle.grammar.nouns import AMONG, GROUP, MOVED, PARTICULAR, SOME, THING
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.sentences import EACH, SENTENCE
from domain.oracle.syntax import Category, require

NAME = Category[Slot]("named group")
NAME.add("the <:first|second|third> group", lambda nth: Slot(f"{nth} group"))
NAME.words({"the (first|chosen) pile": Slot.PILE, "the (second|other) pile": Slot.OTHER_PILE})

_MEMBERS = Category[Selector]("members")
_MEMBERS.add("<things>", lambda what: what)
_MEMBERS.add("the <those moved>", lambda what: what, fallback=True)
_MEMBERS.words({"nothing": Union(())})
verb("note <members> as <named group>", NoteGroup)
verb("add <members> to <named group>", lambda what, name: NoteGroup(what, name, Grouping.ADD))
verb("remove <members> from <named group>", lambda what, name: NoteGroup(what, name, Grouping.REMOVE))
verb("consider <things>", Select)
verb(
    "choose (a|an) <player noun> not in <named group>",
    lambda who, name: Select(Chosen(Except(who, Not(Is(Grouped(name)))))),
)

IN_GROUP = Category[InGroup]("in a named group")


@IN_GROUP("<description> in <named group>")
def _in_group(what: Objects, name: Slot) -> InGroup:
    return InGroup(Grouped(name), what.filters, places=() if what.places == UNPLACED else what.places)


AMONG.add("<in a named group>", lambda members: members)
GROUP.add("<named group>", Grouped)
THING.add("<named group>", lambda name: InGroup(Grouped(name)))
PARTICULAR.add("the one in <named group>", Grouped)
SOME.add("(a|an) <in a named group>", lambda members: members)
MOVED.add("<description> noted in <named group>", lambda what, name: Formerly(NotedIn(name), what.filters))
QUALIFIER.add("not in <named group>", lambda name: Not(Is(Grouped(name))))
COUNTED.add("<in a named group>", Count)
COUNTED.add("players in <named group>", lambda name: Count(PlayersAmong(Grouped(name))))
CONDITION.add("there (is|are) <quantity> <in a named group>", lambda bound, members: Compares(Count(members), *bound))
PLAYERS.add("each player in <named group>", lambda name: PlayersAmong(Grouped(name)))

Category[bool]("opening").token(lambda token: token == "[" or None)
Category[bool]("closing").token(lambda token: token == "]" or None)
CLAUSE.add("do the following <opening> <instructions> <closing>", lambda _, effect, __: effect)
CLAUSE.add(
    '<players> may do the following <opening> <"instructions> <closing>',
    lambda who, _, effect, words, __: by(who, May(effect, words.rstrip("."))),
)

EACH.add("<in a named group>", lambda members: members)
EACH.add("player in <named group>", lambda name: PlayersAmong(Grouped(name)))


@SENTENCE("for each <each> in turn [<:, starting with you|, in the order of your choice>] , <sentence>")
def _in_turn(what: Selector, order: str | None, effect: Effect) -> InTurn:
    require(order is None or what.means_players is order.endswith("you"))
    what = replace(what, plural=True) if isinstance(what, Objects) else what
    return InTurn(what, effect, bool(order) and what.means_players, bool(order) and not what.means_players)


SENTENCE.add(
    "for each <each> in turn , in the order that their controllers choose , <sentence>",
    lambda what, effect: require(not what.means_players) or replace(_in_turn(what, None, effect), in_their_order=True),
)
