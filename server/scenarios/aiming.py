"""Whether a spell or ability could have the targets that a `can` check gives it, all at once (CR 601.2c)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from domain.abilities.casting_abilities import AdditionalCost
from domain.abilities.context import Context
from domain.abilities.picks import Target
from domain.abilities.scripts import Script
from domain.engine.choosing_together import can_be_completed, fit_together
from domain.engine.game import Game
from domain.events.terms import Entity, ObjectId
from domain.rules.casting.activating import Activation
from domain.rules.casting.castability import if_paying
from domain.rules.casting.spells import Casting
from domain.rules.casting.values_of_x import telling
from domain.rules.mana.payment import Bill
from domain.rules.stack.resolution import script_of
from domain.rules.stack.targets import bounds, candidates, with_targets
from domain.rules.turn.actions import Playable
from server.scenarios import schema as s
from server.scenarios.table import Table

Wanted = Sequence[s.Reference | tuple[()]]


def may_aim(scripted: s.ScriptedAction, play: Playable, game: Game, table: Table) -> bool:
    """With some modes, optional cost and X. The targets are in the text's order. Later ones may be left out."""
    wanted = scripted.targets if isinstance(scripted, s.Announcement) else ()
    if not wanted:
        return True
    if isinstance(play, Casting):
        bills = list(_bills(play, game))
        script, aiming = script_of(game, bills[0].ctx.this)[1], _Aiming(table, play.card)
    elif isinstance(play, Activation):
        bills, script, aiming = [play.bill(game)], play.entry.node.script, _Aiming(table, None)
    else:
        return False
    announced = (bill.ctx.with_x(x) for bill in bills for x in telling(game.state, bill.xs()) or (0,))
    return script is not None and any(
        aiming.fits(ctx, targets, wanted) for ctx in announced for targets in _by_modes(ctx, script, len(wanted))
    )


def _bills(casting: Casting, game: Game) -> Iterator[Bill]:
    """As it is, and with each optional cost that can be paid, since a kicker may change the targets."""
    yield casting.bill(game)
    ctx = casting.proposed(game)
    for extra in game.abilities(ctx.this).of(AdditionalCost):
        bills = (casting.bill_with(if_paying(ctx, extra.keyword), cost) for cost in extra.options if extra.keyword)
        yield from filter(Bill.payable_with_some_x, bills)


def _by_modes(ctx: Context, script: Script, wanted: int) -> Iterator[list[Target]]:
    """The targets that each choice of modes has."""
    modal = script.modal
    most = (modal.more if modal.more and modal.more.condition.holds(ctx) else modal).most if modal else 0
    aimed = sorted({target.mode for target in script.targets if target.mode is not None})
    for size in range(len(aimed) + 1 if "entwine" in ctx.bindings.paid else min(most, wanted) + 1):
        for modes in combinations(aimed, size):
            due = (target for target in script.targets if target.only_if is None or target.only_if.holds(ctx))
            yield [target for target in due if target.mode in (None, *modes)]


class _Aiming:
    def __init__(self, table: Table, itself: ObjectId | None) -> None:
        self._table, self._itself = table, itself

    def fits(self, ctx: Context, targets: Sequence[Target], wanted: Wanted, group: tuple[Entity, ...] = ()) -> bool:
        """`group` is what the first of these targets has so far."""
        if not targets:
            return all(isinstance(reference, tuple) for reference in wanted)
        target, (least, most) = targets[0], bounds(ctx, targets[0])
        ended = bool(wanted) and isinstance(wanted[0], tuple)
        if len(group) >= least:
            later = wanted[1:] if ended and len(group) < most else wanted
            if self.fits(with_targets(ctx, target.slot, group), targets[1:], later):
                return True
        if ended or len(group) >= most:
            return False
        legal = [entity for entity in candidates(ctx, target, self._itself) if entity not in group]
        if not wanted and group:
            return can_be_completed(ctx, target.among, group, legal, least)
        named = self._table.find(wanted[0], legal) if wanted and not isinstance(wanted[0], tuple) else legal
        grown = ((*group, entity) for entity in self._unlike(named))
        return any(
            fit_together(ctx, target.among, each) and self.fits(ctx, targets, wanted[1:], each) for each in grown
        )

    def _unlike(self, entities: Sequence[Entity]) -> Iterator[Entity]:
        """One of each sort, or twenty like tokens would be tried in every order."""
        objects, seen = self._table.state.objects, list[object]()
        hosts = {obj.attached_to for obj in objects.values()}
        for entity in entities:
            obj = None if entity in hosts else objects.get(entity)
            sort = replace(obj, id=0, timestamp=0, was=None) if obj else entity
            if sort not in seen:
                seen.append(sort)
                yield entity
