"""What the commands replay: a stored game, a `.tape` or a `.view`."""

from pathlib import Path

import msgspec

from domain.events.inputs import Start
from domain.events.move import Move
from projections.assistance import assists
from projections.replay.replay import Replay
from projections.view import Onlooker, Viewpoint
from server.services.replays import files
from server.system.errors import Unusable
from server.trust.tape import MAX_MIB, Header, Tape, parse


class Log(msgspec.Struct, frozen=True):
    game: str
    viewpoint: Viewpoint
    moves: list[Move]

    @classmethod
    def of(cls, tape: Tape, name: str, seat: str | None) -> "Log":
        moves = tape.named_moves()
        viewpoints = files.every_viewpoint(files.seats_in(moves, name))
        game = parse(tape.header, Header, f"the header of {name}").game
        return cls(game, _named(seat, viewpoints, Onlooker.EVERYTHING), moves)

    @property
    def events(self) -> int:
        return sum(len(move.events) for move in self.moves)

    @property
    def marks(self) -> files.Marks:
        start, events = self.moves[0].input, (event for move in self.moves for event in move.events)
        fork = start.fork if isinstance(start, Start) else None
        return files.Marks(any(map(assists, events)), fork.game if fork else None)

    def check_event(self, event: int) -> None:
        if not 1 <= event <= self.events:
            raise Unusable(f"there is no event {event}: the game has events 1 to {self.events}")


class View(msgspec.Struct, frozen=True):
    game: str
    viewpoint: Viewpoint
    replay: Replay
    marks: files.Marks

    @classmethod
    def of(cls, header: files.ViewHeader, replay: Replay, seat: str | None) -> "View":
        return cls(header.game, _named(seat, (header.viewpoint,), header.viewpoint), replay, header.marks)


def open_source(game: str, seat: str | None, db: str | None) -> Log | View:
    if Path(game).is_file():
        with Path(game).open("rb") as file:
            if files.is_view(file):
                return View.of(*files.read_view(file, game, MAX_MIB), seat)
        return Log.of(Tape.read(Path(game)), game, seat)
    # The store is slow to import.
    from server.store.archives import open_tape

    return Log.of(open_tape(game, db), game, seat)


def check_line(replay: Replay, line: int) -> None:
    if not 1 <= line <= len(replay.captions):
        raise Unusable(f"there is no line {line}: this viewer's history has lines 1 to {len(replay.captions)}")


def _named(seat: str | None, viewpoints: tuple[Viewpoint, ...], default: Viewpoint) -> Viewpoint:
    by_name = {str(viewpoint): viewpoint for viewpoint in viewpoints}
    if seat is not None and seat not in by_name:
        raise Unusable(f"there is no seat {seat} to see this as: give {' or '.join(by_name)}")
    return default if seat is None else by_name[seat]
