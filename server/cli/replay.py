"""`tapedeck replay`."""

from typing import TYPE_CHECKING, Annotated

import typer

from server.cli.terminal import DatabaseOption, JsonOption, say, say_json
from server.errors import Unusable

if TYPE_CHECKING:
    from domain.events.move import Move
    from projections.view import Viewpoint


def replay(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game id or a .tape file.")],
    at: Annotated[int | None, typer.Option(metavar="EVENT", help="Stop after this event, counted from 1.")] = None,
    turn: Annotated[int | None, typer.Option(metavar="T", help="Stop as this turn ends; 0 is the mulligans.")] = None,
    seat: Annotated[
        str | None,
        typer.Option("--as", metavar="SEAT", help="A seat from 0, or `spectator`. Default: every card is shown."),
    ] = None,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """Show the table at a point in a game, by default its end, and the history up to it."""
    from projections.transcript import history_text, table_text
    from projections.viewer import Viewer, up_to
    from server.archives import open_tape

    if at is not None and turn is not None:
        raise Unusable("give --at or --turn, not both")
    moves = open_tape(game, db).moves()
    events = sum(len(move.events) for move in moves)
    viewpoint = _viewpoint(seat, moves)
    last = _end_of_turn(turn, moves) if turn is not None else events if at is None else at
    if not 1 <= last <= events:
        raise Unusable(f"there is no event {last}: the game has events 1 to {events}")
    try:
        viewer = Viewer.after(viewpoint, up_to(moves, last))
    except (LookupError, ValueError) as error:
        raise Unusable(f"the events of {game} do not add up to a game ({error!r}): try `tapedeck audit`") from error
    if json:
        say_json({"game": game, "event": last, "events": events, "view": viewer.view, "history": viewer.history})
        return
    lines = [*history_text(viewer.history), "", f"After event {last} of {events}", *table_text(viewer.view)]
    # An archive's own text must not be able to pass for another line.
    say("\n".join(line.replace("\n", " ") for line in lines))


def _viewpoint(seat: str | None, moves: "list[Move]") -> "Viewpoint":
    from domain.events.inputs import Start
    from projections.view import Onlooker

    if not moves or not isinstance(start := moves[0].input, Start):
        raise Unusable("the archive does not begin with the start of a game")
    seats = {str(number): number for number in range(len(start.seats))}
    viewpoints: dict[str | None, Viewpoint] = {None: Onlooker.EVERYTHING, "spectator": Onlooker.SPECTATOR}
    viewpoints.update(seats.items())
    if seat not in viewpoints:
        raise Unusable(f"there is no seat {seat}: give {', '.join(seats)} or spectator")
    return viewpoints[seat]


def _end_of_turn(turn: int, moves: "list[Move]") -> int:
    from domain.events.turn import TurnBegan

    events = [event for move in moves for event in move.events]
    ends = [before for before, event in enumerate(events) if isinstance(event, TurnBegan)] + [len(events)]
    if not 0 <= turn < len(ends):
        raise Unusable(f"there is no turn {turn}: the game has {len(ends) - 1}")
    return ends[turn]
