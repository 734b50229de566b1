import pytest
from msgspec.structs import replace

from domain.events.game import CardsPinned, Entrant, GameCreated
from domain.events.objects import CardsCreated, ObjectMoved, Verb
from domain.events.terms import CardType, Format, Zone
from domain.events.values import Card, Characteristics
from domain.state.fold import fold
from domain.state.state import State
from projections.view import Onlooker
from projections.viewer import Viewer

FACES = (
    Characteristics("Bear", types=(CardType.CREATURE,), power=2, toughness=2),
    Characteristics("Forest", types=(CardType.LAND,)),
    Characteristics("Shock", "{R}", "R", types=(CardType.INSTANT,)),
)


class Log:
    """A log for Ann (seat 0) and Bob (seat 1), written by hand, with a viewer for every audience."""

    def __init__(self):
        self.state = State()
        self.viewers = {viewpoint: Viewer(viewpoint) for viewpoint in (0, 1, *Onlooker)}
        self.add(GameCreated((Entrant("Ann", 20), Entrant("Bob", 20)), Format.CASUAL))
        self.add(CardsPinned(tuple(Card(face.name, (face,), ("",)) for face in FACES)))
        self.end_move()

    def add(self, *events):
        """Returns the number of the last."""
        for event in events:
            fold(self.state, replace(event, n=len(self.state.log) + 1))
        return len(self.state.log)

    def card(self, seat, zone, name):
        id = self.state.next_id
        self.add(CardsCreated(seat, zone, id, (name,), _audience(zone, seat)))
        return id

    def move(self, id, zone, verb=Verb.PUT, **fields):
        old, became = self.state.objects[id], self.state.next_id
        fields.setdefault("seen_by", _audience(zone, old.owner))
        self.add(ObjectMoved(id, became, old.zone, zone, old.owner, verb, **fields))
        return became

    def end_move(self):
        """Each audience's update."""
        return {viewpoint: viewer.advance(self.state) for viewpoint, viewer in self.viewers.items()}

    def told(self):
        """Ends the move, and gives each audience's new lines."""
        updates = self.end_move()
        return {who: [line.text for line in update.lines] if update else [] for who, update in updates.items()}


def _audience(zone, owner):
    return {Zone.LIBRARY: (), Zone.HAND: (owner,)}.get(zone)


@pytest.fixture
def log():
    return Log()


@pytest.fixture
def other_log():
    return Log()
