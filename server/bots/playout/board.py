"""A game as one player sizes it up."""

from functools import cached_property

from domain.engine.game import Game
from domain.events.terms import Entity, Seat, Zone, is_player
from domain.events.values import Characteristics
from domain.rules.permanents import is_summoning_sick
from domain.state.objects import GameObject, Player
from server.bots.intent import ANSWERS, Use
from server.bots.valuing.combinations import Combinations
from server.bots.valuing.features import mana_of
from server.bots.valuing.traits import as_cast, traits
from server.bots.worth import worth

_TOO_FEW_LANDS, _ENOUGH_LANDS = 3, 5
_VITAL_LAND, _USEFUL_LAND, _SPARE_LAND = 9, 3, 0.3
_USABLE_SPELL, _IDLE_SPELL, _SECOND_LEGEND = 2.5, 0.9, 1.5
"""The need for each. For the first, it is the least."""
FOR_A_COMBINATION = 14
"""The need for a card that brings one so much nearer: see `Combinations.progress`."""
_FOR_FIXING, _FOR_ANY_COLOR, _FOR_EACH_DAMAGE = 0.1, 0.05, 0.4
_SAVED_BY_ANOTHER_COST = 2
"""Mana."""


class Board:
    def __init__(self, game: Game, seat: Seat, found: frozenset[str] = frozenset()) -> None:
        """`found` names the cards that they have searched for."""
        self.found = found
        self.game, self.state, self.seat = game, game.state, seat
        self.player = game.state.players[seat]
        self.team, self.my_turn = self.player.team, game.state.is_active(seat)

    @cached_property
    def opponents(self) -> list[Player]:
        """The weakest first."""
        return sorted((self.state.players[seat] for seat in self.state.opponents(self.seat)), key=lambda it: it.life)

    @cached_property
    def permanents(self) -> list[GameObject]:
        return list(map(self.state.objects.__getitem__, self.state.battlefield))

    @cached_property
    def own(self) -> list[GameObject]:
        return [obj for obj in self.permanents if obj.controller == self.seat]

    @cached_property
    def hand(self) -> list[GameObject]:
        return list(map(self.state.objects.__getitem__, self.player.hand))

    def creatures(self, *, mine: bool) -> list[GameObject]:
        """Their team's, or their opponents'."""
        return [obj for obj in self.permanents if (obj.controller in self.team) == mine and obj.is_creature]

    @cached_property
    def mana(self) -> int:
        """What they make in a turn."""
        return sum(traits(obj.now).mana for obj in self.own)

    @cached_property
    def _untapped(self) -> list[GameObject]:
        return [obj for obj in self.own if not (obj.tapped or is_summoning_sick(obj))]

    @cached_property
    def open_mana(self) -> int:
        total = sum(mana.count for mana in self.player.pool)
        for obj in self._untapped:
            its = traits(obj.now)
            total += mana_of(self.game, obj) if its.mana_varies and not its.land else its.mana + its.stored_mana
        return total

    @cached_property
    def open_colors(self) -> str:
        """A letter for each mana that could be of that color."""
        pooled = "".join(mana.type * min(mana.count, _ENOUGH_LANDS) for mana in self.player.pool)
        return pooled + "".join("".join(set(traits(obj.now).colors)) for obj in self._untapped)

    @cached_property
    def _colors(self) -> str:
        return "".join("".join(set(traits(obj.now).colors)) for obj in self.own)

    @cached_property
    def lands_in_hand(self) -> int:
        return sum(card.is_land for card in self.hand)

    @cached_property
    def is_one_mana_short(self) -> bool:
        """Of a card in their hand."""
        return any(traits(card.now).cost == self.open_mana + 1 for card in self.hand)

    @cached_property
    def combinations(self) -> Combinations:
        return Combinations(self.state, self.seat, self.mana)

    def is_second_legend(self, card: Characteristics) -> bool:
        return "Legendary" in card.supertypes and any(obj.now.name == card.name for obj in self.own)

    def endurance(self, entity: Entity | None) -> int:
        """The damage that would finish off a player or a permanent."""
        if entity is None:
            return 0
        if is_player(entity):
            return self.state.players[entity].life
        obj = self.state.object(entity)
        return (obj.now.toughness or 0) - obj.damage if obj.is_creature else obj.counters.get("loyalty", 0)

    def need(self, card: Characteristics, *, held: bool = False) -> float:
        """How much they want a card in their hand. Below 1 they would rather have another."""
        its, mana = traits(card), self.mana + self.lands_in_hand
        if its.land:
            others = mana - held
            need = _VITAL_LAND if others < _TOO_FEW_LANDS else _USEFUL_LAND if others < _ENOUGH_LANDS else _SPARE_LAND
            return need + _FOR_FIXING * self.fixing(card)
        move = (Zone.HAND, None) if held else (None, Zone.HAND)
        return self._need_alone(card, mana, held=held) + FOR_A_COMBINATION * abs(self.combinations.gain(card, *move))

    def _need_alone(self, card: Characteristics, mana: int, *, held: bool) -> float:
        its = traits(card := as_cast(self.state, card))
        distance = max(0, its.cost - mana - _SAVED_BY_ANOTHER_COST * its.has_other_cost)
        if its.waits or (its.use in ANSWERS and its.use is not Use.BURN and not self.creatures(mine=False)):
            need = _IDLE_SPELL
        elif "Legendary" in card.supertypes and sum(it.now.name == card.name for it in (*self.hand, *self.own)) > held:
            need = _SECOND_LEGEND
        else:
            need = max(worth(card), _USABLE_SPELL) + _FOR_EACH_DAMAGE * its.drains
        return need / (1 + distance) ** 2

    def fixing(self, land: Characteristics) -> float:
        """How well a land makes the colors that the hand asks for and the battlefield lacks."""
        score, cards = 0.0, [traits(card.now) for card in self.hand]
        for color in sorted(set(traits(land).colors) - {"C"}):
            have = self._colors.count(color)
            unlocked = sum(1 / (1 + card.cost) for card in cards if card.needs.count(color) > have)
            score += unlocked + _FOR_ANY_COLOR / (1 + have)
        return score
