"""A scenario as it is written. A misspelt field is an error, since a check that is ignored would pass."""

from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType, field

from domain.events.terms import CardType, Format, Purpose, Step, Zone
from domain.events.values import Characteristics, Expiry

MOST_TURNS = 200
MOST_CARDS = 5_000

PlayerName: TypeAlias = Literal["A", "B", "C", "D", "E", "F"]
Color: TypeAlias = Literal["white", "blue", "black", "red", "green", "colorless"]
Turn: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_TURNS)]
Count: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_CARDS)]
Number: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Amount: TypeAlias = Annotated[int, Meta(ge=0)]
Positive: TypeAlias = Annotated[int, Meta(ge=1)]
Kind: TypeAlias = Literal["token", "emblem", "copy", "designation"]
Link: TypeAlias = str
"""The name of a player, or the id of an entry."""


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Described(Part, frozen=True):
    """A reference that is more than a name."""

    card: str | None = None
    player: PlayerName | None = None
    id: str | None = None
    face_down: bool | None = None
    ability: str | None = None
    copy: bool | None = None
    nth: Count | None = None
    mode: Count | None = None
    amount: Number | None = None

    def __post_init__(self) -> None:
        if not (self.card or self.player or self.id or self.face_down or self.ability):
            raise ValueError("a reference needs one of card, player, id, face_down and ability")


Reference: TypeAlias = str | Described


class ScriptedAction(Part, frozen=True, kw_only=True, tag_field="do"):
    """Turn, step and player are left out only inside a `can` check."""

    turn: Turn | None = None
    step: Step | None = None
    player: PlayerName | None = None


class Announcement(ScriptedAction, frozen=True):
    card: Reference | None = None
    cost: str | None = None
    targets: tuple[Reference | tuple[()], ...] = ()
    in_response_to: Reference | None = None
    after: Reference | None = None


class Cast(Announcement, frozen=True, tag="cast"):
    way: str | None = None


class Activate(Announcement, frozen=True, tag="activate"):
    cost_starts: str | None = None
    effect: str | None = None
    keyword: str | None = None
    door: Literal["left", "right"] | None = None
    mana: bool | None = None
    adds: str | None = None


class PlayLand(ScriptedAction, frozen=True, tag="play_land"):
    card: Reference


Play: TypeAlias = Cast | Activate | PlayLand


class Check(Part, frozen=True, tag_field="check"):
    pass


class OfPlayer(Check, frozen=True):
    player: PlayerName


class Life(OfPlayer, frozen=True, tag="life"):
    expected: int = field(name="is")


class Emblems(OfPlayer, frozen=True, tag="emblems"):
    expected: int = field(name="is")


class UnspentMana(OfPlayer, frozen=True, tag="mana"):
    expected: int = field(name="is")
    color: Color | None = None


class Won(OfPlayer, frozen=True, tag="won"):
    expected: bool = field(name="is")


class Lost(OfPlayer, frozen=True, tag="lost"):
    expected: bool = field(name="is")


class Monarch(OfPlayer, frozen=True, tag="monarch"):
    expected: bool = field(name="is")


class Can(OfPlayer, frozen=True, tag="can"):
    action: Play
    expected: bool = field(name="is")


class Offered(OfPlayer, frozen=True, tag="offered"):
    expected: bool = field(name="is")
    source: str | None = None
    purpose: Purpose | None = None
    option: Reference | None = None


class Drawn(Check, frozen=True, tag="draw"):
    expected: bool = field(name="is")


class ObjectCount(Check, frozen=True, tag="count"):
    zone: Zone
    expected: int = field(name="is")
    player: PlayerName | None = None
    card: Reference | None = None
    token: bool | None = None
    tapped: bool | None = None


class OfObjects(Check, frozen=True, kw_only=True):
    card: Reference | None = None
    player: PlayerName | None = None
    zone: Zone = Zone.BATTLEFIELD
    all: bool = False

    def __post_init__(self) -> None:
        if self.card is None and not (isinstance(self, Counters) and self.player):
            raise ValueError("this check needs a card")


class Size(OfObjects, frozen=True, tag="pt"):
    expected: tuple[int, int] = field(name="is")


class BaseSize(OfObjects, frozen=True, tag="base_pt"):
    expected: tuple[int, int] = field(name="is")


class IsTapped(OfObjects, frozen=True, tag="tapped"):
    expected: bool = field(name="is")


class IsAttacking(OfObjects, frozen=True, tag="attacking"):
    expected: bool = field(name="is")


class Damage(OfObjects, frozen=True, tag="damage"):
    expected: int = field(name="is")


class Counters(OfObjects, frozen=True, tag="counters"):
    counter: str
    expected: int = field(name="is")


class HasType(OfObjects, frozen=True, tag="type"):
    type: str
    expected: bool = field(name="is")


class HasColor(OfObjects, frozen=True, tag="color"):
    color: Color
    expected: bool = field(name="is")


class HasKeyword(OfObjects, frozen=True, tag="keyword"):
    keyword: str
    expected: bool = field(name="is")


class HasAttached(OfObjects, frozen=True, tag="has_attached"):
    attachment: Reference
    expected: bool = field(name="is")


class Permanent(Part, frozen=True):
    """All that one can see of a permanent."""

    controller: PlayerName
    name: str = ""
    types: str = ""
    colors: str = ""
    pt: tuple[int, int] | None = None
    abilities: tuple[str, ...] = ()
    tapped: bool = False
    damage: int = 0
    counters: dict[str, int] = {}
    chosen: tuple[str, ...] = ()
    attached_to: Link | None = None
    attacking: bool = False

    @classmethod
    def of(cls, now: Characteristics, controller: PlayerName, **status: Any) -> Self:
        """Types and abilities are sorted, as their order is only that in which effects gave them."""
        types = " ".join((*sorted(now.supertypes), *sorted(now.types), *sorted(now.subtypes)))
        pt = (now.power or 0, now.toughness or 0) if CardType.CREATURE in now.types else None
        return cls(controller, now.name, types, now.colors, pt, tuple(sorted(now.abilities)), **status)


class IsPermanent(OfObjects, frozen=True, tag="permanent"):
    expected: Permanent = field(name="is")


PlayerCheck: TypeAlias = Life | Emblems | UnspentMana | Won | Lost | Monarch | Can | Offered
ObjectCheck: TypeAlias = (
    Size
    | BaseSize
    | IsTapped
    | IsAttacking
    | Damage
    | Counters
    | HasType
    | HasColor
    | HasKeyword
    | HasAttached
    | IsPermanent
)
AnyCheck: TypeAlias = PlayerCheck | Drawn | ObjectCount | ObjectCheck


class Wait(ScriptedAction, frozen=True, tag="wait"):
    pass


class Pass(ScriptedAction, frozen=True, tag="pass"):
    pass


class GiveUp(ScriptedAction, frozen=True, tag="concede"):
    pass


class CheckNow(ScriptedAction, frozen=True, tag="check"):
    expect: tuple[AnyCheck, ...]


class AddCounters(ScriptedAction, frozen=True, tag="add_counters"):
    card: Reference
    counter: str
    count: Count = 1


class Attack(ScriptedAction, frozen=True, tag="attack"):
    card: Reference
    defender: Reference | None = None


class Block(ScriptedAction, frozen=True, tag="block"):
    card: Reference
    attacker: Reference


AnyScriptedAction: TypeAlias = Play | Wait | Pass | GiveUp | CheckNow | AddCounters | Attack | Block


class Reply(Part, frozen=True):
    """One of a player's `answers`."""

    yes: bool | None = None
    number: Number | None = None
    mode: Count | UnsetType | None = UNSET
    objects: tuple[Reference, ...] | None = None
    choose: tuple[Reference, ...] | None = None
    trigger: str | None = None
    color: Color | None = None
    option: str | None = None
    way: str | None = None
    cost: str | None = None
    source: str | None = None
    face: str | None = None


class Memory(Part, frozen=True):
    """A choice, a designation, or something else that an object or an effect remembers."""

    name: str
    word: str = ""
    number: int = 0
    about: tuple[Link, ...] = ()


class Commander(Part, frozen=True):
    casts: Amount = 0
    damage: dict[PlayerName, Amount] = {}


class SetUpCard(Part, frozen=True):
    """The fields after `hidden` need `resume`."""

    card: str = ""
    count: Count = 1
    tapped: bool = False
    id: str | None = None
    hidden: bool = False
    kind: Kind | None = None
    characteristics: Characteristics | None = field(default=None, name="as")
    face: Amount | None = None
    sides: tuple[Characteristics, ...] = ()
    owner: PlayerName | None = None
    commander: Commander | None = None
    face_down: bool = False
    seen_by: tuple[PlayerName, ...] = ()
    summoning_sick: bool = False
    damage: Amount = 0
    counters: dict[str, Positive] = {}
    attached_to: Link | None = None
    attacking: Link | None = None
    blocked: bool = False
    blocking: tuple[Link, ...] = ()
    struck_first: bool = False
    attacked: tuple[Link, ...] = ()
    remembers: tuple[Memory, ...] = ()
    x: Amount = 0
    way: str = ""
    paid: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if bool(self.card) + self.hidden + bool(self.kind) != 1:
            raise ValueError("an entry needs `card`, or else one of `hidden` and `kind`")
        if self.kind and not self.characteristics:
            raise ValueError(f"a {self.kind} needs `as` to say what it is")

    @property
    def is_plain(self) -> bool:
        return not self.kind and self == SetUpCard(self.card, self.count, self.tapped, self.id, self.hidden)


class SetUp(Part, frozen=True):
    life: Number | None = None
    battlefield: tuple[SetUpCard, ...] = ()
    hand: tuple[SetUpCard, ...] = ()
    graveyard: tuple[SetUpCard, ...] = ()
    exile: tuple[SetUpCard, ...] = ()
    commanders: tuple[SetUpCard, ...] = ()
    library: tuple[SetUpCard, ...] = ()
    command: tuple[SetUpCard, ...] = ()
    """This and the fields after it need `resume`."""
    counters: dict[str, Positive] = {}
    titles: dict[str, Positive] = {}
    life_lost: Amount = 0


class Effect(Part, frozen=True):
    """What a resolved spell or ability has left in force."""

    text: str
    source: Link
    controller: PlayerName
    until: Expiry
    affects: tuple[Link, ...]
    clause: str | Amount = 0
    """Which of the text's lasting clauses it is: its words, or its place from 0."""
    this_turn: bool = False
    amounts: tuple[int, ...] = ()
    x: Amount = 0
    targets: tuple[tuple[Link, ...], ...] = ()
    remembers: tuple[Memory, ...] = ()
    copies: Characteristics | None = None
    withheld: tuple[str, ...] = ()


class Resume(Part, frozen=True):
    """The position is taken as it stands, in this step of turn 1."""

    step: Step
    from_start: bool = False
    first_turn: bool = False
    lands_played: Amount = 0
    night: bool | None = None
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MOST_CARDS)] = ()
    expect: tuple[AnyCheck, ...] = ()


class Moment(Part, frozen=True):
    turn: Turn
    step: Step


class Scenario(Struct, frozen=True):
    """Fields that are not here are the author's own, and get a warning."""

    players: Annotated[dict[PlayerName, SetUp], Meta(min_length=2)]
    stop: Moment
    id: str = ""
    topic: str = ""
    note: str = ""
    format: Format = Format.CASUAL
    strict: bool = False
    cards: tuple[str, ...] = ()
    actions: tuple[AnyScriptedAction, ...] = ()
    answers: dict[PlayerName, tuple[Reply, ...]] = {}
    expect: tuple[AnyCheck, ...] = ()
    resume: Resume | None = None
    team_size: Count = 1

    def __post_init__(self) -> None:
        if self.team_size > 1 and len(self.players) != 2 * self.team_size:
            raise ValueError(f"two teams of {self.team_size} take {2 * self.team_size} players")
        if (
            self.resume
            and self.stop.turn == 1
            and list(Step).index(self.stop.step) < list(Step).index(self.resume.step)
        ):
            raise ValueError(f"`stop` comes before the {self.resume.step} step, in which play resumes")
        for nth, scripted in enumerate(self.actions, 1):
            if not (scripted.turn and scripted.step and scripted.player):
                raise ValueError(f"action {nth} needs a turn, a step and a player")


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    ERROR = "error"
    UNSUPPORTED = "unsupported"


class Stopped(Exception):
    """The scenario cannot go on."""

    def __init__(self, verdict: Verdict, detail: str) -> None:
        super().__init__(detail)
        self.verdict = verdict
