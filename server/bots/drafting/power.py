"""What a whole card does in Limited, and what that costs: its abilities, its ways of being cast, and its faces."""

from functools import lru_cache, partial
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost, Special
from domain.abilities.casting_restrictions import CostChange
from domain.abilities.changes import DefineSize, SetTypes
from domain.abilities.effects.counters import Adapt
from domain.abilities.effects.permanents import Attach, RemoveCounters
from domain.abilities.effects.zones import Moving
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Ability, Activated, Cost, Spell, Static, Triggered
from domain.abilities.mana_cost import printed_value
from domain.abilities.picks import Chosen
from domain.abilities.selectors import Attached, Source, SourceIn
from domain.events.terms import CardType, Zone
from domain.events.values import Card, Characteristics
from domain.mechanics.faces import Transform
from domain.oracle import reader
from server.bots.drafting.effects import MANA, price, price_of_paying
from server.bots.drafting.odds import SOME, Odds
from server.bots.drafting.prices import (
    CARD,
    NOTHING,
    Price,
    affordable,
    best,
    body,
    fair_price,
    keyword_price,
    together,
)
from server.bots.drafting.qualities import standing
from server.bots.drafting.scene import Scene, Side
from server.bots.intent import Use, intent_of
from server.bots.valuing.traits import traits
from server.bots.worth import harms_its_host

_MOST_FOR_AN_ABILITY, _DEEPEST = 9, 3
_CHEAPER_BY: dict[str, float] = {Keyword.CONVOKE: 0.3, Keyword.DELVE: 0.35, Keyword.IMPROVISE: 0.12}
"""As a share of the cost."""


class Power(Struct, frozen=True):
    face: Characteristics
    """The one that it is usually played with."""
    cost: float
    """What it usually takes to cast."""
    price: Price

    @property
    def surplus(self) -> float:
        """Over an ordinary card of its cost. A land has no spell's place to earn."""
        return self.price.total - (0 if CardType.LAND in self.face.types else fair_price(self.cost))


@lru_cache(2**12)
def power(card: Card) -> Power:
    front, *others = (_best_way(face) for face in card.faces)
    if not others:
        return front
    back = others[0]
    if not back.face.mana_cost and CardType.LAND not in back.face.types:
        return _with(front, _turning(front, back))
    if card.layout in ("split", "room") and back.surplus > front.surplus:
        front, back = back, front
    if card.layout in ("adventure", "aftermath", "room") and "Omen" not in back.face.subtypes:
        return _with(front, max(0.7 * (back.price.total - 0.45 * back.cost), 0.3))
    return _with(front, 0.5 + 0.6 * max(back.surplus - front.surplus, 0) * (CardType.LAND not in back.face.types))


def _with(way: Power, more: float) -> Power:
    return replace(way, price=way.price + Price(other=more))


def _turning(front: Power, back: Power) -> float:
    """What a back face adds."""
    abilities = reader.abilities(front.face.abilities).of(Activated)
    turns = (printed_value(it.cost.mana) for it in abilities if it.script.contains(Transform))
    chance = next((0.65 * affordable(mana) for mana in turns), 0.3)
    return chance * max(back.price.total - 0.8 * front.price.bodies * traits(front.face).creature, 1)


def _best_way(face: Characteristics) -> Power:
    """To have several ways of casting it is worth something in itself."""
    abilities = reader.abilities(face.abilities)
    optional = [extra for extra in abilities.of(AdditionalCost) if extra.keyword]
    ways = [_way(face), *(_way(face, extra.keyword, extra.options[0]) for extra in optional)]
    usual, most = ways[0], max(way.surplus for way in ways)
    more = 0.7 * (most - usual.surplus) + 0.3 * bool(optional) + 0.4 * ("{X}" in face.mana_cost)
    for other in abilities.of(AlternativeCost):
        mana = printed_value(other.cost.mana) if other.cost else usual.cost
        if other.zone is Zone.GRAVEYARD:
            more += 0.6 * affordable(mana) * max(usual.price.total - 0.25 * mana, 0.5)
        elif other.offered:
            more += 0.3 + 0.1 * min(max(usual.cost - mana, 0), 4)
    return _with(usual, more + 0.15 * bool(abilities.of(Special)))


def _way(face: Characteristics, paid: str = "", extra: Cost | None = None) -> Power:
    own, abilities, xs = traits(face), reader.abilities(face.abilities), face.mana_cost.count("{X}")
    odds = Odds(
        face.power or 0,
        own.evasive,
        3 if xs == 1 else SOME,
        paid,
        (1.2 - 0.07 * own.cost) * (1 if own.creature else 1.35),
    )
    attack, toughness = float(face.power or 0), float(face.toughness or 0)
    for node in (node for _, line in abilities.lines for node in line.walk() if isinstance(node, DefineSize)):
        attack = odds.amount(node.power) if node.power else attack
        toughness = odds.amount(node.toughness) if node.toughness else toughness
    # Without toughness, it counts on counters or is no creature.
    return _priced(face, replace(odds, power=attack if toughness else SOME), body(attack, toughness), extra)


def _priced(face: Characteristics, odds: Odds, size: float, extra: Cost | None) -> Power:
    own, abilities = traits(face), reader.abilities(face.abilities)
    host = Side.OPPOSING if harms_its_host(face) else Side.OWN
    scene = Scene(odds, Cost(), _lines, host)
    if CardType.PLANESWALKER in face.types:
        whole = _loyalty(face, scene)
    elif own.creature:
        # What it gives to another creature, it gives only when it is not one itself.
        worn = tuple(line for line, it in abilities.lines if isinstance(it, Static) and it.contains(Attached))
        whole = Price(bodies=size) + _lines(face.abilities, odds) + _lines(worn, odds) * -0.7
    elif face.toughness is not None:
        whole = _vehicle(face, size, odds)
    else:
        whole = _lines(face.abilities, odds, host)
        whole += _without_a_body(face, whole)
    cost = (own.cost + odds.x * face.mana_cost.count("{X}") - _discount(face, odds)) if face.mana_cost else 6
    for options in (*abilities.mandatory_costs, *([(extra,)] if extra else ())):
        least = min(options, key=lambda option: 0.7 * printed_value(option.mana) + price_of_paying(option, scene))
        cost += printed_value(least.mana)
        whole += Price(other=-price_of_paying(least, scene))
    return Power(face, cost, whole)


def _without_a_body(face: Characteristics, whole: Price) -> Price:
    """What is to be added for a card that is not a creature."""
    own, abilities = traits(face), reader.abilities(face.abilities)
    instant = CardType.INSTANT in face.types or Keyword.FLASH in face.abilities
    if whole.removal > 2:
        # Dear removal is kept for dear creatures.
        return Price(removal=0.08 * whole.removal * min(own.cost - 3, 3) + 0.25 * instant)
    if equips := [it for it in abilities.of(Activated) if isinstance(it.script.effect, Attach)]:
        return whole * 0.5 + Price(other=0.5 - 0.3 * min(printed_value(it.cost.mana) for it in equips))
    if own.mana and not own.land:
        return Price(mana=0.8 * min(own.mana, 3))
    return Price(boosts=0.7) if instant and own.use is Use.TRICK else Price(other=0.15 * instant)


def _vehicle(face: Characteristics, size: float, odds: Odds) -> Price:
    """Its body needs other creatures, so only a part of it counts."""
    lines = tuple(line for line in face.abilities if line not in set(Keyword))
    crews = (it.cost for it in reader.abilities(lines).of(Activated) if it.script.contains(SetTypes))
    crew = next((odds.amount(getattr(part, "total", None)) for cost in crews for part in cost.actions), 7)
    share = max(0.72 - 0.07 * crew, 0.25)
    return Price(bodies=share * (size + keyword_price(face.abilities, odds.power))) + _lines(lines, odds)


def _discount(face: Characteristics, odds: Odds) -> float:
    cost = traits(face).cost
    less = cost * sum(share for keyword, share in _CHEAPER_BY.items() if keyword in face.abilities)
    for effect in (effect for static in reader.abilities(face.abilities).of(Static) for effect in static.effects):
        changes = (it for it in effect.qualities if isinstance(it, CostChange) and effect.subject == Source())
        less -= sum(odds.amount(change.generic) for change in changes) * odds.chance(effect.condition)
    return min(less, 0.6 * cost)


def _loyalty(face: Characteristics, scene: Scene) -> Price:
    """A planeswalker uses its best ability that costs nothing about twice, and one that it can pay for once."""
    loyalty, free, paid, rest = face.loyalty or 3, [], [], NOTHING
    for _, ability in reader.abilities(face.abilities).lines:
        if not (isinstance(ability, Activated) and ability.loyalty):
            rest += _ability(ability, replace(scene, ability=ability))
            continue
        each = price(ability.script.effect, replace(scene, ability=ability))
        spent = sum(scene.odds.amount(it.amount) for it in ability.cost.actions if isinstance(it, RemoveCounters))
        if spent:
            paid.append(each * (0.2 if spent > loyalty else min(0.6 * loyalty / spent, 1.7)))
        else:
            free.append(each * 2.1)
    return rest + best(free).at_most(6) + best(paid).at_most(6) + Price(other=0.7 + 0.3 * loyalty)


def _lines(lines: tuple[str, ...], odds: Odds, host: Side = Side.OWN, depth: int = 0) -> Price:
    """`depth` ends the pricing of tokens that make one another."""
    whole = Price(bodies=keyword_price(lines, odds.power))
    inner = partial(_lines, depth=depth + 1)
    activated = []
    for _, ability in reader.abilities(lines).lines if depth < _DEEPEST else ():
        each = _ability(ability, Scene(odds, ability, inner, host)).at_most(_MOST_FOR_AN_ABILITY)
        if isinstance(ability, Activated):
            activated.append(each)
        else:
            whole += each
    # They compete for the same mana.
    return whole + together(activated) * 0.3 + best(activated) * 0.7


def _ability(ability: Ability, scene: Scene) -> Price:
    match ability:
        case Spell():
            return price(ability.script.effect, scene)
        case Triggered():
            times = min(sum(map(scene.odds.times, ability.patterns)), 2.6) * scene.odds.chance(ability.only_if)
            return price(ability.script.effect, scene).repeated(times) * (0.4 if Zone.GRAVEYARD in ability.zones else 1)
        case Activated():
            chosen = (node for node in ability.cost.walk() if isinstance(node, Chosen))
            at_hand = prod(min(scene.odds.count(it.among) / max(scene.odds.amount(it.count), 1), 1) for it in chosen)
            return _activated(ability, scene) * (at_hand * scene.odds.chance(ability.only_if))
        case Static():
            # A change in its own cost is counted with the cost.
            effects = (it for it in ability.effects if not (it.subject == Source() and it.contains(CostChange)))
            return together(standing(effect, scene) for effect in effects)
    return NOTHING


def _activated(ability: Activated, scene: Scene) -> Price:
    cost, effect = ability.cost, ability.script.effect
    mana = printed_value(cost.mana) + 2 * cost.has_x
    spent = any(isinstance(part, Moving) and isinstance(part.what, Source | SourceIn) for part in cost.actions)
    if isinstance(effect, Attach) or (intent_of(ability.script).use is Use.ANIMATION and cost.actions):
        return NOTHING
    each, paying = price(effect, scene), price_of_paying(cost, scene)
    if ability.is_mana_ability and not spent:
        return Price(
            mana=max(1.1 * (each.mana / MANA - mana) - paying, 0.15) * (0.6 if ability.script.restriction else 1)
        )
    if each.total <= 0:
        return Price(other=0.1)
    if Zone.HAND in ability.zones:
        return Price(cards=0.25 * min(each.total, 2 * CARD) * affordable(mana))
    if spent and Zone.BATTLEFIELD in ability.zones:
        paying += 0.8 * scene.odds.power
    left = max(1 - (0.12 * mana + paying + 0.06 * scene.odds.power * cost.taps) / each.total, 0.15)
    if spent or ability.once or isinstance(effect, Adapt) or Zone.BATTLEFIELD not in ability.zones:
        return each * (left * affordable(mana) * (0.95 if Zone.BATTLEFIELD in ability.zones else 0.55))
    return (each * left).repeated(min(2.5 / (1 + 0.3 * mana), 1.3 if cost.actions else 2.5) * affordable(mana) ** 0.5)
