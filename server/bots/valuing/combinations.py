"""How near a player is to the combination that their deck is built for.

Two kinds can be read from the cards' text. An *enabler* puts a far dearer permanent, its *payload*, onto the
battlefield from the hand or the graveyard. A storm deck needs a lot of mana in one turn, and a card to spend it on.
"""

from collections import Counter
from collections.abc import Container, Iterator
from functools import lru_cache

from msgspec import Struct

from domain.abilities import filters
from domain.abilities.node import Filter
from domain.events.terms import ObjectId, Seat, Zone
from domain.events.values import Characteristics
from domain.state.state import State
from server.bots.valuing.traits import traits

_BEST, _SAVED_FOR_ONE = 1.5, 3
"""The most that a combination counts, and the mana that it must save to count 1."""
_LEAST_PAYLOAD = 4
_STILL_TO_DISCARD = 0.45
"""How much a payload counts while it is in the hand, if it has to be in the graveyard."""
_CARDS_TO_COME, _OF_THOSE_SEEN, _BEST_CHANCE = 2.5, 0.6, 0.7
"""A missing part counts by the chance of meeting it among the next few cards."""
_STORM_DECK, _STORM_MANA, _FOR_AN_UNSEEN_CARD = 8, 8, 0.7
"""Cards that make mana once; the mana for a good turn; and what a card of such a deck adds to it."""
_FINISHER_ALONE, _FOR_A_SECOND_START = 0.6, 0.15


class _Pair(Struct, frozen=True):
    enabler: Characteristics
    payload: Characteristics
    zone: Zone
    """Where the payload has to be."""


class _Deck(Struct, frozen=True):
    pairs: tuple[_Pair, ...]
    has_finisher: bool


class Combinations:
    def __init__(self, state: State, seat: Seat, mana: int, unseen: Container[ObjectId] = ()) -> None:
        """`mana` is what they make in a turn. Cards drawn from among `unseen` could be any in the library."""
        player, objects = state.players[seat], state.objects
        self._mana = mana
        self._library, self._hand = [objects[id].now for id in player.library], list[Characteristics]()
        for card in map(objects.__getitem__, player.hand):
            (self._library if card.id in unseen or card.was in unseen else self._hand).append(card.now)
        self._drawn = len(player.hand) - len(self._hand)
        self._graveyard = [objects[id].now for id in player.graveyard]
        self._permanents = [obj.now for obj in map(objects.__getitem__, state.battlefield) if obj.controller == seat]
        self._commanders = [obj.now for obj in map(objects.__getitem__, state.command) if obj.controller == seat]
        cards = [*self._library, *self._hand, *self._graveyard, *self._permanents, *self._commanders]
        deck = _deck(frozenset((*cards, *(state.cards[name].faces[0] for name in player.sideboard))))
        self._pairs = deck.pairs
        self.storms = deck.has_finisher and sum(traits(card).burst > 0 for card in cards) >= _STORM_DECK
        self.exist = bool(self._pairs) or self.storms
        self._copies = Counter(self._library if self.exist else ())

    def progress(self) -> float:
        """From 0 to about 1.5."""
        return self._progress(self._hand, self._graveyard)

    def gain(self, card: Characteristics, origin: Zone | None, to: Zone | None) -> float:
        """From moving a card. Only the hand and the graveyard matter."""
        if not self.exist:
            return 0
        zones = {Zone.HAND: self._hand.copy(), Zone.GRAVEYARD: self._graveyard.copy()}
        if origin in zones and card in zones[origin]:
            zones[origin].remove(card)
        if to in zones:
            zones[to].append(card)
        return self._progress(zones[Zone.HAND], zones[Zone.GRAVEYARD]) - self.progress()

    def _progress(self, hand: list[Characteristics], graveyard: list[Characteristics]) -> float:
        return max((self._storm(hand) if self.storms else 0, *self._cheating(hand, graveyard)))

    def _cheating(self, hand: list[Characteristics], graveyard: list[Characteristics]) -> Iterator[float]:
        if not self._pairs:
            return
        ready = {*hand, *self._commanders, *(card for card in self._permanents if traits(card).cheats_again)}
        enablers = self._chance({pair.enabler for pair in self._pairs}, hand)
        payloads = self._chance({pair.payload for pair in self._pairs}, hand)
        for pair in self._pairs:
            price, from_hand = traits(pair.enabler).cost, pair.zone is Zone.HAND
            if not from_hand and pair.payload in graveyard:
                placed = 1.0
            else:  # There is nothing to gain if they could as well cast it.
                price = max(price, self._mana)
                placed = (1 if pair.payload in hand else payloads) * (1 if from_hand else _STILL_TO_DISCARD)
            size = min(_BEST, (traits(pair.payload).cost - price) / _SAVED_FOR_ONE)
            yield size * placed * (1 if pair.enabler in ready else enablers)

    def _storm(self, hand: list[Characteristics]) -> float:
        cards = list(map(traits, hand))
        mana = self._mana + any(card.land for card in cards) + _FOR_AN_UNSEEN_CARD * self._drawn
        mana += sum(card.burst or (card.mana * (not card.cost and not card.land)) for card in cards)
        mana += sum(traits(card).stored_mana for card in self._permanents)
        if starts := sum(card.starts_a_storm for card in cards):
            action = 1 - _FOR_A_SECOND_START * (starts == 1)
        else:
            action = self._chance({card for card in self._copies if traits(card).starts_a_storm}, hand)
            action = max(action, _FINISHER_ALONE * any(card.finisher for card in cards))
        return _BEST * action * min(1, mana / _STORM_MANA)

    def _chance(self, cards: set[Characteristics], hand: list[Characteristics]) -> float:
        seen = _CARDS_TO_COME + self._drawn + _OF_THOSE_SEEN * sum(traits(card).sees for card in hand)
        share = sum(self._copies[card] for card in cards) / max(len(self._library), 1)
        return _BEST_CHANCE * (1 - float((1 - share) ** seen))


@lru_cache(2**8)
def _deck(cards: frozenset[Characteristics]) -> _Deck:
    dear = [card for card in cards if traits(card).permanent and traits(card).cost >= _LEAST_PAYLOAD]
    pairs = (
        _Pair(enabler, payload, zone)
        for enabler in cards
        for among in traits(enabler).cheats
        for zone in among.zones
        for payload in dear
        if traits(payload).cost > traits(enabler).cost and all(_fits(test, payload) for test in among.filters)
    )
    return _Deck(tuple(pairs), any(traits(card).finisher for card in cards))


def _fits(test: Filter, card: Characteristics) -> bool:
    """As far as its printed words can tell."""
    match test:
        case filters.AnyOf(parts):
            return any(_fits(part, card) for part in parts)
        case filters.AllOf(parts):
            return all(_fits(part, card) for part in parts)
        case filters.Not(part):
            return not _fits(part, card)
        case filters.OfType(word) | filters.OfSupertype(word) | filters.OfSubtype(word):
            return word in (*card.types, *card.supertypes, *card.subtypes)
        case filters.OfColor(color):
            return color in card.colors
    return isinstance(test, filters.OwnedBy)
