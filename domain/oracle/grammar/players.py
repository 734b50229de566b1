"""Noun phrases for players."""

from msgspec.structs import replace

from domain.abilities import selectors as s
from domain.abilities.amounts import AmongPlayers, Count, LifeTotal
from domain.abilities.conditions import Compares
from domain.abilities.described_objects import Objects
from domain.abilities.filters import Comparison, ControlledBy, Is, Not
from domain.abilities.node import Amount, Condition, Selector
from domain.abilities.picks import Chosen, Target
from domain.abilities.selectors import Players, Union, You
from domain.events.facts import Relation
from domain.events.slots import Slot
from domain.events.terms import Zone
from domain.oracle.grammar.descriptions import CREATURE, narrowed
from domain.oracle.grammar.nouns import ALL_BUT_YOU, EVERYONE, OPPONENTS, THING, whole
from domain.oracle.pronouns import NAMED_PLAYER, THAT_PLAYER, Other, Pronoun, Refers
from domain.oracle.syntax import Category, require

_PLAYER = Category[Selector]("player noun")
_PLAYER.words({"(player|players)": EVERYONE, "(opponent|opponents)": OPPONENTS})

PLAYERS = Category[Selector]("players")
PLAYERS.words({"you": You(), "(they|the player)": THAT_PLAYER, "that (player|opponent)": NAMED_PLAYER})
PLAYERS.words({"(each player|players|all players)": EVERYONE})
PLAYERS.words({"(each opponent|your opponents|each of your opponents|opponents)": OPPONENTS})
PLAYERS.words({"each other player": ALL_BUT_YOU})
PLAYERS.words({"[the] defending player": s.DefendingPlayer(), "the active player": s.ActivePlayer()})
PLAYERS.words(
    {"enchanted (player|opponent)": s.Attached(player=True), "the chosen player": s.Linked(Relation.CHOSEN_PLAYER)}
)
PLAYERS.words({"the last chosen player": s.Linked(Relation.CHOSEN_PLAYER)})
PLAYERS.add("target <player noun>", Target)
PLAYERS.add("<object's> controller", s.ControllerOf)
PLAYERS.add("<object's> owner", s.OwnerOf)
PLAYERS.add("each <player noun> who <player predicate>", lambda players, condition: replace(players, who=condition))
PLAYERS.add(
    "the <:controller|owner> of <things>", lambda how, of: (s.ControllerOf if how == "controller" else s.OwnerOf)(of)
)
PLAYERS.words(
    {
        "(that player or that (planeswalker|permanent) 's controller"
        "|that permanent 's controller or that player)": s.ControllerOf(Pronoun(Refers.TARGET))
    }
)
PLAYERS.add("target <player noun> who <player predicate>", lambda who, condition: Target(replace(who, who=condition)))
PLAYERS.add("<how many> target <player noun> [each]", lambda n, who: Target(who, *n))
PLAYERS.add(
    "<how many> target <player noun> other than <players> each",
    lambda n, who, but: Target(s.Except(who, Not(Is(but))), *n),
)
PLAYERS.add("target <player noun> other than <players>", lambda who, but: Target(s.Except(who, Not(Is(but)))))
PLAYERS.add("another target <player noun>", lambda who: Target(s.Except(who, Other())))
PLAYERS.add("each <player noun> other than <players>", lambda who, but: s.Except(who, Not(Is(but))))
PLAYERS.words({"each other opponent": s.Except(OPPONENTS, Not(Is(THAT_PLAYER)))})
PLAYERS.words({"(the attacking player|that attacking player|the player whose turn it is)": s.ActivePlayer()})
PLAYERS.add("you and <players> each", lambda others: Union((You(), others)))
_YOUR_TEAM = s.TeamOf(You())
PLAYERS.words({"(your team|each player on your team)": _YOUR_TEAM, "the active team": s.ActiveTeam()})
PLAYERS.words({"each of your teammates": s.Except(_YOUR_TEAM, Not(Is(You())))})
PLAYERS.add(
    "each <player noun> dealt damage this way",
    lambda who: require(who == EVERYONE) or s.PlayersAmong(s.Recalled(Slot.DAMAGED)),
)

# Where any one of the players will do: in a trigger, a condition or a description.
SOMEONE = Category[Selector]("someone")
SOMEONE.words({"(a player|any player)": EVERYONE, "(an opponent|one of your opponents)": OPPONENTS})
SOMEONE.words({"another player": ALL_BUT_YOU})
SOMEONE.add("<players>", lambda players: players)

PLAYERS_ = Category[Selector]("player's")
PLAYERS_.words({"your": You(), "(their|his or her)": THAT_PLAYER, "your opponents '": OPPONENTS})
PLAYERS_.add("<someone> 's", lambda players: players)

PLAYERS.add("the player (with|who has|who controls) the most <measure>", lambda amount: s.ThePlayer(_leads(amount)))
PLAYERS.words({"each of that player 's opponents": s.opponents_of(THAT_PLAYER)})
PLAYERS.add(
    "each <player noun> with <bound> life", lambda who, bound: replace(who, who=Compares(LifeTotal(s.Actor()), *bound))
)

SOMEONE.add(
    "the player with the most life or tied for most life",
    lambda: Players(who=_leads(LifeTotal(s.Actor()), Comparison.AT_LEAST)),
)
MEASURE = Category[Amount]("measure")
MEASURE.words({"life": LifeTotal(s.Actor()), "cards in hand": Count(whole(Zone.HAND, s.Actor()))})
MEASURE.add("<bare description>", lambda what: Count(narrowed(what, ControlledBy(s.Actor()))))
OTHER_PLAYERS = s.Except(EVERYONE, Not(Is(s.Actor())))


def _leads(amount: Amount, comparison: Comparison = Comparison.MORE) -> Condition:
    return Compares(amount, comparison, AmongPlayers(amount, OTHER_PLAYERS))


THING.words({"a creature or player of your choice": Chosen(Union((Objects((CREATURE,)), EVERYONE)))})
