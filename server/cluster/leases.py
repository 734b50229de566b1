"""Which server owns which table. A server holds all of its tables by one lease, which it keeps renewing.

Both SQL tables are caches. A row of `owners` with no server is an orphan: its owner has died or stopped, and since a
clock may be running there, some server must adopt it unasked.
"""

import secrets
from typing import NamedTuple

from server.store.database import Database, SharedDatabase, Statement
from server.store.listing import TableList
from server.system.time import now

LEASE_SECONDS = 3.0
FAILED_TABLE_REST_MS = 30_000
"""Before a table whose room failed is adopted again."""

_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS servers (
        id TEXT PRIMARY KEY, address TEXT NOT NULL, alive BIGINT NOT NULL, renewed BIGINT NOT NULL)""",
    """CREATE TABLE IF NOT EXISTS owners (
        table_id TEXT PRIMARY KEY, server TEXT, unowned_since BIGINT, adopt_after BIGINT NOT NULL DEFAULT 0)""",
)
_INDEX = "CREATE INDEX IF NOT EXISTS owners_by_server ON owners (server, adopt_after)"
_UNTENDED = f"""NOT EXISTS (
    SELECT 1 FROM listings WHERE listings.id = owners.table_id AND list || '' = '{TableList.TENDED}')"""
"""The `||` keeps the planner on the index by table."""
_CLAIM = """INSERT INTO owners (table_id, server) SELECT ?, id FROM servers WHERE id = ?
    ON CONFLICT (table_id) DO UPDATE SET server = excluded.server
    WHERE NOT EXISTS (SELECT 1 FROM servers WHERE id = owners.server)"""


class Owner(NamedTuple):
    id: str
    address: str
    unowned_since: int | None
    """When the table's previous owner was last known to be alive, unless it left the table in good order."""


class Leases:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.id: str | None = None
        """This server's, for as long as one lease lasts."""
        self.machines: set[str] = set()
        """The hosts of the servers that had a lease at the latest look."""
        self._released: dict[str, int | None] = {}
        """Tables to give up at the next renewal, each with the time at which its room failed, if it did."""
        self._adopted: tuple[set[str], set[str]] = set(), set()
        """Before and since the last renewal. A renewal later, a room has logged its downtime."""

    @property
    def unsettled(self) -> bool:
        """Whether a renewal has anything to store but the time."""
        return bool(self._released)

    def repair(self) -> None:
        if not all(map(self._database.has_table, ("servers", "owners"))):
            with self._database.exclusive() as run:
                for statement in (*_SCHEMA, _INDEX):
                    run(statement)

    def take(self, address: str) -> None:
        """A new lease, with no tables."""
        database, id = self._database, secrets.token_hex(8)
        if not isinstance(database, SharedDatabase):
            for previous, alive in database.query("SELECT id, alive FROM servers"):
                self._end(previous, alive)
        tended = "INSERT INTO owners (table_id) SELECT id FROM listings WHERE list = ? ORDER BY id"
        database.change(
            (f"INSERT INTO servers VALUES (?, ?, ?, {database.now})", [id, address, now()]),
            (f"{tended} ON CONFLICT DO NOTHING", [TableList.TENDED.value]),
            ("UPDATE owners SET server = NULL WHERE server NOT IN (SELECT id FROM servers)", ()),
        )
        self._released.clear()
        self.id = database.lease = id
        self.servers(end_expired=False)  # The database may be lost before the first beat.

    def renew(self) -> None:
        me, tables = self.id, "table_id = ? AND server = ?"
        statements = [self._renewal()]
        for table, failed in self._released.items():
            if failed is not None:
                orphan = "server = NULL, unowned_since = COALESCE(unowned_since, ?), adopt_after = ?"
                values = [failed, failed + FAILED_TABLE_REST_MS, table, me]
                statements.append((f"UPDATE owners SET {orphan} WHERE {tables} AND NOT {_UNTENDED}", values))
            statements.append((f"DELETE FROM owners WHERE {tables}", [table, me]))
        settled, recent = self._adopted
        statements += [(f"UPDATE owners SET unowned_since = NULL WHERE {tables}", [table, me]) for table in settled]
        self._database.change(*statements, durable=False)
        self._released.clear()
        self._adopted = recent, set()

    def prolong(self) -> None:
        """Only the lease itself, so that any thread may call it."""
        self._database.change(self._renewal(), durable=False)

    def servers(self, *, end_expired: bool) -> set[str]:
        """Those with a lease. Expiry goes by the database's clock, so machines need not agree on the time."""
        leased, sql = {}, f"SELECT id, address, alive, {self._database.now} - renewed FROM servers"
        for id, address, alive, age in self._database.query(sql):
            if end_expired and id != self.id and age > LEASE_SECONDS * 1000:
                self._end(id, alive)
            else:
                leased[id] = address.rpartition(":")[0]
        self.machines = set(leased.values())
        return set(leased)

    def claim(self, table: str) -> Owner | None:
        """Takes it unless another server has it. None if this server has no lease."""
        self._database.change((_CLAIM, [table, self.id]), durable=False)
        sql = "SELECT id, address, unowned_since FROM owners JOIN servers ON server = id WHERE table_id = ?"
        owner = next(map(Owner._make, self._database.query(sql, [table])), None)
        if owner and owner.id == self.id:
            if owner.unowned_since is not None:
                self._adopted[1].add(table)
            if failed := self._released.pop(table, None):
                return owner._replace(unowned_since=owner.unowned_since or failed)
        return owner

    def release(self, table: str, *, failed: bool, since: int | None = None) -> None:
        """A room that fails in an outage has not been served `since` that began."""
        self._released[table] = (since or now()) if failed else None

    def held(self) -> set[str]:
        return {table for (table,) in self._database.query("SELECT table_id FROM owners WHERE server = ?", [self.id])}

    def orphans(self, limit: int) -> list[str]:
        sql = "SELECT table_id FROM owners WHERE server IS NULL AND adopt_after <= ? LIMIT ?"
        return [table for (table,) in self._database.query(sql, [now(), limit])]

    def give_up(self) -> None:
        """Ends this server's lease, so that others need not wait for it to expire."""
        if self.id:
            self._end(self.id, now())
        self.id = None

    def _renewal(self) -> Statement:
        return f"UPDATE servers SET alive = ?, renewed = {self._database.now} WHERE id = ?", [now(), self.id]

    def _end(self, server: str, alive: int) -> None:
        """From the moment that its row is gone, the database takes no commit from that server."""
        orphan = "server = NULL, unowned_since = COALESCE(unowned_since, ?), adopt_after = 0"
        self._database.change(
            ("DELETE FROM servers WHERE id = ?", [server]),
            (f"DELETE FROM owners WHERE server = ? AND {_UNTENDED}", [server]),
            (f"UPDATE owners SET {orphan} WHERE server = ?", [alive, server]),
        )
