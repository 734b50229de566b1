"""Which rules ran a game. The version is a digest of their source, so nobody can forget to raise it."""

import os
import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import domain
from server.version import VERSION

FIRST_RELEASE = "2026-04.2"
"""What release 0.1.0 called its rules."""


def source_digest(folder: Path) -> str:
    """Of the code, the formats and the restatements. The same for a checkout with either kind of line ending."""
    digest = sha256()
    for name, entry in sorted(_sources(folder)):
        with open(entry, "rb", buffering=0) as file:  # noqa: PTH123 (a `Path` for each is as slow as reading it)
            digest.update(name.encode() + b"\0" + file.read().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:32]


def _sources(folder: os.PathLike[str], prefix: str = "") -> Iterator[tuple[str, os.PathLike[str]]]:
    """Most commands wait for this, and `Path.rglob` takes longer than reading the files does."""
    for entry in os.scandir(folder):
        if entry.name.endswith((".py", ".toml", ".txt")):
            yield prefix + entry.name, entry
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from _sources(entry, f"{prefix}{entry.name}/")


RULES_VERSION = f"{VERSION}+{source_digest(Path(domain.__file__).parent)}"
"""Only the digest counts. The release before it tells people which Tapedeck to install."""


def is_digest(rules: str) -> bool:
    return re.fullmatch(r"[\w.]{1,40}\+[0-9a-f]{32}", rules) is not None


def same_rules(one: str, other: str = RULES_VERSION) -> bool:
    return one.rpartition("+")[2] == other.rpartition("+")[2]


def release_name(rules: str) -> str:
    if is_digest(rules):
        return "Tapedeck {} with rules {}".format(*rules.split("+"))
    return "Tapedeck 0.1.0" if rules == FIRST_RELEASE else f"a Tapedeck with rules {rules}"
