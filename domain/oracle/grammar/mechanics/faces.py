"""Transforming, flipping, turning face up or down, phasing."""

import re

from msgspec.structs import replace

from domain.abilities import changes as ch
from domain.abilities.amounts import Number
from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.changes import IsCopy
from domain.abilities.effects.permanents import GetEmblem
from domain.abilities.effects.zones import PutOntoBattlefield
from domain.abilities.filters import Not
from domain.abilities.groups import TopCards
from domain.abilities.kinds import Cost, Standing
from domain.abilities.node import Amount, Effect
from domain.abilities.picks import Target
from domain.abilities.restrictions import AsItTurns
from domain.abilities.selectors import Actor, Linked, Source
from domain.abilities.subtypes import land_abilities
from domain.events.terms import CardType
from domain.events.values import Characteristics
from domain.mechanics import faces as f
from domain.mechanics.players_choices import KeepChoice
from domain.oracle.grammar.descriptions import ADJECTIVE
from domain.oracle.grammar.forms import ACTION, DEED, verb
from domain.oracle.grammar.happenings import DOES, HOLE
from domain.oracle.grammar.keywords import KEYWORD, Meaning, line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import stands_for
from domain.oracle.grammar.predicates import PREDICATE, Form
from domain.oracle.grammar.riders import amend_last
from domain.oracle.grammar.sentences import QUALIFIED
from domain.oracle.grammar.statics import static
from domain.oracle.grammar.verbs.zones import TO, Destination
from domain.oracle.pronouns import SUBJECT
from domain.oracle.syntax import require

verb("transform <objects>", f.Transform)
verb("convert <objects>", f.Transform)  # CR 701.28a
stands_for("living metal", "During your turn, ~ is an artifact creature in addition to its other types.")
KEYWORD.add(
    "more than meets the eye <mana>",
    lambda mana: (AlternativeCost("more than meets the eye", Cost(mana), f"More Than Meets the Eye {mana}", face=1),),
)
ACTION.add("flip <particular>", f.Flip)
DOES.words({"transforms into ~": f.Transforms(HOLE), "is turned face up": f.TurnsFaceUp(HOLE)})
DOES.words({"phases in": f.PhasesIn(HOLE), "phases out": f.PhasesOut(HOLE)})
DOES.add(
    "transforms [into <one indefinite>] !(into)", lambda into: f.TransformsInto(HOLE, into.filters if into else ())
)


@TO(
    "(to|onto) the battlefield [<:tapped and|tapped>] (transformed|converted)"
    " [under <:your|its owner 's|his owner 's|her owner 's> control] [with <number> <counters> on it]"
)
def _transformed(tapped: str | None, whose: str | None, count: Amount | None, kind: str | None) -> Destination:
    return lambda what: PutOntoBattlefield(
        what, whose not in (None, "your"), bool(tapped), False, kind or "", count, face=1
    )


TO.add("(to|onto) the battlefield flipped", lambda: lambda what: PutOntoBattlefield(what, flipped=True))


@TO("(to|onto) the battlefield face down [<:and tapped>] [under <:your|its owner 's> control]")
def _face_down(tapped: str | None, whose: str | None) -> Destination:
    return lambda what: PutOntoBattlefield(what, whose not in (None, "your"), bool(tapped), face_down=f.face_down())


verb("turn <objects> face <:up|down>", lambda what, way: f.TurnOver(what, way == "up"))


@QUALIFIED("<\"plain clause> . (it 's a|they 're) <form> !(with|and|in)")
def _face_down_as(effect: Effect, words: str, form: Form) -> Effect:
    """It is so only until it is turned face up, and that is what a copy of it gets (CR 708.2)."""
    require("face down" in words and form.colors is None)
    face = Characteristics(types=form.types, subtypes=form.subtypes, abilities=land_abilities(form.subtypes))
    match form.size:
        case Number(power), Number(toughness):
            face = replace(face, power=power, toughness=toughness)
    require((face.power is not None) == (CardType.CREATURE in form.types))

    def change(old: f.TurnOver | PutOntoBattlefield) -> Effect:
        return replace(old, form=face) if isinstance(old, f.TurnOver) else replace(old, face_down=face)

    return amend_last((f.TurnOver, PutOntoBattlefield), change)((effect,))[0]


ADJECTIVE.words({"(face-down|face down)": f.FaceDown()})
ADJECTIVE.words({"face-up": Not(f.FaceDown())})
ADJECTIVE.words({"transformed !(under)": f.BackFaceUp()})
verb("manifest <objects>", f.Manifest)
verb("cloak <objects>", lambda what: f.Manifest(what, ("Ward {2}",)))
verb("manifest dread", lambda: f.Manifest(TopCards(Number(2), Actor()), dread=True))
DEED.words({"(phases|phase) out": f.PhaseOut(SUBJECT)})
DEED.add(
    "(phases|phase) out until ~ leaves the battlefield [. <:tap that creature as it phases in this way>]",
    lambda tapping: f.PhaseOut(SUBJECT, True, bool(tapping)),
)

PREDICATE.add("(isn't|aren't|'s not) (a|an) <card type>", lambda type: (ch.LoseTypes(type),))


@LINE('as ~ <:is turned face up|transforms into ~> , <"instructions>')
def _as_it_turns(how: str, effect: Effect, words: str) -> Meaning:
    """Day and night follow no such instructions, and no card that they transform has one of these."""
    is_followed = "face up" in how or isinstance(effect, GetEmblem | KeepChoice) or effect.contains(IsCopy)
    require(not effect.contains(Target) and is_followed)
    text = words if '"' in words else re.sub(r"\bit\b(?!'s)", "~", words)
    if effect.contains(Linked):  # Only a permanent's ability can speak of the cards that it exiled.
        text = f"when ~ {how}, {text}"
    return (static(Standing(Source(), (AsItTurns("face up" in how, line_of(text), effect.links),))),)
