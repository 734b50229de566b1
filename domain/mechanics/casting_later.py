"""Casting a card at another time or from another place: madness, suspend, cascade, Adventures, Sieges."""

from collections.abc import Sequence

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.context import Context
from domain.abilities.effects.zones import carry_out, into_libraries
from domain.abilities.filters import HasKeyword
from domain.abilities.mana_cost import mana_value, printed_value
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Condition, Effect, Filter, Match, Pattern, Picked, Quality, Selector
from domain.engine.choices import choose_entities, choose_option, confirm
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement, perform
from domain.engine.randomness import at_random
from domain.engine.reversal import attempt
from domain.engine.secrecy import PUBLIC
from domain.events.facts import Later, MayBeCast, WordChosen, WordKind
from domain.events.objects import LookAllowed, Noted, Verb
from domain.events.players import ActionPerformed
from domain.events.slots import Slot
from domain.events.stack import ResolutionBegan
from domain.events.terms import Zone
from domain.rules.casting.casting_options import (
    FREE,
    allow_later,
    castings_during_resolution,
    for_less,
    usual_ways,
    when_suspended,
)
from domain.rules.casting.spells import Casting
from domain.rules.copying import copy_card
from domain.rules.counters import AddCounters, RemoveCounters
from domain.rules.turn.actions import LandPlay, choose_way, land_plays_during_resolution
from domain.rules.zones.zone_changes import BOTTOM, ZoneChange
from domain.state.objects import GameObject


def offer(ctx: Context, ways: Sequence[Casting | LandPlay]) -> Procedure[bool]:
    """Says whether the player played it."""
    game = ctx.game
    while able := [w for w in ways if game.state.exists(w.card) and (isinstance(w, LandPlay) or w.is_possible(game))]:
        verb, seat, card = "Play" if isinstance(able[-1], LandPlay) else "Cast", able[0].seat, able[0].card
        if not (yield from confirm(game, seat, f"{verb} {game.state.name(card)}?", card)):
            break
        way = yield from choose_way(game, able)
        if (yield from attempt(game, seat, way.take(game))):
            return True
    return False


def _exiled(ctx: Context) -> list[GameObject]:
    """The source, if it is in exile."""
    return [card for card in map(ctx.state.object, ctx.present((ctx.source,))) if card.zone is Zone.EXILE]


class ExiledByThisMadness(Condition, frozen=True):
    """Of a card's several madness abilities only one exiles it."""

    def holds(self, ctx: Context) -> bool:
        waiting = (each for each in ctx.state.triggers.values() if each.source == ctx.source)
        scripts = (ctx.game.triggered(each.text, each.clause).script for each in waiting)
        return bool(_exiled(ctx)) and not any(script.contains(CastForMadness) for script in scripts)


def _madness_costs(ctx: Context, card: GameObject) -> list[AlternativeCost]:
    return [*dict.fromkeys(way for way in ctx.game.abilities(card).of(AlternativeCost) if way.keyword == "madness")]


class CastForMadness(Effect, frozen=True):
    """CR 702.35a."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        for card in _exiled(ctx):
            discarded = ctx.state.object(card.was or card.id)
            chosen = discarded.fact(WordChosen, (WordKind.ANCHOR, None))
            ways = [way for way in _madness_costs(ctx, discarded) if not chosen or way.label == chosen.word]
            if not (yield from offer(ctx, [Casting(card.owner, card.id, None, card.own, way) for way in ways])):
                yield from carry_out(ctx, [ZoneChange(card.id, Zone.GRAVEYARD, rule="702.35a")])


class CastForMiracle(Effect, frozen=True):
    """CR 702.94a."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        for card in filter(None, [ctx.state.objects.get(ctx.source)]):
            ways = [way for way in ctx.game.abilities(card).of(AlternativeCost) if way.keyword == "miracle"]
            castings = [Casting(card.owner, card.id, None, card.own, way) for way in ways if way.cost is not None]
            for way in (way for way in ways if way.cost is None):
                castings += for_less(usual_ways(ctx.game, card.owner, card), "miracle", way.less)
            yield from offer(ctx, castings)


class CastSuspended(Effect, frozen=True):
    """CR 702.62a."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        for card in _exiled(ctx):
            lands = land_plays_during_resolution(ctx.game, card.owner, card)
            yield from offer(ctx, [*when_suspended(ctx.game, card), *lands])


class CastTransformed(Effect, frozen=True):
    """CR 310.11b."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        for card in _exiled(ctx):
            yield from offer(ctx, [Casting(ctx.you, card.id, 1, back, FREE) for back in ctx.state.sides(card)[1:2]])


class Madness(Replacement, frozen=True):
    """CR 702.35a."""

    watches = ZoneChange

    def applies(self, proposal: ZoneChange, ctx: Context) -> bool:
        return proposal.verb is Verb.DISCARD and proposal.zone is Zone.GRAVEYARD

    def replace(self, proposal: ZoneChange, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        card = ctx.state.object(proposal.object)
        labels = [way.label for way in _madness_costs(ctx, card)]
        if len(labels) > 1:  # CR 616.1
            pick = yield from choose_option(ctx.game, card.owner, labels, "Choose the ability that exiles it.", card.id)
            ctx.game.emit(Noted(card.id, WordChosen(WordKind.ANCHOR, labels[pick])))
        proposal.zone = Zone.EXILE
        return proposal


class ExileForLater(Effect, frozen=True):
    """Exiles objects with a keyword's permission to cast them from there."""

    harmful = True
    what: Picked
    keyword: Later

    def resolve(self, ctx: Context) -> Procedure[None]:
        moved = yield from carry_out(ctx, [ZoneChange(id, Zone.EXILE) for id in (yield from ctx.pick(self.what))])
        for id in ctx.present(moved):
            seat = ctx.you if self.keyword is Later.ADVENTURE else ctx.state.objects[id].owner
            allow_later(ctx.game, id, self.keyword, seat)
        if moved and self.keyword is Later.AIRBEND:  # CR 701.65b
            ctx.game.emit(ActionPerformed(ctx.you, "airbend"))


class AsYouCascade(Quality, frozen=True):
    """Of a player: it is followed once the cards are exiled, and before one is cast (CR 702.85b)."""

    place, supplies = Place.REPLACEMENT, (Slot.EXILED,)
    effect: Effect


class Discover(Effect, frozen=True):
    """CR 701.57. With no amount it is cascade (CR 702.85), which leaves an uncast card with the rest."""

    notes = (Slot.DISCOVERED,)
    amount: Amount | None = None

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            yield from self._dig(ctx, seat)

    def _dig(self, ctx: Context, seat: int) -> Procedure[None]:
        game, exiled = ctx.game, list[int]()
        most = ctx.count(self.amount) if self.amount else mana_value(ctx.this) - 1
        found = False
        while not found and (top := ctx.state.top(seat, 1)):
            card = ctx.state.objects[top[0]]
            exiled += ctx.present((yield from carry_out(ctx, [ZoneChange(card.id, Zone.EXILE)])))
            found = not card.is_land and mana_value(card) <= most
        for rule, theirs in [] if self.amount else list(game.rules(AsYouCascade, seat)):
            theirs.bind(Slot.EXILED, [game.state.object(id).was or id for id in exiled])
            yield from rule.effect.resolve(theirs)
        if found and exiled and game.state.exists(exiled[-1]):
            ctx.bind(Slot.DISCOVERED, exiled[-1:])  # CR 701.57c
            ways = castings_during_resolution(game, seat, exiled[-1], free=True)
            cast = yield from offer(ctx, [way for way in ways if printed_value(way.printed.mana_cost) <= most])
            if self.amount and not cast:
                yield from carry_out(ctx, [ZoneChange(exiled[-1], Zone.HAND)])
        left = [id for id in exiled if ctx.state.exists(id)]
        yield from into_libraries(ctx, [at_random(game, left, len(left))], BOTTOM)
        if self.amount:  # CR 701.57b
            game.emit(ActionPerformed(seat, "discover", most))


class BecomePlotted(Effect, frozen=True):
    """CR 702.170c."""

    what: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in (yield from ctx.pick(self.what)):
            allow_later(ctx.game, id, Later.PLOT, ctx.state.objects[id].owner)


class BecomeForetold(Effect, frozen=True):
    """CR 702.143d."""

    what: Picked
    for_less: bool = False
    """It also has a foretell cost of {2} less than its mana cost."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        for card in map(ctx.state.object, (yield from ctx.pick(self.what))):
            if card.zone is Zone.EXILE and card.seen_by is not None and card.owner not in card.seen_by:
                ctx.game.emit(LookAllowed(card.id, tuple(sorted((*card.seen_by, card.owner))), rule="702.143d"))
            for keyword in (Later.FORETELL, *[Later.FORETELL_FOR_LESS] * self.for_less):
                allow_later(ctx.game, card.id, keyword, card.owner)


class BecomesPlotted(Pattern, frozen=True):
    """The source does (CR 702.170c)."""

    watches, gives = Noted, (Slot.IT,)
    what: Selector

    def match(self, event: Noted, ctx: Context) -> Match | None:
        plotted = isinstance(event.fact, MayBeCast) and event.fact.keyword is Later.PLOT
        fits = plotted and self.what.includes(event.object, ctx)
        return (Slot.IT.of(event.object),) if fits else None

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (Zone.EXILE,)


class FirstOfItsName(Condition, frozen=True):
    """No other spell of the controller's with the source's name has resolved this game."""

    def holds(self, ctx: Context) -> bool:
        spells = (ctx.state.object(began.object) for began in ctx.state.history.since_start(ResolutionBegan))
        mine = (obj for obj in spells if obj.controller == ctx.controller and not obj.is_ability)
        return sum(obj.now.name == ctx.this.now.name for obj in mine) == 1


class CopyAsItWas(Effect, frozen=True):
    """A copy of the source in exile, wherever that has gone since."""

    notes = (Slot.COPIES,)

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        ctx.bind(Slot.COPIES, (copy_card(ctx.game, ctx.you, ctx.this),))


class TimeTravel(Effect, frozen=True):
    """CR 701.56."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        state, seat = ctx.state, ctx.you
        suspended = (obj for obj in map(state.object, state.exile) if HasKeyword("Suspend").test(obj, ctx))
        objects = (*map(state.object, state.battlefield), *suspended)
        able = [obj.id for obj in objects if obj.controller == seat and "time" in obj.counters]
        changes: list[Proposal] = []
        for kind, text in ((RemoveCounters, "remove a time counter from"), (AddCounters, "put a time counter on")):
            text = f"Time travel: choose any number to {text}."
            chosen = yield from choose_entities(ctx.game, seat, able, 0, len(able), text, ctx.source, depends_on=PUBLIC)
            changes += [kind(id, "time", 1) for id in chosen]
            able = [id for id in able if id not in chosen]
        yield from perform(ctx.game, changes)


class WasForetold(Filter, frozen=True):
    """A spell that was a foretold card, whatever it was cast for (CR 702.143c), or the permanent that it became."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        spell = ctx.state.object(obj.was) if obj.zone is not Zone.STACK and obj.was else obj
        card = ctx.state.object(spell.was) if spell.zone is Zone.STACK and spell.was else None
        return card is not None and card.fact(MayBeCast, Later.FORETELL) is not None
