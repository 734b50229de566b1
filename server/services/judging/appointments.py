"""The operator's changes to the roster."""

import secrets
from collections.abc import Iterable, Iterator

from msgspec import Struct

from server.model.roster import Judge, JudgeAppointed, JudgeRecognised, JudgeRevoked, Roster
from server.model.table import token_hash
from server.store.store import Store
from server.system.errors import Unusable
from server.system.names import given_name, stored_spelling
from server.system.time import now, utc


class Appointment(Struct, frozen=True):
    judge: str
    issued: str
    revoked: str | None
    players: str
    """Their known ids, with spaces between."""


def appoint(store: Store, name: str, players: Iterable[str] = ()) -> tuple[str, str]:
    """Their name as it is stored, and their token."""
    roster, name = store.roster(), given_name(name, "a judge's name")
    if known := _named(roster, name):
        if known.revoked is None:
            raise Unusable(f"{known.name} already has a token: to replace it, revoke it first")
        name = known.name
    token = f"judge_{secrets.token_urlsafe(32)}"
    roster.trigger_event(JudgeAppointed(now(), name, token_hash(token)))
    for player in filter(None, players):
        roster.trigger_event(JudgeRecognised(name, player))
    store.save(roster)
    return name, token


def revoke(store: Store, name: str) -> str:
    """Their name as it is stored."""
    roster = store.roster()
    if (judge := _named(roster, given_name(name, "a judge's name"))) is None:
        raise Unusable(f"nobody called {name!r} was made a judge: `judges list` gives the names")
    if judge.revoked is None:
        roster.trigger_event(JudgeRevoked(now(), judge.name))
        store.save(roster)
    return judge.name


def appointments(store: Store) -> Iterator[Appointment]:
    for judge in store.roster().judges.values():
        revoked = None if judge.revoked is None else utc(judge.revoked)
        yield Appointment(judge.name, utc(judge.appointed), revoked, " ".join(judge.players))


def _named(roster: Roster, name: str) -> Judge | None:
    return roster.judges.get(stored_spelling(name, roster.judges) or name)
