"""What a spell or ability is for, read from the tree that its public text compiles to."""

from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from domain.abilities import filters
from domain.abilities.amounts import Number
from domain.abilities.changes import GainAbilities, ModifySize
from domain.abilities.effects.damage import DealDamage, DivideDamage, Hit, HitTo
from domain.abilities.effects.game import AddPhases
from domain.abilities.effects.lasting import Lasting
from domain.abilities.effects.permanents import Tap
from domain.abilities.effects.zones import Counter, Destroy, Exile
from domain.abilities.kinds import Script
from domain.abilities.node import Filter, Node, Selector
from domain.abilities.picks import Target
from domain.abilities.selectors import Objects, Players, Union, You
from domain.events.terms import Zone
from domain.events.values import Expiry
from projections.view import ObjectView
from server.bots.board import Board


class Use(Enum):
    ADVANTAGE = auto()
    """Good whenever there is mana for it."""
    REMOVAL = auto()
    SWEEP = auto()
    COUNTER = auto()
    TRICK = auto()
    """It helps creatures for one turn."""
    TEMPORARY_REMOVAL = auto()
    """It stops a creature for one turn."""
    EXTRA_COMBAT = auto()
    MANA = auto()


class Intent(Struct, frozen=True):
    use: Use
    victims: Selector | None = None
    damage: int | None = None
    """The most toughness that it can kill, if that is limited and known."""
    divided: bool = False


@lru_cache(maxsize=1024)
def intent_of(script: Script) -> Intent:
    nodes = list(script.walk())
    harmed = next((target.among for target in script.targets if target.harmful), None)
    brief = any(isinstance(node, Lasting) and node.expiry is Expiry.END_OF_TURN for node in nodes)
    damage = next(filter(None, map(_damage, nodes)), None)
    if script.contains(Counter) and not script.modal:
        return Intent(Use.COUNTER)
    if script.contains(AddPhases):
        return Intent(Use.EXTRA_COMBAT)
    if harmed and Zone.BATTLEFIELD in harmed.zones:
        lasts = damage or script.contains((Destroy, Exile, DealDamage)) or not (brief or script.contains(Tap))
        return Intent(Use.REMOVAL if lasts else Use.TEMPORARY_REMOVAL, harmed, damage, script.contains(DivideDamage))
    if swept := next(filter(None, map(_swept, nodes)), None):
        return Intent(Use.SWEEP, swept, damage)
    if brief and script.contains((ModifySize, GainAbilities)) and Zone.GRAVEYARD not in _zones(script):
        return Intent(Use.TRICK)
    return Intent(Use.MANA if script.adds_mana else Use.ADVANTAGE)


def _zones(script: Script) -> list[Zone]:
    return [zone for target in script.targets for zone in target.among.zones]


def _damage(node: Node) -> int | None:
    match node:
        case Hit(amount=Number(number)) | HitTo(amount=Number(number)) | Target(divides=Number(number)):
            return number
        case ModifySize(toughness=Number(number)) if number < 0:
            return -number
    return None


def _swept(node: Node) -> Selector | None:
    match node:
        case Destroy(what=what) | Exile(what=what) | Hit(to=what) | HitTo(to=what):
            pass
        case Lasting(effect=effect) if any(map(_damage, effect.qualities)):
            what = effect.subject
        case _:
            return None
    return what if not isinstance(what, Target) and not what.specific and Zone.BATTLEFIELD in what.zones else None


def might_include(selector: Selector, obj: ObjectView, board: Board) -> bool:
    """As far as a view can tell."""
    if isinstance(selector, Union):
        return any(might_include(part, obj, board) for part in selector.parts)
    if isinstance(selector, Objects):
        return obj.zone in selector.places and all(_passes(test, obj, board) is not False for test in selector.filters)
    return False


def _passes(test: Filter, obj: ObjectView, board: Board) -> bool | None:
    """None if only the rules can tell."""
    face = board.face(obj.id)
    match test:
        case filters.OfType(type):
            return type in face.types
        case filters.OfSubtype(subtype):
            return subtype in face.subtypes or face.every_creature_type
        case filters.OfColor(color):
            return color in face.colors
        case filters.HasKeyword(keyword):
            return keyword in face.abilities
        case filters.ControlledBy(You()):
            return obj.controller == board.seat
        case filters.ControlledBy(Players(opponents=True)):
            return obj.controller != board.seat
        case filters.Tapped():
            return obj.tapped
        case filters.Attacking():
            return obj.attacking is not None
        case filters.Blocking():
            return bool(obj.blocking)
        case filters.Not(inner):
            passes = _passes(inner, obj, board)
            return None if passes is None else not passes
        case filters.AnyOf(parts) | filters.AllOf(parts):
            results, decisive = [_passes(part, obj, board) for part in parts], isinstance(test, filters.AnyOf)
            return decisive if decisive in results else None if None in results else not decisive
    return None


def would_remove(intent: Intent, obj: ObjectView, board: Board) -> bool:
    return intent.damage is None or board.endurance(obj.id) <= intent.damage
