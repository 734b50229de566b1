"""The cards, and what they compile to at a commit. Results are kept in the user's cache folder."""

import io
import os
import re
import sqlite3
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec
from platformdirs import user_cache_path

from bench.corpus import probe
from domain.cards.facts import CardFacts
from domain.cards.starter import starter_cards
from domain.oracle.wording import lines_of
from server.cards.catalogue import Catalogue
from server.system.errors import Unusable
from server.system.home import home

ROOT = Path(__file__).parents[2]
STARTER = " (starter)"
MOST_KEPT = 40
"""Versions of the compiler whose results stay in the cache."""
CARDS_A_PROCESS = 4000


class Result(NamedTuple):
    packed: bytes
    phrases: bytes

    @property
    def meaning(self) -> Any:
        return msgspec.json.decode(zlib.decompress(self.packed))


def chosen_cards(names: Sequence[str] = (), pattern: str | None = None) -> dict[str, CardFacts]:
    """The imported cards and the starter pool: all, or the named ones and those whose text matches."""
    catalogue = Catalogue(home())
    imported = catalogue.has_imported_cards
    named = {facts.name: facts for facts in (catalogue.get(name.removesuffix(STARTER)).facts for name in names)}
    records = () if names and not pattern else catalogue
    cards = ({record.facts.name: record.facts for record in records} | named) if imported else {}
    cards |= {name + STARTER: facts for name, facts in starter_cards().items()}
    if not names and not pattern:
        return cards
    try:
        search = re.compile(pattern or "(?!)", re.IGNORECASE).search
    except re.error as error:
        raise Unusable(f"{pattern!r} is not a regular expression: {error}") from error
    worded = "~" in (pattern or "")
    return {
        name: facts
        for name, facts in cards.items()
        if facts.name in named or any(search("\n".join(lines_of(f)) if worded else f.text) for f in facts.faces)
    }


def sources(commit: str | None) -> dict[str, bytes]:
    """The files of `domain` at a commit, or in the working tree."""
    if commit is None:
        paths = (path for path in (ROOT / "domain").rglob("*") if path.suffix in (".py", ".txt"))
        return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    command = ["git", "archive", "--format=zip", "-0", "--end-of-options", commit, "domain"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    if done.returncode:
        raise Unusable(f"cannot read the commit {commit}: {done.stderr.decode().strip()}")
    archive = zipfile.ZipFile(io.BytesIO(done.stdout))
    return {name: archive.read(name) for name in archive.namelist() if name.endswith((".py", ".txt"))}


def compiled(commit: str | None, cards: Mapping[str, CardFacts | str], *, trace: bool = False) -> dict[str, Result]:
    """Only what the cache lacks is compiled. Whoever wants the same meanwhile waits for that."""
    files = sources(commit)
    rows = {name: msgspec.json.encode(facts) for name, facts in cards.items()}
    keys = {name: sha256(row).digest()[:16] for name, row in rows.items()}
    with closing(sqlite3.connect(_cache_file(files), timeout=3600, isolation_level=None)) as db:
        db.execute("CREATE TABLE IF NOT EXISTS results (card BLOB PRIMARY KEY, traced, meaning, phrases)")

        def known() -> dict[bytes, Result]:
            query = "SELECT card, meaning, phrases FROM results WHERE traced >= ?"
            return {key: Result(*result) for key, *result in db.execute(query, (trace,))}

        if not (found := known()).keys() >= set(keys.values()):
            db.execute("BEGIN IMMEDIATE")
            found = known()
            missing = {keys[name]: row for name, row in rows.items() if keys[name] not in found}
            print(f"Compiling {len(missing):,} cards at {commit or 'the working tree'}", file=sys.stderr)
            fresh = dict(zip(missing, _compile(files, list(missing.values()), trace), strict=True))
            db.executemany("REPLACE INTO results VALUES (?, ?, ?, ?)", ((k, trace, *new) for k, new in fresh.items()))
            db.execute("COMMIT")
            found |= fresh
    return {name: found[key] for name, key in keys.items()}


def _cache_file(files: dict[str, bytes]) -> Path:
    """Named for the contents of `domain`, so that commits which leave it alone share one."""
    digest = sha256(Path(probe.__file__).read_bytes() + msgspec.msgpack.encode(sorted(files.items())))
    path = user_cache_path("tapedeck", appauthor=False) / "corpus" / f"{digest.hexdigest()[:24]}.sqlite3"
    path.parent.mkdir(parents=True, exist_ok=True)
    os.utime(path) if path.exists() else path.touch()
    with suppress(FileNotFoundError):  # Another run may be clearing up too.
        # A run on a few cards must not push out the result of a long one.
        for large in (False, True):
            alike = [each for each in path.parent.glob("*.sqlite3") if (each.stat().st_size > 2**22) == large]
            for old in sorted(alike, key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
                old.unlink()
    return path


def _compile(files: dict[str, bytes], rows: list[bytes], trace: bool) -> Iterator[Result]:
    """In a copy, so that the working tree can be edited meanwhile."""
    if not rows:
        return
    size = max(CARDS_A_PROCESS, -(-len(rows) // (os.cpu_count() or 1)))
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        for name, content in files.items():
            (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        command = [sys.executable, "-P", probe.__file__, folder, "trace" if trace else "plain"]

        def run(start: int) -> list[Result]:
            done = subprocess.run(command, input=b"\n".join(rows[start : start + size]), stdout=subprocess.PIPE)
            if done.returncode:
                raise Unusable("the compiler could not be run")
            pairs = (line.split(b"\t") for line in done.stdout.splitlines())
            return [Result(zlib.compress(meaning, 1), phrases) for meaning, phrases in pairs]

        for results in pool.map(run, range(0, len(rows), size)):
            yield from results
