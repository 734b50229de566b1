"""What the operator does from the command line. It goes into the same record as the moderators' acts."""

from msgspec import Struct

from server.model.moderation import AccessSet, Act, Appointed, Dismissed
from server.model.profile import Profile
from server.protocol.moderation import MOST_DAYS, MOST_USES
from server.services.moderation.moderators import invitation
from server.services.moderation.record import recorded, who
from server.services.people import find_player
from server.store.store import Store
from server.system.errors import Unusable
from server.system.time import now, utc
from server.work.slices import at_once


class Moderator(Struct, frozen=True):
    player: str
    name: str | None
    since: str


class RecordLine(Struct, frozen=True):
    at: str
    by: str
    act: str


def appoint(store: Store, text: str) -> str:
    """Who that is."""
    player = _player(store, text)
    if player not in store.caught_up(store.moderation).moderators:
        _store(store, Appointed(now(), None, player))
    return at_once(who(store, player))


def dismiss(store: Store, text: str) -> str:
    if (player := _player(store, text)) not in store.caught_up(store.moderation).moderators:
        raise Unusable(f"{text!r} is not a moderator: `moderators list` gives them")
    _store(store, Dismissed(now(), None, player))
    return at_once(who(store, player))


def set_access(store: Store, *, invitation_only: bool) -> None:
    if store.caught_up(store.moderation).invitation_only != invitation_only:
        _store(store, AccessSet(now(), None, invitation_only))


def invite(store: Store, uses: int, days: int) -> str:
    if not (1 <= uses <= MOST_USES and 1 <= days <= MOST_DAYS):
        raise Unusable(f"an invitation is for 1 to {MOST_USES} players, and lasts 1 to {MOST_DAYS} days")
    code, issued = invitation(None, uses, days)
    store.caught_up(store.moderation)
    _store(store, issued)
    return code


def moderators(store: Store) -> list[Moderator]:
    serving = store.caught_up(store.moderation).moderators
    return [
        Moderator(player, (store.get(Profile, player) or Profile(player)).name, utc(at))
        for player, at in serving.items()
    ]


def record(store: Store) -> list[RecordLine]:
    lines = (at_once(recorded(store, act)) for act in store.caught_up(store.moderation).acts)
    return [RecordLine(utc(line.at), line.by, line.text) for line in lines]


def _player(store: Store, text: str) -> str:
    if not (text.isprintable() and (player := find_player(store, text))):
        raise Unusable(f"nobody has claimed the name {text!r}: give a claimed name, or the id that Account shows them")
    return player


def _store(store: Store, act: Act) -> None:
    store.save(store.moderation.next_event(act))
