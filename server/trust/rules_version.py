"""Which rules ran a game. The version is a digest of their source, so nobody can forget to raise it."""

import re
from hashlib import sha256
from pathlib import Path

import domain
from server.version import VERSION

FIRST_RELEASE = "2026-04.2"
"""What release 0.1.0 called its rules."""


def source_digest(folder: Path) -> str:
    """Of the code, the formats and the restatements. The same for a checkout with either kind of line ending."""
    digest = sha256()
    sources = (path for path in folder.rglob("*") if path.suffix in (".py", ".toml", ".txt"))
    for name, path in sorted((path.relative_to(folder).as_posix(), path) for path in sources):
        digest.update(name.encode() + b"\0" + path.read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:32]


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
