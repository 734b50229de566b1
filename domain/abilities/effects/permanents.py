"""Instructions that change permanents where they stand, or make new ones."""

from typing import Annotated

from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.combat_patterns import mistaken_defender
from domain.abilities.context import Context
from domain.abilities.effects.damage import amounts_for
from domain.abilities.filters import Tapped
from domain.abilities.kinds import Activated, Triggered
from domain.abilities.narrowing import can_be_done, candidates, preferring
from domain.abilities.needs import Need, Part, Place
from domain.abilities.node import Amount, Effect, Filter, Node, Picked, Selector
from domain.abilities.patterns import Leaves
from domain.abilities.picks import Chosen
from domain.abilities.restrictions import CantGetCounters
from domain.abilities.selectors import Actor, Each, Recalled, Source
from domain.engine.choices import choose_entities, choose_number
from domain.engine.prompts import Procedure
from domain.engine.proposals import perform
from domain.engine.secrecy import PUBLIC
from domain.events.combat import BecameBlocked, RemovedFromCombat
from domain.events.objects import ObjectCreated
from domain.events.slots import Slot
from domain.events.terms import Entity, ObjectKind, Seat, Zone
from domain.events.values import Characteristics
from domain.rules import counters, permanents
from domain.rules.combat.joining import with_bands
from domain.rules.zones.entering import CreateTokens, Enter
from domain.state.objects import GameObject


class Tap(Effect, frozen=True):
    notes = (Slot.TAPPED,)
    works_in = Place.INSTRUCTIONS | Place.COST
    harmful = True
    what: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        untapped = [id for id in (yield from ctx.permanents(self.what)) if not ctx.state.objects[id].tapped]
        permanents.tap(ctx.game, untapped, ctx.you if len(ctx.actors) == 1 else None)
        ctx.bind(Slot.TAPPED, untapped)

    def possible(self, ctx: Context) -> bool:
        """CR 701.26a."""
        if self.what.contains(Chosen):
            return self.what.available(ctx)
        return any(not ctx.state.objects[id].tapped for id in ctx.present(self.what.select(ctx)))


class Untap(Effect, frozen=True):
    works_in = Place.INSTRUCTIONS | Place.COST
    harmful = False
    what: Picked
    as_cost: bool = False

    def possible(self, ctx: Context) -> bool:
        """CR 701.26b. "You may untap it and remove it from combat" is open to an untapped creature too."""
        return can_be_done(Tapped() if self.as_cost else None, self.what, ctx)

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from perform(ctx.game, map(permanents.Untap, (yield from ctx.permanents(self.what))))


class RemoveFromCombat(Effect, frozen=True):
    """CR 506.4."""

    what: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        objects = map(ctx.state.objects.__getitem__, (yield from ctx.permanents(self.what)))
        if fighting := tuple(obj.id for obj in objects if obj.attacking is not None or obj.blocking):
            ctx.game.emit(RemovedFromCombat(fighting))


class CouldHost(Filter, frozen=True):
    """All of these could be attached to it."""

    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return all(permanents.may_attach(ctx.game, each, obj.id) for each in ctx.about(self.what))


class Attach(Effect, frozen=True):
    """CR 701.3."""

    harmful = False
    what: Picked
    to: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        attachments = yield from ctx.permanents(self.what)
        legal = None if self.what.contains(Chosen) else CouldHost(self.what)  # CR 303.4k, 608.2d
        hosts = yield from ctx.pick(preferring(legal, self.to, ctx))
        if attachments and len(hosts) > 1:  # CR 301.5c, 303.4d
            first = ctx.state.object(attachments[0])
            text = f"Choose what to attach {first.now.name} to."
            hosts = yield from choose_entities(ctx.game, first.controller, hosts, 1, 1, text, ctx.source)
        for host in hosts[:1]:
            yield from permanents.attach_all(ctx.game, attachments, host)

    def possible(self, ctx: Context) -> bool:
        """CR 701.3b."""
        if not (self.what.available(ctx) and self.to.available(ctx)):
            return False
        attachments, hosts = candidates(self.what, ctx), candidates(self.to, ctx)
        return any(permanents.may_attach(ctx.game, ctx.state.objects[id], to) for id in attachments for to in hosts)


class AddCounters(Effect, frozen=True):
    supplies = (Each().name,)
    notes = (Slot.GIVEN_COUNTERS,)
    works_in = Place.INSTRUCTIONS | Place.COST
    kind: str
    to: Picked
    amount: Amount
    as_cost: bool = False
    zone: Zone | None = None
    """Where the text says that the holders are, unless it only describes permanents."""

    def flaw(self, ability: Node) -> str | None:
        own = ability.zones if isinstance(ability, Activated | Triggered) and self.to == Source() else ()
        hidden = {Zone.HAND, Zone.LIBRARY}.intersection((self.zone,) if self.zone else own)
        return "cannot mark a card in a hand or library" if hidden else None

    def proposed(self, ctx: Context) -> Procedure[list[counters.AddCounters]]:
        to = preferring(self._able(ctx), self.to, ctx)
        zone = self.zone or (ctx.this.zone if self.to == Source() else Zone.BATTLEFIELD)
        holders = yield from (ctx.pick if to.means_players or zone is not Zone.BATTLEFIELD else ctx.permanents)(to)
        amounts = amounts_for(holders, self.amount, ctx)
        return [counters.AddCounters(id, self.kind, n, not self.as_cost, by=self._putter(ctx)) for id, n in amounts]

    def resolve(self, ctx: Context) -> Procedure[None]:
        done = yield from perform(ctx.game, (yield from self.proposed(ctx)))
        if not self.as_cost:
            ctx.bind(Slot.GIVEN_COUNTERS, (each.subject for each in done))

    def _putter(self, ctx: Context) -> Seat | None:
        """A player who "gets" a counter is given it by the effect's controller, and several put their own."""
        return ctx.controller if self.to == Actor() else ctx.you if len(ctx.actors) == 1 else None

    def possible(self, ctx: Context) -> bool:
        """CR 614.17b."""
        if (able := self._able(ctx)) and self.to.means_players and not self.to.contains(Chosen):
            return any(counters.AddCounters(seat, self.kind, 1).stands(ctx.game) for seat in self.to.select(ctx))
        return can_be_done(able, self.to, ctx)

    def _able(self, ctx: Context) -> Filter | None:
        matters = CantGetCounters in ctx.game.index.keys and self.amount.value(ctx) > 0
        return CanGetCounter(self.kind) if matters else None


class CanGetCounter(Filter, frozen=True):
    kind: str

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return counters.AddCounters(obj.id, self.kind, 1).stands(ctx.game)


class DistributeCounters(Effect, frozen=True):
    """As they were divided when the targets were chosen (CR 601.2d)."""

    kind: str
    among: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        shares = zip(self.among.select(ctx), ctx.bindings.shares, strict=False)
        yield from perform(ctx.game, [counters.AddCounters(id, self.kind, share, by=ctx.you) for id, share in shares])


class RemoveCounters(Effect, frozen=True):
    works_in = Place.INSTRUCTIONS | Place.COST
    measures = True
    kind: str
    of: Picked
    amount: Amount | None
    """None is all of them."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        holders = yield from ctx.pick(self.of)
        amounts = [
            ctx.count(self.amount) if self.amount else ctx.state.counters(id).get(self.kind, 0) for id in holders
        ]
        removals = [counters.RemoveCounters(id, self.kind, amount) for id, amount in zip(holders, amounts, strict=True)]
        yield from _remove(ctx, removals)

    def possible(self, ctx: Context) -> bool:
        if not self.of.available(ctx) or self.of.contains(Chosen) or self.amount is None:
            return self.of.available(ctx)
        held = (sum(_held(ctx, id, self.kind).values()) for id in ctx.present(self.of.select(ctx)))
        return min(held, default=0) >= self.amount.value(ctx)


def _remove(ctx: Context, removals: list[counters.RemoveCounters]) -> Procedure[None]:
    done = yield from perform(ctx.game, removals)
    ctx.result(sum(removal.amount for removal in removals if removal in done))


def _held(ctx: Context, id: Entity, wanted: str | None) -> dict[str, int]:
    """Those that can be removed."""
    held = ctx.state.counters(id).items()
    return {
        kind: n for kind, n in held if wanted in (None, kind) and counters.RemoveCounters(id, kind, n).stands(ctx.game)
    }


def pick_counters(
    ctx: Context, id: Entity, wanted: str | None, fewest: Amount, limit: Amount
) -> Procedure[list[counters.RemoveCounters]]:
    held, removals = _held(ctx, id, wanted), []
    least, most = (min(amount.value(ctx), sum(held.values())) for amount in (fewest, limit))
    while held:
        kind, count = held.popitem()
        limits = max(0, least - sum(held.values())), min(most, count)
        taken = yield from choose_number(
            ctx.game, ctx.you, *limits, f"Remove how many {kind} counters?", ctx.source, depends_on=PUBLIC
        )
        removals.append(counters.RemoveCounters(id, kind, taken))
        least, most = least - taken, most - taken
    return removals


class RemoveSomeCounters(Effect, frozen=True):
    """The player picks how many within limits, and of which kinds if none is named."""

    works_in = Place.INSTRUCTIONS | Place.COST
    measures = True
    kind: str | None
    of: Picked
    least: Amount
    most: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        removals: list[counters.RemoveCounters] = []
        for id in (yield from ctx.pick(self.of)):
            removals += yield from pick_counters(ctx, id, self.kind, self.least, self.most)
        yield from _remove(ctx, removals)

    def possible(self, ctx: Context) -> bool:
        if self.of.contains(Chosen) or not self.of.available(ctx):
            return self.of.available(ctx)
        return all(
            sum(_held(ctx, id, self.kind).values()) >= self.least.value(ctx) for id in ctx.present(self.of.select(ctx))
        )


class PutSameCounters(Effect, frozen=True):
    """ "Put its counters on": the same number of each kind that it has or had (CR 122.8)."""

    harmful = False
    of: Selector
    to: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        held = [item for id in self.of.select(ctx) for item in ctx.state.object(id).counters.items()]
        holders = yield from ctx.permanents(self.to)
        yield from perform(ctx.game, [counters.AddCounters(id, *item, by=ctx.you) for id in holders for item in held])

    def flaw(self, ability: Node) -> str | None:
        left = isinstance(ability, Triggered) and all(isinstance(seen, Leaves) for seen in ability.patterns)
        return 'knows "those counters" only of what has left' if self.of == Recalled(Slot.IT) and not left else None


class PayEnergy(RemoveCounters, frozen=True):
    """CR 107.14."""

    is_payment = True


class CreateToken(Effect, frozen=True):
    """CR 111."""

    makes, harmful = True, False
    amount: Amount
    token: Characteristics
    power: Amount | None = None
    toughness: Amount | None = None
    tapped: bool = False
    attacking: bool = False
    against: Annotated[Selector | None, Part(supplies=(Need.CHOICE,))] = None
    """Whom it is attacking, if the text says."""
    counter: str = ""
    counters: Amount | None = None

    def resolve(self, ctx: Context) -> Procedure[None]:
        orders = self.orders(ctx)
        for defender in (yield from ctx.pick(self.against))[:1] if self.against else ():
            for order in orders:
                order.token.defender = defender if ctx.state.is_active(order.token.controller) else None
                if isinstance(self.against, Chosen):
                    order.token.may_attack = tuple(candidates(self.against, ctx))
        yield from create(ctx, orders)

    def orders(self, ctx: Context) -> list[CreateTokens]:
        token = self.token
        if self.power and self.toughness:
            # CR 107.1b: these may be negative.
            power, toughness = (ctx.count(part) or part.value(ctx) for part in (self.power, self.toughness))
            token = replace(token, power=power, toughness=toughness)
        counters = ((self.counter, ctx.count(self.counters)),) if self.counters else ()
        enter = Enter(ctx.you, token=token, tapped=self.tapped, attacking=self.attacking, counters=counters)
        return [CreateTokens(replace(enter, controller=seat), ctx.count(self.amount)) for seat in ctx.each_actor()]

    def flaw(self, ability: Node) -> str | None:
        return mistaken_defender(ability) if self.against else None


class CreateSeveral(Effect, frozen=True):
    """Tokens of different kinds, all at once."""

    makes, harmful = True, False
    kinds: tuple[CreateToken, ...]

    def resolve(self, ctx: Context) -> Procedure[None]:
        return create(ctx, [order for kind in self.kinds for order in kind.orders(ctx)])


def create(ctx: Context, orders: list[CreateTokens]) -> Procedure[None]:
    for order in orders:
        order.followed_up = orders[0].followed_up
    made = yield from perform(ctx.game, orders)
    ctx.bind(Slot.MADE, (enter.became for enter in made if isinstance(enter, Enter) and enter.became))


class GetEmblem(Effect, frozen=True):
    """CR 114."""

    abilities: tuple[str, ...]

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        for seat in ctx.each_actor():
            emblem = Characteristics(abilities=self.abilities)
            ctx.game.emit(ObjectCreated(ctx.state.next_id, ObjectKind.EMBLEM, seat, Zone.COMMAND, emblem))


class BecomeBlocked(Effect, frozen=True):
    """CR 509.1h."""

    what: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        objects = [ctx.state.objects[id] for id in with_bands(ctx.state, (yield from ctx.permanents(self.what)))]
        with ctx.game:
            for obj in objects:
                if obj.attacking is not None and not obj.blocked:
                    ctx.game.emit(BecameBlocked(obj.id))


class RemoveCountersAmong(Effect, frozen=True):
    """The player picks which permanents lose how many."""

    works_in = Place.INSTRUCTIONS | Place.COST
    measures = True
    kind: str | None
    among: Selector
    least: Amount
    most: Amount

    def possible(self, ctx: Context) -> bool:
        return sum(sum(_held(ctx, id, self.kind).values()) for id in self.among.select(ctx)) >= self.least.value(ctx)

    def resolve(self, ctx: Context) -> Procedure[None]:
        removals: list[counters.RemoveCounters] = []
        able = [id for id in self.among.select(ctx) if _held(ctx, id, self.kind)]
        least, most, text = self.least.value(ctx), self.most.value(ctx), "Choose a permanent to remove counters from."
        while most > 0:
            fewest = int(least > 0)
            picked = yield from choose_entities(ctx.game, ctx.you, able, fewest, 1, text, ctx.source, depends_on=PUBLIC)
            if not picked:
                break
            able = [id for id in ctx.present(able) if id not in picked]
            elsewhere = sum(sum(_held(ctx, id, self.kind).values()) for id in able)
            taken = yield from pick_counters(ctx, picked[0], self.kind, Number(max(1, least - elsewhere)), Number(most))
            count = sum(removal.amount for removal in taken)
            removals, least, most = removals + taken, least - count, most - count
        yield from _remove(ctx, removals)
