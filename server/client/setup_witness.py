"""A seat's side of the trust before each game: it gives a nonce only for the deck and the table that it agreed to."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec.structs import replace

from domain.events.values import Stops
from server.model.table_facts import Settings, Stage
from server.protocol.frames import Reply, Request
from server.protocol.table import GiveNonce, Invited, OwnDeck, PledgeNonce, Seated, TableCreated, TableStatus
from server.trust.secret import pledge_of
from server.trust.signing import is_genuine
from server.trust.statements import Commitment, Decklist, Seating, SentList, Signed, Statement, TableRules
from server.trust.terms import breaches, seating_breaches

S = TypeVar("S", bound=Statement)
_Terms: TypeAlias = tuple[str, Settings]
"""A table's format and settings."""


class Dishonest(Exception):
    """The host said something that contradicts what this client did or was told."""


def opened(signed: Signed, kind: type[S]) -> S:
    if not is_genuine(signed):
        raise Dishonest(f"the {kind.__name__.lower()}'s signature is false")
    return msgspec.json.decode(signed.text, type=kind)


@dataclass
class _Nonce:
    text: str
    given_for: Signed | None = None
    """The host then knows it, so it must never go into another commitment."""


class SetupWitness:
    def __init__(self, kept: list[Signed], elsewhere: list[str]) -> None:
        self._kept, self._elsewhere = kept, elsewhere
        self._requests: dict[str, dict[str, Any]] = {}
        """The latest of each type."""
        self._offered: dict[str, _Terms] = {}
        """By table: those that this client asked for, or was invited to."""
        self._shown: _Terms | None = None
        """Those of the table that it is at."""
        self._ordered: dict[str, _Terms | None] = {}
        """By the type of each request for a new table that has had none yet, latest last. The host chooses a fork's."""
        self._seating: tuple[Signed, Seating] | None = None
        self._seated: Seated | None = None
        """Unless this client has gone to another table or seat since."""
        self._decks: list[list[str]] = []
        """The last deck that the host confirmed and those that this client has sent since, each sorted."""
        self._nonces: dict[tuple[str, int], _Nonce] = {}
        """By the table and the number of its games that came before."""

    def sent(self, fields: dict[str, Any]) -> None:
        self._requests[fields["type"]] = fields
        if fields["type"] == "join" and (seated := self._seated):
            back = fields["table"] == seated.table and fields.get("token") in (None, seated.token)
            self._seated = seated if back else None
        if fields["type"] in ("take_seat", "leave_seat"):
            self._seated = None
        if fields["type"] == "sideboard" and fields.get("main"):
            self._decks.append(sorted(fields["main"]))
        self._note_order(fields)

    def _note_order(self, fields: dict[str, Any]) -> None:
        self._ordered.pop(kind := fields["type"], None)
        if kind == "create_table":
            with suppress(msgspec.ValidationError):  # The host refuses it, and says why.
                settings = msgspec.convert(fields.get("settings", {}), Settings)
                self._ordered[kind] = fields.get("format", "casual"), settings
        elif kind == "rematch" and fields.get("wanted", True):
            self._ordered[kind] = self._shown
        elif kind == "fork":
            self._ordered[kind] = None

    def see(self, reply: Reply) -> Request | None:
        match reply:
            case TableCreated() if self._ordered:
                if terms := self._ordered.popitem()[1]:
                    self._offered[reply.table] = terms
            case Invited():
                self._offered[reply.table] = reply.format, reply.settings
            case Seated():
                self._seated = reply
                if reply.seating:  # Release 0.1.0 signs none.
                    self._sit(reply, reply.seating)
            case OwnDeck() if sorted(reply.main) in self._decks:
                del self._decks[: self._decks.index(sorted(reply.main))]
            case TableStatus() if reply.you is not None:
                self._shown = reply.format, reply.settings
                if reply.seating:
                    self._renew(reply.seating)
                return self._part_in_shuffles(reply, reply.you)
        return None

    def _sit(self, seated: Seated, signed: Signed) -> None:
        seating = opened(signed, Seating)
        # One from an earlier stay in the same seat no longer binds the host.
        if self._seating and (self._seating[1].table, self._seating[1].seat) == (seated.table, seated.seat):
            self._kept.remove(self._seating[0])
        self._kept.append(signed)
        self._seating, self._decks = (signed, seating), [sorted(seating.deck)]
        sent = msgspec.convert(self._requests.get("take_seat", {}).get("deck"), str | SentList | None)
        if (seating.table, seating.seat, seating.sent) != (seated.table, seated.seat, sent):
            raise Dishonest("the host signed for another deck than the one that was sent")
        if seating.stops != msgspec.convert(self._requests.get("take_seat", {}).get("stops"), Stops | None):
            raise Dishonest("the host signed for other stops than the ones that were sent")
        if seated.table in self._offered:
            format, settings = self._offered[seated.table]
            # The table may have allowed assisted cards since, which the request can agree to.
            if seating.rules.assisted and self._requests.get("take_seat", {}).get("assisted"):
                settings = replace(settings, assisted=True)
            _check_rules(seating.rules, format, settings)

    def _renew(self, signed: Signed) -> None:
        if self._seating is None or self._seating[0] == signed:
            return
        (old, agreed), renewed = self._seating, opened(signed, Seating)
        if (renewed.table, renewed.seat) != (agreed.table, agreed.seat):
            return
        asked_for = self._requests.get("allow_assisted", {}).get("seating", {}).get("text") == old.text
        if not asked_for or signed.key != old.key or renewed != agreed.with_assisted():
            raise Dishonest("the host changed the terms that this seat agreed to")
        self._kept[self._kept.index(old)] = signed
        self._seating = signed, renewed

    def _part_in_shuffles(self, status: TableStatus, seat: int) -> Request | None:
        upcoming = status.table, len(status.games)
        nonce = self._nonces.get(upcoming)
        if status.seats[seat].pledge_due:
            if nonce is None or nonce.given_for:
                nonce = self._nonces[upcoming] = _Nonce(secrets.token_hex(32))
            return PledgeNonce(pledge_of(nonce.text))
        if status.stage is Stage.PLAYING and (used := self._nonces.pop((status.table, len(status.games) - 1), None)):
            if used.text != (given := status.seats[seat].nonce):
                self._elsewhere.append(f"the nonce {given}" if given else "a game without this seat's nonce")
        elif status.stage is Stage.SHUFFLING and status.commitment:
            committed = self._agreed(status, status.commitment)
            if nonce and nonce.given_for not in (None, status.commitment):
                raise Dishonest("the host made another commitment after it had this seat's nonce")
            if nonce and committed.seats[seat].pledge == pledge_of(nonce.text):
                nonce.given_for = status.commitment
                return GiveNonce(nonce.text)
        return None

    def _agreed(self, status: TableStatus, signed: Signed) -> Commitment:
        committed = opened(signed, Commitment)
        found = list(breaches(committed))
        if seated := self._seated:
            if (seated.table, seated.seat) != (status.table, status.you):
                found.append("the host has moved this client to another seat than it took")
            elif not seated.seating and any(each.seating for each in committed.seats[seated.seat : seated.seat + 1]):
                found.append("the commitment names a seating that the host did not show")
        if self._seating and (self._seating[1].table, self._seating[1].seat) == (status.table, status.you):
            found += seating_breaches(committed, *self._seating)
        if place := committed.match:
            _check_rules(place.rules, status.format, status.settings)
            wins = tuple(seat.wins for seat in status.seats)
            if (committed.game, place.number, place.wins) != (status.game, len(status.games) + 1, wins):
                found.append("the commitment is not for this match's next game")
            if place.number > 1:
                self._note_deck(status)
        if (committed.terms.assisted, bool(committed.terms.clocks)) != (status.assisted, bool(status.settings.clock)):
            found.append("the host committed to other terms than the table's")
        if found:
            raise Dishonest(found[0])
        return committed

    def _note_deck(self, status: TableStatus) -> None:
        listed = status.decklist and opened(status.decklist, Decklist)
        if not (status.decklist and listed) or (listed.game, listed.seat) != (status.game, status.you):
            raise Dishonest("the host did not say which deck it has committed to")
        if status.decklist not in self._kept:
            self._kept.append(status.decklist)
            deck = sorted(listed.deck)
            if self._decks and deck not in self._decks:
                self._elsewhere.append("a change of deck")
            self._decks = [deck]


def _check_rules(rules: TableRules, format: str, settings: Settings) -> None:
    clock = (settings.clock.time, settings.clock.increment) if settings.clock else (None, 0)
    if (rules.format, rules.best_of, rules.assisted, rules.house_rules, rules.time, rules.increment) != (
        format,
        settings.best_of,
        settings.assisted,
        settings.house,
        *clock,
    ):
        raise Dishonest("the host signed for other terms than the table's")
