"""`tapedeck key`."""

from typing import Annotated

import typer

from server.cli.terminal import DatabaseOption, say


def key(
    new: Annotated[bool, typer.Option("--new", help="The key is lost for good: go on with another.")] = False,
    db: DatabaseOption = None,
) -> None:
    """Print the public key that this server signs with. Publish it, for `audit --key`."""
    from server.store.store import Store

    with Store(db, create=True) as store:
        say((store.replace_key() if new else store.signer()).key)
