"""The table aggregate: who sits where, and the games of their match."""

import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar

from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.cards.house_rules import NO_HOUSE_RULES
from domain.events.inputs import Fork, Start
from domain.events.terms import Seat
from domain.events.values import Card
from server.model import table_facts as facts
from server.model.aggregate import Aggregate
from server.model.judge_calls import JudgeCalls, JudgingFact
from server.model.records import Fact
from server.model.table_facts import Settings, Stage
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.statements import TableRules

_NEVER_RESTORED = facts.Restored("", "")


def is_rated(settings: Settings, players: Iterable[str | None], *, assisted: bool, forked: bool) -> bool:
    """As far as the seats have been taken. A bot has no player, nor has a client that did not identify itself."""
    return not (assisted or forked) and settings.house == NO_HOUSE_RULES and all(players)


def token_hash(token: str) -> str:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass
class TableGame:
    """What a table knows of one of its games."""

    committed: facts.GameCommitted
    rules: tuple[str, ...]
    nonces: list[str | None]
    people: list[Seat]
    pledges: dict[Seat, str]
    started: int | None = None
    sealed: facts.GameSealed | None = None
    last_failure: int = 0
    """The number of the latest move that the engine failed on."""
    suspect: str | None = None
    restored: bool = False
    """Its secret may be public, so it must end."""
    cut_short: bool = False
    """A judge ended the match while it was being played."""

    @property
    def id(self) -> str:
        return self.committed.game

    @property
    def outcome(self) -> tuple[Seat, ...] | None:
        """Its winners, empty for a draw. None if it was not finished, and so does not count in the match."""
        return self.sealed.winners if self.sealed and not self.cut_short else None

    @property
    def nonces_due(self) -> list[Seat]:
        return [seat for seat in self.pledges if self.nonces[seat] is None]

    @property
    def secret(self) -> Secret:
        return Secret.from_hex(self.committed.secret)

    def signer(self, host: Signer) -> Signer:
        return host.after(self.committed.commitment, self.committed.spare_key)


@dataclass
class Table(Aggregate):
    prefix: ClassVar[str] = "table/"
    opened: int = 0
    invitation: str = ""
    format: DeckFormat = DeckFormat.CASUAL
    settings: Settings = field(default_factory=Settings)
    tournament: str | None = None
    paired: facts.Paired | None = None
    arrive_by: int | None = None
    round_ends: int | None = None
    delayed_until: int = 0
    """The end of the last outage that its round has allowed for."""
    time_called: facts.TimeCalled | None = None
    missed: set[Seat] = field(default_factory=set)
    fork: Fork | None = None
    seats: list[facts.SeatTaken | None] = field(default_factory=list)
    """Each with the deck that it plays next."""
    people: list[Seat] = field(default_factory=list)
    """The seats that are taken, but not by bots."""
    bots: dict[Seat, facts.SeatTaken] = field(default_factory=dict)
    """As they sat down, before any sideboarding."""
    arrivals: list[Seat] = field(default_factory=list)
    """The same seats as `people`, in the order in which they were taken."""
    removed: set[str] = field(default_factory=set)
    """The players whom its host has removed."""
    erased: set[str] = field(default_factory=set)
    reserved: dict[Seat, facts.SeatReserved] = field(default_factory=dict)
    attended: bool = False
    assisted: bool = False
    assisted_asked: bool = False
    assisted_allowed: facts.AssistedAllowed | None = None
    """If the table was made without assisted cards, and allowed them later."""
    games: list[TableGame] = field(default_factory=list)
    ready: set[Seat] = field(default_factory=set)
    """Who has sideboarded since the last game."""
    pledges: dict[Seat, str] = field(default_factory=dict)
    """For the next game."""
    result: facts.MatchEnded | None = None
    chat: list[facts.Said] = field(default_factory=list)
    judge_calls: JudgeCalls = field(default_factory=JudgeCalls)
    restored: facts.Restored = _NEVER_RESTORED

    @property
    def game(self) -> TableGame | None:
        return self.games[-1] if self.games else None

    @property
    def match_over(self) -> bool:
        return self.result is not None

    @property
    def stage(self) -> Stage:
        if self.result:
            return Stage.OVER
        if not self.games:
            return Stage.SEATING
        game = self.games[-1]
        return Stage.SIDEBOARDING if game.sealed else Stage.SHUFFLING if game.started is None else Stage.PLAYING

    @property
    def pledges_due(self) -> list[Seat]:
        """They are asked for only when the next game is near, as a device must keep its nonce until then."""
        near = self.stage is Stage.SIDEBOARDING or (self.stage is Stage.SEATING and None not in self.seats)
        return [seat for seat in self.people if near and seat not in self.pledges]

    @property
    def open_seats(self) -> list[Seat]:
        """Those that the table's own invitation is for."""
        return [seat for seat, taken in enumerate(self.seats) if taken is None and seat not in self.reserved]

    @property
    def host(self) -> Seat | None:
        """Until the first game, the person who has sat there longest. An organiser's table has none."""
        return self.arrivals[0] if self.arrivals and self.stage is Stage.SEATING and not self.tournament else None

    @property
    def host_away(self) -> bool:
        """Somebody has sat down at a listed table and gone."""
        return self.settings.listed and self.stage is Stage.SEATING and bool(self.people) and not self.attended

    @property
    def may_allow_assisted(self) -> bool:
        """A seating binds the table's rules, so they can change only while nobody else has one."""
        arranged = self.tournament or self.fork or self.settings.assisted
        return not arranged and self.stage is Stage.SEATING and len(self.people) == 1 and bool(self.open_seats)

    @property
    def rated(self) -> bool:
        players = (taken.player for taken in self.seats if taken)
        unplayed = self.match_over and not self.games
        return not unplayed and is_rated(self.settings, players, assisted=self.assisted, forked=self.fork is not None)

    @property
    def forked_from(self) -> str | None:
        return self.fork.game if self.fork else None

    @property
    def rules(self) -> TableRules:
        return self.settings.rules(len(self.seats), self.format, self.forked_from)

    def game_id(self, number: int) -> str:
        return f"{self.id}-{number}{self.restored.suffix}"

    def cards_for(self, start: Start) -> list[Card]:
        """One for each name, since two decks may bring a card in different wordings."""
        names = {name for s in start.seats for name in (*s.deck, *s.commanders, *s.sideboard, s.companion)}
        brought = (card for taken in self.seats if taken for card in taken.cards)
        return list({card.name: card for card in brought if card.name in names}.values())

    def deck_locked(self, seat: Seat) -> bool:
        return self.fork is not None or (seat in self.reserved and self.reserved[seat].setup is not None)

    def name(self, seat: Seat) -> str:
        return taken.setup.name if (taken := self.seats[seat]) else ""

    def wins(self, seat: Seat) -> int:
        return sum(seat in (game.outcome or ()) for game in self.games)

    def seat_of(self, token: str) -> Seat | None:
        digest = token_hash(token)
        return next((s.seat for s in self.seats if s and hmac.compare_digest(s.token_hash or "", digest)), None)

    def seat_of_player(self, player: str | None) -> Seat | None:
        return next((s.seat for s in self.seats if s and player and s.player == player), None)

    def apply(self, fact: Fact) -> None:
        match fact:
            case facts.TableOpened():
                self.opened, self.invitation, self.format = fact.at, fact.invitation, fact.format
                self.settings, self.tournament, self.seats = fact.settings, fact.tournament, [None] * fact.seats
                self.assisted, self.fork = fact.settings.assisted, fact.fork
                self.paired, self.round_ends = fact.paired, fact.paired.round_ends if fact.paired else None
            case facts.PlayersFound():
                self.arrive_by = fact.arrive_by
            case facts.SeatMissed():
                self.missed.add(fact.seat)
            case facts.RoundEndMoved():
                self.round_ends = fact.ends
            case facts.RoundDelayed() if self.paired:
                self.paired = replace(self.paired, arrive_by=fact.moved(self.paired.arrive_by))
                self.round_ends, self.delayed_until = self.round_ends and fact.moved(self.round_ends), fact.until
            case facts.TimeCalled():
                self.time_called = fact
            case facts.SeatReserved():
                self.reserved[fact.seat] = fact
            case facts.SeatTaken():
                self._seat(fact.seat, fact)
            case facts.SeatLeft():
                if fact.removed and (left := self.seats[fact.seat]) and left.player:
                    self.removed.add(left.player)
                self._seat(fact.seat, None)
                self.pledges.clear()
            case facts.AssistedAsked():
                self.assisted_asked = True
            case facts.AssistedAllowed() if taken := self.seats[fact.seat]:
                self.settings, self.assisted, self.assisted_allowed = replace(self.settings, assisted=True), True, fact
                self.seats[fact.seat] = replace(taken, seating=fact.seating.digest())
            case facts.NoncePledged():
                self.pledges[fact.seat] = fact.pledge
            case facts.AttendanceChanged():
                self.attended = fact.attended
            case facts.GameCommitted():
                self.games.append(TableGame(fact, (fact.rules,), [None] * len(self.seats), self.people, self.pledges))
                self.ready, self.pledges = set(), {}
            case facts.NonceGiven():
                self.games[-1].nonces[fact.seat] = fact.nonce
            case facts.GameStarted():
                self.games[-1].started = fact.at
            case facts.RulesChanged():
                self.games[-1].rules += (fact.rules,)
            case facts.Restored():
                self.restored, self.pledges = fact, {}
                self.games = [game for game in self.games if game.started]
                if self.game and not self.game.sealed:
                    self.game.restored = True
            case facts.MoveFailed():
                self.games[-1].last_failure, self.games[-1].suspect = fact.number, fact.suspect
            case facts.WentAssisted():
                self.assisted = True
            case facts.GameSealed():
                self.games[-1].sealed = fact
            case facts.Sideboarded() if taken := self.seats[fact.seat]:
                self.seats[fact.seat] = replace(taken, setup=fact.setup, sideboard=fact.sideboard)
                self.ready = self.ready | {fact.seat} if fact.ready else self.ready - {fact.seat}
            case facts.MatchEnded():
                self.result = fact
                self.games = [game for game in self.games if game.started]
            case facts.Said():
                speaker = self.seats[fact.seat]
                self.chat.append(replace(fact, player=speaker.player if speaker else None))
            case facts.PlayerErased():
                self.erased.add(fact.player)
            case JudgingFact():
                self.judge_calls.apply(fact)
                if fact.ends_match and self.stage is Stage.PLAYING:
                    self.games[-1].cut_short = True

    def _seat(self, seat: Seat, taken: facts.SeatTaken | None) -> None:
        self.seats[seat] = taken
        if taken and taken.token_hash is None:
            self.bots[seat] = taken
        self.people = [each.seat for each in self.seats if each and each.token_hash]
        self.arrivals = [each for each in dict.fromkeys([*self.arrivals, seat]) if each in self.people]
