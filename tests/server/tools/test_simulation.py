from random import Random

from domain.cards.shorthand import read_cards
from domain.events.inputs import Placement, SeatSetup, Start
from domain.events.terms import Zone
from domain.oracle.cards import pin
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from server.tools import simulation
from server.trust.recording import Recording


def test_bots_that_could_act_for_ever_finish_the_turn(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_DECISIONS_A_TURN", 50)
    cards = [pin(card) for card in read_cards("Idle Engine {0}\nArtifact\n{0}: You gain 1 life.").values()]
    seats = tuple(SeatSetup(name, stops=BOT_STOPS) for name in ("Ann", "Bob"))
    position = tuple(Placement(seat, Zone.BATTLEFIELD, "Idle Engine") for seat in (0, 1))
    recording = Recording("idle", "seed", Start(seats, first=0, position=position), cards)
    simulation.play_out(recording, [RandomPolicy(Random(seat)) for seat in (0, 1)])
    assert recording.engine.state.winners == (0,)
    assert len(recording.moves) > 50
