"""What every command shares: exit statuses, common options, output and progress bars."""

import sys
from collections.abc import Generator, Sequence
from enum import IntEnum
from typing import Annotated, TypeAlias, TypeVar

import msgspec
import typer

T = TypeVar("T")


class Status(IntEnum):
    SUCCESS = 0
    NEGATIVE = 1
    """The command worked, and its verdict is no."""
    UNUSABLE = 2
    """See `server.system.errors.Unusable`."""


JsonOption: TypeAlias = Annotated[
    bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")
]
DatabaseOption: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="URL",
        envvar="TAPEDECK_DB",
        help="An SQLite FILE, or postgresql://USER@HOST/DATABASE. Default: tapedeck.db in TAPEDECK_HOME.",
    ),
]

_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) not in "\n\t"}


def say(text: str, *, err: bool = False) -> None:
    """Prints a line as plain text. Control characters are spelled out, so that a name cannot drive the terminal."""
    typer.echo(text.translate(_CONTROLS), err=err)


def say_json(value: object) -> None:
    """Prints one line of JSON."""
    typer.echo(msgspec.json.encode(value))


def progress(items: Sequence[T], description: str) -> Generator[T, None, None]:
    """The items, with a bar on standard error if that is a terminal. Print results after the loop, not under it."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    # By default rich would send standard output to the bar's console, and read markup in it.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
        yield from bar.track(items, description=description)
