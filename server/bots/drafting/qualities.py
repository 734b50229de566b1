"""What a continuous effect is worth to the player whose card it is, if it lasts for the whole game."""

from msgspec.structs import replace

from domain.abilities import changes, combat_restrictions
from domain.abilities.casting_restrictions import CantActivate, CantBeCountered, CantCast, CostChange
from domain.abilities.damage_replacements import Prevents
from domain.abilities.described_objects import Objects
from domain.abilities.kinds import Standing
from domain.abilities.node import Node
from domain.abilities.permissions import MayPlay
from domain.abilities.picks import Target
from domain.abilities.replacements import EntersTapped, EntersWithCounters
from domain.abilities.restrictions import CantBeTargeted, DoesntUntap, Protection
from domain.abilities.selectors import Attached, Source
from domain.events.terms import CardType, Zone
from domain.mechanics.copies import EntersAsCopy
from domain.mechanics.entering import Riot, Unleash
from server.bots.drafting.prices import CARD, COUNTER, KILL, NOTHING, Price, body, evasion, killed_by, together
from server.bots.drafting.scene import Scene, Side

_USUAL_POWER = 2.6
_HINDRANCES: dict[type[Node], float] = {
    changes.GainControl: 1.6,
    DoesntUntap: 0.72,
    changes.SetSize: 0.55,
    changes.LoseAbilities: 0.2,
    changes.SetTypes: 0.05,
    combat_restrictions.CantAttack: 0.55,
    combat_restrictions.CantBlock: 0.33,
    Prevents: 0.5,
    CantActivate: 0.06,
}
"""As a share of being rid of the creature."""
_SMALL: dict[type[Node], float] = {
    CantBeTargeted: 0.4,
    Protection: 0.4,
    Riot: COUNTER,
    Unleash: COUNTER,
    Prevents: 0.5,
    CantCast: 0.2,
    CantBeCountered: 0.05,
    combat_restrictions.MustAttack: -0.3,
    combat_restrictions.CantAttack: -1.3,
    combat_restrictions.CantBlock: -0.55,
    DoesntUntap: -2.0,
    changes.DefineSize: 0,
    changes.DefineColors: 0,
    changes.SetColors: 0,
    changes.SetTypes: 0,
}


def standing(effect: Standing, scene: Scene) -> Price:
    subject, chance = scene.meant(effect.subject), scene.odds.chance(effect.condition)
    side = scene.side(subject)
    if any(isinstance(quality, MayPlay) for quality in effect.qualities):
        return Price(cards=chance * CARD * min(scene.number(subject), 1.3) ** 0.7)
    if scene.zone(subject) is Zone.STACK:
        return together(_on_spells(quality, subject, scene) for quality in effect.qualities) * chance
    if side is Side.OPPOSING or _is_harmful(effect, scene):
        return Price(removal=chance * KILL * scene.victims(subject) * _hindrance(effect, scene))
    if subject != Source():
        scene = replace(scene, odds=replace(scene.odds, power=_USUAL_POWER, evasive=False))
    many = min(scene.number(subject), 3) * side.gain
    return together(_on_own(quality, effect, scene) for quality in effect.qualities) * (chance * many)


def shrinks(effect: Standing, scene: Scene) -> float:
    """By how much toughness."""
    sizes = (quality for quality in effect.qualities if isinstance(quality, changes.ModifySize))
    return max(0, -sum(scene.odds.amount(size.toughness) for size in sizes))


def _is_harmful(effect: Standing, scene: Scene) -> bool:
    subject = scene.meant(effect.subject)
    if scene.side(subject) is Side.OWN:
        return False
    return bool(subject.harmful) if isinstance(subject, Target) else shrinks(effect, scene) > 0


def _hindrance(effect: Standing, scene: Scene) -> float:
    total = killed_by(shrinks(effect, scene))
    for quality in effect.qualities:
        match quality:
            case changes.ModifySize(power=power) if not total:
                total += min(-0.13 * scene.odds.amount(power), 0.5)
            case changes.SetTypes(types=types, keeps_types=False) if types and CardType.CREATURE not in types:
                total += 0.9
            case combat_restrictions.CantAttack(whom=Node()) | combat_restrictions.CantBlock(what=Node()):
                total += 0.15
            case _:
                total += _HINDRANCES.get(type(quality), 0.03)
    return total if effect.contains(changes.GainControl) else min(total, 1)


def _on_spells(quality: Node, subject: Node, scene: Scene) -> Price:
    if isinstance(quality, CostChange):
        less = -scene.odds.amount(quality.generic) * scene.side(subject).gain
        return Price(mana=0.9 * min(less, 2) * min(scene.odds.share(subject), 1.2))
    return Price(other=0.15)


def _on_own(quality: Node, effect: Standing, scene: Scene) -> Price:
    odds, subject = scene.odds, scene.meant(effect.subject)
    match quality:
        case changes.ModifySize(power=power, toughness=toughness):
            return Price(boosts=0.58 * min(odds.amount(power), 5) + 0.42 * min(odds.amount(toughness), 5))
        case changes.GainAbilities(lines=lines):
            return scene.price_of_lines(lines, odds).at_most(4)
        case EntersWithCounters(kind="+1/+1" | "-1/-1" as kind, amount=amount):
            return Price(bodies=COUNTER * odds.amount(amount) * (1 if kind == "+1/+1" else -0.8))
        case changes.SetSize(power=power, toughness=toughness):
            animates = effect.contains(changes.SetTypes) and not isinstance(subject, Attached)
            before = 0.5 if animates else body(odds.power, odds.power)
            return Price(boosts=max(body(odds.amount(power), odds.amount(toughness)) - before, 0.3))
        case combat_restrictions.CantBeBlocked(by=by):
            return Price(boosts=evasion(odds.power) * (0.85 * min(odds.share(by), 1) if by else 0.95))
        case EntersAsCopy():
            return Price(bodies=4.5)
        case EntersTapped():
            return NOTHING if isinstance(subject, Objects) else Price(other=-0.25)
        case combat_restrictions.CantBlock(what=Node()):
            return Price(other=-0.3)
    return Price(other=_SMALL.get(type(quality), 0.25))
