"""A player's devices, recovery code and claimed name, and whom they block. Times are milliseconds since 1970."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from server.protocol.frames import Id, Name, Reply, Request


class ReadAccount(Request, frozen=True, tag="read_account"):
    """Answered with `account`."""

    when_barred: ClassVar[bool] = True


class DeviceStatus(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    """What it called itself in `identify`."""
    added: int | None
    """None for the player's first."""
    used: int | None
    """To within a day."""
    this: bool = False


class BlockedPlayer(Struct, frozen=True):
    player: str
    name: str | None
    since: int


class AccountStatus(Reply, frozen=True, tag="account"):
    player: str
    """The id, which never changes and is no secret."""
    devices: tuple[DeviceStatus, ...]
    code_made: int | None = None
    """When the latest recovery code was made."""
    blocked: tuple[BlockedPlayer, ...] = ()
    moderator: bool = False


class AddDevice(Request, frozen=True, tag="add_device"):
    """Answered with `key_issued`. To change a key: add a device, `identify` with its key, and `sign_out` the others."""

    creates: ClassVar[int] = 1
    when_barred: ClassVar[bool] = True


class KeyIssued(Reply, frozen=True, tag="key_issued"):
    key: str


class SignOut(Request, frozen=True, tag="sign_out"):
    """Ends a device's key, and the tokens of your seats so far. Answered with `account`."""

    when_barred: ClassVar[bool] = True
    device: Id | None = None
    """By default, all but this one."""


class MakeRecoveryCode(Request, frozen=True, tag="make_recovery_code"):
    """Answered with `recovery_code`. Your last one works for a week more, unless you give it."""

    creates: ClassVar[int] = 1
    when_barred: ClassVar[bool] = True
    replaces: Id | None = None


class RecoveryCode(Reply, frozen=True, tag="recovery_code"):
    code: str


class RecoverAccount(Request, frozen=True, tag="recover"):
    """Signs out every device of the code's player. Answered with `key_issued`. The code can be used again."""

    creates: ClassVar[int] = 1
    when_barred: ClassVar[bool] = True
    code: Id


class ClaimName(Request, frozen=True, tag="claim_name"):
    """Makes it your name, and keeps it and its look-alikes from everybody else. Answered with `profile`."""

    creates: ClassVar[int] = 1
    name: Name | None
    """Null gives up your claim."""


class Unblock(Request, frozen=True, tag="unblock"):
    """Answered with `account`."""

    player: Id


class AcceptInvitation(Request, frozen=True, tag="accept_invitation"):
    """Lets your player in to an invitation-only server. Answered with `account`."""

    when_barred: ClassVar[bool] = True
    code: Id


class DownloadData(Request, frozen=True, tag="download_data"):
    """Answered with `data_part`."""

    when_barred: ClassVar[bool] = True
    after: Annotated[str, Meta(max_length=200)] | None = None
    """The `next` of the part before."""


class DataPart(Reply, frozen=True, tag="data_part"):
    lines: str
    """JSON Lines. Put the parts one after another."""
    next: str | None = None


class ErasePlayer(Request, frozen=True, tag="erase_player"):
    """It cannot be undone. Answered with `player_erased`, after which all your keys are signed out."""

    creates: ClassVar[int] = 1
    when_barred: ClassVar[bool] = True
    player: Id
    """Your own id, so that it is not sent by mistake."""


class PlayerErased(Reply, frozen=True, tag="player_erased"):
    pass
