"""A game as one player sizes it up."""

from functools import cached_property

from domain.engine.game import Game
from domain.events.terms import Entity, Seat, is_player
from domain.events.values import Characteristics
from domain.state.objects import GameObject, Player
from server.bots.intent import ANSWERS, Use
from server.bots.valuing.traits import traits
from server.bots.worth import worth

_DEAR = 5
"""A card that costs more is worth cheating in."""
_TOO_FEW_LANDS, _ENOUGH_LANDS = 3, 5
_VITAL_LAND, _USEFUL_LAND, _SPARE_LAND = 9, 3, 0.3
_WAY_TO_CHEAT_IN, _USABLE_SPELL, _IDLE_ANSWER = 3, 2.5, 1.2
"""The need for each. For the first two, it is the least."""
_FOR_FIXING, _FOR_ANY_COLOR = 0.1, 0.05
_SAVED_BY_ANOTHER_COST = 2
"""Mana."""


class Board:
    def __init__(self, game: Game, seat: Seat) -> None:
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
    def open_mana(self) -> int:
        ready = (traits(obj.now) for obj in self.own if not (obj.tapped or (obj.summoning_sick and obj.is_creature)))
        return sum(mana.count for mana in self.player.pool) + sum(its.mana + its.stored_mana for its in ready)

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
    def _dear_cards(self) -> list[Characteristics]:
        return [card.now for card in self.hand if traits(card.now).cost > _DEAR]

    @cached_property
    def _can_cheat_in(self) -> bool:
        return any(traits(obj.now).cheats_in for obj in (*self.hand, *self.own))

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
        if its.cheats_in:
            return max((_WAY_TO_CHEAT_IN, *map(worth, self._dear_cards)))
        if its.permanent and its.cost > _DEAR and self._can_cheat_in:
            return worth(card) / (1 + len(self._dear_cards) - held) ** 2
        distance = max(0, its.cost - mana - _SAVED_BY_ANOTHER_COST * its.has_other_cost)
        idle = its.use in ANSWERS and its.use is not Use.BURN and not self.creatures(mine=False)
        return (_IDLE_ANSWER if idle else max(worth(card), _USABLE_SPELL)) / (1 + distance) ** 2

    def fixing(self, land: Characteristics) -> float:
        """How well a land makes the colors that the hand asks for and the battlefield lacks."""
        score, cards = 0.0, [traits(card.now) for card in self.hand]
        for color in sorted(set(traits(land).colors) - {"C"}):
            have = self._colors.count(color)
            unlocked = sum(1 / (1 + card.cost) for card in cards if card.needs.count(color) > have)
            score += unlocked + _FOR_ANY_COLOR / (1 + have)
        return score
