"""Playing cards from outside the game. Like a companion, one is in the command zone for the moment before."""

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.needs import Place
from domain.abilities.node import Effect, Filter
from domain.engine.choices import choose_option
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.reversal import Reversal, attempt
from domain.events.objects import CardsCreated, EffectEnded
from domain.events.players import ActionPerformed, SideboardSet
from domain.events.terms import ObjectKind, Seat, Zone
from domain.events.values import Characteristics
from domain.rules.casting.casting_options import castings_during_resolution
from domain.rules.casting.spells import Casting
from domain.rules.casting.usability import has_sorcery_timing
from domain.rules.turn.actions import LandPlay, choose_way, land_plays_during_resolution
from domain.rules.turn.special_actions import OffersAction
from domain.state.objects import GameObject


def _names(game: Game, seat: Seat) -> list[str]:
    """A player who is being controlled can't be made to bring one in (CR 723.4)."""
    return sorted(set(game.state.players[seat].sideboard)) if game.state.decider(seat) == seat else []


def _bring_in(game: Game, seat: Seat, name: str) -> GameObject:
    rest, id = list(game.state.players[seat].sideboard), game.state.next_id
    rest.remove(name)
    game.emit(SideboardSet(seat, tuple(rest)))
    game.emit(ActionPerformed(seat, "take a card from outside the game"))
    game.emit(CardsCreated(seat, Zone.COMMAND, id, (name,), (seat,)))
    return game.state.objects[id]


class MayPlayFromOutside(OffersAction, frozen=True):
    """One card. If the one that they pick can't be played now, the action is reversed."""

    label = "Play a card from outside the game"
    works_in = Place.LASTING_EFFECT

    def is_open(self, game: Game, seat: Seat) -> bool:
        return bool(_names(game, seat))

    def take(self, game: Game, seat: Seat, entry: InForce[OffersAction]) -> Procedure[None]:
        names, in_time = _names(game, seat), has_sorcery_timing(game.state, seat)
        name = names[(yield from choose_option(game, seat, names, "Choose a card to play.", entry.source))]
        if not game.state.exists(seat):
            return
        card = _bring_in(game, seat, name)
        ways: list[Casting | LandPlay] = [*land_plays_during_resolution(game, seat, card)] if in_time else []
        castings = castings_during_resolution(game, seat, card.id, free=False)
        if not (ways := ways + [way for way in castings if in_time or way.is_instant_speed(game)]):
            raise Reversal
        game.emit(EffectEnded(entry.owner))
        yield from (yield from choose_way(game, ways)).take(game)


class CastFromOutside(Effect, frozen=True):
    """Any number of such spells, without paying their mana costs."""

    like: tuple[Filter, ...]

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, seat, failed = ctx.game, ctx.you, set[str]()
        while names := [name for name in _names(game, seat) if name not in failed and self._may_fit(ctx, name)]:
            pick = yield from choose_option(game, seat, ["No more", *names], "Choose a card to cast.", ctx.source)
            if not pick or not game.state.exists(seat):
                break
            if not (yield from attempt(game, seat, self._cast(ctx, names[pick - 1]))):
                failed.add(names[pick - 1])

    def _fits(self, ctx: Context, face: Characteristics) -> bool:
        spell = replace(ctx.this, kind=ObjectKind.CARD, zone=Zone.STACK, own=face, now=face)
        return all(test.test(spell, ctx) for test in self.like)

    def _may_fit(self, ctx: Context, name: str) -> bool:
        return any(self._fits(ctx, face) for face in ctx.state.cards[name].faces)

    def _cast(self, ctx: Context, name: str) -> Procedure[None]:
        game, seat = ctx.game, ctx.you
        castings = castings_during_resolution(game, seat, _bring_in(game, seat, name).id, free=True)
        if not (ways := [way for way in castings if self._fits(ctx, way.printed)]):
            raise Reversal
        yield from (yield from choose_way(game, ways)).take(game)
