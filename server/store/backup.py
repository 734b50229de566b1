"""Copying an SQLite store, while a server may be writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from server.store.sqlite import BACKUP_MARK, Sqlite
from server.store.store import Store, is_postgres
from server.system.errors import Unusable
from server.system.home import DATABASE_FILE, KEY_FILE, home


def back_up(url: str | None, folder: Path) -> None:
    """Makes `folder` a data folder. The database is put there last, so a backup that has one is whole."""
    if is_postgres(url):
        raise Unusable("back up PostgreSQL with pg_dump: its database holds the keys too")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Unusable(f"{folder} is not an empty folder: a backup never replaces anything")
    with Store(url) as store:
        assert isinstance(store.database, Sqlite)
        if not (key := home() / KEY_FILE).is_file():
            raise Unusable(f"there is no {key}: set TAPEDECK_HOME as it is for the server")
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)
        with tempfile.TemporaryDirectory(dir=folder, prefix="unfinished-") as name:
            draft = Path(name)
            (draft / KEY_FILE).write_bytes(key.read_bytes())
            _copy(store.database, draft / DATABASE_FILE)
            for file in draft / KEY_FILE, draft / DATABASE_FILE:
                file.chmod(0o600)
                _sync(file, os.O_RDWR)
                file.rename(folder / file.name)
        if os.name == "posix":
            _sync(folder, os.O_RDONLY)


def _copy(database: Sqlite, path: Path) -> None:
    try:
        with closing(sqlite3.connect(database.path)) as source, closing(sqlite3.connect(path)) as copy:
            # In one step, which is one reading transaction: it sees one moment, and holds up no writer.
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            copy.execute(f"PRAGMA user_version={BACKUP_MARK}")
            [(verdict,)] = copy.execute("PRAGMA quick_check(1)")
    except sqlite3.Error as error:
        raise Unusable(f"cannot copy {database.path}: {error}") from error
    if verdict != "ok":
        raise Unusable(f"{database.path} is damaged, so no backup was made: {verdict}")


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
