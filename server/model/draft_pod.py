"""The aggregate of a draft or sealed event, from its empty seats until its decks go to a tournament."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

from domain.cards.facts import CardFacts
from domain.limited.draft import Draft, DraftRules
from domain.limited.packs import Cube, Pack, Supply
from server.model.aggregate import Aggregate
from server.model.records import Fact
from server.trust.draft_archive import PickMade
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.statements import Signed


class DraftStage(StrEnum):
    SEATING = "seating"
    SHUFFLING = "shuffling"
    """The host has committed, and waits for each person's nonce."""
    PICKING = "picking"
    BUILDING = "building"
    PLAYING = "playing"


class DraftOpened(Fact, frozen=True, tag="draft.opened"):
    at: int
    organiser: str | None
    secret: str
    rules: DraftRules
    supply: Supply
    cards: tuple[CardFacts, ...]
    """So that new card data never changes a draft."""
    left_out: tuple[str, ...]


class DrafterSeated(Fact, frozen=True, tag="draft.seated"):
    """They leave any other seat that they had."""

    player: str
    seat: int
    pledge: str


class DrafterLeft(Fact, frozen=True, tag="draft.left"):
    player: str


class DraftCommitted(Fact, frozen=True, tag="draft.committed"):
    """Bots have the seats that are still empty."""

    at: int
    commitment: Signed
    spare_key: str
    """Its private half."""


class DraftNonceGiven(Fact, frozen=True, tag="draft.nonce_given"):
    seat: int
    nonce: str


class PacksDealt(Fact, frozen=True, tag="draft.packs_dealt"):
    at: int
    packs: tuple[tuple[Pack, ...], ...]


class CardPicked(Fact, frozen=True, tag="draft.card_picked"):
    at: int
    pick: PickMade


class DeckBuilt(Fact, frozen=True, tag="draft.deck_built"):
    seat: int
    deck: tuple[str, ...] | None
    """None when its player takes it back to change it."""


class DraftRestored(Fact, frozen=True, tag="draft.restored"):
    """The store has gone back to a copy that ends here. The draft may have ended since, and shown its secret."""

    restore: str
    secret: str | None
    """A new one, unless the host has committed to the old."""


class PlayBegun(Fact, frozen=True, tag="draft.play_begun"):
    tournament: str
    first_entrant: int = 0
    """That of the first seat. The others follow."""


@dataclass
class Drafter:
    """Without a player it is a bot, or until the commitment an empty seat."""

    player: str | None = None
    pledge: str | None = None
    nonce: str | None = None
    deck: tuple[str, ...] | None = None
    asked_at: int = 0
    """When they were last given something to do."""


@dataclass
class DraftPod(Aggregate):
    prefix: ClassVar[str] = "draft/"
    opened: int = 0
    organiser: str | None = None
    secret: Secret = field(default_factory=lambda: Secret(b""))
    rules: DraftRules = field(default_factory=DraftRules)
    supply: Supply = field(default_factory=lambda: Cube("", ()))
    cards: dict[str, CardFacts] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    drafters: list[Drafter] = field(default_factory=list)
    commitment: Signed | None = None
    spare_key: str = ""
    packs: tuple[tuple[Pack, ...], ...] = ()
    draft: Draft | None = None
    picks: list[PickMade] = field(default_factory=list)
    tournament: str | None = None
    first_entrant: int = 0
    restore: str | None = None
    """The id of the latest that it has gone through."""
    foreseeable: bool = False
    """It was restored between its commitment and its last pick."""
    changes: int = 0
    """Of seats and decks, which people can make at will."""

    @property
    def stage(self) -> DraftStage:
        if self.draft is None:
            return DraftStage.SHUFFLING if self.commitment else DraftStage.SEATING
        if not self.draft.over:
            return DraftStage.PICKING
        return DraftStage.PLAYING if self.tournament else DraftStage.BUILDING

    @property
    def people(self) -> list[int]:
        return [seat for seat, drafter in enumerate(self.drafters) if drafter.player]

    def seat_of(self, player: str | None) -> int | None:
        return next((seat for seat in self.people if self.drafters[seat].player == player), None)

    def pool(self, seat: int) -> tuple[str, ...]:
        return tuple(self.draft.pools[seat]) if self.draft else ()

    def signer(self, host: Signer) -> Signer:
        assert self.commitment
        return host.after(self.commitment, self.spare_key)

    def is_awaited(self, seat: int) -> bool:
        drafter = self.drafters[seat]
        if self.draft is None:
            return bool(self.commitment and drafter.pledge and not drafter.nonce)
        return drafter.deck is None if self.draft.over else bool(self.draft.queues[seat])

    def apply(self, fact: Fact) -> None:
        match fact:
            case DraftOpened():
                self.opened, self.organiser, self.secret = fact.at, fact.organiser, Secret.from_hex(fact.secret)
                self.rules, self.supply, self.left_out = fact.rules, fact.supply, fact.left_out
                self.cards = {card.name: card for card in fact.cards}
                self.drafters = [Drafter() for _ in range(fact.rules.seats)]
            case DrafterSeated() | DrafterLeft():
                self.changes += 1
                if (seat := self.seat_of(fact.player)) is not None:
                    self.drafters[seat] = Drafter()
                if isinstance(fact, DrafterSeated):
                    self.drafters[fact.seat] = Drafter(fact.player, fact.pledge)
            case DraftCommitted():
                self.commitment, self.spare_key = fact.commitment, fact.spare_key
                self._ask_all(fact.at)
            case DraftNonceGiven():
                self.drafters[fact.seat].nonce = fact.nonce
            case PacksDealt():
                self.packs, self.draft = fact.packs, Draft(self.rules.kind, fact.packs)
                self._ask_all(fact.at)
            case CardPicked():
                self._pick(fact)
            case DeckBuilt():
                self.changes += self.drafters[fact.seat].deck is not None
                self.drafters[fact.seat].deck = fact.deck
            case DraftRestored():
                self.restore, self.secret = fact.restore, Secret.from_hex(fact.secret) if fact.secret else self.secret
                self.foreseeable |= self.stage in (DraftStage.SHUFFLING, DraftStage.PICKING)
            case PlayBegun():
                self.tournament, self.first_entrant = fact.tournament, fact.first_entrant

    def _ask_all(self, at: int) -> None:
        for drafter in self.drafters:
            drafter.asked_at = at

    def _pick(self, fact: CardPicked) -> None:
        assert self.draft
        for seat, drafter in enumerate(self.drafters):
            if seat == fact.pick.seat or not self.draft.queues[seat]:
                drafter.asked_at = fact.at
        self.draft.pick(fact.pick.seat, fact.pick.card)
        self.picks.append(fact.pick)
