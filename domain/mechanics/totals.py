"""Costs paid with any number of objects that add up to a total."""

from msgspec.structs import replace

from domain.abilities.amounts import Statistic, Total
from domain.abilities.combat_restrictions import CantCrew, CrewsBetter
from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.effects.zones import carry_out
from domain.abilities.filters import OfSubtype, OwnedBy
from domain.abilities.keywords import is_instance
from domain.abilities.needs import Link, Need, Place
from domain.abilities.node import Amount, Effect, Match, Node, Pattern, Selector
from domain.abilities.restrictions import StationsByToughness
from domain.abilities.selectors import Actor
from domain.engine.choices import choose_entities, choose_number
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC, cards_read
from domain.events.facts import LinkedTo, Relation
from domain.events.objects import Noted
from domain.events.players import ActionPerformed
from domain.events.slots import Slot
from domain.events.terms import ObjectId, Zone
from domain.rules.permanents import tap
from domain.rules.zones.zone_changes import ZoneChange, link
from domain.state.objects import GameObject

TEAMWORK = "use the teamwork of"


class PayInTotal(Effect, frozen=True):
    """The payer is asked again until the total is reached, and may go past it."""

    works_in = Place.INSTRUCTIONS | Place.COST
    is_payment = True
    among: Selector
    statistic: Statistic
    total: int

    def _worth(self, ctx: Context) -> dict[ObjectId, int]:
        """The greatest first."""
        worth = ((obj.id, self.value_of(obj, ctx)) for obj in ctx.about(self.among))
        return dict(sorted((pair for pair in worth if pair[1] >= 0), key=lambda pair: -pair[1]))

    def value_of(self, obj: GameObject, ctx: Context) -> int:
        return self.statistic.of(obj)

    def possible(self, ctx: Context) -> bool:
        return sum(self._worth(ctx).values()) >= self.total

    def choose(self, ctx: Context, verb: str) -> Procedure[list[ObjectId]]:
        worth, chosen = self._worth(ctx), list[ObjectId]()
        while (short := self.total - sum(worth[id] for id in chosen)) > 0:
            if not (left := [id for id in ctx.present(worth) if id not in chosen]):
                break
            text = f"{verb} any number with total {self.statistic.name.lower().replace('_', ' ')} {short} or greater."
            chosen += yield from choose_entities(
                ctx.game, ctx.you, left, 1, len(left), text, ctx.source, harmful=True, depends_on=cards_read(self, ctx)
            )
        return ctx.present(chosen)


class TapInTotal(PayInTotal, frozen=True):
    """Crew and saddle (CR 702.122a, 702.171a)."""

    def _keyword(self, ctx: Context) -> Relation | None:
        """Teamwork is paid in the same way, but is neither."""
        if is_instance(ctx.text, "Saddle") or "becomes saddled" in ctx.text:
            return Relation.SADDLE
        return Relation.CREW if is_instance(ctx.text, "Crew") or "becomes an artifact creature" in ctx.text else None

    def value_of(self, obj: GameObject, ctx: Context) -> int:
        keyword = self._keyword(ctx)
        if keyword == Relation.CREW and ctx.game.ruled(CantCrew, obj.id):
            return -1
        better = (rule for rule, _ in ctx.game.rules(CrewsBetter, obj.id))
        rules = [
            rule
            for rule in better
            if keyword == Relation.CREW or (keyword and OfSubtype(rule.saddles).test(ctx.this, ctx))
        ]
        statistic = Statistic.TOUGHNESS if any(rule.more is None for rule in rules) else Statistic.POWER
        return statistic.of(obj) + sum(rule.more or 0 for rule in rules)

    def resolve(self, ctx: Context) -> Procedure[None]:
        tap(ctx.game, crew := (yield from self.choose(ctx, "Tap")))
        if (keyword := self._keyword(ctx)) and ctx.state.exists(ctx.source) and ctx.this.zone is Zone.BATTLEFIELD:
            ctx.game.emit(Noted(ctx.source, LinkedTo(tuple(crew), keyword)))
        with ctx.game:
            for id in crew if ctx.this.zone is Zone.STACK else ():
                ctx.game.emit(ActionPerformed(ctx.you, TEAMWORK, object=id))


class CollectEvidence(PayInTotal, frozen=True):
    """Collecting evidence (CR 701.59a)."""

    links = (Link(Relation.EXILED),)
    x: Amount | None = None
    """The total instead."""

    def possible(self, ctx: Context) -> bool:
        return PayInTotal.possible(self._settled(ctx), ctx)

    def _settled(self, ctx: Context) -> "CollectEvidence":
        return replace(self, total=self.x.value(ctx), x=None) if self.x else self

    def resolve(self, ctx: Context) -> Procedure[None]:
        cards = yield from self._settled(ctx).choose(ctx, "Exile")
        exiled = ctx.present((yield from carry_out(ctx, [ZoneChange(id, Zone.EXILE) for id in cards])))
        if exiled and ctx.state.exists(ctx.source) and ctx.this.zone is Zone.BATTLEFIELD:
            link(ctx.game, ctx.source, Relation.EXILED, exiled)
        ctx.game.emit(ActionPerformed(ctx.you, "collect evidence"))


class Helps(Pattern, frozen=True):
    """Creatures are tapped for a permanent's `crew`, `saddle` or `enlist` ability. That permanent is "it" if it is
    the subject of the sentence."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = Noted, (Slot.OTHER, Slot.IT)
    what: Selector
    other: Selector
    keywords: tuple[Relation, ...]
    helper_first: bool = True

    def match(self, event: Noted, ctx: Context) -> Match | None:
        helpers, helped = (self.what, self.other) if self.helper_first else (self.other, self.what)
        link = event.fact
        if (
            not isinstance(link, LinkedTo)
            or link.relation not in self.keywords
            or not helped.includes(event.object, ctx)
        ):
            return None
        helper = next((id for id in link.entities if helpers.includes(id, ctx)), None)
        if helper is None:
            return None
        it, other = (helper, event.object) if self.helper_first else (event.object, helper)
        return Slot.IT.of(it), Slot.OTHER.of(other)

    def flaw(self, ability: Node) -> str | None:
        return "would trigger for only one of several helpers" if self.helper_first and not self.what.specific else None


class StationValue(Amount, frozen=True):
    """CR 702.184a, 702.184c."""

    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(
            (Statistic.TOUGHNESS if ctx.game.ruled(StationsByToughness, obj.id) else Statistic.POWER).of(obj)
            for obj in ctx.about(self.of)
        )


class CollectAnyEvidence(Effect, frozen=True):
    """The player chooses X, and collects that much evidence."""

    notes = (Need.X,)

    def resolve(self, ctx: Context) -> Procedure[None]:
        cards = Objects((OwnedBy(Actor()),), (Zone.GRAVEYARD,))
        most = Total(Statistic.MANA_VALUE, cards).value(ctx)
        x = yield from choose_number(ctx.game, ctx.you, 0, most, "Choose X.", ctx.source, depends_on=PUBLIC)
        ctx.bindings = ctx.with_x(x).bindings
        yield from CollectEvidence(cards, Statistic.MANA_VALUE, x).resolve(ctx)
