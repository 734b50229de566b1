"""Creating a table, coming to it and leaving one's seat."""

import logging
import secrets
from itertools import cycle

from msgspec.structs import replace

from server.cards.starters import starters_for
from server.model.account import Account
from server.model.table import Table
from server.model.table_facts import AssistedAllowed, AssistedAsked, Ending, SeatLeft
from server.protocol import table as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.host import Host, in_lobby
from server.services.people import SIGNED_OUT, claimants, current, usable_name
from server.services.tables import removing, restoring, rights, seating
from server.services.tables.hosting import stored_table
from server.services.tables.match import Match, at_table
from server.services.tables.receipts import proves_lost_moves, sign_seating
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.statements import Seating
from server.trust.tape import parse

log = logging.getLogger(__name__)


@in_lobby
async def create_table(host: Host, client: Client, request: wire.CreateTable) -> None:
    if any(plan.deck is not None and not plan.bot for plan in request.seats):
        raise Rejected(ErrorCode.MALFORMED, "only a bot's seat names a deck: a person chooses one with take_seat")
    levels = {seat: plan.level for seat, plan in enumerate(request.seats) if plan.level}
    if not all(request.seats[seat].bot for seat in levels):
        raise Rejected(ErrorCode.MALFORMED, "only a bot's seat has a level")
    decks, format, settings = host.decks, request.format, request.settings
    await decks.check_house_rules(settings.house)
    starters = list(starters_for(format.rules))
    dealt = cycle(secrets.SystemRandom().sample(starters, len(starters)))
    choices = [(next(dealt) if plan.deck is None else plan.deck) if plan.bot else None for plan in request.seats]
    bots = [None if choice is None else await decks.playable_deck(choice, format, settings) for choice in choices]
    table = seating.open_table(format, settings, bots, levels=levels)
    await host.committer.commit(table)
    client.send(encode(wire.TableCreated(table.id, table.invitation)))


@in_lobby
async def read_invitation(host: Host, client: Client, request: wire.ReadInvitation) -> None:
    client.send(encode(_invited(await stored_table(host, request.table), client, request.invitation)))


def _invited(table: Table, client: Client, invitation: str) -> wire.Invited:
    you = table.seat_of_player(client.player)
    seat = seating.invited_seat(table, invitation, client.player) if you is None else you
    names = tuple(taken.setup.name if taken else None for taken in table.seats)
    name = table.reserved[seat].name if seat in table.reserved else ""
    notes = table.may_allow_assisted, table.assisted_asked, table.host_away, table.rated
    return wire.Invited(table.id, table.format, table.settings, names, name, table.deck_locked(seat), you, *notes)


@at_table
async def ask_assisted(match: Match, client: Client, request: wire.AskAssisted) -> None:
    table = match.table
    seating.invited_seat(table, request.invitation)
    if not (table.assisted_asked or table.settings.assisted):
        _check_may_allow_assisted(table)
        await match.store(AssistedAsked())
    client.send(encode(_invited(table, client, request.invitation)))


@at_table
async def allow_assisted(match: Match, client: Client, request: wire.AllowAssisted) -> None:
    table, seat = match.table, match.seat_of(client)
    if table.settings.assisted:
        match.tell_status()
        return
    _check_may_allow_assisted(table)
    # The list as it was sent is not stored, so the new seating is made from the old one.
    if not (taken := table.seats[seat]) or taken.seating != request.seating.digest():
        raise Rejected(ErrorCode.MALFORMED, "that is not the seating that you were given")
    renewed = parse(request.seating.text, Seating, "the seating").with_assisted()
    await match.store(AssistedAllowed(seat, match.host.signer.sign(renewed)))


def _check_may_allow_assisted(table: Table) -> None:
    if not table.may_allow_assisted:
        raise Rejected(ErrorCode.NOT_NOW, "assisted cards can be allowed only while the host waits alone for players")


@at_table
async def take_seat(match: Match, client: Client, request: wire.TakeSeat) -> None:
    table = match.table
    if (seat := table.seat_of_player(client.player)) is None:
        seat = seating.invited_seat(table, request.invitation, client.player, request.team)
        seating.check_host_is_there(table, request.invitation)
        if table.version - len(table.chat) > seating.MOST_CHANGES:
            raise Rejected(ErrorCode.TABLE_FULL, "this table's seats have changed hands too often: open another")
        if table.assisted_allowed and not request.assisted:
            raise Rejected(ErrorCode.NOT_NOW, "this table now allows assisted cards: take the seat again if you agree")
        store, reserved = match.host.store, table.reserved.get(seat)
        if not reserved:
            await removing.check_welcome(store, table, client.player)
        if not (name := reserved and reserved.name):
            name = seating.distinct_name(table, usable_name(store, request.name, client.player))
        locked = table.deck_locked(seat)
        if locked != (request.deck is None):
            cause = "this seat comes with its deck, so leave `deck` out" if locked else "a `deck` is needed"
            raise Rejected(ErrorCode.MALFORMED, cause)
        deck = None
        if request.deck is not None:
            deck = await match.host.decks.deck_for_a_room(client, request.deck, table.format, table.settings)
        token = secrets.token_urlsafe(32)
        taken = seating.take_seat(table, seat, replace(request, name=name), deck, token, client.player)
        account = await current(store, Account, client.player) if client.player else None
        if account and account.erased:
            raise Rejected(ErrorCode.SIGNED_OUT, SIGNED_OUT)
        taken = replace(
            taken,
            claimed=client.player in claimants(store, name),
            stranger=seat not in table.reserved and not seating.is_invited(table, request.invitation),
            sign_outs=account.sign_outs if account else 0,
        )
        statement = sign_seating(match.host.signer, table, seat, request, taken.setup)
        await match.store(replace(taken, seating=statement.digest()), tell=False)
        match.filled_at = now()
        client.send(encode(wire.Seated(table.id, seat, token, statement)))
    await match.admit(client, seat)


@at_table
async def join(match: Match, client: Client, request: wire.Join) -> None:
    viewpoint = rights.viewpoint_of(match.host.store, match.table, request.token, client.player)
    chain = match.game.chain if match.game else None
    if request.receipt and proves_lost_moves(request.receipt, match.host.signer, match.table, chain):
        log.warning("table %s has lost moves: stop the server and run `tapedeck store restored`", match.table.id)
        await restoring.discard_secrets(match, match.table.restored.restore)
    await match.admit(client, viewpoint)
    if request.token is not None and viewpoint != match.table.seat_of_player(client.player):
        match.members.tokens[client] = request.token


@at_table
async def leave_seat(match: Match, client: Client, request: wire.LeaveSeat) -> None:
    table, seat = match.table, match.seat_of(client)
    if table.match_over or any(game.started for game in table.games):
        raise Rejected(ErrorCode.NOT_NOW, "the match has begun, so it can only be conceded")
    if table.tournament and (len(table.seats) == 2 or table.games):
        raise Rejected(ErrorCode.FORBIDDEN, "an organiser gave you this seat: concede the match, or call a judge")
    if table.games or table.arrive_by or (table.people == [seat] and not table.tournament):
        await match.end((), Ending.ABANDONED)
        return
    await removing.vacate(match, SeatLeft(seat))
