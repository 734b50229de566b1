"""`tapedeck key`."""

from server.cli.terminal import DatabaseOption, say


def key(db: DatabaseOption = None) -> None:
    """Print the public key that this server signs with. Publish it, for `audit --key`."""
    from server.store.store import Store

    with Store(db, create=True) as store:
        say(store.signer().key)
