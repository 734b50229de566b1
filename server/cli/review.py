"""`tapedeck review` and `tapedeck what-if`."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer
from msgspec.structs import asdict

from server.cli.replay import say_lines
from server.cli.terminal import DatabaseOption, JsonOption, progress, say_json
from server.system.errors import Unusable

if TYPE_CHECKING:
    from server.review.retracing import Retraced

GameArgument: TypeAlias = Annotated[str, typer.Argument(metavar="GAME", help="A game id or a .tape file.")]


def review(game: GameArgument, db: DatabaseOption = None, json: JsonOption = False) -> None:
    """Show where a game was won and lost: each player's chances, the turning points, the mistakes and the luck."""
    from server.review.reviewing import reviews
    from server.review.text import review_text
    from server.services.replays.files import adding_up

    with adding_up(game):
        stages = reviews(_open(game, db))
        latest = next(stages)
    for _ in progress(range(latest.decisions), "Judging decisions"):
        latest = next(stages)
    if json:
        say_json(latest)
    else:
        say_lines(review_text(latest))


def what_if(
    game: GameArgument,
    event: Annotated[int, typer.Argument(metavar="EVENT", help="The decision at this event, or else the next one.")],
    lines: Annotated[list[int] | None, typer.Argument(metavar="[LINE [LINE]]", min=0, show_default=False)] = None,
    games: Annotated[int, typer.Option(min=1, max=10_000, help="How often to play each line out.")] = 200,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """List the lines that a player had at a decision. Name one to step through it, or two to play both out."""
    from projections.transcript import history_text
    from projections.view import Onlooker
    from projections.viewer import Viewer
    from server.review.text import comparison_text, lines_text
    from server.review.what_if import WhatIf
    from server.services.replays.files import adding_up

    if len(lines := lines or []) > 2:
        raise Unusable(f"two lines can be compared, and {len(lines)} were named")
    with adding_up(game):
        retraced = _open(game, db)
    decision = WhatIf(retraced, event)
    listed = decision.lines()
    result, text = asdict(listed), [*lines_text(listed, [player.name for player in retraced.state.players])]
    if len(lines) == 1:
        moves = decision.moves(lines[0])
        before = Viewer.after(Onlooker.EVERYTHING, (move for move in moves if move.events[-1].n <= listed.event))
        result["history"] = history = Viewer.after(Onlooker.EVERYTHING, moves).history[len(before.history) :]
        text += ["", f"Line {lines[0]}, with the game's real cards:", *history_text(history)]
    elif lines:
        stages = decision.compare(lines[0], lines[1], games)
        comparison = next(stages)
        for _ in progress(range(games - 1), "Playing on"):
            comparison = next(stages, comparison)
        result["comparison"] = comparison
        text += ["", *comparison_text(comparison, lines[0], lines[1])]
    if json:
        say_json(result)
    else:
        say_lines(text)


def _open(game: str, db: str | None) -> "Retraced":
    from server.review.retracing import Retraced
    from server.services.replays.sources import View, open_source
    from server.store.archives import open_tape

    if isinstance(open_source(game, None, db), View):
        raise Unusable(f"{game} is one viewer's view: a review needs the game's .tape")
    return Retraced.of(open_tape(game, db), game)
