"""What follows "if", "unless" and "as long as"."""

from functools import reduce

from msgspec.structs import replace

from domain.abilities import conditions as c
from domain.abilities import patterns as p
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
    ThatMuch,
    TimesActivated,
    TimesPaid,
    TimesResolved,
    Total,
    TurnNumber,
    TurnsTaken,
    Variety,
    X,
)
from domain.abilities.combat_patterns import Attackers, AttackingPower, Attacks, DealsDamage
from domain.abilities.conditions import Compares, During, Fits, Negated, TrueOf
from domain.abilities.effects.flow import Did
from domain.abilities.filters import (
    AttachedTo,
    Attacking,
    Blocking,
    Comparison,
    ControlledBy,
    Is,
    IsCommander,
    Not,
    OfType,
    OwnedBy,
    PaidFor,
    Tapped,
)
from domain.abilities.groups import Among, Formerly, TopCards
from domain.abilities.node import Amount, Condition, Pattern, Selector
from domain.abilities.relations import AllDiffer, Aspect, Extreme, MostAlike, SomeTwoShare
from domain.abilities.selectors import (
    ActivePlayer,
    Actor,
    DefendingPlayer,
    Except,
    Linked,
    Objects,
    Players,
    PlayersAmong,
    Recalled,
    Source,
    Union,
    You,
)
from domain.events.objects import Verb
from domain.events.terms import CardType, Step, Zone
from domain.oracle.grammar.descriptions import UNPLACED, narrowed, placed
from domain.oracle.grammar.happenings import ANY_SPELL, DRAWS, HAPPENING, HOLE, MAIN_PHASES, about, discards
from domain.oracle.grammar.history import DID, HAVE, life_changed
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS, buried, done_to, whole
from domain.oracle.grammar.numbers import Bound
from domain.oracle.grammar.players import MEASURE, OTHER_PLAYERS
from domain.oracle.grammar.qualifiers import shares
from domain.oracle.pronouns import IT, THAT_PLAYER, Other, Pronoun, Refers
from domain.oracle.syntax import Category, require, said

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


def _controls(existing: Existing) -> Condition:
    match existing:
        case bound, Objects((*tests, AllDiffer(aspect))) as what:
            among = replace(what, filters=(*tests, ControlledBy(Actor())))
            return Compares(Distinct(Variety[f"{aspect.name}S"], among), *bound)
    return counts(existing[0], narrowed(existing[1], ControlledBy(Actor())))


# With whom a player is compared, and whether with all of them or with any one.
RIVAL = Category[tuple[Selector, bool]]("rival")
RIVAL.words({"you [do]": (You(), True), "each opponent": (OPPONENTS, True), "an opponent": (OPPONENTS, False)})
RIVAL.words({"defending player": (DefendingPlayer(), True), "each other player": (OTHER_PLAYERS, True)})


def _against(way: str, amount: Amount, rival: tuple[Selector, bool]) -> Condition:
    who, everyone = rival
    comparison = Comparison.MORE if way == "more" else Comparison.LESS
    return Compares(amount, comparison, AmongPlayers(amount, who, greatest=everyone is (way == "more")))


# What is so of a player, who is the actor.
IS = Category[Condition]("player predicate")
IS.add("(control|controls) <existing>", _controls)
IS.add("(control|controls) <existing> and <existing>", lambda *both: c.Both(*map(_controls, both)))
IS.add("(control|controls) <existing> or <existing>", lambda *both: c.Either(*map(_controls, both)))
IS.add("(don't|doesn't) control <existing>", lambda existing: Negated(_controls(existing)))
IS.add("control ~", lambda: c.Both(c.IsIn(Source(), Zone.BATTLEFIELD), Fits(Source(), (ControlledBy(Actor()),))))
IS.add("(have|has) <bound> life", lambda bound: Compares(LifeTotal(Actor()), *bound))
IS.add("(have|has) <quantity> (card|cards) in hand", lambda bound: counts(bound, whole(Zone.HAND, Actor())))
IS.add(
    "(have|has) <existing>",
    lambda e: require(len(e[1].places) == 1 and e[1].zones != (Zone.BATTLEFIELD,)) or counts(*e),
)
IS.add("(have|has) <quantity> <counters>", lambda bound, kind: Compares(CountersOn(kind, Actor()), *bound))
IS.add(f"{HAVE} <player did> <period>", happened)
IS.add("(haven't|hasn't|didn't) <player did> <period>", lambda *past: Negated(happened(*past)))
IS.add(f"{HAVE} cast <bound> <description> <period>", lambda n, what, t: happened(p.Casts(Actor(), what), t, n))
IS.add(
    f"{HAVE} cast [both] <one indefinite> and <one indefinite> <period>",
    lambda one, other, t: (
        require(one.zones == other.zones == (Zone.STACK,))
        or c.Both(happened(p.Casts(Actor(), one), t), happened(p.Casts(Actor(), other), t))
    ),
)
IS.add(
    "had <bound> <description> enter under (your|their) control <period>",
    lambda bound, what, t: happened(p.Enters(what, under=Actor()), t, bound),
)
IS.add(f"{HAVE} drawn <bound> (card|cards) <period>", lambda n, t: happened(DRAWS.substituted(HOLE, Actor()), t, n))
IS.add(f"{HAVE} <:lost|gained> <bound> life <period>", lambda how, n, t: Compares(life_changed(Actor(), how, t), *n))
IS.add("(have|has) <bound> opponents", lambda bound: counts(bound, OPPONENTS))
IS.words({"(is|are|'re) poisoned": Compares(CountersOn("poison", Actor()), *SOME)})
IS.words({"have a full party": Compares(Party(), Comparison.EXACTLY, Number(4))})

IS.add(
    "(control|controls) <:more|fewer> <description> than <rival>",
    lambda way, what, rival: _against(way, Count(narrowed(what, ControlledBy(Actor()))), rival),
)
IS.add("(have|has) <:more|less> life than <rival>", lambda way, rival: _against(way, LifeTotal(Actor()), rival))
IS.add(
    "(have|has) <:more|fewer> cards in hand than <rival>",
    lambda way, rival: _against(way, Count(whole(Zone.HAND, Actor())), rival),
)
IS.add(
    "(control|controls) the <description> or tied for the greatest <statistic>",
    lambda what, _: require(what.contains(Extreme)) or _controls((SOME, what)),
)
IS.add("controlled <particular>", lambda what: require(what != Source()) or Fits(what, (ControlledBy(Actor()),)))
IS.words({"(does|did)": Did(Actor()), "(doesn't|can't|didn't)": Negated(Did(Actor()))})
IS.add(
    "<:discarded|sacrificed|milled> <existing> this way",
    lambda done, e: counts(e[0], Formerly(Recalled(done), (*e[1].filters, ControlledBy(Actor())))),
)
IS.add(
    f"{HAVE} gained <:or|and> lost life <period>",
    lambda joint, t: (c.Either if joint == "or" else c.Both)(
        happened(p.GainsLife(Actor()), t), happened(p.LosesLife(Actor()), t)
    ),
)
IS.add(
    "(have|has) <quantity> <bare description> in hand", lambda n, what: counts(n, placed(what, (Zone.HAND, Actor())))
)

_AS_OFFERED = "(put (it|the card|that card) (onto the battlefield|into your hand)|cast (it|that card)) [this way]"
CONDITION = Category[Condition]("one condition")


@CONDITION("!(each|your opponents|players|opponents|all|<someone> (does|doesn't|can't) ,) <someone> <player predicate>")
def _of_player(who: Selector, predicate: Condition) -> Condition:
    if who != You() or predicate.contains((AmongPlayers, Players)):
        return TrueOf(who, predicate)
    return predicate.substituted(Actor(), who)


CONDITION.add(
    "<players> <player predicate> and <player predicate>",
    lambda who, *both: require(who.specific) or _of_player(who, c.Both(*both)),
)
CONDITION.add("each <player noun> <player predicate>", lambda who, so: Negated(TrueOf(who, Negated(so))))
CONDITION.add("no opponent <player predicate>", lambda predicate: Negated(TrueOf(OPPONENTS, predicate)))
CONDITION.add("there (is|are|'s) <existing>", lambda existing: counts(*existing))
CONDITION.add("<existing> (is|are) in <place>", lambda e, place: counts(e[0], placed(e[1], place)))
CONDITION.add("<existing> (is|are) on the battlefield", lambda existing: counts(*existing))
CONDITION.add("there are <bound> <variety> among <description>", lambda n, *among: Compares(Distinct(*among), *n))
CONDITION.add("there (is|are) <quantity> <counters> on <particular>", lambda n, *on: Compares(CountersOn(*on), *n))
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
CONDITION.add("<particular> <object did> <period>", lambda what, verb, period: happened(about(verb, what), period))
CONDITION.add(
    "<particular> (didn't|hasn't) (attack|attacked) <period>", lambda what, t: Negated(happened(Attacks(what), t))
)
CONDITION.words(
    {
        "no spells were cast last turn": c.Both(
            Compares(TurnNumber(), Comparison.MORE, ONE),
            Negated(happened(p.Casts(EVERYONE, ANY_SPELL), Period.LAST_TURN)),
        )
    }
)
CONDITION.add(
    "<description> (have|has) total <statistic> <bound>", lambda what, of, bound: Compares(Total(of, what), *bound)
)
CONDITION.add("<existing> (is|are) <attribute>", lambda e, test: counts(e[0], narrowed(e[1], test)))
CONDITION.add("<existing> (is|was|are|were) <done> this way", lambda e, done: counts(e[0], done_to(e[1], done)))
CONDITION.add(
    "<particular> (is|was) <done> this way", lambda what, done: counts(SOME, Formerly(Recalled(done), (Is(what),)))
)
CONDITION.add("you <do or did> <existing> this way", lambda done, e: counts(e[0], done_to(e[1], done)))
_DO = Category[str]("do or did")
_DO.add("<done>", lambda done: done)
_DO.words({verb: verb.removesuffix("e") + "ed" for verb in ("discard", "exile", "mill", "reveal", "sacrifice")})
CONDITION.words({"you (search|searched) your library this way": counts(SOME, Recalled("searched", players=True))})
CONDITION.add("<particular> shares a <aspect> with <some>", lambda what, *shared: Fits(what, (shares(*shared),)))
CONDITION.add(
    "<player's> <:library|graveyard|hand> has <quantity> cards in it",
    lambda whose, zone, n: require(whose.specific) or counts(n, whole(Zone(zone), whose)),
)
CONDITION.add(
    "(this is|it 's) the <ordinal> time [this ability has resolved this turn]",
    lambda nth: Compares(TimesResolved(), Comparison.EXACTLY, Number(nth)),
)
CONDITION.add("there are <bound> <variety> among <among>", lambda n, *among: Compares(Distinct(*among), *n))
CONDITION.add("<amount> (is|was) <integer> !(or)", lambda amount, n: Compares(amount, Comparison.EXACTLY, Number(n)))
CONDITION.words({"(a player|an opponent|any player) does": Did(), "no one does": Negated(Did())})
CONDITION.words({"(it|~) was kicked twice": Compares(TimesPaid("kicker"), Comparison.AT_LEAST, Number(2))})


@CONDITION("you 've played a land or cast a spell this turn <\"played elsewhere>")
def _played_from(_: object, words: str) -> Condition:
    plays = [happened(play, Period.THIS_TURN) for play in said(HAPPENING, f"you play a card {words}").patterns]
    return reduce(c.Either, plays)


CONDITION.add(
    "it doesn't have the same name as another <description> or <one indefinite>",
    lambda others, more: Fits(IT, (Not(shares(Aspect.NAME, Union((narrowed(others, Not(Is(IT))), more)))),)),
)
CONDITION.words(
    {"you cast (~|it) during your main phase": c.Both(c.WasCast(Source(), by=You()), During(You(), MAIN_PHASES))}
)
CONDITION.add("<particular> escaped", lambda what: Fits(what, (PaidFor("escape"),)))
CONDITION.add(
    "~ (is|'s) in <place> or on the battlefield",
    lambda place: c.Either(c.IsIn(Source(), place[0]), c.IsIn(Source(), Zone.BATTLEFIELD)),
)
CONDITION.add(
    "<particular> has <:greater|less> <statistic> than <particular>",
    lambda one, way, of, other: Compares(
        Total(of, one), Comparison.MORE if way == "greater" else Comparison.LESS, Total(of, other)
    ),
)
CONDITION.add(
    "<object's> <statistic> is <:greater|less> than <object's> !(<statistic>)",
    lambda one, of, way, other: Compares(
        Total(of, one), Comparison.MORE if way == "greater" else Comparison.LESS, Total(of, other)
    ),
)
CONDITION.add(
    "this ability has been activated <bound> times this turn", lambda bound: Compares(TimesActivated(), *bound)
)
CONDITION.words(
    {
        "it 's the first combat phase of the turn": c.Both(
            During(EVERYONE, COMBAT), Compares(CombatsSoFar(), Comparison.EXACTLY, ONE)
        )
    }
)
CONDITION.add(
    "<existing> (is|are|have been) exiled with ~", lambda e: counts(e[0], Among(Linked("exiled"), e[1].filters))
)
CONDITION.words({f"you (don't|didn't) {_AS_OFFERED}": Negated(Did())})
CONDITION.add("it 's <player's> turn", During)
CONDITION.add("it 's not <player's> turn", lambda whose: Negated(During(whose)))
CONDITION.words({"it 's your main phase": During(You(), MAIN_PHASES)})
CONDITION.words({"(you|they|the player|that player) (do|does)": Did()})
CONDITION.words({"(you|they|the player|that player) (don't|doesn't|can't)": Negated(Did())})
CONDITION.add("(its|~ 's) <:evoke|dash|surge|spectacle|blitz> cost was paid", c.CostPaid)
_ORIGIN = Category[Zone]("cast from")
_ORIGIN.add("from (your|a) <:hand|graveyard>", Zone)
_ORIGIN.words({"from exile": Zone.EXILE})
CONDITION.add("you cast <particular> [<cast from>]", lambda what, zone: c.WasCast(what, zone, You()))
CONDITION.add("you didn't cast <particular> [<cast from>]", lambda what, zone: Negated(c.WasCast(what, zone, You())))
CONDITION.add("<particular> was cast [<cast from>]", c.WasCast)
CONDITION.add("<particular> wasn't cast [<cast from>]", lambda *cast: Negated(c.WasCast(*cast)))
CONDITION.add(
    "<particular> was cast from anywhere other than your hand",
    lambda what: c.Both(c.WasCast(what), Negated(c.WasCast(what, Zone.HAND))),
)


@CONDITION("<existing> <object did> <period>")
def _any_did(existing: Existing, verb: Pattern, period: Period) -> Condition:
    bound, what = existing
    require(isinstance(verb, p.Leaves | p.Enters) or bound[1] in (ZERO, ONE))
    return happened(about(verb, what), period, bound)


CONDITIONS = Category[Condition]("condition")
CONDITIONS.add("<one condition>", lambda condition: condition)
CONDITIONS.add("<one condition> and [if] <one condition>", c.Both)
CONDITIONS.add("<one condition> or [if] <one condition>", c.Either)
CONDITION.add(
    "(it 's|this is) your first , second , or third turn of the game",
    lambda: c.Both(During(You()), Compares(TurnsTaken(), Comparison.AT_MOST, Number(3))),
)
CONDITION.add(
    "there is <one indefinite> and <one indefinite>",
    lambda first, last: c.Both(
        counts(
            SOME, narrowed(replace(first, places=last.places), *(t for t in last.filters if isinstance(t, OwnedBy)))
        ),
        counts(SOME, last),
    ),
)
IS.words(
    {
        "(have|has) the most life or (are|is) tied for most life": Compares(
            LifeTotal(Actor()), Comparison.AT_LEAST, AmongPlayers(LifeTotal(Actor()), EVERYONE)
        )
    }
)
IS.add(
    "(have|has) at least <integer> life more than (your|their) starting life total",
    lambda more: Compares(LifeTotal(Actor()), Comparison.AT_LEAST, Sum(StartingLife(), Number(more))),
)
IS.add(
    "didn't <do or did> <existing> this way",
    lambda done, e: Negated(counts(e[0], Formerly(Recalled(done), (*e[1].filters, ControlledBy(Actor()))))),
)
IS.words(
    {
        "(searches|searched) (their|a) library this way": Compares(
            Count(Except(Actor(), Is(Recalled("searched", players=True)))), Comparison.EXACTLY, ZERO
        )
    }
)
IS.add("attacked with <bound> <description> this turn", lambda bound, what: Compares(Attackers(what), *bound))
CONDITION.add(
    "<particular> (dies|is put into a graveyard) this way", lambda what: counts(SOME, buried(Objects((Is(what),))))
)
CONDITION.add("<existing> (dies|(is|are) put into a graveyard) this way", lambda e: counts(e[0], buried(e[1])))
CONDITION.add("you put <existing> onto the battlefield this way", lambda e: counts(e[0], done_to(e[1], "entered")))
CONDITION.add(
    "you (put|returned) <existing> (into|to) your hand this way", lambda e: counts(e[0], done_to(e[1], "returned"))
)
CONDITION.add(
    "you control <existing> or returned <existing> to your hand this way",
    lambda mine, e: c.Either(_controls(mine).substituted(Actor(), You()), counts(e[0], done_to(e[1], "returned"))),
)
CONDITION.add("<particular> (is|'s) exiled", lambda what: c.IsIn(what, Zone.EXILE))
CONDITION.add("<particular> is still on the battlefield", lambda what: c.IsIn(what, Zone.BATTLEFIELD))
CONDITION.add("<particular> entered under your control !(this)", lambda what: Fits(what, (ControlledBy(You()),)))
CONDITION.add("<amount> (is|was) X", lambda amount: Compares(amount, Comparison.EXACTLY, X()))
CONDITION.add(
    "a nonland permanent left the battlefield this turn or a spell was warped this turn",
    lambda: c.Either(
        happened(p.Leaves(Objects((Not(OfType(CardType.LAND)),))), Period.THIS_TURN),
        happened(p.Casts(EVERYONE, narrowed(ANY_SPELL, PaidFor("warp"))), Period.THIS_TURN),
    ),
)
CONDITION.add(
    "there are <bound> cards in a single graveyard",
    lambda bound: TrueOf(EVERYONE, counts(bound, whole(Zone.GRAVEYARD, Actor()))),
)
CONDITION.add(
    "two <bare description> that share a <aspect> were <done> this way",
    lambda what, aspect, done: SomeTwoShare(aspect, done_to(what, done)),
)
CONDITION.add(
    "no <counters of any kind> were removed this way", lambda _: Compares(ThatMuch("result"), Comparison.EXACTLY, ZERO)
)
CONDITION.add(
    "<particular> has dealt <bound> damage [to <some>] this turn",
    lambda by, bound, to: Compares(Occurrences(DealsDamage(by, to), summed=True), *bound),
)
CONDITION.add(
    "<particular> (was|has been) dealt <bound> damage this turn",
    lambda to, bound: Compares(Occurrences(DealsDamage(None, to), summed=True), *bound),
)
IS.add(
    "(was|were|has been|have been) dealt <bound> damage this turn",
    lambda bound: Compares(Occurrences(DealsDamage(None, Actor()), summed=True), *bound),
)
RIVAL.words({"(attacking player|the attacking player)": (ActivePlayer(), True)})
IS.add(
    "(control|controls) the most <description> [or is tied for the most]",
    lambda what: Compares(
        Count(mine := narrowed(what, ControlledBy(Actor()))), Comparison.AT_LEAST, AmongPlayers(Count(mine), EVERYONE)
    ),
)
CONDITION.words(
    {
        "you 're the defending player": TrueOf(
            DefendingPlayer(), Compares(Count(Except(Actor(), Is(You()))), Comparison.EXACTLY, ZERO)
        )
    }
)
CONDITION.add(
    "there (is|are) <quantity> counters on <particular>", lambda bound, on: Compares(CountersOn(None, on), *bound)
)
CONDITION.add("there are cards exiled with (~|it)", lambda: counts(SOME, Linked("exiled")))
CONDITION.add("a card is exiled with it", lambda: counts(SOME, Linked("exiled")))
CONDITION.add("<particular> wasn't cast this way", lambda _: Negated(Did()))

IS.add(
    "can't sacrifice <indefinite>",
    lambda _: Negated(counts(SOME, Formerly(Recalled("sacrificed"), (ControlledBy(Actor()),)))),
)
IS.words({"drew a card this way": counts(SOME, Formerly(Recalled("drawn"), (OwnedBy(Actor()),)))})
IS.add(
    "(control|controls) <bound> <bare description> with the same name [as one another]",
    lambda bound, what: Compares(MostAlike(Aspect.NAME, narrowed(what, ControlledBy(Actor()))), *bound),
)
IS.add(
    f"{HAVE} sacrificed <bound> <description> <period>",
    lambda bound, what, t: happened(p.Leaves(what, verb=Verb.SACRIFICE, by=Actor()), t, bound),
)
IS.add(
    f"{HAVE} discarded <bound> cards <period>",
    lambda bound, t: happened(discards(Objects((), UNPLACED)).substituted(HOLE, Actor()), t, bound),
)
IS.add("drew <bound> cards <period>", lambda n, t: happened(DRAWS.substituted(HOLE, Actor()), t, n))
IS.add(
    f"{HAVE} <player did> or <player did> <period>",
    lambda one, other, t: c.Either(happened(one, t), happened(other, t)),
)
IS.add("attacked <some> !(this|last|during)", lambda whom: happened(Attacks(None, whom, Actor()), Period.THIS_COMBAT))
IS.add("attacked with creatures with total power <bound> this combat", lambda bound: Compares(AttackingPower(), *bound))
IS.add(
    "(have|has) at least <integer> more <:cards in hand|life> than you [do]",
    lambda more, what: Compares(
        mine := said(MEASURE, what), Comparison.AT_LEAST, Sum(AmongPlayers(mine, You()), Number(more))
    ),
)
CONDITION.add(
    "<particular> <object did> or <object did> <period>",
    lambda what, one, other, t: c.Either(happened(about(one, what), t), happened(about(other, what), t)),
)
CONDITION.add(
    "an opponent 's life total is <bound>", lambda bound: TrueOf(OPPONENTS, Compares(LifeTotal(Actor()), *bound))
)
CONDITION.words(
    {
        "no opponent has more life than that player": Compares(
            AmongPlayers(LifeTotal(Actor()), OPPONENTS), Comparison.AT_MOST, LifeTotal(THAT_PLAYER)
        ),
        "it 's the first combat phase of your turn": c.Both(
            During(You(), COMBAT), Compares(CombatsSoFar(), Comparison.EXACTLY, ONE)
        ),
    }
)
CONDITION.add("your opponents control <existing>", lambda e: counts(e[0], narrowed(e[1], ControlledBy(OPPONENTS))))
CONDITION.add(
    "the top card of your library is <attribute>", lambda test: counts(SOME, Among(TopCards(ONE, You()), (test,)))
)
CONDITION.add(
    "a graveyard has <bound> cards in it", lambda bound: TrueOf(EVERYONE, counts(bound, whole(Zone.GRAVEYARD, Actor())))
)
CONDITION.add(
    "you didn't put <existing> into your hand this way", lambda e: Negated(counts(e[0], done_to(e[1], "returned")))
)
CONDITION.add(
    "there (are|were) <integer> <variety> among <description>",
    lambda n, *among: Compares(Distinct(*among), Comparison.AT_LEAST, Number(n)),
)
CONDITION.add(
    "there were <bound> <variety> among the sacrificed permanents",
    lambda bound, variety: Compares(Distinct(variety, Recalled("sacrificed")), *bound),
)
CONDITION.add(
    "<existing> (is|are) attached to <particular>", lambda e, to: counts(e[0], narrowed(e[1], AttachedTo(to)))
)
CONDITION.add("<particular> (is|'s) attached to <some>", lambda what, to: Fits(what, (AttachedTo(to),)))
CONDITION.add(
    "<particular> (is|'s) <:attacking|blocking> alone",
    lambda what, how: c.Both(
        Fits(what, (test := Attacking() if how == "attacking" else Blocking(),)),
        counts((Comparison.EXACTLY, ONE), Objects((test,))),
    ),
)
CONDITION.add("<particular> hasn't dealt damage yet", lambda by: Negated(happened(DealsDamage(by), Period.THIS_GAME)))
CONDITION.add(
    "<bound> damage was dealt to <particular> this turn",
    lambda bound, to: Compares(Occurrences(DealsDamage(None, to), summed=True), *bound),
)
CONDITION.add(
    "<description> dealt <bound> <damage> this turn",
    lambda by, bound, combat: (
        require(by.plural) or Compares(Occurrences(DealsDamage(by, None, combat), summed=True), *bound)
    ),
)
CONDITION.add(
    "(a|an) <counters> was put on <some> this turn",
    lambda kind, on: happened(p.GetsCounters(kind, on), Period.THIS_TURN),
)
CONDITION.add(
    "<bound> of those creatures are attacking <some>",
    lambda bound, whom: counts(bound, Formerly(Pronoun(Refers.THOSE), (Attacking(whom),))),
)
CONDITION.words(
    {"~ is the first spell you 've cast this game": Negated(happened(p.Casts(You(), ANY_SPELL), Period.THIS_GAME))}
)
CONDITION.add("any of those cards remain exiled", lambda: c.IsIn(Pronoun(Refers.THOSE), Zone.EXILE))
CONDITION.add(
    "it entered from your <:graveyard|library> or <:you cast it|was cast> from your (graveyard|library)",
    lambda zone, cast: c.Both(
        Fits(IT, (OwnedBy(You()),)),
        c.Either(
            happened(p.Enters(IT, origin=Zone(zone)), Period.THIS_TURN),
            c.WasCast(IT, Zone(zone), You() if "you" in cast else None),
        ),
    ),
)

IS.words({"is your opponent": counts(SOME, Except(Actor(), Is(You())))})
CONDITION.words({"a player is dealt damage this way": counts(SOME, PlayersAmong(Recalled("damaged")))})
CONDITION.words({"it 's your combat phase": During(You(), COMBAT)})
CONDITION.words({"~ is in the command zone": c.IsIn(Source(), Zone.COMMAND)})
CONDITION.add(
    "a library has <bound> cards in it", lambda bound: TrueOf(EVERYONE, counts(bound, whole(Zone.LIBRARY, Actor())))
)
CONDITION.add(
    "it wasn't the first land you played this turn",
    lambda: happened(said(DID, "played a land").substituted(Actor(), You()), Period.THIS_TURN, (Comparison.MORE, ONE)),
)
CONDITION.add(
    "<existing> (was|were) put into exile this turn",
    lambda e: happened(about(p.Arrives(HOLE, (Zone.EXILE,)), e[1]), Period.THIS_TURN, e[0]),
)
CONDITION.add(
    "~ and <bound> <description> attacked this combat",
    lambda bound, others: c.Both(
        happened(Attacks(Source()), Period.THIS_COMBAT), happened(Attacks(others), Period.THIS_COMBAT, bound)
    ),
)
