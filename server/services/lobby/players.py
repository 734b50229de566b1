"""A player's name and saved decks."""

from collections.abc import Callable, Iterable

from msgspec import UNSET

from server.cards.bot_names import is_bot_name
from server.model.aggregate import Aggregate
from server.model.name_claim import NameClaim
from server.model.profile import DeckList, DeckSaved, Profile
from server.protocol import lobby as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.players import ClaimName
from server.services.host import Host, in_lobby
from server.services.people import SIGNED_OUT, current, identified, until_stored, usable_name
from server.store.store import Conflict, Store
from server.system.names import looks, one_line
from server.system.rejections import ErrorCode, Rejected

MOST_DECKS = 200
_COMMON_NAMES = ("Wanderer", "Player", "Spectator", "Judge", "Moderator", "The operator", "A guest", "Erased player")
"""Guests go by the first three unless they choose, and the server speaks of the others."""
_KEPT_FOR_ALL = {look for name in _COMMON_NAMES for look in looks(name)}


@in_lobby
async def read_profile(host: Host, client: Client, request: wire.ReadProfile) -> None:
    _send(client, await _profile(host, client))


@in_lobby
async def set_name(host: Host, client: Client, request: wire.SetName) -> None:
    def rename(profile: Profile) -> None:
        name = usable_name(host.store, request.name, profile.id)
        if profile.claimed and name != profile.name:
            raise Rejected(ErrorCode.FORBIDDEN, f"you have claimed “{profile.name}”: claim another, or give that up")
        profile.rename(name, claimed=profile.claimed)

    await _change(host, client, rename)


@in_lobby
async def claim_name(host: Host, client: Client, request: ClaimName) -> None:
    def claim(profile: Profile) -> list[NameClaim]:
        if request.name is None:
            return move_claim(host.store, profile, None)
        name = usable_name(host.store, request.name, profile.id)
        if not looks(name):
            raise Rejected(ErrorCode.MALFORMED, "a claimed name needs a letter, a digit or a symbol")
        if looks(name) & _KEPT_FOR_ALL or is_bot_name(name):
            raise Rejected(ErrorCode.NAME_TAKEN, f"“{name}” is a name that nobody can claim: choose another")
        return move_claim(host.store, profile, name)

    await _change(host, client, claim)


def move_claim(store: Store, profile: Profile, name: str | None) -> list[NameClaim]:
    """To that name, or to none. The claims must be saved together with the profile."""
    held, wanted = NameClaim.ids(profile.name or "") if profile.claimed else [], NameClaim.ids(name or "")
    claims = [store.get(NameClaim, id) or NameClaim(id) for id in sorted({*held, *wanted})]
    for claim in claims:
        if claim.player in (None, profile.id):
            claim.give_to(profile.id if claim.id in wanted else None)
        elif claim.id in wanted:
            raise Conflict("another player has just claimed that name")
    if shown := name or profile.name:
        profile.rename(shown, claimed=name is not None)
    return claims


@in_lobby
async def save_deck(host: Host, client: Client, request: wire.SaveDeck) -> None:
    saved = DeckSaved(request.id, one_line(request.title, "a title"), request.commanders, request.colors)

    def save(profile: Profile) -> list[DeckList]:
        if request.replaces not in (UNSET, revision := profile.revision_of(request.id)):
            # The request may be sent again because its reply was lost.
            if profile.decks.get(request.id) == (revision, saved) and _text(host, profile, request.id) == request.text:
                return []
            raise _changed(profile, request.id)
        if request.id not in profile.decks and len(profile.decks) >= MOST_DECKS:
            raise Rejected(ErrorCode.FORBIDDEN, f"a player may keep {MOST_DECKS} decks: delete one first")
        return [profile.save_deck(saved, request.text)]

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
    if (profile := await current(host.store, Profile, identified(client))).erased:
        raise Rejected(ErrorCode.SIGNED_OUT, SIGNED_OUT)
    return profile


async def _change(host: Host, client: Client, decide: Callable[[Profile], Iterable[Aggregate] | None]) -> None:
    """What `decide` returns is saved with the profile."""

    async def attempt() -> Profile:
        profile = await _profile(host, client)
        made = decide(profile)
        if profile.pending_events:
            await host.committer.commit(profile, *made or ())
        return profile

    _send(client, await until_stored(attempt))


def _send(client: Client, profile: Profile) -> None:
    decks = (
        wire.DeckCover(d.deck, revision, d.title, d.commanders, d.colors) for revision, d in profile.decks.values()
    )
    client.send(encode(wire.PlayerProfile(profile.name, tuple(decks), profile.claimed)))
