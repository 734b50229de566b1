"""The manual steps of assisted games and of judges' corrections (docs/assisted.md).

A step holds no id: the players and objects that it acts on come beside it. "You" is the seat that it is taken for.
"""

import re
from typing import TypeAlias

from domain.events.base import Event, Irrevocable, Value
from domain.events.objects import Verb
from domain.events.terms import Entity, ObjectId, Seat, Zone
from domain.events.values import Card

REFERENCE = re.compile("text:[0-9a-f]{64}")
"""What a log has in place of a name or of somebody's own words, which are kept apart so that they can be erased."""


class BaseStep(Value, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class Announce(BaseStep, frozen=True, tag="announce"):
    """Puts one of an object's by-hand abilities on the stack."""

    line: int
    """Its place among the object's abilities."""


class Play(BaseStep, frozen=True, tag="play"):
    """Casts or plays a card from where it is, whatever the time."""

    mana: str | None = None
    """What to pay instead of its mana cost."""
    face: int | None = None


class Put(BaseStep, frozen=True, tag="put"):
    """Moves objects to a zone."""

    zone: Zone
    verb: Verb = Verb.PUT
    """Or `destroy`, `sacrifice`, `discard`, `mill` or `counter`, for the cards that care."""
    depth: int = 0
    """In a library, how many cards lie above; -1 is the bottom."""
    tapped: bool = False
    face_down: bool = False
    yours: bool = False
    """Onto the battlefield under your control, and not their owner's."""


class Take(BaseStep, frozen=True, tag="take"):
    """Moves cards from the top of players' libraries, unseen."""

    count: int
    to: Put


class Search(BaseStep, frozen=True, tag="search"):
    """Looks through a player's library or hand and moves what is picked. A whole library is shuffled afterwards."""

    zone: Zone
    most: int
    to: Put
    top: int = 0
    """Only so many cards from the top."""
    rest: Put | None = None
    """Where the others of those go, in a random order."""
    reveal: bool = False
    theirs: bool = False
    """That player picks, exactly so many, and you see nothing."""


class Look(BaseStep, frozen=True, tag="look"):
    """At players' hands, or the top of their libraries."""

    top: int = 0
    """0 for the hand."""
    reveal: bool = False
    """Everybody sees."""


class Reveal(BaseStep, frozen=True, tag="reveal"):
    pass


class Shuffle(BaseStep, frozen=True, tag="shuffle"):
    pass


class Draw(BaseStep, frozen=True, tag="draw"):
    count: int


class Life(BaseStep, frozen=True, tag="life"):
    change: int


class Damage(BaseStep, frozen=True, tag="damage"):
    """The first object deals it to each of the rest."""

    amount: int


class Counters(BaseStep, frozen=True, tag="counters"):
    kind: str
    change: int


class Tokens(BaseStep, frozen=True, tag="tokens"):
    """For each player named. Without a type line, `name` is that of a predefined token such as Treasure."""

    count: int
    name: str = ""
    type_line: str = ""
    colors: str = ""
    power: int | None = None
    toughness: int | None = None
    text: str = ""
    tapped: bool = False


class Copy(BaseStep, frozen=True, tag="copy"):
    """A spell or ability is copied on the stack; of anything else you get tokens."""

    count: int = 1


class Tap(BaseStep, frozen=True, tag="tap"):
    untap: bool = False


class AddMana(BaseStep, frozen=True, tag="add_mana"):
    """To your pool, from the object."""

    mana: str


class Pay(BaseStep, frozen=True, tag="pay"):
    """You pay for something that the object says."""

    mana: str


class Resize(BaseStep, frozen=True, tag="resize"):
    power: int
    toughness: int
    base: bool = False
    """Sets them, rather than adding to them."""
    lasting: bool = False
    """Beyond the end of the turn, here and below."""


class Grant(BaseStep, frozen=True, tag="grant"):
    ability: str
    """A keyword, or any rules text. To lose, a keyword or `all abilities`."""
    lose: bool = False
    lasting: bool = False


class Control(BaseStep, frozen=True, tag="control"):
    player: Seat
    lasting: bool = False


class Restore(BaseStep, frozen=True, tag="restore"):
    """Ends what `Resize`, `Grant` and `Control` did to permanents."""


class Attach(BaseStep, frozen=True, tag="attach"):
    """The first object to the second, or to nothing."""


class TurnOver(BaseStep, frozen=True, tag="turn_over"):
    """Face up if it is face down. Otherwise it transforms or flips if it can, and turns face down if not."""


class Instruct(BaseStep, frozen=True, tag="instruct"):
    """Any instruction that the engine understands, as if the object said it: "Scry 2."."""

    text: str


HandStep: TypeAlias = (
    Announce
    | Play
    | Put
    | Take
    | Search
    | Look
    | Reveal
    | Shuffle
    | Draw
    | Life
    | Damage
    | Counters
    | Tokens
    | Copy
    | Tap
    | AddMana
    | Pay
    | Resize
    | Grant
    | Control
    | Restore
    | Attach
    | TurnOver
    | Instruct
)


class StepTaken(Event, frozen=True, tag="step_taken"):
    """What it brings about follows, with this as its cause."""

    player: Seat
    step: HandStep
    objects: tuple[Entity, ...] = ()
    judge: str = ""
    """Who took it for that player, if it is a correction."""


class LeftToHand(Event, frozen=True, tag="left_to_hand"):
    """The game waits while the player carries out this text of the object."""

    player: Seat
    object: ObjectId
    text: str


class CardAssisted(Irrevocable, frozen=True, tag="card_assisted"):
    """A card that made the engine fail is pinned anew, line for line, and its lasting effects end."""

    card: Card
