"""What is known where a part of an ability is priced: who is acting, and whose things its words pick out."""

from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from domain.abilities.described_objects import Objects
from domain.abilities.filters import ControlledBy, Not, OwnedBy
from domain.abilities.groups import Among, Formerly, TopCards, TopUntil
from domain.abilities.node import Node
from domain.abilities.picks import Chosen, Target, TargetChosen
from domain.abilities.selectors import (
    Actor,
    Attached,
    ControllerOf,
    Players,
    Recalled,
    Remembered,
    Source,
    SourceIn,
    Union,
    You,
)
from domain.events.terms import Zone
from server.bots.drafting.odds import Odds
from server.bots.drafting.prices import Price


class Side(Enum):
    OWN = auto()
    OPPOSING = auto()
    BOTH = auto()
    EITHER = auto()
    """As suits the card's controller."""

    @property
    def gain(self) -> float:
        """For the card's controller, of a good thing that happens to this side."""
        return {Side.OPPOSING: -1, Side.BOTH: 0.15}.get(self, 1)

    @property
    def harm(self) -> float:
        """Likewise of a bad thing."""
        return {Side.OWN: -1, Side.BOTH: 0.15}.get(self, 1)


class Scene(Struct, frozen=True):
    odds: Odds
    ability: Node
    price_of_lines: Callable[[tuple[str, ...], Odds], Price]
    """For the abilities that it grants, and those of its tokens."""
    host: Side = Side.OWN
    """Whose permanent its card is attached to."""
    actor: Side = Side.OWN

    def meant(self, what: Node) -> Node:
        """The description that a word such as "it" stands for, if the ability has one."""
        match what:
            case TargetChosen(slot=slot):
                return next((it for it in self.ability.walk() if isinstance(it, Target) and it.slot == slot), what)
            case Recalled(name=name):
                named = (it.what for it in self.ability.walk() if isinstance(it, Remembered) and it.name == name)
                return next(named, what)
            case Remembered(what=inner):
                return inner
        return what

    def side(self, what: Node) -> Side:
        match what := self.meant(what):
            case Actor() | TopCards() | TopUntil():
                return self.actor
            case You() | Source() | SourceIn():
                return Side.OWN
            case Attached():
                return self.host
            case Players(opponents=opponents):
                return Side.OPPOSING if opponents else Side.BOTH
            case Target(among=among) | Chosen(among=among):
                return Side.EITHER if (side := self.side(among)) is Side.BOTH else side
            case Union(parts=parts):
                sides = {self.side(part) for part in parts}
                return sides.pop() if len(sides) == 1 else Side.BOTH
            case Objects(filters=parts):
                return next(filter(None, map(self._owner, parts)), Side.BOTH)
            case ControllerOf(what=thing) if (side := self.side(thing)) in (Side.OWN, Side.BOTH):
                return side
            case Recalled(players=False) | Among() | Formerly():
                return Side.OWN
        return Side.OPPOSING

    def _owner(self, filter: Node) -> Side | None:
        match filter:
            case ControlledBy(who=who) | OwnedBy(who=who):
                return self.side(who)
            case Not(filter=ControlledBy(who=You())):
                return Side.OPPOSING
        return None

    def zone(self, what: Node) -> Zone | None:
        """None for cards that the ability has just come by, such as those found by a search."""
        match what := self.meant(what):
            case Source() | Attached():
                return Zone.BATTLEFIELD
            case SourceIn(zone=zone):
                return zone
            case Target(among=among) | Chosen(among=among):
                return self.zone(among)
            case Objects(places=places):
                return Zone.BATTLEFIELD if Zone.BATTLEFIELD in places else places[0]
            case Union(parts=parts):
                return next(filter(None, map(self.zone, parts)), None)
        return None

    def number(self, what: Node) -> float:
        """How many things it picks out."""
        what = self.meant(what)
        many = self.odds.count(what)
        return many if isinstance(what, Objects | Union | TopCards) else many * self.chance_of_one(what)

    def chance_of_one(self, what: Node) -> float:
        """That there is something worth choosing."""
        return min(self.odds.share(what), 1) ** 0.5 if isinstance(what, Target | Chosen) else 1

    def victims(self, what: Node) -> float:
        """How many opposing creatures' worth it takes away, if all that it picks out is lost."""
        what = self.meant(what)
        side, share = self.side(what), self.odds.share(what)
        share *= 0.07 if self.odds.is_about_lands(what) else 1
        if isinstance(what, Objects | Union):
            # Whoever holds a sweeper chooses the moment for it.
            return min(share, 1.1) * {Side.OWN: -1.2, Side.BOTH: 0.95}.get(side, 1.7)
        if side is Side.OWN:
            must = isinstance(what, Chosen) or (isinstance(what, Target) and not what.optional)
            return -0.3 * self.odds.count(what) * must
        if not isinstance(what, Target | Chosen):
            return 1 if isinstance(what, Attached) else 0.4
        # An answer to only a few things is often dead.
        return self.odds.count(what) * min(share * (0.55 + 0.6 * share), 1.05 if share > 1 else share**0.7)
