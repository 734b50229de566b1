"""Keywords that change how a permanent enters (CR 614.12)."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.kinds import Standing, Static
from domain.abilities.needs import Link
from domain.abilities.node import Amount, Condition, Effect, Node, Picked, Reads, Selector
from domain.abilities.relations import Aspect, Shares
from domain.abilities.replacements import Entry
from domain.abilities.selectors import Source
from domain.engine.choices import choose_entities, choose_number, confirm
from domain.engine.game import SUPPOSED
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.secrecy import PUBLIC
from domain.events.facts import Designation, HasDesignation, HasDevoured, LifePaid, LinkedTo, Relation, WordChosen
from domain.events.objects import Revealed
from domain.events.slots import Figure, Group, Quantity, Slot
from domain.events.terms import Entity, Seat
from domain.mechanics.progress import final_chapter
from domain.rules.counters import AddCounters
from domain.rules.zones.entering import Enter


class AsItEnters(Replacement, frozen=True):
    watches, commutes = Enter, True
    effect: Effect
    keeps: tuple[Slot | Quantity, ...] = ()
    """What the permanent is to remember, besides any chosen word."""
    then: tuple[Replacement, ...] = ()
    """How it enters, which may depend on what was done."""

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from self.effect.resolve(ctx)
        for value in ctx.bindings.values:
            if isinstance(value, WordChosen):
                proposal.facts += (value,)
            elif isinstance(value, Group) and value.slot in self.keeps:
                proposal.facts += (LinkedTo(value.entities, Relation(value.slot)),)
            elif isinstance(value, Figure) and value.quantity in self.keeps:
                proposal.facts += (LifePaid(value.number),)
        ctx.state = ctx.game.supposing(ctx.this) if self.then else ctx.state
        for how in self.then:
            yield from how.replace(proposal, ctx, entry)
        return proposal

    def flaw(self, ability: Node) -> str | None:
        if isinstance(ability, Static) and len(ability.effects) > 1:
            return "notes nothing for the ability's other effects"
        asked = any(isinstance(n, Standing) and n.condition and self in n.qualities for n in ability.walk())
        return "would be followed only after its condition is asked" if asked and self.then else None


class EntersProvided(Replacement, frozen=True):
    """How it enters if something is so once the instructions of an `AsItEnters` have been followed."""

    watches, commutes = Enter, True
    condition: Condition
    how: tuple[Replacement, ...]

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        for how in self.how if self.condition.holds(ctx) else ():
            yield from how.replace(proposal, ctx, entry)
        return proposal


class Devour(Replacement, frozen=True):
    """CR 702.82."""

    watches, commutes = Enter, True
    sacrifice: Effect
    count: int | None
    """None is the number that it devours."""

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from self.sacrifice.resolve(ctx)
        eaten = len(ctx.recall(Slot.SACRIFICED))
        proposal.counters += (("+1/+1", eaten * (eaten if self.count is None else self.count)),)
        proposal.facts += (HasDevoured(eaten), LinkedTo(ctx.recall(Slot.SACRIFICED), Relation.DEVOURED))
        return proposal


class Devoured(Amount, frozen=True):
    """CR 702.82b."""

    by: Selector

    def value(self, ctx: Context) -> int:
        return sum(eaten.count for obj in ctx.about(self.by) if (eaten := obj.fact(HasDevoured)))


class DevouredBy(Selector, frozen=True):
    by: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [id for obj in ctx.about(self.by) for id in obj.linked(Relation.DEVOURED)]


def _offer_counters(proposal: Enter, ctx: Context, seat: Seat, count: int, rather: str = "") -> Procedure[bool]:
    """Not if they can't be put on it (CR 614.17b, 614.17d)."""
    if not AddCounters(SUPPOSED, "+1/+1", count, entering=proposal.as_it_would_be(ctx.game)).stands(ctx.game):
        return False
    text = f"Have {ctx.this.now.name} enter with {count} more +1/+1 counter{'s' * (count > 1)}{rather}?"
    if taken := (yield from confirm(ctx.game, seat, text)):
        proposal.counters += (("+1/+1", count),)
    return taken


class Unleash(Replacement, frozen=True):
    """CR 702.98a."""

    watches, commutes = Enter, True

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from _offer_counters(proposal, ctx, ctx.you, 1)
        return proposal


class Riot(Replacement, frozen=True):
    """CR 702.136a."""

    watches, commutes = Enter, True

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if not (yield from _offer_counters(proposal, ctx, ctx.you, 1, " rather than gain haste")):
            proposal.gains += ("~ gains haste for the rest of the game.",)
        return proposal


class Tribute(Replacement, frozen=True):
    """CR 702.104."""

    watches, commutes = Enter, True
    count: int

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        text = "Choose the opponent who decides on the tribute."
        seats = yield from choose_entities(ctx.game, ctx.you, ctx.state.opponents(ctx.you), 1, 1, text)
        if not (seats and (yield from _offer_counters(proposal, ctx, seats[0], self.count))):
            proposal.facts += (HasDesignation(Designation.UNPAID),)
        return proposal


class Amplify(Replacement, frozen=True):
    """CR 702.38a."""

    watches, commutes = Enter, True
    count: int

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        kin = Shares(Aspect.CREATURE_TYPE, Source())
        hand = [id for id in ctx.state.players[ctx.you].hand if id not in (proposal.object, *ctx.game.entering)]
        able, text = [id for id in hand if kin.test(ctx.state.objects[id], ctx)], "Amplify: reveal any number."
        if shown := (yield from choose_entities(ctx.game, ctx.you, able, 0, len(able), text, depends_on=hand)):
            ctx.game.emit(Revealed(tuple(shown)))
            proposal.counters += (("+1/+1", self.count * len(shown)),)
        return proposal


class ReadAhead(Replacement, frozen=True):
    """CR 702.155b. Every Saga is given its first counter anyway."""

    watches, commutes = Enter, True

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        last, text = final_chapter(ctx.game.abilities(ctx.this)), f"Start {ctx.this.now.name} at which chapter?"
        chapter = yield from choose_number(ctx.game, ctx.you, 1, last, text, ctx.source, depends_on=PUBLIC)
        proposal.counters += (("lore", chapter - 1),)
        return proposal


class EntersPrepared(Replacement, frozen=True):
    """CR 722.3a."""

    watches, commutes = Enter, True

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        proposal.prepared = True
        return proposal


class Compleated(Replacement, frozen=True):
    """CR 702.150a."""

    watches = AddCounters

    def applies(self, proposal: AddCounters, ctx: Context) -> bool:
        return proposal.entering is not None and proposal.kind == "loyalty" and self._symbols(ctx) > 0

    def replace(self, proposal: AddCounters, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        proposal.amount -= 2 * self._symbols(ctx)
        return proposal

    def _symbols(self, ctx: Context) -> int:
        return ctx.this.bindings.number(Quantity.PAID_WITH_LIFE)


class Kept(Selector, frozen=True):
    """The permanent that was chosen as the source entered (CR 607.2d)."""

    needs = (Link(Relation.CHOSEN_PERMANENT),)
    reads = Reads.THE_BOARD

    def select(self, ctx: Context) -> Sequence[Entity]:
        return ctx.linked(Relation.CHOSEN_PERMANENT)


class Keep(Effect, frozen=True):
    links = (Link(Relation.CHOSEN_PERMANENT),)
    what: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        ctx.bind(Slot.CHOSEN, (yield from ctx.pick(self.what)))


class PaidOnEntering(Amount, frozen=True):
    def value(self, ctx: Context) -> int:
        return paid.amount if (paid := ctx.this.fact(LifePaid)) else 0


class MayEnterTapped(Replacement, frozen=True):
    watches, commutes, taps = Enter, True, True
    then: Effect

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if (yield from confirm(ctx.game, ctx.you, f"Have {ctx.this.now.name} enter tapped?")):
            proposal.tapped = True
            yield from self.then.resolve(ctx)
        return proposal
