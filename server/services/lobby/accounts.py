"""Who is on a socket, and their devices, recovery code and blocks."""

from collections.abc import Callable
from contextlib import suppress

from server.model.account import DAY, Account, CodeUsed, Credential, DeviceUsed
from server.model.blocks import Blocks, PlayerUnblocked
from server.model.identity import TypedSecret
from server.model.moderation import Admitted
from server.model.records import DomainEvent
from server.protocol import players as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.lobby import Identified, Identify
from server.services.host import Host, in_lobby
from server.services.people import SIGNED_OUT, current, identified, name_of, sign_in, until_stored
from server.store.database import Unavailable
from server.store.store import Conflict
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now

MOST_DEVICES = 20
_BAD_CODE = "that is not a recovery code of this server, or it has been replaced: it has ten groups of four characters"


@in_lobby
async def identify(host: Host, client: Client, request: Identify) -> None:
    if request.key is None:
        key, device = TypedSecret.KEY.draw()
        client.player = client.device = device
        client.send(encode(Identified(key)))
        return
    label = one_line(request.device, "a device's label") if request.device else ""
    account, client.device = await sign_in(host.store, request.key)
    client.player = account.id
    if account.version >= 0:
        await _note_use(host, client.device, label)
    client.send(encode(Identified()))


async def _note_use(host: Host, device: str, label: str) -> None:
    id = DeviceUsed.prefix + device
    last = host.store.last_event(id)
    if not (last and isinstance(last.fact, DeviceUsed) and last.fact.at + DAY > now()):
        used = DomainEvent(id, last.originator_version + 1 if last else 0, DeviceUsed(now(), label))
        with suppress(Conflict, Unavailable):
            await host.committer.commit(used)


@in_lobby
async def read_account(host: Host, client: Client, request: wire.ReadAccount) -> None:
    client.send(encode(await account_status(host, client)))


@in_lobby
async def add_device(host: Host, client: Client, request: wire.AddDevice) -> None:
    def add(account: Account) -> tuple[str, Credential]:
        if len(account.devices) >= MOST_DEVICES:
            raise Rejected(ErrorCode.FORBIDDEN, f"a player may have {MOST_DEVICES} devices: sign one out first")
        return account.add_device(now())

    client.send(encode(wire.KeyIssued(await _issue(host, client, add))))


@in_lobby
async def make_recovery_code(host: Host, client: Client, request: wire.MakeRecoveryCode) -> None:
    def make(account: Account) -> tuple[str, Credential]:
        replaces = TypedSecret.RECOVERY_CODE.digest(request.replaces or "")
        if request.replaces is not None and not account.accepts_code(replaces, now()):
            raise Rejected(ErrorCode.BAD_CODE, "that is not your recovery code")
        return account.make_code(now(), replaces)

    client.send(encode(wire.RecoveryCode(await _issue(host, client, make))))


@in_lobby
async def sign_out(host: Host, client: Client, request: wire.SignOut) -> None:
    async def attempt() -> None:
        account = await own_account(host, client)
        ending = {request.device} if request.device is not None else account.devices.keys() - {client.device}
        if ending == account.devices.keys() and not account.working_codes(now()):
            raise Rejected(ErrorCode.FORBIDDEN, "this is your only way in: make a recovery code before signing out")
        account.sign_out(now(), ending)
        await host.committer.commit(account)

    await until_stored(attempt)
    client.send(encode(await account_status(host, client)))


@in_lobby
async def recover(host: Host, client: Client, request: wire.RecoverAccount) -> None:
    digest = TypedSecret.RECOVERY_CODE.digest(request.code)
    if digest is None or (credential := host.store.get(Credential, digest)) is None:
        raise Rejected(ErrorCode.BAD_CODE, _BAD_CODE)

    async def attempt() -> str:
        account, at = await current(host.store, Account, credential.player), now()
        if not account.accepts_code(digest, at):
            raise Rejected(ErrorCode.BAD_CODE, _BAD_CODE)
        account.trigger_event(CodeUsed(at, digest))
        account.sign_out(at, set(account.devices))
        key, issued = account.add_device(at)
        await host.committer.commit(account, issued)
        return key

    client.send(encode(wire.KeyIssued(await until_stored(attempt))))


@in_lobby
async def unblock(host: Host, client: Client, request: wire.Unblock) -> None:
    async def attempt() -> None:
        blocks = await current(host.store, Blocks, identified(client))
        if request.player in blocks.players:
            blocks.trigger_event(PlayerUnblocked(request.player))
            await host.committer.commit(blocks)

    await until_stored(attempt)
    client.send(encode(await account_status(host, client)))


@in_lobby
async def accept_invitation(host: Host, client: Client, request: wire.AcceptInvitation) -> None:
    player, digest = identified(client), TypedSecret.INVITATION.digest(request.code) or ""

    async def attempt() -> None:
        record, at = host.store.caught_up(host.store.moderation), now()
        if player in record.members:
            return
        if not record.uses_left(digest, at):
            raise Rejected(ErrorCode.BAD_CODE, "that is not an invitation to this server, or it has run out")
        await host.committer.commit(record.next_event(Admitted(at, record.invitations[digest].by, player, digest)))

    await until_stored(attempt)
    client.send(encode(await account_status(host, client)))


async def own_account(host: Host, client: Client) -> Account:
    """A device that has just been signed out may not have been dropped yet."""
    account = await current(host.store, Account, identified(client))
    if client.device not in account.devices:
        raise Rejected(ErrorCode.SIGNED_OUT, SIGNED_OUT)
    return account


async def account_status(host: Host, client: Client) -> wire.AccountStatus:
    store, player = host.store, identified(client)
    account, blocks = await current(store, Account, player), await current(store, Blocks, player)

    def status(device: str, added: int | None) -> wire.DeviceStatus:
        last = store.last_event(DeviceUsed.prefix + device)
        label, used = (last.fact.label, last.fact.at) if last and isinstance(last.fact, DeviceUsed) else ("", None)
        return wire.DeviceStatus(device, label, added, used, device == client.device)

    return wire.AccountStatus(
        player,
        tuple(status(*each) for each in account.devices.items()),
        max((code.made for code in account.codes), default=None),
        tuple([wire.BlockedPlayer(each, await name_of(store, each), at) for each, at in blocks.players.items()]),
        player in store.caught_up(store.moderation).moderators,
    )


async def _issue(host: Host, client: Client, make: Callable[[Account], tuple[str, Credential]]) -> str:
    async def attempt() -> str:
        account = await own_account(host, client)
        secret, credential = make(account)
        await host.committer.commit(account, credential)
        return secret

    return await until_stored(attempt)
