"""Who gets which seat: each function checks a request and returns the facts to store."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.events.inputs import Fork
from domain.events.terms import Seat
from domain.events.values import Stops
from server.bots.bot import BOT_STOPS
from server.cards.bot_names import bot_names
from server.cards.playable_deck import PlayableDeck
from server.model.records import Fact
from server.model.table import Table, token_hash
from server.model.table_facts import (
    BotLevel,
    Ending,
    MatchEnded,
    Paired,
    SeatReserved,
    SeatTaken,
    Settings,
    Stage,
    TableOpened,
)
from server.protocol.play import checked
from server.protocol.table import TakeSeat
from server.system.names import MAX_NAME, looks, one_line
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.rules_version import RULES_VERSION

MOST_CHANGES = 500
"""Facts that a table may store before its first game, besides chat, as each is read whenever it is loaded."""


class Reservation(Struct, frozen=True):
    """A seat with an invitation of its own, which is then in `table.reserved`."""

    name: str = ""
    entrant: str = ""
    deck: PlayableDeck | None = None
    player: str | None = None
    checked_by: str = RULES_VERSION


def open_table(
    format: DeckFormat,
    settings: Settings,
    seats: Sequence[PlayableDeck | Reservation | None],
    *,
    levels: Mapping[Seat, BotLevel] | None = None,
    tournament: str | None = None,
    fork: Fork | None = None,
    paired: Paired | None = None,
    id: str | None = None,
) -> Table:
    """A PlayableDeck is a bot's deck, and None an open seat. The table exists once it is saved."""
    if settings.best_of > 1 and len(seats) > 2:
        raise Rejected(ErrorCode.MALFORMED, "a best of three is for two players")
    if fault := format.seats_fault(len(seats)):
        raise Rejected(ErrorCode.MALFORMED, fault)
    facts: list[Fact] = [TableOpened(now(), len(seats), _invitation(), format, settings, tournament, fork, paired)]
    names = bot_names([plan for plan in seats if isinstance(plan, PlayableDeck)])
    for seat, plan in enumerate(seats):
        if isinstance(plan, Reservation):
            reserved = SeatReserved(seat, _invitation(), plan.name and one_line(plan.name, "a name"), plan.entrant)
            if deck := plan.deck:
                reserved = replace(reserved, setup=deck.setup("", Stops()), cards=deck.cards, sideboard=deck.sideboard)
            facts.append(replace(reserved, checked_by=plan.checked_by, player=plan.player))
        elif plan:
            taken = SeatTaken(seat, plan.setup(next(names), BOT_STOPS), None, plan.cards, plan.sideboard)
            facts.append(replace(taken, checked_by=RULES_VERSION, level=(levels or {}).get(seat, taken.level)))
    return _new_table(facts, id)


def rematch_table(last: Table) -> Table:
    """The same settings and bots, and each person's seat reserved for them. They choose their decks afresh."""
    seats = [
        last.bots.get(taken.seat) or SeatReserved(taken.seat, _invitation(), taken.setup.name, player=taken.player)
        for taken in last.seats
        if taken
    ]
    return _new_table([TableOpened(now(), len(seats), _invitation(), last.format, last.settings), *seats])


def _new_table(facts: Sequence[Fact], id: str | None = None) -> Table:
    table = Table(id or secrets.token_hex(8))
    for fact in facts:
        table.trigger_event(fact)
    return table


def stand_in(table: Table, seat: Seat) -> SeatTaken:
    """A seat with a locked deck, taken for a player who is not there."""
    reserved = table.reserved[seat]
    assert reserved.setup
    setup = replace(reserved.setup, name=reserved.name, stops=BOT_STOPS)
    return SeatTaken(seat, setup, None, reserved.cards, checked_by=reserved.checked_by)


def invited_seat(table: Table, invitation: str, player: str | None = None, team: int | None = None) -> Seat:
    reserved = table.reserved.values()
    if own := [
        each.seat for each in reserved if _same(invitation, each.invitation) or (player and player == each.player)
    ]:
        if table.result and not table.seats[own[0]]:
            raise Rejected(ErrorCode.TABLE_FULL, _missed(table, table.result))
        if table.seats[own[0]] or table.stage is not Stage.SEATING:
            raise Rejected(ErrorCode.TABLE_FULL, "the seat that this invitation is for has been taken")
        return own[0]
    if not (table.settings.listed or _same(invitation, table.invitation)):
        raise Rejected(ErrorCode.BAD_INVITATION, "that is not this table's invitation")
    if table.match_over:
        raise Rejected(ErrorCode.TABLE_FULL, "this table has closed")
    if not table.open_seats:
        raise Rejected(ErrorCode.TABLE_FULL, "every seat at this table is taken")
    return table.open_seats[0] if team is None else _open_seat_of(table, team)


def _open_seat_of(table: Table, team: int) -> Seat:
    if (size := table.format.definition.team_size) == 1:
        raise Rejected(ErrorCode.MALFORMED, f"{table.format.title()} has no teams, so leave `team` out")
    if (seat := next((seat for seat in table.open_seats if seat // size == team), None)) is None:
        raise Rejected(ErrorCode.TABLE_FULL, "every seat of that team is taken: join the other")
    return seat


def _missed(table: Table, result: MatchEnded) -> str:
    """For the player of a seat that was never taken."""
    won = f"it went to {' and '.join(map(table.name, result.winners))}" if result.winners else "it is a draw"
    outcomes = {Ending.NO_RESULT: "it has no result", Ending.ALL_LOST: "every player has a loss"}
    if result.ending is Ending.ABANDONED:
        return "this table closed before you took your seat"
    if result.ending is Ending.NO_SHOW:
        return "you did not take your seat in time, and have lost this match"
    by = "by a concession" if result.ending is Ending.CONCEDED else "by a judge"
    return f"this match was decided {by} before you took your seat: {outcomes.get(result.ending, won)}"


def check_host_is_there(table: Table, invitation: str) -> None:
    """A friend who has been invited may sit down and wait."""
    if table.host_away and not is_invited(table, invitation):
        raise Rejected(ErrorCode.NOT_NOW, "this table's host is away: it can be joined again when they are back")


def is_invited(table: Table, invitation: str) -> bool:
    invitations = table.invitation, *(reserved.invitation for reserved in table.reserved.values())
    return any(_same(invitation, each) for each in invitations)


def distinct_name(table: Table, name: str) -> str:
    """With a number after it, if it could be taken for somebody else's at that table."""
    others = [*map(table.name, range(len(table.seats))), *(reserved.name for reserved in table.reserved.values())]
    seen = {look for other in others for look in looks(other)}
    numbered = (f"{name[: MAX_NAME - 5]} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if seen.isdisjoint(looks(each)))


def take_seat(
    table: Table, seat: Seat, request: TakeSeat, deck: PlayableDeck | None, token: str, player: str | None
) -> SeatTaken:
    """The deck is None if the seat comes with its own."""
    reserved = table.reserved.get(seat)
    only_against_bots = table.seats.count(None) == 1 and not table.people
    stops = checked(request.stops or Stops(pass_when_idle=only_against_bots, spare_colors=only_against_bots))
    name = (reserved and reserved.name) or one_line(request.name, "a name")
    title = " ".join(deck.name.split()) if deck and deck.titled else ""
    if reserved and reserved.setup:
        setup = replace(reserved.setup, name=name, stops=stops)
        cards, sideboard, rules = reserved.cards, reserved.sideboard, reserved.checked_by
    else:
        deck = deck or PlayableDeck(name, (), ())
        setup, cards, sideboard, rules = deck.setup(name, stops), deck.cards, deck.sideboard, RULES_VERSION
    return SeatTaken(seat, setup, token_hash(token), cards, sideboard, player, checked_by=rules, title=title)


def _invitation() -> str:
    return secrets.token_urlsafe(16)


def _same(given: str, invitation: str) -> bool:
    return secrets.compare_digest(given.encode(), invitation.encode())
