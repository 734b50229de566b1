"""The decisions that come before a game: each checks a request and returns the facts to store."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Sequence

from domain.cards.formats import DeckFormat
from domain.events.inputs import Start
from domain.events.terms import Seat
from domain.events.values import Stops
from domain.rules.engine import RULES_VERSION
from server.bots.bot import BOT_STOPS
from server.contenders import Contender
from server.protocol.errors import ErrorCode, Rejected
from server.protocol.requests import TakeSeat
from server.rooms.host import now
from server.store.records import GameCommitted, NonceGiven, SeatTaken, TableFact, TableOpened
from server.store.table import Table, token_hash
from server.trust.secret import Secret
from server.trust.signing import Signer

_REORDERS_TEXT = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})


def open_table(format: DeckFormat, bots: Sequence[Contender | None]) -> list[TableFact]:
    """For each seat, its bot's deck; None leaves it open."""
    facts: list[TableFact] = [TableOpened(now(), len(bots), secrets.token_urlsafe(16), format)]
    named: Counter[str] = Counter()
    for seat, deck in enumerate(bots):
        if deck:
            title = _display_name(deck.name)
            named[title] += 1
            name = f"{title} bot" + (f" {named[title]}" if named[title] > 1 else "")
            facts.append(SeatTaken(seat, deck.setup(name, BOT_STOPS), None, deck.cards))
    return facts


def check_invitation(table: Table, invitation: str) -> None:
    if not secrets.compare_digest(invitation.encode(), table.invitation.encode()):
        raise Rejected(ErrorCode.BAD_INVITATION, "that is not this table's invitation")
    if None not in table.seats:
        raise Rejected(ErrorCode.TABLE_FULL, "every seat at this table is taken")


def take_seat(table: Table, request: TakeSeat, deck: Contender, token: str) -> SeatTaken:
    check_invitation(table, request.invitation)
    only_against_bots = table.seats.count(None) == 1 and not table.people
    stops = checked(request.stops or Stops(pass_when_idle=only_against_bots))
    setup = deck.setup(_display_name(request.name), stops)
    return SeatTaken(table.seats.index(None), setup, token_hash(token), deck.cards)


def commit_game(table: Table, signer: Signer) -> GameCommitted:
    game, secret = f"{table.id}-{len(table.games) + 1}", Secret.draw()
    start = Start(tuple(taken.setup for taken in table.seats if taken), table.format.rules)
    commitment = signer.sign(secret.commit(game, RULES_VERSION, start, table.people))
    return GameCommitted(game, secret.hex(), RULES_VERSION, start, commitment)


def give_nonce(table: Table, seat: Seat, nonce: str) -> NonceGiven:
    if table.game is None:
        raise Rejected(ErrorCode.NOT_NOW, "a nonce comes after the commitment, which comes when every seat is taken")
    if table.game.nonces[seat] is not None:
        raise Rejected(ErrorCode.NOT_NOW, "this seat has already given its nonce")
    return NonceGiven(seat, nonce)


def checked(stops: Stops) -> Stops:
    """Without repeats, so that a client cannot pad the log."""
    if any(len(set(steps)) < len(steps) for steps in (stops.own_turn, stops.other_turns)):
        raise Rejected(ErrorCode.MALFORMED, "a list of stops names each step at most once")
    return stops


def _display_name(text: str) -> str:
    name = " ".join(text.split())
    if not name or any(unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in _REORDERS_TEXT for c in name):
        raise Rejected(ErrorCode.MALFORMED, "a name cannot be blank or hold control characters")
    return name
