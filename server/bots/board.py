"""A seat's view, sorted for a bot's questions."""

from functools import cached_property

from msgspec.structs import replace

from domain.abilities.mana_cost import printed_value, symbols
from domain.events.terms import COLORS, CardType, Seat, Zone
from domain.events.values import Characteristics
from projections.view import ObjectView, TableView, ViewId
from server.bots.worth import worth

_FACE_DOWN = Characteristics()


class Board:
    def __init__(self, view: TableView, seat: Seat) -> None:
        self.view, self.seat = view, seat
        self.life = view.players[seat].life
        self.my_turn = view.status.active == seat
        self.opponents = sorted(
            (player for player in view.players.values() if player.seat != seat and not player.lost),
            key=lambda player: player.life,
        )
        """The weakest first."""
        self._needs: dict[Characteristics, float] = {}

    def face(self, id: ViewId | None) -> Characteristics:
        obj = None if id is None else self.view.objects.get(id)
        return _FACE_DOWN if obj is None or obj.face is None else self.view.faces[obj.face]

    def worth(self, obj: ObjectView) -> float:
        return worth(self.face(obj.id))

    def endurance(self, id: ViewId | None) -> int:
        """The damage that would finish off a player or a permanent."""
        if id in self.view.players:
            return self.view.players[id].life
        if id not in self.view.objects:
            return 0
        obj, toughness = self.view.objects[id], self.face(id).toughness
        return dict(obj.counters).get("loyalty", 0) if toughness is None else toughness - obj.damage

    def is_a(self, obj: ObjectView, type: CardType) -> bool:
        return type in self.face(obj.id).types

    @cached_property
    def first_alike(self) -> dict[ViewId | None, ViewId]:
        """For each object, the first that differs from it only in its id, so that an army is judged once."""
        firsts: dict[ObjectView, ViewId] = {}
        return {id: firsts.setdefault(replace(obj, id=0), id) for id, obj in self.view.objects.items()}

    @cached_property
    def permanents(self) -> list[ObjectView]:
        return [obj for obj in self.view.objects.values() if obj.zone is Zone.BATTLEFIELD and not obj.phased_out]

    @cached_property
    def hand(self) -> list[Characteristics]:
        objects = self.view.objects.values()
        return [self.face(obj.id) for obj in objects if obj.zone is Zone.HAND and obj.owner == self.seat]

    @cached_property
    def lands(self) -> list[ObjectView]:
        return [obj for obj in self.permanents if obj.controller == self.seat and self.is_a(obj, CardType.LAND)]

    @cached_property
    def open_mana(self) -> int:
        own = (obj for obj in self.permanents if obj.controller == self.seat and not (obj.tapped or obj.summoning_sick))
        return self.view.players[self.seat].mana.total() + sum(bool(mana_types(self.face(obj.id))) for obj in own)

    def creatures(self, *, mine: bool) -> list[ObjectView]:
        side = (obj for obj in self.permanents if (obj.controller == self.seat) == mine)
        return [obj for obj in side if self.is_a(obj, CardType.CREATURE)]

    def need(self, card: Characteristics) -> float:
        """How much this seat wants a card in its hand. Below 1 it would rather have another."""
        if card not in self._needs:
            self._needs[card] = self._need(card)
        return self._needs[card]

    def _need(self, card: Characteristics) -> float:
        held = [other for other in self.hand if CardType.LAND in other.types]
        lands = len(self.lands) + len(held)
        if CardType.LAND in card.types:
            others = lands - (card in held)
            return (9 if others < 3 else 4 if others < 5 else 0.3) + 0.1 * self.fixing(card)
        return worth(card) / (1 + max(0, printed_value(card.mana_cost) - lands)) ** 2

    def fixing(self, land: Characteristics) -> float:
        """How well a land makes the colors that the hand asks for and the battlefield lacks."""
        made = [mana_types(self.face(obj.id)) for obj in self.lands]
        score = 0.0
        for color in mana_types(land):
            have = sum(color in types for types in made)
            short = [card for card in self.hand if symbols(card.mana_cost).count(color) > have]
            score += sum(1 / (1 + printed_value(card.mana_cost)) for card in short) + 0.05 / (1 + have)
        return score


def mana_types(face: Characteristics) -> str:
    """Those that its tap abilities name."""
    added = " ".join(text.partition(": Add ")[2] for text in face.abilities if text.startswith("{T}"))
    named = "".join(type for type in COLORS + "C" if f"{{{type}}}" in added)
    return COLORS if " color" in added else named
