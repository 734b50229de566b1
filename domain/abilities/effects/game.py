"""Instructions about the course of the game: casting, extra phases and turns, winning and losing."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from domain.abilities.amounts import ONE, Statistic, Total, X
from domain.abilities.casting_abilities import Special
from domain.abilities.casting_restrictions import CostChange
from domain.abilities.conditions import Compares, Fits
from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.filters import Comparison
from domain.abilities.groups import Among
from domain.abilities.kinds import Cost
from domain.abilities.needs import Need, Part, Place
from domain.abilities.node import Amount, Effect, Filter, Node, Reads, Selector
from domain.abilities.permissions import MayPlay, SpendsAsAny
from domain.abilities.picks import Target
from domain.abilities.restrictions import CantLose, CantWin
from domain.abilities.selectors import Affected, Union
from domain.engine.choices import choose_entities, confirm
from domain.engine.choosing_together import Together
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.reversal import attempt
from domain.events.slots import Quantity, Slot
from domain.events.terms import ObjectId, Phase, Seat, Step, Zone
from domain.events.turn import ExtraTurnAdded, PhasesAdded, TurnOrderReversed
from domain.events.values import Characteristics
from domain.rules.casting.casting_options import castings_during_resolution
from domain.rules.casting.permissions import as_face, forms, playable_faces
from domain.rules.casting.spells import Casting
from domain.rules.turn.actions import LandPlay, choose_way, land_plays_during_resolution
from domain.rules.turn.leaving import end_game, lose, still_losing
from domain.state.objects import GameObject


def _with_some_x(play: LandPlay | Casting) -> LandPlay | Casting:
    """Every card with "suspend X" says that X can't be 0."""
    if isinstance(play, Casting) and play.way and play.way.cost and "{X}" in play.way.cost.mana:
        return replace(play, way=replace(play.way, as_announced=Compares(X(), Comparison.AT_LEAST, ONE)))
    return play


class MayCast(Effect, frozen=True):
    """During this resolution, whatever its timing would allow (CR 608.2g). The spells are noted as `cast`."""

    notes, supplies = (Slot.CAST, Slot.DID), (Need.GROUP,)
    among: Selector
    free: bool = False
    most: Amount = ONE
    lands: bool = False
    """ "Play": a land may be played instead, in its player's turn and if they have a land play left (CR 305.2b,
    305.3)."""
    spends: SpendsAsAny | None = None
    rider: str = ""
    must: bool = False
    """If able."""
    only_as: tuple[Filter, ...] = ()
    """What the spell must be."""
    instead: Cost | None = None
    extra: Cost | None = None
    words: str = ""
    changes: Annotated[tuple[CostChange, ...], Part(Place.LASTING_EFFECT)] = ()
    """These four are as in `MayPlay`."""
    for_cost_of: str = ""
    """A keyword, such as `suspend`, whose cost is paid instead. A card without it can't be cast."""

    def on_terms(self, terms: MayPlay) -> "MayCast":
        """With what a permission could say of such a spell."""
        found = replace(self, spends=terms.spends or self.spends, rider=terms.rider or self.rider)
        found = replace(found, changes=self.changes + terms.changes)
        if terms.instead == Cost():
            return replace(found, free=True)
        found = found if terms.extra == Cost() else replace(found, extra=terms.extra)
        return found if terms.instead is None else replace(found, instead=terms.instead, words=terms.words)

    def resolve(self, ctx: Context) -> Procedure[None]:
        spells: dict[ObjectId, Seat] = {}
        for seat in ctx.each_actor():
            left = self.most.value(ctx)
            while left > 0 and ctx.state.exists(seat) and (ways := (yield from self._choose(ctx, seat, spells))):
                castable = isinstance(ways[-1], Casting)
                text = f"Play {ctx.state.name(ways[0].card)} as a land?"
                land = isinstance(ways[0], LandPlay) and (not castable or (yield from confirm(ctx.game, seat, text)))
                casting = yield from choose_way(ctx.game, [way for way in ways if isinstance(way, LandPlay) is land])
                if (yield from attempt(ctx.game, seat, casting.take(ctx.game))):
                    spells[ctx.state.object(casting.card).became or casting.card] = seat
                    left -= 1
                elif self.must:  # Asking again could go on for ever.
                    break
        ctx.bind(Slot.CAST, spells)
        ctx.bind(Slot.DID, dict.fromkeys(spells.values()))

    def _choose(self, ctx: Context, seat: Seat, earlier: Iterable[ObjectId]) -> Procedure[list[LandPlay | Casting]]:
        """The ways to cast the card that the player picks, if they pick one."""
        read: list[ObjectId] = []
        ways: dict[ObjectId, list[LandPlay | Casting]] = {}
        for pool in self.among.parts if isinstance(self.among, Union) else (self.among,):
            filters = self.only_as
            if isinstance(pool, Objects | Among):
                pool, filters = replace(pool, filters=()), pool.filters + filters
            filters = tuple(_After(test, tuple(earlier)) if isinstance(test, Together) else test for test in filters)
            read += (ids := ctx.present(pool.select(ctx)))
            ways |= {id: found for id in ids if (found := self._ways(ctx, seat, ctx.state.objects[id], filters))}
        verb = "Cast" if self.must else f"You may {'play' if self.lands else 'cast'}"
        text = f"{verb} one{' without paying its mana cost' * self.free}."
        chosen = yield from choose_entities(
            ctx.game, seat, list(ways), int(self.must), 1, text, ctx.source, harmful=False, depends_on=read
        )
        return ways[chosen[0]] if chosen else []

    def _ways(
        self, ctx: Context, seat: Seat, card: GameObject, filters: tuple[Filter, ...]
    ) -> list[LandPlay | Casting]:
        """What must fit the description is the spell, and not the card's other half or face (CR 601.3e)."""
        if card.zone in (Zone.BATTLEFIELD, Zone.STACK) or not _could_fit(ctx, card, filters):
            return []
        if self.for_cost_of:
            costs = (it.cost for it in ctx.game.abilities(card).of(Special) if it.keyword == self.for_cost_of)
            offers = (replace(self, for_cost_of="", instead=cost, words=f"For {cost.mana}") for cost in costs)
            ways = (way for offer in offers for way in offer._ways(ctx, seat, card, filters))
            return [way for way in map(_with_some_x, ways) if not isinstance(way, Casting) or way.is_possible(ctx.game)]
        faces = dict(playable_faces(ctx.game, card))
        lands = land_plays_during_resolution(ctx.game, seat, card) if self.lands else []
        lands = [land for land in lands if _fits(ctx, card, faces[land.face], filters)]
        extra = self.extra or Cost()
        permission = MayPlay(instead=self.instead, extra=extra, words=self.words, spends=self.spends, rider=self.rider)
        permission = replace(permission, changes=self.changes)
        plain = permission.is_plain and self.instead is None and not self.changes
        terms = None if plain else InForce(permission, None, ctx.source, ctx.text)
        castings = castings_during_resolution(ctx.game, seat, card.id, free=self.free, permission=terms)
        return [*lands, *(way for way in castings if _fits(ctx, card, way.printed, filters))]

    def flaw(self, ability: Node) -> str | None:
        if Zone.STACK in self.among.zones:
            return "looks for cards on the stack"
        limits_x = Total(Statistic.MANA_VALUE, Affected()) in self.walk() and not isinstance(self.among, Target)
        return (
            "cannot limit the X of a spell that is paid for" if limits_x and not (self.free or self.instead) else None
        )


class _After(Filter, frozen=True):
    """A demand on all the spells together, for the next one."""

    demand: Together
    earlier: tuple[ObjectId, ...]

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.demand.allows([*map(ctx.state.object, self.earlier), obj], ctx)


class FitsAsSpell(Fits, frozen=True):
    """ "If it's an instant spell", of a card that is yet to be cast: some way to cast it makes it one."""

    reads = Reads.ANYTHING

    def holds(self, ctx: Context) -> bool:
        return any(_could_fit(ctx, ctx.state.objects[id], self.filters) for id in ctx.present(self.what.select(ctx)))


def _could_fit(ctx: Context, card: GameObject, filters: tuple[Filter, ...]) -> bool:
    faces = playable_faces(ctx.game, card)
    return any(_fits(ctx, card, form, filters) for _, face in faces for form in forms(ctx.game, face))


def _fits(ctx: Context, card: GameObject, printed: Characteristics, filters: tuple[Filter, ...]) -> bool:
    spell = as_face(ctx.game, card, printed)
    supposed = replace(ctx, state=ctx.game.supposing(spell))
    return all(test.test(spell, supposed) for test in filters)


class AddPhases(Effect, frozen=True):
    """CR 500.8."""

    phases: tuple[Phase, ...]
    after: Phase | None = None
    """ "After this main phase" adds nothing outside one."""
    only: Step | None = None

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        if self.after in (None, ctx.state.phase):
            ctx.bind_number(Quantity.ADDED_PHASES, ctx.game.emit(PhasesAdded(self.phases, self.only)))


class TakeExtraTurn(Effect, frozen=True):
    """CR 500.7."""

    notes = (Quantity.ADDED_TURN,)
    harmful = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        for team in ctx.state.teams_of(ctx.each_actor()):  # CR 805.8
            ctx.bind_number(Quantity.ADDED_TURN, ctx.game.emit(ExtraTurnAdded(team[0])))


class ReverseTurnOrder(Effect, frozen=True):
    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        if not ctx.state.has_teams:  # There are two of them, so they alternate either way.
            ctx.game.emit(TurnOrderReversed())


class LoseGame(Effect, frozen=True):
    """CR 104.3e."""

    harmful = True

    def resolve(self, ctx: Context) -> Procedure[None]:
        losers = {seat: "104.3e" for seat in ctx.each_actor() if not ctx.game.team_is_ruled(CantLose, seat)}
        if losers := (yield from still_losing(ctx.game, losers)):
            lose(ctx.game, losers)


class WinGame(Effect, frozen=True):
    """CR 104.2b."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        if not ctx.game.team_is_ruled(CantWin, ctx.you):
            end_game(ctx.game, ctx.state.team(ctx.you), "104.2b")


class DrawGame(Effect, frozen=True):
    """CR 104.4c."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        end_game(ctx.game, (), "104.4c")
