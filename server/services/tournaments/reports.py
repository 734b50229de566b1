"""Results flow from tables to their tournament through the store, so no crash or other server can lose one."""

from collections.abc import Iterable

from server.model.match_results import match_result
from server.model.table import Table
from server.model.table_facts import MatchEnded
from server.model.tournament import Tournament
from server.model.tournament_facts import NamedTape, Presence, PresenceChanged, ResultReported
from server.store.directory import Directory
from server.store.store import PAGE, Store
from server.store.views import SCANNED_PER_EVENT
from server.system.time import now
from server.trust.statements import Seal
from server.trust.tape import parse
from server.work.slices import Steps


class Reports:
    def __init__(self, store: Store, tournament: Tournament) -> None:
        self._store, self._tournament = store, tournament
        self._position: int | None = None
        """In the notification log."""

    def gathering(self) -> Steps[None]:
        """Gives the tournament every result that is new or amended, as facts that have yet to be saved."""
        end = self._store.recorder.max_notification_id() or 0
        tables = yield from (self._out_of_date() if self._position is None else self._ended(self._position, end))
        for id in dict.fromkeys(tables):
            table = yield from self._store.reading(Table, id)
            assert table
            if (ended := table.result) and self._is_news(id, ended):
                self._report(table, ended)
        self._position = end

    def _is_news(self, table: str, ended: MatchEnded) -> bool:
        return (known := self._tournament.reports.get(table)) is None or known.ended != ended

    def _out_of_date(self) -> Steps[Iterable[str]]:
        directory, found = (yield from self._store.reading_view(Directory)), []
        for id in self._tournament.places:
            if (listing := directory.get(id)) and listing.result and self._is_news(id, listing.result):
                found.append(id)
            yield
        return found

    def _ended(self, position: int, end: int) -> Steps[Iterable[str]]:
        found: list[str] = []
        while position < end:
            stop = min(end, position + PAGE * SCANNED_PER_EVENT)
            page = self._store.notification_log.select(position + 1, PAGE, stop, [MatchEnded.topic()])
            found += (str(each.originator_id).removeprefix(Table.prefix) for each in page)
            position = page[-1].id if len(page) == PAGE else stop
            yield
        return filter(self._tournament.places.__contains__, found)

    def _report(self, table: Table, ended: MatchEnded) -> None:
        tournament, absent = self._tournament, tuple(sorted(table.missed))
        tapes = tuple(
            NamedTape(game.id, parse(game.sealed.seal.text, Seal, "a seal").head, game.outcome)
            for game in table.games
            if game.sealed
        )
        players = tournament.places[table.id].pairing.players
        for entrant in () if table.id in tournament.reports else (players[seat] for seat in absent):
            if tournament.entries[entrant].presence is Presence.ACTIVE:
                tournament.trigger_event(PresenceChanged(now(), entrant, Presence.ABSENT))
        result = match_result(ended, tapes, absent, len(players), table.settings.best_of)
        tournament.trigger_event(ResultReported(now(), table.id, result, ended, tapes, absent))
