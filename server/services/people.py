"""What any service may ask about a player: who they are, their name, whom they block, and whether they are let in."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from server.model.account import Account, Credential
from server.model.aggregate import Aggregate
from server.model.blocks import Blocks
from server.model.identity import TypedSecret
from server.model.name_claim import NameClaim
from server.model.profile import Profile
from server.protocol.endpoints import Client
from server.store.database import Unavailable
from server.store.store import Conflict, Store
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now, utc
from server.work.loop import on_loop

SIGNED_OUT = "this key has been signed out: use one from another of your devices, or your recovery code"
_ATTEMPTS = 5
_PLAYER_ID = re.compile("[0-9a-f]{32}")

A = TypeVar("A", bound=Aggregate)
T = TypeVar("T")


def identified(client: Client) -> str:
    if client.player is None:
        raise Rejected(ErrorCode.NOT_IDENTIFIED, "send `identify` first")
    return client.player


async def name_of(store: Store, player: str) -> str | None:
    """None for a guest who has never given one."""
    return (await current(store, Profile, player)).name


async def has_blocked(store: Store, player: str | None, other: str | None) -> bool:
    return other in await blocked_by(store, player)


async def blocked_by(store: Store, player: str | None) -> frozenset[str]:
    return frozenset((await current(store, Blocks, player)).players if player else ())


def claimants(store: Store, name: str) -> set[str]:
    """Who has claimed that name or one that looks like it."""
    claims = (store.get(NameClaim, id) for id in NameClaim.ids(name))
    return {claim.player for claim in claims if claim and claim.player}


def find_player(store: Store, text: str) -> str | None:
    """By their id, or by the name that they have claimed."""
    if _PLAYER_ID.fullmatch(text := text.strip()):
        return text
    found = claimants(store, text)
    return found.pop() if len(found) == 1 else None


def usable_name(store: Store, text: str, player: str | None) -> str:
    """Raises Rejected unless that player may appear under it."""
    name = one_line(text, "a name")
    if claimants(store, name) - {player}:
        raise Rejected(ErrorCode.NAME_TAKEN, f"another player has claimed “{name}”, or a name like it: choose another")
    return name


async def sign_in(store: Store, key: str) -> tuple[Account, str]:
    """The account that a key opens, and the key's device. Raises Rejected if there is none."""
    if (device := TypedSecret.KEY.digest(key)) is None:
        raise Rejected(ErrorCode.BAD_KEY, "that is not a player's key: it has eight groups of four characters")
    credential = store.get(Credential, device)
    account = await current(store, Account, credential.player if credential else device)
    if device not in account.devices:
        raise Rejected(ErrorCode.SIGNED_OUT, SIGNED_OUT)
    return account, device


def check_admitted(store: Store, player: str | None, address: str | None, *, read: bool = True) -> None:
    """Raises Rejected if they are banned, or lack an invitation. Without `read`, it goes by what was last read."""
    if read:
        with suppress(Unavailable):
            store.caught_up(store.moderation)
    record, at = store.moderation, now()
    if player in record.moderators:
        return
    if ban := record.ban_of(player, at) or record.ban_of(address, at):
        who = "your address is" if ban.is_address else "you are"
        raise Rejected(ErrorCode.BANNED, f"{who} banned until {utc(ban.until)}: {ban.reason}")
    if record.invitation_only and player not in record.members:
        raise Rejected(ErrorCode.NOT_INVITED, "this server is by invitation only: ask one of its moderators for one")


def is_admitted(store: Store, player: str) -> bool:
    """By what was last read, and whatever their address."""
    try:
        check_admitted(store, player, None, read=False)
    except Rejected:
        return False
    return True


async def current(store: Store, kind: type[A], id: str) -> A:
    """As it is stored at the moment that this returns, or a new one."""
    stored = await on_loop(store.reading(kind, id))
    return store.caught_up(stored or kind(id))


async def until_stored(attempt: Callable[[], Awaitable[T]]) -> T:
    """For aggregates that no room owns: a change that another got ahead of is decided again."""
    for _ in range(_ATTEMPTS):
        with suppress(Conflict):
            return await attempt()
    raise Rejected(ErrorCode.RATE_LIMITED, "that is being changed from elsewhere: try again in a moment")
