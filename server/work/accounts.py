"""Whom work is done for, and how much of it they have had lately."""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from weakref import WeakKeyDictionary

HALF_LIFE_SECONDS = 10
_POINTS_A_SECOND = 1000


class Account:
    """An address's, or that of a connection or a table, which may be one of an address's."""

    __slots__ = ("_address", "_at", "_prepaid", "_spend", "_used", "begun_this_round")

    def __init__(self, address: "Account | None" = None, spend: Callable[[float], None] | None = None) -> None:
        self._address, self._spend = address, spend
        self._used = self._at = self._prepaid = 0.0
        self.begun_this_round = 0.0
        """Seconds of an address's work that did not wait for a turn, in this round of the event loop."""

    @property
    def client(self) -> "Account":
        """A trusted connection is a client by itself."""
        return self._address or self

    def rank(self, now: float) -> tuple[float, float]:
        """The lowest is served first: among clients, and then among one client's connections."""
        return self.client._recent(now), self._recent(now)

    def prepaid(self, points: float) -> None:
        """The stated cost of its latest request covers that much work."""
        self._prepaid = points

    def join_address_of(self, client: object) -> None:
        """For a table: its work takes turns as that client's does, but costs them no points."""
        asker = _payers.get(client)
        self._address, self._prepaid = asker and asker._address, math.inf

    def charge(self, seconds: float) -> None:
        now, due = time.monotonic(), seconds * _POINTS_A_SECOND - self._prepaid
        self._prepaid = max(-due, 0)
        for account in {self, self.client}:
            account._used, account._at = account._recent(now) + seconds, now
            if account._spend and due > 0:
                account._spend(due)

    def _recent(self, now: float) -> float:
        return self._used * float(0.5 ** ((now - self._at) / HALF_LIFE_SECONDS))


_payers = WeakKeyDictionary[object, Account]()
"""By task and by client. A context variable would pass from a socket to the room that it happened to open."""


def work_for(account: Account) -> None:
    """From now on, the running task's work is charged to that account."""
    bill(asyncio.current_task(), account)


def bill(asker: object, account: Account) -> None:
    _payers[asker] = account


def on_behalf_of(client: object) -> AbstractContextManager[None]:
    """For what a table's task does for one client. One whose socket is in another process is a client by itself."""
    return _working_for(_payers.setdefault(client, Account()))


def in_turn_with(client: object) -> AbstractContextManager[None]:
    """For work that a client sets off, such as loading a table. It takes turns as their address, for no points."""
    if client is None:
        return _working_for(payer())
    (account := Account()).join_address_of(client)
    return _working_for(account)


@contextmanager
def _working_for(account: Account) -> Iterator[None]:
    usual = payer()
    work_for(account)
    try:
        yield
    finally:
        work_for(usual)


def payer() -> Account:
    """A task that serves no one connection, such as a table's, has an account of its own."""
    task = asyncio.current_task()
    return _payers.get(task) or _payers.setdefault(task, Account())
