"""Countering spells and abilities (CR 701.6)."""

from domain.abilities.casting_restrictions import CantBeCountered, CantBeCounteredBy
from domain.abilities.context import Context
from domain.abilities.effects.zones import Moving, carry_out
from domain.abilities.needs import Place
from domain.abilities.node import Effect, Quality
from domain.engine.choices import choose_option
from domain.engine.prompts import Procedure
from domain.events.objects import Verb
from domain.events.slots import Slot
from domain.events.stack import Countered, ResolutionBegan
from domain.events.terms import ObjectId, Zone
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import BOTTOM, ZoneChange


class InsteadOfCountering(Quality, frozen=True):
    """Of a player: what is done, to the spell as `Affected`, where a spell or ability of theirs would counter one."""

    place = Place.REPLACEMENT
    effect: Effect


def _is_safe(id: ObjectId, ctx: Context) -> bool:
    """From being countered by what is resolving."""
    resolving = [began.object for began in ctx.state.history.this_game(ResolutionBegan)[-1:]]
    limits = ctx.game.rules(CantBeCounteredBy, id)
    return ctx.game.ruled(CantBeCountered, id) or any(r.by.includes(by, c) for r, c in limits for by in resolving)


class Counter(Moving, frozen=True):
    """CR 701.6."""

    notes = (Slot.COUNTERED,)
    harmful = True
    to: Zone = Zone.GRAVEYARD
    depth: int = 0
    time_counters: int = 0
    either_end: bool = False
    """Of the library, as the actor chooses."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, counters = ctx.game, (("time", self.time_counters),) * bool(self.time_counters)
        stacked = [id for id in (yield from ctx.pick(self.what)) if ctx.state.objects[id].zone is Zone.STACK]
        doomed = [id for id in stacked if not _is_safe(id, ctx)]
        for rule, theirs in list(game.rules(InsteadOfCountering, ctx.controller))[:1]:
            spells = [id for id in doomed if not ctx.state.objects[id].is_ability]
            doomed = [id for id in doomed if id not in spells]
            for id in spells:
                theirs.affected = id
                yield from rule.effect.resolve(theirs)
        if doomed:
            with game:
                first, *_ = [game.emit(Countered(id)) for id in doomed]
            with game.because(first):
                depth, text = self.depth, "Choose the end of the library that it goes to."
                if self.either_end:
                    depth = BOTTOM * (yield from choose_option(game, ctx.you, ("Top", "Bottom"), text, ctx.source))
                moves = [ZoneChange(id, self.to, Verb.COUNTER, depth, counters=counters) for id in doomed]
                for move in moves if self.to is Zone.BATTLEFIELD else ():
                    if ctx.state.object(move.object).card:
                        move.enter = Enter(ctx.you)
                    else:
                        move.zone = Zone.GRAVEYARD
                yield from carry_out(ctx, moves, Slot.COUNTERED)
