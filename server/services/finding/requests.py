"""Coming to the lobby, and its queues and challenges."""

from server.model.finding import MatchKind, OfferEnd, OfferMade
from server.protocol import finding as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.tournaments import Acknowledged
from server.services.finding import offers
from server.services.finding.live_lobby import LiveLobby, in_lobby_room
from server.services.finding.ratings import named
from server.services.finding.series import Limit, next_event
from server.services.host import Host, in_lobby
from server.services.people import find_player, identified, is_admitted
from server.services.tables.seating import open_table
from server.system.names import folded
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.work.suspending import in_slices

MOST_PRESENT = 5000
MOST_SOCKETS_EACH = 20
OFFERS = Limit(2 * 10, 60, "a player can make 10 offers a minute")
"""Each is two facts: it is made, and it ends."""
AFTER_DECLINING = Limit(1, 120, "they have just declined your challenge")


def acknowledge(client: Client) -> None:
    client.send(encode(Acknowledged()))


@in_lobby
async def read_challenges(host: Host, client: Client, request: wire.ReadChallenges) -> None:
    client.send(encode(wire.Challenges(await offers.challenges_to(host.store, identified(client)))))


@in_lobby_room
async def join_lobby(lobby: LiveLobby, client: Client, request: wire.JoinLobby) -> None:
    player, members = identified(client), lobby.members
    if player not in members.audiences and len(members.audiences) >= MOST_PRESENT:
        raise Rejected(ErrorCode.NOT_NOW, f"the lobby is full: it holds {MOST_PRESENT} players")
    if len(members.audiences.get(player, set()) - {client}) >= MOST_SOCKETS_EACH:
        raise Rejected(ErrorCode.FORBIDDEN, f"a player can have the lobby open {MOST_SOCKETS_EACH} times: close one")
    members.add(client, player)
    await lobby.refresh(player)
    for frame in lobby.chat_for(player), lobby.status(), encode(await offers.own_offers(lobby.store, player)):
        client.send(frame)
    acknowledge(client)


@in_lobby_room
async def enter_queue(lobby: LiveLobby, client: Client, request: wire.EnterQueue) -> None:
    await _offer(lobby, client, request.kind, None)


@in_lobby_room
async def challenge(lobby: LiveLobby, client: Client, request: wire.MakeChallenge) -> None:
    await lobby.refresh(player := lobby.player_of(client))
    other = await _person_meant(lobby, request.player)
    if request.kind.seats != 2:
        raise Rejected(ErrorCode.MALFORMED, "a challenge is for two players: create a table for more")
    if other.player == player:
        raise Rejected(ErrorCode.MALFORMED, "that is yourself")
    if other.player in lobby.members.blocked[player]:
        raise Rejected(ErrorCode.FORBIDDEN, f"you have blocked {other.name}")
    if not is_admitted(lobby.store, other.player):
        raise Rejected(ErrorCode.NOT_NOW, f"{other.name} cannot be challenged just now")
    AFTER_DECLINING.check(lobby.declined.get((player, other.player), 0))
    # If they have blocked the challenger they never see it, and it expires like any other. So a block stays secret.
    await _offer(lobby, client, request.kind, other.player)


@in_lobby_room
async def withdraw(lobby: LiveLobby, client: Client, request: wire.WithdrawOffer) -> None:
    if (player := lobby.player_of(client)) in lobby.offers:
        await lobby.end_offers({player: OfferEnd.WITHDRAWN})
    acknowledge(client)


@in_lobby_room
async def answer_challenge(lobby: LiveLobby, client: Client, request: wire.AnswerChallenge) -> None:
    player, offer = lobby.player_of(client), lobby.offers.get(request.player)
    if not offer or (offer.number, offer.made.to) != (request.number, player) or offers.ends_in(offer.made) <= 0:
        raise Rejected(ErrorCode.NOT_NOW, "that challenge is no longer open")
    if request.accept:
        person = await lobby.person_of(client)
        await _check_has_no_table(lobby, player)
        await lobby.seat([await _challenger(lobby, request.player, player), person], offer.made.kind)
    else:
        await lobby.end_offers({request.player: OfferEnd.DECLINED})
        recent = {pair: at for pair, at in lobby.declined.items() if at + 1000 * AFTER_DECLINING.seconds > now()}
        lobby.declined = recent | {(request.player, player): now()}
    acknowledge(client)


async def _offer(lobby: LiveLobby, client: Client, kind: MatchKind, to: str | None) -> None:
    player = (await lobby.person_of(client)).player
    if (open := lobby.offers.get(player)) is None:
        if kind.format.definition.from_pool:
            raise Rejected(ErrorCode.MALFORMED, f"{kind.format.title()} has no queue and no challenges")
        # What no table allows is refused now, and not when the players have been found. This one is not saved.
        open_table(kind.format, offers.settings_for(kind), [None] * kind.seats)
        await _check_has_no_table(lobby, player)
        await lobby.open_offer(player, next_event(lobby.store, player, OfferMade(now(), kind, to), [OFFERS]))
    elif (open.made.kind, open.made.to) != (kind, to):
        raise Rejected(ErrorCode.NOT_NOW, "you are in a queue or have made a challenge already: withdraw that first")
    acknowledge(client)


async def _check_has_no_table(lobby: LiveLobby, player: str) -> None:
    if await offers.table_being_seated(lobby.store, player):
        raise Rejected(ErrorCode.NOT_NOW, "a table has been found for you: take your seat, or wait until it closes")


async def _challenger(lobby: LiveLobby, challenger: str, player: str) -> wire.NamedPlayer:
    members = lobby.members
    if challenger not in members.audiences:
        raise Rejected(ErrorCode.NOT_NOW, "your challenger is not connected: try again in a moment")
    await lobby.refresh(challenger)
    lobby.store.caught_up(lobby.store.moderation)
    blocks = player in members.blocked[challenger] or challenger in members.blocked[player]
    if blocks or challenger not in members.named or not is_admitted(lobby.store, challenger):
        raise Rejected(ErrorCode.NOT_NOW, "that challenge is no longer open")
    return members.named[challenger]


async def _person_meant(lobby: LiveLobby, text: str) -> wire.NamedPlayer:
    if (player := find_player(lobby.store, text)) and (person := await named(lobby.store, player)):
        return person
    wanted, present = folded(text), list(lobby.members.named.values())
    found = await in_slices(lambda: [person for person in present if folded(person.name) == wanted])
    if len(found) > 1:
        raise Rejected(ErrorCode.NO_SUCH_PLAYER, f"several players here are called “{text}”: choose one from the list")
    if not found:
        raise Rejected(ErrorCode.NO_SUCH_PLAYER, f"nobody in the lobby is called “{text}”, and nobody has claimed it")
    return found[0]
