"""How sentences make an ability's instructions."""

from functools import reduce

from msgspec.structs import replace

from domain.abilities.amounts import ThatMuch
from domain.abilities.conditions import Compares
from domain.abilities.effects import flow
from domain.abilities.effects.flow import By, Did, If, OnlyIf, Sequence
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.lasting import Delayed, Reflexive
from domain.abilities.effects.mana import PayAnyAmount
from domain.abilities.effects.words import ChooseWord
from domain.abilities.filters import Is, OfChosen
from domain.abilities.kinds import Triggered
from domain.abilities.node import Condition, Effect, Node
from domain.abilities.permissions import MayPlay
from domain.abilities.picks import Target
from domain.abilities.scripts import Script
from domain.events.slots import Quantity
from domain.mechanics.sideboard import Wish
from domain.oracle.grammar.conditions import SOME
from domain.oracle.grammar.forms import ACTION
from domain.oracle.grammar.riders import Instructions, Rider
from domain.oracle.grammar.sentences import in_order
from domain.oracle.pronouns import OfYourChoice
from domain.oracle.syntax import Category, require

Part = Effect | Rider
SENTENCES = Category[tuple[Part, ...]]("sentence list")
SENTENCES.add("<rider> . [\n] [<sentence list>]", lambda rider, rest: (rider, *(rest or ())))
SENTENCES.add("!(<rider> .) <sentence> . [\n] [<sentence list>]", lambda effect, rest: (effect, *(rest or ())))
SENTENCES.add(
    "when <condition of this way> , <instructions>",
    lambda so, effect: (If(so, Reflexive(Triggered((), script=Script(effect)), asks=False)),),
)
SENTENCES.add(
    "when (you do|they do|that player does) , [if <condition> ,] <instructions>",
    lambda condition, effect: (Reflexive(Triggered((), condition, script=Script(effect))),),
)
SENTENCES.add(
    "repeat the following process <times> . <instructions>", lambda times, effect: (flow.Repeat(effect, times),)
)
SENTENCES.add(
    "you may pay <mana> [any number of times] [up to <times>] . when you pay this cost one or more times ,"
    " <instructions>",
    lambda mana, most, effect: (
        PayAnyAmount(mana, most) if most else PayAnyAmount(mana),
        If(Compares(ThatMuch(Quantity.RESULT), *SOME), Reflexive(Triggered((), script=Script(effect)), asks=False)),
    ),
)
Category[Condition]("condition of this way").add(
    '<"one condition>', lambda so, words: require(words.endswith(" this way") and not so.contains(Is)) or so
)


def _append(effects: Instructions, part: Part) -> Instructions:
    if not isinstance(part, Effect):
        return part(effects)
    for choice in dict.fromkeys(node for node in part.walk() if isinstance(node, OfYourChoice)):
        require(not any(isinstance(node, Target) and node.contains(OfYourChoice) for node in part.walk()))
        word = ChooseWord(choice.kind, lasting=False)
        part = Sequence((word, part)).substituted(choice, OfChosen(word.name))
    asking = part.condition if isinstance(part, If) else part
    if not isinstance(part, Reflexive) and not _asks_back(asking):
        return (*effects, part)
    require(effects)
    *earlier, last = effects
    if isinstance(last, Delayed):
        script = Script(in_order(_append((last.ability.script.effect,), part)))
        return (*earlier, replace(last, ability=replace(last.ability, script=script)))
    answered = last.contains((flow.Offer, MayCast, Wish, flow.Tried, Did, Reflexive))
    return (*earlier, last if answered else _tried(last), part)


def _asks_back(node: Node) -> bool:
    """The "if you do" in a keyword action's definition is about that alone."""
    return isinstance(node, Did) or (not isinstance(node, flow.Paragraph) and any(map(_asks_back, node.children())))


def _tried(effect: Effect) -> Effect:
    """Marks the instruction that a later "if you do" asks about."""
    match effect:
        case By(_, inner) | flow.Where(inner):
            return replace(effect, effect=_tried(inner))
        case Sequence((*earlier, last)):
            return Sequence((*earlier, _tried(last)))
        case OnlyIf(usual, _, None):
            return replace(effect, usual=_tried(usual))
        case If(_, then, Sequence(())):
            return replace(effect, then=_tried(then))
    require(not isinstance(effect, If | OnlyIf))
    require(not effect.contains(MayPlay))  # Whether a permission is used is not known until later.
    return flow.Tried(effect)


INSTRUCTIONS = Category[Effect]("instructions")


@INSTRUCTIONS("<sentence list>")
def paragraph(parts: tuple[Part, ...]) -> Effect:
    effects = reduce(_append, parts, Instructions())
    if last := max((count for count, effect in enumerate(effects, 1) if effect.contains(flow.Again)), default=0):
        effects = (flow.Process(flow.Paragraph(effects[:last])), *effects[last:])
    return effects[0] if len(effects) == 1 else flow.Paragraph(effects)


ACTION.words({"repeat this process [any number of times]": flow.Again()})
