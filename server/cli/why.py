"""`tapedeck why`."""

from typing import TYPE_CHECKING, Annotated

import typer

from server.cli.replay import GameArgument, SeatOption, say_lines
from server.cli.terminal import DatabaseOption, JsonOption, say_json
from server.system.errors import Unusable

if TYPE_CHECKING:
    from projections.replay.replay import Replay
    from projections.why.explanation import Explanation
    from server.services.replays.sources import Log


def why(
    game: GameArgument,
    event: Annotated[int, typer.Argument(metavar="EVENT", help="As in the margin of `replay` with the same --as.")],
    seat: SeatOption = None,
    card: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="List the effects on this card at that point instead. A part of its name will do."
        ),
    ] = None,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """Show an event's chain of causes, with card text, payments, rule numbers and the working of its amounts."""
    from projections.replay.builder import ReplayBuilder
    from projections.view import Onlooker
    from projections.why.explanation import explain_line
    from projections.why.text import explanation_text
    from server.services.replays.files import adding_up
    from server.services.replays.sources import Log, check_line, open_source

    source = open_source(game, seat, db)
    with adding_up(game):
        if isinstance(source, Log) and source.viewpoint is Onlooker.EVERYTHING:
            explanation = _of_event(source, event, card)
        else:
            replay = (
                ReplayBuilder.after(source.viewpoint, source.moves).replay if isinstance(source, Log) else source.replay
            )
            line = _line_of_event(replay, event) if source.viewpoint is Onlooker.EVERYTHING else event
            check_line(replay, line)
            explanation = _of_card(replay, replay.position_of_line(line), card) if card else explain_line(replay, line)
        if json:
            say_json(explanation)
        else:
            say_lines(explanation_text(explanation))


def _line_of_event(replay: "Replay", event: int) -> int:
    if line := next((link.line for link in replay.links if link.event == event), 0):
        return line
    raise Unusable(f"event {event} has no line of history, and a .view holds no others")


def _of_event(log: "Log", event: int, card: str | None) -> "Explanation":
    from bisect import bisect_left

    from domain.events.game import Returned
    from projections.replay.builder import ReplayBuilder
    from projections.viewer import up_to
    from projections.why.explanation import explain, explain_line

    log.check_event(event)
    rest = next(move.events for move in log.moves if move.events and move.events[-1].n >= event)
    # What is undone within its own move has no words once that move is over.
    undoing = (later.n - 1 for later in rest if isinstance(later, Returned) and later.to < event < later.n)
    builder = ReplayBuilder.after(log.viewpoint, up_to(log.moves, next(undoing, rest[-1].n)))
    replay, linker = builder.replay, builder.linker
    if card:
        return _of_card(replay, min(bisect_left(builder.events, event) + 1, len(replay)), card)
    link = linker.links[linker.any_event(event)]
    if link.line and replay.links[replay.captions[link.line - 1].links[0]].event == event:
        return explain_line(replay, link.line)
    return explain([link], linker.links, builder.faces)


def _of_card(replay: "Replay", position: int, name: str) -> "Explanation":
    from domain.cards.names import name_key
    from projections.why.explanation import explain_objects

    view = replay.at(position).view
    faces = ((id, each.face) for id, each in view.objects.items() if each.source is None)
    seen = {id: name_key(view.faces[face].name) for id, face in faces if face is not None}
    wanted = name_key(name)
    named = [id for id, key in seen.items() if key == wanted] or [id for id, key in seen.items() if wanted in key]
    if explanation := explain_objects(replay, position, named):
        return explanation
    raise Unusable(f"there is no {name} to be seen at that point")
