"""Locking and unlocking the doors of Rooms (CR 709.5)."""

from collections.abc import Iterator

from domain.abilities.context import Context
from domain.abilities.node import Amount, Effect, Picked, Reads, Selector
from domain.engine.choices import choose_option
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.facts import DoorsUnlocked
from domain.events.objects import Noted, Transformed
from domain.events.players import ActionPerformed
from domain.events.terms import Seat
from domain.events.values import Characteristics
from domain.rules.zones.entering import UNLOCKS
from domain.state.halves import LOCKED, UNLOCKED, are_doors, doors, halves, own_halves
from domain.state.objects import GameObject
from domain.state.state import State


def unlock(game: Game, seat: Seat, room: GameObject, door: int) -> None:
    """CR 709.5f."""
    form = door if doors(game.state, room) == LOCKED else UNLOCKED
    with game:
        _set_doors(game, room, form, "709.5f")
        game.emit(ActionPerformed(seat, UNLOCKS[door], object=room.id))
        if form == UNLOCKED:
            game.emit(ActionPerformed(seat, "fully unlock", object=room.id))


def _lock(game: Game, seat: Seat, room: GameObject, door: int) -> None:
    """CR 709.5g."""
    game.emit(ActionPerformed(seat, f"lock the {('left', 'right')[door]} door of", object=room.id))
    _set_doors(game, room, 1 - door if doors(game.state, room) == UNLOCKED else LOCKED, "709.5g")


def _set_doors(game: Game, room: GameObject, form: int, rule: str) -> None:
    own = are_doors(own_halves(game.state, room))
    game.emit(Transformed(room.id, form, rule=rule) if own else Noted(room.id, DoorsUnlocked(form), rule=rule))


def doors_of(state: State, room: GameObject) -> Iterator[tuple[int, Characteristics, bool]]:
    """Each with its half, and whether it is unlocked."""
    both = halves(state, room)
    for door, face in enumerate(both[:UNLOCKED] if are_doors(both) else ()):
        yield door, face, doors(state, room) in (door, UNLOCKED)


class TurnKey(Effect, frozen=True):
    """The actor unlocks a locked door, or with `may_lock` may lock an unlocked one instead."""

    what: Picked
    may_lock: bool

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in (yield from ctx.permanents(self.what)):
            able = [each for each in doors_of(ctx.state, ctx.state.object(id)) if self.may_lock or not each[2]]
            if labels := [f"{'Lock' if is_open else 'Unlock'} {face.name}" for _, face, is_open in able]:
                pick = yield from choose_option(ctx.game, ctx.you, labels, "Choose a door.", id, depends_on=PUBLIC)
                if room := ctx.state.objects.get(id):
                    (_lock if able[pick][2] else unlock)(ctx.game, ctx.you, room, able[pick][0])


class UnlockedDoors(Amount, frozen=True):
    reads = Reads.ITS_SELECTION
    among: Selector

    def value(self, ctx: Context) -> int:
        return sum(is_open for room in ctx.about(self.among) for _, _, is_open in doors_of(ctx.state, room))
