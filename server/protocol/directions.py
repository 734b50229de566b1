"""What a tournament's room asks of its tables' rooms. Only servers send these, so no socket's frame is read as one."""

from domain.events.terms import Seat
from server.model.table_facts import Score
from server.protocol.frames import EnterTable


class KeepToRound(EnterTable, frozen=True, tag="keep_to_round"):
    """It also opens the table's room, which then keeps the time and plays any bots."""

    ends: int | None


class CancelMatch(EnterTable, frozen=True, tag="cancel_match"):
    """Its round was cancelled."""


class DecideMatch(EnterTable, frozen=True, tag="decide_match"):
    winners: tuple[Seat, ...]
    score: Score
    all_lose: bool
