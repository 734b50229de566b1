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
    roster, name = Roster.read(store), given_name(name, "a judge's name")
    if known := _named(roster, name):
        if known.revoked is None:
            raise Unusable(f"{known.name} already has a token: to replace it, revoke it first")
        name = known.name
    token = f"judge_{secrets.token_urlsafe(32)}"
    appointed = JudgeAppointed(now(), name, token_hash(token))
    store.save([roster.record(fact) for fact in (appointed, *(JudgeRecognised(name, id) for id in players if id))])
    return name, token


def revoke(store: Store, name: str) -> str:
    """Their name as it is stored."""
    roster = Roster.read(store)
    if (judge := _named(roster, given_name(name, "a judge's name"))) is None:
        raise Unusable(f"nobody called {name!r} was made a judge: `judges list` gives the names")
    if judge.revoked is None:
        store.save([roster.record(JudgeRevoked(now(), judge.name))])
    return judge.name


def appointments(store: Store) -> Iterator[Appointment]:
    for judge in Roster.read(store).judges.values():
        revoked = None if judge.revoked is None else utc(judge.revoked)
        yield Appointment(judge.name, utc(judge.appointed), revoked, " ".join(judge.players))


def _named(roster: Roster, name: str) -> Judge | None:
    return roster.judges.get(stored_spelling(name, roster.judges) or name)
