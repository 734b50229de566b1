"""The circumstances in which a node is read: whose ability it is, and what has been chosen for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.links import exiled, remembered
from domain.abilities.mana_mix import Mix
from domain.abilities.needs import Link
from domain.abilities.node import Amount, Selector
from domain.engine.prompts import Option, Procedure
from domain.engine.secrecy import as_seen_by
from domain.events.facts import LinkedTo, Relation, WordChosen, WordKind, find, updated
from domain.events.slots import Bound, Figure, Group, Mentioned, Numbered, Quantity, Slot, Wording
from domain.events.stack import HistoryCounted
from domain.events.terms import COLOR_NAMES, COLORS, Entity, ObjectId, Seat, Zone, is_player
from domain.events.values import Bindings
from domain.state.objects import NO_BINDINGS, GameObject
from domain.state.state import State

if TYPE_CHECKING:
    from domain.engine.game import Game


OUTSIDE_IDENTITY = "each color that's not in your commander's color identity"


CHOSEN_PLAYERS_PROTECTION = "Protection from the chosen player"


class NounPhrase(Struct, frozen=True):
    """One that a later pronoun refers to. The state names it by its `words`."""

    nth: int
    """Its place among its ability's noun phrases, from 1, which is what release 0.1.0 stored."""
    words: str = ""

    def meant(self, bindings: Bindings) -> tuple[Entity, ...]:
        for value in reversed(bindings.values):
            if isinstance(value, Mentioned) and self._is_named(value.words):
                return value.entities
        return ()

    def _is_named(self, words: Wording) -> bool:
        """The only one of its ability is found whatever its number was."""
        return (words.nth == self.nth or not self.words) if isinstance(words, Numbered) else words == self.words


class Context(Struct):
    game: Game
    state: State
    """The game's state, or a supposed one."""
    source: ObjectId
    controller: Seat
    actors: tuple[Seat, ...]
    """The subject of the current instruction: the controller unless the text names someone else."""
    bindings: Bindings = NO_BINDINGS
    text: str = ""
    affected: Entity = 0
    """What a standing effect is being applied to."""
    at_hand: Entity = 0
    """The one whose turn it is, in an `InTurn`."""
    tested: tuple[Entity, ...] = ()
    """What the enclosing questions are about, the outermost first."""
    counted: tuple[int, ...] = ()
    """The events that amounts have counted."""
    tapped_for_mana: bool = False
    recipient: Seat | None = None
    """Whose mana a forecast is about, if not the controller's."""
    wishes: list[Mix] | None = None
    """The mana that an automatic payment is counting on, in order."""
    continuous: bool = False
    """It is for the layers, which go by the game as it is and not by last known information (CR 611.3a)."""
    selections: dict[object, list[Entity]] | None = None
    """What descriptions have found, while nothing that they look at can change."""

    @property
    def you(self) -> Seat:
        return self.actors[0] if self.actors else self.controller

    @property
    def beneficiary(self) -> Seat:
        return self.controller if self.recipient is None else self.recipient

    @property
    def this(self) -> GameObject:
        return self.state.objects.get(self.source) or self.state.former[self.source]

    def each_actor(self) -> Iterator[Seat]:
        """Makes each actor the only one, in turn. Run it to its end."""
        everyone = self.actors
        for seat in everyone:
            if not self.state.players[seat].lost:
                self.actors = (seat,)
                yield seat
        self.actors = everyone

    def by(self, *seats: Seat) -> Context:
        """A copy for asking a question about other players."""
        return replace(self, actors=seats)

    def with_x(self, x: int) -> Context:
        return replace(self, bindings=replace(self.bindings, x=x))

    def note(self, *values: Bound) -> None:
        for value in values:
            self.bindings = replace(self.bindings, values=updated(self.bindings.values, value))

    def bind(self, slot: Slot, entities: Iterable[Entity]) -> None:
        self.note(Group(tuple(entities), slot))

    def bind_number(self, quantity: Quantity, number: int) -> None:
        self.note(Figure(quantity, number))

    def result(self, number: int) -> None:
        self.note(Figure(Quantity.RESULT, number))

    def recall(self, slot: Slot) -> tuple[Entity, ...]:
        return self.bindings.group(slot)

    def number(self, quantity: Quantity) -> int:
        return self.bindings.number(quantity)

    def choice(self, kind: WordKind) -> WordChosen:
        """The word chosen for this ability, or else for its source (CR 607.2d)."""
        values = self.bindings.values
        own = find(values, WordChosen, (kind, None)) or find(values, WordChosen, (kind, self.you))
        if own:
            return own
        kept = remembered(self, WordChosen, (kind, None), Link(kind))
        return kept or remembered(self, WordChosen, (kind, self.you), Link(kind)) or WordChosen(kind, "")

    def linked(self, relation: Relation) -> tuple[Entity, ...]:
        """What the source remembers for this ability (CR 607.1)."""
        if relation is Relation.EXILED:
            return exiled(self)
        return link.entities if (link := remembered(self, LinkedTo, relation, Link(relation))) else ()

    def chosen(self, kind: WordKind) -> str:
        return self.choice(kind).word

    def spelled_out(self, line: str) -> str:
        """An ability to be granted, with "the chosen color" settled, since its new holder did not make the choice."""
        if OUTSIDE_IDENTITY in line:
            colors = " and from ".join(COLOR_NAMES[color] for color in self.colors_outside_identity())
            return line.replace(OUTSIDE_IDENTITY, colors or "nothing")
        if "the chosen" in line and not line.endswith("."):
            line = self._keyword_spelled_out(line)
        if "the chosen color" not in line and not line.endswith("from that color"):
            return line
        color = COLOR_NAMES.get(self.chosen(WordKind.COLOR), "nothing")
        return line.replace("the chosen color", color).replace("from that color", f"from {color}")

    def _keyword_spelled_out(self, line: str) -> str:
        word, seats = self.chosen(WordKind.TYPE), self.this.linked(Relation.CHOSEN_PLAYER)
        if line.endswith("andwalk of the chosen type") and word:
            return f"{line[: -len('landwalk of the chosen type')]}{word}walk"
        if line == CHOSEN_PLAYERS_PROTECTION:
            return line.replace("the chosen player", f"player {seats[0] + 1}" if seats else "nothing")
        return line.replace("the chosen card type", f"the type {word.lower()}" if word else "nothing")

    def colors_outside_identity(self) -> list[str]:
        """None at all for a player with no commander (CR 903.4f)."""
        identity = self.state.color_identity(self.controller)
        return [color for color in COLORS if self.state.players[self.controller].commanders and color not in identity]

    def asking(self, question: str) -> str:
        """A prompt cannot point at a permanent that has yet to enter, so its text names it. It also names the object
        that the question is about, if it is asked for each of several."""
        if self.at_hand in self.state.objects:
            card = Option(self.state.name(self.at_hand), self.at_hand)
            question = f"{as_seen_by(self.state, self.you, [card])[0].label or 'A hidden card'}: {question}"
        return question if self.source < self.game.state.next_id else f"{self.this.now.name}: {question}"

    def measure(self, amount: Amount, of: Entity) -> int:
        outer, self.affected = self.affected, of
        value = amount.value(self)
        self.affected = outer
        return value

    def follow(self, moved: Iterable[ObjectId]) -> None:
        """The rest of the ability may find what these became (CR 400.7j)."""
        self.bindings = replace(self.bindings, followed=(*self.bindings.followed, *moved))

    def latest(self, entity: Entity) -> Entity:
        while entity in self.bindings.followed and (became := self.state.object(entity).became):
            entity = became
        return entity

    def _all_latest(self, entity: Entity) -> tuple[Entity, ...]:
        """A merged permanent becomes several objects, which are all found (CR 730.3c)."""
        if entity not in self.bindings.followed or (obj := self.state.object(entity)).became is None:
            return (entity,)
        return tuple(each for new in (obj.became, *obj.also_became) for each in self._all_latest(new))

    def present(self, entities: Iterable[Entity]) -> list[Entity]:
        """Those that can still be acted on."""
        if self.bindings.followed:
            entities = (each for entity in entities for each in self._all_latest(entity))
        return [entity for entity in entities if self.state.exists(entity)]

    def pick(self, selector: Selector) -> Procedure[list[Entity]]:
        return self.present((yield from selector.choose(self)))

    def permanents(self, selector: Selector) -> Procedure[list[ObjectId]]:
        picked = yield from self.pick(selector)
        return [id for id in picked if not is_player(id) and self.state.objects[id].zone is Zone.BATTLEFIELD]

    def about(self, selector: Selector) -> Sequence[GameObject]:
        """Objects to read information from: as they last were, unless this ability put them onto the battlefield."""
        state = self.state
        found = [state.object(id) for id in selector.select(self) if not is_player(id)]
        if self.continuous:  # A question about the past makes what it is about the affected object.
            return [obj for obj in found if obj.id in state.objects or obj.id == self.affected]
        return [each for obj in found for each in self._returned(obj)] if self.bindings.followed else found

    def _returned(self, obj: GameObject) -> list[GameObject]:
        latest = map(self.state.object, self._all_latest(obj.id))
        return [each for each in latest if each.zone is Zone.BATTLEFIELD] or [obj]

    def count(self, amount: Amount) -> int:
        """An amount for an instruction being followed: never negative (CR 107.1b), with its working in the log."""
        self.counted = ()
        value = max(0, amount.value(self))
        if self.counted:
            self.game.emit(HistoryCounted(value, self.counted))
        return value
