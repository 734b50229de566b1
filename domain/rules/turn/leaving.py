"""Losing, leaving and ending the game (CR 104, 800.4)."""

from collections.abc import Iterable, Mapping
from typing import NoReturn

from domain.abilities.changes import Change, GainControl
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.facts import Later, MayBeCast
from domain.events.game import Decision, GameEnded, PlayerLost
from domain.events.objects import EffectEnded, ObjectCeased, Revealed
from domain.events.players import PlayerControlled
from domain.events.terms import ObjectKind, Seat, Zone
from domain.mechanics.game_designations import HELD_BY_ONE, crown, may_hold
from domain.rules.replaceable import LosingGame, what_is_left
from domain.rules.zones.zone_changes import ZoneChange


class GameOver(Exception):
    """Unwinds whatever procedure is running."""


def end_game(game: Game, winners: tuple[Seat, ...], rule: str) -> NoReturn:
    _reveal_face_down(game, game.state.in_turn_order())
    game.emit(GameEnded(winners, rule=rule))
    raise GameOver


def decide(game: Game, winners: tuple[Seat, ...], why: Decision, judge: str = "") -> NoReturn:
    """Ends the game from outside the rules."""
    game.record(GameEnded(tuple(sorted(winners)), why, judge))
    raise GameOver


def still_losing(game: Game, losers: Mapping[Seat, str]) -> Procedure[dict[Seat, str]]:
    """Those for whose teams no effect replaces it. None can for a player who concedes (CR 104.3a)."""
    left: dict[Seat, str] = {}
    for team in game.state.teams_of(losers):
        for seat in () if any(game.state.players[seat].conceded for seat in team) else team:
            if not (yield from what_is_left(game, LosingGame(seat))):
                break
        else:
            left |= {seat: losers[seat] for seat in team if seat in losers}
    return left


def lose(game: Game, losers: Mapping[Seat, str]) -> None:
    """The players lose at once, each by the rule given, and their teammates with them (CR 810.8a-b)."""
    state = game.state
    losers = dict(losers)
    for seat in list(losers):
        for teammate in state.team(seat):
            losers.setdefault(teammate, "810.8b" if state.players[seat].conceded else "810.8a")
    _reveal_face_down(game, losers)
    with game:
        lost = [game.emit(PlayerLost(seat, rule=rule)) for seat, rule in losers.items()]
    with game.because(lost[0]):
        if len(state.teams_of(left := state.in_turn_order())) < 2:
            won, drawn = ("104.2c", "104.4d") if state.has_teams else ("104.2a", "104.4a")
            end_game(game, tuple(left), won if left else drawn)
        titles = [title for title in HELD_BY_ONE if any(title in state.players[seat].titles for seat in losers)]
        for seat in [seat for seat, by in state.controlled.items() if seat in losers or by in losers]:
            game.emit(PlayerControlled(seat, rule="800.4a"))
        _leave(game, set(losers))
        for title in titles:
            for heir in [seat for seat in left if may_hold(game, seat, title)][:1]:
                crown(game, heir, title)  # CR 725.4, 726.4


def _reveal_face_down(game: Game, owners: Iterable[Seat]) -> None:
    """CR 702.143f, 708.9."""
    state = game.state
    hidden = [
        obj
        for obj in map(state.object, (*state.battlefield, *state.phased_out, *state.stack, *state.exile))
        if (obj.card and obj.face_down)
        or any(part.down for part in obj.components)
        or (obj.seen_by is not None and obj.fact(MayBeCast, Later.FORETELL))
    ]
    for seat in owners:
        if theirs := tuple(obj.id for obj in hidden if obj.owner == seat):
            game.emit(Revealed(theirs, rule="708.9"))


def exile_abandoned(game: Game) -> None:
    """CR 800.4c: permanents that have come back under the control of a player who has left."""
    state = game.state
    if len(state.players) > 2 and (gone := {player.seat for player in state.players if player.lost}):
        with game:
            for obj in filter(None, map(state.objects.get, sorted(game.unchecked))):
                if obj.controller in gone and obj.zone is Zone.BATTLEFIELD:
                    ZoneChange(obj.id, Zone.EXILE, rule="800.4c").emit(game)


def _leave(game: Game, gone: set[Seat]) -> None:
    """CR 800.4a."""
    state = game.state
    with game:
        for obj in [*state.objects.values(), *map(state.object, state.phased_out)]:
            if obj.owner in gone:
                game.emit(ObjectCeased(obj.id, rule="800.4a"))
        controls = (entry.effect for entry in game.index[Change] if isinstance(entry.node, GainControl))
        for id in dict.fromkeys(effect.id for effect in controls if effect and effect.controller in gone):
            game.emit(EffectEnded(id, rule="800.4a"))
    with game:
        for obj in [state.objects[id] for id in state.stack + state.battlefield]:
            if obj.controller in gone and obj.zone is Zone.STACK and obj.kind is not ObjectKind.CARD:
                game.emit(ObjectCeased(obj.id, rule="800.4a"))
            elif obj.controller in gone:
                ZoneChange(obj.id, Zone.EXILE, rule="800.4a").emit(game)
