"""What follows "if", "unless" and "as long as"."""

from msgspec.structs import replace

from domain.abilities import conditions as c
from domain.abilities.amounts import (
    ONE,
    ZERO,
    AmongPlayers,
    CombatsSoFar,
    Count,
    CountersOn,
    Distinct,
    LifeTotal,
    Number,
    Occurrences,
    Party,
    Period,
    StartingLife,
    Sum,
    Total,
    TurnsTaken,
    Variety,
)
from domain.abilities.conditions import Compares, During, Fits, Negated, TrueOf
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Did
from domain.abilities.filters import (
    Attacking,
    Blocking,
    Called,
    Comparison,
    ControlledBy,
    Is,
    IsCommander,
    Not,
    OwnedBy,
    PaidFor,
    Tapped,
)
from domain.abilities.groups import Among, Formerly, TopCards
from domain.abilities.node import Amount, Condition, Pattern, Selector
from domain.abilities.relations import AllDiffer, Aspect, MostAlike, is_extreme
from domain.abilities.selectors import (
    ActivePlayer,
    Actor,
    DefendingPlayer,
    Except,
    Linked,
    Players,
    Recalled,
    Source,
    You,
)
from domain.events.facts import Relation
from domain.events.slots import Slot
from domain.events.terms import Step, Zone
from domain.oracle.grammar.descriptions import UNPLACED, narrowed, placed
from domain.oracle.grammar.happenings import MAIN_PHASES
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS, whole
from domain.oracle.grammar.numbers import Bound
from domain.oracle.grammar.players import OTHER_PLAYERS
from domain.oracle.grammar.qualifiers import shares
from domain.oracle.pronouns import THAT_PLAYER, Other, Pronoun, Refers
from domain.oracle.syntax import Category, require

COMBAT = tuple(Step)[list(Step).index(Step.BEGIN_COMBAT) : list(Step).index(Step.POSTCOMBAT_MAIN)]
SOME: Bound = (Comparison.AT_LEAST, ONE)


def counts(bound: Bound, what: Selector) -> Condition:
    return Compares(Count(what), *bound)


def happened(pattern: Pattern, period: Period, bound: Bound = SOME) -> Condition:
    return Compares(Occurrences(pattern, period), *bound)


# "Three or more artifacts", "another Elf".
Existing = tuple[Bound, Objects]
EXISTING = Category[Existing]("existing")
EXISTING.add("<quantity> <description>", lambda *both: both)
EXISTING.add("another <description>", lambda objects: (SOME, narrowed(objects, Other())))
EXISTING.add("<indefinite>", lambda what: require(isinstance(what, Objects)) or (SOME, what))
EXISTING.words({"your commander": (SOME, Objects((IsCommander(), OwnedBy(You()))))})


def controls(existing: Existing) -> Condition:
    match existing:
        case bound, Objects((*tests, AllDiffer(aspect))) as what:
            among = replace(what, filters=(*tests, ControlledBy(Actor())))
            return Compares(Distinct(Variety[f"{aspect.name}S"], among), *bound)
    return counts(existing[0], narrowed(existing[1], ControlledBy(Actor())))


# With whom a player is compared, and whether with all of them or with any one.
RIVAL = Category[tuple[Selector, bool]]("rival")
RIVAL.words({"you [do]": (You(), True), "each opponent": (OPPONENTS, True), "an opponent": (OPPONENTS, False)})
RIVAL.words({"defending player": (DefendingPlayer(), True), "each other player": (OTHER_PLAYERS, True)})
RIVAL.words({"(attacking player|the attacking player)": (ActivePlayer(), True)})


def _against(way: str, amount: Amount, rival: tuple[Selector, bool]) -> Condition:
    who, everyone = rival
    comparison = Comparison.MORE if way == "more" else Comparison.LESS
    return Compares(amount, comparison, AmongPlayers(amount, who, greatest=everyone is (way == "more")))


# What is so of a player, who is the actor.
IS = Category[Condition]("player predicate")
IS.add("(control|controls) <existing>", controls)
IS.add("(control|controls) <existing> and <existing>", lambda *both: c.Both(*map(controls, both)))
IS.add("(don't|doesn't) control <existing>", lambda existing: Negated(controls(existing)))

IS.add(
    "(control|controls) <particular>",
    lambda what: c.Both(c.IsIn(what, Zone.BATTLEFIELD), Fits(what, (ControlledBy(Actor()),))),
)
IS.add(
    "(control|controls) <bare description> named <card name> and <card name>",
    lambda what, *names: c.Both(*(controls((SOME, narrowed(what, Called(name)))) for name in names)),
)
IS.add(
    "(own|owns) <existing>",
    lambda e: require(e[1].places != UNPLACED) or counts(e[0], narrowed(e[1], OwnedBy(Actor()))),
)
IS.add("has <quantity> cards in their graveyard", lambda bound: counts(bound, whole(Zone.GRAVEYARD, Actor())))
IS.add("(have|has) <bound> life", lambda bound: Compares(LifeTotal(Actor()), *bound))
IS.add("(have|has) <quantity> (card|cards) in hand", lambda bound: counts(bound, whole(Zone.HAND, Actor())))
IS.add(
    "(have|has) <existing>",
    lambda e: require(len(e[1].places) == 1 and e[1].zones != (Zone.BATTLEFIELD,)) or counts(*e),
    fallback=True,
)
IS.add("(have|has) <quantity> <counters>", lambda bound, kind: Compares(CountersOn(kind, Actor()), *bound))
IS.add("(have|has) <bound> opponents", lambda bound: counts(bound, OPPONENTS))
IS.words({"(is|are|'re) poisoned": Compares(CountersOn("poison", Actor()), *SOME)})
IS.words({"have a full party": Compares(Party(), Comparison.EXACTLY, Number(4))})

IS.add(
    "(control|controls) <:more|fewer> <description> than <rival>",
    lambda way, what, rival: _against(way, Count(narrowed(what, ControlledBy(Actor()))), rival),
)
IS.add("(have|has) <:more|less> life than <rival>", lambda way, rival: _against(way, LifeTotal(Actor()), rival))
IS.add(
    "(have|has) <:more|fewer> cards in [their] hand than <rival>",
    lambda way, rival: _against(way, Count(whole(Zone.HAND, Actor())), rival),
)
IS.add(
    "(control|controls) the <description> or tied for the greatest <statistic>",
    lambda what, statistic: require(is_extreme(what, True, statistic)) or controls((SOME, what)),
)
IS.add("controlled <particular>", lambda what: require(what != Source()) or Fits(what, (ControlledBy(Actor()),)))
IS.words({"(does|did)": Did(Actor()), "(doesn't|can't|didn't)": Negated(Did(Actor()))})
IS.add(
    "(have|has) at least <integer> life more than (your|their) starting life total",
    lambda more: Compares(LifeTotal(Actor()), Comparison.AT_LEAST, Sum(StartingLife(), Number(more))),
)
IS.add(
    "(control|controls) the most <description> [or is tied for the most]",
    lambda what: Compares(
        Count(mine := narrowed(what, ControlledBy(Actor()))), Comparison.AT_LEAST, AmongPlayers(Count(mine), EVERYONE)
    ),
)
IS.add(
    "(control|controls) <bound> <bare description> with the same name [as one another]",
    lambda bound, what: Compares(MostAlike(Aspect.NAME, narrowed(what, ControlledBy(Actor()))), *bound),
)
CONDITION = Category[Condition]("one condition")


@CONDITION("!(each|your opponents|players|opponents|all|<someone> (does|doesn't|can't) ,) <someone> <player predicate>")
def _of_player(who: Selector, predicate: Condition) -> Condition:
    if who != You() or predicate.contains((AmongPlayers, Players)):
        return TrueOf(who, predicate)
    return predicate.substituted(Actor(), who)


CONDITION.add("each <player noun> <player predicate>", lambda who, so: Negated(TrueOf(who, Negated(so))))
CONDITION.add("no opponent <player predicate>", lambda predicate: Negated(TrueOf(OPPONENTS, predicate)))
CONDITION.add("there (is|are|'s) <existing>", lambda existing: counts(*existing))
CONDITION.add("<existing> (is|are) in <place>", lambda e, place: counts(e[0], placed(e[1], place)))
CONDITION.add("<existing> (is|are) on the battlefield", lambda existing: counts(*existing))
CONDITION.add("there are <bound> <variety> among <description>", lambda n, *among: Compares(Distinct(*among), *n))
CONDITION.add(
    "there (is|are) <quantity> <counters of any kind> (on <particular>|among <description>)",
    lambda bound, kind, on: Compares(CountersOn(kind or None, on), *bound),
)
CONDITION.add("<amount> (is|was) <bound>", lambda amount, bound: Compares(amount, *bound))
CONDITION.add("<particular> (is|'s|was) <attribute>", lambda what, test: Fits(what, (test,)))
CONDITION.add("<particular> (isn't|'s not|is not|wasn't) <attribute>", lambda what, test: Fits(what, (Not(test),)))
CONDITION.add("<particular> (has|had) <feature>", lambda what, test: Fits(what, (test,)))
CONDITION.add("<particular> (doesn't|didn't) have <feature>", lambda what, test: Fits(what, (Not(test),)))
CONDITION.add(
    "<particular> remains tapped", lambda what: c.Both(c.IsIn(what, Zone.BATTLEFIELD), Fits(what, (Tapped(),)))
)
CONDITION.add("<particular> (is|'s|remains) on the battlefield", lambda what: c.IsIn(what, Zone.BATTLEFIELD))
CONDITION.add("<particular> (is|'s) in your graveyard", lambda what: c.IsIn(what, Zone.GRAVEYARD))
CONDITION.words({"~ is in the command zone": c.IsIn(Source(), Zone.COMMAND)})
CONDITION.add(
    "<description> (have|has) total <statistic> <bound>", lambda what, of, bound: Compares(Total(of, what), *bound)
)
CONDITION.add("<existing> (is|are) <attribute>", lambda e, test: counts(e[0], narrowed(e[1], test)))
CONDITION.add("<particular> shares a <aspect> with <some>", lambda what, *shared: Fits(what, (shares(*shared),)))
CONDITION.add(
    "<player's> <:library|graveyard|hand> has <quantity> cards in it",
    lambda whose, zone, n: require(whose.specific) or counts(n, whole(Zone(zone), whose)),
)
CONDITION.add("<amount> (is|was) <integer> !(or)", lambda amount, n: Compares(amount, Comparison.EXACTLY, Number(n)))
CONDITION.add("(a player|an opponent|any player) does", Did, fallback=True)
CONDITION.words({"no one does": Negated(Did())})


CONDITION.words(
    {"you cast (~|it) during your main phase": c.Both(c.WasCast(Source(), by=You()), During(You(), MAIN_PHASES))}
)
CONDITION.add("<particular> escaped", lambda what: Fits(what, (PaidFor("escape"),)))
CONDITION.add(
    "~ (is|'s) in <place> or on the battlefield",
    lambda place: c.Either(c.IsIn(Source(), place[0]), c.IsIn(Source(), Zone.BATTLEFIELD)),
)
CONDITION.words(
    {
        "it 's the first combat phase of the turn": c.Both(
            During(EVERYONE, COMBAT), Compares(CombatsSoFar(), Comparison.EXACTLY, ONE)
        )
    }
)
CONDITION.add("<existing> (is|are) exiled with ~", lambda e: counts(e[0], Among(Linked(Relation.EXILED), e[1].filters)))


@CONDITION("it <:'s not|isn't|'s> <player's> <:turn|main phase|combat phase>")
def _at_this_time(verb: str, whose: Selector, time: str) -> Condition:
    during = During(whose, {"turn": (), "main phase": MAIN_PHASES, "combat phase": COMBAT}[time])
    return during if verb == "'s" else Negated(during)


CONDITION.words({"(you|they|the player|that player) (do|does)": Did()})
CONDITION.words({"(you|they|the player|that player) (don't|doesn't|can't)": Negated(Did())})
CONDITION.add("(its|~ 's) <:evoke|dash|surge|spectacle|blitz> cost was paid", c.CostPaid)
CONDITION.add("you cast <particular> [<cast from>]", lambda what, zone: c.WasCast(what, zone, You()))
CONDITION.add("you didn't cast <particular> [<cast from>]", lambda what, zone: Negated(c.WasCast(what, zone, You())))
CONDITION.add("<particular> was cast [<cast from>]", c.WasCast)
CONDITION.add("<particular> wasn't cast [<cast from>]", lambda *cast: Negated(c.WasCast(*cast)))
CONDITION.add(
    "<particular> was cast from anywhere other than your hand",
    lambda what: c.Both(c.WasCast(what), Negated(c.WasCast(what, Zone.HAND))),
)
CONDITION.add(
    "(it 's|this is) your first , second , or third turn of the game",
    lambda: c.Both(During(You()), Compares(TurnsTaken(), Comparison.AT_MOST, Number(3))),
)
CONDITION.add("<particular> (is|'s) exiled", lambda what: c.IsIn(what, Zone.EXILE))
CONDITION.words(
    {
        "you 're the defending player": TrueOf(
            DefendingPlayer(), Compares(Count(Except(Actor(), Is(You()))), Comparison.EXACTLY, ZERO)
        )
    }
)
CONDITION.add("there are cards exiled with (~|it)", lambda: counts(SOME, Linked(Relation.EXILED)))
CONDITION.words(
    {
        "no opponent has more life than that player": Compares(
            AmongPlayers(LifeTotal(Actor()), OPPONENTS), Comparison.AT_MOST, LifeTotal(THAT_PLAYER)
        )
    }
)
CONDITION.add("your opponents control <existing>", lambda e: counts(e[0], narrowed(e[1], ControlledBy(OPPONENTS))))
CONDITION.add(
    "the top card of your library is <attribute>", lambda test: counts(SOME, Among(TopCards(ONE, You()), (test,)))
)
CONDITION.add(
    "a <:graveyard|library> has <bound> cards in it",
    lambda zone, bound: TrueOf(EVERYONE, counts(bound, whole(Zone(zone), Actor()))),
)
CONDITION.add(
    "there (are|were) <integer> <variety> among <description>",
    lambda n, *among: Compares(Distinct(*among), Comparison.AT_LEAST, Number(n)),
)
CONDITION.add(
    "there were <bound> <variety> among the sacrificed permanents",
    lambda bound, variety: Compares(Distinct(variety, Recalled(Slot.SACRIFICED)), *bound),
)
CONDITION.add(
    "<particular> (is|'s) <:attacking|blocking> alone",
    lambda what, how: c.Both(
        Fits(what, (test := Attacking() if how == "attacking" else Blocking(),)),
        counts((Comparison.EXACTLY, ONE), Objects((test,))),
    ),
)
CONDITION.add(
    "<bound> of those creatures are attacking <some>",
    lambda bound, whom: counts(bound, Formerly(Pronoun(Refers.THOSE), (Attacking(whom),))),
)
CONDITION.add("any of those cards remain exiled", lambda: c.IsIn(Pronoun(Refers.THOSE), Zone.EXILE))
CONDITION.add(
    "<existing> (has|have) <feature>",
    lambda e, test: require(e[1].places == (Zone.BATTLEFIELD,)) or counts(e[0], narrowed(e[1], test)),
)
CONDITION.add("there are <bound> cards exiled with ~", lambda bound: counts(bound, Among(Linked(Relation.EXILED))))
CONDITION.words({"you pay !(!(,))": Did()})  # Only before a comma: "unless you pay {2}" names a cost.
_ORIGIN = Category[Zone]("cast from")
_ORIGIN.add("from (your|a) <:hand|graveyard>", Zone)
_ORIGIN.words({"from exile": Zone.EXILE})


CONDITIONS = Category[Condition]("condition")
CONDITIONS.add("<one condition>", lambda condition: condition)
CONDITIONS.add("<one condition> and [if] <one condition>", c.Both)
CONDITIONS.add("<one condition> or [if] <one condition>", c.Either)
