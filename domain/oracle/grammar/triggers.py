"""Whole triggers, made of happenings and moments: "whenever one or more creatures die", "at end of combat"."""

from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities import patterns as p
from domain.abilities.amounts import ONE, Count
from domain.abilities.card_patterns import FirstBatch
from domain.abilities.combat_patterns import Attacks, Blocks, DealsDamage, IsPrevented
from domain.abilities.conditions import Compares, During, Fits
from domain.abilities.counter_patterns import GetsCounters, GetsNthCounter, LosesCounters, PerCounter
from domain.abilities.described_objects import Objects
from domain.abilities.filters import AnyOf, Attacking, ControlledBy, Not, OfKind, Tapped
from domain.abilities.node import Condition, Pattern, Selector
from domain.abilities.occasions import OncePerBatch
from domain.abilities.player_patterns import (
    CountersSpell,
    CreatesToken,
    Taps,
)
from domain.abilities.relations import ArrivedThisTurn, CastFrom, WentTo
from domain.abilities.selectors import Actor, Attached, Players, Source, Union, You
from domain.events.objects import Verb
from domain.events.slots import Slot
from domain.events.terms import ObjectKind, Step, Zone
from domain.oracle.grammar.descriptions import (
    BATTLEFIELD,
    STACK,
    narrowed,
)
from domain.oracle.grammar.happenings import (
    ANY_SPELL,
    ANYTHING,
    GRAVEYARD,
    HOLE,
    MAIN_PHASES,
    about,
    dies,
    discards,
    mills,
)
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS
from domain.oracle.grammar.numbers import Bound
from domain.oracle.pronouns import IT
from domain.oracle.syntax import Category, require


class Trigger(NamedTuple):
    patterns: tuple[Pattern, ...]
    once_per_batch: bool = False


HAPPENING = Category[Trigger]("happening")
HAPPENING.add("<some> <object happenings>", lambda what, verbs: _happens(what, verbs))
HAPPENING.add("one or more <description> <object happenings>", lambda what, verbs: _happens(what, verbs, True))
HAPPENING.add("<someone> (attack|attacks)", lambda who: Trigger((Attacks(by=who),), True))
HAPPENING.add("you attack with one or more <description>", lambda what: Trigger((Attacks(what, by=You()),), True))
HAPPENING.add(
    "<someone> (attack|attacks) <some> [with one or more creatures]",
    lambda who, whom: Trigger((Attacks(None, whom, who, per_defender=isinstance(whom, Players)),), True),
)
HAPPENING.add(
    "<someone> (attack|attacks) one or more of your opponents",
    lambda who: Trigger((Attacks(None, OPPONENTS, who),), True),
)
HAPPENING.add(
    "<players> (is|are|'re) attacked", lambda whom: require(whom.specific) or Trigger((Attacks(whom=whom),), True)
)
HAPPENING.add(
    "<someone> (cast or copy|casts or copies) <some>", lambda *parts: Trigger((p.Casts(*parts), p.Copies(*parts)))
)
HAPPENING.add(
    "<someone> (discard|discards) one or more <description>",
    lambda who, what: require(who == You()) or Trigger((discards(what).substituted(HOLE, who),), True),
)
HAPPENING.add(
    "(you|one or more <player noun>) sacrifice one or more <description>",
    lambda *parts: Trigger((p.Leaves(parts[-1], verb=Verb.SACRIFICE, by=(You(), *filter(None, parts))[-2]),), True),
)
HAPPENING.add(
    "one or more <description> deal <damage> to one or more [of your] <player noun>",
    lambda by, combat, to: Trigger((DealsDamage(by, to, combat),), True),
)
HAPPENING.add("one or more <counters> are put on <some>", lambda kind, on: Trigger((GetsCounters(kind, on),)))
HAPPENING.add(
    "<some> blocks or becomes blocked by <some>",
    lambda what, other: Trigger((Blocks(what, other), Blocks(what, other, passive=True))),
)


@HAPPENING("<someone> <player happenings>")
def _acts(who: Selector, verbs: tuple[Pattern, ...]) -> Trigger:
    """In "play a land or cast a spell from exile", the land is from exile too."""
    require(not verbs[-1].contains(CastFrom) or all(isinstance(verb, p.Casts) for verb in verbs) or len(verbs) == 1)
    return Trigger(tuple(verb.substituted(HOLE, who) for verb in verbs))


def _attacking(what: Objects, bound: Bound) -> Condition:
    return Compares(Count(narrowed(what, Attacking())), *bound)


@HAPPENING("<particular> and <bound> <description> attack")
def _with_company(what: Selector, bound: Bound, others: Objects) -> Trigger:
    require(what == Source())
    return Trigger((p.While(Attacks(what), _attacking(others, bound)),))


@HAPPENING("<someone> (attack|attacks) with <bound> <description>", fallback=True)
def _in_force(who: Selector, bound: Bound, what: Objects) -> Trigger:
    enough = _attacking(narrowed(what, ControlledBy(Actor())), bound)
    return Trigger((p.WhilePlayer(Attacks(what, by=who), enough),), True)


@HAPPENING("<some> enters <:tapped|untapped>")
def _entering(what: Selector, how: str) -> Trigger:
    test = Tapped() if how == "tapped" else Not(Tapped())
    if isinstance(what, Objects):
        return Trigger((p.Enters(narrowed(what, test)),))
    require(what == Source())
    return Trigger((p.While(p.Enters(what), Fits(what, (test,))),))


@HAPPENING("<:~ and/or one or more|you and/or at least one> <description> <object happenings>")
def _with_or_without(first: str, others: Objects, verbs: tuple[Pattern, ...]) -> Trigger:
    return _happens(Union((Source() if first.startswith("~") else You(), others)), verbs, True)


HAPPENING.add(
    "one or more <description> are milled", lambda what: Trigger((mills(what).substituted(HOLE, EVERYONE),), True)
)
HAPPENING.add("you create one or more <description>", lambda what: Trigger((CreatesToken(You(), what),), True))
HAPPENING.words({"a spell or ability you control counters a spell": Trigger((CountersSpell(You()),))})
HAPPENING.add("(enchanted|equipped) <noun> is put into a graveyard !(from)", lambda _: Trigger((dies(Attached()),)))
HAPPENING.add(
    "<particular> deals <damage> to one or more <description>",
    lambda by, combat, to: Trigger((DealsDamage(by, to, combat),), True),
)
HAPPENING.add("one or more counters are put on <some>", lambda on: Trigger((GetsCounters("", on),)))
HAPPENING.add(
    "(a|an) <counters of any kind> is put on <some>",
    lambda kind, on: Trigger((PerCounter(GetsCounters(kind, on)),)),
)
HAPPENING.add("the <ordinal> <counters> is put on ~", lambda nth, kind: Trigger((GetsNthCounter(kind, Source(), nth),)))
HAPPENING.add("(a|an) <counters> is removed from ~", lambda kind: Trigger((PerCounter(LosesCounters(kind, Source())),)))
HAPPENING.add(
    "a spell or ability an opponent controls <caused>", lambda what: Trigger((p.ByEffectOf(what, OPPONENTS),))
)
HAPPENING.add("<damage> is dealt to <some>", lambda combat, to: Trigger((DealsDamage(None, to, combat),)))
HAPPENING.add("damage that would be dealt to you is prevented", lambda: Trigger((IsPrevented(You()),)))


@HAPPENING("<particular> <:blocks or becomes blocked by|blocks|becomes blocked by> one or more <description>")
def _blocking(what: Selector, how: str, others: Objects) -> Trigger:
    return Trigger(tuple(Blocks(what, others, passive=verb != "blocks") for verb in how.split(" or ")), True)


HAPPENING.add(
    "<bound> <description> attack",
    lambda bound, what: require(bound[1] != ONE) or Trigger((p.While(Attacks(what), _attacking(what, bound)),), True),
)
HAPPENING.add(
    "one or more <description> leave the battlefield without dying",
    lambda what: Trigger((p.Leaves(narrowed(what, Not(WentTo(GRAVEYARD)))),), True),
)
HAPPENING.add(
    "<indefinite> is put into <place> !(from)",
    lambda what, place: require(what.zones == BATTLEFIELD) or Trigger((p.Leaves(what, to=place[0], owner=place[1]),)),
)
HAPPENING.add(
    "one or more <counters> are removed from <particular> !(this way)",
    lambda kind, of: require(of == IT) or Trigger((LosesCounters(kind, of),)),
)
HAPPENING.add(
    "one or more <counters> are removed from <:~|you>",
    lambda kind, of: Trigger((LosesCounters(kind, Source() if of == "~" else You()),)),
)
HAPPENING.words({"you get one or more {E}": Trigger((GetsCounters("energy", You()),))})
HAPPENING.add(
    "one or more <description> are put into exile from your <:library and/or your graveyard|library>",
    lambda what, zones: Trigger(
        tuple(about(p.Arrives(HOLE, (Zone.EXILE,), Zone(zone), whose=You()), what) for zone in zones.split()[::3]), True
    ),
)
HAPPENING.add(
    "one or more <description> are put into exile from your graveyard",
    lambda what: Trigger((about(p.Leaves(HOLE, GRAVEYARD, Zone.EXILE, owner=You()), what),), True),
)
HAPPENING.add(
    "<one indefinite> 's ability causes you to add one or more mana of the chosen color",
    lambda by: Trigger((p.AddsChosenColor(by),)),
)
HAPPENING.add(
    "<one indefinite> is put into <place> from anywhere other than the battlefield",
    lambda what, place: Trigger(
        (about(p.Arrives(HOLE, place[:1], whose=place[1]), narrowed(what, Not(ArrivedThisTurn(Zone.BATTLEFIELD)))),)
    ),
)
HAPPENING.add(
    "one or more <description> are put into exile from graveyards and/or the battlefield",
    lambda what: Trigger(
        tuple(about(p.Leaves(HOLE, origin, Zone.EXILE), what) for origin in (GRAVEYARD, Zone.BATTLEFIELD)), True
    ),
)
HAPPENING.add("<indefinite> is cast", lambda what: require(what.zones == STACK) or Trigger((p.Casts(EVERYONE, what),)))


@HAPPENING("you play <:a card> <played elsewhere>")
@HAPPENING("you play a land [<played elsewhere>] or cast <:a spell> <played elsewhere>")
def _plays_from(*parts: str | tuple[Zone, ...] | None) -> Trigger:
    what, places = str(parts[-2]), [each for each in parts if isinstance(each, tuple)]
    zones = places[-1]
    require(places[0] == zones)
    lands = (p.Arrives(ANYTHING, BATTLEFIELD, zone, Verb.PLAY, You()) for zone in zones)
    spells = ANY_SPELL if "spell" in what else Objects((OfKind((ObjectKind.CARD,)),), STACK)
    return Trigger((p.Casts(You(), narrowed(spells, AnyOf(tuple(map(CastFrom, zones))))), *lands))


HAPPENING.words({"one or more of your opponents are attacked": Trigger((Attacks(whom=OPPONENTS),), True)})
HAPPENING.add(
    "you tap <:an|one or more> untapped <description> !(for)",
    lambda how_many, what: Trigger((Taps(You(), what),), how_many != "an"),
)
HAPPENING.add(
    "you attack a player [or <bare description>] with one or more <description>",
    lambda too, what: Trigger(
        (Attacks(what, Union((EVERYONE, too)) if too else EVERYONE, You(), per_defender=True),), True
    ),
)


def _happens(what: Selector, verbs: tuple[Pattern, ...], once: bool = False) -> Trigger:
    require(once or not (isinstance(what, Objects) and what.plural))
    require(not what.means_players or all(isinstance(verb, DealsDamage | p.BecomesTarget) for verb in verbs))
    # "Blocks or becomes blocked by a creature" has one object for both verbs.
    require(not (verbs[0] == Blocks(HOLE) and isinstance(verbs[-1], Blocks) and verbs[-1].other))
    return Trigger(tuple(about(_per_player(verb) if once else verb, what) for verb in verbs), once)


def _per_player(verb: Pattern) -> Pattern:
    if isinstance(verb, DealsDamage):
        return replace(verb, per_recipient=True) if verb.source and verb.to else replace(verb, together=True)
    return replace(verb, per_defender=True) if isinstance(verb, Attacks) and verb.whom == EVERYONE else verb


STEPS = Category[tuple[Step, ...]]("step")
STEPS.words({"(upkeep|upkeeps)": (Step.UPKEEP,), "draw step": (Step.DRAW,), "end (step|steps)": (Step.END,)})
STEPS.words(
    {"(precombat|first) main (phase|phases)": MAIN_PHASES[:1], "postcombat main (phase|phases)": MAIN_PHASES[1:]}
)
STEPS.words({"main (phase|phases)": MAIN_PHASES, "combat": (Step.BEGIN_COMBAT,)})

MOMENT = Category[Pattern]("moment")
MOMENT.add("the beginning of [each of] <player's> <step>", lambda whose, steps: p.StepBegins(steps, whose))
MOMENT.add("the beginning of (each|the) <step>", lambda steps: p.SharedStepBegins(steps, EVERYONE))
MOMENT.add("the beginning of combat on <player's> turn", lambda whose: p.StepBegins((Step.BEGIN_COMBAT,), whose))
MOMENT.add("the beginning of the <step> of <players>", p.StepBegins)
MOMENT.add("the beginning of your second main phase", lambda: p.StepBegins(MAIN_PHASES, You(), nth_main_phase=2))
MOMENT.add("[the] end of combat on <player's> turn", lambda whose: p.StepBegins((Step.END_COMBAT,), whose))
MOMENT.words({"end of combat": p.StepBegins((Step.END_COMBAT,), EVERYONE)})

TRIGGER = Category[Trigger]("trigger")
TRIGGER.add("(when|whenever) <happening>", lambda trigger: trigger)
TRIGGER.add("at <moment>", lambda pattern: Trigger((pattern,)))


@TRIGGER("(when|whenever) <happening> (and|or) <trigger>")
def either_trigger(first: Trigger, second: Trigger) -> Trigger:
    if first.once_per_batch != second.once_per_batch:
        first, second = _self_contained(first), _self_contained(second)
    itself = any(Source() in pattern.children() for pattern in first.patterns)
    more = tuple(pattern.substituted(IT, Source()) if itself else pattern for pattern in second.patterns)
    return Trigger(first.patterns + more, first.once_per_batch)


def _self_contained(trigger: Trigger) -> Trigger:
    require(len(trigger.patterns) == 1 or not trigger.once_per_batch)
    return Trigger((OncePerBatch(trigger.patterns[0]),)) if trigger.once_per_batch else trigger


TRIGGER.add("at <moment> (and|or) <trigger>", lambda moment, more: either_trigger(Trigger((moment,)), more))
TRIGGER.add("(when|whenever) <happening> or <happening>", either_trigger)


@TRIGGER("(when|whenever) <happening> for the first time each turn")
def first_time(trigger: Trigger) -> Trigger:
    pattern = trigger.patterns[0].plain
    require(len(trigger.patterns) == 1 and (not trigger.once_per_batch or pattern.described(Slot.PLAYER) == You()))
    if pattern.described(Slot.PLAYER):
        require(Slot.PLAYER in pattern.slots)
    else:
        require(Slot.IT in pattern.slots and not isinstance(pattern, p.Enters | p.Leaves | p.Arrives))
    if trigger.once_per_batch and isinstance(pattern, p.Arrives):
        return Trigger((FirstBatch(trigger.patterns[0]),), once_per_batch=True)
    return Trigger((p.Nth(trigger.patterns[0], 1),))


TRIGGER.add(
    "(when|whenever) <someone> (cast|casts) <one indefinite> or <happening>",
    lambda who, what, more: require(what.zones == STACK) or either_trigger(Trigger((p.Casts(who, what),)), more),
)


@TRIGGER("(when|whenever) <happening> <timing> [and <trigger>]")
def _at_a_time(trigger: Trigger, timing: Condition, more: Trigger | None) -> Trigger:
    require(isinstance(timing, During))
    timed = trigger._replace(patterns=tuple(p.While(pattern, timing) for pattern in trigger.patterns))
    return either_trigger(timed, more) if more else timed


TRIGGER.add(
    "(when|whenever) <happening> for the first time during each of your turns",
    lambda trigger: _at_a_time(first_time(trigger), During(You()), None),
)
CAUSED = Category[Pattern]("caused")
CAUSED.add("causes you to discard <some>", lambda what: discards(what).substituted(HOLE, You()))
CAUSED.add("destroys <indefinite>", lambda what: p.Leaves(what, verb=Verb.DESTROY))
CAUSED.add("causes <indefinite> to be <put into>", lambda what, verb: about(verb, what))
_ELSEWHERE = Category[tuple[Zone, ...]]("played elsewhere")
_ELSEWHERE.words({"from exile": (Zone.EXILE,)})
_ELSEWHERE.words({"from anywhere other than your hand": (Zone.LIBRARY, GRAVEYARD, Zone.EXILE, Zone.COMMAND)})
