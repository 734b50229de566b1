"""The folders that write.py has filled, one for each release."""

import gzip
import json
import lzma
import shutil
import subprocess
from collections import defaultdict
from functools import cached_property, reduce
from operator import getitem
from pathlib import Path

from tests.postgres import programs
from tests.released.rewordings import in_common_words

RELEASES = sorted(folder.parent for folder in Path(__file__).parent.glob("*/files"))


def unpacked(file):
    return (lzma if file.suffix == ".xz" else gzip).decompress(file.read_bytes())


class PinnedStore:
    def __init__(self, folder):
        self.folder = folder
        self.manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
        self.tables = self.manifest["tables"]

    def __str__(self):
        return f"{self.folder.parent.name}-{self.folder.name}"

    @cached_property
    def said(self):
        """What the release said of this store, apart from the faults that its corrections.json lists."""
        said = json.loads(unpacked(self.folder / "said.json.xz"))
        for correction in json.loads((self.folder / "corrections.json").read_text(encoding="utf-8")):
            for path, value in correction["values"].items():
                *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
                reduce(getitem, steps, said)[last] = value
        return said

    def receipts(self, table, folder, players=()):
        """A file of those that the release gave, and of any that these clients have been given since."""
        file = folder / f"{table}.receipts.jsonl"
        kept = unpacked(self.folder / f"{file.name}.xz")
        file.write_bytes(kept + b"".join(player.witness.file() for player in players))
        return file

    def unpack(self, home, cluster):
        """Returns the value for --db. `cluster` is called only if PostgreSQL is needed."""
        (home / "cards.sqlite3").write_bytes(unpacked(self.folder.parent / "files/cards.sqlite3.xz"))
        if self.folder.name == "sqlite":
            (home / "tapedeck.db").write_bytes(unpacked(self.folder / "tapedeck.db.xz"))
            shutil.copyfile(self.folder / "signing.key", home / "signing.key")
            return str(home / "tapedeck.db")
        url = cluster().new_database()
        command = [programs() / "psql", "--no-psqlrc", "--set", "ON_ERROR_STOP=1", url]
        subprocess.run(command, input=unpacked(self.folder / "dump.sql.gz"), stdout=subprocess.DEVNULL, check=True)
        return url


STORES = [PinnedStore(release / kind) for release in RELEASES for kind in ("sqlite", "postgresql")]


def tables(*states):
    """Each store with the name of each of its tables in one of those states."""
    return [(store, name) for store in STORES for name, table in store.tables.items() if table["state"] in states]


def as_recorded(value, recorded):
    """`value` without the fields that later versions have added: those that `recorded` has nowhere in their place."""
    known = defaultdict(set)

    def place(path, name):
        return (*path, "*" if name.isdigit() else name)

    def learn(node, path):
        if isinstance(node, dict):
            known[path].update(node)
            for name, child in node.items():
                learn(child, place(path, name))
        elif isinstance(node, list):
            for child in node:
                learn(child, path)

    def trimmed(node, path):
        if isinstance(node, dict):
            kept = (name for name in node if name.isdigit() or name in known[path])
            return {name: trimmed(node[name], place(path, name)) for name in kept}
        return [trimmed(child, path) for child in node] if isinstance(node, list) else node

    learn(recorded, ())
    return trimmed(value, ())


def assert_same(value, recorded):
    """Names the first place where they differ, as pytest's own comparison of a whole game is slow and long."""
    for path, today, then in _differences(in_common_words(as_recorded(value, recorded)), in_common_words(recorded), ""):
        raise AssertionError(f"{path} is {today!r:.500}, and the release had {then!r:.500}")


def _differences(today, then, path):
    if isinstance(today, list) and isinstance(then, list):
        today, then = dict(enumerate(today)), dict(enumerate(then))
    if isinstance(today, dict) and isinstance(then, dict):
        for name in then | today:
            yield from _differences(today.get(name), then.get(name), f"{path}/{name}")
    elif today != then:
        yield path, today, then
