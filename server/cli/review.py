"""`tapedeck review` and `tapedeck what-if`."""

from collections.abc import Callable
from contextlib import closing
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer
from msgspec.structs import asdict

from server.cli.deck_tests import CoresOption
from server.cli.replay import say_lines
from server.cli.terminal import DatabaseOption, JsonOption, progress, say, say_json
from server.system.errors import Unusable

if TYPE_CHECKING:
    from server.review.retracing import Retraced
    from server.review.what_if import Pair, WhatIf
    from server.trust.tape import Tape

_GAMES_A_CHUNK, _WORTH_PROCESSES = 2, 40

GameArgument: TypeAlias = Annotated[str, typer.Argument(metavar="GAME", help="A game id or a .tape file.")]


def review(game: GameArgument, db: DatabaseOption = None, json: JsonOption = False) -> None:
    """Show where a game was won and lost: each player's chances, the turning points, the mistakes and the luck."""
    from server.review.retracing import Retraced
    from server.review.reviewing import reviews
    from server.review.text import review_text
    from server.services.replays.files import adding_up

    with adding_up(game):
        stages = reviews(Retraced.of(_open(game, db), game))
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
    cores: CoresOption = None,
    db: DatabaseOption = None,
    json: JsonOption = False,
) -> None:
    """List the lines that a player had at a decision. Name one to step through it, or two to play both out."""
    from projections.transcript import history_text
    from projections.view import Onlooker
    from projections.viewer import Viewer
    from server.review.text import comparison_text, lines_text
    from server.review.what_if import comparison
    from server.services.replays.files import adding_up

    if len(lines := lines or []) > 2:
        raise Unusable(f"two lines can be compared, and {len(lines)} were named")
    with adding_up(game):
        tape = _open(game, db).pack()
    retraced, decision = _decision(tape, game, event)
    listed = decision.lines()
    result, text = asdict(listed), [*lines_text(listed, [player.name for player in retraced.state.players])]
    if len(lines) == 1:
        moves = decision.moves(lines[0])
        before = Viewer.after(Onlooker.EVERYTHING, (move for move in moves if move.events[-1].n <= listed.event))
        result["history"] = history = Viewer.after(Onlooker.EVERYTHING, moves).history[len(before.history) :]
        text += ["", f"Line {lines[0]}, with the game's real cards:", *history_text(history)]
    elif lines:
        first, second = lines
        results = _played_out(partial(_play_both, tape, game, event, first, second), games, cores)
        result["comparison"] = compared = comparison(results, games)
        text += ["", *comparison_text(compared, first, second)]
    if json:
        say_json(result)
    else:
        say_lines(text)


def _played_out(play: "Callable[[int], Pair | None]", games: int, cores: int | None) -> "list[Pair]":
    """Ctrl-C leaves those so far."""
    from server.system.cores import map_on_all_cores

    results: list[Pair] = []
    played = map_on_all_cores(play, range(games), _GAMES_A_CHUNK, cores, _WORTH_PROCESSES)
    with closing(played), closing(progress(range(games), "Playing on")) as bar:
        try:
            for _ in bar:
                results += filter(None, [next(played)])
        except KeyboardInterrupt:
            if not results:
                raise
            say(f"Stopped after {len(results):,} of {games:,} games.", err=True)
    return results


def _play_both(tape: bytes, name: str, event: int, first: int, second: int, number: int) -> "Pair | None":
    return _decision(tape, name, event)[1].play_both(first, second, number)


@lru_cache(maxsize=1)
def _decision(tape: bytes, name: str, event: int) -> "tuple[Retraced, WhatIf]":
    """Each process works it out once, since an engine cannot be sent to another."""
    from server.review.retracing import Retraced
    from server.review.what_if import WhatIf
    from server.services.replays.files import adding_up
    from server.trust.tape import Tape

    with adding_up(name):
        retraced = Retraced.of(Tape.unpack(tape, name), name)
    return retraced, WhatIf(retraced, event)


def _open(game: str, db: str | None) -> "Tape":
    from server.services.replays.sources import View, open_source
    from server.store.archives import open_tape

    if isinstance(open_source(game, None, db), View):
        raise Unusable(f"{game} is one viewer's view: a review needs the game's .tape")
    return open_tape(game, db)
