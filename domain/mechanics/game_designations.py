"""Designations of players and of the game: the monarch, speed, day and night."""

from domain.abilities.context import Context
from domain.abilities.keywords import Keyword
from domain.abilities.node import Filter, Quality
from domain.abilities.restrictions import CantTurn
from domain.engine.game import Game
from domain.events.objects import ObjectCeased, ObjectCreated, Transformed
from domain.events.players import ActionPerformed, Designated
from domain.events.stack import SpellCast
from domain.events.terms import ObjectKind, Seat, Zone
from domain.events.turn import DayOrNightBegan, TurnBegan
from domain.events.values import Characteristics
from domain.mechanics.ascend import ascend_by_permanents
from domain.state.objects import GameObject

MONARCH, INITIATIVE, SPEED = "monarch", "initiative", "speed"
TAKES_INITIATIVE = "take the initiative"
MAX_SPEED = 4
_CROWN = Characteristics(
    "The Monarch",
    abilities=(
        "At the beginning of your end step, draw a card.",
        "Whenever a creature deals combat damage to you, its controller becomes the monarch.",
    ),
)
"""CR 725.2."""
_INITIATIVE = Characteristics(
    "The Initiative",
    abilities=(
        "Whenever you take the initiative and at the beginning of your upkeep, venture into Undercity.",
        "Whenever one or more creatures deal combat damage to you, the attacking player takes the initiative.",
    ),
)
"""CR 726.2."""
HELD_BY_ONE = {MONARCH: _CROWN, INITIATIVE: _INITIATIVE}
_ENGINES = Characteristics(
    "Speed",
    abilities=(
        "Whenever an opponent loses life during your turn, if you don't have max speed, increase your speed."
        " This ability triggers only once each turn.",
    ),
)
"""CR 702.179d."""


def _bestow(game: Game, seat: Seat, title: str, holder: Characteristics) -> None:
    game.emit(Designated(seat, title))
    game.emit(ObjectCreated(game.state.next_id, ObjectKind.DESIGNATION, seat, Zone.COMMAND, holder))


class CantBecomeMonarch(Quality, frozen=True):
    pass


def may_hold(game: Game, seat: Seat, title: str) -> bool:
    return title != MONARCH or not game.ruled(CantBecomeMonarch, seat)


def crown(game: Game, seat: Seat, title: str = MONARCH) -> None:
    """Gives a title that only one player can have. The initiative can be taken again (CR 726.5)."""
    state = game.state
    if title not in state.players[seat].titles and may_hold(game, seat, title):
        with game:
            for player in state.players:
                if title in player.titles:
                    game.emit(Designated(player.seat, title, 0))
            for id in [id for id in state.command if state.objects[id].own == HELD_BY_ONE[title]]:
                game.emit(ObjectCeased(id))
            _bestow(game, seat, title, HELD_BY_ONE[title])
    if title == INITIATIVE:
        game.emit(ActionPerformed(seat, TAKES_INITIATIVE))


def keep_up_titles(game: Game) -> None:
    """What permanents with ascend, start your engines!, daybound and nightbound see to at all times."""
    if Keyword not in game.index.keys or game.in_batch:
        return
    ascend_by_permanents(game)
    state = game.state
    for obj, line in [(state.objects[entry.source], entry.line) for entry in game.index[Keyword]]:
        if line == Keyword.START_YOUR_ENGINES and SPEED not in state.players[obj.controller].titles:
            _bestow(game, obj.controller, SPEED, _ENGINES)  # CR 704.5z
        elif line in (Keyword.DAYBOUND, Keyword.NIGHTBOUND):
            no_daybound = all(entry.line != Keyword.DAYBOUND for entry in game.index[Keyword])  # CR 702.145g
            become(game, no_daybound if state.night is None else state.night)


def become(game: Game, night: bool) -> None:
    """CR 731.1, 702.145c-f."""
    state, turning = game.state, Keyword.DAYBOUND if night else Keyword.NIGHTBOUND
    with game:
        if state.night is not night:
            game.emit(DayOrNightBegan(night))
        for obj in [state.objects[entry.source] for entry in game.index[Keyword] if entry.line == turning]:
            held = any(not rule.face_up for rule, _ in game.rules(CantTurn, obj.id))
            if state.sides(obj) and bool(obj.face) is not night and not held:
                game.emit(Transformed(obj.id, int(night), rule="702.145"))
            elif not held and (
                turning_parts := [
                    n for n, part in enumerate(obj.components) if turning in part.own.abilities and part.sides
                ]
            ):
                game.emit(Transformed(obj.id, int(night), tuple(turning_parts), rule="702.145"))


def check_day_and_night(game: Game) -> None:
    """CR 502.2, 502.2a."""
    state = game.state
    if state.night is not None and len(state.history.since_start(TurnBegan)) > 1:
        previous = state.history.this_game(TurnBegan)[-2].player
        casters = [cast.player for cast in state.history.during(SpellCast, state.turn - 1)]
        spells = max(map(casters.count, state.team(previous)))
        become(game, spells < 2 if state.night else spells == 0)


_RADIATION = Characteristics(
    "Radiation",
    abilities=(
        "At the beginning of your precombat main phase, if you have one or more rad counters, mill cards equal to the"
        " number of rad counters you have. You lose 1 life for each nonland card milled this way."
        " Remove a rad counter from yourself for each nonland card milled this way.",
    ),
)
"""CR 728.1."""


class IsRadiation(Filter, frozen=True):
    """The ability that rad counters come with."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.source is not None and ctx.state.object(obj.source).own == _RADIATION


_HONING = Characteristics(
    "Honing",
    abilities=("Each equipped creature gets +1/+0 for each hone counter on Equipment you control attached to it.",),
)


def irradiate(game: Game, seat: Seat) -> None:
    _give_once(game, seat, _RADIATION)


def begin_honing(game: Game) -> None:
    """Every player gets the rule for hone counters, since any of them may come to control the Equipment."""
    for seat in filter(game.state.exists, range(len(game.state.players))):
        _give_once(game, seat, _HONING)


def _give_once(game: Game, seat: Seat, rule: Characteristics) -> None:
    held = (game.state.objects[id] for id in game.state.command)
    if not any(obj.owner == seat and obj.own == rule for obj in held):
        game.emit(ObjectCreated(game.state.next_id, ObjectKind.DESIGNATION, seat, Zone.COMMAND, rule))
