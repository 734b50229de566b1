"""What may be attached to what, Auras that trade places, and creatures that become Auras (CR 701.3)."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.changes import Change, GainAbilities, Layer, LoseAbilities
from domain.abilities.context import Context
from domain.abilities.effects.permanents import Attach
from domain.abilities.effects.zones import carry_out
from domain.abilities.needs import Link
from domain.abilities.node import Amount, Effect, Filter, Match, Reads, Selector
from domain.abilities.patterns import BecomesAttached, Enters
from domain.abilities.relations import LastAttached
from domain.engine.choices import choose_entities
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.secrecy import PUBLIC, cards_read
from domain.events.facts import WordKind
from domain.events.objects import Attached, ObjectCreated, ObjectMoved
from domain.events.terms import Entity, ObjectId, Zone
from domain.rules.permanents import attach_all, could_have_enchanted, may_attach
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import ZoneChange, can_enter
from domain.state.objects import GameObject


class CouldAttachTo(Filter, frozen=True):
    """Of an Aura or Equipment, wherever it is."""

    host: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        if hosts := ctx.present(self.host.select(ctx)):
            return any(may_attach(ctx.game, obj, host) for host in hosts)
        return any(could_have_enchanted(ctx.game, obj, host) for host in ctx.about(self.host))


class CouldEnterUnder(Filter, frozen=True):
    """Nothing forbids it and, if it is an Aura, it has something to enchant (CR 303.4g)."""

    who: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        entries = (Enter(seat, obj.id) for seat in self.who.select(ctx))
        return can_enter(ctx.game, obj, None) and any(
            "Aura" not in obj.now.subtypes or entry.possible_hosts(ctx.game, entry.as_it_would_be(ctx.game))
            for entry in entries
        )


class AttachAsToCreature(Attach, frozen=True):
    """CR 702.6e."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        equipment, hosts = (yield from ctx.permanents(self.what)), (yield from ctx.permanents(self.to))
        for host in hosts[:1]:
            yield from attach_all(ctx.game, equipment, host, as_creature=True)


class SwapAura(Effect, frozen=True):
    """CR 702.65, 701.12d-e: both halves of the exchange, or neither."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, aura, seat = ctx.game, ctx.state.objects.get(ctx.source), ctx.you
        if aura is None or aura.owner != seat or (host := aura.attached_to) is None:
            return
        hand = ctx.state.players[seat].hand[:]
        auras = (card for card in map(ctx.state.objects.__getitem__, hand) if "Aura" in card.now.subtypes)
        able = [card.id for card in auras if may_attach(game, card, host) and can_enter(game, card, None)]
        text = f"You may exchange {aura.now.name} with an Aura card."
        for card in (yield from choose_entities(game, seat, able, 0, 1, text, aura.id, depends_on=hand)):
            entering = ZoneChange(card, Zone.BATTLEFIELD, enter=Enter(seat, attached_to=host))
            yield from carry_out(ctx, [ZoneChange(aura.id, Zone.HAND), entering])


class EnchantEach(Effect, frozen=True):
    """The actor may pick one Aura card for each host. They all enter at once (CR 608.2f)."""

    hosts: Selector
    cards: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, moves = ctx.game, dict[ObjectId, ZoneChange]()
        for host in ctx.present(self.hosts.select(ctx)):
            cards = (card for card in ctx.about(self.cards) if card.id not in moves)
            able = [card.id for card in cards if may_attach(game, card, host)]
            text, read = f"You may choose an Aura for {ctx.state.name(host)}.", cards_read(self.cards, ctx)
            for card in (yield from choose_entities(game, ctx.you, able, 0, 1, text, ctx.source, depends_on=read)):
                moves[card] = ZoneChange(card, Zone.BATTLEFIELD, enter=Enter(ctx.you, attached_to=host))
        yield from carry_out(ctx, moves.values())


class LoseThisAbility(LoseAbilities, frozen=True):
    def apply(self, draft: GameObject, ctx: Context) -> None:
        LoseAbilities((ctx.text,)).apply(draft, ctx)


class HasChosenName(Change, frozen=True):
    """CR 612.8."""

    layer, reads = Layer.TEXT, Reads.THE_BOARD
    needs = (Link(WordKind.NAME),)

    def apply(self, draft: GameObject, ctx: Context) -> None:
        if (chosen := ctx.choice(WordKind.NAME)).word and not chosen.barred:
            draft.now = replace(draft.now, name=chosen.word)


class OutsideCommanderColors(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(color in obj.now.colors for color in ctx.colors_outside_identity())


class HostOf(Selector, frozen=True):
    reads = Reads.THE_BOARD
    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [obj.attached_to for obj in ctx.about(self.what) if obj.attached_to is not None]


class FellFrom(Filter, frozen=True):
    """The card that an Aura became on going to the graveyard, if it was attached to that as it left (CR 400.7f)."""

    host: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.was in LastAttached(self.host).select(ctx)


class EntersAttached(BecomesAttached, frozen=True):
    def match(self, event: Attached, ctx: Context) -> Match | None:
        together = ctx.state.log[event.batch - 1 : event.n] if event.batch else ()
        entering = Enters(self.what)
        entered = any(isinstance(each, ObjectMoved | ObjectCreated) and entering.match(each, ctx) for each in together)
        return super().match(event, ctx) if entered else None


class AttachesAsItEnters(Replacement, frozen=True):
    """To one of these that its controller chooses, if it could be attached to any."""

    watches = Enter
    hosts: Selector

    def replace(self, proposal: Enter, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        able = [host for host in self.hosts.select(ctx) if may_attach(ctx.game, ctx.this, host)]
        text = ctx.asking("Choose what it is attached to.")
        for host in (yield from choose_entities(ctx.game, ctx.you, able, 1, 1, text, harmful=False, depends_on=PUBLIC)):
            proposal.attached_to = host
        return proposal


class GainEquip(Change, frozen=True):
    """With a cost of so much generic mana."""

    layer = Layer.ABILITIES
    amount: Amount

    def apply(self, draft: GameObject, ctx: Context) -> None:
        GainAbilities((f"Equip {{{max(0, self.amount.value(ctx))}}}",)).apply(draft, ctx)
