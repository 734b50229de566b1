"""What follows "when", "whenever" and "at", and the same things in the past tense."""

from msgspec.structs import replace

from domain.abilities import patterns as p
from domain.abilities.casting_history import WithItsOwner
from domain.abilities.combat_patterns import Attacks, BecomesBlocked, Blocks, DealsDamage, GoesUnblocked
from domain.abilities.conditions import During
from domain.abilities.counter_patterns import PerCounter
from domain.abilities.described_objects import Objects
from domain.abilities.filters import Not, OwnedBy
from domain.abilities.node import Pattern, Selector
from domain.abilities.player_patterns import (
    ActivatesKind,
    CreatesToken,
    Expends,
    LosesTheGame,
    PutsCounters,
)
from domain.abilities.selectors import Source, Union, You
from domain.events.objects import Verb
from domain.events.terms import Step, Zone
from domain.oracle.grammar.descriptions import (
    ABILITY,
    ANYWHERE,
    BATTLEFIELD,
    SPELL,
    STACK,
    TOKEN,
    UNPLACED,
    Place,
    narrowed,
)
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.pronouns import THAT_PLAYER, Pronoun, Refers
from domain.oracle.syntax import Category, require, series

GRAVEYARD = Zone.GRAVEYARD
ANYTHING: Objects = Objects((), ANYWHERE)
ANY_SPELL: Objects = Objects((SPELL,), STACK)
MAIN_PHASES = (Step.PRECOMBAT_MAIN, Step.POSTCOMBAT_MAIN)
HOLE = Pronoun(Refers.SUBJECT, "of a happening")
"""Stands for the subject, which is read before its verb."""


def card(what: Selector, *zones: Zone) -> Selector:
    """A description of a card, as it applies in these zones."""
    if isinstance(what, Union):
        return Union(tuple(card(part, *zones) for part in what.parts))
    return replace(what, places=zones) if isinstance(what, Objects) and what.places == UNPLACED else what


def dies(what: Selector) -> Pattern:
    return p.Leaves(what, to=GRAVEYARD)


# What an object does.
DOES = Category[Pattern]("object happening")
DOES.words({"(enters|enter)": p.Enters(HOLE), "(dies|die)": dies(HOLE), "(attacks|attack)": Attacks(HOLE)})
DOES.add("(enters|enter) under <player's> control", lambda whose: p.Enters(HOLE, under=whose))
DOES.words({"(leaves|leave) the battlefield": p.Leaves(HOLE), "attacks alone": Attacks(HOLE, alone=True)})
DOES.add("(attacks|attack) <some>", lambda whom: Attacks(HOLE, whom))
DOES.words({"(blocks|block)": Blocks(HOLE), "(becomes|become) blocked": BecomesBlocked(HOLE)})
DOES.add("blocks <some>", lambda other: Blocks(HOLE, other))
DOES.add("becomes blocked by <some>", lambda other: Blocks(HOLE, other, passive=True))
DOES.words({"attacks and isn't blocked": GoesUnblocked(HOLE)})
DOES.words({"(becomes|become) tapped": p.BecomesTapped(HOLE), "becomes untapped": p.BecomesUntapped(HOLE)})
DOES.add("(deals|deal) <damage> [to <some>]", lambda combat, to: DealsDamage(HOLE, to, combat))
DOES.add("(is|are|'re) dealt <damage>", lambda combat: DealsDamage(None, HOLE, combat))
DOES.add("(becomes|become) the target of <some>", lambda of: require(of.zones == STACK) or p.BecomesTarget(HOLE, of))
DOES.add("is tapped for mana", lambda: p.TappedForMana(EVERYONE, HOLE))
DOES.add("(leaves|leave) <player's> graveyard", lambda whose: p.Leaves(HOLE, GRAVEYARD, by=whose))
DOES.words({"(is returned to its owner 's|are returned to) hand": p.Leaves(HOLE, to=Zone.HAND)})
DOES.words({"is put into your hand from your graveyard": p.Leaves(HOLE, GRAVEYARD, Zone.HAND, owner=You())})
DOES.add("(enters|enter) from <place>", lambda place: p.Enters(HOLE, origin=place[0], owner=place[1]))
DOES.add("becomes attached to <some>", lambda to: p.BecomesAttached(HOLE, to))
DOES.add("(is|are) <put into>", lambda pattern: pattern)
DOES.words({"is tapped for mana of the chosen color": p.TappedForMana(EVERYONE, HOLE, None)})

DAMAGE = Category[bool | None]("damage")
DAMAGE.words({"damage": None, "combat damage": True, "noncombat damage": False})


@Category[Pattern]("put into")("put into <place> from <:the battlefield|anywhere|your library|a library|your hand>")
def _put_into(place: Place, origin: str) -> Pattern:
    zone, whose = place
    if origin == "the battlefield":
        return p.Leaves(HOLE, to=zone, owner=whose)
    owner = You() if origin.startswith("your") else whose
    return p.Arrives(HOLE, (zone,), None if origin == "anywhere" else Zone(origin.split()[-1]), whose=whose or owner)


def about(pattern: Pattern, what: Selector) -> Pattern:
    """Gives a pattern its subject."""
    zones: tuple[Zone, ...] = (pattern.origin,) if isinstance(pattern, p.Leaves) else BATTLEFIELD
    if isinstance(pattern, p.Arrives):
        require(what.zones != BATTLEFIELD)
        zones = pattern.to
    if isinstance(what, Objects) and what.places == UNPLACED:
        what = narrowed(what, Not(TOKEN))  # A token is no card, even on its way through a graveyard.
    return pattern.substituted(HOLE, card(what, *zones))


# What a player does.
ACTS = Category[Pattern]("player happening")


@ACTS("(cast|casts) <some>")
def _casts(what: Selector) -> Pattern:
    """In "from their hand", "they" are whoever casts it."""
    require(what == Source() or what.zones == STACK)
    if isinstance(what, Objects) and (theirs := OwnedBy(THAT_PLAYER)) in what.filters:
        what = replace(what, filters=tuple(WithItsOwner() if test == theirs else test for test in what.filters))
    return p.Casts(HOLE, what)


ACTS.add("(activate|activates) an ability of <indefinite> !(that|or)", lambda of: p.Activates(HOLE, of, any_kind=True))
ACTS.add(
    "(cast|casts) (your|their) <ordinal> <description> (each|in a) turn",
    lambda nth, what: p.Nth(p.Casts(HOLE, what), nth),
)
ACTS.add("(cycle|cycles) <some>", lambda what: p.Cycles(HOLE, card(what, *ANYWHERE)))
ACTS.words({"(gain|gains) life": p.GainsLife(HOLE), "(lose|loses) life": p.LosesLife(HOLE)})
ACTS.add("(sacrifice|sacrifices) <some>", lambda what: p.Leaves(what, verb=Verb.SACRIFICE, by=HOLE))
ACTS.add(
    "(play|plays) <indefinite>",
    lambda land: require(land.zones == BATTLEFIELD) or p.Arrives(land, BATTLEFIELD, verb=Verb.PLAY, whose=HOLE),
)
ACTS.add("(tap|taps) <some> for mana", lambda what: p.TappedForMana(HOLE, what))
ACTS.add("(tap|taps) <some> for <:{C}|{W}|{U}|{B}|{R}|{G}>", lambda what, mana: p.TappedForMana(HOLE, what, mana[1]))
ACTS.words({"(scry|scries)": p.PerformsSoMuch(HOLE, "scry"), "(surveil|surveils)": p.Performs(HOLE, "surveil")})
ACTS.words({"(investigate|investigates)": p.Performs(HOLE, "investigate"), "loses the game": LosesTheGame(HOLE)})
ACTS.add("expend <integer>", lambda total: Expends(HOLE, total))
ACTS.add(
    "(put|puts) one or more <counters of any kind> on <some>", lambda kind, on: PutsCounters(HOLE, kind or None, on)
)
ACTS.add("(create|creates) <indefinite>", lambda what: CreatesToken(HOLE, what))
_KINDS = "<:loyalty|embalm|eternalize|exhaust|boast|outlast|ninjutsu|equip>"
_ABILITY = Objects((ABILITY,), STACK)
ACTS.add(
    f"(activate|activates) (a|an) {_KINDS} ability [of <some>] [that isn't a mana ability]",
    lambda kind, of: ActivatesKind(HOLE, _ABILITY, kind, of),
)


@ACTS("(mill|mills) <indefinite>")
def mills(what: Selector) -> Pattern:
    zones = (GRAVEYARD, Zone.EXILE)
    return p.Arrives(card(what, *zones), zones, Zone.LIBRARY, Verb.MILL, HOLE)


DRAWS = p.Arrives(ANYTHING, (Zone.HAND,), verb=Verb.DRAW, whose=HOLE)
ACTS.words({"(draw|draws) a card": DRAWS})
ACTS.add("(draw|draws) (your|their) <ordinal> card (each|in a) turn", lambda nth: p.Nth(DRAWS, nth))


ACTS.words(
    {"(draw|draws) a card except the first one (you|they) draw in each of (your|their) draw steps": p.ExtraDraw(DRAWS)}
)
ACTS.words(
    {
        "(commit|commits) a crime": p.CommitsCrime(HOLE),
        "(search|searches) (your|their) library": p.Performs(HOLE, "search"),
    }
)
ACTS.add(
    "(activate|activates) an ability [of <some>] (that|, if it) isn't a mana ability",
    lambda of: p.Activates(HOLE, of, what=_ABILITY),
)


@ACTS("(cast|casts) (your|their) <ordinal> <description> during <player's> turn")
def _nth_during(nth: int, what: Selector, whose: Selector) -> Pattern:
    return p.While(p.Nth(p.Casts(HOLE, what), nth), During(whose))


@ACTS("[cycle or] (discard|discards) <some>")
def discards(what: Selector) -> Pattern:
    zones = (GRAVEYARD, Zone.EXILE, Zone.BATTLEFIELD, Zone.LIBRARY)
    return p.Arrives(card(what, *zones), zones, Zone.HAND, Verb.DISCARD, HOLE)


ACTS.words({"(shuffle|shuffles) (your|their) library": p.Shuffles(HOLE)})
ACTS.add(
    "put (a|an) <counters of any kind> on <some>", lambda kind, on: PerCounter(PutsCounters(HOLE, kind or None, on))
)
ACTS.words({"collect evidence": p.Performs(HOLE, "collect evidence")})


_VERBS = series("object happenings", "object happening", "or|, or|,")
_VERBS.add(
    "dies or is put into <:exile|the command zone> [from the battlefield]",
    lambda zone: (dies(HOLE), p.Leaves(HOLE, to=Zone.EXILE if zone == "exile" else Zone.COMMAND)),
)
series("player happenings", "player happening", "or")
