"""What every manual step has in common: who takes it, what it may name, and its limits."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_type_hints

from msgspec import Struct
from msgspec.structs import astuple

from domain.abilities.context import Context
from domain.engine.game import Game
from domain.engine.limits import LONGEST_TEXT, MOST_BY_HAND
from domain.engine.prompts import Procedure
from domain.engine.reversal import attempt
from domain.events.by_hand import REFERENCE, BaseStep, StepTaken
from domain.events.inputs import ByHand, Correct
from domain.events.terms import Entity, Seat, Zone, is_player
from domain.state.objects import GameObject

_ENDS_THE_GAME = re.compile(r"\b(wins?|loses?)\W+the\W+game", re.IGNORECASE)


class Unfit(Exception):
    """The step cannot be taken as it is. The message names no card."""


class ManualAction(Struct, frozen=True):
    game: Game
    seat: Seat
    entities: tuple[Entity, ...]
    judge: str = ""

    @property
    def objects(self) -> list[GameObject]:
        return [self.game.state.objects[id] for id in self.entities if not is_player(id)]

    def context(self, text: str = "") -> Context:
        """With the first object as the source."""
        return self.game.context(self.entities[0], self.seat, text=text)

    def sees(self, obj: GameObject) -> bool:
        return bool(self.judge) or obj.seen_by is None or self.seat in obj.seen_by


class Takes(StrEnum):
    PLAYERS = "players"
    PERMANENTS = "permanents"
    OBJECTS = "objects"
    READABLE = "objects that you may look at"
    ANYTHING = "players or objects"

    def fits(self, manual: ManualAction, entity: Entity) -> bool:
        if is_player(entity):
            return self in (Takes.PLAYERS, Takes.ANYTHING)
        obj = manual.game.state.objects[entity]
        if self is Takes.PERMANENTS:
            return obj.zone is Zone.BATTLEFIELD
        return manual.sees(obj) if self is Takes.READABLE else self is not Takes.PLAYERS


Maker: TypeAlias = Callable[[ManualAction, Any], Procedure[object]]
"""Raises Unfit at once, or returns a procedure that has yet to do anything."""
M = TypeVar("M", bound=Maker)


class _Kind(NamedTuple):
    make: Maker
    takes: Takes
    most: int
    reversible: bool


_KINDS: dict[type[BaseStep], _Kind] = {}


def performs(takes: Takes, most: int = MOST_BY_HAND, *, reversible: bool = False) -> Callable[[M], M]:
    """Registers a function for the type of its `step` parameter. A reversible step can be cancelled, like a cast."""

    def register(make: M) -> M:
        _KINDS[get_type_hints(make)["step"]] = _Kind(make, takes, most, reversible)
        return make

    return register


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unfit(otherwise)


def at_once(action: Callable[[], object]) -> Procedure[None]:
    yield from ()
    action()


def manual_step(game: Game, input: ByHand | Correct) -> Procedure[object]:
    """Raises Unfit at once. Nothing changes until the procedure is run."""
    step, entities = input.step, input.objects
    kind = _KINDS[type(step)]
    manual = ManualAction(game, input.seat, entities, input.judge if isinstance(input, Correct) else "")
    for value in _values(step):
        if isinstance(value, str):
            fits = len(REFERENCE.sub("x", value)) <= LONGEST_TEXT and value.replace("\n", "").isprintable()
            require(fits, f"a text in a manual step is at most {LONGEST_TEXT} printable characters")
            require(not _ENDS_THE_GAME.search(value), "no manual step wins the game: whoever loses it concedes")
        require(not isinstance(value, int) or abs(value) <= MOST_BY_HAND, f"a number is at most {MOST_BY_HAND:,}")
    require(0 < len(set(entities)) == len(entities) <= kind.most, f"name 1 to {kind.most:,} different {kind.takes}")
    require(all(_is_within_reach(manual, entity) for entity in entities), "something that it names is no longer there")
    require(all(kind.takes.fits(manual, entity) for entity in entities), f"that step is only for {kind.takes}")
    effects = kind.make(manual, step)

    def attributed() -> Procedure[None]:
        with game.because(game.emit(StepTaken(manual.seat, step, entities, manual.judge))):
            yield from effects

    return attempt(game, manual.seat, attributed()) if kind.reversible else attributed()


def _values(step: BaseStep) -> Iterator[object]:
    for value in astuple(step):
        yield from _values(value) if isinstance(value, BaseStep) else (value,)


def _is_within_reach(manual: ManualAction, entity: Entity) -> bool:
    """The cards of a library, or of a hand that is hidden from the player, are reached only by looking."""
    state = manual.game.state
    if is_player(entity):
        return 0 <= entity < len(state.players) and state.exists(entity)
    obj = state.objects.get(entity)
    return obj is not None and obj.zone is not Zone.LIBRARY and (obj.zone is not Zone.HAND or manual.sees(obj))
