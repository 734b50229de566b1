"""A player's credentials: a key for each device, and recovery codes. A device's id is the digest of its key."""

from dataclasses import dataclass, field
from typing import ClassVar

from server.model.aggregate import Aggregate
from server.model.identity import TypedSecret
from server.model.records import Fact

REPLACED_CODE_DAYS = 7
"""How long a recovery code outlasts its replacement, so that a thief who has a key cannot lock the owner out."""
DAY = 86_400_000


class DeviceAdded(Fact, frozen=True, tag="account.device_added"):
    at: int
    device: str


class SignedOut(Fact, frozen=True, tag="account.signed_out"):
    at: int
    devices: tuple[str, ...]


class CodeMade(Fact, frozen=True, tag="account.code_made"):
    at: int
    code: str
    replaces: str | None = None
    """A code that was shown, and so ends at once with all that were made after it."""


class CodeUsed(Fact, frozen=True, tag="account.code_used"):
    """Any later code may be a thief's, and ends."""

    at: int
    code: str


class ErasureAsked(Fact, frozen=True, tag="account.erasure_asked"):
    at: int


class ErasureDone(Fact, frozen=True, tag="account.erasure_done"):
    pass


class CredentialIssued(Fact, frozen=True, tag="credential.issued"):
    player: str


class DeviceUsed(Fact, frozen=True, tag="device.used"):
    """Kept apart from the account, as only the latest is ever read."""

    prefix: ClassVar[str] = "device/"
    at: int
    label: str


@dataclass
class Credential(Aggregate):
    """Whose a key or a code is. Its id is the digest, and a player's first key needs none."""

    prefix: ClassVar[str] = "credential/"
    player: str = ""

    def apply(self, fact: Fact) -> None:
        assert isinstance(fact, CredentialIssued)
        self.player = fact.player


@dataclass
class Code:
    digest: str
    made: int
    ends: int | None = None


@dataclass
class Account(Aggregate):
    prefix: ClassVar[str] = "account/"
    devices: dict[str, int | None] = field(default_factory=dict)
    """Each with the time when it was added, which is unknown for the first."""
    codes: list[Code] = field(default_factory=list)
    """Oldest first."""
    sign_outs: int = 0
    """Each ends the tokens of the seats taken before it, since any device may have held them."""
    erased: bool = False

    def __post_init__(self) -> None:
        self.devices[self.id] = None

    def add_device(self, at: int) -> tuple[str, Credential]:
        """The new key. The credential must be saved together with this account."""
        key, device = TypedSecret.KEY.draw()
        self.trigger_event(DeviceAdded(at, device))
        return key, self._credential(device)

    def make_code(self, at: int, replaces: str | None) -> tuple[str, Credential]:
        code, digest = TypedSecret.RECOVERY_CODE.draw()
        self.trigger_event(CodeMade(at, digest, replaces))
        return code, self._credential(digest)

    def sign_out(self, at: int, devices: set[str]) -> None:
        if ending := devices & self.devices.keys():
            self.trigger_event(SignedOut(at, tuple(sorted(ending))))

    def accepts_code(self, digest: str | None, at: int) -> bool:
        return any(code.digest == digest for code in self.working_codes(at))

    def working_codes(self, at: int) -> list[Code]:
        return [code for code in self.codes if code.ends is None or code.ends > at]

    def apply(self, fact: Fact) -> None:
        match fact:
            case DeviceAdded():
                self.devices[fact.device] = fact.at
            case SignedOut():
                self.devices = {device: at for device, at in self.devices.items() if device not in fact.devices}
                self.sign_outs += 1
            case CodeMade():
                if fact.replaces:
                    del self.codes[self._place(fact.replaces) :]
                for code in self.codes:
                    code.ends = code.ends or fact.at + REPLACED_CODE_DAYS * DAY
                self.codes = [*self.working_codes(fact.at), Code(fact.code, fact.at)]
            case CodeUsed():
                del self.codes[self._place(fact.code) + 1 :]
                self.codes[-1].ends = None
            case ErasureAsked():
                self.erased, self.codes = True, []

    def _place(self, digest: str) -> int:
        return [code.digest for code in self.codes].index(digest)

    def _credential(self, digest: str) -> Credential:
        credential = Credential(digest)
        credential.trigger_event(CredentialIssued(self.id))
        return credential
