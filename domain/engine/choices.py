"""Asking a player. A choice with one possible outcome is made for them, unless `secrecy` says that this would tell."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from domain.engine.prompts import Choose, ChooseNumber, Divide, Option, Picks, Procedure, Prompt
from domain.engine.reversal import Reversal, may_cancel
from domain.engine.secrecy import PUBLIC, DependsOn, as_seen_by, in_order_for, skipping_would_tell
from domain.events.terms import Entity, ObjectId, Purpose, Seat, is_player
from domain.state.objects import GameObject

if TYPE_CHECKING:
    from domain.abilities.context import Context
    from domain.engine.game import Game

P = TypeVar("P", bound=Prompt)
T = TypeVar("T")
YES_OR_NO = (Option("Yes"), Option("No"))


def ask(game: Game, build: Callable[[], P], worthwhile: Callable[[P], object] = bool) -> Procedure[tuple[P, Picks]]:
    """Builds the prompt again whenever the game changes while it waits."""
    while worthwhile(prompt := build()):
        if (picks := (yield from ask_once(game, prompt))) is not None:
            return prompt, picks
    return prompt, prompt.default


def ask_once(game: Game, prompt: Prompt) -> Procedure[Picks | None]:
    """None if the game changed while it waited. A player who has left takes the default, unless another stands in."""
    if not _is_playing(game, prompt.seat):
        if game.attempt and game.attempt[0] == prompt.seat:
            raise Reversal
        if not (source := _goes_on_without(game, prompt)):
            return prompt.default
        assert isinstance(prompt, Choose)
        return (yield from _ask_instead(game, prompt, (yield from stand_in(game, source.controller, source.id))))
    if prompt.source is not None and prompt.source >= game.state.next_id:
        prompt = replace(prompt, source=None)  # It has yet to enter.
    if isinstance(prompt, Choose | Divide):
        prompt = replace(prompt, options=as_seen_by(game.state, prompt.seat, prompt.options))
    picks = yield replace(prompt, cancellable=True) if may_cancel(game, prompt.seat) else prompt
    return picks


def _ask_instead(game: Game, prompt: Choose, seat: Seat) -> Procedure[Picks | None]:
    """The options were put in order for another player, who may have been able to read more of them."""
    places = {option.entity: place for place, option in enumerate(prompt.options) if option.entity}
    order = [places[entity] for entity in in_order_for(game, seat, list(places))]
    picks = yield from ask_once(game, replace(prompt, seat=seat, options=tuple(prompt.options[at] for at in order)))
    return picks and tuple(order[pick] for pick in picks)


def _is_playing(game: Game, seat: Seat) -> bool:
    return not (game.state.players[seat].lost or game.state.players[seat].conceded)


def _goes_on_without(game: Game, prompt: Prompt) -> GameObject | None:
    """Another player's object, if it requires this choice among things that stay in the game."""
    if not isinstance(prompt, Choose) or prompt.purpose is not Purpose.OBJECTS or not prompt.options:
        return None
    state = game.state
    source = state.objects.get(prompt.source or 0) or state.former.get(prompt.source or 0)
    things = [state.objects.get(option.entity or 0) for option in prompt.options]
    stay = all(thing and prompt.seat not in (thing.owner, thing.controller) for thing in things)
    return source if source and stay and _is_playing(game, source.controller) else None


def stand_in(game: Game, controller: Seat, source: ObjectId) -> Procedure[Seat]:
    """The opponent who makes a choice in place of one who has left (CR 800.4g)."""
    others = [seat for seat in game.state.opponents(controller) if _is_playing(game, seat)]
    text = "Choose who makes the choice in place of the player who has left."
    chosen = yield from choose_entities(game, controller, others, 1, 1, text, source)
    return chosen[0] if chosen else controller


def whoever_is_left(ctx: Context, choose: Callable[[Context], Procedure[T]]) -> Procedure[T]:
    """A choice of the actor's that bears on others. If they leave before making it, it is put afresh to another, who
    is shown only what they may see themselves (CR 800.4g)."""
    game, actors = ctx.game, ctx.actors
    while True:
        if not _is_playing(game, ctx.you) and _is_playing(game, ctx.controller):
            ctx.actors = ((yield from stand_in(game, ctx.controller, ctx.source)),)
        chosen = yield from choose(ctx)
        if _is_playing(game, ctx.you) or not _is_playing(game, ctx.controller):
            ctx.actors = actors
            return chosen


def _confirms(game: Game, seat: Seat) -> bool:
    return game.state.stops(seat).confirm_choices


def options_for(game: Game, entities: Sequence[Entity]) -> tuple[Option, ...]:
    return tuple(Option(game.state.name(entity), entity) for entity in entities)


def choose_entities(
    game: Game,
    seat: Seat,
    candidates: Sequence[Entity],
    least: int,
    most: int,
    text: str,
    source: ObjectId | None = None,
    *,
    purpose: Purpose = Purpose.OBJECTS,
    harmful: bool | None = None,
    depends_on: DependsOn = None,
    ordered: bool = False,
) -> Procedure[list[Entity]]:
    """As many as possible, if there are fewer than `least`. If `ordered`, the result is in the order picked."""
    state, ordered = game.state, ordered or purpose is Purpose.ORDER
    candidates = in_order_for(game, seat, candidates) if most else ()
    if not most or len(candidates) <= (min(least, 1) if ordered else least):
        if ordered or (candidates and all(map(is_player, candidates))):
            depends_on = PUBLIC
        confirms = most and candidates and not ordered and _confirms(game, seat)
        if not (confirms or skipping_would_tell(state, seat, depends_on)):
            return list(candidates[:most])

    def build() -> Choose:
        options = options_for(game, [entity for entity in candidates if state.exists(entity)])
        fewest, limit = min(least, len(options)), min(most, len(options))
        default = tuple(range(fewest))
        prompt = Choose(
            options,
            fewest,
            limit,
            ordered,
            harmful,
            seat=seat,
            purpose=purpose,
            text=text,
            source=source,
            default=default,
        )
        return replace(prompt, default=prompt.in_neutral_order(default)) if ordered else prompt

    prompt, picks = yield from ask(game, build)
    picked = (prompt.options[pick].entity for pick in (picks if ordered else sorted(picks)))
    return [entity for entity in picked if entity is not None]


def choose_order(
    game: Game, seat: Seat, entities: Sequence[Entity], text: str, source: ObjectId | None = None
) -> Procedure[list[Entity]]:
    return choose_entities(game, seat, entities, len(entities), len(entities), text, source, purpose=Purpose.ORDER)


def choose_option(
    game: Game,
    seat: Seat,
    options: Sequence[Option | str],
    text: str,
    source: ObjectId | None = None,
    purpose: Purpose = Purpose.OPTION,
    *,
    depends_on: DependsOn = None,
) -> Procedure[int]:
    if len(options) == 1 and not skipping_would_tell(game.state, seat, depends_on):
        return 0
    offered = tuple(option if isinstance(option, Option) else Option(option) for option in options)
    prompt = Choose(offered, seat=seat, purpose=purpose, text=text, source=source, default=(0,))
    _, picks = yield from ask(game, lambda: prompt)
    return picks[0]


def confirm(
    game: Game, seat: Seat, text: str, source: ObjectId | None = None, *, formality: bool = False
) -> Procedure[bool]:
    prompt = Choose(
        YES_OR_NO, formality=formality, seat=seat, purpose=Purpose.YES_OR_NO, text=text, source=source, default=(1,)
    )
    _, picks = yield from ask(game, lambda: prompt)
    return picks == (0,)


def decline(
    game: Game, seat: Seat, text: str, source: ObjectId | None, depends_on: DependsOn = None
) -> Procedure[None]:
    """A "may" that is ruled out. If hidden cards rule it out, to everyone else it looks like any other."""
    if skipping_would_tell(game.state, seat, depends_on):
        yield from ask(game, lambda: Choose((), 0, 0, seat=seat, purpose=Purpose.YES_OR_NO, text=text, source=source))


def choose_number(
    game: Game, seat: Seat, least: int, most: int, text: str, source: ObjectId, *, depends_on: DependsOn = None
) -> Procedure[int]:
    if least >= most and not _confirms(game, seat) and not skipping_would_tell(game.state, seat, depends_on):
        return least
    prompt = ChooseNumber(least, most, seat=seat, purpose=Purpose.NUMBER, text=text, source=source, default=(most,))
    _, picks = yield from ask(game, lambda: prompt)
    return picks[0]


def divide(
    game: Game, seat: Seat, options: tuple[Option, ...], total: int, least: int, text: str, source: ObjectId
) -> Procedure[Picks]:
    default = (total - least * (len(options) - 1), *[least] * (len(options) - 1))
    if len(options) == 1 or default[0] == least:
        return default
    prompt = Divide(
        options, total, least, seat=seat, purpose=Purpose.DIVISION, text=text, source=source, default=default
    )
    _, picks = yield from ask(game, lambda: prompt)
    return picks
