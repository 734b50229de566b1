"""Words whose meaning depends on the rest of the ability. Linking replaces every one of them."""

from enum import Enum, auto

from domain.abilities import selectors as s
from domain.abilities.amounts import ONE
from domain.abilities.groups import Among, Formerly, TopCards, TopUntil
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Filter, Selector
from domain.abilities.picks import Chosen, Target
from domain.events.slots import Slot
from domain.rules.zones.graveyard_order import TopOfGraveyard


class Refers(Enum):
    IT = auto()
    """The latest single object."""
    IT_BESIDES = auto()
    """As the object of a verb: not its subject."""
    SHE = auto()
    """Or "he": the source, if that is a permanent."""
    THAT = auto()
    """The latest single object other than the source, of the kind that the noun says."""
    EITHER = auto()
    """The latest thing that may be a player or an object, or of several types."""
    THOSE = auto()
    THAT_PLAYER = auto()
    THEY = auto()
    """The latest player, or group of objects."""
    SUBJECT = auto()
    """The subject of the clause."""
    TARGET = auto()
    """The latest target."""
    THE_REST = auto()
    """The cards looked at, but for those picked from among them."""


class Pronoun(Selector, frozen=True):
    works_in = Place.NOWHERE
    refers: Refers
    noun: str = ""

    @property
    def means_players(self) -> bool:
        return self.refers is Refers.THAT_PLAYER


class Topic(Selector, frozen=True):
    """Marks the subject of a clause."""

    works_in = Place.NOWHERE
    what: Selector

    @property
    def specific(self) -> bool:
        return self.what.specific


class SaidFirst(Amount, frozen=True):
    """Marks an amount that the text gives before the nouns that its instruction lists first."""

    works_in = Place.NOWHERE
    amount: Amount


class Other(Filter, frozen=True):
    """ "Another", "other"."""

    works_in = Place.NOWHERE


def is_plural(selector: Selector) -> bool:
    if isinstance(selector, TopCards) and is_plural(selector.whose):
        return True
    if isinstance(selector, Chosen | TopCards):
        return selector.count not in (None, ONE)
    if isinstance(selector, TopOfGraveyard):
        return selector.count > 1 or is_plural(selector.whose)
    if isinstance(selector, Target):
        return selector.most is not None
    if isinstance(selector, Pronoun):
        return selector.refers in (Refers.THOSE, Refers.THEY, Refers.THE_REST)
    if isinstance(selector, Among) and isinstance(selector.group, Pronoun):
        return is_plural(selector.group)
    if isinstance(selector, Topic | s.Remembered | s.ControllerOf | s.OwnerOf):
        return is_plural(selector.what)
    return not selector.specific or isinstance(selector, s.Union | Among | Formerly | TopUntil)


IT, SUBJECT, THAT_PLAYER = Pronoun(Refers.IT), Pronoun(Refers.SUBJECT), Pronoun(Refers.THAT_PLAYER)
NAMED_PLAYER = Pronoun(Refers.THAT_PLAYER, "player")
""" "That player" or "that opponent", which unlike "they" need not be the subject of its clause."""


class MovedLast(s.Recalled, frozen=True):
    """What the latest instruction that moved objects moved."""

    name: Slot = Slot.BURIED


class TheDifference(Amount, frozen=True):
    """Between the two sides of the latest comparison."""

    works_in = Place.NOWHERE


class ThatName(Filter, frozen=True):
    """The one that the text had a player choose, or else that of the latest card."""

    works_in = Place.NOWHERE


class OfYourChoice(Filter, frozen=True):
    """ "Of the color of your choice": the choice is made before the sentence is followed."""

    works_in = Place.NOWHERE
    kind: str
