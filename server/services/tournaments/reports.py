"""Results flow from tables to their tournament through the store, so no crash or other server can lose one."""

from server.model.match_results import match_result
from server.model.records import Fact
from server.model.table import Table
from server.model.table_facts import MatchEnded, RoundDelayed
from server.model.tournament import Tournament
from server.model.tournament_facts import NamedTape, Presence, PresenceChanged, ResultReported, RoundExtended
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
        self._ends: dict[str, int] = {}
        """The round's end at each table, as it was last read."""

    def gathering(self) -> Steps[None]:
        """Gives the tournament every result that is new or amended, as facts that have yet to be saved."""
        end = self._store.recorder.max_notification_id() or 0
        if self._position is None:
            tables, delayed = (yield from self._out_of_date()), True
        else:
            tables = yield from self._stored(MatchEnded, self._position, end)
            delayed = bool((yield from self._stored(RoundDelayed, self._position, end)))
        for id in dict.fromkeys(tables):
            table = yield from self._store.reading(Table, id)
            assert table
            if (ended := table.result) and self._is_news(id, ended):
                self._report(table, ended)
        if delayed:
            yield from self._following_delays()
        self._position = end

    def _following_delays(self) -> Steps[None]:
        """Each table allows for its own outages. The round's clock shows the first that will have time called."""
        tournament, tables = self._tournament, self._tournament.unfinished
        if not tables or (ends := tournament.round_ends) is None:
            return
        for id in tables:
            if self._ends.get(id, 0) <= ends:
                table = yield from self._store.reading(Table, id)
                self._ends[id] = (table and table.round_ends) or 0
                if self._ends[id] <= ends:
                    return
        tournament.trigger_event(RoundExtended(now(), min(self._ends[id] for id in tables)))

    def _is_news(self, table: str, ended: MatchEnded) -> bool:
        return (known := self._tournament.reports.get(table)) is None or known.ended != ended

    def _out_of_date(self) -> Steps[list[str]]:
        directory, found = (yield from self._store.reading_view(Directory)), []
        for id in self._tournament.places:
            if (listing := directory.get(id)) and listing.result and self._is_news(id, listing.result):
                found.append(id)
            yield
        return found

    def _stored(self, kind: type[Fact], position: int, end: int) -> Steps[list[str]]:
        """Its tables that have stored such a fact."""
        found: list[str] = []
        while position < end:
            stop = min(end, position + PAGE * SCANNED_PER_EVENT)
            page = self._store.notification_log.select(position + 1, PAGE, stop, [kind.topic()])
            found += (str(each.originator_id).removeprefix(Table.prefix) for each in page)
            position = page[-1].id if len(page) == PAGE else stop
            yield
        return [id for id in found if id in self._tournament.places]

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
