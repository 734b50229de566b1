"""What a card does in a game of Limited, in mana: about what its body and its effects would cost one by one."""

from msgspec import Struct

from domain.abilities.ability_set import Abilities
from domain.abilities.amounts import Number
from domain.abilities.changes import GainAbilities, GainControl, ModifySize
from domain.abilities.combat_restrictions import CantAttack, CantBlock
from domain.abilities.effects.damage import Fight, GainLife, LoseLife
from domain.abilities.effects.flow import If, Modal, OnlyIf
from domain.abilities.effects.library import Draw, Scry, Search
from domain.abilities.effects.permanents import AddCounters, CreateToken
from domain.abilities.effects.zones import Destroy, Discard, Exile, Put, PutOntoBattlefield, Sacrifice
from domain.abilities.filters import OfType
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Ability, Activated, Script, Spell, Static, Triggered
from domain.abilities.mana_cost import printed_value
from domain.abilities.node import Node
from domain.abilities.patterns import Enters, Leaves
from domain.abilities.permissions import MayPlay
from domain.abilities.replacements import EntersWithCounters
from domain.abilities.selectors import Objects, Players, Source, You
from domain.events.terms import CardType, Zone
from domain.events.values import Characteristics
from domain.mechanics.copies import CreateCopy
from domain.mechanics.progress import Chapter
from domain.mechanics.tokens import Endure, Incubate
from domain.oracle import reader
from server.bots.intent import Use, intent_of
from server.bots.valuing.traits import traits
from server.bots.worth import harms_its_host

_SOME = 2
"""Stands for an amount that depends on the game."""
_MOST = 5
_FOR_EACH_POWER = {
    Keyword.DOUBLE_STRIKE: 0.45,
    Keyword.LIFELINK: 0.22,
    Keyword.FIRST_STRIKE: 0.15,
    Keyword.INDESTRUCTIBLE: 0.25,
    Keyword.MENACE: 0.1,
    Keyword.HASTE: 0.08,
    Keyword.TRAMPLE: 0.06,
    Keyword.VIGILANCE: 0.07,
    Keyword.REACH: 0.05,
    Keyword.DEFENDER: -0.45,
}
_KILL = 4.2


class Power(Struct, frozen=True):
    body: float
    removal: float
    effects: float

    @property
    def total(self) -> float:
        return self.body + self.removal + self.effects


def power(face: Characteristics) -> Power:
    abilities = reader.abilities(face.abilities)
    removal = _KILL * _lock(abilities) if harms_its_host(face) else 0.0
    effects = 0.0
    for _, ability in abilities.lines:
        if isinstance(ability, Spell | Triggered | Activated):
            uses = _uses(ability)
            removal += min(uses, 1.2) * _removal(ability.script)
            effects += uses * min(_gain(ability.script), 2 * _MOST)
        elif isinstance(ability, Static) and not harms_its_host(face):
            effects += _standing(ability)
    return Power(_body(face), min(removal, 1.5 * _KILL), effects)


def _body(face: Characteristics) -> float:
    if CardType.CREATURE not in face.types:
        return 0.4 * (face.loyalty or 0)
    attack, toughness = (min(max(size or 0, 0), 7) for size in (face.power, face.toughness))
    if not toughness:
        attack, toughness = attack or _SOME, _SOME
    skill = sum(bonus for keyword, bonus in _FOR_EACH_POWER.items() if keyword in face.abilities)
    skill += 0.33 * traits(face).evasive
    deathtouch = max(0.3, 1.4 - 0.25 * attack) * (Keyword.DEATHTOUCH in face.abilities)
    return 0.2 + (0.52 + skill) * attack + 0.38 * toughness + deathtouch


def _uses(ability: Ability) -> float:
    """How often it can be counted on in a game."""
    if isinstance(ability, Triggered):
        sure = 0.6 if ability.only_if else 1
        if Enters(Source()) in ability.patterns or ability.contains(Chapter):
            return 0.85 * sure
        dying = any(isinstance(each, Leaves) and each.what == Source() for each in ability.patterns)
        return 0.5 * sure if dying else 0.8 * sure
    if isinstance(ability, Activated):
        if ability.loyalty:
            return 0.8
        once = ability.cost.contains((Sacrifice, Discard, Exile)) or Zone.BATTLEFIELD not in ability.zones
        return (0.55 if once else 1.3) / (1 + 0.4 * printed_value(ability.cost.mana))
    return 1


def _removal(script: Script) -> float:
    intent = intent_of(script)
    if intent.use not in (Use.REMOVAL, Use.BURN, Use.SWEEP) or not intent.victims:
        return {Use.COUNTER: 1.5, Use.TEMPORARY_REMOVAL: 0.8}.get(intent.use, 0)
    parts = list(intent.victims.walk())
    types = {part.type for part in parts if isinstance(part, OfType)}
    if You() in parts and not intent.victims.contains(Players):
        return 0
    if types - {CardType.LAND} and CardType.CREATURE not in types:
        return 0.6
    if intent.damage is not None:
        return min(_KILL, 0.5 + 0.85 * intent.damage)
    if script.contains((Destroy, Exile)):
        narrow = any(isinstance(part, Objects) and len(part.filters) > 2 for part in parts)
        return _KILL * (0.75 if narrow else 1)
    return _KILL * (0.45 if script.contains(Put) and not script.contains(Fight) else 0.7)


def _lock(abilities: Abilities) -> float:
    return 0.95 if {CantAttack, GainControl} & abilities.nodes else 0.75


def _gain(node: Node) -> float:
    """What an effect gives its controller, apart from removal."""
    match node:
        case Modal(modes=modes):
            return max(map(_gain, modes), default=0)
        case OnlyIf(usual=Node() as usual, instead=Node() as instead):
            return 0.7 * _gain(usual) + 0.3 * _gain(instead)
        case If() | OnlyIf():
            return 0.55 * sum(map(_gain, node.children()))
        case CreateToken(amount=amount, token=Characteristics() as token):
            return _amount(amount) * (_body(token) or 0.5)
        case Draw(amount=amount):
            return 1.35 * _amount(amount)
        case AddCounters(kind="+1/+1", amount=amount) | Endure(amount=amount) | Incubate(amount=amount):
            return 0.7 * _amount(amount)
        case GainLife(amount=amount) | LoseLife(amount=amount) | Scry(amount=amount):
            return 0.2 * _amount(amount)
        case ModifySize(power=Number(number)):
            return 0.3 * min(max(number, 0), _MOST)
    own = _FLAT_GAINS.get(type(node), 0) + 1.1 * (isinstance(node, Put) and node.zone is Zone.HAND)
    return own + sum(map(_gain, node.children()))


_FLAT_GAINS: dict[type[Node], float] = {
    CreateCopy: 2.5,
    PutOntoBattlefield: 1.3,
    MayPlay: 1.0,
    GainAbilities: 0.3,
    Search: 0.2,
    Discard: -0.3,
    Sacrifice: -0.4,
}


def _standing(ability: Static) -> float:
    total = 0.0
    for effect in ability.effects:
        many = 2 if isinstance(effect.subject, Objects) else 1
        for quality in effect.qualities:
            match quality:
                case ModifySize(power=attack, toughness=toughness):
                    worth = many * (0.55 * _amount(attack) + 0.35 * _amount(toughness))
                case EntersWithCounters(kind="+1/+1", amount=amount):
                    worth = 0.6 * _amount(amount)
                case CantAttack() | CantBlock() if effect.subject == Source():
                    worth = -0.6
                case _:
                    worth = 0.3
            total += worth * (0.5 if effect.condition else 1)
    return total


def _amount(amount: Node) -> float:
    return min(abs(amount.number), _MOST) if isinstance(amount, Number) else _SOME
