"""What effects make of the cost of an activated ability (CR 602.2b)."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from domain.abilities.activations import is_of_kind
from domain.abilities.amounts import ZERO, Difference, Greater, Number, Product, Sum
from domain.abilities.casting_restrictions import ActivationCostChange, OffersActivationCost
from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.effects.damage import PayLife
from domain.abilities.effects.permanents import AddCounters, RemoveCounters
from domain.abilities.effects.zones import Discard, Exile
from domain.abilities.filters import Called
from domain.abilities.kinds import Activated, Cost
from domain.abilities.mana_cost import printed_value
from domain.abilities.needs import Place
from domain.abilities.node import Effect
from domain.abilities.past import fitted
from domain.abilities.picks import Chosen
from domain.abilities.selectors import Source
from domain.engine.index import InForce
from domain.events.slots import Slot
from domain.events.stack import AbilityActivated
from domain.events.terms import Seat
from domain.events.values import Bindings
from domain.state.objects import NO_BINDINGS

R = TypeVar("R", bound=ActivationCostChange)


class Price(NamedTuple):
    cost: Cost
    generic_change: int = 0
    least: int = 0
    """How little mana the reductions may leave."""


def price(ctx: Context, ability: Activated, instead: Cost | None = None) -> Price:
    """For the context's controller, with its targets."""
    cost = instead or ability.cost
    if ActivationCostChange not in ctx.game.index.keys:
        return Price(cost)
    change = least = loyalty = 0
    for rule, theirs in _bearing_on(ctx, ability, ActivationCostChange):
        change += rule.generic.value(theirs)
        least |= rule.leaves_one and printed_value(cost.mana) > 0
        loyalty += rule.loyalty
        cost += rule.extra or Cost()
        cost += Cost(actions=(PayLife(Number(rule.life), as_cost=True),) * bool(rule.life))
    return Price(_with_loyalty(cost, loyalty) if loyalty else cost, change, least)


class ExileAtItsCost(Effect, frozen=True):
    """ "Exile a card and pay its mana cost". It is never paid as it stands: each card offers a cost of its own."""

    works_in, notes = Place.COST, (Slot.EXILED,)
    among: Objects

    def possible(self, ctx: Context) -> bool:
        return False

    def costs(self, ctx: Context) -> Iterator[tuple[str, Cost]]:
        """X is 0 (CR 107.3h), and no mana cost can't be paid (CR 118.6)."""
        for face in (card.now for card in ctx.about(self.among) if card.now.mana_cost):
            alike = replace(self.among, filters=(*self.among.filters, Called(face.name)))
            exile = Exile(Chosen(alike, verb="exile", as_cost=True))
            yield f"{face.name} {face.mana_cost}", Cost(face.mana_cost.replace("{X}", ""), (exile,))


def offered_costs(ctx: Context, ability: Activated) -> dict[str, Cost]:
    """By their words. To cycle a card is still to discard it (CR 702.29a)."""
    match ability.cost.actions:
        case (ExileAtItsCost() as cards,):
            return dict(cards.costs(ctx))
    if OffersActivationCost not in ctx.game.index.keys:
        return {}
    kept = tuple(action for action in ability.cost.actions if isinstance(action, Discard) and action.what == Source())
    return {rule.words: rule.cost + Cost(actions=kept) for rule, _ in _bearing_on(ctx, ability, OffersActivationCost)}


def _bearing_on(ctx: Context, ability: Activated, kind: type[R]) -> Iterator[tuple[R, Context]]:
    game = ctx.game
    for entry in game.index.about(kind, (ctx.source,)):
        rule, theirs = entry.node, entry.context(game)
        if not entry.covers(ctx.source, theirs) or (rule.by and not rule.by.includes(ctx.controller, theirs)):
            continue
        fits = _is_about(rule, ability, ctx.bindings, len(game.state.log) + 1, theirs)
        if fits and not (rule.first and _was_used(entry, ctx.controller, theirs)):
            yield rule, theirs


def _is_about(rule: ActivationCostChange, ability: Activated, chosen: Bindings, when: int, theirs: Context) -> bool:
    if rule.except_mana_abilities if ability.is_mana_ability else rule.only_mana_abilities:
        return False
    targets = (entity for group in chosen.targets for entity in group)
    aimed = rule.targeting is None or any(fitted(rule.targeting, entity, when, theirs) for entity in targets)
    return aimed and is_of_kind(ability, rule.keyword)


def _was_used(entry: InForce[ActivationCostChange], seat: Seat, theirs: Context) -> bool:
    """Whether the player has activated such an ability this turn, even before the effect began."""
    for past in theirs.state.this_turn(AbilityActivated):
        ability = theirs.game.reader.resolving(past.text)
        if past.player == seat and isinstance(ability, Activated):
            chosen = theirs.state.object(past.object).bindings if past.object else NO_BINDINGS
            such = _is_about(entry.node, replace(ability, keyword=past.keyword), chosen, past.n, theirs)
            if such and fitted(entry.holder.subject, past.source, past.n, theirs):
                return True
    return False


def _with_loyalty(cost: Cost, more: int) -> Cost:
    """CR 606.5: the counters to put on and those to remove are set against each other."""
    first, *rest = cost.actions
    assert isinstance(first, AddCounters | RemoveCounters)
    assert first.amount is not None
    net = Sum(Product(Number(1 if isinstance(first, AddCounters) else -1), first.amount), Number(more))
    added = AddCounters("loyalty", Source(), net, as_cost=True)
    return replace(
        cost, actions=(added, RemoveCounters("loyalty", Source(), Difference(net, Greater(net, ZERO))), *rest)
    )
