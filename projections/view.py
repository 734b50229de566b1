"""All that a viewer is ever sent about a game. These types are the allow-list.

Ids here are the viewer's own, given out in order of first sight. Below 10 an id is a seat.
"""

from collections import Counter
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from domain.events.base import Value
from domain.events.terms import ObjectKind, Seat, Step, Zone, team_of
from domain.events.values import Characteristics, Stops

ViewId: TypeAlias = int
FaceIndex: TypeAlias = int
"""A position in `TableView.faces`."""
Counters: TypeAlias = tuple[tuple[str, int], ...]


class Onlooker(StrEnum):
    """A viewer without a seat."""

    SPECTATOR = "spectator"
    EVERYTHING = "everything"


Viewpoint: TypeAlias = Seat | Onlooker


class ObjectView(Value, frozen=True):
    """A card, token or ability. Cards in libraries and in hands that the viewer cannot see have none."""

    id: ViewId
    zone: Zone
    owner: Seat
    controller: Seat
    face: FaceIndex | None = None
    """What it is now. Absent for a card that the viewer may not look at."""
    printed: FaceIndex | None = None
    """What it is without effects and counters, if that differs."""
    kind: ObjectKind = ObjectKind.CARD
    tapped: bool = False
    summoning_sick: bool = False
    """A creature that its controller has not had since their turn began, whether or not it has haste."""
    damage: int = 0
    counters: Counters = ()
    attached_to: ViewId | None = None
    attacking: ViewId | None = None
    blocked: bool = False
    blocking: tuple[ViewId, ...] = ()
    chosen: tuple[str, ...] = ()
    """Colors, types and names chosen for it."""
    source: ViewId | None = None
    targets: tuple[ViewId, ...] = ()
    modes: tuple[int, ...] = ()
    x: int = 0
    face_down: bool = False
    card: tuple[FaceIndex, ...] = ()
    """The faces of the card itself, front first, if it has two, is a copy of something else, or is face down and the
    viewer may look."""
    layout: str = ""
    """How two faces go together: `split`, `aftermath`, `room`, `adventure`, `transform`, `modal_dfc`, `flip` or
    `meld`."""
    designations: Counters = ()
    """Such as `level`, `monstrous` or `foretell`, each with its level."""
    commander: bool = False
    phased_out: bool = False
    """It is treated as though it does not exist (CR 702.26b)."""
    banded: bool = False
    """It is attacking in a band (CR 702.22c)."""
    components: tuple[FaceIndex, ...] = ()
    """Of a merged or melded permanent: its cards and tokens from the top down, as far as the viewer may see them."""
    text: str = ""
    """Of a delayed or reflexive trigger: what it does. Its face has the whole text that made it."""


class PlayerView(Value, frozen=True):
    seat: Seat
    name: str
    life: int
    library: int
    hand: int
    pool: str = ""
    """One letter of WUBRGC for each mana, up to 1,000 of a type. The rest are in `more_mana`."""
    counters: Counters = ()
    lost: bool = False
    stops: Stops | None = None
    """Only the viewer's own."""
    titles: Counters = ()
    """Such as `monarch` or `speed`, each with its level."""
    top: FaceIndex | None = None
    """The top card of their library, while the viewer may see it (CR 401.5)."""
    more_mana: Counters = ()
    """For each type of which there are more than 1,000 in the pool, how many more."""
    controlled_by: Seat | None = None
    """The player who makes this one's decisions, and sees what they see (CR 723)."""

    @property
    def mana(self) -> Counter[str]:
        """The whole pool, by type."""
        return Counter(self.pool) + Counter(dict(self.more_mana))


class Status(Value, frozen=True):
    """Where the game is. Turn 0 is the time of mulligans."""

    turn: int
    active: Seat
    step: Step | None = None
    waiting: Seat | None = None
    """Who is being asked."""
    winners: tuple[Seat, ...] | None = None
    """Absent while the game goes on; empty for a draw."""
    night: bool | None = None
    """Absent until it is first day or night."""
    earlier_turns: int = 0
    """If the game was restarted, the turns before that. `turn` goes on counting from there."""
    team_size: int = 1
    """So many neighbours, from seat 0 on, are a team. They share their turns, so `active` is the first of them, and
    each of them shows the team's life and poison."""

    def team_of(self, seat: Seat) -> tuple[Seat, ...]:
        return team_of(seat, self.team_size)


class Mention(Value, frozen=True):
    """The name of a player or an object."""

    name: str
    seat: Seat | None = None
    face: FaceIndex | None = None


class Tally(Value, frozen=True):
    of: Mention
    count: int


class Totals(Value, frozen=True):
    """What has happened in one turn, as cards that say "this turn" count it."""

    life_lost: tuple[Tally, ...] = ()
    spells_cast: tuple[Tally, ...] = ()
    attacks: tuple[Tally, ...] = ()


class CommanderView(Value, frozen=True):
    owner: Seat
    card: Mention
    casts: int = 0
    """From the command zone. Each makes the next cost {2} more (CR 903.8)."""
    damage: tuple[Tally, ...] = ()
    """The combat damage that it has dealt to each player, who loses at `lethal` (CR 903.10a)."""
    lethal: int = 21
    """0 if no amount loses the game, and then `damage` is empty."""
    signature_spell: bool = False


class Patch(Value, frozen=True):
    """What changed. A field that is absent did not."""

    status: Status | None = None
    players: tuple[PlayerView, ...] = ()
    """Each replaces the player in that seat."""
    objects: tuple[ObjectView, ...] = ()
    """Each is new, or replaces the object with that id."""
    gone: tuple[ViewId, ...] = ()
    stack: tuple[ViewId, ...] | None = None
    faces: tuple[Characteristics, ...] = ()
    """To append."""
    this_turn: Totals | None = None
    commanders: tuple[CommanderView, ...] | None = None


class TableView(Struct):
    """The table as one viewer sees it. Except on the stack, a zone's objects arrived in the order of their ids."""

    status: Status
    players: dict[Seat, PlayerView]
    objects: dict[ViewId, ObjectView]
    stack: tuple[ViewId, ...]
    """Bottom first."""
    faces: list[Characteristics]
    """Everything that this viewer has seen so far. `~` in a text is the object's own name."""
    this_turn: Totals
    commanders: tuple[CommanderView, ...] = ()

    @classmethod
    def empty(cls) -> "TableView":
        return cls(Status(0, 0), {}, {}, (), [], Totals())

    def apply(self, patch: Patch) -> None:
        if patch.status is not None:
            self.status = patch.status
        for player in patch.players:
            self.players[player.seat] = player
        for changed in patch.objects:
            self.objects[changed.id] = changed
        for id in patch.gone:
            del self.objects[id]
        if patch.stack is not None:
            self.stack = patch.stack
        self.faces += patch.faces
        if patch.this_turn is not None:
            self.this_turn = patch.this_turn
        if patch.commanders is not None:
            self.commanders = patch.commanders


class Topic(StrEnum):
    GAME = "game"
    TURN = "turn"
    """The first line of a turn."""
    TOTALS = "totals"
    """The last line of a turn."""
    CARDS = "cards"
    REVEAL = "reveal"
    """Its mentions with a face are cards that the viewer is shown for a moment."""
    STACK = "stack"
    COMBAT = "combat"
    LIFE = "life"
    MANA = "mana"
    TABLE = "table"
    """Clocks, pauses, connections and votes."""
    JUDGE = "judge"
    BY_HAND = "by_hand"
    """A player's manual step, or a judge's correction."""


Words: TypeAlias = tuple[str | Mention, ...]


def joined_text(words: Words) -> str:
    return "".join(word if isinstance(word, str) else word.name for word in words)


class HistoryLine(Value, frozen=True):
    """One sentence. A viewer's history only grows, and its lines are numbered from 1."""

    moment: int
    """The update that brought it."""
    turn: int
    topic: Topic
    words: Words
    """To be joined. Strings may hold mana symbols such as `{R}`; what users typed is only ever in a mention."""
    undoes: int = 0
    """How many of the lines directly before this one no longer stand, unless they are irrevocable."""
    irrevocable: bool = False
    by_judge: bool = False
    """It tells of a judge's act, whatever its topic."""

    @property
    def text(self) -> str:
        return joined_text(self.words)


class Update(Value, frozen=True):
    """What one move showed one viewer."""

    moment: int
    """Counts this viewer's updates, from 1."""
    patch: Patch
    lines: tuple[HistoryLine, ...] = ()
