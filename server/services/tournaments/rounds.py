"""Opening the tables of a round, all of them or none, and giving their invitations."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from msgspec import Struct

from domain.cards.formats import DeckFormat
from server.cards.catalogue import Catalogue
from server.cards.decks import Terms, playable_deck
from server.cards.playable_deck import PlayableDeck
from server.cards.starters import playable_starter, starters_for
from server.model.external_tournament import ExternalTournament, TablePaired
from server.model.table import Table
from server.model.table_facts import Settings
from server.services.tables.seating import Reservation, open_table
from server.services.tournaments.pairings import Entrant, Pairing
from server.system.errors import Unusable
from server.system.home import home
from server.system.names import MAX_NAME, folded
from server.system.rejections import Rejected


class Rules(Struct, frozen=True):
    """What all the tables of a round have in common."""

    format: DeckFormat
    settings: Settings
    withheld: bool


class Invitation(Struct, frozen=True):
    round: str
    table: str
    name: str
    entrant: str
    deck: str
    """`locked`, or `free` if the player chooses it."""
    link: str


def open_tables(tournament: ExternalTournament, pairings: Sequence[Pairing], rules: Rules, folder: Path) -> list[Table]:
    """Deck lists are looked for in `folder`. Raises Unusable with every fault, so that all can be mended at once."""
    catalogue = Catalogue(home())
    paired = {(folded(each.round), folded(each.label)) for each in tournament.tables.values()}
    rounds = {folded(each.round): each.round for each in tournament.tables.values()}
    faults: list[str] = []

    @cache
    def deck(named: str) -> PlayableDeck:
        return _deck(named, folder, catalogue, rules)

    def reservation(entrant: Entrant) -> Reservation:
        try:
            if len(entrant.name) > MAX_NAME:
                raise Unusable(f"a name has {MAX_NAME} characters at most")
            return Reservation(entrant.name, entrant.id, deck(entrant.deck) if entrant.deck else None)
        except Unusable as error:
            faults.append(f"line {entrant.line}, {entrant.name[:MAX_NAME]}: {error}")
            return Reservation()

    tables = []
    for pairing in pairings:
        round = rounds.setdefault(folded(pairing.round), pairing.round)
        if (folded(round), folded(pairing.table)) in paired:
            hint = "give the next round with --round, or see its invitations with `tournament links`"
            raise Unusable(f"round {round} of {tournament.id} already has a table {pairing.table}: {hint}")
        try:
            seats = list(map(reservation, pairing.entrants))
            table = open_table(rules.format, rules.settings, seats, tournament=tournament.id)
        except Rejected as rejection:
            faults.append(f"line {pairing.entrants[0].line}, table {pairing.table}: {rejection}")
        else:
            tables.append(table)
            tournament.trigger_event(TablePaired(table.id, round, pairing.table, rules.withheld))
    if faults:
        raise Unusable("\n".join(["no table was opened:", *faults]))
    return tables


def invitations(tournament: ExternalTournament, tables: Iterable[Table], url: str) -> Iterator[Invitation]:
    for table in tables:
        paired = tournament.tables[table.id]
        for seat in table.reserved.values():
            link = f"{url.rstrip('/')}/#{urlencode({'table': table.id, 'invitation': seat.invitation})}"
            yield Invitation(
                paired.round, paired.label, seat.name, seat.entrant, "locked" if seat.setup else "free", link
            )


def _deck(named: str, folder: Path, catalogue: Catalogue, rules: Rules) -> PlayableDeck:
    terms = Terms(rules.settings.best_of > 1, rules.settings.assisted, rules.settings.house)
    path = folder / named.replace("\\", "/")
    if path.is_file():
        report = playable_deck(path, catalogue, rules.format, terms)
        return PlayableDeck.listed(path.stem, report, rules.format)
    starters = starters_for(rules.format.rules) if rules.format.definition.starters else {}
    for id, starter in starters.items():
        if folded(named) in (folded(id), folded(starter.name)):
            return playable_starter(starter, rules.format, sideboarding=terms.sideboarding)
    raise Unusable(
        f"there is no file {path}" + (f", and the starter decks are {', '.join(starters)}" if starters else "")
    )
