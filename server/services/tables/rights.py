"""Who may see how much of a table's games."""

from domain.events.terms import Seat
from projections.view import Onlooker, Viewpoint
from server.model.account import Account
from server.model.external_tournament import ExternalTournament
from server.model.table import Table, TableGame
from server.model.tournament import Seals
from server.services.people import check_admitted
from server.store.store import Store
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now


def seat_of_token(store: Store, table: Table, token: str) -> Seat | None:
    """A token ends when its player signs out any device."""
    seat = table.seat_of(token)
    taken = None if seat is None else table.seats[seat]
    account = store.get(Account, taken.player) if taken and taken.player else None
    return None if taken and account and account.sign_outs > taken.sign_outs else seat


def viewpoint_of(store: Store, table: Table, token: str | None, player: str | None) -> Viewpoint:
    """The seat of that token or, without one, of that player; otherwise a spectator's, if the table allows any."""
    seat = table.seat_of_player(player)
    if token is not None and (seat is None or table.seat_of(token) != seat):
        if (seat := seat_of_token(store, table, token)) is None:
            raise Rejected(ErrorCode.BAD_TOKEN, "that token is not for a seat at this table")
        if (taken := table.seats[seat]) and taken.player:
            check_admitted(store, taken.player, None)
    if seat is None and not table.settings.spectators:
        raise Rejected(ErrorCode.FORBIDDEN, "this table does not allow spectators")
    return Onlooker.SPECTATOR if seat is None else seat


def full_log_refusal(store: Store, table: Table, own: Viewpoint) -> str | None:
    """Why this viewer may not see every card, download an archive or fork a game; None if they may."""
    if own is Onlooker.EVERYTHING:
        return None
    if own is Onlooker.SPECTATOR or not table.match_over:
        return "only its players may see more of a match, and only once it is over"
    if table.paired:
        over = store.get(Seals, table.paired.tournament)
        return None if over else "the full logs of this tournament are released when it ends"
    tournament = store.get(ExternalTournament, table.tournament) if table.tournament else None
    if tournament and table.id in tournament.withheld:
        return "the organiser has not yet released the full logs of this tournament"
    return None


def delay_cutoff(table: Table, game: TableGame, own: Viewpoint) -> int | None:
    """If this viewer is kept behind: the time of the latest move that they may be shown, besides the first."""
    if own is Onlooker.SPECTATOR and table.settings.delay and not game.sealed:
        return now() - 1000 * table.settings.delay
    return None
