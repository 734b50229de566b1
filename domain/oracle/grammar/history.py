"""Happenings in the past tense, for questions about this turn."""

from domain.abilities import patterns as p
from domain.abilities.amounts import ZERO, AmongPlayers, Count, Greater, Number, Occurrences, Period, Sum
from domain.abilities.combat_patterns import Attackers, Attacks, Blocks, DealsDamage, OpponentsAttacked
from domain.abilities.described_objects import Objects
from domain.abilities.filters import ControlledBy, IsCommander, Not
from domain.abilities.groups import Formerly
from domain.abilities.node import Amount, Pattern, Selector
from domain.abilities.player_patterns import CreatesToken, PutsCounters
from domain.abilities.recent_events import Regenerated
from domain.abilities.relations import CastFrom, LastAttached
from domain.abilities.selectors import Actor, You
from domain.events.objects import Verb
from domain.events.terms import Zone
from domain.oracle.grammar.descriptions import BATTLEFIELD, PERMANENT, STACK, TOKEN, UNPLACED
from domain.oracle.grammar.happenings import ANYTHING, DRAWS, GRAVEYARD, HOLE, about, dies, discards
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.syntax import Category, require

PERIOD = Category[Period]("period")
PERIOD.words({"this turn": Period.THIS_TURN, "last turn": Period.LAST_TURN, "this game": Period.THIS_GAME})
PERIOD.words({"this combat": Period.THIS_COMBAT, "during this step": Period.THIS_STEP})
PERIOD.words({"during this resolution": Period.THIS_RESOLUTION})

# What a player has done, for the actor.
DID = Category[Pattern]("player did")
DID.words({"(gained|gain) life": p.GainsLife(Actor()), "(lost|lose) life": p.LosesLife(Actor())})
DID.words({"(attacked|attack) [with a creature|with one or more creatures]": Attacks(by=Actor())})
DID.words({"(played|play) a land": p.Arrives(ANYTHING, BATTLEFIELD, verb=Verb.PLAY, whose=Actor())})
DID.add("cast <some>", lambda what: require(what.zones == STACK) or p.Casts(Actor(), what))
DID.add("discarded <some>", lambda what: discards(what).substituted(HOLE, Actor()))
DID.add("sacrificed <some>", lambda what: p.Leaves(what, verb=Verb.SACRIFICE, by=Actor()))

# What has happened to an object.
HAPPENED = Category[Pattern]("object did")
HAPPENED.words({"died": dies(HOLE), "attacked": Attacks(HOLE), "blocked": Blocks(HOLE), "entered": p.Enters(HOLE)})
HAPPENED.words({"left the battlefield": p.Leaves(HOLE)})
HAPPENED.add("entered under <player's> control", lambda whose: p.Enters(HOLE, under=whose))
_WENT_TO = {"died": GRAVEYARD, "were exiled": Zone.EXILE, "left the battlefield": None}
HAPPENED.add(
    f"<:{'|'.join(_WENT_TO)}> under <player's> control", lambda how, whose: p.Leaves(HOLE, to=_WENT_TO[how], by=whose)
)
HAPPENED.add("(was|were) dealt <damage>", lambda combat: DealsDamage(None, HOLE, combat))
HAPPENED.add("(was|were) <put into>", lambda pattern: pattern)
HAPPENED.add("dealt <damage> [to <some>]", lambda combat, to: DealsDamage(HOLE, to, combat))
HAPPENED.words({"left your graveyard": p.Leaves(HOLE, GRAVEYARD, by=You())})
HAPPENED.add("attacked <one indefinite>", lambda whom: Attacks(HOLE, whom))

# What has not.
DID_NOT = Category[Pattern]("object didn't")
DID_NOT.words({"(didn't attack|hasn't attacked)": Attacks(HOLE), "didn't enter": p.Enters(HOLE)})
DID_NOT.add("didn't deal <damage> to <some>", lambda combat, to: DealsDamage(HOLE, to, combat))

HAVE = "['ve|have|has]"
COUNTED.add("<bare description> that <object did> <period>", lambda what, v, t: _others_than_now(about(v, what), t))
COUNTED.add("(time|times) <particular> [has] <object did> <period>", lambda what, v, t: Occurrences(about(v, what), t))
COUNTED.add(
    f"<description> [<someone> {HAVE}] cast <period>",
    lambda what, who, t: Occurrences(p.Casts(who or EVERYONE, what), t),
)
COUNTED.add(
    f"(card|cards) <someone> {HAVE} drawn <period>", lambda who, t: Occurrences(DRAWS.substituted(HOLE, who), t)
)


@COUNTED(f"1 life <someone> {HAVE} <:lost|gained> <period>")
@TERM(f"the [total] [amount of] life <someone> {HAVE} <:lost|gained> <period>")
def life_changed(who: Selector, how: str, period: Period) -> Amount:
    return Occurrences((p.LosesLife if how == "lost" else p.GainsLife)(who), period, summed=True)


COUNTED.add(
    f"<description> <someone> {HAVE} (discarded|cycled or discarded) <period>",
    lambda what, who, t: Occurrences(discards(what).substituted(HOLE, who), t),
)
COUNTED.add(
    f"<description> <someone> {HAVE} sacrificed <period>",
    lambda what, who, t: Occurrences(p.Leaves(what, verb=Verb.SACRIFICE, by=who), t),
)
COUNTED.add(
    "<bare description> you controlled that (was|were) attached to <particular>",
    lambda what, host: Count(Formerly(LastAttached(host), (*what.filters, ControlledBy(You())))),
)
COUNTED.add("<bare description> <put into> <period>", lambda what, verb, t: Occurrences(about(verb, what), t))


def _others_than_now(pattern: Pattern, period: Period) -> Amount:
    """ "Creatures that attacked this turn" counts creatures, not attacks, so only what happens once is counted."""
    require(isinstance(pattern, p.Leaves))
    return Occurrences(pattern, period)


_COMMANDER = Objects((IsCommander(), CastFrom(Zone.COMMAND)), STACK)
_PERMANENT_CARD = Objects((PERMANENT, Not(TOKEN)), UNPLACED)
TERM.add(
    "the [total] [amount of] <damage> dealt to <some> <period>",
    lambda combat, to, t: Occurrences(DealsDamage(None, to, combat), t, summed=True),
)

COUNTED.add(
    f"(time|times) <players> {HAVE} cast (your|a) commander from the command zone this game",
    lambda who: Occurrences(p.Casts(who, _COMMANDER), Period.THIS_GAME),
)
DID.words(
    {
        "committed a crime": p.CommitsCrime(Actor()),
        "descended": about(p.Arrives(HOLE, (GRAVEYARD,), whose=Actor()), _PERMANENT_CARD),
    }
)
DID.add("attacked with <indefinite>", lambda what: Attacks(what, by=Actor()), fallback=True)
DID.add("had <some> enter under (your|their) control", lambda what: p.Enters(what, under=Actor()))
DID.add("created <indefinite>", lambda what: CreatesToken(Actor(), what))
DID.add(
    "put (a|one or more) <counters of any kind> on <some>", lambda kind, on: PutsCounters(Actor(), kind or None, on)
)
DID.words({"surveilled": p.Performs(Actor(), "surveil")})
DID.add("(been|was|were) dealt <damage> [by <some>]", lambda combat, by: DealsDamage(by, Actor(), combat))
DID.add("activated an ability of <indefinite>", lambda of: p.Activates(Actor(), of, any_kind=True))

COUNTED.add("(opponent|opponents) you attacked [with a creature] <period>", OpponentsAttacked)
COUNTED.add("<bare description> you attacked with this turn", lambda what: AmongPlayers(Attackers(what), You()))
COUNTED.add(
    "<bare description> that entered under your control this turn",
    lambda what: Occurrences(p.Enters(what, under=You())),
)
COUNTED.add("<bare description> you created this turn", lambda what: Occurrences(CreatesToken(You(), what)))
COUNTED.add(
    "<description> you 've cast this turn other than the first",
    lambda what: Greater(ZERO, Sum(Occurrences(p.Casts(You(), what)), Number(-1))),
)

HAPPENED.words({"regenerated": Regenerated(HOLE)})
