"""The state of a game. Only the fold writes it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from msgspec import NODEFAULT, Struct, field
from msgspec.structs import fields, replace

from domain.events.base import Event
from domain.events.facts import CopiesFlipCard, WordChosen, WordKind
from domain.events.game import Asked
from domain.events.game_rules import GameRules
from domain.events.objects import CardsCreated, RevealBegan
from domain.events.positions import CommanderRecord, PositionResumed
from domain.events.stack import AbilityTriggered, SpellCast
from domain.events.terms import (
    COLORS,
    FIRST_OBJECT_ID,
    MAX_PLAYERS,
    Entity,
    ObjectId,
    ObjectKind,
    Phase,
    Seat,
    Step,
    Zone,
    is_player,
)
from domain.events.values import Card, Characteristics, LastingEffect, Stops
from domain.state.history import E, History
from domain.state.objects import GameObject, Player
from domain.state.sharing import Growing, SharedDict, share

S = TypeVar("S", bound=Struct)
SNAPSHOT_EVERY = 1000
"""Events, at the least."""


class Snapshot(Struct, frozen=True):
    """The position after event number `at`. It is only ever copied."""

    at: int
    early: bool
    state: "State"


class State(Struct):
    # A return does not restore these.
    log: Growing[Event] = field(default_factory=list)
    """Every event, undone ones too: number n is at n - 1."""
    undone: SharedDict[int] = field(default_factory=SharedDict)
    """Their numbers, each with that of the return that undid it."""
    next_id: int = FIRST_OBJECT_ID
    questions: list[int] = field(default_factory=lambda: [0] * MAX_PLAYERS)
    """How many questions each seat has been asked."""
    history: History = field(default_factory=History)
    snapshots: tuple[Snapshot, ...] = ()
    """Earlier positions that have not been undone, oldest first."""

    snapshot_due: int = SNAPSHOT_EVERY
    rules: GameRules = GameRules()
    cards: dict[str, Card] = field(default_factory=dict)
    random_position: int = 0
    players: list[Player] = field(default_factory=list)
    objects: dict[ObjectId, GameObject] = field(default_factory=dict)
    former: SharedDict[GameObject] = field(default_factory=SharedDict)
    """Objects that no longer exist, as they last were (CR 113.7a)."""
    battlefield: list[ObjectId] = field(default_factory=list)
    stack: list[ObjectId] = field(default_factory=list)
    """Bottom first."""
    exile: list[ObjectId] = field(default_factory=list)
    command: list[ObjectId] = field(default_factory=list)
    phased_out: dict[ObjectId, ObjectId | None] = field(default_factory=dict)
    """Each with the permanent that it phased out along with, if any."""
    revealed: dict[ObjectId, list[RevealBegan]] = field(default_factory=dict)
    """Cards that stay revealed in hands, each with the reasons."""
    effects: dict[int, LastingEffect] = field(default_factory=dict)
    effect_timestamps: dict[int, int] = field(default_factory=dict)
    triggers: dict[ObjectId, AbilityTriggered] = field(default_factory=dict)
    """Waiting to be put on the stack."""

    turn: int = 0
    active: Seat = 0
    """The primary player of the active team."""
    last_regular: Seat = 0
    """Who had the latest turn that was not an extra one."""
    extra_turns: list[Seat] = field(default_factory=list)
    """The last is taken first (CR 500.7)."""
    turns_pass_left: bool = True
    """That is, to the next seat up, until an effect reverses the turn order."""
    night: bool | None = None
    """None until it first becomes day or night (CR 731.1)."""
    phase: Phase | None = None
    phase_added_by: int = 0
    """The event that added the current phase to the turn, if one did."""
    step: Step | None = None
    phases: list[tuple[Phase, int]] = field(default_factory=list)
    """The rest of the turn, each phase with the event that added it."""
    steps: tuple[Step, ...] = ()
    """The rest of the phase."""
    controlled: dict[Seat, Seat] = field(default_factory=dict)
    """The players whom another controls, each with that other (CR 723)."""
    priority: Seat | None = None
    passed: tuple[Seat, ...] = ()
    attackers: list[ObjectId] = field(default_factory=list)
    blockers: list[ObjectId] = field(default_factory=list)
    waiting: Asked | None = None
    """The latest question, until the game ends."""
    winners: tuple[Seat, ...] | None = None
    """None while the game goes on; empty for a draw."""

    def copy(self) -> "State":
        """Either can go on without the other's seeing it. They share their past, so its length costs nothing."""
        copy = self.position()
        copy.log, copy.history, copy.snapshots = share(self.log, len(self.log)), self.history.copy(), self.snapshots
        return copy

    def position(self) -> "State":
        """A copy with no log, history or snapshots."""
        copy = _with_own(replace(self, log=[], history=History(), snapshots=()), _PLAIN_COLLECTIONS)
        copy.players = [_with_own(replace(player), _PLAYERS_COLLECTIONS) for player in self.players]
        copy.objects = {id: replace(obj, counters=obj.counters.copy()) for id, obj in self.objects.items()}
        copy.revealed = {id: reasons[:] for id, reasons in self.revealed.items()}
        copy.undone, copy.former = self.undone.share(), self.former.share(private=self.phased_out)
        for obj in map(self.former.__getitem__, self.phased_out):  # Unlike the others there, these can still change.
            copy.former[obj.id] = replace(obj, counters=obj.counters.copy())
        return copy

    def snapshots_up_to(self, number: int) -> tuple[Snapshot, ...]:
        return self.snapshots[: bisect_right(self.snapshots, number, key=lambda snapshot: snapshot.at)]

    def object(self, id: ObjectId) -> GameObject:
        """The object, or its last known information."""
        return self.objects.get(id) or self.former[id]

    def exists(self, entity: Entity) -> bool:
        return entity in self.objects or (is_player(entity) and not self.players[entity].lost)

    def name(self, entity: Entity) -> str:
        return self.players[entity].name if is_player(entity) else self.object(entity).now.name

    def sides(self, obj: GameObject) -> tuple[Characteristics, ...]:
        """What it can turn into: both faces of a double-faced permanent, or a Room's doors and forms."""
        card = None if obj.components else self.cards.get(obj.card)  # CR 730.2i
        return obj.sides or (card.faces + card.forms if card and card.layout in SIDED else ())

    def can_flip(self, obj: GameObject) -> bool:
        """It is a flip card, or entered as a copy of one (CR 710)."""
        if obj.components:
            return False
        return bool(obj.fact(CopiesFlipCard)) or (bool(obj.card) and self.cards[obj.card].layout == "flip")

    def counters(self, entity: Entity) -> dict[str, int]:
        return self.players[entity].counters if is_player(entity) else self.object(entity).counters

    def from_top(self, seat: Seat) -> Iterator[ObjectId]:
        """A library's cards. A token lies among them until state-based actions, but is no card (CR 111.6)."""
        return (id for id in reversed(self.players[seat].library) if self.objects[id].kind is not ObjectKind.TOKEN)

    def cards_in(self, zone: Zone, owner: Seat) -> list[ObjectId]:
        """A zone without its tokens."""
        return [id for id in self.zone(zone, owner) if self.objects[id].kind is not ObjectKind.TOKEN]

    def top(self, seat: Seat, count: int) -> list[ObjectId]:
        """So many cards of a library, from the top down."""
        return list(islice(self.from_top(seat), max(0, count)))

    def zone(self, zone: Zone, owner: Seat) -> list[ObjectId]:
        """A shared zone, or that player's own. Fields are named after the zones."""
        ids: list[ObjectId] = getattr(self.players[owner] if zone in OWNED_ZONES else self, zone)
        return ids

    def round_from(self, first: Seat) -> list[Player]:
        """Everyone in turn order, with those who have left."""
        if self.turns_pass_left:
            return self.players[first:] + self.players[:first]
        return self.players[first::-1] + self.players[:first:-1]

    def in_turn_order(self, first: Seat | None = None) -> list[Seat]:
        """The players still in the game, from `first` or else from the active player (CR 101.4)."""
        return [player.seat for player in self.round_from(self.active if first is None else first) if not player.lost]

    def commander_colors(self, seat: Seat) -> dict[str, str]:
        """By card: those chosen before the game began (CR 903.4b), which the card's first object keeps."""
        created = (made for made in self.history.this_game(CardsCreated) if made.commanders and made.owner == seat)
        cards = (self.object(made.first + place) for made in created for place in range(len(made.cards)))
        return {card.card: chosen.word for card in cards if (chosen := card.fact(WordChosen, (WordKind.COLOR, None)))}

    def color_identity(self, seat: Seat) -> list[str]:
        """Of the player's commanders."""
        printed = (self.cards[name].color_identity for name in self.players[seat].commanders)
        identity = "".join((*printed, *self.commander_colors(seat).values()))
        return [color for color in COLORS if color in identity]

    def opponents(self, seat: Seat) -> list[Seat]:
        """CR 102.3."""
        return [other.seat for other in self.round_from(seat) if not other.lost and seat not in other.team]

    def next_to_pass(self, seat: Seat) -> Seat | None:
        """After that player: a teammate who has yet to pass (CR 805.5), or else the next such opponent."""
        players, passed = self.players, self.passed
        team, step = players[seat].team, 1 if self.turns_pass_left else -1
        for teammate in team:
            if teammate != seat and teammate not in passed:
                return teammate
        other = seat
        while (other := (other + step) % len(players)) != seat:
            if other not in passed and other not in team and not players[other].lost:
                return other
        return None

    def other_players(self, seat: Seat) -> list[Seat]:
        return [other for other in self.in_turn_order(seat) if other != seat]

    def team(self, seat: Seat) -> tuple[Seat, ...]:
        """That player and their teammates."""
        return self.players[seat].team

    def primary(self, seat: Seat) -> Seat:
        """The player who stands for their team, and settles what it cannot agree on (CR 805.2)."""
        return self.players[seat].team[0]

    def teams_of(self, seats: Iterable[Seat]) -> list[tuple[Seat, ...]]:
        return list(dict.fromkeys(self.players[seat].team for seat in seats))

    @property
    def has_teams(self) -> bool:
        return self.rules.team_size > 1

    @property
    def is_head_to_head(self) -> bool:
        """The game began with two players, or two teams."""
        return len(self.players) == 2 * self.rules.team_size

    @property
    def active_team(self) -> tuple[Seat, ...]:
        return self.players[self.active].team

    def is_active(self, seat: Seat) -> bool:
        """It is their turn (CR 805.4a)."""
        return self.players[seat].team[0] == self.active

    def decider(self, seat: Seat) -> Seat:
        """Who makes that player's decisions (CR 723.5). The one who controls them may be controlled too."""
        passed: tuple[Seat, ...] = ()
        while seat in self.controlled and seat not in passed:
            passed += (seat,)
            seat = self.controlled[seat]
        return seat

    def stops(self, seat: Seat) -> Stops:
        """Those that say when that player's decisions are asked for. Both must opt in to what gives away a hand."""
        own = self.players[seat].stops
        if seat not in self.controlled:
            return own
        theirs = self.players[self.decider(seat)].stops
        return replace(theirs, pass_when_idle=theirs.pass_when_idle and own.pass_when_idle)

    def is_mentioned(self, words: str) -> bool:
        """By a card of this game. A detail that older records lack is recorded only if one can ask about it."""
        return any(words in line for card in self.cards.values() for face in card.faces for line in face.abilities)

    def this_turn(self, kind: type[E]) -> list[E]:
        return self.history.this_turn(kind)

    def earlier_commanders(self) -> list[CommanderRecord]:
        """What they had done before the position that the game was resumed from."""
        resumptions = self.history.since_start(PositionResumed)
        return [record for resumed in resumptions for record in resumed.commanders] if resumptions else []

    def casts_from_command(self, owner: Seat, card: str) -> int:
        """CR 903.8."""
        spells = (
            self.object(cast.spell) for cast in self.history.since_start(SpellCast) if cast.origin is Zone.COMMAND
        )
        earlier = sum(each.casts for each in self.earlier_commanders() if (each.owner, each.card) == (owner, card))
        return earlier + sum((spell.owner, spell.card) == (owner, card) for spell in spells)


OWNED_ZONES = frozenset({Zone.LIBRARY, Zone.HAND, Zone.GRAVEYARD})
EITHER_FACE = ("split", "aftermath", "room", "adventure", "modal_dfc")
"""The layouts of cards that can be played as either face."""
SIDED = ("transform", "modal_dfc", "room")
NEVER_GO_BACK = ("log", "undone", "next_id", "questions", "history", "snapshots")


def _collections(kind: type[Struct], *others: str) -> list[str]:
    return [each.name for each in fields(kind) if each.default_factory is not NODEFAULT and each.name not in others]


def _with_own(copy: S, collections: list[str]) -> S:
    for name in collections:
        setattr(copy, name, getattr(copy, name).copy())
    return copy


_PLAIN_COLLECTIONS = _collections(State, "log", "history", "players", "objects", "revealed", "undone", "former")
_PLAYERS_COLLECTIONS = _collections(Player)
