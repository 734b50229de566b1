"""`tapedeck replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer
from msgspec.structs import asdict

from server.cli.terminal import DatabaseOption, JsonOption, say, say_json
from server.system.errors import Unusable

if TYPE_CHECKING:
    from collections.abc import Iterable

    from projections.replay.replay import Replay
    from server.services.replays.sources import Log

GameArgument: TypeAlias = Annotated[str, typer.Argument(metavar="GAME", help="A game id, a .tape or a .view file.")]
SeatOption: TypeAlias = Annotated[
    str | None,
    typer.Option("--as", metavar="SEAT", help="A seat from 0, or `spectator`. Default: every card is shown."),
]


def replay(
    game: GameArgument,
    at: Annotated[int | None, typer.Option(metavar="EVENT", help="Stop after this event, counted from 1.")] = None,
    turn: Annotated[int | None, typer.Option(metavar="T", help="Stop as this turn ends; 0 is the mulligans.")] = None,
    line: Annotated[int | None, typer.Option(metavar="N", help="Stop after this line of the history.")] = None,
    seat: SeatOption = None,
    scenario: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Save that position as a scenario instead.")
    ] = None,
    view: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Save what the viewer saw, as a .view, instead.")
    ] = None,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """Show the table at a point in a game, by default its end, and the history up to it.

    The numbers in the margin are those that `why` takes: the log's events or, with --as, that viewer's lines.
    """
    from projections.replay.builder import ReplayBuilder
    from projections.transcript import history_text, table_text
    from projections.view import Onlooker
    from projections.viewer import up_to
    from server.services.replays import files
    from server.services.replays.scenario import scenario_file
    from server.services.replays.sources import Log, open_source

    if sum(point is not None for point in (at, turn, line)) > 1:
        raise Unusable("give one of --at, --turn and --line, not both")
    source = open_source(game, seat, db)
    with files.adding_up(game):
        if isinstance(source, Log):
            at = source.events if at is None and turn is None else _end_of_turn(turn, source) if at is None else at
            source.check_event(at)
            builder = ReplayBuilder.after(source.viewpoint, up_to(source.moves, at))
            replay, position = builder.replay, _position(builder.replay, None, line)
            where = {"event": at if line is None else builder.events[position - 1], "events": source.events}
            heading = f"After event {where['event']} of {source.events}"
        elif at is not None:
            raise Unusable(f"{game} is one viewer's view, which has lines but no events: give --line or --turn")
        else:
            replay, position, where = source.replay, _position(source.replay, turn, line), {}
            heading = f"After line {replay.stops[position - 1].lines} of {len(replay.captions)}"
        full_view, captions = replay.at(position), replay.captions_at(position)
        history, numbers = [caption.line for caption in captions], list(range(1, len(captions) + 1))
        if source.viewpoint is Onlooker.EVERYTHING:
            numbers = [replay.links[caption.links[0]].event for caption in captions]
        marks = source.marks
        heading += ", in an assisted game" * marks.assisted
        heading += f", played on from {marks.forked_from}" if marks.forked_from else ""
        result: dict[str, object] = {"game": game, **where, **asdict(marks)}
        text = []
        if scenario:
            content, left_out = scenario_file(full_view, scenario.stem)
            text += [_write(scenario, content), "Not carried over:", *(f"  {each}" for each in left_out)]
            result["left_out"] = left_out
        if view:
            lines = files.view_lines(source.game, source.viewpoint, marks, replay.positions[:position])
            text.append(_write(view, files.pack(lines)))
        if json:
            say_json({**result, "view": full_view.view, "history": history, "numbers": numbers})
        else:
            say_lines(text or [*history_text(history, numbers), "", heading, *table_text(full_view.view)])


def say_lines(lines: "Iterable[str]") -> None:
    """An archive's own text must not be able to pass for another line."""
    say("\n".join(line.replace("\n", " ") for line in lines))


def _write(file: Path, content: bytes) -> str:
    if file.is_file() and file.stat().st_size and file.read_bytes() != content:
        raise Unusable(f"{file} exists, so it is not overwritten")
    file.write_bytes(content)
    return f"Wrote {file}"


def _position(replay: "Replay", turn: int | None, line: int | None) -> int:
    from server.services.replays.sources import check_line

    if line is not None:
        check_line(replay, line)
        return replay.position_of_line(line)
    within = [position for position, stop in enumerate(replay.stops, 1) if turn in (None, stop.turn)]
    if not within:
        raise Unusable(f"there is no turn {turn}: the game has {replay.stops[-1].turn}")
    return within[-1]


def _end_of_turn(turn: int | None, log: "Log") -> int:
    """A turn that was taken back and played again counts as it was last played."""
    from domain.events.game import Returned
    from domain.events.turn import TurnBegan

    starts: list[int] = []
    for event in (event for move in log.moves for event in move.events):
        if isinstance(event, TurnBegan):
            starts.append(event.n)
        while isinstance(event, Returned) and starts and starts[-1] > event.to:
            starts.pop()
    if turn is None or not 0 <= turn <= len(starts):
        raise Unusable(f"there is no turn {turn}: the game has {len(starts)}")
    return starts[turn] - 1 if turn < len(starts) else log.events
