"""Who is on a socket, and their name and saved decks."""

from collections.abc import Callable

from msgspec import UNSET

from server.model.aggregate import Aggregate
from server.model.identity import draw_key, player_of
from server.model.profile import DeckList, DeckSaved, Profile
from server.protocol import lobby as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.host import Host, in_lobby
from server.store.store import Conflict
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.work.loop import on_loop

MOST_DECKS = 200
_ATTEMPTS = 5


def identified(client: Client) -> str:
    if client.player is None:
        raise Rejected(ErrorCode.NOT_IDENTIFIED, "send `identify` first")
    return client.player


@in_lobby
async def identify(host: Host, client: Client, request: wire.Identify) -> None:
    key = draw_key() if request.key is None else request.key
    if (player := player_of(key)) is None:
        raise Rejected(ErrorCode.BAD_KEY, "that is not a player's key: it has eight groups of four characters")
    client.player = player
    client.send(encode(wire.Identified(key if request.key is None else None)))


@in_lobby
async def read_profile(host: Host, client: Client, request: wire.ReadProfile) -> None:
    _send(client, await _profile(host, client))


@in_lobby
async def set_name(host: Host, client: Client, request: wire.SetName) -> None:
    name = one_line(request.name, "a name")
    await _change(host, client, lambda profile: profile.rename(name))


@in_lobby
async def save_deck(host: Host, client: Client, request: wire.SaveDeck) -> None:
    saved = DeckSaved(request.id, one_line(request.title, "a title"), request.commanders, request.colors)

    def save(profile: Profile) -> DeckList | None:
        if request.replaces not in (UNSET, revision := profile.revision_of(request.id)):
            # The request may be sent again because its reply was lost.
            if profile.decks.get(request.id) == (revision, saved) and _text(host, profile, request.id) == request.text:
                return None
            raise _changed(profile, request.id)
        if request.id not in profile.decks and len(profile.decks) >= MOST_DECKS:
            raise Rejected(ErrorCode.FORBIDDEN, f"a player may keep {MOST_DECKS} decks: delete one first")
        return profile.save_deck(saved, request.text)

    await _change(host, client, save)


@in_lobby
async def delete_deck(host: Host, client: Client, request: wire.DeleteDeck) -> None:
    def delete(profile: Profile) -> None:
        if request.id in profile.decks and request.revision not in (None, profile.revision_of(request.id)):
            raise _changed(profile, request.id)
        profile.delete_deck(request.id)

    await _change(host, client, delete)


@in_lobby
async def read_deck(host: Host, client: Client, request: wire.ReadDeck) -> None:
    profile = await _profile(host, client)
    if request.id not in profile.decks:
        raise Rejected(ErrorCode.NO_SUCH_DECK, f"you have no saved deck {request.id!r}")
    revision, _ = profile.decks[request.id]
    client.send(encode(wire.SavedDeck(request.id, revision, _text(host, profile, request.id))))


def _text(host: Host, profile: Profile, deck: str) -> str:
    listed = host.store.get(DeckList, profile.list_id(profile.decks[deck][0]))
    assert listed
    return listed.text


def _changed(profile: Profile, deck: str) -> Rejected:
    done = "saved" if deck in profile.decks else "deleted"
    return Rejected(ErrorCode.DECK_CHANGED, f"this deck has been {done} from elsewhere since you read it")


async def _profile(host: Host, client: Client) -> Profile:
    player = identified(client)
    return await on_loop(host.store.reading(Profile, player)) or Profile(player)


async def _change(host: Host, client: Client, decide: Callable[[Profile], Aggregate | None]) -> None:
    """No room owns a profile, so a change that another device got ahead of is decided again.

    What `decide` returns is saved with the profile.
    """
    for _ in range(_ATTEMPTS):
        profile = await _profile(host, client)
        made = decide(profile)
        try:
            if profile.pending_events:
                await host.committer.commit(*filter(None, (profile, made)))
        except Conflict:
            continue
        return _send(client, profile)
    raise Rejected(ErrorCode.RATE_LIMITED, "your profile is being changed from elsewhere: try again in a moment")


def _send(client: Client, profile: Profile) -> None:
    decks = (
        wire.DeckCover(d.deck, revision, d.title, d.commanders, d.colors) for revision, d in profile.decks.values()
    )
    client.send(encode(wire.PlayerProfile(profile.name, tuple(decks))))
