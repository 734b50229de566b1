"""Replacing any event that can be replaced, and the sentences that go on from there."""

from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities.amounts import ZERO, ThatMuch
from domain.abilities.conditions import Both, Compares, During
from domain.abilities.damage_replacements import InsteadOfDamage, Prevents, PreventsThen
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import If, May, OneOf, Sequence
from domain.abilities.effects.lasting import Reflexive
from domain.abilities.effects.permanents import CreateToken
from domain.abilities.groups import SourcesOf
from domain.abilities.instead import (
    AfterFirstDraw,
    BeingCycled,
    Instead,
    IsBeingCast,
    IsResolving,
    OfEvent,
    OwnDoing,
    Resizes,
    SkipIt,
    Would,
)
from domain.abilities.kinds import Standing, Triggered
from domain.abilities.node import Amount, Condition, Effect, Selector
from domain.abilities.origins import OfKeyword
from domain.abilities.picks import Target
from domain.abilities.replacements import GoesElsewhere, LosesInstead, Rescaling
from domain.abilities.scripts import Script
from domain.abilities.selectors import ControllerOf, Recalled, You
from domain.events.slots import Slot
from domain.events.terms import Step
from domain.mechanics.copies import CreateCopy
from domain.mechanics.game_designations import IsRadiation
from domain.mechanics.token_replacements import CreatedUnderYou, TokensOfChoice
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.damage_replacements import of_source, when_prevented
from domain.oracle.grammar.descriptions import ADJECTIVE, STACK
from domain.oracle.grammar.forms import CLAUSE, verb
from domain.oracle.grammar.instructions import Part, paragraph
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.nouns import PARTICULAR
from domain.oracle.grammar.predicates import RULE
from domain.oracle.grammar.qualifiers import ATTRIBUTE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.riders import otherwise
from domain.oracle.grammar.statics import SENTENCE
from domain.oracle.grammar.verbs.lasting import lasting
from domain.oracle.syntax import Category, NotUnderstood, require, series


class Event(NamedTuple):
    would: Would
    only_if: Condition | None = None
    counter: str = ""

    def provided(self, *conditions: Condition | None) -> "Event":
        every: list[Condition] = list(filter(None, (self.only_if, *conditions)))
        return self._replace(only_if=reduce(Both, every[1:], every[0])) if every else self

    def replaced(self, who: Selector, how: OfEvent) -> Standing:
        return Standing(who, (replace(how, would=self.would, only_if=self.only_if, counter=self.counter),))


EVENT = Category[Event]("replaceable")
_PLAIN = {
    "draw a card": Would.DRAW,
    "mill one or more cards": Would.MILL,
    "scry a number of cards": Would.SCRY,
    "proliferate": Would.PROLIFERATE,
    "explore": Would.EXPLORE,
    "learn": Would.LEARN,
    "face a villainous choice": Would.FACE_A_CHOICE,
    "gain life": Would.GAIN_LIFE,
    "lose life": Would.LOSE_LIFE,
    "have your life total reduced to 0 or less": Would.RUN_OUT_OF_LIFE,
    "pay life": Would.PAY_LIFE,
    "lose the game": Would.LOSE_THE_GAME,
    "be destroyed": Would.BE_DESTROYED,
    "begin your turn": Would.BEGIN_TURN,
    "begin your draw step": Would.BEGIN_DRAW_STEP,
}
EVENT.words({words: Event(would) for words, would in _PLAIN.items()})
EVENT.words(
    {
        "draw a card except the first one (you|they) draw in each of (your|their) draw steps": Event(
            Would.DRAW, AfterFirstDraw()
        ),
        "untap during its controller 's untap step": Event(
            Would.UNTAP, During(ControllerOf(Recalled(Slot.REPLACED)), (Step.UNTAP,))
        ),
        "get one or more {E}": Event(Would.GET_COUNTERS, counter="energy"),
    }
)
EVENT.add("draw <bound> cards", lambda bound: Event(Would.DRAW_CARDS, Compares(ThatMuch(), *bound)))
EVENT.add("get one or more <counters>", lambda kind: Event(Would.GET_COUNTERS, counter=kind))
Category[Event]("timed replaceable").add("<replaceable> [<timing>] [while <condition>]", Event.provided)

INSTEAD = Category[Instead]("instead")


@INSTEAD("instead <clauses>")
@INSTEAD("<clauses> instead")
def _instead(effect: Effect) -> Instead:
    """Whoever declines is left with the event as it was."""
    if isinstance(effect, May):
        return _offered(effect.effect, effect.words)
    first = effect.effects[0] if isinstance(effect, Sequence) else effect
    require(not first.contains(May))
    return Instead(effect, would=Would.DRAW)


@INSTEAD('you may instead <"actions>')
def _offered(effect: Effect, words: str) -> Instead:
    return Instead(effect, would=Would.DRAW, offer=f"{line_of(words)} instead?")


verb("skip that (draw|step|turn)", SkipIt)
STANDING.add(
    "if <party> would <timed replaceable> , <instead>", lambda who, event, how: event.replaced(who, how), fallback=True
)
CLAUSE.add(
    "<:if|the next time> <party> would <replaceable> <duration> , <instead>",
    lambda when, who, event, time, how: lasting(event.replaced(who, replace(how, once=when != "if")), time),
)

_RESIZED = {
    "draw": Would.DRAW_CARDS,
    "mill": Would.MILL,
    "scry": Would.SCRY,
    "gain": Would.GAIN_LIFE,
    "lose": Would.LOSE_LIFE,
    "get": Would.GET_COUNTERS,
    "face": Would.FACE_A_CHOICE,
}


@STANDING(
    f"if <someone> would <timed replaceable> , [you|they|that player] <:{'|'.join(f'{v}|{v}s' for v in _RESIZED)}>"
    " <rescaling> [cards|life|{E}|villainous choices] instead"
)
def _resized(who: Selector, event: Event, action: str, amount: Amount) -> Standing:
    require(_RESIZED[action.removesuffix("s")] is event.would)
    return event.replaced(who, Resizes(Rescaling(amount), would=event.would))


STANDING.add(
    "if <someone> would gain life , that player gains no life instead",
    lambda who: Standing(who, (Resizes(Rescaling(ZERO), would=Would.GAIN_LIFE),)),
)
STANDING.add(
    "if <someone> would gain life [while <condition>] , that player loses that much life instead",
    lambda who, so: Standing(who, (LosesInstead(),), so),
)

# In a static ability, the rest of the paragraph is a part of what happens instead.
LATER = Category[Part]("later sentence")
LATER.add(". <sentence>", lambda effect: effect)
LATER.add(". otherwise , <sentence>", otherwise)
LATER.add(". when damage is prevented this way , <sentence>", when_prevented)
LATER.add(
    ". when you do , <sentence> [<later sentences>]",
    lambda effect, more: Reflexive(Triggered((), script=Script(paragraph((effect, *(more or ())))))),
)
LATER.add(
    ". when <condition of this way> , <sentence>",
    lambda so, effect: If(so, Reflexive(Triggered((), script=Script(effect)), asks=False)),
)
series("later sentences", "later sentence", " ")


@SENTENCE('!(!(if)) <standing> <"later sentences>', fallback=True)
def _goes_on(effect: Standing, more: tuple[Part, ...], words: str) -> tuple[Standing]:
    how, prevented = effect.qualities[0], "prevented this way" in words
    match how:
        case PreventsThen(first, as_prevented):
            how = of_source(replace(how, effect=paragraph((first, *more)), as_prevented=as_prevented or prevented))
        case Instead(first) | InsteadOfDamage(first):
            how = of_source(replace(how, effect=paragraph((first, *more))))
        case Prevents(None, False, None, None):
            terms = {"by": how.by, "combat": how.combat, "only_if": how.only_if, "offer": how.offer}
            how = of_source(replace(PreventsThen(paragraph(more), prevented), **terms))
        case GoesElsewhere():
            how = replace(how, then=paragraph((how.then or Sequence(()), *more)))
        case _:
            raise NotUnderstood
    return (replace(effect, qualities=(how,)),)


@STANDING('if you would create one or more tokens , you may instead <"one action>')
def _tokens_of_choice(effect: Effect, words: str) -> Standing:
    kinds, labels = (effect.options, effect.labels) if isinstance(effect, OneOf) else ((effect,), (line_of(words),))
    tokens = tuple(kind for kind in kinds if isinstance(kind, CreateToken | CreateCopy) and kind.amount == ThatMuch())
    require(tokens == kinds and not any(kind.tapped or kind.attacking or kind.contains(Target) for kind in tokens))
    return Standing(You(), (TokensOfChoice(tokens, labels),))


RULE.words({"create tokens under your control instead": (CreatedUnderYou(),)})
STANDING.add(
    "if you would copy a spell one or more times , copy it <rescaling> times instead ."
    " you may choose new targets for each additional copy",
    lambda amount: Standing(You(), (Resizes(Rescaling(amount), would=Would.COPY_A_SPELL),)),
)

# What is bringing the event about.
ATTRIBUTE.words({"resolving": IsResolving(), "being cycled": BeingCycled()})
ADJECTIVE.words({"modular": OfKeyword("Modular"), "radiation": IsRadiation()})
ATTRIBUTE.words({"being cast": IsBeingCast()})
PARTICULAR.words({"the cycled card": SourcesOf(Objects((OfKeyword("Cycling"), IsResolving()), STACK))})
CONDITION.words({"it would happen because of their own spell or ability": OwnDoing()})
