"""What an instruction is worth to the player whose card it is."""

from msgspec.structs import replace

from domain.abilities.changes import GainControl, SetSize
from domain.abilities.described_objects import Objects
from domain.abilities.effects import damage, flow, library, permanents, zones
from domain.abilities.effects.countering import Counter
from domain.abilities.effects.counters import Adapt
from domain.abilities.effects.game import AddPhases, LoseGame, MayCast, TakeExtraTurn
from domain.abilities.effects.lasting import Delayed, Lasting, Reflexive
from domain.abilities.effects.mana import AddMana, PayMana, Spelled
from domain.abilities.groups import TopCards
from domain.abilities.kinds import Cost
from domain.abilities.mana_cost import printed_value
from domain.abilities.node import Effect, Node
from domain.abilities.permissions import MayPlay
from domain.abilities.picks import Chosen, Target
from domain.abilities.selectors import Players, Source, SourceIn, Union
from domain.events.terms import CardType, Zone
from domain.events.values import Expiry
from domain.mechanics import actions
from domain.mechanics.casting_later import Discover
from domain.mechanics.copies import CopySpell, CreateCopy
from domain.mechanics.days_and_turns import TakeTitle, Venture
from domain.mechanics.faces import Manifest
from domain.mechanics.ring import RingTempts
from domain.mechanics.tokens import CreateRole, Endure, Incubate
from server.bots.drafting.odds import Odds
from server.bots.drafting.prices import CARD, COUNTER, KILL, NOTHING, Price, best, body, killed_by, together
from server.bots.drafting.qualities import shrinks, standing
from server.bots.drafting.scene import Scene, Side

_LIFE, _DAMAGE, MANA = 0.16, 0.28, 0.35
"""Of each point gained, dealt to an opponent, and paid when there is some to spare."""
_TOKEN, _BOUNCE, _FOR_A_TURN = 0.85, 0.38, 0.27
"""As shares: of a card with the same body, of a kill, and of an effect that lasts."""
_FLAT: dict[type[Node], Price] = {
    TakeExtraTurn: Price(other=4.5),
    AddPhases: Price(other=1.2),
    LoseGame: Price(other=-1.5),
    MayCast: Price(cards=1.1 * CARD),
    Discover: Price(cards=1.7 * CARD),
    CopySpell: Price(cards=CARD),
    TakeTitle: Price(cards=1.6 * CARD),
    RingTempts: Price(other=0.6),
    Venture: Price(other=0.8),
    Manifest: Price(bodies=2.9),
    CreateRole: Price(boosts=COUNTER),
    permanents.GetEmblem: Price(other=3),
    permanents.Untap: Price(other=0.2),
    actions.Proliferate: Price(boosts=0.5),
    actions.Explore: Price(boosts=0.6, cards=0.5),
    actions.Connive: Price(boosts=0.5, cards=0.6),
    actions.DoubleCounters: Price(boosts=COUNTER),
}


def price(node: Node, scene: Scene) -> Price:
    for kind in (_flow, _damage, _moving, _cards, _making):
        if (found := kind(node, scene)) is not None:
            return found
    if type(node) in _FLAT:
        return _FLAT[type(node)] * scene.actor.gain
    return together(price(part, scene) for part in node.children() if isinstance(part, Effect))


def price_of_paying(cost: Cost, scene: Scene) -> float:
    """Apart from its mana, and from giving up the card itself."""
    parts = (part for part in cost.actions if not isinstance(getattr(part, "what", None), Source | SourceIn))
    return -sum(min(price(part, scene).total, -0.1) for part in parts)


def _flow(node: Node, scene: Scene) -> Price | None:
    odds = scene.odds
    match node:
        case flow.Sequence(effects=(flow.May(effect=cost), flow.If(condition=flow.Did(), then=then), *rest)):
            return best([price(cost, scene) + price(then, scene)]) + price(flow.Sequence(tuple(rest)), scene)
        case flow.Sequence(effects=parts):
            whole = together(price(part, scene) for part in parts if not isinstance(part, Delayed))
            later = [part for part in parts if isinstance(part, Delayed)]
            # Then what it makes goes again, or what it takes comes back.
            if any(part.contains(zones.Moving) for part in later) and whole.bodies + whole.removal > 0:
                return whole * 0.3
            return whole + together(price(part, scene) for part in later)
        case flow.May(effect=effect):
            return best([price(effect, scene)]) if scene.actor is Side.OWN else price(effect, scene) * 0.6
        case flow.If(condition=condition, then=then, otherwise=otherwise):
            chance = odds.chance(condition)
            return price(then, scene) * chance + (price(otherwise, scene) * (1 - chance) if otherwise else NOTHING)
        case flow.OnlyIf(usual=usual, condition=condition, instead=instead):
            chance = odds.chance(condition)
            return (price(usual, scene) * (1 - chance) if usual else NOTHING) + (
                price(instead, scene) * chance if instead else NOTHING
            )
        case flow.Modal(modes=modes, most=most, prices=prices, weights=weights):
            each = [price(mode, scene) for mode in modes[: node.printed or None]]
            if prices:
                each = [it + Price(mana=-0.8 * printed_value(mana)) for it, mana in zip(each, prices, strict=False)]
            return best(each, 2 if weights else min(most, 2))
        case flow.OneOf(options=options):
            return best(price(option, scene) for option in options)
        case flow.By(who=who, effect=effect):
            return _by(scene.side(who), effect, scene)
        case flow.Unless(effect=effect, who=who, cost=cost):
            if (scene.side(who) if who else scene.actor) is Side.OWN:
                return Price(other=min(price(cost, scene).total, -0.3) * (1.5 if effect.contains(Source) else 1))
            return price(effect, scene) * (0.7 if effect.contains(Counter) else 0.45)
        case flow.Where(effect=effect, x=x):
            return price(effect, replace(scene, odds=replace(odds, x=odds.amount(x))))
        case flow.Repeat(effect=effect, amount=amount):
            return price(effect, scene) * min(odds.amount(amount), 3)
        case Reflexive(ability=ability) | Delayed(ability=ability):
            return price(ability.script.effect, scene) * (0.9 if isinstance(node, Reflexive) else 0.6)
        case Lasting():
            return _lasting(node, scene)
    return None


def _by(side: Side, effect: Node, scene: Scene) -> Price:
    own, opposing = (price(effect, replace(scene, actor=actor)) for actor in (Side.OWN, Side.OPPOSING))
    if side is Side.EITHER:
        return best([own, opposing])
    if side is Side.BOTH:
        return own + opposing
    return own if side is Side.OWN else opposing * (0.6 if opposing.total < 0 else 1)


def _lasting(node: Lasting, scene: Scene) -> Price:
    whole = standing(node.effect, scene)
    if node.expiry in (Expiry.NEVER, Expiry.CONDITION) or (shrinks(node.effect, scene) and whole.removal > 0):
        return whole
    if node.contains(MayPlay):
        return whole * (0.65 if node.expiry is Expiry.END_OF_TURN else 0.85)
    if node.contains(GainControl):
        return whole * 0.2
    return whole * (_FOR_A_TURN * (0.75 if whole.removal else 1) * (1 if node.expiry is Expiry.END_OF_TURN else 1.3))


def _damage(node: Node, scene: Scene) -> Price | None:
    amount = scene.odds.amount
    match node:
        case damage.DealDamage(source=source, hits=hits):
            # A creature that deals the damage must be there to do it.
            sure = 1 if isinstance(source, Source) else 0.92
            return together(_hit(amount(hit.amount), hit.to, scene) for hit in hits) * sure
        case damage.DivideDamage(among=Target(divides=divides) as among):
            return Price(removal=KILL * killed_by(points := amount(divides)) * (1 + 0.07 * points)) * min(
                scene.victims(among), 1
            )
        case damage.Fight(second=second):
            return Price(removal=0.65 * KILL * (scene.victims(second) if second else 1))
        case damage.GainLife(amount=points):
            return Price(life=_LIFE * min(amount(points), 8) * scene.actor.gain)
        case damage.LoseLife(amount=points) | damage.PayLife(amount=points):
            return Price(life=min(amount(points), 8) * (-_LIFE if scene.actor is Side.OWN else _DAMAGE))
    return None


def _hit(points: float, to: Node, scene: Scene) -> Price:
    side, meant = scene.side(to), scene.meant(to)
    face = Price(life=min(points, 8) * (-_LIFE if side is Side.OWN else _DAMAGE * side.harm))
    if scene.zone(to) is None or scene.odds.share(meant) < 0.1:
        return face
    creatures = [part for part in meant.walk() if isinstance(part, Objects)]
    if meant.contains(Players) and isinstance(meant, Target) and sum(map(scene.odds.share, creatures)) < 0.1:
        return face
    return Price(removal=KILL * killed_by(points) * scene.victims(to))


def _moving(node: Node, scene: Scene) -> Price | None:
    match node:
        case Counter(what=what):
            aimed = isinstance(scene.meant(what), Target)
            return Price(disruption=2.5 * min(scene.odds.share(scene.meant(what)) / 1.8, 1) ** 0.6 if aimed else 1.2)
        case zones.Sacrifice(what=what):
            if not isinstance(chosen := scene.meant(what), Chosen):
                return Price(bodies=-1.5) if scene.actor is Side.OWN else Price(removal=0.6 * KILL)
            if scene.actor is Side.OWN:
                return Price(bodies=-(0.8 if scene.odds.is_about_lands(chosen) else 1.5) * scene.odds.count(chosen))
            return Price(removal=0.55 * KILL * scene.victims(what))
        case zones.Destroy(what=what) | zones.Exile(what=what) | zones.PutIntoLibrary(what=what):
            return _taken(what, scene, 0.7 if isinstance(node, zones.PutIntoLibrary) and node.depth < 3 else 1)
        case zones.Put(what=what, zone=Zone.HAND):
            if scene.zone(what) is Zone.BATTLEFIELD:
                return _taken(what, scene, _BOUNCE)
            return Price(cards=_found(what, scene) * min(scene.actor.gain, scene.side(what).gain))
        case zones.PutOntoBattlefield(what=what):
            return _put_into_play(what, scene) * scene.actor.gain
    return None


def _taken(what: Node, scene: Scene, share: float) -> Price:
    if isinstance(what, Union):
        return together(_taken(part, scene, share) for part in what.parts)
    zone = scene.zone(what)
    if zone is Zone.BATTLEFIELD:
        return Price(removal=share * KILL * scene.victims(what))
    if zone is Zone.HAND:
        return _discarded(what, scene) * (0.6 if scene.side(what) is Side.OWN else 1)
    return Price(other=-0.25 if scene.side(what) is Side.OWN else 0.1) if zone is Zone.GRAVEYARD else NOTHING


def _discarded(what: Node, scene: Scene) -> Price:
    number = scene.odds.count(scene.meant(what)) if isinstance(scene.meant(what), Chosen) else 1.5
    if scene.actor is Side.OWN and scene.side(what) is Side.OWN:
        return Price(cards=-0.62 * CARD * number)
    return Price(disruption=(0.7 if isinstance(what, Chosen) else 1.15) * CARD * number)


def _sought(what: Node, scene: Scene) -> Node:
    """With what a search was for."""
    searches = (node.what for node in scene.ability.walk() if isinstance(node, library.Search))
    return scene.meant(what) if scene.zone(what) else next(searches, scene.meant(what))


def _found(what: Node, scene: Scene) -> float:
    sought = _sought(what, scene)
    each = 0.7 if scene.odds.is_about_lands(sought) else 1.2 * max(scene.chance_of_one(sought), 0.55)
    return CARD * each * min(max(scene.odds.count(sought), 1), 2.5)


def _put_into_play(what: Node, scene: Scene) -> Price:
    sought, zone = _sought(what, scene), scene.zone(what)
    number = min(scene.odds.count(sought), 2.2)
    if scene.odds.is_about_lands(sought):
        return Price(mana=number * (0.5 if zone is Zone.HAND else 1.6))
    if isinstance(sought, Source | SourceIn):
        return Price(bodies=0.85 * body(scene.odds.power, scene.odds.power))
    if zone is Zone.BATTLEFIELD:
        # It was exiled a moment ago, so this takes back the price of that.
        return Price(removal=-KILL * scene.victims(what), other=0.8)
    return Price(bodies=number * scene.chance_of_one(sought) ** 1.6 * (1.5 if zone is Zone.HAND else 3.7))


def _cards(node: Node, scene: Scene) -> Price | None:
    amount, gain = scene.odds.amount, scene.actor.gain
    match node:
        case library.Draw(amount=cards):
            return Price(cards=CARD * min(amount(cards), 4) * gain)
        case library.Scry(amount=cards):
            return Price(cards=0.3 * max(amount(cards), 0) ** 0.7 * gain)
        case zones.Discard(what=what):
            return _discarded(what, scene)
        case zones.Mill(what=TopCards(count=cards)):
            return Price(other=0.04 * min(amount(cards), 10))
        case AddMana(kind=kind, amount=times):
            each = max(map(len, kind.choices)) if isinstance(kind, Spelled) else 1
            return Price(mana=MANA * min(each * amount(times), 5) * gain)
        case PayMana(mana=mana, amount=times):
            return Price(mana=-MANA * printed_value(mana) * amount(times) * gain)
    return None


def _making(node: Node, scene: Scene) -> Price | None:
    odds, gain = scene.odds, scene.actor.gain
    match node:
        case permanents.CreateToken(amount=amount, token=token):
            power = odds.amount(node.power) if node.power else token.power or 0
            toughness = odds.amount(node.toughness) if node.toughness else token.toughness or 0
            own = scene.price_of_lines(token.abilities, Odds(power))
            if CardType.CREATURE in token.types:
                own += Price(
                    bodies=body(power, toughness) + (COUNTER * odds.amount(node.counters) if node.counters else 0)
                )
            return own * (_TOKEN * min(odds.amount(amount), 5) * gain)
        case CreateCopy(amount=amount, exceptions=exceptions):
            sizes = (each for each in exceptions if isinstance(each, SetSize))
            size = next((body(odds.amount(it.power), odds.amount(it.toughness)) + 0.7 for it in sizes), 4.0)
            return Price(bodies=_TOKEN * size * min(odds.amount(amount), 3) * gain)
        case Incubate(amount=amount):
            return Price(bodies=(0.25 + 0.8 * odds.amount(amount)) * gain)
        case Endure(amount=amount):
            return Price(bodies=0.6 + COUNTER * odds.amount(amount))
        case Adapt(add=add):
            return price(add, scene)
        case permanents.AddCounters(kind=kind, to=to, amount=amount):
            return _counters(kind, to, min(odds.amount(amount), 5), scene)
        case permanents.DistributeCounters(kind="+1/+1", among=Target(divides=divides)):
            return Price(boosts=COUNTER * odds.amount(divides))
        case permanents.RemoveCounters(amount=amount):
            return Price(other=-0.5 * odds.amount(amount))
        case permanents.Tap(what=what):
            if scene.side(what) is Side.OWN:
                return Price(other=-0.4 * odds.count(what))
            return Price(removal=0.75 * scene.victims(what))
        case permanents.Attach(what=Source()):
            return Price(boosts=0.5)
    return None


def _counters(kind: str, to: Node, number: float, scene: Scene) -> Price:
    if kind == "+1/+1":
        return Price(boosts=COUNTER * number * min(scene.number(to), 3) * scene.side(to).gain)
    if kind == "-1/-1":
        return Price(removal=KILL * killed_by(number + 0.3) * scene.victims(to))
    if kind == "stun":
        return Price(removal=0.7 * number * scene.victims(to))
    return Price(other=0.2 * number)
