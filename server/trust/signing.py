"""The host's Ed25519 key: making signatures, checking them, and keeping the key."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from server.system.errors import Unusable
from server.system.home import KEY_FILE
from server.trust.statements import Signed, Statement

KEY_BYTES = 32


class Signer:
    def __init__(self, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = self._private.public_key().public_bytes_raw().hex()

    def sign(self, statement: Statement) -> Signed:
        text = msgspec.json.encode(statement)
        return Signed(text.decode(), self.key, self._private.sign(text).hex())

    def after(self, commitment: Signed, spare_key: str | None) -> "Signer":
        """Who signs what follows that commitment. Its spare key stands in for a key that the host has lost."""
        return Signer(bytes.fromhex(spare_key)) if spare_key and self.key != commitment.key else self


def draw_spare_key() -> tuple[str, str]:
    """Its private half and its public half, in hex."""
    seed = os.urandom(KEY_BYTES)
    return seed.hex(), Signer(seed).key


def is_genuine(signed: Signed) -> bool:
    """Whether the key that it names made its signature. Whose key that is, is another question."""
    try:
        key, signature = bytes.fromhex(signed.key), bytes.fromhex(signed.signature)
        Ed25519PublicKey.from_public_bytes(key).verify(signature, signed.text.encode())
    except (InvalidSignature, ValueError):
        return False
    return (key.hex(), signature.hex()) == (signed.key, signed.signature)


def host_signer(folder: Path) -> Signer:
    """The key in that folder, made on first use."""
    path = folder / KEY_FILE
    if not path.exists():
        # Linked into place whole, so that neither a crash nor a second server can leave a partial or a replaced key.
        with tempfile.NamedTemporaryFile(dir=folder) as draft, suppress(FileExistsError):
            draft.write(os.urandom(KEY_BYTES))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    seed = path.read_bytes()
    if len(seed) != KEY_BYTES:
        raise Unusable(
            f"{path} is not a signing key: restore it from a backup, or remove it and run `tapedeck key --new`"
        )
    return Signer(seed)
