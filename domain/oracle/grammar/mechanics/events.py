"""Keyword actions and other things that rules do, as events that abilities trigger on."""

from domain.abilities import loss_patterns as lp
from domain.abilities import origins as o
from domain.abilities import patterns as p
from domain.abilities.amounts import ThatMuch
from domain.abilities.counter_patterns import GetsCounters, LosesCounters, PerCounter
from domain.abilities.described_objects import Objects
from domain.abilities.effects.lasting import Reflexive
from domain.abilities.filters import OfKind
from domain.abilities.kinds import Standing, Triggered
from domain.abilities.node import Effect, Selector
from domain.abilities.replacements import Regenerates
from domain.abilities.restrictions import TriggersAgain
from domain.abilities.scripts import Script
from domain.abilities.selectors import Source, You
from domain.events.objects import Verb
from domain.events.terms import ObjectKind, Zone
from domain.mechanics.designations import PerformedWith
from domain.mechanics.faces import TurnsFaceUp
from domain.mechanics.gift import GivesGift
from domain.mechanics.progress import FinalChapterResolves, LastCounterRemoved
from domain.mechanics.ring import CHOOSES_BEARER
from domain.mechanics.totals import TEAMWORK
from domain.oracle.grammar.descriptions import ABILITY, BATTLEFIELD, DESCRIPTION, HEAD, STACK, UNPLACED, narrowed
from domain.oracle.grammar.happenings import ACTS, DOES, HOLE, card
from domain.oracle.grammar.history import HAPPENED
from domain.oracle.grammar.nouns import EVERYONE, SOME
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.riders import RIDER, Rider, amend_last
from domain.oracle.grammar.triggers import HAPPENING, Trigger
from domain.oracle.syntax import require

_ABILITY = Objects((ABILITY,), STACK)

HEAD.words({"emblem": Objects((OfKind((ObjectKind.EMBLEM,)),), (Zone.COMMAND,))})
DESCRIPTION.add(
    "<bare description> [<qualifier>] from <some>",
    lambda what, test, source: (
        require(what.places == STACK and any(_is_ability(each) for each in what.filters) and not source.means_players)
        or narrowed(what, test, o.FromSource(source))
    ),
)
SOME.words({"one of ~ 's own abilities": narrowed(_ABILITY, o.OwnAbility())})
PLAYERS.words({"the player that one of ~ 's own abilities targeted": o.TargetedByOwnAbility()})


def _is_ability(test: object) -> bool:
    return isinstance(test, OfKind) and {ObjectKind.CARD, ObjectKind.COPY, ObjectKind.TOKEN}.isdisjoint(test.kinds)


def _of_keyword(keyword: str, source: Selector | None = None) -> Objects:
    return narrowed(_ABILITY, o.OfKeyword(keyword), o.FromSource(source) if source else None)


def _exploit_of(source: Selector) -> Objects:
    return narrowed(_of_keyword("Exploit", source), o.SourceStayed())


@HAPPENING("[<:paying for>] <some> brings it about that <happening>")
def _brought_about(paying: str | None, by: Selector, trigger: Trigger) -> Trigger:
    require(by.zones == STACK)
    return trigger._replace(patterns=tuple(o.BroughtAbout(each, by, bool(paying)) for each in trigger.patterns))


STANDING.add(
    "if a triggered ability of <some> triggers because <happening> [or <happening>] ,"
    " that ability triggers an additional time",
    lambda of, *causes: Standing(of, (TriggersAgain(sum((each.patterns for each in causes if each), ())),)),
)

# CR 702.100b, 702.72c, 702.110b.
HAPPENING.words({"~ evolves": Trigger((o.BroughtAbout(GetsCounters("+1/+1", Source()), _of_keyword("Evolve")),))})
HAPPENING.add(
    "<indefinite> is championed with ~",
    lambda what: Trigger((o.BroughtAbout(p.Leaves(what, to=Zone.EXILE), _of_keyword("Champion", Source())),)),
)
HAPPENING.add(
    "<some> exploits (<indefinite>|<particular>)",
    lambda by, what: Trigger((o.BroughtAbout(p.Leaves(what, verb=Verb.SACRIFICE), _exploit_of(by)),)),
    fallback=True,
)
HAPPENING.add("the final chapter ability of <some> resolves", lambda saga: Trigger((FinalChapterResolves(saga),)))
HAPPENING.add(
    "<someone> (lose|loses) control of <some>",
    lambda who, what: Trigger((p.Leaves(what, by=who), lp.ChangesHands(who, what))),
)
HAPPENING.add(
    "one or more <player noun> each lose <bound> life", lambda who, n: Trigger((lp.LosesSoMuchLife(who, *n),), True)
)


@HAPPENING("you choose <some> as your Ring-bearer")
@HAPPENING("the Ring tempts you , if you chose <some> as your Ring-bearer")
def _bearer_chosen(what: Selector) -> Trigger:
    return Trigger((PerformedWith(what, CHOOSES_BEARER, You()),))


@HAPPENING("<someone> (play|plays) (a|an) <description> !(from)", fallback=True)
def _plays_a_card(who: Selector, what: Objects) -> Trigger:
    require(what.places == UNPLACED)
    spell = Objects((OfKind((ObjectKind.CARD,)), *what.filters), STACK)
    return Trigger((p.Casts(who, spell), p.Arrives(card(what, *BATTLEFIELD), BATTLEFIELD, None, Verb.PLAY, who)))


DOES.add("becomes unattached from <some>", lambda host: lp.BecomesUnattached(HOLE, host))
DOES.words({"fights": PerformedWith(HOLE, "fight")})
DOES.words({"becomes tapped to pay a teamwork cost": PerformedWith(HOLE, TEAMWORK)})
HAPPENED.words({"fought": PerformedWith(HOLE, "fight")})
HAPPENED.words({"was activated": p.Activates(EVERYONE, HOLE, any_kind=True)})  # CR 700.10
DOES.words({"becomes tapped other than to attack": lp.UnderRule(p.BecomesTapped(HOLE), "508.1f", so=False)})
HAPPENING.add("<some> is countered", lambda what: require(what.zones == STACK) or Trigger((lp.IsCountered(what),)))

ACTS.add("<:forage|waterbend|earthbend|airbend>", lambda action: p.Performs(HOLE, action))
ACTS.words({"firebend": o.FinishesResolving(HOLE, _of_keyword("Firebending"))})  # CR 702.189b
ACTS.words({"give a gift": o.FinishesResolving(HOLE, Objects((GivesGift(),), STACK))})
ACTS.words({"discover": p.PerformsSoMuch(HOLE, "discover"), "(pay|pays) life": lp.PaysLife(HOLE)})
ACTS.add("(turn|turns) <some> face up", lambda what: o.DoneBy(TurnsFaceUp(what), HOLE))
ACTS.add("remove (a|an) <counters> from ~", lambda kind: o.DoneBy(PerCounter(LosesCounters(kind, Source())), HOLE))
ACTS.add("remove the last <counters> from ~", lambda kind: o.DoneBy(LastCounterRemoved(kind, Source()), HOLE))
COUNTED.words({"(card|cards) looked at while scrying this way": ThatMuch()})


RIDER.add("if it regenerates this way , <sentence>", lambda then: amend_last(Regenerates, lambda _: Regenerates(then)))


@RIDER("when it regenerates this way , <sentence>")
def _on_regenerating(effect: Effect) -> Rider:
    then = Reflexive(Triggered((), script=Script(effect)), asks=False)
    return amend_last(Regenerates, lambda _: Regenerates(then))
